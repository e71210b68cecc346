#ifndef FLWK_BASE_PATH_H
#define FLWK_BASE_PATH_H

#include <string.h>

/* What follows the last folder of a path that a host or an effect wrote, with either slash. */
static inline const char *flwk_last_step(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

#endif
