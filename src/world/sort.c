#include "world/sort.h"

enum { FEW = 48, MANY = 4096, MAX_DIGIT_BITS = 11 };

static void insertion_sort(flwk_sort_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        flwk_sort_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].key > entry.key; at--) {
            entries[at] = entries[at - 1];
        }
        entries[at] = entry;
    }
}

static void sort_by_digit(const flwk_sort_entry *from, flwk_sort_entry *to, size_t count,
                          uint32_t least, int shift, int bits) {
    uint32_t places[1 << MAX_DIGIT_BITS], mask = (1u << bits) - 1;
    memset(places, 0, sizeof *places << bits);
    for (size_t i = 0; i < count; i++) {
        places[(from[i].key - least) >> shift & mask]++;
    }
    for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
        uint32_t here = places[digit];
        places[digit] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++) {
        to[places[(from[i].key - least) >> shift & mask]++] = from[i];
    }
}

flwk_sort_entry *flwk_sort(flwk_sort_entry *entries, flwk_sort_entry *spare, size_t count) {
    if (count <= FEW) {
        insertion_sort(entries, count);
        return entries;
    }
    uint32_t least = entries[0].key, most = least, falls = 0;
    for (size_t i = 1; i < count; i++) {
        uint32_t key = entries[i].key;
        least = key < least ? key : least;
        most = key > most ? key : most;
        falls |= key < entries[i - 1].key;
    }
    if (!falls) {
        return entries;
    }
    /* Only the bits in which the keys differ need passes. */
    int width = 32 - __builtin_clz(most - least), widest = count < MANY ? 8 : MAX_DIGIT_BITS;
    int passes = (width + widest - 1) / widest, bits = (width + passes - 1) / passes;
    for (int pass = 0; pass < passes; pass++) {
        sort_by_digit(entries, spare, count, least, pass * bits, bits);
        flwk_sort_entry *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    return entries;
}
