/* Lays out a vertex and a fragment shader, and carries values from one to the other. */
#include "base/hash.h"
#include "shader/edges.h"
#include "shader/fitting.h"

#include <string.h>

/* GL promises 15 vectors, and counting every varying as one is safe however they are packed.
 * Members that share shaders take turns in the same vectors: so many flat, and the rest smooth. */
enum { MAX_VARYINGS = 15, SHARED_FLAT_VARYINGS = 7 };

typedef struct varying {
    const flwk_node *node;
    const char *name;
} varying;

typedef FLWK_ARRAY(varying) varyings;

/* One graph in the shaders. */
typedef struct member {
    const flwk_shader_graph *graph;
    flwk_shader_stage vertex, fragment;
    varyings outputs;
} member;

typedef struct layout {
    flwk_printer printer;
    flwk_unit vertex, fragment;
    flwk_edges edges;
    flwk_map attributes;
    const char *shared_varyings[2][MAX_VARYINGS]; /* smooth, then flat */
    member members[FLWK_MAX_MEMBERS];
    int member_count;
} layout;

/* ---- From vertex to pixel ---- */

/* The slower values that pixels read: vertex values, and with `flat` those of the whole item. */
static void find_varyings(flwk_arena *arena, const flwk_node *node, bool flat, flwk_map *seen,
                          varyings *found) {
    if (flwk_is_constant(node) || !flwk_map_add(arena, seen, flwk_hash_pointer(node))) {
        return;
    }
    bool splits_for_free = node->op == FLWK_OP_CONSTRUCT && node->operand_count == 1;
    if (node->rate == FLWK_RATE_PIXEL || splits_for_free) {
        for (int i = 0; i < node->operand_count; i++) {
            find_varyings(arena, node->operands[i], flat, seen, found);
        }
    } else if (flat || node->rate == FLWK_RATE_VERTEX) {
        FLWK_PUSH(arena, *found, (varying){node, NULL});
    }
}

static varyings varyings_of(flwk_arena *arena, const flwk_shader_graph *graph, bool flat) {
    flwk_map seen = {0};
    varyings found = {0};
    find_varyings(arena, graph->color, flat, &seen, &found);
    find_varyings(arena, graph->alpha, flat, &seen, &found);
    find_varyings(arena, graph->hidden, flat, &seen, &found);
    return found;
}

static bool is_flat(const flwk_shader_graph *graph, const flwk_node *node) {
    return node->rate != FLWK_RATE_VERTEX &&
           !(graph->joins_items && node->rate != FLWK_RATE_FRAME && node->type != FLWK_BOOL);
}

/* With too many values to hand on, each pixel loads and computes the flat ones for itself. */
static varyings choose_varyings(layout *l, const flwk_shader_graph *graph) {
    varyings all = varyings_of(l->printer.arena, graph, true);
    size_t flat = 0;
    for (size_t i = 0; i < all.count; i++) {
        flat += is_flat(graph, all.items[i].node);
    }
    bool fit = all.count <= MAX_VARYINGS && (l->member_count == 1 || flat <= SHARED_FLAT_VARYINGS);
    return fit ? all : varyings_of(l->printer.arena, graph, false);
}

static const char *declare_varying(layout *l, bool flat, const char *type, const char *wanted) {
    flwk_printer *printer = &l->printer;
    const char *name =
        flwk_claim_global(printer, flwk_arena_format(printer->arena, "v_%s", wanted));
    const char *qualifier = flat ? "flat " : flwk_edges_qualifier(&l->edges);
    flwk_text_format(&l->vertex.declarations, "%sout %s %s;\n", qualifier, type, name);
    flwk_text_format(&l->fragment.declarations, "%sin %s %s;\n", qualifier, type, name);
    return name;
}

/* `taken` counts the member's smooth and flat varyings so far. */
static const char *name_varying(layout *l, const flwk_node *node, int taken[2]) {
    bool flat = is_flat(l->members[0].graph, node);
    if (l->member_count == 1) {
        const char *wanted = flwk_describe_node(l->printer.arena, node);
        wanted += node->op == FLWK_OP_INPUT && node->rate == FLWK_RATE_VERTEX ? strlen("mesh_") : 0;
        return declare_varying(
            l, flat, node->type == FLWK_BOOL ? "float" : flwk_type_name(node->type), wanted);
    }
    const char **shared = &l->shared_varyings[flat][taken[flat]++];
    *shared = *shared ? *shared : declare_varying(l, flat, "vec4", flat ? "flat" : "smooth");
    return flwk_arena_format(l->printer.arena, "%s.%.*s", *shared, flwk_type_size(node->type),
                             "xyzw");
}

static void declare_attributes(layout *l, const flwk_node *node) {
    if (node->rate < FLWK_RATE_VERTEX ||
        !flwk_map_add(l->printer.arena, &l->attributes, flwk_hash_pointer(node))) {
        return;
    }
    if (node->op == FLWK_OP_INPUT && node->rate == FLWK_RATE_VERTEX) {
        flwk_text_format(&l->vertex.declarations, "layout(location = %d) in %s %s;\n",
                         (int)(node->input - FLWK_INPUT_MESH_POINT), flwk_type_name(node->type),
                         node->name);
    }
    for (int i = 0; i < node->operand_count; i++) {
        declare_attributes(l, node->operands[i]);
    }
}

/* A point has no smooth varyings: its pixels work out their uv. */
static void give_point_uv(member *m) {
    size_t kept = 0;
    for (size_t i = 0; i < m->outputs.count; i++) {
        if (m->outputs.items[i].node == m->graph->sprite.uv) {
            flwk_give(&m->fragment.body, m->outputs.items[i].node, FLWK_POINT_UV);
        } else {
            m->outputs.items[kept++] = m->outputs.items[i];
        }
    }
    m->outputs.count = kept;
}

bool flwk_can_be_a_point(flwk_arena *arena, const flwk_shader_graph *graph) {
    enum { VARYINGS_OF_A_POINT = 2 };
    varyings all = varyings_of(arena, graph, true);
    bool can = graph->sprite.faces_camera && all.count + VARYINGS_OF_A_POINT <= MAX_VARYINGS;
    for (size_t i = 0; i < all.count; i++) {
        can &= is_flat(graph, all.items[i].node) || all.items[i].node == graph->sprite.uv;
    }
    return can;
}

static void begin_member(layout *l, member *m, const flwk_shader_graph *graph) {
    m->graph = graph;
    m->outputs = choose_varyings(l, graph);
    flwk_begin_stage(&m->vertex, &l->vertex, graph);
    flwk_begin_stage(&m->fragment, &l->fragment, graph);
    if (graph->fit == FLWK_FIT_POINT) {
        give_point_uv(m);
    }
    for (size_t i = 0; !graph->fit && i <= m->outputs.count; i++) {
        declare_attributes(l, i ? m->outputs.items[i - 1].node : graph->clip_position);
    }
    int taken[2] = {0};
    for (size_t i = 0; i < m->outputs.count; i++) {
        varying *v = &m->outputs.items[i];
        v->name = name_varying(l, v->node, taken);
        flwk_give(&m->fragment.body, v->node,
                  v->node->type == FLWK_BOOL
                      ? flwk_arena_format(l->printer.arena, "bool(%s)", v->name)
                      : flwk_edges_varying(&l->edges, v->node, v->name));
        flwk_count_uses(&m->vertex.body, v->node);
    }
    flwk_count_uses(&m->vertex.body, graph->clip_position);
    flwk_count_uses(&m->fragment.body, graph->color);
    flwk_count_uses(&m->fragment.body, graph->alpha);
    flwk_count_uses(&m->fragment.body, graph->hidden);
}

/* ---- Statements ---- */

static void print_vertex(member *m) {
    flwk_body *body = &m->vertex.body;
    if (m->graph->fit) {
        flwk_print_fitted_position(body, m->graph);
    } else {
        const char *position = flwk_print(body, m->graph->clip_position);
        flwk_text_format(&body->statements, "    gl_Position = %s;\n", position);
    }
    for (size_t i = 0; i < m->outputs.count; i++) {
        const varying *v = &m->outputs.items[i];
        const char *value = flwk_print(body, v->node);
        flwk_text_format(&body->statements,
                         v->node->type == FLWK_BOOL ? "    %s = float(%s);\n" : "    %s = %s;\n",
                         v->name, value);
    }
}

static void print_fragment(layout *l, member *m, flwk_color_space target) {
    const flwk_shader_graph *graph = m->graph;
    flwk_shader_stage *s = &m->fragment;
    flwk_text *statements = &s->body.statements;
    const char *color = flwk_print(&s->body, graph->color),
               *alpha = flwk_print(&s->body, graph->alpha);
    alpha = flwk_edges_print_discard(&l->edges, &s->body, graph, color, alpha);
    if (target != graph->color_space) {
        bool encodes = target == FLWK_COLOR_SRGB;
        flwk_need_helper(s->body.unit, encodes ? FLWK_HELPER_TO_SRGB : FLWK_HELPER_TO_LINEAR);
        color = flwk_arena_format(statements->arena, "%s(%s)", encodes ? "to_srgb" : "to_linear",
                                  color);
    }
    flwk_text_format(statements, "    frag_color = vec4(%s, %s);\n", color, alpha);
    static const char *const blends[] = {
        [FLWK_BLEND_ALPHA] = "    frag_color.rgb *= frag_color.a;\n",
        [FLWK_BLEND_ADD] =
            "    frag_color = vec4(frag_color.rgb * frag_color.a, 0.0); // light covers nothing\n",
        [FLWK_BLEND_MULTIPLY] =
            "    frag_color.rgb = mix(vec3(1.0), frag_color.rgb, frag_color.a);\n"
            "    frag_color.a = max(1.0 - dot(frag_color.rgb, vec3(1.0 / 3.0)), 0.0); // shade "
            "covers\n",
        [FLWK_BLEND_OPAQUE] = "",
    };
    flwk_text_add(statements, blends[graph->blend]);
    flwk_text_add(statements, flwk_fit_closing(graph));
}

/* ---- Whole shaders ---- */

static const char *find_item(layout *l) {
    const flwk_shader_graph *graph = l->members[0].graph;
    flwk_arena *arena = l->printer.arena;
    flwk_need_helper(&l->vertex, FLWK_HELPER_TEXEL_AT);
    flwk_text_add(&l->vertex.declarations, "uniform highp isampler2D items;\nuniform ivec2 run;\n");
    const char *number = graph->fit ? flwk_fit_item_number(arena, graph)
                         : graph->repeats == 1
                             ? "gl_InstanceID"
                             : flwk_arena_format(arena, "gl_InstanceID * %d + gl_VertexID / %d",
                                                 graph->repeats, graph->vertex_count);
    if (graph->joins_items) {
        return flwk_arena_format(
            arena,
            "    // A quad joins two particles, and each of its ends belongs to one.\n"
            "    int number = run.x + %s;\n"
            "    ivec2 newer = texelFetch(items, texel_at(number), 0).xy;\n"
            "    ivec2 older = newer.y < 0 ? newer : texelFetch(items, texel_at(number + 1), "
            "0).xy;\n"
            "    ivec2 item = gl_VertexID %% 2 == 0 ? newer : older;\n"
            "    if (older.y < 0) {\n"
            "        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);\n"
            "        return;\n"
            "    }\n",
            number);
    }
    return flwk_arena_format(
        arena,
        "    // Where this particle's birth values lie, and its instance's frame values.\n"
        "    int number = %s;\n"
        "    ivec2 item = ivec2(run.x + number * %d, run.y);\n"
        "    if (run.y < 0) item = texelFetch(items, texel_at(run.x + number), 0).xy;\n",
        number, flwk_texels_for(flwk_nodes_size(&graph->birth_values)));
}

static void add_members(const layout *l, bool of_vertex, flwk_text *text) {
    bool several = l->member_count > 1;
    if (several) {
        flwk_text_format(text, "    int member = item.y >> %d;\n    item.y -= member << %d;\n",
                         FLWK_MEMBER_SHIFT, FLWK_MEMBER_SHIFT);
    }
    for (int i = 0; i < l->member_count; i++) {
        const flwk_shader_stage *s = of_vertex ? &l->members[i].vertex : &l->members[i].fragment;
        if (several) {
            flwk_text_format(text, "    %sif (member == %d) {\n", i ? "else " : "", i);
        }
        flwk_text_format(text, "%s%s%s%s", flwk_text_string(&s->loads), s->loads.length ? "\n" : "",
                         flwk_text_string(&s->body.statements), several ? "    }\n" : "");
    }
}

static const char *finish(layout *l, const char *name, const flwk_unit *unit, const char *opening) {
    bool es = l->printer.dialect == FLWK_GLSL_ES_300, of_vertex = unit == &l->vertex;
    flwk_text text = {.arena = l->printer.arena};
    flwk_text_add(&text, es ? "#version 300 es\n" : "#version 330 core\n");
    flwk_text_add(&text, flwk_edges_heading(&l->edges, unit));
    flwk_print_comment(&text, "",
                       flwk_arena_format(text.arena, "The %s shader of %s.",
                                         of_vertex ? "vertex" : "fragment", name));
    flwk_text_add(&text,
                  es ? "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
                     : "");
    flwk_text_format(&text, "\n%s\n%svoid main() {\n%s", flwk_text_string(&unit->declarations),
                     flwk_text_string(&unit->functions), opening);
    flwk_text_add(&text, of_vertex ? "" : flwk_fit_opening(l->members[0].graph));
    flwk_text_add(&text, flwk_edges_opening(&l->edges, unit));
    add_members(l, of_vertex, &text);
    flwk_text_add(&text, flwk_edges_closing(&l->edges, unit));
    flwk_text_add(&text, "}\n");
    return flwk_text_string(&text);
}

flwk_shaders flwk_print_shaders(flwk_arena *arena, const flwk_shader_graph *graph,
                                flwk_dialect dialect, flwk_color_space target) {
    layout *l = FLWK_NEW(arena, layout);
    l->printer =
        (flwk_printer){.arena = arena, .dialect = dialect, .patches_masks = graph->patches_masks};
    l->printer.tunable = (graph->members ? graph->members[0] : graph)->tunable;
    l->vertex = l->fragment = (flwk_unit){
        .printer = &l->printer, .declarations = {.arena = arena}, .functions = {.arena = arena}};
    l->edges = flwk_begin_edges(&l->vertex, &l->fragment, graph->sampling);
    flwk_begin_fit(&l->vertex, &l->fragment, graph);
    l->member_count = graph->members ? graph->member_count : 1;
    for (int i = 0; i < l->member_count; i++) {
        begin_member(l, &l->members[i], graph->members ? graph->members[i] : graph);
    }
    for (int i = 0; i < l->member_count; i++) {
        /* Vertices first, so that an edit to pixels moves none of their tuned numbers. */
        print_vertex(&l->members[i]);
        print_fragment(l, &l->members[i], target);
    }
    flwk_text_add(&l->fragment.declarations, "out vec4 frag_color;\n");
    flwk_declare_tuned(&l->vertex, &l->fragment);

    bool pixel_needs_item = l->member_count > 1 || l->members[0].fragment.loads.length > 0;
    const char *opening =
        pixel_needs_item || l->members[0].vertex.loads.length > 0 ? find_item(l) : "";
    if (pixel_needs_item) {
        flwk_text_add(&l->vertex.declarations, "flat out ivec2 item_of_pixel;\n");
        flwk_text_add(&l->fragment.declarations, "flat in ivec2 item_of_pixel;\n");
        opening = flwk_arena_format(arena, "%s    item_of_pixel = item;\n", opening);
    }
    l->printer.shaders.vertex = finish(l, graph->name, &l->vertex, opening);
    l->printer.shaders.fragment = finish(
        l, graph->name, &l->fragment, pixel_needs_item ? "    ivec2 item = item_of_pixel;\n" : "");
    return l->printer.shaders;
}
