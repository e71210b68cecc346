/* A pack holds an effect's files as its loader gave them, and links that say which file each path
 * in a text leads to. So it needs no folders. docs/packs.md gives the format. */
#ifndef FLWK_EFFECT_PACK_H
#define FLWK_EFFECT_PACK_H

#include "effect/assets.h"

#define FLWK_PACK_SIGNATURE "\211FLWK\r\n\032"

enum {
    FLWK_PACK_VERSION = 1,
    FLWK_PACK_SIGNATURE_BYTES = 8,
    FLWK_PACK_HEADER_BYTES = 16, /* the signature, the version and the size */
    FLWK_PACK_CHECKSUM_BYTES = 4
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(flwk_vertex) == 64,
               "a pack's numbers, texels and vertices are copied as they lie in memory");

/* pack_reader.c: whether a file is meant as a pack, even a damaged one. It needs no more than the
 * first FLWK_PACK_SIGNATURE_BYTES. */
bool flwk_is_pack(const void *bytes, size_t size);

typedef struct flwk_pack_link {
    const char *path; /* of the file that it leads to, for flwk_request */
    uint64_t site;
} flwk_pack_link;

typedef struct flwk_pack {
    const char *release; /* that made it */
    const char *main_path;
    flwk_map files, links;
    flwk_arena memory; /* its bytes, where a loader brought them */
} flwk_pack;

/* pack_reader.c: sets c->pack, which points into `file`, or gives why it cannot. It takes over
 * c->scratch, where `file` may lie. */
const char *flwk_open_pack(flwk_compiler *c, flwk_source file);
void flwk_close_pack(flwk_compiler *c);

/* pack_reader.c: NULL where there is none. */
const flwk_pack_link *flwk_find_pack_link(const flwk_pack *pack, const char *from,
                                          const char *written);

/* pack_reader.c: answers a request, as a loader does. */
void flwk_load_from_pack(const flwk_pack *pack, const char *path, flwk_asset *asset);

/* pack_writer.c: the main file is noted first. */
void flwk_note_packed_file(flwk_compiler *c, const char *path, const flwk_asset *asset);
void flwk_note_packed_link(flwk_compiler *c, const flwk_module *from, const char *written,
                           const char *path);

#endif
