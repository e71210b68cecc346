#include "textures.h"

#define PACK(...) run("texture", "channels", "-o", "out.png", __VA_ARGS__)

static texels in, out;

static void save_pair(const char *path, int bits, const int first[4], const int second[4]) {
    fill(&in, 2, 1, bits, 0);
    put(&in, 0, 0, first[0], first[1], first[2], first[3]);
    put(&in, 1, 0, second[0], second[1], second[2], second[3]);
    save(path, &in);
}

static void expect_packed(outcome result) {
    expect_success(result);
    load("out.png", &out);
}

TEST(greys_shapes_and_constants_go_to_their_channels) {
    save_png("grey.png", (flwk_png){FLWK_PNG_GREY, 2, 1, 8, .samples = (uint8_t[]){7, 200}});
    save_pair("ink.png", 8, (int[]){0, 0, 0, FULL}, (int[]){0, 0, 0, 60 * 257});
    save_pair("blue.png", 8, (int[]){0, 0, FULL, FULL}, (int[]){0, 0, 0, FULL});
    expect_packed(
        PACK("--red", "grey.png", "--green", "ink.png", "--blue", "blue.png", "--alpha", "0.2"));
    assert_int_equal(out.bits, 8);
    expect_texel(&out, 0, 0, 7 * 257, FULL, FULL, 51 * 257);
    expect_texel(&out, 1, 0, 200 * 257, 60 * 257, 0, 51 * 257);

    expect_packed(PACK("--green", "grey.png:invert"));
    expect_texel(&out, 0, 0, 0, 248 * 257, 0, FULL);
}

TEST(chosen_channels_survive_under_zero_alpha) {
    save_pair("a.png", 8, (int[]){200 * 257, 100 * 257, 50 * 257, 0}, (int[]){0, FULL, 0, 257});
    expect_packed(PACK("--red", "a.png:r", "--green", "a.png:green", "--blue", "a.png:b", "--alpha",
                       "a.png:a"));
    assert_memory_equal(out.at, in.at, 2 * sizeof *in.at);
    expect_packed(PACK("--red", "a.png:grey", "--green", "a.png:b:invert", "--alpha", "0"));
    expect_texel(&out, 1, 0, (int)lround(0.7152 * 255) * 257, FULL, 0, 0);
}

TEST(sixteen_bits_are_kept_and_can_be_chosen) {
    save_png("deep.png",
             (flwk_png){FLWK_PNG_GREY, 2, 1, 16, .samples = (uint16_t[]){32768, 32769}});
    save_png("flat.png", (flwk_png){FLWK_PNG_GREY, 2, 1, 8, .samples = (uint8_t[]){1, 255}});
    expect_packed(PACK("--red", "deep.png", "--alpha", "flat.png"));
    expect_texel(&out, 0, 0, 32768, 0, 0, 257);
    expect_texel(&out, 1, 0, 32769, 0, 0, FULL);
    expect_packed(PACK("--red", "deep.png", "--bits", "8"));
    assert_int_equal(out.bits, 8);
    assert_int_equal(out.at[0][0], 128 * 257);
}

TEST(a_picture_that_could_mean_two_things_gets_a_note) {
    save_pair("a.png", 8, (int[]){FULL, FULL, FULL, 200 * 257}, (int[]){0, 0, 0, FULL});
    expect_note(PACK("--red", "a.png"), "its alpha is used; write a.png:grey");
}

TEST(a_name_may_hold_a_colon) {
    save_pair("a:r", 8, (int[]){0, FULL, 0, FULL}, (int[]){0, 0, 0, FULL});
    expect_packed(PACK("--red", "a:r", "--green", "a:r:r"));
    expect_texel(&out, 0, 0, FULL, 0, 0, FULL);
}

TEST(bad_requests_write_nothing) {
    fill(&in, 4, 2, 8, 0);
    save("wide.png", &in);
    fill(&in, 2, 4, 8, 0);
    save("tall.png", &in);
    expect_failure(PACK("--red", "wide.png", "--alpha", "tall.png"), 1,
                   "tall.png is 2x4, but wide.png is 4x2");
    expect_failure(PACK("--red", "wide.png", "--blue", "none.png"), 1, "none.png: no such file");
    expect_failure(PACK("--blue", "wide.png:g", "-o", "./wide.png"), 1, "will not overwrite");
    expect_failure(PACK("--red", "wide.png", "--alpha", "255"), 2, "a number from 0 to 1");
    expect_failure(PACK("--red", "wide.png", "--bits", "12"), 2, "8 or 16");
    expect_failure(PACK("--red", "1"), 2, "name each picture");
    expect_failure(PACK("--red", "wide.png", "tall.png"), 2, "name each picture");
    expect_failure(run("texture", "channels", "--red", "wide.png"), 2, "name the output");
    assert_int_equal(count_files(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(greys_shapes_and_constants_go_to_their_channels),
        IN_A_FOLDER(chosen_channels_survive_under_zero_alpha),
        IN_A_FOLDER(sixteen_bits_are_kept_and_can_be_chosen),
        IN_A_FOLDER(a_picture_that_could_mean_two_things_gets_a_note),
        IN_A_FOLDER(a_name_may_hold_a_colon),
        IN_A_FOLDER(bad_requests_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
