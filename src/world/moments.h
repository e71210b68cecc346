/* What the programs that run in doubles read: clocks, params and the camera. */
#ifndef FLWK_WORLD_MOMENTS_H
#define FLWK_WORLD_MOMENTS_H

#include "world/actor.h"

/* The camera, as one instance sees it: the inputs from FLWK_INPUT_CLIP_X
 * to FLWK_INPUT_RESOLUTION. */
typedef struct flwk_view {
    double inputs[FLWK_INPUT_RESOLUTION - FLWK_INPUT_CLIP_X + 1][4];
} flwk_view;

/* What a clock stage can read. */
typedef struct flwk_moment {
    const flwk_run *run;
    const flwk_view *view;
    flwk_ticks ticks;
    bool is_present;
    bool between_ticks; /* on a grid, where its file's time is: */
    double time;
    double index;
    double lag; /* from 0 for the params as they are now, to 1 for those before this advance */
} flwk_moment;

static inline flwk_moment flwk_present(const flwk_run *run, const flwk_view *view) {
    return (flwk_moment){.run = run, .view = view, .ticks = run->clock, .is_present = true};
}

double flwk_clock_value(const flwk_node *node, const flwk_moment *moment);
double flwk_lag_at(const flwk_run *run, flwk_ticks ticks);

/* At up to a batch of moments. They are all of one file, and all on a grid or none. */
void flwk_run_stage(const flwk_clock_stage *stage, void *registers, const flwk_moment *moments,
                    int count);

/* The outputs of a stage of the main file, at present. What is not finite gives 0. */
void flwk_read_file_stage(flwk_world *world, const flwk_actor *actor, const flwk_clock_stage *stage,
                          double *values);

/* A clock as two whole numbers that floats hold exactly. */
static inline int32_t flwk_high_bits(flwk_ticks ticks) {
    return (int32_t)((uint64_t)ticks >> 24 & 0xffffff);
}

static inline int32_t flwk_low_bits(flwk_ticks ticks) {
    return (int32_t)((uint64_t)ticks & 0xffffff);
}

#endif
