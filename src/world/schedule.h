/* When an emitter's particles are born. */
#ifndef FLWK_WORLD_SCHEDULE_H
#define FLWK_WORLD_SCHEDULE_H

#include "effect/effect.h"
#include "world/grid.h"

struct flwk_run;

/* A stretch of an emitter's time over which its rate is a straight line. */
typedef struct flwk_piece {
    flwk_ticks start, end;
    double rate, slope;     /* at `start`, in births a second; and its change a second */
    double before, through; /* the rate's integral up to `start`, and up to `end` */
} flwk_piece;

/* A place in an emitter's endless sequence of births. Its own times count from `cycle_start`. */
typedef struct flwk_schedule {
    flwk_ticks due; /* on its run's clock; there is nothing to take before */
    flwk_ticks cycle_start;
    flwk_piece piece;
    double steady_rate;
    uint64_t rated; /* births by the rate so far, in this cycle */
    uint64_t burst_size, burst_births, burst_left;
    int64_t bursts;              /* begun so far */
    struct flwk_rate_grid *grid; /* of an animated rate */
    uint64_t edition;            /* of the params for which the grid was filled */
    bool too_fast;
} flwk_schedule;

typedef struct flwk_emission {
    const struct flwk_run *run;
    const flwk_block *block;
    flwk_schedule *schedule;
    bool afresh; /* it starts over, and takes the present params as constant */
} flwk_emission;

bool flwk_schedule_create_grid(flwk_schedule *schedule, const flwk_allocator *allocator);
void flwk_schedule_forget(flwk_schedule *schedule); /* for a change of params */
void flwk_schedule_rewind(const flwk_emission *e);
void flwk_schedule_read(const flwk_emission *e); /* only its rate and burst, for a sub-emitter */
void flwk_schedule_follow_params(const flwk_emission *e);
double flwk_schedule_crowd(const flwk_emission *e); /* how many it will hold at once, if known */

/* Passes over births up to a time; a few may remain. False past the limit on an animated rate. */
bool flwk_schedule_skip(const flwk_emission *e, flwk_ticks until);

/* Takes at most `room` births up to a time, and gives their number. */
int flwk_schedule_take(const flwk_emission *e, flwk_ticks until, flwk_ticks *times,
                       uint64_t *indices, int room);

#endif
