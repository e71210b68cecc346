/* A compiled emitter, as the world reads it. */
#ifndef FLWK_EFFECT_EMITTER_H
#define FLWK_EFFECT_EMITTER_H

#include "effect/timeline.h"

/* Shaders see 48 bits of the clock, which span 110 hours. */
#define FLWK_MAX_LIFE 360000.0
#define FLWK_MAX_RATE 1e8

/* A seek steps through all of it. */
#define FLWK_MAX_STEPPED_LIFE 3600.0

/* A particle dies this much of its life early, so that rounding cannot keep it at birth + life. */
#define FLWK_LIFE_FACTOR (1 - 0x1p-21)

/* An input that is `later` is read this many ticks on. */
enum { FLWK_NUDGE = FLWK_TICKS_PER_SECOND / 100000 };

enum { FLWK_STEP = FLWK_TICKS_PER_SECOND / 60 };

/* A step holds the times after its start, up to its end. Each cycle of a loop begins one. */
typedef struct flwk_step {
    flwk_ticks start, end;
} flwk_step;

static inline flwk_step flwk_step_at(const flwk_timeline *timeline, flwk_ticks clock) {
    flwk_ticks within = flwk_file_ticks(timeline, clock - 1),
               first = flwk_periods_in(within, FLWK_STEP) * FLWK_STEP,
               start = clock - 1 - within + first;
    return (flwk_step){start, start + (timeline->loops
                                           ? flwk_earlier(FLWK_STEP, timeline->duration - first)
                                           : FLWK_STEP)};
}

/* The first input registers of an emitter's `birth` program. Its parent's values follow the
 * clock's. */
enum {
    FLWK_BIRTH_KEY_LOW,
    FLWK_BIRTH_KEY_HIGH,
    FLWK_BIRTH_TICKS_HIGH,
    FLWK_BIRTH_TICKS_LOW,
    FLWK_BIRTH_CLOCK_VALUES
};

/* A stepped particle's state leads its record, and holds for the end of the present step. */
typedef struct flwk_stepping {
    flwk_clock_stage clock; /* gives `program` its first inputs */
    /* Then takes a record. Gives it back, and if it `kills`, whether it did. */
    flwk_program program;
    int read_texels, written_floats; /* the rest it neither reads nor changes */
    /* Where a record holds the seconds since a hit in this step, or a negative number. The count
     * of its hits comes just before. */
    int hit_at;
    bool kills;
} flwk_stepping;

typedef enum flwk_trigger { FLWK_ON_BIRTH, FLWK_ON_DEATH, FLWK_ON_COLLISION } flwk_trigger;

/* Of an emitter whose particles come from another's. */
typedef struct flwk_descent {
    const struct flwk_block *parent;
    flwk_trigger trigger;
    flwk_ticks delay, window;  /* within a parent's life */
    FLWK_ARRAY(int) inherited; /* where the parent's record holds each float that births read */
} flwk_descent;

typedef struct flwk_emitter {
    flwk_clock_stage emission; /* gives the rate, then the size of a burst */
    bool animated;             /* the rate changes with time */
    bool steerable;            /* the rate or the burst changes with what the host sets */
    bool follows_others; /* they read another clock than their file's, so no two cycles are alike */
    bool by_distance, only_bursts;
    bool in_world;
    int stream; /* among its timeline's */
    flwk_ticks burst_period;
    flwk_ticks life_bound;
    flwk_ticks linger; /* a trail is drawn for so long after its particle's death */
    flwk_ticks reach;  /* so long after a birth, nothing that came of it is left */

    flwk_clock_stage birth_clock; /* gives `birth` its inputs from FLWK_BIRTH_CLOCK_VALUES on */
    flwk_program birth;           /* gives a record, then the life */

    /* These take a row, then a record. */
    flwk_program state; /* gives the age, then the position */
    flwk_program depth;

    /* Gives a ribbon's positions. From them the world fills each record's first texel: which way
     * the ribbon runs there, and the share of its particles that are newer. */
    flwk_program path;
    bool depth_sorted;
    double index_count; /* `index` stays below it; may be infinite */
    double most_alive;  /* roughly; may be infinite */

    const flwk_stepping *stepping; /* NULL where motion has a closed form */
    flwk_descent descent;
    FLWK_ARRAY(const struct flwk_block *) children;
    bool family_steps; /* it or a descendant is stepped */
} flwk_emitter;

#endif
