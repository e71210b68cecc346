#include "cli/inputs.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/overwrite.h"
#include "cli/signals.h"
#include "cli/verbs.h"
#include "media/paths.h"
#include "media/png.h"

#include <flarewick/export.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 32, LIST_BYTES = 256 };

typedef struct export_job {
    flwk_inputs inputs;
    const char *output;
    int target;
    flwk_output *files[MOST_FILES];
    size_t file_count;
    bool written;
} export_job;

/* Writes "a, b or c". */
static const char *list_targets(char list[LIST_BYTES]) {
    int length = 0;
    for (int target = 0; target < FLWK_EXPORT_TARGET_COUNT && length < LIST_BYTES; target++) {
        const char *joint = target + 1 < FLWK_EXPORT_TARGET_COUNT ? ", " : " or ";
        length +=
            snprintf(list + length, (size_t)(LIST_BYTES - length), "%s%s", target ? joint : "",
                     flwk_export_target_name((flwk_export_target)target));
    }
    return list;
}

static bool read_target(const flwk_option *option, const char *text, flwk_failure *expected) {
    for (int target = 0; target < FLWK_EXPORT_TARGET_COUNT; target++) {
        if (!strcmp(text, flwk_export_target_name((flwk_export_target)target))) {
            *(int *)option->place = target;
            return true;
        }
    }
    return flwk_fail(expected, "%s", option->help);
}

static void print_name(const char *name, const char *kind, void *user) {
    (void)user;
    printf("%-9s %s\n", kind, name);
}

/* The output's file name, with no extension. For `free`; NULL without memory. */
static char *stem_of(const char *path) {
    const char *name = flwk_file_name(path), *dot = strrchr(name, '.');
    return strndup(name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

/* Opens a file in the output's folder. A refusal to replace an input has been printed. */
static flwk_output *open_file(export_job *job, const char *name, const char *ending,
                              flwk_failure *failure) {
    char *path = NULL;
    if (asprintf(&path, "%.*s%s%s", flwk_folder_length(job->output), job->output, name, ending) <
        0) {
        flwk_fail_memory(failure);
        return NULL;
    }
    flwk_strings inputs = flwk_input_paths(&job->inputs);
    flwk_output *file = flwk_is_no_input(inputs, path) ? flwk_output_open(path, failure) : NULL;
    bool is_new = true;
    for (size_t i = 0; file && is_new && i < job->file_count; i++) {
        is_new =
            !flwk_outputs_collide(job->files[i], file) ||
            flwk_fail(failure, "%s would be written twice: give the output another ending", path);
    }
    free(path);
    job->files[job->file_count] = file;
    job->file_count += file != NULL;
    return is_new ? file : NULL;
}

static bool write_text(flwk_output *file, const char *text, flwk_failure *failure) {
    return file && flwk_output_write(file, text, strlen(text), failure);
}

static void write_files(const flwk_export *exported, void *user) {
    export_job *job = user;
    if (!job->output) {
        job->written = fputs(exported->shader, stdout) >= 0;
        if (exported->vertex_shader || exported->picture_count > 0) {
            flwk_note("this shader comes with other files: use -o to write them");
        }
        return;
    }
    flwk_defer_signals();
    flwk_failure failure = {{0}};
    char *stem = stem_of(job->output);
    bool ok = (stem || flwk_fail_memory(&failure)) &&
              write_text(open_file(job, flwk_file_name(job->output), "", &failure),
                         exported->shader, &failure) &&
              (!exported->vertex_shader || write_text(open_file(job, stem, ".vert", &failure),
                                                      exported->vertex_shader, &failure));
    free(stem);
    for (int i = 0; ok && i < exported->picture_count; i++) {
        const flwk_export_picture *picture = &exported->pictures[i];
        flwk_png png = {.kind = FLWK_PNG_RGBA,
                        .width = picture->width,
                        .height = picture->height,
                        .bits = picture->bits,
                        .samples = picture->pixels};
        flwk_output *file = open_file(job, picture->file_name, "", &failure);
        ok = file && flwk_output_png(file, &png, &failure);
    }
    job->written =
        ok && !flwk_deferred_signal && flwk_outputs_commit(job->files, job->file_count, &failure);
    for (size_t i = 0; i < job->file_count; i++) {
        flwk_output_abandon(job->files[i]);
    }
    flwk_print_failure(&failure);
}

static bool export_material(export_job *job, flwk_export_desc desc) {
    job->output = job->output && strcmp(job->output, "-") != 0 ? job->output : NULL;
    char *stem = job->output ? stem_of(job->output) : NULL;
    flwk_effect_desc effect = flwk_inputs_desc(&job->inputs);
    desc.target = (flwk_export_target)job->target;
    desc.file_stem = stem;
    flwk_result result = job->output && !stem
                             ? FLWK_ERROR_MEMORY
                             : flwk_export_shader(&effect, &desc, write_files, job);
    free(stem);
    return flwk_compiled(job->inputs.effect, result) && job->written;
}

int flwk_verb_export(int argc, char **argv) {
    export_job job = {.target = -1};
    flwk_export_desc desc = flwk_export_defaults();
    char targets[LIST_BYTES];
    const flwk_option options[] = {
        {"--material", "NAME", "a material, layer, object or emitter; leave it out for a list",
         &desc.name, .read = flwk_value_text},
        {"--to", "TARGET", list_targets(targets), &job.target, .read = read_target},
        {"--output", "OUT", "where to write (default: standard output)", &job.output,
         flwk_value_text, .letter = 'o'},
        {"--2d", NULL, "for Godot, a canvas_item shader; a layer is always one",
         .place = &desc.for_2d},
    };
    const flwk_command command = {
        .name = "export",
        .usage = "FILE --material NAME --to TARGET -o OUT",
        .about = "Writes a material as a readable shader for another engine.\n"
                 "Its textures go beside OUT as PNGs, and for glsl so does a vertex shader.",
        .examples =
            "  flarewick export explosion.flwk\n"
            "  flarewick export explosion.flwk --material smoke --to godot4 -o smoke.gdshader\n"
            "  flarewick export shield.flwk --material bubble --to unity-urp -o Bubble.shader\n",
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    job.inputs.effect = flwk_parse_command(&command, argc, argv).items[0];
    if (desc.name && job.target < 0) {
        return flwk_reject_usage(command.name, "name the target, as in --to godot4");
    }
    if (desc.for_2d && job.target != FLWK_EXPORT_GODOT3 && job.target != FLWK_EXPORT_GODOT4) {
        return flwk_reject_usage(command.name, "--2d goes with godot3 or godot4");
    }
    flwk_effect_desc effect = flwk_inputs_desc(&job.inputs);
    bool ok = desc.name
                  ? export_material(&job, desc)
                  : flwk_compiled(job.inputs.effect, flwk_export_names(&effect, print_name, NULL));
    flwk_inputs_free(&job.inputs);
    if (ok && !desc.name && job.output) {
        return flwk_reject_usage(command.name, "choose one of these with --material");
    }
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}
