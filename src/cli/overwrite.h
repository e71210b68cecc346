/* Keeps a bake from replacing a file that its effect is made of. */
#ifndef FLWK_CLI_OVERWRITE_H
#define FLWK_CLI_OVERWRITE_H

#include "cli/stage.h"
#include "media/movie.h"

/* False, after an error, if any file of the movie is one of the stage's inputs, by any name. */
bool flwk_spares_inputs(const flwk_stage *stage, const flwk_movie_desc *movie);

#endif
