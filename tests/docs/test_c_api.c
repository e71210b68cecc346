/* The C examples of the manual build, and draw. */
#include "support/canvases.h"
#include "support/test.h"

static bool next_frame(void);

#include "c-api.inc"
#include "earthbound.inc"

#include <stdlib.h>

enum { WIDTH = 64, HEIGHT = 48 };

static flwk_context *context;
static flwk_canvas *canvas;
static int frames_left;
static uint8_t pixels[HEIGHT][WIDTH][4];

static bool next_frame(void) {
    assert_true(flwk_canvas_read(canvas, FLWK_ALPHA_PREMULTIPLIED, &pixels[0][0][0]));
    flwk_canvas_clear(canvas, NULL);
    return frames_left-- > 0;
}

static int open_canvas(void **state) {
    (void)state;
    flwk_failure failure = {0};
    context = flwk_context_create(FLWK_GLSL_330, &failure);
    canvas = context ? plain_canvas(context, WIDTH, HEIGHT, FLWK_COLOR_SRGB, &failure) : NULL;
    return canvas ? 0 : -1;
}

static int close_canvas(void **state) {
    (void)state;
    flwk_canvas_destroy(canvas);
    flwk_context_destroy(context);
    return 0;
}

static flwk_world *new_world(void) {
    flwk_world_desc desc = flwk_world_defaults();
    flwk_world *world;
    assert_int_equal(flwk_world_create(&desc, &world), FLWK_OK);
    return world;
}

TEST(the_first_example_draws_the_fire) {
    frames_left = 30;
    play(FLWK_ROOT "/examples/none.flwk", flwk_context_finder(context));
    assert_int_equal(frames_left, 30);
    play(FLWK_ROOT "/examples/fire/fire.flwk", flwk_context_finder(context));
    const uint8_t *belly = pixels[HEIGHT / 2 - 4][WIDTH / 2], *corner = pixels[HEIGHT - 1][0];
    assert_int_equal(belly[0], 255);
    assert_int_equal(belly[3], 255);
    assert_int_equal(corner[3], 0);
}

TEST(the_beam_hits_once) {
    flwk_effect *beam = flwk_load_file(FLWK_ROOT "/examples/beam/beam.flwk");
    flwk_world *world = new_world();
    assert_int_not_equal(fire_beam(world, beam).slot, 0);
    assert_string_equal(flwk_world_error(world), "");
    assert_int_equal(count_hits(world, 1), 0);
    assert_int_equal(count_hits(world, 1), 1);
    assert_int_equal(count_hits(world, 1), 0);
    flwk_world_destroy(world);
    flwk_effect_destroy(beam);
}

TEST(a_reload_takes_good_versions_only) {
    static const char first[] = "layer a { color = #ff0000 }";
    static const struct {
        const char *text, *seen;
    } saves[] = {{"layer a { color = }", "\xff\0\0"},
                 {"layer a { color = #00ff00 }", "\0\xff\0"},
                 {"layer", "\0\xff\0"}};
    flwk_effect *effect = load_from_memory("a.flwk", first, strlen(first));
    flwk_world *world = new_world();
    flwk_gl *gl = flwk_canvas_renderer(canvas);
    flwk_world_play(world, effect, (flwk_point){0}, 0);
    flwk_camera camera = flwk_camera_2d(-1, 1, 1, -1, WIDTH, HEIGHT);
    for (size_t i = 0; i < FLWK_COUNT(saves); i++) {
        char path[] = "/tmp/flarewick-XXXXXX";
        FILE *file = fdopen(mkstemp(path), "w");
        assert_true(file && fputs(saves[i].text, file) >= 0 && fclose(file) == 0);
        reload(&effect, path, world, gl);
        unlink(path);
        next_frame();
        assert_int_equal(flwk_gl_draw_world(gl, world, &camera), FLWK_OK);
        next_frame();
        assert_memory_equal(pixels[0][0], saves[i].seen, 3);
    }
    flwk_world_destroy(world);
    flwk_effect_destroy(effect);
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_first_example_draws_the_fire),
                                       cmocka_unit_test(the_beam_hits_once),
                                       cmocka_unit_test(a_reload_takes_good_versions_only),
                                       cmocka_unit_test(the_backdrop_example_turns_red_to_blue)};
    return cmocka_run_group_tests(tests, open_canvas, close_canvas);
}
