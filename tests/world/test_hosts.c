/* What a host may give a world: axes, a logger and a budget. */
#include "support/playing.h"

TEST(each_set_of_axes_puts_a_point_where_it_says) {
    static const float places[][3] = {{1, 2, 3}, {1, 2, -3}, {1, -3, 2}, {1, 3, 2}, {1, -2, 3}};
    flwk_effect
        *effect = load("object o { position = vec3(1, 2, 3); scale = 0 }"),
        *falling = load(
            "param at = vec3(0)\nemitter e { burst = 1; life = 9; space = world; origin = "
            "to_local(at); gravity = vec3(0, -2, 0) }\n"
            "emitter f { burst = 1; life = 9; space = world; offset = to_local(at) - position }");
    for (flwk_axes axes = FLWK_Y_UP; axes <= FLWK_Y_DOWN; axes++) {
        player p = join(world_with((flwk_world_desc){.axes = axes}), effect, 0),
               q = join(p.world, falling, 0);
        move_to(p, 10, 20, 30);
        for (int i = 0; i < 3; i++) {
            assert_near(bounds_of(p).low[i], places[axes][i] + 10 * (i + 1), 1e-6);
        }
        move_to(q, 10, 20, 30);
        assert_ok(flwk_instance_set_param(
            q.world, q.instance, 0, (double[]){places[axes][0], places[axes][1], places[axes][2]}));
        play(q, 1, 1);
        expect_place(crowd_of(q, 0).at[0], 1, 1, 3, 1e-5);
        expect_place(crowd_of(q, 1).at[0], 1, 2, 3, 1e-5);
        flwk_world_destroy(p.world);
    }
    flwk_world *world;
    assert_int_equal(flwk_world_create(&(flwk_world_desc){.axes = 9}, &world), FLWK_ERROR_ARGUMENT);
    flwk_effect_destroy(effect);
    flwk_effect_destroy(falling);
}

static void keep_message(flwk_log_level level, const char *message, void *kept) {
    snprintf(kept, 200, "%d %s", level, message);
}

TEST(the_logger_hears_why_a_call_failed) {
    char heard[200] = "";
    flwk_world *world = world_with((flwk_world_desc){.logger = {keep_message, heard}});
    assert_int_equal(flwk_world_advance(world, -1), FLWK_ERROR_ARGUMENT);
    assert_contains(heard, "1 a step must be from 0");
    flwk_world_destroy(world);
}

TEST(a_budget_thins_every_emitter_evenly_and_lets_go_again) {
    char heard[200] = "";
    flwk_effect *effect =
        load("emitter steady { rate = 1000 }\nemitter lone { burst = 1; life = 99 }\n"
             "emitter animated { rate = 500 + step(time, -1) }\nemitter children { parent = "
             "animated; burst = 1 }");
    flwk_world *world =
        world_with((flwk_world_desc){.particle_budget = 2500, .logger = {keep_message, heard}});
    player players[5];
    for (int i = 0; i < 5; i++) {
        players[i] = join(world, effect, (uint64_t)i);
    }
    play(players[0], 300, 60);
    assert_contains(heard, "0 effects ask for about");
    static const double wanted[] = {250, 1, 125, 125};
    for (int block = 0; block < 4; block++) {
        assert_near((double)crowd_of(players[4], block).count, wanted[block], wanted[block] / 10);
    }
    crowd live = crowd_of(players[0], 0);
    for (size_t i = 1; i < live.count; i++) {
        assert_in_range(live.at[i].index - live.at[i - 1].index, 2, 8);
    }
    for (int i = 1; i < 5; i++) {
        assert_ok(flwk_instance_remove(world, players[i].instance));
    }
    play(players[0], 180, 60);
    assert_int_equal(crowd_of(players[0], 0).count, 1000);
    stop(players[0]);
}

TEST(a_budget_holds_for_bursts_in_one_frame) {
    flwk_effect *effect = load("duration = 1\nemitter e { burst = 1000 }");
    flwk_world *world = world_with((flwk_world_desc){.particle_budget = 1000});
    player p;
    for (int i = 0; i < 10; i++) {
        p = join(world, effect, 0);
    }
    play(p, 1, 60);
    assert_near((double)crowd_of(p, 0).count, 100, 3);
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_set_of_axes_puts_a_point_where_it_says),
        cmocka_unit_test(the_logger_hears_why_a_call_failed),
        cmocka_unit_test(a_budget_thins_every_emitter_evenly_and_lets_go_again),
        cmocka_unit_test(a_budget_holds_for_bursts_in_one_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
