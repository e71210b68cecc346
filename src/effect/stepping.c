/* Motion under a `force` or with collisions: the state that a particle carries, one step of it,
 * and where the particle is between steps. The formulas are in std/stepping.flwk. */
#include "effect/colliders.h"
#include "effect/expressions.h"

/* A trail keeps at most this many of its particle's places. */
enum { MOST_PLACES = 24 };

bool flwk_is_stepped(flwk_compiler *c, const flwk_draft *draft) {
    const flwk_statement *const *written = draft->declaration->properties;
    for (flwk_property_id id = FLWK_PROPERTY_BOUNCE; id <= FLWK_PROPERTY_MAX_BOUNCES; id++) {
        if (written[id] && !written[FLWK_PROPERTY_COLLIDE]) {
            flwk_reject(c, NULL, written[id]->name.span, NULL,
                        "'%s' needs a 'collide', such as 'collide = plane()'",
                        flwk_properties[id].name);
        }
    }
    return written[FLWK_PROPERTY_FORCE] || written[FLWK_PROPERTY_COLLIDE];
}

flwk_node *flwk_add_state(flwk_compiler *c, flwk_draft *draft, const char *name,
                          flwk_node *initial) {
    flwk_node *stored = flwk_stored_input(&c->graph, initial->type, FLWK_RATE_PARTICLE, name, NULL);
    FLWK_PUSH(c->arena, draft->states, (flwk_state){stored, initial, stored});
    return stored;
}

static void set_next(flwk_draft *draft, const flwk_node *stored, flwk_node *next) {
    for (size_t i = 0; i < draft->states.count; i++) {
        draft->states.items[i].next =
            draft->states.items[i].stored == stored ? next : draft->states.items[i].next;
    }
}

/* A step, as it is being put together. */
typedef struct step {
    flwk_scope *scope;
    flwk_node *span;
    flwk_node *place, *velocity, *acceleration; /* stored */
    flwk_launch end;
    flwk_node *departure, *push; /* the velocity and acceleration of a parabola through both ends */
} step;

static flwk_node *frame_input(flwk_compiler *c, flwk_input_id input) {
    return flwk_input_node(&c->graph, input, FLWK_RATE_FRAME, (flwk_range){0, 1.0 / 60});
}

/* The force is read half way through the step, which keeps an orbit from gaining energy. */
static void push_on(flwk_compiler *c, flwk_draft *draft, flwk_launch launch, step *s) {
    flwk_graph *graph = &c->graph;
    flwk_node *half = flwk_times(graph, s->span, flwk_number(graph, 0.5));
    draft->age = flwk_minus(graph, draft->clock_age, half);
    draft->position = flwk_plus(graph, s->place, flwk_times(graph, s->velocity, half));
    draft->motion = s->velocity;
    flwk_node *force = draft->force = flwk_block_value(c, draft, FLWK_PROPERTY_FORCE);
    flwk_launch from = {s->place, s->velocity, flwk_plus(graph, launch.gravity, force),
                        launch.drag};
    s->end = flwk_coast(c, s->scope, from, s->span);
    s->push = from.gravity;
    s->departure = s->velocity;
    if (!flwk_equals(launch.drag, 0)) {
        from.origin = flwk_zero(graph, FLWK_VEC3);
        s->push = FLWK_STD(c, s->scope, "_push_between",
                           flwk_coast(c, s->scope, from, s->span).origin, s->end.velocity, s->span);
        s->departure = flwk_minus(graph, s->end.velocity, flwk_times(graph, s->push, s->span));
    }
}

static flwk_node *choose(flwk_compiler *c, flwk_node *test, flwk_node *yes, flwk_node *no) {
    return flwk_apply(&c->graph, FLWK_OP_SELECT, test, yes, no);
}

/* Counts the hit, and gives whether it is the particle's last. */
static flwk_node *count_hit(flwk_compiler *c, flwk_draft *draft, const step *s, flwk_node *surface,
                            flwk_node *impact, flwk_node *left) {
    flwk_graph *graph = &c->graph;
    flwk_node *hits = flwk_add_state(c, draft, "hits", flwk_number(graph, 0));
    flwk_node *hit = FLWK_STD(c, s->scope, "_is_hit", surface, impact, s->push, hits);
    flwk_node *none = flwk_number(graph, -1),
              *count = flwk_plus(graph, hits, FLWK_STD(c, s->scope, "_to_float", hit));
    set_next(draft, hits, count);
    draft->since_hit = flwk_add_state(c, draft, "since_hit", none);
    set_next(draft, draft->since_hit, choose(c, hit, left, none));
    if (!draft->declaration->properties[FLWK_PROPERTY_MAX_BOUNCES]) {
        return NULL;
    }
    flwk_node *fatal =
        flwk_binary(graph, FLWK_OP_AND, hit,
                    flwk_binary(graph, FLWK_OP_GREATER, count,
                                flwk_block_value(c, draft, FLWK_PROPERTY_MAX_BOUNCES)));
    flwk_node *lifespan = flwk_add_state(c, draft, "lifespan", draft->lifespan);
    flwk_node *age_at_hit = flwk_minus(graph, draft->clock_age, left);
    set_next(draft, lifespan,
             choose(c, fatal, flwk_binary(graph, FLWK_OP_MIN, lifespan, age_at_hit), lifespan));
    draft->lifespan = lifespan;
    return fatal;
}

/* Bends the step at a surface, and sets how the particle is shown on both sides of the bend. */
static void collide(flwk_compiler *c, flwk_draft *draft, step *s) {
    flwk_graph *graph = &c->graph;
    flwk_scope *scope = s->scope;
    draft->age = draft->clock_age;
    draft->position = s->end.origin;
    draft->motion = s->end.velocity;
    /* A mistake in it leaves a float. */
    flwk_node *surface = flwk_broadcast(graph, flwk_block_value(c, draft, FLWK_PROPERTY_COLLIDE),
                                        FLWK_VEC4),
              *bounce = flwk_block_value(c, draft, FLWK_PROPERTY_BOUNCE),
              *friction = flwk_block_value(c, draft, FLWK_PROPERTY_FRICTION);
    draft->surface = surface;
    draft->bounce = bounce;
    draft->step_end = s->end.origin;
    surface = flwk_sweep(c, scope, draft, surface, s->place);
    flwk_node *touches = FLWK_STD(c, scope, "_touches", surface);
    flwk_node *when = FLWK_STD(c, scope, "_time_to_touch", surface, s->place, s->end.origin,
                               s->departure, s->push, s->span);
    flwk_node *left = flwk_minus(graph, s->span, when);
    flwk_launch free = flwk_coast(
        c, scope, (flwk_launch){s->place, s->departure, s->push, flwk_number(graph, 0)}, when);
    flwk_node *rests =
        FLWK_STD(c, scope, "_comes_to_rest", surface, free.velocity, s->push, bounce, left);
    flwk_launch away = {
        FLWK_STD(c, scope, "_onto_surface", surface, s->end.origin, free.origin),
        FLWK_STD(c, scope, "_rebound", surface, free.velocity, bounce, friction, rests),
        FLWK_STD(c, scope, "_push_after", surface, s->push, rests), free.drag};
    flwk_launch end = flwk_coast(c, scope, away, left);
    draft->fatal = count_hit(c, draft, s, surface, free.velocity, left);

    flwk_node *one = flwk_number(graph, 1), *since = flwk_add_state(c, draft, "since_touch", one),
              *approach = flwk_add_state(c, draft, "approach", flwk_zero(graph, FLWK_VEC3));
    set_next(draft, since, choose(c, touches, left, one));
    set_next(draft, approach, FLWK_STD(c, scope, "_approach", s->departure, free.velocity));
    s->end.origin = choose(c, touches, end.origin, s->end.origin);
    s->end.velocity = choose(c, touches, end.velocity, s->end.velocity);
    s->push = choose(c, touches, away.gravity, s->push);

    flwk_node *early = frame_input(c, FLWK_INPUT_STEP_LEFT);
    draft->position = FLWK_STD(c, scope, "_place_before_bend", s->place, s->velocity,
                               s->acceleration, early, since, approach);
    draft->motion = FLWK_STD(c, scope, "_velocity_before_bend", s->velocity, s->acceleration, early,
                             since, approach);
}

/* A trail's past places: the newest is `place_age` before the step's end, and the rest evenly
 * apart. */
static void remember_places(flwk_compiler *c, flwk_draft *draft, flwk_node *origin, const step *s) {
    flwk_graph *graph = &c->graph;
    double steps = fmax(ceil(flwk_to_seconds(draft->block->emitter.linger) * 60), 1),
           apart = ceil(steps / (MOST_PLACES - 1));
    flwk_node *zero = flwk_number(graph, 0);
    draft->place_interval = apart / 60;
    draft->place_age = flwk_add_state(c, draft, "place_age", zero);
    flwk_node *shifts = flwk_binary(graph, FLWK_OP_GREATER, draft->place_age,
                                    flwk_number(graph, (apart - 0.5) / 60));
    set_next(draft, draft->place_age,
             flwk_plus(graph, choose(c, shifts, zero, draft->place_age), s->span));
    flwk_node *newer = s->place;
    for (int i = 0; i <= (int)ceil(steps / apart); i++) {
        flwk_node *place = flwk_add_state(c, draft, "past", origin);
        set_next(draft, place, choose(c, shifts, newer, place));
        FLWK_PUSH(c->arena, draft->places, place);
        newer = place;
    }
}

flwk_node *flwk_past_place(flwk_compiler *c, flwk_draft *draft, flwk_node *ago) {
    flwk_graph *graph = &c->graph;
    flwk_scope *scope = flwk_block_scope(c, draft, FLWK_PHASE_OFFSET);
    flwk_node *newest = flwk_minus(graph, draft->place_age, frame_input(c, FLWK_INPUT_STEP_LEFT));
    flwk_node *place =
        FLWK_STD(c, scope, "_toward_past", draft->unmoved, draft->places.items[0], ago, newest);
    flwk_node *beyond =
        flwk_over(graph, flwk_minus(graph, ago, newest), flwk_number(graph, draft->place_interval));
    for (size_t i = 1; i < draft->places.count; i++) {
        place = FLWK_STD(c, scope, "_further_past", place, draft->places.items[i],
                         flwk_minus(graph, beyond, flwk_number(graph, (double)i - 1)));
    }
    return place;
}

void flwk_compile_steps(flwk_compiler *c, flwk_draft *draft, flwk_launch launch) {
    flwk_graph *graph = &c->graph;
    step s = {.scope = flwk_block_scope(c, draft, FLWK_PHASE_OFFSET),
              .span = flwk_binary(graph, FLWK_OP_MIN, draft->clock_age,
                                  frame_input(c, FLWK_INPUT_STEP_LENGTH))};
    s.place = flwk_add_state(c, draft, "step_position", launch.origin);
    s.velocity = flwk_add_state(c, draft, "step_velocity", launch.velocity);
    s.acceleration = flwk_add_state(c, draft, "step_push", flwk_zero(graph, FLWK_VEC3));
    push_on(c, draft, launch, &s);
    if (draft->declaration->properties[FLWK_PROPERTY_COLLIDE]) {
        collide(c, draft, &s);
    } else {
        flwk_node *back = flwk_unary(graph, FLWK_OP_NEGATE, frame_input(c, FLWK_INPUT_STEP_LEFT));
        flwk_launch now = flwk_coast(
            c, s.scope, (flwk_launch){s.place, s.velocity, s.acceleration, flwk_number(graph, 0)},
            back);
        draft->position = now.origin;
        draft->motion = now.velocity;
    }
    draft->age = draft->clock_age;
    draft->is_stepped = true;
    set_next(draft, s.place, s.end.origin);
    set_next(draft, s.velocity, s.end.velocity);
    set_next(draft, s.acceleration, s.push);
    if (draft->shape == FLWK_SHAPE_TRAIL) {
        remember_places(c, draft, launch.origin, &s);
    }
}
