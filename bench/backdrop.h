#ifndef FLWK_BENCH_BACKDROP_H
#define FLWK_BENCH_BACKDROP_H

#include <flarewick/backdrop.h>

/* Two layers that each cycle, scroll and distort on every frame, with no letterbox. */
flwk_backdrop flwk_bench_backdrop(void);

#endif
