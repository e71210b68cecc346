/* Makes nodes, and shares equal ones. */
#include "base/hash.h"
#include "graph/internal.h"

#include <string.h>

/* Up to here a float steps by about a ten-thousandth or less. */
#define DRIFT_FROM 1024.0

flwk_rate flwk_rate_join(flwk_rate a, flwk_rate b) {
    flwk_rate slower = a < b ? a : b, faster = a < b ? b : a;
    bool of_birth = faster == FLWK_RATE_BIRTH_CLOCK || faster == FLWK_RATE_BIRTH;
    return slower == FLWK_RATE_FRAME && of_birth ? FLWK_RATE_PARTICLE : faster;
}

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint64_t identity(const flwk_node *node) {
    uint64_t hash = flwk_hash_add(node->op, node->type | node->rate << 4 | node->later << 7 |
                                                node->input << 8 | (uint64_t)node->number << 16);
    if (node->operand_count == 0) {
        return flwk_hash_bytes(hash, node->range, sizeof node->range);
    }
    uint32_t picks;
    memcpy(&picks, node->picks, sizeof picks);
    hash = flwk_hash_add(hash, picks | (uintptr_t)node->texture | (uintptr_t)node->function);
    for (int i = 0; i < node->operand_count; i++) {
        hash = flwk_hash_add(hash, (uint64_t)node->operands[i]->id);
    }
    return hash;
}

static bool is_large(const flwk_node *node) {
    for (int i = 0; i < flwk_type_size(node->type); i++) {
        if (node->range[i].low < -DRIFT_FROM || node->range[i].high > DRIFT_FROM) {
            return true;
        }
    }
    return false;
}

static flwk_node *add_node(flwk_graph *graph, const flwk_node *draft, uint64_t hash) {
    flwk_node *node = flwk_arena_take(graph->arena, sizeof *node + (size_t)draft->operand_count *
                                                                       sizeof(flwk_node *));
    *node = *draft;
    node->operands = (flwk_node **)(node + 1);
    node->id = graph->node_count++;
    node->reads_a_texture = node->texture || (node->inlined && node->inlined->reads_a_texture);
    node->depth = node->inlined ? node->inlined->depth + 1 : 0;
    for (int i = 0; i < node->operand_count; i++) {
        const flwk_node *operand = node->operands[i] = draft->operands[i];
        node->rate = flwk_rate_join(node->rate, operand->rate);
        node->drifts |= operand->drifts;
        node->reads_a_texture |= operand->reads_a_texture;
        node->depth = operand->depth >= node->depth ? operand->depth + 1 : node->depth;
    }
    flwk_infer_ranges(node);
    node->drifts = node->drifts && is_large(node);
    graph->too_large |= node->id >= FLWK_MAX_NODES || node->depth > FLWK_MAX_NODE_DEPTH;
    flwk_map_put(graph->arena, &graph->shared, hash, node);
    return node;
}

flwk_node *flwk_intern(flwk_graph *graph, flwk_node *draft) {
    uint64_t hash = identity(draft);
    flwk_node *node = flwk_map_get(&graph->shared, hash);
    return node ? node : add_node(graph, draft, hash);
}

/* Most constants exist already, so one is looked up before any draft is made. */
flwk_node *flwk_constant(flwk_graph *graph, flwk_type type, const double *values) {
    uint64_t hash = ~(uint64_t)type;
    for (int i = 0; i < flwk_type_size(type); i++) {
        hash = flwk_hash_add(hash, bits_of(values[i] + 0.0)); /* no negative zero */
    }
    flwk_node *node = flwk_map_get(&graph->shared, hash);
    if (node) {
        return node;
    }
    flwk_node draft = {.op = FLWK_OP_CONSTANT, .type = type};
    for (int i = 0; i < flwk_type_size(type); i++) {
        draft.range[i].low = draft.range[i].high = values[i] + 0.0;
    }
    return add_node(graph, &draft, hash);
}

flwk_node *flwk_number(flwk_graph *graph, double value) {
    return flwk_constant(graph, FLWK_FLOAT, &value);
}

static const struct {
    const char *name;
    flwk_type type;
} inputs[] = {
#define ROW(id, name, type) {name, type},
    FLWK_INPUTS(ROW)
#undef ROW
};

const char *flwk_input_name(flwk_input_id input) {
    return inputs[input].name;
}

flwk_node *flwk_numbered_input(flwk_graph *graph, flwk_input_id input, int number, flwk_rate rate,
                               flwk_range range) {
    flwk_node draft = {.op = FLWK_OP_INPUT,
                       .type = inputs[input].type,
                       .rate = rate,
                       .input = input,
                       .number = number,
                       .range = {range, range, range, range},
                       .name = inputs[input].name,
                       .drifts = input <= FLWK_INPUT_INDEX};
    return flwk_intern(graph, &draft);
}

flwk_node *flwk_input_node(flwk_graph *graph, flwk_input_id input, flwk_rate rate,
                           flwk_range range) {
    return flwk_numbered_input(graph, input, 0, rate, range);
}

flwk_node *flwk_param_node(flwk_graph *graph, int param, flwk_type type, flwk_rate rate,
                           const flwk_range *ranges) {
    flwk_node draft = {.op = FLWK_OP_INPUT,
                       .type = type,
                       .rate = rate,
                       .input = FLWK_INPUT_PARAM,
                       .number = param};
    memcpy(draft.range, ranges, (size_t)flwk_type_size(type) * sizeof *ranges);
    return flwk_intern(graph, &draft);
}

flwk_node *flwk_input_like(flwk_graph *graph, const flwk_node *input, flwk_rate rate, bool later) {
    flwk_node draft = *input;
    draft.rate = rate;
    draft.later = later;
    draft.splits = NULL;
    return flwk_intern(graph, &draft);
}

flwk_node *flwk_stored_input(flwk_graph *graph, flwk_type type, flwk_rate rate, const char *name,
                             const flwk_range *ranges) {
    flwk_node draft = {.op = FLWK_OP_INPUT,
                       .type = type,
                       .rate = rate,
                       .input = FLWK_INPUT_STORED,
                       .number = graph->node_count,
                       .name = name};
    for (int i = 0; i < flwk_type_size(type); i++) {
        draft.range[i] = ranges ? ranges[i] : FLWK_ANY_VALUE;
    }
    return flwk_intern(graph, &draft);
}

flwk_node *flwk_argument_node(flwk_graph *graph, flwk_type type, const char *name) {
    flwk_range any = FLWK_ANY_VALUE;
    /* The count of nodes keeps every argument apart from every other. */
    flwk_node draft = {.op = FLWK_OP_ARGUMENT,
                       .type = type,
                       .rate = FLWK_RATE_PIXEL,
                       .number = graph->node_count,
                       .range = {any, any, any, any},
                       .name = name};
    return flwk_intern(graph, &draft);
}

flwk_node *flwk_interpolate(flwk_graph *graph, flwk_node *vertex_value) {
    if (vertex_value->rate != FLWK_RATE_VERTEX) {
        return vertex_value;
    }
    flwk_node draft = {.op = FLWK_OP_INTERPOLATE,
                       .type = vertex_value->type,
                       .rate = FLWK_RATE_PIXEL,
                       .operands = &vertex_value,
                       .operand_count = 1};
    return flwk_intern(graph, &draft);
}

flwk_node *flwk_call(flwk_graph *graph, const flwk_function *function, flwk_node *const *arguments,
                     flwk_node *inlined) {
    if (function->must_inline || (function->takes_slopes && inlined->rate < FLWK_RATE_PIXEL)) {
        return inlined;
    }
    flwk_node draft = {.op = FLWK_OP_CALL,
                       .type = inlined->type,
                       .function = function,
                       .inlined = inlined,
                       .operands = (flwk_node **)arguments,
                       .operand_count = (int)function->arguments.count};
    return flwk_intern(graph, &draft);
}

flwk_node *flwk_label(flwk_node *node, const char *name) {
    if (!node->name && !flwk_is_constant(node)) {
        node->name = name;
    }
    return node;
}

int flwk_nodes_size(const flwk_nodes *nodes) {
    int size = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        size += flwk_type_size(nodes->items[i]->type);
    }
    return size;
}
