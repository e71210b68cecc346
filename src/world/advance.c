/* The passing of a world's time.
 *
 * A long step passes over whole lives without working them out. So an instance stops on the way
 * wherever it may have finished, and looks. */
#include "world/world.h"

static void move_on(flwk_actor *actor) {
    flwk_ticks by = actor->real + actor->ahead < actor->busy_until && !actor->rescales
                        ? actor->ahead
                        : flwk_earlier(actor->ahead, flwk_next_look(actor) - actor->real);
    actor->real += by;
    actor->ahead -= by;
    flwk_move_runs(actor, true, true);
    actor->played = true;
    actor->keeps_markers = false;
}

static void begin_advance(flwk_actor *actor, double seconds) {
    flwk_settle(actor);
    double ticks =
        (actor->paused ? 0 : seconds) * actor->speed * FLWK_TICKS_PER_SECOND + actor->spare_ticks;
    flwk_ticks whole = ticks < (double)FLWK_LATEST ? (flwk_ticks)(ticks + 0.5) : FLWK_LATEST;
    actor->spare_ticks = whole < FLWK_LATEST ? ticks - (double)whole : 0;
    actor->last_real = actor->real;
    actor->ahead = flwk_earlier(whole, FLWK_LATEST - actor->real);
    move_on(actor);
}

/* What no camera saw need bear nothing, since a seek gives the same particles later. But one that
 * may finish in any frame would need a seek in each. */
static bool falls_dormant(flwk_actor *actor) {
    actor->dormant = (actor->dormant || actor->unseen) && !actor->seen && !actor->steered &&
                     actor->ahead == 0 && (actor->real < actor->busy_until || actor->announced) &&
                     (actor->dormant || flwk_could_seek(actor));
    actor->seen = actor->unseen = false;
    for (size_t i = 0; actor->dormant && i < actor->effect->run_count; i++) {
        actor->runs[i].restarts = true;
    }
    return actor->dormant;
}

/* Of the actors that have just borne their particles, moves on those that stopped short, and gives
 * how many. */
static size_t look_and_move_on(flwk_actor **actors, size_t count) {
    size_t moved = 0;
    for (size_t i = 0; i < count; i++) {
        flwk_actor *actor = actors[i];
        if (!actor->announced && flwk_has_finished(actor)) {
            flwk_report_ending(actor);
        }
        if (actor->ahead > 0) {
            move_on(actor);
            actors[moved++] = actor;
        }
    }
    return moved;
}

flwk_result flwk_world_advance(flwk_world *world, double seconds) {
    world->failure = FLWK_OK;
    world->events.count = world->events_spent = 0;
    if (!flwk_check_amount(world, "a step", seconds)) {
        return world->failure;
    }
    flwk_tidy(world);
    flwk_actor **awake = world->waking.items;
    size_t count = 0;
    bool may_finish = false;
    for (size_t i = 0; i < world->playing.count; i++) {
        flwk_actor *actor = awake[count] = world->playing.items[i];
        begin_advance(actor, seconds);
        count += !falls_dormant(actor);
        may_finish |= actor->real >= actor->busy_until || actor->ahead > 0;
    }
    flwk_share_budget(world);
    while (count > 0) {
        flwk_update_births(world, awake, count);
        count = may_finish ? look_and_move_on(awake, count) : 0;
    }
    for (size_t i = 0; may_finish && i < world->spawned.count; i++) {
        flwk_actor *actor = world->spawned.items[i];
        if (actor->announced && actor->removes_itself) {
            flwk_remove(actor);
        }
    }
    flwk_sort_events(world);
    return world->failure;
}
