/* Puts parts in drawing order: by pass, `order` and instance; then, among what one instance blends
 * at one `order`, back to front, particle by particle where an emitter asks for that. */
#include "world/world.h"

/* A ring with no more than this is listed item by item, so that many instances share one draw. */
enum { SMALL_RING = 256 };

/* Past this many draws in one group, its emitters are drawn by the shader that they share. */
enum { MANY_DRAWS = 64 };

/* A depth entry holds a particle's record, or with this bit a whole part's place in its group. */
#define WHOLE_PART 0x80000000u

/* Parts that are sorted by depth among themselves, in file order. */
typedef struct group {
    const flwk_part *parts;
    const flwk_sort_entry *members;
    size_t count;
    const flwk_sort_entry
        *owners; /* those sorted particle by particle, by their rings' addresses */
    size_t owner_count;
} group;

static const flwk_stream *stream_of(const flwk_part *part) {
    return flwk_stream_of(part->run, part->block);
}

static const flwk_part *member(const group *g, size_t place) {
    return &g->parts[g->members[place].value];
}

/* ---- Draws ---- */

static flwk_ticks backdrop_time(const flwk_part *part) {
    return part->block->backdrops.count ? flwk_file_ticks(part->run->timeline, part->run->clock)
                                        : 0;
}

static bool add_draw(flwk_world *world, flwk_draw draw) {
    flwk_draw_list *list = &world->list;
    if (!FLWK_ROOM(world, list->draws, list->draws.count + 1)) {
        return false;
    }
    list->draws.items[list->draws.count++] = draw;
    return true;
}

flwk_item *flwk_add_items(flwk_world *world, const flwk_part *part, size_t count) {
    const flwk_block *block = part->block;
    flwk_ticks time = backdrop_time(part);
    flwk_draw_list *list = &world->list;
    flwk_cells cells = world->shown.items[part->place].cells;
    size_t draws = list->draws.count;
    bool continues = draws > 0 && list->draws.items[draws - 1].block == block &&
                     list->draws.items[draws - 1].row == FLWK_LISTED &&
                     list->draws.items[draws - 1].time == time;
    if (!FLWK_ROOM(world, list->items, list->items.count + count) ||
        !(continues || add_draw(world, (flwk_draw){block, (int32_t)list->items.count, FLWK_LISTED,
                                                   0, cells, 0, time}))) {
        return NULL;
    }
    flwk_draw *draw = &list->draws.items[list->draws.count - 1];
    for (int i = 0; i < 2; i++) {
        draw->cells.first[i] =
            cells.first[i] < draw->cells.first[i] ? cells.first[i] : draw->cells.first[i];
        draw->cells.last[i] =
            cells.last[i] > draw->cells.last[i] ? cells.last[i] : draw->cells.last[i];
    }
    draw->widest = part->widest > draw->widest ? part->widest : draw->widest;
    draw->count += (int32_t)count;
    list->items.count += count;
    return list->items.items + list->items.count - count;
}

static bool draw_whole(flwk_world *world, const flwk_part *part) {
    const flwk_block *block = part->block;
    if (block->shader.joins_items) {
        return flwk_draw_ribbons(world, part);
    }
    if (block->kind != FLWK_BLOCK_EMITTER) {
        flwk_item *item = flwk_add_items(world, part, 1);
        if (item) {
            *item = (flwk_item){0, part->row};
        }
        return item != NULL;
    }
    const flwk_stream *stream = stream_of(part);
    const int32_t texels = (int32_t)flwk_record_texels(block), row = part->row;
    for (uint64_t birth = stream->oldest; birth < stream->next;) {
        int32_t count = (int32_t)flwk_unbroken(stream, birth, SIZE_MAX),
                first = (int32_t)flwk_record_of(stream, block, birth);
        birth += (uint64_t)count;
        if (stream->next - stream->oldest > SMALL_RING) {
            if (!add_draw(world, (flwk_draw){block, first, row, count,
                                             world->shown.items[part->place].cells, part->widest,
                                             backdrop_time(part)})) {
                return false;
            }
            continue;
        }
        flwk_item *items = flwk_add_items(world, part, (size_t)count);
        if (!items) {
            return false;
        }
        for (int32_t i = 0, record = first; i < count; i++, record += texels) {
            items[i] = (flwk_item){record, row};
        }
    }
    return true;
}

/* ---- Back to front ---- */

static void find_depths(flwk_share *share) {
    const flwk_block *block = share->block;
    const flwk_stream *stream = flwk_stream_of(share->run, block);
    const flwk_program *program = &block->emitter.depth;
    const float *depths = flwk_floats(share->registers, program->outputs[0]);
    const flwk_ticks now = share->run->clock - block->emitter.linger;
    const uint32_t texels = (uint32_t)flwk_record_texels(block);
    flwk_sort_entry *entries = share->entries += share->first - stream->oldest;
    size_t added = 0;
    for (uint64_t birth = share->first; birth < share->end;) {
        uint32_t count = (uint32_t)flwk_run_on_records(share->run, block, program, share->registers,
                                                       birth, share->end),
                 first = (uint32_t)flwk_record_of(stream, block, birth);
        const flwk_life *lives = stream->lives + flwk_slot_of(stream, birth);
        for (uint32_t i = 0; i < count; i++) {
            entries[added] = (flwk_sort_entry){flwk_sort_key(-depths[i]), first + i * texels};
            added += lives[i].death > now;
        }
        birth += count;
    }
    share->added = added;
}

static size_t add_particle_depths(flwk_world *world, const flwk_part *part,
                                  flwk_sort_entry *entries) {
    const flwk_stream *stream = stream_of(part);
    flwk_share shares[FLWK_MAX_WORKERS];
    flwk_load_row(world, part->block, part->row, (size_t)(stream->next - stream->oldest));
    int count = flwk_share_out(world,
                               (flwk_share){.work = find_depths,
                                            .run = part->run,
                                            .block = part->block,
                                            .first = stream->oldest,
                                            .end = stream->next,
                                            .entries = entries},
                               part->block->row_floats, shares);
    size_t added = shares[0].added;
    for (int i = 1; i < count; added += shares[i++].added) {
        memmove(entries + added, shares[i].entries, shares[i].added * sizeof *entries);
    }
    return added;
}

static bool holds_record(const flwk_part *part, uint32_t record) {
    const flwk_stream *stream = stream_of(part);
    return record - stream->address < stream->capacity * flwk_record_texels(part->block);
}

static const flwk_part *owner_of(const group *g, uint32_t record) {
    size_t first = 0;
    for (size_t count = g->owner_count; count > 1; count -= count / 2) {
        first += g->owners[first + count / 2].key <= record ? count / 2 : 0;
    }
    return member(g, g->owners[first].value);
}

static bool changes_hands_often(const group *g, const flwk_sort_entry *sorted, size_t count) {
    const flwk_part *owner = NULL;
    int changes = 0;
    for (size_t i = 0; g->owner_count > 1 && i < count && changes <= MANY_DRAWS; i++) {
        if (!(sorted[i].value & WHOLE_PART) && !(owner && holds_record(owner, sorted[i].value))) {
            owner = owner_of(g, sorted[i].value);
            changes++;
        }
    }
    return changes > MANY_DRAWS;
}

static bool draw_sorted(flwk_world *world, const group *g, const flwk_sort_entry *sorted,
                        size_t count) {
    bool mingles =
        changes_hands_often(g, sorted, count) && world->list.rows.count < 1 << FLWK_MEMBER_SHIFT;
    for (size_t first = 0, end; first < count; first = end) {
        end = first + 1;
        if (sorted[first].value & WHOLE_PART) {
            if (!draw_whole(world, member(g, sorted[first].value & ~WHOLE_PART))) {
                return false;
            }
            continue;
        }
        flwk_part part = *owner_of(g, sorted[first].value);
        while (end < count && holds_record(&part, sorted[end].value)) {
            end++;
        }
        if (mingles && part.block->mingle) {
            part.row |= part.block->member << FLWK_MEMBER_SHIFT;
            part.block = part.block->mingle;
        }
        flwk_item *items = flwk_add_items(world, &part, end - first);
        if (!items) {
            return false;
        }
        for (size_t i = first; i < end; i++) {
            *items++ = (flwk_item){(int32_t)sorted[i].value, part.row};
        }
    }
    return true;
}

static bool draw_by_depth(flwk_world *world, group *g) {
    size_t most = 0, count = 0;
    for (size_t i = 0; i < g->count; i++) {
        const flwk_part *part = member(g, i);
        most += part->block->emitter.depth_sorted
                    ? (size_t)(stream_of(part)->next - stream_of(part)->oldest)
                    : 1;
    }
    if (!FLWK_ROOM(world, world->depth_order, 2 * most) ||
        !FLWK_ROOM(world, world->owners, 2 * g->count)) {
        return false;
    }
    flwk_sort_entry *entries = world->depth_order.items, *owners = world->owners.items;
    g->owner_count = 0;
    for (size_t i = 0; i < g->count; i++) {
        const flwk_part *part = member(g, i);
        if (part->block->emitter.depth_sorted) {
            owners[g->owner_count++] =
                (flwk_sort_entry){(uint32_t)stream_of(part)->address, (uint32_t)i};
            count += add_particle_depths(world, part, entries + count);
        } else {
            entries[count++] =
                (flwk_sort_entry){flwk_sort_key(-part->depth), WHOLE_PART | (uint32_t)i};
        }
    }
    g->owners = flwk_sort(owners, owners + g->count, g->owner_count);
    return draw_sorted(world, g, flwk_sort(entries, entries + most, count), count);
}

/* ---- The whole list ---- */

/* Far to near, and then in the order of their spawning. */
static void rank_instances(flwk_world *world) {
    size_t count = world->shown.count;
    flwk_sort_entry *entries = world->actor_order.items;
    for (int by_depth = 0; by_depth < 2; by_depth++) {
        for (size_t i = 0; i < count; i++) {
            uint32_t index = by_depth ? entries[i].value : (uint32_t)i;
            const flwk_shown *shown = &world->shown.items[index];
            entries[i] =
                (flwk_sort_entry){by_depth ? flwk_sort_key(-shown->depth) : shown->rank, index};
        }
        entries = flwk_sort(
            entries, world->actor_order.items + (entries == world->actor_order.items ? count : 0),
            count);
    }
    for (size_t rank = 0; rank < count; rank++) {
        world->shown.items[entries[rank].value].rank = (uint32_t)rank;
    }
}

static const flwk_sort_entry *order_parts(flwk_world *world) {
    size_t count = world->parts.count;
    rank_instances(world);
    /* The sort is stable, so the weakest key goes first. */
    enum { BY_INSTANCE, BY_ORDER, BY_PASS };
    flwk_sort_entry *entries = world->part_order.items;
    for (int key = BY_INSTANCE; key <= BY_PASS; key++) {
        for (size_t i = 0; i < count; i++) {
            uint32_t index = key == BY_INSTANCE ? (uint32_t)i : entries[i].value;
            const flwk_part *part = &world->parts.items[index];
            entries[i] = (flwk_sort_entry){key == BY_INSTANCE ? world->shown.items[part->place].rank
                                           : key == BY_ORDER  ? flwk_sort_key(part->block->order)
                                                              : part->block->pass,
                                           index};
        }
        entries = flwk_sort(
            entries, world->part_order.items + (entries == world->part_order.items ? count : 0),
            count);
    }
    return entries;
}

static bool blends_with(const flwk_part *part, const flwk_part *other) {
    return other->place == part->place && other->block->pass == FLWK_PASS_BLENDED &&
           other->block->order == part->block->order;
}

static bool build(flwk_world *world, const flwk_lens *lens) {
    if (!flwk_add_parts(world, lens) ||
        !FLWK_ROOM(world, world->part_order, 2 * world->parts.count + 1)) {
        return false;
    }
    const flwk_sort_entry *ordered = order_parts(world), *end = ordered + world->parts.count;
    for (group g = {.parts = world->parts.items, .members = ordered}; g.members < end;
         g.members += g.count) {
        const flwk_part *first = member(&g, 0);
        g.count = 1;
        while (first->block->pass == FLWK_PASS_BLENDED && g.members + g.count < end &&
               blends_with(first, member(&g, g.count))) {
            g.count++;
        }
        if (!(g.count > 1 || first->block->emitter.depth_sorted ? draw_by_depth(world, &g)
                                                                : draw_whole(world, first))) {
            return false;
        }
    }
    world->list.instances = world->shown.count;
    return flwk_gather_draws(world);
}

flwk_result flwk_world_draw_list(flwk_world *world, const flwk_camera *camera,
                                 flwk_draw_list **list) {
    world->failure = FLWK_OK;
    *list = &world->list;
    world->list.draws.count = world->list.items.count = world->list.rows.count =
        world->parts.count = 0;
    world->list.instances = 0;
    flwk_tidy(world);
    const float *projection = camera->projection;
    world->list.resolution[0] = (float)camera->width;
    world->list.resolution[1] = (float)camera->height;
    world->list.is_oblique =
        projection[2] != 0 || projection[3] != 0 || projection[6] != 0 || projection[7] != 0;
    flwk_lens lens;
    if (!flwk_make_lens(world, camera, &lens)) {
        flwk_world_fail(world, FLWK_ERROR_ARGUMENT,
                        "a camera needs finite matrices and a size of at least one pixel");
    } else if (!build(world, &lens)) {
        world->list.draws.count = 0;
    }
    return world->failure;
}

flwk_draw_stats flwk_draw_list_stats(const flwk_draw_list *list) {
    flwk_draw_stats stats = {.draws = list->draws.count,
                             .instances = list->instances,
                             .upload_bytes = list->rows.count * sizeof(flwk_texel) +
                                             list->items.count * sizeof(flwk_item)};
    for (size_t i = 0; i < list->draws.count; i++) {
        stats.items += (size_t)list->draws.items[i].count;
    }
    for (flwk_extent change = flwk_store_next_change(list->births, 0); change.count > 0;
         change = flwk_store_next_change(list->births, change.first + change.count)) {
        stats.upload_bytes += change.count * sizeof(flwk_texel);
    }
    return stats;
}
