/* Stands between the program's own code and libc, by the linker's --wrap. */
#include "injector.h"

#include "base/hash.h"
#include "base/memory.h"

#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A place is known by this many frames of the stack, two of which are in this file. */
enum { FRAMES = 7, MAX_PLACES = 8192 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static fault waiting;
static int list;
static uint64_t places[MAX_PLACES];
static size_t place_count;

__attribute__((constructor)) static void read_orders(void) {
    char *orders = getenv(FAULT_VARIABLE);
    if (orders) {
        waiting = (fault)strtol(orders, &orders, 10);
        list = (int)strtol(orders, NULL, 10);
        place_count = (size_t)pread(list, places, sizeof places, 0) / sizeof *places;
        unsetenv(FAULT_VARIABLE);
    }
}

__attribute__((noinline)) static bool strikes(fault kind, int frame_count) {
    pthread_mutex_lock(&lock);
    bool is_new = waiting == kind;
    uint64_t place = 0;
    if (is_new) {
        void *frames[FRAMES];
        for (int i = backtrace(frames, frame_count); i-- > 0;) {
            /* Only the offset in a page is the same from run to run. */
            place = flwk_hash_add(place, (uintptr_t)frames[i] % 4096);
        }
    }
    for (size_t i = 0; is_new && i < place_count; i++) {
        is_new = places[i] != place;
    }
    if (is_new && write(list, &place, sizeof place) > 0) {
        waiting = NO_FAULT;
    }
    pthread_mutex_unlock(&lock);
    return is_new;
}

__attribute__((always_inline)) static inline bool fails(fault kind, int error) {
    if (strikes(CTRL_C, kind == NO_MEMORY ? 1 : FRAMES)) {
        kill(getpid(), SIGINT);
    }
    bool failed = strikes(kind, FRAMES);
    errno = failed ? error : errno;
    return failed;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses,cert-dcl*,readability-identifier-naming)
 */
#define DECLARE(name) __typeof__(name) __real_##name, __wrap_##name;
#define WRAP(type, name, parameters, arguments, failure, refusal) \
    DECLARE(name)                                                 \
    type __wrap_##name parameters {                               \
        return (failure) ? (refusal) : __real_##name arguments;   \
    }
#define ALLOCATES(...) WRAP(__VA_ARGS__, fails(NO_MEMORY, ENOMEM), NULL)
#define DISK_IS_FULL fails(FULL_DISK, ENOSPC)

/* clang-format off */
ALLOCATES(void *, malloc, (size_t size), (size))
ALLOCATES(void *, calloc, (size_t count, size_t size), (count, size))
ALLOCATES(void *, realloc, (void *memory, size_t size), (memory, size))
ALLOCATES(char *, strdup, (const char *text), (text))
ALLOCATES(char *, strndup, (const char *text, size_t size), (text, size))
ALLOCATES(FILE *, open_memstream, (char **text, size_t *size), (text, size))
ALLOCATES(FILE *, fdopen, (int file, const char *mode), (file, mode))

WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode), DISK_IS_FULL, -1)
WRAP(ssize_t, pwrite, (int file, const void *bytes, size_t size, off_t at), (file, bytes, size, at),
     DISK_IS_FULL, -1)
WRAP(size_t, fwrite, (const void *bytes, size_t size, size_t count, FILE *file),
     (bytes, size, count, file), fileno(file) > STDERR_FILENO && DISK_IS_FULL, 0)
/* This comes too late for Ctrl-C to hold a file back. */
WRAP(int, fsync, (int file), (file), strikes(FULL_DISK, FRAMES) && (errno = ENOSPC), -1)

DECLARE(asprintf)
DECLARE(open)
/* clang-format on */

int __wrap_asprintf(char **text, const char *format, ...) {
    if (fails(NO_MEMORY, ENOMEM)) {
        return -1;
    }
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(text, format, arguments);
    va_end(arguments);
    return length;
}

int __wrap_open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return (flags & O_CREAT) && DISK_IS_FULL ? -1 : __real_open(path, flags, mode);
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses,cert-dcl*,readability-identifier-naming)
 */
