#include "media/support.h"

#include "media/paths.h"
#include "support/saving.h"

#include <glob.h>
#include <png.h>

static void save(const char *path, flwk_png png) {
    flwk_failure failure = {0};
    assert_true(write_png_file(path, &png, &failure));
}

/* Gives whether the file is indexed. */
static bool compare_indices_with_libpng(const char *path) {
    FILE *file = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    flwk_picture ours = read_picture(path);
    bool is_indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    assert_int_equal(ours.indices != NULL, is_indexed);
    png_colorp colors;
    int count = 0;
    if (ours.indices && png_get_PLTE(png, info, &colors, &count)) {
        for (int i = 0; i < count; i++) {
            assert_memory_equal(ours.palette[i], &colors[i], 3);
        }
        for (size_t y = 0; y < ours.height; y++) {
            assert_memory_equal(ours.indices + y * ours.width, png_get_rows(png, info)[y],
                                ours.width);
        }
    }
    assert_int_equal(ours.color_count, count);
    free(ours.pixels);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return is_indexed;
}

TEST(every_shared_png_has_the_indices_that_libpng_finds) {
    skip_without_shared_files();
    glob_t found;
    assert_int_equal(glob(SHARED_FILES "/png/*.png", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        /* The suite's names give the colour type. */
        assert_int_equal(compare_indices_with_libpng(found.gl_pathv[i]),
                         flwk_file_name(found.gl_pathv[i])[4] == '3');
    }
    globfree(&found);
}

TEST(equal_entries_keep_their_indices_through_saving_and_loading) {
    const uint8_t palette[6][4] = {{1, 2, 3, 255}, {200, 100, 50, 0}, {9, 8, 7, 255},
                                   {0, 0, 0, 128}, {4, 5, 6, 255},    {9, 8, 7, 255}};
    const uint8_t indices[] = {5, 2, 1, 3, 2, 5};
    save("a.png", (flwk_png){FLWK_PNG_INDEXED, 3, 2, 8, indices, palette, 6});
    assert_true(compare_indices_with_libpng("a.png"));
    flwk_picture read = read_picture("a.png");
    assert_memory_equal(read.indices, indices, sizeof indices);
    assert_memory_equal(read.palette, palette, sizeof palette);
    assert_memory_equal((uint8_t *)read.pixels + 8, palette[1], 4);
    free(read.pixels);
}

TEST(an_index_past_the_palette_is_black) {
    save("a.png", (flwk_png){FLWK_PNG_INDEXED, 2, 1, 8, (uint8_t[]){0, 3}, "\1\2\3\4", 1});
    flwk_picture read = read_picture("a.png");
    assert_int_equal(read.color_count, 4);
    assert_memory_equal(read.pixels, "\1\2\3\4\0\0\0\xff", 8);
    free(read.pixels);
}

static int sample_of(const void *samples, int bits, int at) {
    return bits == 16 ? ((const uint16_t *)samples)[at] : ((const uint8_t *)samples)[at];
}

TEST(libpng_reads_back_every_kind_and_depth) {
    enum { WIDTH = 13, HEIGHT = 40, COUNT = WIDTH * HEIGHT };
    static const struct {
        flwk_png_kind kind;
        int samples, places[4];
    } kinds[] = {{FLWK_PNG_GREY, 1, {0, 0, 0, -1}},
                 {FLWK_PNG_GREY_ALPHA, 2, {0, 0, 0, 1}},
                 {FLWK_PNG_RGBA, 4, {0, 1, 2, 3}}};
    uint16_t samples[COUNT * 4];
    unsigned seed = 1;
    for (int i = 0; i < COUNT * 4; i++) {
        samples[i] = (uint16_t)(i % 200 < 100 ? rand_r(&seed) : i * 37);
    }
    for (size_t trial = 0; trial < FLWK_COUNT(kinds) * 2; trial++) {
        int bits = trial % 2 ? 16 : 8;
        save("a.png", (flwk_png){kinds[trial / 2].kind, WIDTH, HEIGHT, bits, .samples = samples});
        flwk_picture theirs = decode_with_libpng("a.png");
        assert_int_equal(theirs.bits, bits);
        for (int i = 0; i < COUNT * 4; i++) {
            int place = kinds[trial / 2].places[i % 4];
            assert_int_equal(
                sample_of(theirs.pixels, bits, i),
                place < 0 ? (1 << bits) - 1
                          : sample_of(samples, bits, i / 4 * kinds[trial / 2].samples + place));
        }
        free(theirs.pixels);
    }
}

TEST(colours_run_from_bright_to_dark_and_clear_ones_are_one) {
    const uint8_t pixels[][4] = {{0, 0, 255, 255}, {9, 9, 9, 0},     {0, 255, 0, 255},
                                 {0, 0, 0, 255},   {255, 0, 0, 255}, {255, 1, 255, 0},
                                 {0, 255, 0, 255}};
    uint8_t palette[FLWK_MAX_COLORS][4], indices[7];
    assert_int_equal(flwk_index_colors(pixels[0], 7, 5, palette, indices), 5);
    assert_memory_equal(indices, ((uint8_t[]){2, 4, 0, 3, 1, 4, 0}), 7);
    assert_memory_equal(palette[0], pixels[2], 4);
    assert_memory_equal(palette[4], "\0\0\0\0", 4);
    assert_int_equal(flwk_index_colors(pixels[0], 7, 4, palette, indices), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(every_shared_png_has_the_indices_that_libpng_finds),
        IN_FOLDER(equal_entries_keep_their_indices_through_saving_and_loading),
        IN_FOLDER(an_index_past_the_palette_is_black),
        IN_FOLDER(libpng_reads_back_every_kind_and_depth),
        IN_FOLDER(colours_run_from_bright_to_dark_and_clear_ones_are_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
