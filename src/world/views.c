/* Transforms and cameras, and how an instance sees one. */
#include "base/vec3.h"
#include "world/world.h"

#define NEAR_PLANE 0.05
#define FAR_PLANE 1000.0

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

static flwk_vec3 vec3_at(const double *values) {
    return (flwk_vec3){values[0], values[1], values[2]};
}

static void put(double *to, flwk_vec3 from, double w) {
    to[0] = from.x;
    to[1] = from.y;
    to[2] = from.z;
    to[3] = w;
}

/* Gives the determinant. What has no inverse gets all zeros. */
static double invert(const flwk_affine *affine, flwk_affine *inverse) {
    flwk_vec3 axes[] = {column_of(affine, 0), column_of(affine, 1), column_of(affine, 2)};
    double determinant = flwk_vec3_dot(axes[0], flwk_vec3_cross(axes[1], axes[2]));
    for (int i = 0; i < 3; i++) {
        flwk_vec3 row = flwk_vec3_scaled(flwk_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]),
                                         determinant != 0 ? 1 / determinant : 0);
        put(inverse->rows[i], row, -flwk_vec3_dot(row, column_of(affine, 3)));
    }
    return determinant;
}

/* A row of some matrix, times an affine one. */
static inline void carry_row(const double row[4], const flwk_affine *affine,
                             double *restrict result) {
    for (int i = 0; i < 4; i++) {
        result[i] = row[0] * affine->rows[0][i] + row[1] * affine->rows[1][i] +
                    row[2] * affine->rows[2][i] + (i == 3 ? row[3] : 0);
    }
}

bool flwk_set_transform(flwk_actor *actor, const float matrix[16]) {
    if (!all_finite(matrix)) {
        return false;
    }
    actor->to_world = to_affine(matrix);
    actor->mirrored = invert(&actor->to_world, &actor->to_local) < 0;
    return true;
}

bool flwk_make_lens(const flwk_camera *camera, flwk_lens *lens) {
    if (!all_finite(camera->view) || !all_finite(camera->projection) || camera->width < 1 ||
        camera->height < 1) {
        return false;
    }
    const float *projection = camera->projection;
    lens->from_world = to_affine(camera->view);
    double determinant = invert(&lens->from_world, &lens->to_world);
    for (int i = 0; i < 4; i++) {
        carry_row(
            (double[]){projection[i], projection[4 + i], projection[8 + i], projection[12 + i]},
            &lens->from_world, lens->to_clip[i]);
        lens->depth_plane[i] = -lens->from_world.rows[2][i];
    }
    lens->perspective = projection[11] != 0;
    lens->handedness =
        determinant * (projection[0] * projection[5] - projection[1] * projection[4]) < 0 ? -1 : 1;
    lens->resolution[0] = camera->width;
    lens->resolution[1] = camera->height;
    return true;
}

static double *input_of(flwk_view *view, flwk_input_id input) {
    return view->inputs[input - FLWK_INPUT_CLIP_X];
}

void flwk_make_view(const flwk_lens *lens, const flwk_actor *actor, flwk_view *view) {
    for (flwk_input_id i = 0; i < 4; i++) {
        carry_row(lens->to_clip[i], &actor->to_world, input_of(view, FLWK_INPUT_CLIP_X + i));
    }
    carry_row(lens->depth_plane, &actor->to_world, input_of(view, FLWK_INPUT_DEPTH_PLANE));

    flwk_affine camera; /* in the effect's space */
    for (int i = 0; i < 3; i++) {
        carry_row(actor->to_local.rows[i], &lens->to_world, camera.rows[i]);
    }
    put(input_of(view, FLWK_INPUT_CAMERA_POSITION), column_of(&camera, 3), 1);
    for (int i = 0; i < 3; i++) {
        put(input_of(view, FLWK_INPUT_CAMERA_RIGHT + (flwk_input_id)i),
            flwk_vec3_unit(column_of(&camera, i), (flwk_vec3){i == 0, i == 1, i == 2}), 0);
    }
    *input_of(view, FLWK_INPUT_PERSPECTIVE) = lens->perspective;
    *input_of(view, FLWK_INPUT_HANDEDNESS) = actor->mirrored ? -lens->handedness : lens->handedness;
    memcpy(input_of(view, FLWK_INPUT_RESOLUTION), lens->resolution, sizeof lens->resolution);
}

/* ---- The camera of a file ---- */

/* Gives the distance to the target. */
static double look_at(const double *values, const flwk_actor *actor, float view[16]) {
    flwk_vec3 eye = vec3_at(values + FLWK_CAMERA_POSITION),
              away = flwk_vec3_minus(eye, vec3_at(values + FLWK_CAMERA_TARGET));
    flwk_vec3 back = flwk_vec3_unit(away, (flwk_vec3){0, 0, 1});
    /* Looking along `up`, any roll will do. */
    flwk_vec3 any_right =
        flwk_vec3_unit(flwk_vec3_cross((flwk_vec3){0, 1, 0}, back), (flwk_vec3){1, 0, 0});
    flwk_vec3 right =
        flwk_vec3_unit(flwk_vec3_cross(vec3_at(values + FLWK_CAMERA_UP), back), any_right);
    flwk_vec3 axes[] = {right, flwk_vec3_cross(back, right), back};
    for (int i = 0; i < 3; i++) {
        double local[4], world[4];
        put(local, axes[i], -flwk_vec3_dot(axes[i], eye));
        carry_row(local, &actor->to_local, world);
        for (int j = 0; j < 4; j++) {
            view[4 * j + i] = (float)world[j];
        }
    }
    view[15] = 1;
    return flwk_vec3_dot(away, back);
}

void flwk_file_camera(flwk_world *world, const flwk_actor *actor, int width, int height,
                      flwk_camera *camera) {
    const flwk_clock_stage *stage = &actor->effect->camera;
    flwk_moment moment = flwk_present(actor, NULL);
    flwk_set_moment(stage, world->registers, 0, &moment);
    flwk_program_run(&stage->program, world->registers, 1);
    double values[FLWK_CAMERA_OUTPUTS];
    for (int i = 0; i < FLWK_CAMERA_OUTPUTS; i++) {
        values[i] = *flwk_doubles(world->registers, stage->program.outputs[i]);
        values[i] = fabs(values[i]) < 1e18 ? values[i] : 0;
    }
    *camera = (flwk_camera){.width = width, .height = height};
    double distance = look_at(values, actor, camera->view), metres = values[FLWK_CAMERA_HEIGHT];
    /* The planes follow the scale of the scene, which may be measured in pixels. */
    double far = fmax(FAR_PLANE, 10 * fmax(distance, metres)),
           near = fmin(NEAR_PLANE * far / FAR_PLANE, fmax(distance / 10, 1e-4));
    double zoom = metres > 0 ? 2 / fmax(metres, 1e-9)
                             : 1 / tan(fmin(fmax(values[FLWK_CAMERA_FOV], 1e-4), 3.14) / 2);
    float *projection = camera->projection;
    projection[0] = (float)(zoom * height / width);
    projection[5] = (float)zoom;
    if (metres > 0) {
        projection[10] = (float)(-1 / far); /* which sees behind the camera too */
        projection[15] = 1;
    } else {
        projection[10] = (float)((far + near) / (near - far));
        projection[11] = -1;
        projection[14] = (float)(2 * far * near / (near - far));
    }
}
