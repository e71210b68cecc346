/* GIF, in two passes, because a palette that holds still must know every frame. The first counts
 * colours and sets the frames aside on disk; the second indexes and writes them. */
#include "media/encoder.h"
#include "media/palette.h"

#include <cgif.h>
#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>

/* Browsers stretch a shorter delay to 10. */
#define MIN_CENTISECONDS 2

typedef struct gif {
    flwk_output *output;
    flwk_timeline timeline;
    int shown;
    size_t pixel_count;
    uint32_t *pixels;
    uint8_t *indices;

    flwk_quantizer *quantizer;
    int most_colors; /* in any one frame, counted no further than one too many */
    bool has_clear_pixels;

    FILE *spool; /* for each frame, a size_t and that many deflated bytes */
    uint8_t *packed;
    size_t packed_capacity;
    struct libdeflate_compressor *compressor;
    struct libdeflate_decompressor *decompressor;
} gif;

static bool start_gif(flwk_encoding *job) {
    const flwk_movie_desc *desc = &job->desc;
    gif *self = job->state;
    self->output = flwk_encoding_open(job, desc->path);
    self->spool = self->output ? flwk_output_scratch(self->output, &job->failure) : NULL;
    if (!self->spool) {
        return false;
    }
    self->timeline = (flwk_timeline){desc->fps, desc->frame_count, 100, MIN_CENTISECONDS};
    self->pixel_count = (size_t)desc->width * (size_t)desc->height;
    self->pixels = malloc(self->pixel_count * 4);
    self->indices = malloc(self->pixel_count);
    self->quantizer = flwk_quantizer_create();
    self->packed_capacity = libdeflate_deflate_compress_bound(NULL, self->pixel_count * 4);
    self->packed = malloc(self->packed_capacity);
    self->compressor = libdeflate_alloc_compressor(1);
    self->decompressor = libdeflate_alloc_decompressor();
    return (self->pixels && self->indices && self->quantizer && self->packed && self->compressor &&
            self->decompressor) ||
           flwk_fail_memory(&job->failure);
}

/* ---- The first pass ---- */

/* Gives whether any pixel is clear. */
static bool cut_out(const uint8_t *restrict rgba, size_t count, uint32_t *restrict pixels) {
    uint32_t all = FLWK_SOLID;
    for (size_t i = 0; i < count; i++, rgba += 4) {
        uint32_t solid = FLWK_SOLID | (uint32_t)rgba[2] << 16 | (uint32_t)rgba[1] << 8 | rgba[0];
        pixels[i] = solid & (0U - (rgba[3] >> 7));
        all &= pixels[i];
    }
    return all == 0;
}

static bool spool_frame(flwk_encoding *job) {
    gif *self = job->state;
    size_t size = libdeflate_deflate_compress(self->compressor, self->pixels, self->pixel_count * 4,
                                              self->packed, self->packed_capacity);
    return (fwrite(&size, sizeof size, 1, self->spool) == 1 &&
            fwrite(self->packed, size, 1, self->spool) == 1 && fflush(self->spool) == 0) ||
           flwk_fail_writing(&job->failure, job->desc.path, errno);
}

static bool add_gif(flwk_encoding *job, int index, flwk_image frame) {
    gif *self = job->state;
    if (index != flwk_timeline_source(self->timeline, self->shown)) {
        return true;
    }
    self->shown++;
    self->has_clear_pixels |= cut_out(frame.pixels, self->pixel_count, self->pixels);
    if (self->most_colors <= FLWK_PALETTE_SIZE) {
        flwk_palette own = {0};
        if (!flwk_index_exactly(self->pixels, self->pixel_count, &own, self->indices)) {
            own.count++;
        }
        self->most_colors = own.count > self->most_colors ? own.count : self->most_colors;
    }
    flwk_quantizer_count(self->quantizer, self->pixels, self->pixel_count);
    return spool_frame(job);
}

/* ---- The second pass ---- */

static bool unspool_frame(flwk_encoding *job) {
    gif *self = job->state;
    size_t size;
    return (fread(&size, sizeof size, 1, self->spool) == 1 && size <= self->packed_capacity &&
            fread(self->packed, size, 1, self->spool) == 1 &&
            libdeflate_deflate_decompress(self->decompressor, self->packed, size, self->pixels,
                                          self->pixel_count * 4, NULL) == LIBDEFLATE_SUCCESS) ||
           flwk_fail_writing(&job->failure, job->desc.path, EIO);
}

/* Where every frame's own colours fit a palette, each frame has one, and nothing is lost. */
static bool is_exact(const gif *self) {
    return self->most_colors + self->has_clear_pixels <= FLWK_PALETTE_SIZE;
}

static bool write_frame(flwk_encoding *job, CGIF *writer, int shown) {
    gif *self = job->state;
    flwk_palette own = {.count = self->has_clear_pixels};
    CGIF_FrameConfig frame = {
        .pImageData = self->indices,
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = (uint16_t)flwk_timeline_ticks(self->timeline, shown),
    };
    if (is_exact(self)) {
        flwk_index_exactly(self->pixels, self->pixel_count, &own, self->indices);
        frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
        frame.pLocalPalette = own.colors[0];
        frame.numLocalPaletteEntries = (uint16_t)own.count;
    } else {
        flwk_quantizer_index(self->quantizer, self->pixels, job->desc.width, job->desc.height,
                             self->indices);
    }
    return cgif_addframe(writer, &frame) == CGIF_OK && !job->failure.message[0];
}

/* A failure waits in the job, so that cgif can close and free its frames in the usual way. */
static int write_bytes(void *user, const uint8_t *bytes, size_t size) {
    flwk_encoding *job = user;
    const gif *self = job->state;
    flwk_output_write(self->output, bytes, size, &job->failure);
    return 0;
}

static bool finish_gif(flwk_encoding *job) {
    gif *self = job->state;
    flwk_palette shared = {.count = self->has_clear_pixels};
    if (is_exact(self)) {
        shared.count = 1; /* unused, but some viewers look for a background colour */
    } else if (!flwk_quantizer_choose(self->quantizer, &shared)) {
        return flwk_fail_memory(&job->failure);
    }
    CGIF_Config config = {
        .pGlobalPalette = shared.colors[0],
        .numGlobalPaletteEntries = (uint16_t)shared.count,
        .attrFlags = CGIF_ATTR_IS_ANIMATED | (job->desc.play_once ? CGIF_ATTR_NO_LOOP : 0) |
                     (self->has_clear_pixels ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
        .width = (uint16_t)job->desc.width,
        .height = (uint16_t)job->desc.height,
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = write_bytes,
        .pContext = job,
    };
    CGIF *writer = cgif_newgif(&config);
    if (!writer) {
        return flwk_fail_memory(&job->failure);
    }
    bool written = fseek(self->spool, 0, SEEK_SET) == 0;
    for (int shown = 0; written && shown < self->shown; shown++) {
        written =
            flwk_encoding_goes_on(job) && unspool_frame(job) && write_frame(job, writer, shown);
    }
    return (cgif_close(writer) == CGIF_OK && written) ||
           flwk_fail(&job->failure, "cannot encode %s", job->desc.path);
}

static void release_gif(flwk_encoding *job) {
    const gif *self = job->state;
    if (self->spool) {
        fclose(self->spool);
    }
    libdeflate_free_decompressor(self->decompressor);
    libdeflate_free_compressor(self->compressor);
    flwk_quantizer_destroy(self->quantizer);
    free(self->packed);
    free(self->indices);
    free(self->pixels);
}

const flwk_encoder flwk_gif_encoder = {sizeof(gif), start_gif, add_gif, finish_gif, release_gif};
