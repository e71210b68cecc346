/* Distance through the strokes, by fast marching over eight neighbours. A pixel is at least
 * 1 / sqrt(2) further than those that decide it, so buckets narrower than that need no order
 * inside, and the time is linear (Tsitsiklis, 1995). */
#include "media/textures/time_map.h"

#include <math.h>
#include <stdlib.h>

#define BUCKET_WIDTH 0.7
#define BUCKET_COUNT 4 /* a step of sqrt(2) lands at most three buckets on */
#define WALL (-1.0)

typedef struct march {
    double *distances; /* with a border of walls; infinite where not yet reached */
    int stride;
    FLWK_ARRAY(int) buckets[BUCKET_COUNT];
    size_t waiting;
    bool out_of_memory;
} march;

static const flwk_allocator heap = {0};

static size_t bucket_of(double distance) {
    return (size_t)(int64_t)(distance * (1 / BUCKET_WIDTH));
}

static inline void offer(march *self, int pixel, double distance) {
    double before = self->distances[pixel];
    if (distance >= before) {
        return;
    }
    self->distances[pixel] = distance;
    if (before < INFINITY && bucket_of(before) == bucket_of(distance)) {
        return;
    }
    size_t ring = bucket_of(distance) % BUCKET_COUNT;
    if (!FLWK_RESERVE(&heap, self->buckets[ring], self->buckets[ring].count + 1)) {
        self->out_of_memory = true;
        return;
    }
    self->buckets[ring].items[self->buckets[ring].count++] = pixel;
    self->waiting++;
}

/* The length of a step straight ahead from `pixel`, for a flat front that has passed the pixel at
 * one side of it a little earlier. */
static double step_with_front(const march *self, int pixel, int sideways) {
    double best = 0;
    for (int side = -1; side <= 1; side += 2) {
        double lead = self->distances[pixel] - self->distances[pixel + side * sideways];
        best = lead > best && lead < M_SQRT1_2 ? lead : best;
    }
    return sqrt(1 - best * best);
}

static void advance_from(march *self, int pixel) {
    double distance = self->distances[pixel];
    double across = distance + step_with_front(self, pixel, self->stride);
    double down = distance + step_with_front(self, pixel, 1);
    for (int side = -1; side <= 1; side += 2) {
        offer(self, pixel + side, across);
        offer(self, pixel + side * self->stride, down);
        offer(self, pixel + side * self->stride - 1, distance + M_SQRT2);
        offer(self, pixel + side * self->stride + 1, distance + M_SQRT2);
    }
}

/* Gives the greatest distance. */
static double run_march(march *self) {
    double furthest = 0;
    for (size_t bucket = 0; self->waiting > 0 && !self->out_of_memory; bucket++) {
        size_t ring = bucket % BUCKET_COUNT;
        for (size_t i = 0; i < self->buckets[ring].count; i++) {
            int pixel = self->buckets[ring].items[i];
            double distance = self->distances[pixel];
            /* Otherwise a shorter way was found, and the pixel is done. */
            if (bucket_of(distance) == bucket) {
                furthest = distance > furthest ? distance : furthest;
                advance_from(self, pixel);
            }
        }
        self->waiting -= self->buckets[ring].count;
        self->buckets[ring].count = 0;
    }
    return furthest;
}

static void lay_out(march *self, const flwk_time_map *map) {
    for (int y = -1; y <= map->height; y++) {
        for (int x = -1; x <= map->width; x++) {
            int at = y * map->width + x, pixel = (y + 1) * self->stride + x + 1;
            bool is_stroke = x >= 0 && x < map->width && y >= 0 && y < map->height &&
                             map->mask[at] >= map->threshold;
            self->distances[pixel] = is_stroke ? INFINITY : WALL;
            if (is_stroke && map->timed[at]) {
                offer(self, pixel, 0);
            }
        }
    }
}

static void take_times(const march *self, double furthest, flwk_time_map *map) {
    double scale = furthest > 0 ? FLWK_FULL / furthest : 0;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            double distance = self->distances[(y + 1) * self->stride + x + 1];
            if (distance >= 0 && distance < INFINITY) {
                map->times[y * map->width + x] = (uint16_t)lrint(distance * scale);
                map->timed[y * map->width + x] = 1;
            }
        }
    }
}

bool flwk_grow_times(flwk_time_map *map, flwk_failure *failure) {
    march self = {.stride = map->width + 2};
    self.distances = malloc((size_t)self.stride * (size_t)(map->height + 2) * sizeof(double));
    if (!self.distances) {
        return flwk_fail_memory(failure);
    }
    lay_out(&self, map);
    take_times(&self, run_march(&self), map);
    free(self.distances);
    for (int i = 0; i < BUCKET_COUNT; i++) {
        flwk_free(&heap, self.buckets[i].items);
    }
    return !self.out_of_memory || flwk_fail_memory(failure);
}
