/* Lays out a block's vertex and fragment shaders, and carries values from one to the other. */
#include "base/hash.h"
#include "shader/printer.h"

#include <string.h>

/* GL promises 15 vectors, and counting every varying as one is safe however they are packed. */
enum { MAX_VARYINGS = 15 };

/* Where a stored value lies. */
typedef struct address {
    bool of_birth;
    int offset;
} address;

typedef struct stage {
    const flwk_shader_graph *graph;
    flwk_unit unit;
    flwk_body body;
    flwk_text loads;
    flwk_map addresses, texels;
} stage;

typedef struct varying {
    const flwk_node *node;
    const char *name;
} varying;

typedef FLWK_ARRAY(varying) varyings;

static uint64_t key_of(const flwk_node *node) {
    return flwk_hash_add(0, (uint64_t)node->id);
}

static const char *load_texel(stage *s, bool of_birth, int texel) {
    static const char *const textures[] = {"frames", "births"};
    flwk_arena *arena = s->loads.arena;
    uint64_t key = flwk_hash_add(of_birth, 2 * (uint64_t)texel);
    const char *name = flwk_map_get(&s->texels, key);
    if (name) {
        return name;
    }
    flwk_need_helper(&s->unit, FLWK_HELPER_TEXEL_AT);
    if (flwk_first_need(&s->unit, &textures[of_birth])) {
        flwk_text_format(&s->unit.declarations, "uniform sampler2D %s;\n", textures[of_birth]);
    }
    const char *read = flwk_arena_format(arena, "texelFetch(%s, texel_at(item.%c + %d), 0)",
                                         textures[of_birth], of_birth ? 'x' : 'y', texel);
    name =
        flwk_declare(&s->body, &s->loads, "vec4",
                     flwk_arena_format(arena, "%s%d", of_birth ? "birth" : "frame", texel), read);
    flwk_map_put(arena, &s->texels, key, name);
    return name;
}

static const char *load_value(flwk_body *body, const flwk_node *node) {
    stage *s = body->user;
    flwk_arena *arena = s->loads.arena;
    const address *at = flwk_map_get(&s->addresses, key_of(node));
    const char *type = flwk_type_name(node->type), *letters = "xyzw";
    int size = flwk_type_size(node->type), first = at->offset % 4;
    const char *value = load_texel(s, at->of_birth, at->offset / 4);
    if (first + size > 4) {
        const char *next = load_texel(s, at->of_birth, at->offset / 4 + 1);
        value = flwk_arena_format(arena, "%s(%s.%s, %s.%.*s)", type, value, letters + first, next,
                                  first + size - 4, letters);
    } else if (size < 4) {
        value = flwk_arena_format(arena, "%s.%.*s%s", value, size, letters + first,
                                  node->type == FLWK_BOOL ? " != 0.0" : "");
    }
    const char *name = flwk_describe_node(arena, node);
    if (node->op == FLWK_OP_INPUT && at->of_birth && node->input != FLWK_INPUT_INDEX) {
        name = flwk_arena_format(arena, "birth_%s", name);
    }
    return flwk_declare(body, &s->loads, type, name, value);
}

static void give_stored(stage *s, const flwk_nodes *values, bool of_birth) {
    address at = {of_birth, 0};
    for (size_t i = 0; i < values->count; i++) {
        flwk_give(&s->body, values->items[i], NULL);
        flwk_map_put(s->loads.arena, &s->addresses, key_of(values->items[i]),
                     flwk_arena_copy(s->loads.arena, &at, sizeof at));
        at.offset += flwk_type_size(values->items[i]->type);
    }
}

static void begin_stage(stage *s, flwk_printer *printer, const flwk_shader_graph *graph) {
    flwk_text empty = {.arena = printer->arena};
    *s = (stage){.graph = graph,
                 .unit = {.printer = printer, .declarations = empty, .functions = empty},
                 .loads = empty};
    s->body = flwk_begin_body(&s->unit);
    s->body.supply = load_value;
    s->body.user = s;
    give_stored(s, &graph->birth_values, true);
    give_stored(s, &graph->frame_values, false);
}

static const char *finish_stage(stage *s, const char *kind, const char *opening) {
    bool es = s->unit.printer->dialect == FLWK_GLSL_ES_300;
    flwk_text text = {.arena = s->loads.arena};
    flwk_text_add(&text, es ? "#version 300 es\n" : "#version 330 core\n");
    flwk_print_comment(&text, "",
                       flwk_arena_format(text.arena, "The %s shader of %s.", kind, s->graph->name));
    flwk_text_add(&text,
                  es ? "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
                     : "");
    flwk_text_format(&text, "\n%s\n%svoid main() {\n%s%s%s%s}\n",
                     flwk_text_string(&s->unit.declarations), flwk_text_string(&s->unit.functions),
                     s->loads.length ? opening : "", flwk_text_string(&s->loads),
                     s->loads.length ? "\n" : "", flwk_text_string(&s->body.statements));
    return flwk_text_string(&text);
}

/* ---- From vertex to pixel ---- */

/* The slower values that pixels read: vertex values, and with `flat` those of the whole item. */
static void find_varyings(flwk_arena *arena, const flwk_node *node, bool flat, flwk_map *seen,
                          varyings *found) {
    if (flwk_is_constant(node) || flwk_map_get(seen, key_of(node))) {
        return;
    }
    flwk_map_put(arena, seen, key_of(node), node);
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

static void declare_varying(stage *vertex, stage *fragment, varying *v) {
    flwk_printer *printer = vertex->unit.printer;
    const char *wanted = flwk_describe_node(printer->arena, v->node);
    wanted +=
        v->node->op == FLWK_OP_INPUT && v->node->rate == FLWK_RATE_VERTEX ? strlen("mesh_") : 0;
    v->name = flwk_claim_name(printer->arena, &printer->taken, &printer->taken,
                              flwk_arena_format(printer->arena, "v_%s", wanted));

    bool is_bool = v->node->type == FLWK_BOOL;
    const char *flat = v->node->rate == FLWK_RATE_VERTEX ? "" : "flat ";
    const char *type = is_bool ? "float" : flwk_type_name(v->node->type);
    flwk_text_format(&vertex->unit.declarations, "%sout %s %s;\n", flat, type, v->name);
    flwk_text_format(&fragment->unit.declarations, "%sin %s %s;\n", flat, type, v->name);
    flwk_give(&fragment->body, v->node,
              is_bool ? flwk_arena_format(printer->arena, "bool(%s)", v->name) : v->name);
    flwk_count_uses(&vertex->body, v->node);
}

/* ---- The two shaders ---- */

static void declare_attributes(stage *s, const flwk_node *node, flwk_map *seen) {
    if (node->rate < FLWK_RATE_VERTEX || flwk_map_get(seen, key_of(node))) {
        return;
    }
    flwk_map_put(s->loads.arena, seen, key_of(node), node);
    if (node->op == FLWK_OP_INPUT && node->rate == FLWK_RATE_VERTEX) {
        flwk_text_format(&s->unit.declarations, "layout(location = %d) in %s %s;\n",
                         (int)(node->input - FLWK_INPUT_MESH_POINT), flwk_type_name(node->type),
                         node->name);
    }
    for (int i = 0; i < node->operand_count; i++) {
        declare_attributes(s, node->operands[i], seen);
    }
}

static const char *find_item(stage *s) {
    const flwk_shader_graph *graph = s->graph;
    flwk_arena *arena = s->loads.arena;
    flwk_need_helper(&s->unit, FLWK_HELPER_TEXEL_AT);
    flwk_text_add(&s->unit.declarations, "uniform highp isampler2D items;\nuniform ivec2 run;\n");
    const char *number = graph->repeats == 1
                             ? "gl_InstanceID"
                             : flwk_arena_format(arena, "gl_InstanceID * %d + gl_VertexID / %d",
                                                 graph->repeats, graph->vertex_count);
    return flwk_arena_format(
        arena,
        "    // Where this particle's birth values lie, and its instance's frame values.\n"
        "    int number = %s;\n"
        "    ivec2 item = ivec2(run.x + number * %d, run.y);\n"
        "    if (run.y < 0) item = texelFetch(items, texel_at(run.x + number), 0).xy;\n",
        number, flwk_texels_for(flwk_nodes_size(&graph->birth_values)));
}

static const char *print_vertex(stage *s, const varyings *outputs, bool hands_on_item) {
    flwk_text *statements = &s->body.statements;
    const char *position = flwk_print(&s->body, s->graph->clip_position);
    flwk_text_format(statements, "    gl_Position = %s;\n", position);
    for (size_t i = 0; i < outputs->count; i++) {
        const varying *v = &outputs->items[i];
        const char *value = flwk_print(&s->body, v->node);
        flwk_text_format(statements,
                         v->node->type == FLWK_BOOL ? "    %s = float(%s);\n" : "    %s = %s;\n",
                         v->name, value);
    }
    if (hands_on_item) {
        flwk_text_add(&s->unit.declarations, "flat out ivec2 item_of_pixel;\n");
        flwk_text_add(&s->loads, "    item_of_pixel = item;\n");
    }
    return finish_stage(s, "vertex", s->loads.length ? find_item(s) : "");
}

static const char *print_fragment(stage *s, flwk_color_space target) {
    const flwk_shader_graph *graph = s->graph;
    flwk_text *statements = &s->body.statements;
    const char *color = flwk_print(&s->body, graph->color),
               *alpha = flwk_print(&s->body, graph->alpha);
    if (!flwk_equals(graph->hidden, 0)) {
        const char *hidden = flwk_print(&s->body, graph->hidden);
        flwk_text_format(statements, "    if (%s) discard;\n", hidden);
    }
    if (target != graph->color_space) {
        bool encodes = target == FLWK_COLOR_SRGB;
        flwk_need_helper(&s->unit, encodes ? FLWK_HELPER_TO_SRGB : FLWK_HELPER_TO_LINEAR);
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
    flwk_text_add(&s->unit.declarations, "out vec4 frag_color;\n");
    flwk_text_add(&s->unit.declarations, s->loads.length ? "flat in ivec2 item_of_pixel;\n" : "");
    return finish_stage(s, "fragment", "    ivec2 item = item_of_pixel;\n");
}

flwk_shaders flwk_print_shaders(flwk_arena *arena, const flwk_shader_graph *graph,
                                flwk_dialect dialect, flwk_color_space target) {
    flwk_printer printer = {.arena = arena, .dialect = dialect};
    stage vertex, fragment;
    begin_stage(&vertex, &printer, graph);
    begin_stage(&fragment, &printer, graph);

    /* With too many values to hand on, each pixel loads and computes them for itself. */
    varyings outputs = varyings_of(arena, graph, true);
    if (outputs.count > MAX_VARYINGS) {
        outputs = varyings_of(arena, graph, false);
    }
    flwk_map seen = {0};
    declare_attributes(&vertex, graph->clip_position, &seen);
    for (size_t i = 0; i < outputs.count; i++) {
        declare_attributes(&vertex, outputs.items[i].node, &seen);
    }
    for (size_t i = 0; i < outputs.count; i++) {
        declare_varying(&vertex, &fragment, &outputs.items[i]);
    }
    flwk_count_uses(&vertex.body, graph->clip_position);
    flwk_count_uses(&fragment.body, graph->color);
    flwk_count_uses(&fragment.body, graph->alpha);
    flwk_count_uses(&fragment.body, graph->hidden);

    printer.shaders.fragment = print_fragment(&fragment, target);
    printer.shaders.vertex = print_vertex(&vertex, &outputs, fragment.loads.length > 0);
    return printer.shaders;
}
