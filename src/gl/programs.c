/* Links programs, and shares them by their text, so that a reload compiles only what changed. */
#include "base/hash.h"
#include "gl/renderer.h"

#include <string.h>

enum { MOST_UNUSED = 64 };

static uint32_t compile(const flwk_gl_api *gl, uint32_t stage, const char *const *texts) {
    int count = 0;
    while (texts[count]) {
        count++;
    }
    uint32_t shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, texts, NULL);
    gl->CompileShader(shader);
    return shader;
}

static void read_log(const flwk_gl_api *gl, uint32_t program, const uint32_t shaders[2], char *log,
                     int size) {
    for (int i = 0; i < 2; i++) {
        int compiled = 0;
        gl->GetShaderiv(shaders[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            gl->GetShaderInfoLog(shaders[i], size, NULL, log);
            return;
        }
    }
    gl->GetProgramInfoLog(program, size, NULL, log);
}

flwk_result flwk_gl_link(flwk_gl *renderer, const char *name, const char *const *vertex,
                         const char *const *fragment, uint32_t *program) {
    const flwk_gl_api *gl = &renderer->gl;
    const uint32_t shaders[] = {compile(gl, GL_VERTEX_SHADER, vertex),
                                compile(gl, GL_FRAGMENT_SHADER, fragment)};
    *program = gl->CreateProgram();
    gl->AttachShader(*program, shaders[0]);
    gl->AttachShader(*program, shaders[1]);
    gl->LinkProgram(*program);
    /* Each question waits for the driver, so only a failure leads to more than one. */
    char log[800] = "";
    int done = 0;
    gl->GetProgramiv(*program, GL_LINK_STATUS, &done);
    if (!done) {
        read_log(gl, *program, shaders, log, sizeof log);
    }
    gl->DeleteShader(shaders[0]);
    gl->DeleteShader(shaders[1]);
    if (!done) {
        gl->DeleteProgram(*program);
        *program = 0;
        return flwk_gl_fail(renderer, FLWK_ERROR_GL, "GL refused the shaders of '%s': %s", name,
                            log);
    }
    gl->UseProgram(*program);
    return FLWK_OK;
}

/* The order of the samplers decides their units, which the program holds. */
static uint64_t key_of(const flwk_shaders *shaders) {
    uint64_t key = flwk_hash_bulk(0, shaders->vertex, strlen(shaders->vertex));
    key = flwk_hash_bulk(key, shaders->fragment, strlen(shaders->fragment));
    for (size_t i = 0; i < shaders->samplers.count; i++) {
        key = flwk_hash_string(key, shaders->samplers.items[i].name);
    }
    return key;
}

static void assign_units(const flwk_gl_api *gl, uint32_t program, const flwk_shaders *shaders) {
    static const char *const data_names[FLWK_DATA_UNITS] = {"births", "frames", "items"};
    for (int unit = 0; unit < FLWK_DATA_UNITS + (int)shaders->samplers.count; unit++) {
        const char *name = unit < FLWK_DATA_UNITS
                               ? data_names[unit]
                               : shaders->samplers.items[unit - FLWK_DATA_UNITS].name;
        gl->Uniform1i(gl->GetUniformLocation(program, name), unit);
    }
}

flwk_result flwk_gl_take_program(flwk_gl *renderer, const char *name, const flwk_shaders *shaders,
                                 uint32_t *program) {
    uint64_t key = key_of(shaders);
    for (size_t i = 0; i < renderer->programs.count; i++) {
        flwk_gl_program *known = &renderer->programs.items[i];
        if (known->key == key) {
            known->users++;
            *program = known->name;
            return FLWK_OK;
        }
    }
    if (!FLWK_RESERVE(&renderer->desc.allocator, renderer->programs,
                      renderer->programs.count + 1)) {
        return FLWK_ERROR_MEMORY;
    }
    flwk_result result = flwk_gl_link(renderer, name, (const char *[]){shaders->vertex, NULL},
                                      (const char *[]){shaders->fragment, NULL}, program);
    if (result == FLWK_OK) {
        assign_units(&renderer->gl, *program, shaders);
        renderer->programs.items[renderer->programs.count++] =
            (flwk_gl_program){key, *program, .users = 1, .lingers = shaders->tuned.count > 0};
    }
    return result;
}

static flwk_gl_program take_out(flwk_gl *renderer, size_t index) {
    flwk_gl_program *place = &renderer->programs.items[index], taken = *place;
    memmove(place, place + 1, (--renderer->programs.count - index) * sizeof *place);
    return taken;
}

static void delete_oldest_unused(flwk_gl *renderer) {
    int unused = 0;
    for (size_t i = renderer->programs.count; i-- > 0;) {
        if (renderer->programs.items[i].users == 0 && ++unused > MOST_UNUSED) {
            renderer->gl.DeleteProgram(take_out(renderer, i).name);
        }
    }
}

void flwk_gl_drop_program(flwk_gl *renderer, uint32_t program) {
    size_t i = 0;
    while (i < renderer->programs.count && renderer->programs.items[i].name != program) {
        i++;
    }
    if (i == renderer->programs.count || --renderer->programs.items[i].users > 0) {
        return;
    }
    flwk_gl_program unused = take_out(renderer, i);
    if (unused.lingers) {
        renderer->programs.items[renderer->programs.count++] = unused;
        delete_oldest_unused(renderer);
    } else {
        renderer->gl.DeleteProgram(program);
    }
}

void flwk_gl_free_programs(flwk_gl *renderer) {
    for (size_t i = 0; i < renderer->programs.count; i++) {
        renderer->gl.DeleteProgram(renderer->programs.items[i].name);
    }
    flwk_free(&renderer->desc.allocator, renderer->programs.items);
}
