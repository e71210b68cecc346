#include "base/unicode.h"

#include <string.h>

flwk_character flwk_character_at(const char *bytes, size_t size) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const flwk_character invalid = {FLWK_NOT_UTF8, 1};
    uint32_t lead = (uint8_t)bytes[0];
    if (lead < 0x80) {
        return (flwk_character){lead, 1};
    }
    uint32_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || length > size) {
        return invalid;
    }
    uint32_t code = lead & (0x7FU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if (((uint8_t)bytes[i] & 0xC0) != 0x80) {
            return invalid;
        }
        code = code << 6 | ((uint8_t)bytes[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < least[length] || code >= FLWK_NOT_UTF8 || is_surrogate) {
        return invalid;
    }
    return (flwk_character){code, length};
}

bool flwk_code_in(uint32_t code, const flwk_code_range *ranges, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (code >= ranges[i].first && code <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

bool flwk_is_printable(uint32_t code) {
    static const flwk_code_range controls[] = {
        {0, 0x1F}, {0x7F, 0x9F}, {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}};
    return code != FLWK_NOT_UTF8 && !flwk_code_in(code, controls, FLWK_COUNT(controls));
}

uint32_t flwk_byte_order_mark_size(const char *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, FLWK_BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
}

int flwk_count_line_ends(const char *bytes, size_t size) {
    int count = 0;
    for (size_t i = 0; i < size; i++) {
        bool ends_pair = bytes[i] == '\n' && i > 0 && bytes[i - 1] == '\r';
        count += flwk_is_line_end(bytes[i]) && !ends_pair;
    }
    return count;
}
