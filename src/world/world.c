/* Worlds, and the failures of their calls. */
#include "world/world.h"

#include <stdarg.h>
#include <stdio.h>

bool flwk_world_fail(flwk_world *world, flwk_result result, const char *format, ...) {
    if (world->failure == FLWK_OK && !world->is_sharing) {
        world->failure = result;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(world->message, sizeof world->message, format, arguments);
        va_end(arguments);
        flwk_log(&world->desc.logger, FLWK_LOG_ERROR, "%s", world->message);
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
    const flwk_jobs *jobs = &desc->jobs;
    *world = flwk_allocate(&desc->allocator, sizeof **world);
    if (!*world) {
        return FLWK_ERROR_MEMORY;
    }
    (*world)->desc = *desc;
    (*world)->kept = 1;
    (*world)->list.births = &(*world)->births;
    for (int i = 0; i < FLWK_MAX_WORKERS; i++) {
        (*world)->workers[i].world = *world;
    }
    if (!flwk_set_axes(*world) ||
        (jobs->start && (!jobs->wait || jobs->workers < 1 || jobs->workers > FLWK_MAX_WORKERS))) {
        flwk_log(&desc->logger, FLWK_LOG_ERROR,
                 "a world needs one of the flwk_axes, and with jobs both calls and 1 to %d workers",
                 FLWK_MAX_WORKERS);
        flwk_free(&desc->allocator, *world);
        *world = NULL;
    }
    return *world ? FLWK_OK : FLWK_ERROR_ARGUMENT;
}

void flwk_world_destroy(flwk_world *world) {
    if (!world) {
        return;
    }
    flwk_tidy(world);
    for (size_t i = 0; i < world->playing.count; i++) {
        flwk_actor_destroy(world->playing.items[i]);
    }
    flwk_dismiss_workers(world);
    flwk_allocator allocator = world->desc.allocator;
    flwk_store_free(&world->births, &allocator);
    void *memories[] = {world->slots.items,
                        world->playing.items,
                        world->events.items,
                        world->list.draws.items,
                        world->list.items.items,
                        world->list.rows.items,
                        world->parts.items,
                        world->part_order.items,
                        world->depth_order.items,
                        world->shown.items,
                        world->spawned.items,
                        world->actor_order.items,
                        world->waking.items,
                        world->batches.items,
                        world->spare_list.draws.items,
                        world->spare_list.items.items,
                        world->groups.items,
                        world->group_order.items,
                        world->marks.items,
                        world->stretches.items,
                        world->knots.items,
                        world->knot_order.items,
                        world->owners.items,
                        world};
    for (size_t i = 0; i < FLWK_COUNT(memories); i++) {
        flwk_free(&allocator, memories[i]);
    }
}

bool flwk_check_amount(flwk_world *world, const char *name, double amount) {
    return (amount >= 0 && amount <= FLWK_MAX_SECONDS) ||
           flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "%s must be from 0 to %g, but is %g", name,
                           FLWK_MAX_SECONDS, amount);
}
