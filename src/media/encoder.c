#include "media/encoder.h"

#include <math.h>
#include <stdlib.h>

/* An encoder's thread works in several frames' worth of memory, so huge frames get fewer. */
#define MOST_BYTES_UNDER_WAY (128 << 20)

bool flwk_encoding_keep(flwk_encoding *job, flwk_output *output) {
    const flwk_allocator heap = {0};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (!FLWK_RESERVE(&heap, job->outputs, job->outputs.count + 1)) {
        flwk_output_abandon(output);
        return flwk_fail_memory(&job->failure);
    }
    job->outputs.items[job->outputs.count++] = output;
    return true;
}

flwk_output *flwk_encoding_open(flwk_encoding *job, const char *path) {
    flwk_output *output = flwk_output_open(path, &job->failure);
    return output && flwk_encoding_keep(job, output) ? output : NULL;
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

void flwk_encoding_use_cores(flwk_encoding *job) {
    const flwk_movie_desc *desc = &job->desc;
    size_t fitting = MOST_BYTES_UNDER_WAY / flwk_frame_bytes(desc->width, desc->height);
    double useful = fmin(fmin(desc->frame_count, (double)fitting), FLWK_MAX_CREW);
    job->thread_count =
        (int)fmax(1, fmin(useful, desc->threads ? desc->threads : flwk_count_cores()));
}

uint8_t *flwk_encoding_slot(const flwk_encoding *job, int index) {
    return job->queue[index % (job->thread_count + FLWK_SPARE_FRAMES)];
}

flwk_image flwk_encoding_frame(const flwk_encoding *job, int index) {
    return (flwk_image){flwk_encoding_slot(job, index), job->desc.width, job->desc.height,
                        flwk_frame_bytes(job->desc.width, 1)};
}

flwk_patch flwk_encoding_changes(const flwk_encoding *job, int index) {
    flwk_image frame = flwk_encoding_frame(job, index);
    return index == 0 ? (flwk_patch){.image = frame}
                      : flwk_find_changes(flwk_encoding_slot(job, index - 1), frame);
}

bool flwk_encoding_hire(flwk_encoding *job, flwk_task *task) {
    flwk_crew_stop(job->crew);
    job->crew = flwk_crew_start(job->thread_count, task, job);
    return job->crew || flwk_fail(&job->failure, "cannot start a thread to encode");
}

bool flwk_encoding_take_turn(flwk_encoding *job, int index, const flwk_failure *so_far) {
    return flwk_crew_take_turn(job->crew, index) &&
           (!so_far->message[0] || flwk_fail(&job->failure, "%s", so_far->message));
}

bool flwk_encoding_wait(flwk_encoding *job, int count, flwk_failure *failure) {
    flwk_crew_news news = flwk_crew_wait(job->crew, count, job->desc.interrupted);
    return news == FLWK_CREW_DONE ||
           flwk_fail(failure, "%s",
                     news == FLWK_CREW_FAILED ? job->failure.message : "interrupted");
}
