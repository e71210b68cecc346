/* How shading languages write expressions. The renderer's printer and the exporter's both follow
 * it; they differ in what gets a variable, and in how calls are spelled. */
#ifndef FLWK_SHADER_GRAMMAR_H
#define FLWK_SHADER_GRAMMAR_H

#include "base/text.h"
#include "graph/graph.h"

typedef enum flwk_binding {
    FLWK_BINDS_CHOICE,
    FLWK_BINDS_LOGIC,
    FLWK_BINDS_COMPARISON,
    FLWK_BINDS_SUM,
    FLWK_BINDS_PRODUCT,
    FLWK_BINDS_PREFIX,
    FLWK_BINDS_ATOM
} flwk_binding;

/* An expression's text, and how tightly it holds together. */
typedef struct flwk_phrase {
    const char *text;
    flwk_binding binds;
} flwk_phrase;

static inline flwk_phrase flwk_atom(const char *text) {
    return (flwk_phrase){text, FLWK_BINDS_ATOM};
}

/* In brackets, if it binds less tightly than its place needs. */
const char *flwk_enclosed(flwk_arena *arena, flwk_phrase phrase, flwk_binding at_least);

/* Whether a primitive is written with a sign, and not as a call. */
bool flwk_has_sign(flwk_op op);
flwk_binding flwk_infix_binding(flwk_op op);

/* A bit for each operand of a primitive's call that GLSL wants in the type of the result. */
unsigned flwk_operands_to_widen(const flwk_node *node);

/* The nearest finite float. */
float flwk_shader_float(double value);

/* The fewest digits that give that float, whatever the host's locale. */
void flwk_print_number(flwk_text *text, double value);

/* FLWK_HASH_STEPS, as indented lines. */
void flwk_print_hash_steps(flwk_text *text);

/* With `fills`, a vector of equal numbers is written with one. */
flwk_phrase flwk_constant_phrase(flwk_arena *arena, const flwk_node *constant,
                                 const char *type_name, bool fills);

flwk_phrase flwk_swizzle_phrase(flwk_arena *arena, const flwk_node *swizzle, const char *operand,
                                bool of_color);

#endif
