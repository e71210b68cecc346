#ifndef FLWK_CLI_CLOCK_H
#define FLWK_CLI_CLOCK_H

#include <time.h>

static inline double flwk_seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Seconds on a clock that never jumps. */
static inline double flwk_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return flwk_seconds_of(now);
}

#endif
