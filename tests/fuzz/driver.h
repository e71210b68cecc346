/* What every fuzzer stands on. Each writes its own seeds as it starts, so it needs no arguments. */
#ifndef FLWK_TESTS_FUZZ_DRIVER_H
#define FLWK_TESTS_FUZZ_DRIVER_H

#include "base/failure.h"
#include "media/picture.h"

#include <stdlib.h>
#include <string.h>

/* Each fuzzer defines these two. */
void add_seeds(void);
void try_input(const uint8_t *bytes, size_t size);

void add_seed(const void *bytes, size_t size);
#define ADD_SEED(literal) add_seed(literal, sizeof(literal) - 1)

/* Stops the fuzzer, which saves the input. */
#define require(truth) ((truth) ? (void)0 : report_broken(#truth, __FILE__, __LINE__))
_Noreturn void report_broken(const char *claim, const char *source, int line);

/* In a folder beside the program. A path is valid until the next call of either. */
const char *scratch_path(const char *name);
const char *save_scratch(const char *name, const void *bytes, size_t size);

/* For `free`, with a NUL after it. */
char *read_whole(const char *path, size_t *size);

/* Reads a picture or a palette. A refusal must say why, and an index must name its pixel's
 * colour. */
void try_picture(const char *path);

#endif
