/* The functions of wave backgrounds, against their formulas. */
#include "screen.h"

#define SRGB "color_space = srgb\n"

/* Column x names entry x mod 16, and entry n has the red n / 16. */
#define STRIP                                                                            \
    SRGB "map entries { size = vec2(16, 1); wrap = repeat; color = 1 - pixel.x / 15 }\n" \
         "image colors { size = vec2(16, 1); color = vec3(pixel.x / 16, 0, 0) }\n"       \
         "let at = vec2((pixel.x + 0.5) / 16, 0.5)\n"

static int entry_at(int x) {
    return (int)lround(screen.at[0][x][0] * 16.0);
}

TEST(the_three_distortions) {
    const char *const calls[] = {"wave_horizontal(uv, 0.2, 7, 1.5)",
                                 "wave_vertical(uv, 0.2, 7, 1.5)",
                                 "wave_interlaced(uv, 0.2, 7, 1.5, 32)"};
    for (int kind = 0; kind < 3; kind++) {
        show_text(text_of(SRGB "layer a { color = vec3(%s + 0.25, 0) }", calls[kind]), 0);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int x = i % SIDE, y = i / SIDE;
            double u = (x + 0.5) / SIDE, v = (y + 0.5) / SIDE, shift = 0.2 * sin(7 * v + 1.5);
            shift = kind == 2 && (int)(v * 32) % 2 ? -shift : shift;
            expect_color(screen.at[y][x], 0.25 + u + (kind == 1 ? 0 : shift),
                         0.25 + v + (kind == 1 ? shift : 0));
        }
    }
}

TEST(a_wave_is_the_same_after_a_hundred_hours) {
    const char *text = SRGB "layer a { color = vec3(wave_horizontal(uv, 0.2, 7, time * tau), 0) }";
    show_text(text, 0.3);
    shot early = screen;
    show_text(text, 360000.3);
    assert_near(difference_from(&early), 0, 1e-3);
}

TEST(a_palette_turns_by_whole_entries) {
    const double shifts[] = {0, 1.0 / 16, 0.3, -0.3, 1, 5.0 / 16 - 1e-5, 360000.5};
    for (size_t i = 0; i < FLWK_COUNT(shifts); i++) {
        const char *sign = shifts[i] < 0 ? "-" : "";
        show_text(
            text_of(STRIP "layer a { color = cycle_palette(entries, colors, at, %stime) }", sign),
            fabs(shifts[i]));
        long steps = lround(floor(shifts[i] * 16 + 1.0 / 1024));
        for (int x = 0; x < SIDE; x++) {
            assert_int_equal(entry_at(x), ((x + steps) % 16 + 16) % 16);
        }
    }
}

TEST(two_indices_are_never_blended) {
    show_text(SRGB "map entries { size = vec2(2, 1); color = 1 - pixel.x }\n"
                   "image colors { size = vec2(16, 1); color = vec3(pixel.x / 16, 0, 0) }\n"
                   "layer a { color = cycle_palette(entries, colors, uv, 0) }",
              0);
    for (int x = 0; x < SIDE; x++) {
        assert_int_equal(entry_at(x), x < SIDE / 2 ? 0 : 15);
    }
}

TEST(pitfall_palette_cycle) {
    for (int step = 0; step < 9; step++) {
        show_text(
            STRIP
            "let first = cycle_range(palette_entry(entries, colors, at), 4, 7, time / 4)\n"
            "layer a { color = palette_color(colors, cycle_range(first, 10, 12, -time / 3)) }",
            step);
        for (int x = 0; x < 16; x++) {
            int expected = x >= 4 && x <= 7 ? 4 + (x + step) % 4 : x;
            assert_int_equal(entry_at(x),
                             x >= 10 && x <= 12 ? 10 + (x - 1 - step + 9) % 3 : expected);
        }
    }
}

TEST(layers_add_with_their_intensities) {
    show_text(SRGB "layer a { color = vec3(0.8, 0.4, 0) * 0.5 }\n"
                   "layer b { blend = add; color = vec3(0, 0.4, 0.8) * 0.25 }\n"
                   "layer c { blend = add; color = vec3(0.4); alpha = 0.5 }",
              0);
    expect_color(screen.at[9][9], 0.6, 0.5, 0.4, 1);
}

TEST(pixelate_gives_the_centres_of_large_pixels) {
    show_text(SRGB "layer a { color = vec3(pixelate(uv, vec2(8, 4)), 0) }", 0);
    for (int i = 0; i < SIDE; i++) {
        expect_color(screen.at[i][i], (floor(i / 8.0) + 0.5) / 8, (floor(i / 16.0) + 0.5) / 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_distortions),
        cmocka_unit_test(a_wave_is_the_same_after_a_hundred_hours),
        cmocka_unit_test(a_palette_turns_by_whole_entries),
        cmocka_unit_test(two_indices_are_never_blended),
        cmocka_unit_test(pitfall_palette_cycle),
        cmocka_unit_test(layers_add_with_their_intensities),
        cmocka_unit_test(pixelate_gives_the_centres_of_large_pixels),
    };
    return run_in_both_dialects(tests);
}
