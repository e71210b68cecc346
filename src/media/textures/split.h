/* Takes a picture apart into a grey index map and a palette, for `cycle_palette`. */
#ifndef FLWK_MEDIA_TEXTURES_SPLIT_H
#define FLWK_MEDIA_TEXTURES_SPLIT_H

#include "media/picture.h"

typedef struct flwk_split {
    /* For `free`. A byte a pixel, white for the first entry and black for the last; then, where
     * `has_alpha`, a byte of the picture's alpha after each. */
    uint8_t *map;
    bool has_alpha;
    uint8_t palette[FLWK_MAX_COLORS][4];
    int color_count, used_count;
    bool quantized;
} flwk_split;

/* An indexed picture keeps its palette, unless that is longer than `limit` or `reorders` is set.
 * Otherwise the palette is the opaque colours of the pixels that show, the brightest first,
 * quantized where there are more than `limit`. */
bool flwk_split_picture(const flwk_picture *picture, int limit, bool reorders, flwk_split *split,
                        flwk_failure *failure);

#endif
