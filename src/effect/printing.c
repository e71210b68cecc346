/* Prints a block's shaders, for the renderer and for a host. */
#include "effect/effect.h"

typedef struct print_job {
    flwk_arena arena;
    const flwk_shader_graph *graph;
    flwk_dialect dialect;
    flwk_color_space target;
    flwk_shaders shaders;
} print_job;

static void print(void *user) {
    print_job *job = user;
    job->shaders = flwk_print_shaders(&job->arena, job->graph, job->dialect, job->target);
}

bool flwk_print_block(flwk_arena *arena, const flwk_block *block, flwk_dialect dialect,
                      flwk_color_space target, flwk_shaders *shaders) {
    print_job job = {
        .arena = *arena, .graph = &block->shader, .dialect = dialect, .target = target};
    bool printed = flwk_arena_run(&job.arena, print, &job);
    *arena = job.arena;
    *shaders = job.shaders;
    return printed;
}

flwk_result flwk_effect_shaders(const flwk_effect *effect, int block, flwk_dialect dialect,
                                flwk_color_space target, flwk_shaders_fn *receive, void *user) {
    if (block < 0 || (size_t)block >= effect->blocks.count) {
        return FLWK_ERROR_ARGUMENT;
    }
    flwk_arena arena = {.allocator = effect->arena.allocator};
    flwk_shaders shaders;
    bool printed = flwk_print_block(&arena, effect->blocks.items[block], dialect, target, &shaders);
    if (printed) {
        receive(shaders.vertex, shaders.fragment, user);
    }
    flwk_arena_free(&arena);
    return printed ? FLWK_OK : FLWK_ERROR_MEMORY;
}
