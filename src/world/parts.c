/* Finds what each instance has to draw. */
#include "world/world.h"

/* An emitter that may hold this many has the width of its particles bounded. */
enum { CROWD = 1000 };

static int copies_to_draw(const flwk_run *run, const flwk_block *block) {
    if (block->kind == FLWK_BLOCK_EMITTER) {
        return flwk_held(flwk_stream_of(run, block)) > 0;
    }
    flwk_ticks now = flwk_file_ticks(run->timeline, run->clock);
    return now >= block->start && now < block->end && run->cutoff == FLWK_NEVER ? block->copies : 0;
}

static inline bool add_copies(flwk_world *world, const flwk_lens *lens, const flwk_block *block,
                              const flwk_run *run, uint32_t place) {
    const size_t copies = (size_t)copies_to_draw(run, block), first = world->parts.count,
                 first_row = world->list.rows.count,
                 texels = (size_t)flwk_texels_for(block->row_floats);
    if (!FLWK_ROOM(world, world->parts, first + copies)) {
        return false;
    }
    float widest = block->emitter.most_alive >= CROWD && copies > 0
                       ? flwk_widest_particle(lens, run, block)
                       : INFINITY;
    for (size_t copy = 0; copy < copies; copy++) {
        world->parts.items[first + copy] = (flwk_part){
            block, run, place, (int32_t)copy, (int32_t)(first_row + copy * texels), 0, widest};
    }
    world->parts.count = first + copies;
    world->list.rows.count = first_row + copies * texels;
    return true;
}

static inline bool add_instance(flwk_world *world, const flwk_lens *lens, uint32_t place) {
    flwk_shown *shown = &world->shown.items[place];
    const flwk_actor *actor = shown->actor;
    shown->first_part = (uint32_t)world->parts.count;
    for (size_t i = 0, count = actor->effect->blocks.count; i < count; i++) {
        const flwk_block *block = actor->effect->blocks.items[i];
        flwk_runs runs = flwk_runs_of(actor, block->timeline);
        for (size_t j = 0; j < runs.count; j++) {
            if (!add_copies(world, lens, block, runs.items[j], place)) {
                return false;
            }
        }
    }
    shown->end_part = (uint32_t)world->parts.count;
    return true;
}

/* Leaves out what the camera cannot see. Those that are behind wait, to catch up together. */
static bool choose_shown(flwk_world *world, const flwk_lens *lens, size_t *behind) {
    const size_t count = world->playing.count;
    flwk_actor *const *actors = world->playing.items;
    const bool culls = !world->desc.never_culls,
               gathers = culls && count > 1 &&
                         (actors[0]->effect != actors[count - 1]->effect ||
                          actors[0]->effect->blocks.count > 1);
    uint32_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        flwk_actor *actor = actors[i];
        if (culls && !flwk_may_be_seen(lens, actor)) {
            actor->unseen = true;
            continue;
        }
        actor->seen = true;
        world->shown.items[shown] =
            (flwk_shown){.actor = actor,
                         .place = actor->place,
                         .cells = gathers ? flwk_cells_of(lens, actor) : FLWK_ALL_CELLS};
        if (flwk_is_behind(actor)) {
            flwk_settle(actor);
            world->actor_order.items[*behind].value = shown;
            world->waking.items[(*behind)++] = actor;
        } else if (!add_instance(world, lens, shown)) {
            return false;
        }
        shown++;
    }
    world->shown.count = shown;
    return true;
}

bool flwk_add_parts(flwk_world *world, const flwk_lens *lens) {
    size_t behind = 0;
    if (!FLWK_ROOM(world, world->shown, world->playing.count) ||
        !choose_shown(world, lens, &behind)) {
        return false;
    }
    flwk_update_births(world, world->waking.items, behind);
    for (size_t i = 0; i < behind; i++) {
        if (!add_instance(world, lens, world->actor_order.items[i].value)) {
            return false;
        }
    }
    return FLWK_ROOM(world, world->list.rows, world->list.rows.count + 1);
}
