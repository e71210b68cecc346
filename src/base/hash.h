/* Hashes that are the same on every machine: users' randomness depends on them. */
#ifndef FLWK_BASE_HASH_H
#define FLWK_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* `hash` is spread before `value` joins it, so that either may be a small number. */
static inline uint64_t flwk_hash_add(uint64_t hash, uint64_t value) {
    hash = (hash * 0xa0761d6478bd642fu + value) * 0x9e3779b97f4a7c15u + 0x632be59bd9b4e019u;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93u;
    return hash ^ hash >> 29;
}

/* A key for a map. Unlike the others, it differs from run to run. */
static inline uint64_t flwk_hash_pointer(const void *pointer) {
    return flwk_hash_add(0, (uintptr_t)pointer);
}

uint64_t flwk_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t flwk_hash_string(uint64_t hash, const char *string);

/* Another hash than flwk_hash_bytes, and faster on kilobytes. */
uint64_t flwk_hash_bulk(uint64_t hash, const void *bytes, size_t size);

#endif
