/* Stands in for lets, params, random numbers and the values that are in scope. */
#include "base/hash.h"
#include "effect/expressions.h"
#include "effect/modules.h"
#include "effect/stand_ins.h"
#include "export/page.h"

#include <string.h>

static const struct {
    const char *name;
    flwk_type type;
} inputs[] = {
#define ROW(id, name, type) {name, type},
    FLWK_ENGINE_INPUTS(ROW)
#undef ROW
};

static void describe(flwk_symbol *symbol, const flwk_statement *statement) {
    symbol->comment = statement->comment;
    symbol->span = statement->span;
}

static flwk_node *stand_in_let(flwk_compiler *c, const flwk_declaration *let, flwk_node *value) {
    flwk_exporter *x = flwk_exporter_of(c);
    bool of_file = let->owner->kind == FLWK_DECLARES_FILE;
    flwk_node *constant = flwk_known_constant(x, value, value->type == FLWK_BOOL);
    bool in_library = let->module->standard && !of_file;
    if (constant && (value->type == FLWK_BOOL || in_library)) {
        return constant;
    }
    const flwk_symbol *inner = flwk_symbol_of(x, value);
    if (in_library && inner && inner->kind != FLWK_SYMBOL_CALL) {
        return value; /* all that is left of a choice */
    }
    flwk_symbol *symbol = flwk_recall(x, let, (uintptr_t)(constant ? constant : value));
    if (!symbol || !of_file) {
        bool is_global = constant && of_file;
        bool folds = is_global && !(inner && inner->kind == FLWK_SYMBOL_LITERAL);
        symbol = flwk_name_value(x, is_global ? FLWK_SYMBOL_CONSTANT : FLWK_SYMBOL_LET,
                                 folds ? constant : value, let->statement->name.text);
        symbol->shared = of_file && !is_global;
        describe(symbol, let->statement);
        flwk_remember(x, let, (uintptr_t)(constant ? constant : value), symbol);
    }
    return symbol->node;
}

static flwk_symbol *new_uniform(flwk_exporter *x, const flwk_declaration *param) {
    const flwk_param_info *info = &x->compiler.effect->params.items[param->number];
    flwk_type type = info->is_bool ? FLWK_BOOL : (flwk_type)info->size;
    flwk_language language = x->engine->language;
    bool is_color = param->statement->value->kind == FLWK_EXPR_COLOR;
    /* Godot 3 has a colour picker only for a vec4, and Unity has no property for a bool. */
    flwk_type held = is_color && language == FLWK_LANGUAGE_GODOT3      ? FLWK_VEC4
                     : info->is_bool && language == FLWK_LANGUAGE_HLSL ? FLWK_FLOAT
                                                                       : type;
    flwk_symbol *uniform = flwk_new_symbol(x, FLWK_SYMBOL_UNIFORM, held, info->name, NULL);
    double initial[4] = {[3] = 1};
    for (int i = 0; i < info->size; i++) {
        initial[i] = info->initial[i];
        uniform->node->range[i] = (flwk_range){is_color ? 0 : info->low[i], info->high[i]};
    }
    uniform->value = flwk_constant(x->graph, held, initial);
    uniform->range = flwk_arena_copy(x->arena, info, sizeof *info);
    uniform->is_color = is_color;
    describe(uniform, param->statement);
    flwk_remember(x, param, 0, uniform);
    return uniform;
}

static flwk_node *godot3_color(flwk_exporter *x, const flwk_symbol *uniform) {
    flwk_node *rgb = flwk_construct(x->graph, FLWK_VEC3, &uniform->node, 1),
              *alpha = flwk_component(x->graph, uniform->node, 3);
    flwk_remember(x, rgb, 'r', rgb);
    flwk_remember(x, alpha, 'r', alpha);
    if (!x->engine->is_flat) {
        flwk_node *initial = flwk_round_color(x, uniform->value, x->compiler.effect->color_space);
        flwk_symbol *constant = flwk_recall(x, uniform, 'd');
        if (!constant) {
            constant = flwk_name_value(x, FLWK_SYMBOL_CONSTANT,
                                       flwk_construct(x->graph, FLWK_VEC3, &initial, 1),
                                       flwk_arena_format(x->arena, "%s_default", uniform->name));
            constant->span = uniform->span;
            flwk_remember(x, uniform, 'd', constant);
        }
        rgb = flwk_call_prelude(x, "picked", FLWK_NODES(rgb, constant->node));
    }
    return flwk_construct(x->graph, (flwk_type)uniform->range->size, (flwk_node *[]){rgb, alpha},
                          2);
}

static flwk_node *stand_in_param(flwk_compiler *c, const flwk_declaration *param) {
    flwk_exporter *x = flwk_exporter_of(c);
    const flwk_symbol *uniform = flwk_recall(x, param, 0);
    uniform = uniform ? uniform : new_uniform(x, param);
    flwk_node *node = uniform->node;
    if (uniform->range->is_bool && node->type == FLWK_FLOAT) {
        return flwk_binary(x->graph, FLWK_OP_GREATER, node, flwk_number(x->graph, 0.5));
    }
    if (!uniform->is_color) {
        return node;
    }
    if (x->engine->language == FLWK_LANGUAGE_GODOT3) {
        node = godot3_color(x, uniform);
    }
    return x->engine->fixes_params ? node : flwk_from_engine(x, node);
}

flwk_symbol *flwk_input_symbol(flwk_exporter *x, flwk_engine_input input) {
    flwk_symbol *symbol = flwk_recall(x, &inputs[input], 0);
    if (!symbol) {
        symbol =
            flwk_new_symbol(x, FLWK_SYMBOL_INPUT, inputs[input].type, inputs[input].name, NULL);
        symbol->input = input;
        bool is_scene = input >= FLWK_ENGINE_SCENE_COLOR;
        symbol->shared = is_scene ? x->engine->language == FLWK_LANGUAGE_GODOT3
                                  : input != FLWK_ENGINE_GAMMA_PROJECT;
        if (is_scene) {
            flwk_texture *texture = FLWK_NEW(x->arena, flwk_texture);
            texture->scene = input == FLWK_ENGINE_SCENE_COLOR ? FLWK_SCENE_COLOR : FLWK_SCENE_DEPTH;
            symbol->texture = texture;
            symbol->name = texture->scene == FLWK_SCENE_COLOR ? "screen" : "depth_buffer";
            flwk_remember(x, texture, 0, symbol);
        }
        flwk_remember(x, &inputs[input], 0, symbol);
    }
    return symbol;
}

static flwk_symbol *named_input(flwk_exporter *x, flwk_symbol_kind kind, const char *name,
                                flwk_type type, const char *comment) {
    flwk_symbol *symbol = flwk_recall(x, inputs, flwk_hash_string(kind, name));
    if (!symbol) {
        symbol = flwk_new_symbol(x, kind, type, name, NULL);
        symbol->value = flwk_constant(x->graph, type, (double[4]){0});
        symbol->comment = comment;
        symbol->shared = kind == FLWK_SYMBOL_STREAM;
        flwk_remember(x, inputs, flwk_hash_string(kind, name), symbol);
    }
    return symbol;
}

static flwk_symbol *outside_value(flwk_exporter *x, const char *name, flwk_type type,
                                  const char *comment) {
    return named_input(x, x->per_particle ? FLWK_SYMBOL_STREAM : FLWK_SYMBOL_UNIFORM, name, type,
                       comment);
}

static flwk_node *particle_value(flwk_exporter *x, flwk_stream_role role) {
    static const char *const words[][2] = {
        [FLWK_STREAM_PROGRESS] = {"progress", "From 0 to 1 over a particle's life."},
        [FLWK_STREAM_RANDOM] = {"particle_random", "From 0 to 1, and fixed for one particle."},
        [FLWK_STREAM_LIFE] = {"life", "How long a particle lives, in seconds."},
    };
    flwk_symbol *stream =
        named_input(x, FLWK_SYMBOL_STREAM, words[role][0], FLWK_FLOAT, words[role][1]);
    const flwk_draft *draft = x->subject.draft;
    if (role == FLWK_STREAM_LIFE) {
        flwk_range life = flwk_is_emitter(draft) ? draft->births[FLWK_PROPERTY_LIFE]->range[0]
                                                 : (flwk_range){1, 1};
        double middle = (life.low + life.high) / 2;
        stream->value = flwk_number(x->graph, isfinite(middle) ? middle : 1);
    }
    stream->role = role;
    return stream->node;
}

/* One let for each name and value, whoever asks. */
static flwk_node *shared_let(flwk_exporter *x, const char *name, flwk_node *value) {
    flwk_symbol *let = flwk_recall(x, value, flwk_hash_string(0, name));
    if (!let) {
        let = flwk_name_value(x, FLWK_SYMBOL_LET, value, name);
        let->shared = true;
        flwk_remember(x, value, flwk_hash_string(0, name), let);
    }
    return let->node;
}

static flwk_node *prelude_value(flwk_exporter *x, const char *name) {
    flwk_compiler *c = &x->compiler;
    flwk_declaration *let = flwk_find_own(c, &x->prelude->file, FLWK_VALUES, name);
    return let ? flwk_read_let(c, flwk_file_scope(c, x->prelude, x->context), let,
                               let->statement->span)
                     .node
               : NULL;
}

static bool is_particle(const flwk_exporter *x, const flwk_context *context) {
    return x->per_particle && context->draft == x->context->draft;
}

static flwk_node *copy_number(flwk_exporter *x, const flwk_context *context) {
    bool varies = is_particle(x, context) ||
                  (context->draft && !context->borrowed && context->draft->index_bound > 0);
    return varies ? outside_value(x, "index", FLWK_FLOAT,
                                  "The number of the particle or copy, from 0.")
                        ->node
                  : flwk_number(x->graph, 0);
}

static flwk_node *stand_in_random(flwk_compiler *c, flwk_cursor *at, flwk_type type) {
    flwk_exporter *x = flwk_exporter_of(c);
    uint64_t site = flwk_hash_add(at->site, (uint64_t)at->draws++);
    at->scope->drew = true;
    flwk_node *draws = flwk_recall(x, &x->draws, site);
    if (!draws) {
        double first = x->draws;
        x->draws += (int)type;
        draws = flwk_constant(x->graph, type, (double[]){first, first + 1, first + 2, first + 3});
        flwk_remember(x, &x->draws, site, draws);
    }
    const flwk_context *context = at->scope->context;
    if (is_particle(x, context)) {
        flwk_node *scaled = flwk_times(x->graph, particle_value(x, FLWK_STREAM_RANDOM),
                                       flwk_number(x->graph, 65536));
        return flwk_apply(x->graph, FLWK_OP_HASH, shared_let(x, "particle_seed", scaled), draws,
                          flwk_number(x->graph, 0));
    }
    flwk_node *seed = named_input(x, FLWK_SYMBOL_UNIFORM, "seed", FLWK_FLOAT,
                                  "Each whole number gives other random numbers.")
                          ->node;
    return flwk_apply(x->graph, FLWK_OP_HASH, seed, draws, copy_number(x, context));
}

static flwk_node *block_time(flwk_exporter *x, const flwk_context *context) {
    flwk_node *time = prelude_value(x, "time");
    double start = context->draft ? context->draft->start : 0;
    return start == 0 ? time
                      : shared_let(x, "since_start",
                                   flwk_minus(x->graph, time, flwk_number(x->graph, start)));
}

static flwk_node *progress(flwk_exporter *x, flwk_cursor *at, flwk_name name) {
    flwk_compiler *c = &x->compiler;
    const flwk_context *context = at->scope->context;
    if (is_particle(x, context)) {
        return particle_value(x, FLWK_STREAM_PROGRESS);
    }
    double duration = context->draft
                          ? context->draft->duration
                          : flwk_to_seconds(flwk_play_of(c, context)->timeline->duration);
    if (!isfinite(duration)) {
        return flwk_read_builtin(c, at, flwk_find_builtin_value(name.text),
                                 name.span); /* refuses */
    }
    flwk_node *part = flwk_over(x->graph, block_time(x, context), flwk_number(x->graph, duration));
    return shared_let(x, "progress",
                      flwk_apply(x->graph, FLWK_OP_CLAMP, part, flwk_number(x->graph, 0),
                                 flwk_number(x->graph, 1)));
}

static flwk_node *block_value(flwk_exporter *x, flwk_cursor *at, flwk_name name) {
    const flwk_context *context = at->scope->context;
    if (!strcmp(name.text, "time")) {
        return block_time(x, context);
    }
    if (!strcmp(name.text, "progress")) {
        return progress(x, at, name);
    }
    if (!strcmp(name.text, "index")) {
        return copy_number(x, context);
    }
    if (!strcmp(name.text, "life")) {
        return particle_value(x, FLWK_STREAM_LIFE);
    }
    if (!strcmp(name.text, "age")) {
        flwk_node *share = particle_value(x, FLWK_STREAM_PROGRESS);
        return shared_let(x, "age",
                          flwk_times(x->graph, share, particle_value(x, FLWK_STREAM_LIFE)));
    }
    const flwk_builtin_value *builtin = flwk_find_builtin_value(name.text);
    if (builtin && builtin->owners == FLWK_IN_EMITTER) {
        const char *comment = flwk_arena_format(x->arena, "The particle's %s.", builtin->name);
        return outside_value(x, builtin->name, builtin->type, comment)->node;
    }
    if (builtin && builtin->type == FLWK_BOOL) {
        return flwk_truth(x->graph, name.text[0] == 't');
    }
    return !strcmp(name.text, "_start_time")
               ? named_input(x, FLWK_SYMBOL_UNIFORM, "start_time", FLWK_FLOAT,
                             "Set it to the engine's clock to start the effect.")
                     ->node
               : NULL;
}

static flwk_value stand_in_builtin_value(flwk_compiler *c, flwk_cursor *at, flwk_name name) {
    flwk_exporter *x = flwk_exporter_of(c);
    bool is_private = name.text[0] == '_' && at->scope->declaration->module->standard;
    if (!is_private && !flwk_find_builtin_value(name.text)) {
        flwk_reject(c, at, name.span, NULL, "unknown name '%s'", name.text);
        return FLWK_NO_VALUE;
    }
    const char *bare = name.text + is_private;
    flwk_node *node = block_value(x, at, name);
    node = node ? node : prelude_value(x, bare);
    for (flwk_engine_input i = 0; !node && i < FLWK_ENGINE_INPUT_COUNT; i++) {
        if (!strcmp(inputs[i].name, bare) && (x->engine->vertex[i] || x->engine->pixel[i])) {
            const flwk_symbol *input = flwk_input_symbol(x, i);
            return input->texture ? flwk_texture_value(input->texture)
                                  : flwk_node_value(input->node);
        }
    }
    if (!node) {
        /* Every engine has all the rest. */
        flwk_reject(c, at, name.span, NULL, "this reads the scene's %s, which %s does not have",
                    strcmp(bare, "scene_color") ? "depth" : "colour", x->engine->name);
    }
    return flwk_node_value(node);
}

/* Keeps a colour's digits, a swizzle's letters, and what a particle has from its parent. */
static flwk_node *stand_in_expression(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr,
                                      flwk_node *value) {
    flwk_exporter *x = flwk_exporter_of(c);
    if (expr->kind == FLWK_EXPR_COLOR) {
        const uint8_t *bytes = expr->color;
        char *digits = flwk_arena_format(x->arena, "#%02x%02x%02x%02x", bytes[0], bytes[1],
                                         bytes[2], bytes[3]);
        digits[1 + 2 * expr->color_size] = '\0';
        flwk_symbol *literal = flwk_name_value(x, FLWK_SYMBOL_LITERAL, value, digits);
        literal->is_color = true;
        return literal->node;
    }
    if (expr->kind != FLWK_EXPR_MEMBER) {
        return value;
    }
    const flwk_expr *owner = expr->operands[0];
    if (owner->kind == FLWK_EXPR_NAME && flwk_names_parent(c, at->scope, owner->name)) {
        return outside_value(x, flwk_arena_format(x->arena, "parent_%s", expr->name.text),
                             value->type, "The parent particle's, at this one's birth.")
            ->node;
    }
    if (value->op == FLWK_OP_SWIZZLE && strchr("rgba", expr->name.text[0])) {
        flwk_remember(x, value, 'r', value);
    }
    return value;
}

/* A routine that cannot choose is inlined, and the choice is then made for each call. */
static flwk_node *stand_in_choice(flwk_compiler *c, flwk_cursor *at, flwk_node *test) {
    flwk_exporter *x = flwk_exporter_of(c);
    flwk_node *constant = flwk_known_constant(x, test, false);
    bool may_wait = x->routine_depth > 0 && at->scope->declaration->kind == FLWK_DECLARES_FUNCTION;
    return constant ? constant : may_wait ? NULL : test;
}

const flwk_stand_ins flwk_export_stand_ins = {
    .let = stand_in_let,
    .param = stand_in_param,
    .random = stand_in_random,
    .expression = stand_in_expression,
    .choice = stand_in_choice,
    .call = flwk_stand_in_call,
    .builtin_call = flwk_stand_in_builtin_call,
    .builtin_value = stand_in_builtin_value,
};
