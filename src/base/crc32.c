#include "base/crc32.h"

#include <string.h>

/* Eight bytes a step. The tables take a few microseconds to make, and so need not be global. */
uint32_t flwk_crc32(const void *bytes, size_t size) {
    uint32_t tables[8][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320u : 0);
        }
        tables[0][byte] = remainder;
    }
    for (int i = 1; i < 8; i++) {
        for (int byte = 0; byte < 256; byte++) {
            tables[i][byte] = tables[i - 1][byte] >> 8 ^ tables[0][tables[i - 1][byte] & 255];
        }
    }
    const uint8_t *next = bytes;
    uint32_t crc = UINT32_MAX;
    for (uint64_t word; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        word ^= crc;
        crc = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            crc ^= tables[7 - i][word >> 8 * i & 255];
        }
    }
    for (; size > 0; size--, next++) {
        crc = crc >> 8 ^ tables[0][(crc ^ *next) & 255];
    }
    return ~crc;
}
