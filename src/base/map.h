/* A table in an arena, from 64-bit hashes to pointers. */
#ifndef FLWK_BASE_MAP_H
#define FLWK_BASE_MAP_H

#include "base/arena.h"

/* All zero is an empty one. The hash is the key: two keys with one hash are taken as one. */
typedef struct flwk_map {
    struct flwk_map_entry *entries;
    size_t count, capacity;
} flwk_map;

/* NULL where there is none. */
void *flwk_map_get(const flwk_map *map, uint64_t hash);

/* `value` is not NULL. */
void flwk_map_put(flwk_arena *arena, flwk_map *map, uint64_t hash, const void *value);

/* For a map that serves as a set: adds a key, and says whether it was missing. */
bool flwk_map_add(flwk_arena *arena, flwk_map *set, uint64_t hash);

#endif
