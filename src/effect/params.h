/* What holds for any value that a param is given, in a file or by a host. */
#ifndef FLWK_EFFECT_PARAMS_H
#define FLWK_EFFECT_PARAMS_H

#include "effect/compiler.h"

/* A value of the param's type, which a float fills; NULL after an error. */
flwk_node *flwk_fit_to_param(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr,
                             flwk_type type);

/* Rejects a constant outside the param's range. */
bool flwk_check_range(flwk_compiler *c, const flwk_param_info *param, const flwk_node *value,
                      flwk_span span);

#endif
