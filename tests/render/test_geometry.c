/* Where things land on the screen, and what their pixels can read. */
#include "screen.h"

TEST(a_billboard_is_its_size_wide_from_any_side) {
    show_text(FLAT "emitter e { burst = 1; size = 2; origin = vec3(1, 2, 0) }", 0);
    expect_rectangle(0, 1, 2, 3);
    show_text("camera { height = 8; position = vec3(3, 4, -5) }\n"
              "emitter e { burst = 1; size = vec2(4, 1); color = vec3(uv, 0) }",
              0);
    expect_rectangle(-2, -0.5, 2, 0.5);
    expect_color(pixel_at(-1.99, 0.49), 1 / 64.0, 1 / 16.0);
    show_text("camera { fov = 90deg; position = vec3(8, 0, 0) }\nemitter e { burst = 1; size = 4 }",
              0);
    expect_rectangle(-1, -1, 1, 1);
}

TEST(a_camera_that_looks_along_its_up_still_sees) {
    static const char *const axes[] = {"1, 0, 0", "0, 1, 0", "0, -1, 0", "0, 0, 1"};
    for (size_t i = 0; i < FLWK_COUNT(axes); i++) {
        show_text(text_of("camera { height = 8; position = vec3(%s); up = vec3(%s) }\n"
                          "emitter e { burst = 1; size = 2 }",
                          axes[i], axes[i]),
                  0);
        expect_rectangle(-1, -1, 1, 1);
    }
}

TEST(a_roll_is_anticlockwise) {
    show_text(
        FLAT
        "emitter e { burst = 1; size = vec2(4, 2); rotation = 90deg; alpha = step(0.5, uv.x) }",
        0);
    expect_rectangle(-1, 0, 1, 2);
    show_text(FLAT "object o { scale = vec2(4, 2); rotation = 90deg; alpha = step(0.5, uv.x) }", 0);
    expect_rectangle(-1, 0, 1, 2);
}

static void show_streak(const char *velocity, const char *more) {
    show_text(text_of(FLAT "emitter e { burst = 1; velocity = vec3(%s); draw = stretched(0.5)\n"
                           "color = vec3(uv, 0); %s }",
                      velocity, more),
              0);
}

TEST(a_streak_is_size_plus_k_times_speed_long) {
    show_streak("6, 0, 0", "");
    expect_rectangle(-2, -0.5, 2, 0.5);
    expect_color(pixel_at(1.99, 0.49), 1 / 16.0, 1 / 64.0);
    show_streak("0, -4, 0", "size = 2");
    expect_rectangle(-1, -2, 1, 2);
    show_streak("6 * sqrt(0.5), 6 * sqrt(0.5), 0", "");
    assert_near(covered().area, 4, 0.4);
    expect_color(pixel_at(1.3, 1.3) + 3, 1);
    expect_color(pixel_at(1.55, 1.55) + 3, 0);
}

TEST(a_streak_eases_into_a_billboard) {
    show_text(FLAT "emitter e { burst = 1; size = 4; color = vec3(uv, 0) }", 0);
    const shot plain = screen;
    static const char *const velocities[] = {"0", "0, 0, 9", "1e-3, -1e-3, 0", "0, -1e-20, 0"};
    for (size_t i = 0; i < FLWK_COUNT(velocities); i++) {
        show_streak(velocities[i], "size = 4");
        assert_near(difference_from(&plain), 0, 1e-3);
    }
}

TEST(an_emitter_that_faces_the_camera_looks_the_same_from_everywhere) {
    static const char *const eyes[] = {"0, 0, 9", "9, 0, 0", "-3, 6, -6", "0, 9, 0"};
    static shot ahead;
    for (size_t i = 0; i < FLWK_COUNT(eyes); i++) {
        show_text(
            text_of(
                "camera { position = vec3(%s) }\n"
                "emitter a { burst = 30; facing = camera; origin = in_circle(2)\n"
                "  color = random(vec3(0), vec3(1)); alpha = saturate(1 - 2 * length(uv - 0.5)) }\n"
                "emitter b { burst = 9; facing = camera; velocity = on_sphere(3); draw = "
                "stretched(0.3)\n"
                "  alpha = saturate(1 - 2 * length(uv - 0.5)) }\n"
                "object o { facing = camera; order = 1; alpha = saturate(1 - 2 * length(uv - 0.5)) "
                "}",
                eyes[i]),
            0.5);
        ahead = i == 0 ? screen : ahead;
        assert_true(covered().area > 5);
        assert_near(difference_from(&ahead), 0, 0.01);
    }
}

TEST(mesh_particles_keep_to_the_effects_axes) {
    show_text("camera { height = 8; position = vec3(9, 0, 0) }\n"
              "emitter e { burst = 2; origin = vec3(0, 3 * index - 2, 0); draw = cylinder(0.5, 2)\n"
              "size = vec3(1, 1, 3) }",
              0);
    cover seen = covered();
    expect_color(((double[]){seen.left, seen.bottom, seen.right, seen.top, seen.area}), -3, -2.5, 3,
                 1.5, 12);
}

TEST(rotations_apply_z_then_x_then_y) {
    const double x = 0.3, y = 0.5, z = 0.7;
    static const char *const blocks[] = {"object o { scale = 4",
                                         "emitter e { burst = 1; draw = quad; size = 4"};
    for (size_t i = 0; i < FLWK_COUNT(blocks); i++) {
        show_text(text_of(FLAT "%s; rotation = vec3(%g, %g, %g); color = tangent + 1 }", blocks[i],
                          x, y, z),
                  0);
        const double turned[] = {cos(z), sin(z) * cos(x), sin(z) * sin(x)};
        expect_color(pixel_at(0, 0), 1 + turned[0] * cos(y) + turned[2] * sin(y), 1 + turned[1],
                     1 - turned[0] * sin(y) + turned[2] * cos(y));
    }
}

TEST(copies_have_their_own_index_and_randoms) {
    show_text(FLAT
              "object o { count = 1024; scale = 0.25; color = vec3(index, random(), 0)\n"
              "position = vec3(mod(index, 32) / 4 - 3.875, 3.875 - floor(index / 32) / 4, 0) }",
              0);
    double sum = 0;
    for (int i = 0; i < 1024; i++) {
        const float *pixel = screen.at[i / 32 * 2][i % 32 * 2];
        assert_near(pixel[0], i, 0);
        sum += pixel[1];
    }
    assert_near(sum / 1024, 0.5, 0.04);
}

TEST(a_copy_reads_its_own_position) {
    show_text(FLAT "object o { count = 3; position = vec3(index, random(-0.1, 0.1), 0)\n"
                   "color = vec3(o.position.x, point.y - o.position.y + uv.y, 0) }",
              0);
    for (int i = 0; i < 3; i++) {
        expect_color(pixel_at(i, 0), i, 0.5);
    }
}

TEST(a_block_shows_from_its_start_for_its_duration) {
    static const double times[] = {0.99, 1, 2.5, 3};
    for (size_t i = 0; i < FLWK_COUNT(times); i++) {
        show_text("layer l { start = 1; duration = 2; color = vec3(time, progress, 1) }", times[i]);
        double shown = i == 1 || i == 2;
        expect_color(pixel_at(0, 0), shown * (times[i] - 1), shown * (times[i] - 1) / 2, shown);
    }
}

TEST(uv_and_pixel_are_taken_at_pixel_centres) {
    static const char *const blocks[] = {"layer l {", FLAT "object o { scale = 8;"};
    for (size_t i = 0; i < 2 * FLWK_COUNT(blocks); i++) {
        show_text(text_of("%s color = vec3(%s, resolution.y) }", blocks[i / 2],
                          i % 2 ? "pixel + 0.5" : "uv * resolution"),
                  0);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                expect_color(screen.at[y][x], x + 0.5, y + 0.5, SIDE);
            }
        }
    }
}

/* The pixel at (1.0625, 1.0625), under a camera 4 m away with the same view of z = 0 as FLAT. */
static const float *surface_shows(const char *block, const char *color) {
    player p = start(text_of(
        "camera { fov = 90deg; position = vec3(0, 0, 4) }\n%s; color = %s + 2 }", block, color));
    /* The file's camera moves with it, and nothing in the effect's space may change. */
    move_to(p, 10, 20, 30);
    show(p);
    stop(p);
    return pixel_at(1.06, 1.06);
}

TEST(pixels_read_their_surface_in_the_effects_space) {
    static const char *const blocks[] = {"layer l { alpha = 1", "object o { scale = 4",
                                         "emitter e { burst = 1; size = 4"};
    const double xy = 1.0625, far = sqrt(2 * xy * xy + 16);
    for (size_t i = 0; i < FLWK_COUNT(blocks); i++) {
        const float *pixel = surface_shows(blocks[i], "point");
        expect_color(pixel, 2 + xy, 2 + xy, 2);
        surface_shows(blocks[i], "normal + bitangent / 2");
        expect_color(pixel, 2, 2.5, 3);
        surface_shows(blocks[i], "view");
        expect_color(pixel, 2 - xy / far, 2 - xy / far, 2 + 4 / far);
        surface_shows(blocks[i], "depth");
        expect_color(pixel, 6);
    }
}

TEST(a_normal_follows_an_uneven_scale) {
    show_text(
        FLAT
        "object o { mesh = sphere(1, 128); scale = vec3(4, 2, 1); blend = opaque; color = normal }",
        0);
    const double x = 2.0625, y = 1.0625, z = sqrt(1 - x * x / 16 - y * y / 4),
                 length = hypot(hypot(x / 16, y / 4), z);
    expect_color(pixel_at(2.06, 1.06), x / 16 / length, y / 4 / length, z / length);
}

TEST(displacements_add_in_the_effects_space) {
    show_text(FLAT "material m() { displace = vec3(1, 0, 0) }\n"
                   "object o { scale = 2; rotation = 90deg; material = m(); displace = vec3(0, "
                   "point.y + 1, 0) }",
              0);
    expect_rectangle(0, -1, 2, 3);
}

TEST(faces_choose_a_side) {
    static const char *const faces[] = {"front", "back", "both"};
    for (int i = 0; i < 6; i++) {
        show_text(text_of(FLAT "object o { faces = %s; rotation = vec3(0, %d * pi, 0) }",
                          faces[i / 2], i % 2),
                  0);
        assert_near(covered().area, i == 0 || i >= 3, 0);
    }
}

TEST(pitfall_scale) {
    static const char *const blocks[] = {
        "object o { position", "object o { facing = camera; position",
        "emitter e { burst = 1; origin", "emitter e { burst = 1; draw = quad; origin"};
    for (size_t i = 0; i < FLWK_COUNT(blocks); i++) {
        player p = start(text_of("%s = vec3(1, 1, 0); faces = front }", blocks[i]));
        player viewer = join(p.world, load(FLAT), 0);
        scale_and_move(p, (float[]){-1, 2, 1}, (float[3]){0});
        show(viewer);
        expect_rectangle(-1.5, 1, -0.5, 3);
        scale_and_move(p, (float[3]){0}, (float[3]){0});
        show(viewer);
        assert_near(covered().area, 0, 0);
        stop(p);
        flwk_effect_destroy(viewer.effect);
    }
    show_text(FLAT "object o { scale = vec3(-1, 2, 1); faces = front; color = normal + 1 }", 0);
    expect_rectangle(-0.5, -1, 0.5, 1);
    expect_color(pixel_at(0, 0), 1, 1, 2);
}

TEST(a_shape_that_is_not_finite_draws_nothing) {
    static const char *const properties[] = {"size",     "origin",   "offset",
                                             "rotation", "displace", "velocity"};
    static const char *const values[] = {"1 / (1 - index)", "-1 / (1 - index)",
                                         "sqrt(1 - 2 * index)"};
    for (size_t i = 0; i < FLWK_COUNT(properties) * FLWK_COUNT(values); i++) {
        show_text(text_of(FLAT "emitter e { burst = 2; %s = vec3(%s); color = vec3(1, uv); alpha = "
                               "1 - index / 2 }",
                          properties[i / 3], values[i % 3]),
                  0.5);
        const shot first = screen;
        assert_near(difference_from(&first), 0, 0);
        /* A NaN from a birth counts as 0, so the second particle may show at its usual size. */
        assert_true(covered().area > 0.2 && covered().area <= 2);
    }
}

static void bring_tiled_card(const char *path, flwk_asset *asset, void *user) {
    (void)path, (void)user;
    uint32_t *indices;
    flwk_vertex *vertices = flwk_asset_mesh(asset, 4, 2, &indices);
    for (int i = 0; i < 4; i++) {
        float x = i & 1 ? 4 : -4, y = i & 2 ? 4 : -4;
        vertices[i] = (flwk_vertex){{x, y, 0}, {x, y}, {0, 0, 1}, {1, 0, 0}, {1, 1, 1, 1}};
    }
    memcpy(indices, (uint32_t[]){0, 1, 2, 2, 1, 3}, 6 * sizeof *indices);
}

TEST(a_mesh_files_uvs_may_lie_outside_the_unit_square) {
    player p = start_effect(load_with((flwk_loader){.mesh = bring_tiled_card},
                                      FLAT "object o { mesh = \"m\"; color = 1 + sqrt(2 - uv.x) }"),
                            0);
    show(p);
    expect_color(pixel_at(1, 0), 1 + sqrt(15.0 / 16));
    expect_color(pixel_at(3, 0), 1);
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_billboard_is_its_size_wide_from_any_side),
        cmocka_unit_test(a_camera_that_looks_along_its_up_still_sees),
        cmocka_unit_test(a_roll_is_anticlockwise),
        cmocka_unit_test(a_streak_is_size_plus_k_times_speed_long),
        cmocka_unit_test(a_streak_eases_into_a_billboard),
        cmocka_unit_test(an_emitter_that_faces_the_camera_looks_the_same_from_everywhere),
        cmocka_unit_test(mesh_particles_keep_to_the_effects_axes),
        cmocka_unit_test(rotations_apply_z_then_x_then_y),
        cmocka_unit_test(copies_have_their_own_index_and_randoms),
        cmocka_unit_test(a_copy_reads_its_own_position),
        cmocka_unit_test(a_block_shows_from_its_start_for_its_duration),
        cmocka_unit_test(uv_and_pixel_are_taken_at_pixel_centres),
        cmocka_unit_test(pixels_read_their_surface_in_the_effects_space),
        cmocka_unit_test(a_normal_follows_an_uneven_scale),
        cmocka_unit_test(displacements_add_in_the_effects_space),
        cmocka_unit_test(faces_choose_a_side),
        cmocka_unit_test(pitfall_scale),
        cmocka_unit_test(a_shape_that_is_not_finite_draws_nothing),
        cmocka_unit_test(a_mesh_files_uvs_may_lie_outside_the_unit_square),
    };
    return run_in_both_dialects(tests);
}
