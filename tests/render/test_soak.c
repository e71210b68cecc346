/* A game that runs for days, and an artist who saves all day. */
#include "objects.h"

enum { CROWD = 20 };

static flwk_effect *load_version(const char *text, ledger *memory, const flwk_effect *previous) {
    flwk_effect_desc desc = {.text = text,
                             .report = print_diagnostic,
                             .allocator = on_ledger(memory),
                             .tunable = true,
                             .previous = previous};
    flwk_effect *effect;
    assert_ok(flwk_effect_load(&desc, &effect));
    return effect;
}

/* Versions differ in what they store, so that what one frees does not just fit the next. */
static const char *version_text(int number) {
    return text_of("duration = 0.1\nparam x = 0\nmarker hit = 0.05\n"
                   "emitter e { burst = %d; life = 0.1; origin = on_sphere(x) }\n%s",
                   1 + number % 7 * 3, number % 2 ? "object o { position = vec3(x) }" : "");
}

/* Instances end in every way: by themselves, stopped, and removed. */
static void spawn_and_end(flwk_world *world, const flwk_effect *effect, dice *d) {
    for (int i = 0; i < CROWD; i++) {
        flwk_spawn_desc desc = flwk_spawn_defaults(effect);
        desc.seed = roll(d, 1000);
        desc.removes_itself = true;
        flwk_instance instance;
        assert_ok(flwk_world_spawn(world, &desc, &instance));
        if (i % 10 == 1) {
            assert_ok(flwk_instance_stop(world, instance, FLWK_STOP_SOFTLY));
        } else if (i % 10 == 2) {
            assert_ok(flwk_instance_emit(world, instance, 0, 2));
        } else if (i % 10 > 4) {
            assert_ok(flwk_instance_remove(world, instance));
        }
    }
}

TEST(a_million_spawns_and_reloads_hold_memory_flat) {
    enum { FRAMES = 1000000 / CROWD, FRAMES_A_VERSION = 50 };
    ledger memory = {0};
    flwk_world *world = new_world(on_ledger(&memory));
    flwk_effect *effect = load_version(version_text(0), &memory, NULL);
    flwk_camera camera = flwk_camera_2d(-4, 4, 4, -4, SIDE, SIDE);
    dice d = {1};
    size_t peaks[10] = {0}; /* of each tenth of the run */
    for (int frame = 0; frame < FRAMES; frame++) {
        spawn_and_end(world, effect, &d);
        flwk_effect *fresh =
            frame % FRAMES_A_VERSION
                ? effect
                : load_version(version_text(frame / FRAMES_A_VERSION), &memory, effect);
        assert_ok(flwk_world_reload(world, effect, fresh));
        flwk_effect_destroy(fresh == effect ? NULL : effect);
        effect = fresh;
        flwk_draw_list *list;
        assert_ok(flwk_world_advance(world, 0.07));
        assert_ok(flwk_world_draw_list(world, &camera, &list));
        assert_true(flwk_draw_list_stats(list).items > 0);
        size_t *peak = &peaks[frame / (FRAMES / 10)];
        *peak = memory.bytes > *peak ? memory.bytes : *peak;
    }
    assert_in_range(peaks[9], 1, peaks[1]);
    flwk_world_destroy(world);
    flwk_effect_destroy(effect);
    assert_int_equal(memory.bytes, 0);
}

/* Every version has another shader, texture and mesh. The renderer keeps the last 64 programs. */
TEST(reloads_hold_gl_objects_flat) {
    enum { VERSIONS = 160, SETTLED = 80 };
    int objects_before = count_gl_objects(), settled_objects = 0;
    size_t settled_bytes = 0;
    ledger memory = {0};
    flwk_gl *renderer;
    flwk_gl_desc desc = {flwk_context_finder(context), FLWK_COLOR_LINEAR, true,
                         .allocator = on_ledger(&memory)};
    assert_ok(flwk_gl_create(&desc, &renderer));
    ledger effects = {0};
    player p = join(new_world(on_ledger(&memory)), load("layer a {}"), 0);
    for (int i = 1; i <= VERSIONS; i++) {
        flwk_effect *fresh = load_version(
            text_of("image dots { size = 4; color = uv * %d }\nlet glow_%d = sample(dots, uv)\n"
                    "emitter e { burst = 9; draw = sphere(%d, 4); color = glow_%d * glow_%d }",
                    i, i + 100, i, i + 100, i + 100),
            &effects, p.effect);
        assert_ok(flwk_gl_prepare(renderer, fresh));
        assert_ok(flwk_world_reload(p.world, p.effect, fresh));
        flwk_gl_release(renderer, p.effect);
        flwk_effect_destroy(p.effect);
        p.effect = fresh;
        if (i % 20 == 0) {
            show_through(p, renderer, FLWK_COLOR_LINEAR);
        }
        if (i == SETTLED) {
            settled_objects = count_gl_objects();
            settled_bytes = memory.bytes;
        }
    }
    assert_true(settled_objects > objects_before + 64);
    assert_int_equal(count_gl_objects(), settled_objects);
    assert_int_equal(memory.bytes, settled_bytes);
    flwk_gl_destroy(renderer);
    stop(p);
    assert_int_equal(count_gl_objects(), objects_before);
    assert_int_equal(memory.bytes + effects.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_spawns_and_reloads_hold_memory_flat),
        cmocka_unit_test(reloads_hold_gl_objects_flat),
    };
    return cmocka_run_group_tests(tests, open_gl, close_screen);
}
