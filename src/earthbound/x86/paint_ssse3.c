/* Built with -mssse3. */
#define FLWK_PAINT flwk_paint_ssse3
#include "earthbound/kernel.h"
