#include "media/cadence.h"

#include <math.h>
#include <stdbool.h>

static bool drops_frames(flwk_cadence cadence) {
    return cadence.fps * cadence.min_ticks > cadence.ticks_per_second;
}

static long long tick_of_frame(flwk_cadence cadence, int frame) {
    return llround((double)frame * cadence.ticks_per_second / cadence.fps);
}

int flwk_cadence_count(flwk_cadence cadence) {
    if (!drops_frames(cadence)) {
        return cadence.frame_count;
    }
    long long count = tick_of_frame(cadence, cadence.frame_count) / cadence.min_ticks;
    return count > 1 ? (int)count : 1;
}

int flwk_cadence_source(flwk_cadence cadence, int shown) {
    if (shown >= flwk_cadence_count(cadence)) {
        return -1;
    }
    double seconds = (double)shown * cadence.min_ticks / cadence.ticks_per_second;
    return drops_frames(cadence) ? (int)lround(seconds * cadence.fps) : shown;
}

int flwk_cadence_ticks(flwk_cadence cadence, int shown) {
    if (!drops_frames(cadence)) {
        return (int)(tick_of_frame(cadence, shown + 1) - tick_of_frame(cadence, shown));
    }
    long long left =
        tick_of_frame(cadence, cadence.frame_count) - (long long)shown * cadence.min_ticks;
    bool is_last = shown + 1 == flwk_cadence_count(cadence);
    return is_last && left > cadence.min_ticks ? (int)left : cadence.min_ticks;
}
