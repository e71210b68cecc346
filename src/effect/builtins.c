/* The functions that std/ cannot express: primitives, constructors, randomness and textures. */
#include "base/text.h"
#include "effect/assets.h"
#include "effect/expressions.h"
#include "effect/stand_ins.h"

#include <string.h>

static flwk_value call_primitive(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call,
                                 flwk_op op) {
    flwk_value values[3] = {0};
    if (!flwk_bind_builtin(c, at, call, flwk_primitives[op].operands, "", (size_t)flwk_op_arity(op),
                           values)) {
        return FLWK_NO_VALUE;
    }
    flwk_node *operands[] = {values[0].node, values[1].node, values[2].node};
    if (op == FLWK_OP_MIX && operands[2]->type == FLWK_BOOL) {
        operands[2] = FLWK_STD(c, at->scope, "_to_float", operands[2]);
    }
    return flwk_node_value(flwk_checked_apply(c, at, flwk_callee_of(call)->span, op, operands));
}

static flwk_value construct(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    const flwk_expr *callee = flwk_callee_of(call);
    const char *name = callee->name.text;
    flwk_type type = name[0] == 'v' ? (flwk_type)(name[3] - '0') : FLWK_FLOAT;
    flwk_nodes parts = {0};
    bool fits = flwk_reject_labels(c, at, call);
    for (size_t i = 0; i < call->arguments.count; i++) {
        flwk_node *part = flwk_evaluate_node(c, at, call->arguments.items[i].value);
        fits &= part != NULL;
        FLWK_PUSH(c->arena, parts,
                  part && part->type == FLWK_BOOL ? FLWK_STD(c, at->scope, "_to_float", part)
                                                  : part);
    }
    if (!fits) {
        return FLWK_NO_VALUE;
    }
    int size = flwk_nodes_size(&parts);
    if (size != (int)type && !(parts.count == 1 && (size == 1 || size > (int)type))) {
        flwk_reject(c, at, callee->span, NULL, "'%s' needs %d number%s, but has %d", name,
                    (int)type, type == FLWK_FLOAT ? "" : "s", size);
        return FLWK_NO_VALUE;
    }
    flwk_node *node = flwk_construct(&c->graph, type, parts.items, (int)parts.count);
    return flwk_node_value(name[0] == 'b' ? FLWK_STD(c, at->scope, "_to_bool", node) : node);
}

static flwk_value call_dot(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    flwk_value values[2] = {0};
    if (!flwk_bind_builtin(c, at, call, "x y", "", 2, values)) {
        return FLWK_NO_VALUE;
    }
    flwk_node *a = flwk_broadcast(&c->graph, values[0].node, values[1].node->type);
    flwk_node *b = flwk_broadcast(&c->graph, values[1].node, a->type);
    if (a->type != b->type || a->type == FLWK_BOOL) {
        flwk_reject(c, at, flwk_callee_of(call)->span, NULL,
                    "two vectors of one size are needed, not a %s and a %s",
                    flwk_type_name(a->type), flwk_type_name(b->type));
        return FLWK_NO_VALUE;
    }
    return flwk_node_value(flwk_dot(&c->graph, a, b));
}

static flwk_node *draw_random(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_type type) {
    return flwk_stands_in(c, at->scope) ? c->stand_ins->random(c, at, type)
                                        : flwk_random(c, at, span, type);
}

static flwk_value call_random(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    flwk_span span = flwk_callee_of(call)->span;
    flwk_value ends[2] = {0};
    if (call->arguments.count == 0) {
        return flwk_node_value(draw_random(c, at, span, FLWK_FLOAT));
    }
    if (!flwk_bind_builtin(c, at, call, "low high", "", 2, ends)) {
        return FLWK_NO_VALUE;
    }
    flwk_type type;
    if (!flwk_op_type(FLWK_OP_ADD, (flwk_type[]){ends[0].node->type, ends[1].node->type}, &type)) {
        flwk_reject(c, at, span, NULL, "'random' needs floats, or vectors of one size");
        return FLWK_NO_VALUE;
    }
    flwk_node *draw = draw_random(c, at, span, type);
    return flwk_node_value(
        draw ? flwk_apply(&c->graph, FLWK_OP_MIX, ends[0].node, ends[1].node, draw) : NULL);
}

static const flwk_builtin_function functions[] = {
    {"float", "float(x)", "A bool as 0 or 1.", construct},
    {"bool", "bool(x)", "Whether a float is other than 0.", construct},
    {"vec2", "vec2(...)", "Joins numbers and vectors; one float fills it.", construct},
    {"vec3", "vec3(...)", "Likewise.", construct},
    {"vec4", "vec4(...)", "Likewise.", construct},
    {"dot", "dot(x, y)", "The dot product.", call_dot},
    {"random", "random(low, high)",
     "Fixed for one particle or copy; from 0 to 1 with no arguments. Each component of a vector "
     "draws its own number.",
     call_random},
    {"curve", "curve(x, key: value easing, ...)",
     "Interpolates between keys, and holds its end values.", flwk_call_curve},
    {"gradient", "gradient(x, value, ...)", "A curve whose keys are spread evenly from 0 to 1.",
     flwk_call_gradient},
    {"sample", "sample(texture, uv)", "Filters a texture, and gives a vec4 with straight alpha.",
     flwk_call_read},
    {"sample_nearest", "sample_nearest(texture, uv)",
     "Likewise with no filtering, whatever the texture's `filter`.", flwk_call_sample_nearest},
    {"texel", "texel(texture, xy)",
     "One texel exactly, counted from the top left and clamped to the edges.", flwk_call_read},
    {"texture_size", "texture_size(texture)", "Its width and height in pixels.",
     flwk_call_texture_fact},
    {"surface", "surface(point, columns, rows, color)",
     "A mesh: a grid over `uv`, with each vertex at `point` and, optionally, a vertex colour.",
     flwk_call_surface},
    {"_is_decoded", NULL, NULL, flwk_call_texture_fact},
    {"_is_premultiplied", NULL, NULL, flwk_call_texture_fact},
    {"_grid_of", NULL, NULL, flwk_call_texture_fact},
    {"_wrapped_uv", NULL, NULL, flwk_call_wrapped_uv},
    {"_mipmap_level", NULL, NULL, flwk_call_mipmap_level},
    {"_sample_stored", NULL, NULL, flwk_call_sample_stored},
    {"_texel_lottery", NULL, NULL, flwk_call_texel_lottery},
    {"_triangle_lottery", NULL, NULL, flwk_call_mesh_table},
    {"_triangle_table", NULL, NULL, flwk_call_mesh_table},
    {"_vertex_table", NULL, NULL, flwk_call_mesh_table},
};

const flwk_builtin_function *flwk_builtin_functions(size_t *count) {
    *count = FLWK_COUNT(functions);
    return functions;
}

static const flwk_builtin_function *find_function(const char *name) {
    for (size_t i = 0; i < FLWK_COUNT(functions); i++) {
        if (flwk_is_word(functions[i].name, name)) {
            return &functions[i];
        }
    }
    return NULL;
}

/* FLWK_OP_CONSTANT where there is none. */
static flwk_op find_primitive(const char *name) {
    flwk_op op = FLWK_OP_MIN;
    while (op < FLWK_OP_CONSTANT && !flwk_is_word(flwk_primitives[op].name, name)) {
        op++;
    }
    return op;
}

bool flwk_is_builtin_function(const char *name) {
    return find_function(name) || find_primitive(name) != FLWK_OP_CONSTANT;
}

static bool reads_only_arguments(const flwk_builtin_function *function) {
    return function->call == construct || function->call == call_dot ||
           function->call == flwk_call_curve || function->call == flwk_call_gradient;
}

flwk_value flwk_call_builtin(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    const char *name = flwk_callee_of(call)->name.text;
    const flwk_builtin_function *function = find_function(name);
    c->outside_reads += function && !reads_only_arguments(function);
    return function ? function->call(c, at, call)
                    : call_primitive(c, at, call, find_primitive(name));
}

void flwk_offer_builtin_functions(flwk_near_miss *miss) {
    for (size_t i = 0; i < FLWK_COUNT(functions); i++) {
        if (functions[i].usage) {
            flwk_near_miss_offer(miss, functions[i].name);
        }
    }
    for (flwk_op op = FLWK_OP_MIN; op < FLWK_OP_CONSTANT; op++) {
        if (flwk_primitives[op].name[0] != '_') {
            flwk_near_miss_offer(miss, flwk_primitives[op].name);
        }
    }
}
