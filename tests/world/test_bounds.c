/* Boxes that must be found, and must hold every particle; and the width of particles on screen. */
#include "support/playing.h"
#include "world/draw_list.h"

static size_t instances_seen_far_away(player p) {
    flwk_draw_list *list;
    flwk_camera away = flwk_camera_2d(900, 1, 901, 0, 64, 64);
    assert_ok(flwk_world_draw_list(p.world, &away, &list));
    return flwk_draw_list_stats(list).instances;
}

static void expect_bounded(const char *text) {
    player p = start(text);
    if (instances_seen_far_away(p) > 0) {
        fail_msg("it is not culled:\n%s", text);
    }
    const flwk_bounds box = bounds_of(p);
    for (int frame = 0; frame < 60; frame++) {
        play(p, 1, 11);
        crowd live = crowd_of(p, 0);
        assert_true(live.count > 0);
        for (size_t i = 0; i < 3 * live.count; i++) {
            float at = live.at[i / 3].position[i % 3];
            if (!(at >= box.low[i % 3] - 1e-3 && at <= box.high[i % 3] + 1e-3)) {
                fail_msg("%g leaves the box in frame %d:\n%s", at, frame, text);
            }
        }
    }
    stop(p);
}

TEST(what_inherits_from_an_animated_origin_is_culled) {
    static const char *const places[] = {"sin(time * 7) * 2",
                                         "cos(time * 3) * sin(real_time * 5) / (2 + sin(time))",
                                         "noise(time * 4) * 3",
                                         "curve(time, 0: 0, 1: 9 smooth, 1.5: -3)",
                                         "smoothstep(1, 1.2, time) * k",
                                         "sqrt(1.1 + sin(time * 9)) + exp(cos(time * 4))",
                                         "abs(fract(time * 3) - 0.5) * 9",
                                         "log(2 + sin(time * 9)) + pow(saturate(time), 2.5)"};
    static const char *const files[] = {"", "time_scale = 0.25", "duration = 2; loop = true"};
    for (size_t i = 0; i < 2 * FLWK_COUNT(places) * FLWK_COUNT(files); i++) {
        expect_bounded(text_of("param k = 4\n%s\nemitter e { rate = 97; size = 0; inherit = 1; %s\n"
                               "origin = vec3(%s, 0, 0) + in_sphere(0.1) }",
                               files[i / 2 % FLWK_COUNT(files)], i % 2 ? "space = world" : "",
                               places[i / 2 / FLWK_COUNT(files)]));
    }
}

TEST(what_a_moving_surface_pushes_is_culled) {
    static const char *const surfaces[] = {
        "ball(vec3(sin(time) * 9, 0, 0), 1)", "ball(vec3(0.2, 0, 0), 4 + 4 * sin(time * 3))",
        "-ball(vec3(noise(time) * 9, 0, 0), 1)", "plane(vec3(0, floor(sin(time * 2) * 5), 0))",
        "either(plane(vec3(0, -1, 0), vec3(-1, 3, 0)), ball(vec3(sin(time) * 9, 0, 0), 1))"};
    for (size_t i = 0; i < FLWK_COUNT(surfaces); i++) {
        expect_bounded(
            text_of("emitter e { rate = 97; life = 3; size = 0; origin = in_sphere(0.3)\n"
                    "collide = %s }",
                    surfaces[i]));
    }
}

TEST(a_surface_that_may_carry_particles_anywhere_is_never_culled) {
    player p = start("emitter e { collide = ball(vec3(time, 0, 0)) }");
    assert_int_equal(instances_seen_far_away(p), 1);
    stop(p);
}

TEST(a_crowd_knows_how_wide_its_particles_can_be) {
    player p = start(
        "param k = 1\nemitter e { burst = 1000; size = k * random(0.1, 0.5); rotation = index }");
    flwk_draw_list *list;
    const flwk_camera cameras[] = {
        flwk_camera_2d(-5, 5, 5, -5, 1000, 1000),
        flwk_camera_3d(p.world, (flwk_point){0, 0, 50}, (flwk_point){0}, 90, 1000, 1000)};
    const double pixels_a_metre[] = {100, 10};
    for (int i = 0; i < 4; i++) {
        set(p, "k", 1 + i % 2);
        scale_and_move(p, (float[]){3, 3, 3}, (float[]){0, 0, 0});
        assert_ok(flwk_world_draw_list(p.world, &cameras[i / 2], &list));
        double diagonal = sqrt(2) * 0.5 * (1 + i % 2) * 3 * pixels_a_metre[i / 2];
        assert_near(list->draws.items[0].widest, diagonal * 1.3, diagonal * 0.301);
    }
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_inherits_from_an_animated_origin_is_culled),
        cmocka_unit_test(what_a_moving_surface_pushes_is_culled),
        cmocka_unit_test(a_surface_that_may_carry_particles_anywhere_is_never_culled),
        cmocka_unit_test(a_crowd_knows_how_wide_its_particles_can_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
