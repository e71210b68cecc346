/* Evaluates properties and expressions to values. */
#ifndef FLWK_EFFECT_EXPRESSIONS_H
#define FLWK_EFFECT_EXPRESSIONS_H

#include "effect/compiler.h"

/* properties.c: a property that is missing or wrong gives its default. */
typedef FLWK_ARRAY(const char *) flwk_words;
flwk_words flwk_split_words(flwk_arena *arena, const char *text);
flwk_cursor flwk_enter_property(flwk_compiler *c, flwk_scope *scope, flwk_property_id id);
flwk_node *flwk_finite(flwk_compiler *c, flwk_cursor *at, flwk_node *node, flwk_span span);
flwk_node *flwk_property_node(flwk_compiler *c, flwk_scope *scope, flwk_property_id id);
const flwk_node *flwk_property_constant(flwk_compiler *c, flwk_declaration *declaration,
                                        flwk_property_id id);
int flwk_property_word(flwk_compiler *c, const flwk_declaration *declaration, flwk_property_id id);

/* properties.c: which of some words, split by spaces, an expression is; -1 for none. */
int flwk_read_word(flwk_compiler *c, const flwk_expr *expr, const char *property,
                   const char *choices);

/* properties.c: a constant from `low` to `high`; infinite where it is missing and has
 * no default. */
double flwk_property_number(flwk_compiler *c, flwk_declaration *declaration, flwk_property_id id,
                            double low, double high);

/* evaluate.c */
flwk_value flwk_evaluate(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr);
flwk_node *flwk_evaluate_node(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr);
flwk_node *flwk_checked_apply(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_op op,
                              flwk_node **operands);
const char *flwk_describe_value(flwk_value value);

/* names.c */
flwk_scope *flwk_new_scope(flwk_compiler *c, flwk_declaration *declaration, flwk_context *context);
flwk_context *flwk_copy_context(flwk_compiler *c, const flwk_context *context);
flwk_scope *flwk_file_scope(flwk_compiler *c, flwk_module *module, flwk_context *context);
flwk_value flwk_evaluate_name(flwk_compiler *c, flwk_cursor *at, flwk_name name);
flwk_value flwk_read_declaration(flwk_compiler *c, flwk_cursor *at, flwk_declaration *declaration,
                                 flwk_name name);
flwk_value flwk_read_let(flwk_compiler *c, flwk_scope *scope, flwk_declaration *let, flwk_span use);
bool flwk_is_value(flwk_compiler *c, flwk_scope *scope, flwk_name name);
flwk_declaration *flwk_alias_of(flwk_compiler *c, flwk_scope *scope, const flwk_expr *expr);
flwk_node *flwk_name_after(flwk_node *node, const flwk_statement *statement);

/* params.c */
flwk_node *flwk_declare_param(flwk_compiler *c, flwk_declaration *declaration);
flwk_setting *flwk_setting_for(const flwk_declaration *block, const flwk_declaration *param);
flwk_node *flwk_evaluate_setting(flwk_compiler *c, flwk_scope *scope, flwk_setting *setting);
flwk_node *flwk_read_param(flwk_compiler *c, flwk_cursor *at, flwk_declaration *declaration,
                           flwk_name name);

/* inheritance.c: finds a declaration's base, if it has one, and takes over its properties. */
void flwk_link(flwk_compiler *c, flwk_declaration *declaration);

/* inheritance.c: which of a block and its bases set a property, and a scope as its text sees it. */
flwk_declaration *flwk_author_of(flwk_declaration *declaration, flwk_property_id id);
flwk_scope *flwk_scope_as(flwk_compiler *c, flwk_scope *scope, const flwk_declaration *author);

/* inheritance.c: a let of the scope's block or its bases, or an heir's that overrides it. In
 * `let uv = uv * 2` the let itself is `passed`, and the right side is the outer name. */
flwk_declaration *flwk_find_let(flwk_compiler *c, const flwk_scope *scope, const char *name,
                                const flwk_declaration *passed);

/* inheritance.c: gives a block's new scope a context in which its overrides hold. */
void flwk_apply_overrides(flwk_compiler *c, flwk_scope *scope);
bool flwk_read_override(flwk_compiler *c, const flwk_context *context,
                        const flwk_declaration *param, flwk_node **value);
void flwk_check_overrides(flwk_compiler *c, const flwk_declaration *heir);
flwk_declaration *flwk_find_setting_param(flwk_compiler *c, const flwk_declaration *block,
                                          flwk_module *module, flwk_name name);

/* clocks.c */
flwk_node *flwk_block_time(flwk_compiler *c, const flwk_context *context);
flwk_node *flwk_real_time(flwk_compiler *c, const flwk_context *context);
flwk_node *flwk_block_index(flwk_compiler *c, const flwk_context *context);
flwk_node *flwk_random(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_type type);

/* inputs.c: the names that are in scope without being declared. */
typedef struct flwk_builtin_value {
    const char *name;
    flwk_type type;
    unsigned phases;    /* where it can be read, one bit each */
    unsigned owners;    /* which blocks have it; 0 for anything */
    const char *nature; /* why not elsewhere */
    const char *meaning;
} flwk_builtin_value;

const flwk_builtin_value *flwk_builtin_values(size_t *count);
const flwk_builtin_value *flwk_find_builtin_value(const char *name);
flwk_node *flwk_read_builtin(flwk_compiler *c, flwk_cursor *at, const flwk_builtin_value *builtin,
                             flwk_span span);
flwk_node *flwk_read_private_input(flwk_compiler *c, flwk_cursor *at, flwk_name name);
bool flwk_may_change(flwk_compiler *c, flwk_cursor *at, flwk_span span, const char *name,
                     const char *nature);

/* inputs.c: whether a vertex or a pixel is being worked out, and so may read a backdrop. */
bool flwk_may_read_backdrop(flwk_compiler *c, flwk_cursor *at, flwk_span span, const char *name);

/* calls.c */
flwk_value flwk_evaluate_call(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);
flwk_declaration *flwk_find_callable(flwk_compiler *c, flwk_cursor *at, const flwk_expr *callee);
void flwk_reject_callee(flwk_compiler *c, flwk_cursor *at, const flwk_expr *callee,
                        const char *wanted);
flwk_scope *flwk_enter_call(flwk_compiler *c, flwk_cursor *at, flwk_declaration *callee,
                            const flwk_expr *call);
flwk_value flwk_invoke(flwk_compiler *c, flwk_cursor *at, flwk_declaration *function,
                       flwk_span span, flwk_node *const *arguments, size_t count);
flwk_value flwk_evaluate_return(flwk_compiler *c, flwk_scope *scope);

/* calls.c: sees only std/'s names, and reports errors in the user's text, where `scope` is. */
flwk_scope flwk_standard_scope(flwk_compiler *c, const flwk_scope *scope);

/* calls.c: calls a function of std/, with arguments that are known to fit it. */
#define FLWK_STD(c, scope, name, ...)                                      \
    flwk_call_standard((c), (scope), (name), (flwk_node *[]){__VA_ARGS__}, \
                       FLWK_COUNT(((flwk_node *[]){__VA_ARGS__})))
flwk_node *flwk_call_standard(flwk_compiler *c, flwk_scope *scope, const char *name,
                              flwk_node *const *arguments, size_t count);

/* arguments.c: finds the expression for each named parameter; NULL for one that is left out. */
bool flwk_bind(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call, const flwk_words *names,
               size_t required, const flwk_expr **bound);

/* arguments.c: `given` has a bit for each argument that the call gives. */
bool flwk_bind_values(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call,
                      const flwk_declaration *callee, flwk_value *values, uint32_t *given);
bool flwk_fill_defaults(flwk_compiler *c, flwk_scope *callee, flwk_value *values, uint32_t given);

/* arguments.c: for up to four parameters, listed in words. Those past the `types` take
 * any number. */
bool flwk_bind_builtin(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call, const char *names,
                       const char *types, size_t required, flwk_value *values);

/* arguments.c: checks a value against a type's name, and broadcasts a float to a vector. */
bool flwk_fit_argument(flwk_compiler *c, flwk_cursor *at, flwk_span span, const char *name,
                       const char *type, flwk_value *value);
bool flwk_reject_labels(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);

/* A bare name, such as `sphere`, counts as a call with no arguments. */
static inline const flwk_expr *flwk_callee_of(const flwk_expr *call) {
    return call->kind == FLWK_EXPR_CALL ? call->operands[0] : call;
}

/* builtins.c: the functions that std/ cannot express. */
typedef struct flwk_builtin_function {
    const char *name, *usage, *meaning; /* no usage where it is only for std/ */
    flwk_value (*call)(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);
} flwk_builtin_function;

const flwk_builtin_function *flwk_builtin_functions(size_t *count);
bool flwk_is_builtin_function(const char *name);
flwk_value flwk_call_builtin(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);
void flwk_offer_builtin_functions(flwk_near_miss *miss);

/* curves.c */
flwk_value flwk_call_curve(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);
flwk_value flwk_call_gradient(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);

#endif
