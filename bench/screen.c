#include "screen.h"

#include "media/movie.h"
#include "require.h"

#define GL_GLEXT_PROTOTYPES /* for their types alone */
#include <GL/glcorearb.h>

#define GL(screen, name) ((__typeof__(&(name)))flwk_context_finder((screen)->context)(#name))

static void attach(flwk_screen *screen, GLenum attachment, GLenum format) {
    GLuint buffer;
    GL(screen, glGenRenderbuffers)(1, &buffer);
    GL(screen, glBindRenderbuffer)(GL_RENDERBUFFER, buffer);
    GL(screen, glRenderbufferStorage)(GL_RENDERBUFFER, format, screen->width, screen->height);
    GL(screen, glFramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void bind_new_framebuffer(flwk_screen *screen) {
    GLuint framebuffer;
    GL(screen, glGenFramebuffers)(1, &framebuffer);
    GL(screen, glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    attach(screen, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    GL(screen, glViewport)(0, 0, screen->width, screen->height);
    GL(screen, glClearColor)(0, 0, 0, 1);
}

flwk_screen flwk_screen_open(int height, flwk_allocator allocator) {
    flwk_failure failure = {0};
    flwk_screen screen = {.context = flwk_context_create(FLWK_GLSL_330, &failure),
                          .width = height * 16 / 9,
                          .height = height};
    require(screen.context != NULL, failure.message);
    bind_new_framebuffer(&screen);

    flwk_gl_desc desc = flwk_gl_defaults();
    desc.find_function = flwk_context_finder(screen.context);
    desc.allocator = allocator;
    require_ok(flwk_gl_create(&desc, &screen.renderer));
    return screen;
}

void flwk_screen_close(flwk_screen *screen) {
    flwk_gl_destroy(screen->renderer);
    flwk_context_destroy(screen->context);
}

void flwk_screen_add_depth(flwk_screen *screen) {
    attach(screen, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
}

void flwk_screen_draw(flwk_screen *screen, flwk_draw_list *list) {
    GL(screen, glClear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    flwk_result result = flwk_gl_draw(screen->renderer, list);
    require(result == FLWK_OK, flwk_gl_error(screen->renderer));
    GL(screen, glFinish)();
}

void flwk_screen_save(flwk_screen *screen, const char *path) {
    size_t row_bytes = (size_t)screen->width * 4;
    uint8_t *rows = malloc(row_bytes * screen->height);
    require_ok(rows ? FLWK_OK : FLWK_ERROR_MEMORY);
    for (int y = 0; y < screen->height; y++) {
        uint8_t *row = rows + row_bytes * (screen->height - 1 - y);
        GL(screen, glReadPixels)(0, y, screen->width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    }

    flwk_movie_desc desc = flwk_movie_defaults();
    desc.path = path;
    desc.width = screen->width;
    desc.height = screen->height;
    flwk_failure failure = {0};
    flwk_movie *movie = flwk_movie_open(&desc, &failure);
    require(movie && flwk_movie_add(movie, rows, &failure) && flwk_movie_finish(movie, &failure),
            failure.message);
    free(rows);
}
