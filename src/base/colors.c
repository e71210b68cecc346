#include "base/colors.h"

#include <string.h>

#define SLOT_BITS 11

/* Rec. 709 luma times alpha. The colour itself breaks ties, so that the order does not depend on
 * where the pixels lie. */
static uint64_t rank(const uint8_t *color) {
    uint64_t brightness = (2126U * color[0] + 7152U * color[1] + 722U * color[2]) * color[3];
    return brightness << 32 | (uint32_t)color[3] << 24 | color[1] << 16 | color[0] << 8 | color[2];
}

/* The entries come in the order that the pixels first show them. */
static int find_colors(const uint8_t *pixels, size_t count, int limit, uint32_t *colors,
                       uint8_t *indices) {
    uint16_t slots[1 << SLOT_BITS] = {0}; /* an entry plus 1, or 0 where free */
    int found = 0;
    for (size_t i = 0; i < count; i++, pixels += 4) {
        uint32_t color = 0;
        if (pixels[3]) {
            memcpy(&color, pixels, 4);
        }
        uint32_t slot = (color * 0x9e3779b1U) >> (32 - SLOT_BITS);
        while (slots[slot] && colors[slots[slot] - 1] != color) {
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        if (!slots[slot]) {
            if (found == limit) {
                return 0;
            }
            colors[found++] = color;
            slots[slot] = (uint16_t)found;
        }
        indices[i] = (uint8_t)(slots[slot] - 1);
    }
    return found;
}

int flwk_index_colors(const uint8_t *pixels, size_t count, int limit, uint8_t (*palette)[4],
                      uint8_t *indices) {
    uint32_t colors[FLWK_MAX_COLORS] = {0};
    int found = find_colors(pixels, count, limit, colors, indices);
    uint8_t places[FLWK_MAX_COLORS] = {0};
    for (int entry = 0; entry < found; entry++) {
        uint64_t own = rank((const uint8_t *)&colors[entry]);
        for (int other = 0; other < found; other++) {
            places[entry] += rank((const uint8_t *)&colors[other]) > own;
        }
        memcpy(palette[places[entry]], &colors[entry], 4);
    }
    for (size_t i = 0; found && i < count; i++) {
        indices[i] = places[indices[i]];
    }
    return found;
}
