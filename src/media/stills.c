/* One picture, or a numbered picture for each frame. */
#include "media/encoder.h"

#include <stdlib.h>
#include <string.h>

static bool start_still(flwk_encoding *job) {
    return flwk_encoding_open(job, job->desc.path) != NULL;
}

static bool add_still(flwk_encoding *job, int index, flwk_image frame) {
    flwk_output *output = job->outputs.items[index];
    return job->write_still(output, frame, &job->failure) &&
           flwk_output_close(output, &job->failure);
}

const flwk_encoder flwk_still_encoder = {.start = start_still, .add = add_still};

bool flwk_find_number_field(const char *text, flwk_number_field *field) {
    for (const char *percent = strchr(text, '%'); percent; percent = strchr(percent + 1, '%')) {
        size_t length = strspn(percent + 1, "0123456789");
        if (length <= 3 && percent[1 + length] == 'd') {
            *field = (flwk_number_field){percent, percent + length + 2,
                                         (int)strtol(percent + 1, NULL, 10)};
            return true;
        }
    }
    return false;
}

static bool open_numbered(flwk_encoding *job, int index) {
    const char *pattern = job->desc.path;
    flwk_number_field field;
    char *path;
    if (!flwk_find_number_field(flwk_file_name(pattern), &field) ||
        asprintf(&path, "%.*s%0*d%s", (int)(field.start - pattern), pattern, field.digits, index,
                 field.end) < 0) {
        return flwk_fail_memory(&job->failure);
    }
    bool opened = flwk_encoding_open(job, path) != NULL;
    free(path);
    return opened;
}

static bool start_numbered(flwk_encoding *job) {
    return open_numbered(job, 0);
}

static bool add_numbered(flwk_encoding *job, int index, flwk_image frame) {
    return (index == 0 || open_numbered(job, index)) && add_still(job, index, frame);
}

const flwk_encoder flwk_numbered_encoder = {.start = start_numbered, .add = add_numbered};
