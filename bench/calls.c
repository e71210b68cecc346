#include "calls.h"

#include "base/memory.h"
#include "load.h"
#include "require.h"
#include "screen.h"
#include "timing.h"

#include <flarewick/shortcuts.h>

#include <math.h>
#include <string.h>

typedef struct game {
    const char *path;
    flwk_effect *effect;
    flwk_world *world;
    flwk_instance *instances;
    int count;
    flwk_draw_list *list;
    flwk_screen screen;
    double time;
} game;

static void load(game *g) {
    flwk_effect_desc file = flwk_bench_file(g->path);
    require_ok(flwk_effect_load(&file, &g->effect));
}

/* On a spiral, which the camera sees all of. */
static flwk_point place_of(const game *g, int index) {
    float radius = 3 * sqrtf(index), angle = index * 2.4f + g->time;
    return (flwk_point){radius * cosf(angle), 0, radius * sinf(angle)};
}

static void build_list(game *g) {
    float distance = 8 * sqrtf(g->count);
    flwk_camera camera = flwk_camera_3d(g->world, (flwk_point){0, distance / 2, distance},
                                        (flwk_point){0}, 45, 1280, 720);
    require_ok(flwk_world_draw_list(g->world, &camera, &g->list));
}

static void spawn(game *g) {
    for (int i = 0; i < g->count; i++) {
        g->instances[i] = flwk_world_play(g->world, g->effect, place_of(g, i), i);
        require(g->instances[i].generation, flwk_world_error(g->world));
    }
    build_list(g);
}

static void step(game *g) {
    g->time += 1.0 / 60;
    require_ok(flwk_world_advance(g->world, 1.0 / 60));
    build_list(g);
}

static void steer(game *g) {
    for (int i = 0; i < g->count; i++) {
        require_ok(flwk_instance_move(g->world, g->instances[i], place_of(g, i)));
    }
    step(g);
}

static void seek(game *g) {
    g->time += 60.5;
    for (int i = 0; i < g->count; i++) {
        require_ok(flwk_instance_seek(g->world, g->instances[i], g->time));
    }
    build_list(g);
}

static void draw(game *g) {
    step(g);
    flwk_screen_draw(&g->screen, g->list);
}

static const struct {
    const char *name;
    void (*before[2])(game *g), (*timed)(game *g);
    int samples;
} jobs[] = {
    {"load", {NULL}, load, 1},         {"spawn", {load}, spawn, 1},
    {"step", {load, spawn}, step, 45}, {"steer", {load, spawn}, steer, 45},
    {"seek", {load, spawn}, seek, 3},  {"first-draw", {load, spawn}, draw, 1},
    {"draw", {load, spawn}, draw, 9},
};

void flwk_bench_calls(const char *job, const char *path, int count) {
    size_t i = 0;
    while (strcmp(jobs[i].name, job) != 0) {
        i++;
        require(i < FLWK_COUNT(jobs), "no such job");
    }
    require(count > 0, "there must be an instance");
    game g = {path, .instances = calloc(count, sizeof *g.instances), .count = count};
    flwk_world_desc world = flwk_world_defaults();
    require_ok(g.instances ? flwk_world_create(&world, &g.world) : FLWK_ERROR_MEMORY);
    if (jobs[i].timed == draw) {
        g.screen = flwk_screen_open(720, world.allocator);
        flwk_screen_add_depth(&g.screen);
    }
    for (size_t n = 0; n < FLWK_COUNT(jobs[i].before) && jobs[i].before[n]; n++) {
        jobs[i].before[n](&g);
    }
    for (int sample = 0; sample < jobs[i].samples; sample++) {
        double start = now_ms();
        jobs[i].timed(&g);
        print_sample(now_ms() - start);
    }
    flwk_screen_close(&g.screen);
    flwk_world_destroy(g.world);
    flwk_effect_destroy(g.effect);
    free(g.instances);
}
