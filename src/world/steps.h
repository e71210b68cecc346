/* Steps the particles that a force or a surface moves. Their records always hold the end of the
 * step in which the present lies, and shaders work back from there. */
#ifndef FLWK_WORLD_STEPS_H
#define FLWK_WORLD_STEPS_H

#include "world/tray.h"

/* The most particles times the steps that lie before them, in one jump through time. */
#define FLWK_MAX_STEPS_AHEAD 0x1p31

/* Has a run's particles take a step, now or when the tray is finished. Gives false, having done
 * nothing, where a job meets a ring that is worth sharing by itself. */
bool flwk_take_step(flwk_tray *tray, const flwk_run *run, flwk_step step);
void flwk_finish_steps(flwk_tray *tray);

flwk_ticks flwk_time_of_hit(const flwk_run *run, const flwk_stream *stream, flwk_ticks birth,
                            float since_hit);

#endif
