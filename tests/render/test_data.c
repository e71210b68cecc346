/* Textures, and the values of particles and instances, on their way to the screen. */
#include "media/picture.h"
#include "screen.h"

#include <flarewick/files.h>

#include <glob.h>

static void show_picture(const char *text, uint32_t width, int bits, const void *pixels) {
    player p = start_effect(load_with_picture(text, width, 1, bits, pixels), 0);
    show(p);
    stop(p);
}

#define MAP "map m = \"m.png\"\n"

TEST(pitfall_srgb_on_data) {
    static const uint8_t grey[] = {128, 128, 128, 255};
    show_picture(MAP
                 "image i = \"m.png\"\nlayer l { color = vec3(sample(m, uv).r, sample(i, uv).rg) }",
                 1, 8, grey);
    expect_color(pixel_at(0, 0), 0.502, 0.216);
}

TEST(pitfall_rgb_under_alpha_0) {
    static const uint8_t hidden[] = {200, 100, 50, 0};
    show_picture(MAP "layer l { color = sample(m, uv).rgb * 255 }", 1, 8, hidden);
    expect_color(pixel_at(0, 0), 200, 100, 50);
}

TEST(pitfall_flow_neutral) {
    static const uint8_t texels[][4] = {{128, 128}, {255, 255}, {0, 0}, {1, 1}};
    static const double flows[] = {0, 1, -1, -1};
    for (int i = 0; i < 4; i++) {
        show_picture(
            MAP "layer l { let f = flow(sample(m, uv).rg); color = vec3(f.x + 1, abs(f) * 1e4) }",
            1, 8, texels[i]);
        expect_color(pixel_at(0, 0), flows[i] + 1, fabs(flows[i]) * 1e4, fabs(flows[i]) * 1e4);
    }
}

TEST(pitfall_16_bit_maps) {
    static uint16_t ramp[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        ramp[i][0] = (uint16_t)(30720 + i);
    }
    show_picture(MAP "layer l { let n = pixel.y * 64 + pixel.x\n"
                     "color = sample(m, vec2((n + 0.5) / 4096, 0.5)).r * 65535 - 30720 - n + 1 }",
                 SIDE * SIDE, 16, ramp);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_near(screen.at[i / SIDE][i % SIDE][0], 1, 0.05);
    }
}

TEST(filters_and_wraps_follow_their_formulas_at_both_depths) {
    static const uint8_t bytes[] = {0, 0, 0, 0, 255, 255, 255, 255};
    static const uint16_t words[] = {0, 0, 0, 0, 65535, 65535, 65535, 65535};
    static const char *const wraps[] = {"clamp", "repeat", "mirror"};
    for (int i = 0; i < 12; i++) {
        int wrap = i / 4, nearest = i / 2 % 2;
        show_picture(text_of("map m = \"m.png\" { wrap = %s; filter = %s }\n"
                             "layer l { color = sample(m, uv * 4 - 2).r }",
                             wraps[wrap], nearest ? "nearest" : "linear"),
                     2, i % 2 ? 16 : 8, i % 2 ? (const void *)words : bytes);
        for (int x = 0; x < SIDE; x++) {
            double u = (x + 0.5) / 16 - 2, folded = wrap == 0 ? u : 1 - fabs(fmod(u + 2, 2) - 1);
            double level =
                wrap == 1 ? 1 - fabs(fmod(2 * u + 5.5, 2) - 1) : fmin(fmax(2 * folded - 0.5, 0), 1);
            assert_near(screen.at[0][x][0], nearest ? round(level) : level, 0.005);
        }
    }
}

/* Each channel of a picture in turn, as its high and low bytes, which half floats hold exactly. */
static void expect_png_on_screen(const char *path, const flwk_picture *picture) {
    player p = start_effect(
        load_with(
            flwk_file_loader(),
            text_of("map m = \"%s\"\nparam channel = 0\n"
                    "fn level(v: vec4) { return round(dot(v, step(abs(vec4(0, 1, 2, 3) - channel), "
                    "0.5)) * 65535) }\n"
                    "layer l { let v = level(sample(m, (pixel + 0.5) / texture_size(m)))\n"
                    "color = vec3(floor(v / 256), mod(v, 256), abs(v - level(texel(m, pixel)))) }",
                    path)),
        0);
    assert_true(picture->width <= SIDE && picture->height <= SIDE);
    for (uint32_t channel = 0; channel < 4; channel++) {
        set(p, "channel", channel);
        show(p);
        for (uint32_t i = 0; i < picture->width * picture->height; i++) {
            const float *pixel = screen.at[i / picture->width][i % picture->width];
            int stored = picture->bits == 8 ? ((uint8_t *)picture->pixels)[4 * i + channel] * 257
                                            : ((uint16_t *)picture->pixels)[4 * i + channel];
            if (pixel[0] * 256 + pixel[1] != (float)stored || pixel[2] != 0) {
                fail_msg("%s shows %g, not %d, at pixel %u", path, pixel[0] * 256 + pixel[1],
                         stored, i);
            }
        }
    }
    flwk_gl_release(flwk_canvas_renderer(canvas_in(FLWK_COLOR_LINEAR)), p.effect);
    stop(p);
}

TEST(every_valid_png_reaches_the_screen) {
    skip_without_shared_files();
    glob_t found;
    /* PngSuite's broken files begin with x. */
    assert_int_equal(glob(SHARED_FILES "/png/[!x]*.png", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        flwk_picture picture;
        flwk_failure failure;
        assert_true(flwk_read_picture(found.gl_pathv[i], &picture, &failure));
        expect_png_on_screen(found.gl_pathv[i], &picture);
        free(picture.pixels);
    }
    globfree(&found);
}

TEST(pitfall_particle_data) {
    /* Eight randoms move a particle's vertices, and its pixels undo the move to find its cell. */
    show_text(FLAT
              "material m(a: vec4, b: vec4, cell: vec2) {\n"
              "  displace = vec3(a.xy + a.zw + b.xy + b.zw, 0) / 8\n"
              "  let local = point.xy - (a.xy + a.zw) / 8 - (b.xy + b.zw) / 8 - (uv - 0.5) * "
              "vec2(0.5, -0.5)\n"
              "  color = vec3(distance(local, cell) * 10, 1, 0)\n}\n"
              "emitter e { burst = 49; size = 0.5; origin = vec3(mod(index, 7) - 3, floor((index + "
              "0.5) / 7) - 3, random())\n"
              "  material = m(random(vec4(0), vec4(1)), random(vec4(0), vec4(1)), origin.xy) }",
              0);
    assert_near(covered().area, 49 * 0.25, 0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_near(screen.at[i / SIDE][i % SIDE][0], 0, 0.1);
    }
}

TEST(pixels_may_read_more_values_than_gl_can_hand_on) {
    char sum[1000] = "0";
    for (int i = 1; i <= 20; i++) {
        sprintf(sum + strlen(sum), " + min(floor(uv.x) + 99, index * %d + age)", i);
    }
    show_text(
        text_of(FLAT "emitter e { burst = 2; origin = vec3(2 * index, 0, 0); color = %s }", sum),
        0.5);
    expect_color(pixel_at(0, 0), 10);
    expect_color(pixel_at(2, 0), 220);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pitfall_srgb_on_data),
        cmocka_unit_test(pitfall_rgb_under_alpha_0),
        cmocka_unit_test(pitfall_flow_neutral),
        cmocka_unit_test(pitfall_16_bit_maps),
        cmocka_unit_test(filters_and_wraps_follow_their_formulas_at_both_depths),
        cmocka_unit_test(every_valid_png_reaches_the_screen),
        cmocka_unit_test(pitfall_particle_data),
        cmocka_unit_test(pixels_may_read_more_values_than_gl_can_hand_on),
    };
    return run_in_both_dialects(tests);
}
