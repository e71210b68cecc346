/* Compiles a layer, an object or an emitter, with its material, to what its shaders give. */
#include "effect/blocks.h"
#include "effect/assets.h"
#include "effect/expressions.h"

/* The largest half float: a brighter colour would overflow the target. */
#define BRIGHTEST 65504

flwk_declaration *flwk_material_of(flwk_compiler *c, flwk_draft *draft) {
    const flwk_statement *statement = draft->declaration->properties[FLWK_PROPERTY_MATERIAL];
    if (!statement) {
        return NULL;
    }
    flwk_cursor at = flwk_enter_property(c, flwk_block_scope(c, draft, FLWK_PHASE_PIXEL),
                                         FLWK_PROPERTY_MATERIAL);
    const flwk_expr *callee = flwk_callee_of(statement->value);
    flwk_declaration *material = flwk_find_callable(c, &at, callee);
    if (material && material->kind == FLWK_DECLARES_MATERIAL) {
        flwk_link(c, material);
        return material;
    }
    flwk_reject_callee(c, &at, callee, "material");
    return NULL;
}

/* The block's own value of a property, joined by `op` to its material's. */
static flwk_node *combine(flwk_compiler *c, flwk_draft *draft, flwk_scope *material,
                          flwk_property_id id, flwk_op op) {
    flwk_node *values[] = {flwk_block_value(c, draft, id),
                           material ? flwk_property_node(c, material, id) : NULL};
    for (int i = 0; id == FLWK_PROPERTY_COLOR && i < 2 && values[i]; i++) {
        values[i] = flwk_as_rgba(&c->graph, values[i]);
    }
    if (material && id == FLWK_PROPERTY_COLOR) {
        /* Apart, the colour and the alpha each keep their own rate. */
        flwk_node *parts[2];
        for (int i = 0; i < 2; i++) {
            const uint8_t *picks = i ? (const uint8_t[]){3} : (const uint8_t[]){0, 1, 2};
            parts[i] =
                flwk_binary(&c->graph, op, flwk_swizzle(&c->graph, values[1], picks, i ? 1 : 3),
                            flwk_swizzle(&c->graph, values[0], picks, i ? 1 : 3));
        }
        return flwk_construct(&c->graph, FLWK_VEC4, parts, 2);
    }
    return material ? flwk_binary(&c->graph, op, values[1], values[0]) : values[0];
}

static flwk_scope *enter_material(flwk_compiler *c, flwk_draft *draft, flwk_declaration *material,
                                  flwk_phase phase) {
    if (!material ||
        (phase == FLWK_PHASE_VERTEX && !material->properties[FLWK_PROPERTY_DISPLACE])) {
        return NULL;
    }
    flwk_cursor at =
        flwk_enter_property(c, flwk_block_scope(c, draft, phase), FLWK_PROPERTY_MATERIAL);
    flwk_scope *scope = flwk_enter_call(
        c, &at, material, draft->declaration->properties[FLWK_PROPERTY_MATERIAL]->value);
    for (size_t i = 0; scope && i < material->statement->parameters.count; i++) {
        if (scope->arguments[i].kind == FLWK_VALUE_NODE) {
            flwk_label(scope->arguments[i].node,
                       material->statement->parameters.items[i].name.text);
        }
    }
    if (scope) {
        flwk_apply_overrides(c, scope);
    }
    return scope;
}

/* The block's own word wins over its material's. */
static int choose_word(flwk_compiler *c, const flwk_draft *draft, const flwk_declaration *material,
                       flwk_property_id id) {
    int inherited = material ? flwk_property_word(c, material, id) : 0;
    return draft->declaration->properties[id] ? flwk_property_word(c, draft->declaration, id)
                                              : inherited;
}

static flwk_node *smooth_direction(flwk_compiler *c, flwk_scope *scope, flwk_node *of_vertex) {
    flwk_node *of_pixel = flwk_interpolate(&c->graph, of_vertex);
    return of_pixel == of_vertex ? of_pixel : FLWK_STD(c, scope, "normalize", of_pixel);
}

static flwk_node *is_shown(flwk_compiler *c, flwk_draft *draft) {
    flwk_node *shown = flwk_block_value(c, draft, FLWK_PROPERTY_VISIBLE);
    for (flwk_play *play = draft->play; play->parent; play = play->parent) {
        shown = flwk_binary(&c->graph, FLWK_OP_AND, shown,
                            flwk_property_node(c, flwk_play_scope(c, play, FLWK_RATE_FRAME),
                                               FLWK_PROPERTY_VISIBLE));
    }
    if (shown->rate <= FLWK_RATE_FRAME) {
        /* The world then leaves the block out. */
        draft->whole_depth = flwk_apply(&c->graph, FLWK_OP_SELECT, shown, draft->whole_depth,
                                        flwk_number(&c->graph, FLWK_HIDDEN));
        return flwk_truth(&c->graph, true);
    }
    if (draft->shape == FLWK_SHAPE_RIBBON) {
        flwk_reject(c, NULL, flwk_span_of(draft, FLWK_PROPERTY_VISIBLE), NULL,
                    "a ribbon is shown or hidden whole: fade its particles with 'alpha'");
    }
    return shown;
}

/* Places the vertices, and fills in what pixels can read. */
static void compile_vertices(flwk_compiler *c, flwk_draft *draft, flwk_declaration *material,
                             flwk_surface vertex) {
    flwk_graph *graph = &c->graph;
    flwk_shader_graph *shader = &draft->block->shader;
    flwk_scope *scope = flwk_block_scope(c, draft, FLWK_PHASE_PIXEL);
    flwk_surface *pixel = &scope->context->surface;
    bool is_layer = draft->block->kind == FLWK_BLOCK_LAYER;
    if (!is_layer) {
        flwk_block_scope(c, draft, FLWK_PHASE_VERTEX)->context->surface = vertex;
        flwk_node *displace =
            combine(c, draft, enter_material(c, draft, material, FLWK_PHASE_VERTEX),
                    FLWK_PROPERTY_DISPLACE, FLWK_OP_ADD);
        draft->hull.point = vertex.point;
        draft->hull.displace = displace;
        vertex.point = flwk_label(flwk_plus(graph, vertex.point, displace), "displaced");
        shader->clip_position = flwk_label(FLWK_STD(c, scope, "_to_clip", vertex.point), "clip");
    }
    flwk_node *xyw = flwk_swizzle(graph, shader->clip_position, (const uint8_t[]){0, 1, 3}, 3);
    pixel->pixel =
        FLWK_STD(c, scope, "_pixel_at", flwk_interpolate(graph, flwk_label(xyw, "screen")));
    pixel->uv = flwk_interpolate(graph, vertex.uv);
    pixel->point = flwk_interpolate(graph, vertex.point);
    pixel->normal = smooth_direction(c, scope, vertex.normal);
    pixel->tangent = smooth_direction(c, scope, vertex.tangent);
    pixel->bitangent = smooth_direction(c, scope, vertex.bitangent);
    pixel->vertex_color = flwk_interpolate(graph, vertex.vertex_color);
    flwk_node *shown = is_shown(c, draft);
    if (draft->alive && !shader->joins_items) {
        shader->clip_position = FLWK_STD(c, scope, "_unless_dead", shader->clip_position,
                                         flwk_binary(graph, FLWK_OP_AND, draft->alive, shown));
    }
}

static void compile_pixels(flwk_compiler *c, flwk_draft *draft, flwk_declaration *material,
                           flwk_node *mirrored) {
    flwk_graph *graph = &c->graph;
    flwk_shader_graph *shader = &draft->block->shader;
    flwk_scope *inside = enter_material(c, draft, material, FLWK_PHASE_PIXEL);
    flwk_node *rgba = combine(c, draft, inside, FLWK_PROPERTY_COLOR, FLWK_OP_MULTIPLY);
    flwk_node *alpha = flwk_times(graph, flwk_component(graph, rgba, 3),
                                  combine(c, draft, inside, FLWK_PROPERTY_ALPHA, FLWK_OP_MULTIPLY));
    flwk_node *zero = flwk_number(graph, 0), *one = flwk_number(graph, 1);
    shader->color = flwk_apply(graph, FLWK_OP_CLAMP, flwk_construct(graph, FLWK_VEC3, &rgba, 1),
                               zero, flwk_number(graph, BRIGHTEST));
    shader->alpha = flwk_apply(graph, FLWK_OP_CLAMP, alpha, zero, one);
    shader->hidden = flwk_truth(graph, false);
    if (shader->sprite.uv && draft->hull.displace->rate < FLWK_RATE_VERTEX) {
        shader->sprite.alpha = shader->alpha;
        shader->sprite.cuts_out = shader->blend == FLWK_BLEND_OPAQUE;
    }
    if (shader->blend == FLWK_BLEND_OPAQUE) {
        shader->hidden = flwk_binary(graph, FLWK_OP_LESS, shader->alpha, flwk_number(graph, 0.5));
        shader->alpha = one;
    }
    int faces = choose_word(c, draft, material, FLWK_PROPERTY_FACES);
    if (faces != FLWK_FACES_BOTH && draft->block->kind != FLWK_BLOCK_LAYER) {
        shader->sprite.faces_camera = false; /* a point has no back */
        flwk_node *anticlockwise =
            flwk_input_node(graph, FLWK_INPUT_FRONT_FACING, FLWK_RATE_PIXEL, (flwk_range){0, 1});
        flwk_node *front = FLWK_STD(c, flwk_block_scope(c, draft, FLWK_PHASE_PIXEL), "_is_front",
                                    anticlockwise, mirrored);
        shader->hidden =
            flwk_binary(graph, FLWK_OP_OR, shader->hidden,
                        faces == FLWK_FACES_FRONT ? flwk_unary(graph, FLWK_OP_NOT, front) : front);
    }
}

static flwk_pass pass_of(flwk_compiler *c, const flwk_draft *draft) {
    if (draft->block->kind == FLWK_BLOCK_LAYER) {
        return flwk_property_word(c, draft->declaration, FLWK_PROPERTY_PLACE) ? FLWK_PASS_FRONT
                                                                              : FLWK_PASS_BEHIND;
    }
    return draft->block->shader.blend == FLWK_BLEND_OPAQUE ? FLWK_PASS_OPAQUE : FLWK_PASS_BLENDED;
}

void flwk_compile_block(flwk_compiler *c, flwk_draft *draft) {
    if (draft->compiled) {
        return;
    }
    draft->compiled = true;
    flwk_block *block = draft->block;
    if (draft->parent) {
        flwk_begin_descent(c, draft);
        block->emitter.in_world = draft->parent->block->emitter.in_world;
    } else {
        block->emitter.in_world = flwk_property_word(c, draft->declaration, FLWK_PROPERTY_SPACE);
    }
    flwk_declaration *material = flwk_material_of(c, draft);
    block->shader.blend = (flwk_blend)choose_word(c, draft, material, FLWK_PROPERTY_BLEND);
    block->shader.color_space = c->effect->color_space;
    block->pass = pass_of(c, draft);
    if (block->kind == FLWK_BLOCK_EMITTER) {
        flwk_compile_emitter(c, draft);
    }
    flwk_geometry geometry = flwk_compile_geometry(c, draft);
    block->shader.sprite = geometry.sprite;
    compile_vertices(c, draft, material, geometry.surface);
    compile_pixels(c, draft, material, geometry.mirrored);
}
