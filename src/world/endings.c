/* When an instance finishes: when its last block, marker and particle have. */
#include "world/world.h"

/* An animated time scale must be walked to any time that is asked of it, so a frame looks only this
 * far ahead. */
#define NEAR_FUTURE ((flwk_ticks)2 * FLWK_TICKS_PER_SECOND)

/* A run's time on the instance's clock, or an earlier one that is still `ahead` of the present.
 * A play's end cuts blocks short, but not particles. */
static flwk_ticks foresee(const flwk_run *run, flwk_ticks ticks, flwk_ticks ahead, bool is_cut) {
    for (; run; run = run->parent) {
        if (run->timeline->scale && run->timeline->scale->animated && ticks < FLWK_NEVER) {
            ticks = flwk_earlier(ticks, run->clock + ahead);
        }
        ticks = flwk_after(run->origin, flwk_earlier(flwk_unscale(run, ticks),
                                                     is_cut ? run->real_cutoff : FLWK_NEVER));
    }
    return ticks;
}

typedef struct ending {
    flwk_ticks not_before; /* as far as the present shows */
    flwk_ticks next_step;  /* the soonest at which a run with particles is a step further on */
} ending;

static ending ending_of(const flwk_actor *actor, flwk_ticks ahead) {
    const flwk_effect *effect = actor->effect;
    flwk_ticks end =
        actor->vanished || effect->timelines.items[0]->endless ? actor->runs->real_cutoff : 0;
    flwk_ticks next_step = FLWK_NEVER;
    for (size_t i = 0; end < FLWK_NEVER && i < effect->timelines.count; i++) {
        flwk_runs runs = flwk_runs_of(actor, effect->timelines.items[i]);
        for (size_t j = 0; j < runs.count; j++) {
            const flwk_run *run = runs.items[j];
            flwk_ticks last_death = 0;
            bool has_particles = false;
            for (int k = 0; !run->restarts && k < run->timeline->stream_count; k++) {
                last_death = flwk_later(last_death, run->streams[k].last_death);
                has_particles |= run->streams[k].oldest < run->streams[k].next;
            }
            end = flwk_later(end, foresee(run, run->timeline->finish, ahead, true));
            end = flwk_later(end, foresee(run, last_death, ahead, false));
            if (has_particles) {
                next_step =
                    flwk_earlier(next_step, foresee(run, run->clock + FLWK_STEP, ahead, false));
            }
        }
    }
    return (ending){end, next_step};
}

static bool has_come(const flwk_actor *actor, ending e) {
    return e.not_before <= actor->real && e.next_step == FLWK_NEVER;
}

bool flwk_has_finished(flwk_actor *actor) {
    if (actor->real < actor->busy_until) {
        return false;
    }
    flwk_catch_up(actor);
    ending now = ending_of(actor, NEAR_FUTURE);
    actor->busy_until = flwk_later(actor->busy_until, now.not_before);
    actor->had_finished &= has_come(actor, now);
    return has_come(actor, now);
}

flwk_ticks flwk_next_look(flwk_actor *actor) {
    if (actor->announced) {
        return FLWK_NEVER;
    }
    if (actor->rescales) {
        return actor->real;
    }
    if (actor->real < actor->busy_until) {
        return actor->busy_until;
    }
    ending now = ending_of(actor, NEAR_FUTURE);
    actor->busy_until = flwk_later(actor->busy_until, now.not_before);
    actor->had_finished &= now.not_before <= actor->real;
    if (actor->busy_until > actor->real) {
        return actor->busy_until;
    }
    return now.next_step == FLWK_NEVER ? actor->real : flwk_later(now.next_step, actor->real + 1);
}

flwk_ticks flwk_find_end(flwk_actor *actor, flwk_ticks from) {
    flwk_world *world = actor->world;
    flwk_ticks now = actor->real, end = 0;
    flwk_restart_at(actor, from);
    /* What is alive at one time shows a later one at which something still is. */
    while (world->failure == FLWK_OK) {
        flwk_settle(actor);
        flwk_update_births(world, &actor, 1);
        ending then = ending_of(actor, FLWK_NEVER);
        end = flwk_later(end, then.not_before);
        if (has_come(actor, then) || flwk_later(end, actor->real) >= FLWK_LATEST) {
            break;
        }
        actor->last_real = actor->real;
        actor->real = flwk_earlier(
            end > actor->real ? end : flwk_later(then.next_step, actor->real + 1), FLWK_LATEST);
        flwk_move_runs(actor, true, false);
    }
    flwk_restart_at(actor, now);
    return end;
}

void flwk_report_ending(flwk_actor *actor) {
    actor->announced = true;
    if (!actor->had_finished) {
        flwk_add_event(actor, FLWK_EVENT_FINISHED, "", "", actor->busy_until);
    }
}
