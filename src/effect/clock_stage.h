/* What the world runs in doubles: the formulas of a frame, or of a birth's clocks. */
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
    return node->op == FLWK_OP_INPUT && flwk_is_of_camera(node->input);
}

#endif
