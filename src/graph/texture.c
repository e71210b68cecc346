#include "graph/texture.h"

#include "base/hash.h"

#include <math.h>
#include <string.h>

size_t flwk_texel_bytes(flwk_texel_format format) {
    return format == FLWK_TEXELS_8 ? 4 : format == FLWK_TEXELS_FLOAT ? 16 : 8;
}

size_t flwk_texture_bytes(const flwk_texture *texture) {
    return flwk_texel_count(texture) * flwk_texel_bytes(texture->format);
}

uint64_t flwk_hash_texture(const flwk_texture *texture) {
    const int facts[] = {texture->width,       texture->height,    (int)texture->format,
                         (int)texture->filter, (int)texture->wrap, texture->columns,
                         texture->rows,        texture->mipmaps,   texture->premultiplied,
                         texture->is_color};
    uint64_t hash = texture->recipe || !texture->texels
                        ? texture->recipe
                        : flwk_hash_bulk(0, texture->texels, flwk_texture_bytes(texture));
    return flwk_hash_bytes(hash, facts, sizeof facts);
}

/* ---- Half floats, a texel at a time ---- */

typedef float floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t words __attribute__((vector_size(16)));
typedef uint16_t halves __attribute__((vector_size(8), aligned(2), may_alias));

static inline words pick(words test, words yes, words no) {
    return (test & yes) | (~test & no);
}

static inline halves to_halves(floats value) {
    const floats largest = {65504, 65504, 65504, 65504};
    floats size = (floats)((words)value & 0x7fffffff);
    size = (floats)pick(size < largest, (words)size, (size > 0) & (words)largest);
    words is_tiny = size < 0x1p-14f,
          tiny = __builtin_convertvector((floats)((words)size & is_tiny) * 0x1p24f + 0.5f, words),
          usual = ((words)size - (112 << 23) + 0x1000) >> 13;
    return __builtin_convertvector(pick(is_tiny, tiny, usual) | ((value < 0) & 0x8000), halves);
}

static inline floats from_halves(halves value) {
    words bits = __builtin_convertvector(value, words), size = bits & 0x7fff;
    floats tiny = __builtin_convertvector(size, floats) * 0x1p-24f;
    words sign = (bits > 0x7fff) & INT32_MIN;
    return (floats)(pick(size < 1024, (words)tiny, (size << 13) + (112 << 23)) | sign);
}

/* ---- Texels ---- */

void flwk_read_texels(const flwk_texture *texture, size_t first, size_t count, float *rgba) {
    const void *texels = (char *)texture->texels + first * flwk_texel_bytes(texture->format);
    switch (texture->format) {
    case FLWK_TEXELS_8:
        for (size_t i = 0; i < 4 * count; i++) {
            rgba[i] = (float)((const uint8_t *)texels)[i] / 255;
        }
        break;
    case FLWK_TEXELS_16:
        for (size_t i = 0; i < 4 * count; i++) {
            rgba[i] = (float)((const uint16_t *)texels)[i] / 65535;
        }
        break;
    case FLWK_TEXELS_HALF:
        for (size_t i = 0; i < count; i++) {
            ((floats *)rgba)[i] = from_halves(((const halves *)texels)[i]);
        }
        break;
    case FLWK_TEXELS_FLOAT: memcpy(rgba, texels, count * sizeof(floats)); break;
    }
}

void flwk_write_texels(flwk_texture *texture, size_t first, size_t count, const float *rgba) {
    void *texels = (char *)texture->texels + first * flwk_texel_bytes(texture->format);
    switch (texture->format) {
    case FLWK_TEXELS_8:
        for (size_t i = 0; i < 4 * count; i++) {
            ((uint8_t *)texels)[i] = (uint8_t)(rgba[i] * 255 + 0.5f);
        }
        break;
    case FLWK_TEXELS_16:
        for (size_t i = 0; i < 4 * count; i++) {
            ((uint16_t *)texels)[i] = (uint16_t)(rgba[i] * 65535 + 0.5f);
        }
        break;
    case FLWK_TEXELS_HALF:
        for (size_t i = 0; i < count; i++) {
            ((halves *)texels)[i] = to_halves(((const floats *)rgba)[i]);
        }
        break;
    case FLWK_TEXELS_FLOAT: memcpy(texels, rgba, count * sizeof(floats)); break;
    }
}

void flwk_read_colors(const flwk_texture *texture, size_t first, size_t count, float *rgba) {
    flwk_read_texels(texture, first, count, rgba);
    for (float *color = rgba; texture->premultiplied && color < rgba + 4 * count; color += 4) {
        for (int i = 0; color[3] > 0 && i < 3; i++) {
            color[i] /= color[3];
        }
    }
}

void flwk_write_colors(flwk_texture *texture, size_t first, size_t count, const float *rgba) {
    halves *texels = (halves *)texture->texels + first;
    const floats ones = {1, 1, 1, 1};
    for (size_t i = 0; i < count; i++) {
        floats color = ((const floats *)rgba)[i];
        if (texture->premultiplied) {
            floats alpha = color[3] * ones;
            color[3] = 1;
            color *= (floats)pick(alpha > 1, (words)ones, (alpha > 0) & (words)alpha);
        }
        texels[i] = to_halves(color);
    }
}

/* ---- Sampling ---- */

static int wrapped(double place, int size, flwk_wrap wrap) {
    int period = wrap == FLWK_WRAP_MIRROR ? 2 * size : size;
    if (wrap != FLWK_WRAP_CLAMP) {
        place -= period * floor(place / period);
    }
    int at = place >= period ? period - 1 : place > 0 ? (int)place : 0;
    return at < size ? at : period - 1 - at;
}

static void add_texel(const flwk_texture *texture, double x, double y, flwk_wrap wrap,
                      double weight, double rgba[4]) {
    size_t first = 4 * ((size_t)wrapped(y, texture->height, wrap) * (size_t)texture->width +
                        (size_t)wrapped(x, texture->width, wrap));
    const uint8_t *bytes = texture->texels;
    const uint16_t *shorts = texture->texels;
    floats texel = {0};
    if (texture->format == FLWK_TEXELS_HALF) {
        texel = from_halves(*(const halves *)(shorts + first));
    } else if (texture->format == FLWK_TEXELS_FLOAT) {
        texel = *(const floats *)((const float *)texture->texels + first);
    }
    for (size_t i = 0; i < 4; i++) {
        rgba[i] += weight * (texture->format == FLWK_TEXELS_8    ? bytes[first + i] / 255.0
                             : texture->format == FLWK_TEXELS_16 ? shorts[first + i] / 65535.0
                                                                 : texel[i]);
    }
}

void flwk_texture_texel(const flwk_texture *texture, double x, double y, double rgba[4]) {
    memset(rgba, 0, 4 * sizeof *rgba);
    add_texel(texture, x, y, FLWK_WRAP_CLAMP, 1, rgba);
}

void flwk_texture_sample(const flwk_texture *texture, double u, double v, double rgba[4]) {
    memset(rgba, 0, 4 * sizeof *rgba);
    double x = u * texture->width, y = v * texture->height;
    if (texture->filter == FLWK_FILTER_NEAREST) {
        add_texel(texture, floor(x), floor(y), texture->wrap, 1, rgba);
        return;
    }
    double left = floor(x - 0.5), top = floor(y - 0.5);
    double across = x - 0.5 - left, down = y - 0.5 - top;
    add_texel(texture, left, top, texture->wrap, (1 - across) * (1 - down), rgba);
    add_texel(texture, left + 1, top, texture->wrap, across * (1 - down), rgba);
    add_texel(texture, left, top + 1, texture->wrap, (1 - across) * down, rgba);
    add_texel(texture, left + 1, top + 1, texture->wrap, across * down, rgba);
}
