#include "sample.h"

TEST(each_mistake_gets_one_error_that_names_it) {
    static const struct {
        const char *text, *place, *cause;
    } cases[] = {
        {"size = 0,5", "1:9", "not a comma"},
        {"a = 90°", "1:5", "90deg"},
        {"a = f(90 deg)", "1:10", "no space"},
        {"a = 2s", "1:5", "no unit"},
        {"a = 1e39", "1:5", "too large"},
        {"a = −1", "1:5", "Unicode minus"},
        {"image a = “x y.png”", "1:11", "curly quotes"},
        {"image a = \"x.png {\n wrap = repeat\n}", "1:11", "string is never closed"},
        {"layer a { /* x\n}", "1:11", "comment is never closed"},
        {"a = f(1,\n 2", "1:6", "'(' is never closed"},
        {"layer a {\n b = 1\nlayer c { }", "1:9", "'{' is never closed"},
        {"layer a\n b = 1\n}", "1:8", "expected '{'"},
        {"a = 1)", "1:6", "closes nothing"},
        {"a = 1\n}", "2:1", "closes nothing"},
        {"let \xE9t\xE9 = 1", "1:5", "not valid UTF-8"},
        {"a = \"\xC0\xAF\"", "1:6", "not valid UTF-8"},
        {"a = [1, 2]", "1:5", "[ ]"},
        {"a += 1", "1:3", "'+='"},
        {"if (a) { b = 1 }\nelse { b = 2 }", "1:1", "condition ? a : b"},
        {"for (int i = 0; i < 2; i++) { b = i }", "1:1", "no loops"},
        {"layer a { size: 2 }", "1:11", "not ':'"},
        {"float x = 1", "1:1", "let x"},
        {"fn f(float x) { return x }", "1:6", "x: float"},
        {"a = f(b = 1)", "1:9", "with ':'"},
        {"a = #12345", "1:5", "hexadecimal digits"},
        {"# note", "1:1", "'//'"},
        {"a = 1..2", "1:6", "random(low, high)"},
        {"layer a { param p = 1 }", "1:11", "top of the file"},
        {"return 1", "1:1", "in a function"},
    };
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        sample *result = read_text(cases[i].text);
        assert_contains(result->errors, cases[i].cause);
        assert_string_equal(result->places, cases[i].place);
        assert_null(result->formatted);
    }
    assert_contains(read_bytes("a = 1\0", 6)->errors, "NUL");
    assert_contains(read_bytes("a\0=\0001\0", 6)->errors, "UTF-16");
    assert_string_equal(read_bytes("\xFF\xFEx\0=\0001\0", 8)->places, "1:1");
}

TEST(recovery_keeps_names_and_finds_later_errors) {
    sample *result = read_text("layer a {\n b = f(1, 2\n c = 3 +\n d = g(*, 1, /)\n e = 4\n"
                               "let x = 1\nfn h(y: float { return y }\nparam p = )");
    assert_string_equal(result->places, "1:9 2:7 3:9 4:8 4:14 7:5 8:11");
    assert_string_equal(result->shape, "[block:layer a {[broken set b ERROR][broken set c ERROR]"
                                       "[broken set d ERROR][set e 4][let x 1]}]"
                                       "[broken fn h $y:float {[return y]}][broken param p ERROR]");
}

TEST(depth_is_limited_in_every_direction) {
    static const char *const pieces[][2] = {{"(", ")"},   {"-", ""},  {"f(", ")"},
                                            {"", " + 1"}, {"", ".x"}, {"a ? b : ", ""}};
    static const int depths[] = {FLWK_MAX_NESTING - 1, FLWK_MAX_NESTING, 20000};
    for (size_t i = 0; i < FLWK_COUNT(pieces); i++) {
        for (size_t k = 0; k < FLWK_COUNT(depths); k++) {
            const char *opening = repeated("x = ", pieces[i][0], depths[k], "a");
            sample *result = read_text(repeated(opening, pieces[i][1], depths[k], "\ny = 1"));
            assert_int_equal(result->error_count, depths[k] >= FLWK_MAX_NESTING);
            assert_contains(result->shape, "[set y 1]");
        }
    }
}

TEST(size_and_error_count_are_limited) {
    assert_contains(read_text(repeated("", "    ", FLWK_MAX_TEXT_BYTES / 4, " "))->errors, "4 MiB");
    sample *many = read_text(repeated("", "a = )\n", 1000, ""));
    assert_int_equal(many->error_count, FLWK_MAX_ERRORS);
    assert_contains(many->errors, "a.flwk:100:5: error: this ')' closes nothing (more errors");
}

TEST(carets_stand_under_their_characters) {
    assert_string_equal(read_text("\r\n\tlet é火 = @@ // \x1B\r\n")->errors,
                        "a.flwk:2:11: error: unexpected character '@'\n"
                        "\tlet é火 = @@ // ?\n"
                        "\t          ^~\n");
    assert_string_equal(read_text("\xEF\xBB\xBFx =")->errors,
                        "a.flwk:1:4: error: expected a value after '='\nx =\n   ^\n");
    const char *line = repeated(repeated("x = f(", "1, ", 500, "@"), ", 1", 500, ")");
    const char *excerpt = strchr(read_text(line)->errors, '\n') + 1;
    const char *marks = strchr(excerpt, '\n') + 1;
    assert_in_range(marks - excerpt, 80, 130);
    assert_int_equal(excerpt[strcspn(marks, "^")], '@');
}

TEST(errors_come_file_by_file_in_order) {
    flwk_source first = {"a", "x y", 3};
    flwk_source missing = {"b", NULL, 0};
    flwk_diagnostics diagnostics = {.arena = sample_arena()};
    flwk_diagnose(&diagnostics, (flwk_span){&first, 2, 3}, "z", "late");
    flwk_diagnose(&diagnostics, (flwk_span){&missing, 0, 0}, NULL, "no such file");
    flwk_diagnose(&diagnostics, (flwk_span){&first, 0, 1}, NULL, "early");
    flwk_diagnose(&diagnostics, (flwk_span){&first, 0, 3}, NULL, "again");
    sample result = {0};
    report_into(&result, &diagnostics);
    assert_string_equal(result.errors, "a:1:1: error: early\nx y\n^\n"
                                       "a:1:3: error: late\nx y\n  ^\ndid you mean 'z'?\n"
                                       "b: error: no such file\n");
    assert_string_equal(result.places, "1:1 1:3 0:0");
}

static const char *nearest(const char *typed) {
    static const char *const names[] = {"velocity", "color", "colors", "size", "x", "été"};
    flwk_near_miss miss = {.typed = typed};
    for (size_t i = 0; i < FLWK_COUNT(names); i++) {
        flwk_near_miss_offer(&miss, names[i]);
    }
    return miss.best ? miss.best : "";
}

TEST(near_misses_scale_with_length) {
    assert_string_equal(nearest("velcoty"), "velocity");
    assert_string_equal(nearest("COLOUR"), "color");
    assert_string_equal(nearest("szie"), "size");
    assert_string_equal(nearest("Éte"), "été");
    assert_string_equal(nearest("life"), "");
    assert_string_equal(nearest("y"), "");
    assert_string_equal(nearest(repeated("", "size", 100, "")), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(each_mistake_gets_one_error_that_names_it),
        SAMPLE_TEST(recovery_keeps_names_and_finds_later_errors),
        SAMPLE_TEST(depth_is_limited_in_every_direction),
        SAMPLE_TEST(size_and_error_count_are_limited),
        SAMPLE_TEST(carets_stand_under_their_characters),
        SAMPLE_TEST(errors_come_file_by_file_in_order),
        SAMPLE_TEST(near_misses_scale_with_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
