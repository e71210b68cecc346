/* Finds what each instance has to draw. */
#include "world/world.h"

/* An emitter that may hold this many has the width of its particles bounded. */
enum { CROWD = 1000 };

/* Leaves out what the camera cannot see, and has the rest catch up. */
static void choose_shown(flwk_world *world, const flwk_lens *lens) {
    const size_t count = world->playing.count;
    flwk_actor *const *actors = world->playing.items;
    const bool culls = !world->desc.never_culls,
               gathers = culls && count > 1 &&
                         (actors[0]->effect != actors[count - 1]->effect ||
                          actors[0]->effect->blocks.count > 1);
    flwk_shown *shown = world->shown.items;
    size_t behind = 0;
    for (size_t i = 0; i < count; i++) {
        flwk_actor *actor = actors[i];
        if (culls && !flwk_may_be_seen(lens, actor)) {
            actor->unseen = true;
            continue;
        }
        actor->seen = true;
        *shown++ = (flwk_shown){.actor = actor,
                                .place = actor->place,
                                .cells = gathers ? flwk_cells_of(lens, actor) : FLWK_ALL_CELLS};
        if (flwk_is_behind(actor)) {
            flwk_settle(actor);
            world->waking.items[behind++] = actor;
        }
    }
    world->shown.count = (size_t)(shown - world->shown.items);
    flwk_update_births(world, world->waking.items, behind);
}

static int copies_to_draw(const flwk_run *run, const flwk_block *block) {
    if (block->kind == FLWK_BLOCK_EMITTER) {
        return flwk_held(flwk_stream_of(run, block)) > 0;
    }
    flwk_ticks now = flwk_file_ticks(run->timeline, run->clock);
    return now >= block->start && now < block->end && run->cutoff == FLWK_NEVER ? block->copies : 0;
}

static bool add_copies(flwk_world *world, const flwk_lens *lens, flwk_part part, size_t *rows) {
    const flwk_block *block = part.block;
    int copies = copies_to_draw(part.run, block);
    if (!FLWK_ROOM(world, world->parts, world->parts.count + (size_t)copies)) {
        return false;
    }
    part.widest = copies > 0 && block->emitter.most_alive >= CROWD
                      ? flwk_widest_particle(lens, part.run, block)
                      : INFINITY;
    for (; part.copy < copies; part.copy++) {
        part.row = (int32_t)*rows;
        *rows += (size_t)flwk_texels_for(block->row_floats);
        world->parts.items[world->parts.count++] = part;
    }
    return true;
}

bool flwk_add_parts(flwk_world *world, const flwk_lens *lens) {
    if (!FLWK_ROOM(world, world->shown, world->playing.count + 1)) {
        return false;
    }
    choose_shown(world, lens);
    size_t rows = 0;
    for (uint32_t place = 0; place < world->shown.count; place++) {
        flwk_shown *shown = &world->shown.items[place];
        const flwk_effect *effect = shown->actor->effect;
        shown->first_part = (uint32_t)world->parts.count;
        for (size_t i = 0; i < effect->blocks.count; i++) {
            const flwk_block *block = effect->blocks.items[i];
            flwk_runs runs = flwk_runs_of(shown->actor, block->timeline);
            for (size_t j = 0; j < runs.count; j++) {
                if (!add_copies(world, lens,
                                (flwk_part){.block = block, .run = runs.items[j], .place = place},
                                &rows)) {
                    return false;
                }
            }
        }
        shown->end_part = (uint32_t)world->parts.count;
    }
    if (!FLWK_ROOM(world, world->list.rows, rows + 1)) {
        return false;
    }
    world->list.rows.count = rows;
    return true;
}
