#include "shader/fitting.h"

#include "base/hash.h"
#include "shader/outlines.h"

/* Both fits first find the quad on the screen: from its corner at uv 0, along u and along v. */
static const char common_glsl[] =
    "uniform vec4 flwk_viewport, flwk_outlines[16];\n"
    "const vec3 mesh_normal = vec3(0.0, 0.0, 1.0);\n"
    "const vec4 mesh_tangent = vec4(1.0, 0.0, 0.0, 1.0), mesh_color = vec4(1.0);\n"
    "vec2 flwk_pixel(vec4 clip) { return (clip.xy / clip.w * 0.5 + 0.5) * flwk_viewport.zw; }\n";

_Static_assert(FLWK_OUTLINE_SLICES == 8, "flwk_outlines spells the count out");

/* The outline grows by the reach of a pixel's samples, and to the whole quad for a sprite that is
 * too small for it. In perspective the far end is smaller, by the square of its depth at worst. */
static const char outline_glsl[] =
    "vec2 flwk_corner(vec4 at[3], int slice, float least_side) {\n"
    "    vec2 u = flwk_pixel(at[1]) - flwk_pixel(at[0]), v = flwk_pixel(at[2]) - "
    "flwk_pixel(at[0]);\n"
    "    float near = min(at[0].w, min(at[1].w, at[2].w));\n"
    "    float far = max(max(at[0].w, at[1].w + at[2].w - at[0].w), max(at[1].w, at[2].w));\n"
    "    float side = abs(u.x * v.y - u.y * v.x) / max(length(u), length(v)) * near * near / "
    "(far * far);\n"
    "    float margin = near > 0.0 && side > max(least_side, 2.0) ? 0.75 / side : 2.0;\n"
    "    int quarter = gl_VertexID >> 1 & 3;\n"
    "    vec4 sides = min(flwk_outlines[2 * slice] + margin, 0.5);\n"
    "    if (sides.x + sides.z < 0.0) return vec2(0.5);\n"
    "    vec2 p = vec2(sides[quarter], sides[(quarter + 1) & 3]);\n"
    "    float cut = max(p.x + p.y - flwk_outlines[2 * slice + 1][quarter] - 1.42 * margin, 0.0);\n"
    "    p -= (gl_VertexID & 1) == 0 ? vec2(0.0, cut) : vec2(cut, 0.0);\n"
    "    p = (quarter & 1) == 0 ? p : vec2(-p.y, p.x);\n"
    "    return (quarter < 2 ? p : -p) * vec2(1.0, -1.0) + 0.5;\n"
    "}\n\n";

/* Drivers round a point's size in their own ways, drop it when its middle leaves the view, and let
 * it spill past the viewport. So it is a square of whole pixels, held inside. The nudge settles
 * pixel centres that lie on an edge as a triangle does. */
static const char point_glsl[] =
    "vec4 flwk_point(vec4 at[3]) {\n"
    "    vec2 first = flwk_pixel(at[0]), u = flwk_pixel(at[1]) - first, v = flwk_pixel(at[2]) - "
    "first;\n"
    "    float area = u.x * v.y - u.y * v.x;\n"
    "    flwk_to_uv = vec4(v.y, -u.y, -v.x, u.x) / area;\n"
    "    first -= 1.0 / 512.0;\n"
    "    flwk_origin = first + flwk_viewport.xy;\n"
    "    vec2 middle = first + 0.5 * (u + v);\n"
    "    vec2 reach = min(0.5 * (abs(u) + abs(v)), flwk_outlines[0].x * sqrt(u * u + v * v));\n"
    "    vec2 low = max(ceil(middle - reach - 0.5), 0.0);\n"
    "    vec2 span = min(floor(middle + reach + 0.5), flwk_viewport.zw) - low;\n"
    "    float size = max(max(span.x, span.y), 1.0);\n"
    "    gl_PointSize = size;\n"
    "    vec2 centre = (min(low, flwk_viewport.zw - size) + 0.5 * size) / flwk_viewport.zw;\n"
    "    bool shows = min(span.x, span.y) > 0.0 && abs(area) > 1e-12;\n"
    "    return shows ? vec4((centre * 2.0 - 1.0) * at[0].w, at[0].zw) : vec4(2.0, 2.0, 2.0, "
    "1.0);\n"
    "}\n\n";

void flwk_begin_fit(flwk_unit *vertex, flwk_unit *fragment, const flwk_shader_graph *graph) {
    static const char *const names[] = {"flwk_viewport", "flwk_outlines", "flwk_pixel",
                                        "flwk_corner",   "flwk_point",    "flwk_to_uv",
                                        "flwk_origin",   "flwk_at",       FLWK_POINT_UV};
    if (!graph->fit) {
        return;
    }
    flwk_printer *printer = vertex->printer;
    for (size_t i = 0; i < FLWK_COUNT(names); i++) {
        flwk_claim_global(printer, names[i]);
    }
    flwk_text_add(&vertex->declarations, common_glsl);
    flwk_text_add(&vertex->functions, graph->fit == FLWK_FIT_POINT ? point_glsl : outline_glsl);
    if (graph->fit == FLWK_FIT_POINT) {
        flwk_text_add(&vertex->declarations,
                      "flat out vec4 flwk_to_uv;\nflat out vec2 flwk_origin;\n");
        flwk_text_add(&fragment->declarations,
                      "flat in vec4 flwk_to_uv;\nflat in vec2 flwk_origin;\n");
    }
}

const char *flwk_fit_item_number(flwk_arena *arena, const flwk_shader_graph *graph) {
    return graph->fit == FLWK_FIT_POINT
               ? "gl_VertexID"
               : flwk_arena_format(
                     arena, "gl_InstanceID * %d + (gl_VertexID >> (flwk_viewport.z > 0.0 ? 3 : 2))",
                     graph->repeats);
}

/* Gives a variable to what all corners share, so that it is worked out once. */
static void print_shared(flwk_body *body, const flwk_node *node, flwk_map *seen) {
    flwk_arena *arena = body->statements.arena;
    if (node->rate < FLWK_RATE_PARTICLE || !flwk_map_add(arena, seen, flwk_hash_pointer(node))) {
        return;
    }
    if (node->rate == FLWK_RATE_PARTICLE) {
        const char *value = flwk_print(body, node);
        flwk_give(
            body, node,
            flwk_declare(body, &body->statements, flwk_type_name(node->type), "common", value));
    }
    for (int i = 0; node->rate > FLWK_RATE_PARTICLE && i < node->operand_count; i++) {
        print_shared(body, node->operands[i], seen);
    }
}

static const char *print_slice(flwk_body *body, const flwk_outlines *outlines) {
    if (!outlines->clock) {
        return "0";
    }
    flwk_count_uses(body, outlines->clock);
    flwk_text text = {.arena = body->statements.arena};
    flwk_text_format(&text, "int(clamp((%s) * ", flwk_print(body, outlines->clock));
    flwk_print_number(&text, FLWK_OUTLINE_SLICES / outlines->span);
    flwk_text_format(&text, ", 0.0, %d.0))", FLWK_OUTLINE_SLICES - 1);
    return flwk_text_string(&text);
}

static void define_attributes(flwk_text *text, const char *uv) {
    flwk_text_format(text,
                     "    vec2 mesh_uv = %s;\n"
                     "    vec3 mesh_point = vec3(mesh_uv.x - 0.5, 0.5 - mesh_uv.y, 0.0);\n",
                     uv);
}

void flwk_print_fitted_position(flwk_body *body, const flwk_shader_graph *graph) {
    static const char *const corners[] = {"vec2(0.0)", "vec2(1.0, 0.0)", "vec2(0.0, 1.0)"};
    flwk_text *text = &body->statements;
    bool is_point = graph->fit == FLWK_FIT_POINT;
    print_shared(body, graph->clip_position, &(flwk_map){0});
    const char *slice = is_point ? NULL : print_slice(body, graph->outlines);

    /* The statements for one vertex are set aside, to be repeated for each corner. */
    flwk_text before = *text;
    *text = (flwk_text){.arena = before.arena};
    const char *clip = flwk_print(body, graph->clip_position), *placing = flwk_text_string(text);
    *text = before;

    flwk_text_add(text, "    vec4 flwk_at[3];\n");
    flwk_text_add(text, is_point
                            ? ""
                            : "    vec2 flwk_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);\n"
                              "    if (flwk_viewport.z > 0.0) {\n");
    for (int i = 0; i < 3; i++) {
        flwk_text_add(text, "    {\n");
        define_attributes(text, corners[i]);
        flwk_text_format(text, "%s    flwk_at[%d] = %s;\n    }\n", placing, i, clip);
    }
    if (is_point) {
        flwk_text_add(text, "    gl_Position = flwk_point(flwk_at);\n");
        return;
    }
    flwk_text_format(text, "    flwk_uv = flwk_corner(flwk_at, %s, %d.0);\n    }\n", slice,
                     graph->outlines->least_side);
    define_attributes(text, "flwk_uv");
    flwk_text_format(text, "%s    gl_Position = %s;\n", placing, clip);
}

const char *flwk_fit_opening(const flwk_shader_graph *graph) {
    return graph->fit == FLWK_FIT_POINT
               ? "    vec2 flwk_uv = mat2(flwk_to_uv) * (gl_FragCoord.xy - flwk_origin);\n"
               : "";
}

/* Last, so that slopes are taken while all neighbours run. */
const char *flwk_fit_closing(const flwk_shader_graph *graph) {
    return graph->fit == FLWK_FIT_POINT
               ? "    if (max(abs(flwk_uv.x - 0.5), abs(flwk_uv.y - 0.5)) > 0.5) discard;\n"
               : "";
}
