/* SDL2, for the window, and cairo, for its text and bars. Each brings dozens of libraries with it,
 * so they are loaded only when `play` starts. */
#ifndef FLWK_CLI_PLAY_LIBRARIES_H
#define FLWK_CLI_PLAY_LIBRARIES_H

#include <stdbool.h>

#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>
#include <cairo.h>

/* clang-format off */
#define FLWK_SDL_FUNCTIONS(X) \
    X(CreateWindow) X(GL_CreateContext) X(GL_GetDrawableSize) \
    X(GL_GetProcAddress) X(GL_SetAttribute) X(GL_SetSwapInterval) X(GL_SwapWindow) \
    X(GetCurrentDisplayMode) X(GetCurrentVideoDriver) X(GetDisplayDPI) X(GetError) X(GetModState) \
    X(GetWindowDisplayIndex) X(GetWindowFlags) X(GetWindowSize) X(Init) X(SetHint) \
    X(StopTextInput) X(WaitEventTimeout)

#define FLWK_CAIRO_FUNCTIONS(X) \
    X(arc) X(create) X(destroy) X(fill) X(image_surface_create) X(image_surface_get_data) \
    X(line_to) X(move_to) X(new_path) X(scale) X(select_font_face) X(set_font_size) \
    X(set_source_rgba) X(show_text) X(surface_destroy) X(surface_flush) X(text_extents)
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FLWK_SDL_FIELD(name) __typeof__(SDL_##name) *name;
#define FLWK_CAIRO_FIELD(name) __typeof__(cairo_##name) *name;
/* NOLINTEND(bugprone-macro-parentheses) */

extern struct flwk_sdl { FLWK_SDL_FUNCTIONS(FLWK_SDL_FIELD) } flwk_sdl;

extern struct flwk_cairo { FLWK_CAIRO_FUNCTIONS(FLWK_CAIRO_FIELD) } flwk_cairo;

/* Fills both, or prints what to install. */
bool flwk_load_window_libraries(void);

#endif
