/* Worlds, the lives of their instances, and their clocks. */
#include "world/world.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>

bool flwk_world_fail(flwk_world *world, flwk_result result, const char *format, ...) {
    if (world->failure == FLWK_OK) {
        world->failure = result;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(world->message, sizeof world->message, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool flwk_out_of_memory(flwk_world *world) {
    return flwk_world_fail(world, FLWK_ERROR_MEMORY, "%s", flwk_result_message(FLWK_ERROR_MEMORY));
}

const char *flwk_world_error(const flwk_world *world) {
    return world->message;
}

flwk_world_desc flwk_world_defaults(void) {
    return (flwk_world_desc){0};
}

flwk_result flwk_world_create(const flwk_world_desc *desc, flwk_world **world) {
    *world = flwk_allocate(&desc->allocator, sizeof **world);
    if (!*world) {
        return FLWK_ERROR_MEMORY;
    }
    (*world)->allocator = desc->allocator;
    (*world)->list.births = &(*world)->births;
    return FLWK_OK;
}

static void free_actor(flwk_world *world, flwk_actor *actor) {
    for (size_t i = 0; i < actor->effect->blocks.count; i++) {
        flwk_ring_free(world, &actor->streams[i], actor->effect->blocks.items[i]);
        flwk_free(&world->allocator, actor->streams[i].schedule.grid);
    }
    flwk_free(&world->allocator, actor);
}

void flwk_world_destroy(flwk_world *world) {
    if (!world) {
        return;
    }
    for (size_t i = 0; i < world->playing.count; i++) {
        free_actor(world, world->playing.items[i]);
    }
    flwk_allocator allocator = world->allocator;
    flwk_store_free(&world->births, &allocator);
    void *memories[] = {world->slots.items,
                        world->playing.items,
                        world->list.draws.items,
                        world->list.items.items,
                        world->list.rows.items,
                        world->register_memory.items,
                        world->views.items,
                        world->parts.items,
                        world->part_order.items,
                        world->depth_order.items,
                        world->ranks.items,
                        world->sorted_parts.items,
                        world};
    for (size_t i = 0; i < FLWK_COUNT(memories); i++) {
        flwk_free(&allocator, memories[i]);
    }
}

/* ---- Spawning and removing ---- */

static bool check_amount(flwk_world *world, const char *name, double amount) {
    return (amount >= 0 && amount <= FLWK_MAX_SECONDS) ||
           flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "%s must be from 0 to %g, but is %g", name,
                           FLWK_MAX_SECONDS, amount);
}

static bool place_actor(flwk_world *world, flwk_actor *actor, const float transform[16]) {
    return flwk_set_transform(actor, transform) ||
           flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "a transform must hold finite numbers");
}

void flwk_restart_at(flwk_actor *actor, flwk_ticks clock) {
    actor->clock = actor->last_clock = clock;
    actor->spare_ticks = 0;
    actor->played = false;
    actor->restarts = true;
}

flwk_spawn_desc flwk_spawn_defaults(const flwk_effect *effect) {
    return (flwk_spawn_desc){
        .effect = effect, .speed = 1, .transform = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

static flwk_actor *new_actor(flwk_world *world, const flwk_spawn_desc *desc) {
    const flwk_effect *effect = desc->effect;
    flwk_actor *actor = flwk_allocate(&world->allocator,
                                      sizeof *actor + effect->blocks.count * sizeof(flwk_stream) +
                                          effect->params.count * sizeof(flwk_param_value));
    if (!actor) {
        flwk_out_of_memory(world);
        return NULL;
    }
    actor->effect = effect;
    actor->seed_key = (uint32_t)(flwk_hash_add(0, desc->seed) >> 40);
    actor->speed = desc->speed;
    actor->prewarms = effect->loops && (effect->prewarms || desc->prewarm);
    actor->params = (flwk_param_value *)(actor->streams + effect->blocks.count);
    flwk_restart_at(actor, flwk_to_ticks(desc->time));
    for (size_t i = 0; i < effect->params.count; i++) {
        memcpy(actor->params[i].now, effect->params.items[i].initial, sizeof actor->params[i].now);
    }
    bool made = place_actor(world, actor, desc->transform);
    for (size_t i = 0; made && i < effect->blocks.count; i++) {
        const flwk_block *block = effect->blocks.items[i];
        actor->bears_by_place |= flwk_reads_transform(&block->emitter.emission) ||
                                 flwk_reads_transform(&block->emitter.birth_clock);
        made = flwk_schedule_create(&actor->streams[i].schedule, &world->allocator, block) ||
               flwk_out_of_memory(world);
    }
    if (!made) {
        free_actor(world, actor);
    }
    return made ? actor : NULL;
}

static void start_playing(flwk_world *world, flwk_actor *actor) {
    flwk_actor **playing = world->playing.items;
    size_t count = world->playing.count++, at = count;
    while (at > 0 && playing[at - 1]->effect != actor->effect) {
        at--;
    }
    at = at > 0 ? at : count;
    memmove(playing + at + 1, playing + at, (count - at) * sizeof(flwk_actor *));
    playing[at] = actor;
}

flwk_result flwk_world_spawn(flwk_world *world, const flwk_spawn_desc *desc,
                             flwk_instance *instance) {
    world->failure = FLWK_OK;
    *instance = (flwk_instance){0};
    if (!desc->effect) {
        flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "there is no effect to spawn");
        return world->failure;
    }
    if (!check_amount(world, "a time", desc->time) ||
        !check_amount(world, "a speed", desc->speed) ||
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers */
        !FLWK_ROOM(world, world->playing, world->playing.count + 1) ||
        !FLWK_ROOM(world, world->slots, world->slots.count + 1) ||
        !FLWK_ROOM(world, world->register_memory, 2 * desc->effect->register_bytes)) {
        return world->failure;
    }
    world->registers = flwk_registers(world->register_memory.items);
    world->other_registers =
        flwk_registers(world->register_memory.items + world->register_memory.capacity / 2);
    flwk_actor *actor = new_actor(world, desc);
    if (!actor) {
        return world->failure;
    }
    if (!world->first_free) {
        world->slots.items[world->slots.count++] = (flwk_slot){.generation = 1};
        world->first_free = (uint32_t)world->slots.count;
    }
    flwk_slot *slot = &world->slots.items[world->first_free - 1];
    *instance = (flwk_instance){world->first_free, slot->generation};
    world->first_free = slot->next_free;
    slot->actor = actor;
    start_playing(world, actor);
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

flwk_result flwk_instance_remove(flwk_world *world, flwk_instance instance) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (!actor) {
        return world->failure;
    }
    flwk_actor **playing = world->playing.items;
    size_t at = 0;
    while (playing[at] != actor) {
        at++;
    }
    memmove(playing + at, playing + at + 1, (--world->playing.count - at) * sizeof(flwk_actor *));
    world->slots.items[instance.slot - 1] =
        (flwk_slot){.generation = instance.generation + 1, .next_free = world->first_free};
    world->first_free = instance.slot;
    free_actor(world, actor);
    return FLWK_OK;
}

/* ---- Steering an instance ---- */

flwk_result flwk_instance_seek(flwk_world *world, flwk_instance instance, double time) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (actor && check_amount(world, "a time", time)) {
        flwk_restart_at(actor, flwk_to_ticks(time));
    }
    return world->failure;
}

flwk_result flwk_instance_set_speed(flwk_world *world, flwk_instance instance, double speed) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (actor && check_amount(world, "a speed", speed)) {
        actor->speed = speed;
    }
    return world->failure;
}

static void note_change(flwk_actor *actor) {
    actor->changes = 2;
    actor->restarts |= !actor->played;
}

static bool differ(const flwk_affine *a, const flwk_affine *b) {
    bool found = false;
    for (int i = 0; i < 12; i++) {
        found |= a->rows[i / 4][i % 4] != b->rows[i / 4][i % 4];
    }
    return found;
}

flwk_result flwk_instance_set_transform(flwk_world *world, flwk_instance instance,
                                        const float transform[16]) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (!actor) {
        return world->failure;
    }
    const flwk_affine was = actor->to_local;
    if (place_actor(world, actor, transform) && actor->bears_by_place &&
        differ(&was, &actor->to_local)) {
        note_change(actor);
    }
    return world->failure;
}

flwk_result flwk_instance_set_param(flwk_world *world, flwk_instance instance, int param,
                                    const double *value) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (!actor) {
        return world->failure;
    }
    if (param < 0 || (size_t)param >= actor->effect->params.count) {
        flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "the effect has no param number %d", param);
        return world->failure;
    }
    const flwk_param_info *info = &actor->effect->params.items[param];
    for (int i = 0; i < info->size; i++) {
        if (!isfinite(value[i])) {
            flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "'%s' must be finite", info->name);
            return world->failure;
        }
    }
    for (int i = 0; i < info->size; i++) {
        double number =
            info->is_bool ? value[i] != 0 : fmin(fmax(value[i], info->low[i]), info->high[i]);
        if (number != actor->params[param].now[i]) {
            actor->params[param].now[i] = number;
            note_change(actor);
        }
    }
    return FLWK_OK;
}

/* ---- Time ---- */

size_t flwk_count_alike(const flwk_world *world, size_t first, size_t most) {
    flwk_actor *const *actors = world->playing.items + first;
    size_t count = 1;
    while (count < most && first + count < world->playing.count &&
           actors[count]->effect == actors[0]->effect) {
        count++;
    }
    return count;
}

static void move_clock(flwk_actor *actor, double seconds) {
    const flwk_ticks latest = (flwk_ticks)FLWK_MAX_SECONDS * FLWK_TICKS_PER_SECOND;
    double ticks = seconds * actor->speed * FLWK_TICKS_PER_SECOND + actor->spare_ticks;
    flwk_ticks whole = ticks < (double)latest ? (flwk_ticks)(ticks + 0.5) : latest;
    actor->spare_ticks = whole < latest ? ticks - (double)whole : 0;
    actor->last_clock = actor->clock;
    actor->clock = actor->clock + whole < latest ? actor->clock + whole : latest;
    actor->played = true;
}

flwk_result flwk_world_advance(flwk_world *world, double seconds) {
    world->failure = FLWK_OK;
    if (!check_amount(world, "a step", seconds)) {
        return world->failure;
    }
    for (size_t i = 0; i < world->playing.count; i++) {
        move_clock(world->playing.items[i], seconds);
    }
    for (size_t first = 0, count; first < world->playing.count; first += count) {
        count = flwk_count_alike(world, first, SIZE_MAX);
        flwk_update_births(world, world->playing.items + first, count);
    }
    return world->failure;
}
