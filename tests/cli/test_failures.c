/* Bad input and bad luck get a clear error, and lose nothing. */
#include "effects.h"
#include "program.h"

#include <fcntl.h>
#include <sys/stat.h>

#define EARLIER "an earlier file"
#define BAKE(out) "render", "a.flwk", "--size", "32x32", "--to", "0.1", "-o", out
#define TEXTURED(file) "image i = \"" file "\"\nlayer a { color = sample(i, uv) }\n"

static void expect_failed_bake(launch how, const char *out, const char *message) {
    write_text(out, EARLIER);
    int files = count_files();
    expect_failure(run_with(how, BAKE(out)), 1, message);
    assert_string_equal(read_bytes(out).text, EARLIER);
    assert_int_equal(count_files(), files);
}

static void expect_bad_effect(const char *text, const char *message) {
    write_text("a.flwk", text);
    expect_failed_bake((launch){0}, "a.gif", message);
    expect_failure(run("inspect", "a.flwk", "--json", "--time", "0.1"), 1, message);
    expect_failure(run("profile", "a.flwk", "--json"), 1, message);
}

static void make_texture(const char *path) {
    write_text("a.flwk", EMBERS);
    succeed("render", "a.flwk", "--size", "32x32", "--time", "0", "-o", path);
}

TEST(a_bad_effect_is_named) {
    expect_failed_bake((launch){0}, "a.gif", "a.flwk");
    expect_bad_effect("layer a { colour = #ffffff }", "did you mean 'color'?");
    expect_bad_effect(TEXTURED("absent.png"), "absent.png");

    make_texture("cut.png");
    bytes whole = read_bytes("cut.png");
    write_bytes("cut.png", (bytes){whole.text, whole.size / 2});
    expect_bad_effect(TEXTURED("cut.png"), "cut.png");
}

TEST(too_many_particles_are_refused) {
    expect_bad_effect("emitter e { rate = 1e12; life = 1 }", "particles");
    write_text("a.flwk", "param n = 1\nemitter e { rate = n; life = 1 }");
    expect_failure(run(BAKE("b.gif"), "--set", "n=1e12"), 1, "particles");
    expect_failure(run("inspect", "a.flwk", "--time", "1", "--set", "n=1e12"), 1, "particles");
    expect_failure(run("profile", "a.flwk", "--set", "n=1e12"), 1, "particles");
    assert_int_equal(access("b.gif", F_OK), -1);
}

TEST(an_unwritable_output_is_named) {
    write_text("a.flwk", SKY);
    assert_int_equal(mkdir("folder.gif", 0777), 0);
    expect_failure(run(BAKE("absent/a.gif")), 1, "absent/a.gif");
    expect_failure(run(BAKE("a.flwk/a.gif")), 1, "a.flwk/a.gif");
    expect_failure(run(BAKE("folder.gif")), 1, "folder.gif");
    assert_int_equal(count_files(), 2);
}

TEST(a_write_that_fails_halfway_loses_nothing) {
    write_text("a.flwk", EMBERS);
    launch limited = {
        .file_size_limit = 200, .variable = "MESA_SHADER_CACHE_DISABLE", .value = "true"};
    expect_failed_bake(limited, "a.apng", "cannot write a.apng");

    launch full = {.out = open("/dev/full", O_WRONLY | O_CLOEXEC)};
    expect_failure(run_with(full, BAKE("-")), 1, "standard output");
    expect_failure(run_with(full, "inspect", "a.flwk", "--json"), 1, "standard output");
    close(full.out);
}

TEST(a_closed_pipe_ends_the_bake) {
    write_text("a.flwk", SKY);
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    close(ends[0]);
    expect_failure(run_with((launch){.out = ends[1]}, BAKE("-")), 1, "standard output");
    close(ends[1]);
}

TEST(an_input_is_never_overwritten) {
    make_texture("t_1.png");
    bytes texture = read_bytes("t_1.png");
    assert_int_equal(symlink("t_1.png", "link.png"), 0);
    write_text("a.flwk", TEXTURED("t_1.png"));
    write_text("b.json", SKY);
    expect_failure(run("render", "a.flwk", "-o", "./t_1.png"), 1, "will not overwrite");
    expect_failure(run("render", "a.flwk", "-o", "link.png"), 1, "will not overwrite");
    expect_failure(run(BAKE("t_%d.png")), 1, "will not overwrite t_1.png");
    expect_failure(run("render", "b.json", "-o", "b.png", "--sheet", "--time", "0"), 1,
                   "will not overwrite b.json");
    expect_same(read_bytes("t_1.png"), texture);
    assert_int_equal(count_files(), 4);
}

static void interrupt_bake(const char *out, const char *earlier, int signal_number) {
    write_text(earlier, EARLIER);
    int files = count_files();
    process bake = start((launch){0},
                         WORDS("render", "a.flwk", "--size", "32x32", "--to", "30000", "-o", out));
    for (int waits = 0; count_files() == files && waits < 6000; waits++) {
        usleep(10000);
    }
    assert_int_equal(kill(bake.id, signal_number), 0);
    expect_failure(wait_for(bake), -signal_number, "interrupted");
    assert_string_equal(read_bytes(earlier).text, EARLIER);
    assert_int_equal(count_files(), files);
}

TEST(a_signal_leaves_no_trace) {
    write_text("a.flwk", EMBERS);
    interrupt_bake("a.gif", "a.gif", SIGINT);
    interrupt_bake("a.mp4", "a.mp4", SIGINT);
    interrupt_bake("a.apng", "a.apng", SIGTERM);
    interrupt_bake("f%04d.png", "f0000.png", SIGHUP);
}

TEST(a_missing_ffmpeg_is_named) {
    write_text("a.flwk", SKY);
    expect_failed_bake((launch){.variable = "PATH", .value = "."}, "a.mp4", "install ffmpeg");
}

TEST(only_drawing_needs_egl) {
    write_text("a.flwk", SKY);
    launch no_driver = {.variable = "__EGL_VENDOR_LIBRARY_FILENAMES", .value = "absent.json"};
    expect_failed_bake(no_driver, "a.gif", "install libegl1 libegl-mesa0 libgl1-mesa-dri");

    write_text("libEGL.so.1", "");
    launch no_library = {.variable = "LD_LIBRARY_PATH", .value = "."};
    expect_failed_bake(no_library, "a.gif", "libEGL.so.1 cannot be loaded");
    expect_failure(run_with(no_library, "profile", "a.flwk"), 1, "install libegl1");
    expect_success(run_with(no_library, "check", "a.flwk"));
    expect_success(run_with(no_library, "fmt", "a.flwk"));
    expect_success(run_with(no_library, "inspect", "a.flwk", "--shaders"));
}

TEST(a_terminal_gets_a_progress_bar_and_no_raw_frames) {
    write_text("a.flwk", SKY);
    int screen = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY | O_CLOEXEC);
    expect_failure(run_with((launch){.out = terminal}, BAKE("-")), 1, "terminal");
    expect_success(run_with((launch){.err = terminal}, BAKE("a.gif")));
    close(terminal);

    char shown[4096] = "";
    for (ssize_t length = 0, count = 1; count > 0; length += count) {
        count = read(screen, shown + length, sizeof shown - 1 - (size_t)length);
    }
    close(screen);
    expect_within(shown, "] 1/3 frames, ");
    expect_within(shown, " left");
    expect_within(shown, "#] 3/3 frames, finishing\r\033[K");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(a_bad_effect_is_named),
        IN_A_FOLDER(too_many_particles_are_refused),
        IN_A_FOLDER(an_unwritable_output_is_named),
        IN_A_FOLDER(a_write_that_fails_halfway_loses_nothing),
        IN_A_FOLDER(a_closed_pipe_ends_the_bake),
        IN_A_FOLDER(an_input_is_never_overwritten),
        IN_A_FOLDER(a_signal_leaves_no_trace),
        IN_A_FOLDER(a_missing_ffmpeg_is_named),
        IN_A_FOLDER(only_drawing_needs_egl),
        IN_A_FOLDER(a_terminal_gets_a_progress_bar_and_no_raw_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
