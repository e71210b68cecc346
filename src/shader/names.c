#include "shader/names.h"

#include "base/ascii.h"
#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 48 };

/* GLSL's keywords and functions, in strcmp's order. */
/* clang-format off */
static const char *const reserved[] = {
    "abs", "acos", "acosh", "active", "all", "any", "asin", "asinh", "asm", "atan", "atanh",
    "atomic_uint", "attribute", "bool", "break", "buffer", "case", "cast", "ceil", "centroid",
    "clamp", "class", "coherent", "common", "const", "continue", "cos", "cosh", "cross",
    "cubic_wave", "cubic_wave_float", "cubic_wave_vec2", "cubic_wave_vec3", "cubic_wave_vec4",
    "dFdx", "dFdy", "default", "defined", "degrees", "determinant", "discard", "distance", "do",
    "dot", "double", "else", "enum", "equal", "exp", "exp2", "extern", "external", "faceforward",
    "false", "filter", "fixed", "flat", "float", "floatBitsToInt", "floatBitsToUint", "floor",
    "fma", "for", "fract", "fwidth", "goto", "greaterThan", "greaterThanEqual", "half", "highp",
    "if", "in", "inline", "inout", "input", "int", "intBitsToFloat", "interface", "invariant",
    "inverse", "inversesqrt", "isinf", "isnan", "layout", "length", "lessThan", "lessThanEqual",
    "log", "log2", "long", "lowp", "main", "matrixCompMult", "max", "mediump", "min", "mix", "mod",
    "modf", "namespace", "noinline", "noise1", "noise2", "noise3", "noise4", "noperspective",
    "normalize", "not", "notEqual", "out", "outerProduct", "output", "packHalf2x16",
    "packSnorm2x16", "packUnorm2x16", "packed", "partition", "patch", "pow", "precise", "precision",
    "public", "radians", "readonly", "reflect", "refract", "resource", "restrict", "return",
    "round", "roundEven", "row_major", "sample", "shared", "short", "sign", "sin", "sinh", "sizeof",
    "smooth", "smoothstep", "sqrt", "static", "step", "struct", "subroutine", "superp", "switch",
    "tan", "tanh", "template", "this", "transpose", "true", "trunc", "typedef", "uint",
    "uintBitsToFloat", "uniform", "union", "unpackHalf2x16", "unpackSnorm2x16", "unpackUnorm2x16",
    "unsigned", "using", "varying", "void", "volatile", "while", "writeonly",};
/* clang-format on */

/* The names that the renderer's shaders keep for themselves, likewise. */
/* clang-format off */
static const char *const renderers_own[] = {
    "births", "frag_color", "frames", "hash", "item", "item_of_pixel", "items", "member",
    "mesh_color", "mesh_normal", "mesh_point", "mesh_tangent", "mesh_uv", "number", "run",
    "sample_16", "sample_level", "sample_mask", "texel", "texel_16", "texel_at", "to_linear", "to_srgb", "tuned",};
/* clang-format on */

static bool starts_with(const char *name, const char *stem) {
    return name[0] == stem[0] && !strncmp(name, stem, strlen(stem));
}

/* Families such as vec3, mat2x3, usampler2D and textureLod. */
static bool is_in_family(const char *name) {
    static const char *const stems[] = {"vec",     "mat",   "sampler", "image",
                                        "texture", "texel", "shadow"};
    bool is_prefixed = name[0] && strchr("biudfh", name[0]);
    for (size_t i = 0; i < FLWK_COUNT(stems); i++) {
        const char *stem = starts_with(name, stems[i])                      ? name
                           : is_prefixed && starts_with(name + 1, stems[i]) ? name + 1
                                                                            : NULL;
        if (stem) {
            char next = stem[strlen(stems[i])];
            if (next != '_' && (next < 'a' || next > 'z') && name[strlen(name) - 1] != '_' &&
                strcmp(name, "texel") != 0) {
                return true;
            }
        }
    }
    return false;
}

static int compare_with_word(const void *name, const void *word) {
    return strcmp(name, *(const char *const *)word);
}

static bool is_in_sorted(const char *name, const char *const *words, size_t count) {
    return bsearch(name, words, count, sizeof *words, compare_with_word) != NULL;
}

static bool is_listed(const char *name, const char *words) {
    if (!words) {
        return is_in_sorted(name, renderers_own, FLWK_COUNT(renderers_own));
    }
    size_t length = strlen(name);
    for (const char *at = strstr(words, name); at; at = strstr(at + 1, name)) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

bool flwk_is_reserved(const char *name, const char *more) {
    return is_in_sorted(name, reserved, FLWK_COUNT(reserved)) || is_listed(name, more) ||
           is_in_family(name);
}

/* ASCII words joined by single underscores, with no prefix that GL keeps for itself. */
static const char *legal_stem(flwk_arena *arena, const char *wanted) {
    char stem[MAX_NAME + 2] = {0};
    size_t length = 0;
    for (const char *at = wanted; *at && length < MAX_NAME; at++) {
        if (flwk_is_alphanumeric(*at)) {
            if (length > 0 && !flwk_is_alphanumeric(at[-1])) {
                stem[length++] = '_';
            }
            stem[length++] = *at;
        }
    }
    const char *word_end = stem + strcspn(stem, "_");
    bool of_gl = word_end - stem >= 2 &&
                 (!strncmp(word_end - 2, "gl", 2) || !strncmp(word_end - 2, "GL", 2));
    if (length == 0) {
        return "value";
    }
    return FLWK_JOIN(arena, of_gl || flwk_is_digit(stem[0]) ? "my_" : "", stem);
}

const char *flwk_claim_name(flwk_arena *arena, flwk_map *own, const flwk_map *other,
                            const char *wanted) {
    return flwk_claim_name_but(arena, own, other, wanted, NULL);
}

const char *flwk_claim_name_but(flwk_arena *arena, flwk_map *own, const flwk_map *other,
                                const char *wanted, const char *more) {
    const char *stem = legal_stem(arena, wanted);
    const char *name = flwk_is_reserved(stem, more) ? FLWK_JOIN(arena, stem, "_") : stem;
    /* Each stem counts on from its last number, so a thousand namesakes take linear time. */
    unsigned *last_number = flwk_map_get(own, flwk_hash_string(1, stem));
    while (is_listed(name, more) || flwk_map_get(own, flwk_hash_string(0, name)) ||
           flwk_map_get(other, flwk_hash_string(0, name))) {
        if (!last_number) {
            last_number = flwk_arena_copy(arena, &(unsigned){1}, sizeof(unsigned));
            flwk_map_put(arena, own, flwk_hash_string(1, stem), last_number);
        }
        name = FLWK_JOIN(arena, stem, "_", flwk_arena_decimal(arena, ++*last_number));
    }
    flwk_map_put(arena, own, flwk_hash_string(0, name), name);
    return name;
}

void flwk_print_comment(flwk_text *text, const char *indent, const char *comment) {
    flwk_print_comment_as(text, indent, comment, false);
}

/* A backslash would carry the comment into the next line. */
static bool suits_a_comment(char c, bool utf8) {
    return (c >= ' ' && c <= '~' && c != '\\') || (utf8 && (unsigned char)c >= 0x80);
}

void flwk_print_comment_as(flwk_text *text, const char *indent, const char *comment, bool utf8) {
    for (const char *at = comment; at && *at;) {
        FLWK_TEXT_ADD(text, indent, "// ");
        while (*at && *at != '\n') {
            size_t length = 0;
            while (suits_a_comment(at[length], utf8)) {
                length++;
            }
            /* One underscore stands for all the bytes of a character. */
            if (length > 0 || ((unsigned char)*at & 0xc0) != 0x80) {
                flwk_text_add_bytes(text, length ? at : "_", length ? length : 1);
            }
            at += length ? length : 1;
        }
        flwk_text_add(text, "\n");
        at += *at == '\n';
    }
}
