/* Godot 3 and 4: a spatial shader, or a canvas_item one for layers and 2D. */
#include "export/page.h"

#include <string.h>

static bool is_godot4(const flwk_exporter *x) {
    return x->engine->language == FLWK_LANGUAGE_GODOT4;
}

/* ---- Particles ---- */

/* Godot's own particles keep their phase in y, and their animation offset in z. */
static void wire(flwk_exporter *x) {
    flwk_symbols streams = flwk_used_symbols(x, FLWK_SYMBOL_STREAM);
    char free_letters[] = "xwyz";
    for (size_t i = 0; i < streams.count; i++) {
        flwk_symbol *stream = streams.items[i];
        if (stream->role == FLWK_STREAM_PROGRESS || stream->role == FLWK_STREAM_RANDOM) {
            char *letter = strchr(free_letters, stream->role == FLWK_STREAM_PROGRESS ? 'y' : 'z');
            stream->spelling = flwk_arena_format(x->arena, "INSTANCE_CUSTOM.%c", *letter);
            memmove(letter, letter + 1, strlen(letter));
        }
    }
    const char *next = free_letters;
    for (size_t i = 0; i < streams.count; i++) {
        flwk_symbol *stream = streams.items[i];
        size_t size = (size_t)stream->node->type;
        if (stream->role == FLWK_STREAM_CUSTOM && size <= strlen(next)) {
            stream->spelling = flwk_arena_format(x->arena, "INSTANCE_CUSTOM.%.*s", (int)size, next);
            next += size;
        } else if (!stream->spelling) {
            flwk_share_stream(x, stream);
        }
    }
}

static void explain_streams(flwk_exporter *x, flwk_text *text) {
    static const char *const sources[] = {[FLWK_STREAM_CUSTOM] = "set it yourself",
                                          [FLWK_STREAM_PROGRESS] = "Godot's particles fill it",
                                          [FLWK_STREAM_RANDOM] =
                                              "give Animation > Offset a random range from 0 to 1"};
    flwk_symbols streams = flwk_used_symbols(x, FLWK_SYMBOL_STREAM);
    bool has_custom = false;
    flwk_text_add(text,
                  streams.count ? "//\n// Each particle's values come in INSTANCE_CUSTOM:\n" : "");
    for (size_t i = 0; i < streams.count; i++) {
        const flwk_symbol *stream = streams.items[i];
        flwk_add_comment(x, text, "",
                         flwk_arena_format(x->arena, "  %-4s %s: %s", strchr(stream->spelling, '.'),
                                           stream->name, sources[stream->role]));
        has_custom |= stream->role == FLWK_STREAM_CUSTOM;
    }
    flwk_text_add(text, has_custom ? "// Set yours as CUSTOM in a particles shader, or with "
                                     "MultiMesh.set_instance_custom_data().\n"
                                   : "");
}

/* ---- Declarations ---- */

static void add_uniforms(flwk_exporter *x, flwk_text *text) {
    flwk_symbols uniforms = flwk_used_symbols(x, FLWK_SYMBOL_UNIFORM);
    for (size_t i = 0; i < uniforms.count; i++) {
        const flwk_symbol *uniform = uniforms.items[i];
        flwk_describe_uniform(x, text, uniform, true);
        flwk_text_format(text, "uniform %s %s", flwk_type_name(uniform->node->type),
                         uniform->spelling);
        if (uniform->is_color) {
            flwk_text_add(text, is_godot4(x) ? " : source_color" : " : hint_color");
        } else if (flwk_has_range(uniform)) {
            flwk_text_format(text, " : hint_range(%s, %s)",
                             flwk_spell_number(x, uniform->range->low[0]),
                             flwk_spell_number(x, uniform->range->high[0]));
        }
        flwk_text_format(text, " = %s;\n",
                         flwk_express_constant(x, flwk_shown_default(x, uniform)));
    }
    flwk_end_paragraph(text);
}

static void add_textures(flwk_exporter *x, flwk_text *text) {
    flwk_symbols textures = flwk_used_symbols(x, FLWK_SYMBOL_TEXTURE);
    if (textures.count > 0) {
        flwk_text_add(text, is_godot4(x)
                                ? "// Import these as Lossless, with Detect 3D off, and data with "
                                  "Fix Alpha Border off.\n"
                                : "// Import these as Lossless, with these flags and Detect 3D "
                                  "off, and data with Fix Alpha\n// Border off.\n");
    }
    for (size_t i = 0; i < textures.count; i++) {
        const flwk_texture *texture = textures.items[i]->texture;
        bool is_srgb = flwk_is_srgb_texture(x, texture);
        flwk_add_comment(x, text, "", flwk_describe_texture(x, textures.items[i]));
        flwk_text_format(text, "uniform sampler2D %s", textures.items[i]->spelling);
        if (is_godot4(x)) {
            flwk_text_format(text, " : %sfilter_%s%s, repeat_%s", is_srgb ? "source_color, " : "",
                             texture->filter == FLWK_FILTER_NEAREST ? "nearest" : "linear",
                             texture->mipmaps ? "_mipmap" : "",
                             texture->wrap == FLWK_WRAP_REPEAT ? "enable" : "disable");
        } else if (is_srgb && !x->engine->is_flat) {
            flwk_text_add(text, " : hint_albedo");
        }
        flwk_text_add(text, ";\n");
    }
}

static void add_modes(flwk_exporter *x, flwk_text *text, bool places) {
    static const char *const blends[] = {"blend_mix", "blend_add", "blend_mul", "blend_mix"};
    static const char *const culls[] = {"cull_disabled", "cull_back", "cull_front"};
    flwk_text_format(text, "render_mode unshaded, %s", blends[x->blend]);
    if (!x->engine->is_flat) {
        flwk_text_format(text, ", depth_draw_%s, %s%s",
                         x->blend == FLWK_BLEND_OPAQUE ? "opaque" : "never", culls[x->faces],
                         places ? ", skip_vertex_transform" : "");
    }
    flwk_text_add(text, ";\n\n");
}

/* ---- Functions ---- */

static void add_vertex(flwk_exporter *x, flwk_text *text, flwk_vertex_text vertex) {
    const char *model = is_godot4(x) ? "MODEL_MATRIX" : "WORLD_MATRIX",
               *camera = is_godot4(x) ? "INV_VIEW_MATRIX" : "CAMERA_MATRIX";
    if (!vertex.statements[0]) {
        return;
    }
    flwk_text_add(text, "void vertex() {\n");
    if (vertex.point && x->is_billboard) {
        flwk_text_add(text, "    // Faces the camera, and keeps its own place and size.\n    mat4 "
                            "to_world = mat4(\n");
        for (int i = 0; i < 3; i++) {
            flwk_text_format(text, "            %s[%d] * length(%s[%d].xyz),\n", camera, i, model,
                             i);
        }
        flwk_text_format(text, "            %s[3]);\n", model);
    } else if (flwk_mentions(vertex.statements, "to_world")) {
        flwk_text_format(text, "    mat4 to_world = %s;\n", model);
    }
    flwk_text_add(text, vertex.statements);
    if (vertex.point) {
        flwk_add_statement(text, "VERTEX = (%s * vec4(%s, 1.0)).xyz;",
                           is_godot4(x) ? "VIEW_MATRIX" : "INV_CAMERA_MATRIX", vertex.point);
    }
    flwk_text_add(text, "}\n\n");
}

static void add_fragment(flwk_exporter *x, flwk_text *text, flwk_pixel_text pixel) {
    flwk_text_format(text, "void fragment() {\n%s", pixel.statements);
    flwk_add_statement(text, "%s = %s;", x->engine->is_flat ? "COLOR" : "ALBEDO", pixel.color);
    if (!x->engine->is_flat && x->blend != FLWK_BLEND_OPAQUE) {
        flwk_add_statement(text, "ALPHA = %s;", pixel.alpha);
    }
    flwk_text_add(text, "}\n");
}

static void write_godot(flwk_exporter *x) {
    static const char *const scene[][2] = {
        {"screen_texture", "uniform sampler2D screen_texture : hint_screen_texture, filter_linear, "
                           "repeat_disable;\n"},
        {"depth_texture", "uniform sampler2D depth_texture : hint_depth_texture, filter_nearest, "
                          "repeat_disable;\n"}};
    flwk_page page = flwk_begin_page(x);
    flwk_pixel_text pixel = flwk_print_pixel(&page, x->engine->is_flat);
    flwk_vertex_text vertex = flwk_print_vertex(&page, x->is_billboard && !x->engine->is_flat);
    flwk_text *code = &page.functions, text = {.arena = x->arena};
    add_vertex(x, code, vertex);
    add_fragment(x, code, pixel);

    flwk_text_format(&text, "shader_type %s;\n", x->engine->is_flat ? "canvas_item" : "spatial");
    add_modes(x, &text, vertex.point != NULL);
    flwk_add_heading(x, &text);
    flwk_text_add(&text, x->is_layer ? "// Put it on a ColorRect that fills the view.\n" : "");
    explain_streams(x, &text);
    flwk_end_paragraph(&text);
    add_uniforms(x, &text);
    add_textures(x, &text);
    flwk_add_mentioned(&text, code->bytes, scene, FLWK_COUNT(scene));
    flwk_add_constants(x, &text, code->bytes);
    flwk_symbols varyings = flwk_varyings(x);
    for (size_t i = 0; i < varyings.count; i++) {
        const flwk_symbol *symbol = varyings.items[i];
        flwk_text_format(&text, "varying %s%s %s;\n",
                         symbol->kind == FLWK_SYMBOL_STREAM ? "flat " : "",
                         flwk_type_name(symbol->node->type), symbol->varying);
    }
    flwk_end_paragraph(&text);
    flwk_text_add(&text, code->bytes);
    x->result.shader = text.bytes;
}

/* ---- Engines ---- */

#define EITHER_GODOT                                                                              \
    .texture_limit = 12, .varying_out = "", .varying_in = "", .wire = wire, .write = write_godot, \
    .reserved =                                                                                   \
        " hash hash2 hash3 hash4 read_texel to_world screen_texture depth_texture vertex"         \
        " fragment light sky fog start process shader_type render_mode stencil_mode"              \
        " group_uniforms global instance source_color hint_color hint_albedo hint_black"          \
        " hint_black_albedo hint_white hint_normal hint_aniso hint_range hint_enum"               \
        " filter_linear filter_nearest repeat_enable repeat_disable dFdxFine dFdyFine"            \
        " dFdxCoarse dFdyCoarse fwidthFine fwidthCoarse frexp ldexp bitCount findLSB findMSB "

#define INPUTS(...)                                \
    (const char *const[FLWK_ENGINE_INPUT_COUNT]) { \
        __VA_ARGS__                                \
    }

#define IN_SPACE(camera)                                                                        \
    INPUTS([FLWK_ENGINE_UV] = "UV", [FLWK_ENGINE_POINT] = "(to_world * vec4(VERTEX, 1.0)).xyz", \
           [FLWK_ENGINE_NORMAL] = "normalize((vec4(NORMAL, 0.0) * inverse(to_world)).xyz)",     \
           [FLWK_ENGINE_TANGENT] = "normalize((to_world * vec4(TANGENT, 0.0)).xyz)",            \
           [FLWK_ENGINE_BITANGENT] = "normalize((to_world * vec4(BINORMAL, 0.0)).xyz)",         \
           [FLWK_ENGINE_VERTEX_COLOR] = "COLOR", [FLWK_ENGINE_CLOCK] = "TIME",                  \
           [FLWK_ENGINE_RESOLUTION] = "VIEWPORT_SIZE",                                          \
           [FLWK_ENGINE_CAMERA_POSITION] = camera "[3].xyz",                                    \
           [FLWK_ENGINE_CAMERA_RIGHT] = camera "[0].xyz",                                       \
           [FLWK_ENGINE_CAMERA_UP] = camera "[1].xyz",                                          \
           [FLWK_ENGINE_CAMERA_BACK] = camera "[2].xyz",                                        \
           [FLWK_ENGINE_PERSPECTIVE] = "1.0 - PROJECTION_MATRIX[3].w",                          \
           [FLWK_ENGINE_LENS] = "abs(vec2(PROJECTION_MATRIX[0].x, PROJECTION_MATRIX[1].y))")

#define ON_CANVAS(screen_uv, scene_color)                                                 \
    .colors = FLWK_COLORS_SRGB, .is_flat = true,                                          \
    .vertex = INPUTS([FLWK_ENGINE_VERTEX_COLOR] = "COLOR", [FLWK_ENGINE_CLOCK] = "TIME"), \
    .pixel = INPUTS([FLWK_ENGINE_UV] = "UV", [FLWK_ENGINE_SCREEN_UV] = (screen_uv),       \
                    [FLWK_ENGINE_RESOLUTION] = "round(1.0 / SCREEN_PIXEL_SIZE)",          \
                    [FLWK_ENGINE_SCENE_COLOR] = (scene_color))

/* Godot 3's screen starts at the bottom, and its clip space runs from -1 to 1 in depth. */
#define SCREEN_UV_3 "vec2(SCREEN_UV.x, 1.0 - SCREEN_UV.y)"
#define SCENE_READ_3 "textureLod($0, vec2($1.x, 1.0 - $1.y), 0.0)"
#define SCENE_READ_4 "textureLod($0, $1, 0.0)"

const flwk_engine flwk_godot3_spatial = {
    .name = "Godot 3",
    .language = FLWK_LANGUAGE_GODOT3,
    .colors = FLWK_COLORS_LINEAR,
    .vertex = IN_SPACE("CAMERA_MATRIX"),
    .pixel = INPUTS(
        [FLWK_ENGINE_UV] = "UV", [FLWK_ENGINE_SCREEN_UV] = SCREEN_UV_3,
        [FLWK_ENGINE_UNPROJECT] =
            ("vec4(2.0 * PROJECTION_MATRIX[3].w, -PROJECTION_MATRIX[3].w - PROJECTION_MATRIX[3].z, "
             "2.0 * PROJECTION_MATRIX[2].w, -PROJECTION_MATRIX[2].w - PROJECTION_MATRIX[2].z)"),
        [FLWK_ENGINE_SCENE_COLOR] = "SCREEN_TEXTURE", [FLWK_ENGINE_SCENE_DEPTH] = "DEPTH_TEXTURE"),
    .scene_reads = {SCENE_READ_3, SCENE_READ_3 ".r"},
    EITHER_GODOT,
};

const flwk_engine flwk_godot4_spatial = {
    .name = "Godot 4",
    .language = FLWK_LANGUAGE_GODOT4,
    .colors = FLWK_COLORS_LINEAR,
    .vertex = IN_SPACE("INV_VIEW_MATRIX"),
    .pixel = INPUTS(
        [FLWK_ENGINE_UV] = "UV", [FLWK_ENGINE_SCREEN_UV] = "SCREEN_UV",
        [FLWK_ENGINE_UNPROJECT] = ("vec4(PROJECTION_MATRIX[3].w, -PROJECTION_MATRIX[3].z, "
                                   "PROJECTION_MATRIX[2].w, -PROJECTION_MATRIX[2].z)"),
        [FLWK_ENGINE_SCENE_COLOR] = "screen_texture", [FLWK_ENGINE_SCENE_DEPTH] = "depth_texture"),
    .scene_reads = {SCENE_READ_4, SCENE_READ_4 ".r"},
    EITHER_GODOT,
};

const flwk_engine flwk_godot3_canvas = {
    .name = "Godot 3 in 2D",
    .language = FLWK_LANGUAGE_GODOT3,
    ON_CANVAS(SCREEN_UV_3, "SCREEN_TEXTURE"),
    .scene_reads = {SCENE_READ_3},
    EITHER_GODOT,
};

const flwk_engine flwk_godot4_canvas = {
    .name = "Godot 4 in 2D",
    .language = FLWK_LANGUAGE_GODOT4,
    ON_CANVAS("SCREEN_UV", "screen_texture"),
    .scene_reads = {SCENE_READ_4},
    EITHER_GODOT,
};
