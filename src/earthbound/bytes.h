/* Vectors of bytes, as wide as the instruction set that the file is built for.
 *
 * C's operators work on them. Each set adds the two things that no operator says: `look_up` reads a
 * table of 16 bytes in every lane, and `store_pixels` interleaves three channels as opaque RGBA. */
#ifndef FLWK_EARTHBOUND_BYTES_H
#define FLWK_EARTHBOUND_BYTES_H

#include <stdint.h>

#if defined(__AVX2__)
#include <immintrin.h>

typedef uint8_t bytes __attribute__((vector_size(32)));

static inline bytes look_up(const uint8_t *table, bytes indices) {
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (bytes)_mm256_shuffle_epi8(twice, (__m256i)indices);
}

static inline void store_pixels(uint8_t *rgba, bytes red, bytes green, bytes blue) {
    __m256i alpha = _mm256_set1_epi8(-1);
    __m256i rg[] = {_mm256_unpacklo_epi8((__m256i)red, (__m256i)green),
                    _mm256_unpackhi_epi8((__m256i)red, (__m256i)green)};
    __m256i ba[] = {_mm256_unpacklo_epi8((__m256i)blue, alpha),
                    _mm256_unpackhi_epi8((__m256i)blue, alpha)};
    /* Unpacking keeps to each half of a vector, so the halves are put in order afterwards. */
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        __m256i low = _mm256_unpacklo_epi16(rg[i], ba[i]);
        __m256i high = _mm256_unpackhi_epi16(rg[i], ba[i]);
        _mm256_storeu_si256((__m256i *)rgba + i, _mm256_permute2x128_si256(low, high, 0x20));
        _mm256_storeu_si256((__m256i *)rgba + i + 2, _mm256_permute2x128_si256(low, high, 0x31));
    }
}

#elif defined(__SSSE3__)
#include <tmmintrin.h>

typedef uint8_t bytes __attribute__((vector_size(16)));

static inline bytes look_up(const uint8_t *table, bytes indices) {
    return (bytes)_mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)table), (__m128i)indices);
}

static inline void store_pixels(uint8_t *rgba, bytes red, bytes green, bytes blue) {
    __m128i alpha = _mm_set1_epi8(-1);
    __m128i rg[] = {_mm_unpacklo_epi8((__m128i)red, (__m128i)green),
                    _mm_unpackhi_epi8((__m128i)red, (__m128i)green)};
    __m128i ba[] = {_mm_unpacklo_epi8((__m128i)blue, alpha),
                    _mm_unpackhi_epi8((__m128i)blue, alpha)};
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        _mm_storeu_si128((__m128i *)rgba + 2 * i, _mm_unpacklo_epi16(rg[i], ba[i]));
        _mm_storeu_si128((__m128i *)rgba + 2 * i + 1, _mm_unpackhi_epi16(rg[i], ba[i]));
    }
}

#elif defined(__aarch64__)
#include <arm_neon.h>

typedef uint8_t bytes __attribute__((vector_size(16)));

static inline bytes look_up(const uint8_t *table, bytes indices) {
    return (bytes)vqtbl1q_u8(vld1q_u8(table), (uint8x16_t)indices);
}

static inline void store_pixels(uint8_t *rgba, bytes red, bytes green, bytes blue) {
    uint8x16x4_t pixels = {{(uint8x16_t)red, (uint8x16_t)green, (uint8x16_t)blue, vdupq_n_u8(255)}};
    vst4q_u8(rgba, pixels);
}

#else

typedef uint8_t bytes __attribute__((vector_size(1)));

static inline bytes look_up(const uint8_t *table, bytes indices) {
    return (bytes){table[indices[0]]};
}

static inline void store_pixels(uint8_t *rgba, bytes red, bytes green, bytes blue) {
    rgba[0] = red[0];
    rgba[1] = green[0];
    rgba[2] = blue[0];
    rgba[3] = 255;
}

#endif
#endif
