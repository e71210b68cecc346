/* Computes the frame values of parts, in batches that span instances. */
#include "world/world.h"

/* So many instances' views, with their registers, fit the first cache. */
enum { AT_ONCE = 32 };

typedef double four_doubles __attribute__((vector_size(32), aligned(8), may_alias));

/* Parts of one block that wait for their rows. */
typedef struct waiting {
    const flwk_block *block;
    size_t count;
    flwk_moment moments[FLWK_BATCH];
    flwk_part *parts[FLWK_BATCH];
    float *rows[FLWK_BATCH];
} waiting;

static float without_nan(double value) {
    return isnan(value) ? 0 : (float)value;
}

static flwk_four floats_of(const double *values) {
    return __builtin_convertvector(*(const four_doubles *)values, flwk_four);
}

/* Where the row has room it writes four floats, and the next values go over the spare ones. */
static void copy_from_views(const waiting *w, const flwk_node *node, size_t at, size_t row_floats) {
    const size_t input = node->input - FLWK_INPUT_CLIP_X, count = w->count;
    if (at + 4 <= row_floats) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < count; lane++) {
            *(flwk_four *)(w->rows[lane] + at) = floats_of(w->moments[lane].view->inputs[input]);
        }
        return;
    }
    for (size_t i = 0; i < (size_t)flwk_type_size(node->type); i++) {
        for (size_t lane = 0; lane < count; lane++) {
            w->rows[lane][at + i] = (float)w->moments[lane].view->inputs[input][i];
        }
    }
}

static void fill_waiting(flwk_worker *worker, waiting *w) {
    const flwk_block *block = w->block;
    const flwk_nodes *values = &block->shader.frame_values;
    const size_t count = w->count, row_floats = 4 * (size_t)flwk_texels_for(block->row_floats);
    const int *output = block->frame.program.outputs;
    flwk_run_stage(&block->frame, worker->registers, w->moments, (int)count);
    for (size_t lane = 0; row_floats > (size_t)block->row_floats && lane < count; lane++) {
        *(flwk_four *)(w->rows[lane] + row_floats - 4) = (flwk_four){0};
    }
    for (size_t i = 0, at = 0; i < values->count; i++) {
        const flwk_node *node = values->items[i];
        size_t end = at + (size_t)flwk_type_size(node->type);
        if (flwk_is_of_view(node)) {
            copy_from_views(w, node, at, row_floats);
            at = end;
        }
        for (; at < end; at++) {
            const double *from = flwk_doubles(worker->registers, *output++);
            for (size_t lane = 0; lane < count; lane++) {
                w->rows[lane][at] = without_nan(from[lane]);
            }
        }
    }
    const double *depths = flwk_doubles(worker->registers, *output);
    for (size_t lane = 0; lane < count; lane++) {
        w->parts[lane]->depth = (float)depths[lane];
    }
    w->count = 0;
}

static inline void add_waiting(const flwk_world *world, waiting *w, flwk_part *part,
                               const flwk_view *view) {
    w->parts[w->count] = part;
    w->rows[w->count] = world->list.rows.items[part->row].values;
    w->moments[w->count++] = (flwk_moment){.run = part->run,
                                           .view = view,
                                           .ticks = part->run->clock,
                                           .is_present = true,
                                           .index = part->copy};
}

void flwk_fill_row(flwk_world *world, flwk_part *part, const flwk_view *view) {
    waiting w;
    w.block = part->block;
    w.count = 0;
    add_waiting(world, &w, part, view);
    fill_waiting(world->workers, &w);
}

/* Instances of one effect. */
typedef struct troupe {
    const flwk_shown *shown;
    size_t first, count; /* in `shown` */
    uint32_t next_parts[AT_ONCE];
    flwk_view views[AT_ONCE], world_view;
} troupe;

static void fill_block(flwk_worker *worker, troupe *t, const flwk_block *block) {
    flwk_part *parts = worker->world->parts.items;
    waiting w;
    w.block = block;
    w.count = 0;
    for (size_t i = 0; i < t->count; i++) {
        uint32_t next = t->next_parts[i];
        for (; next < t->shown[i].end_part && parts[next].block == block; next++) {
            if (w.count == FLWK_BATCH) {
                fill_waiting(worker, &w);
            }
            parts[next].place = (uint32_t)(t->first + i);
            parts[next].row += (int32_t)t->shown[i].rows;
            add_waiting(worker->world, &w, &parts[next],
                        block->emitter.in_world ? &t->world_view : &t->views[i]);
        }
        t->next_parts[i] = next;
    }
    if (w.count > 0) {
        fill_waiting(worker, &w);
    }
}

static void fill_instances(flwk_worker *worker, size_t first, size_t end, void *context) {
    const flwk_lens *lens = context;
    flwk_world *world = worker->world;
    troupe t;
    flwk_make_world_view(lens, world, &t.world_view);
    for (; first < end; first += t.count) {
        flwk_shown *shown = world->shown.items + first;
        const flwk_effect *effect = shown->actor->effect;
        size_t count = 0;
        for (; count < AT_ONCE && first + count < end && shown[count].actor->effect == effect;
             count++) {
            flwk_view *view = &t.views[count];
            shown[count].actor->worker = worker;
            flwk_make_view(lens, shown[count].actor, view);
            shown[count].depth = (float)view->inputs[FLWK_INPUT_DEPTH_PLANE - FLWK_INPUT_CLIP_X][3];
            t.next_parts[count] = shown[count].first_part;
        }
        t.shown = shown;
        t.first = first;
        t.count = count;
        for (size_t i = 0; i < effect->blocks.count; i++) {
            fill_block(worker, &t, effect->blocks.items[i]);
        }
    }
}

void flwk_fill_rows(flwk_world *world, const flwk_lens *lens) {
    flwk_share_out(world, (flwk_task){fill_instances, (void *)lens, world->shown.count,
                                      FLWK_VISIT_WEIGHT * world->part_count});
}
