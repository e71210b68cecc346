/* A renderer whose GL calls are counted, and a scene that uses most of it. */
#ifndef FLWK_TESTS_SPIES_H
#define FLWK_TESTS_SPIES_H

#include "screen.h"

#include <GL/glcorearb.h>

static struct calls {
    int queries, compiles, links, texture_loads;
    size_t texels;
} calls;

static void spy_on_query(GLenum name, GLint *value) {
    calls.queries++;
    GL(GETINTEGERV, GetIntegerv)(name, value);
}

static void spy_on_float_query(GLenum name, GLfloat *value) {
    calls.queries++;
    GL(GETFLOATV, GetFloatv)(name, value);
}

static GLenum spy_on_error_query(void) {
    calls.queries++;
    return GL(GETERROR, GetError)();
}

static GLint spy_on_location_query(GLuint program, const char *name) {
    calls.queries++;
    return GL(GETUNIFORMLOCATION, GetUniformLocation)(program, name);
}

static void spy_on_compile(GLuint shader) {
    calls.compiles++;
    GL(COMPILESHADER, CompileShader)(shader);
}

static void spy_on_link(GLuint program) {
    calls.links++;
    GL(LINKPROGRAM, LinkProgram)(program);
}

static void spy_on_load(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height,
                        GLint border, GLenum format, GLenum type, const void *texels) {
    calls.texture_loads += texels != NULL;
    GL(TEXIMAGE2D, TexImage2D)(target, level, storage, width, height, border, format, type, texels);
}

static void spy_on_update(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                          GLsizei height, GLenum format, GLenum type, const void *texels) {
    calls.texels += (size_t)width * (size_t)height;
    GL(TEXSUBIMAGE2D, TexSubImage2D)(target, level, x, y, width, height, format, type, texels);
}

static flwk_gl_function *find_spy(const char *name) {
    static const struct {
        const char *name;
        flwk_gl_function *function;
    } spies[] = {{"glGetIntegerv", (flwk_gl_function *)spy_on_query},
                 {"glGetFloatv", (flwk_gl_function *)spy_on_float_query},
                 {"glGetError", (flwk_gl_function *)spy_on_error_query},
                 {"glGetUniformLocation", (flwk_gl_function *)spy_on_location_query},
                 {"glCompileShader", (flwk_gl_function *)spy_on_compile},
                 {"glLinkProgram", (flwk_gl_function *)spy_on_link},
                 {"glTexImage2D", (flwk_gl_function *)spy_on_load},
                 {"glTexSubImage2D", (flwk_gl_function *)spy_on_update}};
    for (size_t i = 0; i < FLWK_COUNT(spies); i++) {
        if (!strcmp(name, spies[i].name)) {
            return spies[i].function;
        }
    }
    return flwk_context_finder(context)(name);
}

static flwk_gl_desc watched(bool restore_state, flwk_allocator allocator) {
    return (flwk_gl_desc){find_spy, FLWK_COLOR_LINEAR, restore_state, .allocator = allocator};
}

static flwk_gl *new_renderer(flwk_gl_desc desc) {
    flwk_gl *renderer;
    assert_ok(flwk_gl_create(&desc, &renderer));
    calls = (struct calls){0};
    return renderer;
}

static inline flwk_gl *plain_renderer(void) {
    return new_renderer(watched(false, (flwk_allocator){0}));
}

__attribute__((unused)) static const char scene[] =
    "map dots { size = 5; color = uv }\nimage grid { size = 3; color = uv.yx }\n"
    "emitter smoke { rate = 60; origin = in_box(vec3(5)); color = sample(dots, uv) * sample(grid, "
    "uv) }\n"
    "emitter late { start = 3; rate = 20; velocity = on_sphere(3); blend = multiply; color = 0.5 "
    "}\n"
    "object ball { mesh = sphere(1, 6); blend = opaque; faces = front }\nlayer sky { color = 0.25 "
    "}";

#endif
