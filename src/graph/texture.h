/* A texture as the graph knows it, and how the CPU reads one. */
#ifndef FLWK_GRAPH_TEXTURE_H
#define FLWK_GRAPH_TEXTURE_H

#include <flarewick/types.h>

typedef enum flwk_texel_format {
    FLWK_TEXELS_8,
    FLWK_TEXELS_16,
    FLWK_TEXELS_HALF,
    FLWK_TEXELS_FLOAT /* for tables, which are never filtered */
} flwk_texel_format;
typedef enum flwk_filter { FLWK_FILTER_LINEAR, FLWK_FILTER_NEAREST } flwk_filter;
typedef enum flwk_wrap { FLWK_WRAP_CLAMP, FLWK_WRAP_REPEAT, FLWK_WRAP_MIRROR } flwk_wrap;

typedef enum flwk_scene_buffer {
    FLWK_SCENE_NONE,
    FLWK_SCENE_COLOR,
    FLWK_SCENE_DEPTH
} flwk_scene_buffer;

/* A picture as a file with a palette holds it. */
typedef struct flwk_indexed {
    uint8_t palette[256][4];
    int count;
    uint8_t *indices;
} flwk_indexed;

typedef struct flwk_texture {
    const char *name;
    int index; /* among its effect's */
    int width, height;
    flwk_texel_format format;
    flwk_filter filter;
    flwk_wrap wrap;
    int columns, rows;  /* of a flipbook's frames; otherwise 0 */
    int mipmaps;        /* how many smaller levels shaders may read; the renderer makes them */
    bool is_color;      /* in the effect's colour space; otherwise as stored */
    bool decoded;       /* from sRGB, so reads differ from what its file holds */
    bool premultiplied; /* so that filtering leaves no fringe; reads divide by alpha again */
    void *texels;       /* RGBA, top row first */
    const flwk_indexed *indexed; /* where its file has a palette */

    uint64_t recipe; /* a hash of all that decided its texels, or 0 */

    /* In place of texels: these change each frame, so only shaders read them. */
    const struct flwk_timed_backdrop *backdrop;
    flwk_scene_buffer scene;
} flwk_texture;

static inline size_t flwk_texel_count(const flwk_texture *texture) {
    return (size_t)texture->width * (size_t)texture->height;
}

/* The bits of one channel, counted from the first texel's red. Not for a table. */
static inline unsigned flwk_stored_channel(const flwk_texture *texture, size_t channel) {
    return texture->format == FLWK_TEXELS_8 ? ((const uint8_t *)texture->texels)[channel]
                                            : ((const uint16_t *)texture->texels)[channel];
}

size_t flwk_texel_bytes(flwk_texel_format format);
size_t flwk_texture_bytes(const flwk_texture *texture);

/* Equal for two textures, of any effects, that every read finds alike. */
uint64_t flwk_hash_texture(const flwk_texture *texture);

void flwk_texture_sample(const flwk_texture *texture, double u, double v, double rgba[4]);
void flwk_texture_texel(const flwk_texture *texture, double x, double y, double rgba[4]);

/* `count` texels from number `first` on, as four floats each. Half floats are rounded to the
 * nearest: NaN becomes 0, and what is too large the largest. */
void flwk_read_texels(const flwk_texture *texture, size_t first, size_t count, float *rgba);
void flwk_write_texels(flwk_texture *texture, size_t first, size_t count, const float *rgba);

/* Likewise for straight colours, in a texture that may be premultiplied. Only half floats can be
 * written. */
void flwk_read_colors(const flwk_texture *texture, size_t first, size_t count, float *rgba);
void flwk_write_colors(flwk_texture *texture, size_t first, size_t count, const float *rgba);

/* mipmaps.c: the most that a texture can have. A flipbook's end while its frames are apart. */
int flwk_count_mipmaps(const flwk_texture *texture);

/* mipmaps.c: whether it is a plain glow or ramp, with no detail that could shimmer. */
bool flwk_is_soft_blob(const flwk_texture *texture);

/* mipmaps.c: the next level's description. Averaging fills its texels, which the caller provides,
 * with flwk_mipmap_scratch_bytes to work in. */
flwk_texture flwk_next_mipmap(const flwk_texture *larger);
size_t flwk_mipmap_scratch_bytes(const flwk_texture *larger);
void flwk_average_mipmap(const flwk_texture *larger, flwk_texture *smaller, void *scratch);

#endif
