/* Turns drawn half-float pixels into the bytes that a file holds. */
#ifndef FLWK_BAKE_RESOLVE_H
#define FLWK_BAKE_RESOLVE_H

#include <flarewick/types.h>

/* E is the encoded render on black, clamped to 0..1. NaN counts as 0. */
typedef enum flwk_alpha_mode {
    FLWK_ALPHA_STRAIGHT,      /* alpha = max(coverage, E.r, E.g, E.b), and RGB = E / alpha */
    FLWK_ALPHA_PREMULTIPLIED, /* E and coverage */
    FLWK_ALPHA_OPAQUE         /* E and 1 */
} flwk_alpha_mode;

/* The bits of the half float 1. Those of the values from 0 to 1 count up to it. */
enum { FLWK_HALF_ONE = 0x3c00 };

/* What each half float from 0 to 1 becomes, from 0 to 255. */
typedef struct flwk_resolver {
    float color[FLWK_HALF_ONE + 1];
    float coverage[FLWK_HALF_ONE + 1];
    uint8_t color_byte[1 << 16]; /* of any half float */
} flwk_resolver;

void flwk_resolver_init(flwk_resolver *resolver, flwk_color_space space);

void flwk_resolve(const flwk_resolver *resolver, flwk_alpha_mode mode, const uint16_t *halves,
                  size_t pixel_count, uint8_t *bytes);

#endif
