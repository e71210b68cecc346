#include "render/screen.h"

/* The same view of z = 0 as FLAT, from 4 m away. */
#define NEAR "camera { fov = 90deg; position = vec3(0, 0, 4) }\n"

static double metres_at(int pixel) {
    return (pixel + 0.5 - SIDE / 2.0) / PIXELS_A_METRE;
}

TEST(both_offsets_follow_their_formulas) {
    for (int clamped = 0; clamped < 2; clamped++) {
        show_text(text_of(NEAR "object card { mesh = quad(vec2(8, 16), color: vec3(uv.x, 0, 0))\n"
                               "  color = vec3(%s(3) + 0.5, 0) }",
                          clamped ? "parallax_clamped" : "parallax_exact"),
                  0);
        for (int i = 0; i < SIDE * SIDE; i++) {
            double x = metres_at(i % SIDE), y = -metres_at(i / SIDE), height = 3 * (x / 8 + 0.5);
            double slide = height / (clamped ? hypot(hypot(x, y), 4) : 4);
            expect_color(screen.at[i / SIDE][i % SIDE], 0.5 - x * slide / 8, 0.5 + y * slide / 16);
        }
    }
}

TEST(only_the_exact_offset_slides_off_at_a_grazing_angle) {
    static const char *const card = FLAT "object card { scale = vec2(100, 4)\n"
                                         "  rotation = vec3(0, 88deg, 0); color = -100 * %s(1).x }";
    show_text(text_of(card, "parallax_clamped"), 0);
    expect_color(pixel_at(0, 0), sin(88 * M_PI / 180));
    show_text(text_of(card, "parallax_exact"), 0);
    expect_color(pixel_at(0, 0), tan(88 * M_PI / 180));
}

/* A quad whose picture is flipped from left to right. */
static void bring_mirrored_card(const char *path, flwk_asset *asset, void *user) {
    (void)path, (void)user;
    uint32_t *indices;
    flwk_vertex *vertices = flwk_asset_mesh(asset, 4, 2, &indices);
    for (int i = 0; i < 4; i++) {
        float right = (float)(i & 1), down = (float)(i >> 1);
        vertices[i] = (flwk_vertex){
            {right - 0.5f, 0.5f - down, 0}, {1 - right, down}, {0, 0, 1}, {-1, 0, 0}, {1, 1, 1, 1}};
    }
    memcpy(indices, (uint32_t[]){0, 2, 1, 1, 2, 3}, 6 * sizeof *indices);
}

typedef struct pose {
    double scale[3], angles[3];
    float transform[16];
} pose;

static pose random_pose(dice *d, uint32_t flips) {
    pose p = {.transform[15] = 1};
    for (int i = 0; i < 3; i++) {
        p.scale[i] = roll_between(d, 3, 7) * (flips >> i & 1 ? -1 : 1);
        p.angles[i] = roll_between(d, -0.4, 0.4) * (i == 2 ? 8 : 1);
        for (int j = 0; j < 3; j++) {
            p.transform[4 * i + j] = (float)roll_between(d, -0.15, 0.15);
        }
        p.transform[4 * i + i] =
            (float)roll_between(d, 0.7, 1.3) * (flips >> 3 >> i & 1 ? -1.f : 1);
    }
    p.angles[1] += flips >> 6 & 1 ? M_PI : 0;
    return p;
}

/* The camera stays where it is, while the instance takes the pose's transform. */
static void show_posed(const pose *posed, const char *mesh, const char *material) {
    player p = start_effect(
        load_with((flwk_loader){.mesh = bring_mirrored_card},
                  text_of("camera { position = vec3(1, 2, 9); fov = 50deg }\nmesh shape = %s\n"
                          "let size = vec3(%g, %g, %g)\n"
                          "object card { mesh = shape; scale = size; rotation = vec3(%g, %g, %g)\n"
                          "%s }",
                          mesh, posed->scale[0], posed->scale[1], posed->scale[2], posed->angles[0],
                          posed->angles[1], posed->angles[2], material)),
        0);
    flwk_camera camera;
    flwk_draw_list *list;
    flwk_canvas *canvas = canvas_in(FLWK_COLOR_LINEAR);
    assert_ok(flwk_instance_camera(p.world, p.instance, SIDE, SIDE, &camera));
    assert_ok(flwk_instance_set_transform(p.world, p.instance, posed->transform));
    assert_ok(flwk_world_draw_list(p.world, &camera, &list));
    flwk_canvas_clear(canvas, NULL);
    assert_ok(flwk_canvas_draw(canvas, list));
    assert_true(flwk_canvas_read_floats(canvas, (float *)&screen));
    stop(p);
}

/* In eight poses, two materials agree wherever both are drawn. */
static void expect_alike(const char *mesh, const char *material, const char *other) {
    static const uint32_t flips[] = {0, 1, 2, 4, 8, 16 | 1, 32 | 2, 64};
    static shot first;
    dice d = {7};
    for (size_t i = 0; i < FLWK_COUNT(flips); i++) {
        pose posed = random_pose(&d, flips[i]);
        show_posed(&posed, mesh, material);
        first = screen;
        show_posed(&posed, mesh, other);
        int shared = 0;
        for (int j = 0; j < SIDE * SIDE; j++) {
            const float *a = first.at[j / SIDE][j % SIDE], *b = screen.at[j / SIDE][j % SIDE];
            if (a[3] > 0 && b[3] > 0) {
                expect_color(a, b[0], b[1]);
                shared++;
            }
        }
        assert_true(shared > 200);
    }
}

#define REAL_LAYER "displace = faceforward(normal, -view, normal) * 0.8; "

TEST(the_exact_offset_finds_a_real_layer_however_the_card_is_posed) {
    static const char *const card = "color = vec3(uv + parallax_exact(0.8), 0)";
    expect_alike("quad", card, REAL_LAYER "color = vec3(uv, 0)");
    expect_alike("\"mirrored.glb\"", card, REAL_LAYER "color = vec3(uv, 0)");
}

TEST(the_offset_follows_a_lookup_that_the_material_turns_and_mirrors) {
#define TURNED "let at = 0.5 + rotate(uv - 0.5, 1).yx * vec2(0.7, 0.3); "
    expect_alike("quad", TURNED "color = vec3(at + parallax_exact(0.8, at: at), 0)",
                 TURNED REAL_LAYER "color = vec3(at, 0)");
}

TEST(the_clamped_offset_is_the_view_along_the_cards_axes_however_it_is_posed) {
    expect_alike("quad", "color = vec3(0.5 + parallax_clamped(1.5), 0)",
                 "let along = vec2(dot(tangent, view), -dot(bitangent, view))\n"
                 "color = vec3(0.5 + 1.5 * along / abs(size.xy), 0)");
}

TEST(red_moves_half_as_far_as_green_and_blue_stays) {
    show_text("map slope { size = 64; color = uv.x * 0.25 + uv.y * 0.75 }\n"
              "layer l { color = parallax_layers(slope, vec2(0.3, 0.6), vec2(0.4, -0.4)) }",
              0);
    expect_color(pixel_at(0, 0), 0.425, 0.325, 0.525);
}

TEST(a_cell_of_an_atlas_never_shows_its_neighbours) {
    show_text("map atlas { size = vec2(12, 8); color = dot(floor(uv * vec2(3, 2)), vec2(1, 3)) }\n"
              "layer l { color = parallax_layers(atlas, uv, uv.yx * 4 - 2, vec2(1), vec2(3, 2)) }",
              0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        expect_color(screen.at[i / SIDE][i % SIDE], 4, 4, 4);
    }
}

TEST(layers_stack_from_blue_through_red_to_green) {
    const double middle = 0.5, top = 0.25, back = 0.8;
    const double of_middle = middle * (1 - top), of_back = back * (1 - middle) * (1 - top);
    show_text("layer l { color = parallax_raw(vec3(0.5, 0.25, 0.8)) }", 0);
    expect_color(pixel_at(0, 0), of_middle, top, of_back, of_middle + top + of_back);
    show_text("layer l { color = parallax_color(vec3(0.5, 0.25, 0.8), 1, 2, 4) }", 0);
    expect_color(pixel_at(0, 0), of_back + 2 * of_middle + 4 * top);
    show_text("layer l { color = parallax_raw(vec3(0)) }", 0);
    expect_color(pixel_at(0, 0), 0, 0, 0, 0);
}

TEST(wind_moves_a_vertex_by_its_green) {
    player p = start(FLAT "object card { mesh = quad(vec2(6, 8), color: vec3(1, 1 - uv.y, 1))\n"
                          "  displace = wind_sway(vec3(2, 0, 0), time); color = uv.x }");
    for (int second = 0; second < 8; second++) {
        seek(p, second);
        show(p);
        double sway = 2 * (0.7 * sin(second) + 0.3 * sin(2 * second + 1));
        for (int row = 0; row < SIDE; row++) {
            double green = 1 - (row + 0.5) / SIDE;
            expect_color(screen.at[row][SIDE / 2], 0.5 + (metres_at(SIDE / 2) - sway * green) / 6);
        }
    }
    stop(p);
}

TEST(fog_follows_its_curve_from_black_to_light_blue) {
    for (int depth = 1; depth < 12; depth += 2) {
        static const char *const card = "color_space = srgb\nobject card { scale = 20\n"
                                        "  position = vec3(0, 0, 10 - %d); color = %s }";
        double t = fmin(fmax((depth - 2) / 8.0, 0), 1);
        show_text(text_of(card, depth, "depth_fog(depth, 2, 10)"), 0);
        expect_color(pixel_at(3, 3), t * 0xb4 / 255, t * 0xdc / 255, t * 0xf5 / 255);
        show_text(text_of(card, depth, "depth_fog(depth, 2, 10, vec3(2, 1, 0.5), 1, 3)"), 0);
        expect_color(pixel_at(3, 3), 1 + 2 * t * t, 1 + 2 * t, 1 + 2 * sqrt(t));
    }
}

TEST(every_generator_takes_vertex_colours) {
    static const char *const names[] = {"quad", "sphere",   "arc",   "ring",  "disc",
                                        "cone", "cylinder", "torus", "vortex"};
    static const char *const object = FLAT "object o { mesh = %s(%s); scale = 6; blend = opaque\n"
                                           "  rotation = vec3(0.5, 0, 0); color = %s }";
    static shot painted;
    for (size_t i = 0; i < FLWK_COUNT(names); i++) {
        show_text(text_of(object, names[i], "color: vec4(uv, 0.25, 0.5)", "vertex_color.rga"), 0);
        painted = screen;
        assert_true(covered().area > 1);
        show_text(text_of(object, names[i], "", "vec3(uv, 0.5) * vertex_color.rgb"), 0);
        assert_near(difference_from(&painted), 0, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_offsets_follow_their_formulas),
        cmocka_unit_test(only_the_exact_offset_slides_off_at_a_grazing_angle),
        cmocka_unit_test(the_exact_offset_finds_a_real_layer_however_the_card_is_posed),
        cmocka_unit_test(the_offset_follows_a_lookup_that_the_material_turns_and_mirrors),
        cmocka_unit_test(the_clamped_offset_is_the_view_along_the_cards_axes_however_it_is_posed),
        cmocka_unit_test(red_moves_half_as_far_as_green_and_blue_stays),
        cmocka_unit_test(a_cell_of_an_atlas_never_shows_its_neighbours),
        cmocka_unit_test(layers_stack_from_blue_through_red_to_green),
        cmocka_unit_test(wind_moves_a_vertex_by_its_green),
        cmocka_unit_test(fog_follows_its_curve_from_black_to_light_blue),
        cmocka_unit_test(every_generator_takes_vertex_colours),
    };
    return run_in_both_dialects(tests);
}
