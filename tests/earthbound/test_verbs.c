/* `earthbound list`, `render` and `extract`, on generated art. */
#include "cartridge.h"

#define render(...) succeed("earthbound", "render", "game.sfc", __VA_ARGS__)
#define extract(...) run("earthbound", "extract", "game.sfc", __VA_ARGS__)

static void save_game(void) {
    generate_rom(false);
    save_rom("game.sfc", ROM_SIZE, false);
}

/* It lasts until the next call. */
static bytes frame_of(int first, int second, int letterbox, uint64_t frame) {
    static char rgba[FLWK_BACKDROP_BYTES];
    flwk_backdrop backdrop = read_scene("game.sfc", first, second)->backdrop;
    backdrop.letterbox = letterbox;
    flwk_backdrop_draw(&backdrop, frame, (uint8_t *)rgba);
    return (bytes){rgba, sizeof rgba};
}

static bytes nth_frame(bytes frames, size_t index) {
    assert_true((index + 1) * FLWK_BACKDROP_BYTES <= frames.size);
    return (bytes){frames.text + index * FLWK_BACKDROP_BYTES, FLWK_BACKDROP_BYTES};
}

TEST(render_gives_the_frames_asked_for_with_no_gl) {
    save_game();
    launch no_gl = {.variable = "__EGL_VENDOR_LIBRARY_FILENAMES", .value = "absent.json"};
    expect_same(expect_success(run_with(no_gl, "earthbound", "render", "game.sfc", "--layers",
                                        "5,6", "--frame", "9000000000000000001", "-o", "-")),
                frame_of(5, 6, 0, 9000000000000000001));
    bytes range = render("--layers", "5", "--frames", "10..17", "--step", "3", "-o", "-");
    assert_int_equal(range.size, 3 * FLWK_BACKDROP_BYTES);
    expect_same(nth_frame(range, 2), frame_of(5, 0, 0, 16));

    render("--layers", "5", "-o", "still.png");
    expect_same(picture_bytes(read_picture("still.png")), frame_of(5, 0, 0, 0));
    render("--layers", "5", "--scale", "3", "-o", "large.png");
    assert_memory_equal(pixel_at(read_picture("large.png"), 767, 671),
                        pixel_at(read_picture("still.png"), 255, 223), 4);
    render("--layers", "5", "--frames", "0..6", "--step", "2", "--sheet", "-o", "sheet.png");
    assert_int_equal(json_object_size(json_at(parse_json(read_bytes("sheet.json")), "frames")), 3);
}

TEST(a_group_brings_its_layers_and_letterbox) {
    save_game();
    expect_same(render("--group", "1", "--frame", "4", "-o", "-"), frame_of(1, 325, 48, 4));
    expect_same(render("--group", "2", "--frame", "4", "-o", "-"), frame_of(2, 324, 58, 4));
    expect_same(render("--group", "3", "--letterbox", "0", "--frame", "4", "-o", "-"),
                frame_of(3, 0, 0, 4));
    expect_same(render("--layers", "3", "--letterbox", "3", "--frame", "4", "-o", "-"),
                frame_of(3, 0, 68, 4));
}

TEST(a_corrupt_layer_stops_neither_the_list_nor_the_contact_sheet) {
    generate_rom(false);
    layer_bytes(1)[2] = 9;
    save_rom("game.sfc", ROM_SIZE, false);
    outcome table = run("earthbound", "list", "game.sfc");
    assert_int_equal(table.status, 1);
    expect_within(table.err.text, "cannot read layer 1: its colour depth is 9");
    expect_within(table.out.text, "\n    1  unreadable\n    2       4  ");
    expect_within(table.out.text, "\n  326       4  ");
    json_t *list = parse_json(run("earthbound", "list", "game.sfc", "--json").out);
    expect_within(json_string_value(json_at(list, "layers.1.error")), "depth is 9");

    outcome sheet = run("earthbound", "render", "game.sfc", "--all", "--frame", "7", "-o", "-");
    assert_int_equal(sheet.status, 0);
    expect_within(sheet.err.text, "cannot read layer 1");
    flwk_picture all = {
        .width = 8 + 20 * 264, .height = 8 + 17 * 273, .bits = 8, .pixels = (void *)sheet.out.text};
    assert_int_equal(sheet.out.size, all.width * all.height * 4);
    bytes last = frame_of(326, 0, 0, 7);
    for (int y = 0; y < 224; y++) {
        assert_memory_equal(pixel_at(all, 8 + 6 * 264, 8 + 16 * 273 + 33 + y), last.text + y * 1024,
                            1024);
    }
    /* The middle of a label: hollow for 0, and a red stroke for the corrupt 1. */
    expect_pixel(pixel_at(all, 8 + 2, 8 + 12), 240, 240, 240, 255, 0);
    expect_pixel(pixel_at(all, 8 + 7, 8 + 12), 32, 32, 36, 255, 0);
    expect_pixel(pixel_at(all, 8 + 264 + 7, 8 + 12), 255, 72, 72, 255, 0);
}

TEST(an_extracted_effect_gives_the_same_frames) {
    save_game();
    static const char *const choices[][2] = {{"--layers", "8"},    {"--layers", "9,9"},
                                             {"--layers", "0,11"}, {"--group", "1"},
                                             {"--group", "14"},    {"--group", "7"}};
    for (size_t i = 0; i < FLWK_COUNT(choices); i++) {
        expect_success(extract(choices[i][0], choices[i][1], "-o", "out", "--force"));
        succeed("fmt", "--check", "out/backdrop.flwk");
        expect_same(succeed("render", "out/backdrop.flwk", "--size", "256x224", "--fps", "60",
                            "--to", "0.25", "-o", "-"),
                    render(choices[i][0], choices[i][1], "--frames", "0..15", "-o", "-"));
    }
}

TEST(extract_replaces_no_edit_unasked) {
    save_game();
    expect_success(extract("--layers", "1", "-o", "."));
    expect_success(extract("--layers", "1", "-o", "."));
    bytes original = read_bytes("backdrop.flwk");
    write_text("backdrop.flwk", "// mine\n");
    expect_failure(extract("--layers", "1,2", "-o", "."), 1, "./backdrop.flwk is there already");
    assert_string_equal(read_bytes("backdrop.flwk").text, "// mine\n");
    assert_int_equal(count_files(), 3);
    expect_success(extract("--layers", "1", "-o", ".", "--force"));
    expect_same(read_bytes("backdrop.flwk"), original);
    write_text("layer_1.png", "repainted");
    expect_failure(extract("--layers", "1", "-o", "."), 1, "layer_1.png is there already");

    expect_failure(extract("--layers", "1", "-o", "game.sfc"), 1, "game.sfc/layer_1.png");
    expect_failure(run_with((launch){.file_size_limit = 500}, "earthbound", "extract", "game.sfc",
                            "--layers", "1", "-o", "new"),
                   1, "new/layer_1.png");
    assert_int_equal(count_files(), 3);
}

TEST(wrong_usage_is_explained) {
    static const char *const cases[][5] = {
        {"--layers", "327", "--step", "1", "from 0 to 326"},
        {"--layers", "1,2,3", "--step", "1", "one or two layers"},
        {"--layers", "1", "--group", "1", "choose one of --layers, --group and --all"},
        {"--frame", "1", "--step", "1", "choose one of --layers"},
        {"--group", "1", "--frames", "5..5", "a range such as"},
        {"--group", "1", "--frames", "0..2", "choose one with --frame N"},
        {"--group", "1", "--frames", "0..9999999999", "the limit is 1000000"},
        {"--group", "1", "--letterbox", "48", "from 0 to 3"},
        {"--group", "1", "--sheet", "--once", "which frames the sheet holds"},
        {"--all", "--once", "--columns", "2", "--columns 2 makes a side"},
    };
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        const char *const *words = cases[i];
        expect_failure(run("earthbound", "render", "game.sfc", "-o", "a.png", words[0], words[1],
                           words[2], words[3]),
                       2, words[4]);
    }
    expect_failure(extract("--layers", "1"), 2, "name the folder");
    expect_failure(run("earthbound", "list"), 2, "name a ROM");
    expect_failure(run("earthbound", "extrct"), 2, "did you mean 'extract'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(render_gives_the_frames_asked_for_with_no_gl),
        IN_A_FOLDER(a_group_brings_its_layers_and_letterbox),
        IN_A_FOLDER(a_corrupt_layer_stops_neither_the_list_nor_the_contact_sheet),
        IN_A_FOLDER(an_extracted_effect_gives_the_same_frames),
        IN_A_FOLDER(extract_replaces_no_edit_unasked),
        IN_A_FOLDER(wrong_usage_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
