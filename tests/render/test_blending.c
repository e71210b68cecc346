/* The order of drawing, and how colours meet. */
#include "screen.h"

#define RED "color = vec3(1, 0, 0); alpha = 0.5"
#define BLUE "color = vec3(0, 0, 1); alpha = 0.5"

/* Seen from +Z where `side` is 1. */
static const float *middle_of(const char *blocks, int side) {
    show_text(text_of("camera { position = vec3(0, 0, %d) }\n%s", 10 * side, blocks), 0);
    return screen.at[SIDE / 2][SIDE / 2];
}

TEST(pitfall_sorting) {
    static const char *const red_nearer[] = {
        "emitter e { burst = 2; origin = vec3(0, 0, 1 - index); color = vec3(1 - index, 0, index); "
        "alpha = 0.5 }",
        "emitter a { burst = 1; origin = vec3(0, 0, 1); " RED " }\nemitter b { burst = 1; " BLUE
        " }",
        "emitter a { burst = 1; offset = vec3(0, 0, 1); sort = age; " RED " }\nobject b { " BLUE
        " }",
        "object a { position = vec3(0, 0, 1); " RED " }\nemitter b { burst = 1; " BLUE " }",
        "object o { count = 2; position = vec3(0, 0, index); color = vec3(index, 0, 1 - index); "
        "alpha = 0.5 }"};
    for (size_t i = 0; i < FLWK_COUNT(red_nearer); i++) {
        const float *pixel = middle_of(red_nearer[i], 1);
        expect_color(pixel, 0.5, 0, 0.25, 0.75);
        middle_of(red_nearer[i], -1);
        expect_color(pixel, 0.25, 0, 0.5, 0.75);
    }
}

TEST(particles_of_two_emitters_and_objects_interleave) {
    enum { EACH = 300 };
    for (int side = -1; side <= 1; side += 2) {
        /* Each of the 900 keeps the colour of the nearest pixel-wide column that it reaches. */
        show_text(text_of("camera { height = 8; position = vec3(0, 0, %d) }\n"
                          "fn at(n: float) { return vec3(0, (n / 14 * %d + %d) / -8, n / 100) }\n"
                          "emitter a { burst = %d; size = 8; origin = at(3 * mod(index * 7, %d)); "
                          "color = origin.z * 100 }\n"
                          "object b { count = %d; scale = 8; position = at(3 * index + 1); color = "
                          "3 * index + 1 }\n"
                          "emitter c { burst = %d; size = 8; origin = at(3 * index + 2); color = "
                          "origin.z * 100 }",
                          10 * side, side, side > 0 ? 0 : 64, EACH, EACH, EACH, EACH),
                  0);
        for (int row = 0; row < SIDE; row++) {
            /* The edge of number 14 row + 7 runs through the pixel's centre. */
            assert_near(screen.at[row][0][0], side > 0 ? 14 * row + 7 : 14 * (63 - row) + 7, 1.01);
        }
    }
}

/* Each pixel of four rows gets one particle of each emitter, at a depth of its own. */
#define IN_CELLS                                                                          \
    "burst = 256; sort = depth; size = 1 / 8\n"                                           \
    "origin = vec3(mod(index, 64) / 8 - 4 + 1 / 16, 4 - 1 / 16 - floor(index / 64) / 8, " \
    "random())\n"

TEST(crowded_emitters_share_one_draw_and_keep_their_order) {
    player p = start(
        FLAT "image half { size = 2; color = vec4(1, 1, 1, 0.5) }\n"
             "emitter a {" IN_CELLS
             "color = vec3(index / 256, 0, 0); alpha = sample(half, uv).a }\n"
             "emitter b {" IN_CELLS "blend = add; color = vec3(0, uv.x, 0); alpha = origin.z }\n"
             /* More values for its pixels than there are shared varyings. */
             "fn dot_of(x) { return min(x + uv.x, 1) }\n"
             "fn four() { return dot_of(random(1, 2)) * dot_of(random(1, 2)) * dot_of(random(1, "
             "2)) * dot_of(random(1, 2)) }\n"
             "emitter c {" IN_CELLS "color = vec3(0, 0, four() * four()); alpha = 0.75 }");
    assert_int_equal(flwk_draw_list_stats(list_of(p, SIDE, SIDE)).draws, 1);
    show(p);
    float depths[3][256] = {0};
    for (int block = 0; block < 3; block++) {
        crowd live = crowd_of(p, block);
        for (size_t i = 0; i < live.count; i++) {
            depths[block][i] = live.at[i].position[2];
        }
    }
    for (int i = 0; i < 256; i++) {
        bool a_over_b = depths[0][i] > depths[1][i], a_over_c = depths[0][i] > depths[2][i],
             c_over_b = depths[2][i] > depths[1][i];
        double red = 0.5 * i / 256 * (a_over_c ? 1 : 0.25), blue = 0.75 * (a_over_c ? 0.5 : 1);
        double green = 0.5 * depths[1][i] * (a_over_b ? 0.5 : 1) * (c_over_b ? 0.25 : 1);
        expect_color(screen.at[i / SIDE][i % SIDE], red, green, blue, 1 - 0.5 * 0.25);
    }
    stop(p);
}

TEST(order_comes_before_depth_and_file_order_after) {
    static const char *const red_last[] = {
        "object a { order = 1; position = vec3(0, 0, -1); " RED " }\nemitter b { burst = 1; " BLUE
        " }",
        "emitter a { burst = 1; " RED
        " }\nemitter b { burst = 1; order = -0.5; origin = vec3(0, 0, 1); " BLUE " }",
        "emitter a { burst = 1; " BLUE " }\nemitter b { burst = 1; " RED " }",
        "emitter a { burst = 1; " BLUE " }\nobject b { " RED " }",
        "emitter e { burst = 2; sort = age; origin = vec3(0, 0, -index); color = vec3(index, 0, 1 "
        "- index); alpha = 0.5 }",
        "layer a { " BLUE " }\nlayer b { " RED " }",
        "layer a { order = 1; " RED " }\nlayer b { " BLUE " }",
        "object a { order = -9; " RED " }\nlayer b { order = 9; " BLUE " }",
        "layer a { place = front; " RED " }\nobject b { order = 9; " BLUE " }"};
    for (size_t i = 0; i < FLWK_COUNT(red_last); i++) {
        const float *pixel = middle_of(red_last[i], 1);
        expect_color(pixel, 0.5, 0, 0.25, 0.75);
    }
}

TEST(instances_take_their_place_whole) {
    player red = start("emitter e { burst = 1; origin = vec3(0, 0, -3); " RED " }");
    player blue = join(red.world, load("emitter e { burst = 1; " BLUE " }"), 0);
    for (int z = -1; z <= 1; z += 2) {
        move_to(red, 0, 0, (float)z);
        show(blue);
        expect_color(pixel_at(0, 0), 0.375 + z / 8.0, 0, 0.375 - z / 8.0);
    }
    stop(red);
    flwk_effect_destroy(blue.effect);
}

static const float *over_grey(const char *blend, double alpha) {
    show_text(text_of("layer grey { color = 0.25 }\n"
                      "object o { blend = %s; color = vec3(2, 0.5, 0); alpha = %g }",
                      blend, alpha),
              0);
    return pixel_at(0, 0);
}

TEST(the_four_blends_follow_their_formulas) {
    const float *pixel = over_grey("alpha", 0.5);
    expect_color(pixel, 1.125, 0.375, 0.125, 1);
    over_grey("add", 0.5);
    expect_color(pixel, 1.25, 0.5, 0.25, 1);
    over_grey("multiply", 0.5);
    expect_color(pixel, 0.375, 0.1875, 0.125, 1);
    over_grey("opaque", 0.5);
    expect_color(pixel, 2, 0.5, 0, 1);
    over_grey("opaque", 0.499);
    expect_color(pixel, 0.25, 0.25, 0.25, 1);
}

TEST(opaque_things_hide_what_is_behind_them_except_in_their_holes) {
    show_text(FLAT
              "object near { blend = opaque; scale = 4; color = vec3(1, 0, 0); alpha = uv.x }\n"
              "object far { blend = opaque; scale = 6; position = vec3(0, 0, -2); color = vec3(0, "
              "1, 0) }\n"
              "emitter between { burst = 1; size = 4; order = 9; origin = vec3(0, 0, -1); " BLUE
              " }\n"
              "layer glass { place = front; blend = add; color = 0.125 }",
              0);
    expect_color(pixel_at(1, 0), 1.125, 0.125, 0.125);
    expect_color(pixel_at(-1, 0), 0.125, 0.625, 0.625);
}

TEST(a_colour_that_is_not_finite_is_clamped) {
    static const char *const zeros[] = {"floor(uv.x)", "time", "floor(random())", "age"};
    for (size_t i = 0; i < FLWK_COUNT(zeros); i++) {
        const char *z = zeros[i];
        show_text(text_of("emitter e { burst = 1; size = 4; color = vec3(1 / %s, -1 / %s, sqrt(%s "
                          "- 1)); alpha = 1 / %s }",
                          z, z, z, z),
                  0);
        expect_color(pixel_at(0, 0), 65504, 0, 0, 1);
        show_text(text_of("layer l { color = 0.5 }\nemitter e { burst = 1; size = 4; alpha = sin(1 "
                          "/ %s) * 0.5 + 0.5 }",
                          z),
                  0);
        assert_true(pixel_at(0, 0)[0] >= 0.5 && pixel_at(0, 0)[0] <= 1);
        show_text(text_of("emitter e { burst = 1; size = 4; color = fract(1 / %s) }", z), 0);
        assert_true(pixel_at(0, 0)[0] >= 0 && pixel_at(0, 0)[0] <= 1);
    }
}

static const uint8_t *baked(flwk_color_space space, flwk_alpha_mode mode) {
    static uint8_t bytes[SIDE * SIDE * 4];
    assert_true(flwk_canvas_read(canvas_in(space), mode, bytes));
    return bytes;
}

static double encoded(double linear) {
    return round(255 * (1.055 * pow(linear, 1 / 2.4) - 0.055));
}

#define GLOW "layer glow { blend = add; color = vec3(0.5, 0.25, 0) }\n"

TEST(pitfall_additive_bake) {
    show_text(GLOW, 0);
    const uint8_t *bytes = baked(FLWK_COLOR_LINEAR, FLWK_ALPHA_PREMULTIPLIED);
    expect_color(bytes, encoded(0.5), encoded(0.25), 0, 0);
    baked(FLWK_COLOR_LINEAR, FLWK_ALPHA_STRAIGHT);
    assert_near(bytes[0] * bytes[3] / 255.0, encoded(0.5), 1);
    assert_near(bytes[1] * bytes[3] / 255.0, encoded(0.25), 1);
    show_text("layer grey { color = 0.25 }\n" GLOW, 0);
    expect_color(pixel_at(0, 0), 0.75, 0.5, 0.25);
}

TEST(pitfall_colour_space) {
    for (int i = 0; i < 4; i++) {
        flwk_color_space target = i % 2 ? FLWK_COLOR_SRGB : FLWK_COLOR_LINEAR;
        player p = start(
            text_of("color_space = %s\nlayer l { color = #804020 }", i / 2 ? "srgb" : "linear"));
        show_through(p, flwk_canvas_renderer(canvas_in(target)), target);
        const uint8_t *bytes = baked(target, FLWK_ALPHA_STRAIGHT);
        expect_color(bytes, 128, 64, 32, 255);
        stop(p);
    }
}

TEST(pitfall_dark_fringes) {
    show_text("color_space = srgb\nlayer l { alpha = 0.5 }", 0);
    const uint8_t *bytes = baked(FLWK_COLOR_SRGB, FLWK_ALPHA_STRAIGHT);
    expect_color(bytes, 255, 255, 255, 128);
    show_text("layer l { alpha = 0.5 }", 0);
    baked(FLWK_COLOR_LINEAR, FLWK_ALPHA_STRAIGHT);
    expect_color(bytes, 255, 255, 255, 188);

    static const uint8_t white_beside_clear_black[] = {255, 255, 255, 255, 0, 0, 0, 0};
    player p = start_effect(
        load_with_picture("image i = \"i.png\"\nlayer white {}\nlayer l { color = sample(i, uv) }",
                          2, 1, 8, white_beside_clear_black),
        0);
    show(p);
    for (int x = 0; x < SIDE; x++) {
        expect_color(screen.at[0][x], 1, 1, 1, 1);
    }
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pitfall_sorting),
        cmocka_unit_test(particles_of_two_emitters_and_objects_interleave),
        cmocka_unit_test(crowded_emitters_share_one_draw_and_keep_their_order),
        cmocka_unit_test(order_comes_before_depth_and_file_order_after),
        cmocka_unit_test(instances_take_their_place_whole),
        cmocka_unit_test(the_four_blends_follow_their_formulas),
        cmocka_unit_test(opaque_things_hide_what_is_behind_them_except_in_their_holes),
        cmocka_unit_test(a_colour_that_is_not_finite_is_clamped),
        cmocka_unit_test(pitfall_additive_bake),
        cmocka_unit_test(pitfall_colour_space),
        cmocka_unit_test(pitfall_dark_fringes),
    };
    return run_in_both_dialects(tests);
}
