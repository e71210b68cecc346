#include "bake/canvas.h"

#include "base/srgb.h"

#include <GL/glcorearb.h>

#include <stdlib.h>

#define GL_FUNCTIONS(X)                                          \
    X(PFNGLBEGINQUERYPROC, BeginQuery)                           \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                 \
    X(PFNGLBINDRENDERBUFFERPROC, BindRenderbuffer)               \
    X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus)   \
    X(PFNGLCLEARPROC, Clear)                                     \
    X(PFNGLCLEARCOLORPROC, ClearColor)                           \
    X(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers)           \
    X(PFNGLDELETEQUERIESPROC, DeleteQueries)                     \
    X(PFNGLDELETERENDERBUFFERSPROC, DeleteRenderbuffers)         \
    X(PFNGLDEPTHMASKPROC, DepthMask)                             \
    X(PFNGLENDQUERYPROC, EndQuery)                               \
    X(PFNGLFINISHPROC, Finish)                                   \
    X(PFNGLFRAMEBUFFERRENDERBUFFERPROC, FramebufferRenderbuffer) \
    X(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers)                 \
    X(PFNGLGENQUERIESPROC, GenQueries)                           \
    X(PFNGLGENRENDERBUFFERSPROC, GenRenderbuffers)               \
    X(PFNGLGETERRORPROC, GetError)                               \
    X(PFNGLGETINTEGERVPROC, GetIntegerv)                         \
    X(PFNGLGETQUERYOBJECTUI64VPROC, GetQueryObjectui64v)         \
    X(PFNGLREADPIXELSPROC, ReadPixels)                           \
    X(PFNGLRENDERBUFFERSTORAGEPROC, RenderbufferStorage)         \
    X(PFNGLVIEWPORTPROC, Viewport)

enum { COLOR, DEPTH, ATTACHMENT_COUNT };

struct flwk_canvas {
    struct {
#define FIELD(type, name) type name;
        GL_FUNCTIONS(FIELD)
#undef FIELD
    } gl;
    int width, height;
    flwk_color_space space;
    bool has_background;
    GLuint framebuffer;
    GLuint attachments[ATTACHMENT_COUNT];
    flwk_gl *renderer;
    uint16_t *halves; /* the picture as GL gives it, bottom row first */
    flwk_resolver resolver;
};

static void bind(flwk_canvas *canvas) {
    canvas->gl.BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    canvas->gl.Viewport(0, 0, canvas->width, canvas->height);
}

static void attach(flwk_canvas *canvas, int which, GLenum point, GLenum format) {
    canvas->gl.BindRenderbuffer(GL_RENDERBUFFER, canvas->attachments[which]);
    canvas->gl.RenderbufferStorage(GL_RENDERBUFFER, format, canvas->width, canvas->height);
    canvas->gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER,
                                       canvas->attachments[which]);
}

static bool make_target(flwk_canvas *canvas, flwk_failure *failure) {
    GLint limit = 0;
    canvas->gl.GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limit);
    if (canvas->width < 1 || canvas->height < 1 || canvas->width > limit ||
        canvas->height > limit) {
        return flwk_fail(failure,
                         "cannot draw %dx%d pixels: this OpenGL driver takes sides from 1 to %d",
                         canvas->width, canvas->height, limit);
    }
    canvas->gl.GenFramebuffers(1, &canvas->framebuffer);
    canvas->gl.GenRenderbuffers(ATTACHMENT_COUNT, canvas->attachments);
    bind(canvas);
    attach(canvas, COLOR, GL_COLOR_ATTACHMENT0, GL_RGBA16F);
    attach(canvas, DEPTH, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    canvas->halves = malloc((size_t)canvas->width * (size_t)canvas->height * 4 * sizeof(uint16_t));
    if (!canvas->halves || canvas->gl.GetError() != GL_NO_ERROR ||
        canvas->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        flwk_fail(failure, "cannot make a half-float target of %dx%d pixels; try a smaller size",
                  canvas->width, canvas->height);
        return false;
    }
    return true;
}

static bool make_renderer(flwk_canvas *canvas, flwk_function_finder *find, flwk_failure *failure) {
    flwk_gl_desc desc = flwk_gl_defaults();
    desc.find_function = find;
    desc.target = canvas->space;
    desc.restore_state = false;
    flwk_result result = flwk_gl_create(&desc, &canvas->renderer);
    if (result != FLWK_OK) {
        flwk_fail(failure, "cannot start the renderer: %s", flwk_result_message(result));
    }
    return result == FLWK_OK;
}

flwk_canvas *flwk_canvas_create(flwk_context *context, int width, int height,
                                flwk_color_space space, flwk_failure *failure) {
    flwk_canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) {
        flwk_fail_memory(failure);
        return NULL;
    }
    flwk_function_finder *find = flwk_context_finder(context);
#define LOAD(type, name) canvas->gl.name = (type)find("gl" #name);
    GL_FUNCTIONS(LOAD)
#undef LOAD
    canvas->width = width;
    canvas->height = height;
    canvas->space = space;
    if (!make_target(canvas, failure) || !make_renderer(canvas, find, failure)) {
        flwk_canvas_destroy(canvas);
        return NULL;
    }
    flwk_resolver_init(&canvas->resolver, space);
    flwk_canvas_clear(canvas, NULL);
    return canvas;
}

void flwk_canvas_destroy(flwk_canvas *canvas) {
    if (!canvas) {
        return;
    }
    flwk_gl_destroy(canvas->renderer);
    canvas->gl.DeleteFramebuffers(1, &canvas->framebuffer);
    canvas->gl.DeleteRenderbuffers(ATTACHMENT_COUNT, canvas->attachments);
    free(canvas->halves);
    free(canvas);
}

flwk_gl *flwk_canvas_renderer(flwk_canvas *canvas) {
    return canvas->renderer;
}

void flwk_canvas_clear(flwk_canvas *canvas, const uint8_t *background) {
    canvas->has_background = background != NULL;
    bind(canvas);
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
    bind(canvas);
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

void flwk_canvas_finish(flwk_canvas *canvas) {
    canvas->gl.Finish();
}

bool flwk_canvas_read(flwk_canvas *canvas, flwk_alpha_mode mode, uint8_t *pixels) {
    bind(canvas);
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
    bind(canvas);
    for (int y = 0; y < canvas->height; y++) {
        canvas->gl.ReadPixels(0, canvas->height - 1 - y, canvas->width, 1, GL_RGBA, GL_FLOAT,
                              pixels + (size_t)y * (size_t)canvas->width * 4);
    }
    return canvas->gl.GetError() == GL_NO_ERROR;
}
