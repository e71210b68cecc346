/* Lowers a graph to instructions on single components, then packs their values into few registers,
 * so that a batch stays in the processor's first cache. */
#include "base/hash.h"
#include "vm/instruction.h"

#include <limits.h>
#include <string.h>

/* Until registers are assigned, an operand of 0 or more is a value that is written once. */
typedef struct lowering {
    flwk_arena *arena; /* temporary */
    int visit;
    flwk_map known; /* the operand for an instruction or a constant */
    FLWK_ARRAY(flwk_instruction) instructions;
    FLWK_ARRAY(double) constants;
    int value_count;
} lowering;

enum { NOT_LOWERED = INT_MIN };

/* Where a component's operand is kept. */
static int *operand_of(const lowering *l, flwk_component_source source) {
    flwk_node *node = source.node;
    if (node->visit != l->visit) {
        node->visit = l->visit;
        for (size_t i = 0; i < FLWK_COUNT(node->notes); i++) {
            node->notes[i] = NOT_LOWERED;
        }
    }
    return &node->notes[source.component];
}

static int remember(lowering *l, uint64_t key, int operand) {
    flwk_map_put(l->arena, &l->known, key, flwk_arena_copy(l->arena, &operand, sizeof operand));
    return operand;
}

static int constant_operand(lowering *l, double value) {
    uint64_t key = flwk_hash_bytes(2, &value, sizeof value);
    const int *known = flwk_map_get(&l->known, key);
    if (known) {
        return *known;
    }
    FLWK_PUSH(l->arena, l->constants, value);
    return remember(l, key, -(int)l->constants.count);
}

static double constant_of(const lowering *l, int operand) {
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): such an operand means there are some */
    return l->constants.items[-1 - operand];
}

static bool is_constant(const lowering *l, int operand, double value) {
    return operand < 0 && constant_of(l, operand) == value;
}

static int result_count(const flwk_instruction *instruction) {
    return instruction->texture ? 4 : 1;
}

static int append(lowering *l, flwk_instruction instruction) {
    uint64_t key = flwk_hash_add(instruction.op + 3, (uintptr_t)instruction.texture);
    for (size_t i = 0; i < FLWK_COUNT(instruction.operands); i++) {
        key = flwk_hash_add(key, (uint64_t)instruction.operands[i]);
    }
    const int *known = flwk_map_get(&l->known, key);
    if (known) {
        return *known;
    }
    for (int i = 0; i < result_count(&instruction); i++) {
        instruction.results[i] = l->value_count++;
    }
    FLWK_PUSH(l->arena, l->instructions, instruction);
    return remember(l, key, instruction.results[0]);
}

/* Vectors such as an axis hide zeros and ones that only show here, component by component. */
static int emit(lowering *l, flwk_op op, int a, int b, int c) {
    if (a < 0 && b < 0 && c < 0) {
        return constant_operand(
            l, flwk_op_evaluate(op, constant_of(l, a), constant_of(l, b), constant_of(l, c)));
    }
    if (op == FLWK_OP_MULTIPLY && (is_constant(l, a, 0) || is_constant(l, b, 1))) {
        return a;
    }
    if (op == FLWK_OP_MULTIPLY && (is_constant(l, b, 0) || is_constant(l, a, 1))) {
        return b;
    }
    if ((op == FLWK_OP_ADD || op == FLWK_OP_SUBTRACT) && is_constant(l, b, 0)) {
        return a;
    }
    if (op == FLWK_OP_ADD && is_constant(l, a, 0)) {
        return b;
    }
    if (op == FLWK_OP_SUBTRACT && b < 0) {
        return emit(l, FLWK_OP_ADD, a, constant_operand(l, -constant_of(l, b)),
                    a); /* which may fuse */
    }
    if ((op == FLWK_OP_ADD || op == FLWK_OP_MULTIPLY) && a < 0) {
        return emit(l, op, b, a, b); /* so that the kernels need fewer forms */
    }
    return append(l, (flwk_instruction){.op = op, .operands = {a, b, c}});
}

static int lower(lowering *l, flwk_node *node, int component);

static int lower_afresh(lowering *l, const flwk_node *node, int component) {
    flwk_node *const *operands = node->operands;
    switch (node->op) {
    case FLWK_OP_CONSTANT: return constant_operand(l, flwk_value_of(node, component));
    case FLWK_OP_WITHIN: return lower(l, operands[0], component);
    case FLWK_OP_CALL: return lower(l, node->inlined, component);
    case FLWK_OP_DOT: {
        int sum = constant_operand(l, 0);
        for (int i = 0; i < (int)operands[0]->type; i++) {
            int a = lower(l, operands[0], i), b = lower(l, operands[1], i);
            sum = emit(l, FLWK_OP_ADD, sum, emit(l, FLWK_OP_MULTIPLY, a, b, a), sum);
        }
        return sum;
    }
    case FLWK_OP_SAMPLE:
    case FLWK_OP_TEXEL: {
        int u = lower(l, operands[0], 0), v = lower(l, operands[0], 1);
        return append(l, (flwk_instruction){.op = node->op,
                                            .operands = {u, v, u},
                                            .texture = node->texture}) +
               component;
    }
    default: {
        int a = lower(l, operands[0], component);
        int b = node->operand_count > 1 ? lower(l, operands[1], component) : a;
        int c = node->operand_count > 2 ? lower(l, operands[2], component) : a;
        return emit(l, node->op, a, b, c);
    }
    }
}

static int lower(lowering *l, flwk_node *node, int component) {
    flwk_component_source source = flwk_trace(node, node->type <= FLWK_FLOAT ? 0 : component);
    int *operand = operand_of(l, source);
    if (*operand == NOT_LOWERED) {
        *operand = lower_afresh(l, source.node, source.component);
    }
    return *operand;
}

/* Moves each product that only one sum reads into that sum, which saves a store and a load. */
static void fuse_products(lowering *l, const flwk_program *program) {
    int *readers = FLWK_NEW_ARRAY(l->arena, int, l->value_count);
    const flwk_instruction **products =
        FLWK_NEW_ARRAY(l->arena, const flwk_instruction *, l->value_count);
    for (int i = 0; i < program->output_count; i++) {
        readers[program->outputs[i]]++;
    }
    for (size_t i = 0; i < l->instructions.count; i++) {
        const flwk_instruction *instruction = &l->instructions.items[i];
        const int *operands = instruction->operands;
        for (int j = 0; j < 3; j++) {
            if (operands[j] >= 0 && (j < 2 || operands[2] != operands[0])) {
                readers[operands[j]]++;
            }
        }
        products[instruction->results[0]] =
            instruction->op == FLWK_OP_MULTIPLY ? instruction : NULL;
    }
    for (size_t i = 0; i < l->instructions.count; i++) {
        flwk_instruction *sum = &l->instructions.items[i];
        for (int j = 0; sum->op == FLWK_OP_ADD && j < 2; j++) {
            int value = sum->operands[j];
            if (value >= 0 && products[value] && readers[value] == 1) {
                const int *factors = products[value]->operands;
                *sum =
                    (flwk_instruction){.op = FLWK_OP_MULTIPLY_ADD,
                                       .operands = {factors[0], factors[1], sum->operands[1 - j]},
                                       .results = {sum->results[0]}};
            }
        }
    }
}

/* Drops instructions that no output needs, and gives each value's last reader (0 for none). */
static int *drop_dead(lowering *l, const flwk_program *program) {
    int *last_use = FLWK_NEW_ARRAY(l->arena, int, l->value_count);
    for (int i = 0; i < program->input_count; i++) {
        last_use[i] = INT_MAX;
    }
    for (int i = 0; i < program->output_count; i++) {
        last_use[program->outputs[i]] = INT_MAX;
    }
    flwk_instruction *all = l->instructions.items;
    size_t first_kept = l->instructions.count;
    for (size_t i = l->instructions.count; i-- > 0;) {
        bool needed = false;
        for (int j = 0; j < result_count(&all[i]); j++) {
            needed |= last_use[all[i].results[j]] != 0;
        }
        for (int j = 0; needed && j < 3; j++) {
            int operand = all[i].operands[j];
            if (operand >= 0 && !last_use[operand]) {
                last_use[operand] = all[i].results[0] + 1;
            }
        }
        if (needed) {
            all[--first_kept] = all[i];
        }
    }
    l->instructions.items = first_kept ? all + first_kept : all;
    l->instructions.count -= first_kept;
    return last_use;
}

static flwk_form form_of(const flwk_instruction *instruction) {
    const int *of = instruction->operands;
    switch (8 * instruction->op + 4 * (of[0] >= 0) + 2 * (of[1] >= 0) + (of[2] >= 0)) {
#define FORM(id, A, B, C) \
    case 8 * FLWK_OP_##id + 4 * (A) + 2 * (B) + (C): return FLWK_FORM_##id##_##A##B##C;
        FLWK_FORMS(FORM)
#undef FORM
    default: return FLWK_NO_FORM;
    }
}

/* `next` is the last to read what `first` gives. */
static flwk_form pair_of(const flwk_instruction *first, const flwk_instruction *next) {
    const int *of = next->operands, between = first->results[0];
    if (next->op != FLWK_OP_MULTIPLY_ADD || of[2] != between || of[0] == between ||
        of[1] == between || of[0] < 0 || first->operands[0] < 0 || first->operands[2] < 0) {
        return FLWK_NO_FORM;
    }
    switch (4 * first->op + 2 * (first->operands[1] >= 0) + (of[1] >= 0)) {
#define PAIR(id, B, E) \
    case 4 * FLWK_OP_##id + 2 * (B) + (E): return FLWK_PAIR_##id##_##B##E;
        FLWK_PAIRS(PAIR)
#undef PAIR
    default: return FLWK_NO_FORM;
    }
}

static void choose_forms(lowering *l, const int *last_use) {
    flwk_instruction *all = l->instructions.items;
    for (size_t i = 0; i < l->instructions.count; i++) {
        bool feeds_next = i + 1 < l->instructions.count &&
                          last_use[all[i].results[0]] == all[i + 1].results[0] + 1;
        flwk_form pair = feeds_next ? pair_of(&all[i], &all[i + 1]) : FLWK_NO_FORM;
        all[i].form = pair ? pair : form_of(&all[i]);
    }
}

static void assign_registers(lowering *l, flwk_program *program, int *outputs) {
    int *last_use = drop_dead(l, program);
    choose_forms(l, last_use);
    int *register_of = FLWK_NEW_ARRAY(l->arena, int, l->value_count);
    FLWK_ARRAY(int) spare = {0};
    for (; program->register_count < program->input_count; program->register_count++) {
        register_of[program->register_count] = program->register_count;
    }
    for (size_t i = 0; i < l->instructions.count; i++) {
        flwk_instruction *instruction = &l->instructions.items[i];
        for (int j = 0; j < 3; j++) {
            int value = instruction->operands[j];
            if (value >= 0 && last_use[value] == instruction->results[0] + 1) {
                last_use[value] = 0;
                FLWK_PUSH(l->arena, spare, register_of[value]);
            }
            instruction->operands[j] = value >= 0 ? register_of[value] : value;
        }
        for (int j = 0; j < result_count(instruction); j++) {
            int chosen = spare.count ? spare.items[--spare.count] : program->register_count++;
            register_of[instruction->results[j]] = chosen;
            instruction->results[j] = chosen;
        }
    }
    for (int i = 0; i < program->output_count; i++) {
        outputs[i] = register_of[outputs[i]];
    }
}

static const void *spread_constants(flwk_arena *arena, const lowering *l,
                                    flwk_precision precision) {
    char *pool =
        flwk_registers(flwk_arena_take(arena, (l->constants.count + 1) * FLWK_CONSTANT_BYTES));
    for (size_t i = 0; i < l->constants.count; i++) {
        double wide = l->constants.items[i];
        float narrow[] = {(float)wide, (float)wide};
        for (size_t at = 0; at < FLWK_CONSTANT_BYTES; at += sizeof wide) {
            memcpy(pool + i * FLWK_CONSTANT_BYTES + at,
                   precision == FLWK_DOUBLES ? (void *)&wide : narrow, sizeof wide);
        }
    }
    return pool;
}

static const bool *find_read_inputs(flwk_arena *arena, const flwk_program *program) {
    bool *is_read = FLWK_NEW_ARRAY(arena, bool, program->register_count);
    for (int i = 0; i < 3 * program->instruction_count; i++) {
        int operand = program->instructions[i / 3].operands[i % 3];
        if (operand >= 0) {
            is_read[operand] = true;
        }
    }
    for (int i = 0; i < program->output_count; i++) {
        is_read[program->outputs[i]] = true;
    }
    return is_read;
}

flwk_program flwk_program_compile(flwk_graph *graph, flwk_precision precision,
                                  const flwk_nodes *inputs, const flwk_nodes *outputs) {
    lowering l = {.arena = flwk_arena_temporary(graph->arena), .visit = ++graph->visit};
    for (size_t i = 0; i < inputs->count; i++) {
        for (int j = 0; j < flwk_type_size(inputs->items[i]->type); j++) {
            int *operand = operand_of(&l, flwk_trace(inputs->items[i], j));
            *operand = *operand == NOT_LOWERED ? l.value_count : *operand;
            l.value_count++;
        }
    }
    int *results = FLWK_NEW_ARRAY(graph->arena, int, flwk_nodes_size(outputs));
    flwk_program program = {
        .precision = precision, .input_count = l.value_count, .outputs = results};
    for (size_t i = 0; i < outputs->count; i++) {
        for (int j = 0; j < flwk_type_size(outputs->items[i]->type); j++) {
            int value = lower(&l, outputs->items[i], j);
            if (value < 0) {
                value = append(&l, (flwk_instruction){.op = FLWK_OP_CONSTANT,
                                                      .operands = {value, value, value}});
            }
            results[program.output_count++] = value;
        }
    }
    fuse_products(&l, &program);
    assign_registers(&l, &program, results);
    program.instructions = flwk_arena_copy(graph->arena, l.instructions.items,
                                           l.instructions.count * sizeof(flwk_instruction));
    program.instruction_count = (int)l.instructions.count;
    program.constants = spread_constants(graph->arena, &l, precision);
    program.is_read = find_read_inputs(graph->arena, &program);
    flwk_arena_free(l.arena);
    return program;
}
