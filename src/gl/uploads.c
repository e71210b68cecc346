#include "gl/uploads.h"

#include "base/hash.h"

static flwk_result upload_mesh(flwk_gl *renderer, const flwk_mesh *mesh, flwk_gl_mesh *objects) {
    const flwk_gl_api *gl = &renderer->gl;
    size_t vertex_count = (size_t)mesh->vertex_count, index_count = (size_t)mesh->index_count,
           repeats = (size_t)mesh->repeats;
    size_t vertex_bytes = repeats * vertex_count * sizeof(flwk_vertex),
           index_bytes = repeats * index_count * sizeof(uint32_t);
    flwk_vertex *vertices = flwk_allocate(&renderer->desc.allocator, vertex_bytes + index_bytes);
    if (!vertices) {
        return FLWK_ERROR_MEMORY;
    }
    uint32_t *indices = (uint32_t *)(vertices + repeats * vertex_count);
    for (size_t i = 0; i < repeats * vertex_count; i++) {
        vertices[i] = mesh->vertices[i % vertex_count];
    }
    for (size_t i = 0; i < repeats * index_count; i++) {
        indices[i] = mesh->indices[i % index_count] + (uint32_t)(i / index_count * vertex_count);
    }
    gl->GenVertexArrays(1, &objects->vertex_array);
    gl->BindVertexArray(objects->vertex_array);
    gl->GenBuffers(2, objects->buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, objects->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)vertex_bytes, vertices, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, objects->buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (ptrdiff_t)index_bytes, indices, GL_STATIC_DRAW);
    flwk_free(&renderer->desc.allocator, vertices);

    static const int sizes[FLWK_ATTRIBUTE_COUNT] = {3, 2, 3, 4, 4};
    uintptr_t offset = 0;
    for (uint32_t i = 0; i < FLWK_ATTRIBUTE_COUNT; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, sizes[i], GL_FLOAT, 0, sizeof(flwk_vertex),
                                (const void *)offset); /* NOLINT(performance-no-int-to-ptr) */
        offset += (uintptr_t)sizes[i] * sizeof(float);
    }
    return FLWK_OK;
}

/* The one with this key, or else a new one whose only user has yet to fill it. A key of 0 is never
 * shared. NULL if memory ran out. */
static flwk_gl_upload *take(flwk_gl *renderer, uint64_t key) {
    for (size_t i = 0; key && i < renderer->uploads.count; i++) {
        if (renderer->uploads.items[i].key == key) {
            renderer->uploads.items[i].users++;
            return &renderer->uploads.items[i];
        }
    }
    if (!FLWK_RESERVE(&renderer->desc.allocator, renderer->uploads, renderer->uploads.count + 1)) {
        return NULL;
    }
    flwk_gl_upload *upload = &renderer->uploads.items[renderer->uploads.count++];
    *upload = (flwk_gl_upload){key, .users = 1};
    return upload;
}

static void drop(flwk_gl *renderer, flwk_gl_upload *upload) {
    if (--upload->users > 0) {
        return;
    }
    renderer->gl.DeleteTextures(1, &upload->texture);
    renderer->gl.DeleteVertexArrays(1, &upload->mesh.vertex_array);
    renderer->gl.DeleteBuffers(2, upload->mesh.buffers);
    *upload = renderer->uploads.items[--renderer->uploads.count];
}

flwk_result flwk_gl_take_texture(flwk_gl *renderer, const flwk_texture *texture, uint32_t *name) {
    /* A backdrop's is painted over as it plays. */
    flwk_gl_upload *upload = take(renderer, texture->backdrop ? 0 : flwk_hash_texture(texture));
    if (!upload) {
        return FLWK_ERROR_MEMORY;
    }
    flwk_result result =
        upload->texture ? FLWK_OK : flwk_gl_upload_texture(renderer, texture, &upload->texture);
    *name = result == FLWK_OK ? upload->texture : 0;
    if (!*name) {
        drop(renderer, upload);
    }
    return result;
}

static uint64_t hash_mesh(const flwk_mesh *mesh) {
    uint64_t hash = flwk_hash_bulk((uint64_t)mesh->repeats, mesh->vertices,
                                   (size_t)mesh->vertex_count * sizeof *mesh->vertices);
    return flwk_hash_bulk(hash, mesh->indices, (size_t)mesh->index_count * sizeof *mesh->indices);
}

flwk_result flwk_gl_take_mesh(flwk_gl *renderer, const flwk_mesh *mesh, flwk_gl_mesh *objects) {
    flwk_gl_upload *upload = take(renderer, hash_mesh(mesh));
    if (!upload) {
        return FLWK_ERROR_MEMORY;
    }
    flwk_result result =
        upload->mesh.vertex_array ? FLWK_OK : upload_mesh(renderer, mesh, &upload->mesh);
    *objects = upload->mesh;
    if (!objects->vertex_array) {
        drop(renderer, upload);
    }
    return result;
}

static void drop_named(flwk_gl *renderer, uint32_t texture, uint32_t vertex_array) {
    for (size_t i = 0; (texture || vertex_array) && i < renderer->uploads.count; i++) {
        flwk_gl_upload *upload = &renderer->uploads.items[i];
        if (upload->texture == texture && upload->mesh.vertex_array == vertex_array) {
            drop(renderer, upload);
            return;
        }
    }
}

void flwk_gl_drop_texture(flwk_gl *renderer, uint32_t name) {
    drop_named(renderer, name, 0);
}

void flwk_gl_drop_mesh(flwk_gl *renderer, const flwk_gl_mesh *objects) {
    drop_named(renderer, 0, objects->vertex_array);
}
