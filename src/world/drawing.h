/* The way from instances to a draw list: views, bounds, parts and batches. */
#ifndef FLWK_WORLD_DRAWING_H
#define FLWK_WORLD_DRAWING_H

#include "world/draw_list.h"
#include "world/jobs.h"
#include "world/moments.h"

/* A particle of a ribbon. */
typedef struct flwk_knot {
    const flwk_life *life;
    float position[3];
    int32_t record;
} flwk_knot;

/* Where an emitter's records lie. Those that do not fit before its ring's end are at its start. */
typedef struct flwk_held_records {
    uint32_t ring, ring_texels;
    uint32_t first, count, before_wrap;
} flwk_held_records;

/* A block of an instance, or one copy of it, on its way into the draw list. It holds all that
 * drawing needs, as the instance may be in another core's cache. */
typedef struct flwk_part {
    const flwk_block *block;
    const flwk_run *run;
    uint32_t place; /* the actor's, in `shown` */
    int32_t copy, row;
    float depth, widest;
    flwk_held_records records;
} flwk_part;

typedef struct flwk_shown {
    flwk_actor *actor;
    flwk_cells cells;
    float depth;
    uint32_t place;                /* the actor's, in the order of spawning */
    uint32_t first_part, end_part; /* in `parts`, which has gaps */
    uint32_t rows;                 /* how many texels they take, and then where those start */
} flwk_shown;

/* A depth entry holds a particle's record, or with this bit a whole part's place in `parts`. */
#define FLWK_WHOLE_PART 0x80000000u

/* Some of a part's particles, or the whole of a part that is not sorted by depth, and their room
 * among the depth entries. */
typedef struct flwk_stretch {
    const flwk_part *part;
    size_t first, count; /* from its ring's oldest */
    size_t first_entry;
    size_t alive;
    bool is_measured;
} flwk_stretch;

/* Parts that are sorted by depth among themselves. */
typedef struct flwk_group {
    size_t member_count;
    size_t first_stretch, end_stretch;
    size_t first_entry, room; /* spare entries for the sort follow */
    const flwk_sort_entry *sorted;
    size_t count;
} flwk_group;

/* Draws of one block that can go together. */
typedef struct flwk_batch {
    const flwk_draw *draw;
    uint32_t previous; /* with the same hash */
} flwk_batch;

/* views.c */
enum { FLWK_VIEW_SIDES = 5, FLWK_SIDE_PAIRS = (FLWK_VIEW_SIDES + 1) / 2 };

/* One term of the equations of two planes, split by its sign. */
typedef struct flwk_terms {
    flwk_two rising, falling;
} flwk_terms;

typedef struct flwk_lens {
    flwk_affine to_world; /* from the screen's right, its up, and the way out of it */
    flwk_terms sides[FLWK_SIDE_PAIRS][4]; /* of what it sees: four, and the near plane twice */
    double to_clip[4][4];                 /* from the world */
    flwk_two spread[5][4];                /* its rows and the depth plane, with each number twice */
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
void flwk_find_host_box(flwk_actor *actor);

static inline const flwk_box *flwk_host_box(flwk_actor *actor) {
    if (!actor->has_bounds || !actor->has_host_box) {
        flwk_find_host_box(actor);
    }
    return &actor->host_box;
}

/* Gives the box, then the margin around a particle's centre. False where the box is no use.
 * `present` is a run to take as it is now, or NULL for all runs and all time. */
bool flwk_bound_block(const flwk_actor *actor, const flwk_block *block, const flwk_run *present,
                      flwk_box boxes[2]);

/* culling.c */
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
bool flwk_draw_whole(flwk_world *world, const flwk_part *part);

/* groups.c */
bool flwk_draw_group(flwk_world *world, const flwk_group *g, const flwk_sort_entry *members);

/* ribbons.c */
bool flwk_draw_ribbons(flwk_world *world, const flwk_part *part);

/* parts.c: fills `shown`, and adds a part for each block that has something to draw. */
bool flwk_add_parts(flwk_world *world, const flwk_lens *lens);

/* rows.c: works out the row of frame values and the depth of every part, or of one. */
void flwk_fill_rows(flwk_world *world, const flwk_lens *lens);
void flwk_fill_row(flwk_world *world, flwk_part *part, const flwk_view *view);

/* part_order.c: the places in `parts` of those that are visible, in drawing order. NULL with no
 * memory. */
flwk_sort_entry *flwk_order_parts(flwk_world *world, size_t *count);

/* depths.c: fills `groups`, each from back to front. In `order`, the key of a group's first member
 * becomes its number plus one, and that of a part in no group 0. */
bool flwk_sort_groups(flwk_world *world, flwk_sort_entry *order, size_t count);

#endif
