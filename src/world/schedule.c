/* When particles are born. Particle k of a rate comes when its integral first exceeds k.
 *
 * A steady rate is one piece. An animated one is a piece for each cell of a fixed grid, summed in
 * order from the start; so seeking and playing, at any frame rate, find the same bits. */
#include "world/world.h"

enum { MILESTONES = 128 };

/* Rounding must not let an integral of exactly k bear particle k. */
#define CLEARLY (1 + 1e-12)

typedef struct flwk_rate_grid {
    int64_t first_cell; /* of `rates`; negative where they are out of date */
    double rates[2 * FLWK_CELLS_AT_ONCE];

    /* The integral at every `stride` cells, for seeking. When they run out, the stride doubles. */
    double milestones[MILESTONES];
    int64_t milestone_count, stride;
    bool has_history; /* params have changed along the way, so no milestone would hold */
} rate_grid;

bool flwk_schedule_create_grid(flwk_schedule *schedule, const flwk_allocator *allocator) {
    schedule->grid = flwk_allocate(allocator, sizeof *schedule->grid);
    flwk_schedule_forget(schedule);
    return schedule->grid != NULL;
}

void flwk_schedule_forget(flwk_schedule *schedule) {
    if (schedule->grid) {
        schedule->grid->first_cell = -1;
        schedule->grid->milestone_count = 0;
        schedule->grid->stride = FLWK_CELLS_AT_ONCE;
    }
}

static flwk_ticks window_of(const flwk_block *block) {
    return block->end == FLWK_NEVER ? FLWK_NEVER : block->end - block->start;
}

/* ---- The rate ---- */

static double sound_rate(flwk_schedule *schedule, double rate) {
    schedule->too_fast |= rate > FLWK_MAX_RATE;
    return rate > 0 && rate <= FLWK_MAX_RATE ? rate : 0;
}

/* Gives the emission program's registers, at so many times of the emitter's own. */
static void *run_emission(const flwk_emission *e, const double *ticks, int count) {
    /* Through an advance in which params change, the rate sees them half way. */
    const double lag = e->run->actor->changes && !e->afresh ? 0.5 : 0,
                 start = (double)e->block->start;
    const flwk_ticks cycle_start = e->schedule->cycle_start;
    flwk_moment moments[FLWK_BATCH];
    for (int i = 0; i < count; i++) {
        moments[i] = (flwk_moment){.run = e->run,
                                   .ticks = cycle_start + (flwk_ticks)ticks[i],
                                   .between_ticks = true,
                                   .time = (start + ticks[i]) / FLWK_TICKS_PER_SECOND,
                                   .lag = lag};
    }
    void *registers = e->run->actor->worker->registers;
    flwk_run_stage(&e->block->emitter.emission, registers, moments, count);
    return registers;
}

static void read_start(const flwk_emission *e) {
    const flwk_program *program = &e->block->emitter.emission.program;
    flwk_schedule *schedule = e->schedule;
    void *registers = run_emission(e, &(double){0}, 1);
    double burst = round(*flwk_doubles(registers, program->outputs[1]));
    schedule->too_fast |= burst > FLWK_MAX_PARTICLES;
    schedule->burst_size = burst > 0 && burst <= FLWK_MAX_PARTICLES ? (uint64_t)burst : 0;
    schedule->steady_rate =
        schedule->grid ? 0 : sound_rate(schedule, *flwk_doubles(registers, program->outputs[0]));
}

static const double *rates_of(const flwk_emission *e, int64_t cell) {
    rate_grid *grid = e->schedule->grid;
    if (grid->first_cell < 0 || cell < grid->first_cell ||
        cell >= grid->first_cell + FLWK_CELLS_AT_ONCE) {
        const flwk_program *program = &e->block->emitter.emission.program;
        grid->first_cell = cell;
        double ticks[2 * FLWK_CELLS_AT_ONCE];
        for (int i = 0; i < 2 * FLWK_CELLS_AT_ONCE; i++) {
            ticks[i] = flwk_gauss_point((cell + i / 2) * FLWK_CELL, window_of(e->block), i % 2);
        }
        void *registers = run_emission(e, ticks, 2 * FLWK_CELLS_AT_ONCE);
        memcpy(grid->rates, flwk_doubles(registers, program->outputs[0]), sizeof grid->rates);
    }
    return &grid->rates[2 * (cell - grid->first_cell)];
}

static double integral_at(const flwk_piece *piece, flwk_ticks ticks) {
    if (ticks == FLWK_NEVER) {
        return piece->rate > 0 ? INFINITY : piece->before;
    }
    double seconds = (double)(ticks - piece->start) / FLWK_TICKS_PER_SECOND;
    return piece->before + (piece->rate + piece->slope * seconds / 2) * seconds;
}

static void begin_piece(const flwk_emission *e, flwk_ticks start, double before) {
    flwk_schedule *schedule = e->schedule;
    flwk_piece piece = {.start = start,
                        .end = window_of(e->block),
                        .rate = schedule->steady_rate,
                        .before = before};
    if (schedule->grid && start < piece.end) {
        flwk_ticks cell_start = start - start % FLWK_CELL;
        piece.end = flwk_earlier(cell_start + FLWK_CELL, piece.end);
        const double *rates = rates_of(e, start / FLWK_CELL);
        flwk_line line =
            flwk_line_through(sound_rate(schedule, rates[0]), sound_rate(schedule, rates[1]));
        piece.slope = 2 * line.half_rise * FLWK_TICKS_PER_SECOND / (double)(piece.end - cell_start);
        piece.rate = line.mean - line.half_rise +
                     piece.slope * (double)(start - cell_start) / FLWK_TICKS_PER_SECOND;
    }
    /* The end was rounded to a tick, so a birth that is due within the last one is due at
     * the end. */
    bool closes = piece.end == window_of(e->block) && piece.end != FLWK_NEVER;
    piece.through = integral_at(&piece, piece.end - closes);
    schedule->piece = piece;
    schedule->due = -FLWK_NEVER;
}

static void note_milestone(rate_grid *grid, const flwk_piece *piece) {
    if (grid->has_history ||
        piece->start != (grid->milestone_count + 1) * grid->stride * FLWK_CELL) {
        return;
    }
    grid->milestones[grid->milestone_count++] = piece->before;
    if (grid->milestone_count == MILESTONES) {
        for (int i = 0; i < MILESTONES / 2; i++) {
            grid->milestones[i] = grid->milestones[2 * i + 1];
        }
        grid->milestone_count /= 2;
        grid->stride *= 2;
    }
}

/* Moves on to the next piece, if that begins by `until`. */
static bool next_piece(const flwk_emission *e, flwk_ticks until) {
    const flwk_piece *piece = &e->schedule->piece;
    if (piece->end > until || piece->end >= window_of(e->block)) {
        return false;
    }
    begin_piece(e, piece->end, piece->through);
    note_milestone(e->schedule->grid, piece);
    return true;
}

/* Takes the rate's births up to `until`, in the emitter's own time. Unless it runs out of room, the
 * rate then has nothing before `next`. */
static int take_rated(const flwk_emission *e, flwk_ticks until, flwk_ticks *times,
                      uint64_t *indices, int room, flwk_ticks *next) {
    flwk_schedule *schedule = e->schedule;
    int count = 0;
    do {
        const flwk_piece piece = schedule->piece;
        const double longest = (double)(piece.end - piece.start - 1),
                     spacing = FLWK_TICKS_PER_SECOND / piece.rate;
        for (; count < room && (double)(int64_t)schedule->rated * CLEARLY < piece.through;
             count++) {
            double births = (double)(int64_t)schedule->rated - piece.before,
                   wait = births * spacing;
            if (piece.slope != 0) {
                wait = 2 * births * FLWK_TICKS_PER_SECOND /
                       (piece.rate +
                        sqrt(fmax(piece.rate * piece.rate + 2 * piece.slope * births, 0)));
            }
            flwk_ticks time =
                piece.start +
                (births > 0 ? (flwk_ticks)((wait < longest ? wait : longest) + 0.5) : 0);
            if (time > until) {
                *next = time;
                return count;
            }
            times[count] = schedule->cycle_start + time;
            indices[count] = schedule->rated++ + schedule->burst_births;
        }
    } while (count < room && next_piece(e, until));
    *next = schedule->piece.end;
    return count;
}

/* ---- Bursts and cycles ---- */

static flwk_ticks burst_time(const flwk_block *block, int64_t number) {
    flwk_ticks period = block->emitter.burst_period;
    flwk_ticks time = number > 0 && period == FLWK_NEVER ? FLWK_NEVER : number * period;
    return time < window_of(block) ? time : FLWK_NEVER;
}

static void skip_bursts(const flwk_emission *e, flwk_ticks until) {
    flwk_schedule *schedule = e->schedule;
    int64_t begun =
        flwk_earlier(until, window_of(e->block) - 1) / e->block->emitter.burst_period + 1;
    if (begun > schedule->bursts) {
        schedule->burst_births += (uint64_t)(begun - schedule->bursts) * schedule->burst_size;
        schedule->bursts = begun;
    }
}

static void begin_cycle(const flwk_emission *e, flwk_ticks cycle_start) {
    flwk_schedule *schedule = e->schedule;
    schedule->cycle_start = cycle_start;
    schedule->rated = schedule->burst_births = schedule->burst_left = 0;
    schedule->bursts = 0;
    if (e->block->emitter.follows_others) {
        flwk_schedule_forget(schedule);
        read_start(e);
    }
    begin_piece(e, 0, 0);
}

void flwk_schedule_rewind(const flwk_emission *e) {
    const flwk_block *block = e->block;
    flwk_ticks period = block->timeline->duration;
    if (e->schedule->grid) {
        e->schedule->grid->has_history = false;
    }
    if (block->emitter.steerable && e->schedule->edition != e->run->actor->edition) {
        flwk_schedule_forget(e->schedule);
    }
    /* In an advance that changes them, the grid sees them move, which no later seek would. */
    e->schedule->edition = e->run->actor->changes ? 0 : e->run->actor->edition;
    e->schedule->too_fast = false;
    e->schedule->cycle_start =
        block->start - (e->run->prewarms ? (block->emitter.reach / period + 2) * period : 0);
    read_start(e);
    begin_cycle(e, e->schedule->cycle_start);
}

void flwk_schedule_read(const flwk_emission *e) {
    e->schedule->too_fast = false;
    read_start(e);
}

void flwk_schedule_follow_params(const flwk_emission *e) {
    flwk_schedule *schedule = e->schedule;
    flwk_ticks now = flwk_earlier(e->run->last_clock - schedule->cycle_start, schedule->piece.end);
    now = now > schedule->piece.start ? now : schedule->piece.start;
    flwk_schedule_forget(schedule);
    if (schedule->grid) {
        schedule->grid->has_history = true;
    }
    read_start(e);
    begin_piece(e, now, integral_at(&schedule->piece, now));
}

double flwk_schedule_crowd(const flwk_emission *e) {
    const flwk_emitter *emitter = &e->block->emitter;
    const flwk_timeline *timeline = e->block->timeline;
    double life = flwk_to_seconds(emitter->life_bound + emitter->linger),
           window = flwk_to_seconds(window_of(e->block));
    double cycles = timeline->loops ? ceil(life / flwk_to_seconds(timeline->duration)) : 1;
    double span = fmin(life, cycles * window),
           bursts = fmax(ceil(span / flwk_to_seconds(emitter->burst_period)), cycles);
    return ceil(e->schedule->steady_rate * span) + (double)e->schedule->burst_size * bursts;
}

bool flwk_schedule_skip(const flwk_emission *e, flwk_ticks until) {
    flwk_schedule *schedule = e->schedule;
    const flwk_timeline *timeline = e->block->timeline;
    if (timeline->loops && until - schedule->cycle_start >= timeline->duration) {
        begin_cycle(e, until - (until - schedule->cycle_start) % timeline->duration);
    }
    until = flwk_earlier(until - schedule->cycle_start, window_of(e->block));
    if (until < schedule->piece.start) {
        return true;
    }
    const rate_grid *grid = schedule->grid;
    if (grid) {
        int64_t passed = flwk_earlier(until / FLWK_CELL / grid->stride, grid->milestone_count);
        if (passed * grid->stride * FLWK_CELL > schedule->piece.start) {
            begin_piece(e, passed * grid->stride * FLWK_CELL, grid->milestones[passed - 1]);
        }
        if (until - schedule->piece.start > FLWK_FURTHEST_WALK) {
            return false;
        }
    }
    while (next_piece(e, until)) {
    }
    double behind = integral_at(&schedule->piece, until) / CLEARLY - 1;
    schedule->rated = behind > (double)schedule->rated ? (uint64_t)behind : schedule->rated;
    skip_bursts(e, until);
    return true;
}

int flwk_schedule_take(const flwk_emission *e, flwk_ticks until, flwk_ticks *times,
                       uint64_t *indices, int room) {
    flwk_schedule *schedule = e->schedule;
    const flwk_block *block = e->block;
    int count = 0;
    while (count < room && until >= schedule->cycle_start) {
        if (schedule->burst_left > 0) {
            times[count] = schedule->cycle_start + burst_time(block, schedule->bursts - 1);
            indices[count++] = schedule->rated + schedule->burst_births++;
            schedule->burst_left--;
            continue;
        }
        flwk_ticks now = until - schedule->cycle_start;
        flwk_ticks burst =
            schedule->burst_size > 0 ? burst_time(block, schedule->bursts) : FLWK_NEVER;
        flwk_ticks next;
        count += take_rated(e, flwk_earlier(now, burst - 1), times + count, indices + count,
                            room - count, &next);
        if (count == room) {
            break;
        }
        if (burst <= now) {
            schedule->bursts++;
            schedule->burst_left = schedule->burst_size;
        } else if (block->timeline->loops && now >= window_of(block)) {
            begin_cycle(e, schedule->cycle_start + block->timeline->duration);
        } else {
            if (schedule->burst_size == 0 && burst_time(block, schedule->bursts) <= now) {
                skip_bursts(e, now);
            }
            /* Once its window has closed, only a loop has more. */
            next = flwk_earlier(next, burst_time(block, schedule->bursts));
            schedule->due = now < window_of(block) && next < FLWK_NEVER
                                ? schedule->cycle_start + next
                                : FLWK_NEVER;
            break;
        }
    }
    schedule->due = flwk_later(schedule->due, schedule->cycle_start);
    return count;
}
