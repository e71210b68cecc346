#include "cli/messages.h"
#include "cli/options.h"
#include "cli/overwrite.h"
#include "cli/signals.h"
#include "cli/verbs.h"
#include "media/input.h"
#include "syntax/format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct formatting {
    flwk_arena arena;
    flwk_source source;
    const char *formatted; /* NULL for a file with errors */
} formatting;

static void format_source(void *user) {
    formatting *job = user;
    flwk_diagnostics diagnostics = {.arena = &job->arena};
    job->formatted = flwk_format(&job->arena, &job->source, &diagnostics);
    flwk_diagnostics_report(&diagnostics, flwk_print_diagnostic, NULL);
}

static bool store(const flwk_source *source, const char *formatted, bool only_check) {
    size_t size = strlen(formatted);
    if (size == source->size && memcmp(formatted, source->text, size) == 0) {
        return true;
    }
    if (only_check) {
        fprintf(stderr, "%s: not formatted\n", source->path);
        return false;
    }
    return flwk_write_file(source->path, formatted, size);
}

static bool is_pack(const char *path) {
    flwk_input input;
    if (!flwk_input_open(&input, path, SIZE_MAX, &(flwk_failure){{0}})) {
        return false;
    }
    bool found = flwk_input_is_pack(&input);
    flwk_input_close(&input);
    return found;
}

static bool format_file(const char *path, bool only_check) {
    if (is_pack(path)) {
        return flwk_complain("%s: it is a pack, not text: format the files that it was made from",
                             path);
    }
    flwk_failure failure = {{0}};
    size_t size = 0;
    char *text = flwk_read_file(path, FLWK_MAX_TEXT_BYTES, &size, &failure);
    if (!text) {
        return flwk_complain("%s: %s", path, failure.message);
    }
    formatting job = {.source = {path, text, size}};
    flwk_result result =
        flwk_arena_run(&job.arena, format_source, &job) ? FLWK_OK : FLWK_ERROR_MEMORY;
    bool ok = flwk_succeeded(path, result, NULL) && job.formatted &&
              store(&job.source, job.formatted, only_check);
    flwk_arena_free(&job.arena);
    free(text);
    return ok;
}

int flwk_verb_fmt(int argc, char **argv) {
    bool only_check = false;
    const flwk_option options[] = {
        {"--check", NULL, "change nothing; fail if a file would change", .place = &only_check},
    };
    const flwk_command command = {
        .name = "fmt",
        .usage = "FILE... [OPTIONS]",
        .about = "Formats effects in place, keeping their comments.\n"
                 "A file that is formatted already, or has a syntax error, is not touched.",
        .examples = "  flarewick fmt fire.flwk\n"
                    "  flarewick fmt --check effects/*.flwk\n",
        .takes_many_files = true,
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    flwk_strings files = flwk_parse_command(&command, argc, argv);

    int status = FLWK_EXIT_OK;
    for (int i = 0; i < files.count && !flwk_deferred_signal; i++) {
        if (!format_file(files.items[i], only_check)) {
            status = FLWK_EXIT_FAILED;
        }
    }
    return status;
}
