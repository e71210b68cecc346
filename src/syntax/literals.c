/* The values of number and colour tokens, which the lexer has found to be well formed. */
#include "syntax/lexer.h"

#include <stdlib.h>
#include <string.h>

/* strtod rounds correctly but takes its decimal point from the locale, so it is given none:
 * 1.25e3 goes in as 125e1. */
double flwk_number_value(flwk_arena *arena, const char *text, size_t size) {
    enum { HUGE_EXPONENT = 2 * FLWK_MAX_TEXT_BYTES };
    const double pi = 3.14159265358979323846;
    char *plain = flwk_arena_string(arena, text, size);
    long exponent = 0;
    char *rest = plain + strspn(plain, "0123456789.");
    char *point = strchr(plain, '.');
    if (*rest == 'e' || *rest == 'E') {
        exponent = strtol(rest + 1, NULL, 10);
        exponent = exponent > HUGE_EXPONENT ? HUGE_EXPONENT : exponent;
        exponent = exponent < -HUGE_EXPONENT ? -HUGE_EXPONENT : exponent;
    }
    *rest = '\0';
    if (point) {
        exponent -= (long)(rest - point - 1);
        memmove(point, point + 1, (size_t)(rest - point));
    }
    double value = strtod(flwk_arena_format(arena, "%se%ld", plain, exponent), NULL);
    return text[size - 1] == 'g' ? value / 180 * pi : value;
}

static int hex_digit(char digit) {
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

int flwk_color_value(const char *text, size_t size, uint8_t color[4]) {
    size_t digits_each = size > sizeof "rgba" ? 2 : 1;
    size_t channels = (size - 1) / digits_each;
    color[3] = 255;
    for (size_t i = 0; i < channels && i < 4; i++) {
        const char *digits = text + 1 + i * digits_each;
        color[i] = (uint8_t)(16 * hex_digit(digits[0]) + hex_digit(digits[digits_each - 1]));
    }
    return (int)channels;
}
