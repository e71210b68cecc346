/* Reads glTF, GLB, OBJ and FBX meshes, which it knows by their extension. */
#ifndef FLWK_MEDIA_MESHES_MESH_H
#define FLWK_MEDIA_MESHES_MESH_H

#include "base/failure.h"

#include <flarewick/effect.h>

/* Of one file. */
#define FLWK_MAX_MESH_BYTES ((size_t)1 << 30)

/* Before a GLB's JSON. */
enum { FLWK_GLB_HEADER_BYTES = 20 };

/* All that a file's scene draws, as flwk_asset_mesh takes it. The room is reserved, and takes
 * memory only as it fills. */
typedef struct flwk_triangles {
    size_t vertex_count, triangle_count;
    flwk_vertex vertices[FLWK_MAX_MESH_VERTICES];
    uint32_t indices[FLWK_MAX_MESH_VERTICES][3];
} flwk_triangles;

/* NULL on failure, with a reason to show after the file's name. */
flwk_triangles *flwk_read_mesh(const char *path, flwk_failure *failure);
void flwk_release_mesh(flwk_triangles *mesh);

/* Makes the URI of a glTF's buffer a path, by decoding %20 and its kin in place. */
void flwk_unescape_uri(char *uri);

/* For flwk_loader.mesh. */
void flwk_load_mesh_file(const char *path, flwk_asset *asset, void *user);

#endif
