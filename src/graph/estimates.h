/* What a value can be over a small patch of the screen, and how fast it can change there. */
#ifndef FLWK_GRAPH_ESTIMATES_H
#define FLWK_GRAPH_ESTIMATES_H

#include "graph/graph.h"

typedef struct flwk_estimate {
    flwk_range range;
    double slope; /* the most that it changes from one pixel to the next */
} flwk_estimate;

static inline double flwk_width_of(flwk_range range) {
    return range.high - range.low;
}

/* Closer than flwk_op_range, which serves values that span whole periods and both sides of tests.
 * The result needs flwk_narrow. */
flwk_estimate flwk_estimate_op(flwk_op op, const flwk_estimate of[3], bool is_square);

/* Takes into account a range that is known to hold, and that no slope is more than the range. */
flwk_estimate flwk_narrow(flwk_estimate estimate, flwk_range within);

#endif
