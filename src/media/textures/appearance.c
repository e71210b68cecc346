#include "media/textures/appearance.h"

#include "media/gif_reader.h"

#include <math.h>
#include <stdlib.h>

typedef struct watch {
    flwk_time_map *map;
    bool by_alpha;
    int ground[3];
    float gains[3]; /* make the furthest that a channel can be from the ground FLWK_FULL */
    float *moments; /* when each timed pixel appeared; NULL until the first frame */
    double last_start;
    flwk_failure reason;
} watch;

static int presence(const watch *self, const flwk_picture *frame, size_t pixel) {
    if (self->by_alpha) {
        return flwk_sample_at(frame, pixel, FLWK_PICK_ALPHA);
    }
    float most = 0;
    for (int channel = 0; channel < 3; channel++) {
        int apart = abs(flwk_sample_at(frame, pixel, channel) - self->ground[channel]);
        float share = (float)apart * self->gains[channel];
        most = share > most ? share : most;
    }
    return flwk_sample_at(frame, pixel, FLWK_PICK_ALPHA) ? (int)lrintf(most) : 0;
}

static bool start_watching(watch *self, const flwk_picture *frame) {
    self->by_alpha = flwk_has_transparency(frame);
    self->moments = calloc(flwk_pixel_count(frame), sizeof *self->moments);
    return self->moments ? flwk_time_map_start(self->map, (int)frame->width, (int)frame->height,
                                               &self->reason)
                         : flwk_fail_memory(&self->reason);
}

static bool hear_frame(const flwk_picture *frame, flwk_area drawn, double start, void *user) {
    watch *self = user;
    flwk_time_map *map = self->map;
    if (!self->moments && !start_watching(self, frame)) {
        return false;
    }
    if ((int)frame->width != map->width || (int)frame->height != map->height) {
        return flwk_fail(&self->reason, "it is %ux%u, but the first frame is %dx%d", frame->width,
                         frame->height, map->width, map->height);
    }
    self->last_start = start;
    for (size_t y = drawn.y; y < drawn.y + drawn.height; y++) {
        size_t first = y * frame->width + drawn.x;
        for (size_t i = first; i < first + drawn.width; i++) {
            int shown = presence(self, frame, i);
            if (shown <= map->mask[i]) {
                continue;
            }
            map->mask[i] = (uint16_t)shown;
            if (shown >= map->threshold && !map->timed[i]) {
                map->timed[i] = 1;
                self->moments[i] = (float)start;
            }
        }
    }
    return true;
}

static bool watch_picture(watch *self, const char *path, int number) {
    flwk_picture frame;
    bool heard = flwk_read_picture(path, &frame, &self->reason) &&
                 hear_frame(&frame, (flwk_area){0, 0, frame.width, frame.height}, number, self);
    free(frame.pixels);
    return heard;
}

bool flwk_time_frames(flwk_time_map *map, char *const *paths, int path_count,
                      const uint8_t background[3], flwk_failure *failure) {
    watch self = {.map = map};
    for (int channel = 0; channel < 3; channel++) {
        int ground = background[channel] * 257;
        self.ground[channel] = ground;
        self.gains[channel] =
            FLWK_FULL / (float)(ground > FLWK_FULL / 2 ? ground : FLWK_FULL - ground);
    }
    bool watched = true;
    for (int i = 0; watched && i < path_count; i++) {
        watched =
            path_count > 1
                ? watch_picture(&self, paths[i], i)
                : flwk_read_gif_frames(paths[i], hear_frame, &self, &self.reason) &&
                      (self.last_start > 0 || flwk_fail(&self.reason, "it has only one frame"));
        if (!watched) {
            flwk_fail(failure, "%s: %.1000s", paths[i], self.reason.message);
        }
    }
    for (size_t i = 0; watched && self.moments && i < flwk_time_map_size(map); i++) {
        if (map->timed[i]) {
            map->times[i] = (uint16_t)lrint(self.moments[i] / self.last_start * FLWK_FULL);
        }
    }
    free(self.moments);
    return watched;
}
