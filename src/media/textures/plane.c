#include "media/textures/plane.h"

#include <stdlib.h>

bool flwk_has_transparency(const flwk_picture *picture) {
    for (size_t i = 0; i < flwk_pixel_count(picture); i++) {
        if (flwk_sample_at(picture, i, FLWK_PICK_ALPHA) < FLWK_FULL) {
            return true;
        }
    }
    return false;
}

static inline uint16_t pick_at(const flwk_picture *picture, size_t pixel, flwk_pick pick) {
    if (pick <= FLWK_PICK_ALPHA) {
        return flwk_sample_at(picture, pixel, (int)pick);
    }
    uint32_t red = flwk_sample_at(picture, pixel, 0), green = flwk_sample_at(picture, pixel, 1);
    uint32_t blue = flwk_sample_at(picture, pixel, 2), warm = red > green ? red : green;
    return (uint16_t)(pick == FLWK_PICK_GREY
                          ? (2126 * red + 7152 * green + 722 * blue + 5000) / 10000
                      : warm > blue ? warm
                                    : blue);
}

bool flwk_has_shading(const flwk_picture *picture) {
    int low = FLWK_FULL, high = 0;
    for (size_t i = 0; i < flwk_pixel_count(picture) && high - low < FLWK_FULL / 4; i++) {
        if (flwk_sample_at(picture, i, FLWK_PICK_ALPHA) > FLWK_FULL / 2) {
            int grey = pick_at(picture, i, FLWK_PICK_GREY);
            low = grey < low ? grey : low;
            high = grey > high ? grey : high;
        }
    }
    return high - low >= FLWK_FULL / 4;
}

uint16_t *flwk_take_plane(const flwk_picture *picture, flwk_pick pick, bool inverts,
                          flwk_failure *failure) {
    size_t count = flwk_pixel_count(picture);
    uint16_t *plane = malloc(count * sizeof *plane);
    if (!plane) {
        flwk_fail_memory(failure);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        plane[i] = pick_at(picture, i, pick) ^ (inverts ? FLWK_FULL : 0);
    }
    return plane;
}

void flwk_put_plane(const uint16_t *plane, uint16_t constant, size_t count, int channel, int bits,
                    void *samples) {
    for (size_t i = 0; i < count; i++) {
        uint16_t sample = plane ? plane[i] : constant;
        if (bits == 16) {
            ((uint16_t *)samples)[i * 4 + (size_t)channel] = sample;
        } else {
            ((uint8_t *)samples)[i * 4 + (size_t)channel] = flwk_sample_to_byte(sample);
        }
    }
}
