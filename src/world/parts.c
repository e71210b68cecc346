/* Finds what each instance has to draw. */
#include "world/world.h"

/* An emitter that may hold this many has the width of its particles bounded. */
enum { CROWD = 1000 };

typedef enum mark { UNDONE, CULLED, BEHIND, READY } mark;

/* Adds parts from `next` on. Only a job has an `end`; otherwise the array grows. */
typedef struct finder {
    flwk_world *world;
    const flwk_lens *lens;
    bool culls, gathers;
    size_t next, end;
} finder;

static flwk_held_records records_in(const flwk_stream *stream, const flwk_block *block) {
    return (flwk_held_records){
        (uint32_t)stream->address, (uint32_t)(stream->capacity * flwk_record_texels(block)),
        (uint32_t)flwk_record_of(stream, block, stream->oldest), (uint32_t)flwk_held(stream),
        (uint32_t)flwk_unbroken(stream, stream->oldest, SIZE_MAX)};
}

static inline flwk_part *new_part(finder *f, flwk_shown *shown, const flwk_block *block,
                                  const flwk_run *run) {
    if (f->next == f->end || !FLWK_ROOM(f->world, f->world->parts, f->next + 1)) {
        return NULL;
    }
    flwk_part *part = &f->world->parts.items[f->next++];
    *part =
        (flwk_part){.block = block, .run = run, .row = (int32_t)shown->rows, .widest = INFINITY};
    shown->rows += (uint32_t)flwk_texels_for(block->row_floats);
    return part;
}

static inline bool add_emitter(finder *f, flwk_shown *shown, const flwk_block *block,
                               const flwk_run *run) {
    const flwk_stream *stream = flwk_stream_of(run, block);
    if (flwk_held(stream) == 0) {
        return true;
    }
    flwk_part *part = new_part(f, shown, block, run);
    if (part) {
        part->records = records_in(stream, block);
        if (block->emitter.most_alive >= CROWD) {
            part->widest = flwk_widest_particle(f->lens, run, block);
        }
    }
    return part != NULL;
}

static bool add_copies(finder *f, flwk_shown *shown, const flwk_block *block, const flwk_run *run) {
    flwk_ticks now = flwk_file_ticks(run->timeline, run->clock);
    bool is_on = now >= block->start && now < block->end && run->cutoff == FLWK_NEVER;
    for (int copy = 0; is_on && copy < block->copies; copy++) {
        flwk_part *part = new_part(f, shown, block, run);
        if (!part) {
            return false;
        }
        part->copy = copy;
    }
    return true;
}

static inline bool add_instance(finder *f, flwk_shown *shown) {
    const flwk_actor *actor = shown->actor;
    shown->first_part = (uint32_t)f->next;
    for (size_t i = 0, count = actor->effect->blocks.count; i < count; i++) {
        const flwk_block *block = actor->effect->blocks.items[i];
        flwk_runs runs = flwk_runs_of(actor, block->timeline);
        for (size_t j = 0; j < runs.count; j++) {
            if (!(block->kind == FLWK_BLOCK_EMITTER ? add_emitter(f, shown, block, runs.items[j])
                                                    : add_copies(f, shown, block, runs.items[j]))) {
                return false;
            }
        }
    }
    shown->end_part = (uint32_t)f->next;
    return true;
}

static inline mark look_at(finder *f, flwk_actor *actor, flwk_shown *shown) {
    /* Instances share what is found of their bounds. */
    if (!actor->has_bounds && f->world->is_sharing) {
        return UNDONE;
    }
    if (!flwk_may_be_seen(f->lens, actor) && f->culls) {
        actor->unseen = true;
        return CULLED;
    }
    actor->seen = true;
    *shown = (flwk_shown){.actor = actor,
                          .place = actor->place,
                          .cells = f->gathers ? flwk_cells_of(f->lens, actor) : FLWK_ALL_CELLS};
    return flwk_is_behind(actor) ? BEHIND : add_instance(f, shown) ? READY : UNDONE;
}

/* In a job, each portion of the instances has as large a share of the parts before `next`. */
static void look_at_instances(flwk_worker *worker, size_t first, size_t end, void *context) {
    finder *whole = context, f = *whole;
    const flwk_world *world = f.world;
    flwk_actor *const *actors = world->playing.items;
    flwk_shown *shown = world->shown.items;
    uint8_t *marks = world->marks.items;
    if (world->is_sharing) {
        f.next = (size_t)((uint64_t)whole->next * first / world->playing.count);
        f.end = (size_t)((uint64_t)whole->next * end / world->playing.count);
    }
    for (; first < end; first++) {
        actors[first]->worker = worker;
        marks[first] = (uint8_t)look_at(&f, actors[first], &shown[first]);
    }
    if (!world->is_sharing) {
        whole->next = f.next;
    }
}

static void place_rows(flwk_world *world, flwk_shown *shown) {
    size_t first = world->list.rows.count;
    world->list.rows.count += shown->rows;
    world->part_count += shown->end_part - shown->first_part;
    shown->rows = (uint32_t)first;
}

/* Closes up `shown`, and has those that are behind catch up together. */
static bool finish_looking(finder *f) {
    flwk_world *world = f->world;
    flwk_shown *shown = world->shown.items;
    size_t count = 0, behind = 0;
    for (size_t i = 0; i < world->playing.count; i++) {
        mark found = world->marks.items[i] == UNDONE
                         ? look_at(f, world->playing.items[i], &shown[i])
                         : (mark)world->marks.items[i];
        if (found == UNDONE) {
            return false;
        }
        if (found == BEHIND) {
            flwk_settle(shown[i].actor);
            world->actor_order.items[behind].value = (uint32_t)count;
            world->waking.items[behind++] = shown[i].actor;
        } else if (found == READY) {
            place_rows(world, &shown[i]);
        }
        if (found != CULLED && count++ < i) {
            shown[count - 1] = shown[i];
        }
    }
    world->shown.count = count;
    flwk_update_births(world, world->waking.items, behind);
    for (size_t i = 0; i < behind; i++) {
        flwk_shown *late = &shown[world->actor_order.items[i].value];
        if (!add_instance(f, late)) {
            return false;
        }
        place_rows(world, late);
    }
    return true;
}

bool flwk_add_parts(flwk_world *world, const flwk_lens *lens) {
    const size_t count = world->playing.count,
                 weight =
                     FLWK_VISIT_WEIGHT * (count > world->part_count ? count : world->part_count);
    flwk_actor *const *actors = world->playing.items;
    finder f = {.world = world, .lens = lens, .culls = !world->desc.never_culls, .end = SIZE_MAX};
    f.gathers =
        f.culls && count > 1 &&
        (actors[0]->effect != actors[count - 1]->effect || actors[0]->effect->blocks.count > 1);
    f.next = count > 1 && flwk_would_share(world, weight) ? 2 * world->part_count : 0;
    world->part_count = 0;
    if (!FLWK_ROOM(world, world->shown, count) || !FLWK_ROOM(world, world->parts, f.next)) {
        return false;
    }
    flwk_share_out(world, (flwk_task){look_at_instances, &f, count, weight});
    return finish_looking(&f) && FLWK_ROOM(world, world->list.rows, world->list.rows.count + 1);
}
