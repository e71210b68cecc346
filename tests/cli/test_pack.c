#include "program.h"
#include "support/examples.h"

#include "support/saving.h"

#include <flarewick/effect.h>

#include <sys/stat.h>

static bytes frames_of(const char *path) {
    return succeed("render", path, "-o", "-", "--size", "64x64", "--times", "0.2,0.7,2.5", "--seed",
                   "7");
}

static void save(const char *path, flwk_png png) {
    assert_true(write_png_file(path, &png, &(flwk_failure){{0}}));
}

static void compare_with_its_pack(const char *path) {
    succeed("pack", path, "-o", "a.flwkpack");
    if (!same(frames_of("a.flwkpack"), frames_of(path))) {
        fail_msg("the pack of %s differs", path);
    }
    expect_same(succeed("inspect", "a.flwkpack", "--seed", "7", "--time", "0.7", "--json"),
                succeed("inspect", path, "--seed", "7", "--time", "0.7", "--json"));
    bytes pack = read_bytes("a.flwkpack");
    assert_null(memmem(pack.text, pack.size, FLWK_ROOT "/", strlen(FLWK_ROOT "/")));
}

TEST(every_example_gives_the_same_frames) {
    for_each_example(compare_with_its_pack);
}

/* Each kind of asset fills its own part of the picture. */
static void write_project(void) {
    assert_true(mkdir("secret", 0777) == 0 && mkdir("secret/fx", 0777) == 0 &&
                mkdir("secret/tex", 0777) == 0);
    static const uint16_t fine[] = {32768, 32800, 32850, 32900};
    static const uint8_t indices[] = {1, 2, 3, 1, 3, 3, 2, 1};
    static const uint8_t palette[][4] = {
        {0, 0, 0, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}, {255, 0, 0, 255}};
    save("secret/tex/é 1.png", (flwk_png){FLWK_PNG_GREY, 2, 2, 16, fine, NULL, 0});
    save("secret/tex/dots.png", (flwk_png){FLWK_PNG_INDEXED, 4, 2, 8, indices, palette, 4});
    write_text("secret/tex/warm.hex", "000000\nff8000\nffff00\n00ff80\n");
    write_text("secret/tex/shard.obj", "v -1 -1 0\nv 0 -1 0\nv 0 0 0\nf 1 2 3\n");
    write_text(
        "secret/tex/spark.flwk",
        "duration = 4\nparam power = 1\nimage cell = \"dots.png\" { rect = vec4(2, 0, 2, 2) }\n"
        "emitter e { rate = 9; life = 1; size = 0.3 * power; origin = on_sphere(1); color = "
        "sample(cell, uv) }\n");
    write_text(
        "secret/fx/a.flwk",
        "duration = 4\nmap fine = \"../tex/é 1.png\"\nimage dots = \"../tex/dots.png\"\n"
        "image warm = \"..\\tex\\warm.hex\"\nmesh shard = \"../tex/shard.obj\"\n"
        "backdrop own { picture = dots; cycle = rotate(1, 3); cycle_every = 10 }\n"
        "backdrop other { picture = dots; palette = warm }\n"
        "layer sky { color = uv.y < 0.3 ? sample(own, uv).rgb : uv.y < 0.6 ? sample(other, uv).rgb"
        " : vec3((sample(fine, uv).r - 0.5) * 400) }\n"
        "object o { mesh = shard; color = #40c0ff }\n"
        "play p = \"../tex/spark.flwk\" { power = 2 }\n");
}

TEST(it_needs_no_sources_and_every_verb_loads_it) {
    write_project();
    bytes frames = frames_of("secret/fx/a.flwk");
    bytes particles = succeed("inspect", "secret/fx/a.flwk", "--time", "1", "--json");
    succeed("pack", "secret/fx/a.flwk", "-o", "any name");
    expect_success(run_with((launch){.program = "rm"}, "-r", "secret"));

    expect_same(frames_of("any name"), frames);
    expect_same(succeed("inspect", "any name", "--time", "1", "--json"), particles);
    succeed("check", "any name");
    succeed("profile", "any name", "--frames", "2", "--size", "8x8");
    succeed("pack", "any name", "-o", "again.flwkpack");
    expect_same(read_bytes("again.flwkpack"), read_bytes("any name"));
}

TEST(the_bytes_do_not_depend_on_where_it_is_made) {
    write_project();
    succeed("pack", "secret/fx/a.flwk", "-o", "a.flwkpack");
    assert_true(rename("secret", "moved") == 0 && chdir("moved/fx") == 0);
    succeed("pack", "a.flwk", "-o", "../../b.flwkpack");
    assert_int_equal(chdir("../.."), 0);
    expect_same(read_bytes("b.flwkpack"), read_bytes("a.flwkpack"));
}

TEST(a_large_picture_is_held_once_and_passes_the_limit_on_text) {
    enum { SIDE = 1100 };
    static uint8_t greys[SIDE * SIDE] = {255};
    save("a.png", (flwk_png){FLWK_PNG_GREY, SIDE, SIDE, 8, greys, NULL, 0});
    write_bytes("copy.png", read_bytes("a.png"));
    write_text("a.flwk", "map a = \"a.png\"\nmap b = \"./a.png\"\nimage c = \"copy.png\"\n"
                         "layer l { color = texel(a, 0).r * texel(b, 0).r * texel(c, 0).r }\n");
    succeed("pack", "a.flwk", "-o", "a.flwkpack");
    assert_in_range(read_bytes("a.flwkpack").size, 4 * sizeof greys, 4 * sizeof greys + 1000);
    expect_pixel(succeed("render", "a.flwkpack", "-o", "-", "--size", "1x1", "--time", "0").text,
                 255, 255, 255, 255, 0);
    expect_failure(run("fmt", "a.flwkpack"), 1, "it is a pack");

    assert_int_equal(truncate("a.flwk", FLWK_MAX_TEXT_BYTES + 1), 0);
    expect_failure(run("check", "a.flwk"), 1, "4 MiB");
}

TEST(refusals_are_clear_and_lose_nothing) {
    write_project();
    succeed("pack", "secret/fx/a.flwk", "-o", "a.flwkpack");
    bytes pack = read_bytes("a.flwkpack");
    expect_failure(run("fmt", "a.flwkpack"), 1, "it is a pack");
    expect_failure(run("pack", "secret/fx/a.flwk"), 2, "name the output");
    expect_failure(run("pack", "secret/fx/a.flwk", "-o", "b.flwk"), 2, "effect.flwkpack");
    expect_failure(run("pack", "secret/fx/a.flwk", "-o", "secret/tex/dots.png"), 1,
                   "will not overwrite");
    expect_failure(
        run_with((launch){.file_size_limit = 100}, "pack", "secret/fx/a.flwk", "-o", "a.flwkpack"),
        1, "a.flwkpack");
    assert_int_equal(remove("secret/tex/é 1.png"), 0);
    expect_failure(run("pack", "secret/fx/a.flwk", "-o", "a.flwkpack"), 1,
                   "é 1.png': no such file");
    expect_same(read_bytes("a.flwkpack"), pack);
    assert_int_equal(count_files(), 2);

    write_text("b.flwk", "play p = \"a.flwkpack\"\n");
    expect_failure(run("check", "b.flwk"), 1, "cannot play 'a.flwkpack': it is a pack");
    write_bytes("cut.flwkpack", (bytes){pack.text, pack.size / 2});
    expect_failure(run("render", "cut.flwkpack", "-o", "a.gif"), 1,
                   "cut.flwkpack: error: the pack is damaged");
    write_text("foreign.flwkpack", "<html>Not found</html>");
    expect_failure(run("check", "foreign.flwkpack"), 1, "not a flarewick pack");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(every_example_gives_the_same_frames),
        IN_A_FOLDER(it_needs_no_sources_and_every_verb_loads_it),
        IN_A_FOLDER(the_bytes_do_not_depend_on_where_it_is_made),
        IN_A_FOLDER(a_large_picture_is_held_once_and_passes_the_limit_on_text),
        IN_A_FOLDER(refusals_are_clear_and_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
