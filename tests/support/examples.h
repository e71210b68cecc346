/* The examples that come with the project. */
#ifndef FLWK_TESTS_EXAMPLES_H
#define FLWK_TESTS_EXAMPLES_H

#include "support/test.h"

#include <glob.h>

/* Calls `check` with the path of each one's main file. */
static inline void for_each_example(void (*check)(const char *path)) {
    glob_t folders;
    assert_int_equal(glob(FLWK_ROOT "/examples/*", GLOB_ONLYDIR, NULL, &folders), 0);
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s%s.flwk", folders.gl_pathv[i],
                 strrchr(folders.gl_pathv[i], '/'));
        check(path);
    }
    globfree(&folders);
}

#endif
