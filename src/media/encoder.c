#include "media/encoder.h"

#include <stdlib.h>

flwk_output *flwk_encoding_open(flwk_encoding *job, const char *path) {
    const flwk_allocator heap = {0};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (!FLWK_RESERVE(&heap, job->outputs, job->outputs.count + 1)) {
        flwk_fail_memory(&job->failure);
        return NULL;
    }
    flwk_output *output = flwk_output_open(path, &job->failure);
    if (output) {
        job->outputs.items[job->outputs.count++] = output;
    }
    return output;
}

void *flwk_encoding_allocate(flwk_encoding *job, size_t size) {
    void *memory = calloc(1, size);
    if (!memory) {
        flwk_fail_memory(&job->failure);
    }
    return memory;
}

bool flwk_encoding_goes_on(flwk_encoding *job) {
    return !(job->desc.interrupted && *job->desc.interrupted) ||
           flwk_fail(&job->failure, "interrupted");
}
