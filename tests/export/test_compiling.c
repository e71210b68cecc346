/* Whatever is exported compiles, for every target. */
#include "support.h"

#include <glob.h>

static void note_name(const char *name, const char *kind, void *user) {
    (void)kind;
    call_list *names = user;
    /* A played file's blocks are met in its own folder. */
    if (!strchr(name, '.')) {
        const char *copy = FORMAT("%s", name);
        FLWK_PUSH(&strings, *names, copy);
    }
}

static bool is_beyond(flwk_export_target target, const char *message) {
    return strstr(message, "a backdrop is drawn on the CPU") ||
           (target == FLWK_EXPORT_SHADERTOY && strstr(message, "Shadertoy"));
}

static int export_example(const char *path) {
    flwk_effect_desc desc = effect_in(path, NULL);
    flwk_effect *effect = NULL;
    assert_int_equal(flwk_effect_load(&desc, &effect), FLWK_OK);
    desc.previous = effect;
    call_list names = {0};
    assert_int_equal(flwk_export_names(&desc, note_name, &names), FLWK_OK);
    for (size_t i = 0; i < names.count; i++) {
        for (flwk_export_target target = 0; target < FLWK_EXPORT_TARGET_COUNT; target++) {
            exported result =
                export_with(desc, (flwk_export_desc){.name = names.items[i], .target = target});
            if (result.shader) {
                keep_to_compile(result, target);
            } else if (result.line == 0 || !is_beyond(target, result.message)) {
                fail_msg("%s, %s:%d: %s", names.items[i], path, result.line, result.message);
            }
        }
    }
    flwk_effect_destroy(effect);
    return (int)names.count;
}

TEST(every_example_compiles_or_says_why_not) {
    glob_t folders;
    int count = 0;
    assert_int_equal(glob(FLWK_ROOT "/examples/*/", 0, NULL, &folders), 0);
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        const char *folder =
            FORMAT("%.*s", (int)strlen(folders.gl_pathv[i]) - 1, folders.gl_pathv[i]);
        const char *path = FORMAT("%s%s.flwk", folder, strrchr(folder, '/'));
        count += access(path, R_OK) == 0 ? export_example(path) : 0;
    }
    globfree(&folders);
    assert_in_range(count, 100, 10000);
    compile_kept();
}

static void keep_every_target(const char *text, const char *name, bool with_flat_ones) {
    for (flwk_export_target target = 0; target < FLWK_EXPORT_TARGET_COUNT; target++) {
        if (with_flat_ones || target != FLWK_EXPORT_SHADERTOY) {
            keep_to_compile(export_text(text, name, target), target);
        }
    }
}

TEST(every_primitive_and_library_function_compiles) {
    call_list calls = library_calls("emitter");
    flwk_text anywhere = {.arena = &strings}, of_scene = {.arena = &strings};
    int batched = 0;
    for (size_t i = 0; i < calls.count; i++) {
        exported alone =
            export_text(FORMAT(LIBRARY_TEXTURES "emitter it { color = %s }", calls.items[i]), "it",
                        FLWK_EXPORT_SHADERTOY);
        if (alone.shader || strstr(alone.message, "the scene's")) {
            flwk_text_format(alone.shader ? &anywhere : &of_scene, " + %s", calls.items[i]);
            batched += alone.shader != NULL;
        } else if (!strstr(alone.message, "on a mesh or in a mask")) {
            fail_msg("%s: %s", calls.items[i], alone.message);
        }
        if (batched == 100 || i + 1 == calls.count) {
            keep_every_target(FORMAT(LIBRARY_TEXTURES "emitter it { color = 0%s }", anywhere.bytes),
                              "it", true);
            anywhere = (flwk_text){.arena = &strings};
            batched = 0;
        }
    }
    keep_every_target(FORMAT("emitter it { color = 0%s }", of_scene.bytes), "it", false);
    keep_every_target(LIBRARY_TEXTURES
                      "fn bumps(at) { return edge(sample(art, at).r, 0.5) + dFdx(at.x) }\n"
                      "object it { displace = toward_camera(bumps(uv)) + tangent + bitangent * "
                      "vertex_color.a; color = bumps(uv) * view }",
                      "it", false);
    compile_kept();
}

TEST(names_and_comments_cannot_break_a_shader) {
    static const char *const names[] = {"input",
                                        "half",
                                        "sample",
                                        "gl_a",
                                        "TIME",
                                        "COLOR",
                                        "Time",
                                        "light",
                                        "vertex",
                                        "float3",
                                        "half4x4",
                                        "\xe7\x82\x8e",
                                        "\xc3\xa9t\xc3\xa9",
                                        "a__b",
                                        "_",
                                        "_2x",
                                        "main",
                                        "to_world",
                                        "iTime",
                                        "lerp",
                                        "hash",
                                        "unity_x",
                                        "u_time",
                                        "v_uv",
                                        "texture2D",
                                        "uint",
                                        "x",
                                        "sampler_linear_clamp",
                                        "clip",
                                        "ENDCG"};
    static const char comment[] = "// ENDCG ENDHLSL */ \"; \xe7\x82\x8e #include <x> \\\n";
    for (int role = 0; role < 5; role++) {
        flwk_text top = {.arena = &strings}, inside = {.arena = &strings},
                  sum = {.arena = &strings}, arguments = {.arena = &strings};
        for (size_t i = 0; i < FLWK_COUNT(names); i++) {
            const char *name = names[i];
            if (role == 0) {
                flwk_text_format(&top, "%sparam %s = 1 in 0..2\n", comment, name);
            } else if (role == 1) {
                flwk_text_format(&inside, "%slet %s = uv.x * %zu.5\n", comment, name, i);
            } else if (role == 2) {
                flwk_text_format(&top, "%sfn %s(%s) { return %s * time }\n", comment, name, name,
                                 name);
            } else if (role == 3) {
                flwk_text_format(&top, "%slet %s = %zu.5\n", comment, name, i);
            } else {
                flwk_text_format(&arguments, "%s%s: float", i ? ", " : "", name);
            }
            flwk_text_format(&sum, " + %s%s", name, role == 2 ? "(uv.y)" : "");
        }
        keep_every_target(
            FORMAT("%smap \xe7\x82\x8e_ { size = 2; color = uv }\n%smaterial it(%s) {\n%scolor = "
                   "noise(uv + time) * texel(\xe7\x82\x8e_, point.xy).x%s }",
                   flwk_text_string(&top), comment, flwk_text_string(&arguments),
                   flwk_text_string(&inside), sum.bytes),
            "it", true);
    }
    compile_kept();
}

/* No name in the language can, but a param that clashes takes its file's name. */
TEST(a_name_may_start_with_a_digit) {
    write_text("2x.flwk", "param k = 1\nmap grain { size = 2; color = uv }\n"
                          "fn twice(at: vec2) { return k * sample(grain, at).r }");
    write_text("a.flwk", "import \"2x.flwk\"\nparam k = 2\nlayer it { color = k + twice(uv) }");
    for (flwk_export_target target = 0; target < FLWK_EXPORT_TARGET_COUNT; target++) {
        flwk_export_desc desc = {.name = "it", .target = target, .file_stem = "2x"};
        exported result = export_with(effect_in("a.flwk", NULL), desc);
        assert_contains(result.shader ? result.shader : result.message, "2x");
        keep_to_compile(result, target);
    }
    compile_kept();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EXPORT_TEST(names_and_comments_cannot_break_a_shader),
        EXPORT_TEST(every_primitive_and_library_function_compiles),
        EXPORT_TEST(every_example_compiles_or_says_why_not),
        EXPORT_TEST(a_name_may_start_with_a_digit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
