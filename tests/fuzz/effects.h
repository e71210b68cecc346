/* For the fuzzers that compile effects. A bundle is a main text, then for each further file a form
 * feed, a line with its name, and its text. */
#ifndef FLWK_TESTS_FUZZ_EFFECTS_H
#define FLWK_TESTS_FUZZ_EFFECTS_H

#include "driver.h"

#include <flarewick/flarewick.h>

typedef struct bundle {
    const char *bytes;
    size_t size;
} bundle;

/* Its loader also has a small picture and a mesh for any name. Its allocator refuses what would
 * make a run slow. `files` must outlive it. */
flwk_effect_desc describe_bundle(bundle *files);

/* Hands over the manual's effects and some random ones; then the examples, which are slower. */
void for_each_small_effect(void (*take)(const void *bytes, size_t size));
void for_each_example(void (*take)(const void *bytes, size_t size));

/* Loads it, prints its shaders, and plays, seeks and lists a few frames. Gives whether it loaded.
 */
bool try_effect(flwk_effect_desc desc);

#endif
