/* Prints an exporter's graph in any language. Each engine lays the pieces out in its own file. */
#ifndef FLWK_EXPORT_PAGE_H
#define FLWK_EXPORT_PAGE_H

#include "base/text.h"
#include "export/exporter.h"

/* One file of a shader. */
typedef struct flwk_page {
    flwk_exporter *x;
    flwk_text functions;
    flwk_map defined;
} flwk_page;

static inline flwk_page flwk_begin_page(flwk_exporter *x) {
    return (flwk_page){.x = x, .functions = {.arena = x->arena}};
}

static inline bool flwk_is_hlsl(const flwk_exporter *x) {
    return x->engine->language == FLWK_LANGUAGE_HLSL;
}

static inline bool flwk_is_godot(const flwk_exporter *x) {
    return x->engine->language == FLWK_LANGUAGE_GODOT3 ||
           x->engine->language == FLWK_LANGUAGE_GODOT4;
}

/* The inside of one function. */
typedef struct flwk_passage {
    flwk_page *page;
    bool of_vertex;
    flwk_map names, nodes, comments;
    int branches; /* how many ?: it is within */
    flwk_text statements;
} flwk_passage;

/* expressions.c: a passage is told what it will print, and then prints it. */
flwk_passage flwk_begin_passage(flwk_page *page, bool of_vertex);
const char *flwk_take_parameter(flwk_passage *p, const flwk_symbol *symbol);
void flwk_plan_passage(flwk_passage *p, flwk_nodes roots); /* prints their lets */
const char *flwk_express(flwk_passage *p, flwk_node *node);
const char *flwk_express_input(flwk_passage *p, const flwk_symbol *symbol); /* with no variable */
const char *flwk_express_constant(flwk_exporter *x, const flwk_node *node);

/* functions.c: gives the name of a routine, which is defined the first time. */
const char *flwk_define_routine(flwk_page *page, const flwk_routine *routine, bool of_vertex);

/* functions.c: the insides of the two main functions. */
typedef struct flwk_pixel_text {
    const char *statements, *color, *alpha; /* as one vector, the colour holds the alpha */
} flwk_pixel_text;

typedef struct flwk_vertex_text {
    const char *statements, *point; /* the point is there only if it was asked for */
} flwk_vertex_text;

flwk_pixel_text flwk_print_pixel(flwk_page *page, bool as_one_vector);
flwk_vertex_text flwk_print_vertex(flwk_page *page, bool with_point);

/* spelling.c: how a language writes an operation. $0, $1 and $2 stand for the operands, $* for
 * them all, and $S for a sampler state. NULL means `name($*)`. Defines any helper that it needs. */
const char *flwk_spell(flwk_page *page, const char *name, flwk_type type);
const char *flwk_spell_type(const flwk_exporter *x, flwk_type type);
const char *flwk_sampler_state(flwk_exporter *x, const flwk_texture *texture);

/* names.c: a legal name that neither `own` nor the globals have. It is added to `own`. */
const char *flwk_legal_name(flwk_exporter *x, flwk_map *own, const char *wanted);
const char *flwk_name_of_function(flwk_exporter *x, const flwk_declaration *declaration);
void flwk_name_globals(flwk_exporter *x);

/* lines.c. Both break long lines. */
void flwk_add_comment(const flwk_exporter *x, flwk_text *text, const char *indent,
                      const char *comment);
void flwk_add_statement(flwk_text *text, const char *format, ...) FLWK_PRINTF(2, 3);

/* lines.c: adds a blank line, unless there is one. */
void flwk_end_paragraph(flwk_text *text);

/* lines.c: whether code has the word, outside its comments. */
bool flwk_mentions(const char *code, const char *word);

/* lines.c: adds each row's second string, where the code mentions its first. */
void flwk_add_mentioned(flwk_text *text, const char *code, const char *const (*rows)[2],
                        size_t count);

/* declarations.c: the symbols of a kind that the shader reads, in the order of their text. */
flwk_symbols flwk_used_symbols(flwk_exporter *x, flwk_symbol_kind kind);
flwk_symbols flwk_varyings(flwk_exporter *x);
void flwk_find_used(flwk_exporter *x);
void flwk_sort_symbols(flwk_symbols *symbols);
void flwk_add_heading(flwk_exporter *x, flwk_text *text);
void flwk_add_constants(flwk_exporter *x, flwk_text *text, const char *code);
const char *flwk_spell_number(flwk_exporter *x, double value);

/* declarations.c: makes a uniform of a particle's value that the engine has no room for. */
void flwk_share_stream(flwk_exporter *x, flwk_symbol *stream);

/* declarations.c: a uniform's default as a colour picker shows it, and whether it has a slider. */
const flwk_node *flwk_shown_default(flwk_exporter *x, const flwk_symbol *uniform);
bool flwk_has_range(const flwk_symbol *uniform);
flwk_node *flwk_round_color(flwk_exporter *x, const flwk_node *color,
                            flwk_color_space encoded_from);

/* declarations.c: its own comment, and its range where no slider shows that. */
void flwk_describe_uniform(flwk_exporter *x, flwk_text *text, const flwk_symbol *uniform,
                           bool has_sliders);

/* declarations.c: "NAME.png: sRGB, linear filter, repeat, mipmaps." */
const char *flwk_describe_texture(flwk_exporter *x, const flwk_symbol *texture);

#endif
