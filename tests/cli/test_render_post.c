/* Post, anti-aliasing and the overdraw view, as `render` gives them. */
#include "effects.h"
#include "program.h"

#define RAW(...) succeed("render", "a.flwk", "-o", "-", "--size", "32x32", __VA_ARGS__)
#define STILL(...) RAW("--time", "0", __VA_ARGS__)
#define TILTED "object a { scale = 4; rotation = 20deg }\n"

static int count_partly_covered(bytes frame) {
    int count = 0;
    for (size_t i = 3; i < frame.size; i += 4) {
        count += (uint8_t)frame.text[i] % 255 != 0;
    }
    return count;
}

TEST(edges_are_smooth_unless_it_is_pixel_art) {
    write_text("a.flwk", TILTED);
    assert_true(count_partly_covered(STILL("--seed", "0")) > 30);
    assert_true(count_partly_covered(STILL("--antialias", "full")) > 30);
    assert_int_equal(count_partly_covered(STILL("--antialias", "off")), 0);
    assert_int_equal(count_partly_covered(STILL("--scale", "2")), 0);
    write_text("a.flwk", TILTED "color_space = srgb");
    assert_int_equal(count_partly_covered(STILL("--seed", "0")), 0);
    assert_true(count_partly_covered(STILL("--antialias", "edges")) > 30);
    expect_failure(run("render", "a.flwk", "-o", "-", "--antialias", "4"), 2, "off, edges or full");
}

TEST(a_glow_survives_in_transparent_files) {
    write_text("a.flwk", "object a { scale = 2; color = vec3(9, 0, 0) }\npost { bloom = 1 }");
    const size_t beside = (16 * 32 + 23) * sizeof(uint32_t);
    int red = (uint8_t)STILL("--background", "#000000").text[beside];
    assert_true(red > 20);
    expect_pixel(STILL("--premultiplied").text + beside, red, 0, 0, 0, 0);
    expect_pixel(STILL("--background", "none").text + beside, 255, 0, 0, red, 0);
}

TEST(ranges_baked_apart_equal_the_whole) {
    write_text("a.flwk", EMBERS "post { bloom = max(time - 0.7, 0); shake = 0.05; exposure = 3 }\n"
                                "object hot { order = 1; scale = 5; color = haze(0.3) }");
    bytes whole = RAW("--fps", "4"), late = RAW("--fps", "4", "--from", "1", "--to", "2");
    expect_same(RAW("--fps", "4"), whole);
    expect_same((bytes){whole.text + whole.size / 2, whole.size / 2}, late);
}

TEST(a_played_file_reads_depth_in_metres_and_its_post_is_ignored) {
    write_text("b.flwk", "object a { scale = 9; color = vec3(scene_depth(), depth, 0) / 20 }\n"
                         "post { flash = 1 }\ncolor_space = srgb");
    write_text("a.flwk",
               "color_space = srgb\nobject wall { blend = opaque; scale = 20; position = vec3(0, "
               "0, -2) }\n"
               "play b = \"b.flwk\" { scale = 3; position = vec3(0, 0, 2); rotation = 1 }");
    expect_pixel(STILL("--seed", "0").text, 153, 102, 0, 255, 0);
}

TEST(overdraw_ignores_post_and_the_background) {
    write_text("a.flwk", "object a { count = 8; scale = 3 }\npost { flash = 1 }");
    bytes frame = STILL("--overdraw", "--background", "#ffffff");
    expect_pixel(frame.text, 0, 0, 0, 255, 0);
    expect_pixel(frame.text + (16 * 32 + 16) * sizeof(uint32_t), 255, 255, 0, 255, 0);
}

/* A bake with nothing opaque has no depth buffer. */
TEST(an_opaque_thing_out_of_view_changes_nothing) {
#define BLENDED                             \
    "layer sky { color = vec3(uv, 0.5) }\n" \
    "emitter a { burst = 9; origin = in_sphere(2); size = 3; alpha = uv.x * soft_edge(1) }\n"
    write_text("a.flwk", BLENDED);
    write_text("b.flwk", BLENDED "object wall { blend = opaque; position = vec3(900, 0, 0) }\n");
    expect_same(succeed("render", "a.flwk", "--time", "0.1", "--size", "48x48", "-o", "-"),
                succeed("render", "b.flwk", "--time", "0.1", "--size", "48x48", "-o", "-"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(an_opaque_thing_out_of_view_changes_nothing),
        IN_A_FOLDER(edges_are_smooth_unless_it_is_pixel_art),
        IN_A_FOLDER(a_glow_survives_in_transparent_files),
        IN_A_FOLDER(ranges_baked_apart_equal_the_whole),
        IN_A_FOLDER(a_played_file_reads_depth_in_metres_and_its_post_is_ignored),
        IN_A_FOLDER(overdraw_ignores_post_and_the_background),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
