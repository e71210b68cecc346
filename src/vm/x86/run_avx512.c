/* Built with -mavx512f and -mavx512dq. */
#define FLWK_LANE_BITS 32
#define FLWK_RUN flwk_run_floats_avx512
#include "vm/kernels.h"
