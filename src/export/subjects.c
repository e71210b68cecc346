/* Lists what can be exported: materials, with those of imports, and then blocks. */
#include "base/hash.h"
#include "effect/expressions.h"
#include "export/exporter.h"

#include <string.h>

typedef struct listing {
    flwk_compiler *c;
    flwk_subjects subjects;
    flwk_map seen; /* modules and names */
} listing;

static void add(listing *l, const char *name, flwk_declaration *declaration, flwk_draft *draft) {
    if (flwk_map_add(l->c->arena, &l->seen, flwk_hash_string(0, name))) {
        FLWK_PUSH(l->c->arena, l->subjects, (flwk_subject){name, declaration, draft});
    }
}

/* The first emitter that uses it, or else the first block. */
static flwk_draft *find_user(flwk_compiler *c, const flwk_declaration *material) {
    flwk_draft *user = NULL;
    for (size_t i = 0; i < c->drafts.count && !flwk_is_emitter(user); i++) {
        flwk_draft *draft = c->drafts.items[i];
        if (draft->block && !draft->play->parent && (!user || flwk_is_emitter(draft)) &&
            flwk_material_of(c, draft) == material) {
            user = draft;
        }
    }
    return user;
}

static void add_materials(listing *l, const flwk_module *module, const char *prefix) {
    if (!flwk_map_add(l->c->arena, &l->seen, flwk_hash_pointer(module))) {
        return;
    }
    for (size_t i = 0; i < module->declarations.count; i++) {
        flwk_declaration *material = module->declarations.items[i];
        if (material->kind == FLWK_DECLARES_MATERIAL) {
            add(l, flwk_arena_format(l->c->arena, "%s%s", prefix, material->statement->name.text),
                material, NULL);
        }
    }
    for (size_t i = 0; i < module->imports.count; i++) {
        add_materials(l, module->imports.items[i], prefix);
    }
    for (size_t i = 0; i < module->declarations.count; i++) {
        const flwk_declaration *alias = module->declarations.items[i];
        if (alias->kind == FLWK_DECLARES_ALIAS) {
            add_materials(
                l, alias->aliased,
                flwk_arena_format(l->c->arena, "%s%s.", prefix, alias->statement->name.text));
        }
    }
}

flwk_subjects flwk_list_subjects(flwk_compiler *c) {
    listing l = {.c = c};
    add_materials(&l, c->main, "");
    for (size_t i = 0; i < c->drafts.count; i++) {
        flwk_draft *draft = c->drafts.items[i];
        if (draft->block) {
            add(&l, draft->block->shader.name, draft->declaration, draft);
        }
    }
    return l.subjects;
}

bool flwk_find_subject(flwk_compiler *c, const char *name, flwk_subject *subject) {
    flwk_subjects subjects = flwk_list_subjects(c);
    flwk_near_miss miss = {.typed = name};
    for (size_t i = 0; i < subjects.count; i++) {
        *subject = subjects.items[i];
        if (!strcmp(subject->name, name)) {
            subject->draft = subject->draft ? subject->draft : find_user(c, subject->declaration);
            return true;
        }
        flwk_near_miss_offer(&miss, subject->name);
    }
    flwk_source *whole_file = FLWK_NEW(c->arena, flwk_source);
    whole_file->path = c->main->source.path;
    flwk_reject(c, NULL, (flwk_span){.source = whole_file}, miss.best,
                "there is no material, layer, object or emitter '%s'", name);
    return false;
}
