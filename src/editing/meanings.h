/* What names stand for, and the forms of expression that an editor has widgets for. */
#ifndef FLWK_EDITING_MEANINGS_H
#define FLWK_EDITING_MEANINGS_H

#include "editing/document.h"

/* What a call takes. Any of its texts but the name may be NULL. */
typedef struct flwk_call_input {
    const char *name, *type, *initial;
    bool optional;
    flwk_range range; /* where its ends differ, of whole numbers */
} flwk_call_input;

typedef struct flwk_meaning {
    const char *kind; /* NULL where there is none */
    const char *name, *type, *doc, *file;
    flwk_declaration *declaration;
    bool callable;
    FLWK_ARRAY(flwk_call_input) inputs;
} flwk_meaning;

typedef FLWK_ARRAY(flwk_meaning) flwk_meanings;

/* vocabulary.c */
flwk_meaning flwk_declared_meaning(flwk_query *q, flwk_declaration *declaration);
flwk_meaning flwk_value_meaning(const flwk_builtin_value *value);
flwk_meaning flwk_property_meaning(const flwk_property *property);
void flwk_list_builtin_functions(flwk_query *q, flwk_meanings *list);
void flwk_list_operators(flwk_query *q, flwk_meanings *list);
void flwk_list_standard(flwk_query *q, flwk_meanings *list);
void flwk_list_declared(flwk_query *q, flwk_module *module, flwk_meanings *list);
flwk_meaning flwk_pick_meaning(const flwk_meanings *list, const char *name);
bool flwk_is_easing(const flwk_meaning *meaning);
bool flwk_makes_mesh(const flwk_meaning *meaning);

/* vocabulary.c: the words, shapes or steps that only this property knows. */
void flwk_list_choices(flwk_query *q, const flwk_property *property, flwk_meanings *list);
bool flwk_takes_words(const flwk_property *property);

/* vocabulary.c: writes the fields of an open object. */
void flwk_put_meaning(flwk_query *q, const flwk_meaning *meaning);
void flwk_put_meanings(flwk_query *q, const char *key, const flwk_meanings *list);

/* meanings.c: the bit of flwk_owner that a block or the file has; 0 for anything else. */
unsigned flwk_owner_of(const flwk_site *block);
const flwk_property *flwk_property_named(const flwk_site *block, const char *name);

/* meanings.c: the property whose statement a site is, or stands in; or NULL. */
const flwk_property *flwk_property_of(flwk_query *q, const flwk_site *site);

/* meanings.c: the file whose params a block may set, or NULL. */
flwk_module *flwk_settable_module(flwk_query *q, const flwk_site *block);
struct flwk_draft *flwk_draft_of(flwk_query *q, const flwk_site *block);

/* meanings.c: what a statement's name, or an expression's name or callee, stands for. */
flwk_meaning flwk_meaning_of(flwk_query *q, const flwk_site *site);
flwk_meaning flwk_callable_named(flwk_query *q, const char *name);
flwk_meaning flwk_easing_meaning(flwk_query *q, const flwk_argument *argument);

/* meanings.c: which of a call's arguments gives an input, or the count of them for none. */
size_t flwk_argument_for(const flwk_expr *call, size_t input, const char *name);

/* forms.c */
bool flwk_read_number(const flwk_expr *expr, double *number);
bool flwk_in_degrees(const flwk_expr *expr);
int flwk_vector_size(const flwk_expr *expr); /* 0 unless it is a vector of plain numbers */
bool flwk_is_literal(const flwk_expr *expr);
const char *flwk_type_of(const flwk_site *site); /* NULL where the checker found none */
double flwk_key_place(flwk_query *q, const flwk_expr *call, size_t argument);
void flwk_put_expr(flwk_query *q, const char *key, const flwk_expr *expr, bool deep);

/* preview.c: sets `shown` throughout a top statement, with built-in values left as placeholders. */
void flwk_preview(flwk_query *q, const flwk_site *top);
flwk_scope *flwk_preview_scope(flwk_query *q, const flwk_site *top);

/* preview.c: a block's colour and alpha as one vec4, with its material's; or NULL. */
flwk_node *flwk_preview_look(flwk_query *q, const flwk_site *top);
flwk_node *flwk_preview_standard(flwk_query *q, const char *text);

#endif
