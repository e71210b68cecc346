#include "bake/canvas.h"

#include "base/srgb.h"

#include <GL/glcorearb.h>

#include <stdlib.h>
#include <string.h>

#define GL_FUNCTIONS(X)                                                        \
    X(PFNGLBEGINQUERYPROC, BeginQuery)                                         \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                               \
    X(PFNGLBINDRENDERBUFFERPROC, BindRenderbuffer)                             \
    X(PFNGLBINDTEXTUREPROC, BindTexture)                                       \
    X(PFNGLBLITFRAMEBUFFERPROC, BlitFramebuffer)                               \
    X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus)                 \
    X(PFNGLCLEARPROC, Clear)                                                   \
    X(PFNGLCLEARCOLORPROC, ClearColor)                                         \
    X(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers)                         \
    X(PFNGLDELETEQUERIESPROC, DeleteQueries)                                   \
    X(PFNGLDELETERENDERBUFFERSPROC, DeleteRenderbuffers)                       \
    X(PFNGLDELETETEXTURESPROC, DeleteTextures)                                 \
    X(PFNGLDEPTHMASKPROC, DepthMask)                                           \
    X(PFNGLENDQUERYPROC, EndQuery)                                             \
    X(PFNGLFINISHPROC, Finish)                                                 \
    X(PFNGLFRAMEBUFFERRENDERBUFFERPROC, FramebufferRenderbuffer)               \
    X(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D)                     \
    X(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers)                               \
    X(PFNGLGENQUERIESPROC, GenQueries)                                         \
    X(PFNGLGENRENDERBUFFERSPROC, GenRenderbuffers)                             \
    X(PFNGLGENTEXTURESPROC, GenTextures)                                       \
    X(PFNGLGETERRORPROC, GetError)                                             \
    X(PFNGLGETINTEGERVPROC, GetIntegerv)                                       \
    X(PFNGLGETQUERYOBJECTUI64VPROC, GetQueryObjectui64v)                       \
    X(PFNGLGETSTRINGPROC, GetString)                                           \
    X(PFNGLREADPIXELSPROC, ReadPixels)                                         \
    X(PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC, RenderbufferStorageMultisample) \
    X(PFNGLTEXIMAGE2DPROC, TexImage2D)                                         \
    X(PFNGLTEXIMAGE2DMULTISAMPLEPROC, TexImage2DMultisample)                   \
    X(PFNGLVIEWPORTPROC, Viewport)

enum { ANTIALIASING_SAMPLES = 4, MOST_ANTIALIASED_PIXELS = 4096 * 4096 };

/* Effects are drawn into the first. OpenGL ES cannot read its samples, so there they are first
 * averaged into the second. Post fills the third. */
enum { DRAWN, AVERAGED, FINISHED, TARGET_COUNT };

enum { COLOR, DEPTH, RENDERBUFFER_COUNT };

struct flwk_canvas {
    struct {
#define FIELD(type, name) type name;
        GL_FUNCTIONS(FIELD)
#undef FIELD
    } gl;
    int width, height;
    int samples; /* or 0 */
    bool averages;
    flwk_color_space space;
    bool has_background;
    flwk_post post;
    GLuint framebuffers[TARGET_COUNT], textures[TARGET_COUNT], renderbuffers[RENDERBUFFER_COUNT];
    flwk_gl *renderer;
    uint16_t *halves; /* the picture as GL gives it, bottom row first */
    flwk_resolver resolver;
};

/* ---- Targets ---- */

static void attach_renderbuffer(flwk_canvas *canvas, int which, GLenum point, GLenum format) {
    canvas->gl.GenRenderbuffers(1, &canvas->renderbuffers[which]);
    canvas->gl.BindRenderbuffer(GL_RENDERBUFFER, canvas->renderbuffers[which]);
    canvas->gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, canvas->samples, format,
                                              canvas->width, canvas->height);
    canvas->gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER,
                                       canvas->renderbuffers[which]);
}

static void attach_texture(flwk_canvas *canvas, int target) {
    GLenum kind = target == DRAWN && canvas->samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    canvas->gl.GenTextures(1, &canvas->textures[target]);
    canvas->gl.BindTexture(kind, canvas->textures[target]);
    if (kind == GL_TEXTURE_2D) {
        canvas->gl.TexImage2D(kind, 0, GL_RGBA16F, canvas->width, canvas->height, 0, GL_RGBA,
                              GL_HALF_FLOAT, NULL);
    } else {
        canvas->gl.TexImage2DMultisample(kind, canvas->samples, GL_RGBA16F, canvas->width,
                                         canvas->height, GL_TRUE);
    }
    canvas->gl.BindTexture(kind, 0);
    canvas->gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, kind,
                                    canvas->textures[target], 0);
}

/* Makes the target when it is first needed. */
static void bind(flwk_canvas *canvas, int target) {
    bool is_new = !canvas->framebuffers[target];
    if (is_new) {
        canvas->gl.GenFramebuffers(1, &canvas->framebuffers[target]);
    }
    canvas->gl.BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffers[target]);
    canvas->gl.Viewport(0, 0, canvas->width, canvas->height);
    if (is_new && target == DRAWN && canvas->averages) {
        attach_renderbuffer(canvas, COLOR, GL_COLOR_ATTACHMENT0, GL_RGBA16F);
    } else if (is_new) {
        attach_texture(canvas, target);
    }
}

static void free_targets(flwk_canvas *canvas) {
    canvas->gl.DeleteFramebuffers(TARGET_COUNT, canvas->framebuffers);
    canvas->gl.DeleteTextures(TARGET_COUNT, canvas->textures);
    canvas->gl.DeleteRenderbuffers(RENDERBUFFER_COUNT, canvas->renderbuffers);
    memset(canvas->framebuffers, 0, sizeof canvas->framebuffers);
    memset(canvas->textures, 0, sizeof canvas->textures);
    memset(canvas->renderbuffers, 0, sizeof canvas->renderbuffers);
    free(canvas->halves);
    canvas->halves = NULL;
}

bool flwk_canvas_resize(flwk_canvas *canvas, int width, int height, flwk_failure *failure) {
    GLint limit = 0;
    canvas->gl.GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limit);
    if (width < 1 || height < 1 || width > limit || height > limit) {
        return flwk_fail(failure,
                         "cannot draw %dx%d pixels: this OpenGL driver takes sides from 1 to %d",
                         width, height, limit);
    }
    free_targets(canvas);
    canvas->width = width;
    canvas->height = height;
    bind(canvas, DRAWN);
    attach_renderbuffer(canvas, DEPTH, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    canvas->halves = malloc((size_t)width * (size_t)height * 4 * sizeof(uint16_t));
    if (!canvas->halves) {
        return flwk_fail_memory(failure);
    }
    if (canvas->gl.GetError() != GL_NO_ERROR ||
        canvas->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return flwk_fail(failure,
                         "cannot make a half-float target of %dx%d pixels; try a smaller size%s",
                         width, height, canvas->samples ? ", or no anti-aliasing" : "");
    }
    flwk_canvas_clear(canvas, NULL);
    return true;
}

void flwk_canvas_drop_depth(flwk_canvas *canvas) {
    /* Deleting a buffer detaches it from the bound framebuffer. */
    bind(canvas, DRAWN);
    canvas->gl.DeleteRenderbuffers(1, &canvas->renderbuffers[DEPTH]);
    canvas->renderbuffers[DEPTH] = 0;
}

/* ---- The canvas ---- */

flwk_antialiasing flwk_usual_antialiasing(int width, int height, flwk_color_space space) {
    return space == FLWK_COLOR_SRGB || (int64_t)width * height > MOST_ANTIALIASED_PIXELS
               ? FLWK_ANTIALIAS_OFF
               : FLWK_ANTIALIAS_EDGES;
}

static bool is_opengl_es(const flwk_canvas *canvas) {
    return strstr((const char *)canvas->gl.GetString(GL_VERSION), "OpenGL ES") != NULL;
}

static bool make_renderer(flwk_canvas *canvas, const flwk_canvas_desc *wanted,
                          flwk_failure *failure) {
    flwk_gl_desc desc = flwk_gl_defaults();
    desc.find_function = wanted->find;
    desc.antialiasing = wanted->antialiasing;
    desc.target = canvas->space;
    /* Crowds become points only where state is restored, and never in OpenGL ES. In a browser each
     * query would wait for the GPU. */
    desc.restore_state = !is_opengl_es(canvas);
    flwk_result result = flwk_gl_create(&desc, &canvas->renderer);
    if (result != FLWK_OK) {
        return flwk_fail(failure, "cannot start the renderer: %s", flwk_result_message(result));
    }
    flwk_gl_set_scene(canvas->renderer, &(flwk_gl_scene){.copy = true, .transparent = true});
    return true;
}

flwk_canvas *flwk_canvas_open(const flwk_canvas_desc *desc, flwk_failure *failure) {
    flwk_canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) {
        flwk_fail_memory(failure);
        return NULL;
    }
#define LOAD(type, name) canvas->gl.name = (type)desc->find("gl" #name);
    GL_FUNCTIONS(LOAD)
#undef LOAD
    canvas->space = desc->space;
    canvas->samples = desc->antialiasing != FLWK_ANTIALIAS_OFF ? ANTIALIASING_SAMPLES : 0;
    canvas->averages = canvas->samples && is_opengl_es(canvas);
    if (!make_renderer(canvas, desc, failure) ||
        !flwk_canvas_resize(canvas, desc->width, desc->height, failure)) {
        flwk_canvas_destroy(canvas);
        return NULL;
    }
    flwk_resolver_init(&canvas->resolver, desc->space);
    return canvas;
}

void flwk_canvas_destroy(flwk_canvas *canvas) {
    if (!canvas) {
        return;
    }
    flwk_gl_destroy(canvas->renderer);
    free_targets(canvas);
    free(canvas);
}

flwk_gl *flwk_canvas_renderer(flwk_canvas *canvas) {
    return canvas->renderer;
}

void flwk_canvas_clear(flwk_canvas *canvas, const uint8_t *background) {
    canvas->has_background = background != NULL;
    canvas->post = flwk_post_defaults();
    bind(canvas, DRAWN);
    if (background) {
        canvas->gl.ClearColor(flwk_decode_byte(background[0], canvas->space),
                              flwk_decode_byte(background[1], canvas->space),
                              flwk_decode_byte(background[2], canvas->space), 1);
    } else {
        canvas->gl.ClearColor(0, 0, 0, 0);
    }
    canvas->gl.DepthMask(GL_TRUE);
    canvas->gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

flwk_result flwk_canvas_draw(flwk_canvas *canvas, flwk_draw_list *list) {
    bind(canvas, DRAWN);
    return flwk_gl_draw(canvas->renderer, list);
}

flwk_result flwk_canvas_draw_counted(flwk_canvas *canvas, flwk_draw_list *list,
                                     uint64_t *fragments) {
    GLuint query = 0;
    GLuint64 count = 0;
    canvas->gl.GenQueries(1, &query);
    canvas->gl.BeginQuery(GL_SAMPLES_PASSED, query);
    flwk_result result = flwk_canvas_draw(canvas, list);
    canvas->gl.EndQuery(GL_SAMPLES_PASSED);
    canvas->gl.GetQueryObjectui64v(query, GL_QUERY_RESULT, &count);
    canvas->gl.DeleteQueries(1, &query);
    *fragments = count;
    return result;
}

flwk_result flwk_canvas_draw_overdraw(flwk_canvas *canvas, flwk_draw_list *list) {
    bind(canvas, DRAWN);
    return flwk_gl_draw_overdraw(canvas->renderer, list);
}

void flwk_canvas_finish(flwk_canvas *canvas) {
    canvas->gl.Finish();
}

/* ---- The finished picture ---- */

void flwk_canvas_set_post(flwk_canvas *canvas, const flwk_post *post) {
    canvas->post = *post;
}

static flwk_gl_picture drawn_picture(flwk_canvas *canvas) {
    int width = canvas->width, height = canvas->height;
    if (!canvas->averages) {
        return (flwk_gl_picture){canvas->textures[DRAWN], width, height, canvas->samples};
    }
    bind(canvas, AVERAGED);
    canvas->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffers[DRAWN]);
    canvas->gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                               GL_NEAREST);
    return (flwk_gl_picture){canvas->textures[AVERAGED], width, height, 0};
}

flwk_result flwk_canvas_present(flwk_canvas *canvas, int width, int height) {
    flwk_gl_picture picture = drawn_picture(canvas);
    canvas->gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    canvas->gl.Viewport(0, 0, width, height);
    return flwk_gl_post(canvas->renderer, &canvas->post, &picture, FLWK_COLOR_SRGB);
}

flwk_result flwk_canvas_run_post(flwk_canvas *canvas) {
    if (flwk_post_only_clips(&canvas->post) && !canvas->samples) {
        bind(canvas, DRAWN);
        return FLWK_OK;
    }
    flwk_gl_picture picture = drawn_picture(canvas);
    bind(canvas, FINISHED);
    return flwk_gl_post(canvas->renderer, &canvas->post, &picture, canvas->space);
}

bool flwk_canvas_read(flwk_canvas *canvas, flwk_alpha_mode mode, uint8_t *pixels) {
    if (flwk_canvas_run_post(canvas) != FLWK_OK) {
        return false;
    }
    canvas->gl.ReadPixels(0, 0, canvas->width, canvas->height, GL_RGBA, GL_HALF_FLOAT,
                          canvas->halves);
    if (canvas->gl.GetError() != GL_NO_ERROR) {
        return false;
    }
    size_t width = (size_t)canvas->width;
    size_t height = (size_t)canvas->height;
    for (size_t y = 0; y < height; y++) {
        flwk_resolve(&canvas->resolver, canvas->has_background ? FLWK_ALPHA_OPAQUE : mode,
                     canvas->halves + (height - 1 - y) * width * 4, width, pixels + y * width * 4);
    }
    return true;
}

bool flwk_canvas_read_floats(flwk_canvas *canvas, float *pixels) {
    if (flwk_canvas_run_post(canvas) != FLWK_OK) {
        return false;
    }
    for (int y = 0; y < canvas->height; y++) {
        canvas->gl.ReadPixels(0, canvas->height - 1 - y, canvas->width, 1, GL_RGBA, GL_FLOAT,
                              pixels + (size_t)y * (size_t)canvas->width * 4);
    }
    return canvas->gl.GetError() == GL_NO_ERROR;
}
