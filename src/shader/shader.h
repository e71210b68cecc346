/* Prints a graph as shaders that a person would want to read. */
#ifndef FLWK_SHADER_SHADER_H
#define FLWK_SHADER_SHADER_H

#include "graph/graph.h"

typedef enum flwk_blend {
    FLWK_BLEND_ALPHA,
    FLWK_BLEND_ADD,
    FLWK_BLEND_MULTIPLY,
    FLWK_BLEND_OPAQUE
} flwk_blend;

/* How shaders treat the samples of a multisampled target. */
typedef enum flwk_sampling {
    FLWK_SAMPLING_PLAIN,
    FLWK_SAMPLING_EDGES,       /* they run once a pixel, and choose samples at cut-outs' edges */
    FLWK_SAMPLING_EVERY_SAMPLE /* they run for each */
} flwk_sampling;

/* Where an item is the unit quad and stays a parallelogram, other shapes can draw its picture. */
typedef struct flwk_sprite {
    const flwk_node *alpha;      /* before any cutting out; NULL where the item is no such sprite */
    const flwk_node *uv, *point; /* the mesh's attributes */
    const flwk_node *age, *progress; /* NULL for an object */
    flwk_range life;
    bool cuts_out;
    bool faces_camera; /* so that all of it is at one depth */
} flwk_sprite;

/* How a sprite's vertices are placed. */
typedef enum flwk_fit {
    FLWK_FIT_NONE,
    FLWK_FIT_OUTLINE, /* an octagon, or the whole quad, as a uniform says */
    FLWK_FIT_POINT    /* one GL point, whose pixels work out their own uv */
} flwk_fit;

/* What the shaders of one block compute.
 *
 * They draw items: particles or copies. An item is a pair of texel addresses: its record, which
 * holds `birth_values` in the texture `births`, and its row, which holds `frame_values` in the
 * texture `frames`. Values lie one component after another.
 *
 * With uniform ivec2 run = (first, row), item n is (first + n * record size, row); where row is
 * negative, it is texel first + n of the texture `items`. */
typedef struct flwk_shader_graph {
    const char *name;
    flwk_nodes birth_values, frame_values;
    flwk_node *clip_position;
    flwk_node *color, *alpha; /* straight */
    flwk_node *hidden;        /* a bool that discards the pixel */
    flwk_blend blend;
    flwk_color_space color_space;
    flwk_sprite sprite;

    /* These are zero, but in the copy that a renderer prints. */
    flwk_sampling sampling;
    flwk_fit fit;
    const struct flwk_outlines *outlines; /* for a fit */
    bool patches_masks;                   /* see graph/masks.h */

    bool tunable;     /* its numbers are read from `uniform vec4 tuned[]` */
    int vertex_count; /* of one item */
    int repeats;      /* items in one GL instance: the vertex buffer holds the mesh this often */

    /* Its items are always listed, and a quad joins each to the next. A negative row breaks the
     * chain. What belongs to a particle then changes across the quad. */
    bool joins_items;

    /* In place of all but the name: several graphs on one mesh, for one pair of shaders to choose
     * between. Their items are always listed, with the member's number in the top of the row. */
    const struct flwk_shader_graph *const *members;
    int member_count;
} flwk_shader_graph;

enum { FLWK_MAX_MEMBERS = 8, FLWK_MEMBER_SHIFT = 28 };

/* The data textures are 1 << this many texels wide. */
enum { FLWK_DATA_WIDTH_BITS = 12 };

/* GL 3.3 and ES 3.0 promise 16 units, and the data textures take three. */
enum { FLWK_MAX_SHADER_TEXTURES = 13 };

static inline int flwk_texels_for(int floats) {
    return (floats + 3) / 4;
}

/* A vertex attribute's location is its input's distance from FLWK_INPUT_MESH_POINT. */
enum { FLWK_ATTRIBUTE_COUNT = FLWK_INPUT_MESH_COLOR - FLWK_INPUT_MESH_POINT + 1 };

/* Where GL has no normalized 16-bit textures, the shader filters an integer one. */
static inline bool flwk_is_integer_texture(const flwk_texture *texture, flwk_dialect dialect) {
    return texture->format == FLWK_TEXELS_16 && dialect == FLWK_GLSL_ES_300;
}

typedef struct flwk_sampler {
    const flwk_texture *texture;
    const char *name;
} flwk_sampler;

/* ES 3.0 promises 224 uniform vectors. Numbers past these are printed as they are. */
enum { FLWK_MAX_TUNED_FLOATS = 4 * 216 };

typedef struct flwk_shaders {
    const char *vertex, *fragment;
    FLWK_ARRAY(flwk_sampler) samplers;
    FLWK_ARRAY(float) tuned; /* whole vectors */
} flwk_shaders;

/* Whether FLWK_FIT_POINT can draw a graph that has a sprite. */
bool flwk_can_be_a_point(flwk_arena *arena, const flwk_shader_graph *graph);

/* Changes nothing in the graph. The result lives in the arena. */
flwk_shaders flwk_print_shaders(flwk_arena *arena, const flwk_shader_graph *graph,
                                flwk_dialect dialect, flwk_color_space target);

#endif
