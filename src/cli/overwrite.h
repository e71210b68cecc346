/* Keeps a verb from replacing a file that it is made from, or any file after Ctrl-C. */
#ifndef FLWK_CLI_OVERWRITE_H
#define FLWK_CLI_OVERWRITE_H

#include "cli/values.h"
#include "media/movie.h"

/* False, after an error, if `path` is one of the inputs, by any name. */
bool flwk_is_no_input(flwk_strings inputs, const char *path);

/* False, after an error, if any file of the movie is one of the inputs, by any name. */
bool flwk_spares_inputs(flwk_strings inputs, const flwk_movie_desc *movie);

/* Writes a whole file. False after an error, or if Ctrl-C came before it was in place. */
bool flwk_write_file(const char *path, const void *bytes, size_t size);

#endif
