#include "calls.h"

#include "base/memory.h"
#include "load.h"
#include "media/crew.h"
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

/* A host's job system: one more thread, which sleeps between jobs. */
typedef struct pool {
    flwk_crew *crew;
    flwk_job_fn *run;
    void *job;
    int started;
} pool;

static bool run_job(void *user, int index) {
    (void)index;
    const pool *p = user;
    p->run(p->job);
    return true;
}

static void *start_job(flwk_job_fn *run, void *job, void *user) {
    pool *p = user;
    p->run = run;
    p->job = job;
    flwk_crew_offer(p->crew, ++p->started);
    return job;
}

static void wait_for_job(void *ticket, void *user) {
    (void)ticket;
    const pool *p = user;
    flwk_crew_wait(p->crew, p->started, NULL);
}

static const struct {
    const char *name;
    void (*before[2])(game *g), (*timed)(game *g);
    int samples, workers;
} jobs[] = {
    {"load", {NULL}, load, 1, 1},
    {"spawn", {load}, spawn, 1, 1},
    {"step", {load, spawn}, step, 45, 1},
    {"share", {load, spawn}, step, 45, 2},
    {"steer", {load, spawn}, steer, 45, 1},
    {"seek", {load, spawn}, seek, 3, 1},
    {"first-draw", {load, spawn}, draw, 1, 1},
    {"draw", {load, spawn}, draw, 9, 1},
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
    pool threads = {0};
    if (jobs[i].workers > 1) {
        threads.crew = flwk_crew_start(1, run_job, &threads);
        require(threads.crew != NULL, "no thread can be started");
        world.jobs = (flwk_jobs){start_job, wait_for_job, &threads, jobs[i].workers};
    }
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
    flwk_crew_stop(threads.crew);
    flwk_effect_destroy(g.effect);
    free(g.instances);
}
