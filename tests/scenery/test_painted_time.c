#include "render/screen.h"

enum { PIXELS = SIDE * SIDE };

static const float *pixel_number(int i) {
    return screen.at[i / SIDE][i % SIDE];
}

static double window(double t, const double at[4]) {
    if (t < at[0] || t > at[3]) {
        return 0;
    }
    return t < at[1]   ? (t - at[0]) / (at[1] - at[0])
           : t > at[2] ? (at[3] - t) / (at[3] - at[2])
                       : 1;
}

/* Every column is one time, so some fall exactly on a threshold. */
static void expect_window(player p, const double at[4]) {
    show(p);
    for (int column = 0; column < SIDE; column++) {
        expect_color(pixel_number(column), 1 + window((double)column / SIDE, at));
    }
}

/* With 1 added, a NaN cannot pass for 0. */
#define WINDOW_OF(thresholds) "layer l { color = 1 + time_window(pixel.x / 64, " thresholds ") }"

TEST(a_window_follows_its_formula_with_any_thresholds_equal) {
    player moving = start("param a = 0; param b = 0; param c = 0; param d = 0\n" //
                          WINDOW_OF("a, b, c, d"));
    for (int gaps = 0; gaps < 8; gaps++) {
        double at[4] = {0.125};
        for (int i = 0; i < 3; i++) {
            at[i + 1] = at[i] + (gaps >> i & 1) * 0.125 * (i + 1);
        }
        for (int i = 0; i < 4; i++) {
            set(moving, (char[]){(char)('a' + i), 0}, at[i]);
        }
        expect_window(moving, at);
        /* Constants take another path: the compiler folds them. */
        player fixed = start(text_of(WINDOW_OF("%g, %g, %g, %g"), at[0], at[1], at[2], at[3]));
        expect_window(fixed, at);
        stop(fixed);
    }
    stop(moving);
}

TEST(curves_sweep_the_window) {
    player p = start("let head = curve(time, 0: 0, 2: 1)\n" //
                     WINDOW_OF("head - 0.4, head - 0.1, head, head + 0.05"));
    for (int frame = 0; frame < 9; frame++) {
        double head = frame / 8.0;
        seek(p, 2 * head);
        expect_window(p, (double[]){head - 0.4, head - 0.1, head, head + 0.05});
    }
    stop(p);
}

/* Where half floats are coarsest, and would merge 32 neighbouring times. */
enum { FIRST_TIME = 60000 };

static player play_time_map(const char *filter, const char *color) {
    static uint16_t texels[PIXELS][4];
    for (int i = 0; i < PIXELS; i++) {
        memcpy(texels[i], (uint16_t[]){i % 3 ? 65535 : 0, 0, 0, FIRST_TIME + i}, sizeof texels[i]);
    }
    const char *text = text_of("param now = 0\nmap veins = \"veins.png\" { filter = %s }\n"
                               "layer l { let painted = sample(veins, uv); color = %s }",
                               filter, color);
    return start_effect(load_with_picture(text, SIDE, SIDE, 16, texels), 0);
}

static const char *const filters[] = {"nearest", "linear"};

TEST(each_step_of_a_16_bit_map_lights_one_more_pixel) {
    for (size_t filter = 0; filter < FLWK_COUNT(filters); filter++) {
        player p = play_time_map(filters[filter], "time_window(painted.a, 0, 0, now, now)");
        for (int last = 2000; last < 2040; last++) {
            set(p, "now", (FIRST_TIME + last + 0.5) / 65535);
            show(p);
            for (int i = 0; i < PIXELS; i++) {
                assert_near(pixel_number(i)[0], i <= last, 0);
            }
        }
        stop(p);
    }
}

TEST(a_slope_over_a_16_bit_map_does_not_band_and_keeps_its_mask) {
    for (size_t filter = 0; filter < FLWK_COUNT(filters); filter++) {
        player p = play_time_map(filters[filter], "vec3(time_window(painted.a, 62000 / 65535, "
                                                  "62100 / 65535, 1, 1), painted.rg)");
        show(p);
        for (int i = 0; i < PIXELS; i++) {
            expect_color(pixel_number(i),
                         window(FIRST_TIME + i, (double[]){62000, 62100, 1e5, 1e5}), i % 3 != 0);
        }
        stop(p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_follows_its_formula_with_any_thresholds_equal),
        cmocka_unit_test(curves_sweep_the_window),
        cmocka_unit_test(each_step_of_a_16_bit_map_lights_one_more_pixel),
        cmocka_unit_test(a_slope_over_a_16_bit_map_does_not_band_and_keeps_its_mask),
    };
    return run_in_both_dialects(tests);
}
