/* Records the compiler's errors. */
#include "effect/compiler.h"

#include <string.h>

/* Each use of a faulty function looks for its near misses again, so the search has a budget. */
enum { MAX_OFFERS = 1000000 };

flwk_span flwk_users_span(const flwk_cursor *at, flwk_span span) {
    bool in_std = at && at->scope->declaration->module->standard && at->scope->call.source;
    return in_std ? at->scope->call : span;
}

void flwk_reject(flwk_compiler *c, const flwk_cursor *at, flwk_span span, const char *suggestion,
                 const char *format, ...) {
    if (c->muted) {
        return;
    }
    c->rejections++;
    va_list arguments;
    va_start(arguments, format);
    const char *message = flwk_arena_vformat(c->arena, format, arguments);
    va_end(arguments);
    c->steps += strlen(message) / FLWK_BYTES_IN_A_STEP;
    flwk_diagnose(&c->diagnostics, flwk_users_span(at, span), suggestion, "%s", message);
}

bool flwk_may_suggest(flwk_compiler *c) {
    return !c->muted && c->offers++ < MAX_OFFERS;
}

_Noreturn void flwk_halt(flwk_compiler *c, const flwk_cursor *at, flwk_span span,
                         const char *message) {
    c->muted = 0;
    flwk_reject(c, at, span, NULL, "%s", message);
    c->halted = true;
    flwk_arena_fail(c->arena);
}

_Noreturn void flwk_halt_as_too_large(flwk_compiler *c, const flwk_cursor *at, flwk_span span) {
    const char *limit = c->steps > FLWK_MAX_STEPS              ? "1,000,000 expressions"
                        : c->graph.node_count > FLWK_MAX_NODES ? "200,000 distinct operations"
                                                               : "a chain of 1,024 operations";
    flwk_halt(c, at, span,
              flwk_arena_format(
                  c->arena, "with its functions inlined, the effect passes a limit: %s", limit));
}
