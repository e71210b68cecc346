/* Turns a previewed value into a program of a few inputs, for the VM to run on a quad or a ball. */
#ifndef FLWK_EDITING_EASEL_H
#define FLWK_EDITING_EASEL_H

#include "editing/meanings.h"

/* A picture's input registers. The sweep stands for a curve's x. */
enum {
    FLWK_EASEL_U,
    FLWK_EASEL_V,
    FLWK_EASEL_TIME,
    FLWK_EASEL_PROGRESS,
    FLWK_EASEL_SIZE,
    FLWK_EASEL_SWEEP
};

#define FLWK_SWEPT_VALUE "real_time"

typedef struct flwk_sketch {
    flwk_program program;
    flwk_type type;
    bool round, timed;
} flwk_sketch;

/* It lives as long as the document. With `swept`, FLWK_SWEPT_VALUE reads the sweep. */
flwk_sketch *flwk_make_picture(flwk_query *q, flwk_node *node, bool swept);

/* thumbnails.c: registers to run a picture in, with its inputs set and `uv` at the centre. */
void *flwk_prepare_picture(flwk_query *q, const flwk_sketch *picture, float time, float progress,
                           float size);

/* Draws the backdrops that pictures read, as they are at a time. */
void flwk_advance_backdrops(flwk_query *q, double time);

#endif
