/* What has been drawn behind a block, as textures that its material can read. */
#include "effect/assets.h"

#include <string.h>

flwk_value flwk_read_scene(flwk_compiler *c, flwk_cursor *at, flwk_name name) {
    flwk_phase phase = at->scope->context->phase;
    if (phase != FLWK_PHASE_PIXEL && phase != FLWK_PHASE_CHECK) {
        flwk_reject(c, at, name.span, NULL,
                    "the scene changes from pixel to pixel, but '%s' is worked out %s", c->property,
                    flwk_phase_when(phase));
        return FLWK_NO_VALUE;
    }
    flwk_scene_buffer buffer =
        strcmp(name.text, "_scene_color") ? FLWK_SCENE_DEPTH : FLWK_SCENE_COLOR;
    for (size_t i = 0; i < c->effect->textures.count; i++) {
        if (c->effect->textures.items[i]->scene == buffer) {
            return flwk_texture_value(c->effect->textures.items[i]);
        }
    }
    flwk_texture texture = {.name = name.text + 1, .format = FLWK_TEXELS_HALF, .scene = buffer};
    return flwk_add_texture(c, flwk_arena_copy(c->arena, &texture, sizeof texture));
}
