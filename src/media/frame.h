/* Views of pixels, and what changes from one frame to the next. */
#ifndef FLWK_MEDIA_FRAME_H
#define FLWK_MEDIA_FRAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A view of 8-bit RGBA, top row first. */
typedef struct flwk_image {
    const uint8_t *pixels;
    int width, height;
    size_t stride; /* bytes from one row to the next */
} flwk_image;

typedef struct flwk_patch {
    int x, y;
    flwk_image image;
} flwk_patch;

size_t flwk_frame_bytes(int width, int height);

/* The part of `frame` that differs from `earlier`, which is laid out alike. It has at least one
 * pixel and starts on even coordinates, as WebP requires. */
flwk_patch flwk_find_changes(const uint8_t *earlier, flwk_image frame);

#endif
