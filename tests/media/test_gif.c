#include "media/support.h"

enum { WIDTH = 128, HEIGHT = 64, AREA = WIDTH * HEIGHT, FRAMES = 8 };

static void set(uint8_t rgba[4], double red, double green, double blue) {
    memcpy(rgba, (uint8_t[]){(uint8_t)red, (uint8_t)green, (uint8_t)blue, 255}, 4);
}

static void paint_counter(int x, int y, int frame, uint8_t rgba[4]) {
    (void)x, (void)y;
    set(rgba, frame, 0, 0);
}

static void assert_delays(int frame_count, double fps, const char *expected) {
    flwk_movie_desc desc = describe("a.gif", 4, 4, frame_count, fps);
    write_movie(&desc, paint_counter);
    char *delays = probe(desc.path, "packet=duration");
    assert_string_equal(delays, expected);
    free(delays);
}

TEST(delays_sum_true_and_none_is_under_two) {
    assert_delays(30, 30, "3,4,3,3,4,3,3,4,3,3,4,3,3,4,3,3,4,3,3,4,3,3,4,3,3,4,3,3,4,3");
    assert_delays(15, 60, "2,2,2,2,2,2,2,2,2,2,2,3");
    assert_delays(1, 10, "10");
}

TEST(a_gif_loops_unless_it_plays_once) {
    flwk_movie_desc desc = describe("a.gif", 4, 4, 2, 30);
    for (int once = 0; once < 2; once++) {
        desc.play_once = once;
        write_movie(&desc, paint_counter);
        size_t size;
        uint8_t *bytes = get_file(desc.path, &size);
        assert_int_equal(memmem(bytes, size, "NETSCAPE2.0\3\1\0\0", 15) == NULL, once);
        free(bytes);
    }
}

/* 256 colours a frame, each one level from the next, and others in each frame. */
static void paint_cycle(int x, int y, int frame, uint8_t rgba[4]) {
    set(rgba, (x + y * WIDTH) % 256, frame, 200);
}

/* The same indices in each frame stand for other colours. */
static void paint_swap(int x, int y, int frame, uint8_t rgba[4]) {
    set(rgba, (x / 8 + frame / 2) % 2 * 255, y > 32 ? frame : 0, 7);
}

TEST(frames_of_256_colours_or_fewer_are_exact) {
    flwk_movie_desc desc = describe("a.gif", WIDTH, HEIGHT, FRAMES, 30);
    paint_fn *paints[] = {paint_cycle, paint_swap, paint_counter};
    for (size_t i = 0; i < FLWK_COUNT(paints); i++) {
        write_movie(&desc, paints[i]);
        assert_frames(decode_with_ffmpeg(&desc), &desc, paints[i], 0);
    }
}

/* On the left, a gradient that stands still above two flat fills. On the right, a changing glow. */
static void paint_scene(int x, int y, int frame, uint8_t rgba[4]) {
    double glow = exp(-(pow(x - 90 - frame, 2) + pow(y - 32, 2)) / 300);
    if (x >= WIDTH / 2) {
        set(rgba, 255 * glow, 255 * pow(glow, 1 + frame / 4.0), 255 * pow(glow, 5));
    } else if (y < HEIGHT / 2) {
        set(rgba, 90 + x, 140 + y * 2, 235);
    } else {
        set(rgba, x < 8 ? 251 : 107, x < 8 ? 133 : 161, 77);
    }
}

static double block_error(const uint8_t *a, const uint8_t *b, int corner) {
    double error = 0;
    for (int i = 0; i < 16; i++) {
        int at = corner + (i / 4 * WIDTH + i % 4) * 4;
        error += (a[at] - b[at]) / 16.0;
    }
    return error;
}

TEST(many_colours_keep_flat_fills_exact_and_still_parts_still) {
    flwk_movie_desc desc = describe("a.gif", WIDTH, HEIGHT, FRAMES, 30);
    write_movie(&desc, paint_scene);
    uint8_t *got = decode_with_ffmpeg(&desc), *given = paint_frames(&desc, paint_scene);
    double total_error = 0;
    for (int i = 0; i < AREA * FRAMES; i++) {
        int x = i % WIDTH, y = i % AREA / WIDTH;
        if (x < WIDTH / 2) {
            assert_memory_equal(got + i * 4, (y < HEIGHT / 2 ? got : given) + i % AREA * 4, 4);
        }
        for (int channel = 0; channel < 3 && x % 4 == 0 && y % 4 == 0; channel++) {
            double error = block_error(got, given, i * 4 + channel);
            assert_near(error, 0, 10);
            total_error += fabs(error);
        }
    }
    /* Seen from afar, in blocks of 4 by 4, the dither is true to a level. */
    assert_near(total_error / (AREA * FRAMES * 3 / 16.0), 0, 1);
    free(got);
    free(given);
}

static void paint_solid_noise(int x, int y, int frame, uint8_t rgba[4]) {
    paint_noise(x, y, frame, rgba);
    rgba[3] = 255;
}

static size_t size_of_noise(int frame_count) {
    flwk_movie_desc desc = describe("a.gif", WIDTH, HEIGHT, frame_count, 30);
    write_movie(&desc, paint_solid_noise);
    size_t size;
    free(get_file(desc.path, &size));
    return size;
}

TEST(later_frames_hold_only_what_changes) {
    assert_true(size_of_noise(20) < 2 * size_of_noise(1));
}

/* A hole that moves, and that the first frame lacks. */
static bool is_in_hole(int x, int frame) {
    return frame > 0 && x / 8 == frame;
}

static void paint_few_with_hole(int x, int y, int frame, uint8_t rgba[4]) {
    set(rgba, 0, y, 0);
    rgba[3] = is_in_hole(x, frame) ? 127 : 128;
}

static void paint_many_with_hole(int x, int y, int frame, uint8_t rgba[4]) {
    paint_cycle(x, y, frame, rgba);
    rgba[3] = is_in_hole(x, frame) ? 0 : 255;
}

TEST(alpha_under_a_half_is_cut_out_and_leaves_no_trail) {
    flwk_movie_desc desc = describe("a.gif", WIDTH, HEIGHT, FRAMES, 30);
    paint_fn *paints[] = {paint_few_with_hole, paint_many_with_hole};
    for (size_t kind = 0; kind < FLWK_COUNT(paints); kind++) {
        write_movie(&desc, paints[kind]);
        uint8_t *got = decode_with_ffmpeg(&desc), *given = paint_frames(&desc, paints[kind]);
        for (int i = 0; i < AREA * FRAMES; i++) {
            bool clear = is_in_hole(i % WIDTH, i / AREA);
            assert_int_equal(got[i * 4 + 3], clear ? 0 : 255);
            for (int channel = 0; channel < 3 && !clear; channel++) {
                assert_near(got[i * 4 + channel], given[i * 4 + channel], kind == 0 ? 0 : 8);
            }
        }
        free(got);
        free(given);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(delays_sum_true_and_none_is_under_two),
        IN_FOLDER(a_gif_loops_unless_it_plays_once),
        IN_FOLDER(frames_of_256_colours_or_fewer_are_exact),
        IN_FOLDER(many_colours_keep_flat_fills_exact_and_still_parts_still),
        IN_FOLDER(later_frames_hold_only_what_changes),
        IN_FOLDER(alpha_under_a_half_is_cut_out_and_leaves_no_trail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
