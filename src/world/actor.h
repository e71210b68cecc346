/* An instance, and the files that play within it. */
#ifndef FLWK_WORLD_ACTOR_H
#define FLWK_WORLD_ACTOR_H

#include "world/box.h"
#include "world/stream.h"

#define FLWK_LATEST ((flwk_ticks)FLWK_MAX_SECONDS * FLWK_TICKS_PER_SECOND)

typedef struct flwk_param_value {
    double now[4], before[4];
    flwk_range seen[4]; /* since the last seek, where it moves a box */
    bool is_set;        /* by the host */
} flwk_param_value;

typedef struct flwk_actor flwk_actor;

/* One file, playing once within an instance. Its clock counts its own `time`, and never wraps. */
typedef struct flwk_run {
    flwk_actor *actor;
    const flwk_timeline *timeline;
    flwk_stream *streams;
    flwk_ticks clock, last_clock;
    flwk_ticks cutoff; /* when its play cut it short; FLWK_NEVER until then */
    uint32_t seed_key;
    bool prewarms;
    bool restarts; /* its streams must be filled afresh */

    const struct flwk_run *parent;
    flwk_ticks origin;            /* its start, on the parent's clock */
    flwk_ticks real, real_cutoff; /* unscaled, from there */
    flwk_ticks began;             /* its start, on the instance's clock */
    struct flwk_time_map *time_map;
    uint64_t seed, visited;
    uint64_t beginnings, parent_beginnings; /* when its parent begins anew, so must it */
    int copy;
} flwk_run;

/* What a flwk_instance stands for. */
struct flwk_actor {
    /* What every frame reads comes first. */
    flwk_world *world;
    struct flwk_worker *worker; /* the last to have it in hand, whose registers it uses */
    const flwk_effect *effect;
    flwk_ticks real, last_real;
    flwk_ticks ahead;      /* what is left of the present advance, where it stops on the way */
    flwk_ticks busy_until; /* it cannot finish before */
    double spare_ticks;    /* the part of a tick that advancing has left over */
    double speed;
    int changes;    /* advances left in which its params are not what they were in the one before */
    uint32_t place; /* in the world's `spawned` */
    bool restarts;  /* it has been sought, and its runs are yet to follow */
    bool rescales;  /* its params have changed, and its time scales are yet to follow */
    bool is_pending;    /* a job left some of its births undone */
    bool played;        /* it has advanced since its last seek */
    bool steered;       /* since then the host has changed its params, emitted or stopped it */
    bool announced;     /* as finished */
    bool had_finished;  /* before a reload, and has not been seen to go on */
    bool keeps_markers; /* those at the very time of that seek are yet to come, though it counts as
                           played */
    bool vanished;      /* it was stopped at once */
    bool has_refused;   /* one of its streams, since its last seek */
    bool paused, removes_itself, asks_prewarm, mirrored;
    bool seen, unseen; /* by some camera, since the last advance */
    bool dormant;      /* its streams wait until it is seen */
    bool has_bounds, has_host_box, is_bounded;

    /* The runs with something to show, oldest first, from each timeline's `first_run`. */
    flwk_run **active;
    size_t *active_counts;
    flwk_param_value *params;
    flwk_box host_box;
    flwk_affine to_world, to_local;
    double even_scale; /* of `to_world`; 0 where it stretches or shears */

    flwk_affine to_world_before, to_local_before;
    flwk_box boxes[2]; /* in its own space, and in the world's for `space = world` */
    flwk_range transforms_seen[24];
    flwk_instance handle;
    uint64_t seed, visits, emits;
    uint64_t edition;   /* counts the changes to its params */
    uint64_t boundings; /* and to its boxes */
    flwk_run runs[];    /* the main file's first */
};

typedef struct flwk_runs {
    flwk_run *const *items;
    size_t count;
} flwk_runs;

static inline flwk_runs flwk_runs_of(const flwk_actor *actor, const flwk_timeline *timeline) {
    return (flwk_runs){actor->active + timeline->first_run, actor->active_counts[timeline->index]};
}

/* Whether its streams have yet to follow a seek. */
static inline bool flwk_is_behind(const flwk_actor *actor) {
    return actor->restarts || actor->runs->restarts;
}

static inline flwk_stream *flwk_stream_of(const flwk_run *run, const flwk_block *emitter) {
    return &run->streams[emitter->emitter.stream];
}

/* steering.c: a seek. The runs and their streams follow when they are next needed. */
void flwk_restart_at(flwk_actor *actor, flwk_ticks real);
void flwk_seek(flwk_actor *actor, flwk_ticks real); /* which also forgets a stop */
void flwk_settle(flwk_actor *actor);                /* has the runs follow */
void flwk_remember_params(flwk_actor *actor);
bool flwk_place_actor(flwk_actor *actor, const float transform[16]);
void flwk_give_param(flwk_actor *actor, int param, const double *value);

/* runs.c */
flwk_actor *flwk_actor_create(flwk_world *world, const flwk_effect *effect, uint64_t seed);
void flwk_actor_destroy(flwk_actor *actor);
void flwk_move_runs(flwk_actor *actor, bool moves, bool reports);
flwk_ticks flwk_instance_ticks(const flwk_run *run, flwk_ticks ticks);

/* time_scale.c: between a run's clock and its parent's time since its origin. */
struct flwk_time_map *flwk_time_map_create(const flwk_allocator *allocator);
flwk_ticks flwk_scale(const flwk_run *run, flwk_ticks real);
flwk_ticks flwk_unscale(const flwk_run *run, flwk_ticks ticks);
flwk_ticks flwk_unscaled_period(const flwk_run *run);
bool flwk_scale_is_walked(const flwk_timeline *timeline); /* all the way to any time */
bool flwk_scale_can_reach(const flwk_run *run, flwk_ticks real);
void flwk_scale_forget(const flwk_run *run);
void flwk_scale_follow_params(const flwk_run *run);

/* endings.c */
bool flwk_has_finished(flwk_actor *actor);
flwk_ticks flwk_next_look(flwk_actor *actor); /* the soonest that it could be found finished */
flwk_ticks flwk_find_end(flwk_actor *actor, flwk_ticks from); /* acts as a seek to the present */
void flwk_report_ending(flwk_actor *actor);

#endif
