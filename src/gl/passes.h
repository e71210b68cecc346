/* Passes, which each fill a whole target with one shader: what post, the scene's copies and the
 * overdraw view are made of. */
#ifndef FLWK_GL_PASSES_H
#define FLWK_GL_PASSES_H

#include "gl/api.h"

typedef enum flwk_gl_pass_id {
    FLWK_GL_PASS_BRIGHT,
    FLWK_GL_PASS_SHRINK,
    FLWK_GL_PASS_SPREAD,
    FLWK_GL_PASS_FINISH,
    FLWK_GL_PASS_RECODE,
    FLWK_GL_PASS_AVERAGE,
    FLWK_GL_PASS_SCENE_COLOR,
    FLWK_GL_PASS_SCENE_DEPTH,
    FLWK_GL_PASS_HEAT,
    FLWK_GL_PASS_IDS
} flwk_gl_pass_id;

enum { FLWK_GL_PASS_SOURCES = 2, FLWK_GL_PASS_SETTINGS = 3 };

/* Its GLSL reads `first` and `second` (its sources), `settings`, and `uv`, which is (0, 0) at the
 * bottom left. `fetch(pixel, n)` is sample n of the SAMPLES that `first` has. */
typedef struct flwk_gl_pass {
    flwk_gl_pass_id id;
    const char *glsl;
    uint32_t sources[FLWK_GL_PASS_SOURCES];
    int samples; /* of the first source, if it is a multisample texture */
    float settings[FLWK_GL_PASS_SETTINGS][4];
} flwk_gl_pass;

typedef struct flwk_gl_pass_program {
    uint32_t name;
    int settings_location, samples;
} flwk_gl_pass_program;

/* A texture of the renderer's own, and the framebuffer that draws into it. */
typedef struct flwk_gl_target {
    uint32_t texture, framebuffer;
    int width, height, format;
    bool complete;
} flwk_gl_target;

/* Where the host was drawing. */
typedef struct flwk_gl_destination {
    int framebuffer, read_framebuffer, viewport[4], scissors, color_mask[4];
} flwk_gl_destination;

typedef struct flwk_gl_passes {
    flwk_gl_pass_program programs[FLWK_GL_PASS_IDS][2]; /* for plain, and for multisample sources */
    uint32_t vertex_array;
    uint32_t nearest, linear; /* samplers, which overrule whatever a host's texture is set to */
} flwk_gl_passes;

/* The rest are for use between flwk_gl_enter and flwk_gl_leave. */

/* targets.c: notes the host's destination, and keeps its scissors and mask off the renderer's
 * targets. */
flwk_gl_destination flwk_gl_turn_away(const flwk_gl_api *gl);
void flwk_gl_turn_back(const flwk_gl_api *gl, const flwk_gl_destination *destination);

/* targets.c: makes the target this size and format, and the destination. False if GL cannot draw
 * into it. It may unbind the active unit's texture. */
bool flwk_gl_aim(const flwk_gl_api *gl, flwk_gl_target *target, int width, int height, int format);
void flwk_gl_free_target(const flwk_gl_api *gl, flwk_gl_target *target);

/* targets.c: likewise for half-float colours, with the failure worded. */
flwk_result flwk_gl_aim_at_halves(flwk_gl *renderer, flwk_gl_target *target, int width, int height);

/* One that clamps, with GL_NEAREST or GL_LINEAR. */
uint32_t flwk_gl_sampler(flwk_gl *renderer, int filter);

/* Compiles its shader, which running it would otherwise do the first time. */
flwk_result flwk_gl_prepare_pass(flwk_gl *renderer, const flwk_gl_pass *pass);

/* Replaces what the destination holds. It uses the units from FLWK_DATA_UNITS. */
flwk_result flwk_gl_run_pass(flwk_gl *renderer, const flwk_gl_pass *pass);

void flwk_gl_free_passes(flwk_gl *renderer);

#endif
