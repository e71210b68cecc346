/* Reads PNG, JPEG and WebP pictures, which it knows by their content. A message is a reason to show
 * after the file's name. */
#ifndef FLWK_MEDIA_PICTURE_H
#define FLWK_MEDIA_PICTURE_H

#include "media/failure.h"

/* RGBA as stored, with straight alpha, top row first, no padding. */
typedef struct flwk_picture {
    uint32_t width, height;
    int bits; /* a channel: 8, or 16 in the machine's byte order */
    void *pixels;
} flwk_picture;

/* The caller gives `picture->pixels` to `free`. On failure it is NULL. */
bool flwk_read_picture(const char *path, flwk_picture *picture, flwk_failure *failure);

/* Lends memory for a picture whose sides are within FLWK_MAX_TEXTURE_SIDE, or gives NULL. */
typedef void *flwk_pixels_fn(void *user, uint32_t width, uint32_t height, int bits);

/* Decodes straight into the memory that `lend` gives. */
bool flwk_read_picture_into(const char *path, flwk_pixels_fn *lend, void *user,
                            flwk_failure *failure);

#endif
