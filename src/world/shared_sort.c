/* A stable sort on several threads. Each slice of the entries is dealt into buckets by key, and
 * each bucket is then collected from all the slices and sorted by itself. */
#include "world/world.h"

enum { SLICES = 32, BUCKETS = 32, BIN_BITS = 11, BINS = 1 << BIN_BITS, SAMPLES = 1024 };

typedef struct sorting {
    flwk_sort_entry *entries, *dealt, *spare;
    size_t count;

    /* Keys fall in even bins, and each bucket takes a run of bins. */
    uint32_t least;
    int shift;
    uint8_t bucket_of[BINS];

    uint32_t starts[SLICES][BUCKETS + 1]; /* in `dealt` */
} sorting;

static uint32_t bin_of(uint32_t key, uint32_t least, int shift) {
    uint32_t bin = (key > least ? key - least : 0) >> shift;
    return bin < BINS ? bin : BINS - 1;
}

static uint32_t sample(const sorting *s, size_t number) {
    return s->entries[(uint64_t)s->count * number / SAMPLES].key;
}

/* A poor sample only makes the buckets uneven. */
static void choose_buckets(sorting *s) {
    uint32_t most = s->least = sample(s, 0);
    for (size_t i = 1; i < SAMPLES; i++) {
        uint32_t key = sample(s, i);
        s->least = key < s->least ? key : s->least;
        most = key > most ? key : most;
    }
    s->shift = 32 - __builtin_clz((most - s->least) | (BINS - 1)) - BIN_BITS;
    uint16_t counts[BINS] = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        counts[bin_of(sample(s, i), s->least, s->shift)]++;
    }
    for (size_t bin = 0, before = 0; bin < BINS; before += counts[bin++]) {
        s->bucket_of[bin] = (uint8_t)(before * BUCKETS / (SAMPLES + 1));
    }
}

static void deal_slice(sorting *s, size_t slice) {
    const uint32_t first = (uint32_t)((uint64_t)s->count * slice / SLICES),
                   count = (uint32_t)((uint64_t)s->count * (slice + 1) / SLICES) - first,
                   least = s->least;
    const int shift = s->shift;
    const flwk_sort_entry *entries = s->entries + first;
    flwk_sort_entry *dealt = s->dealt;
    uint8_t *buckets = (uint8_t *)(s->spare + first);
    /* Another core read this last. Taking it back in order is far quicker than line by line. */
    memset(dealt + first, 0, count * sizeof *dealt);
    uint32_t places[BUCKETS] = {0}, *starts = s->starts[slice];
    for (uint32_t i = 0; i < count; i++) {
        uint8_t bucket = buckets[i] = s->bucket_of[bin_of(entries[i].key, least, shift)];
        places[bucket]++;
    }
    starts[0] = first;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        starts[bucket + 1] = starts[bucket] + places[bucket];
        places[bucket] = starts[bucket];
    }
    for (uint32_t i = 0; i < count; i++) {
        dealt[places[buckets[i]]++] = entries[i];
    }
}

static void deal(flwk_worker *worker, size_t first, size_t end, void *context) {
    (void)worker;
    while (first < end) {
        deal_slice(context, first++);
    }
}

static void collect(flwk_worker *worker, size_t first, size_t end, void *context) {
    (void)worker;
    const sorting *s = context;
    for (size_t bucket = first; bucket < end; bucket++) {
        size_t place = 0, count = 0;
        for (int slice = 0; slice < SLICES; slice++) {
            place += s->starts[slice][bucket] - s->starts[slice][0];
        }
        flwk_sort_entry *entries = s->entries + place;
        for (int slice = 0; slice < SLICES; slice++) {
            const uint32_t *edges = &s->starts[slice][bucket];
            memcpy(entries + count, s->dealt + edges[0], (edges[1] - edges[0]) * sizeof *entries);
            count += edges[1] - edges[0];
        }
        const flwk_sort_entry *sorted = flwk_sort(entries, s->spare + place, count);
        if (sorted != entries) {
            memcpy(entries, sorted, count * sizeof *entries);
        }
    }
}

size_t flwk_spare_for_sharing(const flwk_world *world, size_t count) {
    return count + (flwk_would_share(world, count) ? count : FLWK_SORT_TABLES);
}

flwk_sort_entry *flwk_sort_shared(flwk_world *world, flwk_sort_entry *entries,
                                  flwk_sort_entry *spare, size_t count) {
    if (!flwk_would_share(world, count)) {
        return flwk_sort_many(entries, spare, count);
    }
    sorting s = {.entries = entries, .dealt = spare, .spare = spare + count, .count = count};
    choose_buckets(&s);
    flwk_share_out(world, (flwk_task){deal, &s, SLICES, count});
    flwk_share_out(world, (flwk_task){collect, &s, BUCKETS, count});
    return entries;
}
