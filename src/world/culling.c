/* What a camera can see of an instance: whether any of it, where on the screen, and how large. */
#include "world/world.h"

bool flwk_may_be_seen(const flwk_lens *lens, flwk_actor *actor) {
    const flwk_box *box = flwk_host_box(actor);
    if (!actor->is_bounded || flwk_is_empty_box(box)) {
        return !actor->is_bounded;
    }
    typedef int64_t two_masks __attribute__((vector_size(16)));
    two_masks outside = {0};
    for (int i = 0; i < FLWK_SIDE_PAIRS; i++) {
        const flwk_terms *terms = lens->sides[i];
        flwk_two farthest = terms[3].rising + terms[3].falling;
        for (int j = 0; j < 3; j++) {
            farthest += terms[j].rising * box->sides[j].high + terms[j].falling * box->sides[j].low;
        }
        outside |= farthest < 0;
    }
    return !(outside[0] | outside[1]);
}

static uint8_t cell_of(double clip) {
    return (uint8_t)fmin(fmax((clip + 1) / 2 * FLWK_SCREEN_CELLS, 0), FLWK_SCREEN_CELLS - 1);
}

flwk_cells flwk_cells_of(const flwk_lens *lens, flwk_actor *actor) {
    const flwk_box *box = flwk_host_box(actor);
    flwk_range w = flwk_along(lens->to_clip[3], box);
    flwk_cells cells = FLWK_ALL_CELLS;
    for (int i = 0; actor->is_bounded && w.low > 0 && i < 2; i++) {
        flwk_range clip = flwk_along(lens->to_clip[i], box);
        cells.first[i] = cell_of(clip.low / (clip.low < 0 ? w.low : w.high));
        cells.last[i] = cell_of(clip.high / (clip.high > 0 ? w.low : w.high));
    }
    return cells;
}

static double largest_radius(const flwk_run *run, const flwk_block *block) {
    flwk_stream *stream = flwk_stream_of(run, block);
    if (stream->radius_as_of != run->actor->boundings) {
        flwk_box boxes[2];
        flwk_bound_block(run->actor, block, NULL, boxes);
        const flwk_range *margin = boxes[1].sides;
        double side = fmax(margin[0].high, fmax(margin[1].high, margin[2].high));
        /* A play's transform may have turned the longest way toward a corner. */
        stream->radius = block->timeline->depth > 0 ? side * sqrt(3) : side;
        stream->radius_as_of = run->actor->boundings;
    }
    return stream->radius;
}

float flwk_widest_particle(const flwk_lens *lens, const flwk_run *run, const flwk_block *block) {
    flwk_actor *actor = run->actor;
    const flwk_box *box = flwk_host_box(actor);
    double nearest = lens->perspective == 0 ? lens->to_clip[3][3]
                     : actor->is_bounded    ? flwk_along(lens->to_clip[3], box).low
                                            : 0,
           pixels = 0;
    for (int i = 0; i < 2; i++) {
        double row[4];
        flwk_carry_row(lens->to_clip[i],
                       block->emitter.in_world ? &actor->world->to_host : &actor->to_world, row);
        pixels = fmax(pixels, sqrt(row[0] * row[0] + row[1] * row[1] + row[2] * row[2]) *
                                  lens->resolution[i]);
    }
    double widest = largest_radius(run, block) * pixels / nearest;
    return nearest > 0 && widest < 1e9 ? (float)widest : INFINITY;
}
