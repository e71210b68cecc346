#include "media/movie.h"

#include "media/encoder.h"

#include <stdlib.h>
#include <string.h>

struct flwk_movie {
    flwk_encoding job;
    char *path;
    int added, shown;
};

flwk_movie_desc flwk_movie_defaults(void) {
    return (flwk_movie_desc){.fps = 30, .frame_count = 1, .sheet = {.padding = 2}};
}

static bool encode_frame(void *user, int index) {
    flwk_encoding *job = user;
    return job->encoder->add(job, index, flwk_encoding_frame(job, index));
}

static bool start_movie(flwk_movie *movie) {
    flwk_encoding *job = &movie->job;
    movie->path = strdup(job->desc.path);
    if (!movie->path) {
        return flwk_fail_memory(&job->failure);
    }
    job->desc.path = movie->path;
    job->encoder = flwk_choose_encoder(job);
    if (!job->encoder) {
        return false;
    }
    if (job->encoder->state_size) {
        job->state = flwk_encoding_allocate(job, job->encoder->state_size);
        if (!job->state) {
            return false;
        }
    }
    job->thread_count = 1;
    if (!job->encoder->start(job)) {
        return false;
    }
    for (int i = 0; i < job->thread_count + FLWK_SPARE_FRAMES && i < job->desc.frame_count; i++) {
        job->queue[i] =
            flwk_encoding_allocate(job, flwk_frame_bytes(job->desc.width, job->desc.height));
        if (!job->queue[i]) {
            return false;
        }
    }
    return flwk_encoding_hire(job, encode_frame);
}

flwk_movie *flwk_movie_open(const flwk_movie_desc *desc, flwk_failure *failure) {
    flwk_movie *movie = calloc(1, sizeof *movie);
    if (!movie) {
        flwk_fail_memory(failure);
        return NULL;
    }
    movie->job.desc = *desc;
    if (!start_movie(movie)) {
        flwk_fail(failure, "%s", movie->job.failure.message);
        flwk_movie_abandon(movie);
        return NULL;
    }
    return movie;
}

static bool fail_count(const flwk_movie *movie, int count, flwk_failure *failure) {
    return flwk_fail(failure, "%s was opened for %d frames, but was given %d", movie->path,
                     movie->job.desc.frame_count, count);
}

bool flwk_movie_add(flwk_movie *movie, const uint8_t *rgba, flwk_failure *failure) {
    flwk_encoding *job = &movie->job;
    if (movie->added == job->desc.frame_count) {
        return fail_count(movie, movie->added + 1, failure);
    }
    int index = movie->added++;
    if (job->cadence.frame_count && index != flwk_cadence_source(job->cadence, movie->shown)) {
        return true;
    }
    if (!flwk_encoding_wait(job, movie->shown - job->thread_count, failure)) {
        return false;
    }
    memcpy(flwk_encoding_slot(job, movie->shown), rgba,
           flwk_frame_bytes(job->desc.width, job->desc.height));
    flwk_crew_offer(job->crew, ++movie->shown);
    return true;
}

static bool commit_outputs(flwk_encoding *job) {
    return flwk_encoding_goes_on(job) &&
           flwk_outputs_commit(job->outputs.items, job->outputs.count, &job->failure);
}

static bool finish_movie(flwk_movie *movie, flwk_failure *failure) {
    flwk_encoding *job = &movie->job;
    if (!flwk_encoding_wait(job, movie->shown, failure)) {
        return false;
    }
    if (movie->added != job->desc.frame_count) {
        return fail_count(movie, movie->added, failure);
    }
    return ((!job->encoder->finish || job->encoder->finish(job)) && commit_outputs(job)) ||
           flwk_fail(failure, "%s", job->failure.message);
}

bool flwk_movie_finish(flwk_movie *movie, flwk_failure *failure) {
    bool finished = finish_movie(movie, failure);
    flwk_movie_abandon(movie);
    return finished;
}

void flwk_movie_abandon(flwk_movie *movie) {
    if (!movie) {
        return;
    }
    flwk_encoding *job = &movie->job;
    job->stopping = true;
    flwk_crew_stop(job->crew);
    if (job->state && job->encoder->release) {
        job->encoder->release(job);
    }
    for (size_t i = 0; i < job->outputs.count; i++) {
        flwk_output_abandon(job->outputs.items[i]);
    }
    for (size_t i = 0; i < FLWK_COUNT(job->queue); i++) {
        free(job->queue[i]);
    }
    free((void *)job->outputs.items);
    free(job->state);
    free(movie->path);
    free(movie);
}
