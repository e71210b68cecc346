#include "sample.h"
#include "support/commas.h"

#include <stdlib.h>

static void assert_shape(const char *text, const char *shape) {
    sample *result = read_text(text);
    assert_string_equal(result->errors, "");
    assert_string_equal(result->shape, shape);
}

static double number(const char *literal) {
    sample *result = read_text(repeated("x = ", literal, 1, ""));
    assert_string_equal(result->errors, "");
    return result->tree->statements.items[0].value->number;
}

TEST(operators_bind_as_in_glsl) {
    assert_shape("x = a || b ^^ c && d == e < f + g * -h.i",
                 "[set x (|| a (^^ b (&& c (== d (< e (+ f (* g (- (.i h)))))))))]");
    assert_shape("x = !a % b - c >= d != e && f ^^ g || h",
                 "[set x (|| (^^ (&& (!= (>= (- (% (! a) b) c) d) e) f) g) h)]");
    assert_shape("x = a - b - c / d / (e + f)", "[set x (- (- a b) (/ (/ c d) (+ e f)))]");
    assert_shape("x = a || b ? c ? d : e : f ? g : h", "[set x (? (|| a b) (? c d e) (? f g h))]");
}

TEST(calls_take_labels_and_easings) {
    assert_shape("x = curve(t, -1: 0, a ? b : c: #F80 ease_out,)",
                 "[set x (call curve t (- 1):0 (? a b c):#ff8800~ease_out)]");
    assert_shape("x = boom.f().xy", "[set x (.xy (call (.f boom)))]");
    assert_shape("x = f(#1a2B, #1a2B3c, #1a2B3c4D)",
                 "[set x (call f #11aa22bb #1a2b3c #1a2b3c4d)]");
}

TEST(every_kind_of_statement_parses) {
    assert_shape("import \"a\\b.flwk\" as boom", "[import boom 'a\\b.flwk']");
    assert_shape("param p = 2 in 0..8; param q = 0 in -1..1",
                 "[param p 2 in 0 to 8][param q 0 in (- 1) to 1]");
    assert_shape("fn f(\na: vec2 = 1,\nb = 2,\nc,\n)\n{ let d = a; return d }",
                 "[fn f $a:vec2=1 $b=2 $c {[let d a][return d]}]");
    assert_shape("map m { color = 1 } camera { }",
                 "[block:map m {[set color 1]}][block:camera {}]");
    assert_shape("mesh m = ring(1)\nimage i =\npath { wrap = repeat }",
                 "[block:mesh m (call ring 1)][block:image i path {[set wrap repeat]}]");
    assert_shape("emitter e : boom.ring { material = x(1)\nmesh = y }",
                 "[block:emitter e from (.ring boom) {[set material (call x 1)][set mesh y]}]");
    assert_shape("let _été = 火花 + размер", "[let _été (+ 火花 размер)]");
}

TEST(statements_go_on_across_lines) {
    assert_shape("x =\na ?\nb :\nc +\nf(\nd\n)\ny = 1",
                 "[set x (? a b (+ c (call f d)))][set y 1]");
    assert_shape("x = a\n? b\n: c\n* d\n- e", "[set x (? a b (- (* c d) e))]");
    assert_shape("\xEF\xBB\xBFx\t=\xC2\xA0"
                 "1\r\ny = 2\rz = 3 /*\n*/ w = 4 // caf\xE9",
                 "[set x 1][set y 2][set z 3][set w 4]");
}

TEST(numbers_are_rounded_as_the_c_compiler_rounds_them) {
#define CHECK(literal) assert_true(number(#literal) == (literal))
    CHECK(1);
    CHECK(1.);
    CHECK(.5);
    CHECK(0.1);
    CHECK(1e-3);
    CHECK(12.5E+7);
    CHECK(9007199254740993.0);
    CHECK(9007199254740993.0000000000000000000001);
    CHECK(2.2250738585072011e-308);
    assert_true(number("0.1f") == 0.1);
    assert_true(number("90deg") == M_PI / 2);
    assert_true(number("1e-99999999999999999999999") == 0);
}

TEST(a_decimal_comma_locale_changes_nothing) {
    use_decimal_commas();
    double value = number("1.25");
    setlocale(LC_NUMERIC, "C");
    assert_true(value == 1.25);
}

TEST(spans_cover_their_text) {
    const flwk_statement *layer =
        read_text(" layer sky { size = (a + b) * f(2).x } // c")->tree->statements.items;
    const flwk_expr *product = layer->body.items[0].value;
    assert_string_equal(text_of(layer->span), "layer sky { size = (a + b) * f(2).x }");
    assert_string_equal(text_of(layer->name.span), "sky");
    assert_string_equal(text_of(product->span), "(a + b) * f(2).x");
    assert_string_equal(text_of(product->name.span), "*");
    assert_string_equal(text_of(product->operands[0]->span), "(a + b)");
    assert_string_equal(text_of(product->operands[1]->operands[0]->span), "f(2)");
}

TEST(comments_find_their_statements) {
    const flwk_tree *tree = read_text("// far\n\n// one\n/// two\na = 1\nb = 2; // after\nc = 3\n"
                                      "/* starred\n * lines */\nd = 4")
                                ->tree;
    assert_string_equal(tree->statements.items[0].comment, "one two");
    assert_string_equal(tree->statements.items[1].comment, "after");
    assert_null(tree->statements.items[2].comment);
    assert_string_equal(tree->statements.items[3].comment, "starred lines");
    assert_int_equal(tree->comments.count, 5);
    assert_string_equal(text_of(tree->comments.items[0]), "// far");
}

TEST(an_expression_parses_alone) {
    flwk_source source = {"--set", "tint=vec2(1, 2)", 15};
    flwk_diagnostics diagnostics = {.arena = sample_arena()};
    const flwk_expr *expr = flwk_parse_expression(sample_arena(), &source, 5, &diagnostics);
    assert_string_equal(text_of(expr->span), "vec2(1, 2)");
    assert_int_equal(diagnostics.errors.count, 0);
    static const uint32_t faulty_starts[] = {0, 10, 15};
    for (size_t i = 0; i < FLWK_COUNT(faulty_starts); i++) {
        expr = flwk_parse_expression(sample_arena(), &source, faulty_starts[i], &diagnostics);
        assert_int_equal(expr->kind, FLWK_EXPR_ERROR);
        assert_int_equal(diagnostics.errors.count, i + 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(operators_bind_as_in_glsl),
        SAMPLE_TEST(calls_take_labels_and_easings),
        SAMPLE_TEST(every_kind_of_statement_parses),
        SAMPLE_TEST(statements_go_on_across_lines),
        SAMPLE_TEST(numbers_are_rounded_as_the_c_compiler_rounds_them),
        SAMPLE_TEST(a_decimal_comma_locale_changes_nothing),
        SAMPLE_TEST(spans_cover_their_text),
        SAMPLE_TEST(comments_find_their_statements),
        SAMPLE_TEST(an_expression_parses_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
