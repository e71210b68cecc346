/* Joins components into vectors, and picks them out again. */
#include "graph/internal.h"

typedef flwk_component_source source;

/* Which operand of a construct holds a component, and where in that operand. */
static flwk_node *part_of(const flwk_node *construct, int *component) {
    if (construct->operand_count == 1) {
        *component = 0;
        return construct->operands[0];
    }
    flwk_node **part = construct->operands;
    while (*component >= flwk_type_size((*part)->type)) {
        *component -= flwk_type_size((*part++)->type);
    }
    return *part;
}

source flwk_trace(flwk_node *node, int component) {
    for (;;) {
        if (node->op == FLWK_OP_SWIZZLE) {
            component = node->picks[component];
            node = node->operands[0];
        } else if (node->op == FLWK_OP_CONSTRUCT) {
            node = part_of(node, &component);
        } else {
            return (source){node, component};
        }
    }
}

/* `count` components that all come from constants, or all from one other node. */
static flwk_node *gather_run(flwk_graph *graph, const source *sources, int count) {
    flwk_node *node = sources[0].node;
    if (flwk_is_constant(node)) {
        double values[4];
        for (int i = 0; i < count; i++) {
            values[i] = flwk_value_of(sources[i].node, sources[i].component);
        }
        return flwk_constant(graph, (flwk_type)count, values);
    }
    flwk_node draft = {
        .op = FLWK_OP_CONSTRUCT, .type = (flwk_type)count, .operands = &node, .operand_count = 1};
    bool whole = count == (int)node->type;
    for (int i = 0; i < count; i++) {
        draft.picks[i] = (uint8_t)sources[i].component;
        whole = whole && sources[i].component == i;
    }
    draft.op = node->type == FLWK_FLOAT ? FLWK_OP_CONSTRUCT : FLWK_OP_SWIZZLE;
    return whole ? node : flwk_intern(graph, &draft);
}

static bool same_run(source a, source b) {
    return a.node == b.node || (flwk_is_constant(a.node) && flwk_is_constant(b.node));
}

/* The plainest node with these components, however the author put them together. */
static flwk_node *gather(flwk_graph *graph, const source *sources, int count) {
    int length = 1;
    while (length < count && same_run(sources[0], sources[length])) {
        length++;
    }
    if (length == count) {
        return gather_run(graph, sources, count);
    }
    flwk_node *parts[4];
    flwk_node draft = {.op = FLWK_OP_CONSTRUCT, .type = (flwk_type)count, .operands = parts};
    for (int first = 0; first < count; first += length) {
        const flwk_node *node = sources[first].node;
        bool joins = node->type != FLWK_FLOAT && !flwk_is_constant(node);
        length = 1;
        while (joins && first + length < count && sources[first + length].node == node) {
            length++;
        }
        parts[draft.operand_count++] = gather_run(graph, sources + first, length);
    }
    return flwk_intern(graph, &draft);
}

flwk_node *flwk_construct(flwk_graph *graph, flwk_type type, flwk_node *const *parts, int count) {
    flwk_node joined = {.operands = (flwk_node **)parts, .operand_count = count};
    source sources[4] = {flwk_trace(parts[0], 0)};
    for (int i = 1; i < (int)type; i++) {
        int component = i;
        bool truncates = count == 1 && parts[0]->type != FLWK_FLOAT;
        flwk_node *part = truncates ? parts[0] : part_of(&joined, &component);
        sources[i] = flwk_trace(part, component);
    }
    return gather(graph, sources, (int)type);
}

flwk_node *flwk_broadcast(flwk_graph *graph, flwk_node *node, flwk_type type) {
    return node->type == FLWK_FLOAT && type > FLWK_FLOAT ? flwk_construct(graph, type, &node, 1)
                                                         : node;
}

flwk_node *flwk_swizzle(flwk_graph *graph, flwk_node *vector, const uint8_t *picks, int count) {
    source sources[4] = {flwk_trace(vector, picks[0])};
    for (int i = 1; i < count; i++) {
        sources[i] = flwk_trace(vector, picks[i]);
    }
    return gather(graph, sources, count);
}

flwk_node *flwk_component(flwk_graph *graph, flwk_node *vector, int component) {
    uint8_t pick = (uint8_t)component;
    return vector->type <= FLWK_FLOAT ? vector : flwk_swizzle(graph, vector, &pick, 1);
}
