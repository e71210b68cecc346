/* A block's expressions, seen as a graph. Its lets are wires, and its literals sit in sockets. */
#ifndef FLWK_EDITING_NODES_H
#define FLWK_EDITING_NODES_H

#include "editing/meanings.h"

typedef struct flwk_socket {
    flwk_call_input input;
    const flwk_site *value;        /* NULL where it is left out */
    struct flwk_view_node *source; /* NULL where it is not wired */
    bool by_name;                  /* it is an argument that the callee names */
} flwk_socket;

typedef struct flwk_view_node {
    const flwk_site *site; /* the output's is the block; an input's is its first use */
    const flwk_site *let;  /* whose value it is, or NULL */
    const char *kind, *label;
    FLWK_ARRAY(flwk_socket) sockets;
    int uses, key;
    uint64_t content; /* a hash of it and all that feeds it */
    bool visited;
} flwk_view_node;

typedef struct flwk_node_view {
    const flwk_site *block;
    FLWK_ARRAY(flwk_view_node *) nodes; /* the output first */
    flwk_map by_site, inputs;
} flwk_node_view;

flwk_node_view flwk_view_of(flwk_query *q, const flwk_site *block);

/* wiring.c: what a socket holds until it is wired. With `moving`, it shows what its node does. */
const char *flwk_stand_in(flwk_query *q, const char *name, const char *type, bool moving);

/* signatures.c */
flwk_verb flwk_edit_add_input, flwk_edit_rename_input, flwk_edit_remove_input;

#endif
