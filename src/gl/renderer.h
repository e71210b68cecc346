/* What the files of the GL renderer share among themselves. */
#ifndef FLWK_GL_RENDERER_H
#define FLWK_GL_RENDERER_H

#include "gl/passes.h"
#include "shader/outlines.h"
#include "world/draw_list.h"

/* The data textures take the first units, and a block's own the rest. */
enum {
    FLWK_UNIT_BIRTHS,
    FLWK_UNIT_FRAMES,
    FLWK_UNIT_ITEMS,
    FLWK_DATA_UNITS,
    FLWK_MAX_UNITS = FLWK_DATA_UNITS + FLWK_MAX_SHADER_TEXTURES
};

enum { FLWK_SCENE_BUFFERS = FLWK_SCENE_DEPTH + 1 };

typedef struct flwk_gl_mesh {
    uint32_t vertex_array, buffers[2];
} flwk_gl_mesh;

/* Blocks whose shaders have the same text share one. */
typedef struct flwk_gl_program {
    uint64_t key;
    uint32_t name;
    int users;
    bool lingers; /* a tunable effect's, which the next edit may well want again */
} flwk_gl_program;

/* A texture or a mesh. Effects share those of equal content, so a reload uploads only what
 * changed. */
typedef struct flwk_gl_upload {
    uint64_t key;
    int users;
    uint32_t texture;
    flwk_gl_mesh mesh;
} flwk_gl_upload;

typedef struct flwk_fit_locations {
    int run, viewport, outlines;
} flwk_fit_locations;

/* What a block of sprites has beside its quad: see sprites.h. */
typedef struct flwk_gl_fit {
    flwk_outlines outlines;
    flwk_gl_mesh octagon;
    bool has_points;
    uint32_t point_program, no_vertices;
    flwk_fit_locations of_octagons, of_points;
} flwk_gl_fit;

typedef struct flwk_gl_block {
    uint64_t signature; /* of its shaders, where it may have twins; otherwise 0 */
    flwk_gl_fit fit;
    uint32_t program;
    int run_location;
    int tuned_location, tuned_vectors;
    float *tuned;
    int texture_count;
    uint32_t textures[FLWK_MAX_SHADER_TEXTURES];
    int scene_units[FLWK_SCENE_BUFFERS]; /* where it reads each flwk_scene_buffer, or 0 */
} flwk_gl_block;

/* An effect's GL objects. They are known by its content, so equal effects share them, and an
 * effect that takes a freed one's address cannot be mistaken for it. */
typedef struct flwk_gl_effect {
    uint64_t identity;
    uintptr_t last_user; /* the address of the effect that was last prepared or drawn with them */
    size_t block_count, mesh_count, texture_count;
    flwk_gl_block *blocks;
    flwk_gl_mesh *meshes;
    uint32_t *textures;
    uint64_t *frames; /* for each backdrop's texture, one more than the frame that it holds */
} flwk_gl_effect;

typedef struct flwk_data_texture {
    uint32_t name;
    size_t texels;
} flwk_data_texture;

/* Each level is half the size of the last, down to 4 pixels high. */
enum { FLWK_BLOOM_LEVELS = 13, FLWK_MAX_POST_SIDE = 8 << FLWK_BLOOM_LEVELS };

typedef struct flwk_gl_bloom {
    flwk_gl_target bright, light[FLWK_BLOOM_LEVELS], glow[FLWK_BLOOM_LEVELS];
} flwk_gl_bloom;

typedef struct flwk_scene_buffers {
    flwk_gl_scene offered;
    flwk_gl_target color_copy, depth_copy, recoded, remapped;
    uint32_t stand_in;
} flwk_scene_buffers;

struct flwk_gl {
    flwk_gl_api gl;
    flwk_gl_desc desc;
    flwk_dialect dialect;
    int max_texture_side;
    bool is_software;   /* Mesa's llvmpipe */
    bool trusts_points; /* on this driver they are known to be right, and faster */
    bool has_objects;   /* false until GL is first entered, and after a forget */
    int units;          /* the most that any prepared block uses */
    FLWK_ARRAY(flwk_gl_effect) effects;
    FLWK_ARRAY(flwk_gl_program) programs; /* the longest unused first */
    FLWK_ARRAY(flwk_gl_upload) uploads;
    flwk_data_texture data[FLWK_DATA_UNITS];
    const flwk_store *mirrored;
    uint8_t *backdrop_pixels;
    flwk_gl_passes passes;
    flwk_gl_bloom bloom;
    flwk_scene_buffers scene;
    flwk_gl_target overdraw, overdraw_depth;
    char message[1024];
};

/* renderer.c: words and logs the failure, and gives `result`. */
flwk_result flwk_gl_fail(flwk_gl *renderer, flwk_result result, const char *format, ...)
    FLWK_PRINTF(3, 4);

/* state.c: saves the host's state if it asked for that, and sets what uploads and draws rely on. */
typedef struct flwk_gl_state {
    int values[21];
    uint32_t flipped; /* a bit for each of state.c's hazards that was switched */
    int polygon_modes[2], swaps_bytes;
    flwk_color_space written;
    int units;
    int textures[FLWK_MAX_UNITS], samplers[FLWK_MAX_UNITS];
} flwk_gl_state;

/* `written` is the colour space of what shaders will write. */
void flwk_gl_enter(flwk_gl *renderer, flwk_gl_state *state, int units, flwk_color_space written);
void flwk_gl_leave(const flwk_gl *renderer, const flwk_gl_state *state);
void flwk_gl_switch(const flwk_gl_api *gl, uint32_t capability, bool on);

/* What a pass's `recode` takes. */
static inline float flwk_recoding(flwk_color_space from, flwk_color_space to) {
    return (float)((to == FLWK_COLOR_SRGB) - (from == FLWK_COLOR_SRGB));
}

/* draw.c: counts are drawn by multiplying the target by the blend colour. */
typedef enum flwk_draw_mode { FLWK_DRAW_COLORS, FLWK_DRAW_COUNTS } flwk_draw_mode;
flwk_result flwk_gl_draw_as(flwk_gl *renderer, flwk_draw_list *list, flwk_draw_mode mode);

/* bloom.c: leaves the glow in `bloom.glow[0]`. */
flwk_result flwk_gl_make_glow(flwk_gl *renderer, const flwk_post *post,
                              const flwk_gl_picture *picture);
void flwk_gl_free_bloom(flwk_gl *renderer);

/* scene.c: the scene as one list's draws have read it so far. It starts all zero. */
typedef struct flwk_scene_reading {
    uint32_t textures[FLWK_SCENE_BUFFERS];
    bool fresh[FLWK_SCENE_BUFFERS];
    flwk_color_space space;
    int color_copies;
} flwk_scene_reading;

/* scene.c: comes before each block's draws. For a block that reads the scene it may run a pass. */
void flwk_gl_read_scene(flwk_gl *renderer, const flwk_block *block, flwk_scene_reading *reading);
flwk_result flwk_gl_prepare_scene(flwk_gl *renderer);
void flwk_gl_free_scene(flwk_gl *renderer);

/* programs.c: finds or links the program. Each success needs a drop. */
flwk_result flwk_gl_take_program(flwk_gl *renderer, const char *name, const flwk_shaders *shaders,
                                 uint32_t *program);
void flwk_gl_drop_program(flwk_gl *renderer, uint32_t program);
void flwk_gl_free_programs(flwk_gl *renderer);

/* programs.c: makes a program from lists of texts that end in NULL, and uses it. */
flwk_result flwk_gl_link(flwk_gl *renderer, const char *name, const char *const *vertex,
                         const char *const *fragment, uint32_t *program);

/* resources.c */
flwk_gl_effect *flwk_gl_find(flwk_gl *renderer, const flwk_effect *effect);
void flwk_gl_free_effect(flwk_gl *renderer, flwk_gl_effect *objects);

/* textures.c */
uint32_t flwk_gl_new_texture(const flwk_gl_api *gl, int filter, int wrap);
flwk_result flwk_gl_upload_texture(flwk_gl *renderer, const flwk_texture *texture, uint32_t *name);

#endif
