#include "media/quantizer.h"

#include <libimagequant.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Colours are counted in a cube of cells, each 4 levels on a side. */
#define CELL_COUNT (1 << 18)
/* A flat colour, such as a background or a cartoon fill, enters the palette exactly. */
#define MAX_FLAT_COLORS 48
#define MIN_FLAT_SHARE 0.0002
#define MIN_FLAT_DISTANCE 8
/* How much the grain of a dither counts against it, beside the error of its average. */
#define GRAIN_WEIGHT 0.15F
/* A step between two colours this close is not seen, and a dither there only costs bytes. */
#define MIN_DITHER_DISTANCE 4
/* Flat areas are passed over so many pixels at a time. The dither's pattern divides it. */
#define STRIDE 16

static int channel_of(uint32_t pixel, int channel) {
    return (int)(pixel >> (8 * channel)) & 255;
}

static bool same_stride(const uint32_t *a, const uint32_t *b) {
    uint32_t differences = 0;
    for (int i = 0; i < STRIDE; i++) {
        differences |= a[i] ^ b[i];
    }
    return differences == 0;
}

static size_t run_length(const uint32_t *pixels, size_t count) {
    size_t length = 1;
    while (length < count && pixels[length] == pixels[0]) {
        bool strides =
            length >= STRIDE && count - length >= STRIDE && same_stride(pixels, pixels + length);
        length += strides ? STRIDE : 1;
    }
    return length;
}

bool flwk_index_exactly(const uint32_t *pixels, size_t count, flwk_palette *palette,
                        uint8_t *indices) {
    enum { SLOT_BITS = 11, SLOTS = 1 << SLOT_BITS };
    uint32_t keys[SLOTS] = {0};
    uint8_t entries[SLOTS] = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = pixels[i], slot = (pixel * 0x9e3779b1U) >> (32 - SLOT_BITS);
        while (keys[slot] && keys[slot] != pixel) {
            slot = (slot + 1) % SLOTS;
        }
        if (keys[slot] != pixel) {
            if (palette->count == FLWK_MAX_COLORS) {
                return false;
            }
            for (int channel = 0; channel < 3; channel++) {
                palette->colors[palette->count][channel] = (uint8_t)channel_of(pixel, channel);
            }
            keys[slot] = pixel;
            entries[slot] = (uint8_t)palette->count++;
        }
        indices[i] = entries[slot];
    }
    return true;
}

/* ---- Counting ---- */

typedef struct cell {
    uint64_t count, sums[3];
    uint64_t lead; /* of `leader` over all the cell's other colours together (Boyer-Moore) */
    uint32_t leader;
} cell;

/* The two entries that a cell's colours are mixed from. */
typedef struct mix {
    uint8_t near, far;
    int16_t slope[3]; /* the share of `far`, in 4096ths, for each level away from `near` */
} mix;

struct flwk_quantizer {
    cell cells[CELL_COUNT];
    mix mixes[CELL_COUNT];
    uint32_t used[CELL_COUNT];
    int used_count;
    uint64_t pixel_count;
    flwk_palette palette;
};

static uint32_t cell_of(uint32_t pixel) {
    return (pixel >> 2 & 0x3f) | (pixel >> 4 & 0xfc0) | (pixel >> 6 & 0x3f000);
}

flwk_quantizer *flwk_quantizer_create(void) {
    return calloc(1, sizeof(flwk_quantizer));
}

void flwk_quantizer_destroy(flwk_quantizer *quantizer) {
    free(quantizer);
}

static void count_run(flwk_quantizer *quantizer, uint32_t pixel, size_t length) {
    cell *home = &quantizer->cells[cell_of(pixel)];
    if (home->count == 0) {
        quantizer->used[quantizer->used_count++] = cell_of(pixel);
    }
    quantizer->pixel_count += length;
    home->count += length;
    for (int channel = 0; channel < 3; channel++) {
        home->sums[channel] += length * (size_t)channel_of(pixel, channel);
    }
    if (home->leader == pixel) {
        home->lead += length;
    } else if (home->lead >= length) {
        home->lead -= length;
    } else {
        home->leader = pixel;
        home->lead = length - home->lead;
    }
}

void flwk_quantizer_count(flwk_quantizer *quantizer, const uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count;) {
        size_t length = run_length(pixels + i, count - i);
        if (pixels[i]) {
            count_run(quantizer, pixels[i], length);
        }
        i += length;
    }
}

/* ---- Choosing the palette ---- */

/* The colour that most of a cell's pixels have, or else their mean. */
static liq_color cell_color(const cell *counted) {
    uint8_t rgb[3];
    for (int channel = 0; channel < 3; channel++) {
        uint64_t mean = (counted->sums[channel] + counted->count / 2) / counted->count;
        bool led = counted->lead * 2 > counted->count;
        rgb[channel] = led ? (uint8_t)channel_of(counted->leader, channel) : (uint8_t)mean;
    }
    return (liq_color){rgb[0], rgb[1], rgb[2], 255};
}

static bool is_near_any(liq_color color, const liq_color *others, int count) {
    for (int i = 0; i < count; i++) {
        if (abs(color.r - others[i].r) + abs(color.g - others[i].g) + abs(color.b - others[i].b) <
            MIN_FLAT_DISTANCE) {
            return true;
        }
    }
    return false;
}

static bool fix_flat_colors(const flwk_quantizer *quantizer, liq_histogram *histogram) {
    liq_color flat[MAX_FLAT_COLORS];
    for (int count = 0; count < MAX_FLAT_COLORS; count++) {
        const cell *best = NULL;
        uint64_t best_lead = (uint64_t)((double)quantizer->pixel_count * MIN_FLAT_SHARE);
        for (int i = 0; i < quantizer->used_count; i++) {
            const cell *counted = &quantizer->cells[quantizer->used[i]];
            if (counted->lead > best_lead && counted->lead * 2 > counted->count &&
                !is_near_any(cell_color(counted), flat, count)) {
                best = counted;
                best_lead = counted->lead;
            }
        }
        if (!best) {
            break;
        }
        flat[count] = cell_color(best);
        if (liq_histogram_add_fixed_color(histogram, flat[count], 0) != LIQ_OK) {
            return false;
        }
    }
    return true;
}

static bool fill_histogram(const flwk_quantizer *quantizer, const liq_attr *settings,
                           liq_histogram *histogram) {
    liq_histogram_entry *entries = malloc(sizeof *entries * (size_t)quantizer->used_count);
    if (!entries) {
        return false;
    }
    for (int i = 0; i < quantizer->used_count; i++) {
        const cell *counted = &quantizer->cells[quantizer->used[i]];
        /* By area alone, a wide backdrop would starve a brief, bright spark. */
        double weight = pow((double)counted->count / (double)quantizer->pixel_count, 0.75);
        entries[i] = (liq_histogram_entry){cell_color(counted), 1 + (unsigned)(weight * 1e6)};
    }
    liq_error error =
        liq_histogram_add_colors(histogram, settings, entries, quantizer->used_count, 0);
    free(entries);
    return error == LIQ_OK && fix_flat_colors(quantizer, histogram);
}

static bool add_colors(const flwk_quantizer *quantizer, liq_attr *settings, flwk_palette *palette) {
    liq_histogram *histogram = liq_histogram_create(settings);
    if (!histogram) {
        return false;
    }
    /* One entry is left for clear pixels, or for those that a frame does not change. */
    liq_set_max_colors(settings, FLWK_MAX_COLORS - 1);
    liq_result *result = NULL;
    bool chosen = fill_histogram(quantizer, settings, histogram) &&
                  liq_histogram_quantize(histogram, settings, &result) == LIQ_OK;
    if (chosen) {
        const liq_palette *colors = liq_get_palette(result);
        for (unsigned i = 0; i < colors->count; i++) {
            uint8_t *rgb = palette->colors[palette->count++];
            rgb[0] = colors->entries[i].r;
            rgb[1] = colors->entries[i].g;
            rgb[2] = colors->entries[i].b;
        }
        liq_result_destroy(result);
    }
    liq_histogram_destroy(histogram);
    return chosen;
}

/* ---- Dithering ---- */

/* The eye minds an error most in green and least in blue. The weights add up to 9. */
static const int channel_weights[3] = {3, 4, 2};

/* The weighted dot product of the steps from `origin` to `a` and to `b`. */
static int dot_from(const uint8_t *origin, const uint8_t *a, const uint8_t *b) {
    return channel_weights[0] * (a[0] - origin[0]) * (b[0] - origin[0]) +
           channel_weights[1] * (a[1] - origin[1]) * (b[1] - origin[1]) +
           channel_weights[2] * (a[2] - origin[2]) * (b[2] - origin[2]);
}

static int nearest_entry(const flwk_palette *palette, int first, const uint8_t *color) {
    int nearest = first, least = INT32_MAX;
    for (int entry = first; entry < palette->count; entry++) {
        int error = dot_from(color, palette->colors[entry], palette->colors[entry]);
        if (error < least) {
            nearest = entry;
            least = error;
        }
    }
    return nearest;
}

/* Pairs the nearest entry with the one whose admixture gains the most. */
static mix choose_mix(const flwk_palette *palette, int first, const uint8_t *color) {
    mix best = {.near = (uint8_t)nearest_entry(palette, first, color)};
    best.far = best.near;
    const uint8_t *near = palette->colors[best.near];
    float best_gain = 0;
    for (int entry = first; entry < palette->count; entry++) {
        const uint8_t *far = palette->colors[entry];
        int along = dot_from(near, far, color);
        if (along <= 0) {
            continue;
        }
        int span = dot_from(near, far, far);
        float share = (float)along / (float)span;
        float gain = (float)along * (share - GRAIN_WEIGHT * (1 - share));
        if (gain > best_gain && span > 9 * MIN_DITHER_DISTANCE * MIN_DITHER_DISTANCE) {
            best_gain = gain;
            best.far = (uint8_t)entry;
            for (int c = 0; c < 3; c++) {
                best.slope[c] = (int16_t)(4096 * channel_weights[c] * (far[c] - near[c]) / span);
            }
        }
    }
    return best;
}

/* NULL unless libimagequant was built with OpenMP. */
__attribute__((weak)) void omp_set_num_threads(int count);

liq_attr *flwk_quantizer_settings(void) {
    if (omp_set_num_threads) {
        omp_set_num_threads(1);
    }
    return liq_attr_create();
}

bool flwk_quantizer_choose(flwk_quantizer *quantizer, flwk_palette *palette) {
    liq_attr *settings = flwk_quantizer_settings();
    if (!settings) {
        return false;
    }
    int first = palette->count;
    bool chosen = add_colors(quantizer, settings, palette);
    liq_attr_destroy(settings);
    quantizer->palette = *palette;
    for (int i = 0; chosen && i < quantizer->used_count; i++) {
        liq_color color = cell_color(&quantizer->cells[quantizer->used[i]]);
        quantizer->mixes[quantizer->used[i]] =
            choose_mix(palette, first, (uint8_t[]){color.r, color.g, color.b});
    }
    return chosen;
}

static uint8_t dithered_index(const flwk_quantizer *quantizer, uint32_t pixel, int x, int y) {
    /* Bayer's pattern repeats, so it also compresses far better than noise. */
    static const int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const mix *pair = &quantizer->mixes[cell_of(pixel)];
    const uint8_t *near = quantizer->palette.colors[pair->near];
    int share = pair->slope[0] * (channel_of(pixel, 0) - near[0]) +
                pair->slope[1] * (channel_of(pixel, 1) - near[1]) +
                pair->slope[2] * (channel_of(pixel, 2) - near[2]);
    uint8_t index = share > bayer[y & 3][x & 3] * 256 + 128 ? pair->far : pair->near;
    return pixel ? index : 0;
}

void flwk_quantizer_index(const flwk_quantizer *quantizer, const uint32_t *pixels, int width,
                          int height, uint8_t *indices) {
    for (int y = 0; y < height; y++, pixels += width, indices += width) {
        for (int from = 0; from < width; from += STRIDE) {
            if (from > 0 && from + STRIDE <= width &&
                same_stride(pixels + from - STRIDE, pixels + from)) {
                memcpy(indices + from, indices + from - STRIDE, STRIDE);
                continue;
            }
            for (int x = from; x < from + STRIDE && x < width; x++) {
                indices[x] = dithered_index(quantizer, pixels[x], x, y);
            }
        }
    }
}
