/* Fills a texture from a picture that the loader brings or from another texture, whole or cut. */
#include "base/hash.h"
#include "base/srgb.h"
#include "effect/assets.h"
#include "effect/expressions.h"
#include "effect/recipes.h"

#include <string.h>

typedef struct rectangle {
    int left, top, width, height;
} rectangle;

/* ---- Sources ---- */

/* The file as it is stored. One that is `kept` is not asked for again; any other is in scratch. */
static const flwk_texture *load_file(flwk_compiler *c, const flwk_module *from,
                                     const flwk_expr *written, bool kept) {
    const char *path = flwk_resolve_path(c, from, written->name.text);
    uint64_t key = flwk_hash_string(2, path);
    flwk_texture *file = flwk_map_get(&c->assets, key);
    if (file) {
        return file;
    }
    flwk_asset picture = flwk_request(c, path, FLWK_ASSET_PICTURE);
    if (c->rehearses && picture.size > 0) {
        flwk_spend(c, written->span, (double)picture.size, 0);
        picture = (flwk_asset){
            .bytes = flwk_scratch(c, 4), .size = 4, .width = 1, .height = 1, .bits = 8};
    }
    if (!picture.bytes) {
        flwk_reject(c, NULL, written->span, NULL, "cannot read '%s': %s", path, picture.failure);
        return NULL;
    }
    file = FLWK_NEW(c->arena, flwk_texture);
    *file = (flwk_texture){.name = path,
                           .width = picture.width,
                           .height = picture.height,
                           .format = picture.bits == 8 ? FLWK_TEXELS_8 : FLWK_TEXELS_16,
                           .texels = picture.bytes,
                           .recipe = flwk_hash_bulk(0, picture.bytes, picture.size) | 1};
    uint64_t *identity = &c->effect->identity;
    *identity = flwk_hash_add(*identity, flwk_hash_texture(file));
    flwk_indexed *indexed = &picture.indexed;
    if (indexed->indices) {
        *identity =
            flwk_hash_bulk(flwk_hash_bytes(*identity, indexed->palette, sizeof indexed->palette),
                           indexed->indices, flwk_texel_count(file));
        if (kept) {
            indexed->indices = flwk_arena_copy(c->arena, indexed->indices, flwk_texel_count(file));
        }
        file->indexed = flwk_arena_copy(c->arena, indexed, sizeof *indexed);
    }
    if (kept) {
        flwk_allocate_texels(c, file, written->span);
        memcpy(file->texels, picture.bytes, picture.size);
        flwk_map_put(c->arena, &c->assets, key, file);
    }
    return file;
}

static const flwk_texture *find_atlas(flwk_compiler *c, flwk_declaration *declaration) {
    const flwk_expr *written = declaration->statement->value;
    flwk_cursor at = {.scope = flwk_new_scope(c, declaration, &c->setup)};
    bool named = written->kind == FLWK_EXPR_MEMBER ||
                 (written->kind == FLWK_EXPR_NAME && flwk_is_value(c, at.scope, written->name)) ||
                 (written->kind == FLWK_EXPR_NAME && declaration->properties[FLWK_PROPERTY_RECT]);
    if (named || written->kind == FLWK_EXPR_ERROR) {
        c->property = declaration->statement->name.text;
        flwk_value value = flwk_evaluate(c, &at, written);
        if (value.kind == FLWK_VALUE_ERROR) {
            return NULL;
        }
        if (value.kind == FLWK_VALUE_TEXTURE && value.texture->texels) {
            return value.texture;
        }
    }
    flwk_reject(c, NULL, written->span, NULL,
                "a path in quotes is needed here, or an image or a map to cut from; to paint a "
                "texture, write '%s { color = ... }'",
                declaration->statement->name.text);
    return NULL;
}

static bool fit_rectangle(flwk_compiler *c, flwk_span span, const flwk_node *rect,
                          const flwk_texture *source, rectangle *area) {
    double n[4];
    bool whole = true;
    for (int i = 0; i < 4; i++) {
        n[i] = flwk_value_of(rect, i);
        whole &= n[i] == floor(n[i]);
    }
    if (!whole || n[2] < 1 || n[3] < 1) {
        flwk_reject(c, NULL, span, NULL,
                    "'rect' must be whole pixels: left, top, then a width and a height from 1 up");
        return false;
    }
    if (n[0] < 0 || n[1] < 0 || n[0] + n[2] > source->width || n[1] + n[3] > source->height) {
        flwk_reject(c, NULL, span, NULL, "'rect' runs from (%g, %g) to (%g, %g), but '%s' is %dx%d",
                    n[0], n[1], n[0] + n[2], n[1] + n[3], source->name, source->width,
                    source->height);
        return false;
    }
    *area = (rectangle){(int)n[0], (int)n[1], (int)n[2], (int)n[3]};
    return true;
}

/* ---- Texels ---- */

static void *cut(void *to, const void *from, int from_width, rectangle area, size_t item_bytes) {
    size_t row_bytes = (size_t)area.width * item_bytes;
    for (size_t y = 0; y < (size_t)area.height; y++) {
        size_t first = (y + (size_t)area.top) * (size_t)from_width + (size_t)area.left;
        memcpy((char *)to + y * row_bytes, (const char *)from + first * item_bytes, row_bytes);
    }
    return to;
}

static unsigned full_of(const flwk_texture *picture) {
    return picture->format == FLWK_TEXELS_8 ? 255 : 65535;
}

/* Sets `premultiplied`, and says whether the stored numbers need any change to serve as colours. */
static bool needs_conversion(const flwk_texture *picture, bool mixed, flwk_texture *texture) {
    unsigned full = full_of(picture);
    bool opaque = true, one_color = true, only_extremes = true;
    for (size_t i = 0; i < 4 * flwk_texel_count(picture); i += 4) {
        for (size_t j = 0; j < 3; j++) {
            unsigned value = flwk_stored_channel(picture, i + j);
            one_color &= value == flwk_stored_channel(picture, j);
            only_extremes &= value == 0 || value == full;
        }
        opaque &= flwk_stored_channel(picture, i + 3) == full;
    }
    texture->premultiplied = !opaque && !one_color && mixed;
    return texture->premultiplied || (texture->decoded && !only_extremes);
}

static void convert_colors(flwk_compiler *c, const flwk_texture *picture, flwk_texture *texture) {
    unsigned full = full_of(picture);
    float *decoded = flwk_scratch(c, (full + 1) * sizeof *decoded);
    for (unsigned value = 0; value <= full; value++) {
        decoded[value] = (float)flwk_decode_color((double)value / full, c->effect->color_space);
    }
    size_t width = (size_t)texture->width;
    float *row = flwk_scratch(c, 4 * width * sizeof *row);
    for (size_t first = 0; first < flwk_texel_count(texture); first += width) {
        for (size_t i = 0; i < 4 * width; i += 4) {
            for (size_t j = 0; j < 3; j++) {
                row[i + j] = decoded[flwk_stored_channel(picture, 4 * first + i + j)];
            }
            row[i + 3] = (float)flwk_stored_channel(picture, 4 * first + i + 3) / (float)full;
        }
        flwk_write_colors(texture, first, width, row);
    }
}

static void change_premultiplication(flwk_compiler *c, const flwk_texture *picture,
                                     flwk_texture *texture) {
    size_t width = (size_t)texture->width;
    float *row = flwk_scratch(c, 4 * width * sizeof *row);
    for (size_t first = 0; first < flwk_texel_count(texture); first += width) {
        flwk_read_colors(picture, first, width, row);
        flwk_write_colors(texture, first, width, row);
    }
}

/* Half floats are painted or converted already; anything else is as a file stores it. */
static void fill(flwk_compiler *c, flwk_span span, const flwk_texture *picture, bool mixed,
                 flwk_texture *texture) {
    bool as_stored = picture->format != FLWK_TEXELS_HALF, converts = false;
    if (as_stored) {
        texture->decoded = texture->is_color && c->effect->color_space == FLWK_COLOR_LINEAR;
        converts = texture->is_color && needs_conversion(picture, mixed, texture);
    } else {
        texture->decoded = picture->decoded;
        texture->premultiplied = texture->is_color && (mixed || picture->premultiplied);
    }
    texture->format = converts ? FLWK_TEXELS_HALF : picture->format;
    flwk_allocate_texels(c, texture, span);
    if (converts) {
        convert_colors(c, picture, texture);
    } else if (texture->premultiplied != picture->premultiplied) {
        change_premultiplication(c, picture, texture);
    } else {
        memcpy(texture->texels, picture->texels, flwk_texture_bytes(texture));
    }
}

bool flwk_take_picture(flwk_compiler *c, flwk_declaration *declaration, flwk_texture *texture,
                       bool mixed) {
    const flwk_expr *written = declaration->statement->value;
    bool is_path = written->kind == FLWK_EXPR_STRING;
    for (flwk_property_id id = FLWK_PROPERTY_PAINT; id <= FLWK_PROPERTY_TEXTURE_SIZE; id++) {
        if (declaration->properties[id]) {
            flwk_reject(c, NULL, declaration->properties[id]->name.span, NULL,
                        "'%s' is for a painted texture, but this one comes from %s",
                        flwk_properties[id].name, is_path ? "a file" : "an atlas");
        }
    }
    const flwk_statement *cutting = declaration->properties[FLWK_PROPERTY_RECT];
    const flwk_node *rect = flwk_texture_option(c, declaration, FLWK_PROPERTY_RECT);
    const flwk_texture *source = is_path ? load_file(c, declaration->module, written, rect != NULL)
                                         : find_atlas(c, declaration);
    if (!source) {
        return false;
    }
    rectangle area = {0, 0, source->width, source->height};
    if (cutting && !(rect && fit_rectangle(c, cutting->value->span, rect, source, &area))) {
        return false;
    }
    flwk_texture picture = *source;
    texture->width = picture.width = area.width;
    texture->height = picture.height = area.height;
    if (source->indexed) {
        flwk_indexed *indexed = flwk_arena_copy(c->arena, source->indexed, sizeof *indexed);
        indexed->indices = cut(flwk_arena_take(c->arena, flwk_texel_count(texture)),
                               indexed->indices, source->width, area, 1);
        texture->indexed = indexed;
    }
    if (!declaration->properties[FLWK_PROPERTY_FILTER]) {
        texture->filter = source->filter;
    }
    mixed |= texture->filter == FLWK_FILTER_LINEAR;
    const int facts[] = {area.left,
                         area.top,
                         area.width,
                         area.height,
                         mixed,
                         texture->is_color,
                         (int)c->effect->color_space};
    texture->recipe = flwk_recipe_from(c, source, facts, sizeof facts);
    if (flwk_reuse_texture(c, texture, written->span)) {
        return true;
    }
    if (cutting) {
        picture.texels = cut(flwk_scratch(c, flwk_texture_bytes(&picture)), source->texels,
                             source->width, area, flwk_texel_bytes(source->format));
    }
    fill(c, written->span, &picture, mixed, texture);
    return true;
}
