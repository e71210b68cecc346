/* The boxes that hold an instance. */
#include "world/world.h"

/* Takes in a value with room to spare, so that one that keeps moving seldom needs more. Gives
 * whether it grew. */
static bool widen(flwk_range *range, double value, bool afresh) {
    if (afresh ? value == range->low && value == range->high
               : value >= range->low && value <= range->high) {
        return false;
    }
    double spare = afresh ? 0 : (fmax(range->high, value) - fmin(range->low, value)) / 2;
    *range =
        afresh ? (flwk_range){value, value}
               : flwk_range_hull(*range, (flwk_range){value < range->low ? value - spare : value,
                                                      value > range->high ? value + spare : value});
    return true;
}

static bool moves_a_box(const flwk_actor *actor, int param) {
    return actor->effect->bounding_params[param / 64] >> param % 64 & 1;
}

void flwk_note_param(flwk_actor *actor, int param) {
    flwk_param_value *value = &actor->params[param];
    for (int i = 0; moves_a_box(actor, param) && i < 4; i++) {
        actor->has_bounds &= !widen(&value->seen[i], value->now[i], !actor->played);
    }
}

void flwk_note_transform(flwk_actor *actor) {
    for (int i = 0; actor->effect->bounds_follow_transform && i < 24; i++) {
        const flwk_affine *matrix = i < 12 ? &actor->to_local : &actor->to_world;
        actor->has_bounds &=
            !widen(&actor->transforms_seen[i], matrix->rows[i / 4 % 3][i % 4], !actor->played);
    }
}

/* A clock as it is now, or as it was at any birth that still shows. */
static flwk_range present_range(const flwk_run *run, const flwk_block *block,
                                const flwk_node *node) {
    flwk_moment moment = flwk_present(run, NULL);
    double now = flwk_clock_value(node, &moment);
    if (node->rate == FLWK_RATE_FRAME) {
        return (flwk_range){now, now};
    }
    while (block->emitter.descent.parent) {
        block = block->emitter.descent.parent;
    }
    bool is_own = node->input == FLWK_INPUT_TIME && node->number == run->timeline->depth;
    return isfinite(node->range[0].high)
               ? node->range[0]
               : (flwk_range){is_own ? fmax(now - flwk_to_seconds(block->emitter.reach), 0) : 0,
                              now};
}

static flwk_range input_range(const flwk_actor *actor, const flwk_block *block,
                              const flwk_node *node, int component, const flwk_run *present) {
    flwk_range range = node->range[component];
    if (node->op != FLWK_OP_INPUT) {
        return range;
    }
    if (present && flwk_is_clock(node->input)) {
        range = present_range(present, block, node);
    } else if (node->input == FLWK_INPUT_TIME && node->number == block->timeline->depth &&
               !block->emitter.descent.parent && actor->emits == 0) {
        range.high =
            fmin(range.high, flwk_to_seconds(flwk_after(block->end, block->emitter.reach)));
    } else if (node->input == FLWK_INPUT_PARAM) {
        flwk_range seen = actor->params[node->number].seen[component];
        range = (flwk_range){fmax(seen.low, range.low), fmin(seen.high, range.high)};
    } else if (node->input >= FLWK_INPUT_LOCAL_X && node->input <= FLWK_INPUT_WORLD_Z) {
        range = actor->transforms_seen[4 * (node->input - FLWK_INPUT_LOCAL_X) + (size_t)component];
    } else if (node->input >= FLWK_INPUT_AXES_X && node->input <= FLWK_INPUT_AXES_Z) {
        range.low = range.high =
            actor->world->from_host.rows[node->input - FLWK_INPUT_AXES_X][component];
    }
    return range;
}

bool flwk_bound_block(const flwk_actor *actor, const flwk_block *block, const flwk_run *present,
                      flwk_box boxes[2]) {
    flwk_range *registers = actor->worker->scale_registers, *next = registers;
    bool is_known = true;
    for (size_t i = 0; i < block->bounds.inputs.count; i++) {
        const flwk_node *node = block->bounds.inputs.items[i];
        for (int j = 0; j < flwk_type_size(node->type); j++, next++) {
            *next = input_range(actor, block, node, j, present);
            is_known &=
                !node->later || next->low == next->high; /* intervals cannot find a velocity */
        }
    }
    flwk_program_run_on_ranges(&block->bounds.program, registers);
    for (int i = 0; i < 6; i++) {
        flwk_range range = boxes[i / 3].sides[i % 3] = registers[block->bounds.program.outputs[i]];
        is_known &= range.high - range.low < 1e9;
    }
    return is_known;
}

static void find_bounds(const flwk_actor *actor, flwk_usual_bounds *found) {
    const flwk_effect *effect = actor->effect;
    found->boxes[0] = found->boxes[1] = flwk_no_box();
    found->is_bounded = true;
    for (size_t i = 0; i < effect->blocks.count; i++) {
        const flwk_block *block = effect->blocks.items[i];
        flwk_box boxes[2];
        if (block->kind != FLWK_BLOCK_LAYER && flwk_bound_block(actor, block, NULL, boxes)) {
            flwk_take_in(&found->boxes[block->emitter.in_world], boxes);
        } else {
            found->is_bounded &= block->kind != FLWK_BLOCK_LAYER && effect->radius < INFINITY;
        }
    }
    if (effect->radius < INFINITY) {
        flwk_range side = {-effect->radius, effect->radius};
        found->boxes[0] = (flwk_box){{side, side, side}};
        found->boxes[1] = flwk_no_box();
    }
    found->identity = effect->identity;
}

static bool is_usual(const flwk_actor *actor) {
    bool usual = !actor->effect->bounds_follow_transform && actor->emits == 0;
    for (size_t i = 0; i < actor->effect->params.count; i++) {
        usual &= !actor->params[i].is_set || !moves_a_box(actor, (int)i);
    }
    return usual;
}

static void find_or_recall_bounds(flwk_actor *actor) {
    flwk_world *world = actor->world;
    flwk_usual_bounds own = {0},
                      *known = is_usual(actor)
                                   ? &world->usual_bounds[actor->effect->identity %
                                                          FLWK_COUNT(world->usual_bounds)]
                                   : &own;
    if (known->identity != actor->effect->identity) {
        find_bounds(actor, known);
    }
    memcpy(actor->boxes, known->boxes, sizeof actor->boxes);
    actor->is_bounded = known->is_bounded;
    actor->has_bounds = true;
    actor->boundings++;
}

void flwk_find_host_box(flwk_actor *actor) {
    if (!actor->has_bounds) {
        find_or_recall_bounds(actor);
    }
    actor->host_box = flwk_no_box();
    flwk_take_in_carried(&actor->host_box, &actor->to_world, &actor->boxes[0]);
    flwk_take_in_carried(&actor->host_box, &actor->world->to_host, &actor->boxes[1]);
    actor->has_host_box = true;
}

/* ---- For the host ---- */

typedef struct measure {
    flwk_box *box;
    const flwk_box *margin;
} measure;

static bool take_in_particle(const flwk_particle *particle, void *user) {
    const measure *m = user;
    for (int i = 0; i < 3; i++) {
        flwk_range margin = m->margin->sides[i];
        m->box->sides[i] = flwk_range_hull(
            (flwk_range){particle->position[i] + margin.low, particle->position[i] + margin.high},
            m->box->sides[i]);
    }
    return true;
}

static void measure_run(const flwk_run *run, const flwk_block *block, flwk_box *host_box) {
    const double farthest = 1e18; /* for infinity, which a matrix would turn into NaN */
    const flwk_actor *actor = run->actor;
    flwk_box boxes[2];
    bool is_known = flwk_bound_block(actor, block, run, boxes);
    if (block->kind == FLWK_BLOCK_EMITTER) {
        /* Only the formulas hold a band's far end. */
        boxes[0] = is_known ? boxes[0] : flwk_no_box();
        flwk_visit_particles(run, block, take_in_particle, &(measure){&boxes[0], &boxes[1]});
    }
    for (int i = 0; i < 3; i++) {
        flwk_range *side = &boxes[0].sides[i];
        *side = (flwk_range){fmax(side->low, -farthest), fmin(side->high, farthest)};
    }
    flwk_take_in_carried(
        host_box, block->emitter.in_world ? &actor->world->to_host : &actor->to_world, boxes);
}

/* A block with no bound for all time is taken as it is now. */
static void measure_block(const flwk_actor *actor, const flwk_block *block, flwk_box *host_box) {
    flwk_box boxes[2];
    if (!flwk_bound_block(actor, block, NULL, boxes)) {
        flwk_runs runs = flwk_runs_of(actor, block->timeline);
        for (size_t i = 0; i < runs.count; i++) {
            measure_run(runs.items[i], block, host_box);
        }
    }
}

flwk_result flwk_instance_bounds(flwk_world *world, flwk_instance instance, flwk_bounds *bounds) {
    flwk_actor *actor = flwk_begin_query(world, instance);
    flwk_box box = actor ? *flwk_host_box(actor) : flwk_no_box();
    for (size_t i = 0; actor && !actor->is_bounded && actor->effect->radius == INFINITY &&
                       i < actor->effect->blocks.count;
         i++) {
        if (actor->effect->blocks.items[i]->kind != FLWK_BLOCK_LAYER) {
            measure_block(actor, actor->effect->blocks.items[i], &box);
        }
    }
    for (int i = 0; i < 3; i++) {
        bounds->low[i] = (float)box.sides[i].low;
        bounds->high[i] = (float)box.sides[i].high;
    }
    return world->failure;
}
