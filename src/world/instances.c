/* Spawns instances, removes and reloads them, and keeps their handles. */
#include "base/hash.h"
#include "world/world.h"

flwk_spawn_desc flwk_spawn_defaults(const flwk_effect *effect) {
    return (flwk_spawn_desc){
        .effect = effect, .speed = 1, .transform = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

/* Its transform is yet to be set. */
static flwk_actor *new_actor(flwk_world *world, const flwk_effect *effect, uint64_t seed,
                             bool prewarms) {
    flwk_actor *actor =
        flwk_equip_workers(world, effect) ? flwk_actor_create(world, effect, seed) : NULL;
    if (!actor) {
        flwk_out_of_memory(world);
        return NULL;
    }
    actor->asks_prewarm = prewarms;
    actor->runs->prewarms |= actor->runs->timeline->loops && prewarms;
    for (size_t i = 0; i < effect->params.count; i++) {
        flwk_give_param(actor, (int)i, effect->params.items[i].initial);
    }
    return actor;
}

/* NOLINTBEGIN(bugprone-sizeof-expression): they are arrays of pointers */
static bool make_room_for_one(flwk_world *world) {
    if (world->spawned.count == world->spawned.capacity) {
        flwk_tidy(world);
    }
    /* With half of it free after tidying, tidying again is far off. */
    size_t count = world->spawned.count + 1, wanted = world->untidy ? count : count + count / 2;
    return FLWK_ROOM(world, world->spawned, wanted) && FLWK_ROOM(world, world->playing, count) &&
           FLWK_ROOM(world, world->waking, count) && FLWK_ROOM(world, world->marks, count) &&
           FLWK_ROOM(world, world->actor_order, 2 * count) &&
           FLWK_ROOM(world, world->slots, world->slots.count + 1);
}
/* NOLINTEND(bugprone-sizeof-expression) */

flwk_result flwk_world_spawn(flwk_world *world, const flwk_spawn_desc *desc,
                             flwk_instance *instance) {
    world->failure = FLWK_OK;
    *instance = (flwk_instance){0};
    if (!desc->effect) {
        flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "there is no effect to spawn");
        return world->failure;
    }
    bool may_spawn = flwk_check_amount(world, "a time", desc->time) &&
                     flwk_check_amount(world, "a speed", desc->speed) && make_room_for_one(world);
    flwk_actor *actor =
        may_spawn ? new_actor(world, desc->effect, desc->seed, desc->prewarm) : NULL;
    if (!actor) {
        return world->failure;
    }
    if (!flwk_place_actor(actor, desc->transform)) {
        flwk_actor_destroy(actor);
        return world->failure;
    }
    actor->speed = desc->speed;
    actor->removes_itself = desc->removes_itself;
    flwk_restart_at(actor, flwk_to_ticks(desc->time));
    if (!world->first_free) {
        world->slots.items[world->slots.count++] = (flwk_slot){.generation = 1};
        world->first_free = (uint32_t)world->slots.count;
    }
    flwk_slot *slot = &world->slots.items[world->first_free - 1];
    actor->handle = *instance = (flwk_instance){world->first_free, slot->generation};
    world->first_free = slot->next_free;
    slot->actor = actor;
    actor->place = (uint32_t)world->spawned.count;
    world->spawned.items[world->spawned.count++] = actor;
    world->untidy = true;
    return FLWK_OK;
}

flwk_actor *flwk_begin_call(flwk_world *world, flwk_instance instance) {
    world->failure = FLWK_OK;
    const flwk_slot *slot = instance.slot >= 1 && instance.slot <= world->slots.count
                                ? &world->slots.items[instance.slot - 1]
                                : NULL;
    if (slot && slot->actor && slot->generation == instance.generation) {
        return slot->actor;
    }
    flwk_world_fail(world, FLWK_ERROR_STALE, "%s", flwk_result_message(FLWK_ERROR_STALE));
    return NULL;
}

void flwk_remove(flwk_actor *actor) {
    flwk_world *world = actor->world;
    world->spawned.items[actor->place] = NULL;
    world->untidy = true;
    world->slots.items[actor->handle.slot - 1] =
        (flwk_slot){.generation = actor->handle.generation + 1, .next_free = world->first_free};
    world->first_free = actor->handle.slot;
    flwk_actor_destroy(actor);
}

flwk_result flwk_instance_remove(flwk_world *world, flwk_instance instance) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (actor) {
        flwk_remove(actor);
    }
    return world->failure;
}

void flwk_tidy(flwk_world *world) {
    if (!world->untidy) {
        return;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < world->spawned.count; i++) {
        flwk_actor *actor = world->spawned.items[i];
        if (actor) {
            actor->place = count;
            world->actor_order.items[count] =
                (flwk_sort_entry){(uint32_t)flwk_hash_pointer(actor->effect), count};
            world->spawned.items[count++] = actor;
        }
    }
    const flwk_sort_entry *order =
        flwk_sort(world->actor_order.items, world->actor_order.items + count, count);
    world->weight = 0;
    for (size_t i = 0, weight = 0; i < count; i++) {
        world->playing.items[i] = world->spawned.items[order[i].value];
        if (i == 0 || order[i].key != order[i - 1].key) {
            weight = flwk_weight_of_births(world->playing.items[i]->effect);
        }
        world->weight += weight;
    }
    world->spawned.count = world->playing.count = count;
    world->untidy = false;
}

/* ---- Reloading ---- */

static void take_over(flwk_actor *actor, flwk_actor *old) {
    flwk_world *world = actor->world;
    for (size_t i = 0; i < old->effect->params.count; i++) {
        const flwk_param_info *was = &old->effect->params.items[i];
        int param = flwk_effect_find_param(actor->effect, was->name);
        if (old->params[i].is_set && param >= 0 &&
            actor->effect->params.items[param].size == was->size) {
            flwk_give_param(actor, param, old->params[i].now);
            actor->params[param].is_set = true;
        }
    }
    actor->to_world = old->to_world;
    actor->to_local = old->to_local;
    actor->even_scale = old->even_scale;
    actor->mirrored = old->mirrored;
    actor->speed = old->speed;
    actor->paused = old->paused;
    actor->removes_itself = old->removes_itself;
    actor->handle = old->handle;
    actor->place = old->place;
    flwk_restart_at(actor, old->real);
    actor->runs->real_cutoff = old->runs->real_cutoff;
    actor->vanished = old->vanished;
    /* The host must hear nothing twice, though the new effect may not have finished yet. */
    actor->had_finished = old->announced || old->had_finished;
    actor->played = old->played && !old->keeps_markers;
    world->spawned.items[actor->place] = world->slots.items[actor->handle.slot - 1].actor = actor;
    flwk_actor_destroy(old);
}

flwk_result flwk_world_reload(flwk_world *world, const flwk_effect *old, const flwk_effect *fresh) {
    world->failure = FLWK_OK;
    if (!fresh) {
        flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "there is no effect to reload to");
        return world->failure;
    }
    flwk_tidy(world);
    flwk_actor **made = world->waking.items;
    for (size_t i = 0; i < world->spawned.count; i++) {
        const flwk_actor *actor = world->spawned.items[i];
        made[i] = actor->effect == old && world->failure == FLWK_OK
                      ? new_actor(world, fresh, actor->seed, actor->asks_prewarm)
                      : NULL;
    }
    for (size_t i = 0; i < world->spawned.count; i++) {
        if (made[i] && world->failure == FLWK_OK) {
            take_over(made[i], world->spawned.items[i]);
        } else if (made[i]) {
            flwk_actor_destroy(made[i]);
        }
    }
    world->untidy = true;
    return world->failure;
}
