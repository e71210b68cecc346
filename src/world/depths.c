/* Sorts what one instance blends at one `order` from back to front: particle by particle where an
 * emitter asks for that, and otherwise part by part. */
#include "world/tray.h"

enum { LONGEST_STRETCH = 32 * FLWK_BATCH };

/* ---- Depths ---- */

static bool are_all_alive(const flwk_ticks *deaths, int count, flwk_ticks now) {
    flwk_ticks signs = -1;
    for (int i = 0; i < count; i++) {
        signs &= now - deaths[i];
    }
    return signs < 0;
}

static size_t add_entries(flwk_sort_entry *restrict entries, const flwk_tray *tray,
                          const flwk_litter *litter, int lane) {
    const flwk_emitter *emitter = &tray->block->emitter;
    const float *depths = flwk_floats(tray->worker->registers, emitter->depth.outputs[0]) + lane;
    const uint32_t *offsets = tray->offsets + lane;
    const flwk_ticks *deaths = litter->stream->deaths + flwk_slot_of(litter->stream, litter->first),
                     now = litter->run->clock - emitter->linger;
    const int count = litter->count;
    for (int i = 0; i < count; i++) {
        entries[i] = (flwk_sort_entry){flwk_sort_key(-depths[i]), offsets[i] / 4};
    }
    if (are_all_alive(deaths, count, now)) {
        return (size_t)count;
    }
    size_t alive = 0;
    for (int i = 0; i < count; i++) {
        entries[alive] = entries[i];
        alive += deaths[i] > now;
    }
    return alive;
}

/* `owners` has each litter's stretch. */
static void measure_tray(flwk_tray *tray, flwk_stretch *const *owners, int count) {
    flwk_sort_entry *entries = tray->worker->world->depth_order.items;
    flwk_run_on_tray(tray, &tray->block->emitter.depth);
    for (int i = 0, lane = 0; i < count; lane += tray->litters[i++].count) {
        owners[i]->alive += add_entries(entries + owners[i]->first_entry + owners[i]->alive, tray,
                                        &tray->litters[i], lane);
    }
    flwk_empty_tray(tray);
}

/* Measures a stretch, and with it those of its block that follow soon. */
static void measure_alike(flwk_worker *worker, flwk_stretch *first, const flwk_stretch *end) {
    enum { LONGEST_SEARCH = 64 };
    flwk_tray tray;
    flwk_stretch *owners[FLWK_BATCH];
    int litters = 0;
    flwk_open_tray(&tray, worker, first->part->block);
    for (flwk_stretch *s = first; s < end && s - first < LONGEST_SEARCH; s++) {
        if (s->is_measured || s->part->block != tray.block) {
            continue;
        }
        s->is_measured = true;
        for (uint64_t birth = flwk_stream_of(s->part->run, tray.block)->oldest + s->first,
                      last = birth + s->count;
             birth < last;) {
            owners[litters++] = s;
            birth += (uint64_t)flwk_add_to_tray(&tray, s->part->run, birth, last, s->part->row);
            if (tray.count == FLWK_BATCH) {
                measure_tray(&tray, owners, litters);
                litters = 0;
            }
        }
    }
    if (litters > 0) {
        measure_tray(&tray, owners, litters);
    }
}

static void measure_stretches(flwk_worker *worker, size_t first, size_t end, void *stretches) {
    for (flwk_stretch *all = stretches; first < end; first++) {
        if (!all[first].is_measured) {
            measure_alike(worker, all + first, all + end);
        }
    }
}

/* ---- Sorting ---- */

/* Closes the gaps that the dead leave. */
static flwk_sort_entry *gather_entries(flwk_world *world, flwk_group *group) {
    flwk_sort_entry *all = world->depth_order.items, *entries = all + group->first_entry;
    for (size_t i = group->first_stretch; i < group->end_stretch; i++) {
        const flwk_stretch *s = &world->stretches.items[i];
        if (entries + group->count != all + s->first_entry) {
            memmove(entries + group->count, all + s->first_entry, s->alive * sizeof *all);
        }
        group->count += s->alive;
    }
    return entries;
}

static bool is_large(const flwk_group *group) {
    return group->room >= (size_t)2 * FLWK_WORTH_SHARING;
}

static void sort_large_group(flwk_world *world, flwk_group *group) {
    flwk_share_out(world,
                   (flwk_task){measure_stretches, world->stretches.items + group->first_stretch,
                               group->end_stretch - group->first_stretch, group->room});
    flwk_sort_entry *entries = gather_entries(world, group);
    group->sorted = flwk_sort_shared(world, entries, entries + group->room, group->count);
}

static void sort_small_groups(flwk_worker *worker, size_t first, size_t end, void *context) {
    enum { AT_ONCE = 32 };
    flwk_world *world = worker->world;
    flwk_group *groups = context;
    for (size_t i = first; i < end; i++) {
        flwk_group *group = &groups[i];
        if ((i - first) % AT_ONCE == 0) {
            measure_stretches(worker, group->first_stretch,
                              groups[(i + AT_ONCE < end ? i + AT_ONCE : end) - 1].end_stretch,
                              world->stretches.items);
        }
        if (!group->sorted) {
            flwk_sort_entry *entries = gather_entries(world, group);
            group->sorted = flwk_sort(entries, entries + group->room, group->count);
        }
    }
}

/* ---- Groups ---- */

static bool add_stretches(flwk_world *world, flwk_group *group, const flwk_part *part) {
    const bool is_whole = !part->block->emitter.depth_sorted;
    const size_t count = is_whole ? 1 : part->records.count,
                 longest = flwk_would_share(world, count) ? LONGEST_STRETCH : count;
    for (size_t done = 0; done < count; done += longest) {
        if (!FLWK_ROOM(world, world->stretches, world->stretches.count + 1)) {
            return false;
        }
        world->stretches.items[world->stretches.count++] =
            (flwk_stretch){.part = part,
                           .first = done,
                           .count = count - done < longest ? count - done : longest,
                           .first_entry = group->first_entry + group->room + done,
                           .alive = is_whole,
                           .is_measured = is_whole};
    }
    group->room += count;
    return true;
}

static bool add_group(flwk_world *world, const flwk_sort_entry *members, size_t count) {
    flwk_group group = {.member_count = count,
                        .first_stretch = world->stretches.count,
                        .first_entry = world->depth_order.count};
    for (size_t i = 0; i < count; i++) {
        if (!add_stretches(world, &group, &world->parts.items[members[i].value])) {
            return false;
        }
    }
    group.end_stretch = world->stretches.count;
    world->depth_order.count +=
        group.room + (is_large(&group) ? flwk_spare_for_sharing(world, group.room) : group.room);
    if (!FLWK_ROOM(world, world->groups, world->groups.count + 1) ||
        !FLWK_ROOM(world, world->depth_order, world->depth_order.count)) {
        return false;
    }
    world->groups.items[world->groups.count++] = group;
    for (size_t i = group.first_stretch; i < group.end_stretch; i++) {
        const flwk_stretch *s = &world->stretches.items[i];
        if (s->is_measured) {
            world->depth_order.items[s->first_entry] =
                (flwk_sort_entry){flwk_sort_key(-s->part->depth),
                                  FLWK_WHOLE_PART | (uint32_t)(s->part - world->parts.items)};
        }
    }
    return true;
}

static bool blends_with(const flwk_part *part, const flwk_part *other) {
    return other->place == part->place && part->block->pass == FLWK_PASS_BLENDED &&
           other->block->pass == FLWK_PASS_BLENDED && other->block->order == part->block->order;
}

/* Groups are made instance by instance, so that those of one effect share batches, and each is
 * sorted by the core that moved it. Until then, a first member's key is the size of its group. */
static bool find_groups(flwk_world *world, flwk_sort_entry *order, size_t count) {
    if (!FLWK_ROOM(world, world->group_order, 2 * count)) {
        return false;
    }
    const flwk_part *parts = world->parts.items;
    flwk_sort_entry *firsts = world->group_order.items;
    size_t groups = 0;
    for (size_t first = 0, end; first < count; first = end) {
        const flwk_part *part = &parts[order[first].value];
        for (end = first + 1; end < count && blends_with(part, &parts[order[end].value]);) {
            end++;
        }
        bool is_group = end - first > 1 || part->block->emitter.depth_sorted;
        order[first].key = is_group ? (uint32_t)(end - first) : 0;
        if (is_group) {
            firsts[groups++] = (flwk_sort_entry){part->place, (uint32_t)first};
        }
    }
    firsts = flwk_sort_in(firsts, firsts, groups);
    for (uint32_t i = 0; i < groups; i++) {
        flwk_sort_entry *members = order + firsts[i].value;
        if (!add_group(world, members, members->key)) {
            return false;
        }
        members->key = i + 1;
    }
    return true;
}

bool flwk_sort_groups(flwk_world *world, flwk_sort_entry *order, size_t count) {
    world->groups.count = world->stretches.count = world->depth_order.count = 0;
    if (!find_groups(world, order, count)) {
        return false;
    }
    flwk_task rest = {sort_small_groups, world->groups.items, world->groups.count, 0};
    for (size_t i = 0; i < world->groups.count; i++) {
        flwk_group *group = &world->groups.items[i];
        if (is_large(group)) {
            sort_large_group(world, group);
        } else {
            rest.weight += 2 * group->room;
        }
    }
    flwk_share_out(world, rest);
    return true;
}
