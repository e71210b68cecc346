/* Takes a mesh that the host's loader brings. */
#include "base/hash.h"
#include "effect/assets.h"

#include <string.h>

static void check_mesh(flwk_asset *asset) {
    const flwk_vertex *vertices = asset->bytes;
    const uint32_t *indices = (const uint32_t *)(vertices + asset->vertex_count);
    for (size_t i = 0; i < 3 * asset->triangle_count; i++) {
        if (indices[i] >= asset->vertex_count) {
            flwk_asset_fail(asset, "a triangle names a vertex that is not there");
        }
    }
    for (size_t i = 0; i < asset->vertex_count; i++) {
        if (!isfinite(vertices[i].point[0] + vertices[i].point[1] + vertices[i].point[2])) {
            flwk_asset_fail(asset, "a vertex is not at a finite place");
        }
    }
}

flwk_value flwk_load_mesh(flwk_compiler *c, const flwk_module *from, const flwk_expr *written) {
    const char *path = flwk_resolve_path(c, from, written->name.text);
    flwk_mesh *mesh = flwk_map_get(&c->assets, flwk_hash_string(1, path));
    if (mesh) {
        return flwk_mesh_value(mesh);
    }
    /* Its size is known only once it has been read. */
    if (c->rehearses) {
        return flwk_mesh_value(flwk_quad(c));
    }
    flwk_asset asset = flwk_request(c, path, FLWK_ASSET_MESH);
    if (asset.bytes) {
        check_mesh(&asset);
    }
    if (asset.bytes) {
        c->effect->identity = flwk_hash_bytes(
            flwk_hash_add(c->effect->identity, asset.vertex_count), asset.bytes, asset.size);
        mesh =
            flwk_new_mesh(c, written->span, (int)asset.vertex_count, 3 * (int)asset.triangle_count);
        size_t vertex_bytes = asset.vertex_count * sizeof(flwk_vertex);
        memcpy(mesh->vertices, asset.bytes, vertex_bytes);
        memcpy(mesh->indices, (const char *)asset.bytes + vertex_bytes, asset.size - vertex_bytes);
        mesh->uv_range = FLWK_ANY_VALUE; /* a file's may tile */
        flwk_map_put(c->arena, &c->assets, flwk_hash_string(1, path), mesh);
    } else {
        flwk_reject(c, NULL, written->span, NULL, "cannot read '%s': %s", path, asset.failure);
    }
    flwk_arena_free(&c->scratch);
    return mesh ? flwk_mesh_value(mesh) : FLWK_NO_VALUE;
}
