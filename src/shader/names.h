/* Lets users' names and comments into a shader, as names and comments and nothing else. */
#ifndef FLWK_SHADER_NAMES_H
#define FLWK_SHADER_NAMES_H

#include "base/map.h"
#include "base/text.h"

/* A legal name, like `wanted`, that is in neither set. It is added to `own`. */
const char *flwk_claim_name(flwk_arena *arena, flwk_map *own, const flwk_map *other,
                            const char *wanted);

/* `more` holds the words to avoid beside GLSL's, each between spaces; NULL stands for the
 * renderer's own. */
const char *flwk_claim_name_but(flwk_arena *arena, flwk_map *own, const flwk_map *other,
                                const char *wanted, const char *more);
bool flwk_is_reserved(const char *name, const char *more);

/* A user's text as `//` lines that can be nothing but a comment. */
void flwk_print_comment(flwk_text *text, const char *indent, const char *comment);
void flwk_print_comment_as(flwk_text *text, const char *indent, const char *comment, bool utf8);

#endif
