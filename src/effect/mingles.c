/* Emitters that are sorted together would need a draw each time the order passes from one to
 * another. Where they hold many particles, they get one more shader that can draw them all. */
#include "effect/blocks.h"

enum { MANY_PARTICLES = 256 };

static bool can_mingle(const flwk_block *block) {
    return block->emitter.depth_sorted && block->shader.blend != FLWK_BLEND_MULTIPLY &&
           block->backdrops.count == 0 && !block->scene_reads && !block->mingle;
}

static void add_mingle(flwk_compiler *c, flwk_block *const *members, int count) {
    flwk_effect *effect = c->effect;
    const flwk_shader_graph **graphs = FLWK_NEW_ARRAY(c->arena, const flwk_shader_graph *, count);
    flwk_block *mingle = FLWK_NEW(c->arena, flwk_block);
    *mingle =
        (flwk_block){.effect = effect,
                     .index = (int)(effect->blocks.count + effect->mingles.count),
                     .pass = FLWK_PASS_BLENDED,
                     .mesh = members[0]->mesh,
                     .shader = {.name = flwk_arena_format(c->arena, "%s and those sorted with it",
                                                          members[0]->shader.name),
                                .blend = FLWK_BLEND_ALPHA,
                                .members = graphs,
                                .member_count = count}};
    for (int i = 0; i < count; i++) {
        graphs[i] = &members[i]->shader;
        members[i]->mingle = mingle;
        members[i]->member = i;
    }
    FLWK_PUSH(c->arena, effect->mingles, mingle);
}

/* Each colour space has its own version of a function, under the same name. */
void flwk_make_mingles(flwk_compiler *c) {
    flwk_block *const *blocks = c->effect->blocks.items;
    for (size_t first = 0; first < c->effect->blocks.count; first++) {
        flwk_block *members[FLWK_MAX_MEMBERS];
        int count = 0, textures = 0;
        double particles = 0;
        for (size_t i = first;
             can_mingle(blocks[first]) && i < c->effect->blocks.count && count < FLWK_MAX_MEMBERS;
             i++) {
            flwk_block *block = blocks[i];
            if (can_mingle(block) && block->order == blocks[first]->order &&
                block->mesh == blocks[first]->mesh &&
                block->shader.color_space == blocks[first]->shader.color_space &&
                textures + block->texture_count <= FLWK_MAX_SHADER_TEXTURES) {
                members[count++] = block;
                textures += block->texture_count;
                particles += block->emitter.most_alive;
            }
        }
        if (count > 1 && particles > MANY_PARTICLES) {
            add_mingle(c, members, count);
        }
    }
}
