/* What a movie asks of each format. */
#ifndef FLWK_MEDIA_ENCODER_H
#define FLWK_MEDIA_ENCODER_H

#include "media/cadence.h"
#include "media/crew.h"
#include "media/frame.h"
#include "media/movie.h"
#include "media/output.h"

#include <stdatomic.h>

/* Writes one whole picture. */
typedef bool flwk_still_fn(flwk_output *output, flwk_image image, flwk_failure *failure);

flwk_still_fn flwk_write_png, flwk_write_webp;

/* Likewise, at the quality of `desc`. */
bool flwk_write_webp_at_quality(flwk_output *output, flwk_image image, const flwk_movie_desc *desc,
                                flwk_failure *failure);

/* The queue also holds the frame before those under way, and the one after. */
enum { FLWK_SPARE_FRAMES = 2 };

/* One thread at a time may change an encoding: the one whose turn it is. */
typedef struct flwk_encoding {
    flwk_movie_desc desc;
    const struct flwk_encoder *encoder;
    flwk_still_fn *write_still; /* where the format has still pictures */
    int max_side;
    /* If `start` sets it, the frames that it drops never reach `add`, and are not counted. */
    flwk_cadence cadence;
    /* What the encoder has opened. The movie commits all of it, or none. */
    FLWK_ARRAY(flwk_output *) outputs;
    void *state; /* the encoder's own; it starts as zeros */
    flwk_crew *crew;
    int thread_count;
    uint8_t *queue[FLWK_MAX_CREW + FLWK_SPARE_FRAMES];
    atomic_bool stopping;
    flwk_failure failure;
} flwk_encoding;

/* `finish` and `release` may be NULL. The latter frees what the state holds, even after `start` has
 * failed. */
typedef struct flwk_encoder {
    size_t state_size;
    bool (*start)(flwk_encoding *job);
    bool (*add)(flwk_encoding *job, int index, flwk_image frame);
    bool (*finish)(flwk_encoding *job);
    void (*release)(flwk_encoding *job);
} flwk_encoder;

extern const flwk_encoder flwk_still_encoder, flwk_sheet_encoder, flwk_apng_encoder,
    flwk_webp_encoder, flwk_gif_encoder, flwk_mp4_encoder, flwk_webm_encoder, flwk_raw_encoder;

/* For `job->desc`, or NULL where no format can hold that. */
const flwk_encoder *flwk_choose_encoder(flwk_encoding *job);

/* Adds an output to `job->outputs`, or abandons it. */
bool flwk_encoding_keep(flwk_encoding *job, flwk_output *output);

/* Opens an output and keeps it. NULL on failure. */
flwk_output *flwk_encoding_open(flwk_encoding *job, const char *path);

/* Zeroed memory, for `free`. NULL on failure. */
void *flwk_encoding_allocate(flwk_encoding *job, size_t size);

/* For `finish` to ask between steps. Gives false once the user has interrupted. */
bool flwk_encoding_goes_on(flwk_encoding *job);

/* For `start`: lets several frames be in `add` at once, which must then take its turn. */
void flwk_encoding_use_cores(flwk_encoding *job);

/* Where a frame waits, and a view of it. */
uint8_t *flwk_encoding_slot(const flwk_encoding *job, int index);
flwk_image flwk_encoding_frame(const flwk_encoding *job, int index);

/* For `add`: what differs from the frame before, or all of the first. */
flwk_patch flwk_encoding_changes(const flwk_encoding *job, int index);

/* Replaces the crew, which must be idle, with one for this task. Its `user` is the job. */
bool flwk_encoding_hire(flwk_encoding *job, flwk_task *task);

/* Waits until earlier tasks are done. `so_far` is the task's own failure, if it has had one. */
bool flwk_encoding_take_turn(flwk_encoding *job, int index, const flwk_failure *so_far);

/* Waits for the first `count` tasks. `failure` is not the job's, which is still the crew's. */
bool flwk_encoding_wait(flwk_encoding *job, int count, flwk_failure *failure);

#endif
