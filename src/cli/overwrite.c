#include "cli/overwrite.h"

#include "cli/messages.h"
#include "media/encoder.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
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
    const char *name = movie->path;
    char path[PATH_MAX];
    flwk_number_field field;
    if (flwk_find_number_field(flwk_file_name(name), &field)) {
        bool spared = true;
        for (int i = 0; spared && i < movie->frame_count; i++) {
            snprintf(path, sizeof path, "%.*s%0*d%s", (int)(field.start - name), name, field.digits,
                     i, field.end);
            spared = flwk_is_no_input(inputs, path);
        }
        return spared;
    }
    if (movie->sheet.enabled) {
        snprintf(path, sizeof path, "%.*s.json", (int)(strrchr(name, '.') - name), name);
        return flwk_is_no_input(inputs, name) && flwk_is_no_input(inputs, path);
    }
    return strcmp(name, "-") == 0 || flwk_is_no_input(inputs, name);
}
