/* Places the vertices of a layer, an object or a particle. The formulas are in std/drawing.flwk. */
#include "effect/assets.h"
#include "effect/blocks.h"
#include "effect/expressions.h"

#include <string.h>

static flwk_node *attribute(flwk_compiler *c, flwk_input_id input) {
    return flwk_input_node(&c->graph, input, FLWK_RATE_VERTEX, FLWK_ANY_VALUE);
}

static flwk_node *uv_of(flwk_compiler *c, const flwk_mesh *mesh) {
    return flwk_input_node(&c->graph, FLWK_INPUT_MESH_UV, FLWK_RATE_VERTEX, mesh->uv_range);
}

flwk_node *flwk_axis(flwk_compiler *c, int which) {
    return flwk_constant(&c->graph, FLWK_VEC3, (double[]){which == 0, which == 1, which == 2});
}

static flwk_node *as_scale(flwk_compiler *c, flwk_node *size) {
    return size->type == FLWK_VEC2
               ? flwk_construct(&c->graph, FLWK_VEC3,
                                (flwk_node *[]){size, flwk_number(&c->graph, 1)}, 2)
               : size;
}

flwk_node *flwk_turn(flwk_compiler *c, flwk_scope *scope, bool turned, flwk_node *vector) {
    return turned ? FLWK_STD(c, scope, "_face_camera", vector) : vector;
}

flwk_node *flwk_orient(flwk_compiler *c, flwk_scope *scope, const flwk_placement *p,
                       flwk_node *vector) {
    if (!flwk_equals(p->rotation, 0)) {
        vector = FLWK_STD(c, scope, p->rotation->type == FLWK_FLOAT ? "rotate_z" : "rotate_euler",
                          vector, p->rotation);
    }
    if (p->axis) {
        return FLWK_STD(c, scope, "_stand_upright", vector, p->axis, p->centre);
    }
    if (p->aim) {
        vector = FLWK_STD(c, scope, "_aim_upright", vector, p->aim);
    }
    return flwk_turn(c, scope, p->turned, vector);
}

flwk_placement flwk_read_placement(flwk_compiler *c, flwk_scope *scope, flwk_property_id scale) {
    flwk_placement p = {.scale = as_scale(c, flwk_property_node(c, scope, scale))};
    p.rotation = flwk_property_node(c, scope, FLWK_PROPERTY_ROTATION);
    p.aim = scope->declaration->properties[FLWK_PROPERTY_AIM]
                ? flwk_property_node(c, scope, FLWK_PROPERTY_AIM)
                : NULL;
    return p;
}

/* The camera's axes are square in the world, but not in a space that an instance stretches. */
static flwk_node *radius_of(flwk_compiler *c, flwk_scope *scope, const flwk_placement *p) {
    const flwk_mesh *mesh = scope->context->draft->block->mesh;
    double squared = 0;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const float *at = mesh->vertices[i].point;
        squared =
            fmax(squared, at[0] * at[0] + at[1] * at[1] + (at[2] - p->base) * (at[2] - p->base));
    }
    flwk_node *scale = flwk_broadcast(&c->graph, p->scale, FLWK_VEC3);
    if (p->flat) {
        scale = flwk_swizzle(&c->graph, scale, (const uint8_t[]){0, 1, 1}, 3);
    }
    flwk_node *radius =
        FLWK_STD(c, scope, "_scaled_radius",
                 flwk_number(&c->graph, sqrt(squared * (p->turned ? 2 : 1))), scale);
    return p->stretch ? FLWK_STD(c, scope, "_streak_radius", radius, scope->context->draft->motion,
                                 p->stretch)
                      : radius;
}

static flwk_sprite sprite_of(flwk_compiler *c, const flwk_draft *draft, const flwk_placement *p) {
    const flwk_mesh *mesh = draft->block->mesh;
    if (!p->flat && (mesh->vertex_count != 4 || mesh != flwk_quad(c))) {
        return (flwk_sprite){0};
    }
    flwk_sprite sprite = {.uv = uv_of(c, mesh),
                          .point = attribute(c, FLWK_INPUT_MESH_POINT),
                          .faces_camera = draft->shape == FLWK_SHAPE_BILLBOARD &&
                                          p->rotation->type == FLWK_FLOAT};
    if (flwk_is_emitter(draft)) {
        sprite.age = draft->age;
        sprite.progress = flwk_particle_progress(c, draft);
        sprite.life = draft->births[FLWK_PROPERTY_LIFE]->range[0];
    }
    return sprite;
}

static flwk_geometry place(flwk_compiler *c, flwk_scope *scope, const flwk_placement *p) {
    flwk_graph *graph = &c->graph;
    flwk_node *point = attribute(c, FLWK_INPUT_MESH_POINT), *normal = flwk_axis(c, 2),
              *tangent = flwk_axis(c, 0), *bitangent = flwk_axis(c, 1);
    flwk_node *scale = flwk_broadcast(graph, p->scale, FLWK_VEC3);
    if (p->flat) {
        point = flwk_construct(
            graph, FLWK_VEC3,
            (flwk_node *[]){flwk_construct(graph, FLWK_VEC2, &point, 1), flwk_number(graph, 0)}, 2);
    } else {
        point =
            flwk_minus(graph, point, flwk_constant(graph, FLWK_VEC3, (double[]){0, 0, p->base}));
        normal = FLWK_STD(c, scope, "_scale_normal", attribute(c, FLWK_INPUT_MESH_NORMAL), scale);
        flwk_node *stored = attribute(c, FLWK_INPUT_MESH_TANGENT);
        tangent = FLWK_STD(c, scope, "_scale_tangent", stored, scale);
        bitangent = FLWK_STD(c, scope, "_bitangent", normal, tangent,
                             flwk_component(graph, stored, 3), scale);
    }
    flwk_node *corner = p->corner ? flwk_turn(c, scope, true, p->corner)
                                  : flwk_orient(c, scope, p, flwk_times(graph, point, p->scale));
    flwk_draft *draft = scope->context->draft;
    draft->hull = (flwk_hull){.centre = flwk_is_emitter(draft) ? draft->position : p->centre,
                              .radius = radius_of(c, scope, p)};
    return (flwk_geometry){
        .surface = {.uv = uv_of(c, draft->block->mesh),
                    .point = flwk_label(flwk_plus(graph, p->centre, flwk_label(corner, "corner")),
                                        "point"),
                    .normal = flwk_label(flwk_orient(c, scope, p, normal), "normal"),
                    .tangent = flwk_label(flwk_orient(c, scope, p, tangent), "tangent"),
                    .bitangent = flwk_label(flwk_orient(c, scope, p, bitangent), "bitangent"),
                    .vertex_color = attribute(c, FLWK_INPUT_MESH_COLOR)},
        .mirrored = FLWK_STD(c, scope, "_mirroring", scale, flwk_truth(graph, p->turned)),
        .sprite = sprite_of(c, draft, p),
    };
}

static const flwk_mesh *mesh_or_quad(flwk_compiler *c, flwk_draft *draft, flwk_property_id id) {
    const flwk_statement *statement = draft->declaration->properties[id];
    flwk_scope *canvas = flwk_enter_property(c, flwk_canvas_scope(c, draft->declaration), id).scope;
    const flwk_mesh *mesh = statement ? flwk_make_mesh(c, canvas, statement->value).mesh : NULL;
    return mesh ? mesh : flwk_quad(c);
}

/* Lays the mesh's length along Z from `from` to the point of `reach`. */
static void reach(flwk_compiler *c, flwk_draft *draft, flwk_scope *scope, flwk_node *from,
                  flwk_placement *p) {
    const flwk_statement *written = draft->declaration->properties[FLWK_PROPERTY_REACH];
    if (!written) {
        return;
    }
    const flwk_mesh *mesh = draft->block->mesh;
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < mesh->vertex_count; i++) {
        low = fmin(low, mesh->vertices[i].point[2]);
        high = fmax(high, mesh->vertices[i].point[2]);
    }
    const char *fault = p->aim ? "'reach' aims the mesh, so it cannot go with 'aim'"
                        : p->turned && !flwk_is_emitter(draft)
                            ? "'reach' aims the mesh, so it cannot go with 'facing'"
                        : high - low < 1e-6
                            ? "'reach' needs a mesh with a length along Z, such as a sphere or a "
                              "cylinder; for a flat band, use 'draw = strip(...)'"
                            : NULL;
    if (fault) {
        flwk_reject(c, NULL, written->name.span, NULL, "%s", fault);
        return;
    }
    p->aim = flwk_minus(&c->graph, flwk_block_value(c, draft, FLWK_PROPERTY_REACH), from);
    p->base = low;
    p->scale = FLWK_STD(c, scope, "_reaching_scale",
                        as_scale(c, flwk_broadcast(&c->graph, p->scale, FLWK_VEC2)), p->aim,
                        flwk_number(&c->graph, high - low));
}

static flwk_geometry place_layer(flwk_compiler *c, flwk_draft *draft, flwk_scope *scope) {
    flwk_block *block = draft->block;
    block->mesh = flwk_quad(c);
    flwk_node *uv = uv_of(c, block->mesh);
    block->shader.clip_position =
        FLWK_STD(c, scope, "_fill_view", uv,
                 flwk_number(&c->graph, block->pass == FLWK_PASS_BEHIND ? 1 : -1));
    draft->whole_depth = flwk_number(&c->graph, 0);
    flwk_surface surface = {.uv = uv,
                            .point = FLWK_STD(c, scope, "_point_of_view", uv),
                            .normal = flwk_turn(c, scope, true, flwk_axis(c, 2)),
                            .tangent = flwk_turn(c, scope, true, flwk_axis(c, 0)),
                            .bitangent = flwk_turn(c, scope, true, flwk_axis(c, 1)),
                            .vertex_color = flwk_as_rgba(&c->graph, flwk_number(&c->graph, 1))};
    return (flwk_geometry){.surface = surface};
}

static flwk_geometry place_object(flwk_compiler *c, flwk_draft *draft, flwk_scope *scope) {
    draft->block->mesh = mesh_or_quad(c, draft, FLWK_PROPERTY_MESH);
    flwk_placement p = flwk_read_placement(c, scope, FLWK_PROPERTY_SCALE);
    p.centre = flwk_block_value(c, draft, FLWK_PROPERTY_POSITION);
    p.turned = flwk_property_word(c, draft->declaration, FLWK_PROPERTY_FACING);
    reach(c, draft, scope, p.centre, &p);
    draft->whole_depth = FLWK_STD(c, scope, "_depth_of", p.centre);
    return place(c, scope, &p);
}

flwk_shape flwk_read_shape(flwk_compiler *c, flwk_draft *draft) {
    static const char *const words[] = {"",     "billboard", "stretched", "upright",
                                        "flat", "trail",     "ribbon",    "strip"};
    const flwk_statement *draw = draft->declaration->properties[FLWK_PROPERTY_DRAW];
    if (!draw) {
        return FLWK_SHAPE_BILLBOARD;
    }
    const flwk_expr *callee = flwk_callee_of(draw->value);
    flwk_cursor at =
        flwk_enter_property(c, flwk_block_scope(c, draft, FLWK_PHASE_FRAME), FLWK_PROPERTY_DRAW);
    const flwk_declaration *callable = flwk_find_callable(c, &at, callee);
    /* A mesh or a function of the user's own hides these words; a material does not. */
    if (callee->kind != FLWK_EXPR_NAME || flwk_is_value(c, at.scope, callee->name) ||
        (callable && callable->kind == FLWK_DECLARES_FUNCTION)) {
        return FLWK_SHAPE_MESH;
    }
    flwk_near_miss miss = {.typed = callee->name.text};
    for (flwk_shape shape = FLWK_SHAPE_BILLBOARD; shape <= FLWK_SHAPE_STRIP; shape++) {
        if (!strcmp(miss.typed, words[shape])) {
            return shape;
        }
        flwk_near_miss_offer(&miss, words[shape]);
    }
    if (miss.best) {
        flwk_reject(c, &at, callee->span, miss.best, "unknown shape '%s'", miss.typed);
    }
    return miss.best ? FLWK_SHAPE_BILLBOARD : FLWK_SHAPE_MESH;
}

static void stretch(flwk_compiler *c, flwk_draft *draft, flwk_scope *scope, bool facing,
                    flwk_placement *p) {
    flwk_graph *graph = &c->graph;
    const flwk_statement *const *written = draft->declaration->properties;
    flwk_cursor at = flwk_enter_property(c, scope, FLWK_PROPERTY_DRAW);
    flwk_value values[2] = {[1] = flwk_node_value(flwk_truth(graph, true))};
    if (!flwk_bind_builtin(c, &at, written[FLWK_PROPERTY_DRAW]->value, "k turn", "float bool", 1,
                           values)) {
        return;
    }
    if (p->rotation->type != FLWK_FLOAT) {
        flwk_reject(c, &at, written[FLWK_PROPERTY_ROTATION]->value->span, NULL,
                    "a stretched billboard can only roll, so 'rotation' takes a float");
        return;
    }
    flwk_node *size = flwk_construct(graph, FLWK_VEC2, &p->scale, 1),
              *point = attribute(c, FLWK_INPUT_MESH_POINT);
    p->stretch = values[0].node;
    flwk_node *on_screen =
        FLWK_STD(c, scope, "_seen_moving", p->centre, flwk_turn(c, scope, facing, draft->motion));
    flwk_node *streak = flwk_label(flwk_times(graph, on_screen, values[0].node), "streak");
    p->rotation = flwk_label(
        FLWK_STD(c, scope, "_roll_along", p->rotation, streak, size, values[1].node), "roll");
    p->corner = FLWK_STD(c, scope, "_stretch", flwk_construct(graph, FLWK_VEC2, &point, 1), size,
                         p->rotation, streak);
}

/* The direction that `upright` or `flat` takes; up by default. */
static flwk_node *read_direction(flwk_compiler *c, flwk_draft *draft, flwk_scope *scope,
                                 const char *name) {
    flwk_cursor at = flwk_enter_property(c, scope, FLWK_PROPERTY_DRAW);
    flwk_value value = {0};
    flwk_bind_builtin(c, &at, draft->declaration->properties[FLWK_PROPERTY_DRAW]->value, name,
                      "vec3", 0, &value);
    return value.kind == FLWK_VALUE_NODE ? value.node : flwk_axis(c, 1);
}

static void check_shape_takes(flwk_compiler *c, const flwk_draft *draft, flwk_property_id id,
                              bool takes, const char *what) {
    const flwk_statement *written = draft->declaration->properties[id];
    if (written && !takes) {
        flwk_reject(c, NULL, written->name.span, NULL,
                    "'%s' turns %s, so it does nothing for this 'draw'", written->name.text, what);
    }
}

static void shape_particle(flwk_compiler *c, flwk_draft *draft, flwk_scope *scope,
                           flwk_placement *p) {
    const flwk_statement *draw = draft->declaration->properties[FLWK_PROPERTY_DRAW];
    p->flat = draft->shape != FLWK_SHAPE_MESH;
    p->turned = draft->facing || (p->flat && draft->shape <= FLWK_SHAPE_STRETCHED);
    draft->block->mesh = p->flat ? flwk_quad(c) : mesh_or_quad(c, draft, FLWK_PROPERTY_DRAW);
    switch (draft->shape) {
    case FLWK_SHAPE_MESH: reach(c, draft, scope, draft->position, p); break;
    case FLWK_SHAPE_STRETCHED: stretch(c, draft, scope, draft->facing, p); break;
    case FLWK_SHAPE_FLAT: p->aim = read_direction(c, draft, scope, "normal"); break;
    case FLWK_SHAPE_UPRIGHT:
        p->axis = flwk_turn(c, scope, draft->facing, read_direction(c, draft, scope, "axis"));
        p->turned = false;
        break;
    default:
        if (draw && !strcmp(flwk_callee_of(draw->value)->name.text, "billboard")) {
            flwk_cursor at = flwk_enter_property(c, scope, FLWK_PROPERTY_DRAW);
            flwk_bind_builtin(c, &at, draw->value, "", "", 0, NULL);
        }
    }
}

static flwk_geometry place_particle(flwk_compiler *c, flwk_draft *draft, flwk_scope *scope) {
    bool facing = draft->facing, is_band = draft->shape >= FLWK_SHAPE_TRAIL;
    check_shape_takes(c, draft, FLWK_PROPERTY_AIM, draft->shape == FLWK_SHAPE_MESH, "a mesh");
    check_shape_takes(c, draft, FLWK_PROPERTY_REACH, draft->shape == FLWK_SHAPE_MESH, "a mesh");
    check_shape_takes(c, draft, FLWK_PROPERTY_ROTATION, !is_band, "a mesh or a billboard");
    flwk_placement p = flwk_read_placement(c, scope, FLWK_PROPERTY_SIZE);
    p.centre = flwk_label(flwk_turn(c, scope, facing, draft->position), "centre");
    if (draft->declaration->properties[FLWK_PROPERTY_REACH]) {
        p.scale = flwk_times(&c->graph, as_scale(c, flwk_broadcast(&c->graph, p.scale, FLWK_VEC2)),
                             as_scale(c, flwk_broadcast(&c->graph, draft->scale, FLWK_VEC2)));
    } else {
        p.scale = flwk_times(&c->graph, p.scale, draft->scale);
    }
    const char *depth = facing ? "_depth_when_facing" : "_depth_of";
    draft->depth = FLWK_STD(c, scope, depth, draft->position);
    draft->whole_depth = FLWK_STD(c, scope, depth, flwk_emitter_anchor(c, draft));
    if (is_band) {
        return flwk_place_band(c, draft, &p, facing);
    }
    shape_particle(c, draft, scope, &p);
    return place(c, scope, &p);
}

flwk_geometry flwk_compile_geometry(flwk_compiler *c, flwk_draft *draft) {
    flwk_scope *scope = flwk_block_scope(c, draft, FLWK_PHASE_FRAME);
    switch (draft->block->kind) {
    case FLWK_BLOCK_LAYER: return place_layer(c, draft, scope);
    case FLWK_BLOCK_OBJECT: return place_object(c, draft, scope);
    default: return place_particle(c, draft, scope);
    }
}
