/* Unity: ShaderLab, for the built-in pipeline and for URP. Unity's world is left-handed and its v
 * runs up, so z and v are flipped on the way in and out, and the code between stays as written. */
#include "export/page.h"

#include <string.h>

enum { CUSTOM_FLOATS = 8 };

static bool is_urp(const flwk_exporter *x) {
    return x->engine == &flwk_unity_urp;
}

/* ---- Particles ---- */

/* A particle system packs its streams one after another, from TEXCOORD0.z on. */
static const char *channels(flwk_exporter *x, int first, int size) {
    int set = first / 4, here = first % 4 + size > 4 ? 4 - first % 4 : size;
    const char *text =
        flwk_arena_format(x->arena, "input.texcoord%d.%.*s", set, here, &"xyzw"[first % 4]);
    return here == size ? text
                        : flwk_arena_format(x->arena, "float%d(%s, %s)", size, text,
                                            channels(x, first + here, size - here));
}

static void wire(flwk_exporter *x) {
    flwk_symbols streams = flwk_used_symbols(x, FLWK_SYMBOL_STREAM);
    int next = 2, custom = 0;
    for (size_t i = 0; i < streams.count; i++) {
        flwk_symbol *stream = streams.items[i];
        if (stream->role != FLWK_STREAM_CUSTOM) {
            stream->spelling = flwk_arena_format(x->arena, "%s%s",
                                                 stream->role == FLWK_STREAM_LIFE ? "1.0 / " : "",
                                                 channels(x, next++, 1));
        }
    }
    for (size_t i = 0; i < streams.count; i++) {
        flwk_symbol *stream = streams.items[i];
        int size = (int)stream->node->type;
        if (!stream->spelling && custom + size <= CUSTOM_FLOATS) {
            stream->spelling = channels(x, next + custom, size);
            custom += size;
        } else if (!stream->spelling) {
            flwk_share_stream(x, stream);
        }
    }
}

static void explain_streams(flwk_exporter *x, flwk_text *text, const char *code) {
    static const char *const sources[] = {[FLWK_STREAM_PROGRESS] = "Lifetime > AgePercent",
                                          [FLWK_STREAM_RANDOM] = "Random > Stable.x",
                                          [FLWK_STREAM_LIFE] = "Lifetime > InverseStartLifetime"};
    flwk_symbols streams = flwk_used_symbols(x, FLWK_SYMBOL_STREAM);
    if (streams.count == 0) {
        return;
    }
    flwk_text_format(text,
                     "//\n// In the Particle System's Renderer, tick Custom Vertex Streams, and "
                     "list these in order:\n"
                     "//   Position, %s%s%sUV\n",
                     flwk_mentions(code, "input.normal") ? "Normal, " : "",
                     flwk_mentions(code, "input.tangent") ? "Tangent, " : "",
                     flwk_mentions(code, "input.color") ? "Color, " : "");
    flwk_text custom = {.arena = x->arena};
    int floats = 0;
    for (size_t i = 0; i < streams.count; i++) {
        const flwk_symbol *stream = streams.items[i];
        if (stream->role != FLWK_STREAM_CUSTOM) {
            flwk_text_format(text, "//   %s, for %s\n", sources[stream->role], stream->name);
            continue;
        }
        flwk_text places = {.arena = x->arena};
        for (int j = 0; j < (int)stream->node->type; j++, floats++) {
            if (j == 0 || floats == 4) {
                flwk_text_format(&places, " Custom%d.", floats / 4 + 1);
            }
            flwk_text_add_bytes(&places, &"xyzw"[floats % 4], 1);
        }
        flwk_add_comment(x, &custom, "",
                         flwk_arena_format(x->arena, " %s: %s", places.bytes, stream->name));
    }
    for (int set = 0; set * 4 < floats; set++) {
        flwk_text_format(text, "//   Custom > Custom%d.%.*s\n", set + 1, floats - set * 4, "xyzw");
    }
    flwk_text_format(text,
                     floats ? "// Then set these in its Custom Data module, as vectors:\n%s" : "%s",
                     flwk_text_string(&custom));
}

/* ---- Declarations ---- */

static const char *label_of(flwk_exporter *x, const flwk_symbol *symbol) {
    flwk_text label = {.arena = x->arena};
    for (const char *at = symbol->spelling + 1; *at && *at != '_'; at++) {
        bool starts_word = label.length > 0 && *at >= 'A' && *at <= 'Z' && at[-1] >= 'a';
        flwk_text_format(&label, "%s%c", starts_word ? " " : "", *at);
    }
    return label.bytes;
}

/* ShaderLab reads no exponents. */
static const char *plain_number(flwk_exporter *x, double value) {
    const char *text = flwk_spell_number(x, value);
    if (!strchr(text, 'e')) {
        return text;
    }
    return fabs(value) >= 1 ? flwk_arena_format(x->arena, "%.0f", value)
                            : flwk_arena_format(x->arena, "%s0.%012.0f", value < 0 ? "-" : "",
                                                fabs(value) * 1e12);
}

static void add_property(flwk_exporter *x, flwk_text *text, const flwk_symbol *uniform) {
    const flwk_node *value = flwk_shown_default(x, uniform);
    flwk_describe_uniform(x, text, uniform, true);
    flwk_text_format(text, "%s%s (\"%s\", ",
                     uniform->range && uniform->range->is_bool ? "[ToggleUI] " : "",
                     uniform->spelling, label_of(x, uniform));
    if (uniform->range && flwk_has_range(uniform)) {
        flwk_text_format(text, "Range(%s, %s)) = ", plain_number(x, uniform->range->low[0]),
                         plain_number(x, uniform->range->high[0]));
    } else {
        flwk_text_add(text, uniform->is_color           ? "Color) = ("
                            : value->type == FLWK_FLOAT ? "Float) = "
                                                        : "Vector) = (");
    }
    for (int i = 0; i < (value->type == FLWK_FLOAT ? 1 : 4); i++) {
        flwk_text_format(
            text, "%s%s", i ? ", " : "",
            plain_number(x, i < (int)value->type ? flwk_value_of(value, i) : uniform->is_color));
    }
    flwk_text_add(text, value->type == FLWK_FLOAT ? "\n" : ")\n");
}

static const char *properties(flwk_exporter *x) {
    flwk_text text = {.arena = x->arena};
    flwk_symbols uniforms = flwk_used_symbols(x, FLWK_SYMBOL_UNIFORM),
                 textures = flwk_used_symbols(x, FLWK_SYMBOL_TEXTURE);
    for (size_t i = 0; i < uniforms.count; i++) {
        add_property(x, &text, uniforms.items[i]);
    }
    flwk_text_add(&text,
                  textures.count
                      ? "// Import these with no compression, and with Non-Power of 2 at None.\n"
                      : "");
    for (size_t i = 0; i < textures.count; i++) {
        flwk_add_comment(x, &text, "", flwk_describe_texture(x, textures.items[i]));
        flwk_text_format(&text, "[NoScaleOffset] %s (\"%s\", 2D) = \"white\" {}\n",
                         textures.items[i]->spelling, label_of(x, textures.items[i]));
    }
    return flwk_text_string(&text);
}

static void add_uniforms(flwk_exporter *x, flwk_text *text, const char *code) {
    flwk_symbols uniforms = flwk_used_symbols(x, FLWK_SYMBOL_UNIFORM),
                 textures = flwk_used_symbols(x, FLWK_SYMBOL_TEXTURE);
    bool buffered = is_urp(x) && uniforms.count > 0;
    flwk_text_add(text, buffered ? "CBUFFER_START(UnityPerMaterial)\n" : "");
    for (size_t i = 0; i < uniforms.count; i++) {
        flwk_text_format(text, "%s%s %s;\n", buffered ? "    " : "",
                         flwk_spell_type(x, uniforms.items[i]->node->type),
                         uniforms.items[i]->spelling);
    }
    flwk_text_add(text, buffered ? "CBUFFER_END\n" : "");
    flwk_end_paragraph(text);
    flwk_text samplers = {.arena = x->arena};
    for (size_t i = 0; i < textures.count; i++) {
        const char *state = flwk_sampler_state(x, textures.items[i]->texture);
        flwk_text_format(text, "Texture2D %s;\n", textures.items[i]->spelling);
        if (flwk_mentions(code, state) && !flwk_mentions(flwk_text_string(&samplers), state)) {
            flwk_text_format(&samplers, "SamplerState %s;\n", state);
        }
    }
    flwk_text_add(text, flwk_text_string(&samplers));
}

static void add_structs(flwk_exporter *x, flwk_text *text, const char *code) {
    static const char *const attributes[][2] = {
        {"input.normal", "    float3 normal : NORMAL;\n"},
        {"input.tangent", "    float4 tangent : TANGENT;\n"},
        {"input.color", "    float4 color : COLOR;\n"},
        {"input.texcoord0", "    float4 texcoord0 : TEXCOORD0;\n"},
        {"input.texcoord1", "    float4 texcoord1 : TEXCOORD1;\n"},
        {"input.texcoord2", "    float4 texcoord2 : TEXCOORD2;\n"},
        {"input.texcoord3", "    float4 texcoord3 : TEXCOORD3;\n"}};
    flwk_text_add(text, "struct Attributes {\n    float3 vertex : POSITION;\n");
    flwk_add_mentioned(text, code, attributes, FLWK_COUNT(attributes));
    flwk_text_add(text, "};\n\nstruct Varyings {\n    float4 clip : SV_POSITION;\n");
    flwk_symbols varyings = flwk_varyings(x);
    for (size_t i = 0; i < varyings.count; i++) {
        const flwk_symbol *symbol = varyings.items[i];
        flwk_text_format(text, "    %s%s %s : TEXCOORD%zu;\n",
                         symbol->kind == FLWK_SYMBOL_STREAM ? "nointerpolation " : "",
                         flwk_spell_type(x, symbol->node->type), symbol->varying, i);
    }
    if (flwk_mentions(code, "output.on_screen")) {
        flwk_text_format(text, "    float4 on_screen : TEXCOORD%zu;\n", varyings.count);
    }
    flwk_text_add(text, "};\n\n");
}

static const char *const urp_includes[][2] = {
    {"SampleSceneColor",
     "// Turn on Opaque Texture in the URP asset.\n#include "
     "\"Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl\"\n"},
    {"SampleSceneDepth",
     "// Turn on Depth Texture in the URP asset.\n#include "
     "\"Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl\"\n"},
};

static const char *const helpers[][2] = {
    {"_CameraDepthTexture", "// The camera's depthTextureMode must include Depth.\n"
                            "UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);\n\n"},
    {"read_grab", "sampler2D _GrabTexture;\n\n"
                  "float4 read_grab(float2 uv) {\n"
                  "#if UNITY_UV_STARTS_AT_TOP\n"
                  "    uv.y = _ProjectionParams.x > 0.0 ? 1.0 - uv.y : uv.y;\n"
                  "#endif\n"
                  "    return tex2Dlod(_GrabTexture, float4(uv, 0.0, 0.0));\n}\n\n"},
    {"gamma_project",
     "#ifdef UNITY_COLORSPACE_GAMMA\nstatic const bool gamma_project = true;\n#else\n"
     "static const bool gamma_project = false;\n#endif\n\n"},
    {"flip_v", "// Here uv starts at the top left, and in Unity at the bottom left.\n"
               "float2 flip_v(float2 uv) {\n    return float2(uv.x, 1.0 - uv.y);\n}\n\n"},
    {"flip_z", "// Here space is right-handed, and in Unity left-handed.\n"
               "float3 flip_z(float3 v) {\n    return float3(v.xy, -v.z);\n}\n\n"},
    {"depth_terms",
     "// A stored z lies (x * z + y) / (z * z + w) metres in front of the camera.\n"
     "float4 depth_terms() {\n"
     "    float2 ends = _ZBufferParams.x > 0.0 ? _ProjectionParams.zy : _ProjectionParams.yz;\n"
     "    return unity_OrthoParams.w > 0.0 ? float4(ends.y - ends.x, ends.x, 0.0, 1.0)\n"
     "            : float4(0.0, 1.0, _ZBufferParams.zw);\n}\n\n"},
};

/* ---- The whole ---- */

static const char *functions(flwk_exporter *x) {
    flwk_page page = flwk_begin_page(x);
    flwk_pixel_text pixel = flwk_print_pixel(&page, true);
    flwk_vertex_text vertex = flwk_print_vertex(&page, false);
    flwk_text *code = &page.functions;
    flwk_text_format(code, "Varyings vert(Attributes input) {\n    Varyings output;\n%s",
                     vertex.statements);
    if (vertex.point) {
        flwk_add_statement(code, "output.clip = %s(flip_z(%s));",
                           is_urp(x) ? "TransformWorldToHClip" : "UnityWorldToClipPos",
                           vertex.point);
    } else {
        flwk_add_statement(code, "output.clip = %s(input.vertex);",
                           is_urp(x) ? "TransformObjectToHClip" : "UnityObjectToClipPos");
    }
    if (flwk_mentions(pixel.statements, "input.on_screen")) {
        flwk_add_statement(code, "output.on_screen = ComputeScreenPos(output.clip);");
    }
    flwk_text_format(code, "    return output;\n}\n\nfloat4 frag(Varyings input) : SV_Target {\n%s",
                     pixel.statements);
    flwk_add_statement(code, "return %s;", pixel.color);
    flwk_text_add(code, "}\n");
    return code->bytes;
}

static const char *pass(flwk_exporter *x, const char *code) {
    static const char *const blends[] = {"SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha",
                                         "One One, Zero One", "DstColor Zero, Zero One", "Off"};
    static const char *const culls[] = {"Off", "Back", "Front"};
    flwk_text text = {.arena = x->arena};
    flwk_text_format(&text,
                     "Blend %s\nZWrite %s\nCull %s\n\n%s\n#pragma target 3.5\n#pragma vertex vert\n"
                     "#pragma fragment frag\n#include \"%s\"\n",
                     blends[x->blend], x->blend == FLWK_BLEND_OPAQUE ? "On" : "Off",
                     culls[x->faces], is_urp(x) ? "HLSLPROGRAM" : "CGPROGRAM",
                     is_urp(x)
                         ? "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
                         : "UnityCG.cginc");
    flwk_add_mentioned(&text, code, urp_includes, FLWK_COUNT(urp_includes));
    flwk_end_paragraph(&text);
    add_uniforms(x, &text, code);
    flwk_add_constants(x, &text, code);
    add_structs(x, &text, code);
    flwk_add_mentioned(&text, code, helpers, FLWK_COUNT(helpers));
    flwk_text_format(&text, "%s%s\n", code, is_urp(x) ? "ENDHLSL" : "ENDCG");
    return text.bytes;
}

static void add_indented(flwk_text *text, int indent, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        flwk_text_format(text, "%*s%.*s\n", length ? indent : 0, "", (int)length, lines);
        lines += length + 1;
    }
}

static void write_unity(flwk_exporter *x) {
    const char *code = functions(x), *listed = properties(x);
    flwk_text text = {.arena = x->arena};
    flwk_map names = {0};
    flwk_add_heading(x, &text);
    flwk_text_add(&text,
                  x->is_layer ? "// Put it on a quad or a Raw Image that fills the view.\n" : "");
    explain_streams(x, &text, code);
    flwk_text_format(&text, "Shader \"flarewick/%s\" {\n",
                     flwk_legal_name(x, &names, x->file_stem));
    if (listed[0]) {
        flwk_text_add(&text, "    Properties {\n");
        add_indented(&text, 8, listed);
        flwk_text_add(&text, "    }\n\n");
    }
    bool reads_scene = flwk_input_symbol(x, FLWK_ENGINE_SCENE_COLOR)->used ||
                       flwk_input_symbol(x, FLWK_ENGINE_SCENE_DEPTH)->used;
    const char *queue = x->blend != FLWK_BLEND_OPAQUE || reads_scene
                            ? "\"Queue\" = \"Transparent\" \"RenderType\" = \"Transparent\""
                        : flwk_equals(x->hidden, 0)
                            ? "\"Queue\" = \"Geometry\" \"RenderType\" = \"Opaque\""
                            : "\"Queue\" = \"AlphaTest\" \"RenderType\" = \"TransparentCutout\"";
    flwk_text_format(&text, "    SubShader {\n        Tags { %s%s }\n%s\n        Pass {\n", queue,
                     is_urp(x) ? " \"RenderPipeline\" = \"UniversalPipeline\"" : "",
                     flwk_mentions(code, "read_grab") ? "        GrabPass {}\n" : "");
    add_indented(&text, 12, pass(x, code));
    flwk_text_add(&text, "        }\n    }\n}\n");
    x->result.shader = text.bytes;
}

#define EITHER_UNITY(to_world, normal_to_world, direction_to_world, screen_uv)               \
    .language = FLWK_LANGUAGE_HLSL, .colors = FLWK_COLORS_BY_PROJECT, .holds_16_bits = true, \
    .texture_limit = 14, .varying_out = "output.", .varying_in = "input.", .wire = wire,     \
    .write = write_unity, .reserved = reserved,                                              \
    .vertex =                                                                                \
        (const char *const[FLWK_ENGINE_INPUT_COUNT]){                                        \
            [FLWK_ENGINE_UV] = "flip_v(input.texcoord0.xy)",                                 \
            [FLWK_ENGINE_POINT] = "flip_z(" to_world ")",                                    \
            [FLWK_ENGINE_NORMAL] = "flip_z(" normal_to_world "(input.normal))",              \
            [FLWK_ENGINE_TANGENT] = "flip_z(" direction_to_world "(input.tangent.xyz))",     \
            [FLWK_ENGINE_BITANGENT] =                                                        \
                "flip_z(" direction_to_world                                                 \
                "(cross(input.normal, input.tangent.xyz) * input.tangent.w))",               \
            [FLWK_ENGINE_VERTEX_COLOR] = "input.color",                                      \
            [FLWK_ENGINE_CLOCK] = "_Time.y",                                                 \
            [FLWK_ENGINE_RESOLUTION] = "_ScreenParams.xy",                                   \
            [FLWK_ENGINE_CAMERA_POSITION] = "flip_z(_WorldSpaceCameraPos)",                  \
            [FLWK_ENGINE_CAMERA_RIGHT] = "flip_z(UNITY_MATRIX_V[0].xyz)",                    \
            [FLWK_ENGINE_CAMERA_UP] = "flip_z(UNITY_MATRIX_V[1].xyz)",                       \
            [FLWK_ENGINE_CAMERA_BACK] = "flip_z(UNITY_MATRIX_V[2].xyz)",                     \
            [FLWK_ENGINE_PERSPECTIVE] = "1.0 - unity_OrthoParams.w",                         \
            [FLWK_ENGINE_LENS] = "abs(float2(UNITY_MATRIX_P[0].x, UNITY_MATRIX_P[1].y))",    \
            [FLWK_ENGINE_GAMMA_PROJECT] = "gamma_project"},                                  \
    .pixel = (const char *const[FLWK_ENGINE_INPUT_COUNT]) {                                  \
        [FLWK_ENGINE_SCREEN_UV] = ("flip_v(" screen_uv ")"),                                 \
        [FLWK_ENGINE_UNPROJECT] = "depth_terms()", [FLWK_ENGINE_SCENE_COLOR] = "",           \
        [FLWK_ENGINE_SCENE_DEPTH] = ""                                                       \
    }

/* The printer's own, HLSL's keywords, and its functions. */
static const char reserved[] =
    " hash hash2 hash3 hash4 read_texel texture_size ddy_up flip_v flip_z depth_terms read_grab"
    " gamma_project vert frag clip on_screen"
    " auto catch cbuffer char column_major compile compile_fragment const_cast decl delete dword"
    " dynamic_cast explicit export friend globallycoherent groupshared indices line lineadj linear"
    " matrix min10float min12int min16float min16int min16uint mutable new nointerpolation operator"
    " packoffset pass payload pixelfragment pixelshader point primitives private protected real"
    " register reinterpret_cast signed snorm stateblock stateblock_state static_cast string tbuffer"
    " technique technique10 technique11 throw triangle triangleadj try typename unorm vector"
    " vertexfragment vertexshader vertices virtual"
    " abort and asfloat asint asuint atan2 countbits ddx ddy dst fmod frac frexp isfinite ldexp"
    " lerp lit log10 mad mul noise or printf rcp reversebits rsqrt saturate select sincos tex1D"
    " tex2D tex2Dlod tex3D texCUBE ";

const flwk_engine flwk_unity = {
    .name = "Unity",
    EITHER_UNITY("mul(unity_ObjectToWorld, float4(input.vertex, 1.0)).xyz",
                 "UnityObjectToWorldNormal", "UnityObjectToWorldDir",
                 "input.on_screen.xy / input.on_screen.w"),
    .scene_reads = {"read_grab(flip_v($1))",
                    "SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, flip_v($1))"},
};

const flwk_engine flwk_unity_urp = {
    .name = "Unity's URP",
    EITHER_UNITY("TransformObjectToWorld(input.vertex)", "TransformObjectToWorldNormal",
                 "TransformObjectToWorldDir", "GetNormalizedScreenSpaceUV(input.clip)"),
    .scene_reads = {"float4(SampleSceneColor(flip_v($1)), 1.0)", "SampleSceneDepth(flip_v($1))"},
};
