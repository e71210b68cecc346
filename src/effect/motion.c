/* Where a particle is: its start, its path as a function of its age, and its `offset`. */
#include "effect/expressions.h"
#include "effect/paces.h"

/* The terms that all particles share, plus the middle of the range of the others. */
static flwk_node *middle_of(flwk_graph *graph, flwk_node *node, flwk_rate shared, int levels) {
    bool reads_index = false;
    if (node->rate == FLWK_RATE_BIRTH_CLOCK) {
        reads_index = flwk_reads(graph, &FLWK_NODES(node), FLWK_INPUT_INDEX, FLWK_INPUT_INDEX);
    }
    if (flwk_is_constant(node) || (node->rate == shared && !reads_index)) {
        return node;
    }
    if (levels > 0 && node->op == FLWK_OP_CALL) {
        return middle_of(graph, node->inlined, shared, levels);
    }
    if (levels > 0 && (node->op == FLWK_OP_ADD || node->op == FLWK_OP_SUBTRACT ||
                       node->op == FLWK_OP_CONSTRUCT)) {
        flwk_node *parts[4] = {0};
        for (int i = 0; i < node->operand_count; i++) {
            parts[i] = middle_of(graph, node->operands[i], shared, levels - 1);
        }
        return flwk_with_operands(graph, node, parts);
    }
    double middle[4];
    for (int i = 0; i < flwk_type_size(node->type); i++) {
        middle[i] = (node->range[i].low + node->range[i].high) / 2;
        middle[i] = isfinite(middle[i]) ? middle[i] : 0;
    }
    return flwk_constant(graph, node->type, middle);
}

enum { LEVELS = 6 };

/* The middle of where particles are born, at a frame or at a birth. */
static flwk_node *birthplace(flwk_compiler *c, flwk_draft *draft, flwk_rate rate, bool in_world) {
    flwk_scope *scope = flwk_draft_scope(c, draft, FLWK_PHASE_BIRTH, rate);
    flwk_node *middle =
        middle_of(&c->graph, flwk_property_node(c, scope, FLWK_PROPERTY_ORIGIN), rate, LEVELS);
    return in_world ? FLWK_STD(c, scope, "_into_world", middle) : middle;
}

flwk_node *flwk_emitter_anchor(flwk_compiler *c, flwk_draft *draft) {
    flwk_node *anchor =
        birthplace(c, draft, FLWK_RATE_FRAME, draft->block->emitter.in_world && !draft->parent);
    if (draft->parent) {
        anchor = flwk_plus(&c->graph, anchor, flwk_emitter_anchor(c, draft->parent));
    }
    return flwk_plus(&c->graph, anchor,
                     middle_of(&c->graph, draft->offset, FLWK_RATE_FRAME, LEVELS));
}

flwk_node *flwk_emitter_velocity(flwk_compiler *c, flwk_draft *draft, flwk_rate rate,
                                 bool in_world) {
    flwk_graph *graph = &c->graph;
    flwk_node *moved = flwk_move_of(graph, birthplace(c, draft, rate, in_world));
    return flwk_times(graph, moved, flwk_number(graph, (double)FLWK_TICKS_PER_SECOND / FLWK_NUDGE));
}

/* What was written is in the effect's space, or relative to a parent. */
static flwk_launch launch_of(flwk_compiler *c, flwk_draft *draft) {
    flwk_graph *graph = &c->graph;
    flwk_scope *scope = flwk_block_scope(c, draft, FLWK_PHASE_BIRTH);
    flwk_node *const *born = draft->births;
    flwk_launch launch = {born[FLWK_PROPERTY_ORIGIN], born[FLWK_PROPERTY_VELOCITY],
                          born[FLWK_PROPERTY_GRAVITY], born[FLWK_PROPERTY_DRAG]};
    flwk_node *share = flwk_block_value(c, draft, FLWK_PROPERTY_INHERIT), *carried = NULL;
    bool in_world = draft->block->emitter.in_world;
    draft->scale = flwk_number(graph, 1);
    if (draft->parent) {
        draft->scale = flwk_inherit(c, draft, draft->parent->scale);
        launch.origin = flwk_plus(graph, flwk_inherit(c, draft, draft->parent->position),
                                  flwk_times(graph, launch.origin, draft->scale));
        launch.velocity = flwk_times(graph, launch.velocity, draft->scale);
    } else if (in_world) {
        draft->scale = FLWK_STD(c, scope, "_world_scale", flwk_number(graph, 1));
        launch.origin = FLWK_STD(c, scope, "_into_world", launch.origin);
        launch.velocity = FLWK_STD(c, scope, "_direction_into_world", launch.velocity);
    }
    launch.gravity = flwk_times(graph, launch.gravity, draft->scale);
    if (!flwk_equals(share, 0)) {
        carried = draft->parent ? flwk_inherit(c, draft, draft->parent->motion)
                                : flwk_emitter_velocity(c, draft, FLWK_RATE_BIRTH_CLOCK, in_world);
        launch.velocity = flwk_plus(graph, launch.velocity, flwk_times(graph, carried, share));
    }
    /* An earlier mistake may be why nothing moves. */
    if (carried && flwk_equals(carried, 0) && !draft->parent && c->diagnostics.errors.count == 0) {
        flwk_reject(c, NULL, flwk_span_of(draft, FLWK_PROPERTY_INHERIT), NULL,
                    "there is no motion to inherit: set 'space = world', or animate 'origin'");
    }
    return launch;
}

static flwk_node *clock_at(flwk_compiler *c, flwk_rate rate) {
    flwk_node *parts[2];
    for (flwk_input_id i = 0; i < 2; i++) {
        parts[i] = flwk_input_node(&c->graph, FLWK_INPUT_TICKS_HIGH + i, rate, FLWK_24_BITS);
    }
    return flwk_construct(&c->graph, FLWK_VEC2, parts, 2);
}

flwk_launch flwk_coast(flwk_compiler *c, flwk_scope *scope, flwk_launch from, flwk_node *seconds) {
    flwk_node *travel = flwk_equals(from.drag, 0)
                            ? FLWK_STD(c, scope, "_fall", from.velocity, from.gravity, seconds)
                            : FLWK_STD(c, scope, "_fall_with_drag", from.velocity, from.gravity,
                                       from.drag, seconds);
    from.origin = flwk_plus(&c->graph, from.origin, travel);
    from.velocity =
        FLWK_STD(c, scope, "_velocity_after", from.velocity, from.gravity, from.drag, seconds);
    return from;
}

void flwk_compile_motion(flwk_compiler *c, flwk_draft *draft) {
    flwk_graph *graph = &c->graph;
    flwk_scope *scope = flwk_block_scope(c, draft, FLWK_PHASE_OFFSET);
    flwk_launch launch = draft->launch = launch_of(c, draft);
    flwk_node *age = flwk_label(FLWK_STD(c, scope, "_seconds_between", clock_at(c, FLWK_RATE_BIRTH),
                                         clock_at(c, FLWK_RATE_FRAME),
                                         flwk_number(graph, 1.0 / FLWK_TICKS_PER_SECOND)),
                                "age");
    draft->age = draft->clock_age = age;
    draft->lifespan = draft->births[FLWK_PROPERTY_LIFE];
    if (flwk_is_stepped(c, draft)) {
        flwk_compile_steps(c, draft, launch);
    } else {
        flwk_launch now = flwk_coast(c, scope, launch, age);
        draft->position = now.origin;
        draft->motion = now.velocity;
    }
    flwk_label(draft->motion, "motion");
    draft->unmoved = flwk_label(draft->position, "position");
    draft->offset = flwk_block_value(c, draft, FLWK_PROPERTY_OFFSET);
    draft->position = flwk_label(flwk_plus(graph, draft->position, draft->offset), "position");
    flwk_node *last_age = draft->lifespan;
    if (draft->shape == FLWK_SHAPE_TRAIL) {
        last_age = flwk_plus(graph, last_age, draft->trail_seconds);
        flwk_hold_at_death(c, draft);
    }
    draft->alive = flwk_label(
        FLWK_STD(c, scope, "_is_alive", age, last_age, flwk_number(graph, 1 / FLWK_LIFE_FACTOR)),
        "alive");
}
