/* WebP, lossless unless given a quality. libwebp's own animation encoder keeps the whole file in
 * memory and drops the colour under zero alpha, which is all that premultiplied light has; so the
 * container is ours. */
#include "media/encoder.h"

#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

#define EFFORT 1 /* of 9 */
#define RIFF_HEADER_BYTES 12
#define VP8X_CHUNK_BYTES 18
#define MAX_FILE_BYTES (UINT32_MAX - 10)
/* Browsers stretch a frame of 10 ms or less to 100 ms. */
#define MIN_MILLISECONDS 11

enum { FLAG_ANIMATION = 0x02, FLAG_ALPHA = 0x10, FRAME_REPLACES = 0x02 };

static const flwk_movie_desc lossless = {0};

static bool configure(WebPConfig *config, const flwk_movie_desc *desc) {
    if (!WebPConfigInit(config)) {
        return false;
    }
    config->exact = desc->quality == 0 || desc->premultiplied;
    config->quality = (float)desc->quality;
    config->use_sharp_yuv = 1; /* thin sparks would lose their colour */
    return desc->quality > 0 || WebPConfigLosslessPreset(config, EFFORT);
}

/* Gives a whole still picture. The caller clears `file` either way. */
static bool compress(flwk_image image, const flwk_movie_desc *desc, WebPMemoryWriter *file,
                     flwk_failure *failure) {
    WebPMemoryWriterInit(file);
    WebPConfig config;
    WebPPicture picture;
    if (!configure(&config, desc) || !WebPPictureInit(&picture)) {
        return flwk_fail(failure, "the installed libwebp does not match this build");
    }
    picture.use_argb = 1;
    picture.width = image.width;
    picture.height = image.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = file;
    bool compressed = WebPPictureImportRGBA(&picture, image.pixels, (int)image.stride) &&
                      WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return compressed || flwk_fail_memory(failure);
}

bool flwk_write_webp_at_quality(flwk_output *output, flwk_image image, const flwk_movie_desc *desc,
                                flwk_failure *failure) {
    WebPMemoryWriter file;
    bool written = compress(image, desc, &file, failure) &&
                   flwk_output_write(output, file.mem, file.size, failure);
    WebPMemoryWriterClear(&file);
    return written;
}

bool flwk_write_webp(flwk_output *output, flwk_image image, flwk_failure *failure) {
    return flwk_write_webp_at_quality(output, image, &lossless, failure);
}

/* ---- Animation ---- */

typedef struct animation {
    flwk_output *output;
    size_t size;
} animation;

static uint8_t *put(uint8_t *at, size_t value, int bytes) {
    for (int i = 0; i < bytes; i++) {
        *at++ = (uint8_t)(value >> (i * 8));
    }
    return at;
}

static uint8_t *put_name(uint8_t *at, const char *name) {
    return (uint8_t *)memcpy(at, name, 4) + 4;
}

static uint8_t *put_size(uint8_t *at, int width, int height) {
    return put(put(at, (size_t)width - 1, 3), (size_t)height - 1, 3);
}

static bool append(flwk_encoding *job, const uint8_t *bytes, size_t size) {
    animation *self = job->state;
    if (size > MAX_FILE_BYTES - self->size) {
        return flwk_fail(&job->failure, "%s would pass the 4 GiB that WebP holds: use .webm",
                         job->desc.path);
    }
    self->size += size;
    return flwk_output_write(self->output, bytes, size, &job->failure);
}

static bool start_animation(flwk_encoding *job) {
    const flwk_movie_desc *desc = &job->desc;
    animation *self = job->state;
    self->output = flwk_encoding_open(job, desc->path);
    flwk_encoding_use_cores(job);
    job->cadence = (flwk_cadence){desc->fps, desc->frame_count, 1000, MIN_MILLISECONDS};

    uint8_t header[44];
    uint8_t *at = put_name(put(put_name(header, "RIFF"), 0, 4), "WEBP");
    at = put(put_name(at, "VP8X"), 10, 4);
    at = put_size(put(at, FLAG_ANIMATION | FLAG_ALPHA, 4), desc->width, desc->height);
    at = put(put_name(at, "ANIM"), 6, 4);
    put(put(at, 0 /* a clear background */, 4), desc->play_once, 2);
    return self->output && append(job, header, sizeof header);
}

static bool append_frame(flwk_encoding *job, int index, flwk_patch patch,
                         const WebPMemoryWriter *still) {
    /* A frame holds a still's chunks, but for the VP8X that comes with lossy alpha. */
    const uint8_t *chunk = still->mem + RIFF_HEADER_BYTES;
    chunk += memcmp(chunk, "VP8X", 4) == 0 ? VP8X_CHUNK_BYTES : 0;
    size_t size = still->size - (size_t)(chunk - still->mem);
    uint8_t header[24];
    uint8_t *at = put(put_name(header, "ANMF"), 16 + size, 4);
    at = put(put(at, (size_t)patch.x / 2, 3), (size_t)patch.y / 2, 3);
    at = put_size(at, patch.image.width, patch.image.height);
    at = put(at, (size_t)flwk_cadence_ticks(job->cadence, index), 3);
    put(at, FRAME_REPLACES, 1);
    return append(job, header, sizeof header) && append(job, chunk, size);
}

static bool add_animation(flwk_encoding *job, int index, flwk_image frame) {
    (void)frame;
    flwk_patch patch = flwk_encoding_changes(job, index);
    flwk_failure failure = {0};
    WebPMemoryWriter file;
    bool compressed = compress(patch.image, &job->desc, &file, &failure);
    bool written = flwk_encoding_take_turn(job, index, &failure) && compressed &&
                   append_frame(job, index, patch, &file);
    WebPMemoryWriterClear(&file);
    return written;
}

static bool finish_animation(flwk_encoding *job) {
    const animation *self = job->state;
    uint8_t size[4];
    put(size, self->size - 8, 4);
    return flwk_output_patch(self->output, 4, size, sizeof size, &job->failure);
}

const flwk_encoder flwk_webp_encoder = {sizeof(animation), start_animation, add_animation,
                                        finish_animation, NULL};
