/* The parts of the language that only a drawn pixel shows. */
#include "drawing.h"

static const float *middle_of(const char *text) {
    static picture drawn;
    flwk_effect *effect = load_text(text);
    draw(effect, FLWK_GLSL_330, 0, &drawn);
    flwk_effect_destroy(effect);
    return drawn.pixels[SIDE / 2][SIDE / 2];
}

TEST(each_use_of_a_material_and_each_copy_draws_its_own_number) {
    const float *rgb =
        middle_of("material m { blend = add; color = random(1, 2) }\n"
                  "layer a { material = m; color = vec3(1, 0, 0) }\n"
                  "layer b { material = m; count = 2; color = vec3(0, index, 1 - index) }");
    for (int i = 0; i < 3; i++) {
        assert_near(rgb[i], 1.5, 0.5);
        assert_true(rgb[i] != rgb[(i + 1) % 3]);
    }
}

TEST(a_material_holds_its_draws_from_vertex_to_pixel) {
    const float *rgb = middle_of("material m(given: float) {\n"
                                 "  let own = random(1, 2)\n"
                                 "  displace = vec3(0, 0, own + given)\n"
                                 "  color = vec3(point.z, own + given, 0)\n"
                                 "}\n"
                                 "emitter e { burst = 1; size = 9; material = m(random(1, 2)) }");
    assert_near(rgb[0], 3, 1);
    assert_near(rgb[0], rgb[1], 4e-3);
}

TEST(a_blocks_colour_and_alpha_multiply_its_materials) {
    const float *rgba =
        middle_of("material m { color = vec4(1, 2, 3, 0.5); alpha = 0.5 }\n"
                  "layer a { material = m; color = vec4(4, 4, 2, 0.5); alpha = 0.5 }");
    const double alpha = pow(0.5, 4), expected[] = {4 * alpha, 8 * alpha, 6 * alpha, alpha};
    for (int i = 0; i < 4; i++) {
        assert_near(rgba[i], expected[i], 1e-3);
    }
}

TEST(top_level_lets_and_defaults_read_the_pixel) {
    const float *rgb = middle_of("let across = uv.x * 2\n"
                                 "fn down(uv: vec2 = uv) { return uv.y }\n"
                                 "layer a { color = vec3(across, down(), pixel.x) }");
    assert_near(rgb[0], 1 + 1.0 / SIDE, 1e-3);
    assert_near(rgb[1], 0.5 + 0.5 / SIDE, 1e-3);
    assert_near(rgb[2], SIDE / 2.0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_use_of_a_material_and_each_copy_draws_its_own_number),
        cmocka_unit_test(a_material_holds_its_draws_from_vertex_to_pixel),
        cmocka_unit_test(a_blocks_colour_and_alpha_multiply_its_materials),
        cmocka_unit_test(top_level_lets_and_defaults_read_the_pixel),
    };
    return cmocka_run_group_tests(tests, open_contexts, close_contexts);
}
