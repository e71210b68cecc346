#include "machine.h"

static flwk_arena arena;

int free_graph(void **state) {
    (void)state;
    flwk_arena_free(&arena);
    return 0;
}

flwk_graph *new_graph(void) {
    flwk_arena_free(&arena);
    return flwk_arena_copy(&arena, &(flwk_graph){.arena = &arena}, sizeof(flwk_graph));
}

flwk_node *new_input(flwk_graph *graph, flwk_type type, flwk_rate rate, flwk_range range) {
    return flwk_param_node(graph, graph->node_count, type, rate,
                           (flwk_range[]){range, range, range, range});
}

flwk_nodes new_leaves(flwk_graph *graph, flwk_range range) {
    flwk_nodes leaves = {0};
    for (flwk_type type = FLWK_FLOAT; type <= FLWK_VEC4; type++) {
        FLWK_PUSH(&arena, leaves, new_input(graph, type, FLWK_RATE_BIRTH, range));
    }
    return leaves;
}

machine new_machine(flwk_graph *graph, flwk_precision precision, const flwk_nodes *inputs,
                    const flwk_nodes *outputs) {
    flwk_program program = flwk_program_compile(graph, precision, inputs, outputs);
    return (machine){program,
                     flwk_registers(flwk_arena_take(&arena, flwk_program_bytes(&program)))};
}

void set_input(const machine *m, int component, int item, double value) {
    if (m->program.precision == FLWK_DOUBLES) {
        flwk_doubles(m->registers, component)[item] = value;
    } else {
        flwk_floats(m->registers, component)[item] = (float)value;
    }
}

double get_output(const machine *m, int component, int item) {
    int index = m->program.outputs[component];
    return m->program.precision == FLWK_DOUBLES ? flwk_doubles(m->registers, index)[item]
                                                : flwk_floats(m->registers, index)[item];
}

static flwk_node *pick(flwk_graph *graph, dice *d, const flwk_nodes *pool) {
    static const double numbers[] = {0, 1, -1, 2, 0.5, -0.75, 3};
    return roll(d, 5) && pool->items ? pool->items[roll(d, (int)pool->count)]
                                     : flwk_number(graph, numbers[roll(d, FLWK_COUNT(numbers))]);
}

/* NULL where the operands that came up do not fit the operation. */
static flwk_node *try_node(flwk_graph *graph, dice *d, flwk_op op, const flwk_nodes *pool) {
    flwk_node *operands[3];
    flwk_type types[3], type;
    for (int i = 0; i < 3; i++) {
        operands[i] = pick(graph, d, pool);
        types[i] = operands[i]->type;
    }
    if (op < FLWK_OP_CONSTANT) {
        /* A constant exponent takes another meaning for a negative base. */
        operands[0] = op == FLWK_OP_POW && types[0] != FLWK_BOOL
                          ? flwk_unary(graph, FLWK_OP_ABS, operands[0])
                          : operands[0];
        return flwk_op_type(op, types, &type)
                   ? flwk_apply(graph, op, operands[0], operands[1], operands[2])
                   : NULL;
    }
    if (types[0] == FLWK_BOOL || types[1] == FLWK_BOOL) {
        return NULL;
    }
    if (op == FLWK_OP_DOT) {
        return types[0] == types[1] ? flwk_dot(graph, operands[0], operands[1]) : NULL;
    }
    if (op == FLWK_OP_CONSTRUCT) {
        type = types[0] + types[1];
        return type <= FLWK_VEC4 ? flwk_construct(graph, type, operands, 2) : NULL;
    }
    uint8_t picks[4];
    for (int i = 0; i < 4; i++) {
        picks[i] = (uint8_t)roll(d, (int)types[0]);
    }
    return flwk_swizzle(graph, operands[0], picks, 1 + roll(d, 4));
}

flwk_nodes grow_nodes_from(flwk_graph *graph, dice *d, const flwk_nodes *leaves, int count,
                           int primitives) {
    static const flwk_op shapers[] = {FLWK_OP_CONSTRUCT, FLWK_OP_SWIZZLE, FLWK_OP_DOT};
    flwk_nodes pool = {0}, grown = {0};
    for (size_t i = 0; i < leaves->count; i++) {
        FLWK_PUSH(&arena, pool, leaves->items[i]);
    }
    while ((int)grown.count < count) {
        flwk_op op = roll(d, 5) ? (flwk_op)roll(d, primitives) : shapers[roll(d, 3)];
        if (op == FLWK_OP_WITHIN || op == FLWK_OP_ALONG_RAY) {
            continue; /* random operands would break these promises */
        }
        flwk_node *node = NULL;
        for (int tries = 0; !node && tries < 200; tries++) {
            node = try_node(graph, d, op, &pool);
        }
        if (node) {
            FLWK_PUSH(&arena, pool, node);
            FLWK_PUSH(&arena, grown, node);
        }
    }
    return grown;
}

flwk_nodes grow_nodes(flwk_graph *graph, dice *d, const flwk_nodes *leaves, int count) {
    return grow_nodes_from(graph, d, leaves, count, FLWK_PRIMITIVE_COUNT);
}
