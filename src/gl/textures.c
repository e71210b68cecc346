/* Uploads an effect's textures. */
#include "gl/renderer.h"

#include "graph/masks.h"

enum {
    GL_NEAREST_MIPMAP_NEAREST = 0x2700,
    GL_NEAREST_MIPMAP_LINEAR = 0x2702,
    GL_LINEAR_MIPMAP_LINEAR = 0x2703,
    GL_TEXTURE_MAX_LEVEL = 0x813d
};

uint32_t flwk_gl_new_texture(const flwk_gl_api *gl, int filter, int wrap) {
    uint32_t name;
    gl->GenTextures(1, &name);
    gl->BindTexture(GL_TEXTURE_2D, name);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return name;
}

static void upload_level(const flwk_gl *renderer, const flwk_texture *texture, int level) {
    static const int storages[] = {GL_RGBA8, GL_RGBA16, GL_RGBA16F, GL_RGBA32F};
    static const uint32_t types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_HALF_FLOAT, GL_FLOAT};
    bool integer = flwk_is_integer_texture(texture, renderer->dialect);
    renderer->gl.TexImage2D(GL_TEXTURE_2D, level, integer ? GL_RGBA16UI : storages[texture->format],
                            texture->width, texture->height, 0, integer ? GL_RGBA_INTEGER : GL_RGBA,
                            types[texture->format], texture->texels);
}

/* Drivers each average in their own way, and know nothing of a flipbook's frames. */
static flwk_result upload_mipmaps(flwk_gl *renderer, const flwk_texture *texture, int filter) {
    flwk_texture larger = *texture, smaller = flwk_next_mipmap(texture);
    size_t scratch_bytes = flwk_mipmap_scratch_bytes(texture);
    char *memory =
        flwk_allocate(&renderer->desc.allocator, scratch_bytes + 2 * flwk_texture_bytes(&smaller));
    if (!memory) {
        return FLWK_ERROR_MEMORY;
    }
    char *next = memory + scratch_bytes;
    for (int level = 1; level <= texture->mipmaps; level++) {
        smaller = flwk_next_mipmap(&larger);
        smaller.texels = next;
        next += flwk_texture_bytes(&smaller);
        flwk_average_mipmap(&larger, &smaller, memory);
        upload_level(renderer, &smaller, level);
        larger = smaller;
    }
    flwk_free(&renderer->desc.allocator, memory);
    renderer->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, texture->mipmaps);
    renderer->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    return FLWK_OK;
}

static flwk_result upload_mask(flwk_gl *renderer, const flwk_texture *texture, flwk_mask mask,
                               uint32_t *name) {
    flwk_texture patches = flwk_describe_patches(texture);
    patches.texels = flwk_allocate(&renderer->desc.allocator, flwk_texture_bytes(&patches));
    if (!patches.texels) {
        return FLWK_ERROR_MEMORY;
    }
    flwk_make_patches(texture, mask, &patches);
    *name = flwk_gl_new_texture(&renderer->gl, GL_NEAREST, GL_CLAMP_TO_EDGE);
    upload_level(renderer, &patches, 0);
    flwk_free(&renderer->desc.allocator, patches.texels);
    return FLWK_OK;
}

flwk_result flwk_gl_upload_texture(flwk_gl *renderer, const flwk_texture *texture, uint32_t *name) {
    static const int wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    if (texture->width > renderer->max_texture_side ||
        texture->height > renderer->max_texture_side) {
        return flwk_gl_fail(renderer, FLWK_ERROR_LIMIT,
                            "'%s' is %dx%d, but this GL's textures are at most %d a side",
                            texture->name, texture->width, texture->height,
                            renderer->max_texture_side);
    }
    if (texture->backdrop && !renderer->backdrop_pixels) {
        renderer->backdrop_pixels = flwk_allocate(&renderer->desc.allocator, FLWK_BACKDROP_BYTES);
        if (!renderer->backdrop_pixels) {
            return FLWK_ERROR_MEMORY;
        }
    }
    flwk_mask mask = renderer->is_software ? flwk_as_mask(texture) : FLWK_NO_MASK;
    if (mask.channel >= 0) {
        return upload_mask(renderer, texture, mask, name);
    }
    bool integer = flwk_is_integer_texture(texture, renderer->dialect);
    bool linear = texture->filter == FLWK_FILTER_LINEAR && !integer;
    *name =
        flwk_gl_new_texture(&renderer->gl, linear ? GL_LINEAR : GL_NEAREST, wraps[texture->wrap]);
    upload_level(renderer, texture, 0);
    int small_filter = integer  ? GL_NEAREST_MIPMAP_NEAREST
                       : linear ? GL_LINEAR_MIPMAP_LINEAR
                                : GL_NEAREST_MIPMAP_LINEAR;
    return texture->mipmaps ? upload_mipmaps(renderer, texture, small_filter) : FLWK_OK;
}
