/* What the files of the compiler share among themselves.
 *
 * The compiler walks syntax trees and builds one graph, inlining every function. An expression is
 * evaluated in a context, which says when it runs and for which block; `time` in a `let` is thus
 * the birth time where `life` reads it, and the present where `size` does. After an error, values
 * are FLWK_VALUE_ERROR and nodes NULL, and raise no further one. */
#ifndef FLWK_EFFECT_COMPILER_H
#define FLWK_EFFECT_COMPILER_H

#include "effect/effect.h"
#include "effect/properties.h"
#include "syntax/tree.h"

enum {
    FLWK_MAX_PARAMETERS = 32, /* of one function or material */
    FLWK_MAX_PARAMS = 256,
    FLWK_MAX_BLOCKS = 1000,
    FLWK_MAX_COPIES = 100000,
    FLWK_MAX_FILES = 256,
    FLWK_MAX_STEPS = 1000000,  /* expressions evaluated, with every function inlined */
    FLWK_BYTES_IN_A_STEP = 64, /* of a long name or message */
    FLWK_MAX_EVALUATION_DEPTH = 600
};

#define FLWK_24_BITS ((flwk_range){0, 0x1p24})

typedef enum flwk_value_kind {
    FLWK_VALUE_ERROR,
    FLWK_VALUE_NODE,
    FLWK_VALUE_TEXTURE,
    FLWK_VALUE_MESH
} flwk_value_kind;

typedef struct flwk_value {
    flwk_value_kind kind;
    union {
        flwk_node *node;
        const flwk_texture *texture;
        const flwk_mesh *mesh;
    };
} flwk_value;

#define FLWK_NO_VALUE ((flwk_value){.kind = FLWK_VALUE_ERROR})

static inline flwk_value flwk_node_value(flwk_node *node) {
    return node ? (flwk_value){.kind = FLWK_VALUE_NODE, .node = node} : FLWK_NO_VALUE;
}

/* ---- Files, and what they declare ---- */

typedef enum flwk_declaration_kind {
    FLWK_DECLARES_FILE,
    FLWK_DECLARES_LET,
    FLWK_DECLARES_PARAM,
    FLWK_DECLARES_IMAGE,
    FLWK_DECLARES_MAP,
    FLWK_DECLARES_BACKDROP,
    FLWK_DECLARES_MESH,
    FLWK_DECLARES_ALIAS,
    FLWK_DECLARES_FUNCTION,
    FLWK_DECLARES_MATERIAL,
    FLWK_DECLARES_LAYER,
    FLWK_DECLARES_OBJECT,
    FLWK_DECLARES_EMITTER,
    FLWK_DECLARES_CAMERA
} flwk_declaration_kind;

/* A texture, a material and an emitter may all be called `smoke`: its use tells them apart. */
typedef enum flwk_namespace { FLWK_VALUES, FLWK_CALLABLES, FLWK_BLOCKS } flwk_namespace;

typedef struct flwk_module flwk_module;

typedef struct flwk_declaration {
    flwk_declaration_kind kind;
    flwk_module *module;
    const flwk_statement *statement;
    const flwk_statement **properties; /* by id; NULL where one is not set */
    const flwk_statement *result;      /* a function's return */
    flwk_module *aliased;
    bool used, busy, resolved;
    flwk_value value; /* of an asset, or a param's default, once resolved */
    int param;
    struct flwk_draft *draft;
} flwk_declaration;

struct flwk_module {
    flwk_source source;
    bool standard;
    bool incomplete; /* an import failed, so an unknown name may be no fault of this file */
    flwk_declaration file;
    FLWK_ARRAY(flwk_declaration *) declarations;
    FLWK_ARRAY(flwk_module *) imports;
    const char *alias;
    uint64_t site; /* of its lets' randomness: from the paths that first led to it, as written */
    int visit;
};

/* ---- Where an expression is evaluated ---- */

/* What a vertex, a pixel or a point of a canvas can read. NULL where there is no such thing. */
typedef struct flwk_surface {
    flwk_node *uv, *point, *normal, *tangent, *bitangent, *vertex_color, *pixel, *resolution;
} flwk_surface;

typedef struct flwk_context {
    flwk_phase phase;
    flwk_rate clock_rate;     /* of `time` and params */
    struct flwk_draft *draft; /* the block; NULL at the top of a file */
    bool borrowed;            /* another block is reading this one's first copy */
    flwk_surface surface;
    struct flwk_context *of_file; /* the same, for top-level lets */
} flwk_context;

/* One use of a declaration's body. */
typedef struct flwk_scope {
    flwk_declaration *declaration;
    flwk_context *context;
    const flwk_value *arguments;
    size_t argument_count; /* those in sight: a default sees the ones before it, and no let */
    uint64_t site;         /* where its randomness comes from */
    bool drew;
    const struct flwk_scope *caller;
    flwk_span call; /* the user's call that led here, for errors inside std/ */
} flwk_scope;

/* One statement being evaluated. Its random numbers are known by its site and their count, so an
 * edit to one line leaves the others' alone. */
typedef struct flwk_cursor {
    flwk_scope *scope;
    uint64_t site;
    int draws;
    const flwk_declaration *let; /* where the statement is one */
    int guarded;                 /* inside a branch of ?: */
} flwk_cursor;

/* A block being compiled. */
typedef struct flwk_draft {
    flwk_declaration *declaration;
    flwk_block *block;
    double start, duration;
    double index_bound;
    flwk_scope *scopes[FLWK_PHASE_COUNT];
    flwk_node *births[FLWK_PROPERTY_TOTAL];
    bool busy[FLWK_PROPERTY_TOTAL];
    flwk_node *age, *offset, *position, *motion; /* `motion` is the present velocity */
    flwk_node *alive, *depth, *whole_depth;
} flwk_draft;

typedef struct flwk_compiler {
    flwk_arena *arena;
    flwk_arena scratch; /* for flwk_arena_try, and freed after each use */
    flwk_loader loader;
    flwk_diagnostics diagnostics;
    flwk_graph graph;
    flwk_effect *effect;

    flwk_module *main, *standard;
    int module_count, visit;
    flwk_map modules, names, lets, scopes, templates, meshes;
    const flwk_expr *initials[FLWK_PROPERTY_TOTAL];
    flwk_context setup, template;

    const char *property; /* the one being evaluated, for messages */
    size_t rejections, offers;
    int muted, depth;
    size_t steps; /* expressions evaluated, and any other work that inlining can multiply */
    double asset_bytes, asset_work;
    bool halted;
} flwk_compiler;

/* load.c */
void flwk_reject(flwk_compiler *c, const flwk_cursor *at, flwk_span span, const char *suggestion,
                 const char *format, ...) FLWK_PRINTF(5, 6);
bool flwk_may_suggest(flwk_compiler *c); /* asked before each candidate for a near miss */
_Noreturn void flwk_halt(flwk_compiler *c, const flwk_cursor *at, flwk_span span,
                         const char *message);
_Noreturn void flwk_halt_as_too_large(flwk_compiler *c, const flwk_cursor *at, flwk_span span);

/* Runs `job` with std/ loaded and a blank c->effect, then reports. The caller frees the arena. */
flwk_result flwk_run_compiler(flwk_compiler *c, void (*job)(flwk_compiler *c, const void *user),
                              const void *user, flwk_report_fn *report, void *report_user);

/* assets.c: asks the loader for a file. On failure `bytes` is NULL and `failure` says why. */
typedef enum flwk_asset_kind {
    FLWK_ASSET_TEXT,
    FLWK_ASSET_PICTURE,
    FLWK_ASSET_MESH
} flwk_asset_kind;

struct flwk_asset {
    flwk_asset_kind kind;
    flwk_arena *arena;
    void *bytes;
    size_t size;
    int width, height, bits;
    flwk_indexed indexed;
    size_t vertex_count, triangle_count; /* `bytes` holds the vertices, then the indices */
    bool out_of_memory;
    char failure[200];
};

const char *flwk_resolve_path(flwk_compiler *c, const flwk_module *from, const char *written);
flwk_asset flwk_request(flwk_compiler *c, const char *path, flwk_asset_kind kind);
void flwk_spend(flwk_compiler *c, flwk_span span, double bytes, double work);
void *flwk_scratch(flwk_compiler *c, size_t size);

/* modules.c */
void flwk_load_standard(flwk_compiler *c);
flwk_module *flwk_add_module(flwk_compiler *c, flwk_source source, uint64_t site);
flwk_declaration *flwk_find_own(flwk_compiler *c, const void *owner, flwk_namespace space,
                                const char *name);
flwk_declaration *flwk_find(flwk_compiler *c, flwk_module *module, flwk_namespace space,
                            flwk_name name);
flwk_declaration *flwk_find_standard(flwk_compiler *c, const flwk_module *from,
                                     flwk_namespace space, const char *name);
void flwk_offer_names(flwk_compiler *c, flwk_module *module, flwk_namespace space,
                      flwk_near_miss *miss);
const flwk_source *flwk_standard_sources(size_t *count);

/* declarations.c: checks a file's shape, and enters its names. */
void flwk_declare_all(flwk_compiler *c, flwk_module *module, const flwk_tree *tree);
bool flwk_is_type_name(const char *name);
flwk_namespace flwk_namespace_of(flwk_declaration_kind kind);
uint64_t flwk_name_key(const void *owner, flwk_namespace space, const char *name);

/* declarations.c: whether a declaration or import that failed might have brought this name. */
bool flwk_may_be_declared(flwk_compiler *c, const flwk_module *module, const char *name);

/* properties.c: a property that is missing or wrong gives its default. */
typedef FLWK_ARRAY(const char *) flwk_words;
flwk_words flwk_split_words(flwk_arena *arena, const char *text);
flwk_cursor flwk_enter_property(flwk_compiler *c, flwk_scope *scope, flwk_property_id id);
flwk_node *flwk_finite(flwk_compiler *c, flwk_cursor *at, flwk_node *node, flwk_span span);
flwk_node *flwk_property_node(flwk_compiler *c, flwk_scope *scope, flwk_property_id id);
int flwk_property_word(flwk_compiler *c, const flwk_declaration *declaration, flwk_property_id id);

/* properties.c: which of some words, split by spaces, an expression is; -1 for none. */
int flwk_read_word(flwk_compiler *c, const flwk_expr *expr, const char *property,
                   const char *choices);

/* properties.c: a constant from `low` to `high`; infinite where it is missing and has no default.
 */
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
flwk_node *flwk_read_param(flwk_compiler *c, flwk_cursor *at, flwk_declaration *declaration,
                           flwk_name name);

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
flwk_node *flwk_random(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_type type);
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

/* arguments.c: for up to four parameters, listed in words. Those past the `types` take any number.
 */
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

/* textures.c, meshes.c */
flwk_value flwk_make_texture(flwk_compiler *c, flwk_declaration *declaration);
flwk_scope *flwk_canvas_scope(flwk_compiler *c, flwk_declaration *declaration);
double flwk_canvas_work(flwk_compiler *c, const flwk_program *program, const flwk_nodes *outputs);
flwk_node *flwk_as_rgba(flwk_graph *graph, flwk_node *color);
flwk_value flwk_make_mesh(flwk_compiler *c, flwk_declaration *declaration, const flwk_expr *expr);
flwk_value flwk_call_surface(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);
const flwk_mesh *flwk_quad(flwk_compiler *c);
flwk_mesh *flwk_new_mesh(flwk_compiler *c, flwk_span span, int vertex_count, int index_count);

/* backdrops.c */
flwk_value flwk_make_backdrop(flwk_compiler *c, flwk_declaration *declaration);

/* backdrop_pictures.c: sets a layer's picture and palette. `palette` may be NULL. */
void flwk_index_picture(flwk_compiler *c, flwk_span span, const flwk_texture *picture,
                        const flwk_texture *palette, flwk_backdrop_layer *layer);

/* mesh_files.c */
flwk_value flwk_load_mesh(flwk_compiler *c, const flwk_module *from, const flwk_expr *written);

/* blocks.c */
flwk_draft *flwk_begin_block(flwk_compiler *c, flwk_declaration *declaration);
void flwk_compile_block(flwk_compiler *c, flwk_draft *draft);
flwk_scope *flwk_block_scope(flwk_compiler *c, flwk_draft *draft, flwk_phase phase);
flwk_node *flwk_block_value(flwk_compiler *c, flwk_draft *draft, flwk_property_id id);
flwk_node *flwk_read_object(flwk_compiler *c, flwk_cursor *at, flwk_declaration *object,
                            flwk_name property);

/* emitters.c */
void flwk_compile_motion(flwk_compiler *c, flwk_draft *draft);
flwk_node *flwk_birth_value(flwk_compiler *c, flwk_draft *draft, flwk_property_id id,
                            flwk_span use);
flwk_node *flwk_emitter_anchor(flwk_compiler *c, flwk_draft *draft);

/* geometry.c: places a block's vertices, before `displace`. */
typedef struct flwk_geometry {
    flwk_surface surface;
    flwk_node *mirrored; /* -1 where the block's own transform flips its faces, else 1 */
} flwk_geometry;

flwk_geometry flwk_compile_geometry(flwk_compiler *c, flwk_draft *draft);

/* stages.c: splits finished graphs by rate, into programs. */
flwk_clock_stage flwk_make_clock_stage(flwk_compiler *c, const flwk_nodes *outputs);
void flwk_make_stages(flwk_compiler *c, flwk_draft *draft);

#define FLWK_NODES(...) \
    ((flwk_nodes){(flwk_node *[]){__VA_ARGS__}, FLWK_COUNT(((flwk_node *[]){__VA_ARGS__})), 0})

/* mingles.c */
void flwk_make_mingles(flwk_compiler *c);

/* unused.c: checks the code that nothing uses. */
void flwk_check_unused(flwk_compiler *c);

#endif
