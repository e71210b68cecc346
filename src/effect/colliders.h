/* What an emitter's `collide` is made of, and how a step meets it. */
#ifndef FLWK_EFFECT_COLLIDERS_H
#define FLWK_EFFECT_COLLIDERS_H

#include "effect/blocks.h"

/* Whether a surface is `either` of two. */
bool flwk_split_surface(flwk_node *surface, flwk_node *sides[2]);

/* Whether its normal is the same wherever a step ends. */
bool flwk_is_flat(flwk_compiler *c, const flwk_draft *draft, flwk_node *surface);
flwk_nodes flwk_normal_of(flwk_compiler *c, flwk_node *surface);

/* The centre is NULL for a surface that is no `ball`. */
typedef struct flwk_ball {
    flwk_node *centre, *radius;
    bool is_hollow;
} flwk_ball;

flwk_ball flwk_ball_of(flwk_compiler *c, const flwk_draft *draft, flwk_node *surface);

/* The surface that a step from `start` meets, even if it comes out on the other side. */
flwk_node *flwk_sweep(flwk_compiler *c, flwk_scope *scope, const flwk_draft *draft,
                      flwk_node *surface, flwk_node *start);

#endif
