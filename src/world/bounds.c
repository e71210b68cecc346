/* The boxes that hold an instance, and whether a camera can see them. */
#include "world/world.h"

#define EMPTY ((flwk_range){INFINITY, -INFINITY})

/* A NaN in `a` is passed over. */
static flwk_range hull(flwk_range a, flwk_range b) {
    return (flwk_range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

/* Takes in a value with room to spare, so that one that keeps moving seldom needs more. Gives
 * whether it grew. */
static bool widen(flwk_range *range, double value, bool afresh) {
    if (afresh ? value == range->low && value == range->high
               : value >= range->low && value <= range->high) {
        return false;
    }
    double spare = afresh ? 0 : (fmax(range->high, value) - fmin(range->low, value)) / 2;
    *range = afresh ? (flwk_range){value, value}
                    : hull(*range, (flwk_range){value < range->low ? value - spare : value,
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

/* `present` is a run to take as it is now, or NULL for all runs and all time. */
static flwk_range input_range(const flwk_actor *actor, const flwk_block *block,
                              const flwk_node *node, int component, const flwk_run *present) {
    flwk_range range = node->range[component];
    if (node->op != FLWK_OP_INPUT) {
        return range;
    }
    if (present && node->input <= FLWK_INPUT_PLAY_TIME) {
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

/* Gives the box, then the margin around a particle's centre. False where the box is no use. */
static bool bound_block(const flwk_actor *actor, const flwk_block *block, const flwk_run *present,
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

static flwk_box no_box(void) {
    return (flwk_box){{EMPTY, EMPTY, EMPTY}};
}

static bool is_empty(const flwk_box *box) {
    return box->sides[0].low > box->sides[0].high;
}

static void take_in(flwk_box *box, const flwk_box *other) {
    for (int i = 0; i < 3; i++) {
        box->sides[i] = hull(box->sides[i], other->sides[i]);
    }
}

static inline flwk_range along(const double row[4], const flwk_box *box) {
    flwk_range sum = {row[3], row[3]};
    for (int i = 0; i < 3; i++) {
        double a = row[i] * box->sides[i].low, b = row[i] * box->sides[i].high;
        sum = (flwk_range){sum.low + (a < b ? a : b), sum.high + (a < b ? b : a)};
    }
    return sum;
}

static void take_in_carried(flwk_box *box, const flwk_affine *matrix, const flwk_box *other) {
    if (!is_empty(other)) {
        take_in(box, &(flwk_box){{along(matrix->rows[0], other), along(matrix->rows[1], other),
                                  along(matrix->rows[2], other)}});
    }
}

static void find_bounds(const flwk_actor *actor, flwk_usual_bounds *found) {
    const flwk_effect *effect = actor->effect;
    found->boxes[0] = found->boxes[1] = no_box();
    found->is_bounded = true;
    for (size_t i = 0; i < effect->blocks.count; i++) {
        const flwk_block *block = effect->blocks.items[i];
        flwk_box boxes[2];
        if (block->kind != FLWK_BLOCK_LAYER && bound_block(actor, block, NULL, boxes)) {
            take_in(&found->boxes[block->emitter.in_world], boxes);
        } else {
            found->is_bounded &= block->kind != FLWK_BLOCK_LAYER && effect->radius < INFINITY;
        }
    }
    if (effect->radius < INFINITY) {
        flwk_range side = {-effect->radius, effect->radius};
        found->boxes[0] = (flwk_box){{side, side, side}};
        found->boxes[1] = no_box();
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

static void find_host_box(flwk_actor *actor) {
    if (!actor->has_bounds) {
        find_or_recall_bounds(actor);
    }
    actor->host_box = no_box();
    take_in_carried(&actor->host_box, &actor->to_world, &actor->boxes[0]);
    take_in_carried(&actor->host_box, &actor->world->to_host, &actor->boxes[1]);
    actor->has_host_box = true;
}

static inline const flwk_box *host_box_of(flwk_actor *actor) {
    if (!actor->has_bounds || !actor->has_host_box) {
        find_host_box(actor);
    }
    return &actor->host_box;
}

bool flwk_may_be_seen(const flwk_lens *lens, flwk_actor *actor) {
    const flwk_box *box = host_box_of(actor);
    if (!actor->is_bounded || is_empty(box)) {
        return !actor->is_bounded;
    }
    typedef int64_t two_masks __attribute__((vector_size(16)));
    two_masks outside = {0};
    for (int i = 0; i < FLWK_SIDE_PAIRS; i++) {
        const flwk_terms *terms = lens->sides[i];
        flwk_two farthest = terms[3].rising + terms[3].falling;
        for (int j = 0; j < 3; j++) {
            farthest += terms[j].rising * box->sides[j].high + terms[j].falling * box->sides[j].low;
        }
        outside |= farthest < 0;
    }
    return !(outside[0] | outside[1]);
}

static uint8_t cell_of(double clip) {
    return (uint8_t)fmin(fmax((clip + 1) / 2 * FLWK_SCREEN_CELLS, 0), FLWK_SCREEN_CELLS - 1);
}

flwk_cells flwk_cells_of(const flwk_lens *lens, flwk_actor *actor) {
    const flwk_box *box = host_box_of(actor);
    flwk_range w = along(lens->to_clip[3], box);
    flwk_cells cells = FLWK_ALL_CELLS;
    for (int i = 0; actor->is_bounded && w.low > 0 && i < 2; i++) {
        flwk_range clip = along(lens->to_clip[i], box);
        cells.first[i] = cell_of(clip.low / (clip.low < 0 ? w.low : w.high));
        cells.last[i] = cell_of(clip.high / (clip.high > 0 ? w.low : w.high));
    }
    return cells;
}

static double largest_radius(const flwk_run *run, const flwk_block *block) {
    flwk_stream *stream = flwk_stream_of(run, block);
    if (stream->radius_as_of != run->actor->boundings) {
        flwk_box boxes[2];
        bound_block(run->actor, block, NULL, boxes);
        const flwk_range *margin = boxes[1].sides;
        double side = fmax(margin[0].high, fmax(margin[1].high, margin[2].high));
        /* A play's transform may have turned the longest way toward a corner. */
        stream->radius = block->timeline->depth > 0 ? side * sqrt(3) : side;
        stream->radius_as_of = run->actor->boundings;
    }
    return stream->radius;
}

float flwk_widest_particle(const flwk_lens *lens, const flwk_run *run, const flwk_block *block) {
    flwk_actor *actor = run->actor;
    const flwk_box *box = host_box_of(actor);
    double nearest = lens->perspective == 0 ? lens->to_clip[3][3]
                     : actor->is_bounded    ? along(lens->to_clip[3], box).low
                                            : 0,
           pixels = 0;
    for (int i = 0; i < 2; i++) {
        double row[4];
        flwk_carry_row(lens->to_clip[i],
                       block->emitter.in_world ? &actor->world->to_host : &actor->to_world, row);
        pixels = fmax(pixels, sqrt(row[0] * row[0] + row[1] * row[1] + row[2] * row[2]) *
                                  lens->resolution[i]);
    }
    double widest = largest_radius(run, block) * pixels / nearest;
    return nearest > 0 && widest < 1e9 ? (float)widest : INFINITY;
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
        m->box->sides[i] = hull(
            (flwk_range){particle->position[i] + margin.low, particle->position[i] + margin.high},
            m->box->sides[i]);
    }
    return true;
}

static void measure_run(const flwk_run *run, const flwk_block *block, flwk_box *host_box) {
    const double farthest = 1e18; /* for infinity, which a matrix would turn into NaN */
    const flwk_actor *actor = run->actor;
    flwk_box boxes[2];
    bool is_known = bound_block(actor, block, run, boxes);
    if (block->kind == FLWK_BLOCK_EMITTER) {
        /* Only the formulas hold a band's far end. */
        boxes[0] = is_known ? boxes[0] : no_box();
        flwk_visit_particles(run, block, take_in_particle, &(measure){&boxes[0], &boxes[1]});
    }
    for (int i = 0; i < 3; i++) {
        flwk_range *side = &boxes[0].sides[i];
        *side = (flwk_range){fmax(side->low, -farthest), fmin(side->high, farthest)};
    }
    take_in_carried(host_box, block->emitter.in_world ? &actor->world->to_host : &actor->to_world,
                    boxes);
}

/* A block with no bound for all time is taken as it is now. */
static void measure_block(const flwk_actor *actor, const flwk_block *block, flwk_box *host_box) {
    flwk_box boxes[2];
    if (!bound_block(actor, block, NULL, boxes)) {
        flwk_runs runs = flwk_runs_of(actor, block->timeline);
        for (size_t i = 0; i < runs.count; i++) {
            measure_run(runs.items[i], block, host_box);
        }
    }
}

flwk_result flwk_instance_bounds(flwk_world *world, flwk_instance instance, flwk_bounds *bounds) {
    flwk_actor *actor = flwk_begin_query(world, instance);
    flwk_box box = actor ? *host_box_of(actor) : no_box();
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
