/* Takes one stream's births from its schedule to a nursery. */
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

/* Takes as many as the nursery has room for. Where a job fails, it puts them back. */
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
