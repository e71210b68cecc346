/* A string that grows in an arena. */
#ifndef FLWK_BASE_TEXT_H
#define FLWK_BASE_TEXT_H

#include "base/arena.h"

/* Start with only `arena` set. */
typedef struct flwk_text {
    flwk_arena *arena;
    char *bytes;
    size_t length, capacity;
} flwk_text;

void flwk_text_add(flwk_text *text, const char *string);
void flwk_text_add_bytes(flwk_text *text, const char *bytes, size_t length);
void flwk_text_format(flwk_text *text, const char *format, ...) FLWK_PRINTF(2, 3);

/* NUL-terminated, and never NULL. */
const char *flwk_text_string(const flwk_text *text);

bool flwk_is_among(const char *word, const char *const *words, size_t count);

#endif
