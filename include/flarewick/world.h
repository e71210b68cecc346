/* A world plays instances of effects. One thread at a time may use it.
 *
 * A frame is a function of time: seeking to a moment gives the same picture as playing to it at
 * any frame rate. An effect's own space is right-handed with +Y up, in metres. The world's is the
 * host's. Matrices are column-major. */
#ifndef FLAREWICK_WORLD_H
#define FLAREWICK_WORLD_H

#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FLWK_MAX_SECONDS 1e9

/* The most births, in one emitter of one instance, within its longest possible life. The call that
 * meets this limit gives FLWK_ERROR_LIMIT, and the emitter stays empty until a seek or a change of
 * params lets it play. */
#define FLWK_MAX_PARTICLES (1 << 24)

typedef struct flwk_world flwk_world;

/* Zero is no instance. Calls with a handle that has outlived its instance give FLWK_ERROR_STALE. */
typedef struct flwk_instance {
    uint32_t slot, generation;
} flwk_instance;

/* The host's axes, and where each puts an effect's point (x, y, z). */
typedef enum flwk_axes {
    FLWK_Y_UP,             /* (x, y, z) */
    FLWK_Y_UP_LEFT_HANDED, /* (x, y, -z) */
    FLWK_Z_UP,             /* (x, -z, y) */
    FLWK_Z_UP_LEFT_HANDED, /* (x, z, y) */
    FLWK_Y_DOWN            /* (x, -y, z), for 2D */
} flwk_axes;

typedef struct flwk_world_desc {
    flwk_allocator allocator;
    flwk_logger logger;
    flwk_jobs jobs; /* for many instances, and to step or sort a large emitter */
    flwk_axes axes;

    /* Roughly the most live particles; 0 for no limit. Past it, every emitter leaves out the same
     * share of its births, and frames then depend on what else is playing. */
    size_t particle_budget;

    /* By default an instance that the camera cannot see is not drawn, and bears no particles until
     * it is seen again, unless the host is steering its births. The pictures are the same. */
    bool never_culls;
} flwk_world_desc;

flwk_world_desc flwk_world_defaults(void);
flwk_result flwk_world_create(const flwk_world_desc *desc, flwk_world **world);

/* Removes its instances too. NULL is fine. */
void flwk_world_destroy(flwk_world *world);

/* Says why the last failed call on this world failed. Valid until the next call. */
const char *flwk_world_error(const flwk_world *world);

/* Moves every instance on by `seconds` (>= 0) times its speed. The cost follows births, and live
 * particles only where they are stepped or are parents, and a steady frame allocates nothing. */
flwk_result flwk_world_advance(flwk_world *world, double seconds);

/* The most markers in one advance. Past it the rest are dropped, with FLWK_ERROR_LIMIT. */
#define FLWK_MAX_EVENTS (1 << 20)

typedef enum flwk_event_kind {
    FLWK_EVENT_MARKER,  /* time has reached a `marker` */
    FLWK_EVENT_FINISHED /* its last block and its last particle have ended */
} flwk_event_kind;

/* Its strings live as long as the effect. */
typedef struct flwk_event {
    flwk_event_kind kind;
    flwk_instance instance;
    const char *name; /* of the marker */
    const char *play; /* the plays that lead to its file, with dots between; "" for the main file */
    double time;      /* the instance's, unscaled */
    double seconds_ago; /* before the end of the advance */
} flwk_event;

/* What happened in the last advance, oldest first; valid until the next. Each thing happens exactly
 * once, however long the steps are. A seek passes no marker, and one at the very time of a spawn or
 * a seek comes with the next advance. */
const flwk_event *flwk_world_events(const flwk_world *world, size_t *count);

/* ---- Instances ---- */

typedef struct flwk_spawn_desc {
    const flwk_effect *effect; /* must outlive the instance */
    uint64_t seed;             /* chooses the variation */
    double time;               /* seconds into the effect, which no `time_scale` slows */
    double speed;              /* 1 by default; 0 is paused */
    bool prewarm;        /* counts a loop's earlier cycles as played, whatever its file says */
    float transform[16]; /* affine, in the host's axes */
    bool removes_itself; /* when it finishes, after its event */
} flwk_spawn_desc;

flwk_spawn_desc flwk_spawn_defaults(const flwk_effect *effect);
flwk_result flwk_world_spawn(flwk_world *world, const flwk_spawn_desc *desc,
                             flwk_instance *instance);
flwk_result flwk_instance_remove(flwk_world *world, flwk_instance instance);

/* Makes every instance of `old` one of `fresh`, as a seek would, with its handle, time, seed,
 * transform, and the params that the host has set. On failure nothing changes. `old` may then be
 * destroyed. */
flwk_result flwk_world_reload(flwk_world *world, const flwk_effect *old, const flwk_effect *fresh);

/* Jumps to a time from 0 to FLWK_MAX_SECONDS, at the cost of the particles alive then. It forgets
 * emits, a stop and how params have changed, and takes their present values as constant. A stepped
 * emitter whose particles times their steps of 1/60 s come to over 2^31 is past a limit, which the
 * call that next needs them reports. */
flwk_result flwk_instance_seek(flwk_world *world, flwk_instance instance, double time);

flwk_result flwk_instance_set_speed(flwk_world *world, flwk_instance instance, double speed);

/* Holds its time, and keeps its speed for later. */
flwk_result flwk_instance_pause(flwk_world *world, flwk_instance instance, bool paused);

typedef enum flwk_stop {
    FLWK_STOP_SOFTLY, /* emission ends, objects and layers vanish, and particles live out their
                         lives */
    FLWK_STOP_AT_ONCE
} flwk_stop;

/* It then finishes, with its event, even if it is a loop. */
flwk_result flwk_instance_stop(flwk_world *world, flwk_instance instance, flwk_stop how);

/* Bears `count` more particles now, even after the end, from an emitter of the main file that has
 * no parent. Each emit draws fresh random numbers. `index` counts from 0, and wraps past the most
 * that the emitter bears by itself, if it bears any. */
flwk_result flwk_instance_emit(flwk_world *world, flwk_instance instance, int block, int count);

/* Births in the next advance see it move from the old transform to the new, so a fast emitter
 * leaves an even line. A teleport leaves nothing between. */
flwk_result flwk_instance_set_transform(flwk_world *world, flwk_instance instance,
                                        const float transform[16]);
flwk_result flwk_instance_teleport(flwk_world *world, flwk_instance instance,
                                   const float transform[16]);

/* `value` holds the param's `size` finite numbers, which are clamped to its range. Births in the
 * next advance see it move from the old value to the new. Before the first advance since a spawn
 * or a seek, it counts as having always been so. */
flwk_result flwk_instance_set_param(flwk_world *world, flwk_instance instance, int param,
                                    const double *value);

typedef struct flwk_instance_status {
    double time;
    bool finished; /* its last block and its last particle have ended */
} flwk_instance_status;

flwk_result flwk_instance_get_status(flwk_world *world, flwk_instance instance,
                                     flwk_instance_status *status);

/* How long a bake of the whole instance is, with its seed and present params: one period of a
 * loop, INFINITY for another endless effect, else until both its duration and its last particle
 * have ended. It acts as a seek to the present time. */
flwk_result flwk_instance_length(flwk_world *world, flwk_instance instance, double *seconds);

/* In the world. Where there is nothing, `low` is above `high`. */
typedef struct flwk_bounds {
    float low[3], high[3];
} flwk_bounds;

/* A box, often a roomy one, around all that the instance can draw at any time, as it is now placed
 * and with the params that it has had. Layers are left out. A block whose formulas have no such
 * bound, such as one that flies on for ever, counts by where it or its particles are at present. */
flwk_result flwk_instance_bounds(flwk_world *world, flwk_instance instance, flwk_bounds *bounds);

typedef struct flwk_particle {
    uint64_t index;
    float age;         /* seconds */
    float position[3]; /* in the main file's space (or the world's with +Y up, for `space = world`),
                          before `facing` turns it */
} flwk_particle;

/* Sets *live to the number of a block's live particles, and writes the oldest `capacity` of them,
 * oldest first; where its file is played several times at once, one time after another. `particles`
 * may be NULL where `capacity` is 0. A block that is no emitter has none. */
flwk_result flwk_instance_particles(flwk_world *world, flwk_instance instance, int block,
                                    flwk_particle *particles, size_t capacity, size_t *live);

/* ---- Drawing ---- */

typedef struct flwk_camera {
    float view[16];       /* from the world to the camera, which may look along -Z or +Z */
    float projection[16]; /* to OpenGL's clip space */
    int width, height;    /* of the viewport, in pixels */
} flwk_camera;

/* A flat view of the world from `left` to `right` and from `top` to `bottom`, deep enough for any
 * effect that fits it. For FLWK_Y_DOWN, `top` is the smaller. */
flwk_camera flwk_camera_2d(float left, float top, float right, float bottom, int width, int height);

/* The camera that the instance's file describes at its present time, for previews and bakes. */
flwk_result flwk_instance_camera(flwk_world *world, flwk_instance instance, int width, int height,
                                 flwk_camera *camera);

/* What that camera looks at, in the effect's space, for a preview to orbit. */
flwk_result flwk_instance_camera_target(flwk_world *world, flwk_instance instance,
                                        double target[3]);

/* Everything to draw in one view, in order, with no graphics API in it. */
typedef struct flwk_draw_list flwk_draw_list;

/* The world owns the list, which is valid until the next call on the world. */
flwk_result flwk_world_draw_list(flwk_world *world, const flwk_camera *camera,
                                 flwk_draw_list **list);

typedef struct flwk_draw_stats {
    size_t draws;        /* runs of one block */
    size_t items;        /* particles and copies sent to the vertex shader */
    size_t upload_bytes; /* what a renderer that drew the last list must upload for this one */
    size_t instances;    /* that were not culled */
} flwk_draw_stats;

flwk_draw_stats flwk_draw_list_stats(const flwk_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
