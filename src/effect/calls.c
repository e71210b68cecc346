/* Calls functions by inlining them. Where a shader would lose nothing, the call is kept as well. */
#include "base/hash.h"
#include "effect/expressions.h"
#include "effect/modules.h"
#include "effect/stand_ins.h"

#include <string.h>

flwk_declaration *flwk_find_callable(flwk_compiler *c, flwk_cursor *at, const flwk_expr *callee) {
    flwk_module *module = at->scope->declaration->module;
    if (callee->kind == FLWK_EXPR_MEMBER) {
        const flwk_declaration *alias = flwk_alias_of(c, at->scope, callee->operands[0]);
        return alias && alias->aliased ? flwk_find(c, alias->aliased, FLWK_CALLABLES, callee->name)
                                       : NULL;
    }
    if (callee->kind != FLWK_EXPR_NAME) {
        return NULL;
    }
    flwk_declaration *own = flwk_find(c, module, FLWK_CALLABLES, callee->name);
    return own || module == c->standard
               ? own
               : flwk_find_standard(c, module, FLWK_CALLABLES, callee->name.text);
}

/* What GLSL's, HLSL's and Unity's functions are called here, where spelling would not lead
 * to it. */
static const char *counterpart_of(const char *name) {
    static const char *const pairs[][2] = {
        {"lerp", "mix"},          {"texture", "sample"},    {"texture2D", "sample"},
        {"textureLod", "sample"}, {"tex2D", "sample"},      {"texelFetch", "texel"},
        {"int", "trunc"},         {"ivec2", "vec2"},        {"float2", "vec2"},
        {"float3", "vec3"},       {"float4", "vec4"},       {"fmod", "mod"},
        {"rand", "random"},       {"rsqrt", "inversesqrt"}, {"ddx", "dFdx"},
        {"ddy", "dFdy"},          {"mat2", "rotate"},       {"mat3", "rotate_euler"},
    };
    for (size_t i = 0; i < FLWK_COUNT(pairs); i++) {
        if (!strcmp(pairs[i][0], name)) {
            return pairs[i][1];
        }
    }
    return NULL;
}

void flwk_reject_callee(flwk_compiler *c, flwk_cursor *at, const flwk_expr *callee,
                        const char *wanted) {
    flwk_module *module = at->scope->declaration->module;
    flwk_near_miss miss = {.typed = callee->name.text};
    if (callee->kind == FLWK_EXPR_NAME) {
        flwk_offer_names(c, module, FLWK_CALLABLES, &miss);
        if (!strcmp(wanted, "mesh")) {
            flwk_offer_names(c, module, FLWK_VALUES, &miss);
        }
        if (strcmp(wanted, "material") != 0) {
            flwk_offer_standard_names(c, FLWK_CALLABLES, &miss);
            flwk_offer_builtin_functions(&miss);
        }
        const char *counterpart = strcmp(wanted, "function") ? NULL : counterpart_of(miss.typed);
        miss.best = counterpart ? counterpart : miss.best;
    } else if (callee->kind == FLWK_EXPR_MEMBER) {
        const flwk_declaration *alias = flwk_alias_of(c, at->scope, callee->operands[0]);
        if (alias && !alias->aliased) {
            return;
        }
        if (alias) {
            flwk_offer_names(c, alias->aliased, FLWK_CALLABLES, &miss);
        }
    } else {
        if (callee->kind != FLWK_EXPR_ERROR) {
            flwk_reject(c, at, callee->span, NULL, "the name of a %s is needed here", wanted);
        }
        return;
    }
    if (!flwk_may_be_declared(c, module, miss.typed)) {
        flwk_reject(c, at, callee->name.span, miss.best, "unknown %s '%s'", wanted, miss.typed);
    }
}

static flwk_value *new_arguments(flwk_compiler *c, const flwk_declaration *callee) {
    return FLWK_NEW_ARRAY(c->arena, flwk_value, callee->statement->parameters.count);
}

static flwk_scope *enter(flwk_compiler *c, const flwk_cursor *at, flwk_declaration *callee,
                         flwk_span span, flwk_value *arguments) {
    flwk_scope *scope = FLWK_NEW(c->arena, flwk_scope);
    callee->used = true;
    *scope =
        (flwk_scope){.declaration = callee,
                     .context = at->scope->context,
                     .arguments = arguments,
                     .site = flwk_hash_add(~at->site, (uint64_t)at->draws),
                     .caller = at->scope,
                     .call = at->scope->declaration->module->standard ? at->scope->call : span};
    return scope;
}

static bool would_recurse(flwk_compiler *c, flwk_cursor *at, const flwk_declaration *callee,
                          flwk_span span) {
    for (const flwk_scope *outer = at->scope; outer; outer = outer->caller) {
        if (outer->declaration == callee) {
            flwk_reject(c, at, span, NULL, "'%s' calls itself, and there is no recursion",
                        callee->statement->name.text);
            return true;
        }
    }
    return false;
}

flwk_scope *flwk_enter_call(flwk_compiler *c, flwk_cursor *at, flwk_declaration *callee,
                            const flwk_expr *call) {
    flwk_value *arguments = new_arguments(c, callee);
    flwk_span span = flwk_callee_of(call)->span;
    uint32_t given = 0;
    if (!flwk_bind_values(c, at, call, callee, arguments, &given) ||
        would_recurse(c, at, callee, span)) {
        return NULL;
    }
    flwk_scope *scope = enter(c, at, callee, span, arguments);
    return flwk_fill_defaults(c, scope, arguments, given) ? scope : NULL;
}

flwk_value flwk_evaluate_return(flwk_compiler *c, flwk_scope *scope) {
    flwk_cursor inside = {.scope = scope, .site = scope->site};
    const flwk_statement *result = scope->declaration->result;
    return result ? flwk_evaluate(c, &inside, result->value) : FLWK_NO_VALUE;
}

/* The function on placeholders of these types. It has no `result` if it reads anything else. */
static const flwk_function *template_of(flwk_compiler *c, const flwk_scope *scope,
                                        flwk_node *const *arguments) {
    const flwk_statement *statement = scope->declaration->statement;
    uint64_t key = (uintptr_t)statement + c->effect->color_space;
    for (size_t i = 0; i < statement->parameters.count; i++) {
        key = flwk_hash_add(key, arguments[i]->type);
    }
    flwk_function *function = flwk_map_get(&c->templates, key);
    if (function) {
        return function;
    }
    function = FLWK_NEW(c->arena, flwk_function);
    *function = (flwk_function){.name = statement->name.text,
                                .comment = statement->comment,
                                .standard = scope->declaration->module->standard};
    flwk_map_put(c->arena, &c->templates, key, function);

    flwk_value *placeholders = new_arguments(c, scope->declaration);
    for (size_t i = 0; i < statement->parameters.count; i++) {
        placeholders[i] = flwk_node_value(flwk_argument_node(
            &c->graph, arguments[i]->type, statement->parameters.items[i].name.text));
        FLWK_PUSH(c->arena, function->arguments, placeholders[i].node);
    }
    flwk_scope *inside = flwk_new_scope(c, scope->declaration, &c->template);
    inside->arguments = placeholders;
    inside->argument_count = statement->parameters.count;
    inside->call = scope->call;
    c->muted++;
    flwk_value result = flwk_evaluate_return(c, inside);
    c->muted--;
    if (result.kind == FLWK_VALUE_NODE) {
        flwk_finish_function(&c->graph, function, result.node);
    }
    return function;
}

static bool may_reach_a_shader(const flwk_scope *scope) {
    flwk_phase phase = scope->context->phase;
    return phase != FLWK_PHASE_CANVAS && phase != FLWK_PHASE_CHECK;
}

static flwk_node *keep_call(flwk_compiler *c, const flwk_scope *scope, flwk_node *inlined) {
    if (inlined->rate < FLWK_RATE_PARTICLE || !may_reach_a_shader(scope)) {
        return inlined;
    }
    flwk_node *arguments[FLWK_MAX_PARAMETERS];
    int count = (int)scope->declaration->statement->parameters.count;
    for (int i = 0; i < count; i++) {
        if (scope->arguments[i].kind != FLWK_VALUE_NODE) {
            return inlined;
        }
        arguments[i] = scope->arguments[i].node;
    }
    if (!flwk_worth_calling(&c->graph, inlined, arguments, count)) {
        return inlined;
    }
    const flwk_function *function = template_of(c, scope, arguments);
    return function->result ? flwk_call(&c->graph, function, arguments, inlined) : inlined;
}

static flwk_value inline_call(flwk_compiler *c, flwk_scope *scope) {
    size_t poles = c->graph.poles;
    bool inlines = !flwk_stands_in(c, scope);
    flwk_value result = inlines ? flwk_evaluate_return(c, scope) : c->stand_ins->call(c, scope);
    /* A call would bring back the divisions by zero that inlining has removed. */
    bool may_keep = inlines && result.kind == FLWK_VALUE_NODE && c->graph.poles == poles;
    return may_keep ? flwk_node_value(keep_call(c, scope, result.node)) : result;
}

/* A call that read only its arguments, with what it counted toward. */
typedef struct known_call {
    flwk_node *result;
    size_t steps, poles;
} known_call;

/* 0 for a call that is never remembered. */
static uint64_t call_key(const flwk_compiler *c, const flwk_scope *scope) {
    uint64_t key = flwk_hash_add(2u * c->effect->color_space + may_reach_a_shader(scope),
                                 (uintptr_t)scope->declaration);
    for (size_t i = 0; i < scope->argument_count; i++) {
        if (scope->arguments[i].kind != FLWK_VALUE_NODE) {
            return 0;
        }
        key = flwk_hash_add(key, (uintptr_t)scope->arguments[i].node);
    }
    return c->stand_ins ? 0 : key;
}

/* Blocks ask for the same rotations and curves again and again, so each is inlined only once. */
static flwk_value recall_or_inline(flwk_compiler *c, flwk_scope *scope) {
    uint64_t key = call_key(c, scope);
    const known_call *known = key ? flwk_map_get(&c->calls, key) : NULL;
    if (known) {
        c->steps += known->steps;
        c->graph.poles += known->poles;
        return flwk_node_value(known->result);
    }
    size_t steps = c->steps, poles = c->graph.poles, reads = c->outside_reads,
           rejections = c->rejections;
    flwk_value result = inline_call(c, scope);
    if (key && result.kind == FLWK_VALUE_NODE && reads == c->outside_reads &&
        rejections == c->rejections && !c->muted) {
        known_call *call = FLWK_NEW(c->arena, known_call);
        *call = (known_call){result.node, c->steps - steps, c->graph.poles - poles};
        flwk_map_put(c->arena, &c->calls, key, call);
    }
    return result;
}

static flwk_value run(flwk_compiler *c, flwk_cursor *at, flwk_scope *scope) {
    flwk_value result = recall_or_inline(c, scope);
    /* Only calls that draw are counted, so wrapping a term in a function reshuffles nothing. */
    at->draws += scope->drew;
    at->scope->drew |= scope->drew;
    return result;
}

flwk_value flwk_evaluate_call(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    const flwk_expr *callee = flwk_callee_of(call);
    flwk_declaration *function = flwk_find_callable(c, at, callee);
    if (function && function->kind == FLWK_DECLARES_MATERIAL) {
        /* A material called `noise` or `ring` leaves the function of that name in reach. */
        flwk_declaration *hidden =
            flwk_find_standard(c, function->module, FLWK_CALLABLES, callee->name.text);
        if (!hidden && !flwk_is_builtin_function(callee->name.text)) {
            flwk_reject(c, at, callee->span, NULL,
                        "'%s' is a material: use it as 'material = %s(...)'", callee->name.text,
                        callee->name.text);
            return FLWK_NO_VALUE;
        }
        function = hidden;
    }
    if (function) {
        flwk_scope *scope = flwk_enter_call(c, at, function, call);
        return scope ? run(c, at, scope) : FLWK_NO_VALUE;
    }
    if (callee->kind == FLWK_EXPR_NAME && flwk_is_builtin_function(callee->name.text)) {
        return flwk_stands_in(c, at->scope) ? c->stand_ins->builtin_call(c, at, call)
                                            : flwk_call_builtin(c, at, call);
    }
    flwk_reject_callee(c, at, callee, "function");
    for (size_t i = 0; i < call->arguments.count; i++) {
        flwk_evaluate(c, at, call->arguments.items[i].value); /* for the errors in it */
    }
    return FLWK_NO_VALUE;
}

flwk_value flwk_invoke(flwk_compiler *c, flwk_cursor *at, flwk_declaration *function,
                       flwk_span span, flwk_node *const *arguments, size_t count) {
    if (would_recurse(c, at, function, span)) {
        return FLWK_NO_VALUE;
    }
    flwk_value *values = new_arguments(c, function);
    for (size_t i = 0; i < count; i++) {
        values[i] = flwk_node_value(arguments[i]);
    }
    flwk_scope *scope = enter(c, at, function, span, values);
    return flwk_fill_defaults(c, scope, values, (1u << count) - 1) ? run(c, at, scope)
                                                                   : FLWK_NO_VALUE;
}

flwk_scope flwk_standard_scope(flwk_compiler *c, const flwk_scope *scope) {
    flwk_scope outer = {
        .declaration = &c->standard->file, .context = scope->context, .call = scope->call};
    if (!outer.call.source && c->main) {
        outer.call = scope->declaration->statement ? scope->declaration->statement->name.span
                                                   : (flwk_span){&c->main->source, 0, 0};
    }
    return outer;
}

flwk_node *flwk_call_standard(flwk_compiler *c, flwk_scope *scope, const char *name,
                              flwk_node *const *arguments, size_t count) {
    /* A scope of its own, because std/ may itself be the caller. */
    flwk_scope outer = flwk_standard_scope(c, scope);
    flwk_cursor at = {.scope = &outer};
    return flwk_invoke(c, &at, flwk_find_own(c, &c->standard->file, FLWK_CALLABLES, name),
                       outer.call, arguments, count)
        .node;
}
