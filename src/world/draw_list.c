/* Turns parts, in their order, into draws and the items that those list. */
#include "world/world.h"

/* A ring with no more than this is listed item by item, so that many instances share one draw. */
enum { SMALL_RING = 256 };

/* The list always has room for so many items more. */
enum { SPARE_ITEMS = 8 };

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
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an array with room has items */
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
    const size_t count = part->records.count, before_wrap = part->records.before_wrap;
    const int32_t first = (int32_t)part->records.first, start = (int32_t)part->records.ring,
                  texels = (int32_t)flwk_record_texels(part->block), row = part->row;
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

bool flwk_draw_whole(flwk_world *world, const flwk_part *part) {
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

/* ---- The whole list ---- */

static bool build(flwk_world *world, const flwk_lens *lens) {
    if (!flwk_add_parts(world, lens)) {
        return false;
    }
    flwk_fill_rows(world, lens);
    size_t count;
    flwk_sort_entry *order = flwk_order_parts(world, &count);
    if (!order || !flwk_sort_groups(world, order, count)) {
        return false;
    }
    for (size_t i = 0; i < count;) {
        const flwk_group *g = order[i].key ? &world->groups.items[order[i].key - 1] : NULL;
        if (!(g ? flwk_draw_group(world, g, order + i)
                : flwk_draw_whole(world, &world->parts.items[order[i].value]))) {
            return false;
        }
        i += g ? g->member_count : 1;
    }
    world->list.instances = world->shown.count;
    return flwk_gather_draws(world);
}

flwk_result flwk_world_draw_list(flwk_world *world, const flwk_camera *camera,
                                 flwk_draw_list **list) {
    world->failure = FLWK_OK;
    *list = &world->list;
    world->list.draws.count = world->list.items.count = world->list.rows.count = 0;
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
