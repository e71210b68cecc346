/* Reads and saves files by version, so that no save overwrites what the page has not seen. */
#include "cli/edit/editor.h"

#include "base/hash.h"
#include "cli/json.h"
#include "cli/stamps.h"
#include "cli/values.h"
#include "media/input.h"
#include "media/paths.h"
#include "media/png.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Of a file that is missing, or that the page may not know of. */
#define NO_VERSION "none"

enum { MAX_WATCHED = 4096 };

static uint64_t hash_text(const char *text, size_t size) {
    return flwk_hash_bytes(0, text, size) | 1;
}

static void name_version(uint64_t hash, char version[FLWK_VERSION_SIZE]) {
    if (hash) {
        snprintf(version, FLWK_VERSION_SIZE, "%016" PRIx64, hash);
    } else {
        snprintf(version, FLWK_VERSION_SIZE, NO_VERSION);
    }
}

/* Gives an effect's text, for `free`, or NULL. Its version is of those very bytes, so a checkout
 * that changes nothing is no clash. Other files may be large, and go by their stamps. */
static char *read_version(const flwk_place *place, char version[FLWK_VERSION_SIZE], size_t *size,
                          flwk_failure *failure) {
    char *text = flwk_may_read_text(place, failure)
                     ? flwk_read_file(place->real, FLWK_MAX_TEXT_BYTES, size, failure)
                     : NULL;
    name_version(text ? hash_text(text, *size) : flwk_take_stamp(place->real).version, version);
    return text;
}

static void take_version(const flwk_place *place, char version[FLWK_VERSION_SIZE]) {
    size_t size = 0;
    free(read_version(place, version, &size, &(flwk_failure){{0}}));
}

bool flwk_admit_call(flwk_call *call, flwk_place *place) {
    name_version(0, call->version);
    if (!flwk_admit_file(&call->editor->access, flwk_query(call, "path"), place, &call->failure)) {
        return flwk_refuse(call, MHD_HTTP_FORBIDDEN, NULL);
    }
    take_version(place, call->version);
    return strcmp(call->version, NO_VERSION) != 0 ||
           flwk_refuse(call, MHD_HTTP_NOT_FOUND, "no such file");
}

void flwk_answer_text(flwk_call *call) {
    flwk_place place;
    if (flwk_admit_call(call, &place) && (flwk_may_read_text(&place, &call->failure) ||
                                          flwk_refuse(call, MHD_HTTP_FORBIDDEN, NULL))) {
        size_t size = 0;
        char *text = read_version(&place, call->version, &size, &call->failure);
        flwk_reply_bytes(call, text, size);
    }
}

void flwk_answer_versions(flwk_call *call) {
    json_t *paths = flwk_json_parse(call->body, call->size, 0);
    if (json_is_array(paths) && json_array_size(paths) <= MAX_WATCHED) {
        json_t *versions = json_array();
        for (size_t i = 0; i < json_array_size(paths); i++) {
            const char *path = json_string_value(json_array_get(paths, i));
            char version[FLWK_VERSION_SIZE] = NO_VERSION;
            flwk_place place;
            if (path &&
                flwk_admit_file(&call->editor->access, path, &place, &(flwk_failure){{0}})) {
                take_version(&place, version);
            }
            json_array_append_new(versions, json_string(version));
        }
        flwk_reply_json(call, versions);
    } else {
        flwk_refuse(call, MHD_HTTP_BAD_REQUEST, "send a JSON array of at most 4096 paths");
    }
    json_decref(paths);
}

/* ---- Saving ---- */

/* Outside the folder, only the effects that this one names are written. */
static bool admit_for_writing(flwk_call *call, flwk_place *place) {
    flwk_access *access = &call->editor->access;
    const char *path = flwk_query(call, "path");
    bool admitted = flwk_file_kind_of(path) == FLWK_FILE_EFFECT
                        ? flwk_admit_file(access, path, place, &call->failure)
                        : flwk_locate_inside(access->root, path, place, &call->failure);
    if (!admitted || place->kind == FLWK_FILE_OTHER || place->kind == FLWK_FILE_RESULT) {
        return flwk_refuse(call, MHD_HTTP_FORBIDDEN,
                           "the editor writes only effects, pictures, palettes and meshes");
    }
    return true;
}

/* Otherwise answers with the present version, and an effect's present text. */
static bool is_unchanged(flwk_call *call, const flwk_place *place) {
    size_t size = 0;
    char *text = read_version(place, call->version, &size, &(flwk_failure){{0}});
    if (!strcmp(call->version, flwk_query(call, "version"))) {
        free(text);
        return true;
    }
    flwk_reply_bytes(call, text, size);
    return flwk_refuse(call, MHD_HTTP_CONFLICT, "the file has changed");
}

/* Writes `png`, or else the body. */
static void save(flwk_call *call, const flwk_place *place, const flwk_png *png) {
    flwk_failure *failure = &call->failure;
    if (!is_unchanged(call, place) || !flwk_make_folders_above(place, failure)) {
        return;
    }
    flwk_output *output = flwk_output_open(place->real, failure);
    bool written = output && (png ? flwk_output_png(output, png, failure)
                                  : flwk_output_write(output, call->body, call->size, failure));
    /* Again, since writing to disk takes long enough for another program to save. */
    if (!written || !flwk_output_close(output, failure) || !is_unchanged(call, place)) {
        flwk_output_abandon(output);
        return;
    }
    if (!flwk_output_commit(output, failure)) {
        return;
    }
    if (place->kind == FLWK_FILE_EFFECT) {
        name_version(hash_text(call->body, call->size), call->version);
    } else {
        take_version(place, call->version);
    }
    flwk_reply_json(call, json_null());
}

void flwk_answer_save(flwk_call *call) {
    flwk_place place;
    if (!admit_for_writing(call, &place)) {
        return;
    }
    if (place.kind == FLWK_FILE_EFFECT && call->size > FLWK_MAX_TEXT_BYTES) {
        flwk_refuse(call, MHD_HTTP_CONTENT_TOO_LARGE, "it is larger than the limit of 4 MiB");
        return;
    }
    save(call, &place, NULL);
}

/* 0 for anything but a whole number from 1 to `high`. */
static int query_count(const flwk_call *call, const char *name, uint64_t high) {
    uint64_t number = 0;
    const char *end = flwk_scan_whole(flwk_query(call, name), 1, high, &number);
    return end && !*end ? (int)number : 0;
}

void flwk_answer_save_texels(flwk_call *call) {
    flwk_png png = {.kind = FLWK_PNG_RGBA,
                    .width = query_count(call, "width", FLWK_MAX_TEXTURE_SIDE),
                    .height = query_count(call, "height", FLWK_MAX_TEXTURE_SIDE),
                    .bits = query_count(call, "bits", 16),
                    .samples = call->body};
    flwk_place place;
    if ((png.bits != 8 && png.bits != 16) || call->size == 0 ||
        call->size != (size_t)png.width * png.height * png.bits / 2) {
        flwk_refuse(call, MHD_HTTP_BAD_REQUEST,
                    "send RGBA texels of 8 or 16 bits a channel, from 1 to 8192 a side");
    } else if (!flwk_has_extension(flwk_query(call, "path"), ".png")) {
        flwk_refuse(call, MHD_HTTP_BAD_REQUEST, "texels are saved as a .png");
    } else if (admit_for_writing(call, &place)) {
        save(call, &place, &png);
    }
}
