/* A progress bar on standard error, shown only where that is a terminal. */
#ifndef FLWK_CLI_PROGRESS_H
#define FLWK_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct flwk_progress {
    bool shown;
    int total;
    double started, last_drawn;
} flwk_progress;

flwk_progress flwk_progress_start(int total_frames);
void flwk_progress_update(flwk_progress *progress, int frames_done);

/* Clears the bar's line, if a bar is on it. */
void flwk_progress_erase(void);

#endif
