#include "effect/colliders.h"

#include "effect/expressions.h"

static flwk_node *inlined(flwk_node *node) {
    while (node->op == FLWK_OP_CALL) {
        node = node->inlined;
    }
    return node;
}

/* The node that computes one component, through any negation of the whole. */
static flwk_node *part_of(flwk_node *surface, int component, bool *is_negated) {
    for (*is_negated = false; inlined(surface)->op == FLWK_OP_NEGATE; *is_negated = !*is_negated) {
        surface = inlined(surface)->operands[0];
    }
    return inlined(flwk_trace(inlined(surface), component).node);
}

static bool is_distance_of(flwk_node *node, flwk_node *surface) {
    flwk_component_source given = flwk_trace(node, 0), own = flwk_trace(surface, 3);
    return given.node == own.node && given.component == own.component;
}

bool flwk_split_surface(flwk_node *surface, flwk_node *sides[2]) {
    const flwk_node *choice = inlined(surface);
    if (choice->op != FLWK_OP_SELECT || choice->operands[0]->op != FLWK_OP_LESS) {
        return false;
    }
    bool is_either = true;
    for (int i = 0; i < 2; i++) {
        sides[i] = choice->operands[1 + i];
        is_either = is_either && sides[i]->type == FLWK_VEC4 &&
                    is_distance_of(choice->operands[0]->operands[i], sides[i]);
    }
    return is_either;
}

flwk_nodes flwk_normal_of(flwk_compiler *c, flwk_node *surface) {
    flwk_nodes parts = {0};
    for (int i = 0; i < 3; i++) {
        bool is_negated;
        FLWK_PUSH(c->arena, parts, part_of(surface, i, &is_negated));
    }
    return parts;
}

static bool follows_particle(flwk_compiler *c, const flwk_draft *draft, const flwk_nodes *roots) {
    flwk_nodes all = flwk_find_all(&c->graph, roots);
    bool found = false;
    for (size_t i = 0; i < all.count; i++) {
        found |= all.items[i] == draft->step_end;
    }
    return found;
}

bool flwk_is_flat(flwk_compiler *c, const flwk_draft *draft, flwk_node *surface) {
    flwk_nodes normal = flwk_normal_of(c, surface);
    return !follows_particle(c, draft, &normal);
}

/* Its distance is length(position - centre) - radius. */
flwk_ball flwk_ball_of(flwk_compiler *c, const flwk_draft *draft, flwk_node *surface) {
    flwk_ball ball = {0};
    flwk_node *distance = part_of(surface, 3, &ball.is_hollow);
    if (distance->op != FLWK_OP_SUBTRACT || inlined(distance->operands[0])->op != FLWK_OP_SQRT) {
        return ball;
    }
    const flwk_node *square = inlined(distance->operands[0])->operands[0];
    if (square->op != FLWK_OP_DOT || square->operands[0] != square->operands[1]) {
        return ball;
    }
    flwk_node *arm = square->operands[0],
              *centre = arm == draft->step_end ? flwk_number(&c->graph, 0)
                        : arm->op == FLWK_OP_SUBTRACT && arm->operands[0] == draft->step_end
                            ? arm->operands[1]
                            : NULL;
    ball.radius = distance->operands[1];
    ball.centre =
        centre && !follows_particle(c, draft, &FLWK_NODES(centre, ball.radius)) ? centre : NULL;
    return ball;
}

static flwk_node *surface_at(flwk_compiler *c, const flwk_draft *draft, flwk_node *surface,
                             flwk_node *start, flwk_node *way, flwk_node *share) {
    flwk_substitution moved = {.graph = &c->graph};
    flwk_replace(&moved, draft->step_end,
                 flwk_plus(&c->graph, start, flwk_times(&c->graph, way, share)));
    return flwk_substitute(&moved, surface);
}

flwk_node *flwk_sweep(flwk_compiler *c, flwk_scope *scope, const flwk_draft *draft,
                      flwk_node *surface, flwk_node *start) {
    flwk_node *sides[2];
    if (flwk_split_surface(surface, sides)) {
        flwk_node *first = flwk_sweep(c, scope, draft, sides[0], start);
        return FLWK_STD(c, scope, "either", first, flwk_sweep(c, scope, draft, sides[1], start));
    }
    /* Nothing passes through these, so the step's end tells all. */
    flwk_ball ball = flwk_ball_of(c, draft, surface);
    if ((ball.centre && ball.is_hollow) || flwk_is_flat(c, draft, surface)) {
        return surface;
    }
    flwk_node *way = flwk_minus(&c->graph, draft->step_end, start);
    if (ball.centre) {
        return FLWK_STD(c, scope, "_ball_met", flwk_minus(&c->graph, start, ball.centre),
                        ball.radius, way, surface);
    }
    flwk_node *at_start = surface_at(c, draft, surface, start, way, flwk_number(&c->graph, 0)),
              *early = FLWK_STD(c, scope, "_short_of_surface", at_start, way),
              *before = surface_at(c, draft, surface, start, way, early),
              *late = FLWK_STD(c, scope, "_past_surface", before, way, early),
              *after = surface_at(c, draft, surface, start, way, late);
    return FLWK_STD(c, scope, "_solid_met", at_start, before, after, way, early, late, surface);
}
