/* The way from instances to a draw list: views, bounds, parts and batches. */
#ifndef FLWK_WORLD_DRAWING_H
#define FLWK_WORLD_DRAWING_H

#include "world/draw_list.h"
#include "world/moments.h"

/* A particle of a ribbon. */
typedef struct flwk_knot {
    const flwk_life *life;
    float position[3];
    int32_t record;
} flwk_knot;

/* A block of an instance, or one copy of it, on its way into the draw list. */
typedef struct flwk_part {
    const flwk_block *block;
    const flwk_run *run;
    uint32_t place; /* the actor's, in `shown` */
    int32_t row;
    float depth, widest;
} flwk_part;

typedef struct flwk_shown {
    flwk_actor *actor;
    flwk_cells cells;
    float depth;
    uint32_t rank; /* from far to near */
} flwk_shown;

/* Draws of one block that can go together. */
typedef struct flwk_batch {
    const flwk_draw *draw;
    uint32_t previous; /* with the same hash */
} flwk_batch;

/* views.c */
enum { FLWK_VIEW_SIDES = 5 };

typedef struct flwk_lens {
    flwk_affine to_world;             /* from the screen's right, its up, and the way out of it */
    double sides[FLWK_VIEW_SIDES][4]; /* of what it sees: four, and the near plane */
    double to_clip[4][4], depth_plane[4]; /* from the world */
    double perspective, handedness, resolution[2];
} flwk_lens;

bool flwk_set_transform(flwk_actor *actor, const float matrix[16]);
bool flwk_set_axes(flwk_world *world);
bool flwk_make_lens(const flwk_world *world, const flwk_camera *camera, flwk_lens *lens);
void flwk_make_view(const flwk_lens *lens, const flwk_actor *actor, flwk_view *view);
void flwk_make_world_view(const flwk_lens *lens, const flwk_world *world, flwk_view *view);

/* bounds.c */
void flwk_note_param(flwk_actor *actor, int param);
void flwk_note_transform(flwk_actor *actor);
bool flwk_may_be_seen(const flwk_lens *lens, flwk_actor *actor);
flwk_cells flwk_cells_of(const flwk_lens *lens, flwk_actor *actor);
float flwk_widest_particle(const flwk_lens *lens, const flwk_run *run, const flwk_block *block);

/* batches.c */
bool flwk_gather_draws(flwk_world *world);

/* file_camera.c */
void flwk_file_camera(flwk_world *world, const flwk_actor *actor, int width, int height,
                      flwk_camera *camera);

/* draw_list.c: room for more listed items of a part, in the last draw if that can take them. */
flwk_item *flwk_add_items(flwk_world *world, const flwk_part *part, size_t count);

/* ribbons.c */
bool flwk_draw_ribbons(flwk_world *world, const flwk_part *part);

/* parts.c: fills `shown`, and adds a part, with its row of frame values, for each block that has
 * something to draw. */
bool flwk_add_parts(flwk_world *world, const flwk_lens *lens);
bool flwk_add_rows(flwk_world *world, const flwk_block *block, flwk_part *parts,
                   const flwk_moment *moments, int count);

#endif
