/* What a shader declares above its functions, as far as engines agree on it. */
#include "base/heap_sort.h"
#include "base/path.h"
#include "base/srgb.h"
#include "export/page.h"
#include "shader/grammar.h"

#include <stdlib.h>
#include <string.h>

static void mark_used(flwk_exporter *x, flwk_nodes nodes, bool of_pixel) {
    for (size_t i = 0; i < nodes.count; i++) {
        flwk_symbol *symbol = flwk_symbol_of(x, nodes.items[i]);
        if (symbol) {
            symbol->used = true;
            symbol->used_by_pixel |= of_pixel;
        }
    }
}

void flwk_find_used(flwk_exporter *x) {
    mark_used(x, flwk_reach_from(x, FLWK_NODES(x->color, x->alpha, x->hidden), FLWK_INTO_ROUTINES),
              true);
    mark_used(x, flwk_reach_from(x, FLWK_NODES(x->displaced), FLWK_INTO_ROUTINES), false);
}

/* The author's own come first. */
static int by_place(const void *first, const void *second) {
    const flwk_symbol *a = *(flwk_symbol *const *)first, *b = *(flwk_symbol *const *)second;
    if (a->span.source && b->span.source) {
        int files = strcmp(a->span.source->path, b->span.source->path);
        if (files || a->span.start != b->span.start) {
            return files ? files : a->span.start < b->span.start ? -1 : 1;
        }
    }
    return !a->span.source != !b->span.source ? (a->span.source ? -1 : 1)
                                              : a->node->id - b->node->id;
}

void flwk_sort_symbols(flwk_symbols *symbols) {
    flwk_heap_sort(symbols->items, symbols->count, sizeof(flwk_symbol *), by_place);
}

flwk_symbols flwk_used_symbols(flwk_exporter *x, flwk_symbol_kind kind) {
    flwk_symbols found = {0};
    for (size_t i = 0; i < x->symbols.count; i++) {
        if (x->symbols.items[i]->used && x->symbols.items[i]->kind == kind) {
            FLWK_PUSH(x->arena, found, x->symbols.items[i]);
        }
    }
    flwk_sort_symbols(&found);
    return found;
}

flwk_symbols flwk_varyings(flwk_exporter *x) {
    flwk_symbols found = {0};
    for (flwk_symbol_kind kind = FLWK_SYMBOL_INPUT; kind <= FLWK_SYMBOL_STREAM; kind++) {
        flwk_symbols symbols = flwk_used_symbols(x, kind);
        for (size_t i = 0; i < symbols.count; i++) {
            flwk_symbol *symbol = symbols.items[i];
            bool of_vertex =
                kind == FLWK_SYMBOL_STREAM
                    ? !x->engine->fixes_params
                    : symbol->input <= FLWK_ENGINE_VERTEX_COLOR && !x->engine->pixel[symbol->input];
            if (of_vertex && symbol->used_by_pixel) {
                FLWK_PUSH(x->arena, found, symbol);
            }
        }
    }
    return found;
}

void flwk_share_stream(flwk_exporter *x, flwk_symbol *stream) {
    stream->kind = FLWK_SYMBOL_UNIFORM;
    stream->comment = FLWK_JOIN(x->arena, stream->comment, " Here all particles share it.");
}

void flwk_add_heading(flwk_exporter *x, flwk_text *text) {
    const flwk_declaration *declaration = x->subject.declaration;
    const char *file = flwk_last_step(declaration->module->source.path);
    flwk_add_comment(x, text, "",
                     flwk_arena_format(x->arena, "The %s '%s' of %s, exported by flarewick.",
                                       declaration->statement->keyword.text,
                                       declaration->statement->name.text, file));
    flwk_add_comment(x, text, "", declaration->statement->comment);
}

void flwk_add_constants(flwk_exporter *x, flwk_text *text, const char *code) {
    flwk_symbols constants = flwk_used_symbols(x, FLWK_SYMBOL_CONSTANT);
    flwk_end_paragraph(text);
    for (size_t i = 0; i < constants.count; i++) {
        const flwk_symbol *constant = constants.items[i];
        if (flwk_mentions(code, constant->spelling)) {
            flwk_add_comment(x, text, "", constant->comment);
            flwk_text_format(text, "%sconst %s %s = %s;\n", flwk_is_hlsl(x) ? "static " : "",
                             flwk_spell_type(x, constant->node->type), constant->spelling,
                             flwk_express_constant(x, constant->value));
        }
    }
    flwk_end_paragraph(text);
}

const char *flwk_spell_number(flwk_exporter *x, double value) {
    flwk_text text = {.arena = x->arena};
    flwk_print_number(&text, value);
    return flwk_text_string(&text);
}

flwk_node *flwk_round_color(flwk_exporter *x, const flwk_node *color,
                            flwk_color_space encoded_from) {
    double values[4];
    for (int i = 0; i < (int)color->type; i++) {
        double value = flwk_value_of(color, i);
        value = i < 3 ? flwk_encode_color(value, encoded_from) : value;
        double scale = value < 0.1 ? 1e5 : 1e4; /* finer than any byte */
        values[i] = round(value * scale) / scale;
    }
    return flwk_constant(x->graph, color->type, values);
}

const flwk_node *flwk_shown_default(flwk_exporter *x, const flwk_symbol *uniform) {
    bool has_picker = x->engine->language != FLWK_LANGUAGE_GLSL;
    return uniform->is_color
               ? flwk_round_color(x, uniform->value,
                                  has_picker ? x->compiler.effect->color_space : FLWK_COLOR_SRGB)
               : uniform->value;
}

static bool is_bounded(const flwk_symbol *uniform) {
    return uniform->range && !uniform->range->is_bool && isfinite(uniform->range->low[0]);
}

bool flwk_has_range(const flwk_symbol *uniform) {
    return is_bounded(uniform) && uniform->node->type == FLWK_FLOAT;
}

void flwk_describe_uniform(flwk_exporter *x, flwk_text *text, const flwk_symbol *uniform,
                           bool has_sliders) {
    flwk_add_comment(x, text, "", uniform->comment);
    if (is_bounded(uniform) && !(has_sliders && flwk_has_range(uniform))) {
        flwk_type type = (flwk_type)uniform->range->size;
        flwk_text_format(
            text, "// From %s to %s.\n",
            flwk_express_constant(x, flwk_constant(x->graph, type, uniform->range->low)),
            flwk_express_constant(x, flwk_constant(x->graph, type, uniform->range->high)));
    }
}

const char *flwk_describe_texture(flwk_exporter *x, const flwk_symbol *symbol) {
    static const char *const wraps[] = {"clamp", "repeat", "mirrored repeat"};
    const flwk_texture *texture = symbol->texture;
    return flwk_arena_format(x->arena, "%s: %s, %s filter, %s, %s.", flwk_picture_name(x, symbol),
                             flwk_is_srgb_texture(x, texture) ? "sRGB" : "data, not sRGB",
                             texture->filter == FLWK_FILTER_NEAREST ? "nearest" : "linear",
                             wraps[texture->wrap], texture->mipmaps ? "mipmaps" : "no mipmaps");
}
