/* A benchmark that fails has no figure to give, so it says why and ends. */
#ifndef FLWK_BENCH_REQUIRE_H
#define FLWK_BENCH_REQUIRE_H

#include <flarewick/types.h>

#include <stdio.h>
#include <stdlib.h>

static inline void require(bool holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "flarewick_bench: %s\n", otherwise);
        exit(1);
    }
}

static inline void require_ok(flwk_result result) {
    require(result == FLWK_OK, flwk_result_message(result));
}

#endif
