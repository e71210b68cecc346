/* Bands that follow a line and turn their faces to the camera: trails, ribbons and strips. */
#include "effect/assets.h"
#include "effect/blocks.h"
#include "effect/expressions.h"

#define LONGEST_TRAIL 60.0

enum { MAX_SEGMENTS = 1024 };

/* Each shape's arguments, in order. A ribbon's line is its particles, so it has only `across`. */
enum { LINE, WIDTH, SEGMENTS, ACROSS, ARGUMENTS };

static bool bind(flwk_compiler *c, flwk_cursor *at, const flwk_draft *draft,
                 const flwk_expr **bound) {
    bool is_ribbon = draft->shape == FLWK_SHAPE_RIBBON;
    flwk_words names = flwk_split_words(c->arena, is_ribbon ? "across"
                                                  : draft->shape == FLWK_SHAPE_TRAIL
                                                      ? "seconds width segments across"
                                                      : "point width segments across");
    return flwk_bind(c, at, draft->declaration->properties[FLWK_PROPERTY_DRAW]->value, &names,
                     !is_ribbon, is_ribbon ? bound + ACROSS : bound);
}

/* NULL where it is left out or wrong. */
static flwk_node *read_argument(flwk_compiler *c, flwk_draft *draft, flwk_scope *scope, int which,
                                const char *name, const char *type) {
    const flwk_expr *bound[ARGUMENTS] = {0};
    flwk_cursor at = flwk_enter_property(c, scope, FLWK_PROPERTY_DRAW);
    at.site += (uint64_t)which;
    if (!bind(c, &at, draft, bound) || !bound[which]) {
        return NULL;
    }
    flwk_value value = flwk_evaluate(c, &at, bound[which]);
    return flwk_fit_argument(c, &at, bound[which]->span, name, type, &value) ? value.node : NULL;
}

void flwk_begin_band(flwk_compiler *c, flwk_draft *draft) {
    flwk_graph *graph = &c->graph;
    if (draft->shape == FLWK_SHAPE_RIBBON) {
        draft->thread = flwk_add_state(c, draft, "ribbon", flwk_zero(graph, FLWK_VEC4));
        draft->block->shader.joins_items = true;
    } else if (draft->shape == FLWK_SHAPE_TRAIL) {
        flwk_node *seconds = read_argument(c, draft, flwk_block_scope(c, draft, FLWK_PHASE_BIRTH),
                                           LINE, "seconds", "float");
        if (seconds && !(seconds->range[0].high <= LONGEST_TRAIL)) {
            flwk_reject(
                c, NULL, flwk_span_of(draft, FLWK_PROPERTY_DRAW), NULL,
                "a trail must be known to last at most %g s: give its params a range, or use 'min'",
                LONGEST_TRAIL);
            seconds = NULL;
        }
        draft->trail_seconds = seconds
                                   ? flwk_binary(graph, FLWK_OP_MAX, seconds, flwk_number(graph, 0))
                                   : flwk_number(graph, 0);
        draft->block->emitter.linger = flwk_to_ticks(draft->trail_seconds->range[0].high);
    }
}

/* ---- A particle's past ---- */

typedef struct past {
    flwk_substitution substitution;
    const flwk_timeline *timeline;
    flwk_node *ago;
} past;

static flwk_node *clock_back_then(flwk_substitution *s, flwk_node *node) {
    const past *p = (const past *)s;
    if (node->op != FLWK_OP_INPUT || node->rate != FLWK_RATE_FRAME || !flwk_is_clock(node->input)) {
        return NULL;
    }
    flwk_node *then = flwk_minus(s->graph, node, p->ago);
    bool wraps =
        node->input == FLWK_INPUT_TIME && node->number == p->timeline->depth && p->timeline->loops;
    return wraps ? flwk_binary(s->graph, FLWK_OP_MOD, then,
                               flwk_number(s->graph, flwk_to_seconds(p->timeline->duration)))
                 : then;
}

/* A value of the living particle, as it was at an earlier age. */
static flwk_node *at_age(flwk_compiler *c, flwk_draft *draft, flwk_node *node, flwk_node *age) {
    past p = {{.graph = &c->graph, .replace = clock_back_then},
              draft->block->timeline,
              flwk_minus(&c->graph, draft->clock_age, age)};
    flwk_replace(&p.substitution, draft->clock_age, age);
    if (draft->is_stepped) {
        flwk_replace(&p.substitution, draft->unmoved, flwk_past_place(c, draft, p.ago));
    }
    return flwk_substitute(&p.substitution, node);
}

void flwk_hold_at_death(flwk_compiler *c, flwk_draft *draft) {
    draft->path = draft->position;
    draft->age =
        flwk_label(flwk_binary(&c->graph, FLWK_OP_MIN, draft->clock_age, draft->lifespan), "age");
    draft->position = at_age(c, draft, draft->path, draft->age);
}

/* ---- Geometry ---- */

/* A band's middle line at one vertex. */
typedef struct spine {
    flwk_node *uv, *point, *tangent, *across;
} spine;

static flwk_node *shifted_along(flwk_compiler *c, flwk_node *uv, flwk_node *node, double by) {
    flwk_substitution s = {.graph = &c->graph};
    flwk_replace(&s, uv,
                 flwk_plus(&c->graph, uv, flwk_constant(&c->graph, FLWK_VEC2, (double[]){by, 0})));
    return flwk_substitute(&s, node);
}

static int read_segments(flwk_compiler *c, flwk_draft *draft) {
    const flwk_node *count =
        read_argument(c, draft, flwk_draft_scope(c, draft, FLWK_PHASE_SETUP, FLWK_RATE_CONSTANT),
                      SEGMENTS, "segments", "float");
    double segments = count                              ? round(flwk_value_of(count, 0))
                      : draft->shape == FLWK_SHAPE_TRAIL ? 16
                                                         : 32;
    if (!(segments >= 1 && segments <= MAX_SEGMENTS)) {
        flwk_reject(c, NULL, flwk_span_of(draft, FLWK_PROPERTY_DRAW), NULL,
                    "'segments' must be from 1 to %d", MAX_SEGMENTS);
        return 1;
    }
    return draft->shape == FLWK_SHAPE_RIBBON ? 1 : (int)segments;
}

static void follow_line(flwk_compiler *c, flwk_draft *draft, flwk_scope *along, int segments,
                        spine *s) {
    flwk_graph *graph = &c->graph;
    if (draft->shape == FLWK_SHAPE_TRAIL) {
        flwk_node *age = FLWK_STD(c, along, "_age_along_trail", s->uv, draft->clock_age, draft->age,
                                  draft->trail_seconds);
        s->point = at_age(c, draft, draft->path, flwk_label(age, "age_here"));
        s->across = s->across ? at_age(c, draft, s->across, age) : NULL;
    } else {
        s->point = read_argument(c, draft, along, LINE, "point", "vec3");
        s->point = s->point ? s->point : draft->position;
    }
    /* From one neighbour to the other, so that a sharp corner keeps its width on both sides. */
    s->tangent = flwk_minus(graph, shifted_along(c, s->uv, s->point, 1.0 / segments),
                            shifted_along(c, s->uv, s->point, -1.0 / segments));
}

flwk_geometry flwk_place_band(flwk_compiler *c, flwk_draft *draft, const flwk_placement *p,
                              bool facing) {
    flwk_graph *graph = &c->graph;
    flwk_scope *scope = flwk_block_scope(c, draft, FLWK_PHASE_FRAME),
               *along = flwk_draft_scope(c, draft, FLWK_PHASE_VERTEX, FLWK_RATE_FRAME);
    int segments = read_segments(c, draft);
    draft->block->mesh = flwk_band_mesh(c, segments);
    flwk_node *one = flwk_number(graph, 1);

    spine s = {.uv =
                   flwk_input_node(graph, FLWK_INPUT_MESH_UV, FLWK_RATE_VERTEX, (flwk_range){0, 1}),
               .across = read_argument(c, draft, scope, ACROSS, "across", "vec3")};
    flwk_surface surface = {.uv = s.uv,
                            .point = p->centre,
                            .normal = flwk_axis(c, 2),
                            .tangent = flwk_axis(c, 0),
                            .bitangent = flwk_axis(c, 1),
                            .vertex_color = flwk_as_rgba(graph, one)};
    along->context->surface = surface;
    flwk_node *width = read_argument(c, draft, along, WIDTH, "width", "float");
    if (!width) {
        width = draft->shape == FLWK_SHAPE_TRAIL
                    ? flwk_minus(graph, one, flwk_component(graph, s.uv, 0))
                    : one;
    }
    if (draft->shape == FLWK_SHAPE_RIBBON) {
        s.point = draft->position;
        s.tangent = flwk_construct(graph, FLWK_VEC3, &draft->thread, 1);
        flwk_node *u = draft->block->emitter.only_bursts ? flwk_component(graph, draft->thread, 3)
                                                         : flwk_particle_progress(c, draft);
        surface.uv = flwk_label(
            flwk_construct(graph, FLWK_VEC2, (flwk_node *[]){u, flwk_component(graph, s.uv, 1)}, 2),
            "uv");
    } else {
        follow_line(c, draft, along, segments, &s);
    }
    flwk_node *middle = flwk_label(flwk_turn(c, scope, facing, s.point), "middle");
    surface.tangent = flwk_label(
        FLWK_STD(c, scope, "normalize", flwk_turn(c, scope, facing, s.tangent)), "tangent");
    flwk_node *across = s.across ? flwk_turn(c, scope, facing, s.across)
                                 : FLWK_STD(c, scope, "_across_view", middle, surface.tangent);
    width = flwk_times(graph, flwk_component(graph, p->scale, 0), width);
    draft->hull = (flwk_hull){
        .centre = draft->shape == FLWK_SHAPE_TRAIL ? draft->path : s.point,
        .radius = FLWK_STD(c, scope, "_band_radius", s.across ? s.across : flwk_axis(c, 0), width)};
    surface.point =
        flwk_label(FLWK_STD(c, scope, "_band_edge", middle, across, width, s.uv), "point");
    surface.bitangent = flwk_label(FLWK_STD(c, scope, "normalize", across), "bitangent");
    surface.normal =
        flwk_label(FLWK_STD(c, scope, "_band_normal", surface.tangent, across), "normal");
    return (flwk_geometry){.surface = surface, .mirrored = one};
}
