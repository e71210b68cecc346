/* Keeps a copy of the page's unsaved work, as hidden files in the effect's folder. The browser has
 * its own, but gives those back only to a server on the same port. */
#include "cli/edit/editor.h"

#include "base/hash.h"
#include "media/input.h"
#include "media/output.h"
#include "media/paths.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_SIZE = 160 };

/* The query's `path` gives only its last name and a hash, so it can lead nowhere. */
static bool name_draft(flwk_call *call, char name[NAME_SIZE]) {
    const char *path = flwk_query(call, "path");
    snprintf(name, NAME_SIZE, ".%.100s.%08" PRIx32 ".draft", flwk_file_name(path),
             (uint32_t)flwk_hash_string(0, path));
    struct stat status;
    return lstat(name, &status) != 0 || S_ISREG(status.st_mode) ||
           flwk_refuse(call, MHD_HTTP_FORBIDDEN, "something else has its draft's name");
}

void flwk_answer_draft(flwk_call *call) {
    char name[NAME_SIZE];
    if (!name_draft(call, name)) {
        return;
    }
    size_t size = 0;
    if (access(name, F_OK) == 0) {
        char *draft = flwk_read_file(name, FLWK_MAX_DRAFT_BYTES, &size, &call->failure);
        flwk_reply_bytes(call, draft, size);
    } else {
        flwk_reply_json(call, json_null());
    }
}

void flwk_answer_keep_draft(flwk_call *call) {
    char name[NAME_SIZE];
    /* The file that it is a draft of may be private. */
    mode_t usual = umask(S_IRWXG | S_IRWXO);
    flwk_output *output = name_draft(call, name) ? flwk_output_open(name, &call->failure) : NULL;
    umask(usual);
    if (!output || !flwk_output_write(output, call->body, call->size, &call->failure)) {
        flwk_output_abandon(output);
    } else if (flwk_output_commit(output, &call->failure)) {
        flwk_reply_json(call, json_null());
    }
}

void flwk_answer_drop_draft(flwk_call *call) {
    char name[NAME_SIZE];
    if (name_draft(call, name) &&
        (unlink(name) == 0 || errno == ENOENT || flwk_fail_writing(&call->failure, name, errno))) {
        flwk_reply_json(call, json_null());
    }
}
