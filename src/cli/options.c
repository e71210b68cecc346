#include "cli/options.h"

#include "base/diagnostics.h"
#include "cli/messages.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_OPTIONS = 32,
    HELP_COLUMN = 26,
    KEEP_GOING = -1,
    GETOPT_FILE = 1,  /* what getopt gives for an argument that is no option */
    FIRST_CODE = 256, /* an option with no letter is known by this plus its place in the table */
};

static const flwk_option help_option = {.name = "--help", .letter = 'h', .help = "show this"};

/* The verb's own options, then --help. */
static const flwk_option *option_at(const flwk_command *command, size_t index) {
    return index < command->option_count ? &command->options[index] : &help_option;
}

static int code_of(const flwk_command *command, size_t index) {
    char letter = option_at(command, index)->letter;
    return letter ? letter : FIRST_CODE + (int)index;
}

static void print_help(const flwk_command *command) {
    printf("%s\n\nUsage: flarewick %s %s\n\nOptions:\n", command->about, command->name,
           command->usage);
    for (size_t i = 0; i <= command->option_count; i++) {
        const flwk_option *option = option_at(command, i);
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("%s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
    printf("\nExamples:\n%s", command->examples);
}

static int reject_option(const flwk_command *command, const char *argument) {
    char typed[256];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argument, "="), argument);
    flwk_near_miss miss = {.typed = typed};
    for (size_t i = 0; i <= command->option_count; i++) {
        const char *name = option_at(command, i)->name;
        if (strcmp(name, typed) == 0) {
            return flwk_reject_usage(command->name, "%s takes no value", name);
        }
        flwk_near_miss_offer(&miss, name);
    }
    return flwk_reject_name(command->name, "option", typed, miss.best);
}

/* getopt takes any unique prefix of a name, which a later option would make ambiguous. */
static const flwk_option *find_option(const flwk_command *command, int code, const char *argument) {
    for (size_t i = 0; i <= command->option_count; i++) {
        const flwk_option *option = option_at(command, i);
        if (code_of(command, i) == code &&
            (argument[1] != '-' || strcspn(argument, "=") == strlen(option->name))) {
            return option;
        }
    }
    return NULL;
}

static int take_option(const flwk_command *command, int code, const char *argument) {
    bool lacks_value = code == ':';
    const flwk_option *option = find_option(command, lacks_value ? optopt : code, argument);
    if (!option) {
        return reject_option(command, argument);
    }
    if (option == &help_option) {
        print_help(command);
        return FLWK_EXIT_OK;
    }
    if (!option->value) {
        *(bool *)option->place = true;
        return KEEP_GOING;
    }
    if (lacks_value) {
        return flwk_reject_usage(command->name, "%s needs a value: %s %s", option->name,
                                 option->name, option->value);
    }
    flwk_failure expected = {{0}};
    if (!option->read(option, optarg, &expected)) {
        return flwk_reject_usage(command->name, "%s takes %s, not '%s'", option->name,
                                 expected.message, optarg);
    }
    return KEEP_GOING;
}

static int take_arguments(const flwk_command *command, int argc, char **argv, flwk_strings *files) {
    assert(command->option_count < MAX_OPTIONS);
    struct option names[MAX_OPTIONS + 1] = {{0}};
    char letters[2 * MAX_OPTIONS + 3] = "-:"; /* keep argv in order, and print no errors */
    char *letters_end = letters + strlen(letters);
    for (size_t i = 0; i <= command->option_count; i++) {
        const flwk_option *option = option_at(command, i);
        names[i] = (struct option){option->name + strlen("--"),
                                   option->value ? required_argument : no_argument, NULL,
                                   code_of(command, i)};
        if (option->letter) {
            letters_end += sprintf(letters_end, "%c%s", option->letter, option->value ? ":" : "");
        }
    }

    int status = KEEP_GOING;
    while (status == KEEP_GOING) {
        const char *argument = argv[optind];
        int code = getopt_long(argc, argv, letters, names, NULL);
        if (code == -1) {
            break;
        }
        if (code == GETOPT_FILE) {
            files->items[files->count++] = optarg;
        } else {
            status = take_option(command, code, argument);
        }
    }
    /* What follows "--". */
    for (int i = optind; i < argc; i++) {
        files->items[files->count++] = argv[i];
    }
    return status;
}

flwk_strings flwk_parse_command(const flwk_command *command, int argc, char **argv) {
    flwk_strings files = {.items = argv};
    int status = take_arguments(command, argc, argv, &files);
    if (status != KEEP_GOING) {
        exit(status);
    }
    if (files.count == 0 && !command->needs_no_file) {
        exit(flwk_reject_usage(command->name, "name %s: flarewick %s %s",
                               command->file_kind ? command->file_kind : "an effect", command->name,
                               command->usage));
    }
    if (files.count > 1 && !command->takes_many_files) {
        exit(flwk_reject_usage(command->name, "%s takes one file, but '%s' is a second",
                               command->name, files.items[1]));
    }
    return files;
}
