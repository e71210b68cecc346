#include "world/steps.h"

flwk_ticks flwk_time_of_hit(const flwk_run *run, const flwk_stream *stream, flwk_ticks birth,
                            float since_hit) {
    if (!(since_hit >= 0)) {
        return FLWK_NEVER;
    }
    flwk_ticks earliest =
        flwk_later(flwk_step_at(run->timeline, stream->step_end).start + 1, birth);
    return flwk_later(stream->step_end - (flwk_ticks)(fmin(since_hit, 1) * FLWK_TICKS_PER_SECOND),
                      earliest);
}

static flwk_moment middle_of_step(const flwk_run *run, const flwk_stream *stream) {
    flwk_step step = flwk_step_at(run->timeline, stream->step_end);
    flwk_ticks middle = step.start + (step.end - step.start) / 2;
    return (flwk_moment){.run = run,
                         .ticks = step.end,
                         .between_ticks = true,
                         .time = flwk_to_seconds(flwk_file_ticks(run->timeline, middle)),
                         .lag = flwk_lag_at(run, middle)};
}

static void load_step_values(const flwk_tray *tray) {
    const flwk_clock_stage *stage = &tray->block->emitter.stepping->clock;
    void *doubles = tray->worker->other_registers;
    flwk_moment moments[FLWK_BATCH];
    for (int i = 0; i < tray->litter_count; i++) {
        moments[i] = middle_of_step(tray->litters[i].run, tray->litters[i].stream);
    }
    flwk_run_stage(stage, doubles, moments, tray->litter_count);
    for (int i = 0; i < stage->program.output_count; i++) {
        const double *values = flwk_doubles(doubles, stage->program.outputs[i]);
        float *lanes = flwk_floats(tray->worker->registers, i);
        for (int j = 0; j < tray->litter_count; lanes += tray->litters[j++].count) {
            flwk_fill_lanes(lanes, isnan(values[j]) ? 0 : (float)values[j], tray->litters[j].count);
        }
    }
}

static void note_kills(const flwk_tray *tray) {
    const flwk_stepping *stepping = tray->block->emitter.stepping;
    void *registers = tray->worker->registers;
    const float *fatal =
                    flwk_floats(registers, stepping->program.outputs[tray->block->record_floats]),
                *since_hit = flwk_floats(registers, stepping->program.outputs[stepping->hit_at]);
    for (int i = 0, lane = 0; i < tray->litter_count; i++) {
        const flwk_litter *litter = &tray->litters[i];
        const flwk_stream *stream = litter->stream;
        size_t slot = flwk_slot_of(stream, litter->first);
        for (int end = lane + litter->count; lane < end; lane++, slot++) {
            if (fatal[lane] != 0) {
                stream->deaths[slot] =
                    flwk_earlier(stream->deaths[slot],
                                 flwk_time_of_hit(litter->run, stream, stream->lives[slot].birth,
                                                  since_hit[lane]));
            }
        }
    }
}

/* The values of the step are in the registers. */
static void step_tray(flwk_tray *tray) {
    const flwk_stepping *stepping = tray->block->emitter.stepping;
    flwk_load_records(tray, &stepping->program, stepping->clock.program.output_count,
                      stepping->read_texels);
    flwk_program_run(&stepping->program, tray->worker->registers, tray->count);
    flwk_store_records(tray, &stepping->program, tray->worker->registers, stepping->written_floats);
    if (stepping->kills) {
        note_kills(tray);
    }
    for (int i = 0, lane = 0; i < tray->litter_count; lane += tray->litters[i++].count) {
        flwk_store_mark(
            &tray->worker->world->births,
            (flwk_extent){tray->offsets[lane] / 4,
                          (size_t)tray->litters[i].count * flwk_record_texels(tray->block)});
    }
    flwk_empty_tray(tray);
}

void flwk_finish_steps(flwk_tray *tray) {
    if (tray->count > 0) {
        load_step_values(tray);
        step_tray(tray);
    }
}

/* Of one ring, from `first` on. */
typedef struct crowd {
    const flwk_run *run;
    const flwk_block *block;
    uint64_t first;
    const float *values; /* of its step: the first lane of each register */
} crowd;

static void step_crowd(flwk_worker *worker, size_t first, size_t end, void *context) {
    const crowd *c = context;
    flwk_tray tray;
    flwk_open_tray(&tray, worker, c->block);
    for (int i = 0; i < c->block->emitter.stepping->clock.program.output_count; i++) {
        flwk_fill_lanes(flwk_floats(worker->registers, i), c->values[i], FLWK_BATCH);
    }
    while (first < end) {
        first += (size_t)flwk_add_to_tray(&tray, c->run, c->first + first, c->first + end, 0);
        step_tray(&tray);
    }
}

/* Its values are worked out once, here, as reading a clock may move a time map. */
static void step_alone(flwk_tray *tray, const flwk_run *run, uint64_t first, size_t count) {
    flwk_worker *worker = tray->worker;
    flwk_finish_steps(tray);
    flwk_add_to_tray(tray, run, first, first + 1, 0);
    load_step_values(tray);
    flwk_empty_tray(tray);
    float *values = worker->other_registers;
    for (int i = 0; i < tray->block->emitter.stepping->clock.program.output_count; i++) {
        values[i] = *flwk_floats(worker->registers, i);
    }
    crowd c = {run, tray->block, first, values};
    if (worker->world->is_sharing) {
        step_crowd(worker, 0, count, &c);
    } else {
        flwk_share_out(worker->world, (flwk_task){step_crowd, &c, count, count});
    }
}

bool flwk_take_step(flwk_tray *tray, const flwk_run *run, flwk_step step) {
    flwk_stream *stream = flwk_stream_of(run, tray->block);
    /* Within a step, only the newborn are yet to take it. */
    uint64_t first = stream->step_end == step.end && stream->stepped > stream->oldest
                         ? stream->stepped
                         : stream->oldest;
    size_t count = (size_t)(stream->next - first);
    if (tray->worker->world->is_sharing && count >= (size_t)2 * FLWK_WORTH_SHARING) {
        return false;
    }
    stream->step_end = step.end;
    stream->stepped = stream->next;
    if (count > (size_t)2 * FLWK_BATCH) {
        step_alone(tray, run, first, count);
        return true;
    }
    while (first < stream->next) {
        first += (uint64_t)flwk_add_to_tray(tray, run, first, stream->next, 0);
        if (tray->count == FLWK_BATCH) {
            flwk_finish_steps(tray);
        }
    }
    return true;
}
