/* What an output's name asks for: its format, its files and its encoder. */
#include "media/encoder.h"
#include "media/paths.h"

#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

/* ---- File names ---- */

/* Where the `%04d` or `%d` is in a file's name. */
typedef struct number_field {
    const char *start, *end;
    int digits;
} number_field;

/* Finds the first one from `text` on. */
static bool find_number_field(const char *text, number_field *field) {
    for (const char *percent = strchr(text, '%'); percent; percent = strchr(percent + 1, '%')) {
        size_t length = strspn(percent + 1, "0123456789");
        if (length <= 3 && percent[1 + length] == 'd') {
            *field =
                (number_field){percent, percent + length + 2, (int)strtol(percent + 1, NULL, 10)};
            return true;
        }
    }
    return false;
}

int flwk_movie_file_count(const flwk_movie_desc *desc) {
    number_field field;
    if (find_number_field(flwk_file_name(desc->path), &field)) {
        return desc->frame_count;
    }
    return strcmp(desc->path, "-") == 0 ? 0 : desc->sheet.enabled ? 2 + !!desc->sheet.godot : 1;
}

char *flwk_movie_file(const flwk_movie_desc *desc, int index) {
    const char *name = desc->path;
    number_field field;
    char *path;
    int length;
    if (find_number_field(flwk_file_name(name), &field)) {
        length = asprintf(&path, "%.*s%0*d%s", (int)(field.start - name), name, field.digits, index,
                          field.end);
    } else if (index > 0) {
        length = asprintf(&path, "%.*s.%s", (int)(strrchr(name, '.') - name), name,
                          index == 1 ? "json" : "tres");
    } else {
        return strdup(name);
    }
    return length < 0 ? NULL : path;
}

/* ---- Formats ---- */

typedef struct file_format {
    const char *extension;
    const flwk_encoder *animated; /* NULL where a file holds one frame */
    flwk_still_fn *write_still;
    bool holds_alpha, holds_cutout, takes_quality;
    int max_side;
} file_format;

static const file_format raw_format = {"",    &flwk_raw_encoder,  NULL, true, true,
                                       false, FLWK_MAX_MOVIE_SIDE};

static const file_format formats[] = {
    {".png", NULL, flwk_write_png, true, true, false, FLWK_MAX_MOVIE_SIDE},
    {".apng", &flwk_apng_encoder, NULL, true, true, false, FLWK_MAX_MOVIE_SIDE},
    {".gif", &flwk_gif_encoder, NULL, false, true, false, FLWK_MAX_MOVIE_SIDE},
    {".webp", &flwk_webp_encoder, flwk_write_webp, true, true, true, WEBP_MAX_DIMENSION},
    {".mp4", &flwk_mp4_encoder, NULL, false, false, true, FLWK_MAX_MOVIE_SIDE},
    {".webm", &flwk_webm_encoder, NULL, true, true, true, FLWK_MAX_MOVIE_SIDE},
};

static const file_format *format_by_extension(const char *path) {
    for (size_t i = 0; i < FLWK_COUNT(formats); i++) {
        if (flwk_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    return strcmp(path, "-") == 0 ? &raw_format : NULL;
}

static const file_format *find_format(const char *path, bool *numbered, flwk_failure *failure) {
    const file_format *found = format_by_extension(path);
    number_field field;
    *numbered = find_number_field(flwk_file_name(path), &field);
    if (!found) {
        flwk_fail(failure,
                  "cannot tell the format of %s: end its name with .png, .apng, .gif, .webp, .mp4 "
                  "or .webm, or give - for raw frames",
                  path);
    } else if (*numbered && !found->write_still) {
        flwk_fail(failure, "cannot number the frames of %s: use .png or .webp", path);
    } else if (*numbered && find_number_field(field.end, &field)) {
        flwk_fail(failure, "%s has more than one place for the frame's number", path);
    } else {
        return found;
    }
    return NULL;
}

bool flwk_movie_format_of(const char *path, flwk_movie_format *format, flwk_failure *failure) {
    bool numbered;
    const file_format *found = find_format(path, &numbered, failure);
    if (found) {
        *format = (flwk_movie_format){.holds_alpha = found->holds_alpha,
                                      .holds_cutout = found->holds_cutout,
                                      .holds_many_frames = found->animated || numbered,
                                      .holds_sheet = found->write_still && !numbered};
    }
    return found != NULL;
}

bool flwk_movie_quality_fits(const flwk_movie_desc *desc, flwk_failure *failure) {
    const file_format *found = format_by_extension(desc->path);
    if (desc->quality < 0 || desc->quality > 100) {
        return flwk_fail(failure, "a quality is from 1 to 100, not %d", desc->quality);
    }
    if (desc->quality > 0 && desc->sheet.enabled) {
        return flwk_fail(
            failure, "a sheet takes no quality: it is lossless, so that its cells do not bleed");
    }
    return desc->quality == 0 || (found && found->takes_quality) ||
           flwk_fail(failure, "%s takes no quality: only .webp, .mp4 and .webm do", desc->path);
}

static bool within_limits(const flwk_movie_desc *desc, int max_side, flwk_failure *failure) {
    if (desc->width < 1 || desc->height < 1 || desc->width > max_side || desc->height > max_side) {
        return flwk_fail(failure, "%s cannot be %dx%d pixels: a side is from 1 to %d", desc->path,
                         desc->width, desc->height, max_side);
    }
    if (desc->frame_count < 1 || desc->frame_count > FLWK_MAX_MOVIE_FRAMES) {
        return flwk_fail(failure, "%s cannot have %d frames: the range is 1 to %d", desc->path,
                         desc->frame_count, FLWK_MAX_MOVIE_FRAMES);
    }
    return (desc->fps >= FLWK_MIN_FPS && desc->fps <= FLWK_MAX_FPS) ||
           flwk_fail(failure, "%s cannot have %g frames a second: the range is %g to %d",
                     desc->path, desc->fps, FLWK_MIN_FPS, FLWK_MAX_FPS);
}

const flwk_encoder *flwk_choose_encoder(flwk_encoding *job) {
    const flwk_movie_desc *desc = &job->desc;
    bool numbered;
    const file_format *found = find_format(desc->path, &numbered, &job->failure);
    if (!found || !within_limits(desc, found->max_side, &job->failure) ||
        !flwk_movie_quality_fits(desc, &job->failure)) {
        return NULL;
    }
    job->write_still = found->write_still;
    job->max_side = found->max_side;
    if (desc->sheet.enabled) {
        if (found->write_still && !numbered) {
            return &flwk_sheet_encoder;
        }
        flwk_fail(&job->failure, "a sheet is one .png or .webp file, not %s", desc->path);
        return NULL;
    }
    if (numbered || (found->write_still && desc->frame_count == 1)) {
        return &flwk_still_encoder;
    }
    if (!found->animated) {
        flwk_fail(&job->failure,
                  "%s holds one frame, not %d: use name_%%04d.png, name.apng or a sheet",
                  desc->path, desc->frame_count);
    }
    return found->animated;
}
