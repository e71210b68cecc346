#include "base/map.h"

struct flwk_map_entry {
    uint64_t hash;
    const void *value;
};

static struct flwk_map_entry *find(const flwk_map *map, uint64_t hash) {
    size_t at = (size_t)hash & (map->capacity - 1);
    while (map->entries[at].value && map->entries[at].hash != hash) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

void *flwk_map_get(const flwk_map *map, uint64_t hash) {
    return map->capacity ? (void *)find(map, hash)->value : NULL;
}

void flwk_map_put(flwk_arena *arena, flwk_map *map, uint64_t hash, const void *value) {
    if (2 * map->count >= map->capacity) {
        flwk_map old = *map;
        size_t capacity = old.capacity ? 4 * old.capacity : 32;
        map->entries = FLWK_NEW_ARRAY(arena, struct flwk_map_entry, capacity);
        map->capacity = capacity;
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.entries[i].value) {
                *find(map, old.entries[i].hash) = old.entries[i];
            }
        }
    }
    struct flwk_map_entry *entry = find(map, hash);
    map->count += !entry->value;
    *entry = (struct flwk_map_entry){hash, value};
}

bool flwk_map_add(flwk_arena *arena, flwk_map *set, uint64_t hash) {
    bool is_new = !flwk_map_get(set, hash);
    flwk_map_put(arena, set, hash, set);
    return is_new;
}
