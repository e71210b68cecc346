/* The parts of a sprite's shaders that draw it in a tighter shape than its quad. Each does nothing
 * for a graph with no fit.
 *
 * The renderer sets `vec4 flwk_viewport`, whose width of 0 turns an outline back into the quad, and
 * `vec4 flwk_outlines[]`: the slices, or for a point its radius. */
#ifndef FLWK_SHADER_FITTING_H
#define FLWK_SHADER_FITTING_H

#include "shader/printer.h"

/* Comes before any other name is claimed. */
void flwk_begin_fit(flwk_unit *vertex, flwk_unit *fragment, const flwk_shader_graph *graph);

/* Which item of its draw a vertex belongs to. */
const char *flwk_fit_item_number(flwk_arena *arena, const flwk_shader_graph *graph);

/* Places the vertex, and leaves the mesh's attributes defined for the statements that follow. */
void flwk_print_fitted_position(flwk_body *body, const flwk_shader_graph *graph);

/* How a point's pixels spell their uv, and the lines that begin and end their shader. */
#define FLWK_POINT_UV "flwk_uv"
const char *flwk_fit_opening(const flwk_shader_graph *graph);
const char *flwk_fit_closing(const flwk_shader_graph *graph);

#endif
