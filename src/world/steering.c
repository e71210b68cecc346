/* What a host can do to a playing instance. */
#include "world/world.h"

void flwk_restart_at(flwk_actor *actor, flwk_ticks real) {
    actor->real = actor->last_real = real;
    actor->spare_ticks = 0;
    actor->busy_until = 0;
    actor->has_bounds &= actor->emits == 0;
    actor->emits = 0;
    actor->played = actor->steered = actor->has_refused = false;
    actor->restarts = true;
    flwk_note_transform(actor);
    for (size_t i = 0; i < actor->effect->params.count; i++) {
        flwk_note_param(actor, (int)i);
    }
}

void flwk_seek(flwk_actor *actor, flwk_ticks real) {
    flwk_restart_at(actor, real);
    actor->announced = actor->had_finished = actor->vanished = false;
    actor->runs->real_cutoff = FLWK_NEVER;
}

void flwk_remember_params(flwk_actor *actor) {
    actor->to_world_before = actor->to_world;
    actor->to_local_before = actor->to_local;
    for (size_t i = 0; i < actor->effect->params.count; i++) {
        memcpy(actor->params[i].before, actor->params[i].now, sizeof actor->params[i].now);
    }
}

void flwk_settle(flwk_actor *actor) {
    if (actor->restarts) {
        flwk_remember_params(actor);
        actor->changes = 0;
        actor->restarts = false;
        flwk_move_runs(actor, false, false);
    }
}

/* With no history, playing on gives what a seek would. It spares a bake, which seeks to each frame,
 * from stepping through the same lives again and again. */
static bool gains_by_playing_to(const flwk_actor *actor, flwk_ticks real) {
    if (real < actor->real || actor->steered || actor->has_refused || flwk_is_behind(actor) ||
        actor->runs->real_cutoff < FLWK_NEVER || actor->world->desc.particle_budget > 0) {
        return false;
    }
    bool gains = false;
    for (size_t i = 0; i < actor->effect->blocks.count; i++) {
        const flwk_emitter *emitter = &actor->effect->blocks.items[i]->emitter;
        gains |= emitter->family_steps && real - actor->real < emitter->reach;
    }
    return gains;
}

flwk_result flwk_instance_seek(flwk_world *world, flwk_instance instance, double time) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (!actor || !flwk_check_amount(world, "a time", time)) {
        return world->failure;
    }
    flwk_ticks from = actor->real, to = flwk_to_ticks(time);
    bool plays_on = gains_by_playing_to(actor, to);
    flwk_seek(actor, to);
    if (plays_on) {
        actor->restarts = false;
        actor->last_real = from;
        flwk_move_runs(actor, true, false);
        flwk_update_births(world, &actor, 1);
        actor->last_real = to;
    }
    return world->failure;
}

flwk_result flwk_instance_set_speed(flwk_world *world, flwk_instance instance, double speed) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (actor && flwk_check_amount(world, "a speed", speed)) {
        actor->speed = speed;
    }
    return world->failure;
}

flwk_result flwk_instance_pause(flwk_world *world, flwk_instance instance, bool paused) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (actor) {
        actor->paused = paused;
    }
    return world->failure;
}

/* From here on its frames follow from what the host does, so no seek could rebuild them. */
static void begin_history(flwk_actor *actor) {
    flwk_catch_up(actor);
    actor->keeps_markers |= !actor->played;
    actor->played = actor->steered = true;
}

flwk_result flwk_instance_stop(flwk_world *world, flwk_instance instance, flwk_stop how) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (actor) {
        begin_history(actor);
        actor->runs->real_cutoff = flwk_earlier(actor->runs->real_cutoff, actor->real);
        actor->vanished |= how == FLWK_STOP_AT_ONCE;
        actor->last_real = actor->real;
        flwk_move_runs(actor, true, false);
        actor->busy_until = 0;
    }
    return world->failure;
}

flwk_result flwk_instance_emit(flwk_world *world, flwk_instance instance, int block, int count) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    const flwk_block *emitter = actor ? flwk_find_block(actor, block) : NULL;
    if (!emitter) {
        return world->failure;
    }
    if (emitter->kind != FLWK_BLOCK_EMITTER || emitter->timeline->depth > 0 ||
        emitter->emitter.descent.parent) {
        flwk_world_fail(
            world, FLWK_ERROR_ARGUMENT,
            "'%s' cannot emit on demand: only an emitter of the main file, with no parent, can",
            emitter->shader.name);
    } else if (count < 0 || count > FLWK_MAX_PARTICLES) {
        flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "an emit bears from 0 to %d particles, not %d",
                        FLWK_MAX_PARTICLES, count);
    } else if (count > 0 && !actor->vanished) {
        begin_history(actor);
        actor->announced = actor->had_finished = false;
        actor->has_bounds &= actor->emits++ > 0;
        flwk_emit(actor->runs, emitter, count);
    }
    return world->failure;
}

/* Before the first advance since a seek, a change counts as having always been so. */
static void before_change(flwk_actor *actor) {
    if (actor->played) {
        begin_history(actor);
    } else {
        actor->restarts = true;
        actor->busy_until = 0;
    }
    for (size_t i = 0; i < actor->effect->timelines.count; i++) {
        const flwk_time_scale *scale = actor->effect->timelines.items[i]->scale;
        actor->rescales |= scale && scale->steerable;
    }
    actor->changes = 2; /* one advance sees them move, and the next sees them stop */
    actor->edition++;
}

bool flwk_place_actor(flwk_actor *actor, const float transform[16]) {
    return flwk_set_transform(actor, transform) ||
           flwk_world_fail(actor->world, FLWK_ERROR_ARGUMENT,
                           "a transform must hold finite numbers");
}

static bool differ(const flwk_affine *a, const flwk_affine *b) {
    bool found = false;
    for (int i = 0; i < 12; i++) {
        found |= a->rows[i / 4][i % 4] != b->rows[i / 4][i % 4];
    }
    return found;
}

flwk_result flwk_instance_set_transform(flwk_world *world, flwk_instance instance,
                                        const float transform[16]) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (!actor) {
        return world->failure;
    }
    const flwk_affine was = actor->to_world, was_local = actor->to_local;
    if (!flwk_place_actor(actor, transform)) {
        return world->failure;
    }
    if (actor->effect->follows_transform && differ(&was, &actor->to_world)) {
        /* What is yet to be borne was born under the old one. */
        actor->to_world = was;
        actor->to_local = was_local;
        before_change(actor);
        flwk_place_actor(actor, transform);
    }
    flwk_note_transform(actor);
    return world->failure;
}

flwk_result flwk_instance_teleport(flwk_world *world, flwk_instance instance,
                                   const float transform[16]) {
    if (flwk_instance_set_transform(world, instance, transform) == FLWK_OK) {
        flwk_actor *actor = flwk_begin_call(world, instance);
        actor->to_world_before = actor->to_world;
        actor->to_local_before = actor->to_local;
    }
    return world->failure;
}

static double held_in_range(const flwk_param_info *info, const double *value, int i) {
    return info->is_bool ? value[i] != 0 : fmin(fmax(value[i], info->low[i]), info->high[i]);
}

void flwk_give_param(flwk_actor *actor, int param, const double *value) {
    const flwk_param_info *info = &actor->effect->params.items[param];
    for (int i = 0; i < info->size; i++) {
        actor->params[param].now[i] = held_in_range(info, value, i);
    }
    flwk_note_param(actor, param);
}

flwk_result flwk_instance_set_param(flwk_world *world, flwk_instance instance, int param,
                                    const double *value) {
    flwk_actor *actor = flwk_begin_call(world, instance);
    if (!actor) {
        return world->failure;
    }
    if (param < 0 || (size_t)param >= actor->effect->params.count) {
        flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "the effect has no param number %d", param);
        return world->failure;
    }
    const flwk_param_info *info = &actor->effect->params.items[param];
    bool changes = false;
    for (int i = 0; i < info->size; i++) {
        if (!isfinite(value[i])) {
            flwk_world_fail(world, FLWK_ERROR_ARGUMENT, "'%s' must be finite", info->name);
            return world->failure;
        }
        changes |= held_in_range(info, value, i) != actor->params[param].now[i];
    }
    actor->params[param].is_set = true;
    if (changes) {
        before_change(actor);
        flwk_give_param(actor, param, value);
    }
    return world->failure;
}
