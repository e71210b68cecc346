/* What a world hands to a renderer. shader.h says how shaders read it. */
#ifndef FLWK_WORLD_DRAW_LIST_H
#define FLWK_WORLD_DRAW_LIST_H

#include "effect/effect.h"
#include "world/store.h"

/* A particle or a copy: the addresses of its birth record and of its row of frame values. */
typedef struct flwk_item {
    int32_t record, row;
} flwk_item;

enum { FLWK_LISTED = -1 };

/* The part of the screen that a draw may touch, in a coarse grid. */
enum { FLWK_SCREEN_CELLS = 32 };

typedef struct flwk_cells {
    uint8_t first[2], last[2];
} flwk_cells;

#define FLWK_ALL_CELLS ((flwk_cells){{0, 0}, {FLWK_SCREEN_CELLS - 1, FLWK_SCREEN_CELLS - 1}})

/* `count` items of one block: consecutive records from `first`, which share `row`; or, where `row`
 * is FLWK_LISTED, the list's own items from `first`. */
typedef struct flwk_draw {
    const flwk_block *block;
    int32_t first, row, count;
    flwk_cells cells;
    /* No item is wider on screen, in pixels, before it is displaced. It is worked out for crowds of
     * particles only, and is infinite elsewhere. */
    float widest;
    flwk_ticks time; /* of its file, where the block reads a backdrop; otherwise 0 */
} flwk_draw;

struct flwk_draw_list {
    FLWK_ARRAY(flwk_draw) draws;
    FLWK_ARRAY(flwk_item) items;
    FLWK_ARRAY(flwk_texel) rows;
    flwk_store *births;
    size_t instances;
    float resolution[2]; /* of the camera */
    bool is_oblique;     /* clip z or w changes along the camera's right or up */
};

#endif
