/* Computes the records of newborn particles, once each. */
#include "world/nursery.h"

static void run_birth_clock(const flwk_nursery *n) {
    const flwk_clock_stage *stage = &n->tray.block->emitter.birth_clock;
    void *registers = n->tray.worker->registers;
    flwk_moment moments[FLWK_BATCH];
    for (int i = 0, lane = 0; i < n->tray.litter_count; i++) {
        const flwk_run *run = n->tray.litters[i].run;
        for (int end = lane + n->tray.litters[i].count; lane < end; lane++) {
            moments[lane] =
                (flwk_moment){.run = run,
                              .ticks = n->times[lane],
                              .index = (double)flwk_index_of(n->tray.block, n->indices[lane]),
                              .lag = flwk_lag_at(run, n->times[lane])};
        }
    }
    flwk_run_stage(stage, registers, moments, n->tray.count);
    for (int i = 0; i < stage->program.output_count; i++) {
        const double *from = flwk_doubles(registers, stage->program.outputs[i]);
        float *to = flwk_floats(n->tray.worker->other_registers, FLWK_BIRTH_CLOCK_VALUES + i);
        for (int lane = 0; lane < n->tray.count; lane++) {
            to[lane] = (float)from[lane];
        }
    }
}

static void set_keys_and_times(const flwk_nursery *n, void *registers) {
    float *restrict key_low = flwk_floats(registers, FLWK_BIRTH_KEY_LOW),
                    *restrict key_high = flwk_floats(registers, FLWK_BIRTH_KEY_HIGH),
                    *restrict ticks_high = flwk_floats(registers, FLWK_BIRTH_TICKS_HIGH),
                    *restrict ticks_low = flwk_floats(registers, FLWK_BIRTH_TICKS_LOW);
    for (int lane = 0; lane < n->tray.count; lane++) {
        key_low[lane] = (float)(int32_t)(n->indices[lane] & 0xffffff);
        key_high[lane] =
            (float)(int32_t)((n->seed_keys[lane] + (uint32_t)(n->indices[lane] >> 24) * 0x9e3779u) &
                             0xffffff);
        ticks_high[lane] = (float)flwk_high_bits(n->times[lane]);
        ticks_low[lane] = (float)flwk_low_bits(n->times[lane]);
    }
}

/* Only now, as a ring may have moved since its litter came. */
static void find_records(flwk_nursery *n) {
    const size_t texels = flwk_record_texels(n->tray.block);
    for (int i = 0, lane = 0; i < n->tray.litter_count; i++) {
        const flwk_litter litter = n->tray.litters[i];
        const uint32_t seed_key = litter.run->seed_key;
        const size_t address = litter.stream->address, last_slot = litter.stream->capacity - 1;
        for (size_t j = 0; j < (size_t)litter.count; j++, lane++) {
            n->seed_keys[lane] = seed_key;
            n->tray.offsets[lane] =
                4 * (uint32_t)(address + (((size_t)litter.first + j) & last_slot) * texels);
        }
    }
}

static void set_inherited(const flwk_nursery *n, void *registers) {
    const flwk_emitter *emitter = &n->tray.block->emitter;
    for (size_t i = 0; i < emitter->descent.inherited.count; i++) {
        float *to = flwk_floats(registers, FLWK_BIRTH_CLOCK_VALUES +
                                               emitter->birth_clock.program.output_count + (int)i);
        for (int lane = 0; lane < n->tray.count; lane++) {
            to[lane] = flwk_float_of(n->world->births.texels.items + n->parents[lane],
                                     emitter->descent.inherited.items[i]);
        }
    }
}

static void note_lives(const flwk_nursery *n, const float *lives) {
    const flwk_block *block = n->tray.block;
    const size_t texels = flwk_record_texels(block);
    for (int i = 0, lane = 0; i < n->tray.litter_count; i++) {
        const flwk_litter litter = n->tray.litters[i];
        flwk_stream *stream = litter.stream;
        const flwk_stream ring = *stream;
        flwk_ticks last_death = -FLWK_NEVER;
        for (uint64_t birth = litter.first; birth < litter.first + (uint64_t)litter.count;
             birth++, lane++) {
            size_t slot = flwk_slot_of(&ring, birth);
            ring.lives[slot] = (flwk_life){n->times[lane], n->indices[lane]};
            ring.deaths[slot] =
                n->times[lane] +
                (flwk_ticks)(lives[lane] * (FLWK_TICKS_PER_SECOND * FLWK_LIFE_FACTOR));
            last_death = flwk_later(last_death, ring.deaths[slot]);
        }
        for (size_t done = 0, count; done < (size_t)litter.count; done += count) {
            count = flwk_unbroken(&ring, litter.first + done, (size_t)litter.count - done);
            flwk_store_mark(
                &n->world->births,
                (flwk_extent){flwk_record_of(&ring, block, litter.first + done), count * texels});
        }
        if (!flwk_may_die_early(block)) {
            stream->last_death = flwk_later(stream->last_death, last_death + block->emitter.linger);
        }
        if (ring.oldest == litter.first) {
            flwk_drop_dead(stream, block, n->keep_after[i]);
        }
    }
}

void flwk_deliver(flwk_nursery *n) {
    if (n->tray.count == 0) {
        return;
    }
    const flwk_emitter *emitter = &n->tray.block->emitter;
    void *registers = n->tray.worker->other_registers;
    if (emitter->birth_clock.program.output_count > 0) {
        run_birth_clock(n);
    }
    find_records(n);
    set_keys_and_times(n, registers);
    set_inherited(n, registers);
    flwk_program_run(&emitter->birth, registers, n->tray.count);
    flwk_store_records(&n->tray, &emitter->birth, registers, n->tray.block->record_floats);
    note_lives(n, flwk_floats(registers, emitter->birth.outputs[n->tray.block->record_floats]));
    flwk_empty_tray(&n->tray);
}

bool flwk_make_room(flwk_nursery *n, flwk_stream *stream, double count) {
    if (count > FLWK_MAX_PARTICLES || stream->schedule.too_fast) {
        return flwk_world_fail(
            n->world, FLWK_ERROR_LIMIT,
            "'%s' is past a limit: an emitter bears at most %d particles within its "
            "longest life, and at most %g a second",
            n->tray.block->shader.name, FLWK_MAX_PARTICLES, FLWK_MAX_RATE);
    }
    return flwk_ring_reserve(n->world, stream, n->tray.block, (size_t)count);
}

bool flwk_admit(flwk_nursery *n, const flwk_run *run, int count, flwk_ticks keep_after) {
    flwk_stream *stream = flwk_stream_of(run, n->tray.block);
    const double kept = n->world->kept;
    if (kept < 1 && !n->tray.block->emitter.descent.parent) {
        count = flwk_thin_births(kept, n->times + n->tray.count, n->indices + n->tray.count, count);
    }
    size_t older = flwk_held(stream), held = older + (size_t)count;
    if ((held > stream->capacity || stream->schedule.too_fast) &&
        !flwk_make_room(n, stream, (double)held)) {
        return false;
    }
    if (count == 0) {
        return true;
    }
    if (kept != stream->kept) {
        /* An average over what the ring holds. */
        stream->kept = (double)held / ((double)older / stream->kept + count / kept);
    }
    n->keep_after[n->tray.litter_count] = keep_after;
    n->tray.litters[n->tray.litter_count++] = (flwk_litter){run, stream, stream->next, count, 0};
    stream->next += (uint64_t)count;
    n->tray.count += count;
    return true;
}
