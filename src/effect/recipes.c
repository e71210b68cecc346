#include "effect/recipes.h"

#include "base/hash.h"
#include "effect/assets.h"

#include <string.h>

/* A table is hashed once, however many formulas read it. */
static uint64_t hash_source(flwk_compiler *c, const flwk_texture *source) {
    uint64_t *hash = flwk_map_get(&c->assets, flwk_hash_pointer(&source->recipe));
    if (!hash) {
        hash = FLWK_NEW(c->arena, uint64_t);
        *hash = flwk_hash_texture(source);
        flwk_map_put(c->arena, &c->assets, flwk_hash_pointer(&source->recipe), hash);
    }
    return *hash;
}

static uint64_t hash_node(flwk_compiler *c, flwk_map *known, const flwk_node *node) {
    if (node->inlined) {
        return hash_node(c, known, node->inlined);
    }
    const uint64_t *found = flwk_map_get(known, flwk_hash_pointer(node));
    if (found) {
        return *found;
    }
    const int facts[] = {(int)node->op, (int)node->type, (int)node->input};
    uint64_t hash =
        flwk_hash_bytes(node->texture ? hash_source(c, node->texture) : 0, facts, sizeof facts);
    hash = flwk_is_constant(node) ? flwk_hash_bytes(hash, node->range, sizeof node->range)
                                  : flwk_hash_bytes(hash, node->picks, sizeof node->picks);
    for (int i = 0; i < node->operand_count; i++) {
        hash = flwk_hash_add(hash, hash_node(c, known, node->operands[i]));
    }
    flwk_arena *temporary = flwk_arena_temporary(c->arena);
    flwk_map_put(temporary, known, flwk_hash_pointer(node),
                 flwk_arena_copy(temporary, &hash, sizeof hash));
    return hash;
}

uint64_t flwk_recipe_of(flwk_compiler *c, const flwk_nodes *formulas, const void *facts,
                        size_t size) {
    flwk_map known = {0};
    uint64_t hash = 0;
    for (size_t i = 0; i < formulas->count; i++) {
        hash = flwk_hash_add(hash, hash_node(c, &known, formulas->items[i]));
    }
    flwk_arena_free(flwk_arena_temporary(c->arena));
    return flwk_hash_bytes(hash, facts, size) | 1;
}

uint64_t flwk_recipe_from(flwk_compiler *c, const flwk_texture *source, const void *facts,
                          size_t size) {
    return flwk_hash_bytes(flwk_hash_add(hash_source(c, source), source->decoded), facts, size) | 1;
}

bool flwk_reuse_texture(flwk_compiler *c, flwk_texture *texture, flwk_span span) {
    for (size_t i = 0; c->previous && i < c->previous->textures.count; i++) {
        const flwk_texture *earlier = c->previous->textures.items[i];
        if (earlier->recipe == texture->recipe) {
            texture->format = earlier->format;
            texture->decoded = earlier->decoded;
            texture->premultiplied = earlier->premultiplied;
            flwk_allocate_texels(c, texture, span);
            memcpy(texture->texels, earlier->texels, flwk_texture_bytes(texture));
            return true;
        }
    }
    return false;
}

bool flwk_reuse_vertices(const flwk_compiler *c, flwk_mesh *mesh) {
    for (size_t i = 0; c->previous && i < c->previous->meshes.count; i++) {
        const flwk_mesh *earlier = c->previous->meshes.items[i];
        if (earlier->recipe == mesh->recipe && earlier->vertex_count == mesh->vertex_count) {
            memcpy(mesh->vertices, earlier->vertices,
                   (size_t)mesh->vertex_count * sizeof(flwk_vertex));
            return true;
        }
    }
    return false;
}
