/* An offscreen half-float target with a renderer of its own. Its context must be current. */
#ifndef FLWK_BAKE_CANVAS_H
#define FLWK_BAKE_CANVAS_H

#include "bake/context.h"
#include "bake/resolve.h"

typedef struct flwk_canvas flwk_canvas;

typedef struct flwk_canvas_desc {
    flwk_function_finder *find; /* of any context, such as a window's */
    int width, height;
    flwk_color_space space;         /* of the effects to draw */
    flwk_antialiasing antialiasing; /* with four samples a pixel, unless it is off */
} flwk_canvas_desc;

/* What suits a picture best: off for pixel art, and where four samples would take gigabytes. */
flwk_antialiasing flwk_usual_antialiasing(int width, int height, flwk_color_space space);

/* The canvas starts clear. NULL on failure. */
flwk_canvas *flwk_canvas_open(const flwk_canvas_desc *desc, flwk_failure *failure);

/* NULL is fine. */
void flwk_canvas_destroy(flwk_canvas *canvas);

/* Clears it, and keeps its renderer. After a failure it must be resized again, or destroyed. */
bool flwk_canvas_resize(flwk_canvas *canvas, int width, int height, flwk_failure *failure);

/* Until the next resize. Where nothing is opaque the picture is the same, and a software renderer
 * draws it sooner. */
void flwk_canvas_drop_depth(flwk_canvas *canvas);

/* For flwk_gl_prepare, flwk_gl_release and flwk_gl_error. In OpenGL ES it restores no state. */
flwk_gl *flwk_canvas_renderer(flwk_canvas *canvas);

/* Clears colour, depth and post. `background` is three sRGB bytes, which make the picture opaque,
 * or NULL for none. */
void flwk_canvas_clear(flwk_canvas *canvas, const uint8_t *background);

/* Draws over what is there. On failure flwk_gl_error says why. */
flwk_result flwk_canvas_draw(flwk_canvas *canvas, flwk_draw_list *list);

/* Draws likewise, and counts the fragments that were written. Not for OpenGL ES. */
flwk_result flwk_canvas_draw_counted(flwk_canvas *canvas, flwk_draw_list *list,
                                     uint64_t *fragments);

/* Replaces the picture with an opaque heat map, as flwk_gl_draw_overdraw does. */
flwk_result flwk_canvas_draw_overdraw(flwk_canvas *canvas, flwk_draw_list *list);

/* Has `post` applied to whatever is read or presented, until the next clear. */
void flwk_canvas_set_post(flwk_canvas *canvas, const flwk_post *post);

/* Does the work of post, if there is any, as reading does first. */
flwk_result flwk_canvas_run_post(flwk_canvas *canvas);

/* Fills a window's framebuffer of this size with the picture, over black and encoded as sRGB. */
flwk_result flwk_canvas_present(flwk_canvas *canvas, int width, int height);

/* Waits until GL has done all that it was given. */
void flwk_canvas_finish(flwk_canvas *canvas);

/* Writes width * height RGBA pixels, top row first, as a file holds them. False if GL refuses. */
bool flwk_canvas_read(flwk_canvas *canvas, flwk_alpha_mode mode, uint8_t *pixels);

/* Likewise premultiplied, in the canvas's colour space. Only post and anti-aliasing clamp them. */
bool flwk_canvas_read_floats(flwk_canvas *canvas, float *pixels);

#endif
