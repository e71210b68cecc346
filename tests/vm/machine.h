/* Builds graphs by hand or at random, and runs them. */
#ifndef FLWK_TESTS_VM_MACHINE_H
#define FLWK_TESTS_VM_MACHINE_H

#include "support/test.h"

#include "support/dice.h"
#include "vm/vm.h"

#include <string.h>

#define NODES(...) \
    (&(flwk_nodes){(flwk_node *[]){__VA_ARGS__}, FLWK_COUNT(((flwk_node *[]){__VA_ARGS__})), 0})

/* Frees the last graph, and all that was made in it. */
flwk_graph *new_graph(void);
int free_graph(void **state);

/* An input that is like no other. */
flwk_node *new_input(flwk_graph *graph, flwk_type type, flwk_rate rate, flwk_range range);

typedef struct machine {
    flwk_program program;
    void *registers;
} machine;

machine new_machine(flwk_graph *graph, flwk_precision precision, const flwk_nodes *inputs,
                    const flwk_nodes *outputs);
void set_input(const machine *m, int component, int item, double value);
double get_output(const machine *m, int component, int item);

/* Gives `count` nodes, each made from the leaves and the nodes before it. The choices depend on the
 * dice and the leaves' types alone. */
flwk_nodes grow_nodes(flwk_graph *graph, dice *d, const flwk_nodes *leaves, int count);

/* Likewise, from only so many of the table's first rows. */
flwk_nodes grow_nodes_from(flwk_graph *graph, dice *d, const flwk_nodes *leaves, int count,
                           int primitives);

/* One leaf of each of float, vec2, vec3 and vec4. */
enum { LEAF_COMPONENTS = 10 };
flwk_nodes new_leaves(flwk_graph *graph, flwk_range range);

#endif
