/* The exporter's state.
 *
 * The compiler evaluates a material once more, with stand-ins: each let, call and outside value
 * becomes a symbol, which the graph sees only as an unknown value. So the graph keeps the author's
 * shapes, and what it never reaches is never printed. */
#ifndef FLWK_EXPORT_EXPORTER_H
#define FLWK_EXPORT_EXPORTER_H

#include "effect/blocks.h"
#include "export/engine.h"

#include <flarewick/export.h>

typedef enum flwk_symbol_kind {
    FLWK_SYMBOL_LET,
    FLWK_SYMBOL_LITERAL,   /* a number that must not be folded, or a colour */
    FLWK_SYMBOL_PARAMETER, /* of a routine */
    FLWK_SYMBOL_CALL,      /* of a routine, or of something that the language has */
    FLWK_SYMBOL_INPUT,
    FLWK_SYMBOL_STREAM, /* a particle's own value */
    /* The rest are global. */
    FLWK_SYMBOL_CONSTANT,
    FLWK_SYMBOL_UNIFORM,
    FLWK_SYMBOL_TEXTURE
} flwk_symbol_kind;

/* The streams that particle systems fill by themselves. */
typedef enum flwk_stream_role {
    FLWK_STREAM_CUSTOM,
    FLWK_STREAM_PROGRESS,
    FLWK_STREAM_RANDOM,
    FLWK_STREAM_LIFE
} flwk_stream_role;

typedef struct flwk_symbol {
    flwk_symbol_kind kind;
    flwk_node *node;
    const char *name, *comment;
    flwk_span span;
    flwk_node *value; /* of a let, a literal or a constant; a uniform's or a stream's default */

    /* It belongs to no function, so one that reads it is handed it as an argument. */
    bool shared;
    bool used, used_by_pixel;
    bool wanted_constant; /* a parameter whose value would change what is printed */
    bool is_color;
    const flwk_param_info *range;
    const flwk_texture *texture;
    flwk_engine_input input;
    flwk_stream_role role;

    flwk_nodes operands;
    const struct flwk_routine *routine;
    const char *native; /* in place of a routine: a row of the spelling table */

    const char *spelling; /* a global's name, or how a vertex reads a stream */
    const char *varying;
} flwk_symbol;

typedef FLWK_ARRAY(flwk_symbol *) flwk_symbols;

/* A function, for one set of argument types. */
typedef struct flwk_routine {
    const flwk_declaration *declaration;
    flwk_symbol *parameters[FLWK_MAX_PARAMETERS]; /* as declared; NULL where one was built in */
    flwk_symbols signature; /* the parameters that it reads, then the shared symbols */
    flwk_node *result;      /* NULL where it must be inlined */
    bool needs_pixel;       /* it takes slopes, or has a mipmap chosen */
} flwk_routine;

/* Something that can be exported. */
typedef struct flwk_subject {
    const char *name;
    flwk_declaration *declaration;
    flwk_draft *draft; /* the block, or one that uses the material; NULL where none does */
} flwk_subject;

typedef FLWK_ARRAY(flwk_subject) flwk_subjects;

typedef struct flwk_exporter {
    flwk_compiler compiler; /* first, so that a stand-in can find the exporter */
    flwk_arena *arena;
    flwk_graph *graph;
    const flwk_engine *engine;
    const char *file_stem;

    flwk_subject subject;
    bool is_layer, is_flat, per_particle, is_billboard;
    flwk_context *context;
    flwk_module *prelude;
    flwk_symbols symbols;
    flwk_map by_node, known; /* `known` holds whatever is made once */
    int folding, routine_depth, draws;

    /* What the shader gives, in the engine's colours. `displaced` may be NULL. */
    flwk_node *color, *alpha, *hidden, *displaced;
    flwk_blend blend;
    flwk_faces faces;

    flwk_map names, file_names; /* the shader's global ones, and its pictures' */
    FLWK_ARRAY(flwk_export_picture) pictures;
    flwk_export result;
} flwk_exporter;

static inline flwk_exporter *flwk_exporter_of(flwk_compiler *c) {
    return (flwk_exporter *)c;
}

/* symbols.c. A symbol takes its range from `like`, if there is one. */
flwk_symbol *flwk_new_symbol(flwk_exporter *x, flwk_symbol_kind kind, flwk_type type,
                             const char *name, const flwk_node *like);
flwk_symbol *flwk_symbol_of(const flwk_exporter *x, const flwk_node *node); /* or NULL */
flwk_symbol *flwk_name_value(flwk_exporter *x, flwk_symbol_kind kind, flwk_node *value,
                             const char *name);
flwk_symbol *flwk_call_symbol(flwk_exporter *x, flwk_type type, const flwk_routine *routine,
                              const char *native, flwk_nodes operands);
flwk_nodes flwk_parts_of(const flwk_exporter *x, const flwk_node *node);
bool flwk_needs_pixel(const flwk_exporter *x, const flwk_node *node); /* itself, not its parts */

/* symbols.c: each node under the roots once, parts first. */
typedef enum flwk_reach { FLWK_UP_TO_SHARED, FLWK_ALL_LETS, FLWK_INTO_ROUTINES } flwk_reach;
flwk_nodes flwk_reach_from(flwk_exporter *x, flwk_nodes roots, flwk_reach reach);

/* symbols.c: the value through lets and literals; NULL where it is not constant. With `insists`,
 * the parameters in the way are marked as wanted_constant. */
flwk_node *flwk_known_constant(flwk_exporter *x, flwk_node *node, bool insists);

/* symbols.c: in x->known. */
void *flwk_recall(const flwk_exporter *x, const void *subject, uint64_t detail);
void flwk_remember(flwk_exporter *x, const void *subject, uint64_t detail, const void *value);

/* routines.c */
flwk_value flwk_stand_in_call(flwk_compiler *c, flwk_scope *callee);
flwk_value flwk_stand_in_builtin_call(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);

/* values.c */
extern const struct flwk_stand_ins flwk_export_stand_ins;
flwk_symbol *flwk_input_symbol(flwk_exporter *x, flwk_engine_input input);

/* prelude.c: what follows from an engine's inputs, written in the language. */
void flwk_add_prelude(flwk_exporter *x);
flwk_node *flwk_call_prelude(flwk_exporter *x, const char *name, flwk_nodes arguments);
flwk_node *flwk_from_engine(flwk_exporter *x, flwk_node *color);
flwk_node *flwk_to_engine(flwk_exporter *x, flwk_node *color);

/* textures.c. `how` is a row of the spelling table. */
flwk_symbol *flwk_texture_symbol(flwk_exporter *x, const flwk_texture *texture);
flwk_node *flwk_stand_in_read(flwk_exporter *x, flwk_cursor *at, flwk_span span, const char *how,
                              const flwk_texture *texture, flwk_node *place);
bool flwk_is_srgb_texture(const flwk_exporter *x, const flwk_texture *texture);
const char *flwk_picture_name(flwk_exporter *x, const flwk_symbol *texture);
void flwk_add_picture(flwk_exporter *x, const flwk_symbol *texture);

/* subjects.c */
flwk_subjects flwk_list_subjects(flwk_compiler *c);
bool flwk_find_subject(flwk_compiler *c, const char *name, flwk_subject *subject);

/* surface.c: fills in what the shader gives. */
void flwk_evaluate_subject(flwk_exporter *x);

#endif
