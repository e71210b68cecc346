/* Sets the clocks of an instance's runs from its own, and notes the markers that they pass. */
#include "base/hash.h"
#include "world/world.h"

/* What one visit to the runs is for. */
typedef struct visit {
    flwk_actor *actor;
    bool moves; /* from the last clock on; otherwise it is a seek, which passes nothing */
    bool reports;
} visit;

flwk_ticks flwk_instance_ticks(const flwk_run *run, flwk_ticks ticks) {
    for (; run && ticks < FLWK_NEVER; run = run->parent) {
        ticks = run->origin + flwk_unscale(run, ticks);
    }
    return ticks;
}

static bool report_markers(const visit *v, const flwk_run *run) {
    const flwk_timeline *timeline = run->timeline;
    /* A marker at the very time of a spawn or a seek is still to come. */
    flwk_ticks from = run->last_clock + (v->actor->played && !v->actor->keeps_markers);
    for (size_t i = 0; i < timeline->markers.count; i++) {
        const flwk_marker *marker = &timeline->markers.items[i];
        /* A loop that is cut short at its wrap never begins that cycle. */
        flwk_ticks time = marker->time, to = flwk_earlier(run->clock, run->cutoff - (time == 0));
        if (timeline->loops) {
            time += flwk_later(flwk_periods_in(from - 1 - time, timeline->duration) + 1, 0) *
                    timeline->duration;
        }
        for (; time >= from && time <= to;
             time = timeline->loops ? time + timeline->duration : FLWK_NEVER) {
            if (!flwk_add_event(v->actor, FLWK_EVENT_MARKER, marker->name, timeline->name,
                                flwk_instance_ticks(run, time))) {
                return false;
            }
        }
    }
    return true;
}

static void begin_run(flwk_run *run, flwk_ticks origin) {
    const flwk_timeline *timeline = run->timeline;
    run->origin = origin;
    run->cutoff = FLWK_NEVER;
    run->restarts = true;
    run->beginnings++;
    run->parent_beginnings = run->parent ? run->parent->beginnings : 0;
    run->began = run->parent ? flwk_instance_ticks(run->parent, origin) : 0;
    if (timeline->scale && timeline->scale->steerable) {
        flwk_scale_forget(run);
    }
}

static void visit_plays(visit *v, flwk_run *parent, bool shown);

/* `from` and `to` are unscaled, and count from the run's origin. */
static void move_run(visit *v, flwk_run *run, flwk_ticks from, flwk_ticks to, bool goes_on,
                     bool shown) {
    const flwk_timeline *timeline = run->timeline;
    flwk_actor *actor = v->actor;
    if (!flwk_scale_can_reach(run, to)) {
        flwk_world_fail(
            actor->world, FLWK_ERROR_LIMIT,
            "under an animated 'time_scale', one jump in time is limited to 1,000,000 s");
        return;
    }
    if (!goes_on) {
        run->clock = from < 0 ? -1 : flwk_scale(run, from);
    } else if (timeline->scale && timeline->scale->steerable && actor->rescales) {
        flwk_scale_follow_params(run);
        actor->busy_until = 0;
    }
    run->last_clock = run->clock;
    run->clock = flwk_later(run->clock, flwk_scale(run, to));
    run->real = to;
    if (run->cutoff == FLWK_NEVER && to >= run->real_cutoff) {
        run->cutoff = flwk_scale(run, run->real_cutoff);
    }
    if (shown) {
        actor->active[timeline->first_run + actor->active_counts[timeline->index]++] = run;
    }
    v->reports = v->reports && report_markers(v, run);
    visit_plays(v, run, shown);
    run->visited = actor->visits;
}

static void visit_cycle(visit *v, flwk_run *parent, const flwk_timeline *timeline, int64_t cycle,
                        bool shown) {
    flwk_ticks wrap = parent->timeline->loops ? cycle * parent->timeline->duration : 0,
               origin = wrap + timeline->start;
    flwk_ticks from = parent->last_clock - origin, to = parent->clock - origin;
    shown = shown && to < timeline->extent;
    if (to < 0 || origin >= parent->cutoff || (origin < 0 && !parent->prewarms) ||
        !(shown || (v->reports && timeline->has_markers && from < timeline->extent))) {
        return;
    }
    size_t overlap =
               (size_t)(cycle - flwk_periods_in(cycle, timeline->overlaps) * timeline->overlaps),
           place = (size_t)(parent - v->actor->runs) - parent->timeline->first_run;
    flwk_run *run = v->actor->runs + timeline->first_run +
                    (place * (size_t)timeline->overlaps + overlap) * (size_t)timeline->copies;
    for (int copy = 0; copy < timeline->copies; copy++, run++) {
        bool goes_on = v->moves && run->visited == v->actor->visits - 1 && run->origin == origin &&
                       run->parent_beginnings == parent->beginnings;
        if (!goes_on) {
            begin_run(run, origin);
        }
        flwk_ticks end = flwk_earlier(flwk_after(wrap, timeline->end), parent->cutoff);
        run->real_cutoff = end < FLWK_NEVER ? end - origin : FLWK_NEVER;
        move_run(v, run, from, to, goes_on, shown);
        v->reports = v->reports && (shown || flwk_spend_event(v->actor->world));
    }
}

static void visit_plays(visit *v, flwk_run *parent, bool shown) {
    const flwk_timeline *outer = parent->timeline;
    for (size_t i = 0; i < outer->plays.count; i++) {
        const flwk_timeline *timeline = outer->plays.items[i];
        if (!outer->loops) {
            visit_cycle(v, parent, timeline, 0, shown);
            continue;
        }
        int64_t newest = flwk_periods_in(
                    flwk_earlier(parent->clock, parent->cutoff) - timeline->start, outer->duration),
                oldest = newest - timeline->overlaps + 1;
        /* A long step may pass whole cycles, whose markers count too. */
        int64_t cycle = flwk_periods_in(parent->last_clock - timeline->start, outer->duration) -
                        timeline->overlaps + 1;
        for (; cycle < oldest && v->reports && timeline->has_markers; cycle++) {
            visit_cycle(v, parent, timeline, cycle, false);
            v->reports = v->reports && flwk_spend_event(v->actor->world);
        }
        for (cycle = oldest; cycle <= newest; cycle++) {
            visit_cycle(v, parent, timeline, cycle, shown);
        }
    }
}

void flwk_move_runs(flwk_actor *actor, bool moves, bool reports) {
    flwk_run *main_run = actor->runs;
    actor->visits++;
    memset(actor->active_counts, 0, actor->effect->timelines.count * sizeof *actor->active_counts);
    if (!moves) {
        begin_run(main_run, 0);
    }
    move_run(&(visit){actor, moves, reports}, main_run, actor->last_real, actor->real, moves,
             !actor->vanished);
    actor->rescales = false;
}

/* ---- Making and freeing ---- */

static bool make_runs(flwk_actor *actor, flwk_run *parent, const flwk_timeline *timeline,
                      size_t place, flwk_stream **streams) {
    const flwk_allocator *allocator = &actor->world->desc.allocator;
    size_t each = (size_t)timeline->overlaps * (size_t)timeline->copies;
    for (size_t i = 0; i < each; i++) {
        flwk_run *run = &actor->runs[timeline->first_run + place * each + i];
        int copy = (int)(i % (size_t)timeline->copies);
        *run =
            (flwk_run){.actor = actor,
                       .timeline = timeline,
                       .parent = parent,
                       .copy = copy,
                       .real_cutoff = FLWK_NEVER,
                       .prewarms = timeline->prewarms,
                       .streams = *streams,
                       .seed = parent ? flwk_hash_add(flwk_hash_add(parent->seed, timeline->site),
                                                      (uint64_t)copy)
                                      : actor->seed};
        run->seed_key = (uint32_t)(flwk_hash_add(0, run->seed) >> 40);
        run->time_map = timeline->scale ? flwk_time_map_create(allocator) : NULL;
        *streams += timeline->stream_count;
        if (timeline->scale && !run->time_map) {
            return false;
        }
        for (size_t j = 0; j < timeline->plays.count; j++) {
            if (!make_runs(actor, run, timeline->plays.items[j], place * each + i, streams)) {
                return false;
            }
        }
    }
    return true;
}

static void *carve(char **memory, size_t size) {
    void *piece = *memory;
    *memory += size;
    return piece;
}

flwk_actor *flwk_actor_create(flwk_world *world, const flwk_effect *effect, uint64_t seed) {
    size_t sizes[] = {sizeof(flwk_actor) + effect->run_count * sizeof(flwk_run),
                      effect->run_count * sizeof(flwk_run *),
                      effect->timelines.count * sizeof(size_t),
                      effect->stream_count * sizeof(flwk_stream),
                      effect->params.count * sizeof(flwk_param_value)};
    char *memory =
        flwk_allocate(&world->desc.allocator, sizes[0] + sizes[1] + sizes[2] + sizes[3] + sizes[4]);
    if (!memory) {
        return NULL;
    }
    flwk_actor *actor = carve(&memory, sizes[0]);
    actor->active = carve(&memory, sizes[1]);
    actor->active_counts = carve(&memory, sizes[2]);
    flwk_stream *streams = carve(&memory, sizes[3]);
    actor->params = carve(&memory, sizes[4]);
    actor->world = world;
    actor->worker = world->workers;
    actor->effect = effect;
    actor->seed = seed;
    if (!make_runs(actor, NULL, effect->timelines.items[0], 0, &streams)) {
        flwk_actor_destroy(actor);
        return NULL;
    }
    return actor;
}

void flwk_actor_destroy(flwk_actor *actor) {
    flwk_world *world = actor->world;
    const flwk_effect *effect = actor->effect;
    for (size_t i = 0; i < effect->blocks.count; i++) {
        const flwk_block *block = effect->blocks.items[i];
        for (size_t j = 0; block->kind == FLWK_BLOCK_EMITTER && j < block->timeline->run_count;
             j++) {
            const flwk_run *run = &actor->runs[block->timeline->first_run + j];
            if (run->streams) {
                flwk_ring_free(world, flwk_stream_of(run, block), block);
                flwk_free(&world->desc.allocator, flwk_stream_of(run, block)->schedule.grid);
            }
        }
    }
    for (size_t i = 0; i < effect->run_count; i++) {
        flwk_free(&world->desc.allocator, actor->runs[i].time_map);
    }
    flwk_free(&world->desc.allocator, actor);
}
