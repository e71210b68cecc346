/* An effect from disk, playing in a world of its own, with a canvas for the verbs that draw.
 * Whatever gives false has printed why. */
#ifndef FLWK_CLI_STAGE_H
#define FLWK_CLI_STAGE_H

#include "bake/canvas.h"
#include "cli/inputs.h"

/* Which variation of the effect plays. */
typedef struct flwk_variation {
    uint64_t seed; /* of the first instance; the others count on from it */
    flwk_setting_list settings;
    bool prewarm;
    const flwk_effect *previous; /* of a reload */
    bool previewed; /* it is tunable, and a setting that no longer fits does not stop it */
} flwk_variation;

/* clang-format off */
#define FLWK_VARIATION_OPTIONS(variation)                                                        \
    {"--seed", "N", "the variation (default 0)", &(variation).seed, .read = flwk_value_seed},    \
    {"--set", "NAME=VALUE", "give a param a value; may be repeated", &(variation).settings,      \
     .read = flwk_value_setting}

#define FLWK_TIME_OPTION(name, value, help, place)                                               \
    {name, value, help, place, .read = flwk_value_number, .high = FLWK_MAX_SECONDS}
/* clang-format on */

typedef struct flwk_stage {
    const char *path;
    flwk_effect *effect;
    flwk_inputs inputs;
    flwk_world *world;
    flwk_instance *instances;
    int instance_count;
    bool settings_fit;
    double length;                  /* once surveyed, as flwk_instance_length gives it */
    FLWK_ARRAY(flwk_event) markers; /* likewise, of one cycle, oldest first */
    flwk_size size;
    flwk_antialiasing antialiasing; /* of the canvas that is yet to be added */
    flwk_context *context;
    flwk_canvas *canvas;
} flwk_stage;

/* Close the stage whether or not this succeeds. */
bool flwk_stage_open(flwk_stage *stage, const char *path, const flwk_variation *variation,
                     int instance_count);
void flwk_stage_close(flwk_stage *stage);

bool flwk_stage_add_canvas(flwk_stage *stage, flwk_size size);

/* Whether a call on the stage's world, or on its renderer, succeeded. */
bool flwk_stage_world_ok(const flwk_stage *stage, flwk_result result);
bool flwk_stage_gl_ok(const flwk_stage *stage, flwk_result result);

bool flwk_stage_seek(flwk_stage *stage, double time);

/* Finds whether every instance has finished. */
bool flwk_stage_check_finished(flwk_stage *stage, bool *finished);

/* A block's live particles, over all instances. */
bool flwk_stage_count_live(flwk_stage *stage, int block, size_t *live);

/* How far an endless effect is searched for markers. */
#define FLWK_MARKER_HORIZON 60.0

bool flwk_stage_has_markers(const flwk_stage *stage);

/* Finds the length and markers of a stage's one instance. Seek it afterwards. */
bool flwk_stage_survey(flwk_stage *stage);

/* Has the canvas apply the first instance's post, until it is cleared. */
bool flwk_stage_set_post(flwk_stage *stage, flwk_canvas *canvas);

/* What the effect's own camera sees on the canvas. */
bool flwk_stage_draw_list(flwk_stage *stage, flwk_draw_list **list);

#endif
