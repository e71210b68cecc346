#include "cli/recording.h"

#include "cli/messages.h"
#include "cli/progress.h"
#include "cli/signals.h"

#include <stdlib.h>
#include <string.h>

flwk_recording flwk_recording_defaults(flwk_size size) {
    return (flwk_recording){
        .size = size, .scale = 1, .padding = FLWK_NOT_GIVEN, .movie = flwk_movie_defaults()};
}

bool flwk_value_godot(const flwk_option *option, const char *text, flwk_failure *expected) {
    int version = !strcmp(text, "godot3") ? 3 : !strcmp(text, "godot4") ? 4 : 0;
    *(int *)option->place = version;
    return version || flwk_fail(expected, "godot3 or godot4");
}

static bool settle_sheet(flwk_recording *recording, flwk_failure *failure) {
    flwk_sheet_desc *sheet = &recording->movie.sheet;
    if (!sheet->enabled && (sheet->columns > 0 || recording->padding != FLWK_NOT_GIVEN)) {
        return flwk_fail(failure, "--columns and --padding go with --sheet");
    }
    if (!sheet->enabled && sheet->godot) {
        return flwk_fail(failure, "--sprite-frames goes with --sheet");
    }
    if (sheet->enabled && !recording->format.holds_sheet) {
        return flwk_fail(failure, "--sheet writes one .png or .webp file, not %s",
                         recording->movie.path);
    }
    sheet->padding = recording->padding == FLWK_NOT_GIVEN ? sheet->padding : recording->padding;
    return true;
}

static bool settle_size(flwk_recording *recording, flwk_failure *failure) {
    flwk_size scaled = {recording->size.width * recording->scale,
                        recording->size.height * recording->scale};
    recording->movie.width = scaled.width;
    recording->movie.height = scaled.height;
    return flwk_size_is_allowed(scaled) ||
           flwk_fail(
               failure, "--scale %d makes %dx%d pixels; the limits are %d a side and %d in all",
               recording->scale, scaled.width, scaled.height, FLWK_MAX_MOVIE_SIDE, FLWK_MAX_PIXELS);
}

bool flwk_recording_settle(flwk_recording *recording, flwk_failure *failure) {
    if (!recording->movie.path) {
        return flwk_fail(failure, "name the output with -o, as in -o effect.gif");
    }
    return flwk_movie_format_of(recording->movie.path, &recording->format, failure) &&
           flwk_movie_quality_fits(&recording->movie, failure) &&
           settle_sheet(recording, failure) && settle_size(recording, failure);
}

bool flwk_recording_holds_many(const flwk_recording *recording) {
    return recording->format.holds_many_frames || recording->movie.sheet.enabled;
}

bool flwk_recording_set_frames(flwk_recording *recording, int count, double fps, const char *hint,
                               flwk_failure *failure) {
    recording->movie.fps = fps;
    recording->movie.frame_count = count;
    return flwk_recording_holds_many(recording) || count == 1 ||
           flwk_fail(failure,
                     "%s holds one frame, but there are %d: choose one with %s, add --sheet, "
                     "or write name_%%04d.png, .apng, .gif or .webp",
                     recording->movie.path, count, hint);
}

/* Works from the last pixel back, so that it needs no second buffer. */
static void enlarge_in_place(uint32_t *pixels, flwk_size size, int scale) {
    size_t row_length = (size_t)size.width * scale;
    for (int y = size.height - 1; y >= 0; y--) {
        const uint32_t *from = pixels + (size_t)y * size.width;
        uint32_t *row = pixels + (size_t)y * scale * row_length;
        for (int x = size.width - 1; x >= 0; x--) {
            uint32_t pixel = from[x];
            for (int i = 0; i < scale; i++) {
                row[x * scale + i] = pixel;
            }
        }
        for (int i = 1; i < scale; i++) {
            memcpy(row + i * row_length, row, row_length * sizeof *row);
        }
    }
}

/* Leaves `failure` empty where it has printed the error itself. */
static bool draw_frames(const flwk_recording *recording, flwk_frame_drawer *draw, void *user,
                        flwk_movie *movie, flwk_failure *failure) {
    uint32_t *pixels =
        calloc((size_t)recording->movie.width * recording->movie.height, sizeof *pixels);
    if (!pixels) {
        return flwk_fail_memory(failure);
    }
    flwk_progress progress = flwk_progress_start(recording->movie.frame_count);
    bool ok = true;
    for (int i = 0; ok && i < recording->movie.frame_count; i++) {
        ok = draw(user, i, (uint8_t *)pixels) && !flwk_deferred_signal;
        if (ok && recording->scale > 1) {
            enlarge_in_place(pixels, recording->size, recording->scale);
        }
        ok = ok && flwk_movie_add(movie, (const uint8_t *)pixels, failure);
        flwk_progress_update(&progress, i + 1);
    }
    free(pixels);
    return ok;
}

bool flwk_record(flwk_recording *recording, flwk_frame_drawer *draw, void *user) {
    flwk_defer_signals();
    recording->movie.interrupted = &flwk_deferred_signal;
    flwk_failure failure = {{0}};
    flwk_movie *movie = flwk_movie_open(&recording->movie, &failure);
    bool ok = movie && draw_frames(recording, draw, user, movie, &failure);
    if (ok) {
        ok = flwk_movie_finish(movie, &failure);
    } else {
        flwk_movie_abandon(movie);
    }
    flwk_progress_erase();
    return failure.message[0] && !flwk_deferred_signal ? flwk_complain("%s", failure.message) : ok;
}
