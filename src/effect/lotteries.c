/* Tables with which std/ picks a texel or a triangle by its weight, and reads a mesh. Each is a
 * texture of floats, made the first time that it is asked for. */
#include "base/hash.h"
#include "base/vec3.h"
#include "effect/assets.h"
#include "effect/expressions.h"

#include <string.h>

/* A list runs along rows of this length, as `_entry` in std/textures.flwk knows. */
enum { LIST_WIDTH = 4096 };

/* What a lottery costs for each ticket, beside a vector operation. */
enum { TICKET_WORK = 100 };

_Static_assert(sizeof(flwk_vertex) == 16 * sizeof(float), "a vertex is four entries of a list");

static flwk_texture *new_table(flwk_compiler *c, flwk_span span, const char *name, int width,
                               int height) {
    flwk_texture *table = FLWK_NEW(c->arena, flwk_texture);
    *table = (flwk_texture){.name = name,
                            .width = width,
                            .height = height,
                            .format = FLWK_TEXELS_FLOAT,
                            .filter = FLWK_FILTER_NEAREST};
    flwk_allocate_texels(c, table, span);
    return table;
}

static flwk_texture *new_list(flwk_compiler *c, flwk_span span, const char *name, int count) {
    return new_table(c, span, name, count < LIST_WIDTH ? count : LIST_WIDTH,
                     (count + LIST_WIDTH - 1) / LIST_WIDTH);
}

static size_t next_heavy(const double *shares, size_t from, size_t count) {
    while (from < count && shares[from] <= 1) {
        from++;
    }
    return from;
}

/* The alias method. Every texel is drawn equally often, and holds the chance that it then passes
 * its turn to another, and where that one is. False where nothing has any weight. */
static bool fill_lottery(flwk_texture *table, double *shares) {
    size_t count = flwk_texel_count(table), width = (size_t)table->width;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += shares[i];
    }
    if (!(total > 0 && isfinite(total))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        shares[i] = shares[i] / total * (double)count;
    }
    size_t heavy = next_heavy(shares, 0, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t light = i; shares[light] < 1 && heavy < count;) {
            size_t row = heavy / width;
            const float entry[4] = {(float)(heavy % width), (float)row, (float)(1 - shares[light])};
            flwk_write_texels(table, light, 1, entry);
            shares[heavy] -= 1 - shares[light];
            shares[light] = 1;
            if (shares[heavy] < 1) {
                light = heavy;
                heavy = next_heavy(shares, heavy + 1, count);
            }
        }
    }
    return true;
}

static double *new_shares(flwk_compiler *c, flwk_span span, const flwk_texture *table) {
    flwk_spend(c, span, 0, (double)flwk_texel_count(table) * TICKET_WORK);
    return flwk_scratch(c, flwk_texel_count(table) * sizeof(double));
}

static flwk_value keep_table(flwk_compiler *c, uint64_t key, flwk_texture *table) {
    flwk_arena_free(&c->scratch);
    if (!table) {
        return FLWK_NO_VALUE;
    }
    flwk_map_put(c->arena, &c->assets, key, table);
    return flwk_add_texture(c, table);
}

/* ---- Masks ---- */

static bool is_opaque(const flwk_texture *mask) {
    float rgba[4] = {[3] = 1};
    for (size_t i = 0; i < flwk_texel_count(mask) && rgba[3] >= 1; i++) {
        flwk_read_texels(mask, i, 1, rgba);
    }
    return rgba[3] >= 1;
}

static flwk_texture *texel_lottery(flwk_compiler *c, flwk_cursor *at, flwk_span span,
                                   const flwk_texture *mask, const flwk_node *channels) {
    double weights[4];
    for (int i = 0; i < 4; i++) {
        weights[i] = flwk_value_of(channels, i);
    }
    if (flwk_equals(channels, 0)) {
        weights[!mask->is_color && is_opaque(mask) ? 0 : 3] = 1;
    }
    flwk_texture *table = new_table(c, span, "texel_lottery", mask->width, mask->height);
    double *shares = new_shares(c, span, table);
    for (size_t i = 0; i < flwk_texel_count(mask); i++) {
        float rgba[4];
        flwk_read_texels(mask, i, 1, rgba);
        double color = weights[0] * rgba[0] + weights[1] * rgba[1] + weights[2] * rgba[2];
        color *= mask->is_color && !mask->premultiplied ? rgba[3] : 1;
        shares[i] = fmax(color + weights[3] * rgba[3], 0);
    }
    if (!fill_lottery(table, shares)) {
        flwk_reject(c, at, span, NULL, "the mask '%s' is empty: no texel has any weight",
                    mask->name);
        return NULL;
    }
    return table;
}

flwk_value flwk_call_texel_lottery(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    flwk_value values[2] = {0};
    if (!flwk_bind_builtin(c, at, call, "mask channels", "texture vec4", 2, values)) {
        return FLWK_NO_VALUE;
    }
    const flwk_texture *mask = values[0].texture;
    const flwk_node *channels = values[1].node;
    flwk_span span = flwk_users_span(at, call->span);
    if (!mask->texels) {
        flwk_reject(c, at, span, NULL, "a mask must be an image or a map, but '%s' changes",
                    mask->name);
        return FLWK_NO_VALUE;
    }
    if (!flwk_is_constant(channels)) {
        /* In unused code it may well be a constant, once there is a caller. */
        if (at->scope->context->phase != FLWK_PHASE_CHECK) {
            flwk_reject(c, at, span, NULL, "a mask's 'channels' must be a constant");
        }
        return FLWK_NO_VALUE;
    }
    uint64_t key = flwk_hash_add(flwk_hash_pointer(mask), (uint64_t)channels->id);
    const flwk_texture *known = flwk_map_get(&c->assets, key);
    return known ? flwk_texture_value(known)
                 : keep_table(c, key, texel_lottery(c, at, span, mask, channels));
}

/* ---- Meshes ---- */

static flwk_vec3 corner_of(const flwk_mesh *mesh, int corner) {
    const float *point = mesh->vertices[mesh->indices[corner]].point;
    return (flwk_vec3){point[0], point[1], point[2]};
}

static flwk_texture *triangle_lottery(flwk_compiler *c, flwk_cursor *at, flwk_span span,
                                      const flwk_mesh *mesh) {
    flwk_texture *table = new_list(c, span, "triangle_lottery", mesh->index_count / 3);
    double *shares = new_shares(c, span, table);
    for (int i = 0; i < mesh->index_count; i += 3) {
        flwk_vec3 first = corner_of(mesh, i);
        flwk_vec3 face = flwk_vec3_cross(flwk_vec3_minus(corner_of(mesh, i + 1), first),
                                         flwk_vec3_minus(corner_of(mesh, i + 2), first));
        double area = sqrt(flwk_vec3_dot(face, face));
        shares[i / 3] = isfinite(area) ? area : 0;
    }
    if (!fill_lottery(table, shares)) {
        flwk_reject(c, at, span, NULL, "this mesh has no area to spread points over");
        return NULL;
    }
    return table;
}

static flwk_texture *triangle_table(flwk_compiler *c, flwk_span span, const flwk_mesh *mesh) {
    flwk_texture *table = new_list(c, span, "triangles", mesh->index_count / 3);
    for (size_t i = 0; i < (size_t)mesh->index_count; i++) {
        ((float *)table->texels)[i / 3 * 4 + i % 3] = (float)mesh->indices[i];
    }
    return table;
}

static flwk_texture *vertex_table(flwk_compiler *c, flwk_span span, const flwk_mesh *mesh) {
    flwk_texture *table = new_list(c, span, "vertices", 4 * mesh->vertex_count);
    memcpy(table->texels, mesh->vertices, (size_t)mesh->vertex_count * sizeof(flwk_vertex));
    return table;
}

flwk_value flwk_call_mesh_table(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    flwk_value value = {0};
    if (!flwk_bind_builtin(c, at, call, "mesh", "mesh", 1, &value)) {
        return FLWK_NO_VALUE;
    }
    const char *name = flwk_callee_of(call)->name.text;
    uint64_t key = flwk_hash_string(flwk_hash_pointer(value.mesh), name);
    const flwk_texture *known = flwk_map_get(&c->assets, key);
    if (known) {
        return flwk_texture_value(known);
    }
    flwk_span span = flwk_users_span(at, call->span);
    return keep_table(c, key,
                      !strcmp(name, "_vertex_table") ? vertex_table(c, span, value.mesh)
                      : !strcmp(name, "_triangle_table")
                          ? triangle_table(c, span, value.mesh)
                          : triangle_lottery(c, at, span, value.mesh));
}
