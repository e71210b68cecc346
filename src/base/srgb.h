/* Between numbers as files and people write them, and those that a colour space blends. */
#ifndef FLWK_BASE_SRGB_H
#define FLWK_BASE_SRGB_H

#include <flarewick/types.h>

#include <math.h>

static inline double flwk_decode_color(double encoded, flwk_color_space space) {
    if (space == FLWK_COLOR_SRGB) {
        return encoded;
    }
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static inline double flwk_encode_color(double value, flwk_color_space space) {
    if (space == FLWK_COLOR_SRGB) {
        return value;
    }
    return value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

static inline float flwk_decode_byte(uint8_t byte, flwk_color_space space) {
    return (float)flwk_decode_color(byte / 255.0, space);
}

#endif
