#include "media/movie.h"
#include "textures.h"

#define TIME(...) run("texture", "time", "-o", "out.png", __VA_ARGS__)

static texels mask, when, out;

static void expect_map(outcome result) {
    expect_success(result);
    load("out.png", &out);
}

static double time_at(int x, int y) {
    return get(&out, x, y, 3) / (double)FULL;
}

/* ---- From a time picture ---- */

TEST(a_ramp_of_4096_steps_keeps_them_all_and_the_mask_its_colour) {
    fill(&mask, 4096, 1, 8, 0);
    fill(&when, 4096, 1, 16, 0);
    for (int x = 0; x < 4096; x++) {
        put(&mask, x, 0, FULL, 0, 128 * 257, FULL);
        put_grey(&when, x, 0, x * 16);
    }
    save("mask.png", &mask);
    save("when.png", &when);
    expect_map(TIME("--mask", "mask.png", "--time", "when.png"));
    for (int x = 0; x < 4096; x++) {
        expect_texel(&out, x, 0, FULL, 0, 128 * 257, x * 16);
    }
    expect_map(TIME("--mask", "mask.png", "--time", "when.png:invert", "--bits", "8"));
    assert_int_equal(out.bits, 8);
    assert_near(time_at(1024, 0), 0.75, 0.5 / 255);
}

/* A black stroke on a clear ground, whose time is painted on it alone. */
static void save_one_stroke(int ground_alpha) {
    fill(&mask, 16, 16, 8, 0);
    fill(&when, 16, 16, 16, 0);
    for (int i = 0; i < 256; i++) {
        bool on = i / 16 == 8;
        put(&mask, i, 0, 0, 0, 0, on ? FULL : 0);
        put(&when, i, 0, on * 40000, on * 40000, on * 40000, on ? FULL : ground_alpha);
    }
    put(&mask, 3, 9, 0, 0, 0, 257);
    put(&when, 3, 9, 0, 0, 0, 0);
    save("mask.png", &mask);
    save("when.png", &when);
}

TEST(time_bleeds_past_the_mask) {
    save_one_stroke(FULL);
    expect_map(TIME("--mask", "mask.png", "--time", "when.png"));
    expect_texel(&out, 3, 9, 257, 257, 257, 40000);
    for (int y = 0; y < 16; y++) {
        int shown = y == 8 ? FULL : 0;
        expect_texel(&out, 12, y, shown, shown, shown, abs(y - 8) <= 4 ? 40000 : 0);
    }
    save_one_stroke(0);
    expect_map(TIME("--mask", "mask.png", "--time", "when.png", "--bleed", "0"));
    assert_int_equal(get(&out, 12, 7, 3), FULL);
}

TEST(a_magnified_stroke_shows_nothing_before_its_time) {
    save_one_stroke(FULL);
    write_text("a.flwk", "map veins = \"out.png\"\nlayer all { let texel = sample(veins, uv)\n"
                         "color = texel.r * time_window(texel.a, -1, -1, time, time) }\n");
    static const char *const runs[][2] = {{"4", "0.6"}, {"4", "0.62"}, {"0", "0.6"}};
    for (size_t i = 0; i < FLWK_COUNT(runs); i++) {
        expect_map(TIME("--mask", "mask.png", "--time", "when.png", "--bleed", runs[i][0]));
        succeed("render", "a.flwk", "-o", "drawn.png", "--size", "64x64", "--time", runs[i][1]);
        load("drawn.png", &out);
        int lit = 0;
        for (int pixel = 0; pixel < 64 * 64; pixel++) {
            lit += out.at[pixel][0] > 0;
        }
        assert_int_equal(lit > 0, i > 0);
    }
}

/* ---- By growth ---- */

TEST(growth_is_even_in_all_directions) {
    fill(&mask, 201, 201, 8, FULL);
    save("mask.png", &mask);
    expect_map(TIME("--mask", "mask.png", "--start", "100,100"));
    for (int i = 0; i < 201 * 201; i++) {
        int x = i % 201, y = i / 201;
        assert_near(time_at(x, y) * hypot(100, 100), hypot(x - 100, y - 100), 0.4);
    }
}

TEST(growth_goes_around_a_wall) {
    fill(&mask, 121, 120, 8, FULL);
    for (int y = 0; y < 100; y++) {
        put_grey(&mask, 60, y, 0);
    }
    save("mask.png", &mask);
    expect_map(TIME("--mask", "mask.png", "--start", "0,0"));
    double to_end = hypot(60, 100);
    for (int y = 0; y <= 100; y += 10) {
        for (int x = 70; x <= 120; x += 10) {
            assert_near(time_at(x, y) * 2 * to_end, to_end + hypot(x - 60, y - 100), 1);
        }
    }
}

TEST(thin_lines_carry_growth_from_the_nearest_start) {
    fill(&mask, 41, 41, 8, FULL);
    fill(&when, 41, 41, 8, 0);
    for (int i = 0; i <= 40; i++) {
        put_grey(&mask, i, i, 0);
    }
    put_grey(&when, 40, 40, FULL);
    save("mask.png", &mask);
    save("starts.png", &when);
    expect_map(TIME("--mask", "mask.png:invert", "--start", "0,0", "--starts", "starts.png"));
    for (int i = 0; i <= 40; i++) {
        assert_near(time_at(i, i), 1 - abs(i - 20) / 20.0, 1.0 / FULL);
        assert_int_equal(get(&out, i, i, 0), FULL);
    }
    expect_note(TIME("--mask", "mask.png:invert", "--start", "30,10"), "moves to 20,20");
}

TEST(strokes_out_of_reach_are_counted_and_come_last) {
    fill(&mask, 20, 1, 8, FULL);
    put_grey(&mask, 11, 0, 0);
    save("mask.png", &mask);
    expect_note(TIME("--mask", "mask.png", "--start", "0,0"), "8 stroke pixels are not reached");
    load("out.png", &out);
    assert_near(time_at(5, 0), 0.5, 1.0 / FULL);
    assert_near(time_at(12, 0), 1, 0);
}

TEST(a_faint_link_passes_on_a_time_but_no_growth) {
    fill(&mask, 21, 1, 8, FULL);
    put_grey(&mask, 13, 0, 10 * 257);
    save("mask.png", &mask);
    expect_map(TIME("--mask", "mask.png", "--start", "10,0"));
    assert_near(time_at(20, 0), 0.2, 1.0 / FULL);
    expect_map(TIME("--mask", "mask.png", "--start", "10,0", "--threshold", "0.01"));
    assert_near(time_at(17, 0), 0.7, 1.0 / FULL);
}

/* ---- From frames ---- */

/* A dot that moves on by a pixel a frame, over a ground of grey and alpha. */
static void save_dots(int ground, int ground_alpha, int dot) {
    for (int frame = 0; frame <= 10; frame++) {
        char path[32];
        snprintf(path, sizeof path, "f%d.png", frame);
        fill(&mask, 12, 1, 8, 0);
        for (int x = 0; x < 12; x++) {
            put(&mask, x, 0, ground, ground, ground, ground_alpha);
        }
        put_grey(&mask, frame, 0, dot);
        put_grey(&mask, frame / 2, 0, dot);
        save(path, &mask);
    }
}

#define DOTS                                                                                   \
    "f0.png", "f1.png", "f10.png", "f2.png", "f3.png", "f4.png", "f5.png", "f6.png", "f7.png", \
        "f8.png", "f9.png"

static void expect_dots(outcome result) {
    expect_map(result);
    for (int x = 0; x <= 10; x++) {
        assert_near(time_at(x, 0), x / 10.0, 1.0 / FULL);
        assert_int_equal(get(&out, x, 0, 1), FULL);
    }
    assert_int_equal(get(&out, 11, 0, 1), 0);
}

TEST(a_pixel_is_timed_by_the_first_frame_that_shows_it) {
    save_dots(0, FULL, FULL);
    expect_dots(TIME(DOTS));
    save_dots(FULL, 0, 0);
    expect_dots(TIME(DOTS));
    save_dots(FULL, FULL, 0);
    expect_dots(TIME(DOTS, "--background", "ffffff"));
}

TEST(frames_in_which_nothing_appears_get_a_note) {
    save_dots(FULL, FULL, FULL);
    expect_note(TIME(DOTS), "give it with --background");
}

TEST(an_animated_gif_is_timed_by_its_delays) {
    flwk_failure failure = {0};
    flwk_movie_desc desc = flwk_movie_defaults();
    desc.path = "a.gif";
    desc.width = 4;
    desc.height = 1;
    desc.fps = 30;
    desc.frame_count = 4;
    flwk_movie *movie = flwk_movie_open(&desc, &failure);
    uint8_t pixels[4][4] = {{0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}};
    for (int frame = 0; frame < 4; frame++) {
        pixels[frame][2] = 255;
        assert_true(flwk_movie_add(movie, pixels[0], &failure));
    }
    assert_true(flwk_movie_finish(movie, &failure));
    expect_map(TIME("a.gif"));
    for (int x = 0; x < 4; x++) {
        assert_near(time_at(x, 0), round(x * 100 / 30.0) / 10, 1.0 / FULL);
    }
}

TEST(bad_requests_write_nothing) {
    fill(&mask, 4, 2, 8, 0);
    save("a.png", &mask);
    fill(&mask, 2, 4, 8, FULL);
    save("b.png", &mask);
    expect_failure(TIME("--mask", "a.png", "--time", "b.png"), 1, "b.png is 2x4, but a.png is 4x2");
    expect_failure(TIME("a.png", "b.png"), 1, "b.png: it is 2x4, but the first frame is 4x2");
    expect_failure(TIME("--mask", "a.png", "--start", "0,0"), 1, "a.png has no strokes");
    expect_failure(TIME("--mask", "b.png", "--start", "2,0"), 1, "is outside b.png");
    expect_failure(TIME("--mask", "b.png", "--starts", "b.png:invert"), 1, "nothing in b.png");
    expect_failure(TIME("--mask", "b.png", "--start", "0,0", "-o", "b.png"), 1,
                   "will not overwrite");
    expect_failure(TIME("a.png", "b.png", "-o", "b.png"), 1, "will not overwrite");
    expect_failure(TIME("--mask", "b.png", "--start", "0.5,0"), 2, "whole pixels");
    expect_failure(TIME("--mask", "b.png"), 2, "give either");
    expect_failure(TIME("--mask", "b.png", "--time", "b.png", "--start", "0,0"), 2, "give either");
    expect_failure(TIME("a.png"), 2, "two or more");
    assert_int_equal(count_files(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(a_ramp_of_4096_steps_keeps_them_all_and_the_mask_its_colour),
        IN_A_FOLDER(time_bleeds_past_the_mask),
        IN_A_FOLDER(a_magnified_stroke_shows_nothing_before_its_time),
        IN_A_FOLDER(growth_is_even_in_all_directions),
        IN_A_FOLDER(growth_goes_around_a_wall),
        IN_A_FOLDER(thin_lines_carry_growth_from_the_nearest_start),
        IN_A_FOLDER(strokes_out_of_reach_are_counted_and_come_last),
        IN_A_FOLDER(a_faint_link_passes_on_a_time_but_no_growth),
        IN_A_FOLDER(a_pixel_is_timed_by_the_first_frame_that_shows_it),
        IN_A_FOLDER(frames_in_which_nothing_appears_get_a_note),
        IN_A_FOLDER(an_animated_gif_is_timed_by_its_delays),
        IN_A_FOLDER(bad_requests_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
