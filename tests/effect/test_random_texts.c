/* Random effects use the whole language, compile, and format to a fixed point. */
#include "base/text.h"
#include "effect/expressions.h"
#include "generator/generator.h"
#include "support/playing.h"
#include "syntax/format.h"

static sources written;
static flwk_arena arena;

static void hash_shaders(const char *vertex, const char *fragment, void *hash) {
    *(uint64_t *)hash = flwk_hash_string(flwk_hash_string(*(uint64_t *)hash, vertex), fragment);
}

/* Of its shaders, and of its particles at one time. */
static uint64_t meaning_of(const sources *s, long seed) {
    flwk_effect_desc desc = {.path = "0.flwk", .loader = loader_of(s), .report = print_diagnostic};
    flwk_effect *effect;
    if (flwk_effect_load(&desc, &effect) != FLWK_OK) {
        fail_msg("seed %ld does not compile", seed);
    }
    player p = start_effect(effect, 7);
    seek(p, 0.4);
    uint64_t hash = state_of(p);
    for (int block = 0; block < flwk_effect_describe(effect).block_count; block++) {
        assert_ok(flwk_effect_shaders(effect, block, FLWK_GLSL_330, FLWK_COLOR_LINEAR, hash_shaders,
                                      &hash));
    }
    stop(p);
    return hash;
}

static const char *formatted(const char *text) {
    const char *result = flwk_format(&arena, &(flwk_source){"a.flwk", text, strlen(text)},
                                     &(flwk_diagnostics){.arena = &arena});
    assert_non_null(result);
    return result;
}

TEST(formatting_reaches_a_fixed_point_and_keeps_the_meaning) {
    static sources tidy;
    seeds range = seeds_to_try(25);
    for (long seed = range.first; seed < range.end; seed++) {
        dice d = dice_of(seed);
        write_anything(&written, &d);
        uint64_t meaning = meaning_of(&written, seed);
        for (int i = 0; i < FILE_COUNT; i++) {
            snprintf(tidy.texts[i], MOST_TEXT, "%s", formatted(written.texts[i]));
            assert_true(strcmp(tidy.texts[i], written.texts[i]) != 0);
            assert_string_equal(formatted(tidy.texts[i]), tidy.texts[i]);
        }
        if (meaning_of(&tidy, seed) != meaning) {
            fail_msg("seed %ld means something else once formatted", seed);
        }
        flwk_arena_free(&arena);
    }
}

static int count_missing(const flwk_text *all, const char *part) {
    bool missing = !strstr(all->bytes, part);
    if (missing) {
        print_error("the generator never writes '%s'\n", part);
    }
    return missing;
}

/* So whoever adds to the language is led to the generator. */
TEST(every_property_value_and_built_in_function_is_written) {
    flwk_text all = {.arena = &arena};
    for (long seed = 0; seed < 25; seed++) {
        dice d = dice_of(seed);
        write_anything(&written, &d);
        flwk_text_format(&all, "%s%s%s", written.texts[0], written.texts[1], written.texts[2]);
    }
    int missing = 0;
    for (size_t i = 0; i < FLWK_PROPERTY_TOTAL; i++) {
        missing += count_missing(&all, text_of("%s = ", flwk_properties[i].name));
    }
    size_t count;
    const flwk_builtin_value *values = flwk_builtin_values(&count);
    for (size_t i = 0; i < count; i++) {
        missing += values[i].type != FLWK_BOOL && count_missing(&all, values[i].name);
    }
    const flwk_builtin_function *functions = flwk_builtin_functions(&count);
    for (size_t i = 0; i < count; i++) {
        missing += functions[i].usage && count_missing(&all, text_of("%s(", functions[i].name));
    }
    for (flwk_op op = FLWK_OP_MIN; op < FLWK_OP_CONSTANT; op++) {
        const char *name = flwk_primitives[op].name;
        missing += name[0] != '_' && count_missing(&all, text_of("%s(", name));
    }
    flwk_arena_free(&arena);
    assert_int_equal(missing, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formatting_reaches_a_fixed_point_and_keeps_the_meaning),
        cmocka_unit_test(every_property_value_and_built_in_function_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
