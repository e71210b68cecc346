/* PNG and APNG. libspng writes no APNG, and libdeflate is faster than its zlib. */
#include "media/png.h"

#include "base/colors.h"
#include "media/encoder.h"

#include <endian.h>
#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFLATE_LEVEL 6

enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_PAETH = 4 };

static uint8_t *put(uint8_t *at, uint32_t value, int bytes) {
    for (int shift = (bytes - 1) * 8; shift >= 0; shift -= 8) {
        *at++ = (uint8_t)(value >> shift);
    }
    return at;
}

static bool write_chunk(flwk_output *output, const char *type, const uint8_t *data, size_t size,
                        flwk_failure *failure) {
    uint8_t head[8], check[4];
    memcpy(put(head, (uint32_t)size, 4), type, 4);
    uint32_t crc = libdeflate_crc32(0, type, 4);
    put(check, size ? libdeflate_crc32(crc, data, size) : crc, 4);
    return flwk_output_write(output, head, sizeof head, failure) &&
           flwk_output_write(output, data, size, failure) &&
           flwk_output_write(output, check, sizeof check, failure);
}

static bool write_header(flwk_output *output, const flwk_png *png, flwk_failure *failure) {
    uint8_t header[13] = {[8] = (uint8_t)png->bits, [9] = (uint8_t)png->kind};
    put(put(header, (uint32_t)png->width, 4), (uint32_t)png->height, 4);
    return flwk_output_write(output, "\x89PNG\r\n\x1a\n", 8, failure) &&
           write_chunk(output, "IHDR", header, sizeof header, failure);
}

static bool write_palette(flwk_output *output, const flwk_png *png, flwk_failure *failure) {
    uint8_t colors[FLWK_MAX_COLORS * 3] = {0}, alphas[FLWK_MAX_COLORS];
    size_t count = (size_t)png->color_count, alpha_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *color = (const uint8_t *)png->palette + i * 4;
        memcpy(colors + i * 3, color, 3);
        alphas[i] = color[3];
        alpha_count = color[3] < 255 ? i + 1 : alpha_count;
    }
    return write_chunk(output, "PLTE", colors, count * 3, failure) &&
           (alpha_count == 0 || write_chunk(output, "tRNS", alphas, alpha_count, failure));
}

/* ---- Pixels ---- */

static uint8_t paeth(int left, int above, int corner) {
    int16_t from_left = (int16_t)abs(above - corner), from_above = (int16_t)abs(left - corner);
    int16_t from_corner = (int16_t)abs(left + above - 2 * corner);
    int other = from_above <= from_corner ? above : corner;
    int from_other = from_above <= from_corner ? from_above : from_corner;
    return (uint8_t)(from_left <= from_other ? left : other);
}

/* `step` is the bytes of one pixel. */
static void filter_row(uint8_t *restrict line, int filter, const uint8_t *row, const uint8_t *above,
                       size_t size, size_t step) {
    *line++ = (uint8_t)filter;
    if (filter == FILTER_NONE) {
        memcpy(line, row, size);
        return;
    }
    if (filter == FILTER_SUB) {
        memcpy(line, row, step);
        for (size_t i = step; i < size; i++) {
            line[i] = (uint8_t)(row[i] - row[i - step]);
        }
        return;
    }
    for (size_t i = 0; i < (filter == FILTER_UP ? size : step); i++) {
        line[i] = (uint8_t)(row[i] - above[i]);
    }
    if (filter == FILTER_PAETH) {
        for (size_t i = step; i < size; i++) {
            line[i] = (uint8_t)(row[i] - paeth(row[i - step], above[i], above[i - step]));
        }
    }
}

/* The estimate that the PNG specification suggests: smaller differences deflate better. */
static uint32_t line_cost(const uint8_t *line, size_t size) {
    uint32_t cost = 0;
    for (size_t i = 1; i <= size; i++) {
        cost += (uint32_t)abs((int8_t)line[i]);
    }
    return cost;
}

static size_t pixel_bytes(const flwk_png *png) {
    size_t samples = png->kind == FLWK_PNG_RGBA ? 4 : png->kind == FLWK_PNG_GREY_ALPHA ? 2 : 1;
    return samples * (size_t)(png->bits / 8);
}

/* No filter mixes a sample's two bytes, so they can be put in order after it. */
static void make_big_endian(uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i += 2) {
        uint16_t sample;
        memcpy(&sample, bytes + i, 2);
        sample = htobe16(sample);
        memcpy(bytes + i, &sample, 2);
    }
}

/* `lines` has room for one more line than the image, in which filters are tried. */
static void filter_image(uint8_t *lines, const flwk_png *png, size_t stride) {
    static const int others[] = {FILTER_UP, FILTER_PAETH};
    size_t step = pixel_bytes(png), size = step * (size_t)png->width;
    /* Differences between indices mean nothing. */
    bool filters = png->kind != FLWK_PNG_INDEXED;
    for (int y = 0; y < png->height; y++) {
        const uint8_t *row = (const uint8_t *)png->samples + (size_t)y * stride;
        uint8_t *line = lines + (size_t)y * (size + 1), *trial = line + size + 1;
        filter_row(line, filters ? FILTER_SUB : FILTER_NONE, row, NULL, size, step);
        uint32_t best = line_cost(line, size);
        for (size_t i = 0; filters && y > 0 && best > 0 && i < FLWK_COUNT(others); i++) {
            filter_row(trial, others[i], row, row - stride, size, step);
            uint32_t cost = line_cost(trial, size);
            if (cost < best) {
                best = cost;
                memcpy(line, trial, size + 1);
            }
        }
        if (png->bits == 16) {
            make_big_endian(line + 1, size);
        }
    }
}

/* A frame's fdAT chunk, which is an IDAT after its sequence number. */
typedef struct packed_pixels {
    uint8_t *bytes; /* for `free` */
    size_t size;
} packed_pixels;

enum { SEQUENCE_BYTES = 4 };

static bool pack_pixels(const flwk_png *png, size_t stride, packed_pixels *packed,
                        flwk_failure *failure) {
    size_t line_size = pixel_bytes(png) * (size_t)png->width + 1;
    size_t size = line_size * (size_t)png->height;
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    uint8_t *lines = malloc(size + line_size);
    *packed = (packed_pixels){malloc(SEQUENCE_BYTES + bound), SEQUENCE_BYTES};
    bool has_memory = compressor && lines && packed->bytes;
    if (has_memory) {
        filter_image(lines, png, stride);
        packed->size += libdeflate_zlib_compress(compressor, lines, size,
                                                 packed->bytes + SEQUENCE_BYTES, bound);
    } else {
        flwk_fail_memory(failure);
    }
    free(lines);
    libdeflate_free_compressor(compressor);
    return has_memory;
}

/* Writes IDAT where `sequence` is 0, and otherwise a later frame's fdAT. */
static bool write_pixels(flwk_output *output, packed_pixels packed, uint32_t sequence,
                         flwk_failure *failure) {
    const uint8_t *from = put(packed.bytes, sequence, SEQUENCE_BYTES);
    return sequence ? write_chunk(output, "fdAT", packed.bytes, packed.size, failure)
                    : write_chunk(output, "IDAT", from, packed.size - SEQUENCE_BYTES, failure);
}

/* ---- Still pictures ---- */

static bool write_still(flwk_output *output, const flwk_png *png, size_t stride,
                        flwk_failure *failure) {
    packed_pixels packed;
    bool written =
        pack_pixels(png, stride, &packed, failure) && write_header(output, png, failure) &&
        (png->kind != FLWK_PNG_INDEXED || write_palette(output, png, failure)) &&
        write_pixels(output, packed, 0, failure) && write_chunk(output, "IEND", NULL, 0, failure);
    free(packed.bytes);
    return written;
}

bool flwk_output_png(flwk_output *output, const flwk_png *png, flwk_failure *failure) {
    return write_still(output, png, pixel_bytes(png) * (size_t)png->width, failure);
}

static flwk_png rgba8(const uint8_t *pixels, int width, int height) {
    return (flwk_png){FLWK_PNG_RGBA, width, height, .bits = 8, .samples = pixels};
}

bool flwk_write_png(flwk_output *output, flwk_image image, flwk_failure *failure) {
    flwk_png png = rgba8(image.pixels, image.width, image.height);
    return write_still(output, &png, image.stride, failure);
}

/* ---- APNG ---- */

typedef struct apng {
    flwk_output *output;
    uint32_t sequence;
} apng;

static bool start_apng(flwk_encoding *job) {
    const flwk_movie_desc *desc = &job->desc;
    apng *self = job->state;
    self->output = flwk_encoding_open(job, desc->path);
    flwk_encoding_use_cores(job);
    uint8_t control[8];
    put(put(control, (uint32_t)desc->frame_count, 4), desc->play_once, 4);
    flwk_png png = rgba8(NULL, desc->width, desc->height);
    return self->output && write_header(self->output, &png, &job->failure) &&
           write_chunk(self->output, "acTL", control, sizeof control, &job->failure);
}

static bool write_frame_control(flwk_encoding *job, int index, flwk_patch patch) {
    const flwk_movie_desc *desc = &job->desc;
    apng *self = job->state;
    /* A delay is a fraction, so a whole rate is exact. */
    int ticks_per_second = desc->fps == floor(desc->fps) ? (int)desc->fps : 1000;
    flwk_cadence cadence = {desc->fps, desc->frame_count, ticks_per_second, 1};

    /* The last two bytes stay 0: the patch replaces what is under it, and remains. */
    uint8_t control[26] = {0};
    uint8_t *at = put(control, self->sequence++, 4);
    at = put(put(at, (uint32_t)patch.image.width, 4), (uint32_t)patch.image.height, 4);
    at = put(put(at, (uint32_t)patch.x, 4), (uint32_t)patch.y, 4);
    put(put(at, (uint32_t)flwk_cadence_ticks(cadence, index), 2), (uint32_t)ticks_per_second, 2);
    return write_chunk(self->output, "fcTL", control, sizeof control, &job->failure);
}

static bool add_apng(flwk_encoding *job, int index, flwk_image frame) {
    apng *self = job->state;
    flwk_patch patch = flwk_encoding_changes(job, index);
    flwk_png png = rgba8(patch.image.pixels, patch.image.width, patch.image.height);
    flwk_failure failure = {0};
    packed_pixels packed;
    bool is_packed = pack_pixels(&png, frame.stride, &packed, &failure);
    bool written = flwk_encoding_take_turn(job, index, &failure) && is_packed &&
                   write_frame_control(job, index, patch) &&
                   write_pixels(self->output, packed, index ? self->sequence++ : 0, &job->failure);
    free(packed.bytes);
    return written;
}

static bool finish_apng(flwk_encoding *job) {
    const apng *self = job->state;
    return write_chunk(self->output, "IEND", NULL, 0, &job->failure);
}

const flwk_encoder flwk_apng_encoder = {sizeof(apng), start_apng, add_apng, finish_apng, NULL};
