#include "world/world.h"

#include <stdatomic.h>

enum { REGISTER_FILES = 3, PORTIONS_EACH = 8, CACHE_LINE = 64 };

/* An instance that bears more children at once is left to the calling thread. */
enum { OFFSPRING_IN_A_JOB = 1024 };

static size_t worker_count(const flwk_world *world) {
    return world->desc.jobs.start ? (size_t)world->desc.jobs.workers : 1;
}

bool flwk_equip_workers(flwk_world *world, const flwk_effect *effect) {
    size_t count = worker_count(world), files = count * REGISTER_FILES;
    if (files * effect->register_bytes <= world->register_memory.capacity &&
        world->workers->registers) {
        return true;
    }
    for (flwk_worker *worker = world->workers; count > 1 && worker < world->workers + count;
         worker++) {
        if (!FLWK_ROOM(world, worker->offspring, OFFSPRING_IN_A_JOB) ||
            !FLWK_ROOM(world, worker->offspring_order, (size_t)2 * OFFSPRING_IN_A_JOB)) {
            return false;
        }
    }
    if (!FLWK_ROOM(world, world->register_memory, files * effect->register_bytes)) {
        return false;
    }
    size_t bytes = world->register_memory.capacity / files;
    for (size_t i = 0; i < count; i++) {
        char *memory = world->register_memory.items + i * REGISTER_FILES * bytes;
        flwk_worker *worker = &world->workers[i];
        worker->registers = flwk_registers(memory);
        worker->other_registers = flwk_registers(memory + bytes);
        worker->scale_registers = flwk_registers(memory + 2 * bytes);
    }
    return true;
}

void flwk_dismiss_workers(flwk_world *world) {
    for (size_t i = 0; i < worker_count(world); i++) {
        flwk_free(&world->desc.allocator, world->workers[i].offspring.items);
        flwk_free(&world->desc.allocator, world->workers[i].offspring_order.items);
    }
    flwk_free(&world->desc.allocator, world->register_memory.items);
}

bool flwk_would_share(const flwk_world *world, size_t weight) {
    return worker_count(world) > 1 && weight >= FLWK_WORTH_SHARING;
}

/* One worker's portions of a task. */
typedef struct share {
    _Alignas(CACHE_LINE) atomic_size_t taken;
    const flwk_task *task;
    flwk_worker *worker;
    struct share *all;
    size_t count;
} share;

/* A worker starts on its own portions, which its cache may hold from the last frame. Then it helps
 * with the others', so that a thread that starts late holds nothing up. */
static void work(void *job) {
    const share *own = job;
    const flwk_task *task = own->task;
    const uint64_t portions = own->count * PORTIONS_EACH;
    for (size_t i = 0; i < own->count; i++) {
        size_t owner = ((size_t)(own - own->all) + i) % own->count, taken;
        while ((taken = atomic_fetch_add(&own->all[owner].taken, 1)) < PORTIONS_EACH) {
            uint64_t portion = owner * PORTIONS_EACH + taken;
            task->run(own->worker, (size_t)(task->count * portion / portions),
                      (size_t)(task->count * (portion + 1) / portions), task->context);
        }
    }
}

void flwk_share_out(flwk_world *world, flwk_task task) {
    size_t count = task.weight / (FLWK_WORTH_SHARING / 2);
    count = count < worker_count(world) ? count : worker_count(world);
    if (count < 2 || task.count < 2) {
        task.run(world->workers, 0, task.count, task.context);
        return;
    }
    const flwk_jobs *jobs = &world->desc.jobs;
    share shares[FLWK_MAX_WORKERS];
    void *tickets[FLWK_MAX_WORKERS];
    for (size_t i = 0; i < count; i++) {
        shares[i] =
            (share){.task = &task, .worker = &world->workers[i], .all = shares, .count = count};
    }
    world->is_sharing = true;
    for (size_t i = 1; i < count; i++) {
        tickets[i] = jobs->start(work, &shares[i], jobs->user);
    }
    work(shares);
    for (size_t i = 1; i < count; i++) {
        jobs->wait(tickets[i], jobs->user);
    }
    world->is_sharing = false;
}
