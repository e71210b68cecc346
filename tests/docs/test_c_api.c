/* The C examples of the manual build, and draw. */
#include "bake/canvas.h"
#include "support/test.h"

#include "c-api.inc"
#include "earthbound.inc"

#include <string.h>

TEST(the_example_draws_the_fire) {
    enum { SIDE = 64 };
    flwk_failure failure = {0};
    flwk_context *context = flwk_context_create(FLWK_GLSL_330, &failure);
    assert_non_null(context);
    flwk_canvas *canvas = flwk_canvas_create(context, SIDE, SIDE, FLWK_COLOR_SRGB, &failure);
    assert_non_null(canvas);
    flwk_canvas_clear(canvas, NULL);

    assert_true(play(FLWK_ROOT "/examples/fire/fire.flwk", flwk_context_finder(context)));
    assert_false(play(FLWK_ROOT "/examples/none.flwk", flwk_context_finder(context)));

    static uint8_t pixels[SIDE][SIDE][4];
    assert_true(flwk_canvas_read(canvas, FLWK_ALPHA_PREMULTIPLIED, &pixels[0][0][0]));
    const uint8_t *belly = pixels[SIDE * 3 / 4][SIDE / 2], *corner = pixels[SIDE - 1][0];
    assert_int_equal(belly[0], 255);
    assert_int_equal(belly[3], 255);
    assert_int_equal(corner[3], 0);
    flwk_canvas_destroy(canvas);
    flwk_context_destroy(context);
}

TEST(the_backdrop_example_turns_red_to_blue) {
    static uint8_t picture[256 * 256], rgba[FLWK_BACKDROP_BYTES];
    memset(picture, 1, sizeof picture);
    assert_null(draw(picture, 7, rgba));
    assert_memory_equal(rgba, "\xff\0\0\xff", 4);
    assert_null(draw(picture, 8, rgba));
    assert_memory_equal(rgba, "\0\0\xff\xff", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_example_draws_the_fire),
                                       cmocka_unit_test(the_backdrop_example_turns_red_to_blue)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
