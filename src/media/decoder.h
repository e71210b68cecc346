/* What the reading of a picture asks of each format. */
#ifndef FLWK_MEDIA_DECODER_H
#define FLWK_MEDIA_DECODER_H

#include "media/picture.h"

typedef struct flwk_decoding {
    const uint8_t *bytes; /* the whole file, with a NUL after it */
    size_t size;
    flwk_lender lender;
    flwk_failure *failure;
} flwk_decoding;

typedef bool flwk_decode_fn(const flwk_decoding *job);

flwk_decode_fn flwk_decode_gif;

/* By the file's name; NULL where that is no palette's. */
flwk_decode_fn *flwk_palette_decoder(const char *path);

bool flwk_size_fits(uint32_t width, uint32_t height, flwk_failure *failure);

/* Both give NULL on failure. `palette` is RGBA8. */
uint8_t *flwk_borrow_pixels(const flwk_decoding *job, uint32_t width, uint32_t height, int bits);
uint8_t *flwk_borrow_indices(const flwk_decoding *job, const void *palette, int count);

#endif
