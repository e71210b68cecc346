/* Reads of textures, and the pictures that go with a shader. A PNG holds 0 to 1, so a painted
 * texture that goes further is squeezed into it, and each read widens it again. */
#include "base/ascii.h"
#include "base/srgb.h"
#include "effect/expressions.h"
#include "export/exporter.h"
#include "shader/names.h"

#include <string.h>

/* What a picture's 0 and 1 stand for. */
typedef struct extent {
    flwk_node *low, *width;
} extent;

static flwk_node *name_unless(flwk_exporter *x, const double values[4], double plain,
                              const char *name, const char *comment) {
    flwk_node *constant = flwk_constant(x->graph, FLWK_VEC4, values);
    if (flwk_equals(constant, plain)) {
        return constant;
    }
    flwk_symbol *symbol = flwk_name_value(x, FLWK_SYMBOL_CONSTANT, constant, name);
    symbol->comment = comment;
    return symbol->node;
}

static const extent *extent_of(flwk_exporter *x, const flwk_texture *texture) {
    extent *known = flwk_recall(x, texture->texels, 'e');
    if (known) {
        return known;
    }
    double low[4] = {0}, high[4] = {1, 1, 1, 1}, width[4];
    for (size_t i = 0; texture->format == FLWK_TEXELS_HALF && i < flwk_texel_count(texture); i++) {
        float rgba[4];
        flwk_read_colors(texture, i, 1, rgba);
        for (int j = 0; j < 4; j++) {
            low[j] = fmin(low[j], rgba[j]);
            high[j] = fmax(high[j], rgba[j]);
        }
    }
    known = FLWK_NEW(x->arena, extent);
    for (int i = 0; i < 4; i++) {
        /* In eighths, which read well, and not for less than a byte's step. */
        low[i] = floor(low[i] * 8 + 1.0 / 32) / 8;
        width[i] = ceil(high[i] * 8 - 1.0 / 32) / 8 - low[i];
    }
    known->width = name_unless(
        x, width, 1, flwk_arena_format(x->arena, "%s_scale", texture->name),
        flwk_arena_format(x->arena, "'%s' was squeezed into 0 to 1 to fit a PNG.", texture->name));
    known->low =
        name_unless(x, low, 0, flwk_arena_format(x->arena, "%s_bias", texture->name), NULL);
    flwk_remember(x, texture->texels, 'e', known);
    return known;
}

bool flwk_is_srgb_texture(const flwk_exporter *x, const flwk_texture *texture) {
    return texture->is_color && x->compiler.effect->color_space == FLWK_COLOR_LINEAR;
}

flwk_symbol *flwk_texture_symbol(flwk_exporter *x, const flwk_texture *texture) {
    flwk_symbol *symbol = flwk_recall(x, texture, 0);
    if (!symbol) {
        symbol = flwk_new_symbol(x, FLWK_SYMBOL_TEXTURE, FLWK_VEC4, texture->name, NULL);
        symbol->texture = texture;
        flwk_remember(x, texture, 0, symbol);
    }
    return symbol;
}

flwk_node *flwk_stand_in_read(flwk_exporter *x, flwk_cursor *at, flwk_span span, const char *how,
                              const flwk_texture *texture, flwk_node *place) {
    if (texture->backdrop) {
        flwk_reject(&x->compiler, at, span, NULL,
                    "a backdrop is drawn on the CPU, so no exported shader can read it: bake it "
                    "with 'render', or use the functions for wave backgrounds");
        return NULL;
    }
    flwk_symbol *symbol = flwk_texture_symbol(x, texture);
    symbol->span = symbol->span.source ? symbol->span : flwk_users_span(at, span);
    if (!place) {
        return flwk_call_symbol(x, FLWK_VEC2, NULL, how, FLWK_NODES(symbol->node))->node;
    }
    if (how[0] == 's' && texture->wrap == FLWK_WRAP_MIRROR &&
        x->engine->language == FLWK_LANGUAGE_GODOT4) {
        place = FLWK_STD(&x->compiler, at->scope, "_mirror", place); /* it has no hint for that */
    }
    how = texture->scene ? "scene" : how;
    flwk_node *read =
        flwk_call_symbol(x, symbol->node->type, NULL, how, FLWK_NODES(symbol->node, place))->node;
    if (texture->scene) {
        return texture->scene == FLWK_SCENE_COLOR ? flwk_from_engine(x, read) : read;
    }
    for (int i = 0; i < 4; i++) {
        read->range[i] = (flwk_range){0, 1};
    }
    read = flwk_is_srgb_texture(x, texture) ? flwk_from_engine(x, read) : read;
    const extent *e = extent_of(x, texture);
    return flwk_plus(x->graph, flwk_times(x->graph, read, e->width), e->low);
}

/* ---- Pictures ---- */

/* Engines filter straight colours, so a clear texel takes its neighbours', and leaves no fringe. */
static void borrow_color(const flwk_texture *texture, size_t texel, float rgba[4]) {
    int column = (int)(texel % (size_t)texture->width), row = (int)(texel / (size_t)texture->width);
    double sum[4] = {0};
    for (int i = 0; i < 9; i++) {
        int across = column + i % 3 - 1, down = row + i / 3 - 1;
        double near[4];
        flwk_texture_texel(texture, across, down, near);
        for (int j = 0; j < 4; j++) {
            sum[j] += near[j];
        }
    }
    for (int i = 0; sum[3] > 0 && i < 3; i++) {
        rgba[i] = (float)(sum[i] / sum[3]);
    }
}

const char *flwk_picture_name(flwk_exporter *x, const flwk_symbol *texture) {
    const char *name = flwk_recall(x, texture, 'p');
    if (!name) {
        /* Some disks take two names that differ only in case for one. */
        char *wanted = flwk_arena_format(x->arena, "%s", texture->texture->name);
        flwk_make_lower(wanted);
        const char *own =
            flwk_claim_name_but(x->arena, &x->file_names, &x->file_names, wanted, " ");
        name = flwk_arena_format(x->arena, "%s_%s.png", x->file_stem, own);
        flwk_remember(x, texture, 'p', name);
    }
    return name;
}

void flwk_add_picture(flwk_exporter *x, const flwk_symbol *symbol) {
    const flwk_texture *texture = symbol->texture;
    const extent *e = extent_of(x, texture);
    bool is_fine =
        x->engine->holds_16_bits && !texture->is_color && texture->format != FLWK_TEXELS_8;
    flwk_color_space space = flwk_is_srgb_texture(x, texture) ? FLWK_COLOR_LINEAR : FLWK_COLOR_SRGB;
    void *pixels = flwk_arena_take(x->arena, flwk_texel_count(texture) * (is_fine ? 8 : 4));
    for (size_t i = 0; i < flwk_texel_count(texture); i++) {
        float rgba[4];
        flwk_read_colors(texture, i, 1, rgba);
        if (texture->premultiplied && rgba[3] == 0) {
            borrow_color(texture, i, rgba);
        }
        for (size_t j = 0; j < 4; j++) {
            double value =
                fmin(fmax((rgba[j] - e->low->range[j].low) / e->width->range[j].low, 0), 1);
            value = j < 3 ? flwk_encode_color(value, space) : value;
            if (is_fine) {
                ((uint16_t *)pixels)[4 * i + j] = (uint16_t)lround(value * 65535);
            } else {
                ((uint8_t *)pixels)[4 * i + j] = (uint8_t)lround(value * 255);
            }
        }
    }
    flwk_export_picture picture = {.file_name = flwk_picture_name(x, symbol),
                                   .uniform = symbol->spelling,
                                   .width = texture->width,
                                   .height = texture->height,
                                   .bits = is_fine ? 16 : 8,
                                   .pixels = pixels};
    FLWK_PUSH(x->arena, x->pictures, picture);
}
