/* Reads palette files with the command line's own decoders, straight into the loader's request. */
#include "bridge.h"

#include "media/decoder.h"

uint8_t *flwk_borrow_pixels(const flwk_decoding *job, uint32_t width, uint32_t height, int bits) {
    return flwk_asset_pixels(job->lender.user, width, height, bits);
}

uint8_t *flwk_borrow_indices(const flwk_decoding *job, const void *palette, int count) {
    return flwk_asset_indices(job->lender.user, (const uint8_t(*)[4])palette, count);
}

bool flwk_web_read_palette(const char *path, const uint8_t *bytes, size_t size, flwk_asset *asset) {
    flwk_decode_fn *decode = flwk_palette_decoder(path);
    flwk_failure failure = {0};
    if (decode && !decode(&(flwk_decoding){bytes, size, {.user = asset}, &failure})) {
        flwk_asset_fail(asset, failure.message);
    }
    return decode != NULL;
}
