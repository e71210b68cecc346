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
    for (size_t i = 0; i < size; i++) {
        word |= (uint64_t)(uint8_t)next[i] << 8 * i;
    }
    return flwk_hash_add(hash, word);
}

uint64_t flwk_hash_string(uint64_t hash, const char *string) {
    for (;; string += sizeof(uint64_t)) {
        uint64_t word = 0, size = 0;
        for (; size < sizeof word && string[size]; size++) {
            word |= (uint64_t)(uint8_t)string[size] << 8 * size;
        }
        if (size < sizeof word) {
            return flwk_hash_add(hash, word | size << 56);
        }
        hash = flwk_hash_add(hash, word);
    }
}

uint64_t flwk_hash_bulk(uint64_t hash, const void *bytes, size_t size) {
    /* Each step waits for the last one's multiplications, so several chains run side by side. */
    uint64_t chains[4] = {0}, words[4];
    const char *next = bytes;
    for (; size >= sizeof words; size -= sizeof words, next += sizeof words) {
        memcpy(words, next, sizeof words);
        chains[0] = flwk_hash_add(chains[0], words[0]);
        chains[1] = flwk_hash_add(chains[1], words[1]);
        chains[2] = flwk_hash_add(chains[2], words[2]);
        chains[3] = flwk_hash_add(chains[3], words[3]);
    }
    return flwk_hash_bytes(flwk_hash_bytes(hash, chains, sizeof chains), next, size);
}
