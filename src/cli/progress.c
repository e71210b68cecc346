#include "cli/progress.h"

#include "cli/clock.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define SECONDS_BETWEEN_DRAWS 0.1
#define ERASE_LINE "\r\033[K"

static bool bar_is_on_screen;

flwk_progress flwk_progress_start(int total_frames) {
    return (flwk_progress){
        .shown = total_frames > 1 && isatty(STDERR_FILENO),
        .total = total_frames,
        .started = flwk_now(),
    };
}

void flwk_progress_update(flwk_progress *progress, int frames_done) {
    static const char full[] = "########################";
    bool is_last = frames_done == progress->total;
    double now = flwk_now();
    if (!progress->shown || (!is_last && now - progress->last_drawn < SECONDS_BETWEEN_DRAWS)) {
        return;
    }
    progress->last_drawn = now;

    char status[48] = "finishing";
    if (!is_last) {
        long left =
            lround(ceil((now - progress->started) / frames_done * (progress->total - frames_done)));
        snprintf(status, sizeof status, "%ld:%02ld left", left / 60, left % 60);
    }
    int width = (int)sizeof full - 1;
    fprintf(stderr, ERASE_LINE "[%-*.*s] %d/%d frames, %s", width,
            width * frames_done / progress->total, full, frames_done, progress->total, status);
    bar_is_on_screen = true;
}

void flwk_progress_erase(void) {
    if (bar_is_on_screen) {
        fputs(ERASE_LINE, stderr);
        bar_is_on_screen = false;
    }
}
