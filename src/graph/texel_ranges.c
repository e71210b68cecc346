#include "graph/texel_ranges.h"

#include "base/hash.h"

/* Each level's tiles are four times as wide as the last's, and level 0 is the texels. */
enum { LEVEL_BITS = 2, LEVELS = 8, MOST_TILES_ACROSS = 6 };

typedef struct tile {
    float low[4], high[4];
} tile;

typedef struct pyramid {
    const flwk_texture *texture;
    tile *levels[LEVELS];
} pyramid;

typedef struct span {
    int first, last;
} span;

static int tiles_along(int side, int level) {
    return ((side - 1) >> LEVEL_BITS * level) + 1;
}

static void take_in(tile *t, const float low[4], const float high[4]) {
    for (int i = 0; i < 4; i++) {
        t->low[i] = low[i] < t->low[i] ? low[i] : t->low[i];
        t->high[i] = high[i] > t->high[i] ? high[i] : t->high[i];
    }
}

static tile merge(const pyramid *p, int level, span across, span down) {
    size_t width = (size_t)tiles_along(p->texture->width, level);
    size_t count = (size_t)across.last - (size_t)across.first + 1;
    tile all = {{INFINITY, INFINITY, INFINITY, INFINITY},
                {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
    for (int y = down.first; y <= down.last; y++) {
        size_t first = (size_t)y * width + (size_t)across.first;
        float texels[4 * MOST_TILES_ACROSS] = {0};
        if (level == 0) {
            flwk_read_texels(p->texture, first, count, texels);
        }
        for (size_t i = 0; i < count; i++) {
            const tile *t = level ? &p->levels[level][first + i] : NULL;
            take_in(&all, t ? t->low : &texels[4 * i], t ? t->high : &texels[4 * i]);
        }
    }
    return all;
}

static span parts_of(int place, int count) {
    int end = (place + 1) << LEVEL_BITS;
    return (span){place << LEVEL_BITS, (end < count ? end : count) - 1};
}

static void build(flwk_arena *arena, pyramid *p, int level) {
    if (level == 0 || p->levels[level]) {
        return;
    }
    build(arena, p, level - 1);
    const flwk_texture *t = p->texture;
    int columns = tiles_along(t->width, level), rows = tiles_along(t->height, level);
    tile *next = p->levels[level] = FLWK_NEW_ARRAY(arena, tile, columns * rows);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            *next++ = merge(p, level - 1, parts_of(x, tiles_along(t->width, level - 1)),
                            parts_of(y, tiles_along(t->height, level - 1)));
        }
    }
}

static bool is_wide(span s) {
    return s.last - s.first >= MOST_TILES_ACROSS;
}

static tile search(flwk_arena *arena, pyramid *p, span across, span down) {
    int level = 0;
    for (; is_wide(across) || is_wide(down); level++) {
        across = (span){across.first >> LEVEL_BITS, across.last >> LEVEL_BITS};
        down = (span){down.first >> LEVEL_BITS, down.last >> LEVEL_BITS};
    }
    build(arena, p, level);
    return merge(p, level, across, down);
}

/* Gives how many spans there are: two where the places cross a repeating texture's seam. */
static int wrap_places(flwk_range places, int side, flwk_wrap wrap, span spans[2]) {
    double first = floor(places.low), last = floor(places.high), end = side - 1;
    if (wrap == FLWK_WRAP_CLAMP || (first >= 0 && last <= end)) {
        spans[0] = (span){(int)fmin(fmax(first, 0), end), (int)fmax(fmin(last, end), 0)};
        return 1;
    }
    if (wrap == FLWK_WRAP_MIRROR || !(last - first < end && fabs(first) < 1e9)) {
        spans[0] = (span){0, side - 1};
        return 1;
    }
    double laps = floor(first / side) * side;
    spans[0] = (span){(int)(first - laps), (int)fmin(last - laps, end)};
    spans[1] = (span){0, (int)(last - laps) - side};
    return spans[1].last >= 0 ? 2 : 1;
}

flwk_range flwk_range_of_texels(flwk_texel_ranges *known, const flwk_texture *texture, int channel,
                                const flwk_range places[2], flwk_wrap wrap) {
    pyramid *p = flwk_map_get(&known->pyramids, flwk_hash_pointer(texture));
    if (!p) {
        p = flwk_arena_copy(known->arena, &(pyramid){.texture = texture}, sizeof *p);
        flwk_map_put(known->arena, &known->pyramids, flwk_hash_pointer(texture), p);
    }
    span across[2], down[2];
    int columns = wrap_places(places[0], texture->width, wrap, across),
        rows = wrap_places(places[1], texture->height, wrap, down);
    flwk_range range = {INFINITY, -INFINITY};
    for (int i = 0; i < columns * rows; i++) {
        tile found = search(known->arena, p, across[i % columns], down[i / columns]);
        range = flwk_range_around(range, (flwk_range){found.low[channel], found.high[channel]});
    }
    return range;
}
