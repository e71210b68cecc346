/* Pictures for the tests of `flarewick texture`, in 16-bit terms whatever the file's depth. */
#ifndef FLWK_TESTS_CLI_TEXTURES_H
#define FLWK_TESTS_CLI_TEXTURES_H

#include "program.h"
#include "support/saving.h"

enum { FULL = 65535, MOST_PIXELS = 256 * 256 };

typedef struct texels {
    int width, height, bits;
    uint16_t at[MOST_PIXELS][4];
} texels;

static inline void put(texels *picture, int x, int y, int red, int green, int blue, int alpha) {
    memcpy(picture->at[y * picture->width + x], (uint16_t[]){red, green, blue, alpha}, 8);
}

static inline void put_grey(texels *picture, int x, int y, int grey) {
    put(picture, x, y, grey, grey, grey, FULL);
}

static inline int get(const texels *picture, int x, int y, int channel) {
    return picture->at[y * picture->width + x][channel];
}

/* One opaque grey all over. */
static inline void fill(texels *picture, int width, int height, int bits, int grey) {
    picture->width = width;
    picture->height = height;
    picture->bits = bits;
    for (int i = 0; i < width * height; i++) {
        put_grey(picture, i, 0, grey);
    }
}

static inline void save_png(const char *path, flwk_png png) {
    flwk_failure failure = {0};
    write_png_file(path, &png, &failure);
    assert_string_equal(failure.message, "");
}

static inline void save(const char *path, const texels *picture) {
    static uint8_t narrow[MOST_PIXELS][4];
    for (int i = 0; i < picture->width * picture->height * 4; i++) {
        narrow[i / 4][i % 4] = (uint8_t)(picture->at[i / 4][i % 4] >> 8);
    }
    save_png(path, (flwk_png){FLWK_PNG_RGBA, picture->width, picture->height, picture->bits,
                              .samples = picture->bits == 16 ? (const void *)picture->at : narrow});
}

static inline void load(const char *path, texels *picture) {
    flwk_picture file;
    flwk_failure failure = {0};
    assert_true(flwk_read_picture(path, &file, &failure));
    assert_in_range(file.width * file.height, 1, MOST_PIXELS);
    fill(picture, (int)file.width, (int)file.height, file.bits, 0);
    for (size_t i = 0; i < (size_t)file.width * file.height * 4; i++) {
        picture->at[i / 4][i % 4] =
            file.bits == 16 ? ((uint16_t *)file.pixels)[i] : ((uint8_t *)file.pixels)[i] * 257;
    }
    free(file.pixels);
}

static inline void expect_texel(const texels *picture, int x, int y, int red, int green, int blue,
                                int alpha) {
    const int expected[] = {red, green, blue, alpha};
    for (int channel = 0; channel < 4; channel++) {
        assert_int_equal(get(picture, x, y, channel), expected[channel]);
    }
}

static inline void expect_note(outcome result, const char *words) {
    assert_int_equal(result.status, 0);
    expect_within(result.err.text, words);
}

#endif
