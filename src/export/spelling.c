/* How each language spells each operation, and the few functions that some of them lack. An
 * operation with no row is spelled as GLSL spells it. */
#include "base/ascii.h"
#include "base/hash.h"
#include "export/page.h"
#include "shader/grammar.h"

#include <stdlib.h>
#include <string.h>

/* In a helper, @ stands for the type that it gives. */
static const char glsl_texel[] =
    "// One texel, counted from the top left and clamped to the edges.\n"
    "vec4 read_texel(sampler2D picture, vec2 xy) {\n"
    "    vec2 last = vec2(textureSize(picture, 0)) - 1.0;\n"
    "    return texelFetch(picture, ivec2(clamp(xy, vec2(0.0), last)), 0);\n"
    "}\n";

static const char godot3_texel[] =
    "// One texel, counted from the top left. Godot's texelFetch would decode it from sRGB.\n"
    "vec4 read_texel(sampler2D picture, vec2 xy) {\n"
    "    vec2 last = vec2(textureSize(picture, 0)) - 1.0;\n"
    "    return textureLod(picture, (floor(clamp(xy, vec2(0.0), last)) + 0.5) / (last + 1.0), "
    "0.0);\n"
    "}\n";

/* No helper: Godot 4 refuses a function that is given textures with different hints. */
static const char godot4_texel[] =
    "texelFetch($0, ivec2(clamp($1, vec2(0.0), vec2(textureSize($0, 0)) - 1.0)), 0)";

static const char hlsl_size[] = "float2 texture_size(Texture2D picture) {\n"
                                "    uint width, height;\n"
                                "    picture.GetDimensions(width, height);\n"
                                "    return float2(width, height);\n"
                                "}\n";

static const char hlsl_texel[] =
    "// One texel, counted from the top left and clamped to the edges.\n"
    "float4 read_texel(Texture2D picture, float2 xy) {\n"
    "    float2 last = texture_size(picture) - 1.0;\n"
    "    xy = floor(clamp(xy, 0.0, last));\n"
    "    return picture.Load(int3(xy.x, last.y - xy.y, 0));\n"
    "}\n";

static const char hlsl_mod[] = "// Takes the sign of y, where fmod takes that of x.\n"
                               "@ mod(@ x, @ y) {\n"
                               "    return x - y * floor(x / y);\n"
                               "}\n";

static const char hlsl_slope[] = "// The change toward the top of the picture.\n"
                                 "@ ddy_up(@ x) {\n"
                                 "#if UNITY_UV_STARTS_AT_TOP\n"
                                 "    return ddy(x) * -_ProjectionParams.x;\n"
                                 "#else\n"
                                 "    return ddy(x) * _ProjectionParams.x;\n"
                                 "#endif\n"
                                 "}\n";

#define WAVE(name, fract)                                            \
    "// Much like a sine a tenth high, with a period of 1.\n@ " name \
    "(@ x) {\n    @ along = " fract "(x);\n    return " FLWK_TEXT_OF(FLWK_CUBIC_WAVE) ";\n}\n"

typedef struct spelling {
    const char *name;
    const char *patterns[FLWK_LANGUAGE_COUNT]; /* GLSL, Godot 3, Godot 4, HLSL */
    const char *helpers[FLWK_LANGUAGE_COUNT];
} spelling;

#define GLSL_LIKE(pattern) pattern, pattern, pattern

/* clang-format off */
static const spelling spellings[] = {
    {"^^",           {NULL, "!=", "!=", "!="}, {0}},
    {"fract",        {GLSL_LIKE(NULL), "frac($*)"}, {0}},
    {"mix",          {GLSL_LIKE(NULL), "lerp($*)"}, {0}},
    {"atan",         {GLSL_LIKE(NULL), "atan2($*)"}, {0}},
    {"sign",         {GLSL_LIKE(NULL), "@(sign($*))"}, /* HLSL's gives integers */ {0}},
    {"mod",          {GLSL_LIKE(NULL), NULL}, {GLSL_LIKE(NULL), hlsl_mod}},
    {"cubic_wave",   {GLSL_LIKE("cubic_wave_@($*)"), NULL}, {GLSL_LIKE(WAVE("cubic_wave_@", "fract")), WAVE("cubic_wave", "frac")}},
    {"saturate",     {GLSL_LIKE("clamp($0, 0.0, 1.0)"), "saturate($0)"}, {0}},
    {"dFdx",         {GLSL_LIKE(NULL), "ddx($*)"}, {0}},
    {"dFdy",         {NULL, NULL, "(-dFdy($*))", "ddy_up($*)"}, {GLSL_LIKE(NULL), hlsl_slope}},
    {"sample",       {GLSL_LIKE("texture($*)"), "$0.Sample($S, flip_v($1))"}, {0}},
    {"sample_level", {GLSL_LIKE("textureLod($*, 0.0)"), "$0.SampleLevel($S, flip_v($1), 0.0)"}, {0}},
    {"texture_size", {GLSL_LIKE("vec2(textureSize($0, 0))"), NULL}, {GLSL_LIKE(NULL), hlsl_size}},
    {"texel",        {"read_texel($*)", "read_texel($*)", godot4_texel, "read_texel($*)"}, {glsl_texel, godot3_texel, NULL, hlsl_texel}},
};
/* clang-format on */

const char *flwk_spell_type(const flwk_exporter *x, flwk_type type) {
    static const char *const hlsl[] = {"bool", "float", "float2", "float3", "float4"};
    return flwk_is_hlsl(x) ? hlsl[type] : flwk_type_name(type);
}

/* Unity reads the filter and the wrap from a sampler's name. */
const char *flwk_sampler_state(flwk_exporter *x, const flwk_texture *texture) {
    static const char *const wraps[] = {"clamp", "repeat", "mirror"};
    const char *filter = texture->filter == FLWK_FILTER_NEAREST ? "point"
                         : texture->mipmaps                     ? "trilinear"
                                                                : "linear";
    return flwk_arena_format(x->arena, "sampler_%s_%s", filter, wraps[texture->wrap]);
}

static const char *with_type(flwk_exporter *x, const char *pattern, flwk_type type) {
    flwk_text text = {.arena = x->arena};
    for (const char *at = pattern; *at; at++) {
        const char *name = flwk_spell_type(x, type);
        flwk_text_add_bytes(&text, *at == '@' ? name : at, *at == '@' ? strlen(name) : 1);
    }
    return flwk_text_string(&text);
}

static bool is_first_need(flwk_page *page, const char *name, flwk_type type) {
    return flwk_map_add(page->x->arena, &page->defined, flwk_hash_string(type, name));
}

/* Godot has no unsigned literals, and shifts only by a number of the same type. */
static void add_godot_steps(flwk_text *text, const char *steps) {
    for (const char *at = steps; *at;) {
        char *end = NULL;
        long long number = flwk_is_digit(*at) ? strtoll(at, &end, 0) : 0;
        if (end) {
            flwk_text_format(text, "uint(%lld)",
                             number > INT32_MAX ? number - (1LL << 32) : number);
            at = end + (*end == 'u');
        } else {
            flwk_text_add_bytes(text, at++, 1);
        }
    }
}

static void define_hash(flwk_page *page) {
    flwk_text *text = &page->functions, steps = {.arena = page->x->arena};
    flwk_text_add(text, "// Three whole numbers to a random one, from 0 to 1.\n"
                        "float hash(float a, float b, float c) {\n"
                        "    uint x = uint(int(a));\n"
                        "    uint y = uint(int(b));\n"
                        "    uint z = uint(int(c));\n");
    flwk_print_hash_steps(&steps);
    const char *lines = flwk_arena_format(steps.arena, "    uint %s", steps.bytes + strlen("    "));
    if (flwk_is_godot(page->x)) {
        add_godot_steps(text, lines);
    } else {
        flwk_text_add(text, lines);
    }
    /* Godot 3 keeps six digits of a number. */
    flwk_text_add(text, "    return float(h) / 4096.0 / 4096.0;\n}\n\n");
}

/* Godot has no overloads, so each size has a name of its own. */
static const char *spell_hash(flwk_page *page, flwk_type type) {
    if (is_first_need(page, "hash", FLWK_FLOAT)) {
        define_hash(page);
    }
    if (type == FLWK_FLOAT) {
        return "hash($*)";
    }
    if (is_first_need(page, "hash", type)) {
        flwk_text parts = {.arena = page->x->arena};
        for (int i = 0; i < (int)type; i++) {
            char letter = "xyzw"[i];
            flwk_text_format(&parts, "%shash(a.%c, b.%c, c.%c)", i ? ", " : "", letter, letter,
                             letter);
        }
        const char *name = flwk_spell_type(page->x, type);
        flwk_text_format(&page->functions, "%s hash%d(%s a, %s b, %s c) {\n", name, (int)type, name,
                         name, name);
        flwk_add_statement(&page->functions, "return %s(%s);", name, parts.bytes);
        flwk_text_add(&page->functions, "}\n\n");
    }
    return flwk_arena_format(page->x->arena, "hash%d($*)", (int)type);
}

const char *flwk_spell(flwk_page *page, const char *name, flwk_type type) {
    flwk_exporter *x = page->x;
    if (!strcmp(name, "hash")) {
        return spell_hash(page, type);
    }
    const spelling *row = spellings;
    while (row < spellings + FLWK_COUNT(spellings) && strcmp(row->name, name) != 0) {
        row++;
    }
    if (row == spellings + FLWK_COUNT(spellings)) {
        return NULL;
    }
    const char *helper = row->helpers[x->engine->language];
    if (helper == hlsl_texel) {
        flwk_spell(page, "texture_size", FLWK_VEC2);
    }
    if (helper && is_first_need(page, name, type)) {
        /* An overload needs no second comment. */
        helper = is_first_need(page, name, FLWK_BOOL) ? helper : strchr(helper, '\n') + 1;
        flwk_text_format(&page->functions, "%s\n", with_type(x, helper, type));
    }
    const char *pattern = row->patterns[x->engine->language];
    return pattern ? with_type(x, pattern, type) : NULL;
}
