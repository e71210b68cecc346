/* A file that appears whole or not at all. It is written beside its target and renamed in. It keeps
 * the permissions of the file that it replaces, and follows symbolic links. Messages name
 * the file. */
#ifndef FLWK_MEDIA_OUTPUT_H
#define FLWK_MEDIA_OUTPUT_H

#include "base/failure.h"
#include "media/paths.h"

#include <stdio.h>

typedef struct flwk_output flwk_output;

/* NULL where `path` cannot be written. */
flwk_output *flwk_output_open(const char *path, flwk_failure *failure);

bool flwk_output_write(flwk_output *output, const void *bytes, size_t size, flwk_failure *failure);

/* Replaces bytes that are already written. */
bool flwk_output_patch(flwk_output *output, size_t offset, const void *bytes, size_t size,
                       flwk_failure *failure);

/* A file with no name, on the output's disk, for the caller to `fclose`; or NULL. */
FILE *flwk_output_scratch(const flwk_output *output, flwk_failure *failure);

/* Records that `path` cannot be written because of an `errno`, and gives false. */
bool flwk_fail_writing(flwk_failure *failure, const char *path, int error);

/* Where the bytes wait until the commit, for another program to write. */
const char *flwk_output_draft_path(const flwk_output *output);

/* Ends the writing and releases the descriptor, so that many outputs can wait for their commits. */
bool flwk_output_close(flwk_output *output, flwk_failure *failure);

/* Puts the file in place, unless a write failed. Frees `output` either way. */
bool flwk_output_commit(flwk_output *output, flwk_failure *failure);

/* Commits several, once all are known to be whole. Each that it has freed becomes NULL. */
bool flwk_outputs_commit(flwk_output **outputs, size_t count, flwk_failure *failure);

/* Whether both would end up as one file, by whatever names. */
bool flwk_outputs_collide(const flwk_output *a, const flwk_output *b);

/* Frees `output` and leaves no trace of it. NULL is fine. */
void flwk_output_abandon(flwk_output *output);

#endif
