/* Built for any processor of the family. */
#define FLWK_PAINT flwk_paint_baseline
#include "earthbound/kernel.h"
