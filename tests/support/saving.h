#ifndef FLWK_TESTS_SAVING_H
#define FLWK_TESTS_SAVING_H

#include "media/png.h"

/* Writes a whole file. */
static inline bool write_png_file(const char *path, const flwk_png *png, flwk_failure *failure) {
    flwk_output *output = flwk_output_open(path, failure);
    if (!output || !flwk_output_png(output, png, failure)) {
        flwk_output_abandon(output);
        return false;
    }
    return flwk_output_commit(output, failure);
}

#endif
