/* Gives everything a name that the engine accepts, as near as can be to its author's. */
#include "shader/names.h"
#include "base/ascii.h"
#include "export/page.h"

#include <string.h>

/* Engines keep names with capitals for their own inputs and macros, and Unity a prefix too. */
static const char *out_of_engines_way(flwk_exporter *x, const char *wanted) {
    while (*wanted && (*wanted == '_' || !flwk_is_in_word(*wanted))) {
        wanted++;
    }
    char *name = flwk_arena_format(x->arena, "%.64s", wanted);
    if (flwk_is_upper(name[0]) || strstr(name, "END")) { /* as in ShaderLab's ENDCG */
        flwk_make_lower(name);
    }
    bool is_kept = !strncmp(name, "unity", 5) || !strncmp(name, "sampler", 7);
    for (size_t i = 1; i < 4 && strlen(name) >= 3; i++) {
        /* Such as float3, half4x4 and int2. */
        const char *end = name + strlen(name) - i;
        is_kept |= flwk_is_hlsl(x) && end > name && flwk_is_lower(end[-1]) && *end >= '1' &&
                   *end <= '4' && (i == 1 || end[1] == 'x') &&
                   flwk_is_reserved(flwk_arena_string(x->arena, name, (size_t)(end - name)),
                                    x->engine->reserved);
    }
    return is_kept ? flwk_arena_format(x->arena, "my_%s", name) : name;
}

const char *flwk_legal_name(flwk_exporter *x, flwk_map *own, const char *wanted) {
    const char *reserved = x->engine->reserved;
    if (own == &x->names && flwk_is_godot(x)) {
        /* Godot lets no variable hide a global, and these are the helpers'. */
        reserved = flwk_arena_format(x->arena, "%sa b c h x y z xy last picture ", reserved);
    }
    return flwk_claim_name_but(x->arena, own, &x->names, out_of_engines_way(x, wanted), reserved);
}

const char *flwk_name_of_function(flwk_exporter *x, const flwk_declaration *declaration) {
    const char *name = declaration->statement->name.text;
    bool guards_builtin = declaration->module->standard && flwk_is_reserved(name, " ");
    return guards_builtin ? flwk_arena_format(x->arena, "safe_%s", name) : name;
}

/* `edge_color` is `_EdgeColor`, unless Unity has that name. */
static const char *property_name(flwk_exporter *x, const char *wanted) {
    static const char unitys[] =
        " Time SinTime CosTime TimeParameters ScreenParams ScreenSize ScaledScreenParams"
        " ProjectionParams ZBufferParams WorldSpaceCameraPos MainLightColor MainLightPosition"
        " LightColor0 CameraDepthTexture CameraOpaqueTexture GrabTexture Exposure GlobalMipBias ";
    flwk_map scratch = {0};
    const char *stem =
        flwk_claim_name_but(x->arena, &scratch, &scratch, out_of_engines_way(x, wanted), " ");
    char *name = flwk_arena_format(x->arena, "%s", stem), *to = name;
    for (const char *at = stem; *at; at++) {
        bool starts_word = (at == stem || at[-1] == '_') && *at >= 'a';
        *to = (char)(starts_word ? *at - 'a' + 'A' : *at);
        to += *at != '_';
    }
    *to = '\0';
    return flwk_arena_format(x->arena, "_%s",
                             flwk_claim_name_but(x->arena, &x->names, &x->names, name, unitys));
}

void flwk_name_globals(flwk_exporter *x) {
    static const flwk_symbol_kind kinds[] = {FLWK_SYMBOL_UNIFORM, FLWK_SYMBOL_TEXTURE,
                                             FLWK_SYMBOL_CONSTANT};
    bool is_unity = flwk_is_hlsl(x);
    for (size_t i = 0; i < FLWK_COUNT(kinds); i++) {
        flwk_symbols symbols = flwk_used_symbols(x, kinds[i]);
        for (size_t j = 0; j < symbols.count; j++) {
            flwk_symbol *symbol = symbols.items[j];
            symbol->spelling = is_unity && kinds[i] != FLWK_SYMBOL_CONSTANT
                                   ? property_name(x, symbol->name)
                                   : flwk_legal_name(x, &x->names, symbol->name);
        }
    }
    flwk_map fields = {0};
    flwk_symbols varyings = flwk_varyings(x);
    for (size_t i = 0; i < varyings.count; i++) {
        flwk_symbol *symbol = varyings.items[i];
        symbol->varying =
            is_unity
                ? flwk_legal_name(x, &fields, symbol->name)
                : flwk_legal_name(x, &x->names, flwk_arena_format(x->arena, "v_%s", symbol->name));
    }
}
