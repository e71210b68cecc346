/* Turns parts, in their order, into draws and the items that those list. */
#include "world/world.h"

/* A ring with no more than this is listed item by item, so that many instances share one draw. */
enum { SMALL_RING = 256 };

/* The list always has room for so many items more. */
enum { SPARE_ITEMS = 8 };

/* Past this many draws in one group, its emitters are drawn by the shader that they share. */
enum { MANY_DRAWS = 64 };

static const flwk_stream *stream_of(const flwk_part *part) {
    return flwk_stream_of(part->run, part->block);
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

static flwk_draw draw_of(const flwk_world *world, const flwk_part *part, int32_t first, int32_t row,
                         size_t count) {
    return (flwk_draw){.block = part->block,
                       .first = first,
                       .row = row,
                       .count = (int32_t)count,
                       .cells = world->shown.items[part->place].cells,
                       .widest = part->widest,
                       .time = backdrop_time(part)};
}

static void take_in_cells(flwk_cells *cells, flwk_cells more) {
    for (int i = 0; i < 2; i++) {
        cells->first[i] = more.first[i] < cells->first[i] ? more.first[i] : cells->first[i];
        cells->last[i] = more.last[i] > cells->last[i] ? more.last[i] : cells->last[i];
    }
}

static inline flwk_item *add_items(flwk_world *world, const flwk_part *part, size_t count) {
    flwk_draw_list *list = &world->list;
    const size_t first = list->items.count;
    if (!FLWK_ROOM(world, list->items, first + count + SPARE_ITEMS)) {
        return NULL;
    }
    flwk_draw *last = list->draws.count > 0 ? &list->draws.items[list->draws.count - 1] : NULL;
    if (last && last->block == part->block && last->row == FLWK_LISTED &&
        last->time == backdrop_time(part)) {
        flwk_cells cells = world->shown.items[part->place].cells;
        if (memcmp(&cells, &last->cells, sizeof cells) != 0) {
            take_in_cells(&last->cells, cells);
        }
        last->widest = part->widest > last->widest ? part->widest : last->widest;
        last->count += (int32_t)count;
    } else if (!add_draw(world, draw_of(world, part, (int32_t)first, FLWK_LISTED, count))) {
        return NULL;
    }
    list->items.count = first + count;
    return list->items.items + first;
}

flwk_item *flwk_add_items(flwk_world *world, const flwk_part *part, size_t count) {
    return add_items(world, part, count);
}

/* Writes whole turns of the loop, and so a few items too many. */
static inline void list_records(flwk_item *items, size_t count, int32_t first, int32_t texels,
                                int32_t row) {
    typedef uint32_t two_items __attribute__((vector_size(16), aligned(4), may_alias));
    const two_items step = {2 * (uint32_t)texels, 0, 2 * (uint32_t)texels, 0};
    two_items pair = {(uint32_t)first, (uint32_t)row, (uint32_t)(first + texels), (uint32_t)row};
    for (size_t i = 0; i < count; i += SPARE_ITEMS) {
        for (size_t j = 0; j < SPARE_ITEMS; j += 2, pair += step) {
            *(two_items *)(items + i + j) = pair;
        }
    }
}

static bool draw_ring(flwk_world *world, const flwk_part *part) {
    const flwk_block *block = part->block;
    const flwk_stream *stream = stream_of(part);
    /* Where it wraps, the rest is at its start. */
    const size_t count = flwk_held(stream),
                 before_wrap = flwk_unbroken(stream, stream->oldest, count);
    const int32_t first = (int32_t)flwk_record_of(stream, block, stream->oldest),
                  start = (int32_t)stream->address, texels = (int32_t)flwk_record_texels(block),
                  row = part->row;
    if (count > SMALL_RING) {
        flwk_draw draw = draw_of(world, part, first, row, before_wrap),
                  rest = draw_of(world, part, start, row, count - before_wrap);
        return add_draw(world, draw) && (rest.count == 0 || add_draw(world, rest));
    }
    flwk_item *items = add_items(world, part, count);
    if (items) {
        list_records(items, before_wrap, first, texels, row);
        list_records(items + before_wrap, count - before_wrap, start, texels, row);
    }
    return items != NULL;
}

static bool draw_whole(flwk_world *world, const flwk_part *part) {
    if (part->block->shader.joins_items) {
        return flwk_draw_ribbons(world, part);
    }
    if (part->block->kind == FLWK_BLOCK_EMITTER) {
        return draw_ring(world, part);
    }
    flwk_item *item = flwk_add_items(world, part, 1);
    if (item) {
        *item = (flwk_item){0, part->row};
    }
    return item != NULL;
}

/* ---- Back to front ---- */

/* The members of a group that are sorted particle by particle, by their rings' addresses. */
typedef struct owners {
    const flwk_part *parts;
    const flwk_sort_entry *items;
    size_t count;
} owners;

static owners owners_in(flwk_world *world, const flwk_sort_entry *members, size_t member_count) {
    size_t count = 0;
    for (size_t i = 0; i < member_count; i++) {
        const flwk_part *part = &world->parts.items[members[i].value];
        if (part->block->emitter.depth_sorted) {
            world->owners.items[count++] =
                (flwk_sort_entry){(uint32_t)stream_of(part)->address, members[i].value};
        }
    }
    return (owners){world->parts.items,
                    flwk_sort_in(world->owners.items, world->owners.items, count), count};
}

static const flwk_part *owner_of(const owners *o, uint32_t record) {
    size_t first = 0;
    for (size_t count = o->count; count > 1; count -= count / 2) {
        first += o->items[first + count / 2].key <= record ? count / 2 : 0;
    }
    return &o->parts[o->items[first].value];
}

/* Of the run of entries from `first` that are all particles of one part. */
static size_t end_of_run(const flwk_group *g, const flwk_part *part, size_t first) {
    const flwk_stream *stream = stream_of(part);
    const size_t address = stream->address,
                 texels = stream->capacity * flwk_record_texels(part->block);
    size_t end = g->member_count == 1 ? g->count : first + 1;
    while (end < g->count && g->sorted[end].value - address < texels) {
        end++;
    }
    return end;
}

static bool changes_hands_often(const flwk_group *g, const owners *o) {
    const flwk_part *last = NULL;
    int changes = 0;
    for (size_t i = 0;
         o->count > 1 && g->count > MANY_DRAWS && i < g->count && changes <= MANY_DRAWS;) {
        if (g->sorted[i].value & FLWK_WHOLE_PART) {
            i++;
            continue;
        }
        const flwk_part *owner = owner_of(o, g->sorted[i].value);
        changes += owner != last;
        last = owner;
        i = end_of_run(g, owner, i);
    }
    return changes > MANY_DRAWS;
}

typedef struct listing {
    flwk_item *items;
    const flwk_sort_entry *entries;
    int32_t row;
} listing;

static void list_entries(flwk_worker *worker, size_t first, size_t end, void *context) {
    (void)worker;
    const listing l = *(const listing *)context;
    for (size_t i = first; i < end; i++) {
        l.items[i] = (flwk_item){(int32_t)l.entries[i].value, l.row};
    }
}

static bool draw_group(flwk_world *world, const flwk_group *g, const flwk_sort_entry *members) {
    if (!FLWK_ROOM(world, world->owners, 2 * g->member_count)) {
        return false;
    }
    const owners o = owners_in(world, members, g->member_count);
    bool mingles = changes_hands_often(g, &o) && world->list.rows.count < 1 << FLWK_MEMBER_SHIFT;
    for (size_t first = 0, end; first < g->count; first = end) {
        const uint32_t value = g->sorted[first].value;
        if (value & FLWK_WHOLE_PART) {
            end = first + 1;
            if (!draw_whole(world, &world->parts.items[value & ~FLWK_WHOLE_PART])) {
                return false;
            }
            continue;
        }
        flwk_part part = *owner_of(&o, value);
        end = end_of_run(g, &part, first);
        if (mingles && part.block->mingle) {
            part.row |= part.block->member << FLWK_MEMBER_SHIFT;
            part.block = part.block->mingle;
        }
        listing l = {flwk_add_items(world, &part, end - first), g->sorted + first, part.row};
        if (!l.items) {
            return false;
        }
        flwk_share_out(world, (flwk_task){list_entries, &l, end - first, (end - first) / 8});
    }
    return true;
}

/* ---- The whole list ---- */

static bool build(flwk_world *world, const flwk_lens *lens) {
    if (!flwk_add_parts(world, lens)) {
        return false;
    }
    flwk_fill_rows(world, lens);
    size_t count;
    const flwk_sort_entry *order = flwk_order_parts(world, &count);
    if (!order || !flwk_sort_groups(world, order, count)) {
        return false;
    }
    for (size_t i = 0, next_group = 0; i < count;) {
        const flwk_group *g =
            next_group < world->groups.count ? &world->groups.items[next_group] : NULL;
        bool is_group = g && g->first_member == i;
        if (!(is_group ? draw_group(world, g, order + i)
                       : draw_whole(world, &world->parts.items[order[i].value]))) {
            return false;
        }
        i += is_group ? g->member_count : 1;
        next_group += is_group;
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
        world->list.draws.count = world->list.items.count = world->list.rows.count = 0;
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
