#include "desktop.h"
#include "textures.h"

#include <sys/stat.h>

#define DARK 0x14151c
#define MIDDLE seen_at(WIDTH / 2, HEIGHT / 2)

/* Its red byte is the time in sixtieths of a second. */
#define FRAMES "color_space = srgb\nlayer clock { color = vec3(time * 60 / 255, green, 0) }\n"
#define COUNTER "duration = 4\nparam green = 0\nmarker hit = 2\n" FRAMES
#define FRAME(number) ((long)(number) << 16)

/* 50 pixels a metre, with a red ball 2 m right of the middle and a green one 2 m before it. */
#define BALLS                                                                                      \
    "camera { position = vec3(0, 1, 10); target = vec3(0, 1, 0); height = 8 }\n"                   \
    "object a { blend = opaque; mesh = sphere(0.3); position = vec3(2, 1, 0); color = #ff0000 }\n" \
    "object b { blend = opaque; mesh = sphere(0.3); position = vec3(0, 1, 2); color = #00ff00 }\n"

TEST(with_no_display_it_says_so) {
    write_text("a.flwk", COUNTER);
    expect_failure(run("play", "a.flwk"), 1, "needs a display");
    launch names_the_driver = {.variable = "SDL_VIDEODRIVER", .value = "offscreen"};
    expect_failure(run_with(names_the_driver, "play", "a.flwk"), 1, "needs a display");
}

TEST(other_verbs_load_no_window_library) {
    launch traced = {.variable = "LD_TRACE_LOADED_OBJECTS", .value = "1"};
    bytes libraries = run_with(traced, "--version").out;
    expect_within(libraries.text, "libc.so");
    assert_null(strstr(libraries.text, "SDL"));
    assert_null(strstr(libraries.text, "cairo"));
}

TEST(keys_and_the_bar_move_through_time) {
    write_text("a.flwk", COUNTER);
    PLAY("--time", "1");
    AWAIT(MIDDLE == FRAME(60));
    press(XK_Right);
    AWAIT(MIDDLE == FRAME(61));
    hold(XK_Shift_L, true);
    press(XK_Left);
    hold(XK_Shift_L, false);
    AWAIT(MIDDLE == FRAME(51));
    press(XK_Page_Down);
    AWAIT(MIDDLE == FRAME(120));
    /* The track runs from 56 to 384. */
    drag(Button1, 100, HEIGHT - 30, 56 + 246 - 100, -100);
    AWAIT(MIDDLE == FRAME(180));
    AWAIT(seen_at(100, HEIGHT - 31) == 0xff9a3c && seen_at(56 + 164, HEIGHT - 40) == 0x6cd0ff);
    press(XK_r);
    AWAIT(MIDDLE == FRAME(0));
    press(XK_Left);
    press(XK_Right);
    AWAIT(MIDDLE == FRAME(1));
    assert_int_equal(quit().err.size, 0);
}

TEST(it_plays_pauses_and_repeats) {
    write_text("a.flwk", "duration = 2\nlet green = 0\n" FRAMES);
    PLAY("--time", "1.5");
    AWAIT(MIDDLE == FRAME(90));
    press(XK_space);
    AWAIT(MIDDLE == DARK);
    AWAIT(MIDDLE != DARK && MIDDLE > FRAME(0) && MIDDLE < FRAME(90));
    drag(Button1, 25, HEIGHT - 28, 0, 0);
    AWAIT(seen_at(26, HEIGHT - 28) == 0xe8eaf0); /* the button's triangle */
    press(XK_r);
    AWAIT(MIDDLE == FRAME(0));
    press(XK_Tab);
    AWAIT(seen_at(26, HEIGHT - 28) == FRAME(0));
    quit();
}

/* A slow machine only makes it take longer. */
TEST(a_low_speed_slows_time) {
    write_text("a.flwk", "let green = 1\n" FRAMES);
    PLAY("--time", "0");
    AWAIT(MIDDLE == 0x00ff00);
    for (int i = 0; i < 9; i++) {
        press(XK_Down);
    }
    time_t began = time(NULL);
    press(XK_space);
    AWAIT(MIDDLE >= FRAME(3));
    assert_true(time(NULL) - began >= 2); /* 2.5 frames, at a fiftieth */
    quit();
}

TEST(the_camera_orbits_pans_zooms_and_goes_back) {
    write_text("a.flwk", BALLS);
    PLAY("--time", "0");
    AWAIT(seen_at(300, 200) == 0xff0000 && MIDDLE == 0x00ff00);
    drag(Button1, 50, 50, HEIGHT / 2, 0); /* a quarter turn */
    AWAIT(seen_at(300, 200) == 0x00ff00 && MIDDLE == 0xff0000);
    drag(Button3, 150, 50, -50, 40);
    AWAIT(seen_at(250, 240) == 0x00ff00);
    write_text("a.flwk", BALLS "layer sky { color = #0000ff }");
    AWAIT(seen_at(5, 5) == 0x0000ff && seen_at(250, 240) == 0x00ff00);
    press(XK_c);
    AWAIT(seen_at(300, 200) == 0xff0000);
    drag(Button1, 50, 50, 0, HEIGHT * 3 / 4); /* which stops overhead */
    AWAIT(seen_at(200, 300) == 0x00ff00);
    for (int i = 0; i < 6; i++) {
        drag(Button5, 50, 50, 0, 0);
    }
    AWAIT(seen_at(200 + (int)(100 * exp(-6 * 0.12)), 200) == 0xff0000);
    quit();
}

TEST(backgrounds_guides_overdraw_and_help) {
    write_text("a.flwk", BALLS);
    PLAY("--time", "0");
    AWAIT(seen_at(5, 5) == DARK);
    press(XK_b);
    AWAIT(seen_at(5, 5) == 0xa9cbe8);
    press(XK_b);
    AWAIT(seen_at(5, 5) == 0x808080 && seen_at(21, 5) == 0xb0b0b0 && MIDDLE == 0x00ff00);
    press(XK_b);
    press(XK_g);
    AWAIT(seen_at(100 - 22, 225) != DARK && seen_at(100 - 28, 225) == DARK);
    press(XK_o);
    AWAIT(seen_at(100, 225) == 0 && MIDDLE != 0 && MIDDLE != 0x00ff00);
    press(XK_h);
    AWAIT(seen_at(15, 300) != 0);
    press(XK_Escape);
    press(XK_Tab);
    AWAIT(seen_at(15, 300) == 0 && seen_at(5, HEIGHT - 5) == 0);
    assert_int_equal(quit().err.size, 0);
}

TEST(it_follows_the_windows_size_and_the_screens_density) {
    write_text("a.flwk", BALLS "layer sky { color = #0000ff }");
    start_desktop("192");
    PLAY("--time", "0");
    AWAIT(seen_at(5, HEIGHT - 114) == 0x0000ff && seen_at(5, HEIGHT - 110) != 0x0000ff);
    XResizeWindow(display, window, 700, 560);
    AWAIT(seen_at(350 + 140, 280) == 0xff0000 && seen_at(695, 560 - 114) == 0x0000ff);
    quit();
}

static long baked_with(const char *seed) {
    const uint8_t *pixel = (const uint8_t *)succeed("render", "a.flwk", "-o", "-", "--time", "0",
                                                    "--size", "1x1", "--seed", seed)
                               .text;
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

TEST(a_pack_plays_and_reloads) {
    write_text("source.flwk", "layer sky { color = #0000ff }");
    succeed("pack", "source.flwk", "-o", "a.flwkpack");
    start_player(WORDS("play", "a.flwkpack", "--size", "400x400"));
    AWAIT(MIDDLE == 0x0000ff);
    write_text("source.flwk", "layer sky { color = #00ff00 }");
    succeed("pack", "source.flwk", "-o", "a.flwkpack");
    AWAIT(MIDDLE == 0x00ff00);
    quit();
}

TEST(seeds_are_those_of_a_bake) {
    write_text("a.flwk", "color_space = srgb\nlayer a { color = floor(vec3(random(), random(), "
                         "random()) * 255) / 255 }");
    long seven = baked_with("7"), eight = baked_with("8");
    assert_int_not_equal(seven, eight);
    PLAY("--time", "0", "--seed", "7");
    AWAIT(MIDDLE == seven);
    press(XK_n);
    AWAIT(MIDDLE == eight);
    quit();
}

TEST(any_way_of_saving_reloads_and_keeps_the_time_and_settings) {
#define WITH_BLUE(byte)                                                                          \
    "param green = 0\ncolor_space = srgb\nlayer a { color = vec3(time * 60, green * 255, " #byte \
    ") / 255 }\n"
    write_text("a.flwk", WITH_BLUE(1));
    PLAY("--time", "1", "--set", "green=1");
    AWAIT(MIDDLE == 0x3cff01);
    write_text("a.flwk", WITH_BLUE(2));
    AWAIT(MIDDLE == 0x3cff02);
    write_text("draft", WITH_BLUE(3));
    assert_int_equal(rename("draft", "a.flwk"), 0);
    AWAIT(MIDDLE == 0x3cff03);
    assert_int_equal(remove("a.flwk"), 0);
    AWAIT(strstr(said(), "no such file"));
    assert_int_equal(MIDDLE, 0x3cff03);
    write_text("real", WITH_BLUE(4));
    assert_int_equal(symlink("real", "a.flwk"), 0);
    AWAIT(MIDDLE == 0x3cff04);
    write_text("real", "layer a { color = #102030 }");
    AWAIT(MIDDLE == 0x102030 && strstr(said(), "green"));
    write_text("real", WITH_BLUE(5));
    AWAIT(seen_at(2, 2) == 0x3cff05);
    quit();
}

TEST(an_error_is_shown_over_the_last_good_version) {
    write_text("a.flwk", COUNTER);
    PLAY("--time", "1");
    AWAIT(MIDDLE == FRAME(60));
    write_text("a.flwk", "layer a { col");
    AWAIT(strstr(said(), "a.flwk:1:") && seen_at(2, 2) != FRAME(60));
    press(XK_Right);
    AWAIT(MIDDLE == FRAME(61));
    write_text("a.flwk", COUNTER);
    AWAIT(seen_at(2, 2) == FRAME(61));
    quit();
}

static void save_grey(const char *path, int byte) {
    static texels picture;
    fill(&picture, 2, 2, 8, byte * 257);
    save(path, &picture);
}

TEST(imports_plays_and_pictures_are_followed_even_before_they_exist) {
    PLAY("--time", "0");
    AWAIT(strstr(said(), "no such file") && MIDDLE == DARK && seen_at(2, 2) != DARK);
    write_text("a.flwk", "color_space = srgb\nplay part = \"parts/b.flwk\"");
    AWAIT(strstr(said(), "parts/b.flwk"));
    assert_int_equal(mkdir("parts", 0777), 0);
    write_text("parts/c.flwk", "let tint = #ff0000");
    write_text("parts/b.flwk", "color_space = srgb\nimport \"c.flwk\"\nimage art = \"art.png\"\n"
                               "layer a { color = sample(art, uv).rgb * tint }");
    AWAIT(strstr(said(), "art.png"));
    save_grey("parts/art.png", 0x40);
    AWAIT(seen_at(2, 2) == 0x400000);
    save_grey("parts/art.png", 0x80);
    AWAIT(MIDDLE == 0x800000);
    write_text("parts/c.flwk", "let tint = #0000ff");
    AWAIT(MIDDLE == 0x000080);
    quit();
}

static void save_triangle(float x) {
    const float corners[3][3] = {{x - 1, -1, 0}, {x + 1, -1, 0}, {x, 1, 0}};
    write_bytes("my corners.bin", (bytes){(const char *)corners, sizeof corners});
}

TEST(the_buffers_of_a_mesh_are_followed) {
    save_triangle(0);
    write_text("a.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
               "\"nodes\": [{\"mesh\": 0}], \"meshes\": [{\"primitives\": [{\"attributes\": "
               "{\"POSITION\": 0}}]}],"
               "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, "
               "\"type\": \"VEC3\"}],"
               "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
               "\"buffers\": [{\"uri\": \"my%20corners.bin\", \"byteLength\": 36}]}");
    write_text("a.flwk",
               "camera { height = 8 }\nmesh shape = \"a.gltf\"\nobject a { mesh = shape }");
    PLAY("--time", "0");
    AWAIT(MIDDLE == 0xffffff);
    save_triangle(2);
    AWAIT(MIDDLE == DARK && seen_at(300, 200) == 0xffffff);
    quit();
}

TEST(a_mistyped_setting_is_refused) {
    write_text("a.flwk", COUNTER);
    start_desktop("96");
    launch on_display = {.variable = "DISPLAY", .value = display_name};
    expect_failure(run_with(on_display, "play", "a.flwk", "--set", "gren=1"), 1,
                   "did you mean 'green'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(with_no_display_it_says_so),
        IN_A_FOLDER(other_verbs_load_no_window_library),
        ON_A_DESKTOP(keys_and_the_bar_move_through_time),
        ON_A_DESKTOP(it_plays_pauses_and_repeats),
        ON_A_DESKTOP(a_low_speed_slows_time),
        ON_A_DESKTOP(the_camera_orbits_pans_zooms_and_goes_back),
        ON_A_DESKTOP(backgrounds_guides_overdraw_and_help),
        ON_A_DESKTOP(it_follows_the_windows_size_and_the_screens_density),
        ON_A_DESKTOP(a_pack_plays_and_reloads),
        ON_A_DESKTOP(seeds_are_those_of_a_bake),
        ON_A_DESKTOP(any_way_of_saving_reloads_and_keeps_the_time_and_settings),
        ON_A_DESKTOP(an_error_is_shown_over_the_last_good_version),
        ON_A_DESKTOP(imports_plays_and_pictures_are_followed_even_before_they_exist),
        ON_A_DESKTOP(the_buffers_of_a_mesh_are_followed),
        ON_A_DESKTOP(a_mistyped_setting_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
