/* The birth records of every emitter in a world, as one array of texels. A renderer mirrors it in a
 * texture, and uploads only the pages that have changed. */
#ifndef FLWK_WORLD_STORE_H
#define FLWK_WORLD_STORE_H

#include "base/memory.h"

enum { FLWK_PAGE_TEXELS = 256 };

typedef struct flwk_texel {
    float values[4];
} flwk_texel;

typedef struct flwk_extent {
    size_t first, count;
} flwk_extent;

/* All zero is an empty one. */
typedef struct flwk_store {
    FLWK_ARRAY(flwk_texel) texels; /* whole pages */
    FLWK_ARRAY(uint8_t) changed;   /* 1 for each page to upload */
    FLWK_ARRAY(flwk_extent) gaps;  /* some may be empty, touch or be out of order */
    size_t next_gap;               /* where the search for room goes on */
    size_t taken;                  /* extents in use */
    const void *mirror;            /* the renderer that `changed` speaks to */
} flwk_store;

/* Finds room for `count` texels, which may move the array. */
bool flwk_store_take(flwk_store *store, const flwk_allocator *allocator, size_t count,
                     size_t *first);
void flwk_store_give_back(flwk_store *store, flwk_extent extent);
void flwk_store_free(flwk_store *store, const flwk_allocator *allocator);

/* Jobs may mark the same page at once. */
static inline void flwk_store_mark(flwk_store *store, flwk_extent extent) {
    uint8_t *changed = store->changed.items;
    for (size_t page = extent.first / FLWK_PAGE_TEXELS;
         page * FLWK_PAGE_TEXELS < extent.first + extent.count; page++) {
        if (!__atomic_load_n(&changed[page], __ATOMIC_RELAXED)) {
            __atomic_store_n(&changed[page], 1, __ATOMIC_RELAXED);
        }
    }
}

/* The first run of changed pages from texel `from` on, in texels. Empty where there is none. */
flwk_extent flwk_store_next_change(const flwk_store *store, size_t from);

#endif
