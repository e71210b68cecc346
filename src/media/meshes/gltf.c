#include "media/meshes/import.h"

#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { GLTF_FLOAT = 5126 };

void flwk_unescape_uri(char *uri) {
    char *end = uri;
    for (const char *at = uri; *at; at++) {
        *end++ = *at;
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            end[-1] = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
    }
    *end = '\0';
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static const json_t *accessor_of(const json_t *root, const json_t *primitive, const char *name) {
    const json_t *index = json_object_get(json_object_get(primitive, "attributes"), name);
    return index ? json_array_get(json_object_get(root, "accessors"),
                                  (size_t)json_integer_value(index))
                 : NULL;
}

static bool vet_primitive(flwk_import *job, const json_t *root, const json_t *primitive) {
    static const char *const floats[] = {"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0"};
    for (size_t i = 0; i < FLWK_COUNT(floats); i++) {
        const json_t *accessor = accessor_of(root, primitive, floats[i]);
        if (accessor &&
            json_integer_value(json_object_get(accessor, "componentType")) != GLTF_FLOAT) {
            return flwk_fail(job->failure, "its %s is not floats: export it without quantization",
                             floats[i]);
        }
    }
    const json_t *colors = accessor_of(root, primitive, "COLOR_0");
    job->has_rgb_colors |= strcmp(text_of(colors, "type"), "VEC3") == 0;
    return true;
}

static bool vet_document(flwk_import *job, const json_t *root) {
    if (text_of(json_object_get(root, "asset"), "version")[0] != '2') {
        return flwk_fail(job->failure, "it is not glTF 2");
    }
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && strstr(name, "_compression")) {
            return flwk_fail(job->failure, "it is compressed: export it without Draco or meshopt");
        }
    }
    const json_t *meshes = json_object_get(root, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++) {
            if (!vet_primitive(job, root, json_array_get(primitives, j))) {
                return false;
            }
        }
    }
    return json_array_size(meshes) > 0 || flwk_fail(job->failure, "it has no triangles");
}

static size_t little_32(const char *bytes) {
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return le32toh(number);
}

bool flwk_vet_gltf(flwk_import *job, const char *bytes, size_t size) {
    if (job->format == FLWK_MESH_GLB) {
        if (strncmp(bytes, "glTF", 4) != 0) {
            return flwk_fail(job->failure, "it is not a GLB file");
        }
        if (size < FLWK_GLB_HEADER_BYTES || little_32(bytes + 8) > size ||
            little_32(bytes + 12) > size - FLWK_GLB_HEADER_BYTES) {
            return flwk_fail(job->failure, "the GLB is cut short");
        }
        size = little_32(bytes + 12);
        bytes += FLWK_GLB_HEADER_BYTES;
    }
    json_error_t error;
    errno = 0;
    json_t *root = json_loadb(bytes, size, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    if (!root && errno == ENOMEM) {
        return flwk_fail_memory(job->failure);
    }
    if (!root) {
        return flwk_fail(job->failure, "the %s is damaged or cut short at line %d of its JSON",
                         job->format_name, error.line);
    }
    bool sound = vet_document(job, root);
    json_decref(root);
    return sound;
}
