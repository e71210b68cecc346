/* Long texts, for tests of limits. */
#ifndef FLWK_TESTS_EFFECT_REPEATED_H
#define FLWK_TESTS_EFFECT_REPEATED_H

#include "base/text.h"

#include <stdio.h>

/* Adds `line` `count` times, with each # as its number from 1, and each @ as the one before. */
static inline void add_repeated(flwk_text *text, const char *line, int count) {
    for (int i = 1; i <= count; i++) {
        for (const char *at = line; *at; at++) {
            char number[16];
            bool counts = *at == '#' || *at == '@';
            int length = counts ? snprintf(number, sizeof number, "%d", i - (*at == '@')) : 1;
            flwk_text_add_bytes(text, counts ? number : at, (size_t)length);
        }
    }
}

#endif
