/* What the files of the graph share among themselves. */
#ifndef FLWK_GRAPH_INTERNAL_H
#define FLWK_GRAPH_INTERNAL_H

#include "graph/graph.h"

/* node.c: gives the graph's node that equals `draft`, making it if need be. */
flwk_node *flwk_intern(flwk_graph *graph, flwk_node *draft);

/* ranges.c: works out a node's ranges from its operands'. */
void flwk_infer_ranges(flwk_node *node);

/* periods.c: `node`, with any clock that is added into it first reduced by `period` in doubles. */
flwk_node *flwk_reduce_clocks(flwk_graph *graph, flwk_node *node, flwk_node *period);

#endif
