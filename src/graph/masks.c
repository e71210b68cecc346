#include "graph/masks.h"

enum { MOST_TEXELS = 128 * 128, HALF_ONE = 0x3c00 };

/* Whether a channel always equals another, or with -1 for that, `value`. */
static bool is_always(const flwk_texture *texture, int channel, int other, unsigned value) {
    for (size_t i = 0; i < 4 * flwk_texel_count(texture); i += 4) {
        unsigned wanted = other < 0 ? value : flwk_stored_channel(texture, i + (size_t)other);
        if (flwk_stored_channel(texture, i + (size_t)channel) != wanted) {
            return false;
        }
    }
    return true;
}

flwk_mask flwk_as_mask(const flwk_texture *texture) {
    bool is_bytes = texture->format == FLWK_TEXELS_8;
    if (!texture->texels || !texture->is_color ||
        !(is_bytes || texture->format == FLWK_TEXELS_HALF) ||
        texture->filter != FLWK_FILTER_LINEAR || texture->wrap != FLWK_WRAP_CLAMP ||
        texture->mipmaps || flwk_texel_count(texture) > MOST_TEXELS) {
        return FLWK_NO_MASK;
    }
    flwk_mask mask = FLWK_NO_MASK;
    for (int i = 0; i < 4; i++) {
        if (is_always(texture, i, -1, 0)) {
            mask.picks[i] = 'x';
        } else if (is_always(texture, i, -1, is_bytes ? UINT8_MAX : HALF_ONE)) {
            mask.picks[i] = 'y';
        } else if (mask.channel < 0 || is_always(texture, i, mask.channel, 0)) {
            mask.picks[i] = 'z';
            mask.channel = mask.channel < 0 ? i : mask.channel;
        } else {
            return FLWK_NO_MASK;
        }
    }
    /* Floats would lose digits in a steep patch's numbers. */
    return mask.channel >= 0 && flwk_is_soft_blob(texture) ? mask : FLWK_NO_MASK;
}

flwk_texture flwk_describe_patches(const flwk_texture *texture) {
    return (flwk_texture){
        .width = texture->width + 1, .height = texture->height + 1, .format = FLWK_TEXELS_FLOAT};
}

void flwk_make_patches(const flwk_texture *texture, flwk_mask mask, flwk_texture *patches) {
    float *next = patches->texels;
    for (int y = 0; y < patches->height; y++) {
        for (int x = 0; x < patches->width; x++) {
            double at[4][4];
            for (int i = 0; i < 4; i++) {
                flwk_texture_texel(texture, x - 1 + (i & 1), y - 1 + (i >> 1), at[i]);
            }
            int c = mask.channel;
            double u = (x - 0.5) / texture->width, v = (y - 0.5) / texture->height;
            double across = (at[1][c] - at[0][c]) * texture->width,
                   down = (at[2][c] - at[0][c]) * texture->height,
                   twist = (at[3][c] - at[2][c] - at[1][c] + at[0][c]) * texture->width *
                           texture->height;
            *next++ = (float)(at[0][c] - across * u - down * v + twist * u * v);
            *next++ = (float)(across - twist * v);
            *next++ = (float)(down - twist * u);
            *next++ = (float)twist;
        }
    }
}
