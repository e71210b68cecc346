/* A compiled effect, as the world and the renderer read it. */
#ifndef FLWK_EFFECT_EFFECT_H
#define FLWK_EFFECT_EFFECT_H

#include "effect/emitter.h"
#include "effect/viewing.h"
#include "shader/shader.h"

#include <flarewick/backdrop.h>
#include <flarewick/world.h>

typedef struct flwk_timed_backdrop {
    flwk_backdrop description;
    flwk_ticks start;
} flwk_timed_backdrop;

/* floor(60 * time + 1e-6), for a time of the file. */
static inline uint64_t flwk_backdrop_frame(const flwk_timed_backdrop *backdrop, flwk_ticks now) {
    const flwk_ticks frame = FLWK_TICKS_PER_SECOND / FLWK_BACKDROP_FPS;
    return now > backdrop->start ? (uint64_t)((now - backdrop->start + frame / 1000000) / frame)
                                 : 0;
}

typedef struct flwk_mesh {
    int index; /* among its effect's */
    int vertex_count, index_count;
    int repeats; /* GPUs are slow on tiny instances, so one holds this many copies */
    flwk_range uv_range;
    flwk_vertex *vertices;
    uint32_t *indices;
    uint64_t recipe; /* where it was built: a hash of all that decided it; otherwise 0 */
} flwk_mesh;

/* The depth of a block that is not `visible`. */
#define FLWK_HIDDEN (-0x1p127)

/* In drawing order. */
typedef enum flwk_pass {
    FLWK_PASS_BEHIND,
    FLWK_PASS_OPAQUE,
    FLWK_PASS_BLENDED,
    FLWK_PASS_FRONT
} flwk_pass;

typedef struct flwk_block {
    const flwk_effect *effect;
    const flwk_timeline *timeline;
    int index;
    flwk_block_kind kind;
    flwk_ticks start, end; /* in the file's time */
    int copies;            /* 1 for an emitter */
    flwk_pass pass;
    float order;
    const flwk_mesh *mesh;
    flwk_shader_graph shader;
    FLWK_ARRAY(const flwk_texture *) backdrops; /* that its shaders read */
    unsigned scene_reads;    /* a bit for each flwk_scene_buffer that they read */
    flwk_clock_stage frame;  /* gives a row, then the whole block's depth */
    flwk_clock_stage bounds; /* on ranges, gives its box, then the margin around a centre; its
                                inputs are any nodes */
    int row_floats, record_floats;
    int texture_count;
    flwk_emitter emitter;

    /* A stand-in that only draws: this emitter's particles, mixed with those of its
     * other members. */
    const struct flwk_block *mingle;
    int member;
} flwk_block;

struct flwk_effect {
    flwk_arena arena;  /* holds all of the effect, itself included */
    uint64_t identity; /* a hash of every file that went into it */

    flwk_color_space color_space;                /* while a played file compiles, that file's */
    FLWK_ARRAY(const flwk_timeline *) timelines; /* parents before what they play */
    size_t run_count, stream_count;              /* of one instance */
    double radius; /* of the box that the file declares; infinite where it does not */
    bool bounds_follow_transform;
    uint64_t bounding_params[4]; /* a bit for each param that moves a box */
    bool follows_transform;      /* births or time read it, so that it counts as a param */
    FLWK_ARRAY(flwk_param_info) params;
    FLWK_ARRAY(const flwk_texture *) textures;
    FLWK_ARRAY(const flwk_mesh *) meshes;
    FLWK_ARRAY(flwk_block *) blocks;
    FLWK_ARRAY(flwk_block *) mingles; /* their indices follow the blocks' */
    flwk_viewing viewing;
    size_t register_bytes; /* enough for any one of its programs */
};

/* Prints a block's shaders into an arena, which the caller frees. False if memory ran out. */
bool flwk_print_block(flwk_arena *arena, const flwk_block *block, flwk_dialect dialect,
                      flwk_color_space target, flwk_shaders *shaders);

#endif
