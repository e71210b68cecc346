/* Reads an effect from disk, and notes each file: to reload when one changes, and to write over
 * none. */
#ifndef FLWK_CLI_INPUTS_H
#define FLWK_CLI_INPUTS_H

#include "cli/stamps.h"
#include "cli/values.h"

#include <flarewick/effect.h>

/* The editor sets this variable to run a verb on unsaved text, which is on standard input. */
#define FLWK_TEXT_ON_STDIN "FLAREWICK_TEXT_ON_STDIN"

/* Start with only `effect` set. */
typedef struct flwk_inputs {
    const char *effect;
    FLWK_ARRAY(char *) paths; /* of every file that was asked for, even a missing one */
    flwk_stamps stamps;       /* of those */
} flwk_inputs;

/* Its loader adds to `inputs`, and its errors are printed. */
flwk_effect_desc flwk_inputs_desc(flwk_inputs *inputs);

static inline flwk_strings flwk_input_paths(const flwk_inputs *inputs) {
    return (flwk_strings){inputs->paths.items, (int)inputs->paths.count};
}

void flwk_inputs_free(flwk_inputs *inputs);

#endif
