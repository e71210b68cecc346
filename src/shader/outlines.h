/* Finds the part of a sprite's quad that can show, so that the rest need not be drawn. */
#ifndef FLWK_SHADER_OUTLINES_H
#define FLWK_SHADER_OUTLINES_H

#include "graph/texel_ranges.h"
#include "shader/shader.h"

/* A particle has an outline for each of so many equal parts of its life. */
enum { FLWK_OUTLINE_SLICES = 8 };

/* An octagon in the quad, whose corners are at +-0.5: the most of x, y, -x and -y, and then the
 * most of each of those plus the next. It is all -1 where nothing shows. */
typedef float flwk_outline[8];

typedef struct flwk_outlines {
    flwk_outline slices[FLWK_OUTLINE_SLICES];
    const flwk_node *clock; /* picks the slice, as it runs from 0 to `span`; NULL for the first */
    double span;
    int least_side; /* in pixels: a smaller sprite may show past its outline */
    float radius;   /* around the middle, which holds all that shows at any size and age */
    float area;     /* the mean of the slices' */
} flwk_outlines;

/* The work is bounded: what it leaves unsure is kept. */
flwk_outlines flwk_trace_outlines(flwk_texel_ranges *texels, const flwk_sprite *sprite,
                                  bool wants_radius);

#endif
