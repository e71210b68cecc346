/* Makes textures: from a picture that the loader brings, or painted by an expression in the VM. */
#include "base/hash.h"
#include "base/srgb.h"
#include "effect/assets.h"
#include "effect/expressions.h"

#include <string.h>

/* What reading a texture costs on the CPU, beside a vector operation. */
enum { SAMPLE_WORK = 300 };

static size_t texel_count(const flwk_texture *texture) {
    return (size_t)texture->width * (size_t)texture->height;
}

static void allocate_texels(flwk_compiler *c, flwk_texture *texture, flwk_span span) {
    flwk_spend(c, span, (double)flwk_texture_bytes(texture), 0);
    texture->texels = flwk_arena_take(c->arena, flwk_texture_bytes(texture));
}

static void store_halves(flwk_texture *texture, size_t texel, const float rgba[4]) {
    uint16_t *halves = (uint16_t *)texture->texels + 4 * texel;
    float alpha = !texture->premultiplied ? rgba[3] : rgba[3] > 1 ? 1 : rgba[3] > 0 ? rgba[3] : 0;
    for (int i = 0; i < 3; i++) {
        halves[i] = flwk_half_from_float(texture->premultiplied ? rgba[i] * alpha : rgba[i]);
    }
    halves[3] = flwk_half_from_float(alpha);
}

/* ---- From a file ---- */

static unsigned channel_of(const flwk_asset *picture, size_t index) {
    return picture->bits == 8 ? ((const uint8_t *)picture->bytes)[index]
                              : ((const uint16_t *)picture->bytes)[index];
}

/* Sets `premultiplied`, and says whether the stored numbers need any change to serve as colours. */
static bool needs_conversion(const flwk_asset *picture, flwk_color_space space,
                             flwk_texture *texture) {
    unsigned full = (1u << picture->bits) - 1;
    bool opaque = true, one_color = true, only_extremes = true;
    for (size_t i = 0; i < 4 * texel_count(texture); i += 4) {
        for (size_t j = 0; j < 3; j++) {
            unsigned value = channel_of(picture, i + j);
            one_color &= value == channel_of(picture, j);
            only_extremes &= value == 0 || value == full;
        }
        opaque &= channel_of(picture, i + 3) == full;
    }
    texture->premultiplied = !opaque && !one_color && texture->filter == FLWK_FILTER_LINEAR;
    return texture->premultiplied || (space == FLWK_COLOR_LINEAR && !only_extremes);
}

static void convert_colors(flwk_compiler *c, const flwk_asset *picture, flwk_texture *texture) {
    unsigned full = (1u << picture->bits) - 1;
    float *decoded = flwk_scratch(c, (full + 1) * sizeof *decoded);
    for (unsigned value = 0; value <= full; value++) {
        decoded[value] = (float)flwk_decode_color((double)value / full, c->effect->color_space);
    }
    for (size_t i = 0; i < texel_count(texture); i++) {
        float rgba[4] = {[3] = (float)channel_of(picture, 4 * i + 3) / (float)full};
        for (size_t j = 0; j < 3; j++) {
            rgba[j] = decoded[channel_of(picture, 4 * i + j)];
        }
        store_halves(texture, i, rgba);
    }
}

static bool load_picture(flwk_compiler *c, const flwk_declaration *declaration,
                         flwk_texture *texture) {
    const flwk_expr *written = declaration->statement->value;
    for (flwk_property_id id = FLWK_PROPERTY_PAINT; id <= FLWK_PROPERTY_TEXTURE_SIZE; id++) {
        if (declaration->properties[id]) {
            flwk_reject(c, NULL, declaration->properties[id]->name.span, NULL,
                        "'%s' is for a painted texture, but this one comes from a file",
                        flwk_properties[id].name);
        }
    }
    if (written->kind != FLWK_EXPR_STRING) {
        if (written->kind != FLWK_EXPR_ERROR) {
            flwk_reject(
                c, NULL, written->span, NULL,
                "a path in quotes is needed here; to paint a texture, write '%s { color = ... }'",
                texture->name);
        }
        return false;
    }
    const char *path = flwk_resolve_path(c, declaration->module, written->name.text);
    flwk_asset picture = flwk_request(c, path, FLWK_ASSET_PICTURE);
    if (!picture.bytes) {
        flwk_reject(c, NULL, written->span, NULL, "cannot read '%s': %s", path, picture.failure);
        return false;
    }
    c->effect->identity = flwk_hash_bytes(
        flwk_hash_add(c->effect->identity, (uint64_t)picture.width * 32 + (uint64_t)picture.bits),
        picture.bytes, picture.size);
    texture->width = picture.width;
    texture->height = picture.height;
    if (picture.indexed.indices) {
        picture.indexed.indices =
            flwk_arena_copy(c->arena, picture.indexed.indices, texel_count(texture));
        texture->indexed = flwk_arena_copy(c->arena, &picture.indexed, sizeof picture.indexed);
        c->effect->identity =
            flwk_hash_bytes(flwk_hash_bytes(c->effect->identity, picture.indexed.palette,
                                            sizeof picture.indexed.palette),
                            picture.indexed.indices, texel_count(texture));
    }
    texture->decoded = texture->is_color && c->effect->color_space == FLWK_COLOR_LINEAR;
    bool converts =
        texture->is_color && needs_conversion(&picture, c->effect->color_space, texture);
    texture->format = converts            ? FLWK_TEXELS_HALF
                      : picture.bits == 8 ? FLWK_TEXELS_8
                                          : FLWK_TEXELS_16;
    allocate_texels(c, texture, written->span);
    if (converts) {
        convert_colors(c, &picture, texture);
    } else {
        memcpy(texture->texels, picture.bytes, picture.size);
    }
    return true;
}

/* ---- Painted ---- */

flwk_scope *flwk_canvas_scope(flwk_compiler *c, flwk_declaration *declaration) {
    flwk_context *context = FLWK_NEW(c->arena, flwk_context);
    context->phase = FLWK_PHASE_CANVAS;
    context->surface.uv =
        flwk_input_node(&c->graph, FLWK_INPUT_MESH_UV, FLWK_RATE_VERTEX, (flwk_range){0, 1});
    return flwk_new_scope(c, declaration, context);
}

double flwk_canvas_work(flwk_compiler *c, const flwk_program *program, const flwk_nodes *outputs) {
    double work = program->instruction_count;
    flwk_nodes nodes = flwk_find_all(&c->graph, outputs);
    c->steps += nodes.count; /* for compiling the program */
    for (size_t i = 0; i < nodes.count; i++) {
        work += nodes.items[i]->texture ? SAMPLE_WORK : 0;
    }
    return work;
}

static bool read_size(flwk_compiler *c, flwk_declaration *declaration, flwk_texture *texture) {
    const flwk_node *size = flwk_property_node(c, flwk_new_scope(c, declaration, &c->setup),
                                               FLWK_PROPERTY_TEXTURE_SIZE);
    for (int i = 0; i < 2; i++) {
        double side = flwk_value_of(size, i);
        if (side < 1 || side > FLWK_MAX_TEXTURE_SIDE || side != floor(side)) {
            flwk_reject(c, NULL, declaration->properties[FLWK_PROPERTY_TEXTURE_SIZE]->value->span,
                        NULL, "'size' must be a whole number of pixels, from 1 to %d",
                        FLWK_MAX_TEXTURE_SIDE);
            return false;
        }
    }
    texture->width = (int)flwk_value_of(size, 0);
    texture->height = (int)flwk_value_of(size, 1);
    return true;
}

static void run_painter(flwk_compiler *c, const flwk_program *program, flwk_texture *texture) {
    void *registers = flwk_registers(flwk_scratch(c, flwk_program_bytes(program)));
    float *u = flwk_floats(registers, 0), *v = flwk_floats(registers, 1);
    int x = 0, y = 0;
    for (size_t first = 0; first < texel_count(texture); first += FLWK_BATCH) {
        int count = 0;
        for (; count < FLWK_BATCH && y < texture->height; count++) {
            u[count] = ((float)x + 0.5f) / (float)texture->width;
            v[count] = ((float)y + 0.5f) / (float)texture->height;
            x = x + 1 < texture->width ? x + 1 : 0;
            y += x == 0;
        }
        flwk_program_run(program, registers, count);
        for (int i = 0; i < count; i++) {
            float rgba[4];
            for (int j = 0; j < 4; j++) {
                rgba[j] = flwk_floats(registers, program->outputs[j])[i];
            }
            store_halves(texture, first + (size_t)i, rgba);
        }
    }
}

static bool paint(flwk_compiler *c, flwk_declaration *declaration, flwk_texture *texture) {
    const flwk_statement *statement = declaration->statement;
    if (!declaration->properties[FLWK_PROPERTY_PAINT]) {
        if (statement->has_body && !statement->broken) {
            flwk_reject(c, NULL, statement->name.span, NULL,
                        "'%s' needs a file, or a 'color' to paint it with", texture->name);
        }
        return false;
    }
    if (!read_size(c, declaration, texture)) {
        return false;
    }
    flwk_graph *graph = &c->graph;
    flwk_scope *scope = flwk_canvas_scope(c, declaration);
    flwk_surface *surface = &scope->context->surface;
    surface->resolution =
        flwk_constant(graph, FLWK_VEC2, (double[]){texture->width, texture->height});
    surface->pixel =
        flwk_unary(graph, FLWK_OP_FLOOR,
                   flwk_binary(graph, FLWK_OP_MULTIPLY, surface->uv, surface->resolution));
    flwk_node *color = flwk_as_rgba(graph, flwk_property_node(c, scope, FLWK_PROPERTY_PAINT));

    bool fringes = !flwk_equals(flwk_component(graph, color, 3), 1) &&
                   !flwk_is_constant(flwk_construct(graph, FLWK_VEC3, &color, 1));
    texture->premultiplied = texture->is_color && fringes && texture->filter == FLWK_FILTER_LINEAR;
    texture->format = FLWK_TEXELS_HALF;
    flwk_program program =
        flwk_program_compile(graph, FLWK_FLOATS, &FLWK_NODES(surface->uv), &FLWK_NODES(color));
    flwk_spend(c, statement->name.span, 0,
               (double)texel_count(texture) * flwk_canvas_work(c, &program, &FLWK_NODES(color)));
    allocate_texels(c, texture, statement->name.span);
    run_painter(c, &program, texture);
    return true;
}

flwk_node *flwk_as_rgba(flwk_graph *graph, flwk_node *color) {
    flwk_node *parts[] = {flwk_broadcast(graph, color, FLWK_VEC3),
                          flwk_number(graph, color->type != FLWK_VEC2), flwk_number(graph, 1)};
    return flwk_construct(graph, FLWK_VEC4, parts, 3);
}

flwk_value flwk_make_texture(flwk_compiler *c, flwk_declaration *declaration) {
    flwk_texture *texture = FLWK_NEW(c->arena, flwk_texture);
    texture->name = declaration->statement->name.text;
    texture->is_color = declaration->kind == FLWK_DECLARES_IMAGE;
    texture->filter = (flwk_filter)flwk_property_word(c, declaration, FLWK_PROPERTY_FILTER);
    texture->wrap = (flwk_wrap)flwk_property_word(c, declaration, FLWK_PROPERTY_WRAP);
    bool made = declaration->statement->value ? load_picture(c, declaration, texture)
                                              : paint(c, declaration, texture);
    flwk_arena_free(&c->scratch);
    if (!made) {
        return FLWK_NO_VALUE;
    }
    texture->index = (int)c->effect->textures.count;
    FLWK_PUSH(c->arena, c->effect->textures, texture);
    return (flwk_value){.kind = FLWK_VALUE_TEXTURE, .texture = texture};
}
