/* Forces and collisions. */
#include "support/playing.h"

static flwk_particle only(player p, double time) {
    seek(p, time);
    crowd live = crowd_of(p, 0);
    assert_int_equal(live.count, 1);
    return live.at[0];
}

TEST(a_constant_force_is_gravity) {
    const char *text = "emitter e { start = 0.123; burst = 1; life = 9; velocity = vec3(3, 10, 0); "
                       "drag = %g; %s = vec3(0, -10, 1) }";
    for (int drag = 0; drag < 3; drag++) {
        player stepped = start(text_of(text, drag * 1.5, "force")),
               exact = start(text_of(text, drag * 1.5, "gravity"));
        for (int i = 0; i < 200; i++) {
            flwk_particle wanted = only(exact, 0.123 + i * 0.00731);
            expect_place(only(stepped, 0.123 + i * 0.00731), wanted.position[0], wanted.position[1],
                         wanted.position[2], 2e-4);
        }
        stop(stepped);
        stop(exact);
    }
}

/* Its record then holds each component twice, and a step loads only the first. */
TEST(a_look_may_swizzle_what_a_force_reads) {
    const char *text = "emitter e { burst = 1; life = 2; let way = random(vec3(1), vec3(2))\n"
                       "force = way * (1 + age); size = random(); rotation = random()\n"
                       "color = way.%s * uv.x }";
    player plain = start(text_of(text, "xyz")), swizzled = start(text_of(text, "zyx"));
    flwk_particle wanted = only(plain, 1);
    expect_place(only(swizzled, 1), wanted.position[0], wanted.position[1], wanted.position[2], 0);
    stop(plain);
    stop(swizzled);
}

TEST(under_any_drag_a_particle_stays_between_its_steps) {
    for (int drag = 30; drag < 4000; drag *= 10) {
        player p = start(text_of(
            "emitter e { burst = 1; velocity = vec3(100, 0, 0); drag = %d; force = vec3(0) }",
            drag));
        double last = -1e-6;
        for (int i = 0; i < 100; i++) {
            double x = only(p, i * 0.001).position[0];
            assert_true(x >= last - 1e-6 && x <= 100.0 / drag + 1e-6);
            last = x;
        }
        assert_near(only(p, 0.1).position[0], -100 * expm1(-0.1 * drag) / drag, 1e-5);
        stop(p);
    }
}

TEST(a_spring_keeps_its_energy) {
    player p = start("emitter e { burst = 1; life = 200; origin = vec3(1, 0, 0); velocity = "
                     "vec3(0, 2, 0); force = -4 * position }");
    expect_place(only(p, 1.01), cos(2.02), sin(2.02), 0, 1e-3);
    flwk_particle late = only(p, 100);
    assert_near(hypotf(late.position[0], late.position[1]), 1, 1e-3);
    stop(p);
}

TEST(a_force_reads_the_time_and_the_age) {
    player p = start(
        "emitter e { start = 0.31; burst = 1; life = 9; force = vec3(time, age, progress) * 6 }");
    expect_place(only(p, 2.31), 8, 8, 8.0 / 9, 2e-3);
    stop(p);
}

TEST(slow_motion_moves_evenly_between_steps) {
    player p = start("emitter e { burst = 1; life = 9; velocity = vec3(1, 0, 0); force = vec3(0, "
                     "position.x, 0) }");
    assert_ok(flwk_instance_set_speed(p.world, p.instance, 0.1));
    for (int frame = 1; frame <= 100; frame++) {
        play(p, 1, 60);
        assert_near(crowd_of(p, 0).at[0].position[0], frame / 600.0, 1e-6);
    }
    stop(p);
}

TEST(attractors_and_vortices_push_as_they_say) {
    player p = start("emitter e { burst = 1; origin = vec3(100, 7, 0); force = whirl(4, inward: 2) "
                     "+ attract(vec3(100, 107, 0), 6, reach: 100) }");
    expect_place(only(p, 0.5), 100 - 2 / 8.0, 7 + 3 / 8.0, -4 / 8.0, 3e-3);
    stop(p);
}

TEST(curl_noise_has_no_divergence_and_a_strength_of_about_1) {
    player p = start(
        "fn slope(p: vec3, d: vec3) { return dot(curl_noise(2, 1, p + d * 0.01, 3) - curl_noise(2, "
        "1, p - d * 0.01, 3), d) * 50 }\n"
        "emitter e { burst = 2000; let p = in_box(vec3(30)); let dx = slope(p, vec3(1, 0, 0))\n"
        "origin = vec3(dx + slope(p, vec3(0, 1, 0)) + slope(p, vec3(0, 0, 1)), "
        "length(curl_noise(2, 1, p, 3)), dx) }");
    crowd live = crowd_of(p, 0);
    double squares = 0, steepest = 0;
    for (size_t i = 0; i < live.count; i++) {
        assert_near(live.at[i].position[0], 0, 0.01);
        squares += pow(live.at[i].position[1], 2);
        steepest = fmax(steepest, live.at[i].position[2]);
    }
    assert_near(sqrt(squares / (double)live.count), 1, 0.15);
    assert_true(steepest > 0.5);
    stop(p);
}

#define DROP                                                                                       \
    "emitter e { burst = 1; life = 30; origin = vec3(0, 5, 0); velocity = vec3(2, 0, 0); gravity " \
    "= vec3(0, -10, 0)\n"

TEST(a_bounce_keeps_its_share_of_the_speed) {
    player p = start(DROP "start = 0.007; collide = plane(); bounce = 0.6; friction = 0.25 }");
    /* It lands after 1 s at 10 m/s, and leaves at 6. */
    expect_place(only(p, 1.007), 2, 0, 0, 1e-3);
    expect_place(only(p, 1.607), 2 + 1.5 * 0.6, 1.8, 0, 1e-3);
    for (int i = 1; i < 2000; i++) {
        assert_true(only(p, 0.007 + i * 0.00237).position[1] >= -1e-4);
    }
    flwk_particle rested = only(p, 10);
    expect_place(only(p, 29.004), rested.position[0], 0, 0, 1e-4);
    stop(p);
}

TEST(with_no_friction_it_slides_down_a_slope) {
    player p = start("emitter e { burst = 1; life = 9; gravity = vec3(0, -10, 0); collide = "
                     "plane(normal: vec3(1, 1, 0)); friction = 0 }");
    expect_place(only(p, 2), 10, -10, 0, 0.01);
    stop(p);
}

/* Bullets fly along +X at 5 m a step, each `y` from the axis, and meet a solid at the origin. */
static crowd shoot_at(player *p, const char *solid) {
    *p = start(text_of("emitter e { burst = 400; life = 9; let y = (index + 0.5) / 400\n"
                       "origin = vec3(random(-19, -9), y, 0); velocity = vec3(300, 0, 0)\n"
                       "bounce = 1; friction = 0; collide = %s }",
                       solid));
    seek(*p, 5);
    return crowd_of(*p, 0);
}

TEST(fast_particles_glance_off_small_balls) {
    static const char *const solids[] = {
        "ball(vec3(0), 0.5)", "either(plane(vec3(0, 0, -0.1), vec3(0, 0, 1)), ball(vec3(0), 0.5))",
        "either(ball(vec3(0), 0.5), either(ball(vec3(0, -1, 0), 0.4), -ball(vec3(0), 9999)))",
        "vec4(normalize(position.xy), 0, length(position.xy) - 0.5)"};
    for (size_t i = 0; i < FLWK_COUNT(solids); i++) {
        player p;
        crowd live = shoot_at(&p, solids[i]);
        for (size_t j = 0; j < live.count; j++) {
            double sine = ((double)j + 0.5) / 400 / 0.5,
                   heading = atan2f(live.at[j].position[1], live.at[j].position[0]);
            if (sine < 0.95 || sine > 1) {
                /* The angle of reflection is that of incidence. */
                assert_near(heading, sine < 1 ? acos(-1) - 2 * asin(sine) : 0,
                            sine < 0.8 ? 0.15
                            : sine < 1 ? 0.3
                                       : 1e-3);
            }
        }
        stop(p);
    }
}

TEST(fast_particles_bounce_off_thin_walls) {
    static const char *const solids[] = {"vec4(sign(position.x), 0, 0, abs(position.x) - 0.05)",
                                         "vec4(sign(position.x), 0, 0, abs(position.x) - 1e-6)"};
    for (size_t i = 0; i < FLWK_COUNT(solids); i++) {
        player p;
        crowd live = shoot_at(&p, solids[i]);
        for (size_t j = 0; j < live.count; j++) {
            assert_near(live.at[j].position[0], -1500 + 14, 5.2);
        }
        stop(p);
    }
}

TEST(a_seek_through_too_many_steps_is_refused) {
    player p = start("emitter e { rate = time < 99 ? 3 : 4; life = 3600; force = vec3(1) }");
    size_t live;
    seek(p, 3600);
    assert_int_equal(flwk_instance_particles(p.world, p.instance, 0, NULL, 0, &live),
                     FLWK_ERROR_LIMIT);
    assert_contains(flwk_world_error(p.world), "'e' is stepped, so one jump in time is limited");
    seek(p, 19.9);
    assert_int_equal(crowd_of(p, 0).count, 60);

    /* So it plays on while no camera sees it, as a seek could not catch up. */
    flwk_draw_list *list;
    flwk_camera away = flwk_camera_2d(-2e8f, 1, -1e8f, 0, 64, 64);
    assert_ok(flwk_world_draw_list(p.world, &away, &list));
    assert_int_equal(flwk_draw_list_stats(list).instances, 0);
    assert_int_equal(flwk_world_advance(p.world, 3600), FLWK_ERROR_LIMIT);
    stop(p);
}

TEST(balls_keep_particles_out_and_in) {
    player p = start("emitter e { burst = 300; life = 9; origin = on_sphere(2); velocity = "
                     "on_sphere(6); bounce = 1; friction = 0\n"
                     "collide = either(ball(vec3(0), 1), -ball(vec3(0), 3)) }");
    for (int frame = 0; frame < 300; frame++) {
        play(p, 1, 97);
        crowd live = crowd_of(p, 0);
        for (size_t i = 0; i < live.count; i++) {
            const float *at = live.at[i].position;
            assert_near(hypotf(hypotf(at[0], at[1]), at[2]), 2, 1.01);
        }
    }
    stop(p);
}

TEST(the_hit_after_the_last_bounce_kills) {
    for (int bounces = 0; bounces < 3; bounces++) {
        player p =
            start(text_of(DROP "duration = 0.1; collide = plane(); max_bounces = %d }", bounces));
        double death = 3 - 2 * pow(0.5, bounces);
        only(p, death - 1e-3);
        seek(p, death + 1e-3);
        assert_int_equal(crowd_of(p, 0).count, 0);
        assert_true(status_of(p).finished);
        assert_near(length_of(p), death, 1e-3);
        stop(p);
    }
}

TEST(stepped_particles_seek_as_they_play) {
    player p = start("duration = 1.234; loop = true; prewarm = true\n"
                     "emitter e { rate = 90; life = random(0.2, 2); velocity = on_sphere(4); drag "
                     "= 0.3; force = curl_noise() * 9\n"
                     "collide = plane(vec3(0, -1, 0)); max_bounces = 1; draw = trail(0.2) }");
    expect_seeks_as_it_plays(p, 4);
    seek(p, 0.5);
    uint64_t early = state_of(p);
    assert_ok(flwk_world_advance(p.world, 1234));
    assert_int_equal(state_of(p), early);
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constant_force_is_gravity),
        cmocka_unit_test(a_look_may_swizzle_what_a_force_reads),
        cmocka_unit_test(under_any_drag_a_particle_stays_between_its_steps),
        cmocka_unit_test(a_spring_keeps_its_energy),
        cmocka_unit_test(a_force_reads_the_time_and_the_age),
        cmocka_unit_test(slow_motion_moves_evenly_between_steps),
        cmocka_unit_test(attractors_and_vortices_push_as_they_say),
        cmocka_unit_test(curl_noise_has_no_divergence_and_a_strength_of_about_1),
        cmocka_unit_test(a_bounce_keeps_its_share_of_the_speed),
        cmocka_unit_test(with_no_friction_it_slides_down_a_slope),
        cmocka_unit_test(fast_particles_glance_off_small_balls),
        cmocka_unit_test(fast_particles_bounce_off_thin_walls),
        cmocka_unit_test(a_seek_through_too_many_steps_is_refused),
        cmocka_unit_test(balls_keep_particles_out_and_in),
        cmocka_unit_test(the_hit_after_the_last_bounce_kills),
        cmocka_unit_test(stepped_particles_seek_as_they_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
