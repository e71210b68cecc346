#include "cli/frames.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/overwrite.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/verbs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SCALE = 256, MAX_PADDING = 256, NOT_GIVEN = -1 };

typedef struct bake {
    flwk_size size;
    int scale;
    int padding;
    flwk_background background;
    flwk_variation variation;
    flwk_frame_request request;
    flwk_movie_desc movie;
    flwk_movie_format format;
    flwk_frames frames;
    flwk_stage stage;
} bake;

/* ---- What the command line asks for ---- */

static bool settle_sheet(bake *job, flwk_failure *failure) {
    flwk_sheet_desc *sheet = &job->movie.sheet;
    if (!sheet->enabled && (sheet->columns > 0 || job->padding != NOT_GIVEN)) {
        return flwk_fail(failure, "--columns and --padding go with --sheet");
    }
    if (sheet->enabled && !job->format.holds_sheet) {
        return flwk_fail(failure, "--sheet writes one .png or .webp file, not %s", job->movie.path);
    }
    sheet->padding = job->padding == NOT_GIVEN ? sheet->padding : job->padding;
    return true;
}

static bool settle_background(bake *job, flwk_failure *failure) {
    if (job->background.kind == FLWK_BACKGROUND_DEFAULT && !job->format.holds_alpha) {
        job->background = (flwk_background){.kind = FLWK_BACKGROUND_COLOR};
    }
    return job->background.kind != FLWK_BACKGROUND_NONE || job->format.holds_cutout ||
           flwk_fail(failure, "%s cannot be transparent: give --background a colour, or use .webm",
                     job->movie.path);
}

static bool settle_size(bake *job, flwk_failure *failure) {
    flwk_size scaled = {job->size.width * job->scale, job->size.height * job->scale};
    job->movie.width = scaled.width;
    job->movie.height = scaled.height;
    return flwk_size_is_allowed(scaled) ||
           flwk_fail(failure,
                     "--scale %d makes %dx%d pixels; the limits are %d a side and %d in all",
                     job->scale, scaled.width, scaled.height, FLWK_MAX_MOVIE_SIDE, FLWK_MAX_PIXELS);
}

static bool settle_options(bake *job, flwk_failure *failure) {
    if (!job->movie.path) {
        return flwk_fail(failure, "name the output with -o, as in -o effect.gif");
    }
    return flwk_movie_format_of(job->movie.path, &job->format, failure) &&
           flwk_frame_request_is_sound(&job->request, failure) && settle_sheet(job, failure) &&
           settle_background(job, failure) && settle_size(job, failure);
}

static bool settle_frames(bake *job, double length, flwk_failure *failure) {
    bool holds_many = job->format.holds_many_frames || job->movie.sheet.enabled;
    if (!holds_many && isinf(length) && isnan(job->request.from)) {
        job->request.time = 0;
    }
    if (!flwk_plan_frames(&job->request, length, flwk_effect_describe(job->stage.effect).loops,
                          &job->frames, failure)) {
        return false;
    }
    job->movie.fps = job->frames.fps;
    job->movie.frame_count = job->frames.count;
    return holds_many || job->frames.count == 1 ||
           flwk_fail(failure,
                     "%s holds one frame, but there are %d: choose one with --time T, add --sheet, "
                     "or write name_%%04d.png, .apng, .gif or .webp",
                     job->movie.path, job->frames.count);
}

/* ---- Drawing ---- */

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

static bool draw_frame(bake *job, double time, uint32_t *pixels) {
    flwk_stage *stage = &job->stage;
    flwk_draw_list *list = NULL;
    if (!flwk_stage_seek(stage, time) || !flwk_stage_draw_list(stage, &list)) {
        return false;
    }
    bool has_background = job->background.kind == FLWK_BACKGROUND_COLOR;
    flwk_canvas_clear(stage->canvas, has_background ? job->background.rgb : NULL);
    if (!flwk_stage_gl_ok(stage, flwk_canvas_draw(stage->canvas, list))) {
        return false;
    }
    flwk_alpha_mode mode =
        job->movie.premultiplied ? FLWK_ALPHA_PREMULTIPLIED : FLWK_ALPHA_STRAIGHT;
    if (!flwk_canvas_read(stage->canvas, mode, (uint8_t *)pixels)) {
        return flwk_complain("%s: OpenGL could not hand back the frame", stage->path);
    }
    if (job->scale > 1) {
        enlarge_in_place(pixels, job->size, job->scale);
    }
    return true;
}

/* Leaves `failure` empty where it has printed the error itself. */
static bool draw_frames(bake *job, flwk_movie *movie, flwk_failure *failure) {
    uint32_t *pixels = calloc((size_t)job->movie.width * job->movie.height, sizeof *pixels);
    if (!pixels) {
        return flwk_fail_memory(failure);
    }
    flwk_progress progress = flwk_progress_start(job->frames.count);
    bool ok = true;
    for (int i = 0; ok && i < job->frames.count; i++) {
        ok = draw_frame(job, flwk_frame_time(&job->frames, i), pixels) && !flwk_deferred_signal &&
             flwk_movie_add(movie, (const uint8_t *)pixels, failure);
        flwk_progress_update(&progress, i + 1);
    }
    free(pixels);
    return ok;
}

static bool write_movie(bake *job) {
    flwk_defer_signals();
    job->movie.interrupted = &flwk_deferred_signal;
    flwk_failure failure = {{0}};
    flwk_movie *movie = flwk_movie_open(&job->movie, &failure);
    bool ok = movie && draw_frames(job, movie, &failure);
    if (ok) {
        ok = flwk_movie_finish(movie, &failure);
    } else {
        flwk_movie_abandon(movie);
    }
    flwk_progress_erase();
    if (!ok && flwk_deferred_signal) {
        return flwk_complain("interrupted");
    }
    return failure.message[0] ? flwk_complain("%s", failure.message) : ok;
}

static int bake_stage(bake *job) {
    flwk_stage *stage = &job->stage;
    double length = 0;
    if (flwk_frame_request_is_open(&job->request) &&
        !flwk_stage_world_ok(stage,
                             flwk_instance_length(stage->world, stage->instances[0], &length))) {
        return FLWK_EXIT_FAILED;
    }
    flwk_failure failure = {{0}};
    if (!settle_frames(job, length, &failure)) {
        return flwk_reject_usage("render", "%s", failure.message);
    }
    bool ok = flwk_spares_inputs(stage, &job->movie) && flwk_stage_add_canvas(stage, job->size) &&
              write_movie(job);
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}

int flwk_verb_render(int argc, char **argv) {
    bake job = {
        .size = {512, 512},
        .scale = 1,
        .padding = NOT_GIVEN,
        .variation.prewarm = true,
        .request = {.time = NAN, .from = NAN, .to = NAN, .fps = 30},
        .movie = flwk_movie_defaults(),
    };
    const flwk_option options[] = {
        {"--output", "OUT", "where to write; the name chooses the format", &job.movie.path,
         flwk_value_text, .letter = 'o'},
        {"--size", "WxH", "pixels (default 512x512)", &job.size, .read = flwk_value_size},
        {"--scale", "K", "then enlarge each pixel K times, for pixel art", &job.scale,
         flwk_value_count, .low = 1, .high = MAX_SCALE},
        FLWK_TIME_OPTION("--time", "T", "one frame, at T seconds", &job.request.time),
        {"--times", "A,B,...", "just these frames; with --sheet, a contact sheet",
         &job.request.times, flwk_value_numbers, .high = FLWK_MAX_SECONDS},
        FLWK_TIME_OPTION("--from", "A", "the first frame's time (default 0)", &job.request.from),
        FLWK_TIME_OPTION("--to", "B", "stop before B (default: the end, or one loop)",
                         &job.request.to),
        {"--fps", "N", "frames a second (default 30)", &job.request.fps, flwk_value_number,
         .low = 0.02, .high = 1000},
        FLWK_VARIATION_OPTIONS(job.variation),
        {"--background", "COLOR", "'#rrggbb' or none (default none; GIF, MP4: black)",
         &job.background, .read = flwk_value_background},
        {"--premultiplied", NULL, "store premultiplied alpha, for engines",
         .place = &job.movie.premultiplied},
        {"--once", NULL, "make a GIF, APNG or WebP play once, not loop",
         .place = &job.movie.play_once},
        {"--sheet", NULL, "one sprite sheet, with its JSON beside it",
         .place = &job.movie.sheet.enabled},
        {"--columns", "N", "cells across the sheet (default: nearly square)",
         &job.movie.sheet.columns, flwk_value_count, .low = 1, .high = FLWK_MAX_MOVIE_SIDE},
        {"--padding", "N", "pixels around each cell of the sheet (default 2)", &job.padding,
         flwk_value_count, .high = MAX_PADDING},
    };
    const flwk_command command = {
        .name = "render",
        .usage = "FILE -o OUT [OPTIONS]",
        .about = "Bakes an effect. It needs no display and no GPU.\n"
                 "OUT is a .png, name_%04d.png, .apng, .gif, .webp, .mp4 or .webm, or - for raw\n"
                 "8-bit RGBA frames, top row first, on standard output.",
        .examples = "  flarewick render explosion.flwk -o explosion.gif\n"
                    "  flarewick render fire.flwk -o fire.png --time 0.5 --set 'tint=#40c0ff'\n"
                    "  flarewick render fire.flwk -o sheet.png --sheet --size 128x128 --fps 12\n",
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    flwk_strings files = flwk_parse_command(&command, argc, argv);
    flwk_failure failure = {{0}};
    if (!settle_options(&job, &failure)) {
        return flwk_reject_usage(command.name, "%s", failure.message);
    }

    bool opened = flwk_stage_open(&job.stage, files.items[0], &job.variation, 1);
    int status = opened ? bake_stage(&job) : FLWK_EXIT_FAILED;
    flwk_stage_close(&job.stage);
    return status;
}
