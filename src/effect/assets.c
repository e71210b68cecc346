/* Asks the host's loader or a pack for files. */
#include "effect/assets.h"

#include "effect/pack.h"

#include <stdio.h>
#include <string.h>

void flwk_asset_fail(flwk_asset *asset, const char *reason) {
    if (!asset->failure[0]) {
        snprintf(asset->failure, sizeof asset->failure, "%s",
                 reason[0] ? reason : "it cannot be read");
    }
    asset->bytes = NULL;
}

void flwk_asset_identify(flwk_asset *asset, uint64_t identity) {
    asset->identity = identity;
}

static void *take(flwk_asset *asset, flwk_asset_kind kind, size_t size) {
    if (kind != asset->kind) {
        flwk_asset_fail(asset, "the loader gave another kind of file");
    }
    void *memory = asset->failure[0] ? NULL : flwk_arena_try(asset->arena, size);
    asset->out_of_memory |= !memory && !asset->failure[0];
    return memory;
}

static void *reserve(flwk_asset *asset, flwk_asset_kind kind, size_t size) {
    asset->size = size;
    asset->bytes = take(asset, kind, size);
    return asset->bytes;
}

void *flwk_asset_text(flwk_asset *asset, size_t size) {
    if (size > (asset->may_be_pack ? FLWK_MAX_PACK_BYTES : FLWK_MAX_TEXT_BYTES)) {
        flwk_asset_fail(
            asset,
            asset->may_be_pack
                ? "it is larger than the limits of 4 MiB for a text file and 2000 MiB for a pack"
                : "it is larger than the limit of 4 MiB for a text file");
    }
    return reserve(asset, FLWK_ASSET_TEXT, size);
}

void *flwk_asset_pixels(flwk_asset *asset, uint32_t width, uint32_t height, int bits) {
    if (width < 1 || height < 1 || width > FLWK_MAX_TEXTURE_SIDE ||
        height > FLWK_MAX_TEXTURE_SIDE) {
        flwk_asset_fail(asset, "a picture must be from 1 to 8192 pixels a side");
    } else if (bits != 8 && bits != 16) {
        flwk_asset_fail(asset, "the loader must give 8 or 16 bits a channel");
    }
    asset->width = (int)width;
    asset->height = (int)height;
    asset->bits = bits;
    asset->indexed.indices = NULL;
    if (asset->only_measures && !asset->failure[0]) {
        asset->size = (size_t)width * height * 4;
        return NULL;
    }
    return reserve(asset, FLWK_ASSET_PICTURE, (size_t)width * height * (bits == 8 ? 4 : 8));
}

uint8_t *flwk_asset_indices(flwk_asset *asset, const uint8_t (*palette)[4], int count) {
    if (!asset->bytes || count < 1 || count > 256) {
        flwk_asset_fail(asset, "the loader must give pixels first, then from 1 to 256 colours");
        return NULL;
    }
    asset->indexed.count = count;
    memcpy(asset->indexed.palette, palette, (size_t)count * sizeof *palette);
    asset->indexed.indices =
        take(asset, FLWK_ASSET_PICTURE, (size_t)asset->width * (size_t)asset->height);
    return asset->indexed.indices;
}

flwk_vertex *flwk_asset_mesh(flwk_asset *asset, size_t vertex_count, size_t triangle_count,
                             uint32_t **indices) {
    if (vertex_count < 1 || triangle_count < 1) {
        flwk_asset_fail(asset, "it has no triangles");
    } else if (vertex_count > FLWK_MAX_MESH_VERTICES || triangle_count > FLWK_MAX_MESH_VERTICES) {
        flwk_asset_fail(asset, "it passes the limit of 4,194,304 vertices or triangles");
    }
    asset->vertex_count = vertex_count;
    asset->triangle_count = triangle_count;
    flwk_vertex *vertices =
        reserve(asset, FLWK_ASSET_MESH,
                vertex_count * sizeof *vertices + 3 * triangle_count * sizeof **indices);
    *indices = vertices ? (uint32_t *)(vertices + vertex_count) : NULL;
    return vertices;
}

void flwk_ask_loader(flwk_compiler *c, const char *path, flwk_asset *asset) {
    void (*const loads[])(const char *, flwk_asset *, void *) = {c->loader.text, c->loader.picture,
                                                                 c->loader.mesh};
    if (c->pack) {
        flwk_load_from_pack(c->pack, path, asset);
    } else if (loads[asset->kind]) {
        loads[asset->kind](path, asset, c->loader.user);
    } else {
        flwk_asset_fail(asset, "the host gave no loader for such files");
    }
    if (asset->out_of_memory) {
        flwk_arena_fail(c->arena);
    }
    if (!asset->bytes) {
        flwk_asset_fail(asset, "the loader gave nothing");
    } else if (asset->identity && asset->kind == FLWK_ASSET_TEXT) {
        asset->earlier_path = flwk_map_get(&c->paths_by_identity, asset->identity);
        if (!asset->earlier_path) {
            flwk_map_put(c->arena, &c->paths_by_identity, asset->identity, path);
        }
    }
}

flwk_asset flwk_request(flwk_compiler *c, const char *path, flwk_asset_kind kind) {
    flwk_asset asset = {.kind = kind,
                        .arena = kind == FLWK_ASSET_TEXT ? c->arena : &c->scratch,
                        .only_measures = c->rehearses};
    flwk_ask_loader(c, path, &asset);
    if (asset.bytes && kind == FLWK_ASSET_TEXT && flwk_is_pack(asset.bytes, asset.size)) {
        flwk_asset_fail(&asset, "it is a pack: name the .flwk file that it was made from");
    }
    if (asset.bytes && c->packing) {
        flwk_note_packed_file(c, path, &asset);
    }
    return asset;
}

void *flwk_scratch(flwk_compiler *c, size_t size) {
    void *memory = flwk_arena_try(&c->scratch, size);
    if (!memory) {
        flwk_arena_fail(c->arena);
    }
    return memory;
}
