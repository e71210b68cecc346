/* Textures from files, painted ones, and generated meshes. */
#include "probe.h"

#include "base/vec3.h"
#include "effect/effect.h"

#include <flarewick/files.h>

#include <webp/encode.h>

/* Texels are half floats wherever they are converted or painted. */
static void expect_texel(const char *declarations, const char *expression, double x, double y,
                         double z) {
    const float *actual = probe(declarations, expression, 1)->position;
    assert_near(actual[0], x, 1e-3 * fmax(1, x));
    assert_near(actual[1], y, 1e-3 * fmax(1, y));
    assert_near(actual[2], z, 1e-3 * fmax(1, z));
}

TEST(an_image_is_colour_and_a_map_is_data) {
    static const uint8_t pixels[] = {128, 255, 0, 255, 200, 100, 50, 0};
    use_files((file[]){{.path = "art/é 1.png", .pixels = pixels, .width = 2, .height = 1},
                       {.path = "art/lib.flwk", .text = "map t = \"é 1.png\""},
                       {0}});
    const char *image = "image t = \"art\\é 1.png\"", *map = "import \"art\\lib.flwk\"";
    expect_texel(image, "texel(t, 0).rgb", 0.216, 1, 0);
    expect_texel(image, "sample(t, 0.5).rba", 0.216, 0, 0.5);
    expect_texel("color_space = srgb\nimage t = \"art/é 1.png\"", "texel(t, 0).rgb", 0.502, 1, 0);
    expect_vector(map, "texel(t, vec2(1, 0)).rgb * 255", 200, 100, 50);
    expect_vector(map, "sample(t, 0.5).rba * 255", 164, 25, 127.5);
    expect_vector(map, "texture_size(t), 0", 2, 1, 0);
    use_files(NULL);
}

TEST(an_index_map_names_the_same_entries_as_an_image) {
    uint8_t pixels[256][4];
    for (int i = 0; i < 256; i++) {
        memset(pixels[i], 255 - i, 3);
        pixels[i][3] = 255;
    }
    use_files((file[]){{.path = "i.png", .pixels = pixels[0], .width = 256, .height = 1}, {0}});
    const flwk_particle *found =
        probe("image t = \"i.png\"", "palette_entry(t, t, vec2((index + 0.5) / 256, 0))", 256);
    for (int i = 0; i < 256; i++) {
        assert_near(found[i].position[0], i, 0);
    }
    use_files(NULL);
}

TEST(a_painted_texture_is_taken_at_pixel_centres) {
    const char *map =
        "map t { size = vec2(200, 4); let k = 8; color = vec4(uv * k, pixel.x, resolution.y) }";
    expect_texel(map, "texel(t, vec2(0)).rgb", 8 * 0.5 / 200, 1, 0);
    expect_texel(map, "texel(t, vec2(150, 3)).rgb", 8 * 150.5 / 200, 7, 150);
    expect_texel(map, "texel(t, vec2(999, -5)).gba", 1, 199, 4);
    expect_texel("map t { size = 1; color = 0.25 }", "texel(t, 0).rba", 0.25, 0.25, 1);
}

TEST(options_choose_the_filter_and_the_wrap) {
    static const struct {
        const char *options;
        double inside, outside;
    } cases[] = {{"", 1.1, 3},
                 {"filter = nearest", 1, 3},
                 {"wrap = repeat", 1.1, 1.1},
                 {"wrap = mirror", 1.1, 1.9}};
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        char map[200];
        snprintf(map, sizeof map,
                 "map t { size = 4; color = pixel.x; %s }\nfn read(from: texture, u) { return "
                 "sample(from, vec2(u, 0.5)).r }",
                 cases[i].options);
        expect_texel(map, "read(t, 0.4), read(t, 1.4 + floor(random())), sample_nearest(t, 1.4).r",
                     cases[i].inside, cases[i].outside, round(cases[i].outside));
    }
}

static flwk_vec3 vector_of(const float *v) {
    return (flwk_vec3){v[0], v[1], v[2]};
}

static flwk_vec3 from_centre(flwk_vec3 p) {
    return p;
}

static flwk_vec3 along_z(flwk_vec3 p) {
    (void)p;
    return (flwk_vec3){0, 0, 1};
}

static flwk_vec3 from_axis(flwk_vec3 p) {
    return (flwk_vec3){p.x, p.y, 0};
}

static flwk_vec3 from_ring(flwk_vec3 p) {
    return flwk_vec3_minus(p, flwk_vec3_scaled(from_axis(p), 0.4 / hypot(p.x, p.y)));
}

/* Of a cone of radius 1 and height 1 whose tip is cut off. */
static flwk_vec3 up_the_slope(flwk_vec3 p) {
    return (flwk_vec3){p.x, p.y, hypot(p.x, p.y)};
}

/* Gives the area. `least` bounds the cosine between a normal and the way out. */
static double expect_outward(const char *generator, flwk_vec3 (*outward)(flwk_vec3), double least) {
    flwk_effect *effect = load(text_of("object o { mesh = %s }", generator));
    const flwk_mesh *mesh = effect->blocks.items[0]->mesh;
    double area = 0;
    for (int i = 0; i < mesh->index_count; i += 3) {
        flwk_vec3 points[3], normals[3];
        for (int j = 0; j < 3; j++) {
            const flwk_vertex *vertex = &mesh->vertices[mesh->indices[i + j]];
            points[j] = vector_of(vertex->point);
            normals[j] = vector_of(vertex->normal);
            assert_near(flwk_vec3_dot(normals[j], normals[j]), 1, 1e-5);
            assert_near(flwk_vec3_dot(normals[j], vector_of(vertex->tangent)), 0, 1e-4);
            assert_true(flwk_vec3_dot(normals[j],
                                      flwk_vec3_unit(outward(points[j]), (flwk_vec3){0})) >= least);
        }
        flwk_vec3 face = flwk_vec3_cross(flwk_vec3_minus(points[1], points[0]),
                                         flwk_vec3_minus(points[2], points[0]));
        assert_true(flwk_vec3_dot(face, normals[0]) > -1e-9); /* anticlockwise from the front */
        area += sqrt(flwk_vec3_dot(face, face)) / 2;
    }
    flwk_effect_destroy(effect);
    return area;
}

TEST(meshes_face_outward_and_have_their_area) {
    const double exact = 0.9999;
    assert_near(expect_outward("quad(vec2(2, 3), 2, 5)", along_z, exact), 6, 1e-5);
    assert_near(expect_outward("sphere(1)", from_centre, exact), 4 * M_PI, 0.15);
    assert_near(expect_outward("ring(2, 1)", along_z, exact), 3 * M_PI, 0.03);
    assert_near(expect_outward("arc(2, 1, 90deg)", along_z, exact), 3 * M_PI / 4, 0.01);
    assert_near(expect_outward("disc(1)", along_z, exact), M_PI, 0.01);
    assert_near(expect_outward("cylinder(1, 2)", from_axis, exact), 4 * M_PI, 0.03);
    assert_near(expect_outward("cone(1, 0.5, 0.5)", up_the_slope, exact), 0.75 * M_PI * sqrt(2),
                0.03);
    assert_near(expect_outward("torus", from_ring, exact), 4 * M_PI * M_PI * 0.4 * 0.1, 0.02);
    assert_true(expect_outward("vortex", along_z, 0) > M_PI / 4);
}

TEST(equal_meshes_are_built_once) {
    flwk_effect *effect =
        load("mesh ball = sphere(0.5)\nobject a { mesh = ball }\nemitter b { draw = sphere }");
    assert_true(effect->blocks.items[0]->mesh == effect->blocks.items[1]->mesh);
    flwk_effect_destroy(effect);
}

#define SCRATCH_FILE "/tmp/flarewick-XXXXXX"

static void put_scratch_file(char *path, const void *bytes, size_t size) {
    int out = mkstemp(path);
    assert_true(out >= 0 && write(out, bytes, size) == (ssize_t)size && close(out) == 0);
}

static void expect_picture(const char *path, int width, int height) {
    flwk_effect *effect = load_with(flwk_file_loader(), text_of("map t = \"%s\"", path));
    assert_int_equal(effect->textures.items[0]->width, width);
    assert_int_equal(effect->textures.items[0]->height, height);
    flwk_effect_destroy(effect);

    static char bytes[200];
    char cut[] = SCRATCH_FILE;
    FILE *whole = fopen(path, "rb");
    assert_non_null(whole);
    size_t size = fread(bytes, 1, sizeof bytes, whole) / 2;
    fclose(whole);
    put_scratch_file(cut, bytes, size);
    const char *errors = errors_with(flwk_file_loader(), text_of("map t = \"%s\"", cut));
    unlink(cut);
    assert_contains(errors, text_of("1:9 cannot read '%s': ", cut));
}

TEST(the_file_loader_brings_whole_pictures_only) {
    skip_without_shared_files();
    expect_picture(SHARED_FILES "/jpeg/rocket.jpg", 640, 427);
    expect_picture(SHARED_FILES "/png/basn6a16.png", 32, 32);
}

TEST(the_file_loader_knows_webp_by_its_content) {
    static const uint8_t pixels[3 * 2 * 4] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    uint8_t *bytes;
    size_t size = WebPEncodeLosslessRGBA(pixels, 3, 2, 3 * 4, &bytes);
    char path[] = SCRATCH_FILE;
    put_scratch_file(path, bytes, size);
    WebPFree(bytes);
    expect_picture(path, 3, 2);
    unlink(path);
}

TEST(a_missing_file_is_named) {
    assert_contains(errors_with(flwk_file_loader(), "image t = \"no\\such.png\""),
                    "1:11 cannot read 'no/such.png': ");
    assert_contains(errors_with(flwk_file_loader(), NULL), "0:0 ");
    assert_contains(errors_with((flwk_loader){0}, "import \"a.flwk\""), "no loader");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_colour_and_a_map_is_data),
        cmocka_unit_test(an_index_map_names_the_same_entries_as_an_image),
        cmocka_unit_test(a_painted_texture_is_taken_at_pixel_centres),
        cmocka_unit_test(options_choose_the_filter_and_the_wrap),
        cmocka_unit_test(meshes_face_outward_and_have_their_area),
        cmocka_unit_test(equal_meshes_are_built_once),
        cmocka_unit_test(the_file_loader_brings_whole_pictures_only),
        cmocka_unit_test(the_file_loader_knows_webp_by_its_content),
        cmocka_unit_test(a_missing_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
