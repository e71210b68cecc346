#include "cli/messages.h"
#include "cli/options.h"
#include "cli/overwrite.h"
#include "cli/texture/texture.h"
#include "media/paths.h"
#include "media/textures/appearance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STARTS = 256, MAX_BLEED = 8192 };

typedef struct point_list {
    struct {
        int x, y;
    } items[MAX_STARTS];
    int count;
} point_list;

typedef struct timing {
    flwk_channel_source mask, time, start_picture;
    point_list starts;
    flwk_strings frames;
    flwk_background background;
    double threshold;
    int bleed, bits;
    const char *output;

    flwk_time_map map;
    flwk_picture colors; /* the mask's picture, where that is opaque and so is kept as it is */
    flwk_failure failure;
} timing;

/* ---- What the command line asks for ---- */

static bool read_point(const flwk_option *option, const char *text, flwk_failure *expected) {
    point_list *list = option->place;
    if (list->count == MAX_STARTS) {
        return flwk_fail(expected, "at most %d points (paint more, for --starts)", MAX_STARTS);
    }
    flwk_number_list numbers;
    flwk_failure ignored = {0};
    const flwk_option pair = {.place = &numbers, .high = INT_MAX};
    if (!flwk_value_numbers(&pair, text, &ignored) || numbers.count != 2 ||
        numbers.items[0] != floor(numbers.items[0]) ||
        numbers.items[1] != floor(numbers.items[1])) {
        return flwk_fail(expected, "X,Y in whole pixels from the top left");
    }
    list->items[list->count].x = (int)numbers.items[0];
    list->items[list->count++].y = (int)numbers.items[1];
    return true;
}

static bool grows(const timing *job) {
    return job->starts.count > 0 || job->start_picture.path[0];
}

/* Gives what is wrong, or NULL. */
static const char *find_wrong_usage(const timing *job) {
    bool has_frames = job->frames.count > 0, has_mask = job->mask.path[0];
    if (has_frames + grows(job) + (job->time.path[0] != '\0') != 1 || has_frames == has_mask) {
        return "give either frames, or --mask with --time, or --mask with --start";
    }
    if (job->frames.count == 1 && !flwk_has_extension(job->frames.items[0], ".gif")) {
        return "frames are two or more pictures, or one animated GIF";
    }
    if (job->background.kind != FLWK_BACKGROUND_DEFAULT && !has_frames) {
        return "--background goes with frames; for dark strokes on white, use --mask FILE:invert";
    }
    return job->output ? NULL : "name the output with -o, as in -o time.png";
}

static bool spares_inputs(timing *job) {
    char *named[] = {job->mask.path, job->time.path, job->start_picture.path};
    return flwk_is_no_input(job->frames, job->output) &&
           flwk_is_no_input((flwk_strings){named, FLWK_COUNT(named)}, job->output);
}

/* ---- The mask ---- */

static bool read_mask(timing *job) {
    flwk_picture *picture = &job->colors;
    if (!flwk_read_input(job->mask.path, picture, &job->failure) ||
        !flwk_time_map_start(&job->map, (int)picture->width, (int)picture->height, &job->failure)) {
        return false;
    }
    free(job->map.mask);
    job->map.mask = flwk_take_source(&job->mask, picture, &job->failure);
    if (job->mask.has_pick || job->mask.inverts || flwk_has_transparency(picture)) {
        free(picture->pixels);
        picture->pixels = NULL;
    }
    return job->map.mask != NULL;
}

static bool read_beside_mask(timing *job, const char *path, flwk_picture *picture) {
    return flwk_read_input(path, picture, &job->failure) &&
           flwk_sizes_match(path, picture, job->mask.path,
                            (flwk_size){job->map.width, job->map.height}, &job->failure);
}

/* ---- From a time picture ---- */

static bool copy_times(timing *job) {
    flwk_time_map *map = &job->map;
    flwk_pick pick = job->time.has_pick ? job->time.pick : FLWK_PICK_GREY;
    flwk_picture picture;
    uint16_t *times = read_beside_mask(job, job->time.path, &picture)
                          ? flwk_take_plane(&picture, pick, job->time.inverts, &job->failure)
                          : NULL;
    for (size_t i = 0; times && i < flwk_time_map_size(map); i++) {
        /* A named channel is data. Otherwise nothing is painted where the picture is clear. */
        if (job->time.has_pick || flwk_sample_at(&picture, i, FLWK_PICK_ALPHA) > 0) {
            map->times[i] = times[i];
            map->timed[i] = map->mask[i] > 0;
        }
    }
    bool copied = times != NULL;
    free(times);
    free(picture.pixels);
    return copied;
}

/* ---- By growth ---- */

static bool mark_start(timing *job, int given_x, int given_y) {
    flwk_time_map *map = &job->map;
    int x = given_x, y = given_y;
    if (x >= map->width || y >= map->height) {
        return flwk_fail(&job->failure, "--start %d,%d is outside %s, which is %dx%d", x, y,
                         job->mask.path, map->width, map->height);
    }
    if (!flwk_find_stroke(map, &x, &y)) {
        return flwk_fail(&job->failure, "%s has no strokes: no pixel reaches the --threshold of %g",
                         job->mask.path, job->threshold);
    }
    if (x != given_x || y != given_y) {
        flwk_note("--start %d,%d is on no stroke, and moves to %d,%d", given_x, given_y, x, y);
    }
    map->timed[y * map->width + x] = 1;
    return true;
}

static bool mark_painted_starts(timing *job) {
    flwk_time_map *map = &job->map;
    flwk_picture picture;
    uint16_t *marks = read_beside_mask(job, job->start_picture.path, &picture)
                          ? flwk_take_source(&job->start_picture, &picture, &job->failure)
                          : NULL;
    bool any = false;
    for (size_t i = 0; marks && i < flwk_time_map_size(map); i++) {
        if (marks[i] >= map->threshold && map->mask[i] >= map->threshold) {
            map->timed[i] = 1;
            any = true;
        }
    }
    free(marks);
    free(picture.pixels);
    return any || flwk_fail(&job->failure, "nothing in %s lies on a stroke of %s",
                            job->start_picture.path, job->mask.path);
}

static bool grow_times(timing *job) {
    bool sound = !job->start_picture.path[0] || mark_painted_starts(job);
    for (int i = 0; sound && i < job->starts.count; i++) {
        sound = mark_start(job, job->starts.items[i].x, job->starts.items[i].y);
    }
    return sound && flwk_grow_times(&job->map, &job->failure);
}

/* ---- From frames ---- */

static int compare_names(const void *a, const void *b) {
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static bool watch_frames(timing *job) {
    flwk_time_map *map = &job->map;
    qsort((void *)job->frames.items, (size_t)job->frames.count, sizeof(char *), compare_names);
    if (!flwk_time_frames(map, job->frames.items, job->frames.count, job->background.rgb,
                          &job->failure)) {
        return false;
    }
    for (size_t i = 0; i < flwk_time_map_size(map); i++) {
        if (map->timed[i] && map->times[i] > 0) {
            return true;
        }
    }
    flwk_note("nothing appears after the first frame; if the frames are opaque and their ground is "
              "not black, give it with --background");
    return true;
}

/* ---- The verb ---- */

static bool write_map(timing *job) {
    const flwk_time_map *map = &job->map;
    size_t count = flwk_time_map_size(map);
    void *samples = malloc(count * (size_t)(job->bits / 2));
    bool sound = samples || flwk_fail_memory(&job->failure);
    for (int i = 0; sound && i < 3; i++) {
        uint16_t *own = NULL;
        if (job->colors.pixels) {
            own = flwk_take_plane(&job->colors, (flwk_pick)i, false, &job->failure);
            sound = own != NULL;
        }
        flwk_put_plane(own ? own : map->mask, 0, count, i, job->bits, samples);
        free(own);
    }
    if (sound) {
        flwk_put_plane(map->times, 0, count, FLWK_PICK_ALPHA, job->bits, samples);
        flwk_png png = {FLWK_PNG_RGBA, map->width, map->height, job->bits, .samples = samples};
        sound = flwk_write_textures(1, &job->output, &png, &job->failure);
    }
    free(samples);
    return sound;
}

static bool build_map(timing *job) {
    job->map.threshold = (uint16_t)fmax(1, round(job->threshold * FLWK_FULL));
    bool timed = job->frames.count > 0
                     ? watch_frames(job)
                     : read_mask(job) && (grows(job) ? grow_times(job) : copy_times(job));
    size_t unreached = 0;
    if (!timed || !flwk_bleed_times(&job->map, job->bleed, &unreached, &job->failure)) {
        return false;
    }
    if (unreached > 0) {
        flwk_note("%zu stroke pixel%s not reached, and will come last, at time 1: %s", unreached,
                  unreached == 1 ? " is" : "s are",
                  grows(job) ? "add a --start there" : "paint a time there");
    }
    return write_map(job);
}

int flwk_verb_texture_time(int argc, char **argv) {
    timing job = {.threshold = 0.1, .bleed = 4, .bits = 16};
    const flwk_option options[] = {
        {"--output", "OUT.png", "where to write", &job.output, flwk_value_png_name, .letter = 'o'},
        {"--mask", "F", "the strokes", &job.mask, .read = flwk_value_channel_source},
        {"--time", "F", "a grey picture: the darker, the sooner", &job.time,
         .read = flwk_value_channel_source},
        {"--start", "X,Y", "grow along the strokes from this pixel; may be repeated", &job.starts,
         .read = read_point},
        {"--starts", "F", "grow from wherever this picture is painted", &job.start_picture,
         .read = flwk_value_channel_source},
        {"--background", "COLOR", "the ground of opaque frames, '#rrggbb' (default black)",
         &job.background, .read = flwk_value_background},
        {"--threshold", "T", "how much of a pixel makes a stroke (default 0.1)", &job.threshold,
         flwk_value_number, .high = 1},
        {"--bleed", "N", "pixels that time spreads past the mask (default 4)", &job.bleed,
         flwk_value_count, .high = MAX_BLEED},
        {"--bits", "N", "8 or 16 (default 16)", &job.bits, .read = flwk_value_bits},
    };
    const flwk_command command = {
        .name = "texture time",
        .usage = "(--mask F --time F | --mask F --start X,Y | FRAME...) -o OUT.png",
        .about =
            "Builds a painted-time map: RGB is the mask, and alpha is time, from 0 to 1.\n"
            "Time comes from a grey picture, or grows along the strokes from start points, or is\n"
            "when a pixel first appears in the frames: numbered pictures, or an animated GIF.\n"
            "An F is a picture, with :r, :g, :b, :a, :grey or :invert after it if need be.",
        .examples = "  flarewick texture time --mask veins.png --time when.png -o map.png\n"
                    "  flarewick texture time --mask veins.png --start 128,250 -o map.png\n"
                    "  flarewick texture time frames/*.png -o map.png\n",
        .takes_many_files = true,
        .needs_no_file = true,
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    job.frames = flwk_parse_command(&command, argc, argv);
    const char *wrong = find_wrong_usage(&job);
    if (wrong) {
        return flwk_reject_usage(command.name, "%s", wrong);
    }
    bool done = spares_inputs(&job) && build_map(&job);
    flwk_time_map_free(&job.map);
    free(job.colors.pixels);
    return flwk_texture_status(done, &job.failure);
}
