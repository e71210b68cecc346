#include "media/output.h"

#include "media/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40

struct flwk_output {
    char *path;   /* as the user gave it */
    char *target; /* past any symbolic links */
    char *draft;
    int descriptor;
    int error; /* the first `errno`, which forbids the commit */
    size_t size;
    bool replaces;
};

bool flwk_fail_writing(flwk_failure *failure, const char *path, int error) {
    flwk_failure reason;
    return flwk_fail(failure, "cannot write %s: %s", path,
                     error == ENOENT ? "its folder does not exist"
                                     : flwk_system_reason(error, &reason));
}

static bool still_sound(const flwk_output *output, flwk_failure *failure) {
    return !output->error || flwk_fail_writing(failure, output->path, output->error);
}

/* `name` in the folder that holds `path`. */
static char *path_beside(const char *path, const char *name) {
    char *joined;
    int folder_length = name[0] == '/' ? 0 : flwk_folder_length(path);
    return asprintf(&joined, "%.*s%s", folder_length, path, name) < 0 ? NULL : joined;
}

/* Unlike realpath, this also follows a link whose target is yet to be made. */
static char *follow_links(const char *path) {
    char *target = strdup(path);
    for (int links = 0; target && links < MAX_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) {
            break;
        }
        link[length] = '\0';
        char *next = path_beside(target, link);
        free(target);
        target = next;
    }
    return target;
}

/* Unlike mkstemp, this leaves the permissions to the user's umask. Gives -1 and sets errno. */
static int create_beside(const char *target, char **created) {
    uint64_t random;
    if (getentropy(&random, sizeof random) != 0) {
        return -1;
    }
    char name[32];
    snprintf(name, sizeof name, ".flarewick-%016" PRIx64, random);
    char *path = path_beside(target, name);
    int descriptor = path ? open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (descriptor < 0) {
        free(path);
    } else {
        *created = path;
    }
    return descriptor;
}

static bool start_draft(flwk_output *output, const char *path, flwk_failure *failure) {
    struct stat earlier;
    output->replaces = stat(path, &earlier) == 0;
    if (output->replaces && !S_ISREG(earlier.st_mode)) {
        return flwk_fail(failure, "cannot write %s: it is %s, not a file", path,
                         S_ISDIR(earlier.st_mode) ? "a folder" : "a pipe or a device");
    }
    if (output->replaces ? access(path, W_OK) != 0 : errno != ENOENT) {
        return flwk_fail_writing(failure, path, errno);
    }
    output->path = strdup(path);
    output->target = follow_links(path);
    if (!output->path || !output->target) {
        return flwk_fail_memory(failure);
    }
    output->descriptor = create_beside(output->target, &output->draft);
    if (output->descriptor < 0) {
        return flwk_fail_writing(failure, path, errno);
    }
    if (output->replaces) {
        /* Either may be refused, to a plain user or on a disk without owners; the bytes matter
         * more. */
        (void)!fchown(output->descriptor, earlier.st_uid, earlier.st_gid);
        (void)fchmod(output->descriptor, earlier.st_mode & 0777);
    }
    return true;
}

flwk_output *flwk_output_open(const char *path, flwk_failure *failure) {
    flwk_output *output = calloc(1, sizeof *output);
    if (!output) {
        flwk_fail_memory(failure);
        return NULL;
    }
    output->descriptor = -1;
    if (!start_draft(output, path, failure)) {
        flwk_output_abandon(output);
        return NULL;
    }
    return output;
}

bool flwk_output_patch(flwk_output *output, size_t offset, const void *bytes, size_t size,
                       flwk_failure *failure) {
    for (size_t done = 0; done < size && !output->error;) {
        ssize_t count = pwrite(output->descriptor, (const char *)bytes + done, size - done,
                               (off_t)(offset + done));
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            output->error = errno;
        }
    }
    return still_sound(output, failure);
}

bool flwk_output_write(flwk_output *output, const void *bytes, size_t size, flwk_failure *failure) {
    output->size += size;
    return flwk_output_patch(output, output->size - size, bytes, size, failure);
}

FILE *flwk_output_scratch(const flwk_output *output, flwk_failure *failure) {
    char *path = NULL;
    int descriptor = create_beside(output->target, &path);
    if (descriptor < 0) {
        flwk_fail_writing(failure, output->path, errno);
        return NULL;
    }
    unlink(path);
    free(path);
    FILE *file = fdopen(descriptor, "w+b");
    if (!file) {
        close(descriptor);
        flwk_fail_memory(failure);
    }
    return file;
}

const char *flwk_output_draft_path(const flwk_output *output) {
    return output->draft;
}

bool flwk_output_close(flwk_output *output, flwk_failure *failure) {
    if (output->descriptor >= 0) {
        /* A power cut must not trade an earlier file for an empty one. */
        if (output->replaces && !output->error && fsync(output->descriptor) != 0) {
            output->error = errno;
        }
        if (close(output->descriptor) != 0 && !output->error) {
            output->error = errno;
        }
        output->descriptor = -1;
    }
    return still_sound(output, failure);
}

bool flwk_output_commit(flwk_output *output, flwk_failure *failure) {
    bool committed =
        flwk_output_close(output, failure) && (rename(output->draft, output->target) == 0 ||
                                               flwk_fail_writing(failure, output->path, errno));
    if (committed) {
        free(output->draft);
        output->draft = NULL;
    }
    flwk_output_abandon(output);
    return committed;
}

bool flwk_outputs_commit(flwk_output **outputs, size_t count, flwk_failure *failure) {
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++) {
        sound = flwk_output_close(outputs[i], failure);
    }
    for (size_t i = 0; sound && i < count; i++) {
        sound = flwk_output_commit(outputs[i], failure);
        outputs[i] = NULL;
    }
    return sound;
}

/* A draft's name is unique, so only its own folder holds it. */
bool flwk_outputs_collide(const flwk_output *a, const flwk_output *b) {
    char *path = path_beside(b->target, flwk_file_name(a->draft));
    bool share_folder = path && access(path, F_OK) == 0;
    free(path);
    return share_folder && strcmp(flwk_file_name(a->target), flwk_file_name(b->target)) == 0;
}

void flwk_output_abandon(flwk_output *output) {
    if (!output) {
        return;
    }
    if (output->descriptor >= 0) {
        close(output->descriptor);
    }
    if (output->draft) {
        unlink(output->draft);
    }
    free(output->draft);
    free(output->target);
    free(output->path);
    free(output);
}
