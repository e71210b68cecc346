#include "media/support.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <png.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>

/* ---- Files ---- */

int enter_folder(void **state) {
    *state = strdup("/tmp/flarewick-media-XXXXXX");
    return *state && mkdtemp(*state) ? chdir(*state) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int leave_folder(void **state) {
    int result = chdir("/") | nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

int count_entries(const char *folder) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, NULL);
    assert_true(count >= 2);
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free((void *)entries);
    return count - 2;
}

void put_file(const char *path, const void *bytes, size_t size) {
    int descriptor = creat(path, 0666);
    assert_int_equal(write(descriptor, bytes, size), size);
    close(descriptor);
}

uint8_t *get_file(const char *path, size_t *size) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    *size = (size_t)status.st_size;
    uint8_t *bytes = calloc(*size + 1, 1);
    int descriptor = open(path, O_RDONLY);
    assert_int_equal(read(descriptor, bytes, *size), *size);
    close(descriptor);
    return bytes;
}

void put_text(const char *path, const char *text) {
    put_file(path, text, strlen(text));
}

void assert_file_holds(const char *path, const char *text) {
    size_t size;
    uint8_t *bytes = get_file(path, &size);
    assert_string_equal((char *)bytes, text);
    free(bytes);
}

void assert_mentions(const flwk_failure *failure, const char *words) {
    if (!strstr(failure->message, words)) {
        fail_msg("\"%s\" lacks \"%s\"", failure->message, words);
    }
}

/* ---- Frames ---- */

void paint_noise(int x, int y, int frame, uint8_t rgba[4]) {
    int step = frame / 2 * 3 % 11;
    bool in_patch = x > step && x < step + 6 && y > step / 2 && y < step / 2 + 5;
    uint32_t hash = (uint32_t)(x + y * 1009 + (in_patch ? step + 1 : 0) * 100003) * 0x9e3779b1U;
    hash = (hash ^ hash >> 15) * 0x85ebca6bU;
    memcpy(rgba, &hash, 4);
    rgba[3] = x % 5 == 0 ? 0 : rgba[3];
}

flwk_movie_desc describe(const char *path, int width, int height, int frame_count, double fps) {
    flwk_movie_desc desc = flwk_movie_defaults();
    desc.path = path;
    desc.width = width;
    desc.height = height;
    desc.frame_count = frame_count;
    desc.fps = fps;
    return desc;
}

static size_t frame_size(const flwk_movie_desc *desc) {
    return (size_t)desc->width * (size_t)desc->height * 4;
}

uint8_t *paint_frames(const flwk_movie_desc *desc, paint_fn *paint) {
    uint8_t *frames = calloc((size_t)desc->frame_count, frame_size(desc));
    int area = desc->width * desc->height;
    for (int i = 0; i < area * desc->frame_count; i++) {
        paint(i % desc->width, i % area / desc->width, i / area, frames + (size_t)i * 4);
    }
    return frames;
}

bool try_movie(const flwk_movie_desc *desc, paint_fn *paint, flwk_failure *failure) {
    flwk_movie *movie = flwk_movie_open(desc, failure);
    if (!movie) {
        return false;
    }
    uint8_t *frames = paint_frames(desc, paint);
    bool added = true;
    for (int i = 0; added && i < desc->frame_count; i++) {
        added = flwk_movie_add(movie, frames + (size_t)i * frame_size(desc), failure);
    }
    free(frames);
    if (!added) {
        flwk_movie_abandon(movie);
    }
    return added && flwk_movie_finish(movie, failure);
}

void write_movie(const flwk_movie_desc *desc, paint_fn *paint) {
    flwk_failure failure = {0};
    if (!try_movie(desc, paint, &failure)) {
        fail_msg("%s", failure.message);
    }
}

void assert_frames(uint8_t *frames, const flwk_movie_desc *desc, paint_fn *paint, int tolerance) {
    uint8_t *expected = paint_frames(desc, paint);
    for (size_t i = 0; i < frame_size(desc) * (size_t)desc->frame_count; i++) {
        if (abs(frames[i] - expected[i]) > tolerance) {
            fail_msg("byte %zu of %s is %d, not %d", i, desc->path, frames[i], expected[i]);
        }
    }
    free(expected);
    free(frames);
}

/* ---- Decoders ---- */

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

/* With no jump set, libpng aborts on a bad file, which fails the test. */
flwk_picture read_picture(const char *path) {
    flwk_picture picture;
    flwk_failure failure = {0};
    if (!flwk_read_picture(path, &picture, &failure)) {
        fail_msg("%s: %s", path, failure.message);
    }
    return picture;
}

void assert_refused(const char *path, const char *reason) {
    flwk_picture picture;
    flwk_failure failure = {0};
    assert_false(flwk_read_picture(path, &picture, &failure));
    assert_null(picture.pixels);
    assert_mentions(&failure, reason);
}

flwk_picture decode_with_libpng(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        png_set_swap(png);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    flwk_picture picture = {png_get_image_width(png, info), png_get_image_height(png, info),
                            png_get_bit_depth(png, info), .pixels = NULL};
    size_t stride = png_get_rowbytes(png, info);
    picture.pixels = malloc(stride * picture.height);
    for (size_t row = 0; row < (size_t)passes * picture.height; row++) {
        png_read_row(png, (uint8_t *)picture.pixels + row % picture.height * stride, NULL);
    }
    png_read_end(png, NULL);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return picture;
}

/* Runs a command whose words have one space between them, and gives its output. */
static uint8_t *run(char *command, size_t *size) {
    char *words[32] = {command};
    for (int count = 0; command; count++) {
        words[count] = strsep(&command, " ");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "printed", O_WRONLY | O_CREAT, 0600);
    pid_t process = 0;
    int status = -1;
    assert_int_equal(posix_spawnp(&process, words[0], &actions, NULL, words, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    waitpid(process, &status, 0);
    assert_int_equal(status, 0);
    uint8_t *printed = get_file("printed", size);
    unlink("printed");
    return printed;
}

uint8_t *decode_with_ffmpeg(const flwk_movie_desc *desc) {
    /* ffmpeg's own VP9 decoder ignores alpha. */
    char command[256];
    snprintf(command, sizeof command,
             "ffmpeg -nostdin -v error %s-i file:%s -vsync passthrough -sws_flags "
             "accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -",
             strstr(desc->path, ".webm") ? "-c:v libvpx-vp9 " : "", desc->path);
    size_t size;
    uint8_t *frames = run(command, &size);
    assert_int_equal(size, frame_size(desc) * (size_t)desc->frame_count);
    return frames;
}

char *probe(const char *path, const char *entries) {
    char command[256];
    snprintf(command, sizeof command, "ffprobe -v error -show_entries %s -of %s file:%s", entries,
             "default=noprint_wrappers=1:nokey=1", path);
    size_t size;
    char *values = (char *)run(command, &size);
    for (size_t i = 0; i < size; i++) {
        if (values[i] == '\n') {
            values[i] = i + 1 < size ? ',' : '\0';
        }
    }
    return values;
}
