#include "world/sort.h"

enum { FEW = 64, MANY = 1024, DIGIT_BITS = 11 };

typedef int32_t four_keys __attribute__((vector_size(16), aligned(4), may_alias));

/* Each entry's place is the number of lesser keys, and no branch depends on one. */
static void sort_by_counting(const flwk_sort_entry *from, flwk_sort_entry *to, size_t count) {
    int32_t keys[FEW + 8] = {0}, lesser[FEW + 8];
    for (size_t i = 0; i < count; i++) {
        keys[i] = (int32_t)((int64_t)from[i].key + INT32_MIN);
    }
    for (size_t i = 0; i < count; i += 8) {
        four_keys low = *(four_keys *)(keys + i), high = *(four_keys *)(keys + i + 4),
                  below_low = {0}, below_high = {0};
        for (size_t j = 0; j < count; j++) {
            below_low -= low > keys[j];
            below_high -= high > keys[j];
        }
        *(four_keys *)(lesser + i) = below_low;
        *(four_keys *)(lesser + i + 4) = below_high;
    }
    uint8_t ties[FEW] = {0};
    for (size_t i = 0; i < count; i++) {
        to[lesser[i] + ties[lesser[i]]++] = from[i];
    }
}

static bool is_sorted(const flwk_sort_entry *entries, size_t count) {
    size_t i = 1;
    while (i < count && entries[i - 1].key <= entries[i].key) {
        i++;
    }
    return i >= count;
}

/* Only the bits in which keys differ need passes. */
typedef struct digits {
    uint32_t least;
    int bits, passes;
} digits;

static digits digits_of(const flwk_sort_entry *entries, size_t count, int widest) {
    uint32_t least = entries[0].key, most = least;
    for (size_t i = 1; i < count; i++) {
        uint32_t key = entries[i].key;
        least = key < least ? key : least;
        most = key > most ? key : most;
    }
    int width = 32 - __builtin_clz(most - least);
    int passes = (width + widest - 1) / widest;
    return (digits){least, (width + passes - 1) / passes, passes};
}

static void counts_to_places(uint32_t *places, size_t count) {
    for (uint32_t digit = 0, total = 0; digit < count; digit++) {
        uint32_t here = places[digit];
        places[digit] = total;
        total += here;
    }
}

/* Its keys are not all the same. `tables` holds two places for each digit. */
static flwk_sort_entry *sort_by_digits(flwk_sort_entry *entries, flwk_sort_entry *spare,
                                       size_t count, uint32_t *tables, int widest) {
    const digits d = digits_of(entries, count, widest);
    const uint32_t mask = (1u << d.bits) - 1;
    uint32_t *places = tables, *next = tables + mask + 1;
    memset(places, 0, sizeof *places << d.bits);
    for (size_t i = 0; i < count; i++) {
        places[(entries[i].key - d.least) & mask]++;
    }
    /* Each pass counts the digits of the next. */
    for (int pass = 0, shift = 0; pass < d.passes; pass++, shift += d.bits) {
        counts_to_places(places, mask + 1);
        if (pass + 1 < d.passes) {
            memset(next, 0, sizeof *next << d.bits);
#pragma GCC unroll 4
            for (size_t i = 0; i < count; i++) {
                uint32_t rest = (entries[i].key - d.least) >> shift;
                memcpy(&spare[places[rest & mask]++], &entries[i], sizeof *spare);
                next[rest >> d.bits & mask]++;
            }
        } else {
#pragma GCC unroll 4
            for (size_t i = 0; i < count; i++) {
                memcpy(&spare[places[(entries[i].key - d.least) >> shift]++], &entries[i],
                       sizeof *spare);
            }
        }
        flwk_sort_entry *sorted = spare;
        spare = entries;
        entries = sorted;
        uint32_t *used = places;
        places = next;
        next = used;
    }
    return entries;
}

flwk_sort_entry *flwk_sort(flwk_sort_entry *entries, flwk_sort_entry *spare, size_t count) {
    if (is_sorted(entries, count)) {
        return entries;
    }
    if (count <= FEW) {
        sort_by_counting(entries, spare, count);
        return spare;
    }
    uint32_t tables[2 << DIGIT_BITS];
    return sort_by_digits(entries, spare, count, tables, count < MANY ? 8 : DIGIT_BITS);
}

flwk_sort_entry *flwk_sort_many(flwk_sort_entry *entries, flwk_sort_entry *spare, size_t count) {
    /* Past this they outgrow the caches, and narrow digits are the quicker again. */
    enum { MOST = 1 << 18 };
    return is_sorted(entries, count)
               ? entries
               : sort_by_digits(entries, spare, count, (uint32_t *)(void *)(spare + count),
                                count <= MOST ? FLWK_WIDE_DIGIT_BITS : DIGIT_BITS);
}
