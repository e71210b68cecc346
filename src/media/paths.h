/* The parts of a path on this machine. */
#ifndef FLWK_MEDIA_PATHS_H
#define FLWK_MEDIA_PATHS_H

#include <stdbool.h>
#include <string.h>
#include <strings.h>

/* What follows the last slash. */
static inline const char *flwk_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Of what comes before the file's name, for "%.*s". */
static inline int flwk_folder_length(const char *path) {
    return (int)(flwk_file_name(path) - path);
}

/* `extension` has its dot, and matches in either case. */
static inline bool flwk_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

#endif
