/* The VM's inner loop: the one source for every precision and instruction set.
 * Define FLWK_LANE_BITS, and FLWK_RUN as the function's name, first. */
#include "graph/lanes.h"
#include "vm/instruction.h"

/* A register's vectors one after another, or a constant's one vector again and again. */
typedef struct stream {
    const lanes *next;
    size_t step;
} stream;

static inline stream open_stream(const flwk_program *program, const lane *registers, int operand) {
    if (operand >= 0) {
        return (stream){(const lanes *)(registers + (size_t)operand * FLWK_BATCH), 1};
    }
    size_t offset = (size_t)(-1 - operand) * (FLWK_CONSTANT_BYTES / sizeof(lane));
    return (stream){(const lanes *)((const lane *)program->constants + offset), 0};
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

#define FOR_EACH_VECTOR(kernel)                                                           \
    for (; result < end; result++, first.next += first.step, second.next += second.step,  \
                         third.next += third.step) {                                      \
        __attribute__((unused)) lanes a = *first.next, b = *second.next, c = *third.next; \
        *result = (kernel);                                                               \
    }

/* The vectors in one turn of an unrolled loop. A batch is a whole number of turns. */
enum { TURN = 8 };

/* An operand that is a constant stays in one of the processor's registers. */
#define UNROLLED(kernel, first_step, second_step, third_step)                                \
    for (const lanes fixed[] = {*first.next, *second.next, *third.next}; result < end;       \
         result += TURN, first.next += first_step * TURN, second.next += second_step * TURN, \
                     third.next += third_step * TURN) {                                      \
        _Pragma("GCC unroll 8") for (size_t at = 0; at < TURN; at++) {                       \
            __attribute__((unused)) lanes a = first_step ? first.next[at] : fixed[0],        \
                                          b = second_step ? second.next[at] : fixed[1],      \
                                          c = third_step ? third.next[at] : fixed[2];        \
            result[at] = (kernel);                                                           \
        }                                                                                    \
    }                                                                                        \
    return true

#define FORM(op, first_step, second_step, third_step) \
    (8 * (op) + 4 * (first_step) + 2 * (second_step) + (third_step))
#define WITH_STEPS(op, kernel, ...) \
    case FORM(op, __VA_ARGS__): UNROLLED(kernel, __VA_ARGS__)

/* Sums and products are most of any program, and cost less than the plain loop around them. An
 * unused third operand repeats the first. False for any other instruction. */
static inline bool run_unrolled(flwk_op op, stream first, stream second, stream third,
                                lanes *result, const lanes *end) {
    switch (FORM(op, first.step, second.step, third.step)) {
        /* clang-format off */
        WITH_STEPS(FLWK_OP_ADD, a + b, 1, 1, 1);
        WITH_STEPS(FLWK_OP_ADD, a + b, 1, 0, 1);
        WITH_STEPS(FLWK_OP_ADD, a + b, 0, 1, 0);
        WITH_STEPS(FLWK_OP_SUBTRACT, a - b, 1, 1, 1);
        WITH_STEPS(FLWK_OP_SUBTRACT, a - b, 0, 1, 0);
        WITH_STEPS(FLWK_OP_MULTIPLY, a * b, 1, 1, 1);
        WITH_STEPS(FLWK_OP_MULTIPLY, a * b, 1, 0, 1);
        WITH_STEPS(FLWK_OP_MULTIPLY, a * b, 0, 1, 0);
        WITH_STEPS(FLWK_OP_MULTIPLY_ADD, a * b + c, 1, 1, 1);
        WITH_STEPS(FLWK_OP_MULTIPLY_ADD, a * b + c, 1, 0, 1);
        WITH_STEPS(FLWK_OP_MULTIPLY_ADD, a * b + c, 0, 1, 1);
        WITH_STEPS(FLWK_OP_MULTIPLY_ADD, a * b + c, 1, 1, 0);
        WITH_STEPS(FLWK_OP_MULTIPLY_ADD, a * b + c, 1, 0, 0);
        WITH_STEPS(FLWK_OP_MULTIPLY_ADD, a * b + c, 0, 1, 0);
        WITH_STEPS(FLWK_OP_WAVE, cubic_wave(a), 1, 1, 1);
        /* clang-format on */
    default: return false;
    }
}

void FLWK_RUN(const flwk_program *program, void *registers, int count) {
    size_t vectors = ((size_t)count + LANE_COUNT - 1) / LANE_COUNT;
    for (int i = 0; i < program->instruction_count; i++) {
        const flwk_instruction *instruction = &program->instructions[i];
        stream first = open_stream(program, registers, instruction->operands[0]);
        stream second = open_stream(program, registers, instruction->operands[1]);
        stream third = open_stream(program, registers, instruction->operands[2]);
        lanes *result = (lanes *)((lane *)registers + (size_t)instruction->results[0] * FLWK_BATCH);
        const lanes *end = result + vectors;
        if (FLWK_LANE_BITS == 32 && vectors % TURN == 0 &&
            run_unrolled(instruction->op, first, second, third, result, end)) {
            continue;
        }
        switch (instruction->op) {
#define KERNEL(id, name, operands, signature, glsl, scalars, kernel) \
    case FLWK_OP_##id: FOR_EACH_VECTOR(kernel) break;
            FLWK_PRIMITIVES(KERNEL) /* NOLINT(bugprone-branch-clone) */
#undef KERNEL
        case FLWK_OP_MULTIPLY_ADD: FOR_EACH_VECTOR(a * b + c) break;
        case FLWK_OP_CONSTANT: FOR_EACH_VECTOR(a) break;
        default: read_texture(instruction, first, second, registers, count); break;
        }
    }
}
