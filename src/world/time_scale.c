/* Carries a run's clock to its parent's and back, under a `time_scale`.
 *
 * Each cell of a fixed grid over the file's time takes a whole number of the parent's ticks. Whole
 * numbers add up alike in any order, so the map can walk either way and always finds the same. */
#include "world/world.h"

#include <stdlib.h>

enum { CHUNK = FLWK_CELLS_AT_ONCE * FLWK_CELL };

/* The cells of one chunk; or, where the scale no longer changes, one cell with no end. */
typedef struct flwk_time_map {
    flwk_ticks start, end;
    int cell_count;                           /* 0 for the endless one */
    flwk_ticks reals[FLWK_CELLS_AT_ONCE + 1]; /* the unscaled time at each cell's edges */
    double bends[FLWK_CELLS_AT_ONCE];         /* from -1 to 1: how the scale leans within a cell */
    double slowness;                          /* of the endless cell */
    flwk_ticks period;                        /* of a loop, unscaled; 0 until it is needed */
    bool ready;
} time_map;

time_map *flwk_time_map_create(const flwk_allocator *allocator) {
    return flwk_allocate(allocator, sizeof(time_map));
}

/* Past its file's end, the scale holds. */
static flwk_ticks steady_from(const flwk_timeline *timeline) {
    return !timeline->scale->animated ? 0 : timeline->loops ? FLWK_NEVER : timeline->duration;
}

static const double *read_scales(const flwk_run *run, const double *times, int count) {
    const flwk_clock_stage *stage = &run->timeline->scale->stage;
    void *registers = run->actor->worker->scale_registers;
    flwk_moment moments[FLWK_BATCH];
    for (int lane = 0; lane < count; lane++) {
        moments[lane] = (flwk_moment){.run = run, .between_ticks = true, .time = times[lane]};
    }
    flwk_run_stage(stage, registers, moments, count);
    return flwk_doubles(registers, stage->program.outputs[0]);
}

/* Loads the chunk that holds a time, with its `reals` counted from 0. */
static void load(const flwk_run *run, time_map *map, flwk_ticks ticks) {
    const flwk_timeline *timeline = run->timeline;
    map->reals[0] = 0;
    if (!timeline->scale->animated || ticks >= steady_from(timeline)) {
        map->start = steady_from(timeline);
        map->end = FLWK_NEVER;
        map->cell_count = 0;
        map->slowness = 1 / *read_scales(run, &(double){flwk_to_seconds(map->start)}, 1);
        return;
    }
    flwk_ticks within = flwk_file_ticks(timeline, ticks), first = within - within % CHUNK,
               length = flwk_earlier(CHUNK, timeline->duration - first);
    map->start = ticks - within + first;
    map->end = map->start + length;
    map->cell_count = (int)((length + FLWK_CELL - 1) / FLWK_CELL);
    double times[2 * FLWK_CELLS_AT_ONCE];
    for (int i = 0; i < 2 * map->cell_count; i++) {
        times[i] =
            flwk_gauss_point(first + (flwk_ticks)(i / 2) * FLWK_CELL, timeline->duration, i % 2) /
            FLWK_TICKS_PER_SECOND;
    }
    const double *scales = read_scales(run, times, 2 * map->cell_count);
    for (flwk_ticks i = 0; i < map->cell_count; i++) {
        flwk_line line = flwk_line_through(1 / scales[2 * i], 1 / scales[2 * i + 1]);
        double width = (double)flwk_earlier(FLWK_CELL, length - i * FLWK_CELL);
        map->reals[i + 1] = map->reals[i] + flwk_later(llround(width * line.mean), 1);
        map->bends[i] = line.half_rise / line.mean;
    }
}

static void shift(time_map *map, flwk_ticks by) {
    for (int i = 0; i <= map->cell_count; i++) {
        map->reals[i] += by;
    }
}

static void step_on(const flwk_run *run, time_map *map) {
    flwk_ticks real = map->reals[map->cell_count];
    load(run, map, map->end);
    shift(map, real);
}

static void step_back(const flwk_run *run, time_map *map) {
    flwk_ticks real = map->reals[0];
    load(run, map, map->start - 1);
    shift(map, real - map->reals[map->cell_count]);
}

static time_map *map_of(const flwk_run *run) {
    if (!run->time_map->ready) {
        *run->time_map = (time_map){.ready = true};
        load(run, run->time_map, 0);
    }
    return run->time_map;
}

flwk_ticks flwk_unscaled_period(const flwk_run *run) {
    const flwk_timeline *timeline = run->timeline;
    if (!timeline->scale) {
        return timeline->duration;
    }
    time_map *map = map_of(run);
    if (!map->period && !timeline->scale->animated) {
        map->period =
            flwk_later(flwk_to_ticks(flwk_to_seconds(timeline->duration) * map->slowness), 1);
    } else if (!map->period) {
        time_map walker;
        for (load(run, &walker, 0); walker.end < timeline->duration;) {
            step_on(run, &walker);
        }
        map->period = walker.reals[walker.cell_count];
    }
    return map->period;
}

/* Moves to the chunk that holds a time of either kind. */
static const time_map *move_to(const flwk_run *run, flwk_ticks ticks, bool unscaled) {
    const flwk_timeline *timeline = run->timeline;
    time_map *map = map_of(run);
    if (!timeline->scale->animated) {
        return map;
    }
    const flwk_ticks *first = unscaled ? &map->reals[0] : &map->start;
    if (timeline->loops && llabs(ticks - *first) / 2 > timeline->duration) {
        flwk_ticks period = flwk_unscaled_period(run),
                   cycles = (ticks - *first) / (unscaled ? period : timeline->duration);
        cycles = flwk_earlier(cycles, (FLWK_LATEST - map->start) / timeline->duration);
        map->start += cycles * timeline->duration;
        map->end += cycles * timeline->duration;
        shift(map, cycles * period);
    }
    while (ticks < *first && (timeline->loops || map->start > 0)) {
        step_back(run, map);
    }
    while (map->end <= FLWK_LATEST &&
           ticks >= (unscaled ? map->reals[map->cell_count] : map->end)) {
        step_on(run, map);
    }
    return map;
}

static flwk_ticks bounded(double ticks) {
    return llround(fmax(fmin(ticks, (double)FLWK_LATEST), -(double)FLWK_LATEST));
}

static double width_of(const time_map *map, flwk_ticks cell) {
    return (double)flwk_earlier(FLWK_CELL, map->end - map->start - cell * FLWK_CELL);
}

flwk_ticks flwk_unscale(const flwk_run *run, flwk_ticks ticks) {
    if (!run->timeline->scale || ticks >= FLWK_LATEST) {
        return ticks;
    }
    const time_map *map = move_to(run, ticks, false);
    if (map->cell_count == 0) {
        return map->reals[0] + bounded((double)(ticks - map->start) * map->slowness);
    }
    flwk_ticks cell = flwk_later(ticks - map->start, 0) / FLWK_CELL;
    double along = (double)(ticks - map->start - cell * FLWK_CELL) / width_of(map, cell);
    return map->reals[cell] + llround((double)(map->reals[cell + 1] - map->reals[cell]) * along *
                                      (1 + map->bends[cell] * (along - 1)));
}

flwk_ticks flwk_scale(const flwk_run *run, flwk_ticks real) {
    if (!run->timeline->scale) {
        return real;
    }
    const time_map *map = move_to(run, real, true);
    if (map->cell_count == 0) {
        return map->start + bounded((double)(real - map->reals[0]) / map->slowness);
    }
    flwk_ticks cell = 0;
    while (cell + 1 < map->cell_count && real >= map->reals[cell + 1]) {
        cell++;
    }
    double share = fmin((double)(real - map->reals[cell]) /
                            (double)(map->reals[cell + 1] - map->reals[cell]),
                        1),
           bend = map->bends[cell];
    double along =
        share > 0 ? 2 * share / (1 - bend + sqrt((1 - bend) * (1 - bend) + 4 * bend * share)) : 0;
    return map->start + cell * FLWK_CELL + llround(along * width_of(map, cell));
}

bool flwk_scale_is_walked(const flwk_timeline *timeline) {
    return timeline->scale && timeline->scale->animated && timeline->duration == FLWK_NEVER;
}

bool flwk_scale_can_reach(const flwk_run *run, flwk_ticks real) {
    const flwk_timeline *timeline = run->timeline;
    if (!flwk_scale_is_walked(timeline)) {
        return true;
    }
    double jump =
        (double)llabs(real - map_of(run)->reals[0]) * fmax(timeline->scale->range.high, 1);
    return jump <= (double)FLWK_FURTHEST_WALK;
}

void flwk_scale_forget(const flwk_run *run) {
    if (run->time_map) {
        run->time_map->ready = false;
    }
}

void flwk_scale_follow_params(const flwk_run *run) {
    time_map *map = map_of(run);
    map->period = 0;
    load(run, map, run->clock);
    shift(map, run->real - flwk_unscale(run, run->clock));
}
