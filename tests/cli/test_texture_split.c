#include "textures.h"

#include <sys/stat.h>

#define SPLIT(...) run("texture", "split", "--indices", "i.png", "--palette", "p.png", __VA_ARGS__)

static texels in, map, strip, drawn;

static void load_outputs(void) {
    load("i.png", &map);
    load("p.png", &strip);
    assert_int_equal(strip.height, 1);
}

static int entry_at(int pixel) {
    return (int)lround((1 - map.at[pixel][0] / (double)FULL) * (strip.width - 1));
}

static double luma(const uint16_t *color) {
    return 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2];
}

static void expect_bright_to_dark(void) {
    for (int i = 1; i < strip.width; i++) {
        assert_true(luma(strip.at[i - 1]) >= luma(strip.at[i]) - 1e-6);
    }
}

/* Each channel takes every byte where there are 256. */
static void paint_colors(int count) {
    fill(&in, 32, 16, 8, 0);
    for (int i = 0; i < 32 * 16; i++) {
        int n = i * 3 / 2 % count;
        n = i < count ? i : n;
        put(&in, i, 0, n % 256 * 257, (n * 37 + 11) % 256 * 257, (n * 101 + n / 256) % 256 * 257,
            FULL);
    }
    save("in.png", &in);
}

static void render_outputs(const char *space, const char *alpha) {
    char text[512], size[32];
    snprintf(text, sizeof text,
             "color_space = %s\nmap indices = \"i.png\"\nimage colors = \"p.png\"\n"
             "layer all { color = cycle_palette(indices, colors, uv, 0); alpha = %s }\n",
             space, alpha);
    write_text("a.flwk", text);
    snprintf(size, sizeof size, "%dx%d", map.width, map.height);
    succeed("render", "a.flwk", "-o", "drawn.png", "--size", size);
    load("drawn.png", &drawn);
}

static void expect_round_trip(void) {
    static const char *const spaces[] = {"linear", "srgb"};
    for (size_t i = 0; i < FLWK_COUNT(spaces); i++) {
        render_outputs(spaces[i], "1");
        for (int pixel = 0; pixel < in.width * in.height; pixel++) {
            if (in.at[pixel][3]) {
                assert_memory_equal(drawn.at[pixel], in.at[pixel], 3 * sizeof(uint16_t));
            }
        }
    }
}

TEST(up_to_256_colours_come_back_exactly_from_a_render) {
    static const int counts[] = {1, 2, 3, 129, 255, 256};
    for (size_t i = 0; i < FLWK_COUNT(counts); i++) {
        paint_colors(counts[i]);
        expect_success(SPLIT("in.png"));
        load_outputs();
        assert_int_equal(strip.width, counts[i]);
        expect_bright_to_dark();
        expect_round_trip();
    }
}

TEST(the_shared_pixel_art_comes_back_exactly) {
    skip_without_shared_files();
    static const char *const paths[] = {
        SHARED_FILES "/pixelart/13.png", SHARED_FILES "/pixelart/waterfall-middle.gif",
        SHARED_FILES "/pixelart/Orb.png", SHARED_FILES "/png/basn3p08.png"};
    for (size_t i = 0; i < FLWK_COUNT(paths); i++) {
        load(paths[i], &in);
        assert_int_equal(SPLIT(paths[i]).status, 0);
        load_outputs();
        expect_round_trip();
    }
}

static const uint8_t own_palette[7][4] = {{9, 9, 9, 255},   {250, 250, 0, 255}, {10, 20, 30, 255},
                                          {0, 200, 0, 255}, {255, 0, 255, 255}, {10, 20, 30, 255},
                                          {1, 2, 3, 255}};
static const uint8_t own_indices[] = {2, 5, 0, 1, 3, 4};

static void save_indexed(void) {
    save_png("in.png", (flwk_png){FLWK_PNG_INDEXED, 6, 1, 8, own_indices, own_palette, 7});
}

TEST(an_indexed_file_keeps_its_order_and_its_duplicates) {
    save_indexed();
    expect_note(SPLIT("in.png"), "uses 6 of its 7 palette entries");
    load_outputs();
    assert_int_equal(strip.width, 7);
    assert_memory_equal(read_picture("p.png").pixels, own_palette, sizeof own_palette);
    for (int i = 0; i < 6; i++) {
        assert_int_equal(entry_at(i), own_indices[i]);
    }
    assert_int_equal(map.at[2][0], FULL);
}

TEST(an_indexed_file_can_be_ordered_by_brightness) {
    save_indexed();
    expect_success(SPLIT("in.png", "--by-brightness"));
    load_outputs();
    assert_int_equal(strip.width, 5);
    expect_bright_to_dark();
    expect_success(SPLIT("in.png", "--colors", "5"));
    assert_int_equal(read_picture("p.png").width, 5);
}

TEST(more_colours_are_quantized_with_a_note) {
    paint_colors(257);
    expect_note(SPLIT("in.png"), "more than 256 colours, so it is quantized");

    fill(&in, 256, 8, 8, 0);
    for (int i = 0; i < 256 * 8; i++) {
        put_grey(&in, i, 0, i % 256 * 257);
    }
    save("in.png", &in);
    expect_note(SPLIT("in.png", "--colors", "16"), "quantized to 16");
    load_outputs();
    assert_int_equal(strip.width, 16);
    expect_bright_to_dark();
    for (int i = 0; i < 256 * 8; i++) {
        assert_near(strip.at[entry_at(i)][1], in.at[i][1], 257 * 16);
        assert_true(i % 256 == 0 || entry_at(i) <= entry_at(i - 1)); /* no dither */
    }
}

TEST(transparency_moves_to_the_index_map_and_takes_no_entry) {
    fill(&in, 256, 2, 8, 0);
    for (int x = 0; x < 256; x++) {
        put(&in, x, 0, FULL, 0, 0, x * 257);
        put(&in, x, 1, x ? 0 : FULL, FULL, 0, x * 257);
    }
    save("in.png", &in);
    expect_note(SPLIT("in.png"), "now the index map's alpha");
    load_outputs();
    assert_int_equal(strip.width, 2);
    expect_texel(&strip, 0, 0, 0, FULL, 0, FULL);
    expect_round_trip();
    render_outputs("srgb", "sample(indices, uv).a");
    for (int i = 0; i < 512; i++) {
        assert_int_equal(drawn.at[i][3], in.at[i][3]);
    }
}

TEST(a_palette_file_serves_as_an_image) {
    write_text("p.hex", "ff0000\n00ff00\n0000ff\n");
    write_text("a.flwk", "image colors = \"p.hex\" { filter = nearest }\n"
                         "layer all { color = sample(colors, uv) }\n");
    succeed("render", "a.flwk", "-o", "drawn.png", "--size", "3x1");
    assert_memory_equal(read_picture("drawn.png").pixels, "\xff\0\0\xff\0\xff\0\xff\0\0\xff\xff",
                        12);
}

TEST(both_outputs_appear_or_neither) {
    paint_colors(4);
    write_text("i.png", "earlier");
    assert_int_equal(mkdir("p.png", 0700), 0);
    expect_failure(SPLIT("in.png"), 1, "cannot write p.png");
    assert_int_equal(rmdir("p.png"), 0);
    expect_failure(SPLIT("in.png", "--palette", "./i.png"), 1, "the same file");
    expect_failure(SPLIT("in.png", "--indices", "p.png"), 1, "the same file");
    expect_failure(SPLIT("in.png", "--palette", "./in.png"), 1, "will not overwrite");
    expect_failure(SPLIT("missing.png"), 1, "missing.png: no such file");
    assert_string_equal(read_bytes("i.png").text, "earlier");
    assert_int_equal(count_files(), 2);
}

TEST(each_verb_explains_itself) {
    static const char *const verbs[] = {"split", "channels", "time"};
    bytes reference = read_bytes(FLWK_ROOT "/docs/commands.md");
    for (size_t i = 0; i < FLWK_COUNT(verbs); i++) {
        expect_within(succeed("texture", "--help").text, verbs[i]);
        bytes help = succeed("texture", verbs[i], "--help");
        expect_within(help.text, "Examples:\n  flarewick texture ");
        expect_same(succeed("help", "texture", verbs[i]), help);
        expect_failure(run("texture", verbs[i]), 2, "--help");
    }
    expect_within(reference.text, "### texture split");
    expect_failure(run("texture"), 2, "Usage: flarewick texture COMMAND");
    expect_failure(run("texture", "spilt"), 2, "did you mean 'split'?");
    expect_failure(SPLIT("in.png", "--colors", "257"), 2, "from 2 to 256");
    expect_failure(SPLIT("in.png", "--palette", "p.gpl"), 2, "ends in .png");
    expect_failure(run("texture", "split", "in.png", "--indices", "i.png"), 2, "both outputs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(up_to_256_colours_come_back_exactly_from_a_render),
        IN_A_FOLDER(the_shared_pixel_art_comes_back_exactly),
        IN_A_FOLDER(an_indexed_file_keeps_its_order_and_its_duplicates),
        IN_A_FOLDER(an_indexed_file_can_be_ordered_by_brightness),
        IN_A_FOLDER(more_colours_are_quantized_with_a_note),
        IN_A_FOLDER(transparency_moves_to_the_index_map_and_takes_no_entry),
        IN_A_FOLDER(a_palette_file_serves_as_an_image),
        IN_A_FOLDER(both_outputs_appear_or_neither),
        IN_A_FOLDER(each_verb_explains_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
