#include "base/hash.h"

#include <string.h>

uint64_t flwk_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const char *next = bytes;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = flwk_hash_add(hash, word);
    }
    word = (uint64_t)size << 56;
    memcpy(&word, next, size);
    return flwk_hash_add(hash, word);
}

uint64_t flwk_hash_string(uint64_t hash, const char *string) {
    return flwk_hash_bytes(hash, string, strlen(string));
}
