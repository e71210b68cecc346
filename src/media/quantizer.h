/* Turns frames into palette indices, for GIF. */
#ifndef FLWK_MEDIA_QUANTIZER_H
#define FLWK_MEDIA_QUANTIZER_H

#include "base/colors.h"

#include <stdbool.h>

/* A pixel here is 0 where it is clear, and otherwise FLWK_SOLID | blue << 16 | green << 8 | red. */
#define FLWK_SOLID 0xff000000U

typedef struct flwk_palette {
    uint8_t colors[FLWK_MAX_COLORS][3];
    int count;
} flwk_palette;

/* Indexes one frame without loss, or gives false where its colours do not fit. Clear pixels take
 * entry 0, which must then be in `palette` already. */
bool flwk_index_exactly(const uint32_t *pixels, size_t count, flwk_palette *palette,
                        uint8_t *indices);

/* As liq_attr_create, but keeps libimagequant on this thread. With more, the order of its sums
 * would depend on the cores, and its threads spin for longer than the work takes. */
struct liq_attr *flwk_quantizer_settings(void);

/* One palette for a whole movie. A pixel's index depends on its colour and its place alone, so
 * nothing flickers or crawls, and what stands still costs nothing in later frames. */
typedef struct flwk_quantizer flwk_quantizer;

flwk_quantizer *flwk_quantizer_create(void);
void flwk_quantizer_destroy(flwk_quantizer *quantizer);

void flwk_quantizer_count(flwk_quantizer *quantizer, const uint32_t *pixels, size_t count);

/* After the last count: chooses up to 255 colours, and adds them to `palette`, which holds at most
 * the clear entry. False without memory. */
bool flwk_quantizer_choose(flwk_quantizer *quantizer, flwk_palette *palette);

/* Indexes a frame that was counted. */
void flwk_quantizer_index(const flwk_quantizer *quantizer, const uint32_t *pixels, int width,
                          int height, uint8_t *indices);

#endif
