/* Finds what a name stands for: a let or an argument, then the file's, an import's, or
 * a built-in. */
#include "base/hash.h"
#include "base/text.h"
#include "effect/assets.h"
#include "effect/expressions.h"
#include "effect/modules.h"
#include "effect/stand_ins.h"

#include <string.h>

/* A let's value in one scope. It holds one random draw, however often it is read. */
typedef struct let_value {
    bool busy, reads_outside;
    flwk_value value;
} let_value;

static uint64_t pair_key(const void *a, const void *b) {
    return flwk_hash_add(flwk_hash_pointer(a), (uintptr_t)b);
}

flwk_scope *flwk_new_scope(flwk_compiler *c, flwk_declaration *declaration, flwk_context *context) {
    flwk_scope *scope = FLWK_NEW(c->arena, flwk_scope);
    uint64_t site = declaration->module->site;
    if (declaration->statement) {
        /* No name has a space, so the nameless camera shares its numbers with nothing. */
        const char *name = declaration->statement->name.text;
        site = flwk_hash_string(0, name && name[0] ? name : " ");
    }
    *scope = (flwk_scope){.declaration = declaration, .context = context, .site = site};
    return scope;
}

flwk_context *flwk_copy_context(flwk_compiler *c, const flwk_context *context) {
    flwk_context *copy = flwk_arena_copy(c->arena, context, sizeof *context);
    copy->of_file = NULL;
    return copy;
}

flwk_scope *flwk_file_scope(flwk_compiler *c, flwk_module *module, flwk_context *context) {
    if (context->draft) {
        if (!context->of_file) {
            context->of_file = flwk_copy_context(c, context);
            context->of_file->draft = NULL;
        }
        context = context->of_file;
    }
    flwk_scope *scope = flwk_map_get(&c->scopes, pair_key(module, context));
    if (!scope) {
        scope = flwk_new_scope(c, &module->file, context);
        flwk_map_put(c->arena, &c->scopes, pair_key(module, context), scope);
    }
    return scope;
}

flwk_node *flwk_name_after(flwk_node *node, const flwk_statement *statement) {
    if (node && !node->name && flwk_label(node, statement->name.text)->name) {
        node->comment = statement->comment;
    }
    return node;
}

flwk_value flwk_read_let(flwk_compiler *c, flwk_scope *scope, flwk_declaration *let,
                         flwk_span use) {
    const flwk_statement *statement = let->statement;
    uint64_t key = pair_key(scope, let) + c->effect->color_space;
    let_value *known = flwk_map_get(&c->lets, key);
    flwk_cursor at = {.scope = scope,
                      .site = flwk_hash_string(scope->site + 1, statement->name.text),
                      .let = let};
    if (known) {
        if (known->busy) {
            flwk_reject(c, &at, use, NULL, "'%s' depends on itself", statement->name.text);
        }
        c->outside_reads += known->reads_outside;
        return known->value;
    }
    known = flwk_arena_copy(c->arena, &(let_value){.busy = true}, sizeof *known);
    flwk_map_put(c->arena, &c->lets, key, known);
    let->used = true;
    size_t reads = c->outside_reads;
    flwk_value value = flwk_evaluate(c, &at, statement->value);
    *known = (let_value){.value = value, .reads_outside = reads != c->outside_reads};
    if (known->value.kind == FLWK_VALUE_NODE) {
        known->value.node = flwk_stands_in(c, scope)
                                ? c->stand_ins->let(c, let, known->value.node)
                                : flwk_name_after(known->value.node, statement);
    }
    return known->value;
}

static flwk_value read_asset(flwk_compiler *c, flwk_cursor *at, flwk_declaration *asset,
                             flwk_name name) {
    flwk_color_space space = asset->kind == FLWK_DECLARES_MESH ? 0 : c->effect->color_space;
    if (asset->busy) {
        flwk_reject(c, at, name.span, NULL, "'%s' depends on itself", name.text);
    } else if (!asset->resolved[space]) {
        const char *outer = c->property;
        asset->busy = true;
        flwk_link(c, asset);
        asset->values[space] =
            asset->kind == FLWK_DECLARES_MESH
                ? flwk_make_mesh(c, flwk_canvas_scope(c, asset), asset->statement->value)
            : asset->kind == FLWK_DECLARES_BACKDROP ? flwk_make_backdrop(c, asset)
                                                    : flwk_make_texture(c, asset);
        asset->busy = false;
        asset->resolved[space] = true;
        c->property = outer;
    }
    return asset->values[space];
}

flwk_value flwk_read_declaration(flwk_compiler *c, flwk_cursor *at, flwk_declaration *declaration,
                                 flwk_name name) {
    switch (declaration->kind) {
    case FLWK_DECLARES_LET:
        return flwk_read_let(c, flwk_file_scope(c, declaration->module, at->scope->context),
                             declaration, name.span);
    case FLWK_DECLARES_PARAM: return flwk_node_value(flwk_read_param(c, at, declaration, name));
    case FLWK_DECLARES_ALIAS:
        if (declaration->aliased) {
            flwk_reject(c, at, name.span, NULL, "'%s' is a file: write '%s.name'", name.text,
                        name.text);
        }
        return FLWK_NO_VALUE;
    default: return read_asset(c, at, declaration, name);
    }
}

static const flwk_value *find_argument(const flwk_scope *scope, const char *name) {
    const flwk_statement *owner = scope->declaration->statement;
    for (size_t i = 0; owner && i < scope->argument_count; i++) {
        if (flwk_is_word(owner->parameters.items[i].name.text, name)) {
            return &scope->arguments[i];
        }
    }
    return NULL;
}

static flwk_declaration *find_local_let(flwk_compiler *c, const flwk_scope *scope, const char *name,
                                        const flwk_declaration *passed) {
    const flwk_statement *owner = scope->declaration->statement;
    bool in_default = owner && scope->arguments && scope->argument_count < owner->parameters.count;
    bool only_returns = owner && scope->declaration->result && owner->body.count == 1;
    return owner && !in_default && !only_returns ? flwk_find_let(c, scope, name, passed) : NULL;
}

static bool is_local(flwk_compiler *c, const flwk_scope *scope, const char *name) {
    return find_argument(scope, name) || find_local_let(c, scope, name, NULL);
}

bool flwk_is_value(flwk_compiler *c, flwk_scope *scope, flwk_name name) {
    return is_local(c, scope, name.text) ||
           flwk_find(c, scope->declaration->module, FLWK_VALUES, name) ||
           flwk_find_builtin_value(name.text);
}

flwk_declaration *flwk_alias_of(flwk_compiler *c, flwk_scope *scope, const flwk_expr *expr) {
    flwk_module *module = NULL;
    if (expr->kind == FLWK_EXPR_MEMBER) {
        const flwk_declaration *outer = flwk_alias_of(c, scope, expr->operands[0]);
        module = outer ? outer->aliased : NULL;
    } else if (expr->kind == FLWK_EXPR_NAME && !is_local(c, scope, expr->name.text)) {
        module = scope->declaration->module;
    }
    flwk_declaration *declaration = module ? flwk_find(c, module, FLWK_VALUES, expr->name) : NULL;
    return declaration && declaration->kind == FLWK_DECLARES_ALIAS ? declaration : NULL;
}

static const char *nearest_value(flwk_compiler *c, const flwk_scope *scope, const char *typed) {
    flwk_near_miss miss = {.typed = typed};
    const flwk_statement *owner = scope->declaration->statement;
    for (size_t i = 0; owner && i < scope->argument_count; i++) {
        flwk_near_miss_offer(&miss, owner->parameters.items[i].name.text);
    }
    for (size_t i = 0; owner && i < owner->body.count && flwk_may_suggest(c); i++) {
        if (owner->body.items[i].kind == FLWK_STATEMENT_LET &&
            strcmp(owner->body.items[i].name.text, typed) != 0) {
            flwk_near_miss_offer(&miss, owner->body.items[i].name.text);
        }
    }
    flwk_offer_names(c, scope->declaration->module, FLWK_VALUES, &miss);
    flwk_offer_standard_names(c, FLWK_VALUES, &miss);
    size_t count;
    const flwk_builtin_value *builtins = flwk_builtin_values(&count);
    for (size_t i = 0; i < count; i++) {
        flwk_near_miss_offer(&miss, builtins[i].name);
    }
    return miss.best;
}

static void reject_name(flwk_compiler *c, flwk_cursor *at, flwk_name name) {
    flwk_declaration *owner = at->scope->declaration;
    bool lacks_base = owner->linked && !owner->base;
    if (flwk_may_be_declared(c, owner->module, name.text) || lacks_base || c->muted) {
        return;
    }
    for (size_t id = 0; owner->properties && id < FLWK_PROPERTY_TOTAL; id++) {
        bool is_set = owner->properties[id] || owner->module->file.properties[id];
        if (is_set && !strcmp(flwk_properties[id].name, name.text)) {
            flwk_reject(c, at, name.span, NULL,
                        "'%s' is a property, not a variable: name its value with 'let', and use "
                        "that in both places",
                        name.text);
            return;
        }
    }
    if (at->let && !strcmp(at->let->statement->name.text, name.text)) {
        flwk_reject(c, at, name.span, NULL, "'%s' depends on itself", name.text);
    } else if (flwk_find(c, owner->module, FLWK_CALLABLES, name) ||
               flwk_find_standard(c, owner->module, FLWK_CALLABLES, name.text) ||
               flwk_is_builtin_function(name.text)) {
        flwk_reject(c, at, name.span, NULL, "'%s' is no value: call it, as in %s(...)", name.text,
                    name.text);
    } else {
        flwk_reject(c, at, name.span, nearest_value(c, at->scope, name.text), "unknown name '%s'",
                    name.text);
    }
}

flwk_value flwk_evaluate_name(flwk_compiler *c, flwk_cursor *at, flwk_name name) {
    flwk_scope *scope = at->scope;
    flwk_module *module = scope->declaration->module;
    flwk_declaration *found = find_local_let(c, scope, name.text, at->let);
    if (found) {
        return flwk_read_let(c, flwk_scope_as(c, scope, found->owner), found, name.span);
    }
    const flwk_value *argument = find_argument(scope, name.text);
    if (argument) {
        return *argument;
    }
    found = flwk_find(c, module, FLWK_VALUES, name);
    found =
        found && found != at->let ? found : flwk_find_standard(c, module, FLWK_VALUES, name.text);
    c->outside_reads += !found || !found->module->standard;
    if (found) {
        return flwk_read_declaration(c, at, found, name);
    }
    if (flwk_stands_in(c, scope)) {
        return c->stand_ins->builtin_value(c, at, name);
    }
    const flwk_builtin_value *builtin = flwk_find_builtin_value(name.text);
    if (builtin) {
        return flwk_node_value(flwk_read_builtin(c, at, builtin, name.span));
    }
    if (module->standard && !strncmp(name.text, "_scene_", strlen("_scene_"))) {
        return flwk_read_scene(c, at, name);
    }
    if (module->standard) {
        return flwk_node_value(flwk_read_private_input(c, at, name));
    }
    reject_name(c, at, name);
    return FLWK_NO_VALUE;
}
