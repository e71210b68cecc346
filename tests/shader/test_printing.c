/* What the printed shaders say, and that no name or comment of a user's can break them. */
#include "drawing.h"

/* Checks the shaders, and the middle pixel's red in both dialects. Gives the first block's text. */
static const char *expect_red(const char *text, double red) {
    static picture drawn;
    flwk_effect *effect = load_text(text);
    validate(effect);
    for (flwk_dialect dialect = FLWK_GLSL_330; dialect <= FLWK_GLSL_ES_300; dialect++) {
        draw(effect, dialect, 0.5, &drawn);
        assert_near(drawn.pixels[SIDE / 2][SIDE / 2][0], red, 2e-3 * (1 + red));
    }
    const char *shaders = shaders_of(effect, 0, FLWK_GLSL_330);
    flwk_effect_destroy(effect);
    return shaders;
}

/* The `uv` of that pixel. */
#define MIDDLE (0.5 + 0.5 / SIDE)

TEST(users_names_and_comments_appear) {
    const char *shaders = expect_red("param warmth = 2\n"
                                     "map grain { size = 2; color = 0.5 }\n"
                                     "// Bright in the middle.\n"
                                     "fn halo(spot: vec2) { return 1 - dot(spot, spot) * 2 }\n"
                                     "layer sky {\n"
                                     "  let glow = halo(uv - 0.5) * warmth // The sun.\n"
                                     "  color = glow * sample(grain, uv).r\n"
                                     "}",
                                     1 - 4 * pow(MIDDLE - 0.5, 2));
    assert_contains(shaders, "// Bright in the middle.\nfloat halo(vec2 spot) {\n");
    assert_contains(shaders, "    // The sun.\n    float glow = halo(v_uv - 0.5) * v_warmth;\n");
    assert_contains(shaders, "uniform sampler2D grain;\n");
    assert_contains(shaders, "shader of sky.");
}

TEST(nothing_unused_is_printed) {
    const char *shaders = expect_red("param idle = 1\n"
                                     "map spare { size = 1; color = 1 }\n"
                                     "fn never(x) { return x * x + x }\n"
                                     "layer sky {\n"
                                     "  let wasted = never(uv.x) * idle + sample(spare, uv).r\n"
                                     "  color = false ? wasted : 0.25 + 0.25\n"
                                     "}",
                                     0.5);
    static const char *const absent[] = {"idle",   "spare",  "never", "wasted",     "0.25",
                                         "births", "frames", "hash",  "mesh_normal"};
    for (size_t i = 0; i < FLWK_COUNT(absent); i++) {
        assert_null(strstr(shaders, absent[i]));
    }
}

/* Each name is a param, a texture, a function, an argument and a let. */
TEST(any_name_is_harmless) {
    static const char *const names[] = {
        "input",
        "gl_a",
        "GL_ES",
        "gl_Position",
        "webgl_a",
        "length",
        "a__b",
        "a_b",
        "é",
        "è",
        "名前",
        "é2",
        "_",
        "__LINE__",
        "main",
        "main_",
        "births",
        "frames",
        "item",
        "run",
        "number",
        "birth0",
        "frame0",
        "texel_at",
        "hash",
        "to_srgb",
        "frag_color",
        "v_uv",
        "mesh_uv",
        "ivec2",
        "mat3x3",
        "sampler2D",
        "textureLod",
        "texelFetch",
        "half",
        "lowp",
        "discard",
        "isnan",
        "a_name_that_runs_on_and_on_well_past_what_is_kept_of_it_1",
        "a_name_that_runs_on_and_on_well_past_what_is_kept_of_it_2"};
    enum { AT_ONCE = 10 };
    for (size_t first = 0; first < FLWK_COUNT(names); first += AT_ONCE) {
        flwk_text values = {.arena = &strings}, maps = values, sum = values, samples = values;
        for (const char *const *name = names + first; name < names + first + AT_ONCE; name++) {
            flwk_text_format(&values,
                             "param %s = 0.5\nfn %s(%s) { let %s = %s * %s; return %s + %s }\n",
                             *name, *name, *name, *name, *name, *name, *name, *name);
            flwk_text_format(&sum, " + %s(uv.x) * %s", *name, *name);
            flwk_text_format(&maps, "map %s { size = 1; color = 0.5 }\n", *name);
            flwk_text_format(&samples, " + sample(%s, uv).r", *name);
        }
        expect_red(
            flwk_arena_format(&strings, "%slayer main { color = 0%s }", values.bytes, sum.bytes),
            AT_ONCE * MIDDLE * MIDDLE);
        expect_red(
            flwk_arena_format(&strings, "%slayer main { color = 0%s }", maps.bytes, samples.bytes),
            AT_ONCE * 0.5);
    }
}

TEST(a_numbered_namesake_takes_no_name_of_ours) {
    flwk_text text = {.arena = &strings};
    flwk_text_add(
        &text, "param k = 0\nfn f(x) { let texel = x + k; return texel }\nlayer a { color = uv.x");
    for (int i = 0; i < 20; i++) {
        flwk_text_format(&text, " + f(uv.y * %d)", i + 1);
    }
    flwk_text_add(&text, " }");
    const char *shaders = expect_red(text.bytes, 211 * MIDDLE);
    assert_contains(shaders, "float texel_17 = ");
    assert_null(strstr(shaders, "texel_16"));
}

TEST(any_comment_is_harmless) {
    const char *shaders = expect_red("layer a {\n"
                                     "  let x = uv.x * 2 // */ discard; /* \\\n"
                                     "  /* one\r\n#error two\ntrês \\ */\n"
                                     "  let y = x * x\n"
                                     "  color = y\n"
                                     "}",
                                     4 * MIDDLE * MIDDLE);
    assert_contains(shaders, "// */ discard; /* _\n");
    assert_contains(shaders, "// one #error two tr_s _\n");
}

TEST(numbers_keep_their_value) {
    const char *shaders = expect_red("layer a { color = uv.x * 1e-20 * 1e20 - -0.1 + min(uv.y, "
                                     "1e30 * 1e30) * 16777217 / 16777216 }",
                                     2 * MIDDLE + 0.1);
    assert_contains(shaders, "* 1e-20 * 1e+20 - -0.1 ");
}

TEST(equal_edges_make_a_hard_step) {
    expect_red(
        "layer a { color = smoothstep(uv.x, uv.x, 0.25) + 2 * smoothstep(uv.y, uv.y, 0.75) }", 2);
}

TEST(a_kept_function_means_what_its_inlined_body_does) {
    expect_red("fn raise(x, n) { return pow(x, n) + 1 }\nlayer a { color = raise(uv.x - 1, 3) }",
               pow(MIDDLE - 1, 3) + 1);
    expect_red("object a { scale = 99; displace = vec3(0, 0, edge(uv.x, 0.5) * 0.01); color = 1 }",
               1);
    expect_red("layer a { color = uv.x > 0.5 ? fwidth(uv.x - 2 * uv.y) * 32 + dFdx(uv.x) : 0 }",
               3 + 1.0 / SIDE);
}

TEST(pixels_may_read_more_values_than_there_are_varyings) {
    enum { VALUES = 70 };
    flwk_text text = {.arena = &strings};
    flwk_text_add(&text, "emitter e { burst = 2; size = index * 99; blend = opaque\n color = 0");
    double red = 0;
    for (int i = 1; i <= VALUES; i++) {
        flwk_text_format(
            &text, " + min(sin(%d * (index + age)), uv.x + 1) + float(time * %d > 9 && uv.y > 0)",
            i, i);
        red += sin(i * 1.5) + (i * 0.5 > 9);
    }
    flwk_text_add(&text, " }");
    expect_red(text.bytes, red);
}

TEST(every_kind_of_block_gives_valid_shaders) {
    flwk_effect *effect = load_text(
        "duration = 2\n"
        "image soft { size = 4; color = vec4(uv, 0, uv.x) }\n"
        "material all(heat: float) {\n"
        "  displace = normal * sample(soft, uv).r + view * depth * 0.01\n"
        "  color = normal + tangent + bitangent + view + point + vertex_color.rgb + depth + heat\n"
        "  alpha = sample(soft, pixel / resolution).a * random()\n"
        "}\n"
        "layer back { material = all(progress); blend = multiply; count = 2 }\n"
        "object rock { mesh = torus; material = all(index); count = 3; faces = back; facing = "
        "camera }\n"
        "emitter a { draw = stretched(0.1); velocity = in_cone(); drag = random(); material = "
        "all(speed) }\n"
        "emitter b { draw = cone; rotation = on_sphere() * age; faces = front; blend = add\n"
        "  material = all(direction.x) }\n");
    validate(effect);
    assert_int_equal(flwk_effect_shaders(effect, 4, FLWK_GLSL_330, FLWK_COLOR_SRGB, NULL, NULL),
                     FLWK_ERROR_ARGUMENT);
    flwk_effect_destroy(effect);
}

TEST(no_shader_divides_by_a_constant_zero) {
    expect_red("fn f(edge, soft, x) { return smoothstep(edge, edge + soft, x) * 2 + 1 }\n"
               "layer a { color = f(0.25, 0, uv.x) + f(uv.y, 0, 0.25) }",
               4);
    expect_red("layer a { color = smoothstep(vec2(0.25, 0), vec2(0.25, 1), uv).x }", 1);
    expect_red("fn f(x, soft) { return saturate(x / soft) + 1 }\n"
               "layer a { color = f(uv.x, 0) + f(uv, vec2(0, 2)).x + f(-uv.x, 0) }",
               5);
}

TEST(a_texture_that_inlining_removes_is_not_in_the_shader) {
    const char *shaders =
        expect_red("map grain { size = 2; color = 0.5 }\n"
                   "fn f(p, amount) { return p.x * 2 + 1 + sample(grain, p).r * amount }\n"
                   "layer a { color = f(uv, 0) }",
                   2 * MIDDLE + 1);
    assert_null(strstr(shaders, "grain"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(users_names_and_comments_appear),
        cmocka_unit_test(nothing_unused_is_printed),
        cmocka_unit_test(any_name_is_harmless),
        cmocka_unit_test(a_numbered_namesake_takes_no_name_of_ours),
        cmocka_unit_test(any_comment_is_harmless),
        cmocka_unit_test(numbers_keep_their_value),
        cmocka_unit_test(equal_edges_make_a_hard_step),
        cmocka_unit_test(a_kept_function_means_what_its_inlined_body_does),
        cmocka_unit_test(pixels_may_read_more_values_than_there_are_varyings),
        cmocka_unit_test(every_kind_of_block_gives_valid_shaders),
        cmocka_unit_test(no_shader_divides_by_a_constant_zero),
        cmocka_unit_test(a_texture_that_inlining_removes_is_not_in_the_shader),
    };
    return cmocka_run_group_tests(tests, open_contexts, close_contexts);
}
