/* Reads whole files. A message is a reason to show after the file's name: "no such file". */
#ifndef FLWK_MEDIA_INPUT_H
#define FLWK_MEDIA_INPUT_H

#include "base/failure.h"

/* Gives a regular file's bytes with a NUL after them, for the caller to `free`, or NULL. A file of
 * more than `limit` bytes is refused unread. */
char *flwk_read_file(const char *path, size_t limit, size_t *size, flwk_failure *failure);

/* flwk_read_file in steps, for a caller that brings its own memory. */
typedef struct flwk_input {
    int descriptor;
    size_t size;
} flwk_input;

bool flwk_input_open(flwk_input *input, const char *path, size_t limit, flwk_failure *failure);
/* Reads the first `size` bytes. */
bool flwk_input_read(const flwk_input *input, void *bytes, size_t size, flwk_failure *failure);
bool flwk_input_is_pack(const flwk_input *input);
void flwk_input_close(const flwk_input *input);

#endif
