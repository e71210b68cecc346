#include "generator/pen.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void put(pen *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(p->next, (size_t)(p->end - p->next), format, arguments);
    va_end(arguments);
    if (length >= p->end - p->next) {
        fputs("a random effect has outgrown MOST_TEXT\n", stderr);
        abort();
    }
    p->next += length;
}

static size_t length_of_choice(const char *choice) {
    return strcspn(choice, "|");
}

static const char *choose(pen *p, const char *choices) {
    const char *open[64];
    int count = 0;
    for (const char *at = choices;; at += length_of_choice(at) + 1) {
        if (p->wild || !memchr(at, '$', length_of_choice(at))) {
            open[count++] = at;
        }
        if (!at[length_of_choice(at)]) {
            return count > 0 ? open[roll(p->dice, count)] : "";
        }
    }
}

void put_choice(pen *p, const char *choices, int depth) {
    for (const char *at = choose(p, choices); *at && *at != '|'; at++) {
        if (*at != '$') {
            put(p, "%c", *at);
        } else if (*++at == 'd') {
            put(p, "%d", 1 + roll(p->dice, 9));
        } else {
            put_expression(p, *at == 'b' ? 0 : *at - '0', depth);
        }
    }
}

bool maybe(pen *p, int odds, const char *start, const char *choices) {
    if (roll(p->dice, odds) > 0) {
        return false;
    }
    put(p, "%s", start);
    put_choice(p, choices, p->wild ? roll(p->dice, 3) + (p->place == AT_PIXEL) : 0);
    if (p->wild && roll(p->dice, 4) == 0) {
        put_choice(p, " ;|\t// a note|\n\n\n|  /* one\n   two */|\r", 0);
    }
    put(p, "\n");
    return true;
}

void maybe_wild(pen *p, int odds, place where, const char *start, const char *choices) {
    if (p->wild) {
        p->place = where;
        maybe(p, odds, start, choices);
    }
}
