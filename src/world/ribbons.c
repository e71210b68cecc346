/* Threads an emitter's live particles into ribbons, newest first, and finds which way each runs. */
#include "world/tray.h"

/* Tells the ribbons of one stream apart. The older comes first, in every cycle of a loop alike. */
static uint32_t strand_key(const flwk_run *run, const flwk_life *life) {
    const flwk_timeline *timeline = run->timeline;
    uint64_t cycle =
        timeline->loops ? (uint64_t)flwk_periods_in(run->clock, timeline->duration) : 0;
    return (uint32_t)((life->index >> FLWK_CYCLE_SHIFT) - cycle - 1) << 24 |
           (uint32_t)(life->index >> FLWK_PARENT_SHIFT & FLWK_CHILD_NUMBER);
}

/* Whether emission never paused between two births. */
static bool are_joined(const flwk_block *block, const flwk_life *older, const flwk_life *newer) {
    const flwk_timeline *timeline = block->timeline;
    if (block->emitter.descent.parent && (older->index ^ newer->index) >> FLWK_PARENT_SHIFT) {
        return false;
    }
    if (block->emitter.only_bursts) {
        return older->birth == newer->birth;
    }
    return block->emitter.descent.parent || !timeline->loops ||
           block->end - block->start == timeline->duration ||
           flwk_periods_in(older->birth, timeline->duration) ==
               flwk_periods_in(newer->birth, timeline->duration);
}

static size_t find_knots(flwk_world *world, const flwk_part *part) {
    const flwk_block *block = part->block;
    const flwk_stream *stream = flwk_stream_of(part->run, block);
    const flwk_program *program = &block->emitter.path;
    size_t count = 0;
    flwk_tray tray;
    flwk_open_tray(&tray, world->workers, block);
    for (uint64_t birth = stream->oldest; birth < stream->next;) {
        int lanes = flwk_run_on_ring(&tray, program, part->run, birth, part->row);
        for (int lane = 0; lane < lanes; lane++, birth++) {
            flwk_knot *knot = &world->knots.items[count];
            knot->life = &stream->lives[flwk_slot_of(stream, birth)];
            knot->record = (int32_t)flwk_record_of(stream, block, birth);
            for (int i = 0; i < 3; i++) {
                knot->position[i] = flwk_floats(tray.worker->registers, program->outputs[i])[lane];
            }
            world->knot_order.items[count] = (flwk_sort_entry){
                block->emitter.descent.parent ? strand_key(part->run, knot->life) : 0,
                (uint32_t)count};
            count += stream->deaths[flwk_slot_of(stream, birth)] > part->run->clock;
        }
    }
    return count;
}

/* `strand` is oldest first. One more item than it has knots breaks the chain. */
static void thread(flwk_world *world, const flwk_part *part, const flwk_sort_entry *strand,
                   size_t count, flwk_item *items) {
    const flwk_knot *knots = world->knots.items;
    for (size_t i = count; i-- > 0;) {
        const flwk_knot *knot = &knots[strand[i].value],
                        *older = &knots[strand[i > 0 ? i - 1 : i].value],
                        *newer = &knots[strand[i + 1 < count ? i + 1 : i].value];
        float *values = world->births.texels.items[knot->record].values;
        for (int j = 0; j < 3; j++) {
            float way = older->position[j] - newer->position[j];
            values[j] = isfinite(way) ? way : 0;
        }
        values[3] = count > 1 ? (float)(count - 1 - i) / (float)(count - 1) : 0;
        flwk_store_mark(&world->births, (flwk_extent){(size_t)knot->record, 1});
        *items++ = (flwk_item){knot->record, part->row};
    }
    *items = (flwk_item){0, -1};
}

bool flwk_draw_ribbons(flwk_world *world, const flwk_part *part) {
    const flwk_stream *stream = flwk_stream_of(part->run, part->block);
    size_t most = flwk_held(stream);
    if (!FLWK_ROOM(world, world->knots, most) || !FLWK_ROOM(world, world->knot_order, 2 * most)) {
        return false;
    }
    size_t count = find_knots(world, part);
    const flwk_sort_entry *order =
        flwk_sort(world->knot_order.items, world->knot_order.items + most, count);
    const flwk_knot *knots = world->knots.items;
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1;
             end < count && are_joined(part->block, knots[order[end - 1].value].life,
                                       knots[order[end].value].life);) {
            end++;
        }
        flwk_item *items = flwk_add_items(world, part, end - first + 1);
        if (!items) {
            return false;
        }
        thread(world, part, order + first, end - first, items);
    }
    return true;
}
