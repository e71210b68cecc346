/* Fits frames to a format that counts whole ticks, so that the total stays true. */
#ifndef FLWK_MEDIA_CADENCE_H
#define FLWK_MEDIA_CADENCE_H

typedef struct flwk_cadence {
    double fps;
    int frame_count;
    int ticks_per_second;
    int min_ticks; /* frames are dropped so that none is shorter */
} flwk_cadence;

/* How many frames are shown. */
int flwk_cadence_count(flwk_cadence cadence);

/* Which of the given frames the `shown`th is, or -1 past the last. */
int flwk_cadence_source(flwk_cadence cadence, int shown);

int flwk_cadence_ticks(flwk_cadence cadence, int shown);

#endif
