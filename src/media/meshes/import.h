/* The steps from a mesh file to its triangles. They run in a process of their own. */
#ifndef FLWK_MEDIA_MESHES_IMPORT_H
#define FLWK_MEDIA_MESHES_IMPORT_H

#include "media/meshes/mesh.h"

typedef enum flwk_mesh_format {
    FLWK_MESH_GLTF,
    FLWK_MESH_GLB,
    FLWK_MESH_OBJ,
    FLWK_MESH_FBX
} flwk_mesh_format;

typedef struct flwk_import {
    const char *path;
    flwk_mesh_format format;
    const char *format_name;
    bool has_rgb_colors; /* a glTF's, with no alpha */
    flwk_triangles *mesh;
    flwk_failure *failure;
} flwk_import;

struct aiScene;

bool flwk_import_mesh(flwk_import *job);

/* Refuses a glTF or GLB that assimp would misread, or hand to another format's importer. */
bool flwk_vet_gltf(flwk_import *job, const char *bytes, size_t size);

/* Gives an OBJ's text as assimp needs it, for the caller to `free`, and updates *size; or NULL. */
char *flwk_tidy_obj(const flwk_import *job, const char *text, size_t *size);

/* Adds what the scene's nodes draw to `job->mesh`. */
bool flwk_flatten_scene(const flwk_import *job, const struct aiScene *scene);

#endif
