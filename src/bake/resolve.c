#include "bake/resolve.h"

#include "base/srgb.h"

#include <math.h>
#include <string.h>

enum { HALF_INFINITY = 0x7c00 };

/* NaNs and negative numbers lie above infinity. */
static unsigned clamp_half(unsigned half) {
    if (half > HALF_INFINITY) {
        return 0;
    }
    return half < FLWK_HALF_ONE ? half : FLWK_HALF_ONE;
}

static double half_value(int half) {
    int exponent = half >> 10;
    int fraction = half & 0x3ff;
    return exponent == 0 ? ldexp(fraction, -24) : ldexp(0x400 + fraction, exponent - 25);
}

static uint8_t nearest_byte(float level) {
    return (uint8_t)(level + 0.5f); /* NOLINT(bugprone-incorrect-roundings): never negative */
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

void flwk_resolver_init(flwk_resolver *resolver, flwk_color_space space) {
    for (int half = 0; half <= FLWK_HALF_ONE; half++) {
        double value = half_value(half);
        resolver->color[half] = (float)(255 * flwk_encode_color(value, space));
        resolver->coverage[half] = (float)(255 * value);
    }
    for (unsigned half = 0; half < sizeof resolver->color_byte; half++) {
        resolver->color_byte[half] = nearest_byte(resolver->color[clamp_half(half)]);
    }
}

static void resolve_translucent(const flwk_resolver *resolver, const uint16_t *in, uint8_t *out) {
    float red = resolver->color[clamp_half(in[0])];
    float green = resolver->color[clamp_half(in[1])];
    float blue = resolver->color[clamp_half(in[2])];
    float alpha = larger(larger(red, green), larger(blue, resolver->coverage[clamp_half(in[3])]));
    float gain = alpha < 0.5f ? 0 : 255 / alpha;
    out[0] = nearest_byte(red * gain);
    out[1] = nearest_byte(green * gain);
    out[2] = nearest_byte(blue * gain);
    out[3] = nearest_byte(alpha);
}

void flwk_resolve(const flwk_resolver *resolver, flwk_alpha_mode mode, const uint16_t *halves,
                  size_t pixel_count, uint8_t *bytes) {
    for (size_t i = 0; i < pixel_count; i++) {
        uint16_t in[4];
        memcpy(in, halves + 4 * i, sizeof in);
        uint8_t *out = bytes + 4 * i;
        if (mode != FLWK_ALPHA_OPAQUE && (in[0] | in[1] | in[2] | in[3]) == 0) {
            memset(out, 0, 4);
        } else if (mode == FLWK_ALPHA_STRAIGHT && in[3] != FLWK_HALF_ONE) {
            resolve_translucent(resolver, in, out);
        } else {
            out[0] = resolver->color_byte[in[0]];
            out[1] = resolver->color_byte[in[1]];
            out[2] = resolver->color_byte[in[2]];
            out[3] = mode == FLWK_ALPHA_PREMULTIPLIED
                         ? nearest_byte(resolver->coverage[clamp_half(in[3])])
                         : 255;
        }
    }
}
