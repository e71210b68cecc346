#include "media/support.h"

#include "media/gif_reader.h"

#include <gif_lib.h>

static const GifColorType colors[4] = {{10, 20, 30}, {200, 0, 0}, {10, 20, 30}, {0, 0, 200}};

static GifFileType *start_gif(int width, int height) {
    int error;
    GifFileType *gif = EGifOpenFileName("a.gif", false, &error);
    ColorMapObject *map = GifMakeMapObject(4, colors);
    EGifSetGifVersion(gif, true);
    assert_true(EGifPutScreenDesc(gif, width, height, 2, 0, map));
    GifFreeMapObject(map);
    return gif;
}

/* `digits` are the indices, in the order that the file stores them. */
static void add_frame(GifFileType *gif, flwk_area area, GraphicsControlBlock control,
                      bool interlaced, const char *digits) {
    GifByteType extension[4];
    assert_true(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE,
                                 (int)EGifGCBToExtension(&control, extension), extension));
    assert_true(EGifPutImageDesc(gif, (int)area.x, (int)area.y, (int)area.width, (int)area.height,
                                 interlaced, NULL));
    for (; *digits; digits++) {
        assert_true(EGifPutPixel(gif, (GifPixelType)(*digits - '0')));
    }
}

static void finish_gif(GifFileType *gif) {
    int error;
    assert_true(EGifCloseFile(gif, &error));
}

static flwk_picture read_one_frame(int width, int height, flwk_area area, int clear,
                                   bool interlaced, const char *digits) {
    GifFileType *gif = start_gif(width, height);
    add_frame(gif, area, (GraphicsControlBlock){.TransparentColor = clear}, interlaced, digits);
    finish_gif(gif);
    flwk_picture picture = read_picture("a.gif");
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++) {
        assert_memory_equal((uint8_t *)picture.pixels + i * 4, picture.palette[picture.indices[i]],
                            4);
    }
    return picture;
}

TEST(a_frame_keeps_its_indices_and_its_palette) {
    flwk_picture picture = read_one_frame(2, 2, (flwk_area){0, 0, 2, 2}, 1, false, "2013");
    assert_memory_equal(picture.indices, "\2\0\1\3", 4);
    assert_int_equal(picture.color_count, 4);
    assert_memory_equal(picture.palette, "\x0a\x14\x1e\xff\xc8\0\0\0\x0a\x14\x1e\xff\0\0\xc8\xff",
                        16);
    free(picture.pixels);
}

TEST(interlaced_rows_find_their_places) {
    flwk_picture picture = read_one_frame(1, 9, (flwk_area){0, 0, 1, 9}, -1, true, "001223333");
    assert_memory_equal(picture.indices, "\0\3\2\3\1\3\2\3\0", 9);
    free(picture.pixels);
}

TEST(what_a_frame_leaves_bare_is_transparent) {
    flwk_picture picture = read_one_frame(2, 2, (flwk_area){1, 1, 2, 1}, -1, false, "13");
    assert_int_equal(picture.width, 3);
    assert_memory_equal(picture.indices, "\4\4\4\4\1\3", 6);
    assert_int_equal(picture.color_count, 5);
    assert_int_equal(picture.palette[4][3], 0);
    free(picture.pixels);
}

typedef struct viewer {
    uint8_t *frames;
    size_t count;
    double starts[8];
} viewer;

static bool keep_frame(const flwk_picture *canvas, flwk_area drawn, double start, void *user) {
    viewer *self = user;
    size_t size = (size_t)canvas->width * canvas->height * 4;
    assert_true(drawn.x + drawn.width <= canvas->width && self->count < FLWK_COUNT(self->starts));
    self->frames = self->frames ? self->frames : calloc(FLWK_COUNT(self->starts), size);
    memcpy(self->frames + self->count * size, canvas->pixels, size);
    self->starts[self->count++] = start;
    return true;
}

static viewer play(const char *path) {
    viewer self = {0};
    flwk_failure failure = {0};
    assert_true(flwk_read_gif_frames(path, keep_frame, &self, &failure));
    return self;
}

TEST(frames_are_disposed_of_as_they_ask) {
    GifFileType *gif = start_gif(3, 1);
    add_frame(gif, (flwk_area){0, 0, 3, 1}, (GraphicsControlBlock){DISPOSE_DO_NOT, false, 5, -1},
              false, "111");
    add_frame(gif, (flwk_area){0, 0, 2, 1}, (GraphicsControlBlock){DISPOSE_PREVIOUS, false, 0, 3},
              false, "03");
    add_frame(gif, (flwk_area){1, 0, 1, 1},
              (GraphicsControlBlock){DISPOSE_BACKGROUND, false, 7, -1}, false, "0");
    add_frame(gif, (flwk_area){2, 0, 2, 2}, (GraphicsControlBlock){0, false, 7, -1}, false, "0111");
    finish_gif(gif);
    viewer seen = play("a.gif");
    static const uint8_t reds[] = {200, 200, 200, 10, 200, 200, 200, 10, 200, 200, 0, 10};
    assert_int_equal(seen.count, 4);
    for (size_t i = 0; i < sizeof reds; i++) {
        assert_int_equal(seen.frames[i * 4], reds[i]);
    }
    assert_near(seen.starts[3], 5 + 10 + 7, 0);
    free(seen.frames);
}

TEST(the_shared_gif_plays_as_ffmpeg_plays_it) {
    skip_without_shared_files();
    assert_int_equal(symlink(SHARED_FILES "/pixelart/waterfall-middle.gif", "in.gif"), 0);
    flwk_picture first = read_picture("in.gif");
    flwk_movie_desc desc = describe("in.gif", (int)first.width, (int)first.height, 5, 1);
    uint8_t *theirs = decode_with_ffmpeg(&desc);
    viewer seen = play("in.gif");
    size_t size = (size_t)first.width * first.height * 4;
    assert_int_equal(seen.count, 5);
    assert_memory_equal(first.pixels, theirs, size);
    assert_memory_equal(seen.frames, theirs, size * 5);
    free(seen.frames);
    free(theirs);
    free(first.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_frame_keeps_its_indices_and_its_palette),
        IN_FOLDER(interlaced_rows_find_their_places),
        IN_FOLDER(what_a_frame_leaves_bare_is_transparent),
        IN_FOLDER(frames_are_disposed_of_as_they_ask),
        IN_FOLDER(the_shared_gif_plays_as_ffmpeg_plays_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
