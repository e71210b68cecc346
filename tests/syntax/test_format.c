#include "sample.h"

static void assert_formats(const char *text, const char *expected) {
    sample *result = read_text(text);
    assert_string_equal(result->errors, "");
    assert_string_equal(result->formatted, expected);
    assert_string_equal(read_text(expected)->formatted, expected);
}

TEST(spacing_is_normalized_and_literals_stay) {
    assert_formats("param  p=1.0f in - 1 .. 1", "param p = 1.0f in -1..1\n");
    assert_formats("x=f ( a?b:c ,k :( 90deg )ease ).y*- -#FFF",
                   "x = f(a ? b : c, k: (90deg) ease).y * - -#FFF\n");
    assert_formats("fn f(a:float=1){return-a;}", "fn f(a: float = 1) { return -a }\n");
    assert_formats("emitter a:b.c{x=1;;y=2}", "emitter a : b.c { x = 1; y = 2 }\n");
    assert_formats("param p = 1 .x in 0. .. .5", "param p = 1 .x in 0. .. .5\n");
}

TEST(line_breaks_stay_and_are_indented) {
    assert_formats("\n\nlayer a\n{ x = 1;\n\n\n\ty = 2 }\n\n",
                   "layer a {\n  x = 1\n\n  y = 2\n}\n");
    assert_formats("x = curve(t,\n0: a +\nb,\n1: f(\nc\n),\n)",
                   "x = curve(t,\n  0: a +\n    b,\n  1: f(\n    c\n  ),\n)\n");
    assert_formats("x = a\n? b\n: c", "x = a\n  ? b\n  : c\n");
    assert_formats(" \n", "");
}

TEST(comments_stay_in_place) {
    assert_formats("layer a {// one  \n/* two\n * three\n */\nx=f(/*a*/1,2/*b*/)//c\n// last\n}",
                   "layer a { // one\n  /* two\n   * three\n   */\n"
                   "  x = f(/*a*/ 1, 2 /*b*/) //c\n  // last\n}\n");
    assert_formats("layer a // why\n  { }", "layer a // why\n{ }\n");
}

TEST(the_kind_of_line_end_and_the_byte_order_mark_stay) {
    assert_formats("\xEF\xBB\xBFx=1\r\n/*\n*/\ny=2", "\xEF\xBB\xBFx = 1\r\n/*\r\n*/\r\ny = 2\r\n");
    assert_formats("x=1\ry=2", "x = 1\ry = 2\r");
}

TEST(a_file_is_never_grown_past_the_size_limit) {
    const char *opening = repeated("x = ", "(\n", 200, "1");
    sample *result = read_text(repeated(repeated(opening, "\n//", 20000, "\n"), ")", 200, ""));
    assert_null(result->formatted);
    assert_contains(result->errors, "4 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(spacing_is_normalized_and_literals_stay),
        SAMPLE_TEST(line_breaks_stay_and_are_indented),
        SAMPLE_TEST(comments_stay_in_place),
        SAMPLE_TEST(the_kind_of_line_end_and_the_byte_order_mark_stay),
        SAMPLE_TEST(a_file_is_never_grown_past_the_size_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
