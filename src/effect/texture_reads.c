/* The built-in functions that read textures. */
#include "effect/assets.h"
#include "effect/expressions.h"
#include "graph/levels.h"

#include <string.h>

static flwk_value texel_value(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_op op,
                              const flwk_texture *texture, flwk_node *place) {
    if (texture->backdrop && !flwk_may_read_backdrop(c, at, span, texture->name)) {
        return FLWK_NO_VALUE;
    }
    flwk_node *texel = flwk_read_texture(&c->graph, op, texture, place);
    if (texture->backdrop && c->effect->color_space == FLWK_COLOR_LINEAR) {
        texel = FLWK_STD(c, at->scope, "_decode_srgb", texel);
    }
    return flwk_node_value(texture->premultiplied ? FLWK_STD(c, at->scope, "_straighten", texel)
                                                  : texel);
}

flwk_value flwk_call_read(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    bool filtered = !strcmp(flwk_callee_of(call)->name.text, "sample");
    flwk_value values[2] = {0};
    if (!flwk_bind_builtin(c, at, call, filtered ? "texture uv" : "texture xy", "texture vec2", 2,
                           values)) {
        return FLWK_NO_VALUE;
    }
    return texel_value(c, at, call->span, filtered ? FLWK_OP_SAMPLE : FLWK_OP_TEXEL,
                       values[0].texture, values[1].node);
}

static bool bind_uv(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call, flwk_value *values) {
    return flwk_bind_builtin(c, at, call, "texture uv", "texture vec2", 2, values);
}

static flwk_node *wrapped(flwk_compiler *c, flwk_cursor *at, const flwk_value *values) {
    static const char *const wraps[] = {"saturate", "_repeat", "_mirror"};
    return FLWK_STD(c, at->scope, wraps[values[0].texture->wrap], values[1].node);
}

flwk_value flwk_call_wrapped_uv(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    flwk_value values[2] = {0};
    return flwk_node_value(bind_uv(c, at, call, values) ? wrapped(c, at, values) : NULL);
}

flwk_value flwk_call_sample_nearest(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    flwk_value values[2] = {0};
    if (!bind_uv(c, at, call, values)) {
        return FLWK_NO_VALUE;
    }
    const flwk_texture *texture = values[0].texture;
    return texel_value(
        c, at, call->span, FLWK_OP_TEXEL, texture,
        flwk_times(&c->graph, wrapped(c, at, values), flwk_texture_size(&c->graph, texture)));
}

flwk_value flwk_call_mipmap_level(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    flwk_value values[2] = {0};
    return flwk_node_value(bind_uv(c, at, call, values)
                               ? flwk_mipmap_level(&c->graph, values[0].texture, values[1].node)
                               : NULL);
}

/* At a uv and a level. The result is still premultiplied where the texture is. */
flwk_value flwk_call_sample_stored(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    flwk_value values[2] = {0};
    if (!flwk_bind_builtin(c, at, call, "texture at", "texture vec3", 2, values)) {
        return FLWK_NO_VALUE;
    }
    const flwk_texture *texture = values[0].texture;
    flwk_node *place =
        flwk_construct(&c->graph, texture->mipmaps ? FLWK_VEC3 : FLWK_VEC2, &values[1].node, 1);
    return flwk_node_value(flwk_read_texture(&c->graph, FLWK_OP_SAMPLE, texture, place));
}

static flwk_node *grid_of(flwk_compiler *c, flwk_cursor *at, flwk_span span,
                          const flwk_texture *texture) {
    if (!texture->columns) {
        flwk_reject(c, at, span, NULL, "'%s' has no frames: give it a 'grid = vec2(columns, rows)'",
                    texture->name);
        return NULL;
    }
    return flwk_constant(&c->graph, FLWK_VEC2, (double[]){texture->columns, texture->rows});
}

flwk_value flwk_call_texture_fact(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    flwk_value value = {0};
    if (!flwk_bind_builtin(c, at, call, "texture", "texture", 1, &value)) {
        return FLWK_NO_VALUE;
    }
    const flwk_texture *texture = value.texture;
    const char *name = flwk_callee_of(call)->name.text;
    if (!strcmp(name, "texture_size")) {
        return flwk_node_value(flwk_texture_size(&c->graph, texture));
    }
    if (!strcmp(name, "_grid_of")) {
        return flwk_node_value(grid_of(c, at, call->span, texture));
    }
    bool fact = strcmp(name, "_is_decoded") ? texture->premultiplied : texture->decoded;
    return flwk_node_value(flwk_truth(&c->graph, fact));
}
