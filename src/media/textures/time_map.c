#include "media/textures/time_map.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { UNTIMED, TIMED, WAITING };

bool flwk_time_map_start(flwk_time_map *map, int width, int height, flwk_failure *failure) {
    map->width = width;
    map->height = height;
    size_t count = flwk_time_map_size(map);
    map->mask = calloc(count, sizeof *map->mask);
    map->times = malloc(count * sizeof *map->times);
    map->timed = calloc(count, 1);
    if (!map->mask || !map->times || !map->timed) {
        return flwk_fail_memory(failure);
    }
    memset(map->times, 0xff, count * sizeof *map->times);
    return true;
}

void flwk_time_map_free(flwk_time_map *map) {
    free(map->mask);
    free(map->times);
    free(map->timed);
}

/* ---- Neighbourhoods ---- */

/* The pixels of the map within some reach of one, that one included. */
typedef struct square {
    int left, top, right, bottom;
} square;

static square square_about(const flwk_time_map *map, int x, int y, int reach) {
    return (square){x > reach ? x - reach : 0, y > reach ? y - reach : 0,
                    x + reach < map->width ? x + reach : map->width - 1,
                    y + reach < map->height ? y + reach : map->height - 1};
}

bool flwk_find_stroke(const flwk_time_map *map, int *x, int *y) {
    int from_x = *x, from_y = *y, least = INT_MAX;
    for (int reach = 1; reach < 4 * (map->width + map->height); reach *= 2) {
        square near = square_about(map, from_x, from_y, reach);
        for (int row = near.top; row <= near.bottom; row++) {
            for (int column = near.left; column <= near.right; column++) {
                int squared =
                    (column - from_x) * (column - from_x) + (row - from_y) * (row - from_y);
                if (map->mask[row * map->width + column] >= map->threshold && squared < least) {
                    least = squared;
                    *x = column;
                    *y = row;
                }
            }
        }
        if (least <= (long long)reach * reach) {
            return true;
        }
    }
    return false;
}

/* ---- Bleeding ---- */

/* Pixels in the order that times reach them. Each enters once. */
typedef struct queue {
    flwk_time_map *map;
    bool within_mask;
    int *pixels;
    size_t count;
} queue;

static void queue_neighbours(queue *self, int x, int y) {
    flwk_time_map *map = self->map;
    square near = square_about(map, x, y, 1);
    for (int row = near.top; row <= near.bottom; row++) {
        for (int at = row * map->width + near.left; at <= row * map->width + near.right; at++) {
            if (map->timed[at] == UNTIMED && (map->mask[at] || !self->within_mask)) {
                map->timed[at] = WAITING;
                self->pixels[self->count++] = at;
            }
        }
    }
}

static uint16_t mean_of_neighbours(const flwk_time_map *map, int x, int y) {
    square near = square_about(map, x, y, 1);
    unsigned sum = 0, count = 0;
    for (int row = near.top; row <= near.bottom; row++) {
        for (int at = row * map->width + near.left; at <= row * map->width + near.right; at++) {
            count += map->timed[at] == TIMED;
            sum += map->timed[at] == TIMED ? map->times[at] : 0;
        }
    }
    return count ? (uint16_t)((sum + count / 2) / count) : FLWK_FULL;
}

/* A ring takes its times from the rings before it alone, so that no direction is favoured. */
static void spread(queue self, int rings) {
    flwk_time_map *map = self.map;
    int width = map->width;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < width; x++) {
            if (map->timed[y * width + x] == TIMED) {
                queue_neighbours(&self, x, y);
            }
        }
    }
    for (size_t first = 0; first < self.count && rings > 0; rings--) {
        size_t end = self.count;
        for (size_t i = first; i < end; i++) {
            int at = self.pixels[i];
            map->times[at] = mean_of_neighbours(map, at % width, at / width);
        }
        for (; first < end; first++) {
            int at = self.pixels[first];
            map->timed[at] = TIMED;
            queue_neighbours(&self, at % width, at / width);
        }
    }
}

bool flwk_bleed_times(flwk_time_map *map, int rings, size_t *unreached, flwk_failure *failure) {
    size_t count = flwk_time_map_size(map), untimed_inside = 0, outside = 0;
    int *pixels = malloc(count * sizeof *pixels);
    if (!pixels) {
        return flwk_fail_memory(failure);
    }
    for (size_t i = 0; i < count; i++) {
        untimed_inside += map->mask[i] && !map->timed[i];
        outside += !map->mask[i];
    }
    if (untimed_inside > 0) {
        spread((queue){map, true, pixels, 0}, INT_MAX);
    }
    *unreached = 0;
    for (size_t i = 0; i < count; i++) {
        *unreached += map->mask[i] >= map->threshold && !map->timed[i];
        map->timed[i] = map->mask[i] ? TIMED : UNTIMED;
    }
    if (outside > 0) {
        spread((queue){map, false, pixels, 0}, rings);
    }
    free(pixels);
    return true;
}
