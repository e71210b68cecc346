#include "base/text.h"

#include <string.h>

void flwk_text_add_bytes(flwk_text *text, const char *bytes, size_t length) {
    if (text->length + length >= text->capacity) {
        size_t capacity = 2 * (text->length + length) + 32;
        char *grown = flwk_arena_take(text->arena, capacity);
        text->capacity = capacity;
        text->bytes = memcpy(grown, flwk_text_string(text), text->length);
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void flwk_text_add(flwk_text *text, const char *string) {
    flwk_text_add_bytes(text, string, strlen(string));
}

void flwk_text_add_all(flwk_text *text, const char *const *strings) {
    for (; *strings; strings++) {
        flwk_text_add(text, *strings);
    }
}

void flwk_text_format(flwk_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *string = flwk_arena_vformat(text->arena, format, arguments);
    va_end(arguments);
    flwk_text_add(text, string);
}

const char *flwk_text_string(const flwk_text *text) {
    return text->bytes ? text->bytes : "";
}

bool flwk_is_among(const char *word, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (flwk_is_word(word, words[i])) {
            return true;
        }
    }
    return false;
}
