/* A file that appears whole or not at all. It is written beside its target and renamed in. It keeps
 * the permissions of the file that it replaces, and follows symbolic links. Messages name the file.
 */
#ifndef FLWK_MEDIA_OUTPUT_H
#define FLWK_MEDIA_OUTPUT_H

#include "media/failure.h"

typedef struct flwk_output flwk_output;

/* NULL where `path` cannot be written. */
flwk_output *flwk_output_open(const char *path, flwk_failure *failure);

bool flwk_output_write(flwk_output *output, const void *bytes, size_t size, flwk_failure *failure);

/* Where the bytes wait until the commit, for another program to write. */
const char *flwk_output_draft_path(const flwk_output *output);

/* Ends the writing and releases the descriptor, so that many outputs can wait for their commits. */
bool flwk_output_close(flwk_output *output, flwk_failure *failure);

/* Puts the file in place, unless a write failed. Frees `output` either way. */
bool flwk_output_commit(flwk_output *output, flwk_failure *failure);

/* Frees `output` and leaves no trace of it. NULL is fine. */
void flwk_output_abandon(flwk_output *output);

/* Opens, writes and commits. */
bool flwk_write_file(const char *path, const void *bytes, size_t size, flwk_failure *failure);

#endif
