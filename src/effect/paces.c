#include "effect/paces.h"

#include "base/hash.h"

#define NUDGE_SECONDS ((double)FLWK_NUDGE / FLWK_TICKS_PER_SECOND)

static flwk_node *a_moment_later(flwk_substitution *s, flwk_node *node) {
    bool is_hosts = node->input >= FLWK_INPUT_PARAM && node->input <= FLWK_INPUT_WORLD_Z;
    bool moves = node->op == FLWK_OP_INPUT && (flwk_is_clock(node->input) || is_hosts);
    return moves ? flwk_input_like(s->graph, node, node->rate, true) : NULL;
}

flwk_node *flwk_move_of(flwk_graph *graph, flwk_node *place) {
    flwk_node *next =
        flwk_substitute(&(flwk_substitution){.graph = graph, .replace = a_moment_later}, place);
    return next == place ? flwk_zero(graph, place->type) : flwk_minus(graph, next, place);
}

/* ---- The same by the chain rule ---- */

typedef struct chain {
    flwk_graph *graph;
    const flwk_play *play;
    flwk_map moves;
} chain;

static flwk_node *up_to(const chain *c, flwk_range range, flwk_node *move) {
    return flwk_times(c->graph, flwk_unknown(c->graph, FLWK_FLOAT, range), move);
}

static flwk_node *one_of(const chain *c, flwk_node *a, flwk_node *b) {
    return flwk_apply(c->graph, FLWK_OP_MIX, a, b, flwk_unknown(c->graph, FLWK_FLOAT, FLWK_SHARE));
}

/* Another clock than the file's own runs faster where a `time_scale` slows the file. */
static flwk_node *move_of_clock(const chain *c, const flwk_node *clock) {
    double most = NUDGE_SECONDS;
    bool is_own = clock->input == FLWK_INPUT_TIME && clock->number == c->play->timeline->depth;
    for (const flwk_play *play = c->play; play && !is_own; play = play->parent) {
        const flwk_time_scale *scale = play->timeline->scale;
        most /= scale ? fmin(scale->range.low, 1) : 1;
    }
    return flwk_unknown(c->graph, FLWK_FLOAT, (flwk_range){0, most});
}

static flwk_node *move_by_rule(chain *c, flwk_node *node);

static flwk_node *through_operation(chain *c, flwk_node *node, flwk_node **moves) {
    flwk_graph *graph = c->graph;
    flwk_node *const *of = node->operands;
    switch (node->op) {
    case FLWK_OP_NEGATE:
    case FLWK_OP_ADD:
    case FLWK_OP_SUBTRACT:
    case FLWK_OP_CONSTRUCT:
    case FLWK_OP_SWIZZLE: return flwk_with_operands(graph, node, moves);
    case FLWK_OP_MULTIPLY:
        return flwk_plus(graph, flwk_times(graph, moves[0], of[1]),
                         flwk_times(graph, of[0], moves[1]));
    case FLWK_OP_DOT:
        return flwk_plus(graph, flwk_dot(graph, moves[0], of[1]), flwk_dot(graph, of[0], moves[1]));
    case FLWK_OP_DIVIDE:
        return flwk_over(graph, flwk_minus(graph, moves[0], flwk_times(graph, node, moves[1])),
                         of[1]);
    case FLWK_OP_MIX:
        return flwk_plus(graph, flwk_apply(graph, FLWK_OP_MIX, moves[0], moves[1], of[2]),
                         flwk_times(graph, flwk_minus(graph, of[1], of[0]), moves[2]));
    case FLWK_OP_SMOOTHSTEP:
        return up_to(c, (flwk_range){0, 1.5},
                     move_by_rule(c, flwk_over(graph, flwk_minus(graph, of[2], of[0]),
                                               flwk_minus(graph, of[1], of[0]))));
    case FLWK_OP_MIN:
    case FLWK_OP_MAX: return one_of(c, moves[0], moves[1]);
    case FLWK_OP_CLAMP:
    case FLWK_OP_WITHIN: return one_of(c, moves[0], one_of(c, moves[1], moves[2]));
    case FLWK_OP_SELECT: return one_of(c, moves[1], moves[2]);
    case FLWK_OP_ABS:
    case FLWK_OP_SIN:
    case FLWK_OP_COS:
    case FLWK_OP_WAVE: return up_to(c, FLWK_UNIT, moves[0]);
    case FLWK_OP_FRACT: return moves[0];
    case FLWK_OP_MOD:
        return flwk_minus(
            graph, moves[0],
            flwk_times(graph, moves[1],
                       flwk_unary(graph, FLWK_OP_FLOOR, flwk_over(graph, of[0], of[1]))));
    case FLWK_OP_SQRT: return flwk_over(graph, moves[0], flwk_plus(graph, node, node));
    case FLWK_OP_EXP: return flwk_times(graph, node, moves[0]);
    case FLWK_OP_LOG: return flwk_over(graph, moves[0], of[0]);
    case FLWK_OP_POW: {
        flwk_node *lower =
            flwk_binary(graph, FLWK_OP_POW, of[0], flwk_minus(graph, of[1], flwk_number(graph, 1)));
        return flwk_plus(graph, flwk_times(graph, flwk_times(graph, of[1], lower), moves[0]),
                         flwk_times(graph,
                                    flwk_times(graph, node, flwk_unary(graph, FLWK_OP_LOG, of[0])),
                                    moves[1]));
    }
    case FLWK_OP_SIGN:
    case FLWK_OP_FLOOR:
    case FLWK_OP_CEIL:
    case FLWK_OP_STEP:
    case FLWK_OP_HASH:
    case FLWK_OP_TEXEL: return flwk_number(graph, 0);
    default: return flwk_unknown(graph, node->type, FLWK_ANY_VALUE);
    }
}

static flwk_node *move_afresh(chain *c, flwk_node *node) {
    if (node->type == FLWK_BOOL || flwk_is_constant(node) || c->graph->too_large) {
        return flwk_number(c->graph, 0);
    }
    if (node->op == FLWK_OP_INPUT) {
        return flwk_is_clock(node->input) ? move_of_clock(c, node) : flwk_move_of(c->graph, node);
    }
    if (node->op == FLWK_OP_CALL) {
        return move_by_rule(c, node->inlined);
    }
    flwk_node *moves[4] = {0};
    bool is_still = true;
    for (int i = 0; i < node->operand_count; i++) {
        moves[i] = move_by_rule(c, node->operands[i]);
        is_still &= flwk_equals(moves[i], 0);
    }
    return is_still ? flwk_number(c->graph, 0) : through_operation(c, node, moves);
}

static flwk_node *move_by_rule(chain *c, flwk_node *node) {
    flwk_node *move = flwk_map_get(&c->moves, flwk_hash_pointer(node));
    if (!move) {
        move = move_afresh(c, node);
        move = node->type > FLWK_FLOAT ? flwk_broadcast(c->graph, move, node->type) : move;
        flwk_map_put(c->graph->arena, &c->moves, flwk_hash_pointer(node), move);
    }
    return move;
}

flwk_node *flwk_loosen_move(flwk_graph *graph, const flwk_play *play, flwk_node *node) {
    if (node->op != FLWK_OP_SUBTRACT || node->rate != FLWK_RATE_BIRTH_CLOCK ||
        node->type != FLWK_VEC3 || node->operands[0]->op != node->operands[1]->op ||
        node->operands[1]->op == FLWK_OP_INPUT || flwk_move_of(graph, node->operands[1]) != node) {
        return NULL;
    }
    return move_by_rule(&(chain){.graph = graph, .play = play}, node->operands[1]);
}
