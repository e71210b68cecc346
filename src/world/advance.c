/* The passing of a world's time.
 *
 * A long step passes over whole lives without working them out. So an instance stops on the way
 * wherever it may have finished, and looks. */
#include "world/world.h"

static inline void move_on(flwk_actor *actor) {
    flwk_ticks by = actor->real + actor->ahead < actor->busy_until && !actor->rescales
                        ? actor->ahead
                        : flwk_earlier(actor->ahead, flwk_next_look(actor) - actor->real);
    const flwk_ticks real = actor->real += by;
    actor->ahead -= by;
    flwk_run *run = actor->runs;
    const flwk_timeline *timeline = run->timeline;
    if (timeline->scale || timeline->has_markers || timeline->plays.count > 0 ||
        run->real_cutoff < FLWK_NEVER) {
        flwk_move_runs(actor, true, true);
    } else {
        run->last_clock = run->clock;
        run->clock = run->real = real;
    }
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

typedef enum mark { UNMOVED, DORMANT, AWAKE, MAY_FINISH } mark;

static inline mark move_clock(flwk_actor *actor, double seconds) {
    begin_advance(actor, seconds);
    bool may_finish = actor->announced ? actor->removes_itself
                                       : actor->real >= actor->busy_until || actor->ahead > 0;
    bool is_dormant = falls_dormant(actor);
    return may_finish ? MAY_FINISH : is_dormant ? DORMANT : AWAKE;
}

/* Markers are events, and a run may meet the limit on an endless animated time scale. */
static bool may_move_in_a_job(const flwk_actor *actor) {
    bool may = !actor->runs->timeline->has_markers;
    for (size_t i = 0; i < actor->effect->timelines.count; i++) {
        may &= !flwk_scale_is_walked(actor->effect->timelines.items[i]);
    }
    return may;
}

static void move_clocks(flwk_worker *worker, size_t first, size_t end, void *context) {
    const flwk_world *world = worker->world;
    const double seconds = *(const double *)context;
    flwk_actor *const *actors = world->playing.items;
    uint8_t *marks = world->marks.items;
    for (const bool in_job = world->is_sharing; first < end; first++) {
        actors[first]->worker = worker;
        marks[first] = (uint8_t)(in_job && !may_move_in_a_job(actors[first])
                                     ? UNMOVED
                                     : move_clock(actors[first], seconds));
    }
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

/* `endings` holds the places in `playing` of those that may finish. */
static void find_endings(flwk_world *world, flwk_sort_entry *endings, size_t count) {
    flwk_actor **actors = world->waking.items;
    for (size_t i = 0; i < count; i++) {
        actors[i] = world->playing.items[endings[i].value];
        endings[i].key = actors[i]->place;
    }
    for (size_t left = count; (left = look_and_move_on(actors, left)) > 0;) {
        flwk_update_births(world, actors, left);
    }
    /* In the order of their spawning, so that later handles are the same in every run. */
    endings = flwk_sort_in(endings, endings, count);
    for (size_t i = 0; i < count; i++) {
        flwk_actor *actor = world->playing.items[endings[i].value];
        if (actor->announced && actor->removes_itself) {
            flwk_remove(actor);
        }
    }
}

flwk_result flwk_world_advance(flwk_world *world, double seconds) {
    world->failure = FLWK_OK;
    world->events.count = world->events_spent = 0;
    if (!flwk_check_amount(world, "a step", seconds)) {
        return world->failure;
    }
    flwk_tidy(world);
    const size_t count = world->playing.count;
    flwk_share_out(world, (flwk_task){move_clocks, &seconds, count, FLWK_VISIT_WEIGHT * count});
    flwk_actor *const *actors = world->playing.items, **awake = world->waking.items;
    const uint8_t *marks = world->marks.items;
    size_t awake_count = 0, ending_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        mark found = marks[i] == UNMOVED ? move_clock(actors[i], seconds) : (mark)marks[i];
        awake[awake_count] = actors[i];
        awake_count += found != DORMANT;
        if (found == MAY_FINISH) {
            world->actor_order.items[ending_count++].value = i;
        }
    }
    flwk_share_budget(world);
    flwk_update_births(world, awake, awake_count);
    find_endings(world, world->actor_order.items, ending_count);
    flwk_sort_events(world);
    return world->failure;
}
