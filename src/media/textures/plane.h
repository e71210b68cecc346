/* One channel of a picture, from 0 to FLWK_FULL. */
#ifndef FLWK_MEDIA_TEXTURES_PLANE_H
#define FLWK_MEDIA_TEXTURES_PLANE_H

#include "media/picture.h"

#define FLWK_FULL UINT16_MAX

/* The first four are also the channels' places in a pixel. */
typedef enum flwk_pick {
    FLWK_PICK_RED,
    FLWK_PICK_GREEN,
    FLWK_PICK_BLUE,
    FLWK_PICK_ALPHA,
    FLWK_PICK_GREY,      /* Rec. 709 luma */
    FLWK_PICK_BRIGHTEST, /* of red, green and blue, so that a stroke of any hue counts in full */
} flwk_pick;

static inline size_t flwk_pixel_count(const flwk_picture *picture) {
    return (size_t)picture->width * picture->height;
}

static inline uint16_t flwk_sample_at(const flwk_picture *picture, size_t pixel, int channel) {
    size_t at = pixel * 4 + (size_t)channel;
    return picture->bits == 16 ? ((const uint16_t *)picture->pixels)[at]
                               : (uint16_t)(((const uint8_t *)picture->pixels)[at] * 257);
}

static inline uint8_t flwk_sample_to_byte(uint16_t sample) {
    return (uint8_t)((sample + 128) / 257);
}

bool flwk_has_transparency(const flwk_picture *picture);

/* Whether the pixels that show differ much in brightness. */
bool flwk_has_shading(const flwk_picture *picture);

/* For `free`, or NULL. */
uint16_t *flwk_take_plane(const flwk_picture *picture, flwk_pick pick, bool inverts,
                          flwk_failure *failure);

/* Interleaves `count` pixels into one of every four samples of `bits` each, from `channel` on.
 * Where `plane` is NULL they are all `constant`. */
void flwk_put_plane(const uint16_t *plane, uint16_t constant, size_t count, int channel, int bits,
                    void *samples);

#endif
