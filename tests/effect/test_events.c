/* Markers and endings, as the host hears them. */
#include "probe.h"

/* Such as "hit@1.00 a.go@2.00 end@2.50 ". */
static const char *heard(player p, double seconds, double rate) {
    static char text[2048];
    size_t length = 0;
    text[0] = '\0';
    for (int frame = 0; frame < (int)lround(seconds * rate); frame++) {
        play(p, 1, rate);
        size_t count;
        const flwk_event *events = flwk_world_events(p.world, &count);
        for (const flwk_event *e = events; count > 0; e++, count--) {
            assert_int_equal(e->instance.slot, p.instance.slot);
            assert_near(e->time + e->seconds_ago, status_of(p).time, 1e-6);
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%s%s@%.3f ", e->play,
                                       e->play[0] ? "." : "",
                                       e->kind == FLWK_EVENT_MARKER ? e->name : "end", e->time);
        }
    }
    return text;
}

static void expect_at_any_rate(const char *text, const char *events) {
    static const double rates[] = {144, 60, 24, 7, 1, 0.2};
    player p = start_with_files(text);
    for (size_t i = 0; i < FLWK_COUNT(rates); i++) {
        seek(p, 0);
        assert_string_equal(heard(p, 5, rates[i]), events);
    }
    stop(p);
}

TEST(each_marker_comes_once) {
    expect_at_any_rate("marker step = 2\nmarker go = 0\nmarker step = 1 / 3",
                       "go@0.000 step@0.333 step@2.000 end@2.000 ");
    expect_at_any_rate("duration = 2; loop = true\nmarker a = 0\nmarker b = 2\nmarker c = 0.5",
                       "a@0.000 c@0.500 a@2.000 b@2.000 c@2.500 a@4.000 b@4.000 c@4.500 ");
    expect_at_any_rate("time_scale = time < 1 ? 0.5 : 1\nmarker a = 1.5", "a@2.500 end@2.500 ");
}

TEST(a_one_shot_finishes_once_with_its_last_particle) {
    expect_at_any_rate("emitter e { duration = 0.51; rate = 10; life = 1 }", "end@1.500 ");
}

TEST(played_files_are_heard_too) {
    use_texts(TEXT("a.flwk", "time_scale = 0.5\nmarker go = 0\nmarker hit = 0.25\nemitter e { "
                             "duration = 0.1; burst = 1; life = 0.5 }"),
              TEXT("b.flwk", "play inner = \"a.flwk\" { start = 0.125 }"));
    expect_at_any_rate(
        "play x = \"a.flwk\" { start = 1 }\nplay y = \"a.flwk\" { start = 2; duration = 0.2 }",
        "x.go@1.000 x.hit@1.500 y.go@2.000 end@3.000 ");
    use_texts(TEXT("a.flwk", "time_scale = 0.5\nmarker go = 0\nmarker hit = 0.25"),
              TEXT("b.flwk", "play a = \"a.flwk\" { start = 0.125 }"));
    expect_at_any_rate(
        "duration = 2; loop = true\nplay b = \"b.flwk\"",
        "b.a.go@0.125 b.a.hit@0.625 b.a.go@2.125 b.a.hit@2.625 b.a.go@4.125 b.a.hit@4.625 ");
}

TEST(a_loop_that_is_cut_at_its_wrap_does_not_begin_again) {
    use_texts(TEXT("a.flwk", "duration = 1; loop = true\nmarker go = 0\nmarker done = 1"));
    expect_at_any_rate("play a = \"a.flwk\" { duration = 2 }",
                       "a.go@0.000 a.done@1.000 a.go@1.000 a.done@2.000 end@2.000 ");
    use_texts(TEXT("a.flwk", "duration = 2; loop = true\nmarker go = 0"));
    expect_at_any_rate("duration = 2; loop = true\nplay a = \"a.flwk\"",
                       "a.go@0.000 a.go@2.000 a.go@4.000 ");
}

TEST(a_long_step_loses_no_marker_of_the_next) {
    use_texts(TEXT("a.flwk", "marker go = 0"),
              TEXT("b.flwk", "play a = \"a.flwk\" { start = 0.5 }"));
    player p = start_with_files("duration = 1; loop = true\nplay b = \"b.flwk\"");
    assert_string_equal(heard(p, 1.25, 0.8), "b.a.go@0.500 ");
    assert_string_equal(heard(p, 0.5, 2), "b.a.go@1.500 ");
    stop(p);
}

TEST(a_play_of_no_copies_never_delays_the_end) {
    use_texts(TEXT("a.flwk", "emitter e {}"));
    expect_at_any_rate("play a = \"a.flwk\" { count = 0 }\nobject o { duration = 1 }",
                       "end@1.000 ");
}

TEST(a_played_particle_that_could_be_killed_ends_it_on_time) {
    use_texts(TEXT("a.flwk", "duration = 0.1\nemitter e { burst = 1; life = 1.003; collide = "
                             "plane(vec3(0, -1, 0)); max_bounces = 0 }"));
    expect_at_any_rate("play a = \"a.flwk\" { duration = 0.001 }", "end@1.003 ");
}

TEST(a_stop_ends_it_with_its_last_particle) {
    use_texts(TEXT("a.flwk", "emitter e { rate = 2 }"));
    player p = start_with_files("play a = \"a.flwk\"");
    play(p, 1, 0.8);
    assert_ok(flwk_instance_stop(p.world, p.instance, FLWK_STOP_SOFTLY));
    assert_string_equal(heard(p, 5, 0.2), "end@2.000 ");
    stop(p);
}

TEST(a_steered_instance_ends_with_its_last_particle_however_long_the_step) {
    static const char *const texts[] = {
        "emitter e { duration = 2.01; rate = 10; life = 1; size = x }",
        ("emitter e { duration = 2.01; rate = 10; life = 0.5; force = vec3(x) }\n"
         "emitter f { parent = e; on = death; burst = 1; life = 0.5 }"),
        "play a = \"a.flwk\" { start = 2; position = vec3(x) }",
        "time_scale = x\nemitter e { duration = 4.01; rate = 10; life = 1.5 }"};
    static const double rates[] = {60, 1, 0.2, 0.001};
    use_texts(TEXT("a.flwk", "emitter e { duration = 0.1; burst = 1; life = 1 }"));
    for (size_t i = 0; i < FLWK_COUNT(texts) * FLWK_COUNT(rates); i++) {
        player p = start_with_files(text_of("param x = 1\n%s", texts[i / FLWK_COUNT(rates)]));
        double rate = rates[i % FLWK_COUNT(rates)];
        play(p, 1, 2);
        set(p, "x", 2);
        assert_string_equal(heard(p, fmax(5, 1 / rate), rate), "end@3.000 ");
        stop(p);
    }
}

TEST(a_reload_repeats_nothing_and_may_put_off_the_end) {
    player p = start("marker a = 1");
    flwk_effect *longer = load("marker a = 1\nobject o { duration = 4 }");
    assert_string_equal(heard(p, 1, 60), "a@1.000 end@1.000 ");
    assert_ok(flwk_world_reload(p.world, p.effect, p.effect));
    assert_string_equal(heard(p, 1, 60), "");
    assert_ok(flwk_world_reload(p.world, p.effect, longer));
    assert_string_equal(heard(p, 3, 60), "end@4.000 ");
    stop(p);
    flwk_effect_destroy(longer);
}

TEST(an_end_too_far_to_walk_to_is_refused) {
    expect_errors(
        {"time_scale = 2 + sin(time)\nduration = 9e8", "1:14 with an animated 'time_scale'"},
        {"time_scale = 2 + sin(time)\nmarker a = 9e8", "1:14 with an animated 'time_scale'"});
}

TEST(a_seek_passes_nothing) {
    player p = start("marker a = 1\nmarker b = 2\nmarker c = 3\nlayer l {}");
    seek(p, 2);
    assert_string_equal(heard(p, 2, 60), "b@2.000 c@3.000 ");
    seek(p, 2.5);
    assert_string_equal(heard(p, 1, 60), "c@3.000 ");
    stop(p);
}

TEST(too_many_markers_in_one_step_are_refused) {
    use_texts(TEXT("a.flwk", "marker a = 0"));
    static const char *const texts[] = {"marker a = 0", "play a = \"a.flwk\""};
    for (size_t i = 0; i < FLWK_COUNT(texts); i++) {
        player p = start_with_files(text_of("duration = 0.001; loop = true\n%s", texts[i]));
        assert_int_equal(flwk_world_advance(p.world, 1e8), FLWK_ERROR_LIMIT);
        assert_ok(flwk_world_advance(p.world, 0.1));
        stop(p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_marker_comes_once),
        cmocka_unit_test(a_one_shot_finishes_once_with_its_last_particle),
        cmocka_unit_test(played_files_are_heard_too),
        cmocka_unit_test(a_loop_that_is_cut_at_its_wrap_does_not_begin_again),
        cmocka_unit_test(a_long_step_loses_no_marker_of_the_next),
        cmocka_unit_test(a_play_of_no_copies_never_delays_the_end),
        cmocka_unit_test(a_played_particle_that_could_be_killed_ends_it_on_time),
        cmocka_unit_test(a_stop_ends_it_with_its_last_particle),
        cmocka_unit_test(a_steered_instance_ends_with_its_last_particle_however_long_the_step),
        cmocka_unit_test(a_reload_repeats_nothing_and_may_put_off_the_end),
        cmocka_unit_test(an_end_too_far_to_walk_to_is_refused),
        cmocka_unit_test(a_seek_passes_nothing),
        cmocka_unit_test(too_many_markers_in_one_step_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
