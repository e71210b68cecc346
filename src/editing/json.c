#include "editing/json.h"

#include "base/unicode.h"
#include "effect/expressions.h"

#include <limits.h>
#include <string.h>

static void put(flwk_text *json, const char *key, const char *value) {
    if (json->length && !strchr("[{", json->bytes[json->length - 1])) {
        flwk_text_add(json, ",");
    }
    if (key) {
        FLWK_TEXT_ADD(json, "\"", key, "\":");
    }
    flwk_text_add(json, value);
}

void flwk_put_object(flwk_text *json, const char *key) {
    put(json, key, "{");
}

void flwk_end_object(flwk_text *json) {
    flwk_text_add(json, "}");
}

void flwk_put_list(flwk_text *json, const char *key) {
    put(json, key, "[");
}

void flwk_end_list(flwk_text *json) {
    flwk_text_add(json, "]");
}

void flwk_put_text(flwk_text *json, const char *key, const char *text) {
    if (!text) {
        return;
    }
    put(json, key, "\"");
    for (const char *end = text + strlen(text); text < end;) {
        const char *plain = text;
        while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\') {
            text++;
        }
        flwk_text_add_bytes(json, plain, (size_t)(text - plain));
        if (text == end) {
            break;
        }
        flwk_character character = flwk_character_at(text, (size_t)(end - text));
        if (character.code < ' ' || character.code == '"' || character.code == '\\') {
            flwk_text_format(json, "\\u%04x", (unsigned)character.code);
        } else if (character.code == FLWK_NOT_UTF8) {
            flwk_text_add(json, "\\ufffd");
        } else {
            flwk_text_add_bytes(json, text, character.size);
        }
        text += character.size;
    }
    flwk_text_add(json, "\"");
}

void flwk_put_flag(flwk_text *json, const char *key, bool flag) {
    if (flag) {
        put(json, key, "true");
    }
}

void flwk_put_number(flwk_text *json, const char *key, double number) {
    /* Most are places in the text, for which formatting would take most of a request's time. */
    bool is_count = number >= 0 && number <= UINT_MAX && number == floor(number);
    put(json, key,
        is_count           ? flwk_arena_decimal(json->arena, (unsigned)number)
        : isfinite(number) ? flwk_arena_format(json->arena, "%.12g", number)
                           : "null");
}

void flwk_put_numbers(flwk_text *json, const char *key, const double *numbers, int count) {
    flwk_put_list(json, key);
    for (int i = 0; i < count; i++) {
        flwk_put_number(json, NULL, numbers[i]);
    }
    flwk_end_list(json);
}

void flwk_put_words(flwk_text *json, const char *key, const char *words) {
    flwk_words list = flwk_split_words(json->arena, words);
    flwk_put_list(json, key);
    for (size_t i = 0; i < list.count; i++) {
        flwk_put_text(json, NULL, list.items[i]);
    }
    flwk_end_list(json);
}
