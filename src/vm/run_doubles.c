/* The kernels for clocks and frame values. */
#define FLWK_LANE_BITS 64
#define FLWK_RUN flwk_run_doubles
#include "vm/kernels.h"
