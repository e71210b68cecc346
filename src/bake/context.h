/* An OpenGL context that needs no display: a GPU where there is one, else Mesa's software renderer.
 * LIBGL_ALWAYS_SOFTWARE=1 in the environment passes over the GPUs. */
#ifndef FLWK_BAKE_CONTEXT_H
#define FLWK_BAKE_CONTEXT_H

#include "base/failure.h"

#include <flarewick/gl.h>

typedef struct flwk_context flwk_context;

/* Makes an OpenGL 3.3 core or OpenGL ES 3.0 context, current on this thread. NULL on failure.
 * libEGL is loaded here, so a program that never draws runs without it. */
flwk_context *flwk_context_create(flwk_dialect dialect, flwk_failure *failure);

/* Its canvases must be gone. NULL is fine. */
void flwk_context_destroy(flwk_context *context);

/* For a thread that has several contexts. */
bool flwk_context_make_current(flwk_context *context);

typedef flwk_gl_function *flwk_function_finder(const char *name);

/* What flwk_gl_desc.find_function takes. */
flwk_function_finder *flwk_context_finder(const flwk_context *context);

/* Such as "llvmpipe (LLVM 15.0.6, 256 bits)". Lives as long as the context. */
const char *flwk_context_renderer(const flwk_context *context);

#endif
