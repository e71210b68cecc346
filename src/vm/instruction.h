/* What the VM's compiler hands to its kernels. */
#ifndef FLWK_VM_INSTRUCTION_H
#define FLWK_VM_INSTRUCTION_H

#include "vm/vm.h"

/* A constant is stored repeated, so that the widest vector can load it. */
enum { FLWK_CONSTANT_BYTES = 64 };

/* An operand of 0 or more is a register; -1 - n is constant n.
 * Besides the primitives, FLWK_OP_CONSTANT copies, and a texture read fills four results. */
#define FLWK_OP_MULTIPLY_ADD \
    FLWK_OP_DOT /* a * b + c, rounded twice; no dot product is left by then */

/* The commonest instructions cost less than a plain loop around them, so they have unrolled ones.
 * X(id, and a 1 for each operand that is a register); an unused operand repeats the first. */
/* clang-format off */
#define FLWK_FORMS(X) \
    X(ADD, 1, 1, 1) X(ADD, 1, 0, 1) X(SUBTRACT, 1, 1, 1) X(SUBTRACT, 0, 1, 0) \
    X(MULTIPLY, 1, 1, 1) X(MULTIPLY, 1, 0, 1) X(MULTIPLY_ADD, 1, 1, 1) X(MULTIPLY_ADD, 1, 0, 1) \
    X(MULTIPLY_ADD, 1, 1, 0) X(MULTIPLY_ADD, 1, 0, 0) X(SELECT, 1, 1, 1) X(MAX, 1, 0, 1) \
    X(MIN, 1, 1, 1) X(CLAMP, 1, 0, 0) X(MIX, 1, 1, 1) X(WAVE, 1, 1, 1)

/* A sum of products runs two terms at a time, and what lies between is never stored.
 * X(id of the first, whether its second factor is a register, the same for the next) */
#define FLWK_PAIRS(X) \
    X(MULTIPLY, 0, 0) X(MULTIPLY, 1, 1) X(MULTIPLY_ADD, 0, 0) X(MULTIPLY_ADD, 1, 1)
/* clang-format on */

typedef enum flwk_form {
    FLWK_NO_FORM,
#define FLWK_FORM_ID(id, A, B, C) FLWK_FORM_##id##_##A##B##C,
    FLWK_FORMS(FLWK_FORM_ID)
#undef FLWK_FORM_ID
#define FLWK_PAIR_ID(id, B, E) FLWK_PAIR_##id##_##B##E,
        FLWK_PAIRS(FLWK_PAIR_ID)
#undef FLWK_PAIR_ID
} flwk_form;

typedef struct flwk_instruction {
    flwk_op op;
    flwk_form form;
    int operands[3];
    int results[4];
    const flwk_texture *texture;
} flwk_instruction;

/* Each is kernels.h, built another way. */
void flwk_run_doubles(const flwk_program *program, void *registers, int count);
void flwk_run_floats(const flwk_program *program, void *registers, int count);
void flwk_run_floats_avx2(const flwk_program *program, void *registers, int count);
void flwk_run_floats_avx512(const flwk_program *program, void *registers, int count);

/* And transposes.h. */
flwk_load_fn flwk_load_floats, flwk_load_floats_avx2, flwk_load_floats_avx512;
flwk_store_fn flwk_store_floats, flwk_store_floats_avx2, flwk_store_floats_avx512;

#endif
