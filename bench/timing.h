/* The clock, and the figures that bench/run collects. */
#ifndef FLWK_BENCH_TIMING_H
#define FLWK_BENCH_TIMING_H

#include <stdio.h>
#include <time.h>

static inline double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static inline void print_sample(double value) {
    printf("sample %.9g\n", value);
}

#endif
