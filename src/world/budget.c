/* Keeps a world near its particle budget, by leaving out the same share of every emitter's births.
 * Nothing that is alive vanishes, and what is left of each effect is spread evenly. */
#include "world/world.h"

/* How many particles a stream would hold with no budget. */
static double demand_of(const flwk_run *run, const flwk_block *block) {
    const flwk_emitter *emitter = &block->emitter;
    flwk_stream *stream = flwk_stream_of(run, block);
    double held = run->restarts ? 0 : (double)flwk_held(stream);
    if (emitter->descent.parent || emitter->animated || emitter->by_distance) {
        return held > 0 ? held / stream->kept : 0;
    }
    bool emits =
        run->timeline->loops || (run->clock >= block->start &&
                                 (run->last_clock <= block->start ||
                                  (run->clock < block->end &&
                                   (!emitter->only_bursts || emitter->burst_period < FLWK_NEVER))));
    if (block->start >= block->end || (held == 0 && !(emits && run->cutoff == FLWK_NEVER))) {
        return held;
    }
    flwk_emission e = {run, block, &stream->schedule, true};
    if (run->restarts) {
        flwk_schedule_read(&e);
    }
    return fmax(flwk_schedule_crowd(&e), held > 0 ? held / stream->kept : 0);
}

void flwk_share_budget(flwk_world *world) {
    double demand = 0, budget = (double)world->desc.particle_budget;
    for (size_t i = 0; budget > 0 && i < world->playing.count; i++) {
        const flwk_actor *actor = world->playing.items[i];
        for (size_t j = 0; !actor->dormant && j < actor->effect->blocks.count; j++) {
            const flwk_block *block = actor->effect->blocks.items[j];
            flwk_runs runs = flwk_runs_of(actor, block->timeline);
            for (size_t k = 0; block->kind == FLWK_BLOCK_EMITTER && k < runs.count; k++) {
                demand += demand_of(runs.items[k], block);
            }
        }
    }
    if (demand > budget && world->kept == 1) {
        flwk_log(
            &world->desc.logger, FLWK_LOG_WARNING,
            "effects ask for about %.0f particles, so births are thinned to the budget of %.0f",
            demand, budget);
    }
    world->kept = demand > budget ? budget / demand : 1;
}

int flwk_thin_births(double kept, flwk_ticks *times, uint64_t *indices, int count) {
    /* Multiples of the golden ratio spread evenly, however few. Particle 0 always stays. */
    uint64_t limit = (uint64_t)(kept * 0x1p63);
    int left = 0;
    for (int i = 0; i < count; i++) {
        times[left] = times[i];
        indices[left] = indices[i];
        left += indices[i] * 0x9e3779b97f4a7c15u >> 1 <= limit;
    }
    return left;
}
