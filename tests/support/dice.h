/* Seeded random numbers that are the same on every machine. */
#ifndef FLWK_TESTS_DICE_H
#define FLWK_TESTS_DICE_H

#include <stdint.h>

typedef struct dice {
    uint64_t state;
} dice;

static inline uint32_t roll_bits(dice *d) {
    d->state = d->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(d->state >> 32);
}

/* From 0 to sides - 1. */
static inline int roll(dice *d, int sides) {
    return (int)((uint64_t)roll_bits(d) * (uint64_t)sides >> 32);
}

static inline double roll_between(dice *d, double low, double high) {
    return low + (high - low) * (roll_bits(d) * 0x1p-32);
}

#endif
