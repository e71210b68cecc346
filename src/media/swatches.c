/* Reads palette files, as a strip one pixel high. */
#include "base/unicode.h"
#include "media/decoder.h"
#include "media/paths.h"

#include <flarewick/effect.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct strip {
    uint8_t colors[FLWK_MAX_TEXTURE_SIDE][4];
    int count;
} strip;

static bool add_color(const flwk_decoding *job, strip *found, const uint8_t *rgb, int alpha) {
    if (found->count == FLWK_MAX_TEXTURE_SIDE) {
        return flwk_fail(job->failure, "the palette passes the limit of %d colours",
                         FLWK_MAX_TEXTURE_SIDE);
    }
    memcpy(found->colors[found->count++], (uint8_t[]){rgb[0], rgb[1], rgb[2], (uint8_t)alpha}, 4);
    return true;
}

static bool deliver(const flwk_decoding *job, const strip *found) {
    if (found->count == 0) {
        return flwk_fail(job->failure, "the palette has no colours");
    }
    uint8_t *pixels = flwk_borrow_pixels(job, (uint32_t)found->count, 1, 8);
    if (!pixels) {
        return false;
    }
    memcpy(pixels, found->colors, (size_t)found->count * 4);
    if (found->count > FLWK_MAX_COLORS) {
        return true;
    }
    uint8_t *indices = flwk_borrow_indices(job, found->colors, found->count);
    for (int i = 0; indices && i < found->count; i++) {
        indices[i] = (uint8_t)i;
    }
    return indices != NULL;
}

/* ---- Lines of text ---- */

typedef struct lines {
    const flwk_decoding *job;
    const char *at, *end; /* what is left of the present line */
    const char *next;
    int number;
} lines;

static lines lines_of(const flwk_decoding *job) {
    const char *text = (const char *)job->bytes;
    return (lines){job, .next = text + flwk_byte_order_mark_size(text, job->size)};
}

static void skip_spaces(lines *text) {
    text->at += strspn(text->at, " \t");
}

/* Goes to the next line that is neither blank nor, where `comment` is not 0, a comment. */
static bool next_line(lines *text, char comment) {
    const char *file_end = (const char *)text->job->bytes + text->job->size;
    while (text->next < file_end) {
        text->at = text->end = text->next;
        while (text->end < file_end && !flwk_is_line_end(*text->end)) {
            text->end++;
        }
        text->next = text->end + (text->end < file_end) + (strncmp(text->end, "\r\n", 2) == 0);
        text->number++;
        skip_spaces(text);
        if (text->at < text->end && !(comment && *text->at == comment)) {
            return true;
        }
    }
    return false;
}

static bool take_words(lines *text, const char *words) {
    if (strncmp(text->at, words, strlen(words)) != 0) {
        return false;
    }
    text->at += strlen(words);
    skip_spaces(text);
    return true;
}

static bool take_number(lines *text, long highest, long *number) {
    char *end;
    if (!isdigit((unsigned char)*text->at)) {
        return false;
    }
    *number = strtol(text->at, &end, 10);
    text->at = end;
    skip_spaces(text);
    return *number <= highest && (end == text->end || text->at > end);
}

static bool take_bytes(lines *text, int count, uint8_t *bytes) {
    for (int i = 0; i < count; i++) {
        long number;
        if (!take_number(text, 255, &number)) {
            return false;
        }
        bytes[i] = (uint8_t)number;
    }
    return true;
}

static bool fail_line(const lines *text, const char *expected) {
    if (memchr(text->job->bytes, 0, text->job->size)) {
        return flwk_fail(text->job->failure, "it is not UTF-8 text, as such a palette must be");
    }
    return flwk_fail(text->job->failure, "line %d: expected %s", text->number, expected);
}

/* ---- The text formats ---- */

#define THREE_BYTES "red, green and blue, each a whole number from 0 to 255, with spaces between"

static bool decode_gpl(const flwk_decoding *job) {
    lines text = lines_of(job);
    if (!next_line(&text, '#') || !take_words(&text, "GIMP Palette")) {
        return fail_line(&text, "'GIMP Palette'");
    }
    strip found = {0};
    bool has_alpha = false; /* Aseprite's addition */
    while (next_line(&text, '#')) {
        uint8_t color[4] = {0, 0, 0, 255};
        if (take_words(&text, "Channels:")) {
            has_alpha = take_words(&text, "RGBA");
        } else if (!take_words(&text, "Name:") && !take_words(&text, "Columns:")) {
            if (!take_bytes(&text, 3 + has_alpha, color)) {
                return fail_line(&text, has_alpha ? THREE_BYTES ", then alpha" : THREE_BYTES);
            }
            if (!add_color(job, &found, color, color[3])) {
                return false;
            }
        }
    }
    return deliver(job, &found);
}

static bool decode_hex(const flwk_decoding *job) {
    lines text = lines_of(job);
    strip found = {0};
    while (next_line(&text, ';')) {
        const char *digits = text.at + (*text.at == '#');
        size_t length = strspn(digits, "0123456789abcdefABCDEF");
        text.at = digits + length;
        skip_spaces(&text);
        if ((length != 6 && length != 8) || text.at != text.end) {
            return fail_line(&text, "one colour, as rrggbb or rrggbbaa");
        }
        unsigned long rgba = strtoul(digits, NULL, 16);
        rgba = length == 6 ? rgba << 8 | 255 : rgba;
        uint8_t rgb[3] = {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8)};
        if (!add_color(job, &found, rgb, (uint8_t)rgba)) {
            return false;
        }
    }
    return deliver(job, &found);
}

static bool decode_jasc(const flwk_decoding *job) {
    lines text = lines_of(job);
    long count;
    if (!next_line(&text, '#') || !take_words(&text, "JASC-PAL")) {
        return fail_line(&text, "'JASC-PAL', or else a RIFF palette");
    }
    if (!next_line(&text, '#') || !take_words(&text, "0100")) {
        return fail_line(&text, "the version, 0100");
    }
    if (!next_line(&text, '#') || !take_number(&text, INT32_MAX, &count) || text.at != text.end) {
        return fail_line(&text, "the number of colours");
    }
    int count_line = text.number;
    strip found = {0};
    while (next_line(&text, '#')) {
        uint8_t color[4] = {0, 0, 0, 255};
        if (!take_bytes(&text, 3, color) ||
            (text.at != text.end && !take_bytes(&text, 1, color + 3)) || text.at != text.end) {
            return fail_line(&text, THREE_BYTES);
        }
        if (!add_color(job, &found, color, color[3])) {
            return false;
        }
    }
    if (found.count != count) {
        return flwk_fail(job->failure, "line %d promises %ld colours, but there are %d", count_line,
                         count, found.count);
    }
    return deliver(job, &found);
}

/* ---- The binary formats ---- */

static bool deliver_table(const flwk_decoding *job, const uint8_t *table, size_t count,
                          size_t step) {
    strip found = {0};
    for (size_t i = 0; i < count; i++) {
        if (!add_color(job, &found, table + i * step, 255)) {
            return false;
        }
    }
    return deliver(job, &found);
}

static size_t little_16(const uint8_t *bytes) {
    return (size_t)bytes[1] << 8 | bytes[0];
}

/* The "data" chunk holds a version, a count, and red, green, blue and flags for each entry. */
static bool decode_riff(const flwk_decoding *job) {
    for (size_t at = 12; at + 12 <= job->size;) {
        const uint8_t *chunk = job->bytes + at;
        size_t size = little_16(chunk + 6) << 16 | little_16(chunk + 4);
        size_t count = little_16(chunk + 10);
        if (memcmp(chunk, "data", 4) == 0 && at + 12 + count * 4 <= job->size) {
            return deliver_table(job, chunk + 12, count, 4);
        }
        at += 8 + size + size % 2;
    }
    return flwk_fail(job->failure, "the RIFF palette is damaged or cut short");
}

static bool decode_pal(const flwk_decoding *job) {
    bool is_riff = job->size >= 12 && memcmp(job->bytes, "RIFF", 4) == 0 &&
                   memcmp(job->bytes + 8, "PAL ", 4) == 0;
    return is_riff ? decode_riff(job) : decode_jasc(job);
}

/* The longer form ends with a count and a transparent entry. Writers leave the latter at 0 where
 * there is none, so it is ignored. */
static bool decode_act(const flwk_decoding *job) {
    if (job->size != 768 && job->size != 772) {
        return flwk_fail(job->failure, "an .act palette has 768 or 772 bytes, not %zu", job->size);
    }
    size_t count = job->size == 772 ? (size_t)job->bytes[768] << 8 | job->bytes[769] : 0;
    return deliver_table(job, job->bytes, count >= 1 && count <= 256 ? count : 256, 3);
}

/* Two of these have no signature, and any bytes may start an .act file. */
flwk_decode_fn *flwk_palette_decoder(const char *path) {
    static const struct {
        const char *extension;
        flwk_decode_fn *decode;
    } formats[] = {
        {".gpl", decode_gpl}, {".hex", decode_hex}, {".pal", decode_pal}, {".act", decode_act}};
    for (size_t i = 0; i < FLWK_COUNT(formats); i++) {
        if (flwk_has_extension(path, formats[i].extension)) {
            return formats[i].decode;
        }
    }
    return NULL;
}
