/* Interval arithmetic. It bounds lives and boxes, and shows which values a float can hold. */
#include "graph/internal.h"

static flwk_range sum(flwk_range a, flwk_range b) {
    return (flwk_range){a.low + b.low, a.high + b.high};
}

static flwk_range negated(flwk_range a) {
    return (flwk_range){-a.high, -a.low};
}

static flwk_range absolute(flwk_range a) {
    return (flwk_range){fmax(0, fmax(a.low, -a.high)), fmax(-a.low, a.high)};
}

/* For an operation that only rises or only falls with each operand. */
static flwk_range over_corners(flwk_op op, flwk_range a, flwk_range b, flwk_range c) {
    flwk_range result = {INFINITY, -INFINITY};
    for (int corner = 0, corners = 1 << flwk_op_arity(op); corner < corners; corner++) {
        double value = flwk_op_evaluate(op, corner & 1 ? a.high : a.low,
                                        corner & 2 ? b.high : b.low, corner & 4 ? c.high : c.low);
        if (isnan(value) && op != FLWK_OP_MULTIPLY) {
            return FLWK_ANY_VALUE;
        }
        value = isnan(value) ? 0 : value; /* zero times an end that is never reached */
        result = flwk_range_around(result, (flwk_range){value, value});
    }
    return result;
}

static flwk_range unchecked_range(flwk_op op, flwk_range a, flwk_range b, flwk_range c,
                                  bool is_square) {
    switch (op) {
    case FLWK_OP_ALONG_RAY: return a;
    case FLWK_OP_NEGATE: return negated(a);
    case FLWK_OP_ADD: return sum(a, b);
    case FLWK_OP_SUBTRACT: return sum(a, negated(b));
    case FLWK_OP_MULTIPLY:
        return is_square ? over_corners(op, absolute(a), absolute(a), c)
                         : over_corners(op, a, b, c);
    case FLWK_OP_DIVIDE:
        return b.low > 0 || b.high < 0 ? over_corners(op, a, b, c) : FLWK_ANY_VALUE;
    case FLWK_OP_SELECT: return flwk_range_around(b, c);
    case FLWK_OP_ABS: return absolute(a);
    case FLWK_OP_MOD: return flwk_range_around(b, (flwk_range){0, 0});
    case FLWK_OP_MIX:
        return c.low >= 0 && c.high <= 1 && !isfinite(a.high - a.low + b.high - b.low)
                   ? flwk_range_around(a, b)
                   : over_corners(op, a, b, c);
    case FLWK_OP_MIN:
    case FLWK_OP_MAX:
    case FLWK_OP_CLAMP:
    case FLWK_OP_WITHIN:
    case FLWK_OP_SIGN:
    case FLWK_OP_FLOOR:
    case FLWK_OP_CEIL:
    case FLWK_OP_SQRT:
    case FLWK_OP_POW:
    case FLWK_OP_EXP:
    case FLWK_OP_LOG: return over_corners(op, a, b, c);
    case FLWK_OP_SIN:
    case FLWK_OP_COS: return (flwk_range){-1, 1};
    case FLWK_OP_WAVE: return (flwk_range){-0.1, 0.1};
    case FLWK_OP_ATAN2: return (flwk_range){-FLWK_PI, FLWK_PI};
    case FLWK_OP_FRACT:
    case FLWK_OP_STEP:
    case FLWK_OP_SMOOTHSTEP:
    case FLWK_OP_HASH: return (flwk_range){0, 1};
    default: return op >= FLWK_OP_LESS && op <= FLWK_OP_NOT ? (flwk_range){0, 1} : FLWK_ANY_VALUE;
    }
}

flwk_range flwk_op_range(flwk_op op, const flwk_range of[3], bool is_square) {
    flwk_range range = unchecked_range(op, of[0], of[1], of[2], is_square);
    return range.low <= range.high ? range : FLWK_ANY_VALUE;
}

static flwk_range primitive_range(flwk_op op, const flwk_node *node, int component) {
    flwk_node *const *operands = node->operands;
    flwk_range of[] = {flwk_range_of(operands[0], component),
                       flwk_range_of(operands[node->operand_count > 1], component),
                       flwk_range_of(operands[node->operand_count - 1], component)};
    return flwk_op_range(op, of, operands[0] == operands[node->operand_count > 1]);
}

static flwk_range component_range(flwk_node *node, int component) {
    switch (node->op) {
    case FLWK_OP_CONSTRUCT:
    case FLWK_OP_SWIZZLE: {
        flwk_component_source source = flwk_trace(node, component);
        return source.node->range[source.component];
    }
    case FLWK_OP_INTERPOLATE: return node->operands[0]->range[component];
    case FLWK_OP_CALL: return node->inlined->range[component];
    case FLWK_OP_SAMPLE:
    case FLWK_OP_TEXEL:
        return node->texture->format >= FLWK_TEXELS_HALF ? FLWK_ANY_VALUE : (flwk_range){0, 1};
    case FLWK_OP_DOT: {
        flwk_range total = {0, 0};
        for (int i = 0; i < (int)node->operands[0]->type; i++) {
            total = sum(total, primitive_range(FLWK_OP_MULTIPLY, node, i));
        }
        return total;
    }
    default: return primitive_range(node->op, node, component);
    }
}

void flwk_infer_ranges(flwk_node *node) {
    for (int i = 0; node->operand_count > 0 && i < flwk_type_size(node->type); i++) {
        flwk_range range = component_range(node, i);
        node->range[i] = range.low <= range.high ? range : FLWK_ANY_VALUE;
    }
}
