/* A frame is a function of time. */
#include "screen.h"

/* A ring that grows, a small and a large one that wrap, sorted particles, and frame values. */
#define BUSY                                                                                       \
    "emitter smoke { rate = 400 * time; origin = in_sphere(3); size = 0.4; alpha = 1 - progress\n" \
    "  color = random(vec3(0), vec3(1)); rotation = age }\n"                                       \
    "emitter sparks { rate = 2500; life = random(0.2, 0.8); velocity = on_sphere(6); drag = 1\n"   \
    "  size = 0.1; draw = stretched(0.03); blend = add }\n"                                        \
    "emitter chips { burst = 5; burst_every = 0.25; life = random(0.3, 3); blend = opaque\n"       \
    "  velocity = on_sphere(); draw = cone(0.2, 0.5, 0, 5, 1); color = normal }\n"                 \
    "object disc { position = vec3(sin(time * pi), 0, 0); alpha = 0.5 }\n"

static void expect_the_same_bytes(const shot *expected) {
    assert_true(covered().area > 1);
    assert_memory_equal(&screen, expected, sizeof screen);
}

TEST(a_frame_is_the_same_bytes_by_seeking_and_by_playing) {
    static const int rates[] = {24, 60, 144};
    flwk_canvas *canvas = canvas_in(FLWK_COLOR_LINEAR);
    player p = start(BUSY);
    seek(p, 1.25);
    show(p);
    const shot sought = screen;
    flwk_world_destroy(p.world);
    for (size_t i = 0; i < FLWK_COUNT(rates); i++) {
        p = start_effect(p.effect, 0);
        for (int frame = 0; frame < rates[i] * 5 / 4; frame++, play(p, 1, rates[i])) {
            assert_ok(flwk_canvas_draw(canvas, list_of(p, SIDE, SIDE)));
        }
        show(p);
        expect_the_same_bytes(&sought);
        flwk_world_destroy(p.world);
    }
    flwk_effect_destroy(p.effect);
}

TEST(pitfall_seek_seeds) {
    player p = start_effect(load(BUSY), 7), other = start_effect(p.effect, 8);
    play(p, 120, 60);
    show(p);
    const shot played = screen;
    play(p, 180, 60);
    show(p);
    player sought = start_effect(p.effect, 7);
    const player from_5_and_0[] = {p, sought};
    for (int i = 0; i < 2; i++) {
        assert_ok(flwk_instance_seek(from_5_and_0[i].world, from_5_and_0[i].instance, 2));
        show(from_5_and_0[i]);
        expect_the_same_bytes(&played);
    }
    assert_int_equal(state_of(p), state_of(sought));
    flwk_world_destroy(sought.world);
    seek(other, 2);
    show(other);
    assert_true(difference_from(&played) > 0.5);
    flwk_world_destroy(other.world);
    stop(p);
}

TEST(pitfall_host_clock) {
    show_text(BUSY, 1);
    const shot at_full_speed = screen;
    player p = start(BUSY);
    assert_ok(flwk_instance_set_speed(p.world, p.instance, 0.5));
    play(p, 120, 60);
    show(p);
    expect_the_same_bytes(&at_full_speed);
    stop(p);
}

TEST(pitfall_loop_seams) {
    player p = start("duration = 2; loop = true; prewarm = true\n" BUSY);
    show(p);
    const shot first = screen;
    play(p, 60, 30);
    show(p);
    expect_the_same_bytes(&first);
    stop(p);
}

TEST(pitfall_slow_motion) {
    player p = start(
        "emitter e { burst = 1; velocity = vec3(1, 0, 0); size = 4; color = position * 600 }");
    assert_ok(flwk_instance_set_speed(p.world, p.instance, 0.1));
    for (int frame = 0; frame < 20; frame++, play(p, 1, 60)) {
        show(p);
        expect_color(pixel_at(0, 0), frame);
    }
    assert_ok(flwk_instance_set_speed(p.world, p.instance, 0));
    show(p);
    const shot paused = screen;
    play(p, 5, 60);
    show(p);
    expect_the_same_bytes(&paused);
    stop(p);
}

TEST(pitfall_frame_rate) {
    static const int rates[] = {24, 60, 144};
    player p = start(
        FLAT
        "emitter count { rate = 100; duration = 2; life = 9; blend = add; color = vec3(1, 0, 0) }\n"
        "emitter ball { start = 1; burst = 1; life = 9; origin = vec3(2, -3, 0)\n"
        "velocity = vec3(0, 10, 0); gravity = vec3(0, -10, 0); color = position.y + 3 }");
    for (size_t i = 0; i < FLWK_COUNT(rates); i++) {
        seek(p, 0);
        play(p, 2 * rates[i], rates[i]);
        show(p);
        assert_near(pixel_at(0, 0)[0], 200, 0);
        expect_color(pixel_at(2, 2), 5);
    }
    stop(p);
}

/* Gaps of 0.1 m, seen so that a particle fills one pixel and leaves the next empty. */
TEST(pitfall_clumping) {
    player p = start("camera { height = 3.2 }\nemitter e { rate = 600; velocity = vec3(60, 0, 0)\n"
                     "origin = vec3(-1.575, 0.025, 0); size = 0.05; blend = add }");
    for (int jump = 0; jump < 2; jump++) {
        move_to(p, 100.0f * (float)jump, 0, 0);
        play(p, 4, 60);
        show(p);
        for (int x = 0; x < SIDE; x++) {
            expect_color(screen.at[SIDE / 2 - 1][x], x % 2 == 0);
        }
    }
    stop(p);
}

TEST(pitfall_one_shot) {
    player p = start("emitter e { duration = 0.6; rate = 2; life = 1 }");
    for (int frame = 0; frame < 40; frame++, play(p, 1, 20)) {
        show(p);
        assert_int_equal(covered().area == 0, frame >= 30);
        assert_int_equal(status_of(p).finished, frame >= 30);
    }
    stop(p);
}

TEST(a_dead_particle_among_the_living_draws_nothing) {
    player p = start("emitter e { burst = 300; life = index < 1 ? 2 : 1; blend = add }");
    seek(p, 0.99999);
    show(p);
    assert_near(pixel_at(0, 0)[0], 300, 0);
    seek(p, 1);
    show(p);
    assert_near(pixel_at(0, 0)[0], 1, 0);
    stop(p);
}

static void expect_to_age_well(const char *text, double later) {
    player p = start(text);
    seek(p, 2.01);
    show(p);
    const shot young = screen;
    play(p, 1, 60);
    show(p);
    assert_true(difference_from(&young) > 2.0 / 255);
    seek(p, 2.01 + later);
    show(p);
    if (difference_from(&young) > 1.0 / 255) {
        fail_msg("%s differs by %g", text, difference_from(&young));
    }
    stop(p);
}

TEST(pitfall_float_time) {
    expect_to_age_well("duration = 2; loop = true; prewarm = true\n" BUSY, 86400);
    static const char *const waves[] = {"sin(time * tau + uv.x * 9)",
                                        "cos((uv.x - time) * tau * 3)",
                                        "fract(time + uv.x)",
                                        "mod(uv.y + time * 3, 2)",
                                        "noise(uv * 8 + vec2(time * 4, 0))",
                                        "fractal_noise(uv * 4 - time * 4)",
                                        "sample(stripes, uv + time * vec2(1, 0.5)).r"};
    for (size_t i = 0; i < FLWK_COUNT(waves); i++) {
        expect_to_age_well(
            text_of("map stripes { color = 0.5 + sin(uv.x * tau * 2) / 2; wrap = repeat }\n"
                    "layer l { color = %s }",
                    waves[i]),
            360000);
    }
    expect_to_age_well("emitter e { rate = 1; size = 6; rotation = (time + index / 2) * tau\n"
                       "color = noise_3d(point + time * 4) + cells(uv * 4 + time * 4); alpha = "
                       "saturate(1 - 2 * length(uv - 0.5)) }",
                       360000);
    expect_to_age_well("emitter e { rate = 8; origin = vec3(polar(time * tau, 2), 0)\n"
                       "offset = vec3(sin(time * tau + index * pi / 4), age, 0); alpha = 1 - 2 * "
                       "length(uv - 0.5) }",
                       360000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_the_same_bytes_by_seeking_and_by_playing),
        cmocka_unit_test(pitfall_seek_seeds),
        cmocka_unit_test(pitfall_host_clock),
        cmocka_unit_test(pitfall_loop_seams),
        cmocka_unit_test(pitfall_slow_motion),
        cmocka_unit_test(pitfall_frame_rate),
        cmocka_unit_test(pitfall_clumping),
        cmocka_unit_test(pitfall_one_shot),
        cmocka_unit_test(a_dead_particle_among_the_living_draws_nothing),
        cmocka_unit_test(pitfall_float_time),
    };
    return run_in_both_dialects(tests);
}
