#include "cli/earthbound/earthbound.h"
#include "cli/messages.h"
#include "cli/overwrite.h"
#include "cli/signals.h"
#include "media/input.h"
#include "media/png.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILES = 3, MAX_FILE_SIZE = 1 << 20 };

/* Every file is drafted and checked before any takes its place. */
typedef struct extraction {
    const char *folder;
    bool force;
    flwk_strings inputs;
    struct draft {
        char path[PATH_MAX];
        flwk_output *output;
    } drafts[MAX_FILES];
    int count;
    flwk_failure failure; /* stays empty where the error is printed already */
} extraction;

static flwk_output *add_draft(extraction *job, const char *name) {
    struct draft *draft = &job->drafts[job->count++];
    const char *slash = job->folder[strlen(job->folder) - 1] == '/' ? "" : "/";
    if (snprintf(draft->path, PATH_MAX, "%s%s%s", job->folder, slash, name) >= PATH_MAX) {
        flwk_fail_writing(&job->failure, job->folder, ENAMETOOLONG);
    } else if (flwk_is_no_input(job->inputs, draft->path)) {
        draft->output = flwk_output_open(draft->path, &job->failure);
    }
    return draft->output;
}

/* A cycle may bring in colours from beyond those that the depth reaches. */
static int count_colors(const flwk_game_layer *layer) {
    int count = 1 << layer->depth;
    for (int i = 0; i < layer->drawn.cycle_count; i++) {
        count = layer->drawn.cycles[i].last >= count ? layer->drawn.cycles[i].last + 1 : count;
    }
    return count;
}

static bool draft_picture(extraction *job, const flwk_game_layer *layer) {
    uint8_t palette[FLWK_BACKDROP_COLORS][4];
    for (int i = 0; i < FLWK_BACKDROP_COLORS; i++) {
        for (int channel = 0; channel < 3; channel++) {
            int level = layer->drawn.palette[i] >> 5 * channel & 31;
            palette[i][channel] = (uint8_t)(level << 3 | level >> 2);
        }
        palette[i][3] = 255;
    }
    flwk_png png = {.kind = FLWK_PNG_INDEXED,
                    .width = FLWK_BACKDROP_PICTURE_SIZE,
                    .height = FLWK_BACKDROP_PICTURE_SIZE,
                    .bits = 8,
                    .samples = layer->picture,
                    .palette = palette,
                    .color_count = count_colors(layer)};
    char name[32];
    snprintf(name, sizeof name, FLWK_LAYER_FILE, layer->number);
    flwk_output *output = add_draft(job, name);
    return output && flwk_output_png(output, &png, &job->failure);
}

static bool draft_effect(extraction *job, const flwk_game_scene *scene) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    bool printed = stream && flwk_print_backdrop_effect(stream, scene);
    printed = stream && fclose(stream) == 0 && printed;
    flwk_output *output = printed ? add_draft(job, "backdrop.flwk") : NULL;
    bool ok = output && flwk_output_write(output, text, size, &job->failure);
    free(text);
    return printed ? ok : flwk_fail_memory(&job->failure);
}

static bool loses_nothing(const struct draft *draft) {
    if (access(draft->path, F_OK) != 0) {
        return true;
    }
    flwk_failure unreadable = {{0}};
    size_t old_size = 0, fresh_size = 0;
    char *old = flwk_read_file(draft->path, MAX_FILE_SIZE, &old_size, &unreadable);
    char *fresh = flwk_read_file(flwk_output_draft_path(draft->output), MAX_FILE_SIZE, &fresh_size,
                                 &unreadable);
    bool same = old && fresh && old_size == fresh_size && memcmp(old, fresh, old_size) == 0;
    free(old);
    free(fresh);
    return same;
}

static bool check_draft(extraction *job, const struct draft *draft) {
    return flwk_output_close(draft->output, &job->failure) &&
           (job->force || loses_nothing(draft) ||
            flwk_fail(&job->failure,
                      "%s is there already and differs: choose another folder, or replace it with "
                      "--force",
                      draft->path));
}

static bool write_files(extraction *job, const flwk_game_scene *scene) {
    bool has_two_pictures = scene->second && scene->second->number != scene->main->number;
    bool ok = draft_picture(job, scene->main) &&
              (!has_two_pictures || draft_picture(job, scene->second)) && draft_effect(job, scene);
    for (int i = 0; ok && i < job->count; i++) {
        ok = check_draft(job, &job->drafts[i]);
    }
    ok = ok && !flwk_deferred_signal;
    for (int i = 0; i < job->count; i++) {
        if (ok) {
            ok = flwk_output_commit(job->drafts[i].output, &job->failure);
        } else {
            flwk_output_abandon(job->drafts[i].output);
        }
    }
    return ok;
}

static bool extract(extraction *job, const flwk_game_scene *scene) {
    flwk_defer_signals();
    bool made_folder = mkdir(job->folder, 0777) == 0;
    bool ok = made_folder || errno == EEXIST ? write_files(job, scene)
                                             : flwk_fail_writing(&job->failure, job->folder, errno);
    if (!ok && made_folder) {
        rmdir(job->folder);
    }
    flwk_print_failure(&job->failure);
    return ok;
}

int flwk_verb_earthbound_extract(int argc, char **argv) {
    extraction job = {0};
    flwk_battle_request request = FLWK_NO_BATTLE;
    const flwk_option options[] = {
        FLWK_BATTLE_OPTIONS(request),
        {"--output", "DIR", "the folder to write; made if it is missing", &job.folder,
         flwk_value_text, .letter = 'o'},
        {"--force", NULL, "replace files that are there already and differ", .place = &job.force},
    };
    const flwk_command command = {
        .name = "earthbound extract",
        .usage = "ROM --layers A[,B] -o DIR [OPTIONS]",
        .about = "Turns a battle background of EarthBound into DIR/backdrop.flwk and its indexed\n"
                 "PNGs. ROM may also be a CoilSnake project's folder.",
        .examples =
            "  flarewick earthbound extract earthbound.sfc --layers 219,218 -o pair\n"
            "  flarewick render pair/backdrop.flwk --size 256x224 --time 1 -o frame_60.png\n",
        .file_kind = FLWK_ROM_FILE_KIND,
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    const char *path = flwk_parse_command(&command, argc, argv).items[0];
    if (flwk_battle_choices(&request) != 1) {
        return flwk_reject_usage(command.name, "choose one of --layers and --group");
    }
    if (!job.folder) {
        return flwk_reject_usage(command.name, "name the folder with -o, as in -o backdrop");
    }

    flwk_game *game = flwk_open_game(path);
    flwk_game_scene *scene = game ? flwk_read_battle(game, path, &request) : NULL;
    if (scene) {
        job.inputs = flwk_files_of_game(game);
    }
    bool ok = scene && extract(&job, scene);
    free(scene);
    flwk_game_close(game);
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}
