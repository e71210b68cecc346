/* Threads that share an effect, each with its own world, see what one thread alone does. */
#include "support/examples.h"
#include "support/playing.h"

#include <flarewick/files.h>

#include <pthread.h>

enum { THREADS = 2 };

/* cmocka's checks are for the main thread alone. */
typedef struct game {
    pthread_t thread;
    const flwk_effect *effect;
    flwk_effect_desc again;
    uint64_t hash;
    int failures;
} game;

static void hash_shaders(const char *vertex, const char *fragment, void *user) {
    game *g = user;
    g->hash = flwk_hash_string(flwk_hash_string(g->hash, vertex), fragment);
}

static void look(game *g, flwk_world *world, flwk_instance instance) {
    flwk_camera camera = {0};
    flwk_draw_list *list = NULL;
    g->failures += flwk_world_advance(world, 0.2) != FLWK_OK;
    g->failures += flwk_instance_camera(world, instance, 64, 64, &camera) != FLWK_OK;
    g->failures += flwk_world_draw_list(world, &camera, &list) != FLWK_OK;
    g->hash = flwk_hash_add(g->hash, flwk_draw_list_stats(list).items);
    for (int block = 0; block < flwk_effect_describe(g->effect).block_count; block++) {
        flwk_particle oldest = {0};
        size_t live = 0;
        g->failures +=
            flwk_instance_particles(world, instance, block, &oldest, 1, &live) != FLWK_OK;
        g->hash = flwk_hash_bytes(flwk_hash_add(g->hash, live), &oldest, sizeof oldest);
    }
}

static void *play_game(void *user) {
    game *g = user;
    flwk_world *world = NULL;
    flwk_instance instance = {0};
    flwk_effect *own = NULL;
    flwk_spawn_desc spawn = flwk_spawn_defaults(g->effect);
    g->failures += flwk_world_create(&(flwk_world_desc){0}, &world) != FLWK_OK ||
                   flwk_world_spawn(world, &spawn, &instance) != FLWK_OK ||
                   flwk_effect_load(&g->again, &own) != FLWK_OK;
    for (int frame = 0; frame < 4 && !g->failures; frame++) {
        look(g, world, instance);
        g->failures += frame == 2 && flwk_world_reload(world, g->effect, own) != FLWK_OK;
    }
    for (int block = 0; block < flwk_effect_describe(g->effect).block_count; block++) {
        g->failures += flwk_effect_shaders(g->effect, block, FLWK_GLSL_330, FLWK_COLOR_SRGB,
                                           hash_shaders, g) != FLWK_OK;
    }
    flwk_world_destroy(world);
    flwk_effect_destroy(own);
    return NULL;
}

/* The threads come first, so that they meet whatever an effect might put off until its first use.
 */
static void share_example(const char *path) {
    flwk_effect *effect = flwk_load_file(path);
    game alone = {.effect = effect, .again = flwk_file_defaults(path)};
    alone.again.previous = effect;
    game games[THREADS];
    for (int i = 0; i < THREADS; i++) {
        games[i] = alone;
        assert_int_equal(pthread_create(&games[i].thread, NULL, play_game, &games[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(games[i].thread, NULL), 0);
    }
    play_game(&alone);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(games[i].failures, 0);
        assert_int_equal(games[i].hash, alone.hash);
    }
    flwk_effect_destroy(effect);
}

TEST(worlds_share_every_example) {
    for_each_example(share_example);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(worlds_share_every_example)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
