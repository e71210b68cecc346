/* Letters and digits as shaders and file names know them. <ctype.h> would follow the host's locale.
 */
#ifndef FLWK_BASE_ASCII_H
#define FLWK_BASE_ASCII_H

#include <stdbool.h>

static inline bool flwk_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool flwk_is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool flwk_is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static inline bool flwk_is_alphanumeric(char c) {
    return flwk_is_digit(c) || flwk_is_upper(c) || flwk_is_lower(c);
}

static inline bool flwk_is_in_word(char c) {
    return flwk_is_alphanumeric(c) || c == '_';
}

static inline void flwk_make_lower(char *text) {
    for (; *text; text++) {
        *text = (char)(flwk_is_upper(*text) ? *text - 'A' + 'a' : *text);
    }
}

#endif
