/* Characters of source text, read the same way under any locale of the host's. */
#ifndef FLWK_BASE_UNICODE_H
#define FLWK_BASE_UNICODE_H

#include "base/memory.h"

#define FLWK_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Stands for one byte that is not UTF-8. */
enum { FLWK_NOT_UTF8 = 0x110000 };

typedef struct flwk_character {
    uint32_t code, size;
} flwk_character;

/* The first character of `size` bytes, which must be at least 1. */
flwk_character flwk_character_at(const char *bytes, size_t size);

/* Both ends belong to the range. */
typedef struct flwk_code_range {
    uint32_t first, last;
} flwk_code_range;

bool flwk_code_in(uint32_t code, const flwk_code_range *ranges, size_t count);

/* False for what would move a terminal's cursor or reorder its text, and for FLWK_NOT_UTF8. */
bool flwk_is_printable(uint32_t code);

/* 3 if the text starts with a byte order mark, else 0. */
uint32_t flwk_byte_order_mark_size(const char *bytes, size_t size);

static inline bool flwk_is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

/* Counts LF, CRLF and a lone CR as one each. */
int flwk_count_line_ends(const char *bytes, size_t size);

#endif
