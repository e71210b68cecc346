/* Loads files with their imports, and finds names across them. */
#include "effect/modules.h"
#include "base/hash.h"
#include "effect/assets.h"
#include "syntax/parser.h"

#include <string.h>

enum { IMPORTS_IN_A_STEP = 32 };

/* Equal for two spellings of one path, so that files which import each other load once. */
uint64_t flwk_path_key(flwk_compiler *c, const char *path) {
    FLWK_ARRAY(uint64_t) folders = {0};
    size_t fixed = 1;
    FLWK_PUSH(c->arena, folders, path[0] == '/');
    while (*path) {
        size_t length = strcspn(path, "/\\");
        bool up = length == 2 && !strncmp(path, "..", 2);
        if (up && folders.count > fixed) {
            folders.count--;
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            uint64_t key = flwk_hash_bytes(folders.items[folders.count - 1], path, length);
            FLWK_PUSH(c->arena, folders, key);
            fixed += up;
        }
        path += length + (path[length] != '\0');
    }
    return folders.items[folders.count - 1];
}

flwk_module *flwk_load_module(flwk_compiler *c, flwk_module *from, const flwk_expr *written,
                              const char *verb) {
    if (written->kind != FLWK_EXPR_STRING) {
        return NULL;
    }
    const char *path = flwk_resolve_path(c, from, written->name.text);
    flwk_module *module = flwk_map_get(&c->modules, flwk_path_key(c, path));
    if (module) {
        return module;
    }
    if (c->module_count >= FLWK_MAX_FILES) {
        flwk_halt(c, NULL, written->span, "the effect reads more than the limit of 256 files");
    }
    flwk_asset asset = flwk_request(c, path, FLWK_ASSET_TEXT);
    if (!asset.bytes) {
        flwk_reject(c, NULL, written->span, NULL, "cannot %s '%s': %s", verb, path, asset.failure);
        return NULL;
    }
    if (asset.earlier_path) {
        module = flwk_map_get(&c->modules, flwk_path_key(c, asset.earlier_path));
        flwk_map_put(c->arena, &c->modules, flwk_path_key(c, path), module);
        return module;
    }
    return flwk_add_module(c, (flwk_source){path, asset.bytes, asset.size},
                           flwk_file_site(c, from, written->name.text));
}

flwk_module *flwk_new_module(flwk_compiler *c, flwk_source source) {
    flwk_module *module = FLWK_NEW(c->arena, flwk_module);
    module->source = source;
    module->file.module = module;
    module->file.properties = FLWK_NEW_ARRAY(c->arena, const flwk_statement *, FLWK_PROPERTY_TOTAL);
    return module;
}

flwk_module *flwk_add_module(flwk_compiler *c, flwk_source source, uint64_t site) {
    flwk_module *module = flwk_new_module(c, source);
    module->site = site;
    c->module_count++;
    c->effect->identity = flwk_hash_bulk(c->effect->identity, source.text, source.size);
    flwk_map_put(c->arena, &c->modules, flwk_path_key(c, source.path), module);
    flwk_tokens tokens = flwk_lex(c->arena, &module->source, 0, &c->diagnostics);
    c->token_count += tokens.list.count - 1;
    if (c->token_count > FLWK_MAX_TOKENS) {
        flwk_halt(c, NULL, (flwk_span){.source = &module->source},
                  "with this file, the effect passes the limit of 500,000 tokens");
    }
    const flwk_tree *tree = flwk_parse_tokens(c->arena, &tokens, &c->diagnostics);
    module->tree = tree;
    flwk_declare_all(c, module, tree);

    for (size_t i = 0; i < tree->statements.count; i++) {
        const flwk_statement *statement = &tree->statements.items[i];
        if (statement->kind != FLWK_STATEMENT_IMPORT) {
            continue;
        }
        flwk_module *imported = flwk_load_module(c, module, statement->value, "import");
        if (statement->name.text) {
            flwk_find_own(c, &module->file, FLWK_VALUES, statement->name.text)->aliased = imported;
        } else if (imported) {
            FLWK_PUSH(c->arena, module->imports, imported);
        } else {
            module->incomplete = true;
        }
        if (imported && !imported->alias) {
            imported->alias = statement->name.text;
        }
    }
    return module;
}

flwk_declaration *flwk_find_own(flwk_compiler *c, const void *owner, flwk_namespace space,
                                const char *name) {
    uint64_t key = flwk_name_key(owner, space, name);
    flwk_declaration *found = flwk_map_get(&c->names, key);
    if (!found && owner == &c->standard->file && flwk_parse_standard(c, key)) {
        found = flwk_map_get(&c->names, key);
    }
    return found;
}

static flwk_declaration *find_through_imports(flwk_compiler *c, flwk_module *module,
                                              flwk_namespace space, flwk_name name,
                                              const flwk_declaration *passed) {
    if (module->visit == c->visit) {
        return NULL;
    }
    module->visit = c->visit;
    c->steps += module->imports.count / IMPORTS_IN_A_STEP;
    flwk_declaration *own = flwk_find_own(c, &module->file, space, name.text);
    own = own == passed ? NULL : own;
    flwk_declaration *found = own;
    for (size_t i = 0; !own && i < module->imports.count; i++) {
        flwk_declaration *other =
            find_through_imports(c, module->imports.items[i], space, name, passed);
        if (found && other) {
            flwk_reject(c, NULL, name.span, NULL,
                        "'%s' is in both '%s' and '%s': import one of them with 'as'", name.text,
                        found->module->source.path, other->module->source.path);
        }
        found = found ? found : other;
    }
    return found;
}

flwk_declaration *flwk_find_other(flwk_compiler *c, flwk_module *module, flwk_namespace space,
                                  flwk_name name, const flwk_declaration *passed) {
    c->visit++;
    return find_through_imports(c, module, space, name, passed);
}

flwk_declaration *flwk_find(flwk_compiler *c, flwk_module *module, flwk_namespace space,
                            flwk_name name) {
    return flwk_find_other(c, module, space, name, NULL);
}

flwk_declaration *flwk_find_standard(flwk_compiler *c, const flwk_module *from,
                                     flwk_namespace space, const char *name) {
    return from->standard || name[0] != '_' ? flwk_find_own(c, &c->standard->file, space, name)
                                            : NULL;
}

static void offer_through_imports(flwk_compiler *c, flwk_module *module, flwk_namespace space,
                                  bool only_params, flwk_near_miss *miss) {
    if (module->visit == c->visit || !flwk_may_suggest(c)) {
        return;
    }
    module->visit = c->visit;
    for (size_t i = 0; i < module->declarations.count && flwk_may_suggest(c); i++) {
        const flwk_declaration *declaration = module->declarations.items[i];
        const char *name = declaration->statement->name.text;
        if (name && flwk_namespace_of(declaration->kind) == space &&
            (!only_params || declaration->kind == FLWK_DECLARES_PARAM)) {
            flwk_near_miss_offer(miss, name);
        }
    }
    for (size_t i = 0; i < module->imports.count; i++) {
        offer_through_imports(c, module->imports.items[i], space, only_params, miss);
    }
}

void flwk_offer_names(flwk_compiler *c, flwk_module *module, flwk_namespace space,
                      flwk_near_miss *miss) {
    c->visit++;
    offer_through_imports(c, module, space, false, miss);
}

void flwk_offer_params(flwk_compiler *c, flwk_module *module, flwk_near_miss *miss) {
    c->visit++;
    offer_through_imports(c, module, FLWK_VALUES, true, miss);
}
