/* Brings the streams of instances up to their clocks, emitter by emitter. */
#include "world/nursery.h"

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
