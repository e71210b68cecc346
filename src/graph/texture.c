#include "graph/texture.h"

#include <math.h>
#include <string.h>

size_t flwk_texture_bytes(const flwk_texture *texture) {
    return (size_t)texture->width * (size_t)texture->height *
           (texture->format == FLWK_TEXELS_8 ? 4 : 8);
}

uint16_t flwk_half_from_float(float value) {
    float size = fabsf(value);
    size = size < 65504 ? size : size > 0 ? 65504 : 0;
    uint32_t half;
    if (size < 0x1p-14f) {
        half = (uint32_t)(size * 0x1p24f + 0.5f);
    } else {
        memcpy(&half, &size, sizeof half);
        half = (half - (112u << 23) + 0x1000) >> 13;
    }
    return (uint16_t)(half | (value < 0 ? 0x8000u : 0));
}

static double from_half(uint16_t half) {
    int exponent = half >> 10 & 31, mantissa = half & 1023;
    double size = exponent ? (mantissa + 1024) * (double)(1 << (exponent - 1)) : mantissa;
    return size * (half & 0x8000 ? -0x1p-24 : 0x1p-24);
}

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
    for (size_t i = 0; i < 4; i++) {
        switch (texture->format) {
        case FLWK_TEXELS_8: rgba[i] += weight * (bytes[first + i] / 255.0); break;
        case FLWK_TEXELS_16: rgba[i] += weight * (shorts[first + i] / 65535.0); break;
        case FLWK_TEXELS_HALF: rgba[i] += weight * from_half(shorts[first + i]); break;
        }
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
