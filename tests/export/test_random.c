/* Every block of a random effect compiles for the renderer's dialects, and for every target that
 * does not say why it cannot take it. */
#include "generator/generator.h"
#include "support.h"

static void keep_renderers(const char *vertex, const char *fragment, void *user) {
    (void)user;
    keep_to_compile((exported){.shader = fragment, .vertex_shader = vertex}, FLWK_EXPORT_GLSL);
}

static void note_name(const char *name, const char *kind, void *user) {
    (void)kind;
    call_list *names = user;
    const char *copy = FORMAT("%s", name);
    FLWK_PUSH(&strings, *names, copy);
}

/* As docs/export.md lists them. */
static bool is_beyond(flwk_export_desc desc, const char *message) {
    return strstr(message, "a backdrop is drawn on the CPU") ||
           strstr(message, "on a mesh or in a mask") ||
           (desc.target == FLWK_EXPORT_SHADERTOY && strstr(message, "Shadertoy")) ||
           ((desc.target == FLWK_EXPORT_GODOT3 || desc.target == FLWK_EXPORT_GODOT4) &&
            strstr(message, "2D"));
}

static int keep_exports(flwk_effect_desc effect, long seed) {
    call_list names = {0};
    assert_int_equal(flwk_export_names(&effect, note_name, &names), FLWK_OK);
    int kept = 0;
    for (size_t i = 0; i < names.count * FLWK_EXPORT_TARGET_COUNT; i++) {
        flwk_export_desc desc = {.name = names.items[i / FLWK_EXPORT_TARGET_COUNT],
                                 .target = i % FLWK_EXPORT_TARGET_COUNT,
                                 .for_2d = seed % 4 == 3};
        exported result = export_with(effect, desc);
        if (result.shader) {
            keep_to_compile(result, desc.target);
            kept++;
        } else if (!is_beyond(desc, result.message)) {
            fail_msg("seed %ld, %s for %s, line %d: %s", seed, desc.name,
                     flwk_export_target_name(desc.target), result.line, result.message);
        }
    }
    return kept;
}

TEST(random_effects_compile_for_every_target) {
    static sources written;
    seeds range = seeds_to_try(4);
    for (long seed = range.first; seed < range.end; seed++) {
        dice d = dice_of(seed);
        write_anything(&written, &d);
        flwk_effect_desc desc = {.path = "0.flwk", .loader = loader_of(&written)};
        assert_true(keep_exports(desc, seed) >= FLWK_EXPORT_TARGET_COUNT / 2);
        desc.tunable = seed % 2;
        flwk_effect *effect;
        assert_int_equal(flwk_effect_load(&desc, &effect), FLWK_OK);
        for (int i = 0; i < 2 * flwk_effect_describe(effect).block_count; i++) {
            assert_int_equal(flwk_effect_shaders(effect, i / 2, (flwk_dialect)(i % 2),
                                                 (flwk_color_space)(seed / 2 % 2), keep_renderers,
                                                 NULL),
                             FLWK_OK);
        }
        flwk_effect_destroy(effect);
    }
    compile_kept();
}

int main(void) {
    const struct CMUnitTest tests[] = {EXPORT_TEST(random_effects_compile_for_every_target)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
