/* A GPU picks a mipmap by how far `uv` moves from one pixel to the next. Where fract or atan makes
 * it jump, that draws a blurred line. So such a uv is worked out again for the next pixel, as it
 * would be if it ran on without the jump. */
#include "graph/levels.h"

#include "base/hash.h"

/* The node in the next pixel along a slope's axis: itself where it is flat but for jumps, and NULL
 * where it has no jumps. */
static flwk_node *past_jumps(flwk_graph *graph, flwk_node *node, flwk_op slope);

static flwk_node *next_to(flwk_graph *graph, flwk_node *node, flwk_op slope) {
    flwk_node *next = past_jumps(graph, node, slope);
    return next ? next : flwk_plus(graph, node, flwk_unary(graph, slope, node));
}

static flwk_node *turn_to_next(flwk_graph *graph, const flwk_node *angle, flwk_op slope) {
    flwk_node *y = angle->operands[0], *next_y = next_to(graph, y, slope);
    flwk_node *x = angle->operands[1], *next_x = next_to(graph, x, slope);
    flwk_node *sine = flwk_minus(graph, flwk_times(graph, x, next_y), flwk_times(graph, y, next_x));
    flwk_node *cosine =
        flwk_plus(graph, flwk_times(graph, x, next_x), flwk_times(graph, y, next_y));
    return flwk_binary(graph, FLWK_OP_ATAN2, sine,
                       flwk_plus(graph, cosine, flwk_number(graph, 1e-30)));
}

/* Noise jumps from cell to cell inside, but its last step, a mix or a min, joins the cells up.
 * Working it out twice more would be dear, and change nothing. */
static bool joins_cells(flwk_graph *graph, const flwk_node *node, flwk_op slope) {
    flwk_node *const *operands = node->operands;
    if (node->op == FLWK_OP_MIX) {
        flwk_node *amount = past_jumps(graph, operands[2], slope);
        return amount && amount != operands[2] && operands[0]->rate == FLWK_RATE_PIXEL;
    }
    return node->op == FLWK_OP_MIN && operands[0]->rate == operands[1]->rate;
}

static flwk_node *through_operands(flwk_graph *graph, flwk_node *node, flwk_op slope) {
    bool flat = node->operand_count > 0, jumps = false;
    for (int i = 0; i < node->operand_count; i++) {
        flwk_node *operand = node->operands[i], *next = past_jumps(graph, operand, slope);
        flat &= next == operand;
        jumps |= next && operand->rate == FLWK_RATE_PIXEL;
    }
    if (flat || !jumps || node->texture || joins_cells(graph, node, slope)) {
        return flat ? node : NULL;
    }
    flwk_node *next[4] = {0};
    for (int i = 0; i < node->operand_count; i++) {
        next[i] = next_to(graph, node->operands[i], slope);
    }
    return flwk_with_operands(graph, node, next);
}

static flwk_node *past_jumps_afresh(flwk_graph *graph, flwk_node *node, flwk_op slope) {
    flwk_node *const *operands = node->operands;
    switch (node->op) {
    case FLWK_OP_INTERPOLATE:
    case FLWK_OP_SLOPE_X:
    case FLWK_OP_SLOPE_Y: return NULL;
    case FLWK_OP_FLOOR:
    case FLWK_OP_CEIL:
    case FLWK_OP_SIGN:
    case FLWK_OP_STEP:
    case FLWK_OP_HASH: return node;
    case FLWK_OP_FRACT:
    case FLWK_OP_MOD:
        return flwk_plus(graph, node,
                         flwk_minus(graph, next_to(graph, operands[0], slope), operands[0]));
    case FLWK_OP_ATAN2: return flwk_plus(graph, node, turn_to_next(graph, node, slope));
    case FLWK_OP_CALL: {
        flwk_node *next = past_jumps(graph, node->inlined, slope);
        return next == node->inlined ? node : next;
    }
    default: return through_operands(graph, node, slope);
    }
}

static flwk_node *past_jumps(flwk_graph *graph, flwk_node *node, flwk_op slope) {
    if (node->rate < FLWK_RATE_PIXEL || node->type == FLWK_BOOL) {
        return node;
    }
    uint64_t key = flwk_hash_add(flwk_hash_pointer(node), slope);
    flwk_node *const *known = flwk_map_get(&graph->shared, key);
    if (known) {
        return *known;
    }
    flwk_node *next = past_jumps_afresh(graph, node, slope);
    flwk_map_put(graph->arena, &graph->shared, key,
                 flwk_arena_copy(graph->arena, &next, sizeof(flwk_node *)));
    return next;
}

flwk_node *flwk_mipmap_level(flwk_graph *graph, const flwk_texture *texture, flwk_node *uv) {
    if (!texture->mipmaps || past_jumps(graph, uv, FLWK_OP_SLOPE_X) == uv) {
        return flwk_number(graph, 0);
    }
    flwk_node *size = flwk_texture_size(graph, texture);
    flwk_node *squared = flwk_number(graph, 1);
    for (flwk_op slope = FLWK_OP_SLOPE_X; slope <= FLWK_OP_SLOPE_Y; slope++) {
        flwk_node *next = past_jumps(graph, uv, slope);
        flwk_node *texels = flwk_times(
            graph, next ? flwk_minus(graph, next, uv) : flwk_unary(graph, slope, uv), size);
        squared = flwk_binary(graph, FLWK_OP_MAX, flwk_dot(graph, texels, texels), squared);
    }
    flwk_node *level = flwk_times(graph, flwk_unary(graph, FLWK_OP_LOG, squared),
                                  flwk_number(graph, 0.5 / log(2)));
    return flwk_label(flwk_apply(graph, FLWK_OP_CLAMP, level, flwk_number(graph, 0),
                                 flwk_number(graph, texture->mipmaps)),
                      "level");
}

/* Reading along one row or column is a lookup in a ramp, and must not meet the ramps beside it. */
static bool is_lookup(const flwk_texture *texture, flwk_node *uv) {
    uv = uv->inlined ? uv->inlined : uv;
    return (texture->width > 1 && flwk_trace(uv, 0).node->rate < FLWK_RATE_PIXEL) ||
           (texture->height > 1 && flwk_trace(uv, 1).node->rate < FLWK_RATE_PIXEL);
}

flwk_node *flwk_with_level(flwk_graph *graph, const flwk_texture *texture, flwk_node *uv) {
    if (!texture->mipmaps || uv->rate < FLWK_RATE_PIXEL) {
        return uv;
    }
    bool lookup = is_lookup(texture, uv);
    /* Some shaders filter 16 bits for themselves, and so need to be told. */
    if (!lookup && texture->format != FLWK_TEXELS_16 && !past_jumps(graph, uv, FLWK_OP_SLOPE_X)) {
        return uv;
    }
    flwk_node *level = lookup ? flwk_number(graph, 0) : flwk_mipmap_level(graph, texture, uv);
    return flwk_construct(graph, FLWK_VEC3, (flwk_node *[]){uv, level}, 2);
}
