/* An effect is a compiled .flwk file or pack. It never changes, so threads and worlds may share
 * one. */
#ifndef FLAREWICK_EFFECT_H
#define FLAREWICK_EFFECT_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct flwk_effect flwk_effect;

/* ---- Loading files ---- */

#define FLWK_MAX_TEXT_BYTES (4 << 20)
#define FLWK_MAX_PACK_BYTES (2000 << 20)
#define FLWK_MAX_TEXTURE_SIDE 8192

/* One request to a loader. It is valid only during the call that brings it. */
typedef struct flwk_asset flwk_asset;

/* Memory for the `size` bytes of a text file or a pack, for the loader to fill. NULL past a limit
 * or with no memory; the request has then failed, with its reason, and the loader only returns. */
void *flwk_asset_text(flwk_asset *asset, size_t size);

/* Likewise for a picture: RGBA as stored, with straight alpha, top row first, no padding.
 * `bits` a channel is 8, or 16 in the machine's byte order. */
void *flwk_asset_pixels(flwk_asset *asset, uint32_t width, uint32_t height, int bits);

/* After flwk_asset_pixels, for a picture that is stored with a palette: copies its `count` (1 to
 * 256) RGBA colours, and gives memory for one index a pixel. Backdrops cycle colours in
 * this order. */
uint8_t *flwk_asset_indices(flwk_asset *asset, const uint8_t (*palette)[4], int count);

#define FLWK_MAX_MESH_VERTICES (1 << 22)

/* `uv` is (0, 0) at a picture's top left. `normal` and `tangent` have unit length. The tangent runs
 * along rising u, and its fourth number is -1 where the uv is mirrored, else 1. `color` is as
 * stored, and all 1 where a file has none. */
typedef struct flwk_vertex {
    float point[3], uv[2], normal[3], tangent[4], color[4];
} flwk_vertex;

/* Likewise for a mesh, with its node transforms applied: gives its vertices, and sets *indices to
 * three for each triangle, anticlockwise from its front. */
flwk_vertex *flwk_asset_mesh(flwk_asset *asset, size_t vertex_count, size_t triangle_count,
                             uint32_t **indices);

/* Optional, for a text: a number other than 0 that is the same for every path to this file, and for
 * no other file. It is then loaded once, even by paths such as "a.flwk" and "../here/a.flwk". */
void flwk_asset_identify(flwk_asset *asset, uint64_t identity);

/* Fails the request, even after one of the calls above. `reason` is copied, and shown after the
 * file's name: "no such file". The first reason stands. */
void flwk_asset_fail(flwk_asset *asset, const char *reason);

/* Brings an effect's files. A `path` is UTF-8, uses `/`, and is already joined to the folder of
 * the file that names it. */
typedef struct flwk_loader {
    void (*text)(const char *path, flwk_asset *asset, void *user);
    void (*picture)(const char *path, flwk_asset *asset, void *user);
    void (*mesh)(const char *path, flwk_asset *asset, void *user);
    void *user;
} flwk_loader;

/* ---- Compiling ---- */

/* One error or warning about an effect. Its strings are valid only during the call that brings it.
 */
typedef struct flwk_diagnostic {
    const char *path;
    int line, column;         /* from 1, in characters; both 0 when the whole file is meant */
    int end_line, end_column; /* just past the last character */
    const char *message;
    const char *suggestion; /* the name that was probably meant, or NULL */
    const char *text;       /* all of it for a terminal, with the source line and a caret */
} flwk_diagnostic;

typedef void flwk_report_fn(const flwk_diagnostic *diagnostic, void *user);

typedef struct flwk_effect_desc {
    const char *path;   /* names the file in errors, and anchors the paths inside it */
    const char *text;   /* the file's text, or a pack's bytes; NULL asks the loader for `path` */
    size_t text_size;   /* 0 means that `text` ends at its first NUL, so a pack needs it */
    flwk_loader loader; /* optional for a pack, or an effect that names no other file */
    flwk_report_fn *report; /* optional; hears each error, in file order */
    void *report_user;
    flwk_allocator allocator;

    /* For previews and editors: its shaders read their numbers from uniforms, so a renderer that
     * has drawn one version compiles nothing for the next if only numbers differ. The exception is
     * a number that changes a formula's shape, as a factor of 0 or 1 does. It draws more slowly. */
    bool tunable;

    /* Optional: an earlier version. Textures and meshes that have not changed are copied from it,
     * in place of being made again. */
    const flwk_effect *previous;

    /* Optional; hears, with `report_user`, of likely mistakes in an effect that has no errors. */
    flwk_report_fn *warn;
} flwk_effect_desc;

flwk_effect_desc flwk_effect_defaults(void);

/* Compiles an effect, from its text or from a pack, which it knows by its content. A damaged or
 * newer pack is reported like any error. Keeps nothing of `desc` but its allocator. On failure
 * *effect is NULL. */
flwk_result flwk_effect_load(const flwk_effect_desc *desc, flwk_effect **effect);

typedef void flwk_pack_fn(const void *bytes, size_t size, void *user);

/* Compiles an effect as flwk_effect_load does, and lends `receive` a pack: one file that holds all
 * that the effect read, and loads with no loader. `receive` is called only for FLWK_OK. */
flwk_result flwk_effect_pack(const flwk_effect_desc *desc, flwk_pack_fn *receive, void *user);

/* Every instance of the effect must be gone. NULL is fine. */
void flwk_effect_destroy(flwk_effect *effect);

/* ---- What an effect holds. Strings live as long as the effect. ---- */

typedef struct flwk_effect_info {
    double duration; /* seconds; INFINITY where the file gives none */
    bool loops;
    bool endless; /* it never finishes: it loops, or some block has no end */
    flwk_color_space color_space;
    int param_count;
    int block_count; /* layers, objects and emitters, in file order, with a played file's in its
                        place */
    size_t texture_bytes;
} flwk_effect_info;

flwk_effect_info flwk_effect_describe(const flwk_effect *effect);

typedef enum flwk_block_kind {
    FLWK_BLOCK_LAYER,
    FLWK_BLOCK_OBJECT,
    FLWK_BLOCK_EMITTER
} flwk_block_kind;

typedef struct flwk_block_info {
    const char *name; /* in a played file, "play.name" */
    flwk_block_kind kind;
    int copies;      /* of a layer or an object; 0 for an emitter */
    int triangles;   /* of one particle or copy */
    int birth_bytes; /* stored and uploaded once for each particle */
    int birth_ops;   /* CPU operations for each birth */
    int frame_ops;   /* CPU operations for each instance, each frame */
    int sort_ops;    /* CPU operations for each live particle, each frame; 0 unless depth sorted */
    int step_ops;    /* likewise, each step; 0 with no `force` and no collisions */
    bool depth_sorted;
    double life_bound; /* seconds; no particle lives longer */
} flwk_block_info;

/* `block` is below flwk_effect_info.block_count. */
flwk_block_info flwk_effect_block(const flwk_effect *effect, int block);

typedef struct flwk_param_info {
    const char *name;
    int size; /* 1 to 4 numbers; a bool is one, 0 or 1 */
    bool is_bool;
    double initial[4];      /* a colour is in the effect's colour space */
    double low[4], high[4]; /* infinite where the file gives no range */
} flwk_param_info;

/* `param` is below flwk_effect_info.param_count. */
flwk_param_info flwk_effect_param(const flwk_effect *effect, int param);

/* The param's number, or -1. */
int flwk_effect_find_param(const flwk_effect *effect, const char *name);

/* Reads "name=value" as a person types it. The value is a constant of the language (`2`, `90deg`,
 * `#40c0ff`, `true`, `vec2(1, 2)`) or numbers with commas between. An unknown name, a wrong type
 * or a value out of range goes to `report` (optional), and gives FLWK_ERROR_SOURCE. */
flwk_result flwk_effect_read_setting(const flwk_effect *effect, const char *setting,
                                     flwk_report_fn *report, void *user, int *param,
                                     double value[4]);

typedef enum flwk_dialect { FLWK_GLSL_330, FLWK_GLSL_ES_300 } flwk_dialect;

typedef void flwk_shaders_fn(const char *vertex, const char *fragment, void *user);

/* Prints the shaders that draw a block into a target of the given colour space, and lends them
 * to `receive`. */
flwk_result flwk_effect_shaders(const flwk_effect *effect, int block, flwk_dialect dialect,
                                flwk_color_space target, flwk_shaders_fn *receive, void *user);

#ifdef __cplusplus
}
#endif

#endif
