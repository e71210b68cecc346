/* Shares work among the host's threads.
 *
 * A job must not allocate or log. So while jobs run, whatever needs memory or meets a limit gives
 * false and records nothing. It leaves its work fit to be taken up again, on the calling thread. */
#ifndef FLWK_WORLD_JOBS_H
#define FLWK_WORLD_JOBS_H

#include "world/sort.h"
#include "world/stream.h"

/* One thread's scratch. */
typedef struct flwk_worker {
    flwk_world *world;
    void *registers, *other_registers; /* births run two programs, one into the other */
    void *scale_registers;             /* either may need a time scale read on the way */
    FLWK_ARRAY(flwk_child) offspring;
    FLWK_ARRAY(flwk_sort_entry) offspring_order;
} flwk_worker;

/* Work is weighed in units of about one particle's step. Less than this costs more to hand over
 * than to do. */
enum { FLWK_WORTH_SHARING = 16384 };

/* Of one look at an instance. */
enum { FLWK_VISIT_WEIGHT = 6 };

/* Does items `first` to `end` - 1, whose results must not depend on how they are grouped. */
typedef void flwk_task_fn(flwk_worker *worker, size_t first, size_t end, void *context);

typedef struct flwk_task {
    flwk_task_fn *run;
    void *context;
    size_t count;
    size_t weight; /* of all its items */
} flwk_task;

/* Gives each worker room for an effect's programs. */
bool flwk_equip_workers(flwk_world *world, const flwk_effect *effect);
void flwk_dismiss_workers(flwk_world *world);

bool flwk_would_share(const flwk_world *world, size_t weight);

/* Does a task, with other threads where that pays. Not for use within a job. */
void flwk_share_out(flwk_world *world, flwk_task task);

/* shared_sort.c: gives what flwk_sort does, with so many spare entries for at most `count`. */
size_t flwk_spare_for_sharing(const flwk_world *world, size_t count);
flwk_sort_entry *flwk_sort_shared(flwk_world *world, flwk_sort_entry *entries,
                                  flwk_sort_entry *spare, size_t count);

#endif
