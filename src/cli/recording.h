/* What the verbs that write frames share: their output options, and the writing itself. */
#ifndef FLWK_CLI_RECORDING_H
#define FLWK_CLI_RECORDING_H

#include "cli/values.h"
#include "media/movie.h"

enum { FLWK_MAX_SCALE = 256, FLWK_NOT_GIVEN = -1 };

typedef struct flwk_recording {
    flwk_size size; /* as drawn, before `scale` */
    int scale;
    int padding;
    flwk_movie_desc movie;
    flwk_movie_format format;
} flwk_recording;

flwk_recording flwk_recording_defaults(flwk_size size);

flwk_value_reader flwk_value_godot; /* int: 3 or 4 */

/* clang-format off */
#define FLWK_OUTPUT_OPTIONS(recording)                                                           \
    {"--output", "OUT", "where to write; the name chooses the format", &(recording).movie.path,  \
     flwk_value_text, .letter = 'o'},                                                            \
    {"--scale", "K", "enlarge each pixel K times, for pixel art", &(recording).scale,            \
     flwk_value_count, .low = 1, .high = FLWK_MAX_SCALE}

#define FLWK_FORMAT_OPTIONS(recording)                                                           \
    {"--once", NULL, "make an animation play once, not loop",                                    \
     .place = &(recording).movie.play_once},                                                     \
    {"--quality", "N", "1 to 100 (default: WebP lossless; MP4 and WebM 80)",                     \
     &(recording).movie.quality, flwk_value_count, .low = 1, .high = 100},                       \
    {"--sheet", NULL, "one sprite sheet, with its JSON beside it",                               \
     .place = &(recording).movie.sheet.enabled},                                                 \
    {"--columns", "N", "cells across the sheet (default: nearly square)",                        \
     &(recording).movie.sheet.columns, flwk_value_count, .low = 1, .high = FLWK_MAX_MOVIE_SIDE}, \
    {"--padding", "N", "pixels around each cell of the sheet (default 2)", &(recording).padding, \
     flwk_value_count, .high = FLWK_MAX_PADDING},                                                \
    {"--sprite-frames", "ENGINE", "godot3 or godot4: a SpriteFrames .tres beside the sheet",     \
     &(recording).movie.sheet.godot, .read = flwk_value_godot}
/* clang-format on */

/* Finds wrong usage, and fills in the format and the movie's size. */
bool flwk_recording_settle(flwk_recording *recording, flwk_failure *failure);

bool flwk_recording_holds_many(const flwk_recording *recording);

/* `hint` is how the verb chooses one frame, as in "--time T". */
bool flwk_recording_set_frames(flwk_recording *recording, int count, double fps, const char *hint,
                               flwk_failure *failure);

/* Draws a frame at the recording's `size`, or prints why not. */
typedef bool flwk_frame_drawer(void *user, int index, uint8_t *rgba);

/* Writes every frame, with a progress bar. Gives false after printing why. */
bool flwk_record(flwk_recording *recording, flwk_frame_drawer *draw, void *user);

#endif
