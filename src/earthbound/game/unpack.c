#include "earthbound/game/unpack.h"

#include <stdbool.h>

typedef enum operation {
    LITERAL,
    REPEAT_BYTE,
    REPEAT_PAIR,
    COUNT_UP,
    COPY,
    COPY_MIRRORED,
    COPY_BACKWARD,
    LONG_FORM, /* the real operation follows; there, this one is another COPY */
    END_MARK = 0xFF
} operation;

static uint8_t mirror_bits(uint8_t byte) {
    uint8_t mirrored = 0;
    for (int bit = 0; bit < 8; bit++) {
        mirrored |= (byte >> bit & 1) << (7 - bit);
    }
    return mirrored;
}

/* Byte by byte, since a copy may read what it has just written. */
static bool copy(operation kind, size_t from, size_t count, flwk_unpacked *out) {
    if (from >= out->size || (kind == COPY_BACKWARD && count > from + 1)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t byte = out->bytes[kind == COPY_BACKWARD ? from - i : from + i];
        out->bytes[out->size++] = kind == COPY_MIRRORED ? mirror_bits(byte) : byte;
    }
    return true;
}

const char *flwk_unpack(const uint8_t *packed, size_t size, flwk_unpacked *out) {
    out->size = 0;
    size_t at = 0;
    while (at + 1 < size && packed[at] != END_MARK) {
        uint8_t head = packed[at++];
        operation kind = head >> 5;
        size_t count = (head & 31U) + 1;
        if (kind == LONG_FORM) {
            kind = head >> 2 & 7;
            count = ((head & 3U) << 8 | packed[at++]) + 1;
        }
        size_t taken = kind == LITERAL ? count : kind == REPEAT_BYTE || kind == COUNT_UP ? 1 : 2;
        size_t made = kind == REPEAT_PAIR ? 2 * count : count;
        const uint8_t *operand = packed + at;
        at += taken;
        if (at > size) {
            break;
        }
        if (made > sizeof out->bytes - out->size) {
            return "unpacks to more than 64 KiB";
        }
        if (kind < COPY) {
            for (size_t i = 0; i < made; i++) {
                out->bytes[out->size++] =
                    (uint8_t)(operand[i % taken] + (kind == COUNT_UP ? i : 0));
            }
        } else if (!copy(kind, (size_t)operand[0] << 8 | operand[1], count, out)) {
            return "copies from outside what it has unpacked";
        }
    }
    return at < size && packed[at] == END_MARK ? NULL : "runs past the end of the ROM";
}
