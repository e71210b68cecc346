/* Brings up to date an emitter that is stepped or has sub-emitters, and all that descend from it.
 * Where any is stepped, they go through time together, one step after another, so that a child is
 * born of its parent as that was. The families of several runs go side by side, to share batches.
 */
#include "world/nursery.h"
#include "world/steps.h"

/* A run's times after `from`, up to `to`, all within `step` where the family has steps. */
typedef struct slice {
    const flwk_run *run;
    flwk_ticks from, to;
    flwk_step step;
    bool failed;
} slice;

typedef struct passage {
    flwk_nursery *nursery;
    slice *slices;
    size_t count;
    int emitted; /* where the host emits so many now, and only they and their children count */
} passage;

static bool begin_family(flwk_nursery *n, const flwk_run *run, const flwk_block *block,
                         bool afresh) {
    flwk_open_nursery(n, n->tray.worker, block);
    bool begun = flwk_begin_births(n, run, afresh);
    for (size_t i = 0; begun && i < block->emitter.children.count; i++) {
        begun = begin_family(n, run, block->emitter.children.items[i], afresh);
    }
    return begun;
}

static bool bear_emitted(flwk_nursery *n, const flwk_run *run, int count) {
    for (int first = 0; first < count; first += FLWK_BATCH) {
        int lanes = count - first < FLWK_BATCH ? count - first : FLWK_BATCH;
        for (int lane = 0; lane < lanes; lane++) {
            n->times[lane] = run->clock;
            n->indices[lane] = FLWK_EMITTED |
                               (run->actor->emits & FLWK_CHILD_NUMBER) << FLWK_PARENT_SHIFT |
                               (uint64_t)(first + lane);
        }
        if (!flwk_admit(n, run, lanes, -FLWK_NEVER)) {
            return false;
        }
        flwk_deliver(n);
    }
    return true;
}

static bool bear(const passage *p, const slice *s, uint64_t first_parent) {
    flwk_nursery *n = p->nursery;
    if (!n->tray.block->emitter.descent.parent) {
        return p->emitted ? bear_emitted(n, s->run, p->emitted)
                          : flwk_bear(n, s->run, s->to, s->from);
    }
    /* A job may have borne these before it gave up. */
    flwk_stream *stream = flwk_stream_of(s->run, n->tray.block);
    if (!flwk_bear_offspring(n, s->run, p->emitted ? s->from : flwk_later(s->from, stream->reached),
                             s->to, first_parent)) {
        return false;
    }
    stream->reached = s->to;
    return true;
}

static double births_a_tick(const flwk_stream *stream, size_t newest, flwk_ticks now) {
    flwk_ticks first = stream->lives[flwk_slot_of(stream, stream->next - newest)].birth;
    return (double)newest / (double)flwk_later(now - first, 1);
}

/* Roughly its particles, times the steps that they have before them. A ring that has filled for a
 * sixteenth of that time, and is filling still, is taken to go on so. */
static double steps_ahead(const slice *s, const flwk_block *block) {
    const flwk_stream *stream = flwk_stream_of(s->run, block);
    const size_t held = flwk_held(stream);
    const double stretch = (double)flwk_earlier(s->run->clock - s->to, block->emitter.life_bound),
                 rate = held >= 16 ? births_a_tick(stream, held, s->to) : 0;
    double crowd = 0;
    if (rate > 0 && rate * stretch <= 16 * (double)held) {
        crowd = fmin(fmin(rate, births_a_tick(stream, held / 16, s->to)) * stretch,
                     block->emitter.most_alive);
    }
    return fmax(crowd, (double)held) * stretch / FLWK_STEP;
}

static bool is_within_reach(const slice *s, const flwk_block *block) {
    return s->run->clock - s->to < FLWK_TICKS_PER_SECOND ||
           steps_ahead(s, block) <= FLWK_MAX_STEPS_AHEAD ||
           flwk_world_fail(s->run->actor->world, FLWK_ERROR_LIMIT,
                           "'%s' is stepped, so one jump in time is limited to %.0f of its "
                           "particles times their steps of 1/60 s: shorten its 'life'",
                           block->shader.name, FLWK_MAX_STEPS_AHEAD);
}

static void pass_slices(const passage *p, const flwk_block *block, uint64_t first_parent) {
    flwk_nursery *n = p->nursery;
    slice *const end = p->slices + p->count;
    uint64_t first_newborn = p->emitted ? flwk_stream_of(p->slices->run, block)->next : 0;
    flwk_open_nursery(n, n->tray.worker, block);
    for (slice *s = p->slices; s < end; s++) {
        s->failed = s->failed || !bear(p, s, first_parent);
    }
    flwk_deliver(n);
    if (block->emitter.stepping) {
        for (slice *s = p->slices; s < end; s++) {
            s->failed = s->failed || !is_within_reach(s, block) ||
                        !flwk_take_step(&n->tray, s->run, s->step);
        }
        flwk_finish_steps(&n->tray);
    }
    for (size_t i = 0; i < block->emitter.children.count; i++) {
        pass_slices(p, block->emitter.children.items[i], first_newborn);
    }
    for (slice *s = p->slices; s < end; s++) {
        if (!s->failed) {
            flwk_drop_dead(flwk_stream_of(s->run, block), block, s->to);
        }
    }
}

/* Notes how far each family has come, and keeps those that have further to go. */
static void cut_next_slices(passage *p, const flwk_block *founder) {
    size_t kept = 0;
    for (size_t i = 0; i < p->count; i++) {
        const slice last = p->slices[i];
        const flwk_run *run = last.run;
        flwk_stream *stream = flwk_stream_of(run, founder);
        if (last.failed) {
            flwk_give_up(run, founder);
            continue;
        }
        stream->reached = last.to;
        if (last.to >= run->clock) {
            stream->refused = false;
            continue;
        }
        flwk_step step = flwk_step_at(run->timeline, last.to + 1);
        p->slices[kept++] =
            (slice){run, last.to,
                    founder->emitter.family_steps ? flwk_earlier(step.end, run->clock) : run->clock,
                    step, false};
    }
    p->count = kept;
}

void flwk_update_families(flwk_nursery *n, const flwk_block *founder, const flwk_run *const *runs,
                          size_t count) {
    slice slices[FLWK_FAMILIES_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        const flwk_run *run = runs[i];
        const flwk_stream *stream = flwk_stream_of(run, founder);
        bool afresh = run->restarts || stream->refused;
        flwk_ticks earliest = !afresh ? stream->reached : run->prewarms ? -FLWK_NEVER : -1;
        slices[i] = (slice){.run = run,
                            .to = flwk_later(run->clock - founder->emitter.reach - 1, earliest),
                            .failed = !begin_family(n, run, founder, afresh)};
    }
    passage p = {n, slices, count, 0};
    for (cut_next_slices(&p, founder); p.count > 0; cut_next_slices(&p, founder)) {
        pass_slices(&p, founder, 0);
    }
}

bool flwk_emit(const flwk_run *run, const flwk_block *founder, int count) {
    flwk_nursery nursery;
    flwk_open_nursery(&nursery, run->actor->world->workers, founder);
    slice now = {run, run->clock - 1, run->clock, flwk_step_at(run->timeline, run->clock), false};
    pass_slices(&(passage){&nursery, &now, 1, count}, founder, 0);
    return !now.failed;
}

bool flwk_could_seek(const flwk_actor *actor) {
    for (size_t i = 0; i < actor->effect->blocks.count; i++) {
        const flwk_block *block = actor->effect->blocks.items[i];
        flwk_runs runs = flwk_runs_of(actor, block->timeline);
        for (size_t j = 0; block->emitter.stepping && j < runs.count; j++) {
            flwk_stream *stream = flwk_stream_of(runs.items[j], block);
            double crowd = isfinite(block->emitter.most_alive)
                               ? block->emitter.most_alive
                               : fmax((double)flwk_held(stream),
                                      flwk_schedule_crowd(&(flwk_emission){
                                          runs.items[j], block, &stream->schedule, false}));
            if (crowd * (double)block->emitter.life_bound / FLWK_STEP > FLWK_MAX_STEPS_AHEAD) {
                return false;
            }
        }
    }
    return true;
}
