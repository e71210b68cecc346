/* Prints the tokens and comments in order and chooses only the space between them, so nothing that
 * the author wrote can be lost. */
#include "syntax/format.h"

#include "base/text.h"
#include "base/unicode.h"
#include "syntax/parser.h"

#include <string.h>

/* The file, a body, or a pair of parentheses. Indents count levels. */
typedef struct level {
    int indent;       /* of the line that opened it */
    int item_indent;  /* of the line where its latest statement or argument began */
    bool is_group;    /* parentheses that only group */
    bool spans_lines; /* a body that does, whose braces then get lines of their own */
} level;

typedef enum piece { NOTHING, TOKEN, COMMENT } piece;

typedef struct formatter {
    const flwk_tokens *tokens;
    const char *source;
    const char *line_end;
    flwk_text text;
    FLWK_ARRAY(level) levels;
    const flwk_token *last; /* the last token printed */
    piece last_piece;
    uint32_t passed;  /* source bytes dealt with */
    uint32_t comment; /* the next to print */
    int line_ends;    /* owed before the next piece */
    int indent;       /* of the line being printed */
    bool line_broke;  /* in the source, since the last token printed */
} formatter;

static level *innermost(const formatter *format) {
    return &format->levels.items[format->levels.count - 1];
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static bool opens_level(const flwk_token *token) {
    return token->kind == FLWK_TOKEN_OPEN_PAREN || token->kind == FLWK_TOKEN_OPEN_BRACE;
}

static bool closes_level(const flwk_token *token) {
    return token->kind == FLWK_TOKEN_CLOSE_PAREN || token->kind == FLWK_TOKEN_CLOSE_BRACE;
}

static bool just_opened(const formatter *format) {
    return format->last_piece == TOKEN && opens_level(format->last);
}

static bool starts_item(const formatter *format, const flwk_token *token) {
    return token->role == FLWK_ROLE_STATEMENT || !format->last || opens_level(format->last) ||
           format->last->kind == FLWK_TOKEN_COMMA;
}

/* For a line inside the innermost level that starts with `token`, or with a comment before it. */
static int inner_indent(const formatter *format, const flwk_token *token) {
    const level *inside = innermost(format);
    if (token->kind == FLWK_TOKEN_OPEN_BRACE) {
        return 0;
    }
    bool is_between_items = starts_item(format, token) || closes_level(token) ||
                            token->kind == FLWK_TOKEN_SEMICOLON || token->kind == FLWK_TOKEN_END;
    return 1 + (is_between_items || inside->is_group ? inside->indent : inside->item_indent);
}

/* Notes the line ends in the source before the piece at [start, end). */
static void pass(formatter *format, uint32_t start, uint32_t end) {
    int count = flwk_count_line_ends(format->source + format->passed, start - format->passed);
    format->line_ends = count > format->line_ends ? count : format->line_ends;
    format->passed = end;
}

static void add_indent(formatter *format) {
    for (int i = 0; i < format->indent && format->text.length <= FLWK_MAX_TEXT_BYTES; i++) {
        flwk_text_add(&format->text, "  ");
    }
}

/* Prints what stands before a piece: the line ends that are owed, or else a space if wanted. */
static void separate(formatter *format, int indent, bool spaced, bool allows_blank_line) {
    if (format->last_piece != NOTHING && format->line_ends > 0) {
        flwk_text_add(&format->text, format->line_end);
        if (format->line_ends > 1 && allows_blank_line && !just_opened(format)) {
            flwk_text_add(&format->text, format->line_end);
        }
        format->indent = indent;
        add_indent(format);
    } else if (format->last_piece != NOTHING && spaced) {
        flwk_text_add(&format->text, " ");
    }
    format->line_ends = 0;
}

/* The later lines of a comment move with its first, if that starts a line. */
static void print_comment_lines(formatter *format, flwk_span comment, bool starts_line) {
    const char *source = format->source;
    uint32_t margin = comment.start;
    while (margin > 0 && is_blank(source[margin - 1])) {
        margin--;
    }
    uint32_t margin_size = comment.start - margin;
    for (uint32_t at = comment.start;;) {
        uint32_t end = at;
        while (end < comment.end && !flwk_is_line_end(source[end])) {
            end++;
        }
        uint32_t trimmed = end;
        while (trimmed > at && is_blank(source[trimmed - 1])) {
            trimmed--;
        }
        if (starts_line && at > comment.start && trimmed - at > margin_size &&
            memcmp(source + at, source + margin, margin_size) == 0) {
            at += margin_size;
            add_indent(format);
        }
        flwk_text_add_bytes(&format->text, source + at, trimmed - at);
        if (end == comment.end) {
            return;
        }
        flwk_text_add(&format->text, format->line_end);
        at = end + (source[end] == '\r' && source[end + 1] == '\n' ? 2 : 1);
    }
}

static void print_comments_before(formatter *format, const flwk_token *token) {
    while (format->comment < token->comments_before) {
        flwk_span comment = format->tokens->comments.items[format->comment++];
        bool hugs_paren = just_opened(format) && format->last->kind == FLWK_TOKEN_OPEN_PAREN &&
                          format->source[comment.start + 1] == '*';
        pass(format, comment.start, comment.end);
        bool starts_line = format->line_ends > 0 || format->last_piece == NOTHING;
        separate(format, inner_indent(format, token), !hugs_paren, true);
        print_comment_lines(format, comment, starts_line);
        format->last_piece = COMMENT;
    }
}

/* With no space, `0. .. .5` would gain a third dot. */
static bool range_needs_spaces(const formatter *format, const flwk_token *range) {
    return format->source[range[-1].end - 1] == '.' || format->source[range[1].start] == '.';
}

static bool wants_space(const formatter *format, const flwk_token *token) {
    const flwk_token *last = format->last;
    if (token->kind == FLWK_TOKEN_COMMA || token->kind == FLWK_TOKEN_SEMICOLON ||
        token->kind == FLWK_TOKEN_CLOSE_PAREN || token->role == FLWK_ROLE_SUFFIX) {
        return false;
    }
    if (!last || format->last_piece == COMMENT) {
        return true;
    }
    if (token->kind == FLWK_TOKEN_RANGE || last->kind == FLWK_TOKEN_RANGE) {
        return range_needs_spaces(format, token->kind == FLWK_TOKEN_RANGE ? token : last);
    }
    if (token->kind == FLWK_TOKEN_DOT) {
        return last->kind == FLWK_TOKEN_NUMBER;
    }
    if (last->role == FLWK_ROLE_PREFIX) {
        return last->kind == FLWK_TOKEN_SUM && token->kind == FLWK_TOKEN_SUM;
    }
    return last->kind != FLWK_TOKEN_OPEN_PAREN && last->kind != FLWK_TOKEN_DOT;
}

/* A semicolon stays only where it parts two statements on one line. */
static bool is_needless_semicolon(const formatter *format, const flwk_token *token) {
    return token->kind == FLWK_TOKEN_SEMICOLON &&
           (!format->last || opens_level(format->last) || format->line_broke ||
            token[1].starts_line || token[1].role != FLWK_ROLE_STATEMENT);
}

static void open_level(formatter *format, const flwk_token *opener) {
    level inside = {.indent = format->indent, .is_group = opener->role != FLWK_ROLE_SUFFIX};
    if (opener->kind == FLWK_TOKEN_OPEN_BRACE) {
        inside = (level){0};
        for (uint32_t i = 1; i <= opener->to_closer; i++) {
            inside.spans_lines |= opener[i].starts_line;
        }
    }
    FLWK_PUSH(format->text.arena, format->levels, inside);
}

static void print_token(formatter *format, const flwk_token *token) {
    level *inside = innermost(format);
    bool borders_brace = token->kind == FLWK_TOKEN_CLOSE_BRACE ||
                         (format->last && format->last->kind == FLWK_TOKEN_OPEN_BRACE);
    if (inside->spans_lines && borders_brace && format->line_ends == 0) {
        format->line_ends = 1;
    }
    if (token->kind == FLWK_TOKEN_OPEN_BRACE && format->last_piece == TOKEN) {
        format->line_ends = 0;
    }
    int indent = closes_level(token) ? inside->indent : inner_indent(format, token);
    separate(format, indent, wants_space(format, token), !closes_level(token));
    flwk_text_add_bytes(&format->text, format->source + token->start, token->end - token->start);
    if (starts_item(format, token)) {
        inside->item_indent = format->indent;
    }
    if (opens_level(token)) {
        open_level(format, token);
    } else if (closes_level(token)) {
        format->levels.count--;
    }
    format->last = token;
    format->last_piece = TOKEN;
    format->line_broke = false;
}

/* The first line end decides for a file that mixes them. */
static const char *line_end_of(const flwk_source *source) {
    for (size_t i = 0; i < source->size && source->text[i] != '\n'; i++) {
        if (source->text[i] == '\r') {
            return i + 1 < source->size && source->text[i + 1] == '\n' ? "\r\n" : "\r";
        }
    }
    return "\n";
}

const char *flwk_format(flwk_arena *arena, const flwk_source *source,
                        flwk_diagnostics *diagnostics) {
    /* The caller's list may be full, or hold these errors already, so it cannot tell of failure. */
    flwk_diagnostics found = {.arena = arena};
    flwk_tokens tokens = flwk_lex(arena, source, 0, &found);
    flwk_parse_tokens(arena, &tokens, &found);
    for (size_t i = 0; i < found.errors.count; i++) {
        flwk_error error = found.errors.items[i];
        flwk_diagnose(diagnostics, error.span, error.suggestion, "%s", error.message);
    }
    diagnostics->overflowed |= found.overflowed;
    if (found.errors.count > 0 || !source->text) {
        return NULL;
    }

    formatter format = {.tokens = &tokens,
                        .source = source->text,
                        .line_end = line_end_of(source),
                        .text = {.arena = arena}};
    FLWK_PUSH(arena, format.levels, (level){.indent = -1});
    flwk_text_add_bytes(&format.text, source->text,
                        flwk_byte_order_mark_size(source->text, source->size));
    for (const flwk_token *token = tokens.list.items;; token++) {
        print_comments_before(&format, token);
        if (token->kind == FLWK_TOKEN_END) {
            break;
        }
        pass(&format, token->start, token->end);
        format.line_broke |= token->starts_line;
        if (!is_needless_semicolon(&format, token)) {
            print_token(&format, token);
        }
    }
    flwk_text_add(&format.text, format.last_piece == NOTHING ? "" : format.line_end);
    if (format.text.length > FLWK_MAX_TEXT_BYTES) {
        flwk_diagnose(diagnostics, (flwk_span){source, 0, 0}, NULL,
                      "formatted, the file would be over the limit of %d MiB",
                      FLWK_MAX_TEXT_BYTES >> 20);
        return NULL;
    }
    return flwk_text_string(&format.text);
}
