/* Carries floats between records, which hold one item's side by side, and registers, which hold one
 * component of each item. The one source for every instruction set: define FLWK_LOAD and FLWK_STORE
 * as the functions' names, and include kernels.h, first. */

/* clang-format off */
#define GROUP(g, a, b, c, d) PICK(g, a), PICK(g, b), PICK(g, c), PICK(g, d)
#define PICK(g, i) (4 * (g) + (i) % 4 + (i) / 4 * LANE_COUNT)

/* A vector is one, two or four groups of four lanes. FOURS(g) is the memory for group g. */
#if VECTOR_BYTES == 64
#define IN_EACH_GROUP(...) GROUP(0, __VA_ARGS__), GROUP(1, __VA_ARGS__), GROUP(2, __VA_ARGS__), GROUP(3, __VA_ARGS__)
#define GATHER(FOURS) _mm512_insertf32x4(_mm512_insertf32x4(_mm512_insertf32x4( \
    _mm512_castps128_ps512(FOURS(0)), FOURS(1), 1), FOURS(2), 2), FOURS(3), 3)
#define FOUR_OF(v, g) _mm512_extractf32x4_ps(v, g)
#define FROM_THE_LAST_GROUP(DO) DO(3); DO(2); DO(1); DO(0)
#elif VECTOR_BYTES == 32
#define IN_EACH_GROUP(...) GROUP(0, __VA_ARGS__), GROUP(1, __VA_ARGS__)
#define GATHER(FOURS) _mm256_insertf128_ps(_mm256_castps128_ps256(FOURS(0)), FOURS(1), 1)
#define FOUR_OF(v, g) _mm256_extractf128_ps(v, g)
#define FROM_THE_LAST_GROUP(DO) DO(1); DO(0)
#else
#define IN_EACH_GROUP(...) GROUP(0, __VA_ARGS__)
#define GATHER(FOURS) FOURS(0)
#define FOUR_OF(v, g) (v)
#define FROM_THE_LAST_GROUP(DO) DO(0)
#endif
/* clang-format on */

static inline void transpose_each_group(lanes v[4]) {
    lanes low01 = __builtin_shufflevector(v[0], v[1], IN_EACH_GROUP(0, 4, 1, 5)),
          high01 = __builtin_shufflevector(v[0], v[1], IN_EACH_GROUP(2, 6, 3, 7)),
          low23 = __builtin_shufflevector(v[2], v[3], IN_EACH_GROUP(0, 4, 1, 5)),
          high23 = __builtin_shufflevector(v[2], v[3], IN_EACH_GROUP(2, 6, 3, 7));
    v[0] = __builtin_shufflevector(low01, low23, IN_EACH_GROUP(0, 1, 4, 5));
    v[1] = __builtin_shufflevector(low01, low23, IN_EACH_GROUP(2, 3, 6, 7));
    v[2] = __builtin_shufflevector(high01, high23, IN_EACH_GROUP(0, 1, 4, 5));
    v[3] = __builtin_shufflevector(high01, high23, IN_EACH_GROUP(2, 3, 6, 7));
}

#define TEXEL_OF_GROUP(g) (*(flwk_four *)(store + offsets[item + 4 * (size_t)(g) + i]))

void FLWK_LOAD(const flwk_records *records, size_t texel, float *registers) {
    float *store = records->store + 4 * texel;
    const uint32_t *offsets = records->offsets;
    for (size_t item = 0, count = records->count; item < count; item += LANE_COUNT) {
        lanes v[4];
        for (size_t i = 0; i < 4; i++) {
            v[i] = GATHER(TEXEL_OF_GROUP);
        }
        transpose_each_group(v);
        for (size_t i = 0; i < 4; i++) {
            *(lanes *)(registers + i * FLWK_BATCH + item) = v[i];
        }
    }
}

#define SCATTER_GROUP(g)                      \
    for (size_t i = 4; i-- > 0;) {            \
        TEXEL_OF_GROUP(g) = FOUR_OF(v[i], g); \
    }

void FLWK_STORE(const flwk_records *records, size_t texel, const float *const from[4]) {
    float *store = records->store + 4 * texel;
    const uint32_t *offsets = records->offsets;
    const float *const sources[] = {from[0], from[1], from[2], from[3]};
    for (size_t item = 0, count = records->count; item < count; item += LANE_COUNT) {
        lanes v[4];
        for (size_t i = 0; i < 4; i++) {
            v[i] = *(const lanes *)(sources[i] + item);
            v[i] = (lanes)((mask)v[i] & (v[i] >= -INFINITY));
        }
        transpose_each_group(v);
        /* Spare lanes land on the last record, so its own lane must come after them. */
        FROM_THE_LAST_GROUP(SCATTER_GROUP);
    }
}
