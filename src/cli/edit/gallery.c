/* Lists and copies the examples, by running `new`. */
#include "cli/edit/editor.h"

#include "cli/json.h"
#include "media/output.h"
#include "media/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_PRINTED = 1 << 16 };

/* `name` is NULL for the list. What it printed is the failure, if it fails. */
static bool run_new(const char *name, const char *folder, char printed[MAX_PRINTED],
                    flwk_failure *failure) {
    const char *words[] = {"flarewick", "new", "--", name, folder, NULL};
    int capture = memfd_create("printed", MFD_CLOEXEC), status = -1;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, capture, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, capture, STDERR_FILENO);
    pid_t process;
    if (posix_spawn(&process, FLWK_THIS_PROGRAM, &streams, NULL, (char **)words, environ) == 0) {
        while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
        }
    }
    posix_spawn_file_actions_destroy(&streams);
    ssize_t size = pread(capture, printed, MAX_PRINTED - 1, 0);
    close(capture);
    printed[size > 0 ? size - 1 : 0] = '\0';
    return status == 0 ||
           flwk_fail(failure, "%.1000s", size > 0 ? printed : "cannot run 'flarewick new'");
}

void flwk_answer_examples(flwk_call *call) {
    char printed[MAX_PRINTED];
    if (!run_new(NULL, NULL, printed, &call->failure)) {
        return;
    }
    json_t *examples = json_array();
    for (char *rest = printed, *line; (line = strsep(&rest, "\n"));) {
        size_t length = strcspn(line, " ");
        const char *about = line + length + strspn(line + length, " ");
        json_array_append_new(
            examples, json_pack("{ss%so}", "name", line, length, "about", flwk_json_text(about)));
    }
    flwk_reply_json(call, examples);
}

static bool rename_main_file(const flwk_staging *staging, const char *copied, const char *path,
                             flwk_failure *failure) {
    char renamed[PATH_MAX];
    snprintf(renamed, sizeof renamed, "%s/%s", staging->folder, flwk_file_name(path));
    if (strcmp(copied, renamed) != 0 && access(renamed, F_OK) == 0) {
        return flwk_fail(failure, "the example uses a file named %s: choose another name",
                         flwk_file_name(path));
    }
    return rename(copied, renamed) == 0 || flwk_fail_writing(failure, path, errno);
}

/* The example's main file becomes `path`, and what it uses lands beside that. */
void flwk_answer_copy_example(flwk_call *call) {
    const char *root = call->editor->access.root, *path = flwk_query(call, "path");
    flwk_failure *failure = &call->failure;
    flwk_place place;
    flwk_staging staging;
    if (!flwk_locate_inside(root, path, &place, failure) || place.kind != FLWK_FILE_EFFECT) {
        flwk_refuse(call, MHD_HTTP_FORBIDDEN, "an effect's name must end in .flwk");
    } else if (flwk_staging_open(&staging, failure)) {
        char copied[MAX_PRINTED];
        if (run_new(flwk_query(call, "name"), staging.folder, copied, failure) &&
            rename_main_file(&staging, copied, path, failure)) {
            flwk_reply_json(call, flwk_staging_publish(&staging, root, path, false, failure));
        }
        flwk_staging_close(&staging);
    }
}
