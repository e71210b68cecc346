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

typedef struct flwk_instruction {
    flwk_op op;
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
