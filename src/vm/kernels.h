/* The VM's inner loop: the one source for every precision and instruction set.
 * Define FLWK_LANE_BITS, and FLWK_RUN as the function's name, first. */
#include "graph/lanes.h"
#include "vm/instruction.h"

/* A register's vectors one after another, or a constant's one vector again and again. */
typedef struct stream {
    const lanes *next;
    size_t step;
} stream;

static inline const lanes *register_at(const lane *registers, int operand) {
    return (const lanes *)(registers + (size_t)operand * FLWK_BATCH);
}

static inline const lanes *constant_at(const flwk_program *program, int operand) {
    size_t offset = (size_t)(-1 - operand) * (FLWK_CONSTANT_BYTES / sizeof(lane));
    return (const lanes *)((const lane *)program->constants + offset);
}

static inline stream open_stream(const flwk_program *program, const lane *registers, int operand) {
    return operand >= 0 ? (stream){register_at(registers, operand), 1}
                        : (stream){constant_at(program, operand), 0};
}

static void read_texture(const flwk_instruction *instruction, stream u, stream v, lane *registers,
                         int count) {
    for (size_t i = 0; i < (size_t)count; i++) {
        double rgba[4];
        (instruction->op == FLWK_OP_SAMPLE ? flwk_texture_sample : flwk_texture_texel)(
            instruction->texture, ((const lane *)u.next)[i * u.step],
            ((const lane *)v.next)[i * v.step], rgba);
        for (int channel = 0; channel < 4; channel++) {
            registers[(size_t)instruction->results[channel] * FLWK_BATCH + i] = (lane)rgba[channel];
        }
    }
}

/* Always called with a constant `op`, so that only its kernel is left. */
LANE_FUNCTION apply(flwk_op op, lanes a, lanes b, lanes c) {
    switch (op) {
#define KERNEL(id, name, operands, signature, glsl, scalars, kernel) \
    case FLWK_OP_##id: return (kernel);
        FLWK_PRIMITIVES(KERNEL) /* NOLINT(bugprone-branch-clone) */
#undef KERNEL
    case FLWK_OP_MULTIPLY_ADD: return a * b + c;
    default: return a; /* a constant is copied */
    }
}

#define FOR_EACH_VECTOR(op)                                                                  \
    case op:                                                                                 \
        for (; result < end; result++, first.next += first.step, second.next += second.step, \
                             third.next += third.step) {                                     \
            *result = apply(op, *first.next, *second.next, *third.next);                     \
        }                                                                                    \
        break;

/* The vectors in one turn of an unrolled loop. A batch is a whole number of turns. */
enum { TURN = 8 };

/* An operand that is a constant stays in one of the processor's registers. */
#define OPEN(name, which, number, is_register)                                                  \
    const lanes *name##_all = (is_register)                                                     \
                                  ? register_at(registers, instruction[which].operands[number]) \
                                  : constant_at(program, instruction[which].operands[number]),  \
                name##_fixed = *name##_all
#define READ(name, is_register) ((is_register) ? name##_all[turn + at] : name##_fixed)

#define IN_TURNS(which, value)                                                      \
    lanes *result = (lanes *)register_at(registers, instruction[which].results[0]); \
    size_t turn = 0;                                                                \
    do {                                                                            \
        _Pragma("GCC unroll 8") for (size_t at = 0; at < TURN; at++) {              \
            result[turn + at] = (value);                                            \
        }                                                                           \
    } while (TURN * LANE_COUNT < FLWK_BATCH && (turn += TURN) < vectors);           \
    return (which) + 1

#define SINGLE(id, A, B, C)                                                   \
    case FLWK_FORM_##id##_##A##B##C: {                                        \
        OPEN(a, 0, 0, A);                                                     \
        OPEN(b, 0, 1, B);                                                     \
        OPEN(c, 0, 2, C);                                                     \
        IN_TURNS(0, apply(FLWK_OP_##id, READ(a, A), READ(b, B), READ(c, C))); \
    }

#define PAIR(id, B, E)                                                            \
    case FLWK_PAIR_##id##_##B##E: {                                               \
        OPEN(a, 0, 0, 1);                                                         \
        OPEN(b, 0, 1, B);                                                         \
        OPEN(c, 0, 2, 1);                                                         \
        OPEN(d, 1, 0, 1);                                                         \
        OPEN(e, 1, 1, E);                                                         \
        IN_TURNS(1, READ(d, 1) * READ(e, E) +                                     \
                        apply(FLWK_OP_##id, READ(a, 1), READ(b, B), READ(c, 1))); \
    }

/* Gives how many instructions it ran: none, where the first has no form. */
static inline int run_unrolled(const flwk_program *program, const flwk_instruction *instruction,
                               const lane *registers, size_t vectors) {
    switch (instruction->form) {
        FLWK_FORMS(SINGLE)
        FLWK_PAIRS(PAIR)
    default: return 0;
    }
}

void FLWK_RUN(const flwk_program *given, void *registers, int count) {
    const flwk_program copy = *given, *program = &copy; /* which no result can overwrite */
    const size_t vectors = ((size_t)count + LANE_COUNT - 1) / LANE_COUNT;
    const bool unrolls = FLWK_LANE_BITS == 32 && vectors > 0 && vectors % TURN == 0;
    const flwk_instruction *instruction = program->instructions;
    for (int left = program->instruction_count, done; left > 0; left -= done, instruction += done) {
        done = unrolls ? run_unrolled(program, instruction, registers, vectors) : 0;
        if (done > 0) {
            continue;
        }
        done = 1;
        lanes *result = (lanes *)register_at(registers, instruction->results[0]);
        stream first = open_stream(program, registers, instruction->operands[0]);
        stream second = open_stream(program, registers, instruction->operands[1]);
        stream third = open_stream(program, registers, instruction->operands[2]);
        const lanes *end = result + vectors;
        switch (instruction->op) {
#define PRIMITIVE(id, ...) FOR_EACH_VECTOR(FLWK_OP_##id)
            FLWK_PRIMITIVES(PRIMITIVE)
#undef PRIMITIVE
            FOR_EACH_VECTOR(FLWK_OP_MULTIPLY_ADD)
            FOR_EACH_VECTOR(FLWK_OP_CONSTANT)
        default: read_texture(instruction, first, second, registers, count); break;
        }
    }
}
