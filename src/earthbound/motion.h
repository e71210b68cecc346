/* Where a layer's animation stands on any frame, worked out with no stepping. */
#ifndef FLWK_EARTHBOUND_MOTION_H
#define FLWK_EARTHBOUND_MOTION_H

#include <flarewick/backdrop.h>

/* In 1/256 pixel. */
typedef struct flwk_scroll_position {
    uint16_t x, y;
} flwk_scroll_position;

flwk_scroll_position flwk_scroll_at(const flwk_backdrop_layer *layer, uint64_t frame);

/* The step that is playing, with its changes so far added in. */
flwk_backdrop_distortion flwk_distortion_at(const flwk_backdrop_layer *layer, uint64_t frame);

/* All that is needed to draw a layer on one frame. */
typedef struct flwk_layer_pose {
    uint8_t order[FLWK_BACKDROP_COLORS]; /* the palette entry that each index shows */
    /* Each row of the screen shows this line of the picture, from this column on. */
    uint8_t line[FLWK_BACKDROP_HEIGHT], column[FLWK_BACKDROP_HEIGHT];
} flwk_layer_pose;

void flwk_layer_pose_at(const flwk_backdrop_layer *layer, uint64_t frame, flwk_layer_pose *pose);

#endif
