#include "backdrop.h"

enum { SIZE = FLWK_BACKDROP_PICTURE_SIZE };

flwk_backdrop flwk_bench_backdrop(void) {
    static uint8_t rings[SIZE][SIZE], weave[SIZE][SIZE];
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            rings[y][x] = (uint8_t)(1 + ((x - 128) * (x - 128) + (y - 128) * (y - 128)) / 256 % 15);
            weave[y][x] = (uint8_t)((x ^ y) / 4 % 16);
        }
    }
    flwk_backdrop_layer layer = {
        .picture = (const uint8_t *)rings,
        .cycles = {{FLWK_CYCLE_ROTATE, 1, 7}, {FLWK_CYCLE_BOUNCE, 8, 15}},
        .cycle_count = 2,
        .cycle_every = 4,
        .scrolls = {{120, {100, -60}, {1, 0}}, {90, {-200, 40}, {0, 1}}},
        .scroll_count = 2,
        .distortions = {{FLWK_DISTORTION_INTERLACED, 200, 16000, 700, .speed = 2},
                        {FLWK_DISTORTION_VERTICAL, 150, 9000, 1100, 40, .speed = 3}},
        .distortion_count = 2,
    };
    for (int i = 0; i < FLWK_BACKDROP_COLORS; i++) {
        layer.palette[i] = (uint16_t)(2 * i | i << 5 | (31 - i) << 10);
    }
    flwk_backdrop backdrop = {.main = layer, .second = layer};
    backdrop.second.picture = (const uint8_t *)weave;
    backdrop.second.distortions[0].kind = FLWK_DISTORTION_SHEAR;
    return backdrop;
}
