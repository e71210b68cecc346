#include "cli/json.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/verbs.h"
#include "media/meshes/mesh.h"

#include <flarewick/files.h>

typedef struct findings {
    json_t *errors, *warnings;
} findings;

static void collect(const flwk_diagnostic *diagnostic, json_t *list) {
    /* clang-format off */
    json_array_append_new(list, json_pack("{so si si si si so so}",
        "file", flwk_json_text(diagnostic->path),
        "line", diagnostic->line,
        "column", diagnostic->column,
        "end_line", diagnostic->end_line,
        "end_column", diagnostic->end_column,
        "message", flwk_json_text(diagnostic->message),
        "suggestion", flwk_json_text(diagnostic->suggestion)));
    /* clang-format on */
}

static void collect_error(const flwk_diagnostic *diagnostic, void *found) {
    collect(diagnostic, ((findings *)found)->errors);
}

static void collect_warning(const flwk_diagnostic *diagnostic, void *found) {
    collect(diagnostic, ((findings *)found)->warnings);
}

/* With nothing to collect them in, it prints what it finds. */
static bool check_file(const char *path, findings *found) {
    flwk_effect_desc desc = flwk_effect_defaults();
    desc.path = path;
    desc.loader = flwk_file_loader();
    desc.loader.mesh = flwk_load_mesh_file;
    desc.report = found ? collect_error : flwk_print_diagnostic;
    desc.warn = found ? collect_warning : flwk_print_diagnostic;
    desc.report_user = found;
    flwk_effect *effect = NULL;
    flwk_result result = flwk_effect_load(&desc, &effect);
    flwk_effect_destroy(effect);
    return flwk_compiled(path, result);
}

int flwk_verb_check(int argc, char **argv) {
    bool as_json = false;
    const flwk_option options[] = {
        {"--json", NULL, "list the errors on standard output, for editors", .place = &as_json},
    };
    const flwk_command command = {
        .name = "check",
        .usage = "FILE... [OPTIONS]",
        .about = "Compiles effects, with the files that they use, and reports errors and\n"
                 "warnings. It prints nothing where there are none.",
        .examples = "  flarewick check examples/fire/fire.flwk\n"
                    "  flarewick check --json effects/*.flwk\n",
        .takes_many_files = true,
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    flwk_strings files = flwk_parse_command(&command, argc, argv);

    findings *found = as_json ? &(findings){json_array(), json_array()} : NULL;
    bool ok = true;
    for (int i = 0; i < files.count; i++) {
        ok = check_file(files.items[i], found) && ok;
    }
    if (as_json) {
        ok = flwk_json_print(json_pack("{sb so so}", "ok", ok, "errors", found->errors, "warnings",
                                       found->warnings)) &&
             ok;
        putchar('\n');
    }
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}
