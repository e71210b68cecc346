#include "shader/edges.h"

/* Where an edge pixel's centre lies outside its quad, a place that is inside stands in. Using that
 * place everywhere would bend the slopes along the diagonal, and show it as a seam. */
static const char inside_glsl[] =
    "vec2 flwk_inside(vec2 uv, float low, float high) {\n"
    "    return min(uv.x, uv.y) >= low && max(uv.x, uv.y) < high ? uv : flwk_covered_uv;\n"
    "}\n\n";

/* flwk_cut keeps the share of a pixel whose alpha is a half or more. An alpha that jumps between 0
 * and 1, as pixel art's does, keeps all or nothing.
 *
 * flwk_gather serves colours past 1, whose soft edge would be clipped to a hard one. It moves the
 * same light into fewer samples, which are clipped one by one. */
static const char masks_glsl[] =
    "#ifdef FLWK_SAMPLES\n"
    "bool flwk_cut(float alpha) {\n"
    "    float slope = max(max(abs(dFdx(alpha)), abs(dFdy(alpha))), 1e-6);\n"
    "    float share = alpha == 0.5 && slope < 1e-5 ? 1.0 : (alpha - 0.5) / slope + 0.5;\n"
    "    int kept = int(clamp(share, 0.0, 1.0) * float(gl_NumSamples) + 0.5);\n"
    "    gl_SampleMask[0] = (1 << kept) - 1;\n"
    "    return kept == 0;\n"
    "}\n\n"
    "float flwk_gather(vec3 color, float alpha) {\n"
    "    float within = clamp(alpha + fwidth(alpha), 1e-6, 1.0), count = float(gl_NumSamples);\n"
    "    if (max(color.r, max(color.g, color.b)) * within <= 1.0) return alpha;\n"
    "    float kept = max(ceil(alpha / within * count), 1.0);\n"
    "    gl_SampleMask[0] = (1 << int(kept)) - 1;\n"
    "    return alpha * count / kept;\n"
    "}\n"
    "#else\n"
    "#define flwk_cut(alpha) ((alpha) < 0.5)\n"
    "#define flwk_gather(color, alpha) (alpha)\n"
    "#endif\n\n";

flwk_edges flwk_begin_edges(flwk_unit *vertex, flwk_unit *fragment, flwk_sampling sampling) {
    static const char *const names[] = {"flwk_inside", "flwk_covered_uv", "flwk_cut", "flwk_gather",
                                        "FLWK_SAMPLES"};
    flwk_printer *printer = fragment->printer;
    for (size_t i = 0; sampling != FLWK_SAMPLING_PLAIN && i < FLWK_COUNT(names); i++) {
        flwk_claim_global(printer, names[i]);
    }
    return (flwk_edges){vertex, fragment, .sampling = sampling};
}

const char *flwk_edges_qualifier(const flwk_edges *edges) {
    return edges->sampling == FLWK_SAMPLING_EVERY_SAMPLE ? "FLWK_SAMPLES " : "";
}

const char *flwk_edges_varying(flwk_edges *edges, const flwk_node *node, const char *name) {
    if (edges->sampling != FLWK_SAMPLING_EDGES || node->op != FLWK_OP_INPUT ||
        node->input != FLWK_INPUT_MESH_UV) {
        return name;
    }
    if (!edges->reads_uv) {
        edges->reads_uv = true;
        flwk_text_add(&edges->vertex->declarations, "centroid out vec2 flwk_covered_uv;\n");
        flwk_text_add(&edges->fragment->declarations, "centroid in vec2 flwk_covered_uv;\n");
        flwk_text_add(&edges->fragment->functions, inside_glsl);
    }
    /* As fractions, which no locale spells differently. */
    return flwk_arena_format(
        edges->fragment->printer->arena, "flwk_inside(%s, %.0f.0 / 4096.0, %.0f.0 / 4096.0)", name,
        floor(fmax(node->range[0].low, -1e9) * 4096), ceil(fmin(node->range[0].high, 1e9) * 4096));
}

static const char *call_mask(flwk_edges *edges, flwk_body *body, const char *type,
                             const char *wanted, const char *call) {
    if (!edges->masks_samples) {
        edges->masks_samples = true;
        flwk_text_add(&edges->fragment->functions, masks_glsl);
    }
    return flwk_declare(body, &body->statements, type, wanted, call);
}

static bool is_cut(const flwk_node *node) {
    return node->op == FLWK_OP_LESS && node->rate == FLWK_RATE_PIXEL &&
           flwk_equals(node->operands[1], 0.5);
}

/* An opaque block hides a pixel whose alpha is under a half, or whose face is turned away. */
static const char *print_hidden(flwk_edges *edges, flwk_body *body, const flwk_node *hidden) {
    flwk_arena *arena = body->statements.arena;
    if (is_cut(hidden)) {
        const char *alpha = flwk_print(body, hidden->operands[0]);
        return call_mask(edges, body, "bool", "cut",
                         flwk_arena_format(arena, "flwk_cut(%s)", alpha));
    }
    if (hidden->op == FLWK_OP_OR && hidden->rate == FLWK_RATE_PIXEL) {
        const char *either = print_hidden(edges, body, hidden->operands[0]);
        return flwk_arena_format(arena, "(%s) || (%s)", either,
                                 print_hidden(edges, body, hidden->operands[1]));
    }
    return flwk_print(body, hidden);
}

static bool may_clip_an_edge(const flwk_shader_graph *graph) {
    const flwk_range *color = graph->color->range;
    return graph->blend <= FLWK_BLEND_ADD && graph->alpha->rate == FLWK_RATE_PIXEL &&
           fmax(color[0].high, fmax(color[1].high, color[2].high)) > 1;
}

const char *flwk_edges_print_discard(flwk_edges *edges, flwk_body *body,
                                     const flwk_shader_graph *graph, const char *color,
                                     const char *alpha) {
    bool smooths = edges->sampling == FLWK_SAMPLING_EDGES;
    if (smooths && may_clip_an_edge(graph)) {
        alpha = call_mask(
            edges, body, "float", "gathered",
            flwk_arena_format(body->statements.arena, "flwk_gather(%s, %s)", color, alpha));
    }
    if (!flwk_equals(graph->hidden, 0)) {
        const char *hidden =
            smooths ? print_hidden(edges, body, graph->hidden) : flwk_print(body, graph->hidden);
        flwk_text_format(&body->statements, "    if (%s) discard;\n", hidden);
    }
    return alpha;
}

const char *flwk_edges_heading(const flwk_edges *edges, const flwk_unit *unit) {
    bool es = unit->printer->dialect == FLWK_GLSL_ES_300;
    if (edges->sampling == FLWK_SAMPLING_EVERY_SAMPLE) {
        const char *name = es ? "GL_OES_shader_multisample_interpolation" : "GL_ARB_gpu_shader5";
        return flwk_arena_format(unit->printer->arena,
                                 "#ifdef %s\n#extension %s : enable\n#define FLWK_SAMPLES sample\n"
                                 "#else\n#define FLWK_SAMPLES centroid\n#endif\n",
                                 name, name);
    }
    const char *name = es ? "GL_OES_sample_variables" : "GL_ARB_sample_shading";
    return unit == edges->fragment && edges->masks_samples
               ? flwk_arena_format(
                     unit->printer->arena,
                     "#ifdef %s\n#extension %s : enable\n#define FLWK_SAMPLES\n#endif\n", name,
                     name)
               : "";
}

const char *flwk_edges_opening(const flwk_edges *edges, const flwk_unit *unit) {
    return unit == edges->fragment && edges->masks_samples
               ? "#ifdef FLWK_SAMPLES\n    gl_SampleMask[0] = -1;\n#endif\n"
               : "";
}

const char *flwk_edges_closing(const flwk_edges *edges, const flwk_unit *unit) {
    return unit == edges->vertex && edges->reads_uv ? "    flwk_covered_uv = mesh_uv;\n" : "";
}
