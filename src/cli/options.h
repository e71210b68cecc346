/* A verb describes its options once, and that table drives both parsing and --help. */
#ifndef FLWK_CLI_OPTIONS_H
#define FLWK_CLI_OPTIONS_H

#include "cli/values.h"

typedef struct flwk_command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *about;
    const char *examples;
    bool takes_many_files; /* else exactly one */
    bool needs_no_file;
    const char *file_kind; /* as in "name a picture"; NULL for "an effect" */
    const flwk_option *options;
    size_t option_count;
} flwk_command;

/* Fills the options' places, and gives the other arguments, in argv's own memory. Ends the program
 * after --help or wrong usage. */
flwk_strings flwk_parse_command(const flwk_command *command, int argc, char **argv);

#endif
