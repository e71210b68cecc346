/* A mask is a small, soft image with one picture in it, such as a white blob's alpha. Filtering
 * is most of what a pixel costs where there is no GPU, so there a mask is held as the bilinear
 * patches between its texels, and a shader needs one read in place of four. */
#ifndef FLWK_GRAPH_MASKS_H
#define FLWK_GRAPH_MASKS_H

#include "graph/texture.h"

typedef struct flwk_mask {
    int channel;   /* the first that holds the picture; -1 where the texture is no mask */
    char picks[5]; /* each channel, as a swizzle of vec3(0, 1, picture) */
} flwk_mask;

#define FLWK_NO_MASK ((flwk_mask){.channel = -1})

flwk_mask flwk_as_mask(const flwk_texture *texture);

/* A table with a column and a row more than the texture, whose texels the caller provides. */
flwk_texture flwk_describe_patches(const flwk_texture *texture);

/* Fills each with (a, b, c, d), where the mask is a + b u + c v + d u v. */
void flwk_make_patches(const flwk_texture *texture, flwk_mask mask, flwk_texture *patches);

#endif
