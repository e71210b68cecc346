/* What a game waits for in the C API. */
#ifndef FLWK_BENCH_CALLS_H
#define FLWK_BENCH_CALLS_H

/* Prints samples of a job on `count` instances of an effect or a pack. */
void flwk_bench_calls(const char *job, const char *path, int count);

#endif
