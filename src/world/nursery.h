/* Births of one emitter, gathered until they fill a VM batch. */
#ifndef FLWK_WORLD_NURSERY_H
#define FLWK_WORLD_NURSERY_H

#include "world/tray.h"

typedef struct flwk_nursery {
    flwk_world *world;
    flwk_tray tray;
    flwk_ticks times[FLWK_BATCH];
    uint64_t indices[FLWK_BATCH];
    uint32_t seed_keys[FLWK_BATCH];
    uint32_t parents[FLWK_BATCH];      /* their records, for a sub-emitter */
    flwk_ticks keep_after[FLWK_BATCH]; /* for each litter: what has died by then may be dropped */
} flwk_nursery;

static inline void flwk_open_nursery(flwk_nursery *n, flwk_worker *worker,
                                     const flwk_block *block) {
    n->world = worker->world;
    flwk_open_tray(&n->tray, worker, block);
}

/* Takes the next `count` lanes, which the caller has filled, into a run's stream, but for those
 * that the budget leaves out. These two give false past a limit or with no memory. */
bool flwk_admit(flwk_nursery *n, const flwk_run *run, int count, flwk_ticks keep_after);
bool flwk_make_room(flwk_nursery *n, flwk_stream *stream, double count);

/* Computes the records of all that it holds. */
void flwk_deliver(flwk_nursery *n);

/* births.c: readies a stream for the births up to its run's clock, then bears those up to a time.
 * What has died by `keep_after` may be dropped on the way. */
bool flwk_begin_births(flwk_nursery *n, const flwk_run *run, bool afresh);
bool flwk_bear(flwk_nursery *n, const flwk_run *run, flwk_ticks until, flwk_ticks keep_after);

/* updates.c: where those fail. A job leaves the actor pending; otherwise the family is refused. */
void flwk_give_up(const flwk_run *run, const flwk_block *block);

/* offspring.c: bears a sub-emitter's particles after `from`, up to `to`, of the parents from a
 * birth number on. */
bool flwk_bear_offspring(flwk_nursery *n, const flwk_run *run, flwk_ticks from, flwk_ticks to,
                         uint64_t first_parent);

enum { FLWK_FAMILIES_AT_ONCE = 32 };

/* families.c: for an emitter that is stepped or has sub-emitters, in at most that many runs. */
void flwk_update_families(flwk_nursery *n, const flwk_block *founder, const flwk_run *const *runs,
                          size_t count);

#endif
