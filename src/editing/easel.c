#include "editing/easel.h"

typedef struct filling {
    flwk_substitution substitution;
    flwk_query *q;
    bool round, swept;
} filling;

typedef struct flwk_easel {
    flwk_node *place, *time, *progress, *size, *sweep;
    filling fillings[3];               /* for a quad, a ball and a sweep */
    FLWK_ARRAY(flwk_texture *) frames; /* of backdrops */
} easel;

/* A quad or a ball, 1 m across, seen from 2 m along +Z with no perspective. The rest is 0. */
static const char *formula_for(const char *name, bool round) {
    static const char *const rows[][3] = {
        {"normal", "vec3(0, 0, 1)",
         "vec3((uv - 0.5) * vec2(2, -2), sqrt(1 - 4 * dot(uv - 0.5, uv - 0.5)))"},
        {"point", "vec3((uv - 0.5) * vec2(1, -1), 0)", "normal * 0.5"},
        {"tangent", "normalize(vec3(normal.z + 1e-4, 0, -normal.x))"},
        {"bitangent", "cross(normal, tangent)"},
        {"view", "vec3(0, 0, 1)"},
        {"depth", "2 - point.z"},
        {"pixel", "floor(uv * resolution)"},
        {"vertex_color", "vec4(1)"},
        {"real_time", "time"},
        {"age", "progress"},
        {"life", "1"},
        {"speed", "1"},
        {"velocity", "vec3(0, 1, 0)"},
        {"direction", "vec3(0, 1, 0)"},
        {"camera_position", "vec3(0, 0, 2)"},
        {"camera_right", "vec3(1, 0, 0)"},
        {"camera_up", "vec3(0, 1, 0)"},
        {"camera_back", "vec3(0, 0, 1)"},
        {"handedness", "1"},
        {"depth_plane", "vec4(0, 0, -1, 2)"},
        {"to_clip_x", "vec4(2, 0, 0, 0)"},
        {"to_clip_y", "vec4(0, 2, 0, 0)"},
        {"to_clip_z", "vec4(0, 0, -0.1, 0)"},
        {"to_clip_w", "vec4(0, 0, 0, 1)"}};
    for (size_t i = 0; i < FLWK_COUNT(rows); i++) {
        if (flwk_same(rows[i][0], name)) {
            return round && rows[i][2] ? rows[i][2] : rows[i][1];
        }
    }
    return NULL;
}

static flwk_node *fill_leaf(filling *f, const flwk_node *node) {
    flwk_graph *graph = &f->q->c->graph;
    const easel *e = f->q->document->easel;
    bool is_input = node->op == FLWK_OP_INPUT;
    if (is_input && node->input == FLWK_INPUT_PARAM) {
        return flwk_constant(graph, node->type,
                             f->q->c->effect->params.items[node->number].initial);
    }
    if (is_input && node->input >= FLWK_INPUT_LOCAL_X && node->input <= FLWK_INPUT_AXES_Z) {
        double row[4] = {0};
        row[(node->input - FLWK_INPUT_LOCAL_X) % 3] = 1;
        return flwk_constant(graph, FLWK_VEC4, row);
    }
    const char *name = is_input ? flwk_input_name(node->input) : node->name,
               *formula = formula_for(name, f->round);
    return f->swept && flwk_same(name, FLWK_SWEPT_VALUE) ? e->sweep
           : flwk_same(name, "uv")                       ? e->place
           : flwk_same(name, "time")                     ? e->time
           : flwk_same(name, "progress")                 ? e->progress
           : flwk_same(name, "resolution")               ? flwk_broadcast(graph, e->size, FLWK_VEC2)
           : formula ? flwk_substitute(&f->substitution, flwk_preview_standard(f->q, formula))
                     : flwk_constant(graph, node->type, (double[4]){0});
}

/* The VM has no neighbouring pixel to ask, so the value is worked out again there. */
static flwk_node *slope(filling *f, const flwk_node *node) {
    flwk_graph *graph = &f->q->c->graph;
    const easel *e = f->q->document->easel;
    flwk_node *here = flwk_substitute(&f->substitution, node->operands[0]),
              *way =
                  flwk_constant(graph, FLWK_VEC2,
                                node->op == FLWK_OP_SLOPE_X ? (double[]){1, 0} : (double[]){0, -1});
    flwk_substitution moved = {.graph = graph};
    flwk_replace(&moved, e->place, flwk_plus(graph, e->place, flwk_over(graph, way, e->size)));
    return flwk_minus(graph, flwk_substitute(&moved, here), here);
}

static const flwk_texture *frame_of(flwk_query *q, const flwk_texture *backdrop) {
    easel *e = q->document->easel;
    for (size_t i = 0; i < e->frames.count; i++) {
        if (e->frames.items[i]->backdrop == backdrop->backdrop) {
            return e->frames.items[i];
        }
    }
    flwk_texture *frame = flwk_arena_copy(q->c->arena, backdrop, sizeof *backdrop);
    frame->texels = flwk_arena_take(q->c->arena, FLWK_BACKDROP_BYTES);
    FLWK_PUSH(q->c->arena, e->frames, frame);
    return frame;
}

void flwk_advance_backdrops(flwk_query *q, double time) {
    const easel *e = q->document->easel;
    for (size_t i = 0; e && i < e->frames.count; i++) {
        const flwk_timed_backdrop *backdrop = e->frames.items[i]->backdrop;
        flwk_backdrop_draw(&backdrop->description,
                           flwk_backdrop_frame(backdrop, flwk_to_ticks(fmax(time, 0))),
                           e->frames.items[i]->texels);
    }
}

static flwk_node *fill(flwk_substitution *s, flwk_node *node) {
    filling *f = (filling *)s;
    if (node->op == FLWK_OP_INPUT || node->op == FLWK_OP_ARGUMENT) {
        return fill_leaf(f, node);
    }
    if (node->op == FLWK_OP_SLOPE_X || node->op == FLWK_OP_SLOPE_Y) {
        return slope(f, node);
    }
    if (node->texture && node->texture->scene) {
        double level = node->texture->scene == FLWK_SCENE_DEPTH ? 1 : 0.1;
        return flwk_constant(s->graph, FLWK_VEC4, (double[]){level, level, level, 1});
    }
    if (node->texture && node->texture->backdrop) {
        return flwk_read_texture(s->graph, node->op, frame_of(f->q, node->texture),
                                 flwk_substitute(s, node->operands[0]));
    }
    return NULL;
}

static easel *easel_of(flwk_query *q) {
    flwk_graph *graph = &q->c->graph;
    if (!q->document->easel) {
        easel *e = FLWK_NEW(q->c->arena, easel);
        e->place = flwk_argument_node(graph, FLWK_VEC2, "place");
        e->time = flwk_argument_node(graph, FLWK_FLOAT, "time");
        e->progress = flwk_argument_node(graph, FLWK_FLOAT, "progress");
        e->size = flwk_argument_node(graph, FLWK_FLOAT, "size");
        e->sweep = flwk_argument_node(graph, FLWK_FLOAT, "sweep");
        for (size_t i = 0; i < FLWK_COUNT(e->fillings); i++) {
            e->fillings[i] = (filling){.substitution = {.graph = graph, .replace = fill},
                                       .round = i == 1,
                                       .swept = i == 2};
        }
        q->document->easel = e;
    }
    return q->document->easel;
}

flwk_sketch *flwk_make_picture(flwk_query *q, flwk_node *node, bool swept) {
    flwk_graph *graph = &q->c->graph;
    easel *e = easel_of(q);
    flwk_sketch *picture = FLWK_NEW(q->c->arena, flwk_sketch);
    flwk_nodes all = flwk_find_all(graph, &FLWK_NODES(node));
    for (size_t i = 0; i < all.count; i++) {
        const flwk_node *part = all.items[i];
        picture->round |= part->op == FLWK_OP_ARGUMENT &&
                          (flwk_same(part->name, "normal") || strstr(part->name, "tangent"));
        picture->timed |= part->texture && part->texture->backdrop;
    }
    filling *f = &e->fillings[swept ? 2 : picture->round];
    f->q = q;
    flwk_node *filled = flwk_substitute(&f->substitution, node);
    if (graph->too_large) {
        flwk_refuse(q, "this is too large to preview");
    }
    all = flwk_find_all(graph, &FLWK_NODES(filled));
    for (size_t i = 0; i < all.count; i++) {
        picture->timed |= all.items[i] == e->time || all.items[i] == e->progress;
    }
    picture->type = node->type;
    picture->program = flwk_program_compile(
        graph, FLWK_FLOATS, &FLWK_NODES(e->place, e->time, e->progress, e->size, e->sweep),
        &FLWK_NODES(filled));
    return picture;
}
