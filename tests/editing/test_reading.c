#include "asking.h"

#include "effect/effect.h"

#include <stdlib.h>

/* `|` marks the cursor. */
static void check_offer(const char *marked, const char *wanted, const char *unwanted) {
    char text[200], position[16];
    int at = (int)strcspn(marked, "|");
    snprintf(text, sizeof text, "%.*s%s", at, marked, marked + at + 1);
    snprintf(position, sizeof position, "%d", at);
    editor e = {0};
    open_text(&e, text);
    const char *json = ASK(&e, "completions", position);
    assert_contains(json, wanted);
    assert_null(strstr(json, unwanted));
    close_editor(&e);
}

#define NAMED(name) "\"name\":\"" name "\""

TEST(completion_fits_its_place) {
    check_offer("emitter a {\n  rate = 1\n  vel|", NAMED("velocity"), NAMED("rate"));
    check_offer("emitter a { blend = | }", NAMED("add"), NAMED("noise"));
    check_offer("emitter a { let k = 1; life = k * | }", NAMED("k"), NAMED("age"));
    check_offer("object a { alpha = fresnel(| }", "\"label\"," NAMED("power"), NAMED("age"));
    check_offer("object a { alpha = uv.| }", NAMED("xy"), NAMED("z"));
    check_offer("let a = curve(time, 0: 1, 1: 2 e|)", NAMED("ease_out"), NAMED("noise"));
    check_offer("// a|", "\"options\":[]", "name");
}

TEST(the_outline_holds_what_the_checker_found) {
    editor e = {0};
    open_text(&e, "let bang = 0.5 // When.\nemitter a { start = bang * 2; life = random(1, 3) "
                  "}\nemitter b : a {}");
    const char *json = ASK(&e, "outline");
    assert_contains(json, "\"timing\":{\"start\":1,\"duration\":null,\"end\":null,\"life\":3");
    assert_contains(json, "\"form\":\"random\"");
    assert_contains(json, "\"text\":\"bang * 2\",\"source\":\"a\"");
    assert_contains(json, "\"blocks\":[1]");
    assert_contains(ASK(&e, "hover", "45"),
                    "\"type\":\"float\",\"doc\":\"When.\",\"id\":\"let:bang\"");
    assert_contains(ASK(&e, "tokens"), "{\"from\":15,\"to\":23,\"kind\":\"comment\"}");
    assert_contains(ASK(&e, "schema"), NAMED("amplitude_change"));
    close_editor(&e);
}

TEST(thumbnails_and_plots_follow_their_formulas) {
    editor e = {0};
    open_text(&e, "material m { let a = uv.x * progress; let b = dFdx(uv.x) * 8; let c = "
                  "curve(uv.x, 0: 1, 2: 5); color = #ff8a2a; alpha = normal.z }");
    flwk_answer answer = ask_words(&e, WORDS("thumbnails", "16", "0", "0.5", "material:m/let:a",
                                             "material:m/let:b", "material:m"));
    for (int x = 0; x < 16; x++) {
        assert_near(answer.pixels[4 * x], (x + 0.5) / 16 * 0.5 * 255, 1);
        assert_near(answer.pixels[1024 + 4 * x], 127.5, 1);
    }
    const uint8_t *middle = answer.pixels + 2048 + 4 * (8 * 16 + 8);
    assert_memory_equal(middle, "\xff\x8a\x2a", 3);
    assert_near(middle[3], 255 * sqrt(1 - 2 / 256.0), 1);
    assert_int_equal(answer.pixels[2048 + 3], 0);
    assert_string_equal(ASK(&e, "plot", "material:m/let:c", "0", "2", "3"),
                        "{\"samples\":[[1],[3],[5]]}");
    close_editor(&e);
}

TEST(every_function_makes_a_node) {
    editor e = {0}, schema = {0};
    open_text(&schema, "");
    open_text(&e, "image t { color = 1; size = 4; grid = vec2(2) }\nmaterial m {}\n");
    const char *json = strstr(ASK(&schema, "schema"), "\"functions\":");
    for (char *name; (name = next_string(&json, "\"kind\":\"function\",\"name\":")); free(name)) {
        char call[80];
        snprintf(call, sizeof call, "%s()", name);
        const char *answer = ASK(&e, "addNode", "material:m", call);
        if (!strstr(answer, "\"made\"")) {
            fail_msg("%s: %s", name, answer);
        }
    }
    close_editor(&e);
    close_editor(&schema);
}

/* A renderer finds a block's GL objects through that pointer. */
TEST(the_blocks_belong_to_the_effect_that_is_lent) {
    editor e = {0};
    open_text(&e, "object a { color = uv.x }");
    const flwk_effect *effect = flwk_document_effect(e.document);
    assert_ptr_equal(effect->blocks.items[0]->effect, effect);
    close_editor(&e);
}

TEST(tokens_are_given_for_a_range) {
    editor e = {0};
    open_text(&e, "let a = 10 + pi");
    assert_string_equal(ASK(&e, "tokens", "9", "13"),
                        "{\"tokens\":[{\"from\":8,\"to\":10,\"kind\":\"number\"},"
                        "{\"from\":11,\"to\":12,\"kind\":\"operator\"}]}");
    close_editor(&e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(completion_fits_its_place),
        cmocka_unit_test(the_outline_holds_what_the_checker_found),
        cmocka_unit_test(thumbnails_and_plots_follow_their_formulas),
        cmocka_unit_test(the_blocks_belong_to_the_effect_that_is_lent),
        cmocka_unit_test(tokens_are_given_for_a_range),
        cmocka_unit_test(every_function_makes_a_node)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
