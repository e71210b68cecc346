/* Libraries decode pictures, but the indices of a PNG and the frames of a GIF are laid out here. */
#include "driver.h"

#include "base/crc32.h"
#include "media/gif_reader.h"
#include "media/movie.h"
#include "support/saving.h"

#include <endian.h>

enum { SIDE = 6, MOST_PIXELS = 1 << 16 };

static void add_saved(const char *name) {
    size_t size;
    char *bytes = read_whole(scratch_path(name), &size);
    add_seed(bytes, size);
    free(bytes);
}

static void add_movie(const char *name, int frames) {
    flwk_failure failure = {{0}};
    flwk_movie_desc desc = flwk_movie_defaults();
    desc.path = scratch_path(name);
    desc.width = desc.height = SIDE;
    desc.frame_count = frames;
    flwk_movie *movie = flwk_movie_open(&desc, &failure);
    for (int frame = 0; movie && frame < frames; frame++) {
        uint8_t pixels[SIDE * SIDE][4] = {{0}};
        memset(pixels[7 * frame], 255 - frame, 8 * sizeof *pixels);
        require(flwk_movie_add(movie, *pixels, &failure));
    }
    require(movie && flwk_movie_finish(movie, &failure));
    add_saved(name);
}

void add_seeds(void) {
    static const uint8_t palette[][4] = {{0}, {255, 128, 0, 255}, {9, 9, 9, 99}};
    static const uint8_t indices[SIDE * SIDE] = {1, 2, [20] = 2};
    flwk_png png = {FLWK_PNG_INDEXED, SIDE, SIDE, 8, indices, palette, FLWK_COUNT(palette)};
    require(write_png_file(scratch_path("indexed.png"), &png, &(flwk_failure){{0}}));
    add_saved("indexed.png");
    add_movie("a.gif", 3);
    add_movie("a.png", 1);
}

/* Each chunk is a length, a type, its data and a checksum. */
static void mend_checksums(uint8_t *png, size_t size) {
    for (size_t at = 8; at + 12 <= size;) {
        uint32_t length;
        memcpy(&length, png + at, sizeof length);
        length = be32toh(length);
        if (length > size - at - 12) {
            return;
        }
        memcpy(png + at + 8 + length, &(uint32_t){htobe32(flwk_crc32(png + at + 4, length + 4))},
               4);
        at += 12 + length;
    }
}

static bool check_frame(const flwk_picture *canvas, flwk_area drawn, double start, void *last) {
    require(drawn.x + drawn.width <= canvas->width && drawn.y + drawn.height <= canvas->height);
    require(start > *(double *)last);
    *(double *)last = start;
    return true;
}

static void *note_size(void *pixels, uint32_t width, uint32_t height, int bits) {
    (void)bits;
    *(size_t *)pixels = (size_t)width * height;
    return NULL;
}

void try_input(const uint8_t *bytes, size_t size) {
    uint8_t *mended = malloc(size + 1);
    require(mended);
    memcpy(mended, bytes, size);
    if (size > 0 && bytes[0] == 0x89) {
        mend_checksums(mended, size);
    }
    const char *path = save_scratch("picture", mended, size);
    free(mended);
    /* A large picture would only be slow. */
    size_t pixels = 0;
    flwk_read_picture_into(path, (flwk_lender){note_size, NULL, &pixels}, &(flwk_failure){{0}});
    if (pixels <= MOST_PIXELS) {
        try_picture(path);
        flwk_failure failure = {{0}};
        bool played = flwk_read_gif_frames(path, check_frame, &(double){-1}, &failure);
        require(played == !failure.message[0]);
    }
}
