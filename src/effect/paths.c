/* Finds where a path that an effect wrote leads: beside its file, or by a pack's link. */
#include "base/hash.h"
#include "base/path.h"
#include "effect/pack.h"

#include <string.h>

bool flwk_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

static const char *with_slashes(flwk_compiler *c, const char *written) {
    char *path = flwk_arena_string(c->arena, written, strlen(written));
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return path;
}

static const char *join(flwk_compiler *c, const char *file, const char *written) {
    size_t length = flwk_is_absolute(written) ? 0 : (size_t)(flwk_last_step(file) - file);
    return flwk_arena_format(c->arena, "%.*s%s", (int)length, file, with_slashes(c, written));
}

static const flwk_pack_link *find_link(flwk_compiler *c, const flwk_module *from,
                                       const char *written) {
    return c->pack ? flwk_find_pack_link(c->pack, from->source.path, written) : NULL;
}

const char *flwk_resolve_path(flwk_compiler *c, const flwk_module *from, const char *written) {
    const flwk_pack_link *link = find_link(c, from, written);
    const char *path = link ? link->path : join(c, from->source.path, written);
    if (c->packing) {
        flwk_note_packed_link(c, from, written, path);
    }
    return path;
}

uint64_t flwk_file_site(flwk_compiler *c, const flwk_module *from, const char *written) {
    const flwk_pack_link *link = find_link(c, from, written);
    return link ? link->site : flwk_hash_string(from->site, with_slashes(c, written));
}
