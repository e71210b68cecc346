/* A glTF may name any file as a buffer, whose bytes would come back as vertices. */
#include "cli/edit/access.h"

#include "cli/gltf_buffers.h"
#include "media/meshes/mesh.h"
#include "media/paths.h"

#include <stdio.h>
#include <string.h>

static bool may_read_buffer(const flwk_access *access, const flwk_place *mesh, const char *uri) {
    char path[PATH_MAX];
    int folder_length = flwk_folder_length(mesh->name);
    if (snprintf(path, sizeof path, "%.*s%s", folder_length, mesh->name, uri) >= PATH_MAX) {
        return false;
    }
    flwk_unescape_uri(path + folder_length);
    flwk_failure ignored = {{0}};
    flwk_place buffer;
    return uri[0] != '/' && !strchr(uri, '\\') &&
           flwk_locate(access->root, path, &buffer, &ignored) && buffer.kind == FLWK_FILE_BUFFER &&
           (!buffer.outside || !strncmp(buffer.name, mesh->name, (size_t)folder_length));
}

bool flwk_may_read_mesh(const flwk_access *access, const flwk_place *place, flwk_failure *failure) {
    if (!flwk_has_extension(place->name, ".gltf") && !flwk_has_extension(place->name, ".glb")) {
        return true;
    }
    json_t *uris = flwk_list_gltf_buffers(place->name, true, failure);
    bool allowed = uris != NULL;
    for (size_t i = 0; allowed && i < json_array_size(uris); i++) {
        allowed = may_read_buffer(access, place, json_string_value(json_array_get(uris, i))) ||
                  flwk_fail(failure, "the editor reads a glTF's buffers only from .bin files in "
                                     "its folder or the effect's");
    }
    json_decref(uris);
    return allowed;
}
