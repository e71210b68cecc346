/* Asks the host's loader for files, and keeps what assets cost within bounds. */
#include "effect/compiler.h"

#include <stdio.h>
#include <string.h>

#define MAX_ASSET_BYTES 0x1p30
#define MAX_ASSET_WORK 2e10

void flwk_asset_fail(flwk_asset *asset, const char *reason) {
    if (!asset->failure[0]) {
        snprintf(asset->failure, sizeof asset->failure, "%s",
                 reason[0] ? reason : "it cannot be read");
    }
    asset->bytes = NULL;
}

static void *reserve(flwk_asset *asset, size_t size) {
    asset->size = size;
    asset->bytes = asset->failure[0] ? NULL : flwk_arena_try(asset->arena, size);
    asset->out_of_memory = !asset->bytes && !asset->failure[0];
    return asset->bytes;
}

void *flwk_asset_text(flwk_asset *asset, size_t size) {
    if (size > FLWK_MAX_TEXT_BYTES) {
        flwk_asset_fail(asset, "it is larger than the limit of 4 MiB for a text file");
    }
    return reserve(asset, size);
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
    return reserve(asset, (size_t)width * height * (bits == 8 ? 4 : 8));
}

flwk_asset flwk_request(flwk_compiler *c, const char *path, bool picture) {
    flwk_asset asset = {.arena = picture ? &c->scratch : c->arena};
    void (*load)(const char *, flwk_asset *, void *) = picture ? c->loader.picture : c->loader.text;
    if (load) {
        load(path, &asset, c->loader.user);
    }
    if (asset.out_of_memory) {
        flwk_arena_fail(c->arena);
    }
    if (!asset.bytes || picture != (asset.bits != 0)) {
        flwk_asset_fail(&asset,
                        load ? "the loader gave nothing" : "the host gave no loader for files");
    }
    return asset;
}

const char *flwk_resolve_path(flwk_compiler *c, const flwk_module *from, const char *written) {
    bool absolute = written[0] == '/' || written[0] == '\\' || (written[0] && written[1] == ':');
    const char *folder = from->source.path;
    size_t length = absolute ? 0 : strlen(folder);
    while (length > 0 && folder[length - 1] != '/' && folder[length - 1] != '\\') {
        length--;
    }
    char *path = flwk_arena_format(c->arena, "%.*s%s", (int)length, folder, written);
    for (char *slash = strchr(path + length, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return path;
}

void flwk_spend(flwk_compiler *c, flwk_span span, double bytes, double work) {
    c->asset_bytes += bytes;
    c->asset_work += work;
    if (c->asset_bytes > MAX_ASSET_BYTES) {
        flwk_halt(c, NULL, span, "the effect's textures and meshes pass the limit of 1 GiB");
    }
    if (c->asset_work > MAX_ASSET_WORK) {
        flwk_halt(c, NULL, span,
                  "painting textures and building meshes passes the limit of 2e10 operations: use "
                  "a smaller size");
    }
}

void *flwk_scratch(flwk_compiler *c, size_t size) {
    void *memory = flwk_arena_try(&c->scratch, size);
    if (!memory) {
        flwk_arena_fail(c->arena);
    }
    return memory;
}
