/* Small pictures of values and assets, and plots of curves. */
#include "editing/easel.h"

#include "base/srgb.h"

enum { MAX_SIDE = 1024, MAX_BYTES = 1 << 28, MAX_SAMPLES = 4096, SHADES = 4096 };

typedef struct painter {
    flwk_query *q;
    int side;
    float time, progress;
    uint8_t encoded[SHADES];
} painter;

static flwk_value value_of(flwk_query *q, const flwk_site *site) {
    flwk_declaration *declaration = site->declaration;
    bool is_asset = declaration && declaration->kind >= FLWK_DECLARES_IMAGE &&
                    declaration->kind <= FLWK_DECLARES_MESH;
    if (!site->expr && is_asset) {
        return declaration
            ->values[declaration->kind == FLWK_DECLARES_MESH ? 0 : q->c->effect->color_space];
    }
    if (!site->expr && !site->statement->value) {
        return flwk_node_value(declaration && site->parent ? flwk_preview_look(q, site) : NULL);
    }
    flwk_preview(q, site->top);
    return site->expr ? site->shown : flwk_site_of(q, site->statement->value)->shown;
}

/* Reads a texture as `sample(it, uv)` would. */
static flwk_node *sampled(flwk_query *q, const flwk_texture *texture) {
    flwk_compiler *c = q->c;
    flwk_scope *scope = flwk_preview_scope(q, flwk_site_at(q, 0));
    flwk_node *texel =
        flwk_read_texture(&c->graph, FLWK_OP_SAMPLE, texture, flwk_preview_standard(q, "uv"));
    if (!texture->is_color && c->effect->color_space == FLWK_COLOR_LINEAR) {
        texel = FLWK_STD(c, scope, "_decode_srgb", texel);
    }
    return texture->premultiplied ? FLWK_STD(c, scope, "_straighten", texel) : texel;
}

static float unit(float value) {
    return value > 1 ? 1 : value > 0 ? value : 0;
}

void *flwk_prepare_picture(flwk_query *q, const flwk_sketch *picture, float time, float progress,
                           float size) {
    void *registers =
        flwk_registers(flwk_arena_take(q->arena, flwk_program_bytes(&picture->program)));
    const float inputs[] = {0.5f, 0.5f, time, progress, size};
    for (int input = 0; input < FLWK_EASEL_SWEEP; input++) {
        for (int i = 0; i < FLWK_BATCH; i++) {
            flwk_floats(registers, input)[i] = inputs[input];
        }
    }
    return registers;
}

/* Colours are encoded for a display. Floats and vec2s are data, so 0.5 is the middle grey. */
static void paint(const painter *p, const flwk_sketch *picture, uint8_t *rgba) {
    int side = p->side, size = flwk_type_size(picture->type);
    void *registers = flwk_prepare_picture(p->q, picture, p->time, p->progress, (float)side);
    float *u = flwk_floats(registers, FLWK_EASEL_U), *v = flwk_floats(registers, FLWK_EASEL_V);
    for (int first = 0; first < side * side; first += FLWK_BATCH) {
        int count = side * side - first < FLWK_BATCH ? side * side - first : FLWK_BATCH;
        for (int i = 0; i < count; i++) {
            int row = (first + i) / side;
            u[i] = ((float)(first + i - row * side) + 0.5f) / (float)side;
            v[i] = ((float)row + 0.5f) / (float)side;
        }
        flwk_program_run(&picture->program, registers, count);
        for (int i = 0; i < count; i++, rgba += 4) {
            float channels[4] = {0, 0, 0, 1};
            for (int j = 0; j < (size == 1 ? 3 : size); j++) {
                channels[j] =
                    unit(flwk_floats(registers, picture->program.outputs[size == 1 ? 0 : j])[i]);
            }
            if (picture->round) {
                float x = u[i] - 0.5f, y = v[i] - 0.5f;
                channels[3] *= unit((0.5f - sqrtf(x * x + y * y)) * (float)side);
            }
            for (int j = 0; j < 4; j++) {
                rgba[j] = j < 3 && size >= 3 ? p->encoded[(int)(channels[j] * (SHADES - 1) + 0.5f)]
                                             : (uint8_t)lrintf(channels[j] * 255);
            }
        }
    }
}

/* From above and to one side. */
static void turn(const float *point, float *seen) {
    float x = 0.8f * point[0] - 0.6f * point[2], z = 0.6f * point[0] + 0.8f * point[2];
    seen[0] = x;
    seen[1] = 0.436f * z - 0.9f * point[1];
    seen[2] = 0.436f * point[1] + 0.9f * z;
}

static float area(const float *a, const float *b, float x, float y) {
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
}

/* Each corner is an x, a y, a depth and a shade. */
static void fill_triangle(int side, float corners[3][4], float *depths, uint8_t *rgba) {
    const float *a = corners[0], *b = corners[1], *c = corners[2];
    float whole = area(a, b, c[0], c[1]);
    int left = (int)fmaxf(fminf(fminf(a[0], b[0]), c[0]), 0),
        top = (int)fmaxf(fminf(fminf(a[1], b[1]), c[1]), 0),
        right = (int)fminf(fmaxf(fmaxf(a[0], b[0]), c[0]), (float)side - 1),
        bottom = (int)fminf(fmaxf(fmaxf(a[1], b[1]), c[1]), (float)side - 1);
    for (int y = top; whole != 0 && y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            float of_a = area(b, c, (float)x + 0.5f, (float)y + 0.5f) / whole,
                  of_b = area(c, a, (float)x + 0.5f, (float)y + 0.5f) / whole,
                  of_c = 1 - of_a - of_b, depth = of_a * a[2] + of_b * b[2] + of_c * c[2];
            size_t at = (size_t)y * (size_t)side + (size_t)x;
            if (of_a >= -1e-4f && of_b >= -1e-4f && of_c >= -1e-4f &&
                (!rgba[4 * at + 3] || depth > depths[at])) {
                depths[at] = depth;
                memset(rgba + 4 * at, (int)(unit(of_a * a[3] + of_b * b[3] + of_c * c[3]) * 255),
                       3);
                rgba[4 * at + 3] = 255;
            }
        }
    }
}

static void paint_mesh(const painter *p, const flwk_mesh *mesh, uint8_t *rgba) {
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY}, side = (float)p->side;
    for (int i = 0; i < mesh->vertex_count; i++) {
        float seen[3];
        turn(mesh->vertices[i].point, seen);
        for (int j = 0; j < 2; j++) {
            low[j] = fminf(low[j], seen[j]);
            high[j] = fmaxf(high[j], seen[j]);
        }
    }
    float zoom = 0.9f * side / fmaxf(high[0] - low[0], high[1] - low[1]);
    float *depths = FLWK_NEW_ARRAY(p->q->arena, float, p->side * p->side);
    for (int i = 0; isnormal(zoom) && i + 2 < mesh->index_count; i += 3) {
        float corners[3][4], normal[3];
        for (int k = 0; k < 3; k++) {
            const flwk_vertex *vertex = &mesh->vertices[mesh->indices[i + k]];
            turn(vertex->point, corners[k]);
            turn(vertex->normal, normal);
            for (int j = 0; j < 2; j++) {
                corners[k][j] = (corners[k][j] - (low[j] + high[j]) / 2) * zoom + side / 2;
            }
            corners[k][3] =
                0.3f + 0.6f * fabsf(0.8f * normal[2] - 0.36f * normal[0] - 0.48f * normal[1]);
        }
        fill_triangle(p->side, corners, depths, rgba);
    }
}

static const flwk_mesh *find_picture(flwk_query *q, flwk_site *site) {
    flwk_value value = site->picture ? FLWK_NO_VALUE : value_of(q, site);
    if (value.kind == FLWK_VALUE_NODE || value.kind == FLWK_VALUE_TEXTURE) {
        site->picture = flwk_make_picture(
            q, value.kind == FLWK_VALUE_NODE ? value.node : sampled(q, value.texture), false);
    }
    return value.kind == FLWK_VALUE_MESH ? value.mesh : NULL;
}

void flwk_ask_thumbnails(flwk_query *q) {
    enum { FIRST_ID = 3 };
    painter p = {q,
                 (int)flwk_word_index(q, 0, MAX_SIDE + 1),
                 (float)flwk_word_number(q, 1),
                 (float)flwk_word_number(q, 2),
                 {0}};
    size_t bytes = 4 * (size_t)p.side * (size_t)p.side, count = q->count - FIRST_ID;
    if (!bytes || count > MAX_BYTES / bytes) {
        flwk_refuse(q, "thumbnails take from 1 pixel to 256 MiB in all");
    }
    for (int i = 0; i < SHADES; i++) {
        p.encoded[i] =
            (uint8_t)lround(255 * flwk_encode_color(i / (SHADES - 1.0), q->c->effect->color_space));
    }
    uint8_t *pixels = flwk_arena_take(q->arena, bytes * count + 1);
    const flwk_mesh **meshes = FLWK_NEW_ARRAY(q->arena, const flwk_mesh *, count + 1);
    for (size_t i = 0; i < count; i++) {
        meshes[i] = find_picture(q, flwk_word_site(q, FIRST_ID + i));
    }
    flwk_advance_backdrops(q, p.time);
    flwk_put_list(q->json, "thumbnails");
    for (size_t i = 0; i < count; i++) {
        const flwk_sketch *picture = flwk_word_site(q, FIRST_ID + i)->picture;
        if (picture) {
            paint(&p, picture, pixels + i * bytes);
        } else if (meshes[i]) {
            paint_mesh(&p, meshes[i], pixels + i * bytes);
        }
        flwk_put_object(q->json, NULL);
        flwk_put_text(q->json, "shape",
                      meshes[i]        ? "mesh"
                      : !picture       ? "none"
                      : picture->round ? "sphere"
                                       : "quad");
        flwk_put_flag(q->json, "animated", picture && picture->timed);
        flwk_end_object(q->json);
    }
    flwk_end_list(q->json);
    q->answer.pixels = pixels;
}

static const flwk_sketch *plotted(flwk_query *q, const flwk_site *site) {
    flwk_expr expr = *site->expr, swept = {.kind = FLWK_EXPR_NAME,
                                           .span = expr.span,
                                           .name = {FLWK_SWEPT_VALUE, expr.span}};
    bool keyed = flwk_has_keys(&expr);
    if (keyed) {
        expr.arguments.items = flwk_arena_copy(q->arena, expr.arguments.items,
                                               expr.arguments.count * sizeof(flwk_argument));
        expr.arguments.items[0].value = &swept;
    }
    flwk_cursor at = {.scope = flwk_preview_scope(q, site->top),
                      .let = site->declaration && site->declaration->kind == FLWK_DECLARES_LET
                                 ? site->declaration
                                 : NULL};
    flwk_node *node = flwk_evaluate_node(q->c, &at, &expr);
    if (!node) {
        flwk_refuse(q, "this has no value to plot");
    }
    return flwk_make_picture(q, node, keyed);
}

void flwk_ask_plot(flwk_query *q) {
    const flwk_site *site = flwk_word_expr(q, 0);
    double from = flwk_word_number(q, 1), to = flwk_word_number(q, 2);
    int count = (int)flwk_word_index(q, 3, MAX_SAMPLES + 1);
    const flwk_sketch *picture = plotted(q, site);
    void *registers = flwk_prepare_picture(q, picture, 0, 0, 1);
    flwk_put_list(q->json, "samples");
    for (int i = 0; i < count; i++) {
        double share = count > 1 ? i / (count - 1.0) : 0, values[4];
        *flwk_floats(registers, FLWK_EASEL_PROGRESS) = (float)share;
        *flwk_floats(registers, FLWK_EASEL_TIME) = *flwk_floats(registers, FLWK_EASEL_SWEEP) =
            (float)(from + (to - from) * share);
        flwk_program_run(&picture->program, registers, 1);
        for (int j = 0; j < flwk_type_size(picture->type); j++) {
            values[j] = *flwk_floats(registers, picture->program.outputs[j]);
        }
        flwk_put_numbers(q->json, NULL, values, flwk_type_size(picture->type));
    }
    flwk_end_list(q->json);
}
