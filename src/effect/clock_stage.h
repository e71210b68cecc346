#ifndef FLWK_EFFECT_CLOCK_STAGE_H
#define FLWK_EFFECT_CLOCK_STAGE_H

#include "vm/vm.h"

/* A program in doubles, whose inputs are all input nodes. */
typedef struct flwk_clock_stage {
    flwk_nodes inputs;
    flwk_program program;
} flwk_clock_stage;

/* An input that comes from the camera. A row takes it from there, not from its program. */
static inline bool flwk_is_of_view(const flwk_node *node) {
    return node->op == FLWK_OP_INPUT && node->input >= FLWK_INPUT_CLIP_X;
}

#endif
