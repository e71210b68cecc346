#include "shader/outlines.h"

#include "graph/survey.h"

/* Soft edges and mipmaps spread farther in a smaller sprite, so such outlines hold from this size.
 */
enum { LEAST_SIDE = 64 };

/* Cells across the quad at the finest, and the most that are kept. */
enum { FINE_CELLS = 256, COARSE_CELLS = 64, MOST_CELLS = 512 };

/* The steps that a block may take, and those added where it shows promise. */
enum { FIRST_WORK = 200000, MORE_WORK = 800000 };
#define PROMISING_AREA 0.97f

/* What is measured: an outline's sides, its diagonals, and the distance from the middle. */
enum { SIDES = 0, DIAGONALS = 4, RADIUS = 8, MEASURES };

typedef struct cell {
    float x, y, half;
    float measures[MEASURES]; /* the most of each within it */
} cell;

typedef struct tracer {
    flwk_survey survey;
    const flwk_sprite *sprite;
    int uv[2], point[2], age, progress, alpha;
    flwk_range life;
    double pixel; /* the widest that one can be, or 0 where that does not matter */
    float finest;
    cell *cells; /* all else is clear */
    int count;
} tracer;

static bool is_clear(tracer *t, const cell *c) {
    /* A slope is taken between neighbours, so they must lie in the patch too. */
    double reach = c->half + t->pixel, centre[] = {c->x, c->y};
    for (int i = 0; i < 2; i++) {
        double along = 0.5 + (i ? -c->y : c->x);
        flwk_survey_set(&t->survey, t->uv[i],
                        (flwk_estimate){{along - reach, along + reach}, t->pixel});
        flwk_survey_set(&t->survey, t->point[i],
                        (flwk_estimate){{centre[i] - reach, centre[i] + reach}, t->pixel});
    }
    /* A cut-out's samples thin out over the half pixel past its edge. */
    bool cuts = t->sprite->cuts_out;
    return flwk_survey_is_at_most(&t->survey, t->alpha, cuts ? 0.499 : 1e-9, cuts ? 0.5 : 0);
}

static void add_unless_clear(tracer *t, float x, float y, float half) {
    cell c = {x, y, half, {x + half, y + half, half - x, half - y}};
    for (int i = 0; i < 4; i++) {
        c.measures[DIAGONALS + i] = c.measures[i] + c.measures[(i + 1) % 4];
    }
    c.measures[RADIUS] = hypotf(fabsf(x) + half, fabsf(y) + half);
    if (!is_clear(t, &c)) {
        t->cells[t->count++] = c;
    }
}

/* Of equals the smallest, which is nearest to settling the matter. */
static cell *outermost(const tracer *t, int measure) {
    cell *best = t->cells;
    for (cell *c = best; c < t->cells + t->count; c++) {
        float lead = c->measures[measure] - best->measures[measure];
        best = lead > 0 || (lead == 0 && c->half < best->half) ? c : best;
    }
    return best;
}

/* False once there is no more to gain. */
static bool split_outermost(tracer *t, int measure) {
    cell *place = outermost(t, measure);
    if (t->count == 0 || t->count + 3 > MOST_CELLS || 2 * place->half <= t->finest) {
        return false;
    }
    const cell c = *place;
    *place = t->cells[--t->count];
    float quarter = c.half / 2;
    for (int part = 0; part < 4; part++) {
        add_unless_clear(t, c.x + (part & 1 ? quarter : -quarter),
                         c.y + (part & 2 ? quarter : -quarter), quarter);
    }
    return true;
}

/* `share` is of the particle's life. */
static void begin_trace(tracer *t, flwk_range share) {
    const double rounding = 1e-4;
    if (t->sprite->age) {
        share = (flwk_range){fmax(share.low - rounding, 0), share.high + rounding};
        flwk_survey_set(&t->survey, t->progress, (flwk_estimate){share, 0});
        flwk_survey_set(&t->survey, t->age,
                        (flwk_estimate){{share.low * t->life.low, share.high * t->life.high}, 0});
    }
    t->count = 0;
    t->survey.work_left = 0;
    add_unless_clear(t, 0, 0, 0.5f);
}

/* Works inward from every measure's side in turn, so that it can stop at any time. */
static void trace(tracer *t, int work, int first, int count, float *measures) {
    t->survey.work_left = work;
    for (unsigned open = (1u << count) - 1; open && t->survey.work_left > 0;) {
        for (int i = 0; i < count; i++) {
            open &= open >> i & 1 && split_outermost(t, first + i) ? ~0u : ~(1u << i);
        }
    }
    for (int i = 0; i < count; i++) {
        measures[i] = t->count ? outermost(t, first + i)->measures[first + i] : -1;
    }
}

static float area_of(const flwk_outline o) {
    float area = (o[0] + o[2]) * (o[1] + o[3]);
    for (int i = 0; i < 4; i++) {
        float cut = o[i] + o[(i + 1) % 4] - o[DIAGONALS + i];
        area -= cut * cut / 2;
    }
    return o[0] > -1 ? area : 0;
}

static tracer begin(flwk_texel_ranges *texels, const flwk_sprite *sprite) {
    tracer t = {.survey = {.texels = texels},
                .sprite = sprite,
                .life = {fmax(sprite->life.low, 0), sprite->life.high},
                .cells = FLWK_NEW_ARRAY(texels->arena, cell, MOST_CELLS)};
    for (int i = 0; i < 2; i++) {
        t.uv[i] = flwk_survey_input(&t.survey, sprite->uv, i);
        t.point[i] = flwk_survey_input(&t.survey, sprite->point, i);
    }
    if (sprite->age) {
        t.age = flwk_survey_input(&t.survey, sprite->age, 0);
        t.progress = flwk_survey_input(&t.survey, sprite->progress, 0);
    }
    t.alpha = flwk_survey_formula(&t.survey, sprite->alpha, 0);
    t.pixel = t.survey.reads_slopes || sprite->cuts_out ? 1.0 / LEAST_SIDE : 0;
    t.finest = 1.0f / (float)(t.pixel > 0 ? COARSE_CELLS : FINE_CELLS);
    return t;
}

flwk_outlines flwk_trace_outlines(flwk_texel_ranges *texels, const flwk_sprite *sprite,
                                  bool wants_radius) {
    tracer t = begin(texels, sprite);
    flwk_outlines found = {.span = 1, .least_side = t.pixel > 0 ? LEAST_SIDE : 0, .radius = 1};
    if (wants_radius && !found.least_side) {
        begin_trace(&t, (flwk_range){0, 1});
        trace(&t, FIRST_WORK, RADIUS, 1, &found.radius);
    }
    if (sprite->age && flwk_survey_reads(&t.survey, t.progress)) {
        found.clock = sprite->progress;
    } else if (sprite->age && flwk_survey_reads(&t.survey, t.age) && isfinite(t.life.high)) {
        found.clock = sprite->age;
        found.span = t.life.low = t.life.high;
    }
    int count = found.clock ? FLWK_OUTLINE_SLICES : 1;
    for (int i = 0; i < count; i++) {
        begin_trace(&t, (flwk_range){(double)i / count, (i + 1.0) / count});
        trace(&t, FIRST_WORK / count, SIDES, RADIUS, found.slices[i]);
        if (area_of(found.slices[i]) <= PROMISING_AREA) {
            trace(&t, MORE_WORK / count, SIDES, RADIUS, found.slices[i]);
        }
        found.area += area_of(found.slices[i]) / (float)count;
    }
    return found;
}
