/* The compiler's state, and how it reports errors. Its work is declared by job, in modules.h,
 * expressions.h, assets.h and blocks.h.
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

#define FLWK_NODES(...) \
    ((flwk_nodes){(flwk_node *[]){__VA_ARGS__}, FLWK_COUNT(((flwk_node *[]){__VA_ARGS__})), 0})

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

static inline flwk_value flwk_texture_value(const flwk_texture *texture) {
    return (flwk_value){.kind = FLWK_VALUE_TEXTURE, .texture = texture};
}

static inline flwk_value flwk_mesh_value(const flwk_mesh *mesh) {
    return (flwk_value){.kind = FLWK_VALUE_MESH, .mesh = mesh};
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
    FLWK_DECLARES_PLAY,
    FLWK_DECLARES_MARKER,
    FLWK_DECLARES_CAMERA,
    FLWK_DECLARES_POST
} flwk_declaration_kind;

/* A texture, a material and an emitter may all be called `smoke`: its use tells them apart. */
typedef enum flwk_namespace { FLWK_VALUES, FLWK_CALLABLES, FLWK_BLOCKS } flwk_namespace;

typedef struct flwk_module flwk_module;

/* `name = value` in a play, or in a block that starts from another, where the name is a param's. */
typedef struct flwk_setting {
    const flwk_statement *statement;
    struct flwk_declaration *param;
    bool used;
} flwk_setting;

typedef struct flwk_declaration {
    flwk_declaration_kind kind;
    flwk_module *module;
    const flwk_statement *statement;
    const flwk_statement **properties; /* by id; NULL where one is not set */
    const flwk_statement *result;      /* a function's return */
    flwk_module *aliased;
    const struct flwk_declaration *owner; /* of a let */
    bool used, busy;

    /* An asset, or a param's default, for each colour space in which it has been resolved. */
    bool resolved[2];
    flwk_value values[2];
    const flwk_param_info *param;
    int number; /* of a param that is used, and so shown to the host */

    struct flwk_declaration *base; /* once linked, its properties are among `properties` */
    int base_count;
    bool linked, linking;
    FLWK_ARRAY(flwk_setting) settings;
} flwk_declaration;

struct flwk_module {
    flwk_source source;
    const flwk_tree *tree;
    bool standard;
    bool incomplete; /* an import failed, so an unknown name may be no fault of this file */
    flwk_declaration file;
    FLWK_ARRAY(flwk_declaration *) declarations;
    FLWK_ARRAY(flwk_module *) imports;
    const char *alias;
    bool checked;
    uint64_t site; /* of its lets' randomness: from the paths that first led to it, as written */
    int visit;
};

/* ---- Where an expression is evaluated ---- */

/* What a vertex, a pixel or a point of a canvas can read. NULL where there is no such thing. */
typedef struct flwk_surface {
    flwk_node *uv, *point, *normal, *tangent, *bitangent, *vertex_color, *pixel, *resolution;
} flwk_surface;

/* The params that a block and its bases set, as far as `hidden`. */
typedef struct flwk_overrides {
    struct flwk_scope *scope;
    const flwk_declaration *hidden;
    const struct flwk_overrides *outer;
} flwk_overrides;

typedef struct flwk_context {
    flwk_phase phase;
    flwk_rate clock_rate;   /* of `time` and params */
    struct flwk_play *play; /* NULL stands for the main file */
    const flwk_overrides *overrides;
    struct flwk_draft *draft; /* the block; NULL at the top of a file */
    bool of_descendant;       /* births may come after the file's end */
    bool in_world;            /* it sees the camera from the world's space */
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
    struct flwk_scope *base,
        *heir;      /* the same use, as a base's text and as the last heir's see it */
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

typedef struct flwk_compiler {
    flwk_arena *arena;
    flwk_arena scratch; /* for flwk_arena_try, and freed after each use */
    flwk_loader loader;
    struct flwk_pack *pack;       /* where the files come from in place of the loader; or NULL */
    struct flwk_packing *packing; /* collects the files for a new pack; or NULL */
    flwk_diagnostics diagnostics;
    flwk_graph graph;
    flwk_effect *effect;
    const flwk_effect *previous; /* an earlier version, to take assets from; or NULL */

    const struct flwk_stand_ins *stand_ins; /* only while a shader is exported */

    flwk_module *main, *standard;
    FLWK_ARRAY(struct flwk_play *) plays; /* as the effect's timelines */
    FLWK_ARRAY(struct flwk_draft *) drafts;
    FLWK_ARRAY(struct flwk_standard_entry *) standard_entries;
    flwk_map unparsed;
    int module_count, visit;
    flwk_map modules, names, lets, scopes, templates, assets, drafts_by_declaration;
    flwk_map calls, word_lists, paths_by_identity;
    const flwk_expr *initials[FLWK_PROPERTY_TOTAL];
    flwk_context setup, template;

    const char *property; /* the one being evaluated, for messages */
    size_t rejections, offers;
    int muted, depth;
    size_t steps;         /* expressions evaluated, and any other work that inlining can multiply */
    size_t outside_reads; /* of anything but a function's own names and std/'s constants */
    size_t token_count;
    double asset_bytes, asset_work;
    const flwk_effect_desc *unrehearsed; /* see spending.c */
    bool rehearses;
    bool halted;

    /* Optional, for editors: hears the value of every expression, each time it is evaluated. */
    void (*observe)(struct flwk_compiler *c, const flwk_expr *expr, flwk_value value);
} flwk_compiler;

/* errors.c */
void flwk_reject(flwk_compiler *c, const flwk_cursor *at, flwk_span span, const char *suggestion,
                 const char *format, ...) FLWK_PRINTF(5, 6);
bool flwk_may_suggest(flwk_compiler *c); /* asked before each candidate for a near miss */
_Noreturn void flwk_halt(flwk_compiler *c, const flwk_cursor *at, flwk_span span,
                         const char *message);
_Noreturn void flwk_halt_as_too_large(flwk_compiler *c, const flwk_cursor *at, flwk_span span);

/* Where to show an error: inside std/, the user's call that led there. `at` may be NULL. */
flwk_span flwk_users_span(const flwk_cursor *at, flwk_span span);

/* warnings.c: for an effect that is compiled. `warn` may be NULL. */
void flwk_report_warnings(flwk_compiler *c, flwk_report_fn *warn, void *user);

typedef void flwk_compiler_job(flwk_compiler *c, const void *user);

/* running.c: runs `job` with std/ loaded and a blank c->effect, then reports. The caller frees the
 * arena. */
flwk_result flwk_run_compiler(flwk_compiler *c, flwk_compiler_job *job, const void *user,
                              flwk_report_fn *report, void *report_user);

/* load.c: likewise, with a descriptor's allocator, loader and report. The arena starts empty. */
flwk_result flwk_run_compiler_on(flwk_compiler *c, const flwk_effect_desc *desc,
                                 flwk_compiler_job *job, const void *user);

/* load.c: the job that compiles a flwk_effect_desc. */
void flwk_compile_effect(flwk_compiler *c, const void *desc);

/* load.c: only printing differs, so ranges, bounds and errors are those of the game's form. */
void flwk_make_tunable(flwk_effect *effect);

/* unused.c: checks the code of a file that nothing uses. */
void flwk_check_unused(flwk_compiler *c, struct flwk_play *play);

#endif
