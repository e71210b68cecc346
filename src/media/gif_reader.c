#include "media/gif_reader.h"

#include "media/decoder.h"
#include "media/input.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES ((size_t)1 << 30)

typedef struct reader {
    const uint8_t *next, *end;
    bool ran_out;
    GifFileType *gif;
    flwk_failure *failure;
    uint32_t width, height; /* of the canvas; 0 until the first frame */

    /* The present frame. */
    bool ended; /* there is none */
    GraphicsControlBlock control;
    flwk_area area; /* the part that is on the canvas */
    uint8_t palette[FLWK_MAX_COLORS][4];
    int color_count;
} reader;

static int give_bytes(GifFileType *gif, GifByteType *bytes, int wanted) {
    reader *self = gif->UserData;
    if (wanted > self->end - self->next) {
        self->ran_out = true;
        return 0;
    }
    memcpy(bytes, self->next, (size_t)wanted);
    self->next += wanted;
    return wanted;
}

static bool fail_damaged(const reader *self) {
    return flwk_fail(self->failure, "the GIF is %s", self->ran_out ? "cut short" : "damaged");
}

static bool succeeded(const reader *self, int result) {
    return result == GIF_OK || fail_damaged(self);
}

static bool read_extension(reader *self) {
    int code;
    GifByteType *block;
    int result = DGifGetExtension(self->gif, &code, &block);
    if (result == GIF_OK && block && code == GRAPHICS_EXT_FUNC_CODE) {
        result = DGifExtensionToGCB(block[0], block + 1, &self->control);
    }
    while (result == GIF_OK && block) {
        result = DGifGetExtensionNext(self->gif, &block);
    }
    return succeeded(self, result);
}

static bool take_palette(reader *self) {
    const ColorMapObject *map =
        self->gif->Image.ColorMap ? self->gif->Image.ColorMap : self->gif->SColorMap;
    if (!map) {
        return flwk_fail(self->failure, "the GIF has no palette");
    }
    for (int i = 0; i < FLWK_MAX_COLORS; i++) {
        GifColorType color = i < map->ColorCount ? map->Colors[i] : (GifColorType){0};
        uint8_t alpha = i == self->control.TransparentColor ? 0 : 255;
        memcpy(self->palette[i], (uint8_t[]){color.Red, color.Green, color.Blue, alpha}, 4);
    }
    self->color_count = map->ColorCount;
    return true;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* As in browsers, the canvas grows to hold the first frame, and cuts off the later ones. */
static bool place_frame(reader *self) {
    const GifImageDesc *image = &self->gif->Image;
    int right = image->Left + image->Width, bottom = image->Top + image->Height;
    if (image->Width < 1 || image->Height < 1) {
        return fail_damaged(self);
    }
    if (self->width == 0) {
        self->width = (uint32_t)(right > self->gif->SWidth ? right : self->gif->SWidth);
        self->height = (uint32_t)(bottom > self->gif->SHeight ? bottom : self->gif->SHeight);
    }
    uint32_t x = least((uint32_t)image->Left, self->width);
    uint32_t y = least((uint32_t)image->Top, self->height);
    self->area = (flwk_area){x, y, least((uint32_t)right, self->width) - x,
                             least((uint32_t)bottom, self->height) - y};
    return flwk_size_fits(self->width, self->height, self->failure);
}

/* Reads up to the next frame's pixels, or sets `ended`. */
static bool start_frame(reader *self) {
    self->control = (GraphicsControlBlock){.TransparentColor = NO_TRANSPARENT_COLOR};
    GifRecordType record;
    do {
        if (!succeeded(self, DGifGetRecordType(self->gif, &record)) ||
            (record == EXTENSION_RECORD_TYPE && !read_extension(self))) {
            return false;
        }
    } while (record == EXTENSION_RECORD_TYPE);
    self->ended = record != IMAGE_DESC_RECORD_TYPE;
    return self->ended || (succeeded(self, DGifGetImageDesc(self->gif)) && take_palette(self) &&
                           place_frame(self));
}

/* Fills the frame's area of `indices`, which is the size of the canvas. */
static bool read_indices(reader *self, uint8_t *indices) {
    static const int plain[][2] = {{0, 1}, {0}},
                     interlaced[][2] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0}};
    const GifImageDesc *image = &self->gif->Image;
    flwk_area area = self->area;
    GifPixelType line[UINT16_MAX];
    for (const int(*pass)[2] = image->Interlace ? interlaced : plain; (*pass)[1]; pass++) {
        for (int y = (*pass)[0]; y < image->Height; y += (*pass)[1]) {
            if (!succeeded(self, DGifGetLine(self->gif, line, image->Width))) {
                return false;
            }
            if ((uint32_t)y < area.height) {
                memcpy(indices + (size_t)(area.y + y) * self->width + area.x, line, area.width);
            }
        }
    }
    return true;
}

/* Close the reader whether or not this succeeds. */
static bool open_reader(reader *self, const uint8_t *bytes, size_t size, flwk_failure *failure) {
    *self = (reader){bytes, bytes + size, .failure = failure};
    int error;
    self->gif = DGifOpen(self, give_bytes, &error);
    if (!self->gif) {
        fail_damaged(self);
        return false;
    }
    if (!start_frame(self)) {
        return false;
    }
    if (self->width == 0 || self->height == 0) {
        flwk_fail(failure, "the GIF has no frames");
        return false;
    }
    return true;
}

static void close_reader(const reader *self) {
    int error;
    DGifCloseFile(self->gif, &error);
}

static size_t pixel_count(const reader *self) {
    return (size_t)self->width * self->height;
}

/* Gives the number of palette entries that reach the highest index. */
static int draw_frame(const reader *self, const uint8_t *indices, uint8_t *pixels, bool replaces) {
    int reach = 0;
    for (size_t y = self->area.y; y < self->area.y + self->area.height; y++) {
        size_t first = y * self->width + self->area.x;
        for (size_t i = first; i < first + self->area.width; i++) {
            if (replaces || self->palette[indices[i]][3]) {
                memcpy(pixels + i * 4, self->palette[indices[i]], 4);
            }
            reach = indices[i] >= reach ? indices[i] + 1 : reach;
        }
    }
    return reach;
}

/* ---- The first frame, as a picture ---- */

static bool decode_first_frame(const flwk_decoding *job, reader *self, uint8_t *indices) {
    size_t count = pixel_count(self);
    uint8_t *pixels = flwk_borrow_pixels(job, self->width, self->height, 8);
    if (!pixels) {
        return false;
    }
    /* What the frame leaves bare is transparent, and may need an entry of its own. */
    bool leaves_bare = (size_t)self->area.width * self->area.height < count;
    int clear = self->control.TransparentColor;
    clear = clear == NO_TRANSPARENT_COLOR ? self->color_count : clear;
    memset(pixels, 0, count * 4);
    memset(indices, clear, count);
    if (!read_indices(self, indices)) {
        return false;
    }
    if (leaves_bare && clear < FLWK_MAX_COLORS) {
        self->palette[clear][3] = 0;
        self->area = (flwk_area){0, 0, self->width, self->height};
    }
    int reach = draw_frame(self, indices, pixels, true);
    if (leaves_bare && clear == FLWK_MAX_COLORS) {
        return true;
    }
    uint8_t *lent = flwk_borrow_indices(job, self->palette,
                                        reach > self->color_count ? reach : self->color_count);
    return lent && memcpy(lent, indices, count);
}

bool flwk_decode_gif(const flwk_decoding *job) {
    reader self;
    bool decoded = open_reader(&self, job->bytes, job->size, job->failure);
    if (decoded) {
        uint8_t *indices = malloc(pixel_count(&self));
        decoded =
            indices ? decode_first_frame(job, &self, indices) : flwk_fail_memory(job->failure);
        free(indices);
    }
    close_reader(&self);
    return decoded;
}

/* ---- Every frame ---- */

/* Copies the frame's area from one canvas to another, or clears it where `from` is NULL. */
static void copy_area(const reader *self, const uint8_t *from, uint8_t *to) {
    for (size_t y = self->area.y; y < self->area.y + self->area.height; y++) {
        size_t at = (y * self->width + self->area.x) * 4, size = (size_t)self->area.width * 4;
        if (from) {
            memcpy(to + at, from + at, size);
        } else {
            memset(to + at, 0, size);
        }
    }
}

static bool play(reader *self, uint8_t *memory, flwk_gif_frame_fn *hear, void *user) {
    uint8_t *pixels = memory, *saved = pixels + pixel_count(self) * 4;
    uint8_t *indices = saved + pixel_count(self) * 4;
    const flwk_picture canvas = {self->width, self->height, 8, .pixels = pixels};
    for (double start = 0; !self->ended;) {
        int disposal = self->control.DisposalMode;
        if (!read_indices(self, indices)) {
            return false;
        }
        if (disposal == DISPOSE_PREVIOUS) {
            copy_area(self, pixels, saved);
        }
        draw_frame(self, indices, pixels, false);
        if (!hear(&canvas, self->area, start, user)) {
            return false;
        }
        if (disposal == DISPOSE_PREVIOUS || disposal == DISPOSE_BACKGROUND) {
            copy_area(self, disposal == DISPOSE_PREVIOUS ? saved : NULL, pixels);
        }
        /* Browsers stretch a shorter delay than 2 to 10. */
        start += self->control.DelayTime < 2 ? 10 : self->control.DelayTime;
        if (!start_frame(self)) {
            return false;
        }
    }
    return true;
}

bool flwk_read_gif_frames(const char *path, flwk_gif_frame_fn *hear, void *user,
                          flwk_failure *failure) {
    size_t size;
    char *bytes = flwk_read_file(path, MAX_FILE_BYTES, &size, failure);
    if (!bytes) {
        return false;
    }
    reader self;
    bool played = open_reader(&self, (const uint8_t *)bytes, size, failure);
    if (played) {
        uint8_t *memory = calloc(pixel_count(&self), 4 + 4 + 1);
        played = memory ? play(&self, memory, hear, user) : flwk_fail_memory(failure);
        free(memory);
    }
    close_reader(&self);
    free(bytes);
    return played;
}
