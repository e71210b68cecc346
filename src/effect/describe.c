/* What a host can ask of a compiled effect. */
#include "effect/effect.h"

#include <string.h>

flwk_effect_info flwk_effect_describe(const flwk_effect *effect) {
    const flwk_timeline *timeline = effect->timelines.items[0];
    flwk_effect_info info = {
        .duration = flwk_to_seconds(timeline->duration),
        .loops = timeline->loops,
        .endless = timeline->endless,
        .color_space = effect->color_space,
        .param_count = (int)effect->params.count,
        .block_count = (int)effect->blocks.count,
    };
    for (size_t i = 0; i < effect->textures.count; i++) {
        info.texture_bytes += flwk_texture_bytes(effect->textures.items[i]);
    }
    return info;
}

flwk_block_info flwk_effect_block(const flwk_effect *effect, int block) {
    const flwk_block *b = effect->blocks.items[block];
    const flwk_emitter *emitter = &b->emitter;
    return (flwk_block_info){
        .name = b->shader.name,
        .kind = b->kind,
        .copies = b->kind == FLWK_BLOCK_EMITTER ? 0 : b->copies,
        .triangles = b->mesh->index_count / 3,
        .birth_bytes = flwk_texels_for(b->record_floats) * 4 * (int)sizeof(float),
        .birth_ops =
            emitter->birth_clock.program.instruction_count + emitter->birth.instruction_count,
        .frame_ops = b->frame.program.instruction_count,
        .sort_ops = emitter->depth.instruction_count,
        .step_ops = emitter->stepping ? emitter->stepping->program.instruction_count : 0,
        .depth_sorted = emitter->depth_sorted,
        .life_bound = flwk_to_seconds(emitter->life_bound),
    };
}

flwk_param_info flwk_effect_param(const flwk_effect *effect, int param) {
    return effect->params.items[param];
}

int flwk_effect_find_param(const flwk_effect *effect, const char *name) {
    for (size_t i = 0; i < effect->params.count; i++) {
        if (!strcmp(effect->params.items[i].name, name)) {
            return (int)i;
        }
    }
    return -1;
}
