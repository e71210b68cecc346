/* The typed graph that every expression becomes. Nodes are folded, simplified and shared as they
 * are made, and each knows how often it can change. Only what an output reaches is ever run. */
#ifndef FLWK_GRAPH_GRAPH_H
#define FLWK_GRAPH_GRAPH_H

#include "base/diagnostics.h"
#include "base/map.h"
#include "graph/ops.h"
#include "graph/texture.h"

#define FLWK_PI 3.14159265358979323846

/* Past either, `too_large` is set and the builder's caller stops. */
enum { FLWK_MAX_NODES = 200000, FLWK_MAX_NODE_DEPTH = 1024 };

/* How often a value can change. The frame and the births know nothing of each other, so what reads
 * both belongs to a particle; otherwise a node takes its fastest operand's rate. */
typedef enum flwk_rate {
    FLWK_RATE_CONSTANT,
    FLWK_RATE_FRAME,       /* doubles, once for each instance or copy */
    FLWK_RATE_BIRTH_CLOCK, /* doubles, once for each particle: its birth time, index and params */
    FLWK_RATE_BIRTH,       /* floats, once for each particle */
    FLWK_RATE_PARTICLE,    /* floats, for each particle in each frame */
    FLWK_RATE_VERTEX,
    FLWK_RATE_PIXEL
} flwk_rate;

flwk_rate flwk_rate_join(flwk_rate a, flwk_rate b);

/* What a graph is given from outside. The camera's values are in the effect's space. The order
 * matters, since code asks about runs of them, such as PARAM to WORLD_Z for what a host sets.
 * X(id, name in shaders, type) */
#define FLWK_INPUTS(X)                                                                           \
    X(TIME, "time", FLWK_FLOAT) /* a file's; its `number` is that timeline's depth */            \
    X(REAL_TIME, "real_time", FLWK_FLOAT)                                                        \
    X(PLAY_TIME, "play_time", FLWK_FLOAT) /* the parent's time since a played file began */      \
    X(PLAY_INDEX, "play_index", FLWK_FLOAT)                                                      \
    X(INDEX, "index", FLWK_FLOAT)                                                                \
    X(PARAM, "param", FLWK_FLOAT)       /* its own name and type stand in for these */           \
    X(LOCAL_X, "to_local_x", FLWK_VEC4) /* rows of the matrix from the world */                  \
    X(LOCAL_Y, "to_local_y", FLWK_VEC4)                                                          \
    X(LOCAL_Z, "to_local_z", FLWK_VEC4)                                                          \
    X(WORLD_X, "to_world_x", FLWK_VEC4) /* and of the one to it */                               \
    X(WORLD_Y, "to_world_y", FLWK_VEC4)                                                          \
    X(WORLD_Z, "to_world_z", FLWK_VEC4)                                                          \
    X(AXES_X, "from_host_x", FLWK_VEC4) /* and from the host's axes to those with +Y up */       \
    X(AXES_Y, "from_host_y", FLWK_VEC4)                                                          \
    X(AXES_Z, "from_host_z", FLWK_VEC4)                                                          \
    X(KEY_LOW, "key_low", FLWK_FLOAT)       /* 24 bits of a particle's number */                 \
    X(KEY_HIGH, "key_high", FLWK_FLOAT)     /* 24 bits hashed from the seed and the rest */      \
    X(TICKS_HIGH, "ticks_high", FLWK_FLOAT) /* the clock, in two exact 24-bit parts */           \
    X(TICKS_LOW, "ticks_low", FLWK_FLOAT)                                                        \
    X(STEP_LEFT, "step_left", FLWK_FLOAT) /* seconds to the end of the present step */           \
    X(STEP_LENGTH, "step_length", FLWK_FLOAT)                                                    \
    X(STORED, "stored", FLWK_FLOAT)   /* a value of any type that the world puts in a record */  \
    X(CLIP_X, "to_clip_x", FLWK_VEC4) /* rows of the matrix to clip space */                     \
    X(CLIP_Y, "to_clip_y", FLWK_VEC4)                                                            \
    X(CLIP_Z, "to_clip_z", FLWK_VEC4)                                                            \
    X(CLIP_W, "to_clip_w", FLWK_VEC4)                                                            \
    X(DEPTH_PLANE, "depth_plane", FLWK_VEC4)                                                     \
    X(CAMERA_POSITION, "camera_position", FLWK_VEC3)                                             \
    X(CAMERA_RIGHT, "camera_right", FLWK_VEC3)                                                   \
    X(CAMERA_UP, "camera_up", FLWK_VEC3)                                                         \
    X(CAMERA_BACK, "camera_back", FLWK_VEC3)                                                     \
    X(PERSPECTIVE, "perspective", FLWK_FLOAT) /* 1, or 0 for an orthographic view */             \
    X(HANDEDNESS, "handedness", FLWK_FLOAT)   /* 1, or -1 where the way to the screen mirrors */ \
    X(RESOLUTION, "resolution", FLWK_VEC2)                                                       \
    X(MESH_POINT, "mesh_point", FLWK_VEC3)                                                       \
    X(MESH_UV, "mesh_uv", FLWK_VEC2)                                                             \
    X(MESH_NORMAL, "mesh_normal", FLWK_VEC3)                                                     \
    X(MESH_TANGENT, "mesh_tangent", FLWK_VEC4)                                                   \
    X(MESH_COLOR, "mesh_color", FLWK_VEC4)                                                       \
    X(FRONT_FACING, "gl_FrontFacing", FLWK_BOOL)

typedef enum flwk_input_id {
#define FLWK_INPUT_ID(id, name, type) FLWK_INPUT_##id,
    FLWK_INPUTS(FLWK_INPUT_ID)
#undef FLWK_INPUT_ID
        FLWK_INPUT_COUNT
} flwk_input_id;

static inline bool flwk_is_clock(flwk_input_id input) {
    return input <= FLWK_INPUT_PLAY_TIME;
}

static inline bool flwk_is_of_camera(flwk_input_id input) {
    return input >= FLWK_INPUT_CLIP_X && input <= FLWK_INPUT_RESOLUTION;
}

/* The values that one component can take. A constant's ends are equal. */
typedef struct flwk_range {
    double low, high;
} flwk_range;

#define FLWK_ANY_VALUE ((flwk_range){-INFINITY, INFINITY})

/* The least that holds both. */
static inline flwk_range flwk_range_around(flwk_range a, flwk_range b) {
    return (flwk_range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

typedef struct flwk_node flwk_node;
typedef FLWK_ARRAY(flwk_node *) flwk_nodes;

/* A function of the language, built once more on placeholders so that a shader can keep it. */
typedef struct flwk_function {
    const char *name, *comment;
    bool standard; /* from std/ */
    flwk_nodes arguments;
    flwk_node *result;
    bool takes_slopes; /* which only a pixel has */
    bool must_inline;  /* its arguments could change its sign, or which textures it reads */
} flwk_function;

struct flwk_node {
    flwk_op op;
    flwk_type type;
    flwk_rate rate;
    int id; /* operands have lower ones */
    int depth;
    int operand_count;
    flwk_node **operands;
    flwk_range range[4];

    flwk_input_id input;
    int number;       /* which param, or whose clock */
    bool later;       /* the input is read a moment on, to find a velocity */
    uint8_t picks[4]; /* of a swizzle */
    const flwk_texture *texture;
    const flwk_function *function;
    flwk_node *inlined; /* of a call */

    bool drifts;          /* grows without bound with time or index, and so outgrows a float */
    bool reads_a_texture; /* itself, or through its operands */
    struct flwk_clock_split *splits;
    int visit;
    int notes[4]; /* on its components, by the walk that last visited it */

    /* What the first author to name it wrote. */
    const char *name, *comment;
};

/* Start with only `arena` set. */
typedef struct flwk_graph {
    flwk_arena *arena;
    flwk_map shared;
    int node_count;
    int visit;
    flwk_nodes found; /* by the last flwk_find_all */
    size_t poles;     /* how often a division by a sure zero has been kept out of it */
    bool too_large;
} flwk_graph;

/* Operands must fit the operation: see flwk_op_type. */
flwk_node *flwk_constant(flwk_graph *graph, flwk_type type, const double *values);
flwk_node *flwk_number(flwk_graph *graph, double value);
flwk_node *flwk_apply(flwk_graph *graph, flwk_op op, flwk_node *a, flwk_node *b, flwk_node *c);
flwk_node *flwk_construct(flwk_graph *graph, flwk_type type, flwk_node *const *parts, int count);
flwk_node *flwk_swizzle(flwk_graph *graph, flwk_node *vector, const uint8_t *picks, int count);
flwk_node *flwk_component(flwk_graph *graph, flwk_node *vector, int component);
flwk_node *flwk_dot(flwk_graph *graph, flwk_node *a, flwk_node *b);
flwk_node *flwk_read_texture(flwk_graph *graph, flwk_op op, const flwk_texture *texture,
                             flwk_node *place);
flwk_node *flwk_interpolate(flwk_graph *graph, flwk_node *vertex_value);

static inline flwk_node *flwk_unary(flwk_graph *graph, flwk_op op, flwk_node *a) {
    return flwk_apply(graph, op, a, NULL, NULL);
}

static inline flwk_node *flwk_binary(flwk_graph *graph, flwk_op op, flwk_node *a, flwk_node *b) {
    return flwk_apply(graph, op, a, b, NULL);
}

static inline flwk_node *flwk_plus(flwk_graph *graph, flwk_node *a, flwk_node *b) {
    return flwk_binary(graph, FLWK_OP_ADD, a, b);
}

static inline flwk_node *flwk_minus(flwk_graph *graph, flwk_node *a, flwk_node *b) {
    return flwk_binary(graph, FLWK_OP_SUBTRACT, a, b);
}

static inline flwk_node *flwk_times(flwk_graph *graph, flwk_node *a, flwk_node *b) {
    return flwk_binary(graph, FLWK_OP_MULTIPLY, a, b);
}

static inline flwk_node *flwk_over(flwk_graph *graph, flwk_node *a, flwk_node *b) {
    return flwk_binary(graph, FLWK_OP_DIVIDE, a, b);
}

/* Makes a float into a vector of `type`; anything else is given back. */
flwk_node *flwk_broadcast(flwk_graph *graph, flwk_node *node, flwk_type type);

static inline flwk_node *flwk_zero(flwk_graph *graph, flwk_type type) {
    return flwk_broadcast(graph, flwk_number(graph, 0), type);
}

static inline flwk_node *flwk_truth(flwk_graph *graph, bool value) {
    return flwk_constant(graph, FLWK_BOOL, &(double){value});
}

static inline flwk_node *flwk_texture_size(flwk_graph *graph, const flwk_texture *texture) {
    return flwk_constant(graph, FLWK_VEC2, (double[]){texture->width, texture->height});
}

/* `range` holds for every component. */
flwk_node *flwk_input_node(flwk_graph *graph, flwk_input_id input, flwk_rate rate,
                           flwk_range range);
flwk_node *flwk_numbered_input(flwk_graph *graph, flwk_input_id input, int number, flwk_rate rate,
                               flwk_range range);
const char *flwk_input_name(flwk_input_id input);
flwk_node *flwk_param_node(flwk_graph *graph, int param, flwk_type type, flwk_rate rate,
                           const flwk_range *ranges);
flwk_node *flwk_input_like(flwk_graph *graph, const flwk_node *input, flwk_rate rate, bool later);

/* A new one each time. `ranges` may be NULL. */
flwk_node *flwk_stored_input(flwk_graph *graph, flwk_type type, flwk_rate rate, const char *name,
                             const flwk_range *ranges);
flwk_node *flwk_argument_node(flwk_graph *graph, flwk_type type, const char *name);

/* Whether a shader loses nothing by calling a function in place of its inlined `result`: it reads
 * only its arguments, and no part of it could run less often than the whole. */
bool flwk_worth_calling(flwk_graph *graph, flwk_node *result, flwk_node *const *arguments,
                        int count);

/* Sets a function's result, and what follows from it. */
void flwk_finish_function(flwk_graph *graph, flwk_function *function, flwk_node *result);

/* Gives `inlined` itself where the function, on these arguments, would mean something else. */
flwk_node *flwk_call(flwk_graph *graph, const flwk_function *function, flwk_node *const *arguments,
                     flwk_node *inlined);

/* One component of some node. */
typedef struct flwk_component_source {
    flwk_node *node;
    int component;
} flwk_component_source;

/* Follows a component through swizzles and constructs, to the node that computes it. */
flwk_component_source flwk_trace(flwk_node *node, int component);

/* Names a node, unless it has a name. Gives the node. */
flwk_node *flwk_label(flwk_node *node, const char *name);

static inline bool flwk_is_constant(const flwk_node *node) {
    return node->op == FLWK_OP_CONSTANT;
}

/* A float stands for every component. */
static inline flwk_range flwk_range_of(const flwk_node *node, int component) {
    return node->range[node->type <= FLWK_FLOAT ? 0 : component];
}

static inline double flwk_value_of(const flwk_node *constant, int component) {
    return flwk_range_of(constant, component).low;
}

/* What a primitive can give, from the ranges of its operands. */
flwk_range flwk_op_range(flwk_op op, const flwk_range of[3], bool is_square);

/* Whether it is a constant with `value` in every component. */
static inline bool flwk_equals(const flwk_node *node, double value) {
    bool equal = flwk_is_constant(node);
    for (int i = 0; equal && i < flwk_type_size(node->type); i++) {
        equal = node->range[i].low == value;
    }
    return equal;
}

/* The values that work faster than `rate` must be handed, to compute the roots: every node of that
 * rate or a slower one that is a root or that a faster node reads, once each. Constants and
 * constructs are left out, because the reader makes them for nothing. */
flwk_nodes flwk_find_handover(flwk_graph *graph, const flwk_nodes *roots, flwk_rate rate);

/* The roots and all that they read, operands first. The list lasts until the next such search. */
flwk_nodes flwk_find_all(flwk_graph *graph, const flwk_nodes *roots);

/* Likewise, but only those that read a texture, directly or not. */
flwk_nodes flwk_find_textured(flwk_graph *graph, const flwk_nodes *roots);

/* Whether the roots read any of a run of inputs. */
bool flwk_reads(flwk_graph *graph, const flwk_nodes *roots, flwk_input_id first,
                flwk_input_id last);

/* The same operation on other operands. Not for a call. */
flwk_node *flwk_with_operands(flwk_graph *graph, const flwk_node *node, flwk_node **operands);

/* Start with `graph` set, and `replace` if there is one. */
typedef struct flwk_substitution {
    flwk_graph *graph;
    /* Gives NULL to have the node rebuilt from its operands. */
    flwk_node *(*replace)(struct flwk_substitution *s, flwk_node *node);
    flwk_map done;
} flwk_substitution;

void flwk_replace(flwk_substitution *s, const flwk_node *node, flwk_node *by);
flwk_node *flwk_substitute(flwk_substitution *s, flwk_node *node);

/* The number of components in all the nodes. */
int flwk_nodes_size(const flwk_nodes *nodes);

#endif
