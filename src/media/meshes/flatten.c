/* Turns assimp's tree of nodes into one list of triangles. */
#include "base/hash.h"
#include "base/vec3.h"
#include "media/meshes/import.h"

#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

#define SLOT_COUNT ((size_t)FLWK_MAX_MESH_VERTICES * 2)

/* ---- Transforms ---- */

typedef struct transform {
    flwk_vec3 x, y, z, origin;
} transform;

static flwk_vec3 combine(flwk_vec3 x, flwk_vec3 y, flwk_vec3 z, flwk_vec3 by) {
    return (flwk_vec3){x.x * by.x + y.x * by.y + z.x * by.z, x.y * by.x + y.y * by.y + z.y * by.z,
                       x.z * by.x + y.z * by.y + z.z * by.z};
}

static flwk_vec3 turn(const transform *by, flwk_vec3 direction) {
    return combine(by->x, by->y, by->z, direction);
}

static flwk_vec3 place(const transform *by, flwk_vec3 point) {
    flwk_vec3 turned = turn(by, point);
    return (flwk_vec3){turned.x + by->origin.x, turned.y + by->origin.y, turned.z + by->origin.z};
}

static bool mirrors(const transform *by) {
    return flwk_vec3_dot(flwk_vec3_cross(by->x, by->y), by->z) < 0;
}

/* The inverse transpose, but for its scale, so that a flattened node has normals too. */
static flwk_vec3 turn_normal(const transform *by, flwk_vec3 normal) {
    flwk_vec3 turned = combine(flwk_vec3_cross(by->y, by->z), flwk_vec3_cross(by->z, by->x),
                               flwk_vec3_cross(by->x, by->y), normal);
    return flwk_vec3_scaled(turned, mirrors(by) ? -1 : 1);
}

static transform within(const transform *parent, const struct aiMatrix4x4 *own) {
    return (transform){turn(parent, (flwk_vec3){own->a1, own->b1, own->c1}),
                       turn(parent, (flwk_vec3){own->a2, own->b2, own->c2}),
                       turn(parent, (flwk_vec3){own->a3, own->b3, own->c3}),
                       place(parent, (flwk_vec3){own->a4, own->b4, own->c4})};
}

static double setting_of(const struct aiScene *scene, const char *key, double otherwise) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? (double)*(int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? *(float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(double *)entry->mData
                                               : otherwise;
        }
    }
    return otherwise;
}

/* An FBX names its own axes, and its unit in centimetres. Only some versions of assimp put those in
 * the root node, whose transform this replaces. */
static transform fbx_space(const struct aiScene *scene) {
    double metres = setting_of(scene, "UnitScaleFactor", 1) / 100;
    transform space = {0};
    flwk_vec3 *axes[] = {&space.x, &space.y, &space.z};
    for (int i = 0; i < 3; i++) {
        *axes[i] = (flwk_vec3){metres * (setting_of(scene, "CoordAxis", 0) == i) *
                                   setting_of(scene, "CoordAxisSign", 1),
                               metres * (setting_of(scene, "UpAxis", 1) == i) *
                                   setting_of(scene, "UpAxisSign", 1),
                               metres * (setting_of(scene, "FrontAxis", 2) == i) *
                                   setting_of(scene, "FrontAxisSign", 1)};
    }
    return space;
}

/* ---- One mesh, under one node ---- */

typedef struct part {
    const flwk_import *job;
    uint32_t *slots; /* a hash table of vertex numbers plus 1; those of earlier parts are free */
    const struct aiMesh *source;
    transform space;
    size_t first_vertex;
    bool lacks_alpha;
} part;

static flwk_vec3 widen(struct aiVector3D vector) {
    return (flwk_vec3){vector.x, vector.y, vector.z};
}

static flwk_vec3 load(const float from[3]) {
    return (flwk_vec3){from[0], from[1], from[2]};
}

/* Adding 0 makes -0 the same bytes as 0. */
static void store(float to[3], flwk_vec3 vector) {
    to[0] = (float)vector.x + 0.0F;
    to[1] = (float)vector.y + 0.0F;
    to[2] = (float)vector.z + 0.0F;
}

/* assimp leaves the alpha of a glTF's RGB colours at 0. */
static bool lacks_alpha(const flwk_import *job, const struct aiMesh *source) {
    for (unsigned i = 0; source->mColors[0] && i < source->mNumVertices; i++) {
        if (source->mColors[0][i].a != 0) {
            return false;
        }
    }
    return job->has_rgb_colors;
}

static flwk_vertex make_vertex(const part *self, unsigned index, flwk_vec3 face_normal) {
    const struct aiMesh *source = self->source;
    flwk_vertex vertex = {.color = {1, 1, 1, 1}};
    store(vertex.point, place(&self->space, widen(source->mVertices[index])));
    flwk_vec3 normal = source->mNormals ? widen(source->mNormals[index]) : (flwk_vec3){0};
    store(vertex.normal, flwk_vec3_unit(turn_normal(&self->space, normal), face_normal));
    if (source->mTangents) {
        store(vertex.tangent, turn(&self->space, widen(source->mTangents[index])));
    }
    /* Whatever the format, assimp counts v from the bottom. */
    if (source->mTextureCoords[0]) {
        vertex.uv[0] = source->mTextureCoords[0][index].x;
        vertex.uv[1] = 1 - source->mTextureCoords[0][index].y;
    }
    if (source->mColors[0]) {
        struct aiColor4D color = source->mColors[0][index];
        memcpy(vertex.color, (float[]){color.r, color.g, color.b, self->lacks_alpha ? 1 : color.a},
               sizeof vertex.color);
    }
    return vertex;
}

static bool fail_limit(const flwk_import *job) {
    return flwk_fail(job->failure, "it passes the limit of %d vertices or triangles",
                     FLWK_MAX_MESH_VERTICES);
}

/* Corners that are alike in every way share a vertex. */
static bool add_vertex(const part *self, const flwk_vertex *vertex, uint32_t *index) {
    flwk_triangles *mesh = self->job->mesh;
    size_t slot = flwk_hash_bytes(0, vertex, sizeof *vertex) % SLOT_COUNT;
    for (; self->slots[slot] > self->first_vertex; slot = (slot + 1) % SLOT_COUNT) {
        *index = self->slots[slot] - 1;
        if (memcmp((const void *)&mesh->vertices[*index], (const void *)vertex, sizeof *vertex) ==
            0) {
            return true;
        }
    }
    if (mesh->vertex_count == FLWK_MAX_MESH_VERTICES) {
        return fail_limit(self->job);
    }
    *index = (uint32_t)mesh->vertex_count++;
    mesh->vertices[*index] = *vertex;
    self->slots[slot] = *index + 1;
    return true;
}

static bool add_triangle(const part *self, const unsigned *corners) {
    flwk_triangles *mesh = self->job->mesh;
    flwk_vec3 points[3];
    for (int i = 0; i < 3; i++) {
        if (corners[i] >= self->source->mNumVertices) {
            return flwk_fail(self->job->failure, "a triangle names a vertex that is not there");
        }
        points[i] = widen(self->source->mVertices[corners[i]]);
    }
    flwk_vec3 across = flwk_vec3_cross(flwk_vec3_minus(points[1], points[0]),
                                       flwk_vec3_minus(points[2], points[0]));
    flwk_vec3 normal = flwk_vec3_unit(turn_normal(&self->space, across), (flwk_vec3){0, 0, 1});
    uint32_t *indices = mesh->indices[mesh->triangle_count++];
    for (int i = 0; i < 3; i++) {
        flwk_vertex vertex = make_vertex(self, corners[i], normal);
        if (!add_vertex(self, &vertex, &indices[mirrors(&self->space) ? 2 - i : i])) {
            return false;
        }
    }
    return true;
}

/* Gives each corner the triangle's vote on whether its uv is mirrored and, unless the file has
 * tangents, on the direction of rising u. */
static void add_tangent(flwk_vertex *vertices, const uint32_t indices[3], bool has_direction) {
    const flwk_vertex *a = &vertices[indices[0]], *b = &vertices[indices[1]];
    const flwk_vertex *c = &vertices[indices[2]];
    double to_b = b->uv[1] - a->uv[1], to_c = c->uv[1] - a->uv[1];
    double area = (b->uv[0] - a->uv[0]) * to_c - (c->uv[0] - a->uv[0]) * to_b;
    flwk_vec3 along =
        flwk_vec3_minus(flwk_vec3_scaled(flwk_vec3_minus(load(b->point), load(a->point)), to_c),
                        flwk_vec3_scaled(flwk_vec3_minus(load(c->point), load(a->point)), to_b));
    flwk_vec3 against = flwk_vec3_scaled(along, has_direction ? 0 : (area < 0) - (area > 0));
    for (int i = 0; i < 3; i++) {
        float *tangent = vertices[indices[i]].tangent;
        store(tangent, flwk_vec3_minus(load(tangent), against));
        tangent[3] -= (float)area;
    }
}

static flwk_vec3 square_to(flwk_vec3 normal, flwk_vec3 direction, flwk_vec3 otherwise) {
    flwk_vec3 along = flwk_vec3_scaled(normal, flwk_vec3_dot(normal, direction));
    flwk_vec3 rest = flwk_vec3_minus(direction, along);
    bool is_clear = flwk_vec3_dot(rest, rest) > 1e-6 * flwk_vec3_dot(along, along);
    return is_clear ? flwk_vec3_unit(rest, otherwise) : otherwise;
}

/* With no uv to follow, a tangent leans to +X, or else to +Y. */
static void settle_tangent(flwk_vertex *vertex) {
    flwk_vec3 normal = load(vertex->normal);
    flwk_vec3 spare = fabs(normal.x) < 0.9 ? (flwk_vec3){1, 0, 0} : (flwk_vec3){0, 1, 0};
    store(vertex->tangent,
          square_to(normal, load(vertex->tangent), square_to(normal, spare, spare)));
    vertex->tangent[3] = vertex->tangent[3] < 0 ? -1 : 1;
}

static bool add_part(const part *self) {
    flwk_triangles *mesh = self->job->mesh;
    size_t first_triangle = mesh->triangle_count;
    for (unsigned i = 0; i < self->source->mNumFaces; i++) {
        const struct aiFace *face = &self->source->mFaces[i];
        if (face->mNumIndices == 3 && !add_triangle(self, face->mIndices)) {
            return false;
        }
    }
    for (size_t i = first_triangle; i < mesh->triangle_count; i++) {
        add_tangent(mesh->vertices, mesh->indices[i], self->source->mTangents != NULL);
    }
    for (size_t i = self->first_vertex; i < mesh->vertex_count; i++) {
        settle_tangent(&mesh->vertices[i]);
    }
    return true;
}

/* ---- The tree ---- */

static bool add_node(const flwk_import *job, const struct aiScene *scene, const struct aiNode *node,
                     transform space, uint32_t *slots) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *source = scene->mMeshes[node->mMeshes[i]];
        part next = {job, slots, source, space, job->mesh->vertex_count, lacks_alpha(job, source)};
        if (!add_part(&next)) {
            return false;
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        if (!add_node(job, scene, child, within(&space, &child->mTransformation), slots)) {
            return false;
        }
    }
    return true;
}

/* Lines and points count too, which only matters near the limit. */
static size_t count_faces(const struct aiScene *scene, const struct aiNode *node) {
    size_t count = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        count += scene->mMeshes[node->mMeshes[i]]->mNumFaces;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        count += count_faces(scene, node->mChildren[i]);
    }
    return count;
}

bool flwk_flatten_scene(const flwk_import *job, const struct aiScene *scene) {
    static const transform identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    const struct aiNode *root = scene->mRootNode;
    if (root && count_faces(scene, root) > FLWK_MAX_MESH_VERTICES) {
        return fail_limit(job);
    }
    uint32_t *slots = calloc(SLOT_COUNT, sizeof *slots);
    if (!slots) {
        return flwk_fail_memory(job->failure);
    }
    bool added =
        !root || add_node(job, scene, root,
                          job->format == FLWK_MESH_FBX ? fbx_space(scene)
                                                       : within(&identity, &root->mTransformation),
                          slots);
    free(slots);
    /* assimp passes over an FBX geometry that it cannot read. */
    const char *doubt = job->format == FLWK_MESH_FBX ? ", or is damaged" : "";
    return added && (job->mesh->triangle_count > 0 ||
                     flwk_fail(job->failure, "it has no triangles%s", doubt));
}
