/* Gathers the draws of many instances into few. A draw may move ahead of another where the two
 * cover different parts of the screen, or where both only add light, since then the picture is the
 * same. */
#include "world/world.h"

/* Fewer draws than this cost less than gathering them. */
enum { FEW_DRAWS = 24, KINDS = 256, LONGEST_SEARCH = 16 };

/* The last batch of some kind in each cell of the screen. Batches count from 1. */
typedef struct grid {
    int32_t cells[FLWK_SCREEN_CELLS][FLWK_SCREEN_CELLS];
    int32_t floor, top; /* which every cell counts as reaching, and none passes */

    /* An instance's draws share their cells, so those are read and painted once for them all. */
    flwk_cells area;
    int32_t found, unpainted; /* there; 0 for not yet */
} grid;

typedef struct canvas {
    grid drawn, covered;    /* by any batch, and by one that does more than add */
    uint32_t newest[KINDS]; /* by a hash of the block */
} canvas;

static int32_t later(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static bool are_same(flwk_cells a, flwk_cells b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static void move_to(grid *g, flwk_cells area) {
    if (are_same(area, g->area)) {
        return;
    }
    const flwk_cells old = g->area;
    const int32_t batch = g->unpainted;
    g->floor = are_same(old, FLWK_ALL_CELLS) ? later(g->floor, batch) : g->floor;
    for (int y = old.first[1]; batch > g->floor && y <= old.last[1]; y++) {
        for (int x = old.first[0]; x <= old.last[0]; x++) {
            g->cells[y][x] = later(g->cells[y][x], batch);
        }
    }
    g->area = area;
    g->found = g->unpainted = 0;
}

static int32_t last_in(grid *g, flwk_cells area) {
    move_to(g, area);
    if (g->found == 0) {
        int32_t last = are_same(area, FLWK_ALL_CELLS) ? g->top : later(g->floor, g->unpainted);
        for (int y = area.first[1]; last < g->top && y <= area.last[1]; y++) {
            for (int x = area.first[0]; x <= area.last[0]; x++) {
                last = later(last, g->cells[y][x]);
            }
        }
        g->found = later(last, 1);
    }
    return later(g->found, g->unpainted);
}

static void paint(grid *g, flwk_cells area, int32_t batch) {
    move_to(g, area);
    g->unpainted = later(g->unpainted, batch);
    g->top = later(g->top, batch);
}

/* The earliest batch like this draw, from `earliest` on; a new one if there is none. */
static uint32_t batch_for(flwk_world *world, canvas *c, const flwk_draw *draw, uint32_t earliest) {
    uint32_t *newest =
                 &c->newest[(draw->block->effect->identity + (uint64_t)draw->block->index) % KINDS],
             found = 0, batch = *newest;
    for (int step = 0; batch >= earliest && step < LONGEST_SEARCH; step++) {
        const flwk_batch *b = &world->batches.items[batch - 1];
        found = b->draw->block == draw->block && b->draw->time == draw->time ? batch : found;
        batch = b->previous;
    }
    if (!found) {
        world->batches.items[world->batches.count++] = (flwk_batch){draw, *newest};
        found = *newest = (uint32_t)world->batches.count;
    }
    return found;
}

static void choose_batches(flwk_world *world, flwk_sort_entry *entries) {
    canvas c = {0};
    const flwk_draw *draws = world->list.draws.items;
    uint32_t pass_start = 1;
    world->batches.count = 0;
    for (size_t i = 0; i < world->list.draws.count; i++) {
        const flwk_block *block = draws[i].block;
        if (i > 0 && block->pass != draws[i - 1].block->pass) {
            pass_start = (uint32_t)world->batches.count + 1;
        }
        /* Haze reads the picture from anywhere. */
        bool reads_picture = block->scene_reads >> FLWK_SCENE_COLOR & 1,
             only_adds = block->shader.blend == FLWK_BLEND_ADD && !reads_picture;
        flwk_cells cells = reads_picture ? FLWK_ALL_CELLS : draws[i].cells;
        uint32_t last = (uint32_t)last_in(only_adds ? &c.covered : &c.drawn, cells),
                 batch = batch_for(world, &c, &draws[i], last > pass_start ? last : pass_start);
        paint(&c.drawn, cells, (int32_t)batch);
        if (!only_adds) {
            paint(&c.covered, cells, (int32_t)batch);
        }
        entries[i] = (flwk_sort_entry){batch, (uint32_t)i};
    }
}

bool flwk_gather_draws(flwk_world *world) {
    flwk_draw_list *list = &world->list, *spare = &world->spare_list;
    size_t count = list->draws.count;
    if (count <= FEW_DRAWS || world->shown.count < 2) {
        return true;
    }
    if (!FLWK_ROOM(world, world->batches, count) ||
        !FLWK_ROOM(world, world->depth_order, 2 * count) ||
        !FLWK_ROOM(world, spare->draws, count) ||
        !FLWK_ROOM(world, spare->items, list->items.count)) {
        return false;
    }
    choose_batches(world, world->depth_order.items);
    const flwk_sort_entry *order =
        flwk_sort(world->depth_order.items, world->depth_order.items + count, count);
    spare->draws.count = spare->items.count = 0;
    for (size_t i = 0; i < count; i++) {
        flwk_draw draw = list->draws.items[order[i].value];
        if (draw.row == FLWK_LISTED) {
            memcpy(spare->items.items + spare->items.count, list->items.items + draw.first,
                   (size_t)draw.count * sizeof(flwk_item));
            draw.first = (int32_t)spare->items.count;
            spare->items.count += (size_t)draw.count;
        }
        if (i > 0 && order[i].key == order[i - 1].key && draw.row == FLWK_LISTED &&
            spare->draws.items[spare->draws.count - 1].row == FLWK_LISTED) {
            flwk_draw *last = &spare->draws.items[spare->draws.count - 1];
            last->count += draw.count;
            last->widest = fmaxf(last->widest, draw.widest);
        } else {
            spare->draws.items[spare->draws.count++] = draw;
        }
    }
    const flwk_draw_list old = *list;
    list->draws = spare->draws;
    list->items = spare->items;
    spare->draws = old.draws;
    spare->items = old.items;
    return true;
}
