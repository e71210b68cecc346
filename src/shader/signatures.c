#include "shader/signatures.h"

#include "base/hash.h"

static uint64_t remember(flwk_arena *arena, flwk_map *map, const void *subject, uint64_t hash) {
    flwk_map_put(arena, map, flwk_hash_pointer(subject),
                 flwk_arena_copy(arena, &hash, sizeof hash));
    return hash;
}

static uint64_t hash_kind(const flwk_node *node) {
    const uint8_t *picks = node->picks;
    uint64_t hash = flwk_hash_add(node->op, node->type | node->rate << 4 | node->input << 8);
    return flwk_hash_add(hash, picks[0] | picks[1] << 2 | picks[2] << 4 | picks[3] << 6);
}

/* A leaf's range is a constant's value, and decides the ranges of all that reads it. */
static uint64_t hash_leaf(uint64_t hash, const flwk_node *node) {
    return flwk_hash_bytes(hash, node->range,
                           (size_t)flwk_type_size(node->type) * sizeof *node->range);
}

/* A shader knows these only by their places. */
static uint64_t give(flwk_arena *arena, flwk_map *nodes, const flwk_nodes *given, uint64_t hash) {
    for (size_t i = 0; i < given->count; i++) {
        const flwk_node *node = given->items[i];
        hash = flwk_hash_add(hash, hash_kind(node));
        remember(arena, nodes, node, hash_leaf(hash, node));
    }
    return hash;
}

static uint64_t hash_texture(flwk_signer *s, const flwk_texture *texture) {
    FLWK_PUSH(s->arena, s->textures, texture);
    const uint64_t *known = flwk_map_get(&s->shared, flwk_hash_pointer(texture));
    return known ? *known
                 : remember(s->arena, &s->shared, texture,
                            flwk_hash_add(flwk_hash_texture(texture), texture->scene));
}

static uint64_t hash_node(flwk_signer *s, flwk_arena *arena, flwk_map *nodes,
                          const flwk_node *node);

static uint64_t hash_function(flwk_signer *s, const flwk_function *function) {
    const uint64_t *known = flwk_map_get(&s->shared, flwk_hash_pointer(function));
    if (known) {
        return *known;
    }
    flwk_map nodes = {0};
    uint64_t hash = flwk_hash_string(function->standard, function->name);
    hash = give(s->arena, &nodes, &function->arguments, hash);
    return remember(s->arena, &s->shared, function,
                    flwk_hash_add(hash, hash_node(s, s->arena, &nodes, function->result)));
}

static uint64_t hash_node(flwk_signer *s, flwk_arena *arena, flwk_map *nodes,
                          const flwk_node *node) {
    const uint64_t *known =
        flwk_is_constant(node) ? NULL : flwk_map_get(nodes, flwk_hash_pointer(node));
    if (known) {
        return *known;
    }
    uint64_t hash = hash_kind(node);
    if (node->operand_count == 0) {
        return hash_leaf(hash, node);
    }
    if (node->texture || node->function) {
        hash = flwk_hash_add(hash, node->texture ? hash_texture(s, node->texture)
                                                 : hash_function(s, node->function));
    }
    for (int i = 0; i < node->operand_count; i++) {
        hash = flwk_hash_add(hash, hash_node(s, arena, nodes, node->operands[i]));
    }
    return remember(arena, nodes, node, hash);
}

static uint64_t hash_graph(flwk_signer *s, const flwk_shader_graph *graph) {
    const int facts[] = {(int)graph->blend,    (int)graph->color_space, (int)graph->sampling,
                         graph->patches_masks, graph->tunable,          graph->vertex_count,
                         graph->repeats,       graph->joins_items,      graph->member_count};
    uint64_t hash = flwk_hash_bytes(0, facts, sizeof facts);
    if (graph->members) {
        for (int i = 0; i < graph->member_count; i++) {
            hash = flwk_hash_add(hash, hash_graph(s, graph->members[i]));
        }
        return hash;
    }
    flwk_arena *temporary = flwk_arena_temporary(s->arena);
    flwk_map nodes = {0};
    hash = flwk_hash_add(hash, give(temporary, &nodes, &graph->birth_values, 1));
    hash = flwk_hash_add(hash, give(temporary, &nodes, &graph->frame_values, 2));
    const flwk_node *roots[] = {graph->clip_position, graph->color, graph->alpha, graph->hidden};
    for (size_t i = 0; i < FLWK_COUNT(roots); i++) {
        hash = flwk_hash_add(hash, hash_node(s, temporary, &nodes, roots[i]));
    }
    flwk_arena_free(temporary);
    return hash;
}

uint64_t flwk_sign(flwk_signer *signer, const flwk_shader_graph *graph) {
    signer->textures.count = 0;
    return hash_graph(signer, graph) | 1;
}
