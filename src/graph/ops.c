#include "graph/ops.h"

#define FLWK_LANE_BITS 64
#include "graph/lanes.h"

const flwk_primitive flwk_primitives[FLWK_PRIMITIVE_COUNT] = {
#define ROW(id, name, operands, signature, glsl, scalars, kernel) \
    {name, operands, signature, glsl, scalars},
    FLWK_PRIMITIVES(ROW)
#undef ROW
};

const char *flwk_type_name(flwk_type type) {
    static const char *const names[] = {"bool", "float", "vec2", "vec3", "vec4"};
    return names[type];
}

int flwk_op_arity(flwk_op op) {
    int arity = 1;
    for (const char *letter = flwk_primitives[op].operands; *letter; letter++) {
        arity += *letter == ' ';
    }
    return arity;
}

static bool broadcast_type(const flwk_type *types, int count, flwk_type *result) {
    *result = FLWK_FLOAT;
    for (int i = 0; i < count; i++) {
        if (types[i] == FLWK_BOOL ||
            (types[i] != FLWK_FLOAT && *result != FLWK_FLOAT && types[i] != *result)) {
            return false;
        }
        *result = types[i] > *result ? types[i] : *result;
    }
    return true;
}

bool flwk_op_type(flwk_op op, const flwk_type *operands, flwk_type *result) {
    int arity = flwk_op_arity(op);
    *result = FLWK_BOOL;
    switch (flwk_primitives[op].signature) {
    case FLWK_NUMBERS: return broadcast_type(operands, arity, result);
    case FLWK_COMPARISON: return operands[0] == FLWK_FLOAT && operands[1] == FLWK_FLOAT;
    case FLWK_LOGIC: return operands[0] == FLWK_BOOL && operands[arity - 1] == FLWK_BOOL;
    case FLWK_CHOICE: break;
    }
    bool picks_bools = operands[1] == FLWK_BOOL && operands[2] == FLWK_BOOL;
    return operands[0] == FLWK_BOOL && (picks_bools || broadcast_type(operands + 1, 2, result));
}

double flwk_op_evaluate(flwk_op op, double first, double second, double third) {
    lanes a = all(first), b = all(second), c = all(third);
    switch (op) {
#define KERNEL(id, name, operands, signature, glsl, scalars, kernel) \
    case FLWK_OP_##id: return (kernel)[0];
        FLWK_PRIMITIVES(KERNEL) /* NOLINT(bugprone-branch-clone) */
#undef KERNEL
    default: return NAN;
    }
}
