/* The renderer's own framebuffers, and turning to them from the host's. */
#include "gl/renderer.h"

/* Setting the mask sets it for every draw buffer, so it is set only where it must be. */
static bool masks_color(const flwk_gl_destination *destination) {
    const int *mask = destination->color_mask;
    return !(mask[0] && mask[1] && mask[2] && mask[3]);
}

flwk_gl_destination flwk_gl_turn_away(const flwk_gl_api *gl) {
    flwk_gl_destination destination = {0};
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &destination.framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &destination.read_framebuffer);
    gl->GetIntegerv(GL_VIEWPORT, destination.viewport);
    gl->GetIntegerv(GL_SCISSOR_TEST, &destination.scissors);
    gl->GetIntegerv(GL_COLOR_WRITEMASK, destination.color_mask);
    gl->Disable(GL_SCISSOR_TEST);
    if (masks_color(&destination)) {
        gl->ColorMask(true, true, true, true);
    }
    return destination;
}

void flwk_gl_turn_back(const flwk_gl_api *gl, const flwk_gl_destination *destination) {
    const int *viewport = destination->viewport;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (uint32_t)destination->framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (uint32_t)destination->read_framebuffer);
    gl->Viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    flwk_gl_switch(gl, GL_SCISSOR_TEST, destination->scissors);
    if (masks_color(destination)) {
        const int *mask = destination->color_mask;
        gl->ColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
    }
}

static const struct storage {
    int format;
    uint32_t layout, type, attachment;
} storages[] = {
    {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, GL_COLOR_ATTACHMENT0},
    {GL_R32F, GL_RED, GL_FLOAT, GL_COLOR_ATTACHMENT0},
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0},
    {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0},
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, GL_DEPTH_ATTACHMENT},
    {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, GL_DEPTH_ATTACHMENT},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, GL_DEPTH_ATTACHMENT},
    {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, GL_DEPTH_STENCIL_ATTACHMENT},
    {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV,
     GL_DEPTH_STENCIL_ATTACHMENT},
};

void flwk_gl_free_target(const flwk_gl_api *gl, flwk_gl_target *target) {
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteTextures(1, &target->texture);
    *target = (flwk_gl_target){0};
}

static void make_target(const flwk_gl_api *gl, flwk_gl_target *target) {
    const struct storage *storage = storages;
    while (storage->format != target->format) {
        storage++;
    }
    gl->ActiveTexture(GL_TEXTURE0 + FLWK_DATA_UNITS);
    target->texture = flwk_gl_new_texture(gl, GL_NEAREST, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, target->format, target->width, target->height, 0,
                   storage->layout, storage->type, NULL);
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, storage->attachment, GL_TEXTURE_2D,
                             target->texture, 0);
    target->complete = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool flwk_gl_aim(const flwk_gl_api *gl, flwk_gl_target *target, int width, int height, int format) {
    if (target->width != width || target->height != height || target->format != format) {
        flwk_gl_free_target(gl, target);
        *target = (flwk_gl_target){.width = width, .height = height, .format = format};
        make_target(gl, target);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, width, height);
    return target->complete;
}

flwk_result flwk_gl_aim_at_halves(flwk_gl *renderer, flwk_gl_target *target, int width,
                                  int height) {
    return flwk_gl_aim(&renderer->gl, target, width, height, GL_RGBA16F)
               ? FLWK_OK
               : flwk_gl_fail(renderer, FLWK_ERROR_GL,
                              "GL cannot draw into %dx%d half floats; OpenGL ES and WebGL need "
                              "EXT_color_buffer_float for that",
                              width, height);
}
