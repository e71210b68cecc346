#include "cli/edit/staging.h"

#include "cli/edit/places.h"
#include "media/output.h"
#include "media/paths.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool flwk_staging_open(flwk_staging *staging, flwk_failure *failure) {
    *staging = (flwk_staging){.folder = ".flarewick-XXXXXX"};
    return mkdtemp(staging->folder) || flwk_fail_writing(failure, "in the effect's folder", errno);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static FTS *walk(flwk_staging *staging) {
    return fts_open((char *[]){staging->folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name);
}

static bool may_land(flwk_staging *staging, const char *root, const char *path, bool replaces,
                     flwk_place *place, flwk_failure *failure) {
    flwk_failure reason = {{0}};
    if (!flwk_locate_inside(root, path, place, &reason) || place->kind == FLWK_FILE_OTHER) {
        flwk_fail(&reason, "the editor makes no such kind of file");
        return flwk_fail(failure, "cannot write %s: %.1000s", path, reason.message);
    }
    staging->blocked = !replaces && access(place->real, F_OK) == 0;
    return !staging->blocked ||
           flwk_fail(failure, "%s already exists, so nothing was written", path);
}

/* With no `moved` to add to, this only tries the rules. */
static bool move_files(flwk_staging *staging, const char *root, const char *beside, bool replaces,
                       json_t *moved, flwk_failure *failure) {
    FTS *files = walk(staging);
    if (!files) {
        return flwk_fail_memory(failure);
    }
    bool ok = true;
    for (FTSENT *file; ok && (file = fts_read(files));) {
        if (file->fts_info != FTS_F) {
            continue;
        }
        /* With room to spare, so that a path that is too long is refused and not cut. */
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s", flwk_folder_length(beside), beside,
                 strchr(file->fts_path, '/') + 1);
        flwk_place place;
        ok = may_land(staging, root, path, replaces, &place, failure);
        if (ok && moved) {
            ok = flwk_make_folders_above(&place, failure) &&
                 (rename(file->fts_path, place.real) == 0 ||
                  flwk_fail_writing(failure, path, errno));
            json_array_append_new(moved, json_string(path));
        }
    }
    fts_close(files);
    return ok;
}

json_t *flwk_staging_publish(flwk_staging *staging, const char *root, const char *beside,
                             bool replaces, flwk_failure *failure) {
    json_t *moved = json_array();
    if (move_files(staging, root, beside, replaces, NULL, failure) &&
        move_files(staging, root, beside, replaces, moved, failure)) {
        return moved;
    }
    json_decref(moved);
    return NULL;
}

void flwk_staging_close(flwk_staging *staging) {
    FTS *files = walk(staging);
    if (!files) {
        return;
    }
    for (FTSENT *file; (file = fts_read(files));) {
        if (file->fts_info != FTS_D) {
            remove(file->fts_path);
        }
    }
    fts_close(files);
}
