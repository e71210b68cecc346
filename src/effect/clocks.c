/* What `time`, `real_time`, `index` and randomness mean where they are read. */
#include "base/hash.h"
#include "effect/blocks.h"
#include "effect/expressions.h"

static flwk_node *clock_input(flwk_compiler *c, const flwk_context *context, flwk_input_id input,
                              const flwk_play *play, flwk_range range) {
    return flwk_numbered_input(&c->graph, input, play->timeline->depth, context->clock_rate, range);
}

static flwk_node *file_time(flwk_compiler *c, const flwk_context *context) {
    const flwk_play *play = flwk_play_of(c, context);
    /* Particles outlive the end, but none is born after it. */
    bool bounded =
        play->timeline->loops || (context->phase == FLWK_PHASE_BIRTH && !context->of_descendant);
    return clock_input(
        c, context, FLWK_INPUT_TIME, play,
        (flwk_range){0, bounded ? flwk_to_seconds(play->timeline->duration) : INFINITY});
}

flwk_node *flwk_real_time(flwk_compiler *c, const flwk_context *context) {
    const flwk_play *own = flwk_play_of(c, context);
    for (const flwk_play *play = own; play; play = play->parent) {
        if (play->module->file.properties[FLWK_PROPERTY_TIME_SCALE]) {
            return clock_input(c, context, FLWK_INPUT_REAL_TIME, own, (flwk_range){0, INFINITY});
        }
    }
    return file_time(c, context);
}

flwk_node *flwk_block_time(flwk_compiler *c, const flwk_context *context) {
    flwk_graph *graph = &c->graph;
    const flwk_draft *draft = context->draft;
    if (draft && draft->played) {
        /* It runs on past the wrap of a loop, as what it places does. */
        return clock_input(c, context, FLWK_INPUT_PLAY_TIME, draft->played,
                           (flwk_range){0, INFINITY});
    }
    flwk_node *time =
        flwk_minus(graph, file_time(c, context), flwk_number(graph, draft ? draft->start : 0));
    if (flwk_is_emitter(draft) && context->phase <= FLWK_PHASE_BIRTH && isfinite(draft->duration) &&
        !draft->parent) {
        /* This changes no value, but bounds a life or a rate that reads the time. */
        time = flwk_apply(graph, FLWK_OP_CLAMP, time, flwk_number(graph, 0),
                          flwk_number(graph, draft->duration));
    }
    return flwk_label(time, "time");
}

flwk_node *flwk_block_index(flwk_compiler *c, const flwk_context *context) {
    const flwk_draft *draft = context->draft;
    if (!draft || context->borrowed || draft->index_bound == 0) {
        return flwk_number(&c->graph, 0);
    }
    flwk_range range = {0, draft->index_bound};
    if (draft->played) {
        return clock_input(c, context, FLWK_INPUT_PLAY_INDEX, draft->played, range);
    }
    return flwk_input_node(&c->graph, FLWK_INPUT_INDEX,
                           flwk_is_emitter(draft) ? FLWK_RATE_BIRTH_CLOCK : FLWK_RATE_FRAME, range);
}

flwk_node *flwk_random(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_type type) {
    if (!flwk_may_change(c, at, span, "random",
                         "changes with the seed, unlike 'hash' and 'noise'")) {
        return NULL;
    }
    flwk_graph *graph = &c->graph;
    const flwk_context *context = at->scope->context;
    flwk_node *high, *low;
    if (flwk_is_emitter(context->draft) && context->phase >= FLWK_PHASE_BIRTH) {
        high = flwk_input_node(graph, FLWK_INPUT_KEY_HIGH, FLWK_RATE_BIRTH, FLWK_24_BITS);
        low = flwk_input_node(graph, FLWK_INPUT_KEY_LOW, FLWK_RATE_BIRTH, FLWK_24_BITS);
    } else {
        high = clock_input(c, context, FLWK_INPUT_KEY_HIGH, flwk_play_of(c, context), FLWK_24_BITS);
        low =
            flwk_is_emitter(context->draft) ? flwk_number(graph, 0) : flwk_block_index(c, context);
    }
    uint64_t site = flwk_hash_add(at->site, (uint64_t)at->draws++);
    at->scope->drew = true;
    double sites[4];
    for (int i = 0; i < 4; i++) {
        sites[i] = (double)(flwk_hash_add(site, (uint64_t)i) >> 40);
    }
    return flwk_apply(graph, FLWK_OP_HASH, low, high, flwk_constant(graph, type, sites));
}
