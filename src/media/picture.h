/* Reads PNG, JPEG, WebP and GIF pictures, which it knows by their content, and .gpl, .hex, .pal and
 * .act palettes, as strips one pixel high. A message is a reason to show after the file's name. */
#ifndef FLWK_MEDIA_PICTURE_H
#define FLWK_MEDIA_PICTURE_H

#include "base/colors.h"
#include "base/failure.h"

/* RGBA as stored, with straight alpha, top row first, no padding. */
typedef struct flwk_picture {
    uint32_t width, height;
    int bits; /* a channel: 8, or 16 in the machine's byte order */
    void *pixels;
    /* A file that is stored with a palette also gives it, in its own order and with its duplicates,
     * and an index for each pixel, in the same block as `pixels`. Otherwise NULL and 0. */
    uint8_t *indices;
    int color_count;
    uint8_t palette[FLWK_MAX_COLORS][4];
} flwk_picture;

/* The caller gives `picture->pixels` to `free`. On failure it is NULL. */
bool flwk_read_picture(const char *path, flwk_picture *picture, flwk_failure *failure);

/* Lends memory for a picture, as flwk_asset_pixels and flwk_asset_indices do, or gives NULL. */
typedef struct flwk_lender {
    void *(*pixels)(void *user, uint32_t width, uint32_t height, int bits);
    uint8_t *(*indices)(void *user, const uint8_t (*palette)[4], int count);
    void *user;
} flwk_lender;

/* Decodes straight into lent memory. */
bool flwk_read_picture_into(const char *path, flwk_lender lender, flwk_failure *failure);

#endif
