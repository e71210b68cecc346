/* Scratch folders, frames to write, and decoders that share no code with ours. */
#ifndef FLWK_TESTS_MEDIA_SUPPORT_H
#define FLWK_TESTS_MEDIA_SUPPORT_H

#include "support/test.h"

#include "media/movie.h"
#include "media/picture.h"

#include <stdlib.h>
#include <string.h>

/* Runs a test in an empty folder of its own. */
#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

int count_entries(const char *folder);
void put_file(const char *path, const void *bytes, size_t size);
void put_text(const char *path, const char *text);
/* For `free`, with a NUL after it. */
uint8_t *get_file(const char *path, size_t *size);
void assert_file_holds(const char *path, const char *text);
void assert_mentions(const flwk_failure *failure, const char *words);

typedef void paint_fn(int x, int y, int frame, uint8_t rgba[4]);

/* Every byte arbitrary, alpha too, over a ground that only changes in a moving patch. */
paint_fn paint_noise;

flwk_movie_desc describe(const char *path, int width, int height, int frame_count, double fps);
/* All the frames, one after another, for `free`. */
uint8_t *paint_frames(const flwk_movie_desc *desc, paint_fn *paint);
bool try_movie(const flwk_movie_desc *desc, paint_fn *paint, flwk_failure *failure);
void write_movie(const flwk_movie_desc *desc, paint_fn *paint);
/* Compares `frames` with what `paint` gives, and frees them. */
void assert_frames(uint8_t *frames, const flwk_movie_desc *desc, paint_fn *paint, int tolerance);

/* With our own reader. */
flwk_picture read_picture(const char *path);
void assert_refused(const char *path, const char *reason);

flwk_picture decode_with_libpng(const char *path);
/* Checks that the file has the size and the frame count of `desc`. */
uint8_t *decode_with_ffmpeg(const flwk_movie_desc *desc);
/* The values of some of ffprobe's entries, with commas between, for `free`. */
char *probe(const char *path, const char *entries);

#endif
