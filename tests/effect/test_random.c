/* Which calls share a number, and how the shapes spread their points. */
#include "probe.h"

enum { DRAWS = 4000 };

/* Which of a particle's three numbers are equal, such as "aab". */
static const char *pattern_of(const char *declarations, const char *expression) {
    static char pattern[4];
    const float *drawn = probe(declarations, expression, 1)->position;
    for (int i = 0; i < 3; i++) {
        pattern[i] = "abc"[drawn[i] == drawn[0] ? 0 : drawn[i] == drawn[1] ? 1 : 2];
    }
    return pattern;
}

TEST(each_call_draws_and_a_let_holds) {
    assert_string_equal(pattern_of("", "random(), random(), random()"), "abc");
    assert_string_equal(pattern_of("", "random(vec3(0), vec3(1))"), "abc");
    assert_string_equal(pattern_of("fn f() { return random() }", "f(), f(), random()"), "abc");
    assert_string_equal(pattern_of("fn f(r = random()) { return r }", "f(), f(), random()"), "abc");
    assert_string_equal(pattern_of("fn f() { let r = random(); return vec2(r, r) }", "f(), f().x"),
                        "aac");
    assert_string_equal(pattern_of("fn f(r) { return vec2(r, r) }", "f(random()), random()"),
                        "aac");
    assert_string_equal(
        pattern_of("fn f() { return random() }\nfn g() { return vec2(f(), f()) }", "g(), g().x"),
        "abc");
    assert_string_equal(pattern_of("let r = random()\nlet s = random()", "r, r, s"), "aac");
}

static float first_x(const char *text, int block, double time, uint64_t seed) {
    player p = start_effect(load(text), seed);
    seek(p, time);
    float x = crowd_of(p, block).at->position[0];
    stop(p);
    return x;
}

TEST(a_let_holds_one_draw_at_every_rate) {
    const char *text =
        "emitter e { burst = 1; let r = random(); origin = vec3(r); offset = vec3(-r) }";
    assert_near(first_x(text, 0, 0.5, 1), 0, 0);
    text = "let r = random()\nemitter e { burst = 1; origin = vec3(r); offset = vec3(-r) }";
    assert_near(first_x(text, 0, 0.5, 1), 0, 1e-7);
}

/* The second rate finds the call inlined already. */
TEST(a_default_that_draws_counts_at_every_rate) {
    const char *text = "fn twice(r = random()) { return 2 * r }\n"
                       "emitter e { burst = 1; let r = twice() - twice() + random()\n"
                       "origin = vec3(r); offset = vec3(-r) }";
    assert_near(first_x(text, 0, 0.5, 1), 0, 1e-6);
}

TEST(a_top_level_let_is_fixed_for_one_instance) {
    const flwk_particle *particles = probe("let r = random()", "r, random(), 0", 2);
    assert_true(particles[0].position[0] == particles[1].position[0]);
    assert_true(particles[0].position[1] != particles[1].position[1]);

    const char *text = "let r = random()\n"
                       "emitter a { burst = 1; origin = vec3(r) }\n"
                       "emitter b { burst = 1; origin = vec3(r) }";
    assert_true(first_x(text, 0, 0, 1) == first_x(text, 1, 0.5, 1));
    assert_true(first_x(text, 0, 0, 1) != first_x(text, 0, 0, 2));
}

TEST(editing_one_line_reshuffles_no_other) {
    float before = first_x("emitter e { burst = 1; origin = vec3(random()) }", 0, 0, 3);
    const char *edited = "let extra = random()\n"
                         "emitter other { burst = 1; origin = vec3(random()) }\n"
                         "emitter e {\n"
                         "  let spin = random()\n"
                         "  life = random(1, 2) + extra\n"
                         "  rotation = spin\n"
                         "  origin = vec3(saturate(0) + saturate(random()))\n"
                         "  burst = 9\n"
                         "}";
    assert_true(first_x(edited, 1, 0, 3) == before);
    assert_true(first_x(edited, 0, 0, 3) != before);
}

/* Each of the three numbers must be spread evenly from 0 to 1, and apart from the others. With 63
 * degrees of freedom, chi-squared passes 110 once in 4,000 tries. */
static void expect_even(const char *shape, const char *coordinates) {
    char function[400], call[200];
    snprintf(
        function, sizeof function,
        "fn turn(v) { return fract(atan2(v.y, v.x) / tau) }\nfn measure(p) { return vec3(%s) }",
        coordinates);
    snprintf(call, sizeof call, "measure(%s)", shape);
    const flwk_particle *points = probe(function, call, DRAWS);
    int counts[64] = {0};
    for (int i = 0; i < DRAWS; i++) {
        int cell = 0;
        for (int j = 0; j < 3; j++) {
            assert_near(points[i].position[j], 0.5, 0.5001);
            cell = cell * 4 + (int)(points[i].position[j] * 3.999);
        }
        counts[cell]++;
    }
    double chi_squared = 0;
    for (int i = 0; i < 64; i++) {
        chi_squared += pow(counts[i] - DRAWS / 64.0, 2) / (DRAWS / 64.0);
    }
    if (chi_squared > 110) {
        fail_msg("%s is uneven: chi-squared is %g", shape, chi_squared);
    }
}

/* Where a shape is thin, the third number is a free draw, plus any error in that thinness. */
TEST(shapes_are_filled_evenly) {
    expect_even("random(vec3(2), vec3(4))", "p / 2 - 1");
    expect_even("in_box(vec3(1, 2, 4))", "p / vec3(1, 2, 4) + 0.5");
    expect_even("on_sphere(2)", "p.x / 4 + 0.5, turn(p.yz), random() + 9 * (length(p) - 2)");
    expect_even("in_sphere(2, 1)",
                "normalize(p).y / 2 + 0.5, turn(p.xz), (pow(length(p), 3) - 1) / 7");
    expect_even("in_cone(vec3(0, 3, 0), 60deg)",
                "2 * p.y - 1, turn(p.xz), random() + 9 * (length(p) - 1)");
    expect_even("in_cone(vec3(0, 0, -1), 90deg)", "-p.z, turn(p), random() + 9 * (length(p) - 1)");
    expect_even("on_circle(2, to: 90deg)",
                "turn(p) * 4, random() + p.z, random() + 9 * (length(p) - 2)");
    expect_even("in_circle(2, vec3(1, 0, 0), 1)",
                "turn(p.yz), (dot(p, p) - 1) / 3, random() + p.x");
}

/* By Pappus's theorem, a torus's points lie on average R + r^2 / 4R from its axis. */
TEST(a_torus_holds_more_points_on_its_outer_side) {
    expect_even("in_torus(1, 0.5, to: 180deg)",
                "turn(p) * 2, (pow(length(p.xy) - 1, 2) + p.z * p.z) * 4, random()");
    const flwk_particle *points = probe("", "length(in_torus(1, 0.8).xy)", DRAWS);
    double sum = 0;
    for (int i = 0; i < DRAWS; i++) {
        sum += points[i].position[0];
    }
    assert_near(sum / DRAWS, 1 + 0.8 * 0.8 / 4, 0.02);
}

TEST(lets_of_one_name_in_different_files_draw_apart) {
    use_files((file[]){{.path = "a.flwk", .text = "let r = random()\nfn a() { return r }"},
                       {.path = "b.flwk", .text = "let r = random()\nfn b() { return r }"},
                       {0}});
    assert_string_equal(
        pattern_of("import \"a.flwk\"\nimport \"b.flwk\"\nlet r = random()", "a(), b(), r"), "abc");
    use_files(NULL);
}

/* These are our own output, and guard against change: new numbers would alter every stored effect.
 */
TEST(a_seed_keeps_its_numbers) {
    player p = start_effect(load("let shared = random()\nemitter e { burst = 1; origin = "
                                 "vec3(random(), shared, in_box().x) }"),
                            7);
    const float *drawn = crowd_of(p, 0).at->position;
    assert_near(drawn[0], 0.946941435, 1e-7);
    assert_near(drawn[1], 0.973226607, 1e-7);
    assert_near(drawn[2], -0.199462235, 1e-7);
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_keeps_its_numbers),
        cmocka_unit_test(each_call_draws_and_a_let_holds),
        cmocka_unit_test(a_let_holds_one_draw_at_every_rate),
        cmocka_unit_test(a_default_that_draws_counts_at_every_rate),
        cmocka_unit_test(a_top_level_let_is_fixed_for_one_instance),
        cmocka_unit_test(editing_one_line_reshuffles_no_other),
        cmocka_unit_test(shapes_are_filled_evenly),
        cmocka_unit_test(a_torus_holds_more_points_on_its_outer_side),
        cmocka_unit_test(lets_of_one_name_in_different_files_draw_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
