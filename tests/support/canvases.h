#ifndef FLWK_TESTS_CANVASES_H
#define FLWK_TESTS_CANVASES_H

#include "bake/canvas.h"

/* With no anti-aliasing. */
static inline flwk_canvas *plain_canvas(flwk_context *owner, int width, int height,
                                        flwk_color_space space, flwk_failure *failure) {
    return flwk_canvas_open(
        &(flwk_canvas_desc){flwk_context_finder(owner), width, height, .space = space}, failure);
}

#endif
