/* A window with an OpenGL 3.3 context, and panels that lie over its picture. */
#ifndef FLWK_CLI_PLAY_WINDOW_H
#define FLWK_CLI_PLAY_WINDOW_H

#include "bake/context.h"
#include "cli/play/libraries.h"
#include "cli/values.h"

/* In units, from the window's top left. A unit is a pixel on a screen of 96 to the inch. */
typedef struct flwk_rectangle {
    double x, y, width, height;
} flwk_rectangle;

typedef struct flwk_window {
    SDL_Window *handle;
    SDL_GLContext context;
    struct flwk_panels *panels;
    bool is_software; /* there is no GPU behind it */

    /* As of the last flwk_window_measure. */
    flwk_size pixels;
    double width, height; /* in units */
    double unit_pixels, mouse_units;
    double frame_seconds;
} flwk_window;

/* Close it whether or not this succeeds. False has printed why. */
bool flwk_window_open(flwk_window *window, const char *title, flwk_size size);
void flwk_window_close(flwk_window *window);
void flwk_window_measure(flwk_window *window);
flwk_function_finder flwk_window_function;

/* panels.c */
struct flwk_panels *flwk_panels_create(void);
void flwk_panels_destroy(struct flwk_panels *panels);

/* panels.c: `paint` draws in units from the box's corner, and the result is blended over what the
 * window holds. */
typedef void flwk_panel_painter(cairo_t *pen, flwk_rectangle box, const void *user);
void flwk_draw_panel(const flwk_window *window, flwk_rectangle box, flwk_panel_painter *paint,
                     const void *user);

#endif
