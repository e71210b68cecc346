/* Params: values that a game, the editor or the command line may change. */
#include "effect/params.h"

#include "base/hash.h"
#include "base/path.h"
#include "effect/assets.h"
#include "effect/blocks.h"
#include "effect/expressions.h"
#include "effect/modules.h"
#include "effect/stand_ins.h"

#include <string.h>

flwk_node *flwk_fit_to_param(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr,
                             flwk_type type) {
    flwk_value value =
        flwk_node_value(flwk_finite(c, at, flwk_evaluate_node(c, at, expr), expr->span));
    if (expr->kind == FLWK_EXPR_COLOR && type == FLWK_VEC4 && value.node) {
        value.node = flwk_as_rgba(&c->graph, value.node);
    }
    return flwk_fit_argument(c, at, expr->span, c->property, flwk_type_name(type), &value)
               ? value.node
               : NULL;
}

bool flwk_check_range(flwk_compiler *c, const flwk_param_info *param, const flwk_node *value,
                      flwk_span span) {
    for (int i = 0; i < param->size; i++) {
        double number = flwk_value_of(value, i);
        if (number < param->low[i] || number > param->high[i]) {
            flwk_reject(c, NULL, span, NULL, "%g is outside the range of '%s', %g..%g", number,
                        param->name, param->low[i], param->high[i]);
            return false;
        }
    }
    return true;
}

/* An imported param keeps its name, unless its file has an alias or the name is taken. */
static const char *public_name(flwk_compiler *c, const flwk_declaration *declaration) {
    const flwk_module *module = declaration->module;
    const char *name = declaration->statement->name.text;
    if (module == c->main) {
        return name;
    }
    if (module->alias) {
        return flwk_arena_format(c->arena, "%s.%s", module->alias, name);
    }
    if (!flwk_find_own(c, &c->main->file, FLWK_VALUES, name) &&
        flwk_effect_find_param(c->effect, name) < 0) {
        return name;
    }
    const char *file = flwk_last_step(module->source.path);
    return flwk_arena_format(c->arena, "%.*s.%s", (int)strcspn(file, "."), file, name);
}

/* Gives its default. */
static flwk_node *describe_param(flwk_compiler *c, flwk_declaration *declaration) {
    const flwk_statement *statement = declaration->statement;
    flwk_cursor at = {.scope = flwk_file_scope(c, declaration->module, &c->setup)};
    flwk_node *initial =
        flwk_finite(c, &at, flwk_evaluate_node(c, &at, statement->value), statement->value->span);
    if (!initial) {
        return NULL;
    }
    flwk_param_info param = {.name = statement->name.text,
                             .size = flwk_type_size(initial->type),
                             .is_bool = initial->type == FLWK_BOOL};
    flwk_node *low =
        statement->low ? flwk_fit_to_param(c, &at, statement->low, initial->type) : NULL;
    flwk_node *high =
        statement->high ? flwk_fit_to_param(c, &at, statement->high, initial->type) : NULL;
    for (int i = 0; i < param.size; i++) {
        param.initial[i] = flwk_value_of(initial, i);
        param.low[i] = low ? flwk_value_of(low, i) : param.is_bool ? 0 : -INFINITY;
        param.high[i] = high ? flwk_value_of(high, i) : param.is_bool ? 1 : INFINITY;
    }
    for (int i = 0; low && high && i < param.size; i++) {
        if (param.low[i] > param.high[i]) {
            flwk_reject(c, NULL, statement->low->span, NULL, "a range runs from low to high");
            return NULL;
        }
    }
    if (!flwk_check_range(c, &param, initial, statement->value->span)) {
        return NULL;
    }
    declaration->param = flwk_arena_copy(c->arena, &param, sizeof param);
    return initial;
}

static flwk_node *default_of(flwk_compiler *c, flwk_declaration *declaration) {
    flwk_color_space space = c->effect->color_space;
    if (!declaration->resolved[space]) {
        const char *outer = c->property;
        c->property = declaration->statement->name.text;
        declaration->values[space] = flwk_node_value(describe_param(c, declaration));
        declaration->resolved[space] = true;
        c->property = outer;
    }
    return declaration->values[space].node;
}

flwk_node *flwk_declare_param(flwk_compiler *c, flwk_declaration *declaration) {
    flwk_node *initial = default_of(c, declaration);
    if (initial && !declaration->used) {
        if (c->effect->params.count >= FLWK_MAX_PARAMS) {
            flwk_halt(c, NULL, declaration->statement->name.span,
                      "the effect has more than the limit of 256 params");
        }
        flwk_param_info param = *declaration->param;
        param.name = public_name(c, declaration);
        for (int i = 0; i < param.size; i++) {
            param.initial[i] = flwk_value_of(initial, i);
        }
        declaration->used = true;
        declaration->number = (int)c->effect->params.count;
        FLWK_PUSH(c->arena, c->effect->params, param);
    }
    return initial;
}

flwk_setting *flwk_setting_for(const flwk_declaration *block, const flwk_declaration *param) {
    for (size_t i = 0; i < block->settings.count; i++) {
        if (block->settings.items[i].param == param) {
            return &block->settings.items[i];
        }
    }
    return NULL;
}

flwk_node *flwk_evaluate_setting(flwk_compiler *c, flwk_scope *scope, flwk_setting *setting) {
    const flwk_node *initial = default_of(c, setting->param);
    const flwk_statement *statement = setting->statement;
    setting->used = true;
    if (!initial) {
        return NULL;
    }
    const char *outer = c->property;
    c->property = statement->name.text;
    flwk_cursor at = {.scope = scope, .site = flwk_hash_string(scope->site, c->property)};
    flwk_node *value = flwk_fit_to_param(c, &at, statement->value, initial->type);
    c->property = outer;
    const flwk_param_info *param = setting->param->param;
    if (!value || flwk_is_constant(value)) {
        return value && flwk_check_range(c, param, value, statement->value->span) ? value : NULL;
    }
    if (setting->param->statement->low && !param->is_bool) {
        value = flwk_apply(&c->graph, FLWK_OP_CLAMP, value,
                           flwk_constant(&c->graph, value->type, param->low),
                           flwk_constant(&c->graph, value->type, param->high));
    }
    return flwk_name_after(value, statement);
}

flwk_node *flwk_read_param(flwk_compiler *c, flwk_cursor *at, flwk_declaration *declaration,
                           flwk_name name) {
    if (!flwk_may_change(c, at, name.span, name.text, "is a param, which a game may change")) {
        return NULL;
    }
    const flwk_context *context = at->scope->context;
    flwk_node *value = NULL;
    if (flwk_read_override(c, context, declaration, &value)) {
        return value;
    }
    if (flwk_play_of(c, context)->parent) {
        return flwk_read_played_param(c, context, declaration, &value) ? value
                                                                       : default_of(c, declaration);
    }
    const flwk_node *initial = flwk_declare_param(c, declaration);
    if (!initial) {
        return NULL;
    }
    if (flwk_stands_in(c, at->scope)) {
        return c->stand_ins->param(c, declaration);
    }
    flwk_range ranges[4];
    for (int i = 0; i < 4; i++) {
        ranges[i] = (flwk_range){declaration->param->low[i], declaration->param->high[i]};
    }
    value =
        flwk_param_node(&c->graph, declaration->number, initial->type, context->clock_rate, ranges);
    return flwk_name_after(value, declaration->statement);
}
