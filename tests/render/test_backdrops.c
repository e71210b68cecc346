/* The `backdrop` block says what the C API draws. */
#include "screen.h"

#include "base/srgb.h"

#include <flarewick/backdrop.h>

#define SRGB "color_space = srgb\n"
#define SHOWN "\nlayer screen { color = texel(b, pixel).rgb }"

/* Index (x + 3y) mod 16, where entry n has the 5-bit red 2n and blue 31 - n. */
#define ART                                                                           \
    "map art { size = 16; color = index_grey(mod(pixel.x + 3 * pixel.y, 16), 16) }\n" \
    "map colors { size = vec2(16, 1); color = vec3(2 * pixel.x, 0, 31 - pixel.x) * 8 / 255 }\n"
#define OF_ART "picture = art; palette = colors\n"

static flwk_backdrop_layer art_layer(void) {
    static uint8_t picture[256 * 256];
    flwk_backdrop_layer layer = {.picture = picture};
    for (int i = 0; i < 256 * 256; i++) {
        picture[i] = (uint8_t)((i + 3 * (i / 256)) % 16);
    }
    for (int n = 0; n < 16; n++) {
        layer.palette[n] = (uint16_t)(2 * n | (31 - n) << 10);
    }
    return layer;
}

static void expect_frame(const flwk_backdrop *backdrop, uint64_t frame, flwk_color_space space,
                         int first_column, int end_column) {
    static uint8_t pixels[FLWK_BACKDROP_HEIGHT][FLWK_BACKDROP_WIDTH][4];
    flwk_backdrop_draw(backdrop, frame, &pixels[0][0][0]);
    for (int y = 0; y < SIDE; y++) {
        for (int x = first_column; x < end_column; x++) {
            const uint8_t *p = pixels[y][x];
            expect_color(screen.at[y][x], flwk_decode_byte(p[0], space),
                         flwk_decode_byte(p[1], space), flwk_decode_byte(p[2], space));
        }
    }
}

TEST(every_property_reaches_the_engine) {
    flwk_backdrop backdrop = {.main = art_layer(), .second = art_layer(), .letterbox = 9};
    flwk_backdrop_layer *first = &backdrop.main, *second = &backdrop.second;
    first->cycles[0] = (flwk_backdrop_cycle){FLWK_CYCLE_ROTATE, 1, 5};
    first->cycles[1] = (flwk_backdrop_cycle){FLWK_CYCLE_BOUNCE, 7, 12};
    first->scrolls[0] = (flwk_backdrop_scroll){20, {300, -500}, {7, 11}};
    first->scrolls[1] = (flwk_backdrop_scroll){13, {-2, 0}, {0, 0}};
    first->distortions[0] =
        (flwk_backdrop_distortion){FLWK_DISTORTION_SHEAR, 30, 9000, 700, 100, 40, -3, 50, 20, 4};
    first->distortions[1] =
        (flwk_backdrop_distortion){.kind = FLWK_DISTORTION_VERTICAL, .frames = 9, .slope = 300};
    first->cycle_count = first->scroll_count = first->distortion_count = 2;
    first->cycle_every = 3;
    first->distort_on = FLWK_DISTORT_ON_EVEN;
    second->distortions[0] = (flwk_backdrop_distortion){
        .kind = FLWK_DISTORTION_INTERLACED, .amplitude = 4000, .frequency = 900, .speed = 5};
    second->distortion_count = 1;
    second->distort_on = FLWK_DISTORT_ON_ODD;

    for (flwk_color_space space = FLWK_COLOR_LINEAR; space <= FLWK_COLOR_SRGB; space++) {
        player p = start(text_of(
            "%s" ART "backdrop b {" OF_ART
            "cycle = together(rotate(1, 5), bounce(last: 12, first: 7)); cycle_every = 3\n"
            "scroll = sequence(move(vec2(300, -500), vec2(7, 11), 20), move(vec2(65534, 0), "
            "frames: 13))\n"
            "distortion = sequence(shear(amplitude: 9000, frequency: 700, slope: 100, phase: 40, "
            "speed: -3,\n"
            "  amplitude_change: 50, frequency_change: 20, slope_change: 4, frames: 30), "
            "vertical(slope: 300, frames: 9))\n"
            "distort_on = even; second = c; letterbox = 9 }\n"
            "backdrop c {" OF_ART "distortion = interlaced(4000, 900, 5); distort_on = odd }" SHOWN,
            space == FLWK_COLOR_SRGB ? SRGB : ""));
        const uint64_t frames[] = {0, 1, 7, 35, 100, 21600007, 7};
        for (size_t i = 0; i < FLWK_COUNT(frames); i++) {
            seek(p, (double)frames[i] / 60);
            show(p);
            expect_frame(&backdrop, frames[i], space, 0, SIDE);
        }
        stop(p);
    }
}

static flwk_backdrop scrolling_art(void) {
    flwk_backdrop backdrop = {.main = art_layer()};
    backdrop.main.scrolls[backdrop.main.scroll_count++] = (flwk_backdrop_scroll){.speed = {256, 0}};
    return backdrop;
}

TEST(the_frame_is_sixty_times_the_time_since_its_start) {
    flwk_backdrop backdrop = scrolling_art();
    const double times[] = {0, 1.0166, 1 + 1.0 / 60 - 1e-8, 1.1, 1.1166},
                 frames[] = {0, 0, 1, 6, 6};
    for (size_t i = 0; i < FLWK_COUNT(times); i++) {
        show_text(SRGB ART "backdrop b {" OF_ART "start = 1; scroll = move(vec2(256, 0)) }" SHOWN,
                  times[i]);
        expect_frame(&backdrop, (uint64_t)frames[i], FLWK_COLOR_SRGB, 0, SIDE);
    }
}

TEST(each_instance_shows_its_own_frame) {
    flwk_backdrop backdrop = scrolling_art();
    player left = start(
        SRGB ART
        "param side = 0\nbackdrop b {" OF_ART "scroll = move(vec2(256, 0)) }\n"
        "layer screen { color = texel(b, pixel).rgb; alpha = float(floor(uv.x * 2) == side) }");
    player right = join(left.world, left.effect, 0);
    set(right, "side", 1);
    seek(right, 5.0 / 60);
    show(left);
    expect_frame(&backdrop, 0, FLWK_COLOR_SRGB, 0, SIDE / 2);
    expect_frame(&backdrop, 5, FLWK_COLOR_SRGB, SIDE / 2, SIDE);
    stop(left);
}

TEST(a_plain_picture_is_indexed_from_its_brightest_colour) {
    const uint8_t pixels[4][4] = {
        {0, 0, 248, 255}, {9, 9, 9, 0}, {248, 248, 248, 255}, {0, 248, 0, 255}};
    for (int linear = 0; linear < 2; linear++) {
        const char *text = text_of("%simage art = \"a\"\nbackdrop b { picture = art; cycle = "
                                   "rotate(1, 2); cycle_every = 1 }" SHOWN,
                                   linear ? "" : SRGB);
        player p = start_effect(load_with_picture(text, 4, 1, 8, pixels), 0);
        for (int frame = 0; frame < 2; frame++) {
            seek(p, frame / 60.0);
            show(p);
            expect_color(screen.at[3][4], 0, 0, 1);
            expect_color(screen.at[3][5], 0, 0, 0);
            expect_color(screen.at[3][6], !frame, 1, !frame);
            expect_color(screen.at[3][7], frame, 1, frame);
        }
        stop(p);
    }
}

static void keep_message(const flwk_diagnostic *diagnostic, void *user) {
    strncat(user, diagnostic->message, 200);
}

TEST(mistakes_are_named) {
    const char *const cases[][2] = {
        {"backdrop b { }", "needs a 'picture'"},
        {"backdrop b { picture = 3 }", "an image or a map"},
        {"backdrop b {" OF_ART "second = art }", "another backdrop"},
        {"backdrop b {" OF_ART "second = b }", "depends on itself"},
        {"backdrop b {" OF_ART "distortion = wobble(3) }",
         "still, horizontal, interlaced, vertical or shear"},
        {"backdrop b {" OF_ART "distortion = vertical(amplitude: 0.5) }",
         "whole numbers from -32768 to 65535"},
        {"backdrop b {" OF_ART "distortion = vertical(time) }", "changes over time"},
        {"backdrop b {" OF_ART "cycle = rotate(1, 16) }", "from 0 to 15"},
        {"backdrop b {" OF_ART "cycle = rotate(5, 1) }", "cannot be drawn"},
        {"backdrop b {" OF_ART "cycle = together(rotate(1, 2), rotate(3, 4), rotate(5, 6)) }",
         "at most 2"},
        {"image big { size = 257; color = 1 }\nbackdrop b { picture = big }", "at most 256x256"},
        {"image many { color = uv.x }\nbackdrop b { picture = many }", "too many colours"},
        {"backdrop b {" OF_ART "}\nemitter e { life = sample(b, vec2(0)).r }",
         "only a material can read"},
    };
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        char messages[1000] = "";
        flwk_effect_desc desc = {.text = text_of(ART "%s", cases[i][0]),
                                 .report = keep_message,
                                 .report_user = messages};
        flwk_effect *effect;
        assert_int_equal(flwk_effect_load(&desc, &effect), FLWK_ERROR_SOURCE);
        if (!strstr(messages, cases[i][1])) {
            fail_msg("%s gave: %s", cases[i][0], messages);
        }
    }
}

/* One red pixel, whose index is `user`'s. The entry between the two red ones is green. */
static void bring_red_pixel(const char *path, flwk_asset *asset, void *user) {
    (void)path;
    static const uint8_t palette[][4] = {{0}, {248, 0, 0, 255}, {0, 248, 0, 255}, {248, 0, 0, 255}};
    memcpy(flwk_asset_pixels(asset, 1, 1, 8), palette[1], 4);
    *flwk_asset_indices(asset, palette, 4) = *(const uint8_t *)user;
}

TEST(pictures_that_differ_only_in_their_indices_are_kept_apart) {
    const char *text =
        SRGB "image art = \"a\"\n"
             "backdrop b { picture = art; cycle = rotate(1, 2); cycle_every = 1 }" SHOWN;
    for (uint8_t index = 1; index <= 3; index += 2) {
        player p = start_effect(
            load_with((flwk_loader){.picture = bring_red_pixel, .user = &index}, text), 0);
        seek(p, 1.0 / 60);
        show(p);
        expect_color(screen.at[3][4], index == 3, index == 1, 0);
        stop(p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_property_reaches_the_engine),
        cmocka_unit_test(the_frame_is_sixty_times_the_time_since_its_start),
        cmocka_unit_test(each_instance_shows_its_own_frame),
        cmocka_unit_test(a_plain_picture_is_indexed_from_its_brightest_colour),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(pictures_that_differ_only_in_their_indices_are_kept_apart),
    };
    return run_in_both_dialects(tests);
}
