#include "media/frame.h"

#include <string.h>

size_t flwk_frame_bytes(int width, int height) {
    return (size_t)width * (size_t)height * 4;
}

static bool same_pixel(const uint8_t *a, const uint8_t *b, int x) {
    return memcmp(a + (size_t)x * 4, b + (size_t)x * 4, 4) == 0;
}

flwk_patch flwk_find_changes(const uint8_t *earlier, flwk_image frame) {
    size_t row_bytes = flwk_frame_bytes(frame.width, 1);
    int left = frame.width, right = 0, top = frame.height, bottom = 0;
    for (int y = 0; y < frame.height; y++) {
        const uint8_t *before = earlier + (size_t)y * frame.stride;
        const uint8_t *now = frame.pixels + (size_t)y * frame.stride;
        if (memcmp(before, now, row_bytes) == 0) {
            continue;
        }
        top = y < top ? y : top;
        bottom = y + 1;
        int first = 0, end = frame.width;
        while (first < left && same_pixel(before, now, first)) {
            first++;
        }
        while (end > right && same_pixel(before, now, end - 1)) {
            end--;
        }
        left = first;
        right = end;
    }
    if (bottom == 0) {
        left = top = 0;
        right = bottom = 1;
    }
    left &= ~1;
    top &= ~1;
    const uint8_t *corner = frame.pixels + (size_t)top * frame.stride + (size_t)left * 4;
    return (flwk_patch){left, top, {corner, right - left, bottom - top, frame.stride}};
}
