/* Which moments of an effect a bake shows. */
#ifndef FLWK_CLI_FRAMES_H
#define FLWK_CLI_FRAMES_H

#include "cli/values.h"

/* What the command line said. A time that it left out is NaN. */
typedef struct flwk_frame_request {
    double time, from, to, fps;
    flwk_number_list times;
} flwk_frame_request;

typedef struct flwk_frames {
    int count;
    double from, fps;
    const double *listed; /* the request's own times, or NULL for evenly spaced ones */
} flwk_frames;

/* Finds the mistakes that show without the effect. */
bool flwk_frame_request_is_sound(const flwk_frame_request *request, flwk_failure *failure);

/* Whether the effect's length decides the frames. */
bool flwk_frame_request_is_open(const flwk_frame_request *request);

/* `length` is what flwk_instance_length gives, and matters only for an open request. */
bool flwk_plan_frames(const flwk_frame_request *request, double length, bool loops,
                      flwk_frames *frames, flwk_failure *failure);

double flwk_frame_time(const flwk_frames *frames, int index);

#endif
