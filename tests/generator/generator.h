/* Writes valid effects at random. */
#ifndef FLWK_TESTS_GENERATOR_GENERATOR_H
#define FLWK_TESTS_GENERATOR_GENERATOR_H

#include "support/dice.h"

#include <flarewick/effect.h>

enum { FILE_COUNT = 3, MOST_TEXT = 1 << 15 };

/* File N is "N.flwk", and may play or import those after it. */
typedef struct sources {
    char texts[FILE_COUNT][MOST_TEXT];
    bool loops; /* the first */
} sources;

/* Plain emitters that mix plays, time scales, families, steps, spaces and shapes. Every value is
 * finite. */
void write_motion(sources *s, dice *d);

/* The whole language, with any expression wherever one fits. Values may be infinite or NaN. */
void write_anything(sources *s, dice *d);

/* It also has a small picture and a mesh for any name. */
flwk_loader loader_of(const sources *s);
void print_sources(const sources *s);

/* The seeds of a quick run, unless FLWK_SEEDS names others, as in "1000 5000". */
typedef struct seeds {
    long first, end;
} seeds;

seeds seeds_to_try(int count);
dice dice_of(long seed);

#endif
