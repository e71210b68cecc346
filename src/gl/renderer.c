/* Creates and destroys a renderer. */
#include "gl/renderer.h"

#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

flwk_result flwk_gl_fail(flwk_gl *renderer, flwk_result result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(renderer->message, sizeof renderer->message, format, arguments);
    va_end(arguments);
    flwk_log(&renderer->desc.logger, FLWK_LOG_ERROR, "%s", renderer->message);
    return result;
}

const char *flwk_gl_error(const flwk_gl *renderer) {
    return renderer->message;
}

flwk_gl_desc flwk_gl_defaults(void) {
    return (flwk_gl_desc){.target = FLWK_COLOR_SRGB, .restore_state = true};
}

static flwk_gl_function *find(flwk_gl *renderer, const char *name, flwk_result *result) {
    flwk_gl_function *function = renderer->desc.find_function(name);
    if (!function && *result == FLWK_OK) {
        *result = flwk_gl_fail(renderer, FLWK_ERROR_GL,
                               "%s is missing; drawing needs OpenGL 3.3 or OpenGL ES 3.0", name);
    }
    return function;
}

static flwk_result meet_context(flwk_gl *renderer) {
    flwk_gl_api *gl = &renderer->gl;
    flwk_result found = FLWK_OK;
    /* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FIND(result, name, parameters) \
    gl->name = (result(*) parameters)find(renderer, "gl" #name, &found);
    /* NOLINTEND(bugprone-macro-parentheses) */
    FLWK_GL_FUNCTIONS(FIND)
    if (found != FLWK_OK) {
        return found;
    }
    const char *version = (const char *)gl->GetString(GL_VERSION);
    if (!version) {
        return flwk_gl_fail(renderer, FLWK_ERROR_GL, "no GL context is current");
    }
    renderer->dialect = strstr(version, "OpenGL ES") ? FLWK_GLSL_ES_300 : FLWK_GLSL_330;
    if (renderer->dialect == FLWK_GLSL_330) {
        FIND(void, PolygonMode, (uint32_t, uint32_t))
    }
    const char *name = (const char *)gl->GetString(GL_RENDERER);
    renderer->is_software = name && strncmp(name, "llvmpipe", strlen("llvmpipe")) == 0;
    renderer->trusts_points = renderer->is_software || (name && strstr(name, "NVIDIA"));
    if (renderer->is_software) {
        FIND(void, Flush, (void))
    }
#undef FIND
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->max_texture_side);
    return found;
}

flwk_result flwk_gl_create(const flwk_gl_desc *desc, flwk_gl **renderer) {
    *renderer = NULL;
    flwk_gl made = {.desc = *desc, .units = FLWK_DATA_UNITS};
    if (!desc->find_function || (unsigned)desc->antialiasing > FLWK_ANTIALIAS_FULL ||
        (unsigned)desc->target > FLWK_COLOR_SRGB) {
        return flwk_gl_fail(&made, FLWK_ERROR_ARGUMENT,
                            "a renderer needs `find_function`, and a `target` and an "
                            "`antialiasing` from their enums");
    }
    flwk_result result = meet_context(&made);
    if (result != FLWK_OK) {
        return result;
    }
    *renderer = flwk_allocate(&desc->allocator, sizeof made);
    if (!*renderer) {
        return flwk_gl_fail(&made, FLWK_ERROR_MEMORY, "%s", flwk_result_message(FLWK_ERROR_MEMORY));
    }
    **renderer = made;
    return FLWK_OK;
}

static void free_contents(flwk_gl *renderer) {
    for (size_t i = 0; i < renderer->effects.count; i++) {
        flwk_gl_free_effect(renderer, &renderer->effects.items[i]);
    }
    for (int unit = 0; unit < FLWK_DATA_UNITS; unit++) {
        renderer->gl.DeleteTextures(1, &renderer->data[unit].name);
    }
    flwk_free(&renderer->desc.allocator, renderer->uploads.items);
    flwk_gl_free_programs(renderer);
    flwk_gl_free_passes(renderer);
    flwk_gl_free_bloom(renderer);
    flwk_gl_free_scene(renderer);
    flwk_gl_free_target(&renderer->gl, &renderer->overdraw);
    flwk_gl_free_target(&renderer->gl, &renderer->overdraw_depth);
    flwk_free(&renderer->desc.allocator, renderer->backdrop_pixels);
}

static void spare_one(uint32_t name) {
    (void)name;
}

static void spare_many(int count, const uint32_t *names) {
    (void)count;
    (void)names;
}

void flwk_gl_forget(flwk_gl *renderer) {
    const flwk_gl_scene *scene = &renderer->scene.offered;
    const flwk_gl fresh = {
        .gl = renderer->gl,
        .desc = renderer->desc,
        .dialect = renderer->dialect,
        .max_texture_side = renderer->max_texture_side,
        .is_software = renderer->is_software,
        .trusts_points = renderer->trusts_points,
        .units = FLWK_DATA_UNITS,
        .effects = {renderer->effects.items, .capacity = renderer->effects.capacity},
        .scene.offered = {.copy = scene->copy, .transparent = scene->transparent}};
    /* In a new context the same names may be the host's. */
    flwk_gl_api *gl = &renderer->gl;
    gl->DeleteProgram = spare_one;
    gl->DeleteBuffers = gl->DeleteFramebuffers = gl->DeleteSamplers = spare_many;
    gl->DeleteTextures = gl->DeleteVertexArrays = spare_many;
    free_contents(renderer);
    *renderer = fresh;
}

void flwk_gl_destroy(flwk_gl *renderer) {
    if (!renderer) {
        return;
    }
    if (renderer->has_objects) {
        free_contents(renderer);
    }
    flwk_allocator allocator = renderer->desc.allocator;
    flwk_free(&allocator, renderer->effects.items);
    flwk_free(&allocator, renderer);
}
