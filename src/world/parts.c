/* Finds what each instance has to draw, and computes its frame values in batches. */
#include "world/world.h"

/* So many instances' views, with their registers, fit the first cache. */
enum { AT_ONCE = 32 };

typedef int32_t four_masks __attribute__((vector_size(16)));

bool flwk_add_rows(flwk_world *world, const flwk_block *block, flwk_part *parts,
                   const flwk_moment *moments, int count) {
    flwk_draw_list *list = &world->list;
    size_t texels = (size_t)flwk_texels_for(block->row_floats), first = list->rows.count;
    if (!FLWK_ROOM(world, list->rows, first + texels * (size_t)count + 1)) {
        return false;
    }
    const flwk_program *program = &block->frame.program;
    flwk_set_moments(&block->frame, world->registers, moments, count);
    flwk_program_run(program, world->registers, count);
    for (int texel = 0; texel < (int)texels; texel++) {
        const double *from[4];
        for (int i = 0; i < 4; i++) {
            from[i] = flwk_doubles(
                world->registers,
                program->outputs[4 * texel + i < block->row_floats ? 4 * texel + i : 0]);
        }
        flwk_four *to = (flwk_four *)(list->rows.items + first) + texel;
        for (int lane = 0; lane < count; lane++, to += texels) {
            flwk_four values = {(float)from[0][lane], (float)from[1][lane], (float)from[2][lane],
                                (float)from[3][lane]};
            *to = (flwk_four)((four_masks)values & (values >= -INFINITY)); /* with 0 for NaN */
        }
    }
    const double *depths = flwk_doubles(world->registers, program->outputs[block->row_floats]);
    for (int lane = 0; lane < count; lane++) {
        parts[lane].row = (int32_t)(first + (size_t)lane * texels);
        parts[lane].depth = (float)depths[lane];
    }
    list->rows.count += texels * (size_t)count;
    return true;
}

static int copies_to_draw(const flwk_run *run, const flwk_block *block) {
    if (block->kind == FLWK_BLOCK_EMITTER) {
        const flwk_stream *stream = flwk_stream_of(run, block);
        return stream->oldest < stream->next;
    }
    flwk_ticks now = flwk_file_ticks(run->timeline, run->clock);
    return now >= block->start && now < block->end && run->cutoff == FLWK_NEVER ? block->copies : 0;
}

/* The last parts of the world, which wait for their rows. */
typedef struct waiting {
    flwk_moment moments[FLWK_BATCH];
    int count;
} waiting;

static bool add_waiting_rows(flwk_world *world, const flwk_block *block, waiting *w) {
    int count = w->count;
    w->count = 0;
    if (count == 0) {
        return true;
    }
    flwk_part *parts = world->parts.items + world->parts.count - count, *kept = parts;
    if (!flwk_add_rows(world, block, parts, w->moments, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (kept != parts + i) {
            *kept = parts[i];
        }
        kept += parts[i].depth != FLWK_HIDDEN;
    }
    world->parts.count = (size_t)(kept - world->parts.items);
    return true;
}

static bool add_copies(flwk_world *world, const flwk_block *block, const flwk_run *run,
                       size_t place, const flwk_view *view, waiting *w) {
    int copies = copies_to_draw(run, block);
    if (!FLWK_ROOM(world, world->parts, world->parts.count + (size_t)copies)) {
        return false;
    }
    for (int copy = 0; copy < copies; copy++) {
        if (w->count == FLWK_BATCH && !add_waiting_rows(world, block, w)) {
            return false;
        }
        world->parts.items[world->parts.count++] =
            (flwk_part){.block = block, .run = run, .place = (uint32_t)place, .widest = INFINITY};
        w->moments[w->count++] = (flwk_moment){
            .run = run, .view = view, .ticks = run->clock, .is_present = true, .index = copy};
    }
    return true;
}

/* For `count` actors from `first` in `shown`. Their views are ready, and then the world's. */
static bool add_block(flwk_world *world, const flwk_block *block, size_t first, size_t count) {
    waiting w;
    w.count = 0;
    for (size_t i = 0; i < count; i++) {
        flwk_runs runs = flwk_runs_of(world->shown.items[first + i].actor, block->timeline);
        for (size_t j = 0; j < runs.count; j++) {
            if (!add_copies(world, block, runs.items[j], first + i,
                            &world->views.items[block->emitter.in_world ? AT_ONCE : i], &w)) {
                return false;
            }
        }
    }
    return add_waiting_rows(world, block, &w);
}

/* Leaves out what the camera cannot see, and has the rest catch up. */
static void choose_shown(flwk_world *world, const flwk_lens *lens) {
    size_t count = world->playing.count, behind = 0;
    flwk_actor *const *actors = world->playing.items;
    bool has_one_block = count == 0 || (actors[0]->effect == actors[count - 1]->effect &&
                                        actors[0]->effect->blocks.count == 1);
    world->shown.count = 0;
    for (size_t i = 0; i < count; i++) {
        flwk_actor *actor = actors[i];
        if (!world->desc.never_culls && !flwk_may_be_seen(lens, actor)) {
            actor->unseen = true;
            continue;
        }
        actor->seen = true;
        world->shown.items[world->shown.count++] =
            (flwk_shown){.actor = actor,
                         .rank = actor->place,
                         .cells = has_one_block || count == 1 || world->desc.never_culls
                                      ? FLWK_ALL_CELLS
                                      : flwk_cells_of(lens, actor)};
        world->waking.items[behind] = actor;
        behind += flwk_is_behind(actor);
    }
    flwk_update_births(world, world->waking.items, behind);
}

static void measure_crowds(flwk_world *world, const flwk_lens *lens) {
    enum { CROWD = 1000 };
    for (size_t i = 0; i < world->parts.count; i++) {
        flwk_part *part = &world->parts.items[i];
        if (part->block->emitter.most_alive >= CROWD) {
            part->widest = flwk_widest_particle(lens, part->run, part->block);
        }
    }
}

bool flwk_add_parts(flwk_world *world, const flwk_lens *lens) {
    if (!FLWK_ROOM(world, world->shown, world->playing.count) ||
        !FLWK_ROOM(world, world->views, AT_ONCE + 1)) {
        return false;
    }
    choose_shown(world, lens);
    flwk_make_world_view(lens, world, &world->views.items[AT_ONCE]);
    for (size_t first = 0, count; first < world->shown.count; first += count) {
        flwk_shown *shown = world->shown.items + first;
        const flwk_effect *effect = shown->actor->effect;
        for (count = 0; count < AT_ONCE && first + count < world->shown.count &&
                        shown[count].actor->effect == effect;
             count++) {
            flwk_view *view = &world->views.items[count];
            flwk_make_view(lens, shown[count].actor, view);
            shown[count].depth = (float)view->inputs[FLWK_INPUT_DEPTH_PLANE - FLWK_INPUT_CLIP_X][3];
        }
        for (size_t i = 0; i < effect->blocks.count; i++) {
            if (!add_block(world, effect->blocks.items[i], first, count)) {
                return false;
            }
        }
    }
    measure_crowds(world, lens);
    return true;
}
