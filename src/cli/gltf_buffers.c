#include "cli/gltf_buffers.h"

#include "base/unicode.h"
#include "cli/json.h"
#include "media/input.h"
#include "media/meshes/mesh.h"
#include "media/paths.h"

#include <stdlib.h>
#include <string.h>

/* As assimp knows one. It takes any other for a file's name. */
static bool is_data_uri(const char *uri) {
    return !strncmp(uri, "data:", strlen("data:"));
}

json_t *flwk_list_gltf_buffers(const char *path, bool strict, flwk_failure *failure) {
    size_t size = 0;
    char *bytes = flwk_read_file(path, FLWK_MAX_MESH_BYTES, &size, failure);
    if (!bytes) {
        return NULL;
    }
    size_t start = flwk_byte_order_mark_size(bytes, size) +
                   (flwk_has_extension(path, ".glb") ? FLWK_GLB_HEADER_BYTES : 0);
    size_t flags = JSON_DISABLE_EOF_CHECK | (strict ? JSON_REJECT_DUPLICATES : 0);
    json_t *root = start < size ? flwk_json_parse(bytes + start, size - start, flags) : NULL;
    free(bytes);

    json_t *uris = json_array();
    const json_t *buffers = json_object_get(root, "buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        json_t *uri = json_object_get(json_array_get(buffers, i), "uri");
        if (json_is_string(uri) && !is_data_uri(json_string_value(uri))) {
            json_array_append(uris, uri);
        }
    }
    bool listed = (flwk_json_had_memory() || flwk_fail_memory(failure)) &&
                  (root || !strict || flwk_fail(failure, "the glTF is damaged or cut short"));
    json_decref(root);
    if (!listed) {
        json_decref(uris);
        return NULL;
    }
    return uris;
}
