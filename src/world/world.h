/* The world itself, and the work that it does for all of its instances. */
#ifndef FLWK_WORLD_WORLD_H
#define FLWK_WORLD_WORLD_H

#include "base/log.h"
#include "world/drawing.h"
#include "world/jobs.h"

typedef struct flwk_slot {
    flwk_actor *actor;
    uint32_t generation, next_free;
} flwk_slot;

/* The boxes of an instance that the host has not changed. */
typedef struct flwk_usual_bounds {
    uint64_t identity;
    flwk_box boxes[2];
    bool is_bounded;
} flwk_usual_bounds;

struct flwk_world {
    flwk_world_desc desc;
    flwk_affine to_host, from_host;
    bool mirrored;
    double kept; /* the share of births that the budget lets through */
    flwk_usual_bounds usual_bounds[16];
    FLWK_ARRAY(flwk_slot) slots;
    uint32_t first_free;              /* a slot's number plus one, or 0 */
    FLWK_ARRAY(flwk_actor *) spawned; /* oldest first; NULL where one was removed */
    /* Those of one effect together, so that VM batches span them. */
    FLWK_ARRAY(flwk_actor *) playing;
    FLWK_ARRAY(flwk_sort_entry) actor_order;
    size_t weight; /* of all their births in one frame, for jobs */
    bool untidy;   /* `playing` is out of date */
    flwk_store births;
    flwk_draw_list list;
    FLWK_ARRAY(flwk_event) events;
    size_t events_spent;
    flwk_result failure; /* the first of the present call */
    char message[256];
    bool is_sharing;  /* jobs are running */
    bool has_pending; /* and one has left births undone */

    /* Scratch. */
    FLWK_ARRAY(char) register_memory;
    flwk_worker workers[FLWK_MAX_WORKERS]; /* the calling thread first */
    FLWK_ARRAY(uint8_t) marks;             /* what jobs found out about each of `playing` */
    FLWK_ARRAY(flwk_part) parts;
    size_t part_count;
    FLWK_ARRAY(flwk_sort_entry) part_order, group_order, depth_order;
    FLWK_ARRAY(flwk_shown) shown; /* in the order of `playing` */
    FLWK_ARRAY(flwk_actor *) waking;
    FLWK_ARRAY(flwk_batch) batches;
    flwk_draw_list spare_list;
    FLWK_ARRAY(flwk_group) groups;
    FLWK_ARRAY(flwk_stretch) stretches;
    FLWK_ARRAY(flwk_knot) knots;
    FLWK_ARRAY(flwk_sort_entry) knot_order;
    FLWK_ARRAY(flwk_sort_entry) owners; /* of the records that `depth_order` holds */
};

/* world.c: records the present call's failure, unless it has one. Gives false. */
bool flwk_world_fail(flwk_world *world, flwk_result result, const char *format, ...)
    FLWK_PRINTF(3, 4);
bool flwk_out_of_memory(flwk_world *world);

#define FLWK_ROOM(world, array, wanted)                                                 \
    ((wanted) <= (array).capacity ||                                                    \
     (!(world)->is_sharing && FLWK_RESERVE(&(world)->desc.allocator, array, wanted)) || \
     flwk_out_of_memory(world))

bool flwk_check_amount(flwk_world *world, const char *name, double amount);

/* instances.c: begins a call on an instance. NULL, and a failure, for a stale handle. */
flwk_actor *flwk_begin_call(flwk_world *world, flwk_instance instance);
void flwk_remove(flwk_actor *actor);
void flwk_tidy(flwk_world *world); /* brings `playing` up to date */

/* queries.c: begins a call that needs the instance's particles. */
flwk_actor *flwk_begin_query(flwk_world *world, flwk_instance instance);
const flwk_block *flwk_find_block(const flwk_actor *actor, int block);

/* queries.c: shows `visit` each live particle, oldest first, while it gives true. */
void flwk_visit_particles(const flwk_run *run, const flwk_block *block,
                          bool (*visit)(const flwk_particle *particle, void *user), void *user);

/* events.c: false past the limit, or with no memory. */
bool flwk_add_event(flwk_actor *actor, flwk_event_kind kind, const char *name, const char *play,
                    flwk_ticks real);
bool flwk_spend_event(flwk_world *world);
void flwk_sort_events(flwk_world *world);

/* updates.c: brings the streams of some actors up to their clocks. They have settled, and those
 * of one effect stand together. */
void flwk_update_births(flwk_world *world, flwk_actor *const *actors, size_t count);
size_t flwk_weight_of_births(const flwk_effect *effect);
void flwk_catch_up(flwk_actor *actor); /* after a seek, or a time unseen */

/* families.c */
bool flwk_emit(const flwk_run *run, const flwk_block *founder, int count);
bool flwk_could_seek(const flwk_actor *actor); /* to any time, within the limit on steps */

/* budget.c */
void flwk_share_budget(flwk_world *world);
int flwk_thin_births(double kept, flwk_ticks *times, uint64_t *indices,
                     int count); /* gives how many stay */

static inline float flwk_float_of(const flwk_texel *record, int at) {
    return record[at / 4].values[at % 4];
}

#endif
