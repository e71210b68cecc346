/* Walks of the graph: what it reads, where one rate hands its values to another, and which calls
 * a shader can keep. */
#include "graph/internal.h"

static bool first_visit(const flwk_graph *graph, flwk_node *node) {
    bool first = node->visit != graph->visit;
    node->visit = graph->visit;
    return first;
}

static void find_handover(flwk_graph *graph, flwk_node *const *nodes, size_t count, flwk_rate rate,
                          flwk_nodes *found) {
    for (size_t i = 0; i < count; i++) {
        flwk_node *node = nodes[i];
        if (flwk_is_constant(node) || !first_visit(graph, node)) {
            continue;
        }
        if (node->rate <= rate && node->op != FLWK_OP_CONSTRUCT) {
            FLWK_PUSH(graph->arena, *found, node);
        } else {
            find_handover(graph, node->operands, (size_t)node->operand_count, rate, found);
        }
    }
}

flwk_nodes flwk_find_handover(flwk_graph *graph, const flwk_nodes *roots, flwk_rate rate) {
    flwk_nodes found = {0};
    graph->visit++;
    find_handover(graph, roots->items, roots->count, rate, &found);
    return found;
}

static void find_all(flwk_graph *graph, flwk_node *const *nodes, size_t count, bool only_textured) {
    for (size_t i = 0; i < count; i++) {
        flwk_node *node = nodes[i];
        if ((only_textured && !node->reads_a_texture) || !first_visit(graph, node)) {
            continue;
        }
        if (node->operand_count > 0) {
            find_all(graph, node->operands, (size_t)node->operand_count, only_textured);
        }
        if (node->inlined) {
            find_all(graph, &node->inlined, 1, only_textured);
        }
        FLWK_PUSH(graph->arena, graph->found, node);
    }
}

static flwk_nodes search(flwk_graph *graph, const flwk_nodes *roots, bool only_textured) {
    graph->found.count = 0;
    graph->visit++;
    find_all(graph, roots->items, roots->count, only_textured);
    return graph->found;
}

flwk_nodes flwk_find_all(flwk_graph *graph, const flwk_nodes *roots) {
    return search(graph, roots, false);
}

flwk_nodes flwk_find_textured(flwk_graph *graph, const flwk_nodes *roots) {
    return search(graph, roots, true);
}

bool flwk_reads(flwk_graph *graph, const flwk_nodes *roots, flwk_input_id first,
                flwk_input_id last) {
    flwk_nodes nodes = flwk_find_all(graph, roots);
    for (size_t i = 0; i < nodes.count; i++) {
        const flwk_node *node = nodes.items[i];
        if (node->op == FLWK_OP_INPUT && node->input >= first && node->input <= last) {
            return true;
        }
    }
    return false;
}

static bool only_rearranges(const flwk_node *node) {
    return node->op == FLWK_OP_SWIZZLE || node->op == FLWK_OP_CONSTRUCT ||
           node->op == FLWK_OP_NEGATE;
}

/* The arguments are marked as visited, so the walk ends at them. */
static bool runs_as_one(flwk_graph *graph, flwk_node *node, flwk_rate rate) {
    if (flwk_is_constant(node) || !first_visit(graph, node)) {
        return true;
    }
    if (node->operand_count == 0 || node->op == FLWK_OP_INTERPOLATE ||
        (node->rate != rate && !only_rearranges(node))) {
        return false;
    }
    for (int i = 0; i < node->operand_count; i++) {
        if (!runs_as_one(graph, node->operands[i], rate)) {
            return false;
        }
    }
    return true;
}

bool flwk_worth_calling(flwk_graph *graph, flwk_node *result, flwk_node *const *arguments,
                        int count) {
    graph->visit++;
    flwk_rate rate = FLWK_RATE_CONSTANT;
    for (int i = 0; i < count; i++) {
        arguments[i]->visit = graph->visit;
        for (int j = 0; j < flwk_type_size(arguments[i]->type); j++) {
            flwk_trace(arguments[i], j).node->visit = graph->visit;
        }
        rate = flwk_rate_join(rate, arguments[i]->rate);
    }
    /* A single operation reads better as itself. */
    bool several_steps = false;
    for (int i = 0; i < result->operand_count; i++) {
        const flwk_node *operand = result->operands[i];
        several_steps |= operand->visit != graph->visit && !flwk_is_constant(operand);
    }
    return several_steps && result->visit != graph->visit && rate == result->rate &&
           runs_as_one(graph, result, rate);
}

void flwk_finish_function(flwk_graph *graph, flwk_function *function, flwk_node *result) {
    function->result = result;
    flwk_nodes nodes = flwk_find_all(graph, &(flwk_nodes){&result, 1, 1});
    for (size_t i = 0; i < nodes.count; i++) {
        const flwk_node *node = nodes.items[i];
        function->takes_slopes |= node->op == FLWK_OP_SLOPE_X || node->op == FLWK_OP_SLOPE_Y;
        /* A constant argument may be a whole exponent, which keeps the sign of a negative base. */
        function->must_inline |=
            node->texture || (node->op == FLWK_OP_POW && !flwk_is_constant(node->operands[1]));
    }
}
