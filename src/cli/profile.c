#include "cli/clock.h"
#include "cli/json.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/stage.h"
#include "cli/verbs.h"

#include <math.h>

enum { HERTZ = 60, MAX_INSTANCES = 100000, MAX_FRAMES = 100000, OVERDRAW_SAMPLES = 15 };

typedef enum measure {
    LIVE,
    DRAWS,
    OVERDRAW,
    UPLOAD,
    UPDATE,
    SUBMIT,
    FRAME,
    MEASURE_COUNT
} measure;

static const struct {
    const char *key, *label;
    int decimals;
} measures[MEASURE_COUNT] = {
    [LIVE] = {"live", "live particles", 0},
    [DRAWS] = {"draws", "draws", 0},
    [OVERDRAW] = {"overdraw", "overdraw (fragments a pixel)", 2},
    [UPLOAD] = {"upload_bytes", "bytes uploaded", 0},
    [UPDATE] = {"update_ms", "update, ms (advance, draw list)", 3},
    [SUBMIT] = {"submit_ms", "submit, ms (upload, GL calls)", 3},
    [FRAME] = {"frame_ms", "frame, ms (until GL finishes)", 3},
};

typedef struct series {
    double *values;
    int count;
} series;

typedef struct profile {
    flwk_stage stage;
    double from;
    int frames_wanted;
    series series[MEASURE_COUNT];
} profile;

static void record(profile *run, measure which, double value) {
    series *target = &run->series[which];
    target->values[target->count++] = value;
}

static bool submit(flwk_stage *stage, flwk_draw_list *list) {
    flwk_canvas_clear(stage->canvas, NULL);
    return flwk_stage_gl_ok(stage, flwk_canvas_draw(stage->canvas, list)) &&
           flwk_stage_set_post(stage, stage->canvas) &&
           flwk_stage_gl_ok(stage, flwk_canvas_run_post(stage->canvas));
}

/* The first frame uploads every live particle and lets the driver compile, as no steady
 * one does. */
static bool warm_up(profile *run) {
    flwk_draw_list *list = NULL;
    bool ok = flwk_stage_seek(&run->stage, run->from) && flwk_stage_draw_list(&run->stage, &list) &&
              submit(&run->stage, list);
    flwk_canvas_finish(run->stage.canvas);
    return ok;
}

/* Stops where the effect does, since empty frames would flatter the medians. */
static bool time_frames(profile *run) {
    flwk_stage *stage = &run->stage;
    flwk_progress progress = flwk_progress_start(run->frames_wanted);
    for (int i = 0; i < run->frames_wanted; i++) {
        flwk_draw_list *list = NULL;
        double started = flwk_now();
        if (!flwk_stage_world_ok(stage, flwk_world_advance(stage->world, 1.0 / HERTZ)) ||
            !flwk_stage_draw_list(stage, &list)) {
            return false;
        }
        double updated = flwk_now();
        flwk_draw_stats stats = flwk_draw_list_stats(list);
        if (!submit(stage, list)) {
            return false;
        }
        double submitted = flwk_now();
        flwk_canvas_finish(stage->canvas);
        double finished = flwk_now();

        bool is_over = false;
        if (!flwk_stage_check_finished(stage, &is_over)) {
            return false;
        }
        if (i > 0 && is_over) {
            break;
        }
        record(run, UPDATE, 1000 * (updated - started));
        record(run, SUBMIT, 1000 * (submitted - updated));
        record(run, FRAME, 1000 * (finished - started));
        record(run, DRAWS, (double)stats.draws);
        record(run, UPLOAD, (double)stats.upload_bytes);
        flwk_progress_update(&progress, i + 1);
    }
    return true;
}

static bool count_live(profile *run) {
    size_t total = 0;
    for (int i = 0; i < flwk_effect_describe(run->stage.effect).block_count; i++) {
        size_t live = 0;
        if (!flwk_stage_count_live(&run->stage, i, &live)) {
            return false;
        }
        total += live;
    }
    record(run, LIVE, (double)total);
    return true;
}

static bool count_overdraw(profile *run) {
    flwk_stage *stage = &run->stage;
    flwk_draw_list *list = NULL;
    uint64_t fragments = 0;
    flwk_canvas_clear(stage->canvas, NULL);
    if (!flwk_stage_draw_list(stage, &list) ||
        !flwk_stage_gl_ok(stage, flwk_canvas_draw_counted(stage->canvas, list, &fragments))) {
        return false;
    }
    record(run, OVERDRAW, (double)fragments / (stage->size.width * stage->size.height));
    return true;
}

/* Counting disturbs the clock, so it plays the timed frames a second time. */
static bool count_frames(profile *run) {
    flwk_stage *stage = &run->stage;
    int frames = run->series[FRAME].count;
    int stride = (frames + OVERDRAW_SAMPLES - 1) / OVERDRAW_SAMPLES;
    bool ok = flwk_stage_seek(stage, run->from);
    for (int i = 0; ok && i < frames; i++) {
        ok = flwk_stage_world_ok(stage, flwk_world_advance(stage->world, 1.0 / HERTZ)) &&
             count_live(run) && (i % stride != 0 || count_overdraw(run));
    }
    return ok;
}

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Of a sorted series. The median is always a value that was measured, so counts stay whole. */
static double median(const series *sorted) {
    return sorted->values[sorted->count / 2];
}

static double peak(const series *sorted) {
    return sorted->values[sorted->count - 1];
}

static json_t *json_measure(int which, double value) {
    return measures[which].decimals ? json_real(value) : json_integer(llround(value));
}

static bool print_json(const profile *run) {
    const flwk_stage *stage = &run->stage;
    json_t *report = json_pack("{so si si si si}", "renderer",
                               flwk_json_text(flwk_context_renderer(stage->context)), "instances",
                               stage->instance_count, "frames", run->series[FRAME].count, "width",
                               stage->size.width, "height", stage->size.height);
    json_t *peaks = json_object();
    for (int i = 0; i < MEASURE_COUNT; i++) {
        json_object_set_new(report, measures[i].key, json_measure(i, median(&run->series[i])));
        json_object_set_new(peaks, measures[i].key, json_measure(i, peak(&run->series[i])));
    }
    json_object_set_new(report, "peak", peaks);
    bool ok = flwk_json_print(report);
    putchar('\n');
    return ok;
}

static void print_table(const profile *run) {
    const flwk_stage *stage = &run->stage;
    int frames = run->series[FRAME].count;
    printf("%s at %dx%d on %s\n", stage->path, stage->size.width, stage->size.height,
           flwk_context_renderer(stage->context));
    printf("%d instance%s, %d frame%s at %d Hz from %.15g s%s\n\n", stage->instance_count,
           stage->instance_count == 1 ? "" : "s", frames, frames == 1 ? "" : "s", HERTZ, run->from,
           frames < run->frames_wanted ? ", until the effect finished" : "");
    printf("%-32s %10s %10s\n", "", "median", "peak");
    for (int i = 0; i < MEASURE_COUNT; i++) {
        printf("%-32s %10.*f %10.*f\n", measures[i].label, measures[i].decimals,
               median(&run->series[i]), measures[i].decimals, peak(&run->series[i]));
    }
}

static bool measure_and_report(profile *run, bool as_json) {
    double *values = calloc((size_t)run->frames_wanted * MEASURE_COUNT, sizeof *values);
    if (!values) {
        return flwk_succeeded(run->stage.path, FLWK_ERROR_MEMORY, NULL);
    }
    for (int i = 0; i < MEASURE_COUNT; i++) {
        run->series[i].values = values + i * run->frames_wanted;
    }
    bool ok = warm_up(run) && time_frames(run) && count_frames(run);
    flwk_progress_erase();
    for (int i = 0; i < MEASURE_COUNT; i++) {
        qsort(run->series[i].values, (size_t)run->series[i].count, sizeof *values, compare_numbers);
    }
    if (ok && as_json) {
        ok = print_json(run);
    } else if (ok) {
        print_table(run);
    }
    free(values);
    return ok;
}

int flwk_verb_profile(int argc, char **argv) {
    profile run = {.frames_wanted = 120};
    int instance_count = 1;
    flwk_size size = {1280, 720};
    bool as_json = false;
    flwk_variation variation = {0};
    const flwk_option options[] = {
        {"--instances", "N", "copies to play, each with the next seed (default 1)", &instance_count,
         flwk_value_count, .low = 1, .high = MAX_INSTANCES},
        FLWK_TIME_OPTION("--from", "T", "where to start, in seconds (default 0)", &run.from),
        {"--frames", "N", "frames to measure, unless the effect ends first (default 120)",
         &run.frames_wanted, flwk_value_count, .low = 1, .high = MAX_FRAMES},
        {"--size", "WxH", "pixels (default 1280x720)", &size, .read = flwk_value_size},
        {"--json", NULL, "report as JSON", .place = &as_json},
        FLWK_VARIATION_OPTIONS(variation),
    };
    const flwk_command command = {
        .name = "profile",
        .usage = "FILE [OPTIONS]",
        .about = "Plays an effect at 60 Hz, as a game would, and reports what a frame costs.",
        .examples = "  flarewick profile fire.flwk\n"
                    "  flarewick profile fire.flwk --instances 100 --from 2 --frames 300 --json\n",
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    flwk_strings files = flwk_parse_command(&command, argc, argv);

    bool ok = flwk_stage_open(&run.stage, files.items[0], &variation, instance_count) &&
              flwk_stage_add_canvas(&run.stage, size) && measure_and_report(&run, as_json);
    flwk_stage_close(&run.stage);
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}
