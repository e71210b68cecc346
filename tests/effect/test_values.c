/* Values, names, functions, imports and params. */
#include "probe.h"

static double decoded(int byte) {
    return pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

TEST(operators_are_those_of_glsl) {
    expect_number("", "1 + 2 * 3 - 8 / 4 / 2", 6);
    expect_number("", "1 / 2", 0.5);
    expect_number("", "-7 % 3", 2);
    expect_number("", "1 < 2 && !(2 <= 1) || false ? 4 : 5", 4);
    expect_number("", "true ^^ 1 != 2", 0);
    expect_vector("", "vec2(1, 2) == vec2(1, 2), vec2(1, 2) == vec2(1, 3), true == false", 1, 0, 0);
    expect_number("", "false ? 1 : true ? 2 : 3", 2);
    expect_number("", "90deg", acos(0));
}

TEST(vectors_swizzle_join_and_broadcast) {
    const char *v = "param v = vec4(1, 2, 3, 4)";
    expect_vector(v, "v.wzx", 4, 3, 1);
    expect_vector(v, "v.ba.yy, v.r", 4, 4, 1);
    expect_vector(v, "v", 1, 2, 3);
    expect_vector(v, "10 - v.xyz * 2", 8, 6, 4);
    expect_vector(v, "max(2.5, v.xyz)", 2.5, 2.5, 3);
    expect_vector(v, "v.x > 1 ? v.xyz : 7", 7, 7, 7);
    expect_vector(v, "mix(0, v.xyz, vec3(0, 0.5, 1))", 0, 1, 3);
    expect_vector(v, "pow(-v.xyz, 3)", -1, -8, -27);
}

TEST(colours_follow_the_colour_space) {
    expect_vector("", "#ff8040", 1, decoded(128), decoded(64));
    expect_number("", "#ffffff80.a", 128 / 255.0);
    expect_vector("color_space = srgb", "#ff8040", 1, 128 / 255.0, 64 / 255.0);
}

TEST(lets_come_in_any_order_and_hide_outer_names) {
    expect_number("let a = b + 1\nlet b = c * 2\nlet c = 3", "a", 7);
    expect_number("fn f(x) { let y = z + 1; let z = x * 2; return y }", "f(3)", 7);
    expect_number("let a = 2\nfn f() { let a = a * 5; return a }", "f() + a", 12);
    expect_number("fn f(x) { let x = x + 1; return x }", "f(1)", 2);
}

TEST(a_users_name_hides_a_built_in_one_from_the_user_alone) {
    expect_number("let pi = 3\nlet time = 4", "pi + time + tau", 7 + 2 * acos(-1));
    expect_number("fn sqrt(x) { return 9 }\nfn length(v) { return 1 }",
                  "sqrt(4) + length(0) + distance(vec2(3, 4), vec2(0))", 15);
    expect_number("fn smooth(t) { return t * t }", "curve(0.5, 0: 0, 1: 1 smooth)", 0.25);
    expect_number("material noise { color = 1 }", "noise(vec2(0)) - hash(0)", 0);
}

TEST(arguments_go_by_position_or_by_name) {
    const char *f = "fn f(a: float, b: float = a * 2, c: vec3 = 100) { return vec3(a, b, c.z) }";
    expect_vector(f, "f(1)", 1, 2, 100);
    expect_vector(f, "f(1, 5, 6)", 1, 5, 6);
    expect_vector(f, "f(c: 9, a: 3)", 3, 6, 9);
    expect_number("", "clamp(high: 2, x: 5, low: 0)", 2);
    expect_number("fn f(x) { return x + 1 }", "f(f(f(0)))", 3);
}

TEST(a_default_sees_only_the_arguments_before_it) {
    expect_number("let k = 4\nfn f(k = k) { return k }", "f()", 4);
    expect_number("let b = 4\nfn f(a = b, b = 1) { return a + b }", "f()", 5);
    expect_number("let k = 4\nfn f(a = k) { let k = a * 2; return k }", "f()", 8);
    expect_number("fn f(index = index + 3) { return index }", "f()", 3);
}

TEST(a_repeated_call_reads_its_own_surroundings) {
    player p =
        start("let now = time\n"
              "fn own(k) { return time * k }\n"
              "fn shared(k) { return now * k }\n"
              "fn outer(k) { return own(k) * tau / tau }\n"
              "emitter a { burst = 1; life = 9; origin = vec3(own(2), shared(2), outer(2)) }\n"
              "emitter b : a { start = 1 }\n"
              "emitter c : a { origin = vec3(0); offset = vec3(own(2), shared(2), outer(2)) }");
    seek(p, 3);
    static const double wanted[][3] = {{0, 0, 0}, {0, 2, 0}, {6, 6, 6}};
    for (int block = 0; block < 3; block++) {
        flwk_particle particle;
        size_t count;
        assert_ok(flwk_instance_particles(p.world, p.instance, block, &particle, 1, &count));
        assert_int_equal(count, 1);
        for (int i = 0; i < 3; i++) {
            assert_near(particle.position[i], wanted[block][i], 1e-5);
        }
    }
    stop(p);
}

TEST(imports_bring_names_and_draw_nothing) {
    use_files((file[]){{.path = "lib/a.flwk",
                        .text = "import \"deep\\b.flwk\"\nlet x = y + 1\nfn f(v) { return v * x "
                                "}\nparam p = 5\nlayer unseen { color = 1 }\nduration = 9"},
                       {.path = "lib/deep/b.flwk",
                        .text = "import \"../a.flwk\"\nimport \"..\\..\\test.flwk\"\nlet y = 2\nfn "
                                "back() { return x }"},
                       {0}});
    expect_vector("import \"lib/a.flwk\"", "x, f(y), back()", 3, 6, 3);
    expect_vector("import \"lib\\a.flwk\" as boom\nlet x = 10", "boom.x, boom.f(x), boom.p", 3, 30,
                  5);
    expect_vector("import \"lib/a.flwk\"\nlet x = 10", "x, f(1), p", 10, 3, 5);
    expect_number("import \"lib/a.flwk\"\nimport \"lib/deep/b.flwk\"", "y", 2);
    assert_string_equal(errors_of("import \"lib/a.flwk\" as boom\nlet z = x"),
                        "2:9 unknown name 'x'");

    flwk_effect *effect =
        load_with(memory_loader(), "import \"lib/a.flwk\" as boom\nlayer l { color = boom.p }");
    assert_int_equal(flwk_effect_describe(effect).block_count, 1);
    assert_true(isinf(flwk_effect_describe(effect).duration));
    assert_int_equal(flwk_effect_find_param(effect, "boom.p"), 0);
    flwk_effect_destroy(effect);
    use_files(NULL);
}

TEST(an_alias_reaches_easings_and_other_aliases) {
    use_files((file[]){{.path = "a.flwk",
                        .text = "import \"b.flwk\" as b\nfn cube(t) { return t * t * t }\n"
                                "object hero {}"},
                       {.path = "b.flwk", .text = "let k = 7\nfn twice(x) { return 2 * x }"},
                       {0}});
    expect_vector("import \"a.flwk\" as a", "a.b.k, a.b.twice(3), curve(0.5, 0: 0, 1: 8 a.cube)", 7,
                  6, 1);
    assert_string_equal(errors_of("import \"a.flwk\" as a\nlet x = curve(0, 0: 0, 1: 8 a.cub)"),
                        "2:31 unknown easing 'cub' [cube]");
    assert_contains(errors_of("import \"a.flwk\" as a\nlet x = a.hero.position"),
                    "2:11 'hero' is in an imported file");
    use_files(NULL);
}

TEST(blocks_read_an_objects_place) {
    expect_vector("object hero { position = vec3(1, 2, index + 3); scale = 2; count = 4 }",
                  "hero.position * hero.scale", 2, 4, 6);

    player p = start("let target = vec3(0, 0, -1)\n"
                     "object hero { start = 1; count = 2; position = vec3(time, index, 5) }\n"
                     "camera { position = hero.position; target = target + hero.position }");
    seek(p, 4);
    flwk_camera camera;
    assert_ok(flwk_instance_camera(p.world, p.instance, 8, 8, &camera));
    assert_near(camera.view[12], -3, 1e-6);
    assert_near(camera.view[13], 0, 1e-6);
    assert_near(camera.view[14], -5, 1e-6);
    stop(p);
}

TEST(an_emitter_reads_its_own_birth_values) {
    player p = start(
        "emitter e { burst = 1; velocity = origin * life; origin = vec3(1, 2, life); life = 3 }");
    seek(p, 2);
    assert_near(crowd_of(p, 0).at->position[1], 2 + 2 * 3 * 2, 1e-5);
    assert_near(crowd_of(p, 0).at->position[2], 3 + 3 * 3 * 2, 1e-5);
    stop(p);
}

static double life_bound(const char *text) {
    flwk_effect *effect = load(text);
    double bound = flwk_effect_block(effect, 0).life_bound;
    flwk_effect_destroy(effect);
    return bound;
}

TEST(life_is_bounded_from_its_ranges) {
    assert_near(life_bound("emitter e { life = random(1, 2) }"), 2, 1e-6);
    assert_near(life_bound("param k = 1 in 0..3\nemitter e { life = 1 + k * sin(time) }"), 4, 1e-6);
    assert_near(life_bound("emitter e { duration = 5; life = time / 2 }"), 2.5, 1e-6);
    assert_near(life_bound("emitter e { life = curve(time, 0: 1, 1: 3 ease_in, 2: 2) }"), 3, 1e-6);
    assert_near(life_bound("param k = 1\nemitter e { life = k; max_life = 7 }"), 7, 1e-6);
}

static const char *read_setting(const flwk_effect *effect, const char *setting, double value[4]) {
    int param;
    flwk_result result = flwk_effect_read_setting(effect, setting, note_error, NULL, &param, value);
    const char *errors = take_errors();
    assert_int_equal(result, errors[0] ? FLWK_ERROR_SOURCE : FLWK_OK);
    return errors[0] ? errors : flwk_effect_param(effect, param).name;
}

TEST(settings_are_read_as_people_type_them) {
    flwk_effect *effect = load("param power = 2 in 0..8\nparam tint = #ff0000\nparam on = true");
    flwk_param_info power = flwk_effect_param(effect, 0);
    assert_true(power.size == 1 && power.initial[0] == 2 && power.low[0] == 0 &&
                power.high[0] == 8);
    assert_true(flwk_effect_param(effect, 2).is_bool &&
                isinf(flwk_effect_param(effect, 1).high[2]));

    double value[4];
    assert_string_equal(read_setting(effect, "power = 180deg", value), "power");
    assert_near(value[0], acos(-1), 1e-12);
    assert_string_equal(read_setting(effect, "tint=#0080ff", value), "tint");
    assert_near(value[1], decoded(128), 1e-12);
    assert_string_equal(read_setting(effect, "tint=1,2,-3", value), "tint");
    assert_true(value[0] == 1 && value[1] == 2 && value[2] == -3);
    assert_string_equal(read_setting(effect, "on=false", value), "on");
    assert_true(value[0] == 0);

    assert_string_equal(read_setting(effect, "powr=1", value),
                        "setting:1:1 the effect has no param 'powr' [power]");
    assert_string_equal(read_setting(effect, "power=9", value),
                        "setting:1:7 9 is outside the range of 'power', 0..8");
    assert_contains(read_setting(effect, "power=#ffffff", value),
                    "takes a float, but this is a vec3");
    assert_contains(read_setting(effect, "tint=1,2", value), "needs 3 numbers, but has 2");
    assert_contains(read_setting(effect, "power=time", value), "'time' changes over time");
    assert_contains(read_setting(effect, "power", value), "write this as power=value");
    assert_contains(read_setting(effect, "power=", value), "setting:1:");
    flwk_effect_destroy(effect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_are_those_of_glsl),
        cmocka_unit_test(vectors_swizzle_join_and_broadcast),
        cmocka_unit_test(colours_follow_the_colour_space),
        cmocka_unit_test(lets_come_in_any_order_and_hide_outer_names),
        cmocka_unit_test(a_users_name_hides_a_built_in_one_from_the_user_alone),
        cmocka_unit_test(arguments_go_by_position_or_by_name),
        cmocka_unit_test(a_default_sees_only_the_arguments_before_it),
        cmocka_unit_test(a_repeated_call_reads_its_own_surroundings),
        cmocka_unit_test(imports_bring_names_and_draw_nothing),
        cmocka_unit_test(an_alias_reaches_easings_and_other_aliases),
        cmocka_unit_test(blocks_read_an_objects_place),
        cmocka_unit_test(an_emitter_reads_its_own_birth_values),
        cmocka_unit_test(life_is_bounded_from_its_ranges),
        cmocka_unit_test(settings_are_read_as_people_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
