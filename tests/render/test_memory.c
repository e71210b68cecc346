/* Each allocation fails in turn, in all that a game may do with the library. */
#include "objects.h"
#include "support/examples.h"

#include <flarewick/export.h>
#include <flarewick/files.h>

/* `use` frees all that it makes, and gives its first failure. It may clear `failing`, to check what
 * is left with no more trouble. */
static void fail_each_allocation(flwk_result (*use)(ledger *memory)) {
    flwk_result result = FLWK_ERROR_MEMORY;
    for (size_t failing = 1; result != FLWK_OK; failing++) {
        ledger memory = {.failing = failing};
        result = use(&memory);
        assert_int_equal(result, memory.refused ? FLWK_ERROR_MEMORY : FLWK_OK);
        assert_int_equal(memory.held, 0);
        assert_true(memory.refused || failing > 1);
    }
}

static flwk_result first_failure;

static void attempt(flwk_result result) {
    first_failure = first_failure ? first_failure : result;
}

/* ---- Compiling ---- */

static flwk_effect_desc source;
static flwk_export_target target;

static flwk_effect_desc source_on(ledger *memory) {
    flwk_effect_desc desc = source;
    desc.allocator = on_ledger(memory);
    return desc;
}

static flwk_result load_source(ledger *memory) {
    flwk_effect_desc desc = source_on(memory);
    flwk_effect *effect;
    flwk_result result = flwk_effect_load(&desc, &effect);
    flwk_effect_destroy(effect);
    return result;
}

static void load_pack(const void *bytes, size_t size, void *user) {
    (void)user;
    flwk_effect_desc file = source;
    source = (flwk_effect_desc){.text = bytes, .text_size = size};
    fail_each_allocation(load_source);
    source = file;
}

static flwk_result pack_source(ledger *memory) {
    flwk_effect_desc desc = source_on(memory);
    return flwk_effect_pack(&desc, load_pack, NULL);
}

TEST(in_loading_reloading_and_packing) {
    static const char *const names[] = {"hit", "frost_veins", "battle_tide"};
    for (size_t i = 0; i < FLWK_COUNT(names); i++) {
        source = flwk_file_defaults(text_of(FLWK_ROOT "/examples/%s/%s.flwk", names[i], names[i]));
        fail_each_allocation(pack_source);
        flwk_effect *previous = flwk_load_file(source.path);
        source.previous = previous;
        source.tunable = true;
        fail_each_allocation(load_source);
        flwk_effect_destroy(previous);
    }
    static char long_text[100000];
    memset(long_text, ' ', sizeof long_text - 1);
    source = (flwk_effect_desc){.text = long_text};
    fail_each_allocation(load_source);
}

static void expect_a_shader(const flwk_export *exported, void *user) {
    (void)user;
    assert_contains(exported->shader, "grain");
}

static flwk_result export_source(ledger *memory) {
    flwk_effect_desc desc = source_on(memory);
    return flwk_export_shader(&desc, &(flwk_export_desc){"a", target, .for_2d = false},
                              expect_a_shader, NULL);
}

TEST(in_exporting) {
    source = (flwk_effect_desc){.text = "map grain { color = noise(uv * 8) }\n"
                                        "layer a { color = sample(grain, uv + cells(uv + time)) }"};
    for (target = 0; target < FLWK_EXPORT_TARGET_COUNT; target++) {
        fail_each_allocation(export_source);
    }
}

/* ---- Playing ---- */

static flwk_effect *versions[2];
static uint64_t sound_state;
static int workers = 1;

static void play_and_ask(player p) {
    flwk_camera camera = flwk_camera_2d(-9, 9, 9, -9, SIDE, SIDE);
    flwk_draw_list *list;
    flwk_post post;
    flwk_bounds bounds;
    double length;
    size_t live;
    attempt(flwk_instance_set_transform(p.world, p.instance,
                                        (float[16]){[0] = 1, [5] = 1, [10] = 1, [15] = 1}));
    attempt(flwk_world_advance(p.world, 0.3));
    attempt(flwk_world_draw_list(p.world, &camera, &list));
    attempt(flwk_instance_camera(p.world, p.instance, SIDE, SIDE, &camera));
    attempt(flwk_instance_post(p.world, p.instance, &post));
    attempt(flwk_instance_bounds(p.world, p.instance, &bounds));
    attempt(flwk_instance_particles(p.world, p.instance, 0, &(flwk_particle){0}, 1, &live));
    attempt(flwk_instance_length(p.world, p.instance, &length));
}

static void *run_at_once(flwk_job_fn *run, void *job, void *user) {
    (void)user;
    run(job);
    return NULL;
}

static void wait_for_nothing(void *ticket, void *user) {
    (void)ticket, (void)user;
}

/* A game goes on after a failure, and a seek must then put everything right. */
static flwk_result play_versions(ledger *memory) {
    player p = {versions[0], NULL, {0}};
    flwk_spawn_desc spawn = flwk_spawn_defaults(p.effect);
    flwk_world_desc desc = {.allocator = on_ledger(memory),
                            .jobs = {run_at_once, wait_for_nothing, NULL, workers}};
    first_failure = flwk_world_create(&desc, &p.world);
    if (p.world) {
        attempt(flwk_world_spawn(p.world, &spawn, &p.instance));
    }
    if (first_failure == FLWK_OK) {
        play_and_ask(p);
        flwk_result emitted = flwk_instance_emit(p.world, p.instance, 0, 3);
        attempt(emitted == FLWK_ERROR_ARGUMENT ? FLWK_OK : emitted);
        attempt(flwk_world_advance(p.world, 0.1));
        attempt(flwk_world_reload(p.world, versions[0], versions[1]));
        play_and_ask(p);
        attempt(flwk_instance_stop(p.world, p.instance, FLWK_STOP_SOFTLY));

        memory->failing = 0;
        assert_ok(flwk_instance_seek(p.world, p.instance, 0.5));
        assert_int_equal(state_of(p), sound_state);
    }
    flwk_world_destroy(p.world);
    return first_failure;
}

static void play_effect(flwk_effect_desc desc) {
    assert_ok(flwk_effect_load(&desc, &versions[0]));
    desc.previous = versions[0];
    assert_ok(flwk_effect_load(&desc, &versions[1]));
    player sound = start_effect(versions[0], 0);
    assert_ok(flwk_instance_seek(sound.world, sound.instance, 0.5));
    sound_state = state_of(sound);
    fail_each_allocation(play_versions);
    stop(sound);
    flwk_effect_destroy(versions[1]);
}

static void play_example(const char *path) {
    play_effect(flwk_file_defaults(path));
}

TEST(in_playing_every_example) {
    for_each_example(play_example);
}

TEST(in_playing_with_the_host_s_threads) {
    workers = 3;
    play_effect((flwk_effect_desc){
        .text =
            "emitter e { burst = 19000; velocity = on_sphere(); force = -position; life = 0.6 }\n"
            "emitter f { rate = 20; parent = g }\nemitter g { rate = 9 }"});
}

/* ---- Drawing ---- */

static player shown;
static shot sound_picture;
static flwk_gl_picture picture = {.width = 8, .height = 8};

static flwk_result draw_everything(ledger *memory) {
    int objects = count_gl_objects();
    flwk_gl_desc desc = {flwk_context_finder(context), FLWK_COLOR_LINEAR, true,
                         .allocator = on_ledger(memory)};
    flwk_gl *renderer;
    first_failure = flwk_gl_create(&desc, &renderer);
    if (renderer) {
        flwk_post post;
        assert_ok(flwk_instance_post(shown.world, shown.instance, &post));
        flwk_gl_set_scene(renderer, &(flwk_gl_scene){.copy = true, .transparent = true});
        flwk_canvas_clear(canvas_in(FLWK_COLOR_LINEAR), NULL);
        attempt(flwk_gl_prepare(renderer, shown.effect));
        attempt(flwk_gl_draw(renderer, list_of(shown, SIDE, SIDE)));
        attempt(flwk_gl_prepare_post(renderer, &picture));
        attempt(flwk_gl_post(renderer, &post, &picture, FLWK_COLOR_SRGB));
        attempt(flwk_gl_draw_overdraw(renderer, list_of(shown, SIDE, SIDE)));

        memory->failing = 0;
        show_through(shown, renderer, FLWK_COLOR_LINEAR);
        assert_near(difference_from(&sound_picture), 0, 0);
    }
    flwk_gl_destroy(renderer);
    assert_int_equal(count_gl_objects(), objects);
    return first_failure;
}

TEST(in_drawing) {
    flwk_effect_desc desc = {
        .text = "post { bloom = 1 }\nimage dots { size = 3; color = uv }\n"
                "backdrop waves { picture = dots }\n"
                "image disc { size = 64; mipmaps = false\n"
                "color = vec4(1, 1, 1, max(1 - 2 * length(uv - 0.5), 0)) }\n"
                "emitter a { burst = 300; origin = in_box(); color = sample(dots, uv) * 0.7 }\n"
                "emitter b { burst = 300; origin = in_box(); color = sample(waves, uv).rgb }\n"
                "emitter c { burst = 9; order = 2; size = 3; color = sample(disc, uv) }\n"
                "object hot { order = 1; mesh = sphere(); color = haze(); alpha = soft_edge() }",
        .report = print_diagnostic};
    GL(GENTEXTURES, GenTextures)(1, &picture.texture);
    GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, picture.texture);
    for (int form = 0; form < 2; form++) {
        desc.tunable = form;
        flwk_effect *effect;
        assert_ok(flwk_effect_load(&desc, &effect));
        shown = start_effect(effect, 0);
        show(shown);
        sound_picture = screen;
        fail_each_allocation(draw_everything);
        stop(shown);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_loading_reloading_and_packing),
        cmocka_unit_test(in_exporting),
        cmocka_unit_test(in_playing_every_example),
        cmocka_unit_test(in_playing_with_the_host_s_threads),
        cmocka_unit_test(in_drawing),
    };
    return cmocka_run_group_tests(tests, open_gl, close_screen);
}
