/* Runs a program on intervals. */
#include "vm/instruction.h"

static flwk_range operand_range(const flwk_program *program, const flwk_range *registers,
                                int operand) {
    if (operand >= 0) {
        return registers[operand];
    }
    double value =
        ((const double *)
             program->constants)[(size_t)(-1 - operand) * (FLWK_CONSTANT_BYTES / sizeof(double))];
    return (flwk_range){value, value};
}

void flwk_program_run_on_ranges(const flwk_program *program, flwk_range *registers) {
    for (int i = 0; i < program->instruction_count; i++) {
        const flwk_instruction *instruction = &program->instructions[i];
        flwk_range of[3];
        for (int j = 0; j < 3; j++) {
            of[j] = operand_range(program, registers, instruction->operands[j]);
        }
        bool is_square = instruction->operands[0] == instruction->operands[1];
        flwk_op op = instruction->op;
        if (op == FLWK_OP_MULTIPLY_ADD) {
            of[0] = flwk_op_range(FLWK_OP_MULTIPLY, of, is_square);
            of[1] = of[2];
            op = FLWK_OP_ADD;
        }
        registers[instruction->results[0]] =
            op == FLWK_OP_CONSTANT ? of[0] : flwk_op_range(op, of, is_square);
    }
}
