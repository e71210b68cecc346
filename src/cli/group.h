/* A command whose first argument chooses a verb: the program itself, or `flarewick texture`. */
#ifndef FLWK_CLI_GROUP_H
#define FLWK_CLI_GROUP_H

#include <stddef.h>

typedef struct flwk_verb {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *job;
} flwk_verb;

typedef struct flwk_verb_group {
    const char *name; /* NULL for the program itself */
    const char *about;
    const char *examples;
    const flwk_verb *verbs;
    size_t verb_count;
} flwk_verb_group;

/* Takes the arguments from the group's own name on, and gives the program's exit status. */
int flwk_run_group(const flwk_verb_group *group, int argc, char **argv);

#endif
