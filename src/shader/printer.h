/* What the files of the shader printer share among themselves. */
#ifndef FLWK_SHADER_PRINTER_H
#define FLWK_SHADER_PRINTER_H

#include "shader/grammar.h"
#include "shader/names.h"
#include "shader/shader.h"

/* What a vertex and a fragment shader have in common. */
typedef struct flwk_printer {
    flwk_arena *arena;
    flwk_dialect dialect;
    bool tunable, patches_masks;
    flwk_map taken;   /* global names */
    flwk_map globals; /* the names of textures and functions */
    flwk_shaders shaders;
} flwk_printer;

/* A name that neither shader uses yet. */
static inline const char *flwk_claim_global(flwk_printer *printer, const char *wanted) {
    return flwk_claim_name(printer->arena, &printer->taken, &printer->taken, wanted);
}

/* One shader's text before its main function. */
typedef struct flwk_unit {
    flwk_printer *printer;
    flwk_map defined;
    flwk_text declarations, functions;
} flwk_unit;

/* The body of one function. */
typedef struct flwk_body flwk_body;
struct flwk_body {
    flwk_unit *unit;
    flwk_map taken; /* local names */
    flwk_map nodes;
    bool tunable;
    flwk_text statements;
    const char *(*supply)(flwk_body *body, const flwk_node *node); /* spells a given node */
    void *user;
};

/* One graph's part of a shader's main function. */
typedef struct flwk_shader_stage {
    flwk_body body;
    flwk_text loads; /* come before the body's statements, and read `ivec2 item` */
    flwk_map addresses, texels;
} flwk_shader_stage;

/* loads.c */
void flwk_begin_stage(flwk_shader_stage *s, flwk_unit *unit, const flwk_shader_graph *graph);

/* tuning.c: gives a constant a place among the uniforms, and spells it. NULL if they are full. */
const char *flwk_print_tuned(flwk_printer *printer, const flwk_node *constant);
void flwk_declare_tuned(flwk_unit *vertex, flwk_unit *fragment);

/* helpers.c: defines a fixed function or declaration in a unit, the first time that it
 * is needed. */
typedef enum flwk_helper {
    FLWK_HELPER_TEXEL_AT,
    FLWK_HELPER_HASH,
    FLWK_HELPER_WAVE,
    FLWK_HELPER_TEXEL,
    FLWK_HELPER_SAMPLE_LEVEL,
    FLWK_HELPER_SAMPLE_MASK,
    FLWK_HELPER_INTEGER_TEXEL,
    FLWK_HELPER_INTEGER_SAMPLE,
    FLWK_HELPER_TO_SRGB,
    FLWK_HELPER_TO_LINEAR
} flwk_helper;

void flwk_need_helper(flwk_unit *unit, flwk_helper helper);

/* helpers.c: true the first time that a unit is asked about a key. */
bool flwk_first_need(flwk_unit *unit, const void *key);

/* expressions.c: a body is told which nodes it is given, then counts what it will print, then
 * prints. Every body counts before any prints, so that locals never hide a global. */
flwk_body flwk_begin_body(flwk_unit *unit);
void flwk_give(flwk_body *body, const flwk_node *node, const char *name); /* NULL asks `supply` */
void flwk_count_uses(flwk_body *body, const flwk_node *node);
const char *flwk_print(flwk_body *body, const flwk_node *node);

/* expressions.c: adds `type name = value;` and gives the name. */
const char *flwk_declare(flwk_body *body, flwk_text *text, const char *type, const char *wanted,
                         const char *value);

/* expressions.c: the author's name for a node, or else a word for what it is. */
const char *flwk_describe_node(flwk_arena *arena, const flwk_node *node);

#endif
