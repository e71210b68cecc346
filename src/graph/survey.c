#include "graph/survey.h"

#include "base/hash.h"

/* How many cases one question may be split into: for a flipbook's frames, and for its mipmaps. */
enum { MOST_CASES = 1024, MOST_PIXEL_CASES = 4 };

enum { WORK_OF_A_READ = 8, SKIPS_IN_A_STEP = 8 };

/* One component of one node. */
typedef struct flwk_survey_step {
    flwk_op op; /* FLWK_OP_INPUT where there is nothing to work out */
    int operands[3];
    const flwk_texture *texture;
    int channel;
    bool has_level;
    flwk_range anywhere;
    flwk_estimate now;
    bool is_read, aims_a_read;
    bool is_pinned; /* to one of its cases */
    size_t version; /* of the newest input that `now` takes into account */
} step;

/* ---- From nodes to steps ---- */

static int add_step(flwk_survey *survey, step made) {
    for (int i = 0; made.op != FLWK_OP_INPUT && i < 3; i++) {
        survey->steps.items[made.operands[i]].is_read = true;
    }
    made.version = made.op == FLWK_OP_INPUT ? ++survey->version : 0;
    FLWK_PUSH(survey->texels->arena, survey->steps, made);
    return (int)survey->steps.count - 1;
}

static int add_operation(flwk_survey *survey, flwk_op op, int a, int b) {
    return add_step(survey, (step){op, {a, b, b}, .anywhere = FLWK_ANY_VALUE});
}

static int add_input(flwk_survey *survey, const flwk_node *node, int component) {
    flwk_range range = node->range[component];
    range.high = node->op == FLWK_OP_HASH ? 1 - 0x1p-24 : range.high;
    flwk_estimate now = {range, node->rate >= FLWK_RATE_VERTEX ? flwk_width_of(range) : 0};
    return add_step(survey, (step){FLWK_OP_INPUT, .anywhere = range, .now = now});
}

static void mark_aim(flwk_survey *survey, int place) {
    step *s = &survey->steps.items[place];
    if (!s->aims_a_read && s->op != FLWK_OP_INPUT && !s->texture) {
        s->aims_a_read = true;
        for (int i = 0; i < 3; i++) {
            mark_aim(survey, s->operands[i]);
        }
    }
}

static int add_read(flwk_survey *survey, const flwk_node *node, int channel) {
    const flwk_node *at = node->operands[0];
    step read = {node->op, .texture = node->texture, .channel = channel,
                 .has_level = at->type == FLWK_VEC3, .anywhere = node->range[channel]};
    for (int i = 0; i < 3; i++) {
        read.operands[i] = flwk_survey_formula(survey, at, i < (int)at->type ? i : 0);
        mark_aim(survey, read.operands[i]);
    }
    survey->reads_slopes |= node->op == FLWK_OP_SAMPLE && node->texture->mipmaps;
    return add_step(survey, read);
}

static int add_dot(flwk_survey *survey, const flwk_node *node) {
    int sum = 0;
    for (int i = 0; i < (int)node->operands[0]->type; i++) {
        int a = flwk_survey_formula(survey, node->operands[0], i);
        int product = add_operation(survey, FLWK_OP_MULTIPLY, a,
                                    flwk_survey_formula(survey, node->operands[1], i));
        sum = i ? add_operation(survey, FLWK_OP_ADD, sum, product) : product;
    }
    return sum;
}

static int add_node(flwk_survey *survey, const flwk_node *node, int component) {
    if (node->operand_count == 0 || node->rate == FLWK_RATE_FRAME || node->op == FLWK_OP_HASH ||
        (node->texture && !node->texture->texels)) {
        return add_input(survey, node, component);
    }
    switch (node->op) {
    case FLWK_OP_CONSTRUCT:
    case FLWK_OP_SWIZZLE: {
        flwk_component_source source = flwk_trace((flwk_node *)node, component);
        return flwk_survey_formula(survey, source.node, source.component);
    }
    case FLWK_OP_INTERPOLATE: return flwk_survey_formula(survey, node->operands[0], component);
    case FLWK_OP_CALL: return flwk_survey_formula(survey, node->inlined, component);
    case FLWK_OP_DOT: return add_dot(survey, node);
    case FLWK_OP_SAMPLE:
    case FLWK_OP_TEXEL: return add_read(survey, node, component);
    default: break;
    }
    step made = {node->op, .anywhere = node->range[component]};
    for (int i = 0; i < 3; i++) {
        int operand = i < node->operand_count ? i : node->operand_count - 1;
        made.operands[i] = flwk_survey_formula(survey, node->operands[operand], component);
    }
    survey->reads_slopes |= node->op == FLWK_OP_SLOPE_X || node->op == FLWK_OP_SLOPE_Y;
    return add_step(survey, made);
}

static int find_or_add(flwk_survey *survey, const flwk_node *node, int component,
                       int (*add)(flwk_survey *, const flwk_node *, int)) {
    flwk_arena *arena = survey->texels->arena;
    component = node->type <= FLWK_FLOAT ? 0 : component;
    uint64_t key = flwk_hash_add(flwk_hash_pointer(node), (uint64_t)component);
    const int *known = flwk_map_get(&survey->places, key);
    if (!known) {
        known = flwk_arena_copy(arena, &(int){add(survey, node, component)}, sizeof *known);
        flwk_map_put(arena, &survey->places, key, known);
    }
    return *known;
}

int flwk_survey_input(flwk_survey *survey, const flwk_node *node, int component) {
    return find_or_add(survey, node, component, add_input);
}

int flwk_survey_formula(flwk_survey *survey, const flwk_node *node, int component) {
    return find_or_add(survey, node, component, add_node);
}

bool flwk_survey_reads(const flwk_survey *survey, int input) {
    return survey->steps.items[input].is_read;
}

void flwk_survey_set(flwk_survey *survey, int input, flwk_estimate estimate) {
    survey->steps.items[input].now = estimate;
    survey->steps.items[input].version = ++survey->version;
}

/* ---- Running ---- */

/* How far from its place a read may reach, in texels. */
static double reach_of(const step *read, const flwk_estimate at[3]) {
    const flwk_texture *texture = read->texture;
    if (read->op == FLWK_OP_TEXEL) {
        return 0;
    }
    double level = read->has_level
                       ? at[2].range.high
                       : log2(hypot(at[0].slope * texture->width, at[1].slope * texture->height));
    level = ceil(fmin(level, texture->mipmaps));
    return level > 0 ? 1.5 * exp2(level) + 1 : texture->filter == FLWK_FILTER_LINEAR ? 0.5 : 0;
}

static flwk_estimate estimate_read(flwk_survey *survey, const step *read,
                                   const flwk_estimate at[3]) {
    const int sides[] = {read->texture->width, read->texture->height};
    bool samples = read->op == FLWK_OP_SAMPLE;
    double reach = reach_of(read, at);
    flwk_range places[2];
    for (int i = 0; i < 2; i++) {
        double scale = samples ? sides[i] : 1;
        places[i] = (flwk_range){at[i].range.low * scale - reach, at[i].range.high * scale + reach};
    }
    survey->work_left -= WORK_OF_A_READ;
    return (flwk_estimate){flwk_range_of_texels(survey->texels, read->texture, read->channel,
                                                places,
                                                samples ? read->texture->wrap : FLWK_WRAP_CLAMP),
                           at[0].slope + at[1].slope + at[2].slope > 0 ? INFINITY : 0};
}

static void run(flwk_survey *survey) {
    step *steps = survey->steps.items;
    survey->work_left -= (ptrdiff_t)survey->steps.count / SKIPS_IN_A_STEP;
    for (step *s = steps; s < steps + survey->steps.count; s++) {
        if (s->op == FLWK_OP_INPUT || s->is_pinned) {
            continue;
        }
        size_t newest = 0;
        flwk_estimate of[3];
        for (int i = 0; i < 3; i++) {
            const step *operand = &steps[s->operands[i]];
            newest = operand->version > newest ? operand->version : newest;
            of[i] = operand->now;
        }
        if (newest > s->version) {
            s->version = newest;
            s->now = flwk_narrow(
                s->texture ? estimate_read(survey, s, of)
                           : flwk_estimate_op(s->op, of, s->operands[0] == s->operands[1]),
                s->anywhere);
            survey->work_left--;
        }
    }
}

/* A whole number that picks part of a texture: an interval would take in all that lies between. */
static step *find_choice(flwk_survey *survey, int cases) {
    for (size_t i = 0; i < survey->steps.count; i++) {
        step *s = &survey->steps.items[i];
        double count = flwk_width_of(s->now.range) + 1;
        if (s->aims_a_read && (s->op == FLWK_OP_FLOOR || s->op == FLWK_OP_CEIL) && count > 1 &&
            count <= (s->now.slope > 0 ? fmin(cases, MOST_PIXEL_CASES) : cases)) {
            return s;
        }
    }
    return NULL;
}

typedef struct claim {
    int formula;
    double limit, pixels;
} claim;

static bool holds(flwk_survey *survey, const claim *c, int cases) {
    if (survey->work_left <= 0) {
        return false;
    }
    run(survey);
    flwk_estimate found = survey->steps.items[c->formula].now;
    if (found.range.high + (c->pixels > 0 ? c->pixels * found.slope : 0) <= c->limit) {
        return true;
    }
    step *choice = find_choice(survey, cases);
    if (!choice) {
        return false;
    }
    const flwk_estimate all = choice->now;
    int count = (int)flwk_width_of(all.range) + 1, next = 0;
    choice->is_pinned = true;
    for (; next < count; next++) {
        double value = all.range.low + next;
        choice->now = (flwk_estimate){{value, value}, 0};
        choice->version = ++survey->version;
        if (!holds(survey, c, cases / count)) {
            break;
        }
    }
    choice->is_pinned = false;
    choice->now = all;
    choice->version = ++survey->version;
    return next == count;
}

bool flwk_survey_is_at_most(flwk_survey *survey, int formula, double limit, double pixels) {
    return holds(survey, &(claim){formula, limit, pixels}, MOST_CASES);
}
