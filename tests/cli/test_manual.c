/* Runs what the manual and the examples show. */
#include "program.h"

#include <glob.h>
#include <sys/stat.h>
#include <wordexp.h>

/* Gives the next block fenced as `kind`, and moves *text past it. NULL where there is none. */
static char *next_block(const char **text, const char *kind) {
    char opening[16];
    snprintf(opening, sizeof opening, "\n```%s\n", kind);
    const char *first = strstr(*text, opening);
    if (!first) {
        return NULL;
    }
    first += strlen(opening);
    *text = strstr(first, "\n```");
    assert_non_null(*text);
    return strndup(first, (size_t)(*text - first) + 1);
}

static int for_each_block(const char *kind, void (*visit)(char *block)) {
    assert_int_equal(symlink(FLWK_ROOT "/examples", "examples"), 0);
    glob_t pages;
    assert_int_equal(glob(FLWK_ROOT "/{README.md,docs/*.md}", GLOB_BRACE, NULL, &pages), 0);
    int count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const char *text = read_bytes(pages.gl_pathv[i]).text;
        for (char *block; (block = next_block(&text, kind)); count++) {
            visit(block);
            free(block);
        }
    }
    globfree(&pages);
    return count;
}

static bytes frame_of(const char *path, const char *time) {
    return succeed("render", path, "--time", time, "--size", "96x96", "-o", "-");
}

static bool is_blank(bytes frame) {
    return frame.text[0] == 0 && !memcmp(frame.text, frame.text + 1, frame.size - 1);
}

static void draw_effect(char *block) {
    write_text("docs/shown.flwk", block);
    succeed("fmt", "--check", "docs/shown.flwk");
    if (is_blank(frame_of("docs/shown.flwk", "0.5"))) {
        fail_msg("this draws nothing:\n%s", block);
    }
    assert_int_equal(unlink("docs/shown.flwk"), 0);
}

TEST(every_effect_in_the_manual_draws) {
    assert_int_equal(mkdir("docs", 0700), 0);
    assert_true(for_each_block("flwk", draw_effect) > 0);
    assert_int_equal(rmdir("docs"), 0);
}

/* Commands on the reader's own files cannot be run, and have tests of their own. */
static void run_commands(char *block) {
    for (char *line; (line = strsep(&block, "\n"));) {
        const char *command = strstr(line, "flarewick ");
        if (!command || !strstr(line, "examples/")) {
            continue;
        }
        wordexp_t words;
        assert_int_equal(wordexp(command, &words, WRDE_NOCMD), 0);
        outcome result = wait_for(start((launch){0}, (const char *const *)words.we_wordv + 1));
        wordfree(&words);
        if (result.status != 0) {
            fail_msg("%s\n%s", line, result.err.text);
        }
    }
}

TEST(every_command_in_the_manual_succeeds) {
    assert_true(for_each_block("sh", run_commands) > 0);
}

TEST(every_example_is_formatted_and_moves) {
    glob_t paths;
    assert_int_equal(glob(FLWK_ROOT "/examples/*/*.flwk", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        const char *path = paths.gl_pathv[i], *name = strrchr(path, '/');
        succeed("fmt", "--check", path);
        succeed("check", path);
        /* An example is named after its folder. Other files there are its parts. */
        size_t length = strlen(name) - strlen(".flwk");
        if (strncmp(name - length, name, length) != 0) {
            continue;
        }
        bytes early = frame_of(path, "0.25"), later = frame_of(path, "0.55");
        if (is_blank(early) || is_blank(later) || same(early, later)) {
            fail_msg("%s is blank or still", path);
        }
    }
    globfree(&paths);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(every_effect_in_the_manual_draws),
        IN_A_FOLDER(every_command_in_the_manual_succeeds),
        IN_A_FOLDER(every_example_is_formatted_and_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
