/* What `post` does to a picture and to the camera, and the overdraw view. */
#include "base/srgb.h"
#include "screen.h"
#include "support/canvases.h"

static const float *const middle = screen.at[SIDE / 2][SIDE / 2];

static void bake(const char *text, double time) {
    player p = start(text);
    seek(p, time);
    bake_on(canvas_in(flwk_effect_describe(p.effect).color_space), p, SIDE, (float *)&screen);
    stop(p);
}

static flwk_post post_at(player p, double time) {
    flwk_post post;
    seek(p, time);
    assert_ok(flwk_instance_post(p.world, p.instance, &post));
    return post;
}

TEST(values_follow_time_and_params_within_their_ranges) {
    player p = start("param power = 2\npost { bloom = power * time; flash = time - 1; exposure = "
                     "1 / time; flash_color = vec3(0.25, 0.5, 3); tone = clip }");
    set(p, "power", 3);
    flwk_post post = post_at(p, 0.5);
    assert_true(post.bloom == 1.5 && post.flash == 0 && post.exposure == 2);
    assert_true(post.bloom_threshold == 1 && post.tone == FLWK_TONE_CLIP);
    expect_color(post.flash_color, 0.25, 0.5, 1);
    assert_near(post_at(p, 5).flash, 1, 0);
    assert_near(post_at(p, 0).exposure, 0, 0);
    assert_ok(flwk_instance_remove(p.world, p.instance));
    assert_int_equal(flwk_instance_post(p.world, p.instance, &post), FLWK_ERROR_STALE);
    stop(p);

    p = start("layer a {}");
    post = post_at(p, 0);
    assert_true(flwk_post_only_clips(&post));
    stop(p);
}

TEST(slips_are_errors) {
    static const char *const slips[] = {"bloom = -1",     "shake = 5",   "flash = uv.x",
                                        "shake_rate = 0", "tone = aces", "shake_rate = time"};
    for (size_t i = 0; i < FLWK_COUNT(slips); i++) {
        flwk_effect_desc desc = flwk_effect_defaults();
        desc.text = text_of("post { %s }", slips[i]);
        flwk_effect *effect;
        assert_int_equal(flwk_effect_load(&desc, &effect), FLWK_ERROR_SOURCE);
    }
}

TEST(colours_up_to_white_are_untouched) {
    bake("layer a { color = vec3(uv, 1); alpha = 1 - uv.x * uv.y }", 0);
    const shot plain = screen;
    bake("layer a { color = vec3(uv, 1); alpha = 1 - uv.x * uv.y }\npost { bloom = 2 }", 0);
    assert_near(difference_from(&plain), 0, 0);
}

/* In degrees, of a colour between red and yellow as a screen shows it. */
static double hue_of(const float *color) {
    double shown[3];
    for (int i = 0; i < 3; i++) {
        shown[i] = flwk_encode_color(color[i], FLWK_COLOR_LINEAR);
    }
    return 60 * (shown[1] - shown[2]) / (shown[0] - shown[2]);
}

TEST(an_over_bright_orange_stays_orange_on_its_way_to_white) {
    double blue = -1;
    for (int gain = 1; gain <= 16; gain *= 2) {
        bake(text_of("layer a { color = #ff7a1a * %d }\npost {}", gain), 0);
        assert_near(hue_of(middle), 60.0 * (0x7a - 0x1a) / (0xff - 0x1a), 3);
        assert_true(middle[0] > 0.999 && middle[2] > blue);
        blue = middle[2];
    }
    bake("layer a { count = 3; blend = add; color = vec3(1e9, 1e9, 0) }\npost { bloom = 1 }", 0);
    expect_color(middle, 1, 1, 1, 0);
    bake("layer a { color = vec3(4, 0.2, 0.1) }\npost { tone = clip; exposure = 2 }", 0);
    expect_color(middle, 1, 0.4, 0.2, 1);
}

TEST(a_flash_is_a_veil) {
    bake("layer a { color = vec3(1, 0, 0); alpha = 0.5 }\n"
         "post { flash = time; flash_color = vec3(0, 0, 1) }",
         0.25);
    expect_color(middle, 0.375, 0, 0.25, 0.625);
}

TEST(an_even_glow_adds_what_is_past_the_knee) {
    static const double lights[] = {0.1, 0.3, 0.7}, excesses[] = {0, 0.2 * 0.2, 0.6 - 0.25};
    for (size_t i = 0; i < FLWK_COUNT(lights); i++) {
        bake(text_of("layer a { color = vec3(%g, 0, 0) }\n"
                     "post { bloom = 0.5; bloom_threshold = 0.1 }",
                     lights[i]),
             0);
        expect_color(middle, lights[i] + log(1 + 0.5 * excesses[i]), 0, 0, 1);
        expect_color(screen.at[0][0], middle[0]);
    }
}

enum { LARGEST = 700 };

/* The glow's mean, to the right of a bright square: from 1 to 1.5 m, and from 2 to 3 m. */
static void measure_glow(int side, double radius, double x, double means[2]) {
    static float pixels[LARGEST * LARGEST][4];
    flwk_failure failure;
    flwk_canvas *canvas = plain_canvas(context, side, side, FLWK_COLOR_LINEAR, &failure);
    player p = start(text_of(FLAT "object a { position = vec3(%g, 0, 0); scale = 0.8; color = 5 }\n"
                                  "post { bloom = 1; bloom_radius = %g }",
                             x, radius));
    bake_on(canvas, p, side, pixels[0]);
    static const double from[] = {1, 2}, to[] = {1.5, 3};
    for (int band = 0; band < 2; band++) {
        means[band] = 0;
        for (int i = 0; i < 100; i++) {
            double column = (4 + x + from[band] + (to[band] - from[band]) * i / 100) / 8 * side;
            const float *pixel = pixels[side / 2 * side + (int)column];
            means[band] += pixel[0] / 100;
            assert_near(pixel[3], 0, 0); /* a glow is light, and covers nothing */
        }
    }
    stop(p);
    flwk_canvas_destroy(canvas);
}

TEST(a_glow_is_alike_at_any_size_and_place) {
    double wanted[2], seen[2];
    measure_glow(LARGEST, 0.5, 0, wanted);
    assert_true(wanted[0] > 2 * wanted[1] && wanted[1] > 1e-3);
    static const int sides[] = {80, 160, 260, 520};
    for (size_t i = 0; i < FLWK_COUNT(sides); i++) {
        measure_glow(sides[i], 0.5, 0, seen);
        assert_near(seen[0], wanted[0], 0.06 * wanted[0]);
        assert_near(seen[1], wanted[1], 0.06 * wanted[1]);
    }
    for (int pixels = 1; pixels < 6; pixels++) {
        measure_glow(160, 0.5, pixels * 0.05, seen);
        assert_near(seen[0], wanted[0], 0.06 * wanted[0]);
    }
    measure_glow(160, 1, 0, seen);
    assert_true(seen[1] > 1.5 * wanted[1]);
}

TEST(shake_is_bounded_smooth_and_seamless) {
    player p = start(
        "duration = 0.365; loop = true; time_scale = 0.5\npost { shake = 0.1; shake_rate = 10 }");
    flwk_post last = post_at(p, 0);
    double farthest = 0;
    for (int step = 1; step < 1600; step++) {
        flwk_post post = post_at(p, step * 1e-3);
        /* A swing is at most 0.2 long, eases at 1.5 times its mean speed, and a loop's last two
         * overlap. */
        assert_true(hypotf(post.shake[0] - last.shake[0], post.shake[1] - last.shake[1]) < 0.006);
        farthest = fmax(farthest, hypotf(post.shake[0], post.shake[1]));
        last = post;
    }
    assert_true(farthest > 0.05 && farthest <= 0.1);
    assert_near(post_at(p, 0.2).shake[0], post_at(p, 7.5).shake[0], 1e-7);
    stop(p);
}

TEST(shake_goes_on_in_a_hit_stop) {
    player stopped = start("time_scale = 0.001\npost { shake = 0.1 }"),
           running = start("post { shake = 0.1 }");
    assert_near(post_at(stopped, 0.3).shake[1], post_at(running, 0.3).shake[1], 1e-7);
    assert_true(fabsf(post_at(stopped, 0.3).shake[1] - post_at(stopped, 0).shake[1]) > 1e-3);
    stop(stopped);
    stop(running);
}

TEST(shake_moves_the_picture_by_its_share_of_the_height) {
    static const char *const cameras[] = {FLAT, ""};
    for (size_t i = 0; i < FLWK_COUNT(cameras); i++) {
        player p = start(text_of("%sobject a {}\npost { shake = 0.3 }", cameras[i]));
        flwk_post post = post_at(p, 0.4);
        show(p);
        cover seen = covered();
        assert_near((seen.left + seen.right) / 2, 8 * post.shake[0], 0.07);
        assert_near((seen.bottom + seen.top) / 2, 8 * post.shake[1], 0.07);
        stop(p);
    }
}

static void show_overdraw(const char *text) {
    player p = start(text);
    flwk_canvas *canvas = canvas_in(FLWK_COLOR_SRGB);
    flwk_canvas_clear(canvas, NULL);
    assert_ok(flwk_canvas_draw_overdraw(canvas, list_of(p, SIDE, SIDE)));
    assert_true(flwk_canvas_read_floats(canvas, (float *)&screen));
    stop(p);
}

TEST(overdraw_counts_fragments_whatever_their_colour) {
    static const double heats[][3] = {{0, 0, 0.6}, {0, 0.6, 1}, {0, 0.8, 0.2},
                                      {1, 1, 0},   {1, 0.4, 0}, {1, 0, 0.4},
                                      {1, 1, 1},   {1, 1, 1},   {1, 1, 1}};
    for (size_t i = 0; i < FLWK_COUNT(heats); i++) {
        show_overdraw(
            text_of(FLAT "object a { count = %d; color = 1e5; alpha = index + 0.1 }", 1 << i));
        expect_color(middle, heats[i][0], heats[i][1], heats[i][2], 1);
        expect_color(screen.at[0][0], 0, 0, 0, 1);
    }
    show_overdraw(FLAT "object wall { blend = opaque; scale = 4; alpha = step(0.5, uv.x) }\n"
                       "object behind { count = 4; scale = 4; position = vec3(0, 0, -1) }");
    expect_color(pixel_at(1, 0), 0, 0, 0.6);
    expect_color(pixel_at(-1, 0), 0, 0.8, 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_follow_time_and_params_within_their_ranges),
        cmocka_unit_test(slips_are_errors),
        cmocka_unit_test(colours_up_to_white_are_untouched),
        cmocka_unit_test(an_over_bright_orange_stays_orange_on_its_way_to_white),
        cmocka_unit_test(a_flash_is_a_veil),
        cmocka_unit_test(an_even_glow_adds_what_is_past_the_knee),
        cmocka_unit_test(a_glow_is_alike_at_any_size_and_place),
        cmocka_unit_test(shake_is_bounded_smooth_and_seamless),
        cmocka_unit_test(shake_goes_on_in_a_hit_stop),
        cmocka_unit_test(shake_moves_the_picture_by_its_share_of_the_height),
        cmocka_unit_test(overdraw_counts_fragments_whatever_their_colour),
    };
    return run_in_both_dialects(tests);
}
