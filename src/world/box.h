/* Boxes along the axes. */
#ifndef FLWK_WORLD_BOX_H
#define FLWK_WORLD_BOX_H

#include "graph/graph.h"
#include "world/affine.h"

typedef struct flwk_box {
    flwk_range sides[3];
} flwk_box;

/* A NaN in `a` is passed over. */
static inline flwk_range flwk_range_hull(flwk_range a, flwk_range b) {
    return (flwk_range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static inline flwk_box flwk_no_box(void) {
    const flwk_range none = {INFINITY, -INFINITY};
    return (flwk_box){{none, none, none}};
}

static inline bool flwk_is_empty_box(const flwk_box *box) {
    return box->sides[0].low > box->sides[0].high;
}

static inline void flwk_take_in(flwk_box *box, const flwk_box *other) {
    for (int i = 0; i < 3; i++) {
        box->sides[i] = flwk_range_hull(box->sides[i], other->sides[i]);
    }
}

/* What a row of a matrix gives over a box. */
static inline flwk_range flwk_along(const double row[4], const flwk_box *box) {
    flwk_range sum = {row[3], row[3]};
    for (int i = 0; i < 3; i++) {
        double a = row[i] * box->sides[i].low, b = row[i] * box->sides[i].high;
        sum = (flwk_range){sum.low + (a < b ? a : b), sum.high + (a < b ? b : a)};
    }
    return sum;
}

static inline void flwk_take_in_carried(flwk_box *box, const flwk_affine *matrix,
                                        const flwk_box *other) {
    if (!flwk_is_empty_box(other)) {
        flwk_take_in(box, &(flwk_box){{flwk_along(matrix->rows[0], other),
                                       flwk_along(matrix->rows[1], other),
                                       flwk_along(matrix->rows[2], other)}});
    }
}

#endif
