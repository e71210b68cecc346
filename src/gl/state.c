/* Leaves the host's GL state as it was. */
#include "gl/renderer.h"

enum {
    PROGRAM,
    VERTEX_ARRAY,
    ARRAY_BUFFER,
    UNPACK_BUFFER,
    ACTIVE_TEXTURE,
    SOURCE_RGB,
    TARGET_RGB,
    SOURCE_ALPHA,
    TARGET_ALPHA,
    EQUATION_RGB,
    EQUATION_ALPHA,
    DEPTH_FUNCTION,
    DEPTH_MASK,
    WINDING,
    FIRST_SWITCH,
    FIRST_UNPACKING = FIRST_SWITCH + 3,
    SAVED = FIRST_UNPACKING + 4
};

static const uint32_t saved[SAVED] = {
    GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING,
    GL_ARRAY_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_ACTIVE_TEXTURE,
    GL_BLEND_SRC_RGB,
    GL_BLEND_DST_RGB,
    GL_BLEND_SRC_ALPHA,
    GL_BLEND_DST_ALPHA,
    GL_BLEND_EQUATION_RGB,
    GL_BLEND_EQUATION_ALPHA,
    GL_DEPTH_FUNC,
    GL_DEPTH_WRITEMASK,
    GL_FRONT_FACE,
    GL_BLEND,
    GL_DEPTH_TEST,
    GL_CULL_FACE,
    GL_UNPACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH,
    GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS,
};

_Static_assert(sizeof((flwk_gl_state *)0)->values == sizeof saved, "one value for each name");

void flwk_gl_switch(const flwk_gl_api *gl, uint32_t capability, bool on) {
    (on ? gl->Enable : gl->Disable)(capability);
}

void flwk_gl_enter(const flwk_gl *renderer, flwk_gl_state *state, int units) {
    const flwk_gl_api *gl = &renderer->gl;
    bool saves = renderer->desc.restore_state;
    for (int i = 0; saves && i < SAVED; i++) {
        gl->GetIntegerv(saved[i], &state->values[i]);
    }
    state->units = units;
    for (int unit = units - 1; unit >= 0; unit--) {
        gl->ActiveTexture(GL_TEXTURE0 + (uint32_t)unit);
        if (saves) {
            gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &state->textures[unit]);
            gl->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
        }
        gl->BindSampler((uint32_t)unit, 0);
    }
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (int i = FIRST_UNPACKING; i < SAVED; i++) {
        gl->PixelStorei(saved[i], saved[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
}

void flwk_gl_leave(const flwk_gl *renderer, const flwk_gl_state *state) {
    const flwk_gl_api *gl = &renderer->gl;
    if (!renderer->desc.restore_state) {
        return;
    }
    for (int unit = 0; unit < state->units; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + (uint32_t)unit);
        gl->BindTexture(GL_TEXTURE_2D, (uint32_t)state->textures[unit]);
        gl->BindSampler((uint32_t)unit, (uint32_t)state->samplers[unit]);
    }
    const uint32_t *values = (const uint32_t *)state->values;
    /* A program that was deleted while in use has gone now that another has been used. */
    gl->UseProgram(gl->IsProgram(values[PROGRAM]) ? values[PROGRAM] : 0);
    gl->BindVertexArray(values[VERTEX_ARRAY]);
    gl->BindBuffer(GL_ARRAY_BUFFER, values[ARRAY_BUFFER]);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, values[UNPACK_BUFFER]);
    gl->ActiveTexture(values[ACTIVE_TEXTURE]);
    gl->BlendFuncSeparate(values[SOURCE_RGB], values[TARGET_RGB], values[SOURCE_ALPHA],
                          values[TARGET_ALPHA]);
    gl->BlendEquationSeparate(values[EQUATION_RGB], values[EQUATION_ALPHA]);
    gl->DepthFunc(values[DEPTH_FUNCTION]);
    gl->DepthMask(values[DEPTH_MASK] != 0);
    gl->FrontFace(values[WINDING]);
    for (int i = FIRST_SWITCH; i < FIRST_UNPACKING; i++) {
        flwk_gl_switch(gl, saved[i], values[i] != 0);
    }
    for (int i = FIRST_UNPACKING; i < SAVED; i++) {
        gl->PixelStorei(saved[i], state->values[i]);
    }
}
