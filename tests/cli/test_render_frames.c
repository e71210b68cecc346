/* Which moments a bake shows. */
#include "effects.h"
#include "program.h"

#define RAW(size, ...) succeed("render", "a.flwk", "-o", "-", "--size", size, __VA_ARGS__)

/* Of a CLOCK at 1x1, in hundredths of a second. */
static void expect_times(bytes frames, int count, double first, double step) {
    assert_int_equal(frames.size, 4 * count);
    for (int i = 0; i < count; i++) {
        assert_near((uint8_t)frames.text[4 * i], first + i * step, 0.6);
    }
}

TEST(frames_run_up_to_the_end_but_not_onto_it) {
    write_text("a.flwk", CLOCK);
    expect_times(RAW("1x1", "--from", "0.5", "--to", "1.5", "--fps", "10"), 10, 50, 10);
    expect_times(RAW("1x1", "--to", "1"), 30, 0, 100.0 / 30);
    expect_times(RAW("1x1", "--to", "1.01", "--fps", "10"), 11, 0, 10);
    expect_times(RAW("1x1", "--to", "1", "--fps", "12.5"), 13, 0, 8);
    expect_times(RAW("1x1", "--to", "1e-9"), 1, 0, 0);
    expect_times(RAW("1x1", "--time", "1.23"), 1, 123, 0);
    expect_times(RAW("1x1", "--times", "2,1.5, 1"), 3, 200, -50);
}

TEST(rounding_adds_no_frame) {
    write_text("a.flwk", CLOCK);
    expect_times(RAW("1x1", "--from", "0.1", "--to", "0.4", "--fps", "10"), 3, 10, 10);
    assert_int_equal(RAW("1x1", "--from", "999999999.1", "--to", "999999999.2", "--fps", "50").size,
                     4 * 5);
    write_text("a.flwk", "duration = 0.01\nemitter e { burst = 1; life = 10.1 }");
    assert_int_equal(RAW("1x1", "--fps", "10").size, 4 * 101);
}

TEST(the_default_is_the_whole_effect) {
    write_text("a.flwk", "duration = 1\n" CLOCK);
    expect_times(RAW("1x1", "--fps", "20"), 20, 0, 5);
    expect_times(RAW("1x1", "--fps", "20", "--from", "0.5"), 10, 50, 5);
    expect_failure(run("render", "a.flwk", "-o", "a.gif", "--from", "1"), 2, "ends at 1 s");
    expect_failure(run("render", "a.flwk", "-o", "a.png"), 2, "holds one frame, but there are 30");

    /* The last birth is at 0.5 s. */
    write_text("a.flwk", "duration = 1\nemitter e { rate = 2; life = 1 }");
    assert_int_equal(RAW("1x1", "--fps", "10").size, 4 * 15);
}

TEST(an_endless_effect_needs_an_end_or_is_one_picture) {
    write_text("a.flwk", CLOCK);
    expect_failure(run("render", "a.flwk", "-o", "a.gif"), 2, "--to");
    expect_failure(run("render", "a.flwk", "-o", "a.png", "--sheet"), 2, "--to");
    expect_failure(run("render", "a.flwk", "-o", "a.gif", "--to", "1e9"), 2, "the limit is");
    assert_int_equal(count_files(), 1);

    succeed("render", "a.flwk", "-o", "a.png");
    flwk_picture picture = read_picture("a.png");
    assert_int_equal(picture.width, 512);
    assert_int_equal(picture.height, 512);
    expect_pixel(picture.pixels, 0, 0, 0, 255, 0);
}

TEST(a_period_is_divided_evenly) {
    write_text("a.flwk", "duration = 1.3\nloop = true\n" CLOCK);
    expect_times(RAW("1x1", "--fps", "10"), 13, 0, 10);
    expect_times(RAW("1x1", "--fps", "4"), 5, 0, 130.0 / 5);
    expect_times(RAW("1x1", "--fps", "0.1"), 1, 0, 0);
}

enum { FRAME = 32 * 32 * 4 };

static bytes frame_of(bytes frames, int index) {
    return (bytes){frames.text + index * FRAME, FRAME};
}

TEST(a_loop_has_no_seam) {
    write_text("a.flwk", EMBERS);
    bytes period = RAW("32x32", "--fps", "30");
    assert_int_equal(period.size, 60 * FRAME);
    expect_same(RAW("32x32", "--time", "2"), frame_of(period, 0));
    assert_false(same(frame_of(period, 59), frame_of(period, 0)));
}

TEST(a_frame_is_the_same_alone_or_among_others) {
    write_text("a.flwk", EMBERS);
    bytes alone = RAW("32x32", "--time", "0.5");
    expect_same(frame_of(RAW("32x32", "--to", "0.6", "--fps", "24"), 12), alone);
    expect_same(frame_of(RAW("32x32", "--to", "0.6", "--fps", "144"), 72), alone);
    expect_same(frame_of(RAW("32x32", "--times", "5,0.5"), 1), alone);
    assert_false(same(RAW("32x32", "--time", "0.5", "--seed", "8"), alone));
}

TEST(a_day_in_is_as_exact_as_the_start) {
    write_text("a.flwk", EMBERS "layer wave { color = vec3(fract(time * 40)) }\n");
    bytes frames = RAW("32x32", "--times", "0.01,86400.01");
    for (int i = 0; i < FRAME; i++) {
        assert_near((uint8_t)frames.text[FRAME + i], (uint8_t)frames.text[i], 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(frames_run_up_to_the_end_but_not_onto_it),
        IN_A_FOLDER(rounding_adds_no_frame),
        IN_A_FOLDER(the_default_is_the_whole_effect),
        IN_A_FOLDER(an_endless_effect_needs_an_end_or_is_one_picture),
        IN_A_FOLDER(a_period_is_divided_evenly),
        IN_A_FOLDER(a_loop_has_no_seam),
        IN_A_FOLDER(a_frame_is_the_same_alone_or_among_others),
        IN_A_FOLDER(a_day_in_is_as_exact_as_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
