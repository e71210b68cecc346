/* Built with -mavx2. */
#define FLWK_PAINT flwk_paint_avx2
#include "earthbound/kernel.h"
