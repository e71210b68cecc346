/* A project must give what the ROM that it was made from gives. */
#include "cartridge.h"

#include "support/saving.h"

static void save_both(void) {
    generate_rom(false);
    save_rom("game.sfc", ROM_SIZE, false);
    save_project("hack");
}

TEST(a_project_lists_and_draws_as_its_rom_does) {
    save_both();
    expect_same(succeed("earthbound", "list", "hack", "--json"),
                succeed("earthbound", "list", "game.sfc", "--json"));
    static const char *const paths[] = {"hack", "hack/", "hack/Project.snake"};
    static const char *const groups[] = {"1", "2", "483"};
    for (int i = 0; i < 3; i++) {
        expect_same(succeed("earthbound", "render", paths[i], "--group", groups[i], "--frames",
                            "0..9", "-o", "-"),
                    succeed("earthbound", "render", "game.sfc", "--group", groups[i], "--frames",
                            "0..9", "-o", "-"));
    }
}

static outcome draw(void) {
    return run("earthbound", "render", "hack", "--layers", "2", "-o", "a.png");
}

static void expect_bad_edit(const char *path, const char *old, const char *new,
                            const char *message) {
    bytes sound = read_bytes(path);
    const char *at = strstr(sound.text, old);
    assert_non_null(at);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "%.*s%s%s", (int)(at - sound.text), sound.text, new, at + strlen(old));
    fclose(file);
    expect_failure(draw(), 1, message);
    write_bytes(path, sound);
}

TEST(mistakes_in_tables_are_found_by_line) {
    expect_failure(run("earthbound", "list", "."), 1, "not a CoilSnake project");
    save_both();
    const char *layers = "hack/bg_data_table.yml", *waves = "hack/bg_distortion_table.yml";
    expect_bad_edit(layers, "depth: 2", "depth: two", "bg_data_table.yml:2: 'Colour depth' takes");
    expect_bad_edit(layers, "depth: 2", "depth: 256", "from -128 to 255, not '256'");
    expect_bad_edit(layers, "depth: 2", "depth: [2]", "bg_data_table.yml:2:");
    expect_bad_edit(layers, "Colour depth", "Color depth", "row 0 has no 'Colour depth'");
    expect_bad_edit(layers, "\n17:", "\n1700:", "row 17 is missing");
    expect_bad_edit(layers, "  Palette Cycle:", "\tPalette Cycle:", "yml:3: not valid YAML");
    expect_bad_edit(layers, "depth: 2", "depth: 2 # \xE9\n", "save it as UTF-8");
    expect_bad_edit(waves, "unknown type 0", "wobbly", "yml:7: 'Type' takes one of CoilSnake's");
    char brackets[200] = "";
    memset(brackets, '[', sizeof brackets - 1);
    expect_bad_edit(waves, "unknown type 0", brackets, "64 nested brackets");
    char keys[3 * 2049 + 2] = "{";
    for (int i = 1; i <= 3 * 2049; i++) {
        keys[i] = i < 3 * 2049 ? " a,"[(i - 1) % 3] : '}';
    }
    expect_bad_edit(waves, "unknown type 0", keys, "yml:7: a map passes the limit of 2048 keys");
    write_text(waves, "");
    expect_failure(draw(), 1, "row 0 is missing");
    assert_int_equal(unlink(waves), 0);
    expect_failure(draw(), 1, "bg_distortion_table.yml: no such file");
}

static void expect_bad_picture(flwk_png png, const char *message) {
    png.bits = 8;
    png.samples = png.palette = arts[1].picture;
    png.color_count = 16;
    assert_true(write_png_file("hack/BattleBGs/002.png", &png, &(flwk_failure){{0}}));
    expect_failure(draw(), 1, message);
}

TEST(only_the_files_in_use_must_be_sound) {
    save_both();
    assert_int_equal(unlink("hack/enemy_groups.yml") | unlink("hack/BattleBGs/003.png"), 0);
    expect_success(draw());
    expect_failure(run("earthbound", "render", "hack", "--group", "2", "-o", "-"), 1,
                   "enemy_groups.yml: no such file");
    expect_failure(run("earthbound", "render", "hack", "--layers", "2,3", "-o", "-"), 1,
                   "layer 3: BattleBGs/003.png: no such file");
    expect_failure(
        run("earthbound", "render", "hack", "--layers", "2", "-o", "hack/BattleBGs/002.png"), 1,
        "will not overwrite");
    expect_bad_picture((flwk_png){.kind = FLWK_PNG_GREY, .width = 256, .height = 256},
                       "indexed PNG");
    expect_bad_picture((flwk_png){.kind = FLWK_PNG_INDEXED, .width = 256, .height = 224},
                       "it is 256x224");
    expect_bad_picture((flwk_png){.kind = FLWK_PNG_INDEXED, .width = 256, .height = 256},
                       "a depth of 2 ends at 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(a_project_lists_and_draws_as_its_rom_does),
        IN_A_FOLDER(mistakes_in_tables_are_found_by_line),
        IN_A_FOLDER(only_the_files_in_use_must_be_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
