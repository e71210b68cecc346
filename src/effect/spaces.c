/* What a block knows of the world and the camera. A played file sees both through its play's
 * transform, so the world never needs to know that transform. */
#include "effect/blocks.h"
#include "effect/expressions.h"

static flwk_node *carry(flwk_compiler *c, flwk_scope *scope, flwk_node *row,
                        flwk_node *const rows[3]) {
    return FLWK_STD(c, scope, "_carry_row", row, rows[0], rows[1], rows[2]);
}

static flwk_node *transform(flwk_compiler *c, flwk_scope *scope, flwk_node *const rows[3],
                            flwk_node *vector, double w) {
    return FLWK_STD(c, scope, "_transform", vector, flwk_number(&c->graph, w), rows[0], rows[1],
                    rows[2]);
}

flwk_space *flwk_space_of(flwk_compiler *c, flwk_play *play, flwk_rate rate) {
    flwk_space **known = &play->spaces[rate == FLWK_RATE_BIRTH_CLOCK];
    if (*known) {
        return *known;
    }
    flwk_scope *scope = flwk_play_scope(c, play, rate);
    flwk_placement p = flwk_read_placement(c, scope, FLWK_PROPERTY_SCALE);
    p.centre = flwk_property_node(c, scope, FLWK_PROPERTY_POSITION);
    flwk_space *space = *known = FLWK_NEW(c->arena, flwk_space);
    if (flwk_equals(p.centre, 0) && flwk_equals(p.rotation, 0) && flwk_equals(p.scale, 1) &&
        !p.aim) {
        return space;
    }
    flwk_node *axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = flwk_orient(c, scope, &p, flwk_axis(c, i));
    }
    space->scale = flwk_broadcast(&c->graph, p.scale, FLWK_VEC3);
    for (int i = 0; i < 3; i++) {
        space->outward[i] = FLWK_STD(c, scope, "_outward_row", flwk_axis(c, i), axes[0], axes[1],
                                     axes[2], space->scale, p.centre);
        space->inward[i] = FLWK_STD(c, scope, "_inward_row", axes[i],
                                    flwk_component(&c->graph, space->scale, i), p.centre);
    }
    return space;
}

static flwk_node *input_within(flwk_compiler *c, flwk_play *play, flwk_input_id input,
                               flwk_rate rate);

static flwk_node *carry_inward(flwk_compiler *c, flwk_play *play, const flwk_space *space,
                               flwk_input_id input, flwk_rate rate) {
    flwk_scope *scope = flwk_play_scope(c, play, rate);
    flwk_node *outer = input_within(c, play->parent, input, rate);
    if (input >= FLWK_INPUT_LOCAL_X && input <= FLWK_INPUT_LOCAL_Z) {
        flwk_node *rows[3];
        for (flwk_input_id i = 0; i < 3; i++) {
            rows[i] = input_within(c, play->parent, FLWK_INPUT_LOCAL_X + i, rate);
        }
        return carry(c, scope, space->inward[input - FLWK_INPUT_LOCAL_X], rows);
    }
    switch (input) {
    case FLWK_INPUT_CAMERA_POSITION: return transform(c, scope, space->inward, outer, 1);
    case FLWK_INPUT_CAMERA_RIGHT:
    case FLWK_INPUT_CAMERA_UP:
    case FLWK_INPUT_CAMERA_BACK:
        return FLWK_STD(c, scope, "normalize", transform(c, scope, space->inward, outer, 0));
    case FLWK_INPUT_HANDEDNESS: return FLWK_STD(c, scope, "_mirrored_by", outer, space->scale);
    default: return outer->type == FLWK_VEC4 ? carry(c, scope, outer, space->outward) : outer;
    }
}

static flwk_node *input_within(flwk_compiler *c, flwk_play *play, flwk_input_id input,
                               flwk_rate rate) {
    if (!play->parent) {
        return flwk_input_node(&c->graph, input, rate, FLWK_ANY_VALUE);
    }
    flwk_space *space = flwk_space_of(c, play, rate);
    if (!space->inputs[input]) {
        flwk_node *node = space->scale ? carry_inward(c, play, space, input, rate)
                                       : input_within(c, play->parent, input, rate);
        space->inputs[input] = flwk_label(node, flwk_input_name(input));
    }
    return space->inputs[input];
}

flwk_node *flwk_space_input(flwk_compiler *c, const flwk_context *context, flwk_input_id input) {
    bool of_camera = flwk_is_of_camera(input);
    if (input >= FLWK_INPUT_AXES_X && input <= FLWK_INPUT_AXES_Z) {
        return flwk_input_node(&c->graph, input, context->clock_rate, (flwk_range){-1, 1});
    }
    /* Once born, a particle that is left in the world sees both kinds of point in that space. */
    if (context->in_world && context->phase > FLWK_PHASE_BIRTH && input <= FLWK_INPUT_WORLD_Z) {
        flwk_node *from_host = flwk_space_input(
                      c, context, FLWK_INPUT_AXES_X + (input - FLWK_INPUT_LOCAL_X) % 3),
                  *rows[3];
        for (flwk_input_id i = 0; i < 3; i++) {
            rows[i] = input_within(c, flwk_play_of(c, context), FLWK_INPUT_WORLD_X + i,
                                   context->clock_rate);
        }
        return input <= FLWK_INPUT_LOCAL_Z
                   ? from_host
                   : carry(c, flwk_file_scope(c, c->standard, &c->setup), from_host, rows);
    }
    return input_within(
        c, of_camera && context->in_world ? c->plays.items[0] : flwk_play_of(c, context), input,
        of_camera ? FLWK_RATE_FRAME : context->clock_rate);
}

flwk_node *flwk_to_main_space(flwk_compiler *c, flwk_play *play, flwk_node *vector, double w) {
    for (; play->parent; play = play->parent) {
        const flwk_space *space = flwk_space_of(c, play, FLWK_RATE_FRAME);
        if (space->scale) {
            vector =
                transform(c, flwk_play_scope(c, play, FLWK_RATE_FRAME), space->outward, vector, w);
        }
    }
    return vector;
}
