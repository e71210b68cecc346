#include "gl/renderer.h"

#include <stdio.h>

uint32_t flwk_gl_sampler(flwk_gl *renderer, int filter) {
    const flwk_gl_api *gl = &renderer->gl;
    uint32_t *name = filter == GL_LINEAR ? &renderer->passes.linear : &renderer->passes.nearest;
    if (!*name) {
        gl->GenSamplers(1, name);
        gl->SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER, filter);
        gl->SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER, filter);
        gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    return *name;
}

/* One triangle, around the whole view. */
static const char vertex_glsl[] = "out vec2 uv;\n"
                                  "void main() {\n"
                                  "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                                  "    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);\n"
                                  "}\n";

static const char shared_glsl[] =
    "#if SAMPLES > 1\n"
    "uniform sampler2DMS first;\n"
    "#else\n"
    "uniform sampler2D first;\n"
    "#endif\n"
    "uniform sampler2D second;\n"
    "uniform vec4 settings[3];\n"
    "in vec2 uv;\n"
    "out vec4 result;\n"
    "// Added light can overflow to infinity, which would spread as NaN.\n"
    "vec4 fetch(ivec2 pixel, int n) { return clamp(texelFetch(first, pixel, n), 0.0, 65504.0); }\n"
    "// `way` is 1 to encode as sRGB, -1 to decode, or 0.\n"
    "vec3 recode(vec3 c, float way) {\n"
    "    if (way > 0.0) {\n"
    "        c = mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, step(c, "
    "vec3(0.0031308)));\n"
    "    } else if (way < 0.0) {\n"
    "        c = mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, step(c, vec3(0.04045)));\n"
    "    }\n"
    "    return c;\n"
    "}\n"
    "float peak_of(vec3 c) { return max(c.r, max(c.g, c.b)); }\n";

static flwk_result make_program(flwk_gl *renderer, const char *glsl, int samples,
                                flwk_gl_pass_program *program) {
    const flwk_gl_api *gl = &renderer->gl;
    char heading[128];
    snprintf(heading, sizeof heading, "#version %s\n#define SAMPLES %d\n",
             renderer->dialect == FLWK_GLSL_330
                 ? "330 core"
                 : "300 es\nprecision highp float;\nprecision highp sampler2D;",
             samples);
    gl->DeleteProgram(program->name);
    *program = (flwk_gl_pass_program){0};
    uint32_t name;
    flwk_result result =
        flwk_gl_link(renderer, "a pass", (const char *[]){heading, vertex_glsl, NULL},
                     (const char *[]){heading, shared_glsl, glsl, NULL}, &name);
    if (result == FLWK_OK) {
        *program = (flwk_gl_pass_program){name, gl->GetUniformLocation(name, "settings"), samples};
        gl->Uniform1i(gl->GetUniformLocation(name, "first"), FLWK_DATA_UNITS);
        gl->Uniform1i(gl->GetUniformLocation(name, "second"), FLWK_DATA_UNITS + 1);
    }
    return result;
}

static flwk_gl_pass_program *program_of(flwk_gl *renderer, const flwk_gl_pass *pass) {
    return &renderer->passes.programs[pass->id][pass->samples > 1];
}

flwk_result flwk_gl_prepare_pass(flwk_gl *renderer, const flwk_gl_pass *pass) {
    int samples = pass->samples > 1 ? pass->samples : 1;
    flwk_gl_pass_program *program = program_of(renderer, pass);
    return program->samples == samples ? FLWK_OK
                                       : make_program(renderer, pass->glsl, samples, program);
}

flwk_result flwk_gl_run_pass(flwk_gl *renderer, const flwk_gl_pass *pass) {
    const flwk_gl_api *gl = &renderer->gl;
    const flwk_gl_pass_program *program = program_of(renderer, pass);
    flwk_result result = flwk_gl_prepare_pass(renderer, pass);
    if (result != FLWK_OK) {
        return result;
    }
    /* OpenGL ES cannot filter depth. */
    int filter = pass->id == FLWK_GL_PASS_SCENE_DEPTH ? GL_NEAREST : GL_LINEAR;
    gl->UseProgram(program->name);
    gl->Uniform4fv(program->settings_location, FLWK_GL_PASS_SETTINGS, pass->settings[0]);
    for (uint32_t i = 0; i < FLWK_GL_PASS_SOURCES; i++) {
        gl->ActiveTexture(GL_TEXTURE0 + FLWK_DATA_UNITS + i);
        gl->BindTexture(i == 0 && pass->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                        pass->sources[i]);
        gl->BindSampler(FLWK_DATA_UNITS + i, flwk_gl_sampler(renderer, filter));
    }
    if (!renderer->passes.vertex_array) {
        gl->GenVertexArrays(1, &renderer->passes.vertex_array);
    }
    gl->BindVertexArray(renderer->passes.vertex_array);
    gl->Disable(GL_BLEND);
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_CULL_FACE);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    for (uint32_t i = 0; i < FLWK_GL_PASS_SOURCES; i++) {
        gl->BindSampler(FLWK_DATA_UNITS + i, 0);
    }
    return FLWK_OK;
}

void flwk_gl_free_passes(flwk_gl *renderer) {
    const flwk_gl_api *gl = &renderer->gl;
    flwk_gl_passes *passes = &renderer->passes;
    for (int id = 0; id < FLWK_GL_PASS_IDS; id++) {
        gl->DeleteProgram(passes->programs[id][0].name);
        gl->DeleteProgram(passes->programs[id][1].name);
    }
    gl->DeleteVertexArrays(1, &passes->vertex_array);
    gl->DeleteSamplers(1, &passes->nearest);
    gl->DeleteSamplers(1, &passes->linear);
}
