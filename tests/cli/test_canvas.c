#include "program.h"
#include "support/canvases.h"

enum {
    HALF = 0x3800,
    QUARTER = 0x3400,
    TWO = 0x4000,
    INF = 0x7c00,
    NOT_A_NUMBER = 0x7e00,
    MINUS = 0x8000
};

static const uint8_t *resolved(flwk_alpha_mode mode, uint16_t r, uint16_t g, uint16_t b,
                               uint16_t a) {
    static flwk_resolver resolver;
    static uint8_t pixel[4];
    flwk_resolver_init(&resolver, FLWK_COLOR_SRGB);
    flwk_resolve(&resolver, mode, (uint16_t[]){r, g, b, a}, 1, pixel);
    return pixel;
}

TEST(alpha_follows_its_formulas) {
    expect_pixel(resolved(FLWK_ALPHA_STRAIGHT, QUARTER, 0, 0, HALF), 128, 0, 0, 128, 0);
    expect_pixel(resolved(FLWK_ALPHA_STRAIGHT, QUARTER, 0, HALF, 0), 128, 0, 255, 128, 0);
    expect_pixel(resolved(FLWK_ALPHA_PREMULTIPLIED, QUARTER, 0, HALF, 0), 64, 0, 128, 0, 0);
    expect_pixel(resolved(FLWK_ALPHA_OPAQUE, 0, 0, 0, 0), 0, 0, 0, 255, 0);
    expect_pixel(resolved(FLWK_ALPHA_STRAIGHT, 1, 1, 1, 1), 0, 0, 0, 0, 0);
}

TEST(every_half_has_a_byte) {
    for (flwk_alpha_mode mode = FLWK_ALPHA_STRAIGHT; mode <= FLWK_ALPHA_OPAQUE; mode++) {
        expect_pixel(resolved(mode, INF, NOT_A_NUMBER, MINUS | INF, INF), 255, 0, 0, 255, 0);
        expect_pixel(resolved(mode, MINUS | HALF, TWO, MINUS, TWO), 0, 255, 0, 255, 0);
    }
    expect_pixel(resolved(FLWK_ALPHA_STRAIGHT, HALF, 0, 0, NOT_A_NUMBER), 255, 0, 0, 128, 0);
}

static void expect_backgrounds_to_survive(flwk_context *context, flwk_color_space space) {
    flwk_failure failure = {0};
    flwk_canvas *canvas = plain_canvas(context, 1, 1, space, &failure);
    assert_non_null(canvas);
    uint8_t pixel[4];
    for (int level = 0; level < 256; level++) {
        flwk_canvas_clear(canvas, (uint8_t[]){level, 255 - level, 128});
        assert_true(flwk_canvas_read(canvas, FLWK_ALPHA_STRAIGHT, pixel));
        expect_pixel(pixel, level, 255 - level, 128, 255, 0);
    }
    float numbers[4];
    assert_true(flwk_canvas_read_floats(canvas, numbers));
    assert_near(numbers[2], space == FLWK_COLOR_LINEAR ? 0.216 : 0.502, 1e-3);
    flwk_canvas_clear(canvas, NULL);
    assert_true(flwk_canvas_read(canvas, FLWK_ALPHA_STRAIGHT, pixel));
    expect_pixel(pixel, 0, 0, 0, 0, 0);
    flwk_canvas_destroy(canvas);
}

TEST(a_canvas_works_in_both_dialects) {
    for (flwk_dialect dialect = FLWK_GLSL_330; dialect <= FLWK_GLSL_ES_300; dialect++) {
        flwk_failure failure = {0};
        flwk_context *context = flwk_context_create(dialect, &failure);
        assert_non_null(context);
        expect_backgrounds_to_survive(context, FLWK_COLOR_LINEAR);
        expect_backgrounds_to_survive(context, FLWK_COLOR_SRGB);
        assert_null(plain_canvas(context, 1 << 20, 1, FLWK_COLOR_LINEAR, &failure));
        expect_within(failure.message, "cannot draw 1048576x1 pixels");
        flwk_context_destroy(context);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alpha_follows_its_formulas),
        cmocka_unit_test(every_half_has_a_byte),
        cmocka_unit_test(a_canvas_works_in_both_dialects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
