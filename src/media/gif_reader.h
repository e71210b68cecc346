/* Plays a GIF's frames. A message is a reason to show after the file's name. */
#ifndef FLWK_MEDIA_GIF_READER_H
#define FLWK_MEDIA_GIF_READER_H

#include "media/picture.h"

typedef struct flwk_area {
    uint32_t x, y, width, height;
} flwk_area;

/* Hears a frame. Outside `drawn`, the canvas shows nothing that it has not shown before. `start` is
 * in hundredths of a second. False stops the reading, as a failure. */
typedef bool flwk_gif_frame_fn(const flwk_picture *canvas, flwk_area drawn, double start,
                               void *user);

bool flwk_read_gif_frames(const char *path, flwk_gif_frame_fn *hear, void *user,
                          flwk_failure *failure);

#endif
