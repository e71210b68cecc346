/* Limits on sums over a whole effect, met before anything has paid for them. */
#ifndef FLWK_EFFECT_TOTALS_H
#define FLWK_EFFECT_TOTALS_H

#include "effect/compiler.h"

/* Once runs are counted: halts if one instance is sure to hold too many copies or particles. */
void flwk_total_crowds(flwk_compiler *c);

#endif
