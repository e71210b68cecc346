/* Brings a random effect's files. */
#include "generator/generator.h"

#include <string.h>

enum { PICTURE_SIDE = 4 };

static void load_text(const char *path, flwk_asset *asset, void *user) {
    const sources *s = user;
    if (path[0] < '0' || path[0] >= '0' + FILE_COUNT || strcmp(path + 1, ".flwk") != 0) {
        flwk_asset_fail(asset, "no such file");
        return;
    }
    const char *text = s->texts[path[0] - '0'];
    size_t size = strlen(text);
    void *memory = flwk_asset_text(asset, size);
    if (memory) {
        memcpy(memory, text, size);
    }
}

/* The length of its name chooses 16 bits, 8 bits or a palette. */
static void load_picture(const char *path, flwk_asset *asset, void *user) {
    static const uint8_t palette[][4] = {{0, 0, 0, 0}, {255, 128, 0, 255}, {9, 9, 250, 128}};
    (void)user;
    size_t kind = strlen(path) % 3, count = PICTURE_SIDE * PICTURE_SIDE;
    uint8_t *pixels = flwk_asset_pixels(asset, PICTURE_SIDE, PICTURE_SIDE, kind == 0 ? 16 : 8);
    for (size_t i = 0; pixels && i < (kind == 0 ? 2 * count : count); i++) {
        memcpy(pixels + 4 * i, palette[i % 3], 4);
    }
    uint8_t *indices = pixels && kind == 2 ? flwk_asset_indices(asset, palette, 3) : NULL;
    for (size_t i = 0; indices && i < count; i++) {
        indices[i] = (uint8_t)(i % 3);
    }
}

static void load_mesh(const char *path, flwk_asset *asset, void *user) {
    (void)path, (void)user;
    uint32_t *indices;
    flwk_vertex *vertices = flwk_asset_mesh(asset, 3, 1, &indices);
    for (uint32_t i = 0; vertices && i < 3; i++) {
        vertices[i] = (flwk_vertex){
            {i == 1, i == 2}, {i == 1, i == 2}, {0, 0, 1}, {1, 0, 0, 1}, {1, 1, 1, 1}};
        indices[i] = i;
    }
}

flwk_loader loader_of(const sources *s) {
    return (flwk_loader){load_text, load_picture, load_mesh, (void *)s};
}
