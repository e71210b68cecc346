/* Lays a file out in the one house style. */
#ifndef FLWK_SYNTAX_FORMAT_H
#define FLWK_SYNTAX_FORMAT_H

#include "base/diagnostics.h"

/* Gives the formatted text, NUL-terminated and in the arena, or NULL after reporting errors.
 * Only spacing, indentation and needless semicolons change. The author's line breaks, every
 * comment, the byte order mark and the kind of line end stay. The result parses to the same tree,
 * and formatting it again changes nothing. */
const char *flwk_format(flwk_arena *arena, const flwk_source *source,
                        flwk_diagnostics *diagnostics);

#endif
