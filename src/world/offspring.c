/* When the particles of a sub-emitter are born. Each follows from one parent alone, and they enter
 * their ring in order of time, so any way of cutting time into steps gives the same ring. */
#include "base/hash.h"
#include "world/nursery.h"
#include "world/steps.h"

typedef struct brood {
    flwk_nursery *nursery;
    const flwk_run *run;
    flwk_stream *stream;
    flwk_ticks from, to;
    uint64_t identity; /* of the present parent, and its event */
    uint32_t record;
    size_t count; /* in the worker's `offspring` */
} brood;

static bool add_child(brood *b, flwk_ticks time, uint64_t number) {
    flwk_worker *worker = b->nursery->tray.worker;
    if (b->count >= FLWK_MAX_PARTICLES) {
        return flwk_make_room(b->nursery, b->stream, INFINITY);
    }
    if (!FLWK_ROOM(worker->world, worker->offspring, b->count + 1)) {
        return false;
    }
    worker->offspring.items[b->count++] =
        (flwk_child){time, b->identity | (number & FLWK_CHILD_NUMBER), b->record};
    return true;
}

static bool add_burst(brood *b, flwk_ticks time, uint64_t first) {
    bool fits = true;
    for (uint64_t i = 0;
         fits && time > b->from && time <= b->to && i < b->stream->schedule.burst_size; i++) {
        fits = add_child(b, time, first + i);
    }
    return fits;
}

static flwk_ticks rated_time(double rate, int64_t number) {
    return (flwk_ticks)((double)number * (FLWK_TICKS_PER_SECOND / rate) + 0.5);
}

/* How many births of a steady rate come before a time. */
static int64_t rated_before(double rate, flwk_ticks time) {
    if (rate < 1 / FLWK_MAX_LIFE || time <= 0) {
        return rate > 0 && time > 0;
    }
    int64_t count = (int64_t)((double)(time - 1) * rate / FLWK_TICKS_PER_SECOND);
    while (rated_time(rate, count) < time) {
        count++;
    }
    return count;
}

/* As an emitter that starts with the parent's birth would, until its death. */
static bool add_along_life(brood *b, const flwk_life *parent, flwk_ticks death) {
    const flwk_emitter *emitter = &b->nursery->tray.block->emitter;
    const flwk_schedule *schedule = &b->stream->schedule;
    const double rate = schedule->steady_rate;
    const flwk_ticks start = parent->birth + emitter->descent.delay, period = emitter->burst_period;
    const flwk_ticks first = flwk_later(b->from + 1 - start, 0),
                     end = flwk_earlier(flwk_earlier(b->to + 1, death) - start,
                                        emitter->descent.window);
    bool fits = true;
    for (flwk_ticks burst = (first + period - 1) / period;
         fits && schedule->burst_size > 0 && burst <= flwk_periods_in(end - 1, period); burst++) {
        fits = add_burst(b, start + burst * period,
                         (uint64_t)burst * schedule->burst_size +
                             (uint64_t)rated_before(rate, burst * period));
    }
    for (int64_t k = rated_before(rate, first), last = rated_before(rate, end); fits && k < last;
         k++) {
        flwk_ticks time = k > 0 ? rated_time(rate, k) : 0;
        fits = add_child(b, start + time,
                         (uint64_t)k + (uint64_t)(time / period + 1) * schedule->burst_size);
    }
    return fits;
}

/* Alike in every cycle of a loop, but for its top bits, which tell the cycles apart. */
static uint64_t identity_of(const brood *b, const flwk_block *block, const flwk_life *parent,
                            uint64_t event) {
    const flwk_timeline *timeline = b->run->timeline;
    bool is_child = block->emitter.descent.parent != NULL;
    uint64_t cycle = is_child ? parent->index >> FLWK_CYCLE_SHIFT
                     : timeline->loops
                         ? (uint64_t)flwk_periods_in(parent->birth, timeline->duration)
                         : 0;
    uint64_t own = is_child ? parent->index & ((1ull << FLWK_CYCLE_SHIFT) - 1) : parent->index;
    /* The parents of one stream never share 24 bits, as hashes would. */
    uint64_t bits = (own & FLWK_CHILD_NUMBER) + flwk_hash_add(own >> FLWK_PARENT_SHIFT, event);
    return (cycle & 0xff) << FLWK_CYCLE_SHIFT | (bits & FLWK_CHILD_NUMBER) << FLWK_PARENT_SHIFT;
}

static bool find_children(brood *b, uint64_t first_parent) {
    const flwk_descent *descent = &b->nursery->tray.block->emitter.descent;
    const flwk_block *block = descent->parent;
    const flwk_stream *parents = flwk_stream_of(b->run, block);
    const flwk_texel *store = b->nursery->world->births.texels.items;
    bool fits = true;
    for (uint64_t birth = first_parent > parents->oldest ? first_parent : parents->oldest;
         fits && birth < parents->next; birth++) {
        const flwk_life *life = &parents->lives[flwk_slot_of(parents, birth)];
        const flwk_ticks death = parents->deaths[flwk_slot_of(parents, birth)];
        if (death <= b->from || death == life->birth ||
            (descent->trigger == FLWK_ON_DEATH && death > b->to)) {
            continue;
        }
        b->record = (uint32_t)flwk_record_of(parents, block, birth);
        if (descent->trigger != FLWK_ON_COLLISION) {
            b->identity = identity_of(b, block, life, 0);
            fits = descent->trigger == FLWK_ON_DEATH ? add_burst(b, death, 0)
                                                     : add_along_life(b, life, death);
            continue;
        }
        int at = block->emitter.stepping->hit_at;
        flwk_ticks hit =
            flwk_time_of_hit(b->run, parents, life->birth, flwk_float_of(store + b->record, at));
        if (hit <= death) {
            b->identity =
                identity_of(b, block, life, (uint64_t)flwk_float_of(store + b->record, at - 1));
            fits = add_burst(b, hit, 0);
        }
    }
    return fits;
}

/* The sort is stable, so the low half of each time goes first. */
static const flwk_sort_entry *order_children(const flwk_worker *worker, const brood *b) {
    flwk_sort_entry *entries = worker->offspring_order.items;
    for (int shift = 0; shift <= 32; shift += 32) {
        for (size_t i = 0; i < b->count; i++) {
            uint32_t child = shift ? entries[i].value : (uint32_t)i;
            entries[i] = (flwk_sort_entry){
                (uint32_t)((uint64_t)(worker->offspring.items[child].time - b->from) >> shift),
                child};
        }
        entries = flwk_sort_in(worker->offspring_order.items, entries, b->count);
    }
    return entries;
}

bool flwk_bear_offspring(flwk_nursery *n, const flwk_run *run, flwk_ticks from, flwk_ticks to,
                         uint64_t first_parent) {
    flwk_worker *worker = n->tray.worker;
    brood b = {.nursery = n,
               .run = run,
               .stream = flwk_stream_of(run, n->tray.block),
               .from = flwk_later(from, run->clock - n->tray.block->emitter.reach - 1),
               .to = to};
    if (b.from < to && !find_children(&b, first_parent)) {
        return false;
    }
    if (b.count == 0) {
        return true;
    }
    /* With room for all, it bears all or none. */
    if (!FLWK_ROOM(n->world, worker->offspring_order, 2 * b.count) ||
        !flwk_make_room(n, b.stream, (double)(flwk_held(b.stream) + b.count))) {
        return false;
    }
    const flwk_sort_entry *order = order_children(worker, &b), *end = order + b.count;
    while (order < end) {
        int lane = n->tray.count;
        for (; lane < FLWK_BATCH && order < end; lane++, order++) {
            const flwk_child *child = &worker->offspring.items[order->value];
            n->times[lane] = child->time;
            n->indices[lane] = child->index;
            n->parents[lane] = child->parent;
        }
        flwk_admit(n, run, lane - n->tray.count, -FLWK_NEVER);
        if (lane == FLWK_BATCH) {
            flwk_deliver(n);
        }
    }
    return true;
}
