/* The loop over a backdrop's pixels: the one source for every instruction set.
 * Define FLWK_PAINT as the function's name first. */
#include "earthbound/bytes.h"
#include "earthbound/painter.h"

#include <string.h>

enum { LANES = sizeof(bytes), LAST_WHOLE = FLWK_BACKDROP_PICTURE_SIZE - LANES };

/* One line of a picture, read round and round. */
typedef struct ring {
    const uint8_t *line;
    unsigned column;
    uint8_t *seam; /* the line's last vector, then its first */
} ring;

static inline ring open_ring(const flwk_posed_layer *layer, int row, uint8_t *seam) {
    const uint8_t *line = layer->picture + layer->pose.line[row] * FLWK_BACKDROP_PICTURE_SIZE;
    memcpy(seam, line + LAST_WHOLE, LANES);
    memcpy(seam + LANES, line, LANES);
    return (ring){line, layer->pose.column[row], seam};
}

static inline bytes next_indices(ring *from) {
    unsigned at = from->column;
    bytes indices;
    memcpy(&indices, at <= LAST_WHOLE ? from->line + at : from->seam + (at - LAST_WHOLE), LANES);
    from->column = (at + LANES) % FLWK_BACKDROP_PICTURE_SIZE;
    return indices & (FLWK_BACKDROP_COLORS - 1);
}

/* From twice a 5-bit value, whose lowest bit is dropped, to 8 bits. */
static inline bytes widen_half(bytes sum) {
    bytes even = sum & 0x3E;
    return even << 2 | sum >> 3;
}

void FLWK_PAINT(const flwk_posed_layer *main, const flwk_posed_layer *second, int top, int bottom,
                uint8_t *rgba) {
    /* Copies, which the compiler can keep in registers because `rgba` cannot alias them. */
    uint8_t colors[2][3][FLWK_BACKDROP_COLORS];
    memcpy(colors[0], main->channels, sizeof colors[0]);
    memcpy(colors[1], (second ? second : main)->channels, sizeof colors[1]);
    uint8_t seams[2][2 * LANES];
    rgba += top * FLWK_BACKDROP_WIDTH * 4;
    for (int row = top; row < bottom; row++) {
        ring main_ring = open_ring(main, row, seams[0]);
        /* Averaging a layer with itself leaves it as it is. */
        ring second_ring = open_ring(second ? second : main, row, seams[1]);
        for (int x = 0; x < FLWK_BACKDROP_WIDTH; x += LANES, rgba += 4 * LANES) {
            bytes main_indices = next_indices(&main_ring);
            bytes second_indices = next_indices(&second_ring);
            bytes clear = (bytes)(second_indices == 0);
            bytes channels[3];
#pragma GCC unroll 3
            for (int c = 0; c < 3; c++) {
                bytes under = look_up(colors[0][c], main_indices);
                bytes over = look_up(colors[1][c], second_indices) | (under & clear);
                channels[c] = widen_half(under + over);
            }
            store_pixels(rgba, channels[0], channels[1], channels[2]);
        }
    }
}
