#include "gl/sprites.h"

#include "gl/uploads.h"

/* An octagon costs more vertices than a quad, and a point more pixels. Widths are in pixels, and
 * are those of a bound that is about twice a sprite's side. */
enum { MOST_OCTAGONS = 2048, NARROWEST_OCTAGON = 64, FEWEST_POINTS = 1000, WIDEST_POINT = 32 };
#define WORTHWHILE_AREA 0.92f

/* ---- Preparing ---- */

typedef struct plan {
    const flwk_gl *renderer;
    flwk_texel_ranges *texels;
    flwk_block *variant;
    flwk_gl_fit *made;
} plan;

static void make_plan(void *user) {
    const plan *p = user;
    const flwk_gl_desc *desc = &p->renderer->desc;
    flwk_shader_graph *graph = &p->variant->shader;
    /* Drivers differ most over points, and some make each a quad again, slowly. */
    p->made->has_points = p->renderer->trusts_points && p->renderer->dialect == FLWK_GLSL_330 &&
                          desc->restore_state && !desc->antialiasing &&
                          p->variant->emitter.most_alive >= FEWEST_POINTS &&
                          flwk_can_be_a_point(p->texels->arena, graph);
    p->made->outlines = flwk_trace_outlines(p->texels, &graph->sprite, p->made->has_points);
    graph->outlines = &p->made->outlines;
    graph->fit = graph->outlines->area <= WORTHWHILE_AREA ? FLWK_FIT_OUTLINE : FLWK_FIT_NONE;
}

bool flwk_gl_plan_fit(const flwk_gl *renderer, flwk_texel_ranges *texels, flwk_block *variant,
                      flwk_gl_fit *made) {
    /* Tracing again after each edit would hold up its pixels. */
    return !variant->shader.sprite.alpha || variant->shader.tunable ||
           flwk_arena_run(texels->arena, make_plan, &(plan){renderer, texels, variant, made});
}

static flwk_fit_locations locate(const flwk_gl_api *gl, uint32_t program) {
    return (flwk_fit_locations){gl->GetUniformLocation(program, "run"),
                                gl->GetUniformLocation(program, "flwk_viewport"),
                                gl->GetUniformLocation(program, "flwk_outlines")};
}

static flwk_result prepare_points(flwk_gl *renderer, flwk_block *variant, flwk_gl_fit *fit) {
    flwk_arena arena = {.allocator = renderer->desc.allocator};
    flwk_shaders shaders;
    variant->shader.fit = FLWK_FIT_POINT;
    flwk_result result =
        flwk_print_block(&arena, variant, renderer->dialect, renderer->desc.target, &shaders)
            ? flwk_gl_take_program(renderer, variant->shader.name, &shaders, &fit->point_program)
            : FLWK_ERROR_MEMORY;
    flwk_arena_free(&arena);
    if (result == FLWK_OK) {
        fit->of_points = locate(&renderer->gl, fit->point_program);
        renderer->gl.GenVertexArrays(1, &fit->no_vertices);
    }
    return result;
}

flwk_result flwk_gl_prepare_fit(flwk_gl *renderer, flwk_block *variant, flwk_gl_block *made) {
    flwk_result result = FLWK_OK;
    if (variant->shader.fit == FLWK_FIT_OUTLINE) {
        /* Four ears around a square have the shortest seams. Shaders place the vertices. */
        uint32_t indices[FLWK_OCTAGON_INDICES] = {0, 2, 4, 0, 4, 6, 0, 1, 2,
                                                  2, 3, 4, 4, 5, 6, 6, 7, 0};
        flwk_vertex vertices[8] = {0};
        const flwk_mesh octagon = {.vertex_count = FLWK_COUNT(vertices),
                                   .index_count = FLWK_OCTAGON_INDICES,
                                   .repeats = variant->mesh->repeats,
                                   .vertices = vertices,
                                   .indices = indices};
        made->fit.of_octagons = locate(&renderer->gl, made->program);
        result = flwk_gl_take_mesh(renderer, &octagon, &made->fit.octagon);
    }
    return result == FLWK_OK && made->fit.has_points ? prepare_points(renderer, variant, &made->fit)
                                                     : result;
}

void flwk_gl_free_fit(flwk_gl *renderer, const flwk_gl_fit *fit) {
    flwk_gl_drop_mesh(renderer, &fit->octagon);
    if (fit->point_program) {
        flwk_gl_drop_program(renderer, fit->point_program);
        renderer->gl.DeleteVertexArrays(1, &fit->no_vertices);
    }
}

/* ---- Drawing ---- */

enum {
    GL_CONTEXT_COMPATIBILITY_PROFILE_BIT = 2,
    GL_POINT_SMOOTH = 0x0b10,
    GL_SAMPLE_BUFFERS = 0x80a8,
    GL_MAJOR_VERSION = 0x821b,
    GL_MINOR_VERSION = 0x821c,
    GL_PROGRAM_POINT_SIZE = 0x8642,
    GL_UPPER_LEFT = 0x8ca2,
    GL_CONTEXT_PROFILE_MASK = 0x9126,
    GL_CLIP_ORIGIN = 0x935c
};

static int ask(const flwk_gl_api *gl, uint32_t name) {
    int value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

/* A point must be square, and its pixels must know where they are. */
static void meet_target(const flwk_gl_api *gl, flwk_point_target *target) {
    gl->GetFloatv(GL_VIEWPORT, target->viewport);
    bool is_old = ask(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT,
         may_flip = 10 * ask(gl, GL_MAJOR_VERSION) + ask(gl, GL_MINOR_VERSION) >= 45;
    target->is_known = true;
    target->takes_points = fminf(target->viewport[2], target->viewport[3]) > WIDEST_POINT &&
                           !ask(gl, GL_SAMPLE_BUFFERS) && !(is_old && ask(gl, GL_POINT_SMOOTH)) &&
                           !(may_flip && ask(gl, GL_CLIP_ORIGIN) == GL_UPPER_LEFT);
    target->had_program_sizes = ask(gl, GL_PROGRAM_POINT_SIZE);
    gl->Enable(GL_PROGRAM_POINT_SIZE);
}

void flwk_gl_leave_point_target(const flwk_gl *renderer, const flwk_point_target *target) {
    if (target->is_known) {
        flwk_gl_switch(&renderer->gl, GL_PROGRAM_POINT_SIZE, target->had_program_sizes);
    }
}

flwk_fit flwk_gl_choose_fit(const flwk_gl *renderer, const flwk_draw_list *list,
                            const flwk_draw *draw, const flwk_gl_fit *fit,
                            flwk_point_target *target) {
    if (fit->has_points && draw->count >= FEWEST_POINTS && draw->widest <= WIDEST_POINT &&
        !list->is_oblique) {
        if (!target->is_known) {
            meet_target(&renderer->gl, target);
        }
        float stretch = fmaxf(target->viewport[2] / list->resolution[0],
                              target->viewport[3] / list->resolution[1]);
        if (target->takes_points && draw->widest * stretch <= WIDEST_POINT) {
            return FLWK_FIT_POINT;
        }
    }
    return fit->octagon.vertex_array && draw->count <= MOST_OCTAGONS &&
                   draw->widest >= NARROWEST_OCTAGON
               ? FLWK_FIT_OUTLINE
               : FLWK_FIT_NONE;
}

int flwk_gl_use_fit(const flwk_gl *renderer, const flwk_draw_list *list, const flwk_gl_block *block,
                    flwk_fit fit, const flwk_point_target *target) {
    const flwk_gl_api *gl = &renderer->gl;
    const flwk_gl_fit *made = &block->fit;
    if (fit == FLWK_FIT_POINT) {
        gl->UseProgram(made->point_program);
        gl->BindVertexArray(made->no_vertices);
        gl->Uniform4fv(made->of_points.viewport, 1, target->viewport);
        gl->Uniform4fv(made->of_points.outlines, 1, (float[4]){made->outlines.radius});
        return made->of_points.run;
    }
    if (made->octagon.vertex_array) {
        float width = fit == FLWK_FIT_OUTLINE ? list->resolution[0] : 0;
        gl->Uniform4fv(made->of_octagons.viewport, 1, (float[]){0, 0, width, list->resolution[1]});
    }
    if (fit == FLWK_FIT_OUTLINE) {
        gl->BindVertexArray(made->octagon.vertex_array);
        gl->Uniform4fv(made->of_octagons.outlines, 2 * FLWK_OUTLINE_SLICES,
                       (const float *)made->outlines.slices);
    }
    return block->run_location;
}
