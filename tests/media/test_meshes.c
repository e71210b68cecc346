#include "media/support.h"

#include "base/vec3.h"
#include "media/meshes/mesh.h"

#include <glob.h>
#include <sys/stat.h>

static flwk_vec3 vector(const float *numbers) {
    return (flwk_vec3){numbers[0], numbers[1], numbers[2]};
}

static void assert_floats(const float *actual, const double *expected, int count) {
    for (int i = 0; i < count; i++) {
        assert_near(actual[i], expected[i], 1e-4);
    }
}

#define assert_holds(array, ...) assert_floats(array, (double[]){__VA_ARGS__}, FLWK_COUNT(array))

/* Checks the promises of flwk_vertex, and that triangles are anticlockwise about their normals. */
static flwk_triangles *read_mesh(const char *path) {
    flwk_failure failure = {0};
    flwk_triangles *mesh = flwk_read_mesh(path, &failure);
    assert_string_equal(failure.message, "");
    size_t backward = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        flwk_vec3 points[3], normals[3];
        for (int corner = 0; corner < 3; corner++) {
            assert_true(mesh->indices[i][corner] < mesh->vertex_count);
            const flwk_vertex *vertex = &mesh->vertices[mesh->indices[i][corner]];
            flwk_vec3 normal = vector(vertex->normal), tangent = vector(vertex->tangent);
            assert_near(flwk_vec3_dot(normal, normal), 1, 1e-5);
            assert_near(flwk_vec3_dot(tangent, tangent), 1, 1e-5);
            assert_near(flwk_vec3_dot(normal, tangent), 0, 1e-4);
            points[corner] = vector(vertex->point);
            normals[corner] = normal;
        }
        flwk_vec3 front = flwk_vec3_cross(flwk_vec3_minus(points[1], points[0]),
                                          flwk_vec3_minus(points[2], points[0]));
        backward += flwk_vec3_dot(front, normals[0]) + flwk_vec3_dot(front, normals[1]) +
                        flwk_vec3_dot(front, normals[2]) <
                    0;
    }
    /* A file's own smooth normals may lean past a sliver. */
    assert_true(backward <= mesh->triangle_count / 100);
    return mesh;
}

static const flwk_vertex *vertex_at(const flwk_triangles *mesh, double x, double y, double z) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        flwk_vec3 gap = flwk_vec3_minus(vector(mesh->vertices[i].point), (flwk_vec3){x, y, z});
        if (flwk_vec3_dot(gap, gap) < 1e-10) {
            return &mesh->vertices[i];
        }
    }
    fail_msg("no vertex is at %g, %g, %g", x, y, z);
    return mesh->vertices;
}

static void assert_mesh_refused(const char *path, const char *reason) {
    flwk_failure failure = {0};
    assert_null(flwk_read_mesh(path, &failure));
    assert_mentions(&failure, reason);
}

/* ---- glTF ---- */

/* One triangle, whose normals lean along (1, 0, 1). */
static const float
    buffer[] =
        {
            0,           0,    0,           1,           0, 0,
            0,           1,    0,                              /* points */
            0,           1,    1,           1,           0, 0, /* uv */
            0.70710678F, 0,    0.70710678F, 0.70710678F, 0, 0.70710678F,
            0.70710678F, 0,    0.70710678F, /* normals
                                             */
            0.25F,       0.5F, 0.75F,       0,           0, 0,
            0,           0,    0,           0,           0, 0, /* colours */
};

static const char *describe_gltf(const char *nodes, const char *attributes, const char *uri) {
    static char text[2048];
    snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0%s}}]}],"
        "'buffers': [{%s'byteLength': 144}], 'bufferViews': [{'buffer': 0, 'byteLength': 144}],"
        "'accessors': ["
        "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC2', 'byteOffset': 36},"
        "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3', 'byteOffset': 60},"
        "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3', 'byteOffset': 96},"
        "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC4', 'byteOffset': 96},"
        "{'bufferView': 0, 'componentType': 5123, 'count': 3, 'type': 'VEC4', 'normalized': true, "
        "'byteOffset': 96},"
        "{'bufferView': 0, 'componentType': 5123, 'count': 3, 'type': 'VEC2', 'normalized': "
        "true}]}",
        nodes, attributes, uri);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}

static void write_gltf(const char *path, const char *nodes, const char *attributes) {
    put_file("a b.bin", buffer, sizeof buffer);
    put_text(path, describe_gltf(nodes, attributes, "'uri': 'a%20b.bin', "));
}

static void write_glb(const char *path) {
    const char *json = describe_gltf("{'mesh': 0}", ", 'TEXCOORD_0': 1", "");
    uint32_t length = ((uint32_t)strlen(json) + 3) / 4 * 4;
    FILE *file = fopen(path, "wb");
    fwrite((uint32_t[]){0x46546c67, 2, 28 + length + sizeof buffer, length, 0x4e4f534a}, 4, 5,
           file);
    fprintf(file, "%-*s", (int)length, json);
    fwrite((uint32_t[]){sizeof buffer, 0x004e4942}, 4, 2, file);
    fwrite(buffer, sizeof buffer, 1, file);
    fclose(file);
}

TEST(nested_and_mirrored_nodes_keep_winding_normals_and_tangents) {
    write_gltf("a.gltf",
               "{'translation': [0, 0, 5], 'children': [1]}, {'mesh': 0, 'scale': [-2, 3, 1]}",
               ", 'TEXCOORD_0': 1, 'NORMAL': 2");
    flwk_triangles *mesh = read_mesh("a.gltf");
    const flwk_vertex *corner = vertex_at(mesh, -2, 0, 5);
    assert_holds(corner->normal, -1 / sqrt(5), 0, 2 / sqrt(5));
    assert_holds(corner->tangent, -2 / sqrt(5), 0, -1 / sqrt(5), -1);
    assert_holds(corner->color, 1, 1, 1, 1);
    assert_holds(vertex_at(mesh, 0, 3, 5)->uv, 0, 0);
    flwk_release_mesh(mesh);
}

TEST(a_buffer_is_found_in_its_folder_whatever_that_is_called) {
    assert_int_equal(mkdir("100%25 é", 0700), 0);
    write_gltf("100%25 é/a.gltf", "{'mesh': 0}", "");
    assert_int_equal(rename("a b.bin", "100%25 é/a b.bin"), 0);
    flwk_triangles *mesh = read_mesh("100%25 é/a.gltf");
    assert_int_equal(mesh->triangle_count, 1);
    flwk_release_mesh(mesh);
}

TEST(a_scene_past_the_limit_is_refused) {
    enum { NODES = 1025, TRIANGLES = FLWK_MAX_MESH_VERTICES / 1024 };
    put_file("a.bin", "", 0);
    assert_int_equal(truncate("a.bin", TRIANGLES * 36), 0);
    FILE *file = fopen("a.gltf", "w");
    fprintf(file,
            "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"buffers\": [{\"uri\": \"a.bin\", "
            "\"byteLength\": %d}],"
            "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %d}], \"accessors\": "
            "[{\"bufferView\": 0, \"componentType\": 5126, \"count\": %d, \"type\": \"VEC3\"}],"
            "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], \"nodes\": [{}",
            TRIANGLES * 36, TRIANGLES * 36, TRIANGLES * 3);
    for (int i = 0; i < NODES; i++) {
        fputs(", {\"mesh\": 0}", file);
    }
    fputs("], \"scenes\": [{\"nodes\": [0", file);
    for (int i = 1; i <= NODES; i++) {
        fprintf(file, ", %d", i);
    }
    fputs("]}]}", file);
    fclose(file);
    assert_mesh_refused("a.gltf", "limit of 4194304");
}

TEST(gltf_colours_are_as_stored) {
    static const struct {
        const char *attribute;
        double color[4];
    } cases[] = {{", 'COLOR_0': 3", {0.25, 0.5, 0.75, 1}},
                 {", 'COLOR_0': 4", {0.25, 0.5, 0.75, 0}},
                 {", 'COLOR_0': 5", {0, 0x3e80 / 65535.0, 0, 0x3f00 / 65535.0}}};
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        write_gltf("a.gltf", "{'mesh': 0}", cases[i].attribute);
        flwk_triangles *mesh = read_mesh("a.gltf");
        assert_floats(vertex_at(mesh, 0, 0, 0)->color, cases[i].color, 4);
        flwk_release_mesh(mesh);
    }
}

/* ---- Every format ---- */

static void write_fbx(const char *path, const char *settings) {
    char text[2048];
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension:  {\nFBXVersion: 7400\n}\n"
             "GlobalSettings:  {\nProperties70:  {\n%s}\n}\nObjects:  {\n"
             "Geometry: 1, \"Geometry::a\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"
             "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
             "LayerElementUV: 0 {\nMappingInformationType: \"ByPolygonVertex\"\n"
             "ReferenceInformationType: \"Direct\"\nUV: *6 {\na: 0,0,1,0,0,1\n}\n}\n"
             "Layer: 0 {\nLayerElement:  {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n}\n}\n"
             "Model: 2, \"Model::a\", \"Mesh\" {\nVersion: 232\n}\n}\n"
             "Connections:  {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n",
             settings);
    put_text(path, text);
}

#define FBX_SETTING(name, type, value) "P: \"" name "\", \"" type "\", \"\", \"\"," value "\n"

static const char *const samples[] = {"a.GLTF", "a.Glb", "a.OBJ", "a.FBX"};

static void write_samples(void) {
    write_gltf(samples[0], "{'mesh': 0}", ", 'TEXCOORD_0': 1");
    write_glb(samples[1]);
    put_text(samples[2],
             "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nvt 0 0\r\nvt 1 0\r\nvt 0 1\r\n"
             "mtllib missing.mtl\r\nusemtl bark\r\nf 1/1 2/2 3/3");
    write_fbx(samples[3], FBX_SETTING("UnitScaleFactor", "double", "100"));
}

TEST(every_format_gives_the_same_triangle) {
    write_samples();
    for (size_t i = 0; i < FLWK_COUNT(samples); i++) {
        flwk_triangles *mesh = read_mesh(samples[i]);
        assert_int_equal(mesh->triangle_count, 1);
        assert_holds(vertex_at(mesh, 0, 1, 0)->uv, 0, 0);
        const flwk_vertex *corner = vertex_at(mesh, 1, 0, 0);
        assert_holds(corner->uv, 1, 1);
        assert_holds(corner->normal, 0, 0, 1);
        assert_holds(corner->tangent, 1, 0, 0, 1);
        flwk_release_mesh(mesh);
    }
}

/* The face leaves out the last vertex, so losing an earlier one would go unnoticed. */
#define THE_REST "v 1 0 0\nv 0 1 0\nv 9 9 9\nf 1 2 3"

TEST(an_obj_reads_however_it_was_written) {
    static const char *const texts[] = {
        "v -.5 +.25 0\n" THE_REST,
        "  v -0.5 0.25 0\n" THE_REST,
        "v\t-0,5\t0,25\t0\r" THE_REST,
        "v -0.5 0.25 0 # un côté\n" THE_REST " # a face\n\n  \n",
        "v -5e-1 \\\r\n0.25\\\n0\nvt 0.5\n" THE_REST,
        "v -1 0.5 0 2\n" THE_REST,
        "v -0.5 0.25 0 1 1 1 1\nv 1 0 0 1 1 1 1\nv 0 1 0 1 1 1 1\nf 1 2 3",
    };
    for (size_t i = 0; i < FLWK_COUNT(texts); i++) {
        put_text("a.obj", texts[i]);
        flwk_triangles *mesh = read_mesh("a.obj");
        assert_int_equal(mesh->triangle_count, 1);
        assert_holds(vertex_at(mesh, -0.5, 0.25, 0)->normal, 0, 0, 1);
        assert_holds(vertex_at(mesh, 0, 1, 0)->normal, 0, 0, 1);
        flwk_release_mesh(mesh);
    }
}

TEST(an_obj_loses_no_vertex_in_silence) {
    put_text("a.obj", "# A Unicode minus.\r\nv \u22120.5 0 0\r\n" THE_REST);
    assert_mesh_refused("a.obj", "line 2: expected plain numbers");
    put_text("a.obj", "v 0\u00a00 0\n" THE_REST);
    assert_mesh_refused("a.obj", "line 1: expected plain numbers");
    put_text("a.obj", "v 0 0\n" THE_REST);
    assert_mesh_refused("a.obj", "a number is missing");
    put_file("a.obj", "\xff\xfev\0 \0", 6);
    assert_mesh_refused("a.obj", "UTF-16");
}

TEST(an_fbx_in_inches_with_z_up_becomes_metres_with_y_up) {
    write_fbx("a.fbx",
              FBX_SETTING("UnitScaleFactor", "double", "2.54") FBX_SETTING("UpAxis", "int", "2")
                  FBX_SETTING("FrontAxis", "int", "1") FBX_SETTING("FrontAxisSign", "int", "-1"));
    flwk_triangles *mesh = read_mesh("a.fbx");
    assert_holds(vertex_at(mesh, 0, 0, -0.0254)->normal, 0, 1, 0);
    flwk_release_mesh(mesh);
}

TEST(made_normals_are_smooth_but_for_sharp_edges) {
    put_text("a.obj", "v 0 0 0\nv 0 1 0\nv -1 0 -0.1\nv 1 0 -0.1\nf 1 2 3\nf 2 1 4\n");
    flwk_triangles *mesh = read_mesh("a.obj");
    assert_int_equal(mesh->vertex_count, 4);
    assert_holds(vertex_at(mesh, 0, 1, 0)->normal, 0, 0, 1);
    flwk_release_mesh(mesh);
    put_text("a.obj", "v 0 0 0\nv 0 1 0\nv -1 0 -1\nv 1 0 -1\nf 1 2 3\nf 2 1 4\n");
    mesh = read_mesh("a.obj");
    assert_int_equal(mesh->vertex_count, 6);
    flwk_release_mesh(mesh);
}

/* ---- Bad files ---- */

TEST(what_cannot_be_read_gets_a_reason) {
    assert_mesh_refused("a.stl", ".gltf, .glb, .obj or .fbx");
    assert_mesh_refused("a.obj", "no such file");
    put_text("a.obj", "");
    assert_mesh_refused("a.obj", "empty");
    put_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n");
    assert_mesh_refused("a.obj", "no triangles");
    put_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    assert_mesh_refused("a.obj", "damaged");
    write_gltf("a.gltf", "{'name': 'bare'}", "");
    assert_mesh_refused("a.gltf", "no triangles");
    write_gltf("a.gltf", "{'mesh': 0, 'children': [0]}", "");
    assert_mesh_refused("a.gltf", "damaged");
    write_gltf("a.gltf", "{'mesh': 0}", ", 'TEXCOORD_0': 6");
    assert_mesh_refused("a.gltf", "quantization");

    write_gltf("a.gltf", "{'mesh': 0}", "");
    assert_int_equal(truncate("a b.bin", 20), 0);
    assert_mesh_refused("a.gltf", "cut short");
    assert_int_equal(unlink("a b.bin"), 0);
    assert_mesh_refused("a.gltf", "missing");
    assert_mesh_refused("a.gltf", "b.bin");
    assert_int_equal(mkfifo("a b.bin", 0600), 0);
    assert_mesh_refused("a.gltf", "missing");
}

TEST(no_other_importer_runs) {
    static const char *const foreign[] = {
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
        "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
        "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n",
        /* This starts as glTF, though assimp declines it, and the rest is an OBJ. */
        "{\"asset\": {\"version\": \"2.0\"}, \"meshes\": [{}]}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 "
        "3\n"};
    for (size_t i = 0; i < FLWK_COUNT(samples); i++) {
        put_text(samples[i], foreign[0]);
        assert_mesh_refused(samples[i], " ");
    }
    put_text("a.gltf", foreign[1]);
    assert_mesh_refused("a.gltf", "the glTF is damaged");
}

TEST(a_file_cut_short_is_refused) {
    write_samples();
    static const int with_ends[] = {0, 1, 3};
    for (size_t i = 0; i < FLWK_COUNT(with_ends); i++) {
        const char *path = samples[with_ends[i]];
        struct stat status;
        assert_int_equal(stat(path, &status), 0);
        for (off_t size = status.st_size - 4; size > 0; size -= 37) {
            assert_int_equal(truncate(path, size), 0);
            assert_mesh_refused(path, " ");
        }
    }
}

TEST(a_damaged_file_reads_or_gives_a_reason) {
    write_samples();
    unsigned seed = 1;
    for (int trial = 0; trial < 120; trial++) {
        size_t size;
        uint8_t *bytes = get_file(samples[trial % 4], &size);
        bytes[(size_t)rand_r(&seed) % size] = (uint8_t)('0' + rand_r(&seed) % 10);
        char path[16];
        snprintf(path, sizeof path, "b%s", samples[trial % 4]);
        put_file(path, bytes, size);
        free(bytes);
        flwk_failure failure = {0};
        flwk_triangles *mesh = flwk_read_mesh(path, &failure);
        assert_int_equal(mesh != NULL, failure.message[0] == '\0');
        if (mesh) {
            flwk_release_mesh(mesh);
        }
    }
}

/* ---- Other people's files ---- */

static void check_row(char *row) {
    char *fields[11], path[512];
    for (size_t i = 0; i < FLWK_COUNT(fields); i++) {
        fields[i] = strsep(&row, "\t");
    }
    snprintf(path, sizeof path, SHARED_FILES "/meshes/%s", fields[0]);
    flwk_triangles *mesh = read_mesh(path);
    /* This one has no normals, and those that we make part its corners. */
    long parts = strcmp(fields[0], "cube-vertexcol.obj") == 0 ? 3 : 1;
    assert_int_equal(mesh->vertex_count, strtol(fields[2], NULL, 10) * parts);
    assert_int_equal(mesh->triangle_count, strtol(fields[3], NULL, 10));
    bool has_colors = false;
    for (int axis = 0; axis < 3; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            low = fmin(low, mesh->vertices[i].point[axis]);
            high = fmax(high, mesh->vertices[i].point[axis]);
            has_colors |= mesh->vertices[i].color[axis] != 1;
            assert_near(mesh->vertices[i].color[3], 1, 0);
        }
        assert_near(low, strtod(fields[5 + axis], NULL), 1e-4);
        assert_near(high, strtod(fields[8 + axis], NULL), 1e-4);
    }
    assert_int_equal(has_colors, strcmp(fields[4], "yes") == 0);
    flwk_release_mesh(mesh);
}

TEST(every_shared_mesh_is_as_expected) {
    skip_without_shared_files();
    size_t size;
    char *table = (char *)get_file(SHARED_FILES "/meshes/expected.tsv", &size), *rest = table;
    int rows = 0;
    for (strsep(&rest, "\n"); rest && *rest; rows++) {
        check_row(strsep(&rest, "\n"));
    }
    assert_int_equal(rows, 7);
    free(table);
}

TEST(every_shared_fbx_reads_at_the_size_of_an_effect) {
    skip_without_shared_files();
    glob_t found;
    assert_int_equal(glob(SHARED_FILES "/vfx/*.fbx", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        flwk_triangles *mesh = read_mesh(found.gl_pathv[i]);
        double reach = 0;
        for (size_t at = 0; at < mesh->vertex_count; at++) {
            flwk_vec3 point = vector(mesh->vertices[at].point);
            reach = fmax(reach, sqrt(flwk_vec3_dot(point, point)));
        }
        assert_true(reach > 0.1 && reach < 10);
        flwk_release_mesh(mesh);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(nested_and_mirrored_nodes_keep_winding_normals_and_tangents),
        IN_FOLDER(a_buffer_is_found_in_its_folder_whatever_that_is_called),
        IN_FOLDER(a_scene_past_the_limit_is_refused),
        IN_FOLDER(gltf_colours_are_as_stored),
        IN_FOLDER(every_format_gives_the_same_triangle),
        IN_FOLDER(an_obj_reads_however_it_was_written),
        IN_FOLDER(an_obj_loses_no_vertex_in_silence),
        IN_FOLDER(an_fbx_in_inches_with_z_up_becomes_metres_with_y_up),
        IN_FOLDER(made_normals_are_smooth_but_for_sharp_edges),
        IN_FOLDER(what_cannot_be_read_gets_a_reason),
        IN_FOLDER(no_other_importer_runs),
        IN_FOLDER(a_file_cut_short_is_refused),
        IN_FOLDER(a_damaged_file_reads_or_gives_a_reason),
        IN_FOLDER(every_shared_mesh_is_as_expected),
        IN_FOLDER(every_shared_fbx_reads_at_the_size_of_an_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
