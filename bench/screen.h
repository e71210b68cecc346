/* What the peers draw to: an RGBA8 framebuffer with no depth, in a headless context. */
#ifndef FLWK_BENCH_SCREEN_H
#define FLWK_BENCH_SCREEN_H

#include "bake/context.h"

typedef struct flwk_screen {
    flwk_context *context;
    flwk_gl *renderer;
    int width, height;
} flwk_screen;

/* Its shape is 16:9. */
flwk_screen flwk_screen_open(int height, flwk_allocator allocator);
void flwk_screen_close(flwk_screen *screen);

/* For opaque things, which no peer draws. */
void flwk_screen_add_depth(flwk_screen *screen);

/* Clears to black, draws, and waits until GL has finished. */
void flwk_screen_draw(flwk_screen *screen, flwk_draw_list *list);

void flwk_screen_save(flwk_screen *screen, const char *path);

#endif
