/* What the animated formats share: views of pixels, and the timing of frames. */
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

/* Fits frames to a format that counts whole ticks, so that the total stays true. */
typedef struct flwk_cadence {
    double fps;
    int frame_count;
    int ticks_per_second;
    int min_ticks; /* frames are dropped so that none is shorter */
} flwk_cadence;

/* How many frames are shown. */
int flwk_cadence_count(flwk_cadence timeline);

/* Which of the given frames the `shown`th is, or -1 past the last. */
int flwk_cadence_source(flwk_cadence timeline, int shown);

int flwk_cadence_ticks(flwk_cadence timeline, int shown);

#endif
