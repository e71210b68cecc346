/* Paints a texture from its formula, in the VM. Meshes are built on the same canvas. */
#include "effect/assets.h"
#include "effect/expressions.h"
#include "effect/recipes.h"

/* What reading a texture costs on the CPU, beside a vector operation. */
enum { SAMPLE_WORK = 300 };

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
    const flwk_node *size = flwk_property_constant(c, declaration, FLWK_PROPERTY_TEXTURE_SIZE);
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
    size_t width = (size_t)texture->width, total = flwk_texel_count(texture);
    float *across = flwk_scratch(c, width * sizeof *across), colors[4 * FLWK_BATCH];
    for (size_t x = 0; x < width; x++) {
        across[x] = ((float)x + 0.5f) / (float)width;
    }
    float *u = flwk_floats(registers, 0), *v = flwk_floats(registers, 1);
    for (size_t first = 0; first < total; first += FLWK_BATCH) {
        size_t count = total - first < FLWK_BATCH ? total - first : FLWK_BATCH;
        for (size_t i = 0, x = first % width, y = first / width; i < count; x = 0, y++) {
            float down = ((float)y + 0.5f) / (float)texture->height;
            for (; i < count && x < width; i++, x++) {
                u[i] = across[x];
                v[i] = down;
            }
        }
        flwk_program_run(program, registers, (int)count);
        flwk_store_fours(colors, program, registers, count);
        flwk_write_colors(texture, first, count, colors);
    }
}

bool flwk_paint(flwk_compiler *c, flwk_declaration *declaration, flwk_texture *texture,
                bool mixed) {
    const flwk_statement *statement = declaration->statement;
    if (declaration->properties[FLWK_PROPERTY_RECT]) {
        flwk_reject(c, NULL, declaration->properties[FLWK_PROPERTY_RECT]->name.span, NULL,
                    "'rect' cuts from a file or an atlas: write '%s = atlas { rect = ... }'",
                    texture->name);
        return false;
    }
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
    surface->resolution = flwk_texture_size(graph, texture);
    surface->pixel =
        flwk_unary(graph, FLWK_OP_FLOOR, flwk_times(graph, surface->uv, surface->resolution));
    flwk_node *color = flwk_as_rgba(graph, flwk_property_node(c, scope, FLWK_PROPERTY_PAINT));

    bool fringes = !flwk_equals(flwk_component(graph, color, 3), 1) &&
                   !flwk_is_constant(flwk_construct(graph, FLWK_VEC3, &color, 1));
    texture->premultiplied =
        texture->is_color && fringes && (mixed || texture->filter == FLWK_FILTER_LINEAR);
    texture->format = FLWK_TEXELS_HALF;
    flwk_program program =
        flwk_program_compile(graph, FLWK_FLOATS, &FLWK_NODES(surface->uv), &FLWK_NODES(color));
    flwk_spend(c, statement->name.span, 0,
               (double)flwk_texel_count(texture) *
                   flwk_canvas_work(c, &program, &FLWK_NODES(color)));
    if (c->rehearses) {
        flwk_spend(c, statement->name.span, (double)flwk_texture_bytes(texture), 0);
        texture->width = texture->height = 1;
    }
    const int facts[] = {texture->width, texture->height, texture->premultiplied};
    texture->recipe = flwk_recipe_of(c, &FLWK_NODES(color), facts, sizeof facts);
    if (!flwk_reuse_texture(c, texture, statement->name.span)) {
        flwk_allocate_texels(c, texture, statement->name.span);
        run_painter(c, &program, texture);
    }
    return true;
}

flwk_node *flwk_as_rgba(flwk_graph *graph, flwk_node *color) {
    flwk_node *parts[] = {flwk_broadcast(graph, color, FLWK_VEC3),
                          flwk_number(graph, color->type != FLWK_VEC2), flwk_number(graph, 1)};
    return flwk_construct(graph, FLWK_VEC4, parts, 3);
}
