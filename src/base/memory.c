#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *resize(const flwk_allocator *allocator, void *memory, size_t size) {
    if (allocator->resize) {
        return allocator->resize(memory, size, allocator->user);
    }
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, size);
}

void *flwk_allocate(const flwk_allocator *allocator, size_t size) {
    void *memory = resize(allocator, NULL, size ? size : 1);
    return memory ? memset(memory, 0, size) : NULL;
}

void flwk_free(const flwk_allocator *allocator, void *memory) {
    if (memory) {
        resize(allocator, memory, 0);
    }
}

bool flwk_grow(const flwk_allocator *allocator, void *items_address, size_t *capacity,
               size_t wanted, size_t item_size) {
    if (wanted > SIZE_MAX / 2 / item_size) {
        return false;
    }
    /* The slack spares a steady frame from growing when its counts waver. */
    size_t grown = wanted + wanted / 2 + 8;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = resize(allocator, items, grown * item_size);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
