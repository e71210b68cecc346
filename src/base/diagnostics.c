#include "base/diagnostics.h"

#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

/* A long line is cut to this many characters, with at most SHOWN_BEFORE ahead of the caret. */
enum { SHOWN_CHARACTERS = 120, SHOWN_BEFORE = 90 };

/* Longer names get no suggestion. */
enum { LONGEST_NEAR_MISS = 64 };

void flwk_diagnose(flwk_diagnostics *diagnostics, flwk_span span, const char *suggestion,
                   const char *format, ...) {
    if (diagnostics->overflowed) {
        return;
    }
    for (size_t i = 0; i < diagnostics->errors.count; i++) {
        flwk_span earlier = diagnostics->errors.items[i].span;
        if (earlier.source == span.source && earlier.start == span.start) {
            return;
        }
    }
    if (diagnostics->errors.count == FLWK_MAX_ERRORS) {
        diagnostics->overflowed = true;
        return;
    }
    flwk_arena *arena = diagnostics->arena;
    flwk_error error = {.span = span};
    va_list arguments;
    va_start(arguments, format);
    error.message = flwk_arena_vformat(arena, format, arguments);
    va_end(arguments);
    if (suggestion) {
        error.suggestion = flwk_arena_string(arena, suggestion, strlen(suggestion));
    }
    FLWK_PUSH(arena, diagnostics->errors, error);
}

typedef struct place {
    int line, column;
    size_t line_start;
} place;

static place locate(const flwk_source *source, size_t offset) {
    size_t first = flwk_byte_order_mark_size(source->text, source->size);
    offset = offset < source->size ? offset : source->size;
    place found = {1 + flwk_count_line_ends(source->text, offset), 1, offset};
    while (found.line_start > first && !flwk_is_line_end(source->text[found.line_start - 1])) {
        found.line_start--;
    }
    for (size_t at = found.line_start; at < offset; found.column++) {
        at += flwk_character_at(source->text + at, source->size - at).size;
    }
    found.line_start = found.line_start > first ? found.line_start : first;
    return found;
}

/* The terminal cells that a character fills. */
static int cell_count(uint32_t code) {
    static const flwk_code_range empty[] = {{0x300, 0x36F},   {0x200B, 0x200D}, {0x20D0, 0x20FF},
                                            {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}};
    static const flwk_code_range wide[] = {
        {0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},
        {0xFF01, 0xFF60}, {0x1F300, 0x1F6FF}, {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}};
    if (flwk_code_in(code, empty, FLWK_COUNT(empty))) {
        return 0;
    }
    return flwk_code_in(code, wide, FLWK_COUNT(wide)) ? 2 : 1;
}

static void add_printable(flwk_text *text, const char *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        flwk_character character = flwk_character_at(bytes + at, size - at);
        if (character.code == '\t' || flwk_is_printable(character.code)) {
            flwk_text_add_bytes(text, bytes + at, character.size);
        } else {
            flwk_text_add(text, "?");
        }
        at += character.size;
    }
}

static void add_excerpt(flwk_text *text, flwk_span span, place start) {
    const char *bytes = span.source->text;
    size_t size = span.source->size;
    size_t at = start.line_start;
    flwk_text marks = {.arena = text->arena};
    if (start.column > SHOWN_BEFORE + 1) {
        for (int column = 1; column < start.column - SHOWN_BEFORE; column++) {
            at += flwk_character_at(bytes + at, size - at).size;
        }
        flwk_text_add(text, "...");
        flwk_text_add(&marks, "   ");
    }
    bool has_caret = false;
    for (int shown = 0; at < size && !flwk_is_line_end(bytes[at]); shown++) {
        if (shown == SHOWN_CHARACTERS) {
            flwk_text_add(text, "...");
            break;
        }
        flwk_character character = flwk_character_at(bytes + at, size - at);
        size_t cells = (size_t)cell_count(character.code);
        add_printable(text, bytes + at, character.size);
        if (at < span.start) {
            flwk_text_add_bytes(&marks, character.code == '\t' ? "\t" : "  ", cells);
        } else if (!has_caret) {
            flwk_text_add(&marks, cells == 2 ? "^~" : "^");
            has_caret = true;
        } else if (at < span.end) {
            flwk_text_add_bytes(&marks, "~~", cells);
        }
        at += character.size;
    }
    flwk_text_format(text, "\n%s%s\n", flwk_text_string(&marks), has_caret ? "" : "^");
}

static flwk_diagnostic describe(flwk_arena *arena, flwk_error error, const char *kind) {
    const flwk_source *source = error.span.source;
    flwk_diagnostic diagnostic = {
        .path = source->path, .message = error.message, .suggestion = error.suggestion};
    flwk_text text = {.arena = arena};
    add_printable(&text, source->path, strlen(source->path));
    place start = {0};
    if (source->text) {
        start = locate(source, error.span.start);
        place end = locate(source, error.span.end);
        diagnostic.line = start.line;
        diagnostic.column = start.column;
        diagnostic.end_line = end.line;
        diagnostic.end_column = end.column;
        flwk_text_format(&text, ":%d:%d", start.line, start.column);
    }
    flwk_text_format(&text, ": %s: ", kind);
    add_printable(&text, error.message, strlen(error.message));
    flwk_text_add(&text, "\n");
    if (source->text) {
        add_excerpt(&text, error.span, start);
    }
    if (error.suggestion) {
        flwk_text_add(&text, "did you mean '");
        add_printable(&text, error.suggestion, strlen(error.suggestion));
        flwk_text_add(&text, "'?\n");
    }
    diagnostic.text = flwk_text_string(&text);
    return diagnostic;
}

/* Files keep the order of their first errors. */
static void sort_errors(flwk_error *errors, size_t count) {
    for (size_t i = 1; i < count; i++) {
        flwk_error error = errors[i];
        size_t slot = i;
        for (size_t k = i; k-- > 0;) {
            if (errors[k].span.source != error.span.source) {
                continue;
            }
            if (errors[k].span.start < error.span.start) {
                slot = k + 1;
                break;
            }
            slot = k;
        }
        memmove(errors + slot + 1, errors + slot, (i - slot) * sizeof error);
        errors[slot] = error;
    }
}

void flwk_diagnostics_report(flwk_diagnostics *diagnostics, flwk_report_fn *report, void *user) {
    const char *kind = diagnostics->are_warnings ? "warning" : "error";
    size_t count = diagnostics->errors.count;
    sort_errors(diagnostics->errors.items, count);
    for (size_t i = 0; report && i < count; i++) {
        flwk_error error = diagnostics->errors.items[i];
        if (diagnostics->overflowed && i + 1 == count) {
            error.message =
                flwk_arena_format(diagnostics->arena, "%s (more %ss follow; only %d are shown)",
                                  error.message, kind, FLWK_MAX_ERRORS);
        }
        flwk_diagnostic diagnostic = describe(diagnostics->arena, error, kind);
        report(&diagnostic, user);
    }
}

typedef struct folded_name {
    uint32_t codes[LONGEST_NEAR_MISS];
    int length;
} folded_name;

static bool fold_case(const char *name, folded_name *folded) {
    size_t size = strlen(name);
    folded->length = 0;
    for (size_t at = 0; at < size;) {
        if (folded->length == LONGEST_NEAR_MISS) {
            return false;
        }
        flwk_character character = flwk_character_at(name + at, size - at);
        uint32_t code = character.code;
        bool is_capital = (code >= 'A' && code <= 'Z') || (code >= 0xC0 && code <= 0xDE);
        folded->codes[folded->length++] = is_capital ? code + ('a' - 'A') : code;
        at += character.size;
    }
    return true;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours cost 1 each. */
static int edit_distance(const folded_name *a, const folded_name *b) {
    int rows[3][LONGEST_NEAR_MISS + 1] = {{0}};
    for (int i = 0; i <= a->length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        const int *two_above = rows[(i + 1) % 3];
        for (int k = 0; k <= b->length; k++) {
            if (i == 0 || k == 0) {
                row[k] = i + k;
                continue;
            }
            int replaced = above[k - 1] + (a->codes[i - 1] != b->codes[k - 1]);
            row[k] = least(replaced, least(above[k], row[k - 1]) + 1);
            if (i > 1 && k > 1 && a->codes[i - 1] == b->codes[k - 2] &&
                a->codes[i - 2] == b->codes[k - 1]) {
                row[k] = least(row[k], two_above[k - 2] + 1);
            }
        }
    }
    return rows[a->length % 3][b->length];
}

void flwk_near_miss_offer(flwk_near_miss *miss, const char *candidate) {
    folded_name typed;
    folded_name offered;
    if (strcmp(miss->typed, candidate) == 0 || !fold_case(miss->typed, &typed) ||
        !fold_case(candidate, &offered)) {
        return;
    }
    int allowed = (typed.length > 1) + (typed.length > 4) + (typed.length > 8);
    if (typed.length - offered.length > allowed || offered.length - typed.length > allowed) {
        return;
    }
    int distance = edit_distance(&typed, &offered);
    if (distance <= allowed && (!miss->best || distance < miss->distance)) {
        miss->best = candidate;
        miss->distance = distance;
    }
}
