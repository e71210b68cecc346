/* Prints whole functions: the routines, and the insides of the vertex's and the pixel's. */
#include "base/hash.h"
#include "export/page.h"

#include <string.h>

static const char *type_of(flwk_exporter *x, const flwk_symbol *parameter) {
    if (parameter->texture) {
        return flwk_is_hlsl(x) ? "Texture2D" : "sampler2D";
    }
    return flwk_spell_type(x, parameter->node->type);
}

/* Godot has no overloads, so a later form of a function is named for what sets it apart.
 */
static const char *name_routine(flwk_exporter *x, const flwk_routine *routine, bool of_vertex) {
    const char *name = flwk_name_of_function(x, routine->declaration);
    const flwk_routine *first = flwk_recall(x, routine->declaration, 'f');
    const char *mark = first && of_vertex ? "vertex" : NULL;
    for (size_t i = FLWK_MAX_PARAMETERS; first && i-- > 0;) {
        const flwk_symbol *own = routine->parameters[i], *other = first->parameters[i];
        if (own && other && own->node->type != other->node->type) {
            mark = flwk_spell_type(x, own->node->type);
        } else if (own && own->texture) {
            mark = own->texture->name;
        }
    }
    flwk_remember(x, routine->declaration, 'f', first ? first : routine);
    return flwk_legal_name(x, &x->names,
                           mark ? flwk_arena_format(x->arena, "%s_%s", name, mark) : name);
}

/* Godot 4 refuses a function that is given textures with different hints. */
static uint64_t sampler_settings(flwk_exporter *x, const flwk_routine *routine) {
    uint64_t hash = 0;
    for (size_t i = 0; i < routine->signature.count; i++) {
        const flwk_texture *texture = routine->signature.items[i]->texture;
        if (texture && x->engine->language == FLWK_LANGUAGE_GODOT4) {
            hash = flwk_hash_add(hash, texture->filter | texture->wrap << 1 |
                                           (texture->mipmaps > 0) << 3 |
                                           flwk_is_srgb_texture(x, texture) << 4);
        }
    }
    return hash;
}

/* All that follows its name. */
static const char *print_routine(flwk_page *page, const flwk_routine *routine, bool of_vertex) {
    flwk_exporter *x = page->x;
    flwk_passage p = flwk_begin_passage(page, of_vertex);
    flwk_text text = {.arena = x->arena};
    size_t line_start = 0, room = 68;
    for (size_t i = 0; i < routine->signature.count; i++) {
        const flwk_symbol *parameter = routine->signature.items[i];
        const char *declared = flwk_arena_format(x->arena, "%s %s", type_of(x, parameter),
                                                 flwk_take_parameter(&p, parameter));
        bool breaks = i > 0 && text.length - line_start + strlen(declared) > room;
        line_start = breaks ? text.length : line_start;
        room = breaks ? 94 : room;
        flwk_text_format(&text, "%s%s", breaks ? ",\n        " : i ? ", " : "", declared);
    }
    flwk_plan_passage(&p, FLWK_NODES(routine->result));
    const char *result = flwk_express(&p, routine->result);
    flwk_add_statement(&p.statements, "return %s;", result);
    return flwk_arena_format(x->arena, "(%s) {\n%s}\n\n", flwk_text_string(&text),
                             p.statements.bytes);
}

static bool is_first(flwk_page *page, const void *subject, uint64_t detail) {
    return flwk_map_add(page->x->arena, &page->defined,
                        flwk_hash_add(flwk_hash_pointer(subject), detail));
}

const char *flwk_define_routine(flwk_page *page, const flwk_routine *routine, bool of_vertex) {
    flwk_exporter *x = page->x;
    of_vertex = of_vertex && routine->needs_pixel;
    const char *name = flwk_recall(x, routine, 'n' + of_vertex);
    if (!is_first(page, routine, of_vertex)) {
        return name;
    }
    const char *rest = print_routine(page, routine, of_vertex);
    if (!name) {
        /* Forms that came out the same are one function. */
        uint64_t text = flwk_hash_string(sampler_settings(x, routine), rest);
        name = flwk_recall(x, routine->declaration, text);
        name = name ? name : name_routine(x, routine, of_vertex);
        flwk_remember(x, routine->declaration, text, name);
        flwk_remember(x, routine, 'n' + of_vertex, name);
    }
    if (is_first(page, name, 0)) {
        if (is_first(page, routine->declaration, 0)) {
            flwk_add_comment(x, &page->functions, "", routine->declaration->statement->comment);
        }
        flwk_text_format(&page->functions, "%s %s%s", flwk_spell_type(x, routine->result->type),
                         name, rest);
    }
    return name;
}

flwk_pixel_text flwk_print_pixel(flwk_page *page, bool as_one_vector) {
    flwk_exporter *x = page->x;
    flwk_passage p = flwk_begin_passage(page, false);
    flwk_node *color = x->color, *alpha = x->alpha;
    if (as_one_vector) {
        color = flwk_construct(x->graph, FLWK_VEC4, (flwk_node *[]){color, alpha}, 2);
        alpha = flwk_number(x->graph, 1);
    }
    flwk_plan_passage(&p, FLWK_NODES(color, alpha, x->hidden));
    flwk_pixel_text text = {.color = flwk_express(&p, color)};
    text.alpha = flwk_express(&p, alpha);
    if (!flwk_equals(x->hidden, 0)) {
        const char *hidden = flwk_express(&p, x->hidden);
        flwk_add_statement(&p.statements, "if (%s) {", hidden);
        flwk_text_add(&p.statements, "        discard;\n    }\n");
    }
    text.statements = flwk_text_string(&p.statements);
    return text;
}

flwk_vertex_text flwk_print_vertex(flwk_page *page, bool with_point) {
    flwk_exporter *x = page->x;
    flwk_passage p = flwk_begin_passage(page, true);
    flwk_node *unmoved = flwk_input_symbol(x, FLWK_ENGINE_POINT)->node;
    flwk_node *point = x->displaced ? x->displaced : with_point ? unmoved : NULL;
    flwk_plan_passage(&p, FLWK_NODES(point));
    flwk_vertex_text text = {.point = point ? flwk_express(&p, point) : NULL};
    flwk_nodes known = flwk_reach_from(x, FLWK_NODES(point), FLWK_ALL_LETS);
    flwk_symbols varyings = flwk_varyings(x);
    for (size_t i = 0; i < varyings.count; i++) {
        const flwk_symbol *symbol = varyings.items[i];
        const char *value = flwk_express_input(&p, symbol);
        for (size_t j = 0; j < known.count; j++) {
            value = known.items[j] == symbol->node ? flwk_express(&p, symbol->node) : value;
        }
        flwk_add_statement(&p.statements, "%s%s = %s;", x->engine->varying_out, symbol->varying,
                           symbol->node == unmoved && point ? text.point : value);
    }
    text.statements = flwk_text_string(&p.statements);
    return text;
}
