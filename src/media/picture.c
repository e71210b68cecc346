#include "media/picture.h"

#include "media/decoder.h"
#include "media/input.h"

#include <flarewick/effect.h>

#include <spng.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/decode.h>

/* Twice the largest texture at 16 bits, stored with no compression. */
#define MAX_FILE_BYTES ((size_t)FLWK_MAX_TEXTURE_SIDE * FLWK_MAX_TEXTURE_SIDE * 16)
/* For a PNG's text and colour profiles, once inflated. */
#define MAX_METADATA_BYTES ((size_t)256 << 20)
#define MAX_PALETTE_BYTES ((size_t)4 << 20)
/* Up to the end of a PNG's width and height. */
#define SIGNATURE_BYTES 24

bool flwk_size_fits(uint32_t width, uint32_t height, flwk_failure *failure) {
    return (width <= FLWK_MAX_TEXTURE_SIDE && height <= FLWK_MAX_TEXTURE_SIDE) ||
           flwk_fail(failure, "the picture is %ux%u pixels, and the limit is %d on a side", width,
                     height, FLWK_MAX_TEXTURE_SIDE);
}

static uint8_t *borrowed(const flwk_decoding *job, uint8_t *memory) {
    if (!memory) {
        flwk_fail_memory(job->failure);
    }
    return memory;
}

uint8_t *flwk_borrow_pixels(const flwk_decoding *job, uint32_t width, uint32_t height, int bits) {
    if (!flwk_size_fits(width, height, job->failure)) {
        return NULL;
    }
    return borrowed(job, job->lender.pixels(job->lender.user, width, height, bits));
}

uint8_t *flwk_borrow_indices(const flwk_decoding *job, const void *palette, int count) {
    return borrowed(job,
                    job->lender.indices(job->lender.user, (const uint8_t(*)[4])palette, count));
}

/* ---- PNG ---- */

static bool png_succeeded(const flwk_decoding *job, int error) {
    if (error == SPNG_IO_EOF) {
        return flwk_fail(job->failure, "the PNG is cut short");
    }
    if (error == SPNG_ECHUNK_LIMITS) {
        return flwk_fail(
            job->failure,
            "the PNG's text and colour profiles pass the limit of %zu MiB or 1,000 chunks",
            MAX_METADATA_BYTES >> 20);
    }
    return !error || flwk_fail(job->failure, "the PNG is damaged (%s)", spng_strerror(error));
}

/* Spreads rows of packed indices out to a byte each, in place. Gives the highest. */
static int unpack_indices(uint8_t *indices, const struct spng_ihdr *header) {
    size_t bits = header->bit_depth, row_size = (header->width * bits + 7) / 8;
    uint8_t highest = 0;
    for (size_t y = header->height; y-- > 0;) {
        for (size_t x = header->width; x-- > 0;) {
            unsigned packed = indices[y * row_size + x * bits / 8];
            uint8_t index = (uint8_t)(packed >> (8 - bits - x * bits % 8) & ((1U << bits) - 1));
            indices[y * header->width + x] = index;
            highest = index > highest ? index : highest;
        }
    }
    return highest;
}

static bool decode_indexed_png(const flwk_decoding *job, spng_ctx *png,
                               const struct spng_ihdr *header, uint8_t *pixels) {
    struct spng_plte colors;
    struct spng_trns alphas = {0};
    size_t count = (size_t)header->width * header->height;
    memset(pixels, 0, count); /* interlaced bits are added to what is there */
    if (!png_succeeded(job, spng_decode_image(png, pixels, count, SPNG_FMT_PNG, 0)) ||
        !png_succeeded(job, spng_get_plte(png, &colors))) {
        return false;
    }
    spng_get_trns(png, &alphas);
    /* An index past the palette is black, as in browsers. */
    uint8_t palette[FLWK_MAX_COLORS][4] = {0};
    for (uint32_t i = 0; i < FLWK_MAX_COLORS; i++) {
        if (i < colors.n_entries) {
            const struct spng_plte_entry *color = &colors.entries[i];
            memcpy(palette[i], (uint8_t[]){color->red, color->green, color->blue}, 3);
        }
        palette[i][3] = i < alphas.n_type3_entries ? alphas.type3_alpha[i] : 255;
    }
    int used = unpack_indices(pixels, header) + 1;
    uint8_t *indices = flwk_borrow_indices(
        job, palette, used > (int)colors.n_entries ? used : (int)colors.n_entries);
    if (!indices) {
        return false;
    }
    memcpy(indices, pixels, count);
    for (size_t i = 0; i < count; i++) {
        memcpy(pixels + i * 4, palette[indices[i]], 4);
    }
    return true;
}

static bool decode_png_with(const flwk_decoding *job, spng_ctx *png) {
    struct spng_ihdr header;
    if (!png_succeeded(job, spng_set_chunk_limits(png, MAX_METADATA_BYTES, MAX_METADATA_BYTES)) ||
        !png_succeeded(job, spng_set_png_buffer(png, job->bytes, job->size)) ||
        !png_succeeded(job, spng_get_ihdr(png, &header))) {
        return false;
    }
    int bits = header.bit_depth == 16 ? 16 : 8;
    int format = bits == 16 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8;
    size_t size = (size_t)header.width * header.height * (size_t)(bits / 2);
    uint8_t *pixels = flwk_borrow_pixels(job, header.width, header.height, bits);
    return pixels &&
           (header.color_type == SPNG_COLOR_TYPE_INDEXED
                ? decode_indexed_png(job, png, &header, pixels)
                : png_succeeded(job,
                                spng_decode_image(png, pixels, size, format, SPNG_DECODE_TRNS))) &&
           png_succeeded(job, spng_decode_chunks(png));
}

static bool decode_png(const flwk_decoding *job) {
    spng_ctx *png = spng_ctx_new(0);
    bool decoded = png ? decode_png_with(job, png) : flwk_fail_memory(job->failure);
    spng_ctx_free(png);
    return decoded;
}

/* ---- JPEG ---- */

static bool fail_jpeg(const flwk_decoding *job, tjhandle jpeg) {
    return flwk_fail(job->failure, "the JPEG is damaged or cut short (%s)", tjGetErrorStr2(jpeg));
}

/* A JPEG stores its inks inverted, so 255 is bare paper. */
static void inks_to_rgba(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        }
        pixel[3] = 255;
    }
}

static bool decode_jpeg_with(const flwk_decoding *job, tjhandle jpeg) {
    int width = 0, height = 0, sampling = 0, space = 0;
    if (tjDecompressHeader3(jpeg, job->bytes, job->size, &width, &height, &sampling, &space) != 0 ||
        width < 1 || height < 1) {
        return fail_jpeg(job, jpeg);
    }
    uint8_t *pixels = flwk_borrow_pixels(job, (uint32_t)width, (uint32_t)height, 8);
    if (!pixels) {
        return false;
    }
    bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    /* To the library, a file that ends early is only worth a warning. */
    int flags = TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS | TJFLAG_ACCURATEDCT;
    if (tjDecompress2(jpeg, job->bytes, job->size, pixels, width, 0, height,
                      inks ? TJPF_CMYK : TJPF_RGBA, flags) != 0) {
        return fail_jpeg(job, jpeg);
    }
    if (inks) {
        inks_to_rgba(pixels, (size_t)width * (size_t)height);
    }
    return true;
}

static bool decode_jpeg(const flwk_decoding *job) {
    tjhandle jpeg = tjInitDecompress();
    if (!jpeg) {
        return flwk_fail_memory(job->failure);
    }
    bool decoded = decode_jpeg_with(job, jpeg);
    tjDestroy(jpeg);
    return decoded;
}

/* ---- WebP ---- */

static bool decode_webp(const flwk_decoding *job) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(job->bytes, job->size, &features) == VP8_STATUS_OK) {
        if (features.has_animation) {
            return flwk_fail(job->failure, "the WebP is animated, and a texture must be still");
        }
        uint8_t *pixels =
            flwk_borrow_pixels(job, (uint32_t)features.width, (uint32_t)features.height, 8);
        if (!pixels) {
            return false;
        }
        size_t size = (size_t)features.width * (size_t)features.height * 4;
        if (WebPDecodeRGBAInto(job->bytes, job->size, pixels, size, features.width * 4)) {
            return true;
        }
    }
    return flwk_fail(job->failure, "the WebP is damaged or cut short");
}

/* ---- Any picture ---- */

static uint32_t big_32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static flwk_decode_fn *choose_decoder(const char *path, const flwk_input *input,
                                      flwk_failure *failure) {
    flwk_decode_fn *decode_palette = flwk_palette_decoder(path);
    if (decode_palette && input->size > 0) {
        return decode_palette;
    }
    uint8_t start[SIGNATURE_BYTES] = {0};
    size_t size = input->size < sizeof start ? input->size : sizeof start;
    if (!flwk_input_read(input, start, size, failure)) {
        return NULL;
    }
    if (memcmp(start, "\x89PNG", 4) == 0) {
        /* It may take long only to read so large a file. */
        bool has_size = memcmp(start + 12, "IHDR", 4) == 0;
        return !has_size || flwk_size_fits(big_32(start + 16), big_32(start + 20), failure)
                   ? decode_png
                   : NULL;
    }
    if (memcmp(start, "\xff\xd8\xff", 3) == 0) {
        return decode_jpeg;
    }
    if (memcmp(start, "RIFF", 4) == 0 && memcmp(start + 8, "WEBP", 4) == 0) {
        return decode_webp;
    }
    if (memcmp(start, "GIF8", 4) == 0) {
        return flwk_decode_gif;
    }
    flwk_fail(failure, size ? "it is not a PNG, JPEG, WebP or GIF picture, nor named as a .gpl, "
                              ".hex, .pal or .act palette"
                            : "the file is empty");
    return NULL;
}

bool flwk_read_picture_into(const char *path, flwk_lender lender, flwk_failure *failure) {
    flwk_input input;
    size_t limit = flwk_palette_decoder(path) ? MAX_PALETTE_BYTES : MAX_FILE_BYTES;
    if (!flwk_input_open(&input, path, limit, failure)) {
        return false;
    }
    bool decoded = false;
    flwk_decode_fn *decode = choose_decoder(path, &input, failure);
    if (decode) {
        uint8_t *bytes = calloc(input.size + 1, 1);
        flwk_decoding job = {bytes, input.size, lender, failure};
        decoded = bytes ? flwk_input_read(&input, bytes, input.size, failure) && decode(&job)
                        : flwk_fail_memory(failure);
        free(bytes);
    }
    flwk_input_close(&input);
    return decoded;
}

static void *lend_from_heap(void *user, uint32_t width, uint32_t height, int bits) {
    flwk_picture *picture = user;
    /* The fifth byte of an 8-bit pixel is for its index. */
    *picture = (flwk_picture){width, height, bits,
                              .pixels = malloc((size_t)width * height * (bits == 8 ? 5 : 8))};
    return picture->pixels;
}

static uint8_t *lend_past_pixels(void *user, const uint8_t (*palette)[4], int count) {
    flwk_picture *picture = user;
    picture->color_count = count;
    memcpy(picture->palette, palette, (size_t)count * sizeof *palette);
    picture->indices = (uint8_t *)picture->pixels + (size_t)picture->width * picture->height * 4;
    return picture->indices;
}

bool flwk_read_picture(const char *path, flwk_picture *picture, flwk_failure *failure) {
    *picture = (flwk_picture){0};
    if (flwk_read_picture_into(path, (flwk_lender){lend_from_heap, lend_past_pixels, picture},
                               failure)) {
        return true;
    }
    free(picture->pixels);
    *picture = (flwk_picture){0};
    return false;
}
