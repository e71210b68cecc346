/* Writes still PNGs of every kind that textures need. */
#ifndef FLWK_MEDIA_PNG_H
#define FLWK_MEDIA_PNG_H

#include "media/output.h"

/* The values are PNG's own colour types. */
typedef enum flwk_png_kind {
    FLWK_PNG_GREY = 0,
    FLWK_PNG_INDEXED = 3,
    FLWK_PNG_GREY_ALPHA = 4,
    FLWK_PNG_RGBA = 6
} flwk_png_kind;

typedef struct flwk_png {
    flwk_png_kind kind;
    int width, height;
    int bits;            /* a sample: 8, or 16 in the machine's byte order; an index has 8 */
    const void *samples; /* top row first, no padding */
    const void *palette; /* for FLWK_PNG_INDEXED: RGBA8 colours, written in this order */
    int color_count;     /* 1 to 256 */
} flwk_png;

/* For files that must appear together: the caller commits `output`. */
bool flwk_output_png(flwk_output *output, const flwk_png *png, flwk_failure *failure);

#endif
