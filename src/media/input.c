#include "media/input.h"

#include "effect/pack.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_system(flwk_failure *failure, int error) {
    flwk_failure reason;
    return flwk_fail(failure, "%s",
                     error == ENOENT ? "no such file" : flwk_system_reason(error, &reason));
}

bool flwk_input_open(flwk_input *input, const char *path, size_t limit, flwk_failure *failure) {
    *input = (flwk_input){.descriptor = -1};
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_system(failure, errno);
    }
    if (!S_ISREG(status.st_mode)) {
        return flwk_fail(failure, "it is %s, not a file",
                         S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
    }
    if ((uintmax_t)status.st_size > limit) {
        return flwk_fail(failure, "the file has %jd bytes, and the limit is %zu",
                         (intmax_t)status.st_size, limit);
    }
    input->size = (size_t)status.st_size;
    /* O_NONBLOCK, in case a pipe has just taken the file's place. */
    input->descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return input->descriptor >= 0 || fail_system(failure, errno);
}

bool flwk_input_read(const flwk_input *input, void *bytes, size_t size, flwk_failure *failure) {
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(input->descriptor, (char *)bytes + done, size - done, (off_t)done);
        if (count < 0) {
            return fail_system(failure, errno);
        }
        if (count == 0) {
            return flwk_fail(failure, "the file shrank while it was being read");
        }
        done += (size_t)count;
    }
    return true;
}

bool flwk_input_is_pack(const flwk_input *input) {
    char start[FLWK_PACK_SIGNATURE_BYTES];
    size_t size = input->size < sizeof start ? input->size : sizeof start;
    return flwk_input_read(input, start, size, &(flwk_failure){0}) && flwk_is_pack(start, size);
}

void flwk_input_close(const flwk_input *input) {
    close(input->descriptor);
}

char *flwk_read_file(const char *path, size_t limit, size_t *size, flwk_failure *failure) {
    flwk_input input;
    if (!flwk_input_open(&input, path, limit, failure)) {
        return NULL;
    }
    char *bytes = calloc(input.size + 1, 1);
    if (!bytes) {
        flwk_fail_memory(failure);
    } else if (!flwk_input_read(&input, bytes, input.size, failure)) {
        free(bytes);
        bytes = NULL;
    }
    flwk_input_close(&input);
    *size = input.size;
    return bytes;
}
