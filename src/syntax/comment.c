#include "base/text.h"
#include "base/unicode.h"
#include "syntax/parser.h"

static int line_ends_between(const flwk_source *source, uint32_t start, uint32_t end) {
    return flwk_count_line_ends(source->text + start, end - start);
}

/* Adds the comment's words, with one space between them, and nothing that is not printable. */
static void add_words(flwk_text *text, flwk_span comment) {
    const char *bytes = comment.source->text;
    char mark = bytes[comment.start + 1];
    uint32_t end = mark == '*' ? comment.end - 2 : comment.end;
    bool in_margin = true;
    bool in_word = false;
    for (uint32_t at = comment.start + 2; at < end;) {
        flwk_character character = flwk_character_at(bytes + at, end - at);
        if (character.code == ' ' || !flwk_is_printable(character.code)) {
            in_margin |= flwk_is_line_end(bytes[at]);
            in_word = false;
        } else if (!in_margin || bytes[at] != mark) {
            flwk_text_add(text, !in_word && text->length ? " " : "");
            flwk_text_add_bytes(text, bytes + at, character.size);
            in_margin = false;
            in_word = true;
        }
        at += character.size;
    }
}

/* Adds the comments on the lines just above `first`, up to a blank line or a line of code. */
static void add_comments_above(flwk_text *text, const flwk_tokens *tokens,
                               const flwk_token *first) {
    const flwk_span *comments = tokens->comments.items;
    bool follows_code = first > tokens->list.items;
    uint32_t earliest = follows_code ? first[-1].comments_before : 0;
    uint32_t code_end = follows_code ? first[-1].end : 0;
    while (follows_code && earliest < first->comments_before &&
           line_ends_between(tokens->source, code_end, comments[earliest].start) == 0) {
        code_end = comments[earliest++].end;
    }
    uint32_t top = first->comments_before;
    for (uint32_t below = first->start;
         top > earliest && line_ends_between(tokens->source, comments[top - 1].end, below) <= 1;) {
        below = comments[--top].start;
    }
    for (uint32_t i = top; i < first->comments_before; i++) {
        add_words(text, comments[i]);
    }
}

const char *flwk_statement_comment(flwk_arena *arena, const flwk_tokens *tokens,
                                   const flwk_token *first, const flwk_token *after) {
    flwk_text text = {.arena = arena};
    add_comments_above(&text, tokens, first);
    const flwk_token *last = after - 1;
    while (after->kind == FLWK_TOKEN_SEMICOLON) {
        after++;
    }
    if (!text.length && last->comments_before < after->comments_before) {
        flwk_span comment = tokens->comments.items[last->comments_before];
        if (line_ends_between(tokens->source, last->end, comment.start) == 0) {
            add_words(&text, comment);
        }
    }
    return text.bytes;
}
