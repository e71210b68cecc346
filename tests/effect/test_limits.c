/* What is too large is refused, and running out of memory leaks nothing. */
#include "probe.h"
#include "repeated.h"

static flwk_arena arena;

static const char *repeated(const char *first, const char *line, int count, const char *last) {
    flwk_arena_free(&arena);
    flwk_text text = {.arena = &arena};
    flwk_text_add(&text, first);
    add_repeated(&text, line, count);
    flwk_text_add(&text, last);
    return flwk_text_string(&text);
}

static int free_texts(void **state) {
    (void)state;
    flwk_arena_free(&arena);
    return 0;
}

static void expect_refusal(const char *text, const char *limit) {
    const char *errors = errors_of(text);
    assert_contains(errors, limit);
    assert_null(strchr(errors, '\n'));
    assert_true(errors[0] >= '0' && errors[0] <= '9'); /* in the user's file, not in std/ */
}

TEST(exponential_inlining_is_refused) {
    expect_refusal(repeated("fn f0(x) { return sin(x) }\n",
                            "fn f#(x) { return f@(x) + f@(x * 2 + #) }\n", 60,
                            "layer a { color = f60(uv.x) }"),
                   "passes a limit");
    expect_refusal(repeated("fn f0() { return 1 }\n", "fn f#() { return f@() * f@() }\n", 60, ""),
                   "passes a limit");
}

/* f14 uses f0 16,384 times, which passes no limit where f0 is cheap. */
static const char *errors_when_multiplied(const char *costly) {
    flwk_text text = {.arena = &arena};
    flwk_text_format(&text, "%s\nmesh m = sphere(f14(uv.x, 1))\n", costly);
    for (int i = 1; i <= 14; i++) {
        flwk_text_format(&text, "fn f%d(x, k) { return f%d(x, k * 2) + f%d(x, k * 2 + 1) }\n", i,
                         i - 1, i - 1);
    }
    return errors_of(flwk_text_string(&text));
}

static void expect_costly(const char *costly) {
    assert_contains(errors_when_multiplied(costly), "passes a limit");
}

TEST(work_that_inlining_multiplies_counts_toward_the_limit) {
    assert_string_equal(errors_when_multiplied("fn f0(x, k) { return pi }"), "");
    expect_costly(repeated("fn f0(x, k) { return sin(", "long_name_", 2000, ": x) }"));
    expect_costly(repeated("fn f0(x, k) { return g(true) }\nfn g(", "long_name_", 2000,
                           ": float) { return 1 }"));
    expect_costly(repeated("fn f0(x, k) { return pi }\n", "import \"test.flwk\"\n", 5000, ""));
}

TEST(shared_work_stays_linear) {
    const char *text = repeated("let a0 = uv.x + time\n", "let a# = a@ + a@ * 0.5\n", 100,
                                "layer l { color = sin(a100) }");
    assert_string_equal(errors_of(text), "");
    text = repeated("object o0 { position = vec3(time) }\n",
                    "object o# { position = o@.position + sin(o@.position) }\n", 60, "");
    assert_string_equal(errors_of(text), "");
    text = repeated("layer l { color = gradient(uv.x", ", vec3(#, 0, @)", 256, ") }");
    assert_string_equal(errors_of(text), "");
}

static void play_the_next(const char *path, flwk_asset *asset, void *user) {
    (void)user;
    long level = strtol(path, NULL, 10);
    const char *text =
        level < 16 ? text_of("param k = 1\nplay p = \"%ld\" { k = k + k * sin(k + k) }", level + 1)
                   : "param k = 1\nobject o { scale = k }";
    memcpy(flwk_asset_text(asset, strlen(text)), text, strlen(text));
}

TEST(a_param_that_is_handed_down_is_worked_out_once_at_each_level) {
    assert_string_equal(
        errors_with((flwk_loader){.text = play_the_next}, "play p = \"1\" { k = time }"), "");
}

TEST(the_compiler_goes_on_safely_past_the_last_error_that_it_shows) {
    static const char *const blocks[] = {"layer l {}",
                                         "emitter e { force = curl_noise(); draw = trail(1) }",
                                         "object o { mesh = sphere }\npost {}\ncamera {}"};
    for (size_t i = 0; i < FLWK_COUNT(blocks); i++) {
        assert_contains(errors_of(repeated("", "let a = 1\n", 200, blocks[i])),
                        "more errors follow");
    }
}

TEST(deep_chains_are_refused) {
    expect_refusal(
        repeated("layer l { color = a5000 }\nlet a0 = uv.x\n", "let a# = a@\n", 5000, ""),
        "600 levels");
    expect_refusal(repeated("let a0 = uv.x\n", "let a# = sin(a@)\n", 5000, ""), "a chain of 1,024");
    expect_refusal(repeated("layer l { color = curve(uv.x", ", 0: #", 5000, ") }"),
                   "a chain of 1,024");
    expect_refusal(
        repeated("layer l { color = sample(m999, uv) }\nmap m0 { size = 1; color = 1 }\n",
                 "map m# { size = 1; color = sample(m@, uv) }\n", 999, ""),
        "600 levels");
}

TEST(too_many_of_anything_is_refused) {
    expect_refusal(repeated("", "layer a# {}\n", 1001, ""), "limit of 1,000");
    expect_refusal(repeated("", "param p# = 1\n", 257, ""), "limit of 256 params");
    expect_refusal(repeated("fn f(", "a#, ", 33, ") { return 1 }"), "limit of 32 arguments");
    expect_refusal(repeated("let a = min(", "1,", 250000, ")"), "limit of 500,000 tokens");
    expect_refusal("object a { count = 1e9 }", "'count' must be from 0 to 100000");
    expect_refusal(repeated("", "// Padding that makes the file long.\n", 120000, ""), "4 MiB");
    expect_refusal(repeated("layer l { color = s14 }\nlet s0 = 0\n",
                            "map m# { size = 1; color = # }\nlet s# = s@ + sample(m#, uv)\n", 14,
                            ""),
                   "reads 14 textures");

    const char *errors = errors_of(repeated("", "let a# = nope\n", 5000, ""));
    assert_contains(errors, "100:12 unknown name 'nope'");
    assert_null(strstr(errors, "101:"));
}

TEST(huge_assets_are_refused_before_they_are_made) {
    expect_refusal("map m { size = 8193; color = 1 }", "from 1 to 8192");
    expect_refusal("map m { size = 8192; color = cells(uv) * cells(uv * 2) * cells(uv * 3) }",
                   "use a smaller size");
    expect_refusal("mesh m = sphere(1, 1e6)", "segments must be a constant from 1 to 1024");
    expect_refusal("mesh m = surface(vec3(uv, cells(uv) * cells(uv * 2)), 1024, 1024)",
                   "use a smaller size");
}

static void *resize_noting_peak(void *memory, size_t size, void *user) {
    ledger *counts = user;
    void *resized = resize_on_ledger(memory, size, counts);
    assert_true(counts->bytes < (size_t)200 << 20);
    return resized;
}

static void bring_large_picture(const char *path, flwk_asset *asset, void *user) {
    (void)path;
    (void)user;
    flwk_asset_pixels(asset, 2048, 2048, 8);
}

static flwk_result load_in_little_memory(const char *line, int count) {
    ledger counts = {0};
    flwk_effect_desc desc = {.text = repeated("", line, count, ""),
                             .loader.picture = bring_large_picture,
                             .report = note_error,
                             .allocator = {resize_noting_peak, &counts}};
    flwk_effect *effect;
    flwk_result result = flwk_effect_load(&desc, &effect);
    flwk_effect_destroy(effect);
    assert_int_equal(counts.held, 0);
    return result;
}

TEST(a_sum_that_only_the_last_asset_tips_over_is_refused_early) {
    /* A picture takes 16 MiB, a painting 8, and a mesh a little over 22. */
    static const char *const lines[] = {"map m# = \"#.png\"\n",
                                        "map m# { size = 1024; color = # }\n",
                                        "mesh m# = quad(vec2(#), 512, 512)\n"};
    static const int counts[] = {65, 129, 47};
    for (size_t i = 0; i < FLWK_COUNT(lines); i++) {
        assert_int_equal(load_in_little_memory(lines[i], counts[i]), FLWK_ERROR_SOURCE);
        assert_contains(take_errors(), "limit of 1 GiB");
    }
    /* Large enough to be added up first, and then made in full. */
    assert_int_equal(load_in_little_memory(lines[0], 8), FLWK_OK);
}

static void import_the_next(const char *path, flwk_asset *asset, void *user) {
    (void)user;
    char text[64];
    size_t size = (size_t)snprintf(text, sizeof text, "import \"%ld\"", strtol(path, NULL, 10) + 1);
    memcpy(flwk_asset_text(asset, size), text, size);
}

TEST(endless_imports_are_refused) {
    assert_contains(errors_with((flwk_loader){.text = import_the_next}, "import \"0\""),
                    "limit of 256 files");
}

static void ignore_shaders(const char *vertex, const char *fragment, void *user) {
    (void)user;
    assert_true(vertex[0] && fragment[0]);
}

/* Loads, prints and sets, and gives the first result that is not FLWK_OK. */
static flwk_result use_effect(const char *text, ledger *counts) {
    flwk_effect_desc desc = {.text = text,
                             .loader = memory_loader(),
                             .report = note_error,
                             .allocator = on_ledger(counts)};
    flwk_effect *effect;
    flwk_result result = flwk_effect_load(&desc, &effect);
    if (result == FLWK_OK) {
        result =
            flwk_effect_shaders(effect, 0, FLWK_GLSL_330, FLWK_COLOR_SRGB, ignore_shaders, NULL);
    }
    if (result == FLWK_OK) {
        int param;
        double value[4];
        result = flwk_effect_read_setting(effect, "k=2", NULL, NULL, &param, value);
    }
    flwk_effect_destroy(effect);
    take_errors();
    assert_int_equal(counts->held, 0);
    return result;
}

static void fail_each_allocation(const char *text, flwk_result with_memory) {
    ledger plenty = {0};
    assert_int_equal(use_effect(text, &plenty), with_memory);
    for (size_t failing = 1; failing <= plenty.requests; failing++) {
        assert_int_equal(use_effect(text, &(ledger){.failing = failing}), FLWK_ERROR_MEMORY);
    }
}

TEST(any_allocation_may_fail) {
    static const uint8_t pixels[64 * 64 * 4] = {1, 2, 3, 4};
    use_files(
        (file[]){{.path = "lib.flwk", .text = repeated("param k = 1\n", "// Padding.\n", 1000, "")},
                 {.path = "a.png", .pixels = pixels, .width = 64, .height = 64},
                 {0}});
    fail_each_allocation(
        "import \"lib.flwk\"\nimage a = \"a.png\"\nmap b { size = 64; color = uv }\n"
        "emitter e { draw = sphere; velocity = in_cone() * k\n"
        "  color = sample(a, sample(b, uv).xy) }",
        FLWK_OK);
    fail_each_allocation(repeated("", "let a# = nope\n", 100, ""), FLWK_ERROR_SOURCE);
    use_files(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exponential_inlining_is_refused),
        cmocka_unit_test(work_that_inlining_multiplies_counts_toward_the_limit),
        cmocka_unit_test(shared_work_stays_linear),
        cmocka_unit_test(a_param_that_is_handed_down_is_worked_out_once_at_each_level),
        cmocka_unit_test(the_compiler_goes_on_safely_past_the_last_error_that_it_shows),
        cmocka_unit_test(deep_chains_are_refused),
        cmocka_unit_test(too_many_of_anything_is_refused),
        cmocka_unit_test(huge_assets_are_refused_before_they_are_made),
        cmocka_unit_test(a_sum_that_only_the_last_asset_tips_over_is_refused_early),
        cmocka_unit_test(endless_imports_are_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, free_texts);
}
