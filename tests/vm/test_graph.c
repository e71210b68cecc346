/* Sharing, dead code, rates, and clocks that are reduced by their period. */
#include "machine.h"

#include "base/hash.h"

#include <stdlib.h>

static flwk_node *any_float(flwk_graph *graph, flwk_rate rate) {
    return new_input(graph, FLWK_FLOAT, rate, FLWK_ANY_VALUE);
}

TEST(equal_nodes_are_one) {
    flwk_graph *graph = new_graph();
    flwk_node *x = any_float(graph, FLWK_RATE_BIRTH);
    flwk_node *v = new_input(graph, FLWK_VEC3, FLWK_RATE_BIRTH, FLWK_ANY_VALUE);
    assert_true(flwk_unary(graph, FLWK_OP_SIN, x) == flwk_unary(graph, FLWK_OP_SIN, x));
    assert_true(flwk_unary(graph, FLWK_OP_SIN, x) != flwk_unary(graph, FLWK_OP_COS, x));
    assert_true(flwk_binary(graph, FLWK_OP_MULTIPLY, flwk_number(graph, 1), x) == x);
    assert_true(flwk_binary(graph, FLWK_OP_ADD, v, flwk_number(graph, 0)) == v);

    flwk_node *parts[] = {flwk_swizzle(graph, v, (uint8_t[]){0, 1}, 2), flwk_component(graph, v, 2),
                          x};
    assert_true(flwk_construct(graph, FLWK_VEC3, parts, 2) == v);
    assert_true(flwk_component(graph, flwk_construct(graph, FLWK_VEC4, parts, 3), 3) == x);
}

TEST(different_operations_on_the_same_operands_are_never_shared) {
    flwk_graph *graph = new_graph();
    for (flwk_type type = FLWK_BOOL; type <= FLWK_VEC4; type++) {
        flwk_node *x = new_input(graph, type, FLWK_RATE_PIXEL, (flwk_range){1, 9});
        flwk_node *y = new_input(graph, type, FLWK_RATE_PIXEL, (flwk_range){1, 9});
        for (flwk_op op = 0; op < FLWK_OP_CONSTANT; op++) {
            flwk_type result;
            if (op != FLWK_OP_SELECT &&
                flwk_op_type(op, (flwk_type[]){type, type, type}, &result)) {
                const flwk_node *node = flwk_apply(graph, op, x, y, y);
                assert_int_equal(node->op, op);
                assert_int_equal(node->type, result);
            }
        }
    }
}

static int compare_hashes(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

TEST(pairs_of_small_numbers_hash_apart) {
    enum { EACH = 256 };
    static uint64_t hashes[EACH * EACH];
    for (uint64_t i = 0; i < FLWK_COUNT(hashes); i++) {
        hashes[i] = flwk_hash_add(i / EACH, i % EACH);
    }
    qsort(hashes, FLWK_COUNT(hashes), sizeof *hashes, compare_hashes);
    for (size_t i = 1; i < FLWK_COUNT(hashes); i++) {
        assert_true(hashes[i - 1] != hashes[i]);
    }
}

TEST(only_what_an_output_needs_is_run) {
    flwk_graph *graph = new_graph();
    flwk_node *v = new_input(graph, FLWK_VEC4, FLWK_RATE_BIRTH, FLWK_ANY_VALUE);
    flwk_node *sines = flwk_unary(graph, FLWK_OP_SIN, v);
    flwk_node *axis = flwk_constant(graph, FLWK_VEC4, (double[]){0, 0, 1, 0});
    flwk_unary(graph, FLWK_OP_EXP, v);
    machine m = new_machine(graph, FLWK_FLOATS, NODES(v),
                            NODES(flwk_dot(graph, sines, axis), flwk_component(graph, sines, 2)));
    assert_int_equal(m.program.instruction_count, 1);
    set_input(&m, 2, 0, 0.5);
    flwk_program_run(&m.program, m.registers, 1);
    assert_near(get_output(&m, 0, 0), sin(0.5), 1e-7);
}

TEST(a_long_chain_needs_few_registers) {
    flwk_graph *graph = new_graph();
    flwk_node *x = any_float(graph, FLWK_RATE_BIRTH), *sum = x;
    for (int i = 0; i < 500; i++) {
        sum = flwk_binary(graph, FLWK_OP_ADD, sum, x);
    }
    machine m = new_machine(graph, FLWK_FLOATS, NODES(x), NODES(sum));
    assert_int_equal(m.program.register_count, 2);
    set_input(&m, 0, FLWK_BATCH - 1, 2);
    flwk_program_run(&m.program, m.registers, FLWK_BATCH);
    assert_near(get_output(&m, 0, FLWK_BATCH - 1), 1002, 0);
}

TEST(each_node_runs_at_its_own_rate) {
    flwk_graph *graph = new_graph();
    flwk_node *pulse = flwk_unary(graph, FLWK_OP_SIN, any_float(graph, FLWK_RATE_FRAME));
    flwk_node *size = flwk_unary(graph, FLWK_OP_EXP, any_float(graph, FLWK_RATE_BIRTH));
    flwk_node *both = flwk_binary(graph, FLWK_OP_MULTIPLY, pulse, size);
    flwk_node *shade = flwk_binary(graph, FLWK_OP_ADD, both, any_float(graph, FLWK_RATE_PIXEL));
    assert_int_equal(pulse->rate, FLWK_RATE_FRAME);
    assert_int_equal(size->rate, FLWK_RATE_BIRTH);
    assert_int_equal(both->rate, FLWK_RATE_PARTICLE);
    assert_int_equal(shade->rate, FLWK_RATE_PIXEL);

    flwk_nodes stored = flwk_find_handover(graph, NODES(shade, size), FLWK_RATE_BIRTH);
    assert_true(stored.count == 2 && stored.items[0] == pulse && stored.items[1] == size);
    flwk_nodes varyings = flwk_find_handover(graph, NODES(shade), FLWK_RATE_PARTICLE);
    assert_true(varyings.count == 1 && varyings.items[0] == both);
}

/* As the world does it: the clock's part in doubles, and the rest in floats. */
static double run_in_stages(flwk_graph *graph, flwk_node *result, flwk_node *clock, double time,
                            flwk_node *place, double x) {
    flwk_nodes handed = flwk_find_handover(graph, NODES(result), FLWK_RATE_BIRTH_CLOCK);
    machine slow = new_machine(graph, FLWK_DOUBLES, NODES(clock), &handed);
    set_input(&slow, 0, 0, time);
    flwk_program_run(&slow.program, slow.registers, 1);

    FLWK_PUSH(graph->arena, handed, place);
    machine fast = new_machine(graph, FLWK_FLOATS, &handed, NODES(result));
    for (int i = 0; i < fast.program.input_count; i++) {
        set_input(&fast, i, 0, i < slow.program.output_count ? get_output(&slow, i, 0) : x);
    }
    flwk_program_run(&fast.program, fast.registers, 1);
    return get_output(&fast, 0, 0);
}

TEST(hour_100_is_as_smooth_as_second_1) {
    const double time = 360000.123, x = 0.3, term = (x - 3 * time) / 0.7;
    for (flwk_rate rate = FLWK_RATE_FRAME; rate <= FLWK_RATE_BIRTH_CLOCK; rate++) {
        flwk_graph *graph = new_graph();
        flwk_node *clock = flwk_input_node(graph, FLWK_INPUT_TIME, rate, (flwk_range){0, INFINITY});
        flwk_node *place = any_float(graph, FLWK_RATE_PIXEL);
        flwk_node *sum =
            flwk_binary(graph, FLWK_OP_SUBTRACT, place,
                        flwk_binary(graph, FLWK_OP_MULTIPLY, flwk_number(graph, 3), clock));
        sum = flwk_binary(graph, FLWK_OP_DIVIDE, sum, flwk_number(graph, 0.7));

        uint8_t texels[] = {0, 0, 0, 0, 255, 0, 0, 0};
        flwk_texture strip = {.width = 2, .height = 1, .wrap = FLWK_WRAP_REPEAT, .texels = texels};
        const struct {
            flwk_node *node;
            double expected;
        } cases[] = {
            {flwk_unary(graph, FLWK_OP_SIN, sum), sin(term)},
            {flwk_unary(graph, FLWK_OP_COS, sum), cos(term)},
            {flwk_unary(graph, FLWK_OP_FRACT, sum), term - floor(term)},
            {flwk_binary(graph, FLWK_OP_MOD, sum, flwk_number(graph, 5)), 5 + fmod(term, 5)},
            {flwk_read_texture(graph, FLWK_OP_SAMPLE, &strip,
                               flwk_broadcast(graph, sum, FLWK_VEC2)),
             2 * fabs(remainder(term - 0.25, 1))},
        };
        for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
            assert_near(run_in_stages(graph, cases[i].node, clock, time, place, x),
                        cases[i].expected, 2e-6);
        }
    }
}

/* 0.01 - 0.1 * 0.1 is below zero in floats, though its range starts at zero. */
TEST(rounding_cannot_take_a_root_of_a_negative_number) {
    flwk_graph *graph = new_graph();
    flwk_node *x = new_input(graph, FLWK_FLOAT, FLWK_RATE_BIRTH, (flwk_range){0, 0.1});
    flwk_node *gap = flwk_binary(graph, FLWK_OP_SUBTRACT, flwk_number(graph, 0.1 * 0.1),
                                 flwk_binary(graph, FLWK_OP_MULTIPLY, x, x));
    gap = flwk_binary(graph, FLWK_OP_MAX, gap, flwk_number(graph, -1));
    machine m =
        new_machine(graph, FLWK_FLOATS, NODES(x), NODES(flwk_unary(graph, FLWK_OP_SQRT, gap)));
    set_input(&m, 0, 0, 0.1);
    flwk_program_run(&m.program, m.registers, 1);
    assert_near(get_output(&m, 0, 0), 0, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_nodes_are_one),
        cmocka_unit_test(different_operations_on_the_same_operands_are_never_shared),
        cmocka_unit_test(pairs_of_small_numbers_hash_apart),
        cmocka_unit_test(only_what_an_output_needs_is_run),
        cmocka_unit_test(a_long_chain_needs_few_registers),
        cmocka_unit_test(each_node_runs_at_its_own_rate),
        cmocka_unit_test(hour_100_is_as_smooth_as_second_1),
        cmocka_unit_test(rounding_cannot_take_a_root_of_a_negative_number),
    };
    return cmocka_run_group_tests(tests, NULL, free_graph);
}
