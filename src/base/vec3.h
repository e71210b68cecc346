/* The little vector arithmetic that the CPU does outside the VM. */
#ifndef FLWK_BASE_VEC3_H
#define FLWK_BASE_VEC3_H

#include <math.h>

typedef struct flwk_vec3 {
    double x, y, z;
} flwk_vec3;

static inline flwk_vec3 flwk_vec3_minus(flwk_vec3 a, flwk_vec3 b) {
    return (flwk_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline flwk_vec3 flwk_vec3_scaled(flwk_vec3 a, double factor) {
    return (flwk_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double flwk_vec3_dot(flwk_vec3 a, flwk_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline flwk_vec3 flwk_vec3_cross(flwk_vec3 a, flwk_vec3 b) {
    return (flwk_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* At unit length, or `otherwise` where it has no direction. */
static inline flwk_vec3 flwk_vec3_unit(flwk_vec3 a, flwk_vec3 otherwise) {
    double squared = flwk_vec3_dot(a, a);
    return squared > 0 && isfinite(squared) ? flwk_vec3_scaled(a, 1 / sqrt(squared)) : otherwise;
}

#endif
