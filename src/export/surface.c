/* Evaluates a material or a block, with stand-ins, to what its shader gives. */
#include "effect/assets.h"
#include "effect/expressions.h"
#include "effect/stand_ins.h"
#include "export/exporter.h"

#include <string.h>

/* The scopes whose properties make the look. Either may be NULL. */
typedef struct look {
    flwk_scope *material, *block;
} look;

static flwk_scope *enter_material(flwk_compiler *c, flwk_scope *block, flwk_declaration *material) {
    flwk_cursor at = flwk_enter_property(c, block, FLWK_PROPERTY_MATERIAL);
    return flwk_enter_call(c, &at, material,
                           block->declaration->properties[FLWK_PROPERTY_MATERIAL]->value);
}

/* ---- A material by itself ---- */

/* Values of the right kinds for its arguments: from a block that uses it, or else its own. */
static flwk_value *sample_arguments(flwk_exporter *x) {
    flwk_compiler *c = &x->compiler;
    flwk_declaration *material = x->subject.declaration;
    size_t count = material->statement->parameters.count;
    flwk_value *values = FLWK_NEW_ARRAY(x->arena, flwk_value, count);
    if (x->subject.draft) {
        flwk_scope *block = flwk_block_scope(c, x->subject.draft, FLWK_PHASE_PIXEL);
        return memcpy(values, enter_material(c, block, material)->arguments,
                      count * sizeof *values);
    }
    uint32_t given = 0;
    for (size_t i = 0; i < count; i++) {
        const flwk_parameter *parameter = &material->statement->parameters.items[i];
        flwk_type type = FLWK_BOOL;
        const char *written = parameter->type.text ? parameter->type.text : "float";
        while (type <= FLWK_VEC4 && strcmp(written, flwk_type_name(type)) != 0) {
            type++;
        }
        if (!parameter->initial && type > FLWK_VEC4) {
            flwk_reject(c, NULL, parameter->name.span, NULL,
                        "nothing says which %s '%s' is: give it a default, or export a block that "
                        "uses the material",
                        written, parameter->name.text);
        } else if (!parameter->initial) {
            values[i] = flwk_node_value(flwk_argument_node(x->graph, type, parameter->name.text));
        }
        given |= (uint32_t)!parameter->initial << i;
    }
    flwk_context *context = flwk_copy_context(
        c, &(flwk_context){.phase = FLWK_PHASE_CHECK, .clock_rate = FLWK_RATE_FRAME});
    flwk_scope *scope = flwk_new_scope(c, material, context);
    scope->arguments = values;
    flwk_fill_defaults(c, scope, values, given);
    return values;
}

static flwk_scope *open_material(flwk_exporter *x, flwk_value *arguments) {
    const flwk_statement *statement = x->subject.declaration->statement;
    for (size_t i = 0; i < statement->parameters.count; i++) {
        flwk_node *sample = arguments[i].kind == FLWK_VALUE_NODE ? arguments[i].node : NULL;
        if (!sample) {
            continue;
        }
        bool is_bool = sample->type == FLWK_BOOL;
        flwk_symbol *symbol = flwk_new_symbol(
            x, x->is_layer ? FLWK_SYMBOL_UNIFORM : FLWK_SYMBOL_STREAM,
            is_bool ? FLWK_FLOAT : sample->type, statement->parameters.items[i].name.text, NULL);
        double initial[4] = {0};
        for (int j = 0; flwk_is_constant(sample) && j < flwk_type_size(sample->type); j++) {
            initial[j] = flwk_value_of(sample, j);
        }
        symbol->value = flwk_constant(x->graph, symbol->node->type, initial);
        symbol->comment =
            is_bool ? "An argument of the material: 0 or 1." : "An argument of the material.";
        arguments[i].node = is_bool ? flwk_binary(x->graph, FLWK_OP_GREATER, symbol->node,
                                                  flwk_number(x->graph, 0.5))
                                    : symbol->node;
    }
    flwk_scope *scope = flwk_new_scope(&x->compiler, x->subject.declaration, x->context);
    scope->arguments = arguments;
    scope->argument_count = statement->parameters.count;
    flwk_apply_overrides(&x->compiler, scope);
    return scope;
}

/* ---- A block ---- */

/* What is short enough already gets no variable. */
static flwk_node *named(flwk_exporter *x, flwk_node *value, const char *name,
                        const flwk_statement *statement) {
    const flwk_symbol *symbol = flwk_symbol_of(x, value);
    bool is_short = flwk_is_constant(value) || (symbol && symbol->kind != FLWK_SYMBOL_CALL);
    if (is_short && !(statement && statement->comment)) {
        return value;
    }
    flwk_symbol *let = flwk_name_value(x, FLWK_SYMBOL_LET, value, name);
    let->comment = statement ? statement->comment : NULL;
    let->span = statement ? statement->span : let->span;
    return let->node;
}

static look open_block(flwk_exporter *x, flwk_declaration *material) {
    flwk_compiler *c = &x->compiler;
    look l = {.block = flwk_new_scope(c, x->subject.declaration, x->context)};
    flwk_apply_overrides(c, l.block);
    l.material = material ? enter_material(c, l.block, material) : NULL;
    if (l.material) {
        flwk_value *arguments = flwk_arena_copy(x->arena, l.material->arguments,
                                                l.material->argument_count * sizeof *arguments);
        for (size_t i = 0; i < l.material->argument_count; i++) {
            if (arguments[i].kind == FLWK_VALUE_NODE) {
                arguments[i].node = named(x, arguments[i].node,
                                          material->statement->parameters.items[i].name.text, NULL);
            }
        }
        l.material->arguments = arguments;
        flwk_apply_overrides(c, l.material);
    }
    return l;
}

/* ---- Properties ---- */

static const flwk_statement *written(const flwk_scope *scope, flwk_property_id id) {
    return scope ? scope->declaration->properties[id] : NULL;
}

/* The material's value and the block's, joined by `op`. */
static flwk_node *join(flwk_exporter *x, look l, flwk_property_id id, flwk_op op) {
    flwk_scope *scopes[] = {l.material, l.block};
    flwk_node *joined = flwk_number(x->graph, op == FLWK_OP_MULTIPLY);
    for (int i = 0; i < 2; i++) {
        const flwk_statement *statement = written(scopes[i], id);
        if (!statement) {
            continue;
        }
        const char *name = i == 1 && written(l.material, id)
                               ? flwk_arena_format(x->arena, "own_%s", statement->name.text)
                               : statement->name.text;
        flwk_node *own = named(x, flwk_property_node(&x->compiler, scopes[i], id), name, statement);
        if (own->type == FLWK_VEC4 || joined->type == FLWK_VEC4) {
            own = flwk_as_rgba(x->graph, own);
            joined = flwk_as_rgba(x->graph, joined);
        }
        joined = flwk_binary(x->graph, op, joined, own);
    }
    return joined;
}

static int word(flwk_exporter *x, look l, flwk_property_id id) {
    const flwk_scope *scope = written(l.block, id) ? l.block : l.material;
    return scope ? flwk_property_word(&x->compiler, scope->declaration, id) : 0;
}

static flwk_node *confine(flwk_exporter *x, flwk_node *value, bool has_top) {
    bool fits = true;
    for (int i = 0; i < (int)value->type; i++) {
        fits &= value->range[i].low >= 0 && (!has_top || value->range[i].high <= 1);
    }
    flwk_node *zero = flwk_number(x->graph, 0);
    return fits      ? value
           : has_top ? flwk_apply(x->graph, FLWK_OP_CLAMP, value, zero, flwk_number(x->graph, 1))
                     : flwk_binary(x->graph, FLWK_OP_MAX, value, zero);
}

static void blend(flwk_exporter *x, flwk_node *color, flwk_node *alpha) {
    flwk_graph *graph = x->graph;
    flwk_node *one = flwk_number(graph, 1), *half = flwk_number(graph, 0.5);
    bool is_final = x->engine->fixes_params;
    x->hidden = flwk_truth(graph, false);
    x->alpha = one;
    if (x->blend == FLWK_BLEND_MULTIPLY) {
        color = flwk_apply(graph, FLWK_OP_MIX, flwk_broadcast(graph, one, FLWK_VEC3), color,
                           confine(x, alpha, true));
    } else if (x->blend == FLWK_BLEND_OPAQUE && is_final) {
        color = flwk_times(graph, color, flwk_binary(graph, FLWK_OP_STEP, half, alpha));
    } else if (x->blend == FLWK_BLEND_OPAQUE) {
        x->hidden = flwk_binary(graph, FLWK_OP_LESS, alpha, half);
    } else if (is_final || x->blend == FLWK_BLEND_ADD) {
        /* Fading before the engine's encoding keeps the light's strength. */
        color = flwk_times(graph, color, confine(x, alpha, true));
    } else {
        x->alpha = confine(x, alpha, true);
    }
    x->color = flwk_to_engine(x, color);
}

static void evaluate_pixels(flwk_exporter *x, look l) {
    flwk_graph *graph = x->graph;
    flwk_node *color = join(x, l, FLWK_PROPERTY_COLOR, FLWK_OP_MULTIPLY);
    flwk_node *alpha = join(x, l, FLWK_PROPERTY_ALPHA, FLWK_OP_MULTIPLY);
    if (color->type == FLWK_VEC4) {
        flwk_node *own = flwk_component(graph, color, 3);
        flwk_remember(x, own, 'r', own);
        alpha = flwk_times(graph, own, alpha);
    }
    if (written(l.block, FLWK_PROPERTY_VISIBLE)) {
        flwk_node *shown = flwk_property_node(&x->compiler, l.block, FLWK_PROPERTY_VISIBLE);
        alpha = flwk_apply(graph, FLWK_OP_SELECT, named(x, shown, "visible", NULL), alpha,
                           flwk_number(graph, 0));
    }
    color = flwk_construct(graph, FLWK_VEC3, &color, 1);
    flwk_remember(x, color, 'r', color);
    blend(x, confine(x, color, false), alpha);
}

static void evaluate_vertices(flwk_exporter *x, look l) {
    const flwk_statement *statement = written(l.block, FLWK_PROPERTY_DISPLACE);
    statement = statement ? statement : written(l.material, FLWK_PROPERTY_DISPLACE);
    if (!statement || x->is_layer) {
        return;
    }
    if (x->is_flat) {
        flwk_reject(&x->compiler, NULL, statement->name.span, NULL,
                    "'displace' moves vertices in space, which %s cannot do", x->engine->name);
        return;
    }
    flwk_node *point = flwk_input_symbol(x, FLWK_ENGINE_POINT)->node;
    flwk_node *displace = join(x, l, FLWK_PROPERTY_DISPLACE, FLWK_OP_ADD);
    x->displaced = named(x, flwk_plus(x->graph, point, displace), "displaced", NULL);
    flwk_nodes nodes = flwk_reach_from(x, FLWK_NODES(displace), FLWK_INTO_ROUTINES);
    for (size_t i = 0; i < nodes.count; i++) {
        const flwk_symbol *symbol = flwk_symbol_of(x, nodes.items[i]);
        if (symbol && symbol->kind == FLWK_SYMBOL_INPUT &&
            (symbol->texture || !x->engine->vertex[symbol->input])) {
            flwk_reject(&x->compiler, NULL, statement->name.span, NULL,
                        "'displace' is worked out for each vertex, so it cannot read the screen");
        }
    }
}

static void describe_use(flwk_exporter *x) {
    flwk_compiler *c = &x->compiler;
    flwk_draft *draft = x->subject.draft;
    x->is_flat = x->is_layer || x->engine->is_flat;
    x->per_particle = !draft || flwk_is_emitter(draft);
    x->is_billboard =
        draft &&
        (x->per_particle
             ? draft->shape == FLWK_SHAPE_BILLBOARD || draft->shape == FLWK_SHAPE_STRETCHED
             : !x->is_layer && flwk_property_word(c, draft->declaration, FLWK_PROPERTY_FACING));
    flwk_play *play = draft ? draft->play : c->plays.items[0];
    if (!draft) {
        draft = FLWK_NEW(x->arena, flwk_draft);
        *draft = (flwk_draft){.declaration = x->subject.declaration, .play = play};
    }
    flwk_enter_play(c, play);
    x->context = flwk_copy_context(c, &(flwk_context){.phase = FLWK_PHASE_PIXEL,
                                                      .clock_rate = FLWK_RATE_FRAME,
                                                      .play = play,
                                                      .draft = draft});
}

void flwk_evaluate_subject(flwk_exporter *x) {
    flwk_compiler *c = &x->compiler;
    describe_use(x);
    flwk_link(c, x->subject.declaration);
    bool by_itself = x->subject.declaration->kind == FLWK_DECLARES_MATERIAL;
    flwk_value *arguments = by_itself ? sample_arguments(x) : NULL;
    flwk_declaration *material = by_itself ? NULL : flwk_material_of(c, x->subject.draft);
    flwk_add_prelude(x);

    /* What the compiler has worked out so far has no stand-ins in it. */
    c->lets = (flwk_map){0};
    c->steps = 0;
    c->stand_ins = &flwk_export_stand_ins;
    look l = by_itself ? (look){.material = open_material(x, arguments)} : open_block(x, material);
    x->blend = (flwk_blend)word(x, l, FLWK_PROPERTY_BLEND);
    x->faces = x->is_layer ? 0 : word(x, l, FLWK_PROPERTY_FACES);
    evaluate_pixels(x, l);
    evaluate_vertices(x, l);
}
