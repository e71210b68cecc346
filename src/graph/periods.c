/* Keeps hour 100 as smooth as second 1. In sin(uv.x + time * 3) a float would lose uv.x beside a
 * large time, so the clock's term is split off and reduced by the period while it is a double. */
#include "graph/internal.h"

/* The node is rest + clock, and `clock` has one of the two rates that run in doubles. */
typedef struct flwk_clock_split {
    flwk_node *rest, *clock;
} clock_split;

static clock_split split(flwk_graph *graph, flwk_node *node, flwk_rate rate);

static bool is_within(const flwk_node *node, flwk_rate rate) {
    return node->rate == rate || flwk_is_constant(node);
}

/* Which operands the node is linear in, one bit each, while the others stay as they are. */
static unsigned linear_operands(const flwk_node *node, flwk_rate rate) {
    switch (node->op) {
    case FLWK_OP_ADD:
    case FLWK_OP_SUBTRACT:
    case FLWK_OP_NEGATE:
    case FLWK_OP_CONSTRUCT:
    case FLWK_OP_SWIZZLE: return ~0u;
    case FLWK_OP_MULTIPLY:
        return is_within(node->operands[1], rate) ? 1 : is_within(node->operands[0], rate) ? 2 : 0;
    case FLWK_OP_DIVIDE: return is_within(node->operands[1], rate) ? 1 : 0;
    default: return 0;
    }
}

static clock_split split_afresh(flwk_graph *graph, flwk_node *node, flwk_rate rate) {
    flwk_node *zero = flwk_zero(graph, node->type);
    if (node->drifts && node->rate == rate) {
        return (clock_split){zero, node};
    }
    if (node->drifts && node->op == FLWK_OP_CALL) {
        return split(graph, node->inlined, rate);
    }
    unsigned linear = node->drifts ? linear_operands(node, rate) : 0;
    if (!linear) {
        return (clock_split){node, zero};
    }
    flwk_node *rests[4] = {0}, *clocks[4] = {0};
    for (int i = 0; i < node->operand_count; i++) {
        flwk_node *operand = node->operands[i];
        clock_split parts =
            linear >> i & 1 ? split(graph, operand, rate) : (clock_split){operand, operand};
        rests[i] = parts.rest;
        clocks[i] = parts.clock;
    }
    return (clock_split){flwk_with_operands(graph, node, rests),
                         flwk_with_operands(graph, node, clocks)};
}

static clock_split split(flwk_graph *graph, flwk_node *node, flwk_rate rate) {
    if (!node->splits) {
        node->splits = FLWK_NEW_ARRAY(graph->arena, clock_split, 2);
    }
    clock_split *known = &node->splits[rate == FLWK_RATE_BIRTH_CLOCK];
    if (!known->rest) {
        *known = split_afresh(graph, node, rate);
    }
    return *known;
}

flwk_node *flwk_reduce_clocks(flwk_graph *graph, flwk_node *node, flwk_node *period) {
    for (flwk_rate rate = FLWK_RATE_FRAME; rate <= FLWK_RATE_BIRTH_CLOCK; rate++) {
        if (node->rate <= FLWK_RATE_BIRTH_CLOCK || !is_within(period, rate)) {
            continue;
        }
        clock_split parts = split(graph, node, rate);
        if (parts.clock->drifts) {
            flwk_node *phase =
                flwk_label(flwk_binary(graph, FLWK_OP_MOD, parts.clock, period), "phase");
            node = flwk_plus(graph, parts.rest, phase);
        }
    }
    return node;
}
