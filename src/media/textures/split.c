#include "media/textures/split.h"

#include "base/hash.h"
#include "media/quantizer.h"
#include "media/textures/plane.h"

#include <libimagequant.h>
#include <stdlib.h>
#include <string.h>

#define KEY_COUNT ((size_t)1 << 24)
#define MAX_SAMPLES ((size_t)1 << 20)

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

/* ---- Quantizing ---- */

static uint32_t key_of(const uint8_t *pixel) {
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

/* From a large picture it takes one pixel of each run, at an offset that no pattern follows. */
static liq_result *choose_colors(liq_attr *settings, const uint8_t *pixels, size_t count) {
    size_t run = (count + MAX_SAMPLES - 1) / MAX_SAMPLES, taken = count / run;
    uint8_t *samples = malloc(taken * 4);
    for (size_t i = 0; samples && i < taken; i++) {
        memcpy(samples + i * 4, pixels + (i * run + flwk_hash_add(0, i) % run) * 4, 4);
    }
    liq_image *image = samples ? liq_image_create_rgba(settings, samples, (int)taken, 1, 0) : NULL;
    liq_result *result = NULL;
    if (image) {
        liq_error error = liq_image_quantize(image, settings, &result);
        result = error == LIQ_OK ? result : NULL;
        liq_image_destroy(image);
    }
    free(samples);
    return result;
}

/* Finds the nearest entry once for each distinct colour. There is no dither, whose grain would
 * crawl as the palette turns. `entries` has a zero for every key, and `distinct` room for every
 * colour. */
static bool remap(liq_attr *settings, liq_result *result, const uint8_t *pixels, size_t count,
                  uint8_t *entries, uint8_t *distinct, flwk_split *split) {
    size_t found = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        if (!entries[key_of(pixel)]) {
            entries[key_of(pixel)] = 1;
            memcpy(distinct + found++ * 4, pixel, 4);
        }
    }
    liq_image *image = liq_image_create_rgba(settings, distinct, (int)found, 1, 0);
    if (!image) {
        return false;
    }
    bool mapped = liq_set_dithering_level(result, 0) == LIQ_OK &&
                  liq_write_remapped_image(result, image, split->map, found) == LIQ_OK;
    liq_image_destroy(image);
    if (!mapped) {
        return false;
    }
    const liq_palette *chosen = liq_get_palette(result);
    uint8_t places[FLWK_MAX_COLORS];
    split->color_count = flwk_index_colors((const uint8_t *)chosen->entries, chosen->count,
                                           FLWK_MAX_COLORS, split->palette, places);
    for (size_t i = 0; i < found; i++) {
        entries[key_of(distinct + i * 4)] = places[split->map[i]];
    }
    for (size_t i = 0; i < count; i++) {
        split->map[i] = entries[key_of(pixels + i * 4)];
    }
    return true;
}

static bool quantize(const uint8_t *pixels, size_t count, int limit, flwk_split *split) {
    liq_attr *settings = flwk_quantizer_settings();
    if (!settings) {
        return false;
    }
    liq_set_max_colors(settings, limit);
    liq_result *result = choose_colors(settings, pixels, count);
    uint8_t *entries = calloc(KEY_COUNT, 1), *distinct = malloc(count * 4);
    split->quantized = result && entries && distinct &&
                       remap(settings, result, pixels, count, entries, distinct, split);
    free(distinct);
    free(entries);
    if (result) {
        liq_result_destroy(result);
    }
    liq_attr_destroy(settings);
    return split->quantized;
}

/* ---- Splitting ---- */

/* Leaves plain indices in the map. */
static bool find_palette(const flwk_picture *picture, int limit, flwk_split *split) {
    size_t count = flwk_pixel_count(picture);
    uint8_t *pixels = calloc(count, 4);
    if (!pixels) {
        return false;
    }
    make_opaque(picture, pixels);
    split->color_count = flwk_index_colors(pixels, count, limit, split->palette, split->map);
    bool found = split->color_count > 0 || quantize(pixels, count, limit, split);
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
