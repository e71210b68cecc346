/* Files, their imports, and the names that they declare. */
#ifndef FLWK_EFFECT_MODULES_H
#define FLWK_EFFECT_MODULES_H

#include "effect/compiler.h"

/* modules.c */
uint64_t flwk_path_key(flwk_compiler *c, const char *path);
flwk_module *flwk_new_module(flwk_compiler *c, flwk_source source);
flwk_module *flwk_add_module(flwk_compiler *c, flwk_source source, uint64_t site);
flwk_declaration *flwk_find_own(flwk_compiler *c, const void *owner, flwk_namespace space,
                                const char *name);
flwk_declaration *flwk_find(flwk_compiler *c, flwk_module *module, flwk_namespace space,
                            flwk_name name);
flwk_declaration *flwk_find_other(flwk_compiler *c, flwk_module *module, flwk_namespace space,
                                  flwk_name name, const flwk_declaration *passed);
flwk_declaration *flwk_find_standard(flwk_compiler *c, const flwk_module *from,
                                     flwk_namespace space, const char *name);
void flwk_offer_names(flwk_compiler *c, flwk_module *module, flwk_namespace space,
                      flwk_near_miss *miss);
void flwk_offer_params(flwk_compiler *c, flwk_module *module, flwk_near_miss *miss);

/* modules.c: loads a file once, however often it is named. NULL where it cannot, as `verb` says. */
flwk_module *flwk_load_module(flwk_compiler *c, flwk_module *from, const flwk_expr *written,
                              const char *verb);

/* standard.c */
void flwk_load_standard(flwk_compiler *c);
bool flwk_parse_standard(flwk_compiler *c,
                         uint64_t key); /* the declaration with this name key, if any */
void flwk_offer_standard_names(flwk_compiler *c, flwk_namespace space, flwk_near_miss *miss);
const flwk_source *flwk_standard_sources(size_t *count);

/* declarations.c: the words that start blocks. */
typedef struct flwk_keyword {
    const char *word;
    flwk_declaration_kind kind;
    unsigned owner;
    const char *example;
} flwk_keyword;

const flwk_keyword *flwk_keywords(size_t *count);

/* declarations.c: checks a file's shape, and enters its names. */
void flwk_declare_all(flwk_compiler *c, flwk_module *module, const flwk_tree *tree);
void flwk_offer_properties(flwk_declaration_kind kind, flwk_near_miss *miss);
bool flwk_is_type_name(const char *name);
flwk_namespace flwk_namespace_of(flwk_declaration_kind kind);
uint64_t flwk_name_key(const void *owner, flwk_namespace space, const char *name);

/* declarations.c: whether a declaration or import that failed might have brought this name. */
bool flwk_may_be_declared(flwk_compiler *c, const flwk_module *module, const char *name);

#endif
