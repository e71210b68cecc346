/* What a host can ask of an instance. */
#include "world/world.h"

/* Begins a call that needs the instance's particles. */
static flwk_actor *begin_query(flwk_world *world, flwk_instance instance) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (actor && actor->restarts) {
        flwk_update_births(world, &actor, 1);
    }
    return actor;
}

flwk_result flwk_instance_get_status(flwk_world *world, flwk_instance instance,
                                     flwk_instance_status *status) {
    const flwk_actor *actor = begin_query(world, instance);
    *status = (flwk_instance_status){0};
    if (!actor) {
        return world->failure;
    }
    const flwk_effect *effect = actor->effect;
    *status = (flwk_instance_status){flwk_to_seconds(actor->clock), !effect->loops};
    for (size_t i = 0; i < effect->blocks.count; i++) {
        status->finished &= actor->clock >= effect->blocks.items[i]->end &&
                            actor->streams[i].oldest == actor->streams[i].next;
    }
    return world->failure;
}

flwk_result flwk_instance_length(flwk_world *world, flwk_instance instance, double *seconds) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (!actor) {
        return world->failure;
    }
    const flwk_effect *effect = actor->effect;
    flwk_effect_info info = flwk_effect_describe(effect);
    flwk_ticks now = actor->clock, end = effect->duration < FLWK_NEVER ? effect->duration : 0;
    for (size_t i = 0; !info.endless && i < effect->blocks.count; i++) {
        end = effect->blocks.items[i]->end > end ? effect->blocks.items[i]->end : end;
    }
    if (!info.endless) {
        /* Every particle has been born by then, and those that count are still alive. */
        flwk_restart_at(actor, end);
        flwk_update_births(world, &actor, 1);
        for (size_t i = 0; i < effect->blocks.count; i++) {
            end = actor->streams[i].last_death > end ? actor->streams[i].last_death : end;
        }
    }
    flwk_restart_at(actor, now);
    *seconds = info.endless && !info.loops ? INFINITY : flwk_to_seconds(end);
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

/* An `offset` may read the camera, which is then the file's own. */
static bool load_frame_values(flwk_world *world, const flwk_actor *actor, const flwk_block *block) {
    enum { SIDE = 512 };
    flwk_camera camera;
    flwk_lens lens = {0};
    flwk_view view;
    flwk_part part;
    flwk_file_camera(world, actor, SIDE, SIDE, &camera);
    flwk_make_lens(&camera, &lens);
    flwk_make_view(&lens, actor, &view);
    flwk_moment moment = flwk_present(actor, &view);
    world->list.draws.count = world->list.rows.count = 0;
    if (!flwk_add_rows(world, block, &part, &moment, 1)) {
        return false;
    }
    flwk_load_row(world, block, part.row, FLWK_BATCH);
    return true;
}

static void write_particles(flwk_world *world, const flwk_actor *actor, const flwk_block *block,
                            flwk_particle *next, const flwk_particle *end) {
    const flwk_stream *stream = &actor->streams[block->index];
    const flwk_program *program = &block->emitter.state;
    for (uint64_t birth = stream->oldest; birth < stream->next && next < end;) {
        int count = flwk_run_on_records(world, stream, block, program, birth);
        for (int lane = 0; lane < count && next < end; lane++, birth++) {
            const flwk_life *life = &stream->lives[flwk_slot_of(stream, birth)];
            if (life->death > actor->clock) {
                *next = (flwk_particle){
                    .index = life->index,
                    .age = flwk_floats(world->registers, program->outputs[0])[lane]};
                for (int i = 0; i < 3; i++) {
                    next->position[i] =
                        flwk_floats(world->registers, program->outputs[1 + i])[lane];
                }
                next++;
            }
        }
    }
}

flwk_result flwk_instance_particles(flwk_world *world, flwk_instance instance, int block,
                                    flwk_particle *particles, size_t capacity, size_t *live) {
    const flwk_actor *actor = begin_query(world, instance);
    *live = 0;
    if (!actor) {
        return world->failure;
    }
    if (block < 0 || (size_t)block >= actor->effect->blocks.count) {
        flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "the effect has no block number %d", block);
        return world->failure;
    }
    const flwk_stream *stream = &actor->streams[block];
    for (uint64_t birth = stream->oldest; birth < stream->next; birth++) {
        *live += stream->lives[flwk_slot_of(stream, birth)].death > actor->clock;
    }
    if (*live > 0 && capacity > 0 &&
        load_frame_values(world, actor, actor->effect->blocks.items[block])) {
        write_particles(world, actor, actor->effect->blocks.items[block], particles,
                        particles + capacity);
    }
    return world->failure;
}
