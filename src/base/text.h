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
#define FLWK_TEXT_ADD(text, ...) flwk_text_add_all((text), (const char *const[]){__VA_ARGS__, NULL})
void flwk_text_add_all(flwk_text *text, const char *const *strings);
void flwk_text_format(flwk_text *text, const char *format, ...) FLWK_PRINTF(2, 3);

/* NUL-terminated, and never NULL. */
const char *flwk_text_string(const flwk_text *text);

/* Words are short, and most differ at once: calling strcmp costs more than this. */
static inline bool flwk_is_word(const char *a, const char *b) {
    for (; *a && *a == *b; a++) {
        b++;
    }
    return *a == *b;
}

bool flwk_is_among(const char *word, const char *const *words, size_t count);

#endif
