/* Applies operations: folds constants, drops what changes nothing, and keeps every operand inside
 * the domain where GPUs agree. */
#include "graph/internal.h"
#include "graph/levels.h"

static flwk_node *fold(flwk_graph *graph, const flwk_node *draft) {
    double results[4];
    for (int i = 0; i < flwk_type_size(draft->type); i++) {
        double values[3] = {0};
        for (int j = 0; j < draft->operand_count; j++) {
            if (!flwk_is_constant(draft->operands[j])) {
                return NULL;
            }
            values[j] = flwk_value_of(draft->operands[j], i);
        }
        results[i] = flwk_op_evaluate(draft->op, values[0], values[1], values[2]);
    }
    return flwk_constant(graph, draft->type, results);
}

/* Products keep the sign of a negative base, which pow does not. */
static flwk_node *small_power(flwk_graph *graph, flwk_node *base, const flwk_node *exponent) {
    double times = flwk_value_of(exponent, 0);
    if (!flwk_equals(exponent, times) || times != floor(times) || fabs(times) > 8) {
        return NULL;
    }
    flwk_node *product = flwk_number(graph, 1);
    for (int i = 0; i < (int)fabs(times); i++) {
        product = flwk_times(graph, product, base);
    }
    return times < 0 ? flwk_over(graph, flwk_number(graph, 1), product) : product;
}

static flwk_node *without_identity(flwk_node *a, flwk_node *b, double identity) {
    return flwk_equals(b, identity) ? a : flwk_equals(a, identity) ? b : NULL;
}

/* An equal and simpler node, which may still need broadcasting; or NULL. */
static flwk_node *simplify(flwk_graph *graph, flwk_op op, flwk_node *a, flwk_node *b,
                           flwk_node *c) {
    switch (op) {
    case FLWK_OP_NEGATE:
    case FLWK_OP_NOT: return a->op == op ? a->operands[0] : NULL;
    case FLWK_OP_ADD:
    case FLWK_OP_XOR: return without_identity(a, b, 0);
    case FLWK_OP_SUBTRACT:
        return flwk_equals(b, 0)   ? a
               : flwk_equals(a, 0) ? flwk_unary(graph, FLWK_OP_NEGATE, b)
                                   : NULL;
    case FLWK_OP_MULTIPLY:
    case FLWK_OP_AND:
        if (flwk_equals(a, 0) || flwk_equals(b, 0)) {
            return flwk_equals(a, 0) ? a : b;
        }
        return without_identity(a, b, 1);
    case FLWK_OP_OR:
        if (flwk_equals(a, 1) || flwk_equals(b, 1)) {
            return flwk_equals(a, 1) ? a : b;
        }
        return without_identity(a, b, 0);
    case FLWK_OP_DIVIDE: return flwk_equals(b, 1) ? a : NULL;
    case FLWK_OP_SELECT: return b == c || flwk_equals(a, 1) ? b : flwk_equals(a, 0) ? c : NULL;
    case FLWK_OP_MIX:
        if (flwk_equals(a, 0)) {
            return flwk_times(graph, b, c);
        }
        return a == b || flwk_equals(c, 0) ? a : flwk_equals(c, 1) ? b : NULL;
    case FLWK_OP_POW: return small_power(graph, a, b);
    case FLWK_OP_SLOPE_X:
    case FLWK_OP_SLOPE_Y: return a->rate < FLWK_RATE_PIXEL ? flwk_number(graph, 0) : NULL;
    default: return NULL;
    }
}

/* Whether a component surely divides by zero, with which a shader compiler may do anything. */
static bool has_pole(const flwk_node *draft, int component) {
    if (draft->op != FLWK_OP_DIVIDE && draft->op != FLWK_OP_SMOOTHSTEP) {
        return false;
    }
    flwk_component_source sides[2];
    for (int i = 0; i < 2; i++) {
        flwk_node *operand = draft->operands[i];
        sides[i] = flwk_trace(operand, operand->type == FLWK_FLOAT ? 0 : component);
    }
    const flwk_node *a = sides[0].node, *b = sides[1].node;
    if (!flwk_is_constant(b)) {
        return draft->op == FLWK_OP_SMOOTHSTEP && a == b &&
               sides[0].component == sides[1].component;
    }
    double value = flwk_value_of(b, sides[1].component);
    return draft->op == FLWK_OP_DIVIDE
               ? value == 0
               : flwk_is_constant(a) && flwk_value_of(a, sides[0].component) == value;
}

static bool has_poles(const flwk_node *draft) {
    bool found = false;
    for (int i = 0; i < flwk_type_size(draft->type); i++) {
        found |= has_pole(draft, i);
    }
    return found;
}

/* The same values, with no such division. */
static flwk_node *around_poles(flwk_graph *graph, const flwk_node *draft) {
    int size = flwk_type_size(draft->type);
    flwk_node *const *operands = draft->operands;
    if (size == 1) {
        return draft->op == FLWK_OP_DIVIDE
                   ? flwk_times(graph, operands[0], flwk_number(graph, INFINITY))
                   : flwk_minus(graph, flwk_number(graph, 1),
                                flwk_binary(graph, FLWK_OP_STEP, operands[2], operands[0]));
    }
    flwk_node *parts[4];
    for (int i = 0; i < size; i++) {
        parts[i] = flwk_apply(graph, draft->op, flwk_component(graph, operands[0], i),
                              flwk_component(graph, operands[1], i),
                              flwk_component(graph, operands[draft->operand_count - 1], i));
    }
    return flwk_construct(graph, draft->type, parts, size);
}

/* Most ranges hold only up to rounding, so they need a margin. */
static double surely_above(const flwk_node *node, int component) {
    const flwk_node *limit =
        node->op == FLWK_OP_MAX || node->op == FLWK_OP_CLAMP ? node->operands[1] : NULL;
    double low = node->range[component].low;
    bool exact = node->op == FLWK_OP_ABS || node->op == FLWK_OP_HASH ||
                 (node->op == FLWK_OP_DOT && node->operands[0] == node->operands[1]) ||
                 (limit && flwk_is_constant(limit) && flwk_value_of(limit, component) >= low);
    return exact ? low : low - 1e-3;
}

static flwk_node *at_least(flwk_graph *graph, flwk_node *node, double low) {
    for (int i = 0; i < flwk_type_size(node->type); i++) {
        if (!(surely_above(node, i) >= low)) {
            return flwk_binary(graph, FLWK_OP_MAX, node, flwk_number(graph, low));
        }
    }
    return node;
}

static flwk_node *prepare_first(flwk_graph *graph, flwk_op op, flwk_node *a, flwk_node *b) {
    switch (op) {
    case FLWK_OP_SQRT:
    case FLWK_OP_POW: return at_least(graph, a, 0);
    case FLWK_OP_LOG: return at_least(graph, a, 1e-37);
    case FLWK_OP_SIN:
    case FLWK_OP_COS:
        return a->drifts ? flwk_reduce_clocks(graph, a, flwk_number(graph, 2 * FLWK_PI)) : a;
    case FLWK_OP_WAVE:
    case FLWK_OP_FRACT: return a->drifts ? flwk_reduce_clocks(graph, a, flwk_number(graph, 1)) : a;
    case FLWK_OP_MOD: return a->drifts ? flwk_reduce_clocks(graph, a, b) : a;
    default: return a;
    }
}

flwk_node *flwk_apply(flwk_graph *graph, flwk_op op, flwk_node *a, flwk_node *b, flwk_node *c) {
    flwk_node *operands[] = {a, b ? b : a, c ? c : a};
    flwk_type types[] = {a->type, operands[1]->type, operands[2]->type};
    flwk_node draft = {.op = op, .operands = operands, .operand_count = flwk_op_arity(op)};
    flwk_op_type(op, types, &draft.type);

    flwk_node *result = simplify(graph, op, a, operands[1], operands[2]);
    if (result) {
        return flwk_broadcast(graph, result, draft.type);
    }
    operands[0] = prepare_first(graph, op, a, operands[1]);
    bool divides_by_zero = has_poles(&draft);
    graph->poles += divides_by_zero;
    result = fold(graph, &draft);
    result = !result && divides_by_zero ? around_poles(graph, &draft) : result;
    return result ? result : flwk_intern(graph, &draft);
}

flwk_node *flwk_dot(flwk_graph *graph, flwk_node *a, flwk_node *b) {
    if (a->type == FLWK_FLOAT) {
        return flwk_times(graph, a, b);
    }
    if (flwk_equals(a, 0) || flwk_equals(b, 0)) {
        return flwk_number(graph, 0);
    }
    if (flwk_is_constant(a) && flwk_is_constant(b)) {
        double sum = 0;
        for (int i = 0; i < (int)a->type; i++) {
            sum += flwk_value_of(a, i) * flwk_value_of(b, i);
        }
        return flwk_number(graph, sum);
    }
    flwk_node draft = {.op = FLWK_OP_DOT,
                       .type = FLWK_FLOAT,
                       .operands = (flwk_node *[]){a, b},
                       .operand_count = 2};
    return flwk_intern(graph, &draft);
}

flwk_node *flwk_read_texture(flwk_graph *graph, flwk_op op, const flwk_texture *texture,
                             flwk_node *place) {
    if (flwk_is_constant(place) && !texture->backdrop && !texture->scene) {
        double rgba[4];
        (op == FLWK_OP_SAMPLE ? flwk_texture_sample : flwk_texture_texel)(
            texture, flwk_value_of(place, 0), flwk_value_of(place, 1), rgba);
        return flwk_constant(graph, FLWK_VEC4, rgba);
    }
    if (op == FLWK_OP_SAMPLE && texture->wrap != FLWK_WRAP_CLAMP && place->drifts &&
        place->type == FLWK_VEC2) {
        place = flwk_reduce_clocks(graph, place,
                                   flwk_number(graph, texture->wrap == FLWK_WRAP_MIRROR ? 2 : 1));
    }
    if (op == FLWK_OP_SAMPLE && place->type == FLWK_VEC2) {
        place = flwk_with_level(graph, texture, place);
    }
    flwk_node draft = {
        .op = op, .type = FLWK_VEC4, .texture = texture, .operands = &place, .operand_count = 1};
    draft.rate = texture->scene      ? FLWK_RATE_PIXEL
                 : texture->backdrop ? FLWK_RATE_VERTEX
                                     : FLWK_RATE_CONSTANT;
    return flwk_intern(graph, &draft);
}
