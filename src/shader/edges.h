/* What shaders do to give smooth edges on a multisampled target. GL smooths the edges of triangles
 * by itself, but shades each pixel once, at its centre. */
#ifndef FLWK_SHADER_EDGES_H
#define FLWK_SHADER_EDGES_H

#include "shader/printer.h"

typedef struct flwk_edges {
    flwk_unit *vertex, *fragment;
    flwk_sampling sampling;
    bool reads_uv, masks_samples;
} flwk_edges;

flwk_edges flwk_begin_edges(flwk_unit *vertex, flwk_unit *fragment, flwk_sampling sampling);

/* What goes before the `in` and `out` of a smooth varying. */
const char *flwk_edges_qualifier(const flwk_edges *edges);

/* How pixels spell a value that the vertices hand them under `name`. */
const char *flwk_edges_varying(flwk_edges *edges, const flwk_node *node, const char *name);

/* Prints the graph's discard, and gives the alpha to use after it. */
const char *flwk_edges_print_discard(flwk_edges *edges, flwk_body *body,
                                     const flwk_shader_graph *graph, const char *color,
                                     const char *alpha);

/* Once all else is printed: the lines to follow a shader's #version, and to begin and end its main.
 */
const char *flwk_edges_heading(const flwk_edges *edges, const flwk_unit *unit);
const char *flwk_edges_opening(const flwk_edges *edges, const flwk_unit *unit);
const char *flwk_edges_closing(const flwk_edges *edges, const flwk_unit *unit);

#endif
