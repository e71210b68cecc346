/* GIF, in two passes, because a palette that holds still must know every frame. The first counts
 * colours and sets the frames aside on disk; the second indexes and writes them. */
#include "media/encoder.h"
#include "media/quantizer.h"

#include <cgif.h>
#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <unistd.h>

/* Browsers stretch a shorter delay to 10. */
#define MIN_CENTISECONDS 2

/* What one thread needs for a frame. */
typedef struct desk {
    uint32_t *pixels;
    uint8_t *indices, *packed;
    struct libdeflate_compressor *compressor;
    struct libdeflate_decompressor *decompressor;
} desk;

typedef struct gif {
    flwk_output *output;
    size_t pixel_count, packed_capacity;
    desk desks[FLWK_MAX_CREW];

    flwk_quantizer *quantizer;
    atomic_int most_colors; /* in any one frame, counted no further than one too many */
    bool has_clear_pixels;

    FILE *spool;   /* the frames, deflated */
    off_t *starts; /* of each in the spool, and the end of the last */
    CGIF *writer;
} gif;

static bool furnish(const gif *self, desk *place) {
    *place = (desk){malloc(self->pixel_count * 4), malloc(self->pixel_count),
                    malloc(self->packed_capacity), libdeflate_alloc_compressor(1),
                    libdeflate_alloc_decompressor()};
    return place->pixels && place->indices && place->packed && place->compressor &&
           place->decompressor;
}

static const desk *desk_for(const flwk_encoding *job, int index) {
    const gif *self = job->state;
    return &self->desks[index % job->thread_count];
}

static bool start_gif(flwk_encoding *job) {
    const flwk_movie_desc *desc = &job->desc;
    gif *self = job->state;
    self->output = flwk_encoding_open(job, desc->path);
    self->spool = self->output ? flwk_output_scratch(self->output, &job->failure) : NULL;
    if (!self->spool) {
        return false;
    }
    flwk_encoding_use_cores(job);
    job->cadence = (flwk_cadence){desc->fps, desc->frame_count, 100, MIN_CENTISECONDS};
    self->pixel_count = (size_t)desc->width * (size_t)desc->height;
    self->packed_capacity = libdeflate_deflate_compress_bound(NULL, self->pixel_count * 4);
    self->quantizer = flwk_quantizer_create();
    self->starts = calloc((size_t)desc->frame_count + 1, sizeof *self->starts);
    bool has_memory = self->quantizer && self->starts;
    for (int i = 0; has_memory && i < job->thread_count; i++) {
        has_memory = furnish(self, &self->desks[i]);
    }
    return has_memory || flwk_fail_memory(&job->failure);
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

static int count_colors(const gif *self, const desk *place) {
    flwk_palette own = {0};
    bool fits = self->most_colors <= FLWK_MAX_COLORS &&
                flwk_index_exactly(place->pixels, self->pixel_count, &own, place->indices);
    return fits ? own.count : FLWK_MAX_COLORS + 1;
}

static bool add_gif(flwk_encoding *job, int index, flwk_image frame) {
    gif *self = job->state;
    const desk *place = desk_for(job, index);
    bool has_clear_pixels = cut_out(frame.pixels, self->pixel_count, place->pixels);
    int colors = count_colors(self, place);
    size_t size =
        libdeflate_deflate_compress(place->compressor, place->pixels, self->pixel_count * 4,
                                    place->packed, self->packed_capacity);
    if (!flwk_crew_take_turn(job->crew, index)) {
        return false;
    }
    self->has_clear_pixels |= has_clear_pixels;
    if (colors > self->most_colors) {
        self->most_colors = colors;
    }
    flwk_quantizer_count(self->quantizer, place->pixels, self->pixel_count);
    self->starts[index + 1] = self->starts[index] + (off_t)size;
    return (fwrite(place->packed, size, 1, self->spool) == 1 && fflush(self->spool) == 0) ||
           flwk_fail_writing(&job->failure, job->desc.path, errno);
}

/* ---- The second pass ---- */

static bool unspool_frame(const flwk_encoding *job, int index, flwk_failure *failure) {
    const gif *self = job->state;
    const desk *place = desk_for(job, index);
    size_t size = (size_t)(self->starts[index + 1] - self->starts[index]);
    return (pread(fileno(self->spool), place->packed, size, self->starts[index]) == (ssize_t)size &&
            libdeflate_deflate_decompress(place->decompressor, place->packed, size, place->pixels,
                                          self->pixel_count * 4, NULL) == LIBDEFLATE_SUCCESS) ||
           flwk_fail_writing(failure, job->desc.path, EIO);
}

/* Where every frame's own colours fit a palette, each frame has one, and nothing is lost. */
static bool is_exact(const gif *self) {
    return self->most_colors + self->has_clear_pixels <= FLWK_MAX_COLORS;
}

static bool fail_encoding(flwk_encoding *job) {
    return flwk_fail(&job->failure, "cannot encode %s", job->desc.path);
}

static bool write_frame(void *user, int index) {
    flwk_encoding *job = user;
    const gif *self = job->state;
    const desk *place = desk_for(job, index);
    flwk_palette own = {.count = self->has_clear_pixels};
    CGIF_FrameConfig frame = {
        .pImageData = place->indices,
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = (uint16_t)flwk_cadence_ticks(job->cadence, index),
    };
    flwk_failure failure = {0};
    bool is_read = unspool_frame(job, index, &failure);
    if (is_read && is_exact(self)) {
        flwk_index_exactly(place->pixels, self->pixel_count, &own, place->indices);
        frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
        frame.pLocalPalette = own.colors[0];
        frame.numLocalPaletteEntries = (uint16_t)own.count;
    } else if (is_read) {
        flwk_quantizer_index(self->quantizer, place->pixels, job->desc.width, job->desc.height,
                             place->indices);
    }
    return flwk_encoding_take_turn(job, index, &failure) &&
           (cgif_addframe(self->writer, &frame) == CGIF_OK || fail_encoding(job)) &&
           !job->failure.message[0];
}

static bool write_frames(flwk_encoding *job) {
    if (!flwk_encoding_hire(job, write_frame)) {
        return false;
    }
    int count = flwk_cadence_count(job->cadence);
    flwk_crew_offer(job->crew, count);
    flwk_failure failure = {0};
    bool written = flwk_encoding_wait(job, count, &failure);
    flwk_crew_stop(job->crew);
    job->crew = NULL;
    return written || flwk_fail(&job->failure, "%s", failure.message);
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
    self->writer = cgif_newgif(&config);
    if (!self->writer) {
        return flwk_fail_memory(&job->failure);
    }
    bool written = write_frames(job);
    return (cgif_close(self->writer) == CGIF_OK && written) || fail_encoding(job);
}

static void release_gif(flwk_encoding *job) {
    const gif *self = job->state;
    if (self->spool) {
        fclose(self->spool);
    }
    for (const desk *place = self->desks; place < self->desks + job->thread_count; place++) {
        libdeflate_free_decompressor(place->decompressor);
        libdeflate_free_compressor(place->compressor);
        free(place->packed);
        free(place->indices);
        free(place->pixels);
    }
    flwk_quantizer_destroy(self->quantizer);
    free(self->starts);
}

const flwk_encoder flwk_gif_encoder = {sizeof(gif), start_gif, add_gif, finish_gif, release_gif};
