/* Makes textures: reads their options, and has them filled from a picture or painted. */
#include "effect/assets.h"
#include "effect/expressions.h"

void flwk_allocate_texels(flwk_compiler *c, flwk_texture *texture, flwk_span span) {
    /* In a rehearsal, it has been counted at its true size. */
    flwk_spend(c, span, c->rehearses ? 0 : (double)flwk_texture_bytes(texture), 0);
    texture->texels = flwk_arena_take(c->arena, flwk_texture_bytes(texture));
}

static bool fit_grid(flwk_compiler *c, const flwk_statement *statement, const flwk_node *grid,
                     flwk_texture *texture) {
    const int sides[] = {texture->width, texture->height};
    for (int i = 0; i < 2; i++) {
        double count = flwk_value_of(grid, i);
        if (count < 1 || count != floor(count)) {
            flwk_reject(c, NULL, statement->value->span, NULL,
                        "'grid' must be whole numbers of columns and rows, from 1 up");
            return false;
        }
        /* Each frame needs a texel that it shares with no other. */
        if (count * 2 > sides[i] && count != sides[i]) {
            flwk_reject(c, NULL, statement->value->span, NULL,
                        "'%s' is %dx%d, which is too small for this grid", texture->name,
                        texture->width, texture->height);
            return false;
        }
    }
    texture->columns = (int)flwk_value_of(grid, 0);
    texture->rows = (int)flwk_value_of(grid, 1);
    return true;
}

static bool suits_mipmaps(const flwk_texture *texture) {
    /* Pixel art, and palettes. */
    if (texture->filter == FLWK_FILTER_NEAREST || texture->width == 1 || texture->height == 1) {
        return false;
    }
    if (texture->wrap != FLWK_WRAP_CLAMP || texture->columns) {
        return true;
    }
    /* A map may hold indices or times, whose average means nothing. A blob would only draw more
     * slowly: by a third, where there is no GPU. */
    return texture->is_color && !flwk_is_soft_blob(texture);
}

const flwk_node *flwk_texture_option(flwk_compiler *c, flwk_declaration *declaration,
                                     flwk_property_id id) {
    size_t errors = c->rejections;
    const flwk_node *node =
        declaration->properties[id] ? flwk_property_constant(c, declaration, id) : NULL;
    return errors == c->rejections ? node : NULL;
}

flwk_value flwk_add_texture(flwk_compiler *c, flwk_texture *texture) {
    texture->index = (int)c->effect->textures.count;
    FLWK_PUSH(c->arena, c->effect->textures, texture);
    return flwk_texture_value(texture);
}

flwk_value flwk_make_texture(flwk_compiler *c, flwk_declaration *declaration) {
    flwk_texture *texture = FLWK_NEW(c->arena, flwk_texture);
    texture->name = declaration->statement->name.text;
    texture->is_color = declaration->kind == FLWK_DECLARES_IMAGE;
    texture->filter = (flwk_filter)flwk_property_word(c, declaration, FLWK_PROPERTY_FILTER);
    texture->wrap = (flwk_wrap)flwk_property_word(c, declaration, FLWK_PROPERTY_WRAP);
    const flwk_node *mipmaps = flwk_texture_option(c, declaration, FLWK_PROPERTY_MIPMAPS),
                    *grid = flwk_texture_option(c, declaration, FLWK_PROPERTY_GRID);
    const flwk_statement *grid_statement = declaration->properties[FLWK_PROPERTY_GRID];
    bool mixed = grid || (mipmaps && flwk_equals(mipmaps, 1));
    bool made = declaration->statement->value ? flwk_take_picture(c, declaration, texture, mixed)
                                              : flwk_paint(c, declaration, texture, mixed);
    flwk_arena_free(&c->scratch);
    if (!made || (grid_statement && !(grid && fit_grid(c, grid_statement, grid, texture)))) {
        return FLWK_NO_VALUE;
    }
    if (mipmaps ? flwk_equals(mipmaps, 1) : suits_mipmaps(texture)) {
        texture->mipmaps = flwk_count_mipmaps(texture);
    }
    return flwk_add_texture(c, texture);
}
