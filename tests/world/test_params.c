/* What a host changes while an instance plays. */
#include "support/playing.h"

TEST(births_keep_their_params_until_a_seek) {
    player p =
        start("param x = 1 in 0..8\n"
              "emitter e { rate = 4; life = 9; origin = vec3(x, 0, 0); offset = vec3(0, x, 0) }");
    set(p, "x", 2);
    play(p, 1, 1);
    set(p, "x", 6);
    play(p, 2, 1);
    set(p, "x", 100);
    static const double at_birth[] = {2, 2, 2, 2, 2, 3, 4, 5, 6, 6, 6, 6, 6};
    crowd live = crowd_of(p, 0);
    assert_int_equal(live.count, FLWK_COUNT(at_birth));
    for (size_t k = 0; k < live.count; k++) {
        assert_near(live.at[k].position[0], at_birth[k], 0);
        assert_near(live.at[k].position[1], 8, 0);
    }
    seek(p, 3);
    assert_near(crowd_of(p, 0).at[0].position[0], 8, 0);
    stop(p);
}

TEST(births_see_the_transform_move_through_a_step) {
    player p = start("emitter e { rate = 4; life = 9; origin = to_local(vec3(0)) }");
    move_to(p, 1, 0, 0);
    play(p, 1, 1);
    move_to(p, 5, 0, 0);
    play(p, 2, 1);
    crowd live = crowd_of(p, 0);
    assert_int_equal(live.count, 13);
    for (int k = 0; k < 13; k++) {
        assert_near(live.at[k].position[0], -fmin(fmax(k - 3, 1), 5), 0);
    }
    stop(p);
}

/* The rate moves straight from each frame's value to the next, so its integral is of trapezoids. */
static void expect_steering(const char *rate) {
    player p = start(text_of("param r = 0 in 0..1000\nemitter e { rate = %s; life = 20 }", rate));
    dice d = {4};
    double integral = 0, before = 0;
    play(p, 1, 60);
    for (int frame = 0; frame < 300; frame++) {
        double now = roll(&d, 3) ? before : roll(&d, 3) ? roll(&d, 99991) / 100.1 : 0;
        double step = roll(&d, 40) / 1000.0;
        set(p, "r", now);
        assert_ok(flwk_world_advance(p.world, step));
        integral += (before + now) / 2 * step;
        before = now;
        assert_near((double)crowd_of(p, 0).count, integral + 0.5, 0.5 + 1e-6);
    }
    crowd live = crowd_of(p, 0);
    assert_true(live.count > 1000);
    for (size_t k = 1; k < live.count; k++) {
        assert_int_equal(live.at[k].index, k);
        assert_true(live.at[k - 1].age - live.at[k].age > 0.00099);
    }
    stop(p);
}

TEST(a_steered_rate_loses_and_doubles_no_birth) {
    expect_steering("r");
    expect_steering("time < 1000 ? r : 0");
}

TEST(a_steered_loop_counts_afresh_in_each_cycle) {
    player p = start("duration = 1; loop = true\nparam r = 10 in 0..100\n"
                     "emitter e { rate = r; life = 9 }");
    play(p, 1, 2);
    set(p, "r", 20);
    play(p, 1, INFINITY);
    play(p, 14, 10);
    crowd live = crowd_of(p, 0);
    assert_int_equal(live.count, 15 + 19);
    assert_int_equal(live.at[14].index, 14);
    assert_int_equal(live.at[15].index, 0);
    assert_near(live.at[15].age, 0.9, 1e-6);
    stop(p);
}

TEST(a_burst_that_was_empty_does_not_come_late) {
    player p = start("param n = 0 in 0..9\nemitter e { burst = n; burst_every = 1; life = 9 }");
    play(p, 15, 10);
    set(p, "n", 4);
    play(p, 4, 10);
    assert_int_equal(crowd_of(p, 0).count, 0);
    play(p, 1, 10);
    assert_int_equal(crowd_of(p, 0).count, 4);
    stop(p);
}

TEST(a_seek_forgets_how_the_rate_was_steered) {
    player p = start("param r = 10 in 0..99\nemitter e { rate = r * time; life = 9 }");
    play(p, 120, 60);
    set(p, "r", 50);
    play(p, 120, 60);
    seek(p, 3.01);
    assert_int_equal(crowd_of(p, 0).count, ceil(25 * 3.01 * 3.01));
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(births_keep_their_params_until_a_seek),
        cmocka_unit_test(births_see_the_transform_move_through_a_step),
        cmocka_unit_test(a_steered_rate_loses_and_doubles_no_birth),
        cmocka_unit_test(a_steered_loop_counts_afresh_in_each_cycle),
        cmocka_unit_test(a_burst_that_was_empty_does_not_come_late),
        cmocka_unit_test(a_seek_forgets_how_the_rate_was_steered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
