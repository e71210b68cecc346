/* Draws a draw list with OpenGL 3.3 core, OpenGL ES 3.0 or WebGL 2.
 * Every call needs the renderer's context to be current. */
#ifndef FLAREWICK_GL_H
#define FLAREWICK_GL_H

#include "post.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct flwk_gl flwk_gl;

typedef void flwk_gl_function(void);

/* What shaders add to GL's own multisampling. Layers are always shaded at pixel centres. */
typedef enum flwk_antialiasing {
    FLWK_ANTIALIAS_OFF,   /* nothing; the choice for a framebuffer with one sample */
    FLWK_ANTIALIAS_EDGES, /* cut-outs and very bright edges are smooth, and `uv` stays in range */
    FLWK_ANTIALIAS_FULL   /* every sample is shaded, which smooths patterns too, at more cost */
} flwk_antialiasing;

typedef struct flwk_gl_desc {
    /* Finds a GL function by name, as eglGetProcAddress does. */
    flwk_gl_function *(*find_function)(const char *name);

    /* What the framebuffer takes. FLWK_COLOR_SRGB, the default, suits a plain 8-bit one;
     * FLWK_COLOR_LINEAR suits a float one, or an sRGB one, which encodes as it is written.
     * Effects are converted to it, and blend as their authors saw where it is their own. */
    flwk_color_space target;

    /* True, the default, leaves the context's state as it was. Of that state, a draw obeys the
     * framebuffer, viewport, scissor, stencil, colour mask, and depth range and clamp.
     *
     * False makes no glGet call in a frame, and leaves these changed: the program, vertex array,
     * array and unpack buffers, unpack alignment, lengths and skips, active texture, the 2D
     * textures and samplers of the units from 0 up, blending, depth test, function and mask, and
     * face culling and winding. A draw obeys all else, such as polygon offset and
     * GL_FRAMEBUFFER_SRGB. It also gives up drawing crowds of tiny sprites as points, which is
     * faster on some drivers but needs to ask for the viewport. */
    bool restore_state;

    flwk_allocator allocator;

    /* For a multisampled framebuffer; off by default. Where GLSL lacks the extensions for choosing
     * and shading samples, as in WebGL 2, it only keeps `uv` in range. */
    flwk_antialiasing antialiasing;

    flwk_logger logger;

    /* Depth runs from 1 at the near plane to 0 at the far one. The host has set glClipControl to
     * GL_ZERO_TO_ONE, and gives a perspective projection to match. */
    bool reversed_depth;
} flwk_gl_desc;

flwk_gl_desc flwk_gl_defaults(void);
flwk_result flwk_gl_create(const flwk_gl_desc *desc, flwk_gl **renderer);

/* NULL is fine. */
void flwk_gl_destroy(flwk_gl *renderer);

/* For a context that is lost or destroyed: forgets every GL object, the scene's textures among
 * them, and calls no GL function. Then either destroy the renderer, or go on in a new context of
 * the same kind, where effects need preparing again. Worlds are not affected. */
void flwk_gl_forget(flwk_gl *renderer);

/* Says why the last failed call on this renderer failed. Valid until the next call. */
const char *flwk_gl_error(const flwk_gl *renderer);

/* Compiles an effect's shaders and uploads its textures and meshes, so that its first frame does
 * not stall. Drawing does this itself for an effect that it has not seen. Equal shaders, textures
 * and meshes are shared, so to reload, prepare the new version before releasing the old. */
flwk_result flwk_gl_prepare(flwk_gl *renderer, const flwk_effect *effect);

/* Frees what flwk_gl_prepare made, unless an equal effect has been prepared or drawn since. The
 * last 64 programs of tunable effects are kept. NULL is fine. */
void flwk_gl_release(flwk_gl *renderer, const flwk_effect *effect);

/* Draws into the bound framebuffer and viewport, and clears nothing. The result has premultiplied
 * alpha: alpha is coverage, and added light leaves it alone. Depth is tested with GL_LEQUAL (or
 * GL_GEQUAL, if it is reversed), and opaque things write it. */
flwk_result flwk_gl_draw(flwk_gl *renderer, flwk_draw_list *list);

/* flwk_world_draw_list, then flwk_gl_draw. flwk_gl_error says why either failed. */
flwk_result flwk_gl_draw_world(flwk_gl *renderer, flwk_world *world, const flwk_camera *camera);

/* ---- The scene behind effects ---- */

/* What soft particles and haze read. With all zero, as at first, soft particles are hard and haze
 * is invisible. Effects that read neither cost nothing more. */
typedef struct flwk_gl_scene {
    /* The host's own 2D textures, or 0. Each spans the viewport, bottom row first, and is not
     * attached to the framebuffer being drawn. `color` is in the colour space of `target`.
     * `depth` holds what a depth buffer does under the camera's projection, in a depth format or
     * in red. Their filtering and wrapping do not matter. */
    uint32_t color, depth;

    /* Lets the renderer copy from the bound framebuffer what it has no texture for. Haze then sees
     * the effects drawn before it too. A copy calls glGet whatever `restore_state` is, and the
     * first at each size calls glGetError. */
    bool copy;

    /* The picture is premultiplied, and its alpha is coverage. Otherwise its alpha is ignored. */
    bool transparent;
} flwk_gl_scene;

/* Holds for every later draw. NULL is all zero. */
void flwk_gl_set_scene(flwk_gl *renderer, const flwk_gl_scene *scene);

/* ---- Whole pictures ----
 * These replace what the bound framebuffer holds within the viewport. They draw into half floats,
 * as haze does, for which OpenGL ES 3.0 and WebGL 2 need EXT_color_buffer_float. */

/* A texture that holds a drawn picture, in the colour space of `target`. Only a float one can hold
 * colours past 1. */
typedef struct flwk_gl_picture {
    uint32_t texture;
    int width, height;
    int samples; /* above 1 for a GL_TEXTURE_2D_MULTISAMPLE, which OpenGL ES 3.0 lacks */
} flwk_gl_picture;

/* Draws the picture with `post` applied, in the colour space `output`. It stays premultiplied:
 * bloom is added light, and a flash covers. */
flwk_result flwk_gl_post(flwk_gl *renderer, const flwk_post *post, const flwk_gl_picture *picture,
                         flwk_color_space output);

/* Compiles and allocates all that flwk_gl_post can need for pictures like this one. Draws nothing.
 */
flwk_result flwk_gl_prepare_post(flwk_gl *renderer, const flwk_gl_picture *picture);

/* Draws a heat map of the fragments that the list gives each pixel: black for none, then dark blue,
 * light blue, green, yellow, orange, pink and white for 1, 2, 4, 8, 16, 32 and 64 or more. */
flwk_result flwk_gl_draw_overdraw(flwk_gl *renderer, flwk_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
