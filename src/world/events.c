/* What an advance tells the host: the markers that it passed, and the instances that finished. */
#include "base/heap_sort.h"
#include "world/world.h"

bool flwk_spend_event(flwk_world *world) {
    return ++world->events_spent <= FLWK_MAX_EVENTS ||
           flwk_world_fail(
               world, FLWK_ERROR_LIMIT,
               "one advance passed more than the limit of %d markers, or cycles with markers",
               FLWK_MAX_EVENTS);
}

bool flwk_add_event(flwk_actor *actor, flwk_event_kind kind, const char *name, const char *play,
                    flwk_ticks real) {
    flwk_world *world = actor->world;
    if ((kind == FLWK_EVENT_MARKER && !flwk_spend_event(world)) ||
        !FLWK_ROOM(world, world->events, world->events.count + 1)) {
        return false;
    }
    real = flwk_earlier(flwk_later(real, actor->last_real), actor->real);
    actor->busy_until = flwk_later(actor->busy_until, real); /* its end comes after every marker */
    world->events.items[world->events.count++] = (flwk_event){
        .kind = kind,
        .instance = actor->handle,
        .name = name,
        .play = play,
        .time = flwk_to_seconds(real),
        .seconds_ago = actor->speed > 0
                           ? flwk_to_seconds(actor->real + actor->ahead - real) / actor->speed
                           : 0};
    return true;
}

static int compare_events(const void *first, const void *second) {
    const flwk_event *a = first, *b = second;
    if (a->seconds_ago != b->seconds_ago) {
        return a->seconds_ago > b->seconds_ago ? -1 : 1;
    }
    if (a->instance.slot != b->instance.slot) {
        return a->instance.slot < b->instance.slot ? -1 : 1;
    }
    if (a->kind != b->kind) {
        return (int)a->kind - (int)b->kind;
    }
    int by_play = strcmp(a->play, b->play);
    return by_play ? by_play : strcmp(a->name, b->name);
}

void flwk_sort_events(flwk_world *world) {
    flwk_heap_sort(world->events.items, world->events.count, sizeof(flwk_event), compare_events);
}

const flwk_event *flwk_world_events(const flwk_world *world, size_t *count) {
    *count = world->events.count;
    return world->events.items;
}
