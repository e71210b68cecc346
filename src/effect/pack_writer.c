/* Collects the files that a compilation reads, and writes them as a pack. */
#include "base/crc32.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "effect/modules.h"
#include "effect/pack.h"

#include <string.h>

typedef struct noted_file {
    size_t number;
    const char *name;
    flwk_asset asset;
} noted_file;

typedef struct noted_link {
    noted_file *from;
    const char *written, *path;
    uint64_t site;
    const noted_file *to;
} noted_link;

typedef struct flwk_packing {
    FLWK_ARRAY(noted_file *) files;
    FLWK_ARRAY(noted_link *) links;
    flwk_map texts, assets_by_path, assets_by_content, links_by_place;
    const void *bytes; /* of the finished pack */
    size_t size;
} flwk_packing;

/* ---- Collecting ---- */

static size_t index_count(const flwk_asset *asset) {
    return asset->indexed.indices ? (size_t)asset->width * (size_t)asset->height : 0;
}

static size_t color_count(const flwk_asset *asset) {
    return asset->indexed.indices ? (size_t)asset->indexed.count : 0;
}

static uint64_t content_key(const flwk_asset *asset) {
    const uint64_t shape[] = {asset->kind, (uint64_t)asset->width, (uint64_t)asset->height,
                              asset->vertex_count};
    uint64_t key =
        flwk_hash_bytes(flwk_hash_bytes(0, shape, sizeof shape), asset->bytes, asset->size);
    if (asset->indexed.indices) {
        key = flwk_hash_bytes(key, asset->indexed.palette, 4 * color_count(asset));
        key = flwk_hash_bytes(key, asset->indexed.indices, index_count(asset));
    }
    return key;
}

static noted_file *add_file(flwk_compiler *c, const char *path, const flwk_asset *asset) {
    noted_file *file = FLWK_NEW(c->arena, noted_file);
    *file = (noted_file){c->packing->files.count, flwk_last_step(path), *asset};
    file->asset.bytes = flwk_arena_copy(c->arena, asset->bytes, asset->size);
    if (asset->indexed.indices) {
        file->asset.indexed.indices =
            flwk_arena_copy(c->arena, asset->indexed.indices, index_count(asset));
    }
    FLWK_PUSH(c->arena, c->packing->files, file);
    return file;
}

/* Equal pictures or meshes become one. Equal texts stay apart, as each has params of its own. */
void flwk_note_packed_file(flwk_compiler *c, const char *path, const flwk_asset *asset) {
    flwk_packing *packing = c->packing;
    if (asset->kind == FLWK_ASSET_TEXT) {
        const noted_file *text =
            asset->earlier_path
                ? flwk_map_get(&packing->texts, flwk_path_key(c, asset->earlier_path))
                : add_file(c, path, asset);
        flwk_map_put(c->arena, &packing->texts, flwk_path_key(c, path), text);
        return;
    }
    uint64_t key = content_key(asset);
    const noted_file *file = flwk_map_get(&packing->assets_by_content, key);
    if (!file) {
        file = add_file(c, path, asset);
        flwk_map_put(c->arena, &packing->assets_by_content, key, file);
    }
    flwk_map_put(c->arena, &packing->assets_by_path, flwk_hash_string(0, path), file);
}

void flwk_note_packed_link(flwk_compiler *c, const flwk_module *from, const char *written,
                           const char *path) {
    flwk_packing *packing = c->packing;
    uint64_t key = flwk_hash_string(flwk_hash_pointer(from), written);
    if (!flwk_map_get(&packing->links_by_place, key)) {
        noted_link *link = FLWK_NEW(c->arena, noted_link);
        *link = (noted_link){flwk_map_get(&packing->texts, flwk_path_key(c, from->source.path)),
                             written, path, flwk_file_site(c, from, written), NULL};
        flwk_map_put(c->arena, &packing->links_by_place, key, link);
        FLWK_PUSH(c->arena, packing->links, link);
    }
}

/* A link leads nowhere if its file was only tried, with errors muted. */
static void join_links(flwk_compiler *c) {
    flwk_packing *packing = c->packing;
    size_t kept = 0;
    for (size_t i = 0; i < packing->links.count; i++) {
        noted_link *link = packing->links.items[i];
        link->to = flwk_map_get(&packing->assets_by_path, flwk_hash_string(0, link->path));
        link->to =
            link->to ? link->to : flwk_map_get(&packing->texts, flwk_path_key(c, link->path));
        if (link->to) {
            packing->links.items[kept++] = link;
        }
    }
    packing->links.count = kept;
}

/* ---- Absolute paths ---- */

/* They would tell every player the names of the author's folders. */
static void hide_absolute_paths(flwk_compiler *c) {
    flwk_map stand_ins = {0};
    for (size_t i = 0; i < c->packing->links.count; i++) {
        noted_link *link = c->packing->links.items[i];
        if (flwk_is_absolute(link->written)) {
            uint64_t key = flwk_hash_string(link->from->number, link->written);
            link->written =
                flwk_arena_format(c->arena, "packed/%zu/%s", i, flwk_last_step(link->path));
            flwk_map_put(c->arena, &stand_ins, key, link->written);
        }
    }
    for (size_t i = 0; stand_ins.count > 0 && i < c->packing->files.count; i++) {
        flwk_asset *asset = &c->packing->files.items[i]->asset;
        if (asset->kind != FLWK_ASSET_TEXT) {
            continue;
        }
        /* Any two quotes in a row may hold a path, since a comment may have an odd one. */
        flwk_text text = {.arena = c->arena};
        const char *rest = asset->bytes, *end = rest + asset->size;
        for (const char *quote; (quote = memchr(rest, '"', (size_t)(end - rest)));
             rest = quote + 1) {
            size_t length = (size_t)(quote - rest);
            const char *stand_in = flwk_map_get(&stand_ins, flwk_hash_bytes(i, rest, length));
            flwk_text_add_bytes(&text, stand_in ? stand_in : rest,
                                stand_in ? strlen(stand_in) : length);
            flwk_text_add(&text, "\"");
        }
        flwk_text_add_bytes(&text, rest, (size_t)(end - rest));
        asset->bytes = text.bytes;
        asset->size = text.length;
    }
}

/* ---- Writing ---- */

/* With no `bytes` it only measures. */
typedef struct writer {
    uint8_t *bytes;
    uint64_t size;
} writer;

static void put_bytes(writer *w, const void *bytes, size_t size) {
    if (w->bytes && size > 0) {
        memcpy(w->bytes + w->size, bytes, size);
    }
    w->size += size;
}

static void put_number(writer *w, size_t number) {
    put_bytes(w, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

static void put_string(writer *w, const char *string) {
    put_bytes(w, string, strlen(string) + 1);
}

static void put_file(writer *w, const noted_file *file) {
    const flwk_asset *asset = &file->asset;
    put_number(w, asset->kind);
    put_string(w, file->name);
    if (asset->kind == FLWK_ASSET_TEXT) {
        put_number(w, asset->size);
    } else if (asset->kind == FLWK_ASSET_PICTURE) {
        put_number(w, (size_t)asset->width);
        put_number(w, (size_t)asset->height);
        put_number(w, (size_t)asset->bits);
        put_number(w, color_count(asset));
        put_bytes(w, asset->indexed.palette, 4 * color_count(asset));
        put_bytes(w, asset->indexed.indices, index_count(asset));
    } else {
        put_number(w, asset->vertex_count);
        put_number(w, asset->triangle_count);
    }
    put_bytes(w, asset->bytes, asset->size);
}

static void put_pack(const flwk_packing *packing, writer *w, size_t size) {
    put_bytes(w, FLWK_PACK_SIGNATURE, FLWK_PACK_SIGNATURE_BYTES);
    put_number(w, FLWK_PACK_VERSION);
    put_number(w, size);
    put_string(w, FLWK_VERSION);
    put_number(w, packing->files.count);
    for (size_t i = 0; i < packing->files.count; i++) {
        put_file(w, packing->files.items[i]);
    }
    put_number(w, packing->links.count);
    for (size_t i = 0; i < packing->links.count; i++) {
        const noted_link *link = packing->links.items[i];
        put_number(w, link->from->number);
        put_string(w, link->written);
        put_number(w, link->to->number);
        put_bytes(w, &(uint64_t){link->to->asset.kind == FLWK_ASSET_TEXT ? link->site : 0},
                  sizeof(uint64_t));
    }
    put_number(w, w->bytes ? flwk_crc32(w->bytes, (size_t)w->size) : 0);
}

static void compile_and_write(flwk_compiler *c, const void *desc) {
    flwk_compile_effect(c, desc);
    if (c->diagnostics.errors.count > 0) {
        return;
    }
    join_links(c);
    hide_absolute_paths(c);
    writer measure = {0};
    put_pack(c->packing, &measure, 0);
    if (measure.size > FLWK_MAX_PACK_BYTES) {
        flwk_reject_main(c, desc, "its pack would pass the limit of 2000 MiB");
        return;
    }
    c->packing->size = (size_t)measure.size;
    writer w = {.bytes = flwk_arena_take(c->arena, c->packing->size)};
    put_pack(c->packing, &w, c->packing->size);
    c->packing->bytes = w.bytes;
}

flwk_result flwk_effect_pack(const flwk_effect_desc *desc, flwk_pack_fn *receive, void *user) {
    flwk_arena arena = {0};
    flwk_packing packing = {0};
    flwk_compiler c = {.arena = &arena, .packing = &packing};
    flwk_result result = flwk_run_compiler_on(&c, desc, compile_and_write, desc);
    if (result == FLWK_OK) {
        receive(packing.bytes, packing.size, user);
    }
    flwk_arena_free(&arena);
    return result;
}
