#include "cartridge.h"

enum { LONGEST = 1024, SHORTEST = 4 };

typedef struct command {
    int operation;
    size_t from, length;
} command;

static uint8_t mirrored(uint8_t byte) {
    return (uint8_t)((byte * 0x0202020202ULL & 0x010884422010ULL) % 1023);
}

/* What the operation would put at `at + i`, or -1. */
static int foretell(const uint8_t *plain, size_t at, command with, size_t i) {
    switch (with.operation) {
    case 1: return plain[at];
    case 2: return plain[at + i % 2];
    case 3: return (uint8_t)(plain[at] + i);
    case 5: return mirrored(plain[with.from + i]);
    case 6: return i <= with.from ? plain[with.from - i] : -1;
    default: return plain[with.from + i];
    }
}

static command longest_command(const uint8_t *plain, size_t size, size_t at) {
    command best = {0};
    for (int operation = 1; operation <= 6; operation++) {
        for (size_t from = 0; from < (operation < 4 ? 1 : at); from++) {
            command next = {operation, from, 0};
            while (at + next.length < size && next.length < LONGEST &&
                   plain[at + next.length] == foretell(plain, at, next, next.length)) {
                next.length++;
            }
            next.length -= operation == 2 ? next.length % 2 : 0;
            best = next.length > best.length ? next : best;
        }
    }
    /* Operation 7 is a second spelling of 4. */
    best.operation += best.operation == 4 && at % 4 >= 2 ? 3 : 0;
    return best;
}

static uint8_t *put_command(uint8_t *out, command what, const uint8_t *plain, unsigned *used) {
    size_t count = (what.operation == 2 ? what.length / 2 : what.length) - 1;
    *used |= 1U << what.operation;
    if (count < 32 && what.operation != 7) {
        *out++ = (uint8_t)(what.operation << 5 | count);
    } else {
        *out++ = (uint8_t)(0xE0 | what.operation << 2 | count >> 8);
        *out++ = (uint8_t)count;
    }
    if (what.operation >= 4) {
        return mempcpy(out, (uint8_t[]){(uint8_t)(what.from >> 8), (uint8_t)what.from}, 2);
    }
    return mempcpy(out, plain, what.operation == 0 ? what.length : what.operation == 2 ? 2 : 1);
}

size_t pack(const uint8_t *plain, size_t size, uint8_t *packed, unsigned *used) {
    uint8_t *out = packed;
    for (size_t at = 0; at < size;) {
        command literal = {0}, next = {0};
        while (at + literal.length < size && literal.length < LONGEST &&
               (next = longest_command(plain, size, at + literal.length)).length < SHORTEST) {
            literal.length++;
        }
        /* With its longest counts, operation 7 would spell the end mark. */
        next.operation = next.operation == 7 && next.length > 768 ? 4 : next.operation;
        next = literal.length > 0 ? literal : next;
        out = put_command(out, next, plain + at, used);
        at += next.length;
    }
    *out++ = 0xFF;
    return (size_t)(out - packed);
}
