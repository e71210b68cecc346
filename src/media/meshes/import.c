/* Runs assimp on one file. The process ends straight after, which frees the scene. */
#include "media/meshes/import.h"

#include "base/unicode.h"
#include "media/input.h"
#include "media/paths.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Where a file has no normals, faces that meet at a wider angle keep their edge. */
#define CREASE_DEGREES 55

/* ---- Files, as assimp sees them ---- */

typedef struct view {
    struct aiFile file;
    const char *bytes;
    size_t size, at;
    char *owned;
} view;

typedef struct folder {
    struct aiFileIO io;
    const flwk_import *job;
    const char *bytes; /* of the mesh file itself */
    size_t size;
} folder;

static size_t read_view(struct aiFile *file, char *into, size_t size, size_t count) {
    view *self = (view *)file;
    size_t available = size ? (self->size - self->at) / size : 0;
    count = count < available ? count : available;
    memcpy(into, self->bytes + self->at, size * count);
    self->at += size * count;
    return count;
}

static size_t view_position(struct aiFile *file) {
    return ((view *)file)->at;
}

static size_t view_size(struct aiFile *file) {
    return ((view *)file)->size;
}

static enum aiReturn seek_view(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    view *self = (view *)file;
    offset += origin == aiOrigin_CUR ? self->at : origin == aiOrigin_END ? self->size : 0;
    if (offset > self->size) {
        return aiReturn_FAILURE;
    }
    self->at = offset;
    return aiReturn_SUCCESS;
}

/* assimp joins a buffer's URI to the mesh's folder with its escapes, such as %20, still in it. It
 * also names the file where this gives NULL. */
static char *read_buffer(const flwk_import *job, const char *joined, size_t *size) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", joined);
    flwk_unescape_uri(path + strnlen(path, (size_t)flwk_folder_length(job->path)));
    flwk_failure ignored = {0};
    return flwk_read_file(path, FLWK_MAX_MESH_BYTES, size, &ignored);
}

/* Only a glTF's buffers matter beside the file itself: materials are never read. */
static struct aiFile *open_view(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    const folder *self = (folder *)io;
    errno = 0;
    view opened = {{read_view, NULL, view_position, view_size, seek_view, NULL, NULL}, .at = 0};
    if (strcmp(path, self->job->path) == 0) {
        opened.bytes = self->bytes;
        opened.size = self->size;
    } else if (self->job->format <= FLWK_MESH_GLB) {
        opened.bytes = opened.owned = read_buffer(self->job, path, &opened.size);
    }
    view *kept = opened.bytes ? malloc(sizeof *kept) : NULL;
    if (!kept) {
        if (errno == ENOMEM) {
            flwk_fail_memory(self->job->failure);
        }
        free(opened.owned);
        return NULL;
    }
    *kept = opened;
    return &kept->file;
}

static void close_view(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(((view *)file)->owned);
    free(file);
}

/* ---- Importing ---- */

/* Where the importers of a file's extension decline it, assimp offers it to all its others. The C
 * API has no switch for that, but the log announces it. */
static void stop_other_importers(const char *message, char *user) {
    (void)user;
    if (strstr(message, "File extension not known")) {
        _exit(0);
    }
}

static bool fail_with_reason(const flwk_import *job) {
    char reason[140];
    size_t length = 0;
    /* It may quote any bytes of the file. */
    for (const char *at = aiGetErrorString(); *at && length + 1 < sizeof reason; at++) {
        reason[length++] = *at >= ' ' && *at <= '~' ? *at : '?';
    }
    reason[length] = '\0';
    if (strstr(reason, "could not open referenced file")) {
        return flwk_fail(job->failure, "a file that it needs is missing (%s)", reason);
    }
    return flwk_fail(job->failure, "the %s is damaged or cut short (%s)", job->format_name, reason);
}

static bool run_assimp(const flwk_import *job, const char *bytes, size_t size) {
    static const char *const unread[] = {
        AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_MATERIALS,
        AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
        AI_CONFIG_IMPORT_FBX_READ_LIGHTS};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    for (size_t i = 0; i < FLWK_COUNT(unread); i++) {
        aiSetImportPropertyInteger(settings, unread[i], 0);
    }
    /* Or a file of nodes alone would be drawn as a skeleton. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    aiAttachLogStream(&(struct aiLogStream){.callback = stop_other_importers});

    /* glTF says that a mesh with no normals is flat. */
    unsigned steps =
        aiProcess_Triangulate | (job->format <= FLWK_MESH_GLB ? 0 : aiProcess_GenSmoothNormals);
    folder files = {{open_view, close_view, NULL}, job, bytes, size};
    const struct aiScene *scene =
        aiImportFileExWithProperties(job->path, steps, &files.io, settings);
    return scene ? flwk_flatten_scene(job, scene) : fail_with_reason(job);
}

static bool import_bytes(flwk_import *job, const char *bytes, size_t size) {
    if (job->format != FLWK_MESH_OBJ) {
        return (job->format == FLWK_MESH_FBX || flwk_vet_gltf(job, bytes, size)) &&
               run_assimp(job, bytes, size);
    }
    char *tidied = flwk_tidy_obj(job, bytes, &size);
    bool imported = tidied && run_assimp(job, tidied, size);
    free(tidied);
    return imported;
}

bool flwk_import_mesh(flwk_import *job) {
    size_t size;
    char *bytes = flwk_read_file(job->path, FLWK_MAX_MESH_BYTES, &size, job->failure);
    if (!bytes) {
        return false;
    }
    size_t mark = flwk_byte_order_mark_size(bytes, size);
    bool imported = (size > mark || flwk_fail(job->failure, "the file is empty")) &&
                    import_bytes(job, bytes + mark, size - mark);
    free(bytes);
    return imported;
}
