/* A painted-time map: which pixels show, and when. */
#ifndef FLWK_MEDIA_TEXTURES_TIME_MAP_H
#define FLWK_MEDIA_TEXTURES_TIME_MAP_H

#include "media/textures/plane.h"

typedef struct flwk_time_map {
    int width, height;
    uint16_t threshold; /* a pixel whose mask is at least this is part of a stroke */
    uint16_t *mask, *times;
    uint8_t *timed; /* 1 where a pixel has a time of its own, else 0 */
} flwk_time_map;

/* Gives a map whose `threshold` is set its size, an empty mask and no times. */
bool flwk_time_map_start(flwk_time_map *map, int width, int height, flwk_failure *failure);
void flwk_time_map_free(flwk_time_map *map);

static inline size_t flwk_time_map_size(const flwk_time_map *map) {
    return (size_t)map->width * (size_t)map->height;
}

/* Finds the stroke pixel that is nearest to (*x, *y). False where there are no strokes. */
bool flwk_find_stroke(const flwk_time_map *map, int *x, int *y);

/* Times each stroke pixel by its distance, through the strokes, from the nearest one that is timed
 * already, from 0 to FLWK_FULL for the furthest. Those out of reach stay untimed. */
bool flwk_grow_times(flwk_time_map *map, flwk_failure *failure);

/* Spreads the times through the untimed rest of the mask, and then `rings` pixels past it, so that
 * filtering at a stroke's edge mixes in no false time. Counts the stroke pixels that no time
 * reaches, which keep FLWK_FULL. */
bool flwk_bleed_times(flwk_time_map *map, int rings, size_t *unreached, flwk_failure *failure);

#endif
