#include "cli/frames.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/overwrite.h"
#include "cli/recording.h"
#include "cli/stage.h"
#include "cli/verbs.h"
#include "effect/effect.h"

#include <math.h>
#include <string.h>

typedef struct bake {
    flwk_recording recording;
    flwk_background background;
    flwk_variation variation;
    flwk_frame_request request;
    int antialiasing; /* a flwk_antialiasing, or FLWK_NOT_GIVEN */
    bool overdraw;
    flwk_frames frames;
    flwk_stage stage;
} bake;

/* ---- What the command line asks for ---- */

static flwk_antialiasing choose_antialiasing(const bake *job) {
    if (job->antialiasing != FLWK_NOT_GIVEN) {
        return (flwk_antialiasing)job->antialiasing;
    }
    flwk_size size = job->recording.size;
    return job->recording.scale > 1
               ? FLWK_ANTIALIAS_OFF
               : flwk_usual_antialiasing(size.width, size.height,
                                         flwk_effect_describe(job->stage.effect).color_space);
}

static bool settle_background(bake *job, flwk_failure *failure) {
    if (job->background.kind == FLWK_BACKGROUND_DEFAULT && !job->recording.format.holds_alpha) {
        job->background = (flwk_background){.kind = FLWK_BACKGROUND_COLOR};
    }
    return job->background.kind != FLWK_BACKGROUND_NONE || job->recording.format.holds_cutout ||
           flwk_fail(failure, "%s cannot be transparent: give --background a colour, or use .webm",
                     job->recording.movie.path);
}

static bool settle_options(bake *job, flwk_failure *failure) {
    return flwk_recording_settle(&job->recording, failure) &&
           flwk_frame_request_is_sound(&job->request, failure) && settle_background(job, failure);
}

static bool settle_frames(bake *job, double length, flwk_failure *failure) {
    if (!flwk_recording_holds_many(&job->recording) && isinf(length) && isnan(job->request.from)) {
        job->request.time = 0;
    }
    if (!flwk_plan_frames(&job->request, length, flwk_effect_describe(job->stage.effect).loops,
                          &job->frames, failure)) {
        return false;
    }
    return flwk_recording_set_frames(&job->recording, job->frames.count, job->frames.fps,
                                     "--time T", failure);
}

/* ---- Drawing ---- */

static bool writes_depth(const flwk_effect *effect) {
    for (size_t i = 0; i < effect->blocks.count; i++) {
        if (effect->blocks.items[i]->pass == FLWK_PASS_OPAQUE) {
            return true;
        }
    }
    return false;
}

static bool add_canvas(bake *job) {
    flwk_stage *stage = &job->stage;
    stage->antialiasing = choose_antialiasing(job);
    bool added = flwk_stage_add_canvas(stage, job->recording.size);
    if (added && !writes_depth(stage->effect)) {
        flwk_canvas_drop_depth(stage->canvas);
    }
    return added;
}

static bool draw_on_canvas(bake *job) {
    flwk_stage *stage = &job->stage;
    flwk_draw_list *list = NULL;
    if (!flwk_stage_draw_list(stage, &list)) {
        return false;
    }
    bool has_background = job->background.kind == FLWK_BACKGROUND_COLOR;
    flwk_canvas_clear(stage->canvas, has_background ? job->background.rgb : NULL);
    if (job->overdraw) {
        return flwk_stage_gl_ok(stage, flwk_canvas_draw_overdraw(stage->canvas, list));
    }
    return flwk_stage_gl_ok(stage, flwk_canvas_draw(stage->canvas, list)) &&
           flwk_stage_set_post(stage, stage->canvas);
}

static bool draw_frame(void *user, int index, uint8_t *rgba) {
    bake *job = user;
    flwk_stage *stage = &job->stage;
    if (!flwk_stage_seek(stage, flwk_frame_time(&job->frames, index)) || !draw_on_canvas(job)) {
        return false;
    }
    flwk_alpha_mode mode =
        job->recording.movie.premultiplied ? FLWK_ALPHA_PREMULTIPLIED : FLWK_ALPHA_STRAIGHT;
    if (!flwk_canvas_read(stage->canvas, mode, rgba)) {
        return flwk_complain("%s: OpenGL could not hand back the frame", stage->path);
    }
    return true;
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
    bool ok = flwk_spares_inputs(flwk_input_paths(&stage->inputs), &job->recording.movie) &&
              add_canvas(job) && flwk_record(&job->recording, draw_frame, job);
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}

int flwk_verb_render(int argc, char **argv) {
    bake job = {
        .recording = flwk_recording_defaults((flwk_size){512, 512}),
        .antialiasing = FLWK_NOT_GIVEN,
        .variation.prewarm = true,
        .request = {.time = NAN, .from = NAN, .to = NAN, .fps = 30},
    };
    const flwk_option options[] = {
        FLWK_OUTPUT_OPTIONS(job.recording),
        {"--size", "WxH", "pixels (default 512x512)", &job.recording.size, .read = flwk_value_size},
        FLWK_TIME_OPTION("--time", "T", "one frame, at T seconds", &job.request.time),
        {"--times", "A,B,...", "just these frames; with --sheet, a contact sheet",
         &job.request.times, flwk_value_numbers, .high = FLWK_MAX_SECONDS},
        FLWK_TIME_OPTION("--from", "A", "the first frame's time (default 0)", &job.request.from),
        FLWK_TIME_OPTION("--to", "B", "stop before B (default: the end, or one loop)",
                         &job.request.to),
        {"--fps", "N", "frames a second (default 30)", &job.request.fps, flwk_value_number,
         .low = FLWK_MIN_FPS, .high = FLWK_MAX_FPS},
        FLWK_VARIATION_OPTIONS(job.variation),
        {"--background", "COLOR", "'#rrggbb' or none (default none; GIF, MP4: black)",
         &job.background, .read = flwk_value_background},
        {"--premultiplied", NULL, "store premultiplied alpha, for engines",
         .place = &job.recording.movie.premultiplied},
        {"--antialias", "MODE", "off, edges or full (default edges; pixel art: off)",
         &job.antialiasing, .read = flwk_value_antialiasing},
        {"--overdraw", NULL, "draw a heat map of the fragments on each pixel",
         .place = &job.overdraw},
        FLWK_FORMAT_OPTIONS(job.recording),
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
