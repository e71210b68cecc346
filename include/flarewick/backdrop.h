/* Backdrops: the battle backgrounds of EarthBound, exact to the pixel, on any picture.
 *
 * Fill in a flwk_backdrop, check it once, then draw any frame in any order. A description that is
 * all zero but for its main picture and palette is a still picture. The integers are the game's,
 * and sums wrap at the width of their field. Frame 0 already shows one frame of every change. */
#ifndef FLAREWICK_BACKDROP_H
#define FLAREWICK_BACKDROP_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FLWK_BACKDROP_WIDTH = 256,
    FLWK_BACKDROP_HEIGHT = 224,
    FLWK_BACKDROP_BYTES = FLWK_BACKDROP_WIDTH * FLWK_BACKDROP_HEIGHT * 4,
    FLWK_BACKDROP_FPS = 60,
    FLWK_BACKDROP_PICTURE_SIZE = 256, /* a layer's picture is this wide and high, and wraps */
    FLWK_BACKDROP_COLORS = 16,
    FLWK_BACKDROP_MAX_CYCLES = 2,
    FLWK_BACKDROP_MAX_STEPS = 16,
    FLWK_BACKDROP_MAX_LETTERBOX = FLWK_BACKDROP_HEIGHT / 2
};

typedef enum flwk_cycle_kind {
    FLWK_CYCLE_ROTATE, /* colours move to the next index, and the last becomes the first */
    FLWK_CYCLE_BOUNCE  /* colours move to the index before, and come back mirrored */
} flwk_cycle_kind;

/* Animates the colours first..last, both included. Where two cycles overlap, the later one wins. */
typedef struct flwk_backdrop_cycle {
    flwk_cycle_kind kind;
    uint8_t first, last;
} flwk_backdrop_cycle;

/* One step of movement. The position carries on from the step before; the speed does not. */
typedef struct flwk_backdrop_scroll {
    uint16_t frames;         /* 0 is for ever */
    int16_t speed[2];        /* x and y, in 1/256 pixel a frame */
    int16_t acceleration[2]; /* added to the speed each frame */
} flwk_backdrop_scroll;

typedef enum flwk_distortion_kind {
    FLWK_DISTORTION_STILL,
    FLWK_DISTORTION_HORIZONTAL, /* a wave moves each row sideways */
    FLWK_DISTORTION_INTERLACED, /* the same, with odd rows going the other way */
    FLWK_DISTORTION_VERTICAL,   /* a wave and the slope choose the line that each row shows */
    FLWK_DISTORTION_SHEAR       /* interlaced, and slanted by the slope */
} flwk_distortion_kind;

/* One step of distortion. `speed` and the changes are added to their fields each frame. */
typedef struct flwk_backdrop_distortion {
    flwk_distortion_kind kind;
    uint16_t frames;    /* 0 is for ever */
    uint16_t amplitude; /* in 1/512 pixel */
    uint16_t frequency; /* in 1/65536 turn a row */
    int16_t slope;      /* in 1/256 pixel a row */
    uint8_t phase;      /* in 1/256 turn */
    int8_t speed;       /* of the phase */
    int16_t amplitude_change, frequency_change, slope_change;
} flwk_backdrop_distortion;

/* The frames on which a layer works out its rows' offsets afresh. Frame 0 always does. */
typedef enum flwk_distort_on {
    FLWK_DISTORT_ON_ALL,
    FLWK_DISTORT_ON_EVEN,
    FLWK_DISTORT_ON_ODD
} flwk_distort_on;

typedef struct flwk_backdrop_layer {
    /* 256 x 256 colour indices, top row first; borrowed. Index 0 is transparent. */
    const uint8_t *picture;
    /* Red in bits 0-4, green in 5-9, blue in 10-14. */
    uint16_t palette[FLWK_BACKDROP_COLORS];

    flwk_backdrop_cycle cycles[FLWK_BACKDROP_MAX_CYCLES];
    int cycle_count;
    uint16_t cycle_every; /* frames between moves; at 0 the colours never move */

    /* Each sequence plays in order, then starts again. */
    flwk_backdrop_scroll scrolls[FLWK_BACKDROP_MAX_STEPS];
    int scroll_count;
    flwk_backdrop_distortion distortions[FLWK_BACKDROP_MAX_STEPS];
    int distortion_count;
    flwk_distort_on distort_on;
} flwk_backdrop_layer;

typedef struct flwk_backdrop {
    flwk_backdrop_layer main;   /* shown over black */
    flwk_backdrop_layer second; /* averaged in where it is opaque; unused if it has no picture */
    int letterbox;              /* this many rows are black at the bottom, one fewer at the top */
} flwk_backdrop;

/* NULL if the backdrop can be drawn; otherwise why not, as a static, lower-case phrase. */
const char *flwk_backdrop_problem(const flwk_backdrop *backdrop);

/* Writes one frame of a backdrop that has no problem: FLWK_BACKDROP_BYTES of opaque, sRGB-encoded
 * RGBA, top row first. Every frame number takes the same time. Allocates nothing, and any number of
 * threads may draw from one backdrop. */
void flwk_backdrop_draw(const flwk_backdrop *backdrop, uint64_t frame, uint8_t *rgba);

#ifdef __cplusplus
}
#endif

#endif
