#include "cli/frames.h"

#include "media/movie.h"

#include <flarewick/world.h>

#include <float.h>
#include <math.h>

bool flwk_frame_request_is_sound(const flwk_frame_request *request, flwk_failure *failure) {
    bool has_range = !isnan(request->from) || !isnan(request->to);
    if (has_range + !isnan(request->time) + (request->times.count > 0) > 1) {
        return flwk_fail(failure, "choose one of --time, --times, and --from with --to");
    }
    if (request->to <= fmax(request->from, 0)) {
        return flwk_fail(failure, "--to must be later than --from, which is %.15g",
                         fmax(request->from, 0));
    }
    return true;
}

bool flwk_frame_request_is_open(const flwk_frame_request *request) {
    return isnan(request->time) && isnan(request->to) && request->times.count == 0;
}

/* In frames. Without it 0.1 + 0.2 seconds at 10 fps would be four frames. */
static double rounding_slack(double end, double fps, double epsilon) {
    return fmin(1e-6 + 2 * epsilon * end * fps, 0.25);
}

static double count_until(const flwk_frames *frames, double end, double epsilon) {
    return ceil((end - frames->from) * frames->fps - rounding_slack(end, frames->fps, epsilon));
}

/* A loop has no seam only where its frames divide the period evenly, so the rate gives way. */
static double fit_to_period(flwk_frames *frames, double period) {
    double exact = period * frames->fps;
    double count = fmax(1, round(exact));
    if (count > 1 && fabs(count - exact) > rounding_slack(period, frames->fps, FLT_EPSILON)) {
        frames->fps = count / period;
    }
    return count;
}

bool flwk_plan_frames(const flwk_frame_request *request, double length, bool loops,
                      flwk_frames *frames, flwk_failure *failure) {
    *frames = (flwk_frames){.from = fmax(request->from, 0), .fps = request->fps};
    double count = 1;
    if (!isnan(request->time)) {
        frames->from = request->time;
    } else if (request->times.count > 0) {
        frames->listed = request->times.items;
        count = request->times.count;
    } else if (!isnan(request->to)) {
        count = count_until(frames, request->to, DBL_EPSILON);
    } else if (loops) {
        count = fit_to_period(frames, length);
    } else if (isinf(length)) {
        return flwk_fail(failure, "the effect never ends: say where to stop with --to SECONDS, "
                                  "or give it a duration");
    } else if (frames->from > 0 && frames->from >= length) {
        return flwk_fail(failure, "the effect ends at %g s, so nothing is left at --from %.15g",
                         length, frames->from);
    } else {
        /* Lives are floats. */
        count = count_until(frames, length, FLT_EPSILON);
    }

    if (!(count <= FLWK_MAX_MOVIE_FRAMES)) {
        return flwk_fail(failure, "that is %.0f frames, and the limit is %d: lower --to or --fps",
                         count, FLWK_MAX_MOVIE_FRAMES);
    }
    frames->count = (int)fmax(count, 1);
    return flwk_frame_time(frames, frames->count - 1) <= FLWK_MAX_SECONDS ||
           flwk_fail(failure, "the frames run past %g s, the last time there is", FLWK_MAX_SECONDS);
}

double flwk_frame_time(const flwk_frames *frames, int index) {
    return frames->listed ? frames->listed[index] : frames->from + index / frames->fps;
}
