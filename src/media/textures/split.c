#include "media/textures/split.h"

#include "media/textures/plane.h"

#include <libimagequant.h>
#include <stdlib.h>
#include <string.h>

static uint8_t byte_at(const flwk_picture *picture, size_t pixel, int channel) {
    return flwk_sample_to_byte(flwk_sample_at(picture, pixel, channel));
}

/* A hidden pixel repeats one that shows, so that no entry that was never seen cycles into view. */
static void make_opaque(const flwk_picture *picture, uint8_t *pixels) {
    size_t count = flwk_pixel_count(picture), shown = 0;
    while (shown + 1 < count && byte_at(picture, shown, FLWK_PICK_ALPHA) == 0) {
        shown++;
    }
    for (size_t i = 0; i < count; i++) {
        shown = byte_at(picture, i, FLWK_PICK_ALPHA) ? i : shown;
        for (int channel = 0; channel < 3; channel++) {
            pixels[i * 4 + (size_t)channel] = byte_at(picture, shown, channel);
        }
        pixels[i * 4 + 3] = 255;
    }
}

/* With no dither, whose grain would crawl as the palette turns. */
static bool remap(liq_result *result, liq_image *image, size_t count, flwk_split *split) {
    if (liq_set_dithering_level(result, 0) != LIQ_OK ||
        liq_write_remapped_image(result, image, split->map, count) != LIQ_OK) {
        return false;
    }
    const liq_palette *chosen = liq_get_palette(result);
    uint8_t places[FLWK_MAX_COLORS];
    split->color_count = flwk_index_colors((const uint8_t *)chosen->entries, chosen->count,
                                           FLWK_MAX_COLORS, split->palette, places);
    for (size_t i = 0; i < count; i++) {
        split->map[i] = places[split->map[i]];
    }
    return true;
}

static bool quantize(const flwk_picture *picture, const uint8_t *pixels, int limit,
                     flwk_split *split) {
    liq_attr *settings = liq_attr_create();
    if (!settings) {
        return false;
    }
    liq_set_max_colors(settings, limit);
    liq_image *image =
        liq_image_create_rgba(settings, pixels, (int)picture->width, (int)picture->height, 0);
    liq_result *result = NULL;
    split->quantized = image && liq_image_quantize(image, settings, &result) == LIQ_OK &&
                       remap(result, image, flwk_pixel_count(picture), split);
    if (result) {
        liq_result_destroy(result);
    }
    if (image) {
        liq_image_destroy(image);
    }
    liq_attr_destroy(settings);
    return split->quantized;
}

/* Leaves plain indices in the map. */
static bool find_palette(const flwk_picture *picture, int limit, flwk_split *split) {
    size_t count = flwk_pixel_count(picture);
    uint8_t *pixels = malloc(count * 4);
    if (!pixels) {
        return false;
    }
    make_opaque(picture, pixels);
    split->color_count = flwk_index_colors(pixels, count, limit, split->palette, split->map);
    bool found = split->color_count > 0 || quantize(picture, pixels, limit, split);
    free(pixels);
    return found;
}

/* From the last pixel back, since alpha makes each twice as long. */
static void indices_to_greys(const flwk_picture *picture, flwk_split *split) {
    int last = split->color_count - 1;
    uint8_t greys[FLWK_MAX_COLORS] = {255};
    for (int entry = 1; entry <= last; entry++) {
        greys[entry] = (uint8_t)((255 * (last - entry) + last / 2) / last);
    }
    bool used[FLWK_MAX_COLORS] = {0};
    for (size_t i = flwk_pixel_count(picture); i-- > 0;) {
        uint8_t entry = split->map[i];
        used[entry] = true;
        split->map[i << split->has_alpha] = greys[entry];
        if (split->has_alpha) {
            split->map[i * 2 + 1] = byte_at(picture, i, FLWK_PICK_ALPHA);
        }
    }
    for (int entry = 0; entry <= last; entry++) {
        split->used_count += used[entry];
    }
}

bool flwk_split_picture(const flwk_picture *picture, int limit, bool reorders, flwk_split *split,
                        flwk_failure *failure) {
    size_t count = flwk_pixel_count(picture);
    *split = (flwk_split){malloc(count * 2), .has_alpha = flwk_has_transparency(picture)};
    if (!split->map) {
        return flwk_fail_memory(failure);
    }
    if (picture->indices && !reorders && picture->color_count <= limit) {
        split->color_count = picture->color_count;
        memcpy(split->palette, picture->palette, sizeof split->palette);
        memcpy(split->map, picture->indices, count);
    } else if (!find_palette(picture, limit, split)) {
        return flwk_fail_memory(failure);
    }
    indices_to_greys(picture, split);
    return true;
}
