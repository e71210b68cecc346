/* Finds a picture's palette from its pixels. */
#ifndef FLWK_BASE_COLORS_H
#define FLWK_BASE_COLORS_H

#include <stddef.h>
#include <stdint.h>

#define FLWK_MAX_COLORS 256

/* Fills `palette` with the distinct colours of `count` RGBA8 pixels, the brightest first, and
 * `indices` with each pixel's entry. Fully transparent pixels are one colour, all zeros, which
 * comes last. Gives how many entries there are, or 0 where there are more than `limit`, which is
 * at most FLWK_MAX_COLORS. */
int flwk_index_colors(const uint8_t *pixels, size_t count, int limit, uint8_t (*palette)[4],
                      uint8_t *indices);

#endif
