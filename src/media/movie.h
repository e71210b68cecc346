/* Writes frames as a picture, numbered pictures, an animation, a video or a sprite sheet. Threads
 * of its own encode while the caller draws. Nothing appears on disk before flwk_movie_finish
 * succeeds. Messages are whole, and name the file where it matters. */
#ifndef FLWK_MEDIA_MOVIE_H
#define FLWK_MEDIA_MOVIE_H

#include "base/failure.h"

#include <signal.h>

#define FLWK_MAX_MOVIE_SIDE 16384
#define FLWK_MAX_MOVIE_FRAMES 1000000
#define FLWK_MIN_FPS 0.02
#define FLWK_MAX_FPS 1000
#define FLWK_MAX_PADDING 256

typedef struct flwk_movie_format {
    bool holds_alpha;       /* every level of it; false for GIF and MP4, which default to black */
    bool holds_cutout;      /* at least clear or solid; false only for MP4 */
    bool holds_many_frames; /* false only for a plain .png */
    bool holds_sheet;       /* a plain .png or .webp */
} flwk_movie_format;

/* What an output's name asks for; "-" is raw RGBA on standard output. Touches no file. */
bool flwk_movie_format_of(const char *path, flwk_movie_format *format, flwk_failure *failure);

typedef struct flwk_sheet_desc {
    bool enabled; /* one sheet, with JSON beside it under the same name */
    int columns;  /* 0 for a sheet that is nearly square */
    int padding;  /* pixels around each cell that repeat its edge, so that filters do not bleed */
    int godot;    /* 3 or 4 for a SpriteFrames resource too, as a .tres; otherwise 0 */
} flwk_sheet_desc;

typedef struct flwk_movie_desc {
    const char *path;
    int width, height;
    double fps;         /* GIF drops frames above 50, and WebP above 90 */
    int frame_count;    /* exactly this many follow */
    bool premultiplied; /* describes the frames; sheets record it in their JSON */
    bool play_once;     /* GIF, APNG and WebP otherwise loop */
    /* 1 to 100, or 0 for the format's own: lossless for WebP, and 80 for MP4 and WebM. A sheet
     * takes none, since its cells would bleed. */
    int quality;
    flwk_sheet_desc sheet;
    int threads; /* the most that encode, or 0 for one on each core. The bytes are the same */
    /* Optional. Once a signal handler sets it, adding and finishing fail rather than wait. */
    const volatile sig_atomic_t *interrupted;
} flwk_movie_desc;

/* One frame at 30 fps; a sheet, if enabled, has a padding of 2. */
flwk_movie_desc flwk_movie_defaults(void);

/* Whether the output can have the `quality` of `desc`. Opening a movie checks this too. */
bool flwk_movie_quality_fits(const flwk_movie_desc *desc, flwk_failure *failure);

/* The files that a movie writes, where flwk_movie_format_of accepts its path. A name is for `free`,
 * and is NULL without memory. A sheet's second file is its JSON, and its third the .tres. */
int flwk_movie_file_count(const flwk_movie_desc *desc);
char *flwk_movie_file(const flwk_movie_desc *desc, int index);

typedef struct flwk_movie flwk_movie;

/* NULL for a `desc` that the format cannot hold, an unwritable output or a missing ffmpeg. */
flwk_movie *flwk_movie_open(const flwk_movie_desc *desc, flwk_failure *failure);

/* Copies a frame of 8-bit RGBA, top row first. GIF cuts out the pixels whose alpha is under a half,
 * and MP4 ignores alpha. After a failure, which may be an earlier frame's, abandon the movie. */
bool flwk_movie_add(flwk_movie *movie, const uint8_t *rgba, flwk_failure *failure);

/* Puts the output in place. Frees `movie` either way. */
bool flwk_movie_finish(flwk_movie *movie, flwk_failure *failure);

/* Frees `movie`, and leaves earlier files as they were. NULL is fine. */
void flwk_movie_abandon(flwk_movie *movie);

#endif
