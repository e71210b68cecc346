#include <flarewick/files.h>

#include "base/hash.h"
#include "base/path.h"
#include "media/input.h"
#include "media/picture.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

/* By its folder and name. A link in another folder is another file, as its own paths start there.
 */
static void identify(const char *path, flwk_asset *asset) {
    const char *name = flwk_last_step(path);
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    struct stat status;
    if (stat(folder, &status) == 0) {
        const uint64_t place[] = {status.st_dev, status.st_ino};
        flwk_asset_identify(asset, flwk_hash_string(flwk_hash_bytes(0, place, sizeof place), name));
    }
}

static void load_text(const char *path, flwk_asset *asset, void *user) {
    (void)user;
    flwk_failure failure = {0};
    flwk_input input;
    if (!flwk_input_open(&input, path, SIZE_MAX, &failure)) {
        flwk_asset_fail(asset, failure.message);
        return;
    }
    if (input.size == 0) {
        flwk_asset_fail(asset, "the file is empty");
    } else if (input.size > FLWK_MAX_TEXT_BYTES && !flwk_input_is_pack(&input)) {
        flwk_asset_fail(asset,
                        "it is no pack, and is larger than the limit of 4 MiB for a text file");
    } else {
        identify(path, asset);
        void *text = flwk_asset_text(asset, input.size);
        if (text && !flwk_input_read(&input, text, input.size, &failure)) {
            flwk_asset_fail(asset, failure.message);
        }
    }
    flwk_input_close(&input);
}

static void *lend_pixels(void *asset, uint32_t width, uint32_t height, int bits) {
    return flwk_asset_pixels(asset, width, height, bits);
}

static uint8_t *lend_indices(void *asset, const uint8_t (*palette)[4], int count) {
    return flwk_asset_indices(asset, palette, count);
}

static void load_picture(const char *path, flwk_asset *asset, void *user) {
    (void)user;
    flwk_failure failure = {0};
    if (!flwk_read_picture_into(path, (flwk_lender){lend_pixels, lend_indices, asset}, &failure)) {
        flwk_asset_fail(asset, failure.message);
    }
}

flwk_loader flwk_file_loader(void) {
    return (flwk_loader){.text = load_text, .picture = load_picture};
}
