#include "base/diagnostics.h"
#include "cli/messages.h"
#include "cli/signals.h"
#include "cli/verbs.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *job;
} verbs[] = {
    {"render", flwk_verb_render, "bake an effect to pictures, an animation or a video"},
    {"check", flwk_verb_check, "report the errors in effects"},
    {"fmt", flwk_verb_fmt, "format effects in place"},
    {"inspect", flwk_verb_inspect, "show an effect's particles, costs or shaders"},
    {"profile", flwk_verb_profile, "measure what an effect costs a game"},
};

static void print_help(FILE *stream) {
    fputs("Stylized real-time effects for games.\n\n"
          "Usage: flarewick COMMAND [ARGUMENTS]\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < FLWK_COUNT(verbs); i++) {
        fprintf(stream, "  %-10s %s\n", verbs[i].name, verbs[i].job);
    }
    fputs("\nOptions:\n"
          "  -h, --help  show this; 'flarewick COMMAND --help' explains a command\n"
          "  --version   show the version\n\n"
          "Example:\n"
          "  flarewick render examples/explosion/explosion.flwk -o explosion.gif\n",
          stream);
}

static int run_verb(int argc, char **argv) {
    flwk_near_miss miss = {.typed = argv[0]};
    for (size_t i = 0; i < FLWK_COUNT(verbs); i++) {
        if (strcmp(argv[0], verbs[i].name) == 0) {
            return verbs[i].run(argc, argv);
        }
        flwk_near_miss_offer(&miss, verbs[i].name);
    }
    flwk_near_miss_offer(&miss, "--help");
    flwk_near_miss_offer(&miss, "--version");
    return flwk_reject_name(NULL, argv[0][0] == '-' ? "option" : "command", argv[0], miss.best);
}

static int run(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return FLWK_EXIT_USAGE;
    }
    const char *first = argv[1];
    if (strcmp(first, "--version") == 0) {
        puts("flarewick " FLWK_VERSION);
        return FLWK_EXIT_OK;
    }
    if (strcmp(first, "help") == 0 && argc > 2) {
        return run_verb(2, (char *[]){argv[2], "--help", NULL});
    }
    if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        print_help(stdout);
        return FLWK_EXIT_OK;
    }
    return run_verb(argc - 1, argv + 1);
}

int main(int argc, char **argv) {
    int status = run(argc, argv);
    flwk_obey_deferred_signal();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        flwk_complain("cannot write to standard output: %s", strerror(errno));
        return FLWK_EXIT_FAILED;
    }
    return status;
}
