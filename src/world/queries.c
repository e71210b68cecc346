/* What a host can ask of an instance. */
#include "world/tray.h"

flwk_actor *flwk_begin_query(flwk_world *world, flwk_instance instance) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (actor) {
        flwk_catch_up(actor);
    }
    return actor;
}

const flwk_block *flwk_find_block(const flwk_actor *actor, int block) {
    if (block >= 0 && (size_t)block < actor->effect->blocks.count) {
        return actor->effect->blocks.items[block];
    }
    flwk_world_fail(actor->world, FLWK_ERROR_ARGUMENT, "the effect has no block number %d", block);
    return NULL;
}

flwk_result flwk_instance_get_status(flwk_world *world, flwk_instance instance,
                                     flwk_instance_status *status) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    *status = (flwk_instance_status){0};
    if (!actor) {
        return world->failure;
    }
    status->time = flwk_to_seconds(actor->real);
    status->finished = actor->announced || flwk_has_finished(actor);
    return world->failure;
}

flwk_result flwk_instance_length(flwk_world *world, flwk_instance instance, double *seconds) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (!actor) {
        return world->failure;
    }
    const flwk_timeline *timeline = actor->runs->timeline;
    flwk_ticks now = actor->real, end = FLWK_NEVER;
    bool announced = actor->announced && !actor->steered;
    flwk_seek(actor, 0);
    flwk_settle(actor);
    if (timeline->loops && world->failure == FLWK_OK) {
        end = flwk_unscaled_period(actor->runs);
    } else if (!timeline->endless) {
        end = flwk_unscale(actor->runs, timeline->duration < FLWK_NEVER ? timeline->duration : 0);
        end = flwk_later(end, flwk_find_end(actor, end));
    }
    flwk_restart_at(actor, now);
    actor->announced = announced;
    *seconds = flwk_to_seconds(end);
    return world->failure;
}

flwk_result flwk_instance_camera(flwk_world *world, flwk_instance instance, int width, int height,
                                 flwk_camera *camera) {
    const flwk_actor *actor = flwk_begin_call(world, instance);
    if (actor && (width < 1 || height < 1)) {
        flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "a camera needs a size of at least one pixel");
    } else if (actor) {
        flwk_file_camera(world, actor, width, height, camera);
    }
    return world->failure;
}

/* Fills the list's first row. An `offset` may read the camera, which is then the file's own. */
static bool load_frame_values(flwk_world *world, const flwk_run *run, const flwk_block *block) {
    enum { SIDE = 512 };
    const flwk_actor *actor = run->actor;
    flwk_camera camera;
    flwk_lens lens = {0};
    flwk_view view;
    flwk_file_camera(world, actor, SIDE, SIDE, &camera);
    flwk_make_lens(world, &camera, &lens);
    if (block->emitter.in_world) {
        flwk_make_world_view(&lens, world, &view);
    } else {
        flwk_make_view(&lens, actor, &view);
    }
    world->list.draws.count = world->list.rows.count = 0;
    if (!FLWK_ROOM(world, world->list.rows, (size_t)flwk_texels_for(block->row_floats) + 1)) {
        return false;
    }
    flwk_fill_row(world, &(flwk_part){.block = block, .run = run}, &view);
    return true;
}

void flwk_visit_particles(const flwk_run *run, const flwk_block *block,
                          bool (*visit)(const flwk_particle *particle, void *user), void *user) {
    flwk_world *world = run->actor->world;
    const flwk_stream *stream = flwk_stream_of(run, block);
    const flwk_program *program = &block->emitter.state;
    bool goes_on = stream->oldest == stream->next || load_frame_values(world, run, block);
    flwk_tray tray;
    flwk_open_tray(&tray, world->workers, block);
    for (uint64_t birth = stream->oldest; goes_on && birth < stream->next;) {
        int count = flwk_run_on_ring(&tray, program, run, birth, 0);
        for (int lane = 0; goes_on && lane < count; lane++, birth++) {
            const flwk_life *life = &stream->lives[flwk_slot_of(stream, birth)];
            flwk_particle particle = {
                .index = flwk_index_of(block, life->index),
                .age = flwk_floats(tray.worker->registers, program->outputs[0])[lane]};
            for (int i = 0; i < 3; i++) {
                particle.position[i] =
                    flwk_floats(tray.worker->registers, program->outputs[1 + i])[lane];
            }
            goes_on =
                stream->deaths[flwk_slot_of(stream, birth)] <= run->clock || visit(&particle, user);
        }
    }
}

typedef struct room {
    flwk_particle *next;
    size_t count;
} room;

static bool write_particle(const flwk_particle *particle, void *user) {
    room *left = user;
    *left->next++ = *particle;
    return --left->count > 0;
}

flwk_result flwk_instance_particles(flwk_world *world, flwk_instance instance, int block,
                                    flwk_particle *particles, size_t capacity, size_t *live) {
    const flwk_actor *actor = flwk_begin_query(world, instance);
    const flwk_block *emitter = actor ? flwk_find_block(actor, block) : NULL;
    *live = 0;
    if (!emitter || emitter->kind != FLWK_BLOCK_EMITTER) {
        return world->failure;
    }
    flwk_runs runs = flwk_runs_of(actor, emitter->timeline);
    for (size_t i = 0; i < runs.count; i++) {
        const flwk_stream *stream = flwk_stream_of(runs.items[i], emitter);
        for (uint64_t birth = stream->oldest; birth < stream->next; birth++) {
            *live += stream->deaths[flwk_slot_of(stream, birth)] > runs.items[i]->clock;
        }
    }
    room left = {particles, capacity};
    for (size_t i = 0; left.count > 0 && i < runs.count; i++) {
        flwk_visit_particles(runs.items[i], emitter, write_particle, &left);
    }
    return world->failure;
}
