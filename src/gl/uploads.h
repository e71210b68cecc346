/* Textures and meshes in GL, which effects share by their content. */
#ifndef FLWK_GL_UPLOADS_H
#define FLWK_GL_UPLOADS_H

#include "gl/renderer.h"

/* Each finds or makes the objects. What it gives needs a drop, which also takes names of 0. */
flwk_result flwk_gl_take_texture(flwk_gl *renderer, const flwk_texture *texture, uint32_t *name);
flwk_result flwk_gl_take_mesh(flwk_gl *renderer, const flwk_mesh *mesh, flwk_gl_mesh *objects);
void flwk_gl_drop_texture(flwk_gl *renderer, uint32_t name);
void flwk_gl_drop_mesh(flwk_gl *renderer, const flwk_gl_mesh *objects);

#endif
