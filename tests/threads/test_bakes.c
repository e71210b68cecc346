/* A bake's threads in every format: to the end, into a failure, and under Ctrl-C. */
#include "cli/effects.h"
#include "cli/program.h"

#include "base/memory.h"

#define BAKE(to) "render", "a.flwk", "--size", "96x96", "--fps", "24", "--to", to, "-o"

static const char *const outputs[][2] = {{"a.gif"},   {"a.apng"},          {"a.webp"},
                                         {"f%d.png"}, {"f%d.webp"},        {"a.mp4"},
                                         {"-"},       {"a.png", "--sheet"}};

TEST(each_format_is_written) {
    write_text("a.flwk", EMBERS);
    for (size_t i = 0; i < FLWK_COUNT(outputs); i++) {
        int files = count_files();
        bytes printed = succeed(BAKE("0.5"), outputs[i][0], outputs[i][1]);
        assert_true(count_files() > files || printed.size == 12 * 96 * 96 * 4);
    }
}

TEST(a_failed_write_stops_every_thread) {
    write_text("a.flwk", EMBERS);
    launch limited = {
        .file_size_limit = 500, .variable = "MESA_SHADER_CACHE_DISABLE", .value = "true"};
    for (size_t i = 0; i < 4; i++) {
        expect_failure(run_with(limited, BAKE("2"), outputs[i][0]), 1, "file too large");
        assert_int_equal(count_files(), 1);
    }
}

TEST(so_does_ctrl_c) {
    write_text("a.flwk", EMBERS);
    for (size_t i = 0; i < 4; i++) {
        process bake = start((launch){0}, WORDS(BAKE("3000"), outputs[i][0]));
        for (int waits = 0; count_files() == 1 && waits < 6000; waits++) {
            usleep(10000);
        }
        usleep(100000);
        assert_int_equal(kill(bake.id, SIGINT), 0);
        outcome ended = wait_for(bake);
        assert_int_equal(ended.status, -SIGINT);
        assert_string_equal(ended.err.text, "flarewick: interrupted\n");
        assert_int_equal(count_files(), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(each_format_is_written),
        IN_A_FOLDER(a_failed_write_stops_every_thread),
        IN_A_FOLDER(so_does_ctrl_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
