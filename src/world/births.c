/* Brings the streams of instances up to their clocks. */
#include "world/nursery.h"

/* A sub-emitter has none, nor has an emitter that starts after its file's end. */
static bool has_schedule(const flwk_block *block) {
    return block->start < block->end;
}

static bool prepare(flwk_nursery *n, const flwk_emission *e, flwk_stream *stream) {
    const flwk_emitter *emitter = &n->tray.block->emitter;
    if (!e->afresh && !(e->run->actor->changes && emitter->steerable)) {
        return true;
    }
    if (e->afresh) {
        stream->oldest = stream->next = stream->stepped = 0;
        stream->last_death = 0;
        stream->reached = -FLWK_NEVER;
        stream->taken = 0;
        stream->kept = n->world->kept;
    }
    if (!has_schedule(n->tray.block)) {
        e->schedule->due = FLWK_NEVER;
        flwk_schedule_read(e);
        return flwk_make_room(n, stream, 0);
    }
    if (emitter->animated && !e->schedule->grid &&
        (n->world->is_sharing ||
         !flwk_schedule_create_grid(e->schedule, &n->world->desc.allocator))) {
        return flwk_out_of_memory(n->world);
    }
    if (stream->refused) {
        flwk_schedule_forget(e->schedule);
    }
    (e->afresh ? flwk_schedule_rewind : flwk_schedule_follow_params)(e);
    /* One fast frame says nothing of the next. */
    return flwk_make_room(n, stream,
                          emitter->by_distance ? 0 : flwk_schedule_crowd(e) * n->world->kept);
}

static flwk_emission emission_of(const flwk_nursery *n, const flwk_run *run, bool afresh) {
    return (flwk_emission){run, n->tray.block, &flwk_stream_of(run, n->tray.block)->schedule,
                           afresh};
}

bool flwk_begin_births(flwk_nursery *n, const flwk_run *run, bool afresh) {
    const flwk_emission e = emission_of(n, run, afresh);
    if (!prepare(n, &e, flwk_stream_of(run, n->tray.block))) {
        return false;
    }
    flwk_ticks too_old = flwk_earlier(run->clock - n->tray.block->emitter.reach, run->cutoff) - 1;
    return !(afresh || too_old > run->last_clock) || !has_schedule(n->tray.block) ||
           flwk_schedule_skip(&e, too_old) ||
           flwk_world_fail(
               n->world, FLWK_ERROR_LIMIT,
               "'%s' has an animated rate, so one jump in time is limited to 1,000,000 s",
               n->tray.block->shader.name);
}

/* Takes as many as the nursery has room for, and gives whether that was all. */
static bool bear_some(flwk_nursery *n, const flwk_emission *e, flwk_ticks until,
                      flwk_ticks keep_after, bool *is_all) {
    flwk_stream *stream = flwk_stream_of(e->run, n->tray.block);
    int room = FLWK_BATCH - n->tray.count;
    flwk_schedule before;
    const bool may_stall = n->world->is_sharing;
    if (may_stall) {
        before = *e->schedule;
    }
    int count =
        flwk_schedule_take(e, until, n->times + n->tray.count, n->indices + n->tray.count, room);
    /* Lives far below their bound never fill the ring, so the births are counted too. */
    if (!(stream->taken + count <= FLWK_MAX_PARTICLES + FLWK_BATCH
              ? flwk_admit(n, e->run, count, keep_after)
              : flwk_make_room(n, stream, INFINITY))) {
        if (may_stall) {
            *e->schedule = before;
        }
        return false;
    }
    *is_all = count < room;
    stream->taken = *is_all ? 0 : stream->taken + count;
    return true;
}

bool flwk_bear(flwk_nursery *n, const flwk_run *run, flwk_ticks until, flwk_ticks keep_after) {
    flwk_stream *stream = flwk_stream_of(run, n->tray.block);
    const flwk_emission e = emission_of(n, run, run->restarts || stream->refused);
    until = flwk_earlier(until, run->cutoff - 1);
    flwk_drop_dead(stream, n->tray.block, keep_after);
    for (bool is_all = until < stream->schedule.due; !is_all;) {
        if (!bear_some(n, &e, until, keep_after, &is_all)) {
            return false;
        }
        if (!is_all) {
            flwk_deliver(n);
        }
    }
    return true;
}

static void empty_family(const flwk_run *run, const flwk_block *block) {
    flwk_stream *stream = flwk_stream_of(run, block);
    stream->oldest = stream->next;
    for (size_t i = 0; i < block->emitter.children.count; i++) {
        empty_family(run, block->emitter.children.items[i]);
    }
}

void flwk_give_up(const flwk_run *run, const flwk_block *block) {
    if (run->actor->world->is_sharing) {
        run->actor->is_pending = true;
        __atomic_store_n(&run->actor->world->has_pending, true, __ATOMIC_RELAXED);
        return;
    }
    flwk_stream_of(run, block)->refused = run->actor->has_refused = true;
    empty_family(run, block);
}

static bool is_family(const flwk_block *block) {
    return block->emitter.stepping || block->emitter.children.count > 0;
}

static bool stays_refused(const flwk_run *run, const flwk_block *block) {
    return flwk_stream_of(run, block)->refused && !run->restarts &&
           !(run->actor->changes && (block->emitter.steerable || is_family(block)));
}

static void update_stream(flwk_nursery *n, const flwk_run *run) {
    const flwk_block *block = n->tray.block;
    flwk_stream *stream = flwk_stream_of(run, block);
    bool afresh = run->restarts || stream->refused;
    if (!afresh && run->clock < stream->schedule.due && !run->actor->changes) {
        flwk_drop_dead(stream, block, run->clock);
    } else if (stays_refused(run, block)) {
        return;
    } else if (flwk_begin_births(n, run, afresh) && flwk_bear(n, run, run->clock, run->clock)) {
        stream->refused = false;
    } else {
        flwk_give_up(run, block);
    }
}

static void update_emitter(flwk_nursery *n, flwk_actor *const *actors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        flwk_runs runs = flwk_runs_of(actors[i], n->tray.block->timeline);
        for (size_t j = 0; j < runs.count; j++) {
            update_stream(n, runs.items[j]);
        }
    }
    flwk_deliver(n);
}

static void update_founder(flwk_nursery *n, const flwk_block *founder, flwk_actor *const *actors,
                           size_t count) {
    const flwk_run *waiting[FLWK_FAMILIES_AT_ONCE];
    size_t waiting_count = 0;
    for (size_t i = 0; i < count; i++) {
        flwk_runs runs = flwk_runs_of(actors[i], founder->timeline);
        for (size_t j = 0; j < runs.count; j++) {
            waiting[waiting_count] = runs.items[j];
            waiting_count += !stays_refused(runs.items[j], founder);
            if (waiting_count == FLWK_FAMILIES_AT_ONCE) {
                flwk_update_families(n, founder, waiting, waiting_count);
                waiting_count = 0;
            }
        }
    }
    flwk_update_families(n, founder, waiting, waiting_count);
}

static void finish_update(flwk_actor *actor) {
    for (size_t i = 0; i < actor->effect->run_count; i++) {
        actor->runs[i].restarts = false;
    }
    if (actor->changes && actor->ahead == 0) {
        actor->changes--;
        flwk_remember_params(actor);
    }
}

static void update_alike(flwk_worker *worker, flwk_actor *const *actors, size_t count) {
    const flwk_effect *effect = actors[0]->effect;
    for (size_t i = 0; i < effect->blocks.count; i++) {
        const flwk_block *block = effect->blocks.items[i];
        if (block->kind != FLWK_BLOCK_EMITTER || block->emitter.descent.parent) {
            continue;
        }
        flwk_nursery nursery;
        flwk_open_nursery(&nursery, worker, block);
        if (is_family(block)) {
            update_founder(&nursery, block, actors, count);
        } else {
            update_emitter(&nursery, actors, count);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!actors[i]->is_pending) {
            finish_update(actors[i]);
        }
    }
}

static void update_actors(flwk_worker *worker, size_t first, size_t last, void *context) {
    /* Few enough at a time to stay in the cache from one emitter to the next. */
    enum { AT_ONCE = 128 };
    flwk_actor *const *actors = context;
    for (size_t end; first < last; first = end) {
        for (end = first;
             end < last && end - first < AT_ONCE && actors[end]->effect == actors[first]->effect;
             end++) {
            actors[end]->worker = worker;
            actors[end]->dormant = actors[end]->is_pending = false;
        }
        update_alike(worker, actors + first, end - first);
    }
}

size_t flwk_weight_of_births(const flwk_effect *effect) {
    enum { MOST = 1000 };
    size_t weight = 0;
    for (size_t i = 0; i < effect->blocks.count; i++) {
        const flwk_block *block = effect->blocks.items[i];
        double busy = block->emitter.most_alive / (is_family(block) ? 1 : 32);
        weight +=
            block->timeline->run_count * (FLWK_VISIT_WEIGHT + (busy < MOST ? (size_t)busy : MOST));
    }
    return weight;
}

void flwk_update_births(flwk_world *world, flwk_actor *const *actors, size_t count) {
    size_t weight = count > 1 ? world->weight / world->playing.count * count : 0;
    world->has_pending = false;
    flwk_share_out(world, (flwk_task){update_actors, (void *)actors, count, weight});
    for (size_t i = 0; world->has_pending && i < count; i++) {
        if (actors[i]->is_pending) {
            update_actors(world->workers, i, i + 1, (void *)actors);
        }
    }
}

void flwk_catch_up(flwk_actor *actor) {
    if (flwk_is_behind(actor)) {
        flwk_settle(actor);
        flwk_update_births(actor->world, &actor, 1);
    }
}
