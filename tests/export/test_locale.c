/* A host may have set a locale that writes 0,5. */
#include "support.h"

#include "base/hash.h"
#include "support/commas.h"

static uint64_t hash;

static void hash_shaders(const char *vertex, const char *fragment, void *user) {
    (void)user;
    hash = flwk_hash_string(flwk_hash_string(hash, vertex), fragment);
}

static uint64_t hash_all_that_is_printed(void) {
    static const char text[] =
        "param heat = 0.75 in 0.25..1.5\nparam tint = #ff8a2a\n"
        "emitter it { size = 0.125; color = tint * heat * noise(uv * 2.5e-1 + 1.5 * time)\n"
        "alpha = curve(progress, 0.1: 0.3, 0.9: 1e-7) * edge(length(uv - 0.5), 0.45) }";
    flwk_effect_desc desc = effect_in(NULL, text);
    flwk_effect *effect;
    assert_int_equal(flwk_effect_load(&desc, &effect), FLWK_OK);
    hash = 0;
    assert_int_equal(
        flwk_effect_shaders(effect, 0, FLWK_GLSL_330, FLWK_COLOR_SRGB, hash_shaders, NULL),
        FLWK_OK);
    int param;
    double value[4];
    assert_int_equal(flwk_effect_read_setting(effect, "heat=1.25", NULL, NULL, &param, value),
                     FLWK_OK);
    assert_near(value[0], 1.25, 0);
    flwk_effect_destroy(effect);
    for (flwk_export_target target = 0; target < FLWK_EXPORT_TARGET_COUNT; target++) {
        const char *shader = export_text(text, "it", target).shader;
        assert_non_null(shader);
        hash = flwk_hash_string(hash, shader);
    }
    return hash;
}

TEST(decimal_commas_change_no_shader) {
    uint64_t plain = hash_all_that_is_printed();
    use_decimal_commas();
    uint64_t with_commas = hash_all_that_is_printed();
    setlocale(LC_ALL, "C");
    assert_int_equal(with_commas, plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {EXPORT_TEST(decimal_commas_change_no_shader)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
