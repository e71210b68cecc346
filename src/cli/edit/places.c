#include "cli/edit/places.h"

#include "media/output.h"
#include "media/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

flwk_file_kind flwk_file_kind_of(const char *path) {
    static const char *const extensions[][12] = {
        [FLWK_FILE_EFFECT] = {".flwk"},
        [FLWK_FILE_PICTURE] = {".png", ".jpg", ".jpeg", ".webp", ".gif", ".apng"},
        [FLWK_FILE_PALETTE] = {".gpl", ".hex", ".pal", ".act"},
        [FLWK_FILE_MESH] = {".gltf", ".glb", ".obj", ".fbx"},
        [FLWK_FILE_BUFFER] = {".bin"},
        [FLWK_FILE_RESULT] = {".mp4", ".webm", ".json", ".flwkpack", ".glsl", ".frag", ".vert",
                              ".shader", ".gdshader", ".hlsl", ".tres"},
    };
    for (size_t kind = 0; kind < FLWK_COUNT(extensions); kind++) {
        for (const char *const *extension = extensions[kind]; *extension; extension++) {
            if (flwk_has_extension(path, *extension)) {
                return (flwk_file_kind)kind;
            }
        }
    }
    return FLWK_FILE_OTHER;
}

/* `name` is never longer than `absolute`. */
static void drop_dots(const char *absolute, char *name) {
    char *end = name;
    for (const char *step = absolute; *step; step += *step == '/') {
        size_t length = strcspn(step, "/");
        if (length == 2 && !strncmp(step, "..", 2)) {
            while (end > name && *--end != '/') {
            }
        } else if (length > 1 || (length == 1 && *step != '.')) {
            *end++ = '/';
            end = mempcpy(end, step, length);
        }
        step += length;
    }
    *end = '\0';
}

/* Like realpath, but the last steps may be missing. A link to nothing is refused. */
static bool resolve(char *absolute, char real[PATH_MAX]) {
    struct stat status;
    char *rest = absolute + strlen(absolute);
    for (;;) {
        char cut = *rest;
        *rest = '\0';
        const char *known = rest == absolute ? "/" : absolute;
        bool exists = lstat(known, &status) == 0;
        if (exists ? !realpath(known, real) : errno != ENOENT) {
            return false;
        }
        char *slash = strrchr(absolute, '/');
        *rest = cut;
        if (exists) {
            break;
        }
        rest = slash;
    }
    size_t length = strcmp(real, "/") ? strlen(real) : 0;
    return snprintf(real + length, PATH_MAX - length, "%s", rest) < (int)(PATH_MAX - length);
}

static bool is_under(const char *root, const char *path) {
    return !strncmp(path, root, strlen(root));
}

/* The folders that a path shares with the root may be hidden ones: the user chose those. */
static bool is_hidden(const char *root, const char *path) {
    size_t shared = 0;
    for (size_t i = 0; root[i] && root[i] == path[i]; i++) {
        shared = root[i] == '/' ? i : shared;
    }
    return strstr(path + shared, "/.") != NULL;
}

bool flwk_locate(const char *root, const char *path, flwk_place *place, flwk_failure *failure) {
    *place = (flwk_place){0};
    char absolute[PATH_MAX];
    if (snprintf(absolute, sizeof absolute, "%s%s", path[0] == '/' ? "" : root, path) >= PATH_MAX) {
        return flwk_fail(failure, "its path is too long");
    }
    drop_dots(absolute, place->name);
    place->outside = !is_under(root, place->name);
    place->kind = flwk_file_kind_of(place->name);
    /* After a link, `..` may lead elsewhere than it seems to. */
    char seeming[PATH_MAX];
    if (!resolve(absolute, place->real) || !resolve(place->name, seeming) ||
        strcmp(seeming, place->real) != 0) {
        return flwk_fail(failure, "its path leads nowhere");
    }
    if (place->outside ? strcmp(place->real, place->name) != 0 : !is_under(root, place->real)) {
        return flwk_fail(failure, "the editor follows no link out of the effect's folder");
    }
    if (is_hidden(root, place->name) || is_hidden(root, place->real)) {
        return flwk_fail(failure, "the editor leaves hidden files and folders alone");
    }
    return flwk_file_kind_of(place->real) == place->kind ||
           flwk_fail(failure, "it is a link to another kind of file");
}

bool flwk_locate_inside(const char *root, const char *path, flwk_place *place,
                        flwk_failure *failure) {
    bool found = flwk_locate(root, path, place, failure);
    if (place->outside) {
        *failure = (flwk_failure){"it is outside the effect's folder"};
    }
    return found && !place->outside;
}

bool flwk_make_folders_above(const flwk_place *place, flwk_failure *failure) {
    for (const char *slash = place->real; (slash = strchr(slash + 1, '/'));) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - place->real), place->real);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
            return flwk_fail_writing(failure, folder, errno);
        }
    }
    return true;
}
