/* Builds an effect's text, and loads it. */
#ifndef FLWK_TESTS_EFFECTS_H
#define FLWK_TESTS_EFFECTS_H

#include "support/test.h"

#include "base/text.h"

#include <flarewick/effect.h>

#include <string.h>

#define assert_contains(text, part)                          \
    do {                                                     \
        if (!strstr((text), (part))) {                       \
            fail_msg("'%s' is not in:\n%s", (part), (text)); \
        }                                                    \
    } while (0)

static inline void print_diagnostic(const flwk_diagnostic *diagnostic, void *user) {
    (void)user;
    print_message("%s\n", diagnostic->text);
}

/* The text must have no errors. */
static inline flwk_effect *load_text(const char *text) {
    flwk_effect_desc desc = flwk_effect_defaults();
    desc.text = text;
    desc.report = print_diagnostic;
    flwk_effect *effect;
    assert_int_equal(flwk_effect_load(&desc, &effect), FLWK_OK);
    return effect;
}

#endif
