/* Turns a group that is sorted by depth into draws. One ends wherever the order passes to another
 * emitter, unless the two have a shader in common. */
#include "world/world.h"

/* Past this many draws in one group, its emitters are drawn by the shader that they share. */
enum { MANY_DRAWS = 64 };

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
            world->owners.items[count++] = (flwk_sort_entry){part->records.ring, members[i].value};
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
    size_t end = g->member_count == 1 ? g->count : first + 1;
    while (end < g->count &&
           g->sorted[end].value - part->records.ring < part->records.ring_texels) {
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
    int32_t row;          /* of them all; */
    const owners *owners; /* or where each finds its own */
} listing;

static void list_entries(flwk_worker *worker, size_t first, size_t end, void *context) {
    (void)worker;
    const listing l = *(const listing *)context;
    for (size_t i = first; i < end; i++) {
        l.items[i] = (flwk_item){(int32_t)l.entries[i].value, l.row};
    }
}

static int32_t row_in_mingle(const flwk_part *part) {
    return part->row | part->block->member << FLWK_MEMBER_SHIFT;
}

static flwk_part as_mingled(flwk_part part) {
    part.row = row_in_mingle(&part);
    part.block = part.block->mingle;
    return part;
}

static bool is_one_mingle(const flwk_group *g, const owners *o) {
    bool is_one = o->count == g->member_count;
    const flwk_part *first = &o->parts[o->items->value];
    for (size_t i = 0; is_one && i < o->count; i++) {
        const flwk_block *mingle = o->parts[o->items[i].value].block->mingle;
        is_one = mingle && mingle == first->block->mingle && mingle->backdrops.count == 0;
    }
    return is_one;
}

static void list_mingled_entries(flwk_worker *worker, size_t first, size_t end, void *context) {
    (void)worker;
    const listing l = *(const listing *)context;
    const owners o = *l.owners;
    for (size_t i = first; i < end; i++) {
        uint32_t record = l.entries[i].value;
        l.items[i] = (flwk_item){(int32_t)record, row_in_mingle(owner_of(&o, record))};
    }
}

/* One draw takes them all, with no search for where each run of an emitter ends. */
static bool draw_mingle(flwk_world *world, const flwk_group *g, const owners *o) {
    flwk_part all = as_mingled(o->parts[o->items->value]);
    for (size_t i = 1; i < o->count; i++) {
        all.widest = fmaxf(all.widest, o->parts[o->items[i].value].widest);
    }
    listing l = {flwk_add_items(world, &all, g->count), g->sorted, 0, o};
    if (l.items) {
        flwk_share_out(world, (flwk_task){list_mingled_entries, &l, g->count, g->count / 2});
    }
    return l.items != NULL;
}

bool flwk_draw_group(flwk_world *world, const flwk_group *g, const flwk_sort_entry *members) {
    if (!FLWK_ROOM(world, world->owners, 2 * g->member_count)) {
        return false;
    }
    const owners o = owners_in(world, members, g->member_count);
    bool mingles = changes_hands_often(g, &o) && world->list.rows.count < 1 << FLWK_MEMBER_SHIFT;
    if (mingles && is_one_mingle(g, &o)) {
        return draw_mingle(world, g, &o);
    }
    for (size_t first = 0, end; first < g->count; first = end) {
        const uint32_t value = g->sorted[first].value;
        if (value & FLWK_WHOLE_PART) {
            end = first + 1;
            if (!flwk_draw_whole(world, &world->parts.items[value & ~FLWK_WHOLE_PART])) {
                return false;
            }
            continue;
        }
        flwk_part part = *owner_of(&o, value);
        end = end_of_run(g, &part, first);
        if (mingles && part.block->mingle) {
            part = as_mingled(part);
        }
        listing l = {flwk_add_items(world, &part, end - first), g->sorted + first, part.row, NULL};
        if (!l.items) {
            return false;
        }
        flwk_share_out(world, (flwk_task){list_entries, &l, end - first, (end - first) / 8});
    }
    return true;
}
