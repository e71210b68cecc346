#include "world/store.h"

#include "base/heap_sort.h"

#include <string.h>

/* Addresses are positive 32-bit integers in shaders. */
#define MAX_TEXELS ((size_t)1 << 30)

/* Uploading a few unchanged pages costs less than another call. */
enum { BRIDGED_PAGES = 4 };

static int compare_addresses(const void *first, const void *second) {
    const flwk_extent *a = first, *b = second;
    return (a->first > b->first) - (a->first < b->first);
}

/* Puts the gaps in order, and joins those that touch. */
static void join_gaps(flwk_store *store) {
    flwk_extent *gaps = store->gaps.items;
    size_t count = 0;
    flwk_heap_sort(gaps, store->gaps.count, sizeof *gaps, compare_addresses);
    for (size_t i = 0; i < store->gaps.count; i++) {
        if (count > 0 && gaps[count - 1].first + gaps[count - 1].count == gaps[i].first) {
            gaps[count - 1].count += gaps[i].count;
        } else if (gaps[i].count > 0) {
            gaps[count++] = gaps[i];
        }
    }
    store->gaps.count = count;
    store->next_gap = 0;
}

static void add_gap(flwk_store *store, flwk_extent extent) {
    if (store->gaps.count == store->gaps.capacity) {
        join_gaps(store);
    }
    store->gaps.items[store->gaps.count++] = extent;
}

static bool find_gap(flwk_store *store, size_t count) {
    while (store->next_gap < store->gaps.count &&
           store->gaps.items[store->next_gap].count < count) {
        store->next_gap++;
    }
    return store->next_gap < store->gaps.count;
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
    /* Joined gaps lie between extents in use, so with this room giving back cannot fail. */
    if (!FLWK_RESERVE(allocator, store->gaps, 2 * store->taken + 4)) {
        return false;
    }
    if (!find_gap(store, count)) {
        join_gaps(store);
    }
    if (!find_gap(store, count)) {
        /* Enough to make the next search of all the gaps far off. */
        size_t spare = store->gaps.count * FLWK_PAGE_TEXELS / 64;
        if (!add_pages(store, allocator, count + spare)) {
            return false;
        }
        store->next_gap = store->gaps.count - 1;
    }
    flwk_extent *gap = &store->gaps.items[store->next_gap];
    *first = gap->first;
    gap->first += count;
    gap->count -= count;
    store->taken++;
    return true;
}

void flwk_store_give_back(flwk_store *store, flwk_extent extent) {
    store->taken--;
    add_gap(store, extent);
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
