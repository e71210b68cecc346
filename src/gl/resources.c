/* Makes and frees an effect's GL objects: textures, meshes and programs. */
#include "gl/sprites.h"
#include "gl/twins.h"
#include "gl/uploads.h"

#include <string.h>

static flwk_result keep_tuned(flwk_gl *renderer, const flwk_shaders *shaders, flwk_gl_block *made) {
    size_t bytes = shaders->tuned.count * sizeof(float);
    if (bytes == 0) {
        return FLWK_OK;
    }
    made->tuned = flwk_allocate(&renderer->desc.allocator, bytes);
    if (!made->tuned) {
        return FLWK_ERROR_MEMORY;
    }
    memcpy(made->tuned, shaders->tuned.items, bytes);
    made->tuned_vectors = (int)shaders->tuned.count / 4;
    made->tuned_location = renderer->gl.GetUniformLocation(made->program, "tuned");
    return FLWK_OK;
}

static flwk_result make_program(flwk_gl *renderer, const flwk_block *block,
                                const flwk_shaders *shaders, flwk_gl_effect *objects) {
    const flwk_gl_api *gl = &renderer->gl;
    flwk_gl_block *made = &objects->blocks[block->index];
    flwk_result result =
        flwk_gl_take_program(renderer, block->shader.name, shaders, &made->program);
    if (result != FLWK_OK) {
        return result;
    }
    result = keep_tuned(renderer, shaders, made);
    made->run_location = gl->GetUniformLocation(made->program, "run");
    made->texture_count = (int)shaders->samplers.count;
    for (int i = 0; result == FLWK_OK && i < made->texture_count; i++) {
        const flwk_sampler *sampler = &shaders->samplers.items[i];
        uint32_t *name = &objects->textures[sampler->texture->index];
        if (sampler->texture->scene) {
            made->scene_units[sampler->texture->scene] = FLWK_DATA_UNITS + i;
        } else if (!*name) {
            result = flwk_gl_take_texture(renderer, sampler->texture, name);
        }
        made->textures[i] = *name;
    }
    int units = block->scene_reads && made->texture_count < FLWK_GL_PASS_SOURCES
                    ? FLWK_DATA_UNITS + FLWK_GL_PASS_SOURCES
                    : FLWK_DATA_UNITS + made->texture_count;
    renderer->units = units > renderer->units ? units : renderer->units;
    return result;
}

static flwk_result make_shaders(flwk_gl *renderer, flwk_block *variant, flwk_texel_ranges *texels,
                                flwk_gl_effect *objects) {
    flwk_arena arena = {.allocator = renderer->desc.allocator};
    flwk_gl_block *made = &objects->blocks[variant->index];
    flwk_shaders shaders;
    bool printed =
        flwk_gl_plan_fit(renderer, texels, variant, &made->fit) &&
        flwk_print_block(&arena, variant, renderer->dialect, renderer->desc.target, &shaders);
    flwk_result result =
        printed ? make_program(renderer, variant, &shaders, objects) : FLWK_ERROR_MEMORY;
    flwk_arena_free(&arena);
    return result == FLWK_OK ? flwk_gl_prepare_fit(renderer, variant, made) : result;
}

static flwk_result prepare_block(flwk_gl *renderer, const flwk_block *block,
                                 flwk_texel_ranges *texels, flwk_signer *signer,
                                 flwk_gl_effect *objects) {
    static const flwk_sampling samplings[] = {[FLWK_ANTIALIAS_OFF] = FLWK_SAMPLING_PLAIN,
                                              [FLWK_ANTIALIAS_EDGES] = FLWK_SAMPLING_EDGES,
                                              [FLWK_ANTIALIAS_FULL] = FLWK_SAMPLING_EVERY_SAMPLE};
    flwk_block variant = *block;
    bool is_layer = block->pass == FLWK_PASS_BEHIND || block->pass == FLWK_PASS_FRONT;
    variant.shader.sampling =
        is_layer ? FLWK_SAMPLING_PLAIN : samplings[renderer->desc.antialiasing];
    variant.shader.patches_masks = renderer->is_software;
    flwk_gl_block *made = &objects->blocks[block->index];
    flwk_result result = flwk_gl_copy_twin(renderer, signer, &variant, objects, made);
    if (result == FLWK_OK && !made->program) {
        result = make_shaders(renderer, &variant, texels, objects);
    }
    result = result == FLWK_OK && block->scene_reads ? flwk_gl_prepare_scene(renderer) : result;
    flwk_gl_mesh *mesh = &objects->meshes[block->mesh->index];
    return result == FLWK_OK && !mesh->vertex_array ? flwk_gl_take_mesh(renderer, block->mesh, mesh)
                                                    : result;
}

flwk_gl_effect *flwk_gl_find(flwk_gl *renderer, const flwk_effect *effect) {
    for (size_t i = 0; i < renderer->effects.count; i++) {
        if (renderer->effects.items[i].identity == effect->identity) {
            return &renderer->effects.items[i];
        }
    }
    return NULL;
}

void flwk_gl_free_effect(flwk_gl *renderer, flwk_gl_effect *objects) {
    for (size_t i = 0; i < objects->block_count; i++) {
        flwk_gl_drop_program(renderer, objects->blocks[i].program);
        flwk_gl_free_fit(renderer, &objects->blocks[i].fit);
        flwk_free(&renderer->desc.allocator, objects->blocks[i].tuned);
    }
    for (size_t i = 0; i < objects->mesh_count; i++) {
        flwk_gl_drop_mesh(renderer, &objects->meshes[i]);
    }
    for (size_t i = 0; i < objects->texture_count; i++) {
        flwk_gl_drop_texture(renderer, objects->textures[i]);
    }
    flwk_free(&renderer->desc.allocator, objects->frames);
}

static flwk_result make_objects(flwk_gl *renderer, const flwk_effect *effect) {
    const flwk_allocator *allocator = &renderer->desc.allocator;
    flwk_gl_effect objects = {.identity = effect->identity,
                              .last_user = (uintptr_t)effect,
                              .block_count = effect->blocks.count + effect->mingles.count,
                              .mesh_count = effect->meshes.count,
                              .texture_count = effect->textures.count};
    size_t bytes = objects.block_count * sizeof(flwk_gl_block) +
                   objects.mesh_count * sizeof(flwk_gl_mesh) +
                   objects.texture_count * (sizeof(uint64_t) + sizeof(uint32_t));
    objects.frames = FLWK_RESERVE(allocator, renderer->effects, renderer->effects.count + 1)
                         ? flwk_allocate(allocator, bytes)
                         : NULL;
    if (!objects.frames) {
        return FLWK_ERROR_MEMORY;
    }
    objects.blocks = (flwk_gl_block *)(objects.frames + objects.texture_count);
    objects.meshes = (flwk_gl_mesh *)(objects.blocks + objects.block_count);
    objects.textures = (uint32_t *)(objects.meshes + objects.mesh_count);

    flwk_gl_state state;
    flwk_gl_enter(renderer, &state, 1, renderer->desc.target);
    flwk_arena arena = {.allocator = *allocator};
    flwk_texel_ranges texels = {.arena = &arena};
    flwk_signer signer = {.arena = &arena};
    flwk_result result = FLWK_OK;
    for (size_t i = 0; result == FLWK_OK && i < effect->blocks.count; i++) {
        result = prepare_block(renderer, effect->blocks.items[i], &texels, &signer, &objects);
    }
    for (size_t i = 0; result == FLWK_OK && i < effect->mingles.count; i++) {
        result = prepare_block(renderer, effect->mingles.items[i], &texels, &signer, &objects);
    }
    flwk_arena_free(&arena);
    flwk_gl_leave(renderer, &state);
    if (result == FLWK_OK) {
        renderer->effects.items[renderer->effects.count++] = objects;
    } else {
        flwk_gl_free_effect(renderer, &objects);
    }
    return result;
}

flwk_result flwk_gl_prepare(flwk_gl *renderer, const flwk_effect *effect) {
    if (!effect) {
        return flwk_gl_fail(renderer, FLWK_ERROR_ARGUMENT, "there is no effect to prepare");
    }
    flwk_gl_effect *objects = flwk_gl_find(renderer, effect);
    if (objects) {
        objects->last_user = (uintptr_t)effect;
        return FLWK_OK;
    }
    flwk_result result = make_objects(renderer, effect);
    return result == FLWK_ERROR_MEMORY
               ? flwk_gl_fail(renderer, result, "%s", flwk_result_message(result))
               : result;
}

void flwk_gl_release(flwk_gl *renderer, const flwk_effect *effect) {
    flwk_gl_effect *objects = effect ? flwk_gl_find(renderer, effect) : NULL;
    if (objects && objects->last_user == (uintptr_t)effect) {
        flwk_gl_free_effect(renderer, objects);
        *objects = renderer->effects.items[--renderer->effects.count];
    }
}
