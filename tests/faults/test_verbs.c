/* Every verb and format meets each fault at each place where it could. It must then say why it
 * failed and change no file, or else finish as if nothing had happened. */
#include "scenes.h"

#include "base/memory.h"

#include <fcntl.h>
#include <sys/stat.h>

#define DRAW "render", "a.flwk", "--size", "24x24", "--to", "0.1"
/* The encoders are the same, and this verb waits for no GL. */
#define ENCODE "earthbound", "render", "game.sfc", "--layers", "5,6", "--frames", "0..3", "-o"
#define SPLIT "--indices", "out/a.png", "--palette", "out/b.png"

static const char *const commands[][16] = {
    {"new", "frost_veins", "out/copy/deeper"},
    {"new"},
    {"check", "a.flwk"},
    {"check", "bad.flwk", "--json"},
    {"fmt", "out/a.flwk"},
    {"pack", "a.flwk", "-o", "out/a.flwkpack"},
    {"inspect", "a.flwk", "--time", "0.5"},
    {"inspect", "a.flwk", "--time", "0.5", "--json"},
    {"inspect", "a.flwk", "--shaders"},
    {"profile", "grows.flwk", "--size", "8x8", "--frames", "2", "--json"},
    {"export", "a.flwk"},
    {"export", "parts.flwk", "--material", "skin", "--to", "godot4"},
    {"export", "parts.flwk", "--material", "skin", "--to", "glsl", "-o", "out/a.frag"},
    {"texture", "split", "shades.png", SPLIT},
    {"texture", "split", "grows.gif", "--by-brightness", SPLIT},
    {"texture", "channels", "--red", "shades.png:g", "-o", "out/a.png"},
    {"texture", "time", "--mask", "shades.png", "--start", "1,1", "-o", "out/a.png"},
    {"texture", "time", "--mask", "shades.png", "--time", "shades.png", "-o", "out/a.png"},
    {"texture", "time", "grows.gif", "-o", "out/a.png"},
    {"earthbound", "list", "game.sfc", "--json"},
    {"earthbound", "extract", "game.sfc", "--layers", "5,6", "-o", "out/pair"},
    {"earthbound", "extract", "game.sfc", "--layers", "4", "-o", "out"},
    {"earthbound", "render", "hack", "--group", "1", "-o", "out/a.png"},
    {"earthbound", "render", "game.sfc", "--all", "-o", "-"},
    {ENCODE, "-"},
    {ENCODE, "out/%d.png"},
    {ENCODE, "out/%d.webp"},
    {ENCODE, "out/a.png", "--sheet", "--sprite-frames", "godot4"},
    {ENCODE, "out/a.apng"},
    {ENCODE, "out/a.gif"},
    {ENCODE, "out/a.webp", "--quality", "50"},
    {ENCODE, "out/a.mp4"},
    {ENCODE, "out/a.webm"},
    {DRAW, "-o", "out/a.gif"},
};

static void write_inputs(void) {
    write_effects();
    generate_rom(false);
    save_rom("game.sfc", ROM_SIZE, false);
    save_project("hack");
}

/* Most outputs then have an earlier file to lose. Gives the folder's hash. */
static uint64_t reset_outputs(void) {
    static const char *const earlier[] = {"out/a.flwk", "out/a.flwkpack", "out/a.frag", "out/a.png",
                                          "out/0.png",  "out/a.json",     "out/a.apng", "out/a.gif",
                                          "out/a.webp", "out/a.mp4",      "out/a.webm"};
    remove_folder("out");
    assert_int_equal(mkdir("out", 0777), 0);
    for (size_t i = 0; i < FLWK_COUNT(earlier); i++) {
        write_text(earlier[i], "let   earlier=1");
    }
    return hash_folder("out");
}

static int wrong_count;

static void report(const char *const *words, outcome got, const char *wrong) {
    for (; *words; words++) {
        print_error("%s ", *words);
    }
    print_error("-> %s, with status %d, after:\n%s\n", wrong, got.status, got.err.text);
    wrong_count++;
}

static void expect_all_right(void) {
    int wrong = wrong_count;
    wrong_count = 0;
    assert_int_equal(wrong, 0);
}

static void expect_clean_failure(const char *const *words, outcome got, int status,
                                 const char *message, uint64_t before) {
    bool gives_cause =
        strstr(got.err.text, message) || strstr(got.err.text, "cannot start a thread");
    if (got.status != status || !gives_cause || strstr(got.err.text, "Sanitizer")) {
        report(words, got, "it does not give its cause");
    }
    if (hash_folder("out") != before) {
        report(words, got, "its files have changed");
        reset_outputs();
    }
}

static size_t count_keys(bytes json) {
    size_t count = 0;
    for (const char *at = json.text; (at = strstr(at, "\":")); at++) {
        count++;
    }
    return count;
}

static bool prints_the_same(const char *verb, outcome a, outcome b) {
    bool is_timed = !strcmp(verb, "profile");
    return a.status == b.status && same(a.err, b.err) &&
           (is_timed ? count_keys(a.out) == count_keys(b.out) : same(a.out, b.out));
}

/* A command's result with no fault. */
typedef struct model {
    const char *const *words;
    outcome printed;
    uint64_t before, after;
} model;

static model run_soundly(const char *const *words) {
    model sound = {words, .before = reset_outputs()};
    sound.printed = wait_for(start((launch){0}, words));
    assert_int_equal(sound.printed.status, words[1] && !strcmp(words[1], "bad.flwk"));
    sound.after = hash_folder("out");
    reset_outputs();
    return sound;
}

static void try_each_place(model sound, fault kind, int status, const char *message) {
    for (size_t tried = SIZE_MAX; tried != count_places();) {
        tried = count_places();
        outcome got = wait_for(start(with_fault(kind), sound.words));
        if (prints_the_same(sound.words[0], got, sound.printed) &&
            hash_folder("out") == sound.after) {
            reset_outputs();
        } else {
            expect_clean_failure(sound.words, got, status, message, sound.before);
        }
    }
}

TEST(every_allocation_may_fail) {
    write_inputs();
    forget_places();
    for (size_t i = 0; i < FLWK_COUNT(commands); i++) {
        try_each_place(run_soundly(commands[i]), NO_MEMORY, 1, "memory");
    }
    assert_true(count_places() > 100);
    expect_all_right();
}

static void try_bad_files(model sound) {
    forget_places();
    try_each_place(sound, FULL_DISK, 1, "no space left on device");
    assert_true(count_places() > 0);
    forget_places();
    try_each_place(sound, CTRL_C, -SIGINT, "flarewick: interrupted\n");
    assert_true(count_places() > 1);
}

static void try_bad_standard_output(model sound) {
    int ends[2], full = open("/dev/full", O_WRONLY | O_CLOEXEC);
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    close(ends[0]);
    const struct {
        int out;
        const char *message;
    } cases[] = {{ends[1], "cannot write standard output: broken pipe"},
                 {full, "cannot write standard output: no space left on device"}};
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        outcome got = wait_for(start((launch){.out = cases[i].out}, sound.words));
        expect_clean_failure(sound.words, got, 1, cases[i].message, sound.before);
        close(cases[i].out);
    }
}

TEST(a_full_disk_a_closed_pipe_or_ctrl_c_loses_nothing) {
    write_inputs();
    for (size_t i = 0; i < FLWK_COUNT(commands); i++) {
        model sound = run_soundly(commands[i]);
        if (sound.after != sound.before) {
            try_bad_files(sound);
        } else if (sound.printed.out.size > 0) {
            try_bad_standard_output(sound);
        }
    }
    expect_all_right();
}

/* It writes the draft itself, so only the system can stop it. */
TEST(ffmpeg_may_be_missing_or_run_out_of_room) {
    write_inputs();
    uint64_t before = reset_outputs();
    static const char *const outputs[] = {"out/a.mp4", "out/a.webm"};
    for (size_t i = 0; i < FLWK_COUNT(outputs); i++) {
        const char *const *words = WORDS(ENCODE, outputs[i]);
        outcome got = wait_for(start((launch){.variable = "PATH", .value = "."}, words));
        expect_clean_failure(words, got, 1, "install ffmpeg", before);
        got = wait_for(start((launch){.file_size_limit = 2000}, words));
        expect_clean_failure(words, got, 1, "File too large", before);
    }
    expect_all_right();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(every_allocation_may_fail),
        IN_A_FOLDER(a_full_disk_a_closed_pipe_or_ctrl_c_loses_nothing),
        IN_A_FOLDER(ffmpeg_may_be_missing_or_run_out_of_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
