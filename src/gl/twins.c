#include "gl/twins.h"

#include "gl/uploads.h"

#include <string.h>

typedef struct signing {
    flwk_signer *signer;
    const flwk_shader_graph *graph;
    uint64_t *signature;
} signing;

static void sign(void *user) {
    const signing *s = user;
    *s->signature = flwk_sign(s->signer, s->graph);
}

static const flwk_gl_block *find_twin(const flwk_gl *renderer, uint64_t signature) {
    /* The last version was most likely prepared last. */
    for (size_t i = renderer->effects.count; i-- > 0;) {
        const flwk_gl_effect *objects = &renderer->effects.items[i];
        for (size_t j = 0; j < objects->block_count; j++) {
            if (objects->blocks[j].signature == signature) {
                return &objects->blocks[j];
            }
        }
    }
    return NULL;
}

static flwk_result copy_program(flwk_gl *renderer, const flwk_gl_block *twin, flwk_gl_block *made) {
    *made = *twin;
    for (size_t i = 0; i < renderer->programs.count; i++) {
        renderer->programs.items[i].users += renderer->programs.items[i].name == twin->program;
    }
    if (!twin->tuned) {
        return FLWK_OK;
    }
    size_t bytes = (size_t)twin->tuned_vectors * 4 * sizeof(float);
    made->tuned = flwk_allocate(&renderer->desc.allocator, bytes);
    if (!made->tuned) {
        return FLWK_ERROR_MEMORY;
    }
    memcpy(made->tuned, twin->tuned, bytes);
    return FLWK_OK;
}

flwk_result flwk_gl_copy_twin(flwk_gl *renderer, flwk_signer *signer, const flwk_block *variant,
                              flwk_gl_effect *objects, flwk_gl_block *made) {
    const flwk_shader_graph *graph = &variant->shader;
    /* Each effect has its own backdrops. */
    if (!(graph->members ? graph->members[0] : graph)->tunable || variant->backdrops.count > 0) {
        return FLWK_OK;
    }
    if (!flwk_arena_run(signer->arena, sign, &(signing){signer, graph, &made->signature})) {
        return FLWK_ERROR_MEMORY;
    }
    const flwk_gl_block *twin = find_twin(renderer, made->signature);
    flwk_result result = twin ? copy_program(renderer, twin, made) : FLWK_OK;
    /* These are the twin's too, since equal textures are shared. */
    for (size_t i = 0; twin && result == FLWK_OK && i < signer->textures.count; i++) {
        const flwk_texture *texture = signer->textures.items[i];
        uint32_t *name = &objects->textures[texture->index];
        if (!texture->scene && !*name) {
            result = flwk_gl_take_texture(renderer, texture, name);
        }
    }
    return result;
}
