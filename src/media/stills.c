/* One picture, or a numbered picture for each frame. */
#include "media/encoder.h"

#include <stdlib.h>

static bool write_picture(const flwk_encoding *job, flwk_output *output, flwk_image frame,
                          flwk_failure *failure) {
    bool written = job->desc.quality > 0
                       ? flwk_write_webp_at_quality(output, frame, &job->desc, failure)
                       : job->write_still(output, frame, failure);
    return written && flwk_output_close(output, failure);
}

static flwk_output *open_picture(const flwk_encoding *job, int index, flwk_failure *failure) {
    char *path = flwk_movie_file(&job->desc, index);
    flwk_output *output =
        path || flwk_fail_memory(failure) ? flwk_output_open(path, failure) : NULL;
    free(path);
    return output;
}

/* Opens the first at once, so that a bad path is refused before anything is drawn. */
static bool start_stills(flwk_encoding *job) {
    flwk_encoding_use_cores(job);
    flwk_output *first = open_picture(job, 0, &job->failure);
    return first && flwk_encoding_keep(job, first);
}

static bool add_still(flwk_encoding *job, int index, flwk_image frame) {
    if (index == 0) {
        return write_picture(job, job->outputs.items[0], frame, &job->failure);
    }
    flwk_failure failure = {0};
    flwk_output *output = open_picture(job, index, &failure);
    if (output) {
        write_picture(job, output, frame, &failure);
    }
    if (!flwk_encoding_take_turn(job, index, &failure)) {
        flwk_output_abandon(output);
        return false;
    }
    return flwk_encoding_keep(job, output);
}

const flwk_encoder flwk_still_encoder = {.start = start_stills, .add = add_still};
