/* Checks a pack, and answers the compiler's requests from it. */
#include "base/crc32.h"
#include "base/hash.h"
#include "effect/pack.h"

#include <string.h>

typedef struct packed_file {
    const char *path;
    uint32_t kind;
    uint32_t width, height, bits, colors, vertex_count, triangle_count;
    const uint8_t *bytes, *palette, *indices;
    size_t size;
} packed_file;

/* One wrong byte is forgiven: what is left of the signature is in no sound text. */
bool flwk_is_pack(const void *bytes, size_t size) {
    size_t length = size < FLWK_PACK_SIGNATURE_BYTES ? size : FLWK_PACK_SIGNATURE_BYTES, right = 0;
    for (size_t i = 0; i < length; i++) {
        right += ((const char *)bytes)[i] == FLWK_PACK_SIGNATURE[i];
    }
    return (length > 0 && right == length) || right == FLWK_PACK_SIGNATURE_BYTES - 1;
}

/* ---- Fields ---- */

/* Once it has failed, it gives nothing but zeros. */
typedef struct reader {
    const uint8_t *next;
    size_t left;
    bool failed;
} reader;

static const uint8_t *take_bytes(reader *r, uint64_t size) {
    r->failed |= size > r->left;
    if (r->failed) {
        return NULL;
    }
    r->next += size;
    r->left -= (size_t)size;
    return r->next - size;
}

static uint32_t take_number(reader *r, uint32_t low, uint32_t high) {
    uint32_t number = 0;
    const uint8_t *bytes = take_bytes(r, sizeof number);
    if (bytes) {
        memcpy(&number, bytes, sizeof number);
    }
    r->failed |= number < low || number > high;
    return r->failed ? 0 : number;
}

static uint32_t take_any_number(reader *r) {
    return take_number(r, 0, UINT32_MAX);
}

static const char *take_string(reader *r) {
    const uint8_t *end = memchr(r->next, 0, r->left);
    const uint8_t *string = take_bytes(r, end ? (uint64_t)(end - r->next) + 1 : UINT64_MAX);
    return string ? (const char *)string : "";
}

/* ---- Opening ---- */

static const char *find_fault(flwk_compiler *c, flwk_source file) {
    size_t compared = file.size < FLWK_PACK_SIGNATURE_BYTES ? file.size : FLWK_PACK_SIGNATURE_BYTES;
    if (memcmp(file.text, FLWK_PACK_SIGNATURE, compared) != 0) {
        return "it is not a flarewick pack, or its first bytes are damaged";
    }
    if (file.size < FLWK_PACK_HEADER_BYTES + FLWK_PACK_CHECKSUM_BYTES) {
        return flwk_arena_format(c->arena, "the pack is damaged: it ends after %zu bytes",
                                 file.size);
    }
    reader r = {.next = (const uint8_t *)file.text, .left = file.size};
    take_bytes(&r, FLWK_PACK_SIGNATURE_BYTES);
    uint32_t version = take_any_number(&r), size = take_any_number(&r);
    if (size != file.size) {
        return flwk_arena_format(c->arena, "the pack is damaged: it has %zu bytes, and not %lu",
                                 file.size, (unsigned long)size);
    }
    take_bytes(&r, r.left - FLWK_PACK_CHECKSUM_BYTES);
    bool whole = take_any_number(&r) == flwk_crc32(file.text, size - FLWK_PACK_CHECKSUM_BYTES);
    if (version > FLWK_PACK_VERSION) {
        return flwk_arena_format(c->arena,
                                 "the pack %sneeds a newer flarewick: its format is version %lu, "
                                 "and flarewick " FLWK_VERSION " reads up to version %d",
                                 whole ? "" : "is damaged, or ", (unsigned long)version,
                                 FLWK_PACK_VERSION);
    }
    return whole && version > 0 ? NULL : "the pack is damaged: its checksum does not match";
}

static void take_content(reader *r, packed_file *file) {
    if (file->kind == FLWK_ASSET_TEXT) {
        file->size = take_number(r, 0, FLWK_MAX_TEXT_BYTES);
    } else if (file->kind == FLWK_ASSET_PICTURE) {
        file->width = take_number(r, 1, FLWK_MAX_TEXTURE_SIDE);
        file->height = take_number(r, 1, FLWK_MAX_TEXTURE_SIDE);
        file->bits = take_number(r, 8, 16);
        file->colors = take_number(r, 0, 256);
        r->failed |= file->bits % 8 != 0;
        size_t pixels = (size_t)file->width * file->height;
        file->palette = take_bytes(r, 4 * (size_t)file->colors);
        file->indices = take_bytes(r, file->colors ? pixels : 0);
        file->size = pixels * (file->bits / 2);
    } else {
        file->vertex_count = take_number(r, 1, FLWK_MAX_MESH_VERTICES);
        file->triangle_count = take_number(r, 1, FLWK_MAX_MESH_VERTICES);
        file->size =
            file->vertex_count * sizeof(flwk_vertex) + file->triangle_count * sizeof(uint32_t[3]);
    }
    file->bytes = take_bytes(r, file->size);
}

static uint64_t link_key(const char *from, const char *written) {
    return flwk_hash_string(flwk_hash_string(0, from), written);
}

/* Memory is taken as the records come, so no count in the pack can ask for much of it. */
static bool take_tables(flwk_compiler *c, reader *r, const char *pack_path, flwk_pack *pack) {
    FLWK_ARRAY(packed_file *) files = {0};
    uint32_t file_count = take_number(r, 1, UINT32_MAX);
    while (!r->failed && files.count < file_count) {
        packed_file *file = FLWK_NEW(c->arena, packed_file);
        file->kind = take_number(r, 0, files.count == 0 ? FLWK_ASSET_TEXT : FLWK_ASSET_MESH);
        /* The number tells namesakes apart. */
        file->path =
            flwk_arena_format(c->arena, "%s/%zu/%s", pack_path, files.count, take_string(r));
        take_content(r, file);
        flwk_map_put(c->arena, &pack->files, flwk_hash_string(0, file->path), file);
        FLWK_PUSH(c->arena, files, file);
    }
    uint32_t link_count = take_any_number(r);
    if (r->failed || files.count == 0) {
        return false;
    }
    pack->main_path = files.items[0]->path;
    for (uint32_t i = 0; !r->failed && i < link_count; i++) {
        const char *from = files.items[take_number(r, 0, file_count - 1)]->path;
        const char *written = take_string(r);
        flwk_pack_link *link = FLWK_NEW(c->arena, flwk_pack_link);
        link->path = files.items[take_number(r, 0, file_count - 1)]->path;
        link->site = take_any_number(r);
        link->site |= (uint64_t)take_any_number(r) << 32;
        flwk_map_put(c->arena, &pack->links, link_key(from, written), link);
    }
    return !r->failed && r->left == 0;
}

const char *flwk_open_pack(flwk_compiler *c, flwk_source file) {
    const char *fault = find_fault(c, file);
    if (fault) {
        return fault;
    }
    reader r = {.next = (const uint8_t *)file.text, .left = file.size - FLWK_PACK_CHECKSUM_BYTES};
    take_bytes(&r, FLWK_PACK_HEADER_BYTES);
    flwk_pack *pack = FLWK_NEW(c->arena, flwk_pack);
    pack->release = take_string(&r);
    if (!take_tables(c, &r, file.path, pack)) {
        return "the pack is damaged: its contents do not follow the format";
    }
    pack->memory = c->scratch;
    c->scratch = (flwk_arena){.allocator = pack->memory.allocator};
    c->pack = pack;
    return NULL;
}

void flwk_close_pack(flwk_compiler *c) {
    if (c->pack) {
        flwk_arena_free(&c->pack->memory);
        c->pack = NULL;
    }
}

/* ---- Requests ---- */

const flwk_pack_link *flwk_find_pack_link(const flwk_pack *pack, const char *from,
                                          const char *written) {
    return flwk_map_get(&pack->links, link_key(from, written));
}

static void fill(void *memory, const void *bytes, size_t size) {
    if (memory) {
        memcpy(memory, bytes, size);
    }
}

void flwk_load_from_pack(const flwk_pack *pack, const char *path, flwk_asset *asset) {
    const packed_file *file = flwk_map_get(&pack->files, flwk_hash_string(0, path));
    if (!file || file->kind != (uint32_t)asset->kind) {
        flwk_asset_fail(asset, "it is not in the pack");
    } else if (file->kind == FLWK_ASSET_TEXT) {
        fill(flwk_asset_text(asset, file->size), file->bytes, file->size);
    } else if (file->kind == FLWK_ASSET_PICTURE) {
        fill(flwk_asset_pixels(asset, file->width, file->height, (int)file->bits), file->bytes,
             file->size);
        if (file->colors > 0) {
            fill(flwk_asset_indices(asset, (const uint8_t(*)[4])file->palette, (int)file->colors),
                 file->indices, (size_t)file->width * file->height);
        }
    } else {
        uint32_t *indices;
        fill(flwk_asset_mesh(asset, file->vertex_count, file->triangle_count, &indices),
             file->bytes, file->size);
    }
}
