/* Draws effects in both dialects, and prints their shaders. */
#ifndef FLWK_TESTS_SHADER_DRAWING_H
#define FLWK_TESTS_SHADER_DRAWING_H

#include "support/test.h"

#include "base/text.h"

#include <flarewick/effect.h>

enum { SIDE = 32, DIALECTS = 2 };

typedef struct picture {
    float pixels[SIDE][SIDE][4];
} picture;

/* For a test's strings. It is freed with the contexts. */
extern flwk_arena strings;

int open_contexts(void **state);
int close_contexts(void **state);

/* The text must have no errors. */
flwk_effect *load_text(const char *text);

void draw(flwk_effect *effect, flwk_dialect dialect, double time, picture *result);

/* The vertex shader of a block, then its fragment shader. */
const char *shaders_of(const flwk_effect *effect, int block, flwk_dialect dialect);

/* Has glslangValidator compile and link each block's shaders, in both dialects. */
void validate(const flwk_effect *effect);

#endif
