/* Transforms and cameras, and how an instance sees one. */
#include "world/world.h"

static bool all_finite(const float matrix[16]) {
    bool finite = true;
    for (int i = 0; i < 16; i++) {
        finite &= isfinite(matrix[i]) != 0;
    }
    return finite;
}

static flwk_affine to_affine(const float matrix[16]) {
    flwk_affine affine;
    for (int i = 0; i < 12; i++) {
        affine.rows[i / 4][i % 4] = matrix[i % 4 * 4 + i / 4];
    }
    return affine;
}

static flwk_vec3 column_of(const flwk_affine *affine, int column) {
    return (flwk_vec3){affine->rows[0][column], affine->rows[1][column], affine->rows[2][column]};
}

/* Gives the determinant. What has no inverse gets all zeros. */
static double invert(const flwk_affine *affine, flwk_affine *inverse) {
    flwk_vec3 axes[] = {column_of(affine, 0), column_of(affine, 1), column_of(affine, 2)};
    double determinant = flwk_vec3_dot(axes[0], flwk_vec3_cross(axes[1], axes[2]));
    for (int i = 0; i < 3; i++) {
        flwk_vec3 row = flwk_vec3_scaled(flwk_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]),
                                         determinant != 0 ? 1 / determinant : 0);
        flwk_put_row(inverse->rows[i], row, -flwk_vec3_dot(row, column_of(affine, 3)));
    }
    return determinant;
}

/* Its scale, where that is the same every way as nearly as floats can say; otherwise 0. */
static double even_scale_of(const flwk_affine *affine) {
    const double square = flwk_vec3_dot(column_of(affine, 0), column_of(affine, 0));
    bool is_even = true;
    for (int i = 0; i < 3; i++) {
        flwk_vec3 axis = column_of(affine, i);
        is_even &= fabs(flwk_vec3_dot(axis, axis) - square) < square * 1e-6 &&
                   fabs(flwk_vec3_dot(axis, column_of(affine, (i + 1) % 3))) < square * 1e-6;
    }
    return is_even ? sqrt(square) : 0;
}

/* One with no length gives way to the space's own. */
static flwk_vec3 unit_axis(flwk_vec3 axis, int which) {
    double shrink = 1 / sqrt(flwk_vec3_dot(axis, axis));
    return shrink > 0 && shrink < INFINITY ? flwk_vec3_scaled(axis, shrink)
                                           : (flwk_vec3){which == 0, which == 1, which == 2};
}

bool flwk_set_axes(flwk_world *world) {
    static const flwk_affine axes[] = {
        [FLWK_Y_UP] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        [FLWK_Y_UP_LEFT_HANDED] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}},
        [FLWK_Z_UP] = {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}},
        [FLWK_Z_UP_LEFT_HANDED] = {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
        [FLWK_Y_DOWN] = {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
    };
    if ((size_t)world->desc.axes >= FLWK_COUNT(axes)) {
        return false;
    }
    world->to_host = axes[world->desc.axes];
    world->mirrored = invert(&world->to_host, &world->from_host) < 0;
    return true;
}

bool flwk_set_transform(flwk_actor *actor, const float matrix[16]) {
    if (!all_finite(matrix)) {
        return false;
    }
    flwk_affine in_host = to_affine(matrix);
    for (int i = 0; i < 3; i++) {
        flwk_carry_row(in_host.rows[i], &actor->world->to_host, actor->to_world.rows[i]);
    }
    actor->mirrored = invert(&actor->to_world, &actor->to_local) < 0;
    actor->even_scale = even_scale_of(&actor->to_world);
    actor->has_host_box = false;
    return true;
}

flwk_camera flwk_camera_2d(float left, float top, float right, float bottom, int width,
                           int height) {
    float depth = 10 * (fabsf(right - left) + fabsf(top - bottom));
    return (flwk_camera){.view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                         .projection = {[0] = 2 / (right - left),
                                        [5] = 2 / (top - bottom),
                                        [10] = -1 / depth,
                                        [12] = (left + right) / (left - right),
                                        [13] = (bottom + top) / (bottom - top),
                                        [15] = 1},
                         .width = width,
                         .height = height};
}

static void find_sides(flwk_lens *lens) {
    for (int i = 0; i < 2 * FLWK_SIDE_PAIRS; i++) {
        int side = i < FLWK_VIEW_SIDES ? i : i - 1;
        for (int j = 0; j < 4; j++) {
            double term = lens->to_clip[3][j] + (side % 2 ? -1 : 1) * lens->to_clip[side / 2][j];
            lens->sides[i / 2][j].rising[i % 2] = term > 0 ? term : 0;
            lens->sides[i / 2][j].falling[i % 2] = term > 0 ? 0 : term;
        }
    }
}

bool flwk_make_lens(const flwk_world *world, const flwk_camera *camera, flwk_lens *lens) {
    if (!all_finite(camera->view) || !all_finite(camera->projection) || camera->width < 1 ||
        camera->height < 1) {
        return false;
    }
    const float *projection = camera->projection;
    const flwk_affine from_world = to_affine(camera->view);
    lens->perspective = projection[11] != 0;
    double back = projection[lens->perspective > 0 ? 11 : 10] > 0 ? -1 : 1;
    /* Elsewhere a flipped projection is for drawing into a texture, and billboards flip with all
     * else. */
    double up = world->desc.axes == FLWK_Y_DOWN && projection[5] < 0 ? -1 : 1;
    double determinant = invert(&from_world, &lens->to_world), depth_plane[4];
    for (int i = 0; i < 4; i++) {
        flwk_carry_row(
            (double[]){projection[i], projection[4 + i], projection[8 + i], projection[12 + i]},
            &from_world, lens->to_clip[i]);
        flwk_spread_row(lens->to_clip[i], lens->spread[i]);
        depth_plane[i] = -back * from_world.rows[2][i];
    }
    flwk_spread_row(depth_plane, lens->spread[4]);
    for (int i = 0; i < 3; i++) {
        flwk_vec3 axis = unit_axis(
            flwk_vec3_scaled(column_of(&lens->to_world, i), (double[]){1, up, back}[i]), i);
        lens->to_world.rows[0][i] = axis.x;
        lens->to_world.rows[1][i] = axis.y;
        lens->to_world.rows[2][i] = axis.z;
    }
    find_sides(lens);
    lens->handedness =
        back * determinant * (projection[0] * projection[5] - projection[1] * projection[4]) < 0
            ? -1
            : 1;
    lens->resolution[0] = camera->width;
    lens->resolution[1] = camera->height;
    return true;
}

static double *input_of(flwk_view *view, flwk_input_id input) {
    return view->inputs[input - FLWK_INPUT_CLIP_X];
}

static inline void make_view(const flwk_lens *lens, const flwk_affine *to_world,
                             const flwk_affine *to_local, double even_scale, bool mirrored,
                             flwk_view *restrict view) {
    for (flwk_input_id i = 0; i < 5; i++) {
        flwk_carry_spread_row(lens->spread[i], to_world, input_of(view, FLWK_INPUT_CLIP_X + i));
    }
    flwk_affine camera; /* in the effect's space */
    for (int i = 0; i < 3; i++) {
        flwk_carry_row(to_local->rows[i], &lens->to_world, camera.rows[i]);
    }
    for (int i = 0; i < 3; i++) {
        flwk_vec3 axis = column_of(&camera, i);
        flwk_put_row(input_of(view, FLWK_INPUT_CAMERA_RIGHT + (flwk_input_id)i),
                     even_scale > 0 ? flwk_vec3_scaled(axis, even_scale) : unit_axis(axis, i), 0);
    }
    flwk_put_row(input_of(view, FLWK_INPUT_CAMERA_POSITION), column_of(&camera, 3), 1);
    flwk_put_row(input_of(view, FLWK_INPUT_PERSPECTIVE), (flwk_vec3){lens->perspective, 0, 0}, 0);
    flwk_put_row(input_of(view, FLWK_INPUT_HANDEDNESS),
                 (flwk_vec3){mirrored ? -lens->handedness : lens->handedness, 0, 0}, 0);
    flwk_put_row(input_of(view, FLWK_INPUT_RESOLUTION),
                 (flwk_vec3){lens->resolution[0], lens->resolution[1], 0}, 0);
}

void flwk_make_view(const flwk_lens *lens, const flwk_actor *actor, flwk_view *view) {
    make_view(lens, &actor->to_world, &actor->to_local, actor->even_scale, actor->mirrored, view);
}

void flwk_make_world_view(const flwk_lens *lens, const flwk_world *world, flwk_view *view) {
    make_view(lens, &world->to_host, &world->from_host, 1, world->mirrored, view);
}
