/* The arithmetic that kernels are written in, on vectors of floats or of doubles.
 *
 * Define FLWK_LANE_BITS as 32 or 64 first. The vector's width follows the instruction set that the
 * file is built for. Floats use only operations that IEEE 754 rounds exactly, so every instruction
 * set gives the same bits. */
#ifndef FLWK_GRAPH_LANES_H
#define FLWK_GRAPH_LANES_H

#include "graph/ops.h"

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

#if FLWK_LANE_BITS == 64
typedef double lane;
typedef int64_t lane_bits;
#define WHOLE_FROM 0x1p52
#else
typedef float lane;
typedef int32_t lane_bits;
#define WHOLE_FROM 0x1p23f
#endif

/* Compilers do not find these instructions by themselves. Each gives the bits of the plain form. */
#if FLWK_LANE_BITS == 32 && defined(__AVX2__)
#include <immintrin.h>
#if VECTOR_BYTES == 64
#define NATIVE(name) _mm512_##name##_ps
#define NATIVE_ROUND _mm512_roundscale_ps
#else
#define NATIVE(name) _mm256_##name##_ps
#define NATIVE_ROUND _mm256_round_ps
#endif
#endif

enum { LANE_COUNT = VECTOR_BYTES / sizeof(lane) };

typedef lane lanes __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(lane)), may_alias));
typedef lane_bits mask __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t integers __attribute__((vector_size(LANE_COUNT * 4)));
typedef uint32_t words __attribute__((vector_size(LANE_COUNT * 4)));

#define LANE_FUNCTION static inline __attribute__((always_inline, unused)) lanes

LANE_FUNCTION all(lane value) {
    return value - (lanes){0};
}

#define pick(test, yes, no) pick_by_mask((mask)(test), yes, no)
#define truth(test) ((lanes)((mask)(test) & (mask)all(1)))

LANE_FUNCTION pick_by_mask(mask test, lanes yes, lanes no) {
    return (lanes)((test & (mask)yes) | (~test & (mask)no));
}

LANE_FUNCTION magnitude(lanes x) {
    return (lanes)((mask)x & ~(mask)all((lane)-0.0));
}

/* `least` and `greatest` give their limit for a NaN, as GPUs do. */
#ifdef NATIVE
#define least(x, limit) ((lanes)NATIVE(min)(x, limit))
#define greatest(x, limit) ((lanes)NATIVE(max)(x, limit))
#define round_nearest(x) ((lanes)NATIVE_ROUND(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC))
#define round_down(x) ((lanes)NATIVE_ROUND(x, _MM_FROUND_FLOOR | _MM_FROUND_NO_EXC))
#elif FLWK_LANE_BITS == 32 && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define least(x, limit) ((lanes)wasm_f32x4_pmin((v128_t)(limit), (v128_t)(x)))
#define greatest(x, limit) ((lanes)wasm_f32x4_pmax((v128_t)(limit), (v128_t)(x)))
#define round_nearest(x) ((lanes)wasm_f32x4_nearest((v128_t)(x)))
#define round_down(x) ((lanes)wasm_f32x4_floor((v128_t)(x)))
#else
LANE_FUNCTION least(lanes x, lanes limit) {
    return pick(x < limit, x, limit);
}

LANE_FUNCTION greatest(lanes x, lanes limit) {
    return pick(x > limit, x, limit);
}

LANE_FUNCTION round_nearest(lanes x) {
    lanes size = magnitude(x);
    mask sign = (mask)x & (mask)all((lane)-0.0);
    return pick(size < WHOLE_FROM, (lanes)((mask)(size + WHOLE_FROM - WHOLE_FROM) | sign), x);
}

LANE_FUNCTION round_down(lanes x) {
    lanes nearest = round_nearest(x);
    return nearest - truth(nearest > x);
}
#endif

LANE_FUNCTION confine(lanes x, lanes low, lanes high) {
    return least(greatest(x, low), high);
}

LANE_FUNCTION s_curve(lanes x) {
    lanes t = confine(x, all(0), all(1));
    return t * t * (3 - 2 * t);
}

LANE_FUNCTION cubic_wave(lanes x) {
    lanes along = x - round_down(x);
    return FLWK_CUBIC_WAVE;
}

/* Processors disagree on converting what is out of range, hence the limits. */
static inline __attribute__((always_inline, unused)) words whole_part(lanes x) {
    return (words) __builtin_convertvector(confine(x, all(-0x1p30f), all(0x1p30f)), integers);
}

LANE_FUNCTION scramble(lanes a, lanes b, lanes c) {
    words x = whole_part(a), y = whole_part(b), z = whole_part(c), h;
    FLWK_HASH_STEPS
    return __builtin_convertvector((integers)h, lanes) * 0x1p-24f;
}

#define EACH_LANE(expression)              \
    lanes result = {0};                    \
    for (int i = 0; i < LANE_COUNT; i++) { \
        result[i] = (expression);          \
    }                                      \
    return result

#if FLWK_LANE_BITS == 64

/* clang-format off */
LANE_FUNCTION square_root(lanes x) { EACH_LANE(sqrt(x[i])); }
LANE_FUNCTION sine(lanes x) { EACH_LANE(sin(x[i])); }
LANE_FUNCTION cosine(lanes x) { EACH_LANE(cos(x[i])); }
LANE_FUNCTION exponential(lanes x) { EACH_LANE(exp(x[i])); }
LANE_FUNCTION logarithm(lanes x) { EACH_LANE(log(x[i])); }
LANE_FUNCTION power(lanes x, lanes y) { EACH_LANE(pow(x[i], y[i])); }
LANE_FUNCTION angle_of(lanes y, lanes x) { EACH_LANE(atan2(y[i] + 0.0, x[i] + 0.0)); }
/* clang-format on */

#else

#define PI 3.14159265f

LANE_FUNCTION square_root(lanes x) {
    EACH_LANE(__builtin_sqrtf(x[i]));
}

/* The sine of x - turns * pi, negated where `parity` is odd. Pi comes in three parts, of which the
 * first two multiply exactly. */
LANE_FUNCTION folded_sine(lanes x, lanes turns, lanes parity) {
    lanes r = x - turns * 3.140625f - turns * 9.67502593994140625e-4f - turns * 1.509957990978e-7f;
    r = confine(r, all(-1.6f), all(1.6f));
    lanes s = r * r;
    lanes series = 1.f / 362880 + s * (-1.f / 39916800 + s * (1.f / 6227020800.f));
    series = r + r * s * (-1.f / 6 + s * (1.f / 120 + s * (-1.f / 5040 + s * series)));
    return (lanes)((words)confine(series, all(-1), all(1)) ^ whole_part(parity) << 31);
}

LANE_FUNCTION sine(lanes x) {
    lanes turns = round_nearest(x * (1 / PI));
    return folded_sine(x, turns, turns);
}

LANE_FUNCTION cosine(lanes x) {
    lanes turns = round_nearest(x * (1 / PI) + 0.5f);
    return folded_sine(x, turns - 0.5f, turns);
}

LANE_FUNCTION exponential(lanes x) {
    lanes bounded = confine(x, all(-87), all(89));
    lanes octaves = round_nearest(bounded * 1.44269504f);
    lanes r = bounded - octaves * 0.693359375f + octaves * 2.12194440e-4f;
    lanes series = 1.f / 24 + r * (1.f / 120 + r * (1.f / 720 + r * (1.f / 5040)));
    series = 1 + r + r * r * (0.5f + r * (1.f / 6 + r * series));
    /* 2^128 is no float, so the top octave is split off. */
    lanes scale = (lanes)((whole_part(least(octaves, all(127))) + 127) << 23);
    return pick(x < -87, all(0), series * scale * (1 + truth(octaves > 127)));
}

LANE_FUNCTION logarithm(lanes x) {
    words shifted = (words)x - 0x3f3504f3u; /* so that the mantissa lies within sqrt(2) of 1 */
    lanes octaves = __builtin_convertvector((integers)shifted >> 23, lanes);
    lanes mantissa = (lanes)((shifted & 0x7fffffu) + 0x3f3504f3u);
    lanes r = (mantissa - 1) / (mantissa + 1), s = r * r;
    lanes series = 2 * r + r * s * (2.f / 3 + s * (2.f / 5 + s * (2.f / 7 + s * (2.f / 9))));
    return series - octaves * 2.12194440e-4f + octaves * 0.693359375f;
}

LANE_FUNCTION power(lanes x, lanes y) {
    lanes of_zero = pick(y < 0, all(INFINITY), truth(y == 0));
    return pick(x > 0, exponential(y * logarithm(x)), of_zero);
}

LANE_FUNCTION angle_of(lanes y, lanes x) {
    lanes rise = magnitude(y), run = magnitude(x);
    lanes slope = confine(least(rise, run) / greatest(rise, run), all(0), all(1));
    lanes r = pick(slope > 0.41421356f, (slope - 1) / (slope + 1), slope), s = r * r;
    lanes series = 1.f / 9 + s * (-1.f / 11 + s * (1.f / 13 + s * (-1.f / 15)));
    lanes angle = r + r * s * (-1.f / 3 + s * (1.f / 5 + s * (-1.f / 7 + s * series)));
    angle += truth(slope > 0.41421356f) * (PI / 4);
    angle = pick(rise > run, PI / 2 - angle, angle);
    angle = pick(x < 0, PI - angle, angle);
    return pick(y < 0, -angle, angle);
}

#endif

#endif
