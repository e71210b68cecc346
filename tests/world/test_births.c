/* Birth times, lives and motion against their formulas. */
#include "support/playing.h"

/* Ages are floats of a few seconds. */
#define CLOSE 1e-6

typedef double birth_formula(double k);

static void expect_births(const char *rate, double now, size_t count, birth_formula *birth,
                          double tolerance) {
    player p = start(text_of("emitter e { rate = %s; life = 100 }", rate));
    seek(p, now);
    crowd live = crowd_of(p, 0);
    assert_int_equal(live.count, count);
    for (size_t k = 0; k < count; k++) {
        assert_int_equal(live.at[k].index, k);
        assert_near(now - live.at[k].age, birth((double)k), tolerance);
    }
    stop(p);
}

static double steady(double k) {
    return k / 37;
}

static double rising(double k) {
    return sqrt(k / 50);
}

static double falling(double k) {
    return 1 - sqrt(1 - k / 50);
}

static double from_below_zero(double k) {
    return 1 + rising(k);
}

static double jumping(double k) {
    return k < 5 ? k / 10 : 0.5 + (k - 5) / 200;
}

static double pausing(double k) {
    return k < 100 ? k / 100 : 2 + (k - 100) / 100;
}

/* The integral of max(100 sin(2t), 0) gains 100 in each hump. */
static double humps(double k) {
    return floor(k / 100) * M_PI + acos(1 - fmod(k, 100) / 50) / 2;
}

TEST(a_steady_rate_bears_at_k_over_r) {
    expect_births("37", 3, 112, steady, CLOSE);
    expect_births("37", 0, 1, steady, 0);
    expect_births("1e-30", 50, 1, steady, 1e-5);
    expect_births("0", 3, 0, steady, 0);
    expect_births("-5", 3, 0, steady, 0);
}

TEST(an_animated_rate_bears_where_its_integral_passes_k) {
    expect_births("100 * time", 1.99, 199, rising, CLOSE);
    expect_births("100 - 100 * time", 3, 50, falling, CLOSE);
    expect_births("100 * time - 100", 2.99, 199, from_below_zero, CLOSE);
    expect_births("time < 0.5 ? 10 : 200", 0.999, 105, jumping, CLOSE);
    expect_births("time >= 1 && time < 2 ? 0 : 100", 1.5, 100, pausing, CLOSE);
    expect_births("time >= 1 && time < 2 ? 0 : 100", 2.995, 200, pausing, CLOSE);
    expect_births("100 * sin(2 * time)", 1.5, 100, humps, CLOSE);
    expect_births("-1 - time", 3, 0, steady, 0);
    expect_births("sqrt(-1 - time)", 3, 0, steady, 0);
}

TEST(a_rate_may_cross_zero_inside_a_step) {
    player p = start("emitter e { rate = 101 * sin(2 * time); life = 100 }");
    seek(p, 3 * M_PI - 0.1);
    assert_in_range(crowd_of(p, 0).count, 303, 304);
    stop(p);
}

TEST(emission_keeps_to_its_window) {
    static const double durations[] = {2, 0.7, 1.0 / 11, M_PI, 1.0 / 13, M_E};
    for (size_t i = 0; i < FLWK_COUNT(durations); i++) {
        player p = start(text_of("emitter e { start = 1; duration = %.17g; rate = 20 / %.17g\n"
                                 "life = 10; origin = vec3(time, index, 0) }",
                                 durations[i], durations[i]));
        seek(p, 0.999);
        assert_int_equal(crowd_of(p, 0).count, 0);
        seek(p, 5);
        crowd live = crowd_of(p, 0);
        assert_int_equal(live.count, 20);
        for (int k = 0; k < 20; k++) {
            assert_near(live.at[k].age, 4 - k * durations[i] / 20, CLOSE);
            assert_near(live.at[k].position[0], k * durations[i] / 20, CLOSE);
            assert_near(live.at[k].position[1], k, 0);
        }
        stop(p);
    }
}

TEST(bursts_and_a_rate_share_one_count) {
    static const double births[] = {0, 0, 0, 0, 0.5, 0.75, 0.75, 0.75, 1, 1.5, 1.5, 1.5, 1.5, 2};
    player p = start("emitter e { start = 1; duration = 2.25; burst = 3; burst_every = 0.75\n"
                     "rate = 2; life = 3 }");
    /* The later seeks pass over the first births. */
    for (int quarter = 13; quarter < 28; quarter++) {
        double now = quarter / 4.0;
        seek(p, now);
        crowd live = crowd_of(p, 0);
        size_t seen = 0;
        for (size_t k = 0; k < FLWK_COUNT(births); k++) {
            if (now < 1 + births[k] + 3) {
                assert_int_equal(live.at[seen].index, k);
                assert_near(live.at[seen++].age, now - 1 - births[k], CLOSE);
            }
        }
        assert_int_equal(live.count, seen);
    }
    stop(p);
}

TEST(a_particle_lives_from_its_birth_until_birth_plus_life) {
    static const double lives[] = {0.1, 0.3, 1, 1.0 / 3, 0.7, 60};
    for (size_t i = 0; i < FLWK_COUNT(lives); i++) {
        player p = start(text_of("emitter e { start = 0.5; burst = 1; life = %.17g }", lives[i]));
        const double times[] = {0.5 - 1e-8, 0.5, 0.5 + lives[i] * (1 - 1e-6), 0.5 + lives[i]};
        for (int j = 0; j < 4; j++) {
            seek(p, times[j]);
            assert_int_equal(crowd_of(p, 0).count, j == 1 || j == 2);
        }
        stop(p);
    }
}

TEST(the_young_may_die_before_the_old) {
    player p = start("emitter e { burst = 4; life = 4 - index }");
    for (int second = 0; second <= 4; second++, play(p, 60, 60)) {
        assert_int_equal(crowd_of(p, 0).count, 4 - second);
    }
    stop(p);
}

TEST(a_life_of_nothing_is_never_seen) {
    static const char *const lives[] = {"0", "-1", "sqrt(random(-2, -1)); max_life = 1",
                                        "mod(1, floor(random())); max_life = 1"};
    for (size_t i = 0; i < FLWK_COUNT(lives); i++) {
        player p = start(text_of("emitter e { rate = 600; life = %s }", lives[i]));
        play(p, 3, 60);
        assert_int_equal(crowd_of(p, 0).count, 0);
        stop(p);
    }
}

static double travel(double velocity, double gravity, long double drag, double age) {
    if (fabsl(drag) < 1e-7) {
        return velocity * age + gravity * age * age / 2;
    }
    return (double)(gravity / drag * age -
                    (velocity - gravity / drag) * expm1l(-drag * age) / drag);
}

TEST(motion_is_the_exact_solution) {
    static const double drags[] = {0, 1e-30, 1e-5, 0.01, 0.2, 1, 30, 1e6, -1e-5, -0.5, -2};
    static const double origin[] = {1, 2, 3}, velocity[] = {3, 10, 0}, gravity[] = {0, -10, 2};
    for (size_t i = 0; i < 2 * FLWK_COUNT(drags); i++) {
        /* As a constant it is folded, and as a param it is not. */
        double drag = drags[i / 2];
        player p = start(text_of("%s k = %g\nemitter e { rate = 50; life = 4; drag = k\n"
                                 "origin = vec3(1, 2, 3); velocity = vec3(3, 10, 0)\n"
                                 "gravity = vec3(0, -10, 2) }",
                                 i % 2 ? "param" : "let", drag));
        seek(p, 3);
        crowd live = crowd_of(p, 0);
        assert_int_equal(live.count, 151);
        for (size_t k = 0; k < live.count; k++) {
            double age = 3 - (double)k / 50, reach = 1 + travel(10, 10, drag, age);
            for (int axis = 0; axis < 3; axis++) {
                assert_near(live.at[k].position[axis],
                            origin[axis] + travel(velocity[axis], gravity[axis], drag, age),
                            2e-6 * reach);
            }
        }
        stop(p);
    }
}

static void expect_loop(player p, double now, int first_birth) {
    seek(p, now);
    crowd live = crowd_of(p, 0);
    assert_int_equal(live.count, (int)(now * 4) + 1 - first_birth);
    for (int i = 0; i < (int)live.count; i++) {
        int k = (first_birth + i + 40) % 4;
        assert_int_equal(live.at[i].index, k);
        assert_near(live.at[i].age, now - (first_birth + i) / 4.0, CLOSE);
        assert_near(live.at[i].position[0], k / 4.0, 0);
        if (i >= 4) {
            assert_near(live.at[i].position[1], live.at[i - 4].position[1], 0);
        }
    }
}

#define LOOP                      \
    "duration = 1; loop = true\n" \
    "emitter e { rate = 4; life = 2.5; origin = vec3(time, random(), 0) }\n"

TEST(a_loop_starts_again_and_its_particles_outlive_the_wrap) {
    player p = start(LOOP);
    expect_loop(p, 0, 0);
    expect_loop(p, 2.1, 0);
    expect_loop(p, 3, 3);
    expect_loop(p, 360000.1, 1439991);
    stop(p);
}

TEST(prewarming_counts_earlier_cycles_as_played) {
    player p = start(LOOP "prewarm = true");
    expect_loop(p, 0, -9);
    stop(p);

    p = start(LOOP);
    flwk_spawn_desc desc = flwk_spawn_defaults(p.effect);
    desc.prewarm = true;
    assert_ok(flwk_world_spawn(p.world, &desc, &p.instance));
    expect_loop(p, 0.3, -8);
    stop(p);
}

TEST(hour_100_is_as_exact_as_second_1) {
    player p = start("emitter e { rate = 600; life = 0.5; velocity = vec3(60, 0, 0)\n"
                     "origin = vec3(0, sin(time * tau), fract(index / 3 + 0.1)) }");
    flwk_particle early[300];
    seek(p, 1.001);
    memcpy(early, crowd_of(p, 0).at, sizeof early);
    /* On the way, the 48 bits of the clock that shaders see run over. */
    static const double hours[] = {360000, 398915, 1e7};
    for (size_t i = 0; i < FLWK_COUNT(hours); i++) {
        seek(p, hours[i] + 0.001);
        play(p, 60, 60);
        crowd late = crowd_of(p, 0);
        assert_int_equal(late.count, 300);
        for (int k = 0; k < 300; k++) {
            assert_int_equal(late.at[k].index, early[k].index + (uint64_t)hours[i] * 600);
            for (int axis = 0; axis < 3; axis++) {
                assert_near(late.at[k].position[axis], early[k].position[axis], 1e-5);
            }
        }
    }
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_rate_bears_at_k_over_r),
        cmocka_unit_test(an_animated_rate_bears_where_its_integral_passes_k),
        cmocka_unit_test(a_rate_may_cross_zero_inside_a_step),
        cmocka_unit_test(emission_keeps_to_its_window),
        cmocka_unit_test(bursts_and_a_rate_share_one_count),
        cmocka_unit_test(a_particle_lives_from_its_birth_until_birth_plus_life),
        cmocka_unit_test(the_young_may_die_before_the_old),
        cmocka_unit_test(a_life_of_nothing_is_never_seen),
        cmocka_unit_test(motion_is_the_exact_solution),
        cmocka_unit_test(a_loop_starts_again_and_its_particles_outlive_the_wrap),
        cmocka_unit_test(prewarming_counts_earlier_cycles_as_played),
        cmocka_unit_test(hour_100_is_as_exact_as_second_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
