/* What the verbs of `flarewick texture` share. */
#ifndef FLWK_CLI_TEXTURE_TEXTURE_H
#define FLWK_CLI_TEXTURE_TEXTURE_H

#include "cli/values.h"
#include "media/png.h"
#include "media/textures/plane.h"

#include <limits.h>

int flwk_verb_texture_split(int argc, char **argv);
int flwk_verb_texture_channels(int argc, char **argv);
int flwk_verb_texture_time(int argc, char **argv);

/* One channel of a picture, as in "leaves.png", "leaves.png:g" or "leaves.png:alpha:invert". */
typedef struct flwk_channel_source {
    char path[PATH_MAX]; /* empty where none is given */
    bool has_pick, inverts;
    flwk_pick pick;
} flwk_channel_source;

flwk_value_reader flwk_value_channel_source; /* flwk_channel_source */
flwk_value_reader flwk_value_png_name;       /* const char * */
flwk_value_reader flwk_value_bits;           /* int: 8 or 16 */

/* The functions below print nothing but notes; their messages name the file. */

bool flwk_read_input(const char *path, flwk_picture *picture, flwk_failure *failure);

/* Fails unless `picture` has the size of the one at `other_path`. */
bool flwk_sizes_match(const char *path, const flwk_picture *picture, const char *other_path,
                      flwk_size size, flwk_failure *failure);

/* The source's chosen channel, or else its shape: alpha if it has any transparency, and otherwise
 * its brightest channel. For `free`, or NULL. */
uint16_t *flwk_take_source(const flwk_channel_source *source, const flwk_picture *picture,
                           flwk_failure *failure);

/* Writes one or two files, all or none. */
bool flwk_write_textures(int count, const char *const paths[], const flwk_png pngs[],
                         flwk_failure *failure);

/* Prints the failure, if there is one, and gives the exit status. */
int flwk_texture_status(bool succeeded, const flwk_failure *failure);

#endif
