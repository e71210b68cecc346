#include "effect/totals.h"

#include "effect/blocks.h"

#define MAX_COPIES_IN_ALL 1e6
#define MAX_PARTICLES_IN_ALL (4.0 * FLWK_MAX_PARTICLES)

/* The world refuses what depends on params, on time or on parents, when it happens. */
static double sure_particles(const flwk_draft *draft) {
    const flwk_emitter *emitter = &draft->block->emitter;
    bool is_steady = !emitter->steerable && !emitter->animated && !draft->parent;
    return is_steady && isfinite(emitter->most_alive) ? emitter->most_alive : 0;
}

void flwk_total_crowds(flwk_compiler *c) {
    double copies = 0, particles = 0;
    for (size_t i = 0; i < c->drafts.count && !c->rejections; i++) {
        const flwk_draft *draft = c->drafts.items[i];
        double runs = (double)draft->play->timeline->run_count;
        if (draft->block && flwk_is_emitter(draft)) {
            particles += runs * sure_particles(draft);
        } else if (draft->block) {
            copies += runs * draft->copies;
        }
        flwk_span name = draft->declaration->statement->name.span;
        if (copies > MAX_COPIES_IN_ALL) {
            flwk_halt(c, NULL, name,
                      "the effect's layers and objects pass the limit of 1,000,000 copies in all");
        }
        if (particles > MAX_PARTICLES_IN_ALL) {
            flwk_halt(c, NULL, name,
                      "the effect's emitters pass the limit of 67,108,864 particles in all");
        }
    }
}
