/* Brings the benchmark's effects from disk. */
#ifndef FLWK_BENCH_LOAD_H
#define FLWK_BENCH_LOAD_H

#include <flarewick/effect.h>

/* A file's text, for the caller to `free`. */
char *flwk_bench_read(const char *path);

/* Loads from disk, and prints errors. */
flwk_effect_desc flwk_bench_file(const char *path);

/* A loader of text that shrinks each painted texture to one pixel. */
void flwk_bench_load_unpainted(const char *path, flwk_asset *asset, void *user);

#endif
