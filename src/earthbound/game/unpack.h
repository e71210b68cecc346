/* The game's compression. */
#ifndef FLWK_EARTHBOUND_GAME_UNPACK_H
#define FLWK_EARTHBOUND_GAME_UNPACK_H

#include <stddef.h>
#include <stdint.h>

/* A copy's offset has 16 bits, so no stream gives more than this. */
typedef struct flwk_unpacked {
    size_t size;
    uint8_t bytes[1 << 16];
} flwk_unpacked;

/* Reads the stream that starts `packed`. Gives NULL, or what is wrong: "runs past ...". */
const char *flwk_unpack(const uint8_t *packed, size_t size, flwk_unpacked *out);

#endif
