/* Frames stream through the encoders, on any number of threads. */
#include "media/support.h"

#include <sys/resource.h>
#include <sys/wait.h>

enum { SIDE = 48 };

/* Noise, so that no format can keep it in a small space. */
static bool stream_noise(const flwk_movie_desc *desc) {
    static uint8_t rgba[SIDE * SIDE * 4];
    unsigned seed = 1;
    flwk_failure failure = {0};
    flwk_movie *movie = flwk_movie_open(desc, &failure);
    bool ok = movie != NULL;
    for (int frame = 0; ok && frame < desc->frame_count; frame++) {
        for (size_t i = 0; i < sizeof rgba; i++) {
            rgba[i] = i % 4 == 3 ? 255 : (uint8_t)(rand_r(&seed) & 0xf0);
        }
        ok = flwk_movie_add(movie, rgba, &failure);
    }
    return ok && flwk_movie_finish(movie, &failure);
}

/* Of a process that writes the movie, or of its ffmpeg. */
static long peak_kilobytes(const char *path, int frame_count) {
    flwk_movie_desc desc = describe(path, SIDE, SIDE, frame_count, 30);
    desc.threads = 2;
    pid_t child = fork();
    if (child == 0) {
        _exit(!freopen("raw", "w", stdout) || !stream_noise(&desc));
    }
    int status = -1;
    struct rusage usage;
    assert_int_equal(wait4(child, &status, 0, &usage), child);
    assert_int_equal(status, 0);
    return usage.ru_maxrss;
}

TEST(memory_stays_flat_over_thousands_of_frames) {
    skip_under_a_sanitizer();
    enum { FEW = 200, MANY = 2000, RAW_KILOBYTES = (MANY - FEW) * SIDE * SIDE * 4 / 1024 };
    const char *const paths[] = {"-", "a.gif", "a.apng", "a.webp", "%d.png", "a.mp4", "a.webm"};
    for (size_t i = 0; i < FLWK_COUNT(paths); i++) {
        long few = peak_kilobytes(paths[i], FEW), many = peak_kilobytes(paths[i], MANY);
        if (many - few > RAW_KILOBYTES / 8) {
            fail_msg("%s grew from %ld to %ld kB", paths[i], few, many);
        }
    }
}

TEST(any_number_of_threads_gives_the_same_bytes) {
    const struct {
        const char *path, *file;
        double fps;
        int quality;
    } cases[] = {
        {"a.gif", "a.gif", 30, 0},   {"a.gif", "a.gif", 120, 0},    {"a.apng", "a.apng", 30, 0},
        {"a.webp", "a.webp", 30, 0}, {"a.webp", "a.webp", 120, 60}, {"%d.png", "29.png", 30, 0},
    };
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        flwk_movie_desc desc = describe(cases[i].path, 53, 40, 30, cases[i].fps);
        desc.quality = cases[i].quality;
        desc.threads = 1;
        write_movie(&desc, paint_noise);
        size_t size, other_size;
        uint8_t *alone = get_file(cases[i].file, &size);
        for (desc.threads = 2; desc.threads < 20; desc.threads *= 3) {
            assert_int_equal(unlink(cases[i].file), 0);
            write_movie(&desc, paint_noise);
            uint8_t *shared = get_file(cases[i].file, &other_size);
            assert_int_equal(other_size, size);
            assert_memory_equal(shared, alone, size);
            free(shared);
        }
        free(alone);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(memory_stays_flat_over_thousands_of_frames),
        IN_FOLDER(any_number_of_threads_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
