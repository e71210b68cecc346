/* Builds a time map from frames: a pixel's time is when it first appears. */
#ifndef FLWK_MEDIA_TEXTURES_APPEARANCE_H
#define FLWK_MEDIA_TEXTURES_APPEARANCE_H

#include "media/textures/time_map.h"

/* Reads one animated GIF, timed by its delays, or two or more pictures, evenly spaced in the order
 * given. The first frame is at 0 and the last at FLWK_FULL. A pixel shows by its alpha if the first
 * frame has any transparency, and otherwise by how far it is from `background`; the mask is the
 * most that it ever shows. Starts `map`. Messages name the file. */
bool flwk_time_frames(flwk_time_map *map, char *const *paths, int path_count,
                      const uint8_t background[3], flwk_failure *failure);

#endif
