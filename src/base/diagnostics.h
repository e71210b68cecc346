/* Collects errors at places in source files, and words them for people. */
#ifndef FLWK_BASE_DIAGNOSTICS_H
#define FLWK_BASE_DIAGNOSTICS_H

#include "base/arena.h"

#include <flarewick/effect.h>

typedef struct flwk_source {
    const char *path;
    const char *text; /* not NUL-terminated; NULL for a file that could not be read */
    size_t size;
} flwk_source;

/* Bytes [start, end) of a source, which outlives the span. */
typedef struct flwk_span {
    const flwk_source *source;
    uint32_t start, end;
} flwk_span;

typedef struct flwk_error {
    flwk_span span;
    const char *message;
    const char *suggestion;
} flwk_error;

/* Start with only `arena` set. */
typedef struct flwk_diagnostics {
    flwk_arena *arena;
    FLWK_ARRAY(flwk_error) errors;
    bool overflowed;
    bool are_warnings;
} flwk_diagnostics;

/* Errors past this many are dropped, and the last one reported says so. */
enum { FLWK_MAX_ERRORS = 100 };

/* Records an error, unless one starts at the same place already. `suggestion` may be NULL. */
void flwk_diagnose(flwk_diagnostics *diagnostics, flwk_span span, const char *suggestion,
                   const char *format, ...) FLWK_PRINTF(4, 5);

/* Hands each error to `report` (which may be NULL): file by file, then in order of place. */
void flwk_diagnostics_report(flwk_diagnostics *diagnostics, flwk_report_fn *report, void *user);

/* Finds the near miss for a mistyped name: start with only `typed` set, offer each candidate, then
 * read `best`, which stays NULL where nothing was near. */
typedef struct flwk_near_miss {
    const char *typed;
    const char *best;
    int distance;
} flwk_near_miss;

void flwk_near_miss_offer(flwk_near_miss *miss, const char *candidate);

#endif
