#include "effects.h"
#include "program.h"

#include <sys/stat.h>

#define TYPO "emitter e {\n  life = 1\n  velocty = vec3(1)\n}\n"
#define UNTIDY "// The sky.\nlayer   sky{\ncolor=#4080ff // blue\n}"
#define TIDY "// The sky.\nlayer sky {\n  color = #4080ff // blue\n}\n"

TEST(check_is_silent_on_sound_files) {
    write_text("sky.flwk", SKY);
    write_text("embers.flwk", EMBERS);
    assert_int_equal(succeed("check", "sky.flwk", "embers.flwk").size, 0);
    json_t *report = parse_json(succeed("check", "--json", "sky.flwk"));
    assert_ptr_equal(json_at(report, "ok"), json_true());
    assert_int_equal(json_array_size(json_at(report, "errors")), 0);
}

TEST(check_reports_on_every_file) {
    write_text("typo.flwk", TYPO);
    write_text("sky.flwk", SKY);
    outcome result = run("check", "typo.flwk", "absent.flwk", "sky.flwk");
    expect_failure(result, 1, "typo.flwk:3:3: error: ");
    expect_within(result.err.text, "  velocty = vec3(1)\n");
    expect_within(result.err.text, "did you mean 'velocity'?");
    expect_within(result.err.text, "\nabsent.flwk");
    assert_int_equal(result.err.text[result.err.size - 1], '\n');
}

TEST(check_gives_editors_json) {
    write_text("a \"b\".flwk", TYPO);
    outcome result = run("check", "--json", "a \"b\".flwk", "latin\xe9.flwk");
    assert_int_equal(result.status, 1);
    assert_string_equal(result.err.text, "");
    json_t *report = parse_json(result.out);
    assert_ptr_equal(json_at(report, "ok"), json_false());
    assert_int_equal(json_array_size(json_at(report, "errors")), 2);
    assert_string_equal(json_string_value(json_at(report, "errors.0.file")), "a \"b\".flwk");
    assert_near(number_at(report, "errors.0.line"), 3, 0);
    assert_near(number_at(report, "errors.0.column"), 3, 0);
    assert_near(number_at(report, "errors.0.end_line"), 3, 0);
    assert_near(number_at(report, "errors.0.end_column"), 3 + strlen("velocty"), 0);
    expect_within(json_string_value(json_at(report, "errors.0.message")), "velocty");
    assert_string_equal(json_string_value(json_at(report, "errors.0.suggestion")), "velocity");
    assert_string_equal(json_string_value(json_at(report, "errors.1.file")), "latin?.flwk");
    assert_ptr_equal(json_at(report, "errors.1.suggestion"), json_null());
}

static struct stat status_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status;
}

TEST(fmt_rewrites_once_and_keeps_comments_and_permissions) {
    write_text("a.flwk", UNTIDY);
    assert_int_equal(chmod("a.flwk", 0640), 0);
    assert_int_equal(symlink("a.flwk", "link.flwk"), 0);
    succeed("fmt", "link.flwk");
    assert_string_equal(read_bytes("a.flwk").text, TIDY);
    struct stat first = status_of("a.flwk");
    assert_int_equal(first.st_mode & 0777, 0640);

    succeed("fmt", "a.flwk");
    assert_int_equal(status_of("a.flwk").st_ino, first.st_ino);
    assert_int_equal(count_files(), 2);
}

TEST(fmt_check_changes_nothing) {
    write_text("untidy.flwk", UNTIDY);
    write_text("tidy.flwk", TIDY);
    succeed("fmt", "--check", "tidy.flwk");
    outcome result = run("fmt", "--check", "untidy.flwk", "tidy.flwk");
    assert_int_equal(result.status, 1);
    assert_string_equal(result.err.text, "untidy.flwk: not formatted\n");
    assert_string_equal(read_bytes("untidy.flwk").text, UNTIDY);
}

TEST(fmt_leaves_a_broken_file_and_goes_on) {
    const char *broken = "layer   sky { color = (1 + }\n";
    write_text("broken.flwk", broken);
    write_text("untidy.flwk", UNTIDY);
    outcome result = run("fmt", "broken.flwk", "absent.flwk", "untidy.flwk");
    expect_failure(result, 1, "broken.flwk:1:");
    expect_within(result.err.text, "absent.flwk");
    assert_string_equal(read_bytes("broken.flwk").text, broken);
    assert_string_equal(read_bytes("untidy.flwk").text, TIDY);
}

TEST(what_starts_after_the_end_gets_a_warning) {
    write_text("b.flwk", "layer sky {}");
    write_text("a.flwk", "duration = 1\nemitter late { start = 1; burst = 1 }\n"
                         "emitter early { start = 0.99; life = 9 }\n"
                         "emitter child { parent = early; start = 2 }\n"
                         "play p = \"b.flwk\" { start = 1.5 }\n");
    expect_failure(run("check", "a.flwk"), 0,
                   "a.flwk:2:24: warning: 'late' never appears: it starts at 1 s, but the file's "
                   "'duration' is 1 s");
    json_t *report = parse_json(succeed("check", "--json", "a.flwk"));
    assert_ptr_equal(json_at(report, "ok"), json_true());
    assert_int_equal(json_array_size(json_at(report, "errors")), 0);
    assert_int_equal(json_array_size(json_at(report, "warnings")), 2);
    assert_near(number_at(report, "warnings.1.line"), 5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(check_is_silent_on_sound_files),
        IN_A_FOLDER(check_reports_on_every_file),
        IN_A_FOLDER(check_gives_editors_json),
        IN_A_FOLDER(fmt_rewrites_once_and_keeps_comments_and_permissions),
        IN_A_FOLDER(fmt_check_changes_nothing),
        IN_A_FOLDER(fmt_leaves_a_broken_file_and_goes_on),
        IN_A_FOLDER(what_starts_after_the_end_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
