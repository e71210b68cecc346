/* Turns posed layers into pixels, with the best instructions at hand. */
#ifndef FLWK_EARTHBOUND_PAINTER_H
#define FLWK_EARTHBOUND_PAINTER_H

#include "earthbound/motion.h"

typedef struct flwk_posed_layer {
    const uint8_t *picture;
    flwk_layer_pose pose;
    uint8_t channels[3][FLWK_BACKDROP_COLORS]; /* the 5-bit red, green and blue of each index */
} flwk_posed_layer;

/* Paints rows from `top` up to `bottom` of a frame. `second` may be NULL. */
typedef void flwk_paint(const flwk_posed_layer *main, const flwk_posed_layer *second, int top,
                        int bottom, uint8_t *rgba);

flwk_paint flwk_paint_baseline, flwk_paint_ssse3, flwk_paint_avx2;

typedef struct flwk_painter {
    const char *name;
    flwk_paint *paint;
} flwk_painter;

/* The builds that this processor can run, best first. All give the same bytes. */
int flwk_painters(const flwk_painter **painters);

void flwk_backdrop_draw_with(const flwk_painter *painter, const flwk_backdrop *backdrop,
                             uint64_t frame, uint8_t *rgba);

#endif
