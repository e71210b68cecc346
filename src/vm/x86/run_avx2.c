/* Built with -mavx2. */
#define FLWK_LANE_BITS 32
#define FLWK_RUN flwk_run_floats_avx2
#include "vm/kernels.h"
