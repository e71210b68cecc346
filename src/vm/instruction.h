/* What the VM's compiler hands to its kernels. */
#ifndef FLWK_VM_INSTRUCTION_H
#define FLWK_VM_INSTRUCTION_H

#include "vm/vm.h"

/* A constant is stored repeated, so that the widest vector can load it. */
enum { FLWK_CONSTANT_BYTES = 64 };

/* An operand of 0 or more is a register; -1 - n is constant n.
 * Besides the primitives, FLWK_OP_CONSTANT copies, and a texture read fills four results. */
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

#endif
