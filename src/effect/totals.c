#include "effect/totals.h"

#include "base/hash.h"
#include "effect/assets.h"
#include "effect/blocks.h"
#include "effect/expressions.h"

#define MAX_COPIES_IN_ALL 1e6
#define MAX_PARTICLES_IN_ALL (4.0 * FLWK_MAX_PARTICLES)

/* 0 for whatever is not painted, or has a size that will be refused. */
static double painted_bytes(flwk_compiler *c, flwk_declaration *declaration) {
    if ((declaration->kind != FLWK_DECLARES_IMAGE && declaration->kind != FLWK_DECLARES_MAP) ||
        declaration->statement->value) {
        return 0;
    }
    const flwk_node *size = flwk_property_constant(c, declaration, FLWK_PROPERTY_TEXTURE_SIZE);
    double width = flwk_value_of(size, 0), height = flwk_value_of(size, 1);
    if (fmin(width, height) < 1 || fmax(width, height) > FLWK_MAX_TEXTURE_SIDE) {
        return 0;
    }
    flwk_texture texture = {.width = (int)width, .height = (int)height, .format = FLWK_TEXELS_HALF};
    return (double)flwk_texture_bytes(&texture);
}

/* A played file's textures are all made, used or not. Each spends its bytes again then. */
void flwk_total_painted_textures(flwk_compiler *c) {
    flwk_map counted = {0};
    double total = 0;
    for (size_t i = 0; i < c->plays.count && !c->rejections; i++) {
        const flwk_module *module = c->plays.items[i]->module;
        if (!flwk_map_add(c->arena, &counted, flwk_hash_pointer(module))) {
            continue;
        }
        flwk_enter_play(c, c->plays.items[i]);
        for (size_t k = 0; k < module->declarations.count; k++) {
            flwk_declaration *declaration = module->declarations.items[k];
            double bytes = painted_bytes(c, declaration);
            flwk_spend(c, declaration->statement->name.span, bytes, 0);
            total += bytes;
        }
    }
    c->asset_bytes -= total;
}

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
