#include "cli/inputs.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/overwrite.h"
#include "cli/verbs.h"
#include "media/paths.h"

#include <string.h>

typedef struct packing {
    const char *output;
    flwk_inputs inputs;
    bool written;
} packing;

static void write_pack(const void *bytes, size_t size, void *user) {
    packing *job = user;
    flwk_strings inputs = flwk_input_paths(&job->inputs);
    job->written =
        flwk_is_no_input(inputs, job->output) && flwk_write_file(job->output, bytes, size);
}

int flwk_verb_pack(int argc, char **argv) {
    packing job = {0};
    const flwk_option options[] = {
        {"--output", "OUT", "the pack to write", &job.output, flwk_value_text, .letter = 'o'},
    };
    const flwk_command command = {
        .name = "pack",
        .usage = "FILE -o OUT.flwkpack",
        .about = "Writes an effect and all that it uses as one file, ready for a game.\n"
                 "The library and the other commands load a pack as they do a .flwk file.",
        .examples = "  flarewick pack explosion.flwk -o explosion.flwkpack\n",
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    flwk_strings files = flwk_parse_command(&command, argc, argv);
    if (!job.output) {
        return flwk_reject_usage(command.name, "name the output with -o, as in -o effect.flwkpack");
    }
    if (!strcmp(job.output, "-") || flwk_has_extension(job.output, ".flwk")) {
        return flwk_reject_usage(command.name, "a pack is a file such as effect.flwkpack, not %s",
                                 job.output);
    }
    job.inputs.effect = files.items[0];
    flwk_effect_desc desc = flwk_inputs_desc(&job.inputs);
    bool ok = flwk_compiled(desc.path, flwk_effect_pack(&desc, write_pack, &job)) && job.written;
    flwk_inputs_free(&job.inputs);
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}
