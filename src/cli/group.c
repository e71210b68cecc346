#include "cli/group.h"

#include "base/diagnostics.h"
#include "cli/messages.h"

#include <stdio.h>
#include <string.h>

static void print_help(const flwk_verb_group *group, FILE *stream) {
    char command[64];
    snprintf(command, sizeof command, "flarewick %s%sCOMMAND", group->name ? group->name : "",
             group->name ? " " : "");
    fprintf(stream, "%s\n\nUsage: %s [ARGUMENTS]\n\nCommands:\n", group->about, command);
    for (size_t i = 0; i < group->verb_count; i++) {
        fprintf(stream, "  %-10s %s\n", group->verbs[i].name, group->verbs[i].job);
    }
    fprintf(stream, "\nOptions:\n  -h, --help  show this; '%s --help' explains a command\n%s",
            command, group->name ? "" : "  --version   show the version\n");
    fprintf(stream, "\nExamples:\n%s", group->examples);
}

static int run_verb(const flwk_verb_group *group, int argc, char **argv) {
    flwk_near_miss miss = {.typed = argv[0]};
    for (size_t i = 0; i < group->verb_count; i++) {
        if (strcmp(argv[0], group->verbs[i].name) == 0) {
            return group->verbs[i].run(argc, argv);
        }
        flwk_near_miss_offer(&miss, group->verbs[i].name);
    }
    flwk_near_miss_offer(&miss, "--help");
    if (!group->name) {
        flwk_near_miss_offer(&miss, "--version");
    }
    return flwk_reject_name(group->name, argv[0][0] == '-' ? "option" : "command", argv[0],
                            miss.best);
}

int flwk_run_group(const flwk_verb_group *group, int argc, char **argv) {
    if (argc < 2) {
        print_help(group, stderr);
        return FLWK_EXIT_USAGE;
    }
    const char *first = argv[1];
    if (strcmp(first, "help") == 0 && argc > 2) {
        /* "help texture split" is "texture split --help". */
        char *asking[] = {argv[2], argc > 3 ? argv[3] : "--help", "--help", NULL};
        return run_verb(group, 3, asking);
    }
    if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        print_help(group, stdout);
        return FLWK_EXIT_OK;
    }
    return run_verb(group, argc - 1, argv + 1);
}
