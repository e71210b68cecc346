#include "media/support.h"

#include "media/input.h"

#include <flarewick/effect.h>

#include <glob.h>
#include <sys/stat.h>
#include <turbojpeg.h>
#include <webp/encode.h>

enum { WIDTH = 40, HEIGHT = 24 };

static size_t compare_with_libpng(const char *pattern) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        flwk_picture ours = read_picture(found.gl_pathv[i]);
        flwk_picture theirs = decode_with_libpng(found.gl_pathv[i]);
        size_t size = (size_t)theirs.width * theirs.height * (size_t)(theirs.bits / 2);
        if (ours.width != theirs.width || ours.height != theirs.height ||
            ours.bits != theirs.bits || memcmp(ours.pixels, theirs.pixels, size) != 0) {
            fail_msg("%s differs", found.gl_pathv[i]);
        }
        free(ours.pixels);
        free(theirs.pixels);
    }
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(every_shared_png_reads_as_libpng_reads_it) {
    skip_without_shared_files();
    assert_int_equal(compare_with_libpng(SHARED_FILES "/png/*.png"), 161);
    assert_true(compare_with_libpng(SHARED_FILES "/*/*.png") > 161);
}

TEST(every_shared_jpeg_is_close_to_what_ffmpeg_reads) {
    skip_without_shared_files();
    glob_t found;
    assert_int_equal(glob(SHARED_FILES "/*/*.jpg", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        flwk_picture ours = read_picture(found.gl_pathv[i]);
        assert_int_equal(symlink(found.gl_pathv[i], "in.jpg"), 0);
        flwk_movie_desc desc = describe("in.jpg", (int)ours.width, (int)ours.height, 1, 1);
        uint8_t *theirs = decode_with_ffmpeg(&desc);
        double error = 0;
        size_t size = (size_t)ours.width * ours.height * 4;
        for (size_t at = 0; at < size; at++) {
            error += abs(((uint8_t *)ours.pixels)[at] - theirs[at]);
        }
        assert_near(error / (double)size, 0, 1);
        unlink("in.jpg");
        free(theirs);
        free(ours.pixels);
    }
    globfree(&found);
}

static void paint_ramp(int x, int y, int frame, uint8_t rgba[4]) {
    (void)frame;
    memcpy(rgba, (uint8_t[]){(uint8_t)(x * 5), (uint8_t)(y * 9), 100, 255}, 4);
}

static void paint_grey(int x, int y, int frame, uint8_t rgba[4]) {
    (void)frame;
    memset(rgba, x * 3 + y * 2, 3);
    rgba[3] = 255;
}

/* Inks, inverted as JPEG stores them, and the colours that they print. */
static void paint_inks(int x, int y, int frame, uint8_t inks[4]) {
    (void)y, (void)frame;
    memcpy(inks, (uint8_t[]){255, (uint8_t)(x * 4), 0, 128}, 4);
}

static void paint_printed(int x, int y, int frame, uint8_t rgba[4]) {
    (void)y, (void)frame;
    memcpy(rgba, (uint8_t[]){128, (uint8_t)(x * 2), 0, 255}, 4);
}

static void write_jpeg(const flwk_movie_desc *desc, paint_fn *paint, int format, int sampling,
                       int flags) {
    uint8_t *pixels = paint_frames(desc, paint), *bytes = NULL;
    unsigned long size = 0;
    tjhandle jpeg = tjInitCompress();
    assert_false(tjCompress2(jpeg, pixels, desc->width, 0, desc->height, format, &bytes, &size,
                             sampling, 100, flags));
    put_file(desc->path, bytes, size);
    tjFree(bytes);
    tjDestroy(jpeg);
    free(pixels);
}

TEST(jpegs_of_every_kind_read_whatever_their_name) {
    flwk_movie_desc desc = describe("misnamed.png", WIDTH, HEIGHT, 1, 1);
    write_jpeg(&desc, paint_ramp, TJPF_RGBA, TJSAMP_444, TJFLAG_PROGRESSIVE);
    assert_frames(read_picture(desc.path).pixels, &desc, paint_ramp, 3);
    write_jpeg(&desc, paint_grey, TJPF_RGBA, TJSAMP_GRAY, 0);
    assert_frames(read_picture(desc.path).pixels, &desc, paint_grey, 3);
    write_jpeg(&desc, paint_inks, TJPF_CMYK, TJSAMP_444, 0);
    assert_frames(read_picture(desc.path).pixels, &desc, paint_printed, 3);
}

TEST(colour_under_zero_alpha_survives_saving_and_loading) {
    const char *paths[] = {"a.png", "a.webp"};
    for (size_t i = 0; i < FLWK_COUNT(paths); i++) {
        flwk_movie_desc desc = describe(paths[i], WIDTH, HEIGHT, 1, 1);
        write_movie(&desc, paint_noise);
        assert_frames(read_picture(desc.path).pixels, &desc, paint_noise, 0);
    }
}

TEST(a_lossy_webp_reads) {
    flwk_movie_desc desc = describe("a.webp", WIDTH, HEIGHT, 1, 1);
    uint8_t *pixels = paint_frames(&desc, paint_grey), *bytes;
    size_t size = WebPEncodeRGBA(pixels, WIDTH, HEIGHT, WIDTH * 4, 100, &bytes);
    put_file(desc.path, bytes, size);
    assert_frames(read_picture(desc.path).pixels, &desc, paint_grey, 4);
    WebPFree(bytes);
    free(pixels);
}

static void write_sample(const char *path, int width, int height) {
    flwk_movie_desc desc = describe(path, width, height, 1, 1);
    if (strstr(path, ".jpg")) {
        write_jpeg(&desc, paint_noise, TJPF_RGBA, TJSAMP_420, 0);
    } else {
        write_movie(&desc, paint_noise);
    }
}

static const char *const samples[] = {"a.png", "a.jpg", "a.webp", "a.gif"};

TEST(a_picture_cut_short_anywhere_is_refused) {
    for (size_t i = 0; i < FLWK_COUNT(samples); i++) {
        write_sample(samples[i], 12, 9);
        struct stat status;
        assert_int_equal(stat(samples[i], &status), 0);
        /* The last 4 bytes can be spared: a PNG ends with the checksum of an empty chunk. */
        for (off_t size = status.st_size - 5; size >= 12; size--) {
            assert_int_equal(truncate(samples[i], size), 0);
            assert_refused(samples[i], "cut short");
        }
    }
}

TEST(a_damaged_picture_reads_or_gives_a_reason) {
    unsigned seed = 1;
    for (size_t i = 0; i < FLWK_COUNT(samples); i++) {
        write_sample(samples[i], 12, 9);
        for (int trial = 0; trial < 200; trial++) {
            size_t size;
            uint8_t *bytes = get_file(samples[i], &size);
            bytes[(size_t)rand_r(&seed) % size] ^= (uint8_t)(1 << trial % 8);
            put_file("damaged", bytes, size);
            free(bytes);
            flwk_picture picture;
            flwk_failure failure = {0};
            bool read = flwk_read_picture("damaged", &picture, &failure);
            assert_int_equal(read, failure.message[0] == '\0');
            assert_int_equal(read, picture.pixels != NULL);
            free(picture.pixels);
        }
    }
}

static void *never_lend(void *user, uint32_t width, uint32_t height, int bits) {
    (void)user, (void)bits;
    fail_msg("asked for %ux%u pixels", width, height);
    return NULL;
}

TEST(a_picture_past_the_limit_is_refused_before_memory_is_taken) {
    for (size_t i = 0; i < FLWK_COUNT(samples); i++) {
        write_sample(samples[i], FLWK_MAX_TEXTURE_SIDE, 1);
        free(read_picture(samples[i]).pixels);
        write_sample(samples[i], 1, FLWK_MAX_TEXTURE_SIDE + 1);
        flwk_failure failure = {0};
        assert_false(
            flwk_read_picture_into(samples[i], (flwk_lender){.pixels = never_lend}, &failure));
        assert_mentions(&failure, "1x8193");
    }
}

TEST(what_is_not_a_picture_gets_a_reason) {
    assert_refused("missing.png", "no such file");
    assert_refused(".", "folder");
    assert_int_equal(mkfifo("pipe.png", 0600), 0);
    assert_refused("pipe.png", "pipe");
    put_file("empty.png", "", 0);
    assert_refused("empty.png", "empty");
    put_file("text.png", "hello", 5);
    assert_refused("text.png", "not a PNG, JPEG, WebP or GIF");
    flwk_movie_desc desc = describe("moving.webp", 8, 8, 3, 30);
    write_movie(&desc, paint_noise);
    assert_refused(desc.path, "animated");
}

TEST(a_whole_file_reads_up_to_its_limit) {
    put_file("a.txt", "ab\0cd", 5);
    size_t size;
    flwk_failure failure = {0};
    char *bytes = flwk_read_file("a.txt", 5, &size, &failure);
    assert_int_equal(size, 5);
    assert_memory_equal(bytes, "ab\0cd", 6);
    free(bytes);
    assert_null(flwk_read_file("a.txt", 4, &size, &failure));
    assert_mentions(&failure, "the limit is 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(every_shared_png_reads_as_libpng_reads_it),
        IN_FOLDER(every_shared_jpeg_is_close_to_what_ffmpeg_reads),
        IN_FOLDER(jpegs_of_every_kind_read_whatever_their_name),
        IN_FOLDER(colour_under_zero_alpha_survives_saving_and_loading),
        IN_FOLDER(a_lossy_webp_reads),
        IN_FOLDER(a_picture_cut_short_anywhere_is_refused),
        IN_FOLDER(a_damaged_picture_reads_or_gives_a_reason),
        IN_FOLDER(a_picture_past_the_limit_is_refused_before_memory_is_taken),
        IN_FOLDER(what_is_not_a_picture_gets_a_reason),
        IN_FOLDER(a_whole_file_reads_up_to_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
