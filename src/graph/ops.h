/* The table of primitive operations. One row serves the checker, the folder, the VM and every
 * shader dialect; whatever can be built from these is written in the language, under std/. */
#ifndef FLWK_GRAPH_OPS_H
#define FLWK_GRAPH_OPS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum flwk_type { FLWK_BOOL, FLWK_FLOAT, FLWK_VEC2, FLWK_VEC3, FLWK_VEC4 } flwk_type;

static inline int flwk_type_size(flwk_type type) {
    return type == FLWK_BOOL ? 1 : (int)type;
}

const char *flwk_type_name(flwk_type type);

typedef enum flwk_signature {
    FLWK_NUMBERS,    /* works on each component; floats are broadcast */
    FLWK_COMPARISON, /* floats to a bool */
    FLWK_LOGIC,      /* bools to a bool */
    FLWK_CHOICE      /* a bool picks one of two values */
} flwk_signature;

/* X(id, name, operands, signature, GLSL, scalars, kernel)
 *   name     what users type
 *   operands their names, for calls by name
 *   scalars  the operands that GLSL lets stay floats beside vectors, one bit each
 *   kernel   lanes a, b and c to a result, in the words of lanes.h; a bool is 0 or 1 */
/* clang-format off */
#define FLWK_PRIMITIVES(X) \
    X(NEGATE,        "-",          "x",               FLWK_NUMBERS,    "-",          0, -a) \
    X(ADD,           "+",          "x y",             FLWK_NUMBERS,    "+",          3, a + b) \
    X(SUBTRACT,      "-",          "x y",             FLWK_NUMBERS,    "-",          3, a - b) \
    X(MULTIPLY,      "*",          "x y",             FLWK_NUMBERS,    "*",          3, a * b) \
    X(DIVIDE,        "/",          "x y",             FLWK_NUMBERS,    "/",          3, a / b) \
    X(LESS,          "<",          "x y",             FLWK_COMPARISON, "<",          0, truth(a < b)) \
    X(AT_MOST,       "<=",         "x y",             FLWK_COMPARISON, "<=",         0, truth(a <= b)) \
    X(GREATER,       ">",          "x y",             FLWK_COMPARISON, ">",          0, truth(a > b)) \
    X(AT_LEAST,      ">=",         "x y",             FLWK_COMPARISON, ">=",         0, truth(a >= b)) \
    X(EQUAL,         "==",         "x y",             FLWK_COMPARISON, "==",         0, truth(a == b)) \
    X(AND,           "&&",         "x y",             FLWK_LOGIC,      "&&",         0, a * b) \
    X(OR,            "||",         "x y",             FLWK_LOGIC,      "||",         0, greatest(a, b)) \
    X(XOR,           "^^",         "x y",             FLWK_LOGIC,      "^^",         0, truth(a != b)) \
    X(NOT,           "!",          "x",               FLWK_LOGIC,      "!",          0, 1 - a) \
    X(SELECT,        "?:",         "test yes no",     FLWK_CHOICE,     "?",          1, pick(a != 0, b, c)) \
    X(MIN,           "min",        "x y",             FLWK_NUMBERS,    "min",        2, least(a, b)) \
    X(MAX,           "max",        "x y",             FLWK_NUMBERS,    "max",        2, greatest(a, b)) \
    X(CLAMP,         "clamp",      "x low high",      FLWK_NUMBERS,    "clamp",      6, confine(a, b, c)) \
    X(ABS,           "abs",        "x",               FLWK_NUMBERS,    "abs",        0, magnitude(a)) \
    X(SIGN,          "sign",       "x",               FLWK_NUMBERS,    "sign",       0, truth(a > 0) - truth(a < 0)) \
    X(FLOOR,         "floor",      "x",               FLWK_NUMBERS,    "floor",      0, round_down(a)) \
    X(CEIL,          "ceil",       "x",               FLWK_NUMBERS,    "ceil",       0, -round_down(-a)) \
    X(FRACT,         "fract",      "x",               FLWK_NUMBERS,    "fract",      0, a - round_down(a)) \
    X(MOD,           "mod",        "x y",             FLWK_NUMBERS,    "mod",        2, a - b * round_down(a / b)) \
    X(MIX,           "mix",        "x y amount",      FLWK_NUMBERS,    "mix",        4, a * (1 - c) + b * c) \
    X(STEP,          "step",       "edge x",          FLWK_NUMBERS,    "step",       1, truth(b >= a)) \
    X(SMOOTHSTEP,    "smoothstep", "edge0 edge1 x",   FLWK_NUMBERS,    "smoothstep", 3, s_curve((c - a) / (b - a))) \
    X(SQRT,          "sqrt",       "x",               FLWK_NUMBERS,    "sqrt",       0, square_root(a)) \
    X(POW,           "pow",        "x y",             FLWK_NUMBERS,    "pow",        0, power(a, b)) \
    X(EXP,           "exp",        "x",               FLWK_NUMBERS,    "exp",        0, exponential(a)) \
    X(LOG,           "log",        "x",               FLWK_NUMBERS,    "log",        0, logarithm(a)) \
    X(SIN,           "sin",        "angle",           FLWK_NUMBERS,    "sin",        0, sine(a)) \
    X(COS,           "cos",        "angle",           FLWK_NUMBERS,    "cos",        0, cosine(a)) \
    X(ATAN2,         "_atan",      "y x",             FLWK_NUMBERS,    "atan",       0, angle_of(a, b)) \
    X(HASH,          "_hash",      "x y z",           FLWK_NUMBERS,    "hash",       0, scramble(a, b, c)) \
    X(SLOPE_X,       "dFdx",       "x",               FLWK_NUMBERS,    "dFdx",       0, all(0)) \
    X(SLOPE_Y,       "dFdy",       "x",               FLWK_NUMBERS,    "dFdy",       0, all(0)) \
    X(WITHIN,        "_within",    "x low high",      FLWK_NUMBERS,    "clamp",      6, confine(a, b, c)) /* a promise, for ranges */ \
    X(ALONG_RAY,     "_along_ray", "x",               FLWK_NUMBERS,    "+",          0, a) /* a move that no camera sees, for bounds */ \
    X(WAVE,          "_wave",      "x",               FLWK_NUMBERS,    "cubic_wave", 0, cubic_wave(a))

/* A cubic in fract(x) that joins itself smoothly: much like a sine a tenth high, and far cheaper.
 * C and every shader dialect read it. */
#define FLWK_CUBIC_WAVE (((along * 2.0 - 3.0) * along + 1.0) * along)

/* hash(x, y, z) on 32-bit unsigned numbers, spelled so that C and GLSL both read it. */
#define FLWK_HASH_STEPS \
    h = x * 0x9e3779b1u + y * 0x85ebca77u; \
    h = (h ^ (h >> 15)) * 0x2c1b3c6du + z * 0xc2b2ae3du; \
    h = (h ^ (h >> 16)) * 0x7feb352du; \
    h = (h ^ (h >> 15)) * 0x846ca68bu; \
    h = (h ^ (h >> 16)) >> 8;
/* clang-format on */

#define FLWK_QUOTE(...) #__VA_ARGS__
#define FLWK_TEXT_OF(...) FLWK_QUOTE(__VA_ARGS__)

typedef enum flwk_op {
#define FLWK_OP_ID(id, ...) FLWK_OP_##id,
    FLWK_PRIMITIVES(FLWK_OP_ID)
#undef FLWK_OP_ID
    /* The rest give a graph its shape, and have no row. */
    FLWK_OP_CONSTANT,
    FLWK_OP_INPUT,
    FLWK_OP_ARGUMENT,  /* of a flwk_function */
    FLWK_OP_CONSTRUCT, /* joins its operands; one float fills every component */
    FLWK_OP_SWIZZLE,
    FLWK_OP_DOT,
    FLWK_OP_SAMPLE,      /* filters a texture at a uv; a third component picks the mipmap */
    FLWK_OP_TEXEL,       /* reads a texture at whole coordinates, clamped */
    FLWK_OP_INTERPOLATE, /* a vertex value, as a pixel sees it */
    FLWK_OP_CALL         /* equal to its `inlined` node, but printed as a call */
} flwk_op;

enum { FLWK_PRIMITIVE_COUNT = FLWK_OP_CONSTANT };

typedef struct flwk_primitive {
    const char *name, *operands;
    flwk_signature signature;
    const char *glsl;
    unsigned scalars;
} flwk_primitive;

extern const flwk_primitive flwk_primitives[FLWK_PRIMITIVE_COUNT];

int flwk_op_arity(flwk_op op);

/* The type of a primitive's result; false where the operands do not fit it. */
bool flwk_op_type(flwk_op op, const flwk_type *operands, flwk_type *result);

/* Runs a primitive's kernel on one set of doubles. */
double flwk_op_evaluate(flwk_op op, double first, double second, double third);

#endif
