/* Finds a box that holds all that a block can ever draw, by interval arithmetic on its formulas.
 * What intervals would blow up, such as an integral or a normalized vector, is first replaced by an
 * unknown with the right range. What the host can change is left for the world to fill in. */
#include "base/hash.h"
#include "effect/colliders.h"
#include "effect/expressions.h"
#include "effect/paces.h"

typedef struct bounder {
    flwk_substitution substitution;
    flwk_compiler *c;
    flwk_draft *draft;
    flwk_scope *scope;
} bounder;

static bool is_length_of(const flwk_node *node, const flwk_node *vector) {
    while (node->op == FLWK_OP_CALL || node->op == FLWK_OP_MAX || node->op == FLWK_OP_SQRT) {
        node = node->op == FLWK_OP_CALL ? node->inlined : node->operands[0];
    }
    return node->op == FLWK_OP_DOT && node->operands[0] == vector && node->operands[1] == vector;
}

static flwk_node *any_texel(flwk_graph *graph, const flwk_texture *texture) {
    uint64_t key = flwk_hash_pointer(texture->texels);
    flwk_node *known = flwk_map_get(&graph->shared, key);
    if (known) {
        return known;
    }
    flwk_range ranges[4] = {0};
    for (int i = 0; i < texture->width * texture->height; i++) {
        int row = i / texture->width;
        double rgba[4];
        flwk_texture_texel(texture, i % texture->width, row, rgba);
        for (int j = 0; j < 4; j++) {
            ranges[j] = flwk_range_around(ranges[j], (flwk_range){rgba[j], rgba[j]});
        }
    }
    known = flwk_stored_input(graph, FLWK_VEC4, FLWK_RATE_PARTICLE, "texel", ranges);
    flwk_map_put(graph->arena, &graph->shared, key, known);
    return known;
}

static flwk_node *loosen(flwk_substitution *s, flwk_node *node) {
    const flwk_draft *draft = ((const bounder *)s)->draft;
    if (node->op == FLWK_OP_CALL) {
        return flwk_substitute(s, node->inlined);
    }
    if (node->op == FLWK_OP_INPUT && node->input >= FLWK_INPUT_CAMERA_RIGHT &&
        node->input <= FLWK_INPUT_HANDEDNESS) {
        return flwk_unknown(s->graph, node->type, FLWK_UNIT);
    }
    if (node->op == FLWK_OP_ALONG_RAY) {
        return flwk_zero(s->graph, node->type);
    }
    if (node->texture && !isfinite(node->range[0].high) && node->texture->texels) {
        return any_texel(s->graph, node->texture);
    }
    if (node->op == FLWK_OP_WITHIN) {
        return flwk_apply(s->graph, FLWK_OP_CLAMP, flwk_substitute(s, node->operands[0]),
                          flwk_substitute(s, node->operands[1]),
                          flwk_substitute(s, node->operands[2]));
    }
    flwk_node *move = flwk_loosen_move(s->graph, draft->play, node);
    if (move) {
        return flwk_substitute(s, move);
    }
    if (node->op != FLWK_OP_DIVIDE) {
        return NULL;
    }
    if (node->operands[0] == draft->age && node->operands[1] == draft->births[FLWK_PROPERTY_LIFE]) {
        return flwk_unknown(s->graph, FLWK_FLOAT, FLWK_SHARE);
    }
    bool normalizes =
        node->operands[1]->op == FLWK_OP_MAX && is_length_of(node->operands[1], node->operands[0]);
    return normalizes ? flwk_unknown(s->graph, node->type, FLWK_UNIT) : NULL;
}

static flwk_node *loose(bounder *b, flwk_node *node) {
    return flwk_substitute(&b->substitution, node);
}

static flwk_node *somewhere_within(bounder *b, flwk_node *centre, flwk_node *radius) {
    flwk_graph *graph = &b->c->graph;
    return flwk_plus(graph, centre,
                     flwk_times(graph, flwk_unknown(graph, FLWK_VEC3, FLWK_UNIT), radius));
}

/* Lets a formula of the particle's place and velocity be anything that those could make it. */
static flwk_node *anywhere(bounder *b, flwk_node *node, flwk_node *position) {
    bounder blind = *b;
    blind.substitution.done = (flwk_map){0};
    flwk_replace(&blind.substitution, b->draft->clock_age, loose(b, b->draft->clock_age));
    if (position) {
        flwk_replace(&blind.substitution, b->draft->step_end, position);
    }
    return loose(&blind, node);
}

/* A surface puts a particle back on itself. Gives where one may thus start again. */
static flwk_node *pushed_by(bounder *b, flwk_node *surface, flwk_node *origin) {
    flwk_graph *graph = &b->c->graph;
    flwk_node *sides[2];
    if (flwk_split_surface(surface, sides)) {
        /* What a ball has carried off may then be buried in the other. */
        int first = flwk_ball_of(b->c, b->draft, sides[1]).centre != NULL;
        return pushed_by(b, sides[!first], pushed_by(b, sides[first], origin));
    }
    flwk_ball ball = flwk_ball_of(b->c, b->draft, surface);
    if (ball.centre && flwk_reads(graph, &FLWK_NODES(ball.centre, ball.radius), FLWK_INPUT_TIME,
                                  FLWK_INPUT_WORLD_Z)) {
        return flwk_apply(
            graph, FLWK_OP_MIX, origin,
            somewhere_within(b, anywhere(b, ball.centre, NULL), anywhere(b, ball.radius, NULL)),
            flwk_unknown(graph, FLWK_FLOAT, FLWK_SHARE));
    }
    /* A plane that does not turn pushes it one way only. */
    flwk_nodes shape =
        flwk_is_flat(b->c, b->draft, surface) ? flwk_normal_of(b->c, surface) : FLWK_NODES(surface);
    bool may_carry = flwk_reads(graph, &shape, FLWK_INPUT_TIME, FLWK_INPUT_PLAY_TIME);
    flwk_node *buried =
        flwk_binary(graph, FLWK_OP_MIN, flwk_component(graph, anywhere(b, surface, origin), 3),
                    flwk_number(graph, 0));
    return somewhere_within(b, origin,
                            may_carry ? flwk_unknown(graph, FLWK_FLOAT, FLWK_ANY_VALUE) : buried);
}

static void bound_motion(bounder *b) {
    flwk_compiler *c = b->c;
    flwk_graph *graph = &c->graph;
    flwk_draft *draft = b->draft;
    flwk_launch launch = draft->launch;
    flwk_node *life = loose(b, draft->births[FLWK_PROPERTY_LIFE]);

    flwk_node *age = flwk_times(graph, life, flwk_unknown(graph, FLWK_FLOAT, FLWK_SHARE));
    flwk_replace(&b->substitution, draft->clock_age, age);
    flwk_replace(&b->substitution, draft->age, age);
    flwk_node *origin = loose(b, launch.origin), *velocity = loose(b, launch.velocity),
              *push = loose(b, launch.gravity), *drag = loose(b, launch.drag);
    if (draft->force) {
        push = flwk_plus(graph, push, anywhere(b, draft->force, NULL));
    }
    flwk_node *share = flwk_unknown(graph, FLWK_FLOAT, FLWK_SHARE);
    if (draft->surface) {
        /* A bounce can turn all of its speed any way. */
        flwk_node *zero = flwk_number(graph, 0);
        velocity = somewhere_within(b, zero, FLWK_STD(c, b->scope, "length", velocity));
        push = somewhere_within(b, zero, FLWK_STD(c, b->scope, "length", push));
        origin = draft->bounce->range[0].high <= 1 ? pushed_by(b, draft->surface, origin)
                                                   : flwk_unknown(graph, FLWK_VEC3, FLWK_ANY_VALUE);
    }
    flwk_replace(&b->substitution, draft->unmoved,
                 FLWK_STD(c, b->scope, "_any_place", origin, velocity, push, drag, life, share));
    flwk_replace(&b->substitution, draft->motion,
                 FLWK_STD(c, b->scope, "_any_velocity", velocity, push, drag, life, share));
    if (draft->path) {
        flwk_replace(&b->substitution, draft->position, loose(b, draft->path));
    }
}

static bounder *bounder_of(flwk_compiler *c, flwk_draft *draft) {
    if (draft->loosening) {
        return (bounder *)draft->loosening;
    }
    bounder *b = FLWK_NEW(c->arena, bounder);
    *b = (bounder){{.graph = &c->graph, .replace = loosen},
                   c,
                   draft,
                   flwk_block_scope(c, draft, FLWK_PHASE_FRAME)};
    draft->loosening = &b->substitution;
    for (size_t i = 0; i < draft->heirlooms.count; i++) {
        const flwk_state *heirloom = &draft->heirlooms.items[i];
        if (!flwk_is_constant(heirloom->stored)) {
            flwk_replace(&b->substitution, heirloom->stored,
                         loose(bounder_of(c, draft->parent), heirloom->initial));
        }
    }
    if (flwk_is_emitter(draft)) {
        bound_motion(b);
    }
    return b;
}

/* ---- The program ---- */

static bool may_be_filled_in(const flwk_node *node) {
    return flwk_is_clock(node->input) ||
           (node->input >= FLWK_INPUT_PARAM && node->input <= FLWK_INPUT_AXES_Z);
}

/* The inputs that the world fills in, and the largest parts that read none of them. */
static flwk_nodes find_givens(flwk_compiler *c, const flwk_nodes *outputs) {
    flwk_nodes all = flwk_find_all(&c->graph, outputs), givens = {0};
    flwk_map varies = {0}, given = {0};
    for (size_t i = 0; i < all.count; i++) {
        flwk_node *node = all.items[i];
        bool is_input = node->op == FLWK_OP_INPUT && may_be_filled_in(node),
             reads_one = node->op == FLWK_OP_CONSTRUCT || node->op == FLWK_OP_SWIZZLE ||
                         node->op == FLWK_OP_CALL;
        for (int j = 0; j < node->operand_count; j++) {
            reads_one |= flwk_map_get(&varies, flwk_hash_pointer(node->operands[j])) != NULL;
        }
        if (is_input) {
            FLWK_PUSH(c->arena, givens, node);
        }
        if (is_input || (reads_one && !node->texture)) {
            flwk_map_add(c->arena, &varies, flwk_hash_pointer(node));
        }
    }
    for (size_t i = 0; i < all.count + outputs->count; i++) {
        const flwk_node *reader = i < all.count ? all.items[i] : NULL;
        flwk_node *const *read = !reader           ? &outputs->items[i - all.count]
                                 : reader->inlined ? &reader->inlined
                                                   : reader->operands;
        int count = !reader || reader->inlined                         ? 1
                    : flwk_map_get(&varies, flwk_hash_pointer(reader)) ? reader->operand_count
                                                                       : 0;
        for (int j = 0; j < count; j++) {
            uint64_t key = flwk_hash_pointer(read[j]);
            if (!flwk_is_constant(read[j]) && !flwk_map_get(&varies, key) &&
                flwk_map_add(c->arena, &given, key)) {
                FLWK_PUSH(c->arena, givens, read[j]);
            }
        }
    }
    return givens;
}

void flwk_compile_bounds(flwk_compiler *c, flwk_draft *draft) {
    flwk_block *block = draft->block;
    if (block->kind == FLWK_BLOCK_LAYER) {
        return;
    }
    flwk_graph *graph = &c->graph;
    bounder *b = bounder_of(c, draft);
    flwk_node *zero = flwk_zero(graph, FLWK_VEC3), *centre = loose(b, draft->hull.centre);
    if (draft->facing) {
        centre = somewhere_within(b, zero, FLWK_STD(c, b->scope, "length", centre));
    }
    flwk_node *margin = somewhere_within(b, zero, loose(b, draft->hull.radius));
    flwk_replace(&b->substitution, draft->hull.point, flwk_plus(graph, centre, margin));
    flwk_node *box = flwk_plus(graph, loose(b, draft->hull.point), loose(b, draft->hull.displace));
    if (!block->emitter.in_world) {
        box = loose(b, flwk_to_main_space(c, draft->play, box, 1));
        margin = loose(b, flwk_to_main_space(c, draft->play, margin, 0));
    }
    flwk_nodes outputs = FLWK_NODES(box, margin);
    block->bounds.inputs = find_givens(c, &outputs);
    block->bounds.program = flwk_make_program(c, FLWK_DOUBLES, &block->bounds.inputs, &outputs);
    for (size_t i = 0; i < block->bounds.inputs.count; i++) {
        const flwk_node *node = block->bounds.inputs.items[i];
        bool is_input = node->op == FLWK_OP_INPUT;
        c->effect->bounds_follow_transform |=
            is_input && node->input >= FLWK_INPUT_LOCAL_X && node->input <= FLWK_INPUT_WORLD_Z;
        if (is_input && node->input == FLWK_INPUT_PARAM) {
            c->effect->bounding_params[node->number / 64] |= (uint64_t)1 << node->number % 64;
        }
    }
}
