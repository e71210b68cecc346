/* Outputs appear whole or not at all. */
#include "media/support.h"

#include "media/output.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

static const struct {
    const char *path, *first_file;
    bool sheet;
} kinds[] = {
    {"a.apng", "a.apng", false}, {"a.gif", "a.gif", false},   {"a.webp", "a.webp", false},
    {"a.mp4", "a.mp4", false},   {"a.webm", "a.webm", false}, {"a_%02d.png", "a_00.png", false},
    {"a.png", "a.png", true},
};

static flwk_movie_desc describe_over_earlier_file(size_t kind) {
    put_file(kinds[kind].first_file, "earlier", 7);
    flwk_movie_desc desc = describe(kinds[kind].path, 128, 96, 6, 30);
    desc.sheet.enabled = kinds[kind].sheet;
    return desc;
}

static void assert_only_earlier_file(size_t kind) {
    assert_file_holds(kinds[kind].first_file, "earlier");
    assert_int_equal(unlink(kinds[kind].first_file), 0);
    assert_int_equal(count_entries("."), 0);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static flwk_movie *open_with_frames(const flwk_movie_desc *desc, int count) {
    flwk_failure failure = {0};
    flwk_movie *movie = flwk_movie_open(desc, &failure);
    assert_non_null(movie);
    uint8_t *frames = paint_frames(desc, paint_noise);
    for (int i = 0; i < count; i++) {
        assert_true(flwk_movie_add(movie, frames, &failure));
    }
    free(frames);
    return movie;
}

static void write_through_output(const char *path, const char *text) {
    flwk_failure failure = {0};
    flwk_output *output = flwk_output_open(path, &failure);
    assert_true(output && flwk_output_write(output, text, strlen(text), &failure) &&
                flwk_output_commit(output, &failure));
}

TEST(a_file_keeps_its_permissions_and_its_links) {
    assert_int_equal(mkdir("real", 0700) | mkdir("links", 0700), 0);
    assert_int_equal(symlink("../real/a", "links/b") | symlink("links/b", "c"), 0);
    mode_t mask = umask(027);
    write_through_output("c", "one");
    umask(mask);
    struct stat status;
    assert_int_equal(stat("real/a", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);

    assert_int_equal(chmod("real/a", 0705), 0);
    write_through_output("c", "two");
    assert_file_holds("real/a", "two");
    assert_int_equal(stat("real/a", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0705);
    assert_int_equal(lstat("c", &status), 0);
    assert_true(S_ISLNK(status.st_mode));
    assert_int_equal(count_entries("real"), 1);
}

TEST(what_cannot_be_written_fails_at_open) {
    assert_int_equal(mkdir("folder.gif", 0700) | mkfifo("pipe.mp4", 0600), 0);
    assert_int_equal(symlink("loop.webp", "loop.webp"), 0);
    const char *cases[][2] = {{"folder.gif", "a folder"},
                              {"pipe.mp4", "a pipe"},
                              {"loop.webp", "symbolic links"},
                              {"missing/a.apng", "its folder does not exist"},
                              {"missing/%d.png", "missing/0.png"}};
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        flwk_failure failure = {0};
        flwk_movie_desc desc = describe(cases[i][0], 8, 8, 2, 30);
        assert_null(flwk_movie_open(&desc, &failure));
        assert_mentions(&failure, cases[i][1]);
    }
    assert_int_equal(count_entries("."), 3);
}

TEST(an_abandoned_movie_leaves_no_trace) {
    for (size_t kind = 0; kind < FLWK_COUNT(kinds); kind++) {
        flwk_movie_desc desc = describe_over_earlier_file(kind);
        flwk_movie_abandon(open_with_frames(&desc, desc.frame_count));
        assert_only_earlier_file(kind);
    }
}

TEST(an_interrupted_or_short_movie_does_not_finish) {
    for (size_t kind = 0; kind < FLWK_COUNT(kinds); kind++) {
        flwk_movie_desc desc = describe_over_earlier_file(kind);
        flwk_failure short_of_frames = {0}, stopped = {0};
        assert_false(flwk_movie_finish(open_with_frames(&desc, 5), &short_of_frames));
        assert_mentions(&short_of_frames, "given 5");

        volatile sig_atomic_t interrupted = 0;
        desc.interrupted = &interrupted;
        flwk_movie *movie = open_with_frames(&desc, desc.frame_count);
        interrupted = 1;
        assert_false(flwk_movie_finish(movie, &stopped));
        assert_mentions(&stopped, "interrupted");
        assert_only_earlier_file(kind);
    }
}

/* A limit on the size of files stands in for a full disk. */
TEST(a_full_disk_leaves_the_earlier_file) {
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t kind = 0; kind < FLWK_COUNT(kinds); kind++) {
        flwk_movie_desc desc = describe_over_earlier_file(kind);
        flwk_failure failure = {0};
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, before.rlim_max});
        bool written = try_movie(&desc, paint_noise, &failure);
        setrlimit(RLIMIT_FSIZE, &before);
        assert_false(written);
        assert_mentions(&failure, kinds[kind].first_file);
        assert_only_earlier_file(kind);
    }
}

TEST(the_same_frames_give_the_same_bytes) {
    for (size_t kind = 0; kind < FLWK_COUNT(kinds); kind++) {
        flwk_movie_desc desc = describe_over_earlier_file(kind);
        size_t sizes[2];
        uint8_t *bytes[2];
        for (int run = 0; run < 2; run++) {
            write_movie(&desc, paint_noise);
            bytes[run] = get_file(kinds[kind].first_file, &sizes[run]);
        }
        assert_true(sizes[0] > 1000);
        assert_int_equal(sizes[0], sizes[1]);
        assert_memory_equal(bytes[0], bytes[1], sizes[0]);
        free(bytes[0]);
        free(bytes[1]);
    }
}

/* Swaps standard output for `descriptor`, and gives the one that was there. */
static int swap_stdout(int descriptor) {
    fflush(stdout);
    int before = dup(STDOUT_FILENO);
    dup2(descriptor, STDOUT_FILENO);
    close(descriptor);
    return before;
}

TEST(raw_frames_go_to_standard_output) {
    flwk_movie_desc desc = describe("-", 61, 40, 5, 30);
    flwk_failure failure = {0};
    int before = swap_stdout(creat("raw", 0600));
    bool written = try_movie(&desc, paint_noise, &failure);
    close(swap_stdout(before));
    assert_true(written);
    size_t size;
    uint8_t *frames = get_file("raw", &size);
    assert_int_equal(size, 61 * 40 * 4 * 5);
    assert_frames(frames, &desc, paint_noise, 0);
}

TEST(a_stalled_pipe_can_be_abandoned_and_a_closed_one_is_an_error) {
    flwk_movie_desc desc = describe("-", 512, 512, 2, 30);
    flwk_failure failure = {0};
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    int before = swap_stdout(ends[1]);
    flwk_movie *movie = open_with_frames(&desc, 2);
    char first;
    ssize_t begun = read(ends[0], &first, 1);
    flwk_movie_abandon(movie);
    close(ends[0]);
    bool written = try_movie(&desc, paint_noise, &failure);
    close(swap_stdout(before));
    assert_int_equal(begun, 1);
    assert_false(written);
    assert_mentions(&failure, "standard output: broken pipe");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_file_keeps_its_permissions_and_its_links),
        IN_FOLDER(what_cannot_be_written_fails_at_open),
        IN_FOLDER(an_abandoned_movie_leaves_no_trace),
        IN_FOLDER(an_interrupted_or_short_movie_does_not_finish),
        IN_FOLDER(a_full_disk_leaves_the_earlier_file),
        IN_FOLDER(the_same_frames_give_the_same_bytes),
        IN_FOLDER(raw_frames_go_to_standard_output),
        IN_FOLDER(a_stalled_pipe_can_be_abandoned_and_a_closed_one_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
