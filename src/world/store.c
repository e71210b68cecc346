#include "world/store.h"

#include <string.h>

/* Addresses are positive 32-bit integers in shaders. */
#define MAX_TEXELS ((size_t)1 << 30)

/* Uploading a few unchanged pages costs less than another call. */
enum { BRIDGED_PAGES = 4 };

static void remove_gap(flwk_store *store, size_t at) {
    flwk_extent *gaps = store->gaps.items;
    memmove(gaps + at, gaps + at + 1, (--store->gaps.count - at) * sizeof *gaps);
}

static void add_gap(flwk_store *store, flwk_extent extent) {
    flwk_extent *gaps = store->gaps.items;
    size_t at = store->gaps.count;
    while (at > 0 && gaps[at - 1].first > extent.first) {
        at--;
    }
    if (at < store->gaps.count && extent.first + extent.count == gaps[at].first) {
        extent.count += gaps[at].count;
        remove_gap(store, at);
    }
    if (at > 0 && gaps[at - 1].first + gaps[at - 1].count == extent.first) {
        gaps[at - 1].count += extent.count;
        return;
    }
    memmove(gaps + at + 1, gaps + at, (store->gaps.count++ - at) * sizeof *gaps);
    gaps[at] = extent;
}

static bool add_pages(flwk_store *store, const flwk_allocator *allocator, size_t texels) {
    size_t added = (texels + FLWK_PAGE_TEXELS - 1) / FLWK_PAGE_TEXELS,
           pages = store->changed.count + added;
    if (pages > MAX_TEXELS / FLWK_PAGE_TEXELS || !FLWK_RESERVE(allocator, store->changed, pages) ||
        !FLWK_RESERVE(allocator, store->texels, pages * FLWK_PAGE_TEXELS)) {
        return false;
    }
    memset(store->changed.items + store->changed.count, 0, added);
    add_gap(store, (flwk_extent){store->texels.count, added * FLWK_PAGE_TEXELS});
    store->changed.count = pages;
    store->texels.count = pages * FLWK_PAGE_TEXELS;
    return true;
}

bool flwk_store_take(flwk_store *store, const flwk_allocator *allocator, size_t count,
                     size_t *first) {
    /* Gaps lie between extents in use, so with this room giving back cannot fail. */
    if (!FLWK_RESERVE(allocator, store->gaps, store->taken + 2)) {
        return false;
    }
    size_t at = 0;
    while (at < store->gaps.count && store->gaps.items[at].count < count) {
        at++;
    }
    if (at == store->gaps.count) {
        if (!add_pages(store, allocator, count)) {
            return false;
        }
        at = store->gaps.count - 1;
    }
    flwk_extent *gap = &store->gaps.items[at];
    *first = gap->first;
    gap->first += count;
    gap->count -= count;
    if (gap->count == 0) {
        remove_gap(store, at);
    }
    store->taken++;
    return true;
}

void flwk_store_give_back(flwk_store *store, flwk_extent extent) {
    store->taken--;
    add_gap(store, extent);
}

void flwk_store_mark(flwk_store *store, flwk_extent extent) {
    for (size_t page = extent.first / FLWK_PAGE_TEXELS;
         page * FLWK_PAGE_TEXELS < extent.first + extent.count; page++) {
        store->changed.items[page] = 1;
    }
}

flwk_extent flwk_store_next_change(const flwk_store *store, size_t from) {
    const uint8_t *pages = store->changed.items;
    size_t start = from / FLWK_PAGE_TEXELS, total = store->changed.count;
    const uint8_t *found = start < total ? memchr(pages + start, 1, total - start) : NULL;
    if (!found) {
        return (flwk_extent){0};
    }
    size_t first = (size_t)(found - pages), last = first;
    for (size_t page = first; page < total && page <= last + BRIDGED_PAGES; page++) {
        last = pages[page] ? page : last;
    }
    return (flwk_extent){first * FLWK_PAGE_TEXELS, (last + 1 - first) * FLWK_PAGE_TEXELS};
}

void flwk_store_free(flwk_store *store, const flwk_allocator *allocator) {
    flwk_free(allocator, store->texels.items);
    flwk_free(allocator, store->changed.items);
    flwk_free(allocator, store->gaps.items);
}
