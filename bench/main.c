/* The workloads on flarewick. bench/run describes the arguments and the output. */
#include "backdrop.h"
#include "base/memory.h"
#include "calls.h"
#include "load.h"
#include "require.h"
#include "scene.h"
#include "timing.h"

#include <string.h>

#define FOUNTAIN "bench/fountain.flwk"
#define EXPLOSION "examples/explosion/explosion.flwk"

/* Prints `count` samples, each the mean of `repeats` runs of the job. */
static void measure(flwk_scene *scene, int count, int repeats, void (*job)(flwk_scene *scene)) {
    for (int sample = 0; sample < count; sample++) {
        double start = now_ms();
        for (int i = 0; i < repeats; i++) {
            job(scene);
        }
        print_sample((now_ms() - start) / repeats);
    }
}

static void whole_frame(flwk_scene *scene) {
    flwk_scene_step(scene);
    flwk_scene_draw(scene);
}

/* Plays past one whole life, and draws, so that nothing is left to set up. */
static void warm_up(flwk_scene *scene) {
    for (int i = 0; i < 178; i++) {
        flwk_scene_step(scene);
    }
    whole_frame(scene);
    whole_frame(scene);
}

static void measure_updates(flwk_scene *scene) {
    measure(scene, 12, 10, flwk_scene_step);
}

static void measure_frames(flwk_scene *scene) {
    measure(scene, 8, 1, whole_frame);
}

/* A GPU takes some frames to raise its clocks. */
static void measure_gpu_frames(flwk_scene *scene) {
    for (int i = 0; i < 30; i++) {
        whole_frame(scene);
    }
    measure(scene, 12, 10, whole_frame);
}

static void measure_seeks(flwk_scene *scene, double time) {
    for (int sample = 0; sample < 20; sample++) {
        /* No particle of the last seek may survive to be used again. */
        flwk_scene_seek(scene, 0);
        double start = now_ms();
        flwk_scene_seek(scene, time);
        print_sample(now_ms() - start);
    }
}

static void measure_near_seeks(flwk_scene *scene) {
    measure_seeks(scene, 10);
}

static void measure_far_seeks(flwk_scene *scene) {
    measure_seeks(scene, 10 * 3600);
}

static const struct {
    const char *name;
    void (*measure)(flwk_scene *scene);
    flwk_scene_desc scene;
} races[] = {
    {"cpu-fountain", measure_updates, {.path = FOUNTAIN}},
    {"cpu-sorted", measure_updates, {.path = FOUNTAIN, .depth_sorted = true}},
    {"cpu-stepped", measure_updates, {.path = FOUNTAIN, .stepped = true}},
    {"cpu-instances", measure_updates, {.path = FOUNTAIN, .rate = "rate = 25", .grid_count = 1000}},
    {"seek-10s", measure_near_seeks, {.path = FOUNTAIN, .rate = "rate = 5000"}},
    {"seek-10h", measure_far_seeks, {.path = FOUNTAIN, .rate = "rate = 5000"}},
    {"frame-fountain", measure_frames, {.path = FOUNTAIN}},
    {"frame-puffs", measure_frames, {.path = "bench/puffs.flwk"}},
    {"gpu-fountain", measure_gpu_frames, {.path = FOUNTAIN}},
    {"gpu-puffs", measure_gpu_frames, {.path = "bench/puffs.flwk"}},
    {"gpu-millions",
     measure_gpu_frames,
     {.path = FOUNTAIN, .rate = "rate = 5000000", .size = "size = 2 * 720 / 1080", .height = 1080}},
    {"forest-cards", measure_frames, {.path = "bench/forest/cards.flwk", .has_depth = true}},
    {"forest-layers", measure_frames, {.path = "bench/forest/layers.flwk", .has_depth = true}},
    {"forest-meshes", measure_frames, {.path = "bench/forest/meshes.flwk", .has_depth = true}},
    {"forest-low-poly", measure_frames, {.path = "bench/forest/low-poly.flwk", .has_depth = true}},
};

static void race(const char *name, const char *picture_path) {
    size_t i = 0;
    while (strcmp(races[i].name, name) != 0) {
        i++;
        require(i < FLWK_COUNT(races), "no such workload");
    }
    flwk_scene scene;
    flwk_scene_open(&scene, &races[i].scene);
    const char *renderer = flwk_context_renderer(scene.screen.context);
    if (races[i].measure == measure_gpu_frames && strstr(renderer, "llvmpipe")) {
        puts("skipped for want of a GPU");
    } else {
        warm_up(&scene);
        races[i].measure(&scene);
        if (strcmp(picture_path, "-") != 0) {
            flwk_scene_draw(&scene);
            flwk_screen_save(&scene.screen, picture_path);
        }
        printf("live %zu\nrenderer %s\n", flwk_scene_live(&scene), renderer);
    }
    flwk_scene_close(&scene);
}

static void count_allocations(void) {
    static const flwk_scene_desc scenes[] = {
        {.path = FOUNTAIN, .rate = "rate = 500"},
        {.path = FOUNTAIN, .rate = "rate = 500", .depth_sorted = true},
        {.path = FOUNTAIN, .rate = "rate = 500", .stepped = true},
        {.path = FOUNTAIN, .rate = "rate = 25", .grid_count = 40},
    };
    size_t total = 0;
    for (size_t i = 0; i < FLWK_COUNT(scenes); i++) {
        flwk_scene scene;
        flwk_scene_open(&scene, &scenes[i]);
        warm_up(&scene);
        require(scene.allocations > 0, "the counting allocator is not in use");
        scene.allocations = 0;
        for (int frame = 0; frame < 120; frame++) {
            whole_frame(&scene);
        }
        total += scene.allocations;
        flwk_scene_close(&scene);
    }
    print_sample(total);
}

static void require_shaders(const char *vertex, const char *fragment, void *user) {
    (void)user;
    require(*vertex && *fragment, "a shader is empty");
}

static void measure_compiles(const char *path, bool paints) {
    flwk_effect_desc file = flwk_bench_file(path);
    if (!paints) {
        file.loader.text = flwk_bench_load_unpainted;
    }
    for (int sample = 0; sample < 5; sample++) {
        double start = now_ms();
        flwk_effect *effect;
        require_ok(flwk_effect_load(&file, &effect));
        flwk_effect_info info = flwk_effect_describe(effect);
        for (int block = 0; block < info.block_count; block++) {
            require_ok(flwk_effect_shaders(effect, block, FLWK_GLSL_330, info.color_space,
                                           require_shaders, NULL));
        }
        print_sample(now_ms() - start);
        require(paints || info.texture_bytes < 1024, "a texture was not shrunk");
        flwk_effect_destroy(effect);
    }
}

static void measure_backdrops(void) {
    enum { REPEATS = 1000, STRIDE = 1000003 };
    static uint8_t rgba[FLWK_BACKDROP_BYTES];
    flwk_backdrop backdrop = flwk_bench_backdrop();
    require(!flwk_backdrop_problem(&backdrop), "the backdrop cannot be drawn");
    for (uint64_t sample = 0; sample < 10; sample++) {
        double start = now_ms();
        for (uint64_t i = 0; i < REPEATS; i++) {
            flwk_backdrop_draw(&backdrop, (sample * REPEATS + i) * STRIDE, rgba);
        }
        print_sample((now_ms() - start) / REPEATS);
    }
}

int main(int count, char **arguments) {
    if (count == 5 && strcmp(arguments[1], "call") == 0) {
        flwk_bench_calls(arguments[2], arguments[3], (int)strtol(arguments[4], NULL, 10));
        return 0;
    }
    require(count == 3, "usage: flarewick_bench WORKLOAD PICTURE, from the project's root\n"
                        "   or: flarewick_bench call JOB FILE INSTANCES");
    if (strcmp(arguments[1], "allocations") == 0) {
        count_allocations();
    } else if (strcmp(arguments[1], "backdrop") == 0) {
        measure_backdrops();
    } else if (strcmp(arguments[1], "compile") == 0) {
        measure_compiles(EXPLOSION, true);
    } else if (strcmp(arguments[1], "compile-duel") == 0) {
        measure_compiles("examples/duel/duel.flwk", true);
    } else if (strcmp(arguments[1], "compile-bare") == 0) {
        measure_compiles(EXPLOSION, false);
    } else {
        race(arguments[1], arguments[2]);
    }
    return 0;
}
