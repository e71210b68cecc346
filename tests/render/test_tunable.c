#include "effect/effect.h"
#include "screen.h"
#include "support/examples.h"

#include <flarewick/files.h>

#include <GL/glcorearb.h>

static int links;

static void count_link(GLuint program) {
    links++;
    GL(LINKPROGRAM, LinkProgram)(program);
}

static flwk_gl_function *find_counting(const char *name) {
    return strcmp(name, "glLinkProgram") ? flwk_context_finder(context)(name)
                                         : (flwk_gl_function *)count_link;
}

static flwk_canvas *open_counting(int side, flwk_color_space space) {
    flwk_failure failure = {0};
    flwk_canvas *canvas =
        flwk_canvas_open(&(flwk_canvas_desc){find_counting, side, side, .space = space}, &failure);
    assert_non_null(canvas);
    return canvas;
}

static flwk_effect *load_form(const char *path, const char *text, bool tunable) {
    flwk_effect_desc desc = {path, text, .loader = flwk_file_loader(), .report = print_diagnostic,
                             .tunable = tunable};
    flwk_effect *effect;
    assert_ok(flwk_effect_load(&desc, &effect));
    return effect;
}

/* As a preview does it. Gives the number of programs that were linked. */
static int reload(flwk_canvas *canvas, flwk_effect **shown, const char *text) {
    int before = links;
    player p = start_effect(load_form("a.flwk", text, true), 0);
    assert_ok(flwk_gl_prepare(flwk_canvas_renderer(canvas), p.effect));
    if (*shown) {
        flwk_gl_release(flwk_canvas_renderer(canvas), *shown);
        flwk_effect_destroy(*shown);
    }
    *shown = p.effect;
    bake_on(canvas, p, SIDE, (float *)&screen);
    flwk_world_destroy(p.world);
    return links - before;
}

#define SCENE                                                      \
    FLAT "fn wave(x) { return sin(x * %g) * 0.25 + 0.5 }\n"        \
         "layer sky { color = vec3(wave(uv.x), uv.y * %g, %g) }\n" \
         "emitter dot { burst = 1; size = %g; color = %s * (0.5 + uv.x %s) }\n"

TEST(a_changed_number_compiles_nothing) {
    flwk_canvas *canvas = open_counting(SIDE, FLWK_COLOR_LINEAR);
    flwk_effect *shown = NULL;
    assert_int_equal(reload(canvas, &shown, text_of(SCENE, 3.0, 0.5, 0.5, 2.0, "#ff8000", "")), 2);
    assert_int_equal(reload(canvas, &shown, text_of(SCENE, 5.0, 0.25, 0.7, 3.5, "#808080", "")), 0);
    expect_color(screen.at[7][3], sin(3.5 / SIDE * 5) * 0.25 + 0.5, 7.5 / SIDE * 0.25, 0.7);
    shot tuned = screen;
    show_text(text_of(SCENE, 5.0, 0.25, 0.7, 3.5, "#808080", ""), 0);
    assert_near(difference_from(&tuned), 0, 2e-3);

    assert_int_equal(
        reload(canvas, &shown, text_of(SCENE, 5.0, 0.25, 0.7, 3.5, "#808080", "* uv.y")), 1);
    assert_int_equal(
        reload(canvas, &shown, text_of(SCENE, 5.0, 0.25, 0.7, 3.5, "#808080", "* uv.y")), 0);
    assert_int_equal(reload(canvas, &shown, text_of(SCENE, 4.0, 0.25, 0.7, 3.5, "#808080", "")), 0);
    flwk_effect_destroy(shown);
    flwk_canvas_destroy(canvas);
}

TEST(saving_a_large_effect_unchanged_compiles_nothing) {
    enum { BLOCKS = 70 };
    char text[BLOCKS * 64] = "";
    for (int i = 0; i < BLOCKS; i++) {
        snprintf(text + strlen(text), 64, "layer a%d { start = 1; color = 0.5 }\n", i);
    }
    flwk_canvas *canvas = open_counting(SIDE, FLWK_COLOR_LINEAR);
    flwk_effect *shown = NULL;
    assert_int_equal(reload(canvas, &shown, text), BLOCKS);
    assert_int_equal(reload(canvas, &shown, text) + reload(canvas, &shown, text), 0);
    flwk_effect_destroy(shown);
    flwk_canvas_destroy(canvas);
}

TEST(effects_that_share_a_program_keep_their_own_numbers) {
    flwk_world *world = new_world((flwk_allocator){0});
    player left = join(
        world,
        load_form("a.flwk", FLAT "object a { position = vec3(-2, 0, 0); color = 0.25 }", true), 0);
    player right = join(
        world,
        load_form("a.flwk", FLAT "object a { position = vec3(2, 0, 0); color = 0.75 }", true), 0);
    show(left);
    expect_color(pixel_at(-2, 0), 0.25, 0.25, 0.25, 1);
    expect_color(pixel_at(2, 0), 0.75, 0.75, 0.75, 1);
    stop(left);
    flwk_effect_destroy(right.effect);
}

TEST(numbers_past_the_uniforms_are_still_right) {
    enum { TERMS = 240 }; /* of two uniform vectors each */
    char text[TERMS * 64] = "layer a { color = vec3(0)";
    for (int i = 0; i < TERMS; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, " + step(%d / %d, uv.x) * vec3(1, 2, 3) / 1024%s",
                 i, TERMS, i + 1 < TERMS ? "" : " }");
    }
    player p = start_effect(load_form("a.flwk", text, true), 0);
    show(p);
    double sum = ceil((SIDE - 0.5) / SIDE * TERMS) / 1024;
    expect_color(screen.at[0][SIDE - 1], sum, 2 * sum, 3 * sum);
    stop(p);
}

#define PAINTINGS                                                 \
    "map a { size = %d; wrap = %s; color = uv.x * %g }\n"         \
    "map b { size = 8; color = sample(a, uv + 0.5).r + 0.125 }\n" \
    "layer sky { color = sample(b, uv).r * %g }\n"

/* The previous version's texels are spoiled, which shows whether they were taken. */
static bool takes_painting(const char *text) {
    flwk_effect *previous = load(text_of(PAINTINGS, 8, "clamp", 0.5, 1.0)), *effect;
    for (size_t i = 0; i < previous->textures.count; i++) {
        memset(previous->textures.items[i]->texels, 0,
               flwk_texture_bytes(previous->textures.items[i]));
    }
    assert_ok(flwk_effect_load(&(flwk_effect_desc){.text = text, .previous = previous}, &effect));
    flwk_effect_destroy(previous);
    const flwk_texture *last = effect->textures.items[effect->textures.count - 1];
    assert_string_equal(last->name, "b");
    double rgba[4];
    flwk_texture_texel(last, 0, 0, rgba);
    flwk_effect_destroy(effect);
    return rgba[0] == 0;
}

TEST(only_a_changed_texture_is_painted_again) {
    static const struct {
        int size;
        const char *wrap;
        double paint, tint;
        bool is_same;
    } edits[] = {{8, "clamp", 0.5, 0.7, true},
                 {8, "clamp", 0.6, 1, false},
                 {8, "repeat", 0.5, 1, false},
                 {9, "clamp", 0.5, 1, false}};
    for (size_t i = 0; i < FLWK_COUNT(edits); i++) {
        char text[512];
        snprintf(text, sizeof text, PAINTINGS, edits[i].size, edits[i].wrap, edits[i].paint,
                 edits[i].tint);
        assert_int_equal(takes_painting(text), edits[i].is_same);
    }
}

enum { EXAMPLE_SIDE = 128, EXAMPLE_BYTES = EXAMPLE_SIDE * EXAMPLE_SIDE * 4 };

static void bake_bytes(flwk_canvas *canvas, player p, double time, uint8_t *bytes) {
    static float floats[EXAMPLE_BYTES];
    seek(p, time);
    bake_on(canvas, p, EXAMPLE_SIDE, floats);
    assert_true(flwk_canvas_read(canvas, FLWK_ALPHA_PREMULTIPLIED, bytes));
}

static void expect_forms_agree(const char *path) {
    static uint8_t folded_bytes[EXAMPLE_BYTES], tunable_bytes[EXAMPLE_BYTES];
    player folded = start_effect(load_form(path, NULL, false), 0),
           tunable = start_effect(load_form(path, NULL, true), 0);
    flwk_canvas *canvas =
        open_counting(EXAMPLE_SIDE, flwk_effect_describe(folded.effect).color_space);
    double length = fmin(length_of(folded), 8);
    for (int i = 0; i < 6; i++) {
        double time = length * (i + 0.4) / 6;
        bake_bytes(canvas, folded, time, folded_bytes);
        bake_bytes(canvas, tunable, time, tunable_bytes);
        assert_int_equal(state_of(tunable), state_of(folded));
        int apart = 0;
        for (int j = 0; j < EXAMPLE_BYTES; j++) {
            apart += abs(folded_bytes[j] - tunable_bytes[j]) > 2;
        }
        if (apart > 0) {
            fail_msg("%s at %g s: %d bytes are over 2 apart", path, time, apart);
        }
    }
    flwk_canvas_destroy(canvas);
    stop(folded);
    stop(tunable);
}

TEST(every_example_looks_the_same_in_both_forms) {
    for_each_example(expect_forms_agree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_number_compiles_nothing),
        cmocka_unit_test(effects_that_share_a_program_keep_their_own_numbers),
        cmocka_unit_test(only_a_changed_texture_is_painted_again),
        cmocka_unit_test(saving_a_large_effect_unchanged_compiles_nothing),
        cmocka_unit_test(numbers_past_the_uniforms_are_still_right),
    };
    const struct CMUnitTest examples[] = {
        cmocka_unit_test(every_example_looks_the_same_in_both_forms)};
    return run_in_both_dialects(tests) + cmocka_run_group_tests(examples, open_gl, close_screen);
}
