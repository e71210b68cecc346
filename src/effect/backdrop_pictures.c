/* Turns a user's texture into what a backdrop draws: 256 x 256 indices, and 16 colours of
 * 15 bits. */
#include "base/colors.h"
#include "base/srgb.h"
#include "effect/assets.h"

#include <string.h>

enum { SIDE = FLWK_BACKDROP_PICTURE_SIZE, COLORS = FLWK_BACKDROP_COLORS };

/* A texel as a file would hold it. */
static void stored_color(const flwk_compiler *c, const flwk_texture *texture, int texel,
                         uint8_t bytes[4]) {
    float rgba[4];
    flwk_read_colors(texture, (size_t)texel, 1, rgba);
    for (int i = 0; i < 4; i++) {
        double value = rgba[i];
        if (i < 3 && texture->is_color) {
            value = flwk_encode_color(value, c->effect->color_space);
        }
        bytes[i] = (uint8_t)(fmin(fmax(value, 0), 1) * 255 + 0.5);
    }
}

/* White is the first entry, as in `cycle_palette`. */
static void index_by_grey(const flwk_texture *map, int entries, flwk_indexed *result) {
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            double rgba[4];
            flwk_texture_texel(map, x, y, rgba);
            result->indices[y * map->width + x] =
                (uint8_t)fmin((1 - fmin(fmax(rgba[0], 0), 1)) * (entries - 1) + 0.5, 255);
        }
    }
}

/* Index 0 is for what is transparent, or for black where the colours need all 16. */
static bool index_by_brightness(flwk_compiler *c, const flwk_texture *picture,
                                flwk_indexed *result) {
    int texels = picture->width * picture->height;
    uint8_t *pixels = flwk_scratch(c, 4 * (size_t)texels), found[COLORS][4];
    for (int i = 0; i < texels; i++) {
        stored_color(c, picture, i, pixels + 4 * i);
    }
    int count = flwk_index_colors(pixels, (size_t)texels, COLORS, found, result->indices);
    if (count == 0) {
        return false;
    }
    const uint8_t *last = found[count - 1];
    bool last_is_empty = last[3] == 0 || (count == COLORS && (last[0] | last[1] | last[2]) < 8);
    if (count == COLORS && !last_is_empty) {
        return false;
    }
    memcpy(result->palette + 1, found, (size_t)count * sizeof *found);
    for (int i = 0; i < texels; i++) {
        result->indices[i] =
            last_is_empty && result->indices[i] == count - 1 ? 0 : result->indices[i] + 1;
    }
    return true;
}

static bool find_indices(flwk_compiler *c, const flwk_texture *picture, const flwk_texture *palette,
                         flwk_indexed *result) {
    bool by_grey = palette && !picture->is_color, found = true;
    if (picture->indexed && !by_grey) {
        *result = *picture->indexed;
    } else {
        result->indices = flwk_scratch(c, (size_t)picture->width * (size_t)picture->height);
        if (by_grey) {
            index_by_grey(picture, palette->width, result);
        } else {
            found = index_by_brightness(c, picture, result);
        }
    }
    for (int i = 0; palette && i < COLORS; i++) {
        stored_color(c, palette, i < palette->width ? i : palette->width - 1, result->palette[i]);
    }
    return found;
}

/* Gives the highest index. */
static int tile(const flwk_texture *picture, const uint8_t *indices, uint8_t *tiled) {
    int highest = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        tiled[i] = indices[i / SIDE % picture->height * picture->width + i % SIDE % picture->width];
        highest = tiled[i] > highest ? tiled[i] : highest;
    }
    return highest;
}

void flwk_index_picture(flwk_compiler *c, flwk_span span, const flwk_texture *picture,
                        const flwk_texture *palette, flwk_backdrop_layer *layer) {
    if (picture->width > SIDE || picture->height > SIDE) {
        flwk_reject(c, NULL, span, NULL,
                    "'%s' is %dx%d, but a backdrop's picture is at most 256x256", picture->name,
                    picture->width, picture->height);
        return;
    }
    flwk_spend(c, span, SIDE * SIDE, 100.0 * SIDE * SIDE);
    flwk_indexed indexed = {0};
    uint8_t *tiled = flwk_arena_take(c->arena, (size_t)SIDE * SIDE);
    if (find_indices(c, picture, palette, &indexed) &&
        tile(picture, indexed.indices, tiled) < COLORS) {
        layer->picture = tiled;
    } else {
        flwk_reject(
            c, NULL, span, NULL,
            "'%s' has too many colours: a backdrop has indices 1 to 15, and 0 for transparent",
            picture->name);
    }
    for (int i = 0; i < COLORS; i++) {
        const uint8_t *color = indexed.palette[i];
        layer->palette[i] = (uint16_t)(color[0] >> 3 | color[1] >> 3 << 5 | color[2] >> 3 << 10);
    }
    flwk_arena_free(&c->scratch);
}
