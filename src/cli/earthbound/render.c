#include "cli/earthbound/earthbound.h"
#include "cli/messages.h"
#include "cli/overwrite.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FRAMES = 10 * FLWK_BACKDROP_FPS, DEFAULT_COLUMNS = 20, MAX_STEP = 3000 };

/* From `first` up to `end`. All zero where it was not given. */
typedef struct frame_range {
    uint64_t first, end;
} frame_range;

typedef struct bake {
    const char *path;
    flwk_battle_request request;
    bool all;
    int columns;
    frame_range one, frames;
    int step;
    flwk_recording recording;
    flwk_game_scene *scene;
    flwk_contact_sheet *sheet;
} bake;

static bool read_frame(const flwk_option *option, const char *text, flwk_failure *expected) {
    frame_range *range = option->place;
    const char *end = flwk_scan_whole(text, 0, INT64_MAX, &range->first);
    range->end = range->first + 1;
    return (end && !*end) || flwk_fail(expected, "a whole number from 0 to %" PRId64, INT64_MAX);
}

static bool read_frames(const flwk_option *option, const char *text, flwk_failure *expected) {
    frame_range *range = option->place;
    const char *end = flwk_scan_whole(text, 0, INT64_MAX, &range->first);
    end = end && strncmp(end, "..", 2) == 0
              ? flwk_scan_whole(end + 2, range->first + 1, INT64_MAX, &range->end)
              : NULL;
    return (end && !*end) || flwk_fail(expected, "a range such as 0..120, which stops before 120");
}

/* --columns lays out the contact sheet, in place of a sprite sheet. */
static bool settle_contact_sheet(bake *job, flwk_failure *failure) {
    flwk_sheet_desc *sheet = &job->recording.movie.sheet;
    if (sheet->enabled || job->request.letterbox != FLWK_NOT_GIVEN) {
        return flwk_fail(failure, "--all goes with neither --sheet nor --letterbox");
    }
    job->columns = sheet->columns > 0 ? sheet->columns : DEFAULT_COLUMNS;
    sheet->columns = 0;
    job->recording.size = flwk_contact_sheet_size(job->columns);
    return flwk_size_is_allowed(job->recording.size) ||
           flwk_fail(failure, "--columns %d makes a side of more than %d pixels", job->columns,
                     FLWK_MAX_MOVIE_SIDE);
}

static bool settle_frames(bake *job, flwk_failure *failure) {
    if (job->one.end > 0 && job->frames.end > 0) {
        return flwk_fail(failure, "choose one of --frame and --frames");
    }
    if (job->frames.end == 0) {
        bool plays = job->recording.format.holds_many_frames && !job->recording.movie.sheet.enabled;
        frame_range usual = {0, plays && !job->all ? DEFAULT_FRAMES : 1};
        if (job->one.end == 0 && job->recording.movie.sheet.enabled) {
            return flwk_fail(failure, "say which frames the sheet holds, as in --frames 0..16");
        }
        job->frames = job->one.end > 0 ? job->one : usual;
    }
    uint64_t count = (job->frames.end - job->frames.first - 1) / (uint64_t)job->step + 1;
    if (count > FLWK_MAX_MOVIE_FRAMES) {
        return flwk_fail(failure, "that is %" PRIu64 " frames, and the limit is %d", count,
                         FLWK_MAX_MOVIE_FRAMES);
    }
    return flwk_recording_set_frames(&job->recording, (int)count,
                                     (double)FLWK_BACKDROP_FPS / job->step, "--frame N", failure);
}

static bool settle_options(bake *job, flwk_failure *failure) {
    if (flwk_battle_choices(&job->request) + job->all != 1) {
        return flwk_fail(failure, "choose one of --layers, --group and --all");
    }
    return (!job->all || settle_contact_sheet(job, failure)) &&
           flwk_recording_settle(&job->recording, failure) && settle_frames(job, failure);
}

static bool draw_frame(void *user, int index, uint8_t *rgba) {
    const bake *job = user;
    uint64_t frame = job->frames.first + (uint64_t)index * (uint64_t)job->step;
    if (job->all) {
        flwk_draw_contact_sheet(job->sheet, frame, rgba);
    } else {
        flwk_backdrop_draw(&job->scene->backdrop, frame, rgba);
    }
    return true;
}

static bool record(bake *job, const flwk_game *game) {
    return flwk_spares_inputs(flwk_files_of_game(game), &job->recording.movie) &&
           flwk_record(&job->recording, draw_frame, job);
}

/* A corrupt layer leaves its cell empty. */
static bool record_all(bake *job, flwk_game *game) {
    flwk_contact_sheet *sheet = job->sheet = malloc(sizeof *sheet);
    if (!sheet) {
        return flwk_succeeded(job->path, FLWK_ERROR_MEMORY, NULL);
    }
    sheet->columns = job->columns;
    int readable = 0;
    for (int i = 0; i < FLWK_GAME_LAYERS; i++) {
        flwk_failure failure = {{0}};
        sheet->readable[i] = flwk_game_read_layer(game, i, &sheet->layers[i], &failure);
        if (!sheet->readable[i]) {
            flwk_note("%s: %s", job->path, failure.message);
        }
        readable += sheet->readable[i];
    }
    return readable > 0 ? record(job, game) : flwk_complain("%s: no layer can be read", job->path);
}

static bool record_battle(bake *job, flwk_game *game) {
    job->scene = flwk_read_battle(game, job->path, &job->request);
    return job->scene && record(job, game);
}

int flwk_verb_earthbound_render(int argc, char **argv) {
    bake job = {
        .request = FLWK_NO_BATTLE,
        .step = 1,
        .recording =
            flwk_recording_defaults((flwk_size){FLWK_BACKDROP_WIDTH, FLWK_BACKDROP_HEIGHT}),
    };
    const flwk_option options[] = {
        FLWK_BATTLE_OPTIONS(job.request),
        {"--all", NULL, "a labelled contact sheet of every layer", .place = &job.all},
        {"--frame", "N", "one frame, counting from 0 at 60 a second", &job.one, .read = read_frame},
        {"--frames", "A..B", "from A, stopping before B (default 0..600; a .png: 0..1)",
         &job.frames, .read = read_frames},
        {"--step", "N", "keep every Nth frame, at the same speed", &job.step, flwk_value_count,
         .low = 1, .high = MAX_STEP},
        FLWK_OUTPUT_OPTIONS(job.recording),
        FLWK_FORMAT_OPTIONS(job.recording),
    };
    const flwk_command command = {
        .name = "earthbound render",
        .usage = "ROM --layers A[,B] -o OUT [OPTIONS]",
        .about = "Draws a battle background of EarthBound at 256x224, with no GPU.\n"
                 "ROM may also be a CoilSnake project's folder. OUT is as for 'flarewick render'.",
        .examples =
            "  flarewick earthbound render earthbound.sfc --layers 219,218 -o pair.mp4 --scale 4\n"
            "  flarewick earthbound render earthbound.sfc --group 474 --frame 61 -o boss.png\n"
            "  flarewick earthbound render my-hack/ --all -o layers.png\n",
        .file_kind = FLWK_ROM_FILE_KIND,
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    job.path = flwk_parse_command(&command, argc, argv).items[0];
    flwk_failure failure = {{0}};
    if (!settle_options(&job, &failure)) {
        return flwk_reject_usage(command.name, "%s", failure.message);
    }

    flwk_game *game = flwk_open_game(job.path);
    bool ok = game && (job.all ? record_all : record_battle)(&job, game);
    free(job.scene);
    free(job.sheet);
    flwk_game_close(game);
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}
