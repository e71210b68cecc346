/* The few GLSL functions that the language cannot express. */
#include "base/hash.h"
#include "shader/printer.h"

#define WAVE_OF(type)                           \
    type " cubic_wave(" type " x) {\n    " type \
         " along = fract(x);\n    return " FLWK_TEXT_OF(FLWK_CUBIC_WAVE) ";\n}\n"

static const char *const helpers[] = {
    [FLWK_HELPER_TEXEL_AT] = "ivec2 texel_at(int address) {\n"
                             "    return ivec2(address & 4095, address >> 12);\n"
                             "}\n",
    [FLWK_HELPER_HASH] = "vec2 hash(vec2 a, vec2 b, vec2 c) {\n"
                         "    return vec2(hash(a.x, b.x, c.x), hash(a.y, b.y, c.y));\n"
                         "}\n\n"
                         "vec3 hash(vec3 a, vec3 b, vec3 c) {\n"
                         "    return vec3(hash(a.xy, b.xy, c.xy), hash(a.z, b.z, c.z));\n"
                         "}\n\n"
                         "vec4 hash(vec4 a, vec4 b, vec4 c) {\n"
                         "    return vec4(hash(a.xy, b.xy, c.xy), hash(a.zw, b.zw, c.zw));\n"
                         "}\n",
    [FLWK_HELPER_WAVE] = WAVE_OF("float") WAVE_OF("vec2") WAVE_OF("vec3") WAVE_OF("vec4"),
    [FLWK_HELPER_TEXEL] = "vec4 texel(sampler2D picture, vec2 xy) {\n"
                          "    vec2 last = vec2(textureSize(picture, 0) - 1);\n"
                          "    return texelFetch(picture, ivec2(clamp(xy, vec2(0.0), last)), 0);\n"
                          "}\n",
    [FLWK_HELPER_INTEGER_TEXEL] =
        "vec4 texel_16(highp usampler2D picture, vec2 xy) {\n"
        "    vec2 last = vec2(textureSize(picture, 0) - 1);\n"
        "    return vec4(texelFetch(picture, ivec2(clamp(xy, vec2(0.0), last)), 0)) / 65535.0;\n"
        "}\n",
    [FLWK_HELPER_INTEGER_SAMPLE] =
        "// GL wraps an integer texture, but does not filter it.\n"
        "vec4 sample_16(highp usampler2D picture, vec2 uv, float level, bool filtered) {\n"
        "    if (!filtered) return vec4(textureLod(picture, uv, level)) / 65535.0;\n"
        "    vec2 size = vec2(max(textureSize(picture, 0) >> int(level), 1));\n"
        "    vec2 xy = uv * size - 0.5, along = fract(xy);\n"
        "    vec4 at = (floor(xy).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;\n"
        "    vec4 top = mix(vec4(textureLod(picture, at.xy, level)),\n"
        "                   vec4(textureLod(picture, at.zy, level)), along.x);\n"
        "    vec4 low = mix(vec4(textureLod(picture, at.xw, level)),\n"
        "                   vec4(textureLod(picture, at.zw, level)), along.x);\n"
        "    return mix(top, low, along.y) / 65535.0;\n"
        "}\n\n"
        "vec4 sample_16(highp usampler2D picture, vec3 at, bool filtered) {\n"
        "    return mix(sample_16(picture, at.xy, floor(at.z), filtered),\n"
        "               sample_16(picture, at.xy, ceil(at.z), filtered), fract(at.z));\n"
        "}\n",
    [FLWK_HELPER_SAMPLE_LEVEL] = "vec4 sample_level(sampler2D picture, vec3 at) {\n"
                                 "    return textureLod(picture, at.xy, at.z);\n"
                                 "}\n",
    [FLWK_HELPER_SAMPLE_MASK] =
        "// Each texel holds the formula of the patch between four of the mask's.\n"
        "float sample_mask(sampler2D patches, vec2 uv, vec2 size) {\n"
        "    vec4 terms = textureLod(patches, uv * (size / (size + 1.0)) + 0.5 / (size + 1.0), "
        "0.0);\n"
        "    vec2 along = terms.xy + terms.zw * uv.y;\n"
        "    return along.x + along.y * uv.x;\n"
        "}\n",
    [FLWK_HELPER_TO_SRGB] =
        "vec3 to_srgb(vec3 c) {\n"
        "    return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));\n"
        "}\n",
    [FLWK_HELPER_TO_LINEAR] =
        "vec3 to_linear(vec3 c) {\n"
        "    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));\n"
        "}\n",
};

_Static_assert(FLWK_DATA_WIDTH_BITS == 12, "texel_at spells the width out");

bool flwk_first_need(flwk_unit *unit, const void *key) {
    return flwk_map_add(unit->printer->arena, &unit->defined, flwk_hash_pointer(key));
}

static void define_hash(flwk_text *text) {
    flwk_text_add(text, "// Three whole numbers to a random one, from 0 to 1.\n"
                        "float hash(float a, float b, float c) {\n"
                        "    uint x = uint(int(a)), y = uint(int(b)), z = uint(int(c)), h;\n");
    flwk_print_hash_steps(text);
    flwk_text_add(text, "    return float(h) / 16777216.0;\n}\n\n");
}

void flwk_need_helper(flwk_unit *unit, flwk_helper helper) {
    if (!flwk_first_need(unit, &helpers[helper])) {
        return;
    }
    if (helper == FLWK_HELPER_HASH) {
        define_hash(&unit->functions);
    }
    FLWK_TEXT_ADD(&unit->functions, helpers[helper], "\n");
}
