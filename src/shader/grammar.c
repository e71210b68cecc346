#include "shader/grammar.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *flwk_enclosed(flwk_arena *arena, flwk_phrase phrase, flwk_binding at_least) {
    return phrase.binds < at_least ? FLWK_JOIN(arena, "(", phrase.text, ")") : phrase.text;
}

bool flwk_has_sign(flwk_op op) {
    char first = flwk_primitives[op].glsl[0];
    return first < 'a' || first > 'z';
}

flwk_binding flwk_infix_binding(flwk_op op) {
    const flwk_primitive *primitive = &flwk_primitives[op];
    return primitive->signature == FLWK_LOGIC        ? FLWK_BINDS_LOGIC
           : primitive->signature == FLWK_COMPARISON ? FLWK_BINDS_COMPARISON
           : strchr("+-", primitive->glsl[0])        ? FLWK_BINDS_SUM
                                                     : FLWK_BINDS_PRODUCT;
}

/* GLSL takes the operands that may stay floats all together, or not at all. */
unsigned flwk_operands_to_widen(const flwk_node *node) {
    unsigned scalars = flwk_primitives[node->op].scalars, floats = 0;
    for (int i = 0; i < node->operand_count; i++) {
        floats |= (unsigned)(node->operands[i]->type == FLWK_FLOAT) << i;
    }
    return (floats & scalars) == scalars ? ~scalars : ~0u;
}

float flwk_shader_float(double value) {
    return isnan(value) ? 0 : (float)fmax(fmin(value, FLT_MAX), -FLT_MAX);
}

void flwk_print_number(flwk_text *text, double value) {
    float number = flwk_shader_float(value);
    char digits[32];
    for (int count = 6; count <= 9; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, (double)number);
        if (strtof(digits, NULL) == number) {
            break;
        }
    }
    int whole = (int)strspn(digits, "-0123456789");
    const char *rest = digits + whole + strcspn(digits + whole, "0123456789e");
    flwk_text_format(text, "%.*s%s%s", whole, digits, *rest == 'e' ? "" : *rest ? "." : ".0", rest);
}

void flwk_print_hash_steps(flwk_text *text) {
    for (const char *step = " " FLWK_TEXT_OF(FLWK_HASH_STEPS); *step;) {
        size_t length = strcspn(step, ";") + 1;
        flwk_text_format(text, "   %.*s\n", (int)length, step);
        step += length;
    }
}

flwk_phrase flwk_constant_phrase(flwk_arena *arena, const flwk_node *constant,
                                 const char *type_name, bool fills) {
    double first = flwk_value_of(constant, 0);
    if (constant->type == FLWK_BOOL) {
        return flwk_atom(first != 0 ? "true" : "false");
    }
    flwk_text text = {.arena = arena};
    if (constant->type == FLWK_FLOAT) {
        flwk_print_number(&text, first);
        return (flwk_phrase){text.bytes,
                             text.bytes[0] == '-' ? FLWK_BINDS_PREFIX : FLWK_BINDS_ATOM};
    }
    FLWK_TEXT_ADD(&text, type_name, "(");
    for (int i = 0; i < (fills && flwk_equals(constant, first) ? 1 : (int)constant->type); i++) {
        flwk_text_add(&text, i ? ", " : "");
        flwk_print_number(&text, flwk_value_of(constant, i));
    }
    flwk_text_add(&text, ")");
    return flwk_atom(flwk_text_string(&text));
}

flwk_phrase flwk_swizzle_phrase(flwk_arena *arena, const flwk_node *swizzle, const char *operand,
                                bool of_color) {
    char letters[5] = {0};
    for (int i = 0; i < (int)swizzle->type; i++) {
        letters[i] = (of_color ? "rgba" : "xyzw")[swizzle->picks[i]];
    }
    return flwk_atom(FLWK_JOIN(arena, operand, ".", letters));
}
