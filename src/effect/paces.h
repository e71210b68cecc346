/* How fast a formula changes with time. */
#ifndef FLWK_EFFECT_PACES_H
#define FLWK_EFFECT_PACES_H

#include "effect/blocks.h"

/* How far it moves in FLWK_NUDGE ticks. */
flwk_node *flwk_move_of(flwk_graph *graph, flwk_node *place);

/* Intervals cannot see that the two ends of a move are close. For a node that is one, gives a
 * formula whose range holds it; otherwise NULL. It leaves jumps out: what inherits one is
 * kilometres away within a frame. */
flwk_node *flwk_loosen_move(flwk_graph *graph, const flwk_play *play, flwk_node *node);

/* A value of which bounds know only the range. */
static inline flwk_node *flwk_unknown(flwk_graph *graph, flwk_type type, flwk_range range) {
    return flwk_stored_input(graph, type, FLWK_RATE_PARTICLE, "unknown",
                             (flwk_range[]){range, range, range, range});
}

#define FLWK_SHARE ((flwk_range){0, 1})
#define FLWK_UNIT ((flwk_range){-1, 1})

#endif
