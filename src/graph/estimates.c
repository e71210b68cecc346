#include "graph/estimates.h"

static double size_of(flwk_range range) {
    return fmax(-range.low, range.high);
}

/* For an operation that rises with its first operand, and falls with its second. */
static flwk_range at_ends(flwk_op op, flwk_range rising, flwk_range falling, bool swapped) {
    double low[] = {rising.low, falling.high}, high[] = {rising.high, falling.low};
    return (flwk_range){flwk_op_evaluate(op, low[swapped], low[!swapped], 0),
                        flwk_op_evaluate(op, high[swapped], high[!swapped], 0)};
}

static flwk_range range_of_two(flwk_op op, flwk_range a, flwk_range b) {
    return flwk_op_range(op, (flwk_range[]){a, b, b}, false);
}

static flwk_range smoothstep_range(const flwk_range of[3]) {
    flwk_range share = range_of_two(FLWK_OP_DIVIDE, range_of_two(FLWK_OP_SUBTRACT, of[2], of[0]),
                                    range_of_two(FLWK_OP_SUBTRACT, of[1], of[0]));
    return (flwk_range){flwk_op_evaluate(FLWK_OP_SMOOTHSTEP, 0, 1, share.low),
                        flwk_op_evaluate(FLWK_OP_SMOOTHSTEP, 0, 1, share.high)};
}

static bool holds_a_crest(flwk_range angle, double crest) {
    return !(floor((angle.low - crest) / (2 * FLWK_PI)) ==
             floor((angle.high - crest) / (2 * FLWK_PI)));
}

static flwk_range sine_range(flwk_range angle, double lead) {
    angle = (flwk_range){angle.low + lead, angle.high + lead};
    double a = sin(angle.low), b = sin(angle.high);
    return (flwk_range){holds_a_crest(angle, -FLWK_PI / 2) ? -1 : fmin(a, b),
                        holds_a_crest(angle, FLWK_PI / 2) ? 1 : fmax(a, b)};
}

/* Within one period, a remainder is the value less a constant. */
static bool is_in_one_period(flwk_range x, flwk_range period, flwk_range *remainder) {
    double laps = floor(x.low / period.low);
    *remainder = (flwk_range){x.low - laps * period.low, x.high - laps * period.low};
    return period.low > 0 && period.low == period.high && remainder->high < period.low;
}

static flwk_range angle_range(flwk_range y, flwk_range x) {
    if (x.low <= 0 && y.low <= 0 && y.high >= 0) {
        return FLWK_ANY_VALUE;
    }
    flwk_range range = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        double angle = atan2(corner & 1 ? y.high : y.low, corner & 2 ? x.high : x.low);
        range = flwk_range_around(range, (flwk_range){angle, angle});
    }
    return range;
}

static flwk_range range_of(flwk_op op, const flwk_range of[3], bool is_square) {
    switch (op) {
    case FLWK_OP_GREATER:
    case FLWK_OP_AT_LEAST: return at_ends(op, of[0], of[1], false);
    case FLWK_OP_LESS:
    case FLWK_OP_AT_MOST:
    case FLWK_OP_STEP: return at_ends(op, of[1], of[0], true);
    case FLWK_OP_AND: return range_of_two(FLWK_OP_MIN, of[0], of[1]);
    case FLWK_OP_OR: return range_of_two(FLWK_OP_MAX, of[0], of[1]);
    case FLWK_OP_NOT: return (flwk_range){1 - of[0].high, 1 - of[0].low};
    case FLWK_OP_SMOOTHSTEP: return smoothstep_range(of);
    case FLWK_OP_SIN: return sine_range(of[0], 0);
    case FLWK_OP_COS: return sine_range(of[0], FLWK_PI / 2);
    case FLWK_OP_ATAN2: return angle_range(of[0], of[1]);
    default: return flwk_op_range(op, of, is_square);
    }
}

/* No change makes none, even in a value that has no bound. */
static double scaled(double slope, double by) {
    return slope > 0 ? slope * by : 0;
}

/* Of the two, the slope of whichever can be the least, or with `sign` -1 the greatest. */
static double slope_of_least(const flwk_estimate of[2], double sign) {
    bool may_be[2];
    for (int i = 0; i < 2; i++) {
        flwk_range own = of[i].range, other = of[!i].range;
        may_be[i] = sign > 0 ? own.low <= other.high : own.high >= other.low;
    }
    return fmax(may_be[0] ? of[0].slope : 0, may_be[1] ? of[1].slope : 0);
}

static double slope_of(flwk_op op, const flwk_estimate of[3], flwk_range result) {
    flwk_range a = of[0].range, b = of[1].range, c = of[2].range;
    double da = of[0].slope, db = of[1].slope, dc = of[2].slope;
    switch (op) {
    case FLWK_OP_NEGATE:
    case FLWK_OP_ABS:
    case FLWK_OP_SIN:
    case FLWK_OP_COS: return da;
    case FLWK_OP_ADD:
    case FLWK_OP_SUBTRACT: return da + db;
    case FLWK_OP_MIN: return slope_of_least(of, 1);
    case FLWK_OP_MAX: return slope_of_least(of, -1);
    case FLWK_OP_CLAMP:
    case FLWK_OP_WITHIN: return fmax(da, fmax(db, dc));
    case FLWK_OP_MULTIPLY: return scaled(da, size_of(b)) + scaled(db, size_of(a));
    case FLWK_OP_DIVIDE:
        return scaled(da + scaled(db, size_of(result)), 1 / fmax(fmax(b.low, -b.high), 0));
    case FLWK_OP_MIX:
        return scaled(da, fmax(c.high - 1, 1 - c.low)) + scaled(db, size_of(c)) +
               scaled(dc, fmax(b.high - a.low, a.high - b.low));
    case FLWK_OP_SQRT: return scaled(da, 0.5 / result.low);
    default: return da + db + dc > 0 ? INFINITY : 0;
    }
}

flwk_estimate flwk_estimate_op(flwk_op op, const flwk_estimate of[3], bool is_square) {
    const flwk_range ranges[] = {of[0].range, of[1].range, of[2].range};
    flwk_range range;
    if (op == FLWK_OP_SLOPE_X || op == FLWK_OP_SLOPE_Y) {
        return (flwk_estimate){{-of[0].slope, of[0].slope}, INFINITY};
    }
    if (op == FLWK_OP_SELECT && ranges[0].low == ranges[0].high) {
        return of[ranges[0].low != 0 ? 1 : 2];
    }
    if ((op == FLWK_OP_FRACT || op == FLWK_OP_MOD) &&
        is_in_one_period(ranges[0], op == FLWK_OP_MOD ? ranges[1] : (flwk_range){1, 1}, &range)) {
        return (flwk_estimate){range, of[0].slope};
    }
    range = range_of(op, ranges, is_square);
    return (flwk_estimate){range, slope_of(op, of, range)};
}

flwk_estimate flwk_narrow(flwk_estimate estimate, flwk_range within) {
    flwk_range range = {fmax(estimate.range.low, within.low),
                        fmin(estimate.range.high, within.high)};
    range = range.low <= range.high ? range : within;
    return (flwk_estimate){range, fmin(estimate.slope, flwk_width_of(range))};
}
