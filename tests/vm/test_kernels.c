/* Each kernel against the C library, or against its formula in GLSL's specification. */
#include "machine.h"

#include <float.h>

static double saturated(double x) {
    return fmin(fmax(x, 0), 1);
}

static double reference(flwk_op op, double a, double b, double c) {
    switch (op) {
    case FLWK_OP_NEGATE: return -a;
    case FLWK_OP_ADD: return a + b;
    case FLWK_OP_SUBTRACT: return a - b;
    case FLWK_OP_MULTIPLY: return a * b;
    case FLWK_OP_DIVIDE: return a / b;
    case FLWK_OP_LESS: return a < b;
    case FLWK_OP_AT_MOST: return a <= b;
    case FLWK_OP_GREATER: return a > b;
    case FLWK_OP_AT_LEAST: return a >= b;
    case FLWK_OP_EQUAL: return a == b;
    case FLWK_OP_AND: return a != 0 && b != 0;
    case FLWK_OP_OR: return a != 0 || b != 0;
    case FLWK_OP_XOR: return a != b;
    case FLWK_OP_NOT: return a == 0;
    case FLWK_OP_SELECT: return a != 0 ? b : c;
    case FLWK_OP_MIN: return fmin(a, b);
    case FLWK_OP_MAX: return fmax(a, b);
    case FLWK_OP_CLAMP: return fmin(fmax(a, b), c);
    case FLWK_OP_ABS: return fabs(a);
    case FLWK_OP_SIGN: return a == 0 ? 0 : copysign(1, a);
    case FLWK_OP_FLOOR: return floor(a);
    case FLWK_OP_CEIL: return ceil(a);
    case FLWK_OP_FRACT: return a - floor(a);
    case FLWK_OP_WAVE: return (a - floor(a)) * (a - floor(a) - 1) * (2 * (a - floor(a)) - 1);
    case FLWK_OP_MOD: return a - b * floor(a / b);
    case FLWK_OP_MIX: return a + (b - a) * c;
    case FLWK_OP_STEP: return b < a ? 0 : 1;
    case FLWK_OP_SMOOTHSTEP: {
        double t = saturated((c - a) / (b - a));
        return 3 * t * t - 2 * t * t * t;
    }
    case FLWK_OP_SQRT: return sqrt(a);
    case FLWK_OP_POW: return pow(a, b);
    case FLWK_OP_EXP: return exp(a);
    case FLWK_OP_LOG: return log(a);
    case FLWK_OP_SIN: return sin(a);
    case FLWK_OP_COS: return cos(a);
    case FLWK_OP_ATAN2: return atan2(a, b);
    default: return 0; /* a slope, outside a pixel */
    }
}

static machine machine_for(flwk_op op, flwk_precision precision) {
    flwk_graph *graph = new_graph();
    flwk_signature signature = flwk_primitives[op].signature;
    flwk_node *inputs[3];
    for (int i = 0; i < 3; i++) {
        bool is_bool = signature == FLWK_LOGIC || (signature == FLWK_CHOICE && i == 0);
        inputs[i] =
            new_input(graph, is_bool ? FLWK_BOOL : FLWK_FLOAT, FLWK_RATE_PIXEL, FLWK_ANY_VALUE);
    }
    return new_machine(graph, precision, NODES(inputs[0], inputs[1], inputs[2]),
                       NODES(flwk_apply(graph, op, inputs[0], inputs[1], inputs[2])));
}

static double run_once(const machine *m, double a, double b, double c) {
    set_input(m, 0, 0, a);
    set_input(m, 1, 0, b);
    set_input(m, 2, 0, c);
    flwk_program_run(&m->program, m->registers, 1);
    return get_output(m, 0, 0);
}

typedef struct trial {
    flwk_op op;
    flwk_range a, b;
    double absolute, relative; /* the error that floats may have */
} trial;

static void expect_close(const trial *t, flwk_precision precision) {
    machine m = machine_for(t->op, precision);
    dice d = {t->op};
    for (int i = 0; i < 4000; i++) {
        float a = (float)roll_between(&d, t->a.low, t->a.high);
        float b = (float)roll_between(&d, t->b.low, t->b.high);
        float c = (float)roll_between(&d, -1, 2);
        double expected = reference(t->op, a, b, c), actual = run_once(&m, a, b, c);
        double allowed = t->absolute + t->relative * fabs(expected);
        if (!(fabs(actual - expected) <= (precision == FLWK_FLOATS ? allowed : allowed * 1e-8))) {
            fail_msg("%s(%.9g, %.9g, %.9g) is %.9g, not %.9g", flwk_primitives[t->op].name, a, b, c,
                     actual, expected);
        }
    }
}

TEST(kernels_stay_within_their_tolerances) {
    static const trial trials[] = {
        {FLWK_OP_ADD, {-9, 9}, {-9, 9}, 0, 6e-8},
        {FLWK_OP_SUBTRACT, {-9, 9}, {-9, 9}, 0, 6e-8},
        {FLWK_OP_MULTIPLY, {-9, 9}, {-9, 9}, 0, 6e-8},
        {FLWK_OP_DIVIDE, {-9, 9}, {-9, 9}, 0, 6e-8},
        {FLWK_OP_FLOOR, {-9, 9}, {0, 0}, 0, 0},
        {FLWK_OP_FLOOR, {-2e7, 2e7}, {0, 0}, 0, 0},
        {FLWK_OP_CEIL, {-9, 9}, {0, 0}, 0, 0},
        {FLWK_OP_CEIL, {-2e7, 2e7}, {0, 0}, 0, 0},
        {FLWK_OP_FRACT, {-900, 900}, {0, 0}, 6e-8, 0},
        {FLWK_OP_WAVE, {-900, 900}, {0, 0}, 3e-7, 0},
        {FLWK_OP_MOD, {-9, 9}, {0.5, 3}, 1e-6, 0},
        {FLWK_OP_MOD, {-9, 9}, {-3, -0.5}, 1e-6, 0},
        {FLWK_OP_MIX, {-1, 1}, {-1, 1}, 5e-7, 0},
        {FLWK_OP_SMOOTHSTEP, {-1, 0}, {0.5, 2}, 4e-7, 0},
        {FLWK_OP_SMOOTHSTEP, {0.5, 2}, {-1, 0}, 4e-7, 0},
        {FLWK_OP_SQRT, {0, 1e6}, {0, 0}, 0, 6e-8},
        {FLWK_OP_POW, {0.01, 10}, {-4, 4}, 0, 3e-6},
        {FLWK_OP_EXP, {-1, 1}, {0, 0}, 0, 2e-7},
        {FLWK_OP_EXP, {-87, 88.7}, {0, 0}, 0, 2e-7},
        {FLWK_OP_LOG, {0.25, 4}, {0, 0}, 0, 3e-7},
        {FLWK_OP_LOG, {1e-36, 1e-30}, {0, 0}, 0, 2e-7},
        {FLWK_OP_LOG, {4, 1e38}, {0, 0}, 0, 2e-7},
        {FLWK_OP_SIN, {-1e-3, 1e-3}, {0, 0}, 0, 2e-7},
        {FLWK_OP_SIN, {-7, 7}, {0, 0}, 2e-7, 0},
        {FLWK_OP_SIN, {-1e4, 1e4}, {0, 0}, 3e-7, 0},
        {FLWK_OP_COS, {-7, 7}, {0, 0}, 2e-7, 0},
        {FLWK_OP_COS, {-1e4, 1e4}, {0, 0}, 3e-7, 0},
        {FLWK_OP_ATAN2, {-9, 9}, {-9, 9}, 5e-7, 0},
        {FLWK_OP_ATAN2, {-1e-3, 1e-3}, {1, 9}, 0, 3e-7},
    };
    for (size_t i = 0; i < FLWK_COUNT(trials); i++) {
        expect_close(&trials[i], FLWK_FLOATS);
        expect_close(&trials[i], FLWK_DOUBLES);
    }
}

static void expect_exact(flwk_op op, flwk_precision precision) {
    static const double values[] = {0, 1, -1, 0.5, -2.5, 7};
    int count = flwk_primitives[op].signature == FLWK_LOGIC ? 2 : (int)FLWK_COUNT(values);
    machine m = machine_for(op, precision);
    for (int i = 0; i < count * count * count; i++) {
        double a = values[i % count], b = values[i / count % count], c = values[i / count / count];
        assert_near(run_once(&m, a, b, c), reference(op, a, b, c), 0);
    }
}

TEST(kernels_that_only_choose_are_exact) {
    for (flwk_precision precision = FLWK_FLOATS; precision <= FLWK_DOUBLES; precision++) {
        for (flwk_op op = FLWK_OP_LESS; op <= FLWK_OP_CEIL; op++) {
            expect_exact(op, precision);
        }
        expect_exact(FLWK_OP_NEGATE, precision);
        expect_exact(FLWK_OP_STEP, precision);
        expect_exact(FLWK_OP_SLOPE_X, precision);
        expect_exact(FLWK_OP_SLOPE_Y, precision);
    }
}

TEST(edge_values_have_defined_results) {
    static const struct {
        flwk_op op;
        double a, b, c, expected;
    } edges[] = {
        {FLWK_OP_SQRT, -4, 0, 0, 0},
        {FLWK_OP_SQRT, NAN, 0, 0, 0},
        {FLWK_OP_POW, -2, 0.5, 0, 0},
        {FLWK_OP_POW, 0, 0, 0, 1},
        {FLWK_OP_POW, 0, 2, 0, 0},
        {FLWK_OP_POW, 0, -1, 0, INFINITY},
        {FLWK_OP_POW, 1, 1e30, 0, 1},
        {FLWK_OP_LOG, 0, 0, 0, -37 * 2.302585093},
        {FLWK_OP_LOG, -1, 0, 0, -37 * 2.302585093},
        {FLWK_OP_LOG, 1, 0, 0, 0},
        {FLWK_OP_EXP, -INFINITY, 0, 0, 0},
        {FLWK_OP_EXP, 1000, 0, 0, INFINITY},
        {FLWK_OP_ATAN2, 0, 0, 0, 0},
        {FLWK_OP_ATAN2, -0.0, -0.0, 0, 0},
        {FLWK_OP_ATAN2, -0.0, -1, 0, FLWK_PI},
        {FLWK_OP_ATAN2, INFINITY, 1, 0, FLWK_PI / 2},
        {FLWK_OP_DIVIDE, -1, 0, 0, -INFINITY},
        {FLWK_OP_FLOOR, -INFINITY, 0, 0, -INFINITY},
        {FLWK_OP_FLOOR, -FLT_MIN, 0, 0, -1},
        {FLWK_OP_MIN, NAN, 3, 0, 3},
        {FLWK_OP_MAX, NAN, 3, 0, 3},
        {FLWK_OP_CLAMP, NAN, 2, 3, 2},
        {FLWK_OP_SIGN, NAN, 0, 0, 0},
        {FLWK_OP_SELECT, 0, NAN, 5, 5},
        {FLWK_OP_SMOOTHSTEP, 1, 1, 1, 0},
        {FLWK_OP_SMOOTHSTEP, 1, 1, 2, 1},
    };
    for (size_t i = 0; i < 2 * FLWK_COUNT(edges); i++) {
        size_t e = i / 2;
        machine m = machine_for(edges[e].op, i % 2 ? FLWK_DOUBLES : FLWK_FLOATS);
        double actual = run_once(&m, edges[e].a, edges[e].b, edges[e].c);
        if (actual != edges[e].expected && !(fabs(actual - edges[e].expected) < 1e-5)) {
            fail_msg("edge %zu gives %.9g, not %.9g", e, actual, edges[e].expected);
        }
    }
}

TEST(huge_angles_keep_a_sine_in_range) {
    for (flwk_op op = FLWK_OP_SIN; op <= FLWK_OP_COS; op++) {
        machine m = machine_for(op, FLWK_FLOATS);
        for (int exponent = 10; exponent <= 128; exponent++) {
            assert_near(run_once(&m, ldexp(1.3, exponent), 0, 0), 0, 1);
        }
    }
}

/* With 63 degrees of freedom, chi-squared passes 110 once in 4,000 tries. */
TEST(neighbouring_hashes_are_even_and_unrelated) {
    enum { SIDE = 8, DRAWS = 12800 };
    machine m = machine_for(FLWK_OP_HASH, FLWK_FLOATS);
    for (int axis = 0; axis < 3; axis++) {
        int counts[SIDE * SIDE] = {0};
        for (int i = -DRAWS; i < DRAWS; i += 2) {
            int cell = 0;
            for (int j = i; j < i + 2; j++) {
                double value =
                    run_once(&m, axis == 0 ? j : 5, axis == 1 ? j : 0, axis == 2 ? j : 9);
                assert_true(value >= 0 && value < 1);
                cell = cell * SIDE + (int)(value * SIDE);
            }
            counts[cell]++;
        }
        double mean = (double)DRAWS / (SIDE * SIDE), chi_squared = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            chi_squared += pow(counts[i] - mean, 2) / mean;
        }
        assert_true(chi_squared < 110);
    }
    assert_near(run_once(&m, -7.5, 16777215, 3), flwk_op_evaluate(FLWK_OP_HASH, -7, 16777215, 3),
                0);
}

static uint16_t half_from_float(float value) {
    uint16_t texel[4];
    flwk_write_texels(&(flwk_texture){.format = FLWK_TEXELS_HALF, .texels = texel}, 0, 1,
                      (float[4]){value});
    return texel[0];
}

TEST(halves_round_to_the_nearest) {
    uint16_t texel[4] = {0};
    flwk_texture texture = {.width = 1, .height = 1, .format = FLWK_TEXELS_HALF, .texels = texel};
    dice d = {1};
    for (int i = 0; i < 10000; i++) {
        double size = roll_between(&d, -1.99, 1.99), rgba[4];
        float value = (float)ldexp(size, roll(&d, 42) - 26);
        texel[0] = half_from_float(value);
        flwk_texture_texel(&texture, 0, 0, rgba);
        assert_near(rgba[0], value, fmax(fabsf(value) * 0x1p-11, 0x1p-25));
    }
    assert_int_equal(half_from_float(1), 0x3c00);
    assert_int_equal(half_from_float(-INFINITY), 0xfbff);
    assert_int_equal(half_from_float(NAN), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_stay_within_their_tolerances),
        cmocka_unit_test(kernels_that_only_choose_are_exact),
        cmocka_unit_test(edge_values_have_defined_results),
        cmocka_unit_test(huge_angles_keep_a_sine_in_range),
        cmocka_unit_test(neighbouring_hashes_are_even_and_unrelated),
        cmocka_unit_test(halves_round_to_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, free_graph);
}
