/* The least and the greatest value in any rectangle of a texture, found in few steps. */
#ifndef FLWK_GRAPH_TEXEL_RANGES_H
#define FLWK_GRAPH_TEXEL_RANGES_H

#include "graph/graph.h"

/* Start with only `arena` set. It keeps what it learns of each texture. */
typedef struct flwk_texel_ranges {
    flwk_arena *arena;
    flwk_map pyramids;
} flwk_texel_ranges;

/* Holds one channel of the texels from floor(low) to floor(high) along each side, wrapped. It may
 * hold some around them too. */
flwk_range flwk_range_of_texels(flwk_texel_ranges *known, const flwk_texture *texture, int channel,
                                const flwk_range places[2], flwk_wrap wrap);

#endif
