/* A stable radix sort that allocates nothing. */
#ifndef FLWK_WORLD_SORT_H
#define FLWK_WORLD_SORT_H

#include "base/memory.h"

#include <string.h>

typedef struct flwk_sort_entry {
    uint32_t key, value;
} flwk_sort_entry;

/* A key that rises with the number. */
static inline uint32_t flwk_sort_key(float number) {
    uint32_t bits;
    number += 0.0f; /* no negative zero */
    memcpy(&bits, &number, sizeof bits);
    return bits ^ (-(bits >> 31) | 0x80000000u);
}

/* Sorts by rising key. `spare` has room for as many; the result is in one of the two. */
flwk_sort_entry *flwk_sort(flwk_sort_entry *entries, flwk_sort_entry *spare, size_t count);

/* Tens of thousands take fewer passes with tables too large for the stack. `spare` has room for
 * FLWK_SORT_TABLES more entries. */
enum { FLWK_WIDE_DIGIT_BITS = 13, FLWK_SORT_TABLES = 1 << FLWK_WIDE_DIGIT_BITS };

flwk_sort_entry *flwk_sort_many(flwk_sort_entry *entries, flwk_sort_entry *spare, size_t count);

/* For one key after another: `entries` is either half of `room`. */
static inline flwk_sort_entry *flwk_sort_in(flwk_sort_entry *room, flwk_sort_entry *entries,
                                            size_t count) {
    return count < 2 ? entries : flwk_sort(entries, entries == room ? room + count : room, count);
}

#endif
