#include "cli/inputs.h"

#include "cli/gltf_buffers.h"
#include "cli/messages.h"
#include "media/meshes/mesh.h"
#include "media/paths.h"

#include <flarewick/files.h>

#include <stdlib.h>
#include <string.h>

static const flwk_allocator heap = {0};

static bool note_input(flwk_inputs *inputs, const char *path, flwk_asset *asset) {
    size_t count = inputs->paths.count + 1;
    bool has_room =
        FLWK_RESERVE(&heap, inputs->paths, count) && FLWK_RESERVE(&heap, inputs->stamps, count);
    char *copy = has_room ? strdup(path) : NULL;
    if (!copy) {
        flwk_asset_fail(asset, flwk_result_message(FLWK_ERROR_MEMORY));
        return false;
    }
    inputs->paths.items[inputs->paths.count++] = copy;
    inputs->stamps.items[inputs->stamps.count++] = flwk_take_stamp(copy);
    return true;
}

static void load_text(const char *path, flwk_asset *asset, void *inputs) {
    flwk_loader files = flwk_file_loader();
    bool is_unsaved = getenv(FLWK_TEXT_ON_STDIN) && !strcmp(path, ((flwk_inputs *)inputs)->effect);
    if (note_input(inputs, path, asset)) {
        files.text(is_unsaved ? "/dev/stdin" : path, asset, files.user);
    }
}

static void load_picture(const char *path, flwk_asset *asset, void *inputs) {
    flwk_loader files = flwk_file_loader();
    if (note_input(inputs, path, asset)) {
        files.picture(path, asset, files.user);
    }
}

static bool note_buffers(flwk_inputs *inputs, const char *path, flwk_asset *asset) {
    if (!flwk_has_extension(path, ".gltf")) {
        return true;
    }
    flwk_failure failure = {{0}};
    json_t *uris = flwk_list_gltf_buffers(path, false, &failure);
    bool ok = uris != NULL;
    for (size_t i = 0; ok && i < json_array_size(uris); i++) {
        char *beside = NULL;
        ok = asprintf(&beside, "%.*s%s", flwk_folder_length(path), path,
                      json_string_value(json_array_get(uris, i))) >= 0 ||
             flwk_fail_memory(&failure);
        if (ok) {
            flwk_unescape_uri(beside + flwk_folder_length(path));
            ok = note_input(inputs, beside, asset);
            free(beside);
        }
    }
    json_decref(uris);
    if (failure.message[0]) {
        flwk_asset_fail(asset, failure.message);
    }
    return ok;
}

static void load_mesh(const char *path, flwk_asset *asset, void *inputs) {
    if (note_input(inputs, path, asset) && note_buffers(inputs, path, asset)) {
        flwk_load_mesh_file(path, asset, NULL);
    }
}

flwk_effect_desc flwk_inputs_desc(flwk_inputs *inputs) {
    flwk_effect_desc desc = flwk_effect_defaults();
    desc.path = inputs->effect;
    desc.loader = (flwk_loader){load_text, load_picture, load_mesh, inputs};
    desc.report = desc.warn = flwk_print_diagnostic;
    return desc;
}

void flwk_inputs_free(flwk_inputs *inputs) {
    for (size_t i = 0; i < inputs->paths.count; i++) {
        free(inputs->paths.items[i]);
    }
    flwk_free(&heap, (void *)inputs->paths.items);
    flwk_free(&heap, inputs->stamps.items);
}
