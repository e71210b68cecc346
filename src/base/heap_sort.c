#include "base/heap_sort.h"

typedef struct heap {
    char *items;
    size_t size;
    int (*compare)(const void *, const void *);
} heap;

static int comes_before(const heap *h, size_t first, size_t second) {
    return h->compare(h->items + first * h->size, h->items + second * h->size) < 0;
}

static void swap(const heap *h, size_t first, size_t second) {
    char *restrict a = h->items + first * h->size, *restrict b = h->items + second * h->size;
    for (size_t i = 0, size = h->size; i < size; i++) {
        char byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

static void sink(const heap *h, size_t parent, size_t count) {
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
        child += child + 1 < count && comes_before(h, child, child + 1);
        if (!comes_before(h, parent, child)) {
            return;
        }
        swap(h, parent, child);
    }
}

void flwk_heap_sort(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *)) {
    const heap h = {items, size, compare};
    size_t in_order = 1;
    while (in_order < count && !comes_before(&h, in_order, in_order - 1)) {
        in_order++;
    }
    if (in_order >= count) {
        return;
    }
    for (size_t parent = count / 2; parent-- > 0;) {
        sink(&h, parent, count);
    }
    while (--count > 0) {
        swap(&h, 0, count);
        sink(&h, 0, count);
    }
}
