#include "cli/json.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/verbs.h"
#include "media/meshes/mesh.h"

#include <flarewick/files.h>

static void collect_diagnostic(const flwk_diagnostic *diagnostic, void *errors) {
    /* clang-format off */
    json_array_append_new(errors, json_pack("{so si si si si so so}",
        "file", flwk_json_text(diagnostic->path),
        "line", diagnostic->line,
        "column", diagnostic->column,
        "end_line", diagnostic->end_line,
        "end_column", diagnostic->end_column,
        "message", flwk_json_text(diagnostic->message),
        "suggestion", flwk_json_text(diagnostic->suggestion)));
    /* clang-format on */
}

static bool check_file(const char *path, flwk_report_fn *report, void *user) {
    flwk_effect_desc desc = flwk_effect_defaults();
    desc.path = path;
    desc.loader = flwk_file_loader();
    desc.loader.mesh = flwk_load_mesh_file;
    desc.report = report;
    desc.report_user = user;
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
        .about = "Compiles effects, with the files that they use, and reports every error.\n"
                 "It prints nothing where there is none.",
        .examples = "  flarewick check examples/fire/fire.flwk\n"
                    "  flarewick check --json effects/*.flwk\n",
        .takes_many_files = true,
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    flwk_strings files = flwk_parse_command(&command, argc, argv);

    json_t *errors = as_json ? json_array() : NULL;
    flwk_report_fn *report = as_json ? collect_diagnostic : flwk_print_diagnostic;
    bool ok = true;
    for (int i = 0; i < files.count; i++) {
        ok = check_file(files.items[i], report, errors) && ok;
    }
    if (as_json) {
        ok = flwk_json_print(json_pack("{sb so}", "ok", ok, "errors", errors)) && ok;
        putchar('\n');
    }
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}
