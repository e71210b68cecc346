/* Puts parts in drawing order: by pass, `order` and instance, and then as their file has them. */
#include "world/world.h"

/* Far to near, and then in the order of their spawning. The sort is stable, so the weakest key goes
 * first. */
static const flwk_sort_entry *order_instances(flwk_world *world) {
    const size_t count = world->shown.count;
    const flwk_shown *shown = world->shown.items;
    flwk_sort_entry *entries = world->actor_order.items;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (flwk_sort_entry){shown[i].place, i};
    }
    entries = flwk_sort_in(world->actor_order.items, entries, count);
    for (size_t i = 0; i < count; i++) {
        entries[i].key = flwk_sort_key(-shown[entries[i].value].depth);
    }
    return flwk_sort_in(world->actor_order.items, entries, count);
}

flwk_sort_entry *flwk_order_parts(flwk_world *world, size_t *count) {
    if (!FLWK_ROOM(world, world->part_order, 2 * world->part_count + 1)) {
        return NULL;
    }
    const flwk_sort_entry *instances = order_instances(world);
    const flwk_part *parts = world->parts.items;
    flwk_sort_entry *entries = world->part_order.items;
    size_t visible = 0;
    unsigned passes = 0;
    for (size_t i = 0; i < world->shown.count; i++) {
        const flwk_shown *shown = &world->shown.items[instances[i].value];
        for (uint32_t part = shown->first_part; part < shown->end_part; part++) {
            entries[visible] = (flwk_sort_entry){flwk_sort_key(parts[part].block->order), part};
            visible += parts[part].depth != FLWK_HIDDEN;
            passes |= 1u << parts[part].block->pass;
        }
    }
    *count = visible;
    entries = flwk_sort_in(world->part_order.items, entries, visible);
    if (!(passes & (passes - 1))) {
        return entries;
    }
    for (size_t i = 0; i < visible; i++) {
        entries[i].key = parts[entries[i].value].block->pass;
    }
    return flwk_sort_in(world->part_order.items, entries, visible);
}
