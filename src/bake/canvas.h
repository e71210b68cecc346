/* An offscreen half-float target with a renderer of its own. Its context must be current. */
#ifndef FLWK_BAKE_CANVAS_H
#define FLWK_BAKE_CANVAS_H

#include "bake/context.h"
#include "bake/resolve.h"

typedef struct flwk_canvas flwk_canvas;

/* `space` is the colour space of the effects to draw. The canvas starts clear. NULL on failure. */
flwk_canvas *flwk_canvas_create(flwk_context *context, int width, int height,
                                flwk_color_space space, flwk_failure *failure);

/* NULL is fine. */
void flwk_canvas_destroy(flwk_canvas *canvas);

/* For flwk_gl_prepare, flwk_gl_release and flwk_gl_error. It restores no GL state. */
flwk_gl *flwk_canvas_renderer(flwk_canvas *canvas);

/* Clears colour and depth. `background` is three sRGB bytes, which make the picture opaque, or
 * NULL for none. */
void flwk_canvas_clear(flwk_canvas *canvas, const uint8_t *background);

/* Draws over what is there. On failure flwk_gl_error says why. */
flwk_result flwk_canvas_draw(flwk_canvas *canvas, flwk_draw_list *list);

/* Draws likewise, and counts the fragments that were written. Not for OpenGL ES. */
flwk_result flwk_canvas_draw_counted(flwk_canvas *canvas, flwk_draw_list *list,
                                     uint64_t *fragments);

/* Waits until GL has done all that it was given. */
void flwk_canvas_finish(flwk_canvas *canvas);

/* Writes width * height RGBA pixels, top row first, as a file holds them. False if GL refuses. */
bool flwk_canvas_read(flwk_canvas *canvas, flwk_alpha_mode mode, uint8_t *pixels);

/* Likewise as they were drawn: premultiplied, in the canvas's colour space, and not clamped. */
bool flwk_canvas_read_floats(flwk_canvas *canvas, float *pixels);

#endif
