/* Affine matrices in doubles. */
#ifndef FLWK_WORLD_AFFINE_H
#define FLWK_WORLD_AFFINE_H

#include "base/vec3.h"

typedef struct flwk_affine {
    double rows[3][4];
} flwk_affine;

static inline void flwk_put_row(double *to, flwk_vec3 from, double w) {
    to[0] = from.x;
    to[1] = from.y;
    to[2] = from.z;
    to[3] = w;
}

typedef double flwk_two __attribute__((vector_size(16), aligned(8), may_alias));

/* A row of some matrix, with each number twice, times an affine one. */
static inline void flwk_carry_spread_row(const flwk_two row[4], const flwk_affine *affine,
                                         double *restrict result) {
    const flwk_two *rows = (const flwk_two *)affine->rows;
    flwk_two *halves = (flwk_two *)result;
    halves[0] = row[0] * rows[0] + row[1] * rows[2] + row[2] * rows[4];
    halves[1] = row[0] * rows[1] + row[1] * rows[3] + row[2] * rows[5] + row[3];
}

/* But for the last, which counts once. */
static inline void flwk_spread_row(const double row[4], flwk_two spread[4]) {
    for (int i = 0; i < 3; i++) {
        spread[i] = (flwk_two){row[i], row[i]};
    }
    spread[3] = (flwk_two){0, row[3]};
}

static inline void flwk_carry_row(const double row[4], const flwk_affine *affine,
                                  double *restrict result) {
    flwk_two spread[4];
    flwk_spread_row(row, spread);
    flwk_carry_spread_row(spread, affine, result);
}

#endif
