/* What a bake's pixels hold. */
#include "effects.h"
#include "program.h"

#include "support/saving.h"

#define RAW(...) succeed("render", "a.flwk", "-o", "-", "--time", "0", __VA_ARGS__)
#define PIXEL(...) RAW("--size", "1x1", __VA_ARGS__).text
#define STRAIGHT "--background", "none"

static int encoded(double light) {
    return (int)lround(255 * (1.055 * pow(light, 1 / 2.4) - 0.055));
}

TEST(colours_and_backgrounds_come_out_as_typed) {
    static const char *const effects[] = {
        "layer a { color = #804020; alpha = uv.x < 0.5 ? 1 : 0 }",
        "layer a { color = #804020; alpha = uv.x < 0.5 ? 1 : 0 }\n"
        "color_space = srgb"};
    for (size_t i = 0; i < FLWK_COUNT(effects); i++) {
        write_text("a.flwk", effects[i]);
        bytes pair = RAW("--size", "2x1", "--background", "#01fe7F");
        expect_pixel(pair.text, 128, 64, 32, 255, 0);
        expect_pixel(pair.text + 4, 1, 254, 127, 255, 0);
        expect_same(RAW("--size", "2x1", "--background", "01fe7f"), pair);
        expect_pixel(RAW("--size", "2x1").text + 4, 0, 0, 0, 0, 0);
    }
}

TEST(soft_white_has_no_dark_fringe) {
    write_text("a.flwk", "color_space = srgb\nlayer a { alpha = 0.5 }");
    expect_pixel(PIXEL(STRAIGHT), 255, 255, 255, 128, 0);
    expect_pixel(PIXEL("--premultiplied"), 128, 128, 128, 128, 0);
    expect_pixel(PIXEL("--background", "#ffffff"), 255, 255, 255, 255, 0);
    write_text("a.flwk", "layer a { alpha = 0.5 }");
    expect_pixel(PIXEL(STRAIGHT), 255, 255, 255, 188, 0);
    expect_pixel(PIXEL("--background", "#ffffff"), 255, 255, 255, 255, 0);
}

TEST(added_light_survives) {
    write_text("a.flwk", "layer glow { blend = add; color = vec3(0.5, 0.25, 0) }");
    expect_pixel(PIXEL("--premultiplied"), encoded(0.5), encoded(0.25), 0, 0, 0);
    assert_int_equal(encoded(0.25), 0x89);
    expect_pixel(PIXEL("--background", "#898989"), encoded(0.75), encoded(0.5), 0x89, 255, 1);
    expect_pixel(PIXEL(STRAIGHT), 255, 255 * encoded(0.25) / encoded(0.5), 0, encoded(0.5), 1);
}

TEST(a_straight_file_over_black_is_the_render_on_black) {
    write_text("a.flwk", EMBERS "layer glow { blend = add; color = vec3(uv * uv, 0) }\n");
    bytes straight = RAW("--size", "48x48");
    bytes on_black = RAW("--size", "48x48", "--background", "#000000");
    for (size_t i = 0; i < straight.size; i += 4) {
        const uint8_t *is = (const uint8_t *)straight.text + i;
        expect_pixel(on_black.text + i, (is[0] * is[3] + 127) / 255, (is[1] * is[3] + 127) / 255,
                     (is[2] * is[3] + 127) / 255, 255, 1);
    }
}

TEST(rows_run_from_the_top_and_scale_repeats_pixels) {
    write_text("a.flwk", "color_space = srgb\nlayer a { color = vec3(pixel / 255, 0) }");
    succeed("render", "a.flwk", "-o", "a.png", "--size", "5x4", "--scale", "3");
    flwk_picture picture = read_picture("a.png");
    assert_int_equal(picture.width, 15);
    assert_int_equal(picture.height, 12);
    for (int y = 0; y < 12; y++) {
        for (int x = 0; x < 15; x++) {
            expect_pixel(pixel_at(picture, x, y), x / 3, y / 3, 0, 255, 0);
        }
    }
    expect_same(RAW("--size", "5x4", "--scale", "3"), picture_bytes(picture));
}

TEST(params_can_be_set) {
    write_text("a.flwk", "param tint = #ff0000\nparam power = 1 in 0..2\n"
                         "layer a { color = tint * power }");
    expect_pixel(PIXEL("--set", "tint=#40c0ff"), 0x40, 0xc0, 0xff, 255, 0);
    expect_pixel(PIXEL("--set", "tint=0,1,0", "--set", "power=0.5"), 0, encoded(0.5), 0, 255, 0);
    expect_failure(run("render", "a.flwk", "-o", "a.png", "--set", "powr=1"), 1, "'power'");
    expect_failure(run("render", "a.flwk", "-o", "a.png", "--set", "power=3"), 1, "power");
    expect_failure(run("render", "a.flwk", "-o", "a.png", "--set", "power=#102030"), 1, "power");
    assert_int_equal(count_files(), 1);
}

TEST(a_division_by_zero_has_a_defined_picture) {
    write_text("a.flwk", "param zero = 0\n"
                         "layer a { color = vec3(1 / zero, -1 / zero, 0) }\n"
                         "emitter e { burst = 4; life = 1; size = zero / zero }\n");
    expect_pixel(PIXEL(STRAIGHT), 255, 0, 0, 255, 0);
}

TEST(colours_may_be_typed_short_or_without_alpha) {
    write_text("a.flwk", "param tint = #00000000\nlayer a { color = tint }");
    bytes behind = succeed("render", "a.flwk", "-o", "-", "--time", "0", "--size", "1x1",
                           "--background", "#1a4");
    expect_pixel(behind.text, 0x11, 0xaa, 0x44, 255, 0);
    bytes tinted = succeed("render", "a.flwk", "-o", "-", "--time", "0", "--size", "1x1", "--set",
                           "tint=#804020");
    expect_pixel(tinted.text, 0x80, 0x40, 0x20, 255, 0);
}

TEST(the_angle_of_the_origin_is_zero) {
    write_text("a.flwk", "color_space = srgb\nlayer a { color = 0.2 + atan(pixel.y, pixel.x) }");
    bytes drawn = succeed("render", "a.flwk", "-o", "-", "--time", "0", "--size", "1x1");
    expect_pixel(drawn.text, 51, 51, 51, 255, 0);
}

TEST(a_soft_white_bake_stays_white_when_halved) {
    static const char *const spaces[] = {"color_space = srgb\n", "color_space = linear\n"};
    for (int i = 0; i < 2; i++) {
        char text[200];
        snprintf(text, sizeof text, "%slayer a { alpha = uv.x < 0.375 ? 0.5 : 0 }", spaces[i]);
        write_text("a.flwk", text);
        succeed("render", "a.flwk", "--size", "8x8", "-o", "soft.png");
        expect_pixel(pixel_at(read_picture("soft.png"), 0, 0), 255, 255, 255, i ? 188 : 128, 0);
        snprintf(text, sizeof text,
                 "%simage soft = \"soft.png\"\nlayer a { color = sample(soft, uv) }", spaces[i]);
        write_text("a.flwk", text);
        bytes halved = RAW("--size", "4x4", "--background", "#ffffff");
        for (size_t at = 0; at < halved.size; at += 4) {
            expect_pixel(halved.text + at, 255, 255, 255, 255, 0);
        }
    }
}

TEST(a_png_s_gamma_never_alters_data) {
    flwk_png grey = {FLWK_PNG_GREY, 1, 1, 8, .samples = (uint8_t[]){128}};
    assert_true(write_png_file("plain.png", &grey, &(flwk_failure){{0}}));
    bytes plain = read_bytes("plain.png");
    enum { HEADER_END = 33 };
    static const char gamma_of_1[16] = "\0\0\0\4gAMA\0\1\x86\xa0\x31\xe8\x96\x5f";
    char tagged[256];
    char *end = mempcpy(mempcpy(tagged, plain.text, HEADER_END), gamma_of_1, sizeof gamma_of_1);
    memcpy(end, plain.text + HEADER_END, plain.size - HEADER_END);
    write_bytes("a.png", (bytes){tagged, plain.size + sizeof gamma_of_1});
    write_text("a.flwk", "map data = \"a.png\"\nimage art = \"a.png\"\n"
                         "layer a { color = vec3(sample(data, uv).r, sample(art, uv).r, 0) }");
    expect_pixel(PIXEL(STRAIGHT), encoded(0.502), encoded(0.216), 0, 255, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(colours_may_be_typed_short_or_without_alpha),
        IN_A_FOLDER(the_angle_of_the_origin_is_zero),
        IN_A_FOLDER(colours_and_backgrounds_come_out_as_typed),
        IN_A_FOLDER(soft_white_has_no_dark_fringe),
        IN_A_FOLDER(added_light_survives),
        IN_A_FOLDER(a_straight_file_over_black_is_the_render_on_black),
        IN_A_FOLDER(rows_run_from_the_top_and_scale_repeats_pixels),
        IN_A_FOLDER(params_can_be_set),
        IN_A_FOLDER(a_division_by_zero_has_a_defined_picture),
        IN_A_FOLDER(a_soft_white_bake_stays_white_when_halved),
        IN_A_FOLDER(a_png_s_gamma_never_alters_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
