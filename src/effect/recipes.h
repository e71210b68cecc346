/* Spares a reload from making again the textures and meshes that have not changed. Each is known by
 * its recipe: a hash of all that decides its content, which is never 0. */
#ifndef FLWK_EFFECT_RECIPES_H
#define FLWK_EFFECT_RECIPES_H

#include "effect/compiler.h"

/* For what is computed from formulas, or taken from a texture, with these settings. */
uint64_t flwk_recipe_of(flwk_compiler *c, const flwk_nodes *formulas, const void *facts,
                        size_t size);
uint64_t flwk_recipe_from(flwk_compiler *c, const flwk_texture *source, const void *facts,
                          size_t size);

/* These copy from the previous version, if that has one with the same recipe. A texture gets its
 * texels and their format; a mesh has room for its vertices already. */
bool flwk_reuse_texture(flwk_compiler *c, flwk_texture *texture, flwk_span span);
bool flwk_reuse_vertices(const flwk_compiler *c, flwk_mesh *mesh);

#endif
