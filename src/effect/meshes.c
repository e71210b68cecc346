/* Builds meshes. Every generator is a function of std/ that bends a grid over `uv`. */
#include "base/hash.h"
#include "base/vec3.h"
#include "effect/assets.h"
#include "effect/expressions.h"
#include "effect/modules.h"
#include "effect/recipes.h"

enum { MAX_DIVISIONS = 1024, VERTICES_IN_AN_INSTANCE = 1024 };

/* What an operation in doubles costs, beside a vector one in floats. */
enum { DOUBLE_WORK = 20 };

/* Each vertex is probed at its place, and on four sides for its normal. */
enum { CENTRE, LEFT, RIGHT, ABOVE, BELOW, PROBES };

static void place_probes(void *registers, int first, double u, double v) {
    /* Just inside the edge, where the pole of a sphere has a width. */
    const double inset = 1e-5, step = 1e-6;
    double near_u = fmin(fmax(u, inset), 1 - inset), near_v = fmin(fmax(v, inset), 1 - inset);
    const double us[PROBES] = {u, near_u - step, near_u + step, near_u, near_u};
    const double vs[PROBES] = {v, near_v, near_v, near_v - step, near_v + step};
    for (int i = 0; i < PROBES; i++) {
        flwk_doubles(registers, 0)[first + i] = us[i];
        flwk_doubles(registers, 1)[first + i] = vs[i];
    }
}

static void store(float *to, flwk_vec3 from) {
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.z;
}

static void read_probes(const flwk_program *program, void *registers, int first,
                        flwk_vertex *vertex) {
    flwk_vec3 points[PROBES];
    for (int i = 0; i < PROBES; i++) {
        points[i] = (flwk_vec3){flwk_doubles(registers, program->outputs[0])[first + i],
                                flwk_doubles(registers, program->outputs[1])[first + i],
                                flwk_doubles(registers, program->outputs[2])[first + i]};
    }
    flwk_vec3 across = flwk_vec3_minus(points[RIGHT], points[LEFT]),
              up = flwk_vec3_minus(points[ABOVE], points[BELOW]);
    store(vertex->point, points[CENTRE]);
    store(vertex->tangent, flwk_vec3_unit(across, (flwk_vec3){1, 0, 0}));
    vertex->tangent[3] = 1;
    store(vertex->normal, flwk_vec3_unit(flwk_vec3_cross(across, up), (flwk_vec3){0, 0, 1}));
    for (int i = 0; i < 2; i++) {
        vertex->uv[i] = (float)flwk_doubles(registers, i)[first];
    }
    for (int i = 0; i < 4; i++) {
        vertex->color[i] = (float)flwk_doubles(registers, program->outputs[3 + i])[first];
    }
}

static void place_vertices(flwk_compiler *c, const flwk_program *program, flwk_mesh *mesh,
                           int columns, int rows) {
    void *registers = flwk_registers(flwk_scratch(c, flwk_program_bytes(program)));
    for (int first = 0, count; first < mesh->vertex_count; first += count) {
        for (count = 0; count < FLWK_BATCH / PROBES && first + count < mesh->vertex_count;
             count++) {
            int column = (first + count) % (columns + 1), row = (first + count) / (columns + 1);
            place_probes(registers, count * PROBES, (double)column / columns, (double)row / rows);
        }
        flwk_program_run(program, registers, count * PROBES);
        for (int i = 0; i < count; i++) {
            read_probes(program, registers, i * PROBES, &mesh->vertices[first + i]);
        }
    }
    flwk_arena_free(&c->scratch);
}

/* Anticlockwise, seen from the front. */
static void join_vertices(uint32_t *indices, uint32_t columns, uint32_t rows) {
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            uint32_t top = row * (columns + 1) + column, low = top + columns + 1;
            const uint32_t corners[] = {top, low, top + 1, top + 1, low, low + 1};
            for (size_t i = 0; i < FLWK_COUNT(corners); i++) {
                *indices++ = corners[i];
            }
        }
    }
}

flwk_mesh *flwk_new_mesh(flwk_compiler *c, flwk_span span, int vertex_count, int index_count) {
    flwk_spend(c, span,
               (double)vertex_count * sizeof(flwk_vertex) + (double)index_count * sizeof(uint32_t),
               0);
    if (c->rehearses) {
        vertex_count = 4;
        index_count = 6;
    }
    bool tiny =
        vertex_count < VERTICES_IN_AN_INSTANCE / 16 && index_count < VERTICES_IN_AN_INSTANCE;
    flwk_mesh *mesh = FLWK_NEW(c->arena, flwk_mesh);
    *mesh = (flwk_mesh){.index = (int)c->effect->meshes.count,
                        .vertex_count = vertex_count,
                        .index_count = index_count,
                        .repeats = tiny ? VERTICES_IN_AN_INSTANCE / vertex_count : 1,
                        .uv_range = {0, 1}};
    mesh->vertices = FLWK_NEW_ARRAY(c->arena, flwk_vertex, vertex_count);
    mesh->indices = FLWK_NEW_ARRAY(c->arena, uint32_t, index_count);
    FLWK_PUSH(c->arena, c->effect->meshes, mesh);
    return mesh;
}

static const flwk_mesh *build(flwk_compiler *c, flwk_span span, flwk_node *uv, flwk_node *point,
                              flwk_node *color, int columns, int rows) {
    uint64_t key =
        flwk_hash_bytes(0, (int[]){point->id, color->id, columns, rows}, 4 * sizeof(int));
    flwk_mesh *mesh = flwk_map_get(&c->assets, key);
    if (mesh) {
        return mesh;
    }
    flwk_program program =
        flwk_program_compile(&c->graph, FLWK_DOUBLES, &FLWK_NODES(uv), &FLWK_NODES(point, color));
    double work = flwk_canvas_work(c, &program, &FLWK_NODES(point, color)) * PROBES * DOUBLE_WORK;
    flwk_spend(c, span, 0, (columns + 1) * (rows + 1) * work);
    mesh = flwk_new_mesh(c, span, (columns + 1) * (rows + 1), 6 * columns * rows);
    if (c->rehearses) {
        columns = rows = 1;
    }
    mesh->recipe =
        flwk_recipe_of(c, &FLWK_NODES(point, color), (int[]){columns, rows}, 2 * sizeof(int));
    if (!flwk_reuse_vertices(c, mesh)) {
        place_vertices(c, &program, mesh, columns, rows);
    }
    join_vertices(mesh->indices, (uint32_t)columns, (uint32_t)rows);
    flwk_map_put(c->arena, &c->assets, key, mesh);
    return mesh;
}

flwk_value flwk_call_surface(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    const flwk_context *context = at->scope->context;
    flwk_span span = flwk_callee_of(call)->span;
    if (context->phase != FLWK_PHASE_CANVAS && context->phase != FLWK_PHASE_CHECK) {
        flwk_reject(c, at, span, NULL,
                    "a mesh is built only for 'draw', 'mesh' or a 'mesh name = ...' declaration");
        return FLWK_NO_VALUE;
    }
    flwk_value values[4] = {[3] = flwk_node_value(flwk_number(&c->graph, 1))};
    if (!flwk_bind_builtin(c, at, call, "point columns rows color", "vec3 float float", 3,
                           values) ||
        context->phase == FLWK_PHASE_CHECK) {
        return FLWK_NO_VALUE;
    }
    int divisions[2];
    for (int i = 0; i < 2; i++) {
        double count = round(flwk_value_of(values[1 + i].node, 0));
        if (!flwk_is_constant(values[1 + i].node) || !(count >= 1 && count <= MAX_DIVISIONS)) {
            flwk_reject(c, at, span, NULL, "a mesh's segments must be a constant from 1 to %d",
                        MAX_DIVISIONS);
            return FLWK_NO_VALUE;
        }
        divisions[i] = (int)count;
    }
    if (values[3].node->type == FLWK_BOOL) {
        flwk_reject(c, at, span, NULL, "'color' takes a colour, but this is a bool");
        return FLWK_NO_VALUE;
    }
    span = flwk_users_span(at, span);
    const flwk_mesh *mesh =
        build(c, span, context->surface.uv, values[0].node, flwk_as_rgba(&c->graph, values[3].node),
              divisions[0], divisions[1]);
    return flwk_mesh_value(mesh);
}

static const flwk_mesh *call_quad(flwk_compiler *c, flwk_node *const *arguments, size_t count) {
    flwk_cursor at = {.scope = flwk_canvas_scope(c, &c->standard->file)};
    return flwk_invoke(c, &at, flwk_find_own(c, &c->standard->file, FLWK_CALLABLES, "quad"),
                       (flwk_span){0}, arguments, count)
        .mesh;
}

const flwk_mesh *flwk_quad(flwk_compiler *c) {
    return call_quad(c, NULL, 0);
}

const flwk_mesh *flwk_band_mesh(flwk_compiler *c, int segments) {
    flwk_node *size = flwk_constant(&c->graph, FLWK_VEC2, (double[]){1, 1});
    return call_quad(c, (flwk_node *[]){size, flwk_number(&c->graph, segments)}, 2);
}

flwk_value flwk_make_mesh(flwk_compiler *c, flwk_scope *canvas, const flwk_expr *expr) {
    const flwk_declaration *declaration = canvas->declaration;
    if (!expr) {
        return FLWK_NO_VALUE;
    }
    if (expr->kind == FLWK_EXPR_STRING) {
        return flwk_load_mesh(c, declaration->module, expr);
    }
    c->property = "mesh";
    flwk_cursor at = {.scope = canvas};
    if (expr->kind == FLWK_EXPR_NAME && !flwk_is_value(c, at.scope, expr->name) &&
        !flwk_find_callable(c, &at, expr)) {
        flwk_reject_callee(c, &at, expr, "mesh");
        return FLWK_NO_VALUE;
    }
    bool bare_generator =
        expr->kind == FLWK_EXPR_NAME && flwk_find_callable(c, &at, expr) &&
        (!flwk_is_value(c, at.scope, expr->name) ||
         flwk_find(c, declaration->module, FLWK_VALUES, expr->name) == declaration);
    flwk_value value =
        bare_generator ? flwk_evaluate_call(c, &at, expr) : flwk_evaluate(c, &at, expr);
    flwk_fit_argument(c, &at, expr->span, "mesh", "mesh", &value);
    return value;
}
