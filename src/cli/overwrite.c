#include "cli/overwrite.h"

#include "cli/messages.h"
#include "cli/signals.h"
#include "media/output.h"

#include <stdlib.h>
#include <sys/stat.h>

bool flwk_is_no_input(flwk_strings inputs, const char *path) {
    struct stat output;
    if (stat(path, &output) != 0) {
        return true;
    }
    for (int i = 0; i < inputs.count; i++) {
        struct stat input;
        if (stat(inputs.items[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino) {
            return flwk_complain("will not overwrite %s, which is an input: choose another "
                                 "name for the output",
                                 path);
        }
    }
    return true;
}

bool flwk_spares_inputs(flwk_strings inputs, const flwk_movie_desc *movie) {
    bool spared = true;
    for (int i = 0, count = flwk_movie_file_count(movie); spared && i < count; i++) {
        char *path = flwk_movie_file(movie, i);
        spared = path ? flwk_is_no_input(inputs, path)
                      : flwk_complain("%s", flwk_result_message(FLWK_ERROR_MEMORY));
        free(path);
    }
    return spared;
}

bool flwk_write_file(const char *path, const void *bytes, size_t size) {
    flwk_defer_signals();
    flwk_failure failure = {{0}};
    flwk_output *output = flwk_output_open(path, &failure);
    bool written = output && flwk_output_write(output, bytes, size, &failure) &&
                   !flwk_deferred_signal && flwk_outputs_commit(&output, 1, &failure);
    flwk_output_abandon(output);
    flwk_print_failure(&failure);
    return written;
}
