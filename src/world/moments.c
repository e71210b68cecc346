/* Feeds clocks, params and the camera to the programs that run in doubles. */
#include "world/world.h"

static flwk_ticks length_of_advance(const flwk_actor *actor) {
    return actor->real + actor->ahead - actor->last_real;
}

double flwk_lag_at(const flwk_run *run, flwk_ticks ticks) {
    const flwk_actor *actor = run->actor;
    if (!actor->changes || length_of_advance(actor) == 0) {
        return 0;
    }
    flwk_ticks real = ticks >= run->last_clock ? flwk_instance_ticks(run, ticks) : actor->real;
    return fmin(
        fmax((double)(actor->real + actor->ahead - real) / (double)length_of_advance(actor), 0), 1);
}

static const double *lagged(const double now[4], const double before[4], double lag,
                            double blended[4]) {
    if (lag == 0) {
        return now;
    }
    for (int i = 0; i < 4; i++) {
        blended[i] = now[i] + (before[i] - now[i]) * lag;
    }
    return blended;
}

static const double *steered_value(const flwk_node *node, const flwk_actor *actor, double lag,
                                   double blended[4]) {
    if (node->input == FLWK_INPUT_PARAM) {
        const flwk_param_value *param = &actor->params[node->number];
        return lagged(param->now, param->before, node->type == FLWK_BOOL ? 0 : lag, blended);
    }
    if (node->input >= FLWK_INPUT_AXES_X) {
        return actor->world->from_host.rows[node->input - FLWK_INPUT_AXES_X];
    }
    if (node->input >= FLWK_INPUT_WORLD_X) {
        size_t row = node->input - FLWK_INPUT_WORLD_X;
        return lagged(actor->to_world.rows[row], actor->to_world_before.rows[row], lag, blended);
    }
    size_t row = node->input - FLWK_INPUT_LOCAL_X;
    return lagged(actor->to_local.rows[row], actor->to_local_before.rows[row], lag, blended);
}

static const flwk_run *run_at_depth(const flwk_run *run, int depth) {
    while (run->timeline->depth > depth) {
        run = run->parent;
    }
    return run;
}

/* A moment on the clock of the run itself, or of one that plays it. */
static flwk_ticks ticks_for(const flwk_moment *moment, const flwk_run *outer) {
    if (moment->is_present) {
        return outer->clock;
    }
    flwk_ticks ticks = moment->ticks;
    for (const flwk_run *run = moment->run; run != outer; run = run->parent) {
        ticks = run->origin + flwk_unscale(run, ticks);
    }
    return ticks;
}

double flwk_clock_value(const flwk_node *node, const flwk_moment *moment) {
    const flwk_run *run = run_at_depth(moment->run, node->number);
    if (node->input == FLWK_INPUT_TIME) {
        return run == moment->run && moment->between_ticks
                   ? moment->time
                   : flwk_to_seconds(flwk_file_ticks(run->timeline, ticks_for(moment, run)));
    }
    if (node->input == FLWK_INPUT_PLAY_TIME) {
        return flwk_to_seconds(flwk_later(ticks_for(moment, run->parent) - run->origin, 0));
    }
    flwk_ticks real =
        (moment->is_present ? run->actor->real : flwk_instance_ticks(moment->run, moment->ticks)) -
        run->began;
    if (run->timeline->loops) {
        flwk_ticks period = flwk_unscaled_period(run);
        real -= flwk_periods_in(real, period) * period;
    }
    return flwk_to_seconds(flwk_later(real, 0));
}

/* How far a clock moves while the moment's own moves by a nudge. It does not wrap. */
static double nudge_of(const flwk_moment *moment, const flwk_run *outer) {
    flwk_moment now = {.run = moment->run, .ticks = moment->ticks},
                later = {.run = moment->run, .ticks = moment->ticks + FLWK_NUDGE};
    return flwk_to_seconds(outer ? ticks_for(&later, outer) - ticks_for(&now, outer)
                                 : flwk_instance_ticks(now.run, later.ticks) -
                                       flwk_instance_ticks(now.run, now.ticks));
}

static double clock_nudge(const flwk_node *node, const flwk_moment *moment) {
    const flwk_run *run = run_at_depth(moment->run, node->number);
    return nudge_of(moment, node->input == FLWK_INPUT_TIME        ? run
                            : node->input == FLWK_INPUT_PLAY_TIME ? run->parent
                                                                  : NULL);
}

static double lag_for(const flwk_node *node, const flwk_moment *moment) {
    const flwk_actor *actor = moment->run->actor;
    bool moves = node->later && actor->changes && length_of_advance(actor) > 0;
    return moves ? moment->lag - nudge_of(moment, NULL) / flwk_to_seconds(length_of_advance(actor))
                 : moment->lag;
}

static double step_value(const flwk_node *node, const flwk_moment *moment) {
    flwk_step step = flwk_step_at(moment->run->timeline, moment->ticks);
    return flwk_to_seconds(step.end -
                           (node->input == FLWK_INPUT_STEP_LEFT ? moment->ticks : step.start));
}

static inline const double *value_of(const flwk_node *node, const flwk_moment *moment,
                                     double own[4]) {
    const flwk_run *run = moment->run;
    switch (node->input) {
    case FLWK_INPUT_TIME:
    case FLWK_INPUT_REAL_TIME:
    case FLWK_INPUT_PLAY_TIME:
        own[0] = flwk_clock_value(node, moment) + (node->later ? clock_nudge(node, moment) : 0);
        break;
    case FLWK_INPUT_STEP_LEFT:
    case FLWK_INPUT_STEP_LENGTH: own[0] = step_value(node, moment); break;
    case FLWK_INPUT_PLAY_INDEX: own[0] = run_at_depth(run, node->number)->copy; break;
    case FLWK_INPUT_INDEX: own[0] = moment->index; break;
    case FLWK_INPUT_KEY_HIGH: own[0] = run_at_depth(run, node->number)->seed_key; break;
    default: return steered_value(node, run->actor, lag_for(node, moment), own);
    }
    return own;
}

/* The inputs that most stages read are worth loops of their own. */
static void fill_input(const flwk_node *node, double *to, const flwk_moment *moments,
                       size_t count) {
    const size_t size = (size_t)flwk_type_size(node->type);
    if (node->input == FLWK_INPUT_TICKS_HIGH || node->input == FLWK_INPUT_TICKS_LOW) {
        const bool is_high = node->input == FLWK_INPUT_TICKS_HIGH;
        for (size_t lane = 0; lane < count; lane++) {
            to[lane] =
                is_high ? flwk_high_bits(moments[lane].ticks) : flwk_low_bits(moments[lane].ticks);
        }
    } else if (flwk_is_of_view(node)) {
        for (size_t i = 0, at = node->input - FLWK_INPUT_CLIP_X; i < size; i++) {
            for (size_t lane = 0; lane < count; lane++) {
                to[i * FLWK_BATCH + lane] = moments[lane].view->inputs[at][i];
            }
        }
    } else if (node->input == FLWK_INPUT_TIME && !node->later && moments->between_ticks &&
               node->number == moments->run->timeline->depth) {
        for (size_t lane = 0; lane < count; lane++) {
            to[lane] = moments[lane].time;
        }
    } else {
        for (size_t lane = 0; lane < count; lane++) {
            double own[4] = {0};
            const double *values = value_of(node, &moments[lane], own);
            for (size_t i = 0; i < size; i++) {
                to[i * FLWK_BATCH + lane] = values[i];
            }
        }
    }
}

void flwk_run_stage(const flwk_clock_stage *stage, void *registers, const flwk_moment *moments,
                    int count) {
    double *to = flwk_doubles(registers, 0);
    for (size_t i = 0; i < stage->inputs.count; i++) {
        fill_input(stage->inputs.items[i], to, moments, (size_t)count);
        to += (size_t)flwk_type_size(stage->inputs.items[i]->type) * FLWK_BATCH;
    }
    flwk_program_run(&stage->program, registers, count);
}

void flwk_read_file_stage(flwk_world *world, const flwk_actor *actor, const flwk_clock_stage *stage,
                          double *values) {
    flwk_settle(actor->runs->actor);
    const flwk_view unread = {0};
    flwk_moment moment = flwk_present(actor->runs, &unread);
    flwk_run_stage(stage, world->workers->registers, &moment, 1);
    for (int i = 0; i < stage->program.output_count; i++) {
        values[i] = *flwk_doubles(world->workers->registers, stage->program.outputs[i]);
        values[i] = fabs(values[i]) < 1e18 ? values[i] : 0;
    }
}
