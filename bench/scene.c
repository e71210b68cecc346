#include "scene.h"

#include "load.h"
#include "require.h"

#include <string.h>

static void *resize_and_count(void *memory, size_t size, void *count) {
    if (size == 0) {
        free(memory);
        return NULL;
    }
    ++*(size_t *)count;
    return realloc(memory, size);
}

/* Frees `text`, and gives a copy with one statement changed. */
static char *rewrite(char *text, const char *statement, const char *replacement) {
    const char *found = strstr(text, statement);
    require(found != NULL, "the effect lacks a statement that the workload rewrites");
    char *rewritten = NULL;
    int size = asprintf(&rewritten, "%.*s%s%s", (int)(found - text), text, replacement,
                        found + strlen(statement));
    require_ok(size < 0 ? FLWK_ERROR_MEMORY : FLWK_OK);
    free(text);
    return rewritten;
}

static flwk_effect *load_variant(const flwk_scene_desc *desc, flwk_allocator allocator) {
    char *text = flwk_bench_read(desc->path);
    if (desc->rate) {
        text = rewrite(text, "rate = 50000", desc->rate);
    }
    if (desc->size) {
        text = rewrite(text, "size = mix(10, 6, progress)", desc->size);
    }
    if (desc->depth_sorted) {
        text = rewrite(text, "sort = age", "sort = depth");
    }
    if (desc->stepped) {
        text = rewrite(text, "sort = age", "sort = age; force = curl_noise(size: 150) * 400");
    }
    flwk_effect_desc file = flwk_bench_file(desc->path);
    file.text = text;
    file.allocator = allocator;
    flwk_effect *effect;
    require_ok(flwk_effect_load(&file, &effect));
    free(text);
    return effect;
}

static void place_on_grid(float transform[16], int index) {
    int column = index % 40, row = index / 40;
    transform[0] = transform[5] = transform[10] = 0.5f;
    transform[12] = 8 + column * 16;
    transform[13] = 10 + row * 14;
}

void flwk_scene_open(flwk_scene *scene, const flwk_scene_desc *desc) {
    *scene = (flwk_scene){.instance_count = desc->grid_count ? desc->grid_count : 1};
    flwk_allocator allocator = {resize_and_count, &scene->allocations};
    scene->effect = load_variant(desc, allocator);
    scene->screen = flwk_screen_open(desc->height ? desc->height : 720, allocator);
    if (desc->has_depth) {
        flwk_screen_add_depth(&scene->screen);
    }

    flwk_world_desc world = flwk_world_defaults();
    world.allocator = allocator;
    require_ok(flwk_world_create(&world, &scene->world));

    scene->instances = calloc(scene->instance_count, sizeof *scene->instances);
    require_ok(scene->instances ? FLWK_OK : FLWK_ERROR_MEMORY);
    for (int i = 0; i < scene->instance_count; i++) {
        flwk_spawn_desc spawn = flwk_spawn_defaults(scene->effect);
        spawn.seed = i;
        require_ok(flwk_world_spawn(scene->world, &spawn, &scene->instances[i]));
        /* The file's camera, before any transform can move it. */
        if (i == 0) {
            require_ok(flwk_instance_camera(scene->world, scene->instances[0], scene->screen.width,
                                            scene->screen.height, &scene->camera));
        }
        if (desc->grid_count) {
            place_on_grid(spawn.transform, i);
            require_ok(
                flwk_instance_set_transform(scene->world, scene->instances[i], spawn.transform));
        }
    }
}

void flwk_scene_close(flwk_scene *scene) {
    flwk_screen_close(&scene->screen);
    flwk_world_destroy(scene->world);
    flwk_effect_destroy(scene->effect);
    free(scene->instances);
}

static void build_list(flwk_scene *scene) {
    require_ok(flwk_world_draw_list(scene->world, &scene->camera, &scene->list));
}

void flwk_scene_step(flwk_scene *scene) {
    require_ok(flwk_world_advance(scene->world, 1.0 / 60));
    build_list(scene);
}

void flwk_scene_seek(flwk_scene *scene, double time) {
    for (int i = 0; i < scene->instance_count; i++) {
        require_ok(flwk_instance_seek(scene->world, scene->instances[i], time));
    }
    build_list(scene);
}

void flwk_scene_draw(flwk_scene *scene) {
    flwk_screen_draw(&scene->screen, scene->list);
}

size_t flwk_scene_live(flwk_scene *scene) {
    size_t total = 0;
    for (int i = 0; i < scene->instance_count; i++) {
        size_t live = 0;
        require_ok(flwk_instance_particles(scene->world, scene->instances[i], 0, NULL, 0, &live));
        total += live;
    }
    return total;
}
