/* Finds what compiles, but cannot be what its author meant. */
#include "effect/blocks.h"

/* A sub-emitter's `start` counts from its parent's birth. */
static void warn_of_late_start(flwk_diagnostics *warnings, const flwk_draft *draft) {
    const flwk_statement *start = draft->declaration->properties[FLWK_PROPERTY_START];
    flwk_ticks end = draft->play->timeline->duration;
    if (start && !draft->parent && flwk_to_ticks(draft->start) >= end) {
        flwk_diagnose(warnings, start->value->span, NULL,
                      "'%s' never appears: it starts at %g s, but the file's 'duration' is %g s",
                      draft->declaration->statement->name.text, draft->start, flwk_to_seconds(end));
    }
}

void flwk_report_warnings(flwk_compiler *c, flwk_report_fn *warn, void *user) {
    flwk_diagnostics warnings = {.arena = c->arena, .are_warnings = true};
    for (size_t i = 0; warn && c->diagnostics.errors.count == 0 && i < c->drafts.count; i++) {
        warn_of_late_start(&warnings, c->drafts.items[i]);
    }
    flwk_diagnostics_report(&warnings, warn, user);
}
