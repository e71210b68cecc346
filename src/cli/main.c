#include "cli/group.h"
#include "cli/json.h"
#include "cli/messages.h"
#include "cli/signals.h"
#include "cli/verbs.h"
#include "media/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const flwk_verb verbs[] = {
    {"new", flwk_verb_new, "copy an example to start from, or list them"},
    {"edit", flwk_verb_edit, "open an effect in the editor, in your browser"},
    {"play", flwk_verb_play, "preview an effect in a window, and reload it on each save"},
    {"render", flwk_verb_render, "bake an effect to pictures, an animation or a video"},
    {"pack", flwk_verb_pack, "put an effect and all that it uses in one file, for a game"},
    {"export", flwk_verb_export, "write a material as a shader for Godot, Unity or GLSL"},
    {"check", flwk_verb_check, "report the errors in effects"},
    {"fmt", flwk_verb_fmt, "format effects in place"},
    {"inspect", flwk_verb_inspect, "show an effect's particles, costs or shaders"},
    {"profile", flwk_verb_profile, "measure what an effect costs a game"},
    {"texture", flwk_verb_texture, "split palettes, pack channels and build painted-time maps"},
    {"earthbound", flwk_verb_earthbound, "list, draw or extract the battle backgrounds in a ROM"},
};

static int run(int argc, char **argv) {
    static const flwk_verb_group program = {
        .about = "Stylized real-time effects for games.",
        .examples = "  flarewick new explosion\n"
                    "  flarewick play explosion/explosion.flwk\n"
                    "  flarewick render explosion/explosion.flwk -o explosion.gif\n",
        .verbs = verbs,
        .verb_count = FLWK_COUNT(verbs),
    };
    if (argc > 1 && strcmp(argv[1], "--version") == 0) {
        puts("flarewick " FLWK_VERSION);
        return FLWK_EXIT_OK;
    }
    return flwk_run_group(&program, argc, argv);
}

int main(int argc, char **argv) {
    flwk_catch_signals();
    flwk_json_start();
    int status = run(argc, argv);
    flwk_obey_deferred_signal();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        flwk_failure failure = {{0}};
        flwk_fail_writing(&failure, "standard output", errno);
        flwk_complain("%s", failure.message);
        return FLWK_EXIT_FAILED;
    }
    return status;
}
