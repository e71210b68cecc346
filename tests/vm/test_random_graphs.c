/* What must hold for any graph. */
#include "machine.h"

#include "base/hash.h"

#include <float.h>

enum { GRAPHS = 200, NODES_IN_A_GRAPH = 40 };

static void fill_inputs(const machine *m, dice *d, flwk_range range) {
    for (int i = 0; i < m->program.input_count * FLWK_BATCH; i++) {
        double value = roll(d, 8)   ? roll_between(d, range.low, range.high)
                       : roll(d, 2) ? range.low
                                    : range.high;
        set_input(m, i / FLWK_BATCH, i % FLWK_BATCH, value);
    }
}

static void add_edge_values(const machine *m, dice *d) {
    static const double edges[] = {0, -0.0, 1e-42, FLT_MAX, -3e9, INFINITY, -INFINITY, NAN};
    for (int i = 0; i < FLWK_BATCH; i += 2) {
        int component = roll(d, m->program.input_count);
        set_input(m, component, i, edges[roll(d, FLWK_COUNT(edges))]);
    }
}

/* Processors differ in the bits of a NaN, which no operation can tell apart. */
static uint64_t hash_outputs(uint64_t hash, const machine *m, int count) {
    for (int i = 0; i < m->program.output_count * count; i++) {
        double value = get_output(m, i / count, i % count);
        hash = isnan(value) ? flwk_hash_add(hash, 1) : flwk_hash_bytes(hash, &value, sizeof value);
    }
    return hash;
}

static uint64_t hash_of_results(const flwk_instruction_set *set, int primitives) {
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < GRAPHS; seed++) {
        dice d = {seed};
        flwk_graph *graph = new_graph();
        flwk_nodes leaves = new_leaves(graph, FLWK_ANY_VALUE);
        flwk_nodes nodes = grow_nodes_from(graph, &d, &leaves, NODES_IN_A_GRAPH, primitives);
        machine m = new_machine(graph, FLWK_FLOATS, &leaves, &nodes);
        fill_inputs(&m, &d, (flwk_range){-4, 4});
        add_edge_values(&m, &d);
        int count = 1 + roll(&d, FLWK_BATCH);
        set->run(&m.program, m.registers, count);
        hash = hash_outputs(hash, &m, count);
    }
    return hash;
}

/* Users' effects look the same on every machine for as long as this holds. */
TEST(every_instruction_set_gives_the_pinned_bits) {
    const flwk_instruction_set *sets;
    int count = flwk_instruction_sets(&sets);
    assert_true(count >= 1);
    for (int i = 0; i < count; i++) {
        uint64_t hash = hash_of_results(&sets[i], FLWK_OP_WITHIN);
        print_message("%s: %016llx\n", sets[i].name, (unsigned long long)hash);
        assert_int_equal(hash, 0x8876c4e17d905bbfu);
        /* Later rows are not pinned, so that adding one leaves the pin as it is. */
        assert_int_equal(hash_of_results(&sets[i], FLWK_PRIMITIVE_COUNT),
                         hash_of_results(&sets[0], FLWK_PRIMITIVE_COUNT));
    }
}

/* Alone, a node shares no register with another output. */
TEST(registers_are_reused_without_harm) {
    for (uint64_t seed = 0; seed < GRAPHS; seed++) {
        dice d = {seed};
        flwk_graph *graph = new_graph();
        flwk_nodes leaves = new_leaves(graph, FLWK_ANY_VALUE);
        flwk_nodes nodes = grow_nodes(graph, &d, &leaves, NODES_IN_A_GRAPH);
        flwk_node *last = nodes.items[nodes.count - 1];
        machine all = new_machine(graph, FLWK_FLOATS, &leaves, &nodes);
        machine alone = new_machine(graph, FLWK_FLOATS, &leaves, NODES(last));
        fill_inputs(&all, &(dice){seed}, (flwk_range){-4, 4});
        fill_inputs(&alone, &(dice){seed}, (flwk_range){-4, 4});
        flwk_program_run(&all.program, all.registers, FLWK_BATCH);
        flwk_program_run(&alone.program, alone.registers, FLWK_BATCH);
        flwk_program_run(&alone.program, alone.registers, FLWK_BATCH);
        all.program.outputs += all.program.output_count - alone.program.output_count;
        all.program.output_count = alone.program.output_count;
        assert_int_equal(hash_outputs(0, &all, FLWK_BATCH), hash_outputs(0, &alone, FLWK_BATCH));
    }
}

/* Zero times infinity is simplified to zero, and a constant has no negative zero. */
static bool is_ordinary(const flwk_node *node) {
    for (int i = 0; i < flwk_type_size(node->type); i++) {
        if (!(fabs(flwk_value_of(node, i)) < 1e6)) {
            return false;
        }
    }
    return true;
}

/* Between the edges 0 and -0, a smoothstep runs backward. */
static bool tells_zeros_apart(const flwk_node *node, const flwk_nodes *nodes,
                              const flwk_nodes *folded) {
    for (size_t i = 0; node->op == FLWK_OP_SMOOTHSTEP && i < nodes->count; i++) {
        for (int j = 0; nodes->items[i] == node->operands[1] && j < 4; j++) {
            if (flwk_value_of(folded->items[i], j % flwk_type_size(folded->items[i]->type)) == 0) {
                return true;
            }
        }
    }
    return false;
}

TEST(folding_agrees_with_running) {
    int compared = 0;
    for (uint64_t seed = 0; seed < GRAPHS; seed++) {
        flwk_graph *graph = new_graph();
        flwk_nodes leaves = new_leaves(graph, FLWK_ANY_VALUE), constants = {0};
        flwk_nodes nodes = grow_nodes(graph, &(dice){seed}, &leaves, NODES_IN_A_GRAPH);
        machine m = new_machine(graph, FLWK_DOUBLES, &leaves, &nodes);
        double values[LEAF_COMPONENTS];
        dice d = {~seed};
        for (int i = 0; i < LEAF_COMPONENTS; i++) {
            values[i] = roll_between(&d, -4, 4);
            set_input(&m, i, 0, values[i]);
        }
        flwk_program_run(&m.program, m.registers, 1);
        for (int size = 1, first = 0; size <= 4; first += size++) {
            FLWK_PUSH(graph->arena, constants, flwk_constant(graph, size, values + first));
        }
        flwk_nodes folded = grow_nodes(graph, &(dice){seed}, &constants, NODES_IN_A_GRAPH);
        for (int i = 0, output = 0; i < NODES_IN_A_GRAPH && is_ordinary(folded.items[i]); i++) {
            assert_true(flwk_is_constant(folded.items[i]));
            if (tells_zeros_apart(nodes.items[i], &nodes, &folded)) {
                break;
            }
            for (int j = 0; j < flwk_type_size(folded.items[i]->type); j++, compared++) {
                assert_near(get_output(&m, output++, 0), flwk_value_of(folded.items[i], j), 1e-7);
            }
        }
    }
    assert_true(compared > GRAPHS * NODES_IN_A_GRAPH);
}

/* Gives false from the first value that is not finite on, because ranges say nothing of NaN. */
static bool expect_within_range(const machine *m, int item, const flwk_node *node,
                                int first_output) {
    for (int i = 0; i < flwk_type_size(node->type); i++) {
        double value = get_output(m, first_output + i, item), slack = 1e-9 * (1 + fabs(value));
        if (!isfinite(value)) {
            return false;
        }
        if (value < node->range[i].low - slack || value > node->range[i].high + slack) {
            fail_msg("operation %d gives %.9g, outside %.9g..%.9g", (int)node->op, value,
                     node->range[i].low, node->range[i].high);
        }
    }
    return true;
}

TEST(ranges_hold_what_is_computed) {
    for (uint64_t seed = 0; seed < GRAPHS; seed++) {
        dice d = {seed};
        flwk_range range = {roll_between(&d, -3, 2), 0};
        range.high = range.low + roll_between(&d, 0.1, 4);
        flwk_range declared = {seed % 5 == 1 ? -INFINITY : range.low,
                               seed % 5 == 2 ? INFINITY : range.high};
        flwk_graph *graph = new_graph();
        flwk_nodes leaves = new_leaves(graph, declared);
        flwk_nodes nodes = grow_nodes(graph, &d, &leaves, NODES_IN_A_GRAPH);
        machine m = new_machine(graph, FLWK_DOUBLES, &leaves, &nodes);
        fill_inputs(&m, &d, range);
        flwk_program_run(&m.program, m.registers, FLWK_BATCH);
        for (int item = 0; item < FLWK_BATCH; item++) {
            int output = 0;
            for (size_t i = 0;
                 i < nodes.count && expect_within_range(&m, item, nodes.items[i], output); i++) {
                output += flwk_type_size(nodes.items[i]->type);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(registers_are_reused_without_harm),
        cmocka_unit_test(folding_agrees_with_running),
        cmocka_unit_test(ranges_hold_what_is_computed),
        cmocka_unit_test(every_instruction_set_gives_the_pinned_bits),
    };
    return cmocka_run_group_tests(tests, NULL, free_graph);
}
