/* Uploads a draw list's data, and issues its draws. */
#include "gl/sprites.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 1 << FLWK_DATA_WIDTH_BITS };

static const struct data_format {
    int storage;
    uint32_t format, type;
    size_t texel_bytes;
} data_formats[FLWK_DATA_UNITS] = {
    [FLWK_UNIT_BIRTHS] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(flwk_texel)},
    [FLWK_UNIT_FRAMES] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(flwk_texel)},
    [FLWK_UNIT_ITEMS] = {GL_RG32I, GL_RG_INTEGER, GL_INT, sizeof(flwk_item)},
};

/* Binds a data texture, and says whether it had to grow, which loses what it held. */
static bool bind_data(flwk_gl *renderer, int unit, size_t texels) {
    const flwk_gl_api *gl = &renderer->gl;
    flwk_data_texture *data = &renderer->data[unit];
    gl->ActiveTexture(GL_TEXTURE0 + (uint32_t)unit);
    if (!data->name) {
        data->name = flwk_gl_new_texture(gl, GL_NEAREST, GL_CLAMP_TO_EDGE);
    }
    gl->BindTexture(GL_TEXTURE_2D, data->name);
    if (data->texels > 0 && texels <= data->texels) {
        return false;
    }
    size_t rows = (texels + texels / 4) / WIDTH + 1;
    rows = rows < (size_t)renderer->max_texture_side ? rows : (size_t)renderer->max_texture_side;
    data->texels = rows * WIDTH;
    const struct data_format *format = &data_formats[unit];
    gl->TexImage2D(GL_TEXTURE_2D, 0, format->storage, WIDTH, (int)rows, 0, format->format,
                   format->type, NULL);
    return true;
}

/* As up to three rectangles: the end of one row, whole rows, and the start of another. */
static void upload(const flwk_gl_api *gl, int unit, const void *texels, flwk_extent extent) {
    const struct data_format *format = &data_formats[unit];
    while (extent.count > 0) {
        size_t x = extent.first % WIDTH,
               width = extent.count < WIDTH - x ? extent.count : WIDTH - x;
        size_t height = width == WIDTH ? extent.count / WIDTH : 1;
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, (int)x, (int)(extent.first / WIDTH), (int)width,
                          (int)height, format->format, format->type,
                          (const char *)texels + extent.first * format->texel_bytes);
        extent.first += width * height;
        extent.count -= width * height;
    }
}

static void upload_births(flwk_gl *renderer, flwk_store *store) {
    bool grew = bind_data(renderer, FLWK_UNIT_BIRTHS, store->texels.count);
    if (grew || renderer->mirrored != store || store->mirror != renderer) {
        flwk_store_mark(store, (flwk_extent){0, store->texels.count});
        renderer->mirrored = store;
        store->mirror = renderer;
    }
    for (flwk_extent change = flwk_store_next_change(store, 0); change.count > 0;
         change = flwk_store_next_change(store, change.first + change.count)) {
        upload(&renderer->gl, FLWK_UNIT_BIRTHS, store->texels.items, change);
        memset(store->changed.items + change.first / FLWK_PAGE_TEXELS, 0,
               change.count / FLWK_PAGE_TEXELS);
    }
}

/* Draws, on the CPU, each backdrop that is not at the draw's frame. */
static void update_backdrops(flwk_gl *renderer, const flwk_gl_effect *objects,
                             const flwk_draw *draw) {
    const flwk_gl_api *gl = &renderer->gl;
    for (size_t i = 0; i < draw->block->backdrops.count; i++) {
        const flwk_texture *texture = draw->block->backdrops.items[i];
        uint64_t frame = flwk_backdrop_frame(texture->backdrop, draw->time);
        if (objects->frames[texture->index] != frame + 1) {
            objects->frames[texture->index] = frame + 1;
            flwk_backdrop_draw(&texture->backdrop->description, frame, renderer->backdrop_pixels);
            gl->ActiveTexture(GL_TEXTURE0 + FLWK_DATA_UNITS);
            gl->BindTexture(GL_TEXTURE_2D, objects->textures[texture->index]);
            gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, texture->width, texture->height, GL_RGBA,
                              GL_UNSIGNED_BYTE, renderer->backdrop_pixels);
        }
    }
}

/* One list on its way to GL. */
typedef struct drawing {
    flwk_gl *renderer;
    const flwk_draw_list *list;
    flwk_draw_mode mode;
    flwk_scene_reading scene;
    flwk_point_target target;
    const flwk_block *block; /* the last to be bound, and its objects */
    const flwk_gl_block *bound;
    flwk_fit fit;
    int run_location;
    int unflushed; /* items */
} drawing;

static void set_blending(const drawing *d, const flwk_block *block) {
    const flwk_gl_api *gl = &d->renderer->gl;
    flwk_blend blend = block->shader.blend;
    flwk_gl_switch(gl, GL_BLEND, blend != FLWK_BLEND_OPAQUE || d->mode == FLWK_DRAW_COUNTS);
    flwk_gl_switch(gl, GL_DEPTH_TEST, block->pass != FLWK_PASS_FRONT);
    gl->DepthMask(block->pass == FLWK_PASS_OPAQUE);
    if (d->mode == FLWK_DRAW_COUNTS) {
        gl->BlendFuncSeparate(GL_ZERO, GL_CONSTANT_COLOR, GL_ZERO, GL_ONE);
        return;
    }
    bool multiplies = blend == FLWK_BLEND_MULTIPLY;
    /* Haze only moves what is there already, so it covers nothing. */
    bool covers = multiplies || !(block->scene_reads >> FLWK_SCENE_COLOR & 1);
    gl->BlendFuncSeparate(multiplies ? GL_ZERO : GL_ONE,
                          multiplies ? GL_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA,
                          covers ? GL_ONE : GL_ZERO, covers ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

static void bind_scene(const drawing *d, bool on) {
    const flwk_gl_api *gl = &d->renderer->gl;
    for (int buffer = FLWK_SCENE_COLOR; d->bound && buffer < FLWK_SCENE_BUFFERS; buffer++) {
        uint32_t unit = (uint32_t)d->bound->scene_units[buffer];
        int filter = buffer == FLWK_SCENE_COLOR ? GL_LINEAR : GL_NEAREST;
        if (unit) {
            gl->ActiveTexture(GL_TEXTURE0 + unit);
            gl->BindTexture(GL_TEXTURE_2D, on ? d->scene.textures[buffer] : 0);
            gl->BindSampler(unit, on ? flwk_gl_sampler(d->renderer, filter) : 0);
        }
    }
}

static void bind_block(drawing *d, const flwk_block *block, const flwk_gl_effect *objects,
                       flwk_fit fit) {
    const flwk_gl_api *gl = &d->renderer->gl;
    bind_scene(d, false);
    flwk_gl_read_scene(d->renderer, block, &d->scene);
    /* Reading the scene may have run a pass, which changes what is bound. */
    const flwk_block *previous =
        d->block && !d->block->scene_reads && !block->scene_reads ? d->block : NULL;
    d->block = block;
    d->bound = &objects->blocks[block->index];
    gl->UseProgram(d->bound->program);
    if (d->bound->tuned) {
        gl->Uniform4fv(d->bound->tuned_location, d->bound->tuned_vectors, d->bound->tuned);
    }
    for (int i = 0; i < d->bound->texture_count; i++) {
        gl->ActiveTexture(GL_TEXTURE0 + FLWK_DATA_UNITS + (uint32_t)i);
        gl->BindTexture(GL_TEXTURE_2D, d->bound->textures[i]);
    }
    bind_scene(d, true);
    if (!previous || previous->mesh != block->mesh || d->fit) {
        gl->BindVertexArray(objects->meshes[block->mesh->index].vertex_array);
    }
    d->fit = fit;
    d->run_location = flwk_gl_use_fit(d->renderer, d->list, d->bound, fit, &d->target);
    if (!previous || previous->pass != block->pass ||
        previous->shader.blend != block->shader.blend) {
        set_blending(d, block);
    }
}

static void start_at(const drawing *d, const flwk_draw *draw, int item) {
    int step = draw->row == FLWK_LISTED ? 1 : flwk_texels_for(draw->block->record_floats);
    d->renderer->gl.Uniform2i(d->run_location, draw->first + item * step, draw->row);
}

/* Whole GL instances, which each hold `repeats` items, then one that holds the rest. */
static void issue_items(const drawing *d, const flwk_draw *draw, int first, int count) {
    const flwk_gl_api *gl = &d->renderer->gl;
    const flwk_mesh *mesh = draw->block->mesh;
    if (d->fit == FLWK_FIT_POINT) {
        start_at(d, draw, first);
        gl->DrawArrays(GL_POINTS, 0, count);
        return;
    }
    int indices = d->fit == FLWK_FIT_OUTLINE ? FLWK_OCTAGON_INDICES : mesh->index_count;
    int instances = count / mesh->repeats, rest = count % mesh->repeats;
    if (instances > 0) {
        start_at(d, draw, first);
        gl->DrawElementsInstanced(GL_TRIANGLES, mesh->repeats * indices, GL_UNSIGNED_INT, NULL,
                                  instances);
    }
    if (rest > 0) {
        start_at(d, draw, first + count - rest);
        gl->DrawElementsInstanced(GL_TRIANGLES, rest * indices, GL_UNSIGNED_INT, NULL, 1);
    }
}

/* In software, this thread shades vertices, and the others fill nothing until it flushes. */
static void issue(drawing *d, const flwk_draw *draw) {
    enum { ITEMS_IN_A_FLUSH = 16384 };
    int first = 0;
    while (d->renderer->is_software && d->unflushed + draw->count - first > ITEMS_IN_A_FLUSH) {
        issue_items(d, draw, first, ITEMS_IN_A_FLUSH - d->unflushed);
        d->renderer->gl.Flush();
        first += ITEMS_IN_A_FLUSH - d->unflushed;
        d->unflushed = 0;
    }
    issue_items(d, draw, first, draw->count - first);
    d->unflushed = d->renderer->is_software ? d->unflushed + draw->count - first : 0;
}

static void draw_all(drawing *d) {
    const flwk_gl_effect *objects = NULL;
    for (size_t i = 0; i < d->list->draws.count; i++) {
        const flwk_draw *draw = &d->list->draws.items[i];
        if (!d->block || draw->block->effect != d->block->effect) {
            objects = flwk_gl_find(d->renderer, draw->block->effect);
        }
        flwk_fit fit = flwk_gl_choose_fit(d->renderer, d->list, draw,
                                          &objects->blocks[draw->block->index].fit, &d->target);
        if (i == 0 || draw->block != d->block || draw->time != draw[-1].time || fit != d->fit) {
            update_backdrops(d->renderer, objects, draw);
            bind_block(d, draw->block, objects, fit);
        }
        issue(d, draw);
    }
    bind_scene(d, false);
    flwk_gl_leave_point_target(d->renderer, &d->target);
}

static flwk_result get_ready(flwk_gl *renderer, const flwk_draw_list *list) {
    if (!list) {
        return flwk_gl_fail(renderer, FLWK_ERROR_ARGUMENT, "there is no list to draw");
    }
    size_t most =
        renderer->max_texture_side >= WIDTH ? (size_t)renderer->max_texture_side * WIDTH : 0;
    if (list->births->texels.count > most || list->rows.count > most || list->items.count > most) {
        return flwk_gl_fail(
            renderer, FLWK_ERROR_LIMIT,
            "the particles' data does not fit this GL's textures, which are at most %d a side",
            renderer->max_texture_side);
    }
    flwk_result result = FLWK_OK;
    for (size_t i = 0; result == FLWK_OK && i < list->draws.count; i++) {
        const flwk_effect *effect = list->draws.items[i].block->effect;
        if (i == 0 || effect != list->draws.items[i - 1].block->effect) {
            result = flwk_gl_prepare(renderer, effect);
        }
    }
    return result;
}

flwk_result flwk_gl_draw_as(flwk_gl *renderer, flwk_draw_list *list, flwk_draw_mode mode) {
    flwk_result result = get_ready(renderer, list);
    if (result != FLWK_OK || list->draws.count == 0) {
        return result;
    }
    const flwk_gl_api *gl = &renderer->gl;
    flwk_gl_state state;
    flwk_gl_enter(renderer, &state, renderer->units, renderer->desc.target);
    upload_births(renderer, list->births);
    bind_data(renderer, FLWK_UNIT_FRAMES, list->rows.count);
    upload(gl, FLWK_UNIT_FRAMES, list->rows.items, (flwk_extent){0, list->rows.count});
    bind_data(renderer, FLWK_UNIT_ITEMS, list->items.count);
    upload(gl, FLWK_UNIT_ITEMS, list->items.items, (flwk_extent){0, list->items.count});

    gl->Disable(GL_CULL_FACE);
    gl->FrontFace(GL_CCW);
    gl->DepthFunc(renderer->desc.reversed_depth ? GL_GEQUAL : GL_LEQUAL);
    gl->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    draw_all(&(drawing){.renderer = renderer, .list = list, .mode = mode});
    flwk_gl_leave(renderer, &state);
    return FLWK_OK;
}

flwk_result flwk_gl_draw(flwk_gl *renderer, flwk_draw_list *list) {
    return flwk_gl_draw_as(renderer, list, FLWK_DRAW_COLORS);
}

flwk_result flwk_gl_draw_world(flwk_gl *renderer, flwk_world *world, const flwk_camera *camera) {
    flwk_draw_list *list;
    flwk_result result = flwk_world_draw_list(world, camera, &list);
    if (result != FLWK_OK) {
        /* The world has logged it. */
        snprintf(renderer->message, sizeof renderer->message, "%s", flwk_world_error(world));
        return result;
    }
    return flwk_gl_draw(renderer, list);
}
