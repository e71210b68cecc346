#include "syntax/parser.h"

#include <string.h>

/* A message quotes no token that is longer. */
enum { LONGEST_QUOTE = 40 };

flwk_span flwk_parser_span(const flwk_parser *parser, const flwk_token *token) {
    return (flwk_span){parser->tokens->source, token->start, token->end};
}

flwk_span flwk_parser_span_from(const flwk_parser *parser, const flwk_token *first) {
    uint32_t end = parser->next > first ? parser->next[-1].end : first->start;
    return (flwk_span){parser->tokens->source, first->start, end};
}

flwk_name flwk_parser_name(const flwk_parser *parser, const flwk_token *token) {
    const char *text = parser->tokens->source->text + token->start;
    return (flwk_name){flwk_arena_string(parser->arena, text, token->end - token->start),
                       flwk_parser_span(parser, token)};
}

bool flwk_parser_is(const flwk_parser *parser, const flwk_token *token, const char *words) {
    while (*words) {
        size_t size = strcspn(words, " ");
        if (size == token->end - token->start &&
            memcmp(parser->tokens->source->text + token->start, words, size) == 0) {
            return true;
        }
        words += words[size] ? size + 1 : size;
    }
    return false;
}

flwk_token *flwk_parser_accept(flwk_parser *parser, flwk_token_kind kind) {
    return !parser->lost && parser->next->kind == kind ? parser->next++ : NULL;
}

void flwk_parser_skip(flwk_parser *parser) {
    parser->next += parser->next->to_closer + 1;
}

bool flwk_parser_at_new_statement(const flwk_parser *parser) {
    const flwk_token *token = parser->next;
    if (!token->starts_line || token->kind != FLWK_TOKEN_NAME ||
        (parser->paren && parser->paren->to_closer)) {
        return false;
    }
    if (flwk_parser_is(parser, token, "return import")) {
        return true;
    }
    switch (token[1].kind) {
    case FLWK_TOKEN_EQUALS:
    case FLWK_TOKEN_UPDATE: return true;
    case FLWK_TOKEN_OPEN_BRACE: return !parser->body_may_follow;
    case FLWK_TOKEN_NAME:
        /* Two words may also be a value and its easing, or a default and its range. */
        return !token[1].starts_line && token[2].kind != FLWK_TOKEN_COMMA &&
               !flwk_parser_is(parser, token + 1, "in");
    default: return false;
    }
}

static void lose_place(flwk_parser *parser) {
    parser->lost = true;
    parser->broken = true;
}

void flwk_parser_fail(flwk_parser *parser, flwk_span span, const char *format, ...) {
    if (!parser->lost) {
        va_list arguments;
        va_start(arguments, format);
        const char *message = flwk_arena_vformat(parser->arena, format, arguments);
        va_end(arguments);
        flwk_diagnose(parser->diagnostics, span, NULL, "%s", message);
    }
    lose_place(parser);
}

static const char *quote(const flwk_parser *parser, const flwk_token *token) {
    if (token->end - token->start > LONGEST_QUOTE) {
        return token->kind == FLWK_TOKEN_NAME ? "a name" : "a value";
    }
    return flwk_arena_format(parser->arena, "'%s'", flwk_parser_name(parser, token).text);
}

/* Habits from other languages, told by the token that does not fit and the one before it. */
static const char *likely_cause(const flwk_parser *parser, const flwk_token *before) {
    const flwk_token *token = parser->next;
    bool after_number = before && before->kind == FLWK_TOKEN_NUMBER;
    bool after_value = before && flwk_token_ends_value(before) && !token->starts_line;
    if (token->kind == FLWK_TOKEN_OPEN_BRACKET || token->kind == FLWK_TOKEN_CLOSE_BRACKET) {
        return "there are no [ ] lists or indices; write vec3(1, 2, 3), and v.x to read a part";
    }
    if (token->kind == FLWK_TOKEN_UPDATE) {
        return "a value is set once, with '='; there is no '+=' or the like";
    }
    if (token->kind == FLWK_TOKEN_CLOSE_PAREN && !parser->paren) {
        return "this ')' closes nothing";
    }
    if (!after_value) {
        return NULL;
    }
    if (token->kind == FLWK_TOKEN_COMMA && after_number && token[1].kind == FLWK_TOKEN_NUMBER &&
        token[1].start == before->end + 1 && token[2].kind != FLWK_TOKEN_COMMA) {
        return "write decimals with a point, not a comma, as in 0.5";
    }
    if (token->kind == FLWK_TOKEN_COMMA && token[2].kind == FLWK_TOKEN_EQUALS && !parser->paren) {
        return "statements are separated by ';' or a line end, not by ','";
    }
    if (token->kind == FLWK_TOKEN_COMMA && flwk_token_ends_value(token + 1) &&
        !token[1].starts_line) {
        return "several numbers make one value only inside vec2( ), vec3( ) or vec4( )";
    }
    if (token->kind == FLWK_TOKEN_RANGE) {
        return "only a param has a range, after 'in'; for a random value, write random(low, high)";
    }
    if (token->kind == FLWK_TOKEN_EQUALS && parser->paren) {
        return "name an argument with ':', as in f(size: 2), and compare with '=='";
    }
    if (after_number && flwk_parser_is(parser, token, "deg")) {
        return "'deg' follows its number with no space, as in 90deg";
    }
    if (flwk_parser_is(parser, token, "and or")) {
        return "write '&&' for 'and', and '||' for 'or'";
    }
    return NULL;
}

void flwk_parser_expected(flwk_parser *parser, const char *wanted) {
    const flwk_token *token = parser->next;
    if (parser->lost || token->kind == FLWK_TOKEN_BAD ||
        (token->kind == FLWK_TOKEN_END && parser->tokens->cut_short)) {
        lose_place(parser);
        return;
    }
    const flwk_token *before = token > parser->tokens->list.items ? token - 1 : NULL;
    const char *cause = likely_cause(parser, before);
    bool ran_out = token->kind == FLWK_TOKEN_END || flwk_parser_at_new_statement(parser) ||
                   token->kind == FLWK_TOKEN_CLOSE_BRACE;
    bool at_edge = ran_out || token->starts_line || token->kind == FLWK_TOKEN_SEMICOLON ||
                   (token->kind == FLWK_TOKEN_OPEN_BRACE && parser->body_may_follow);
    if (parser->paren && !parser->paren->to_closer && at_edge) {
        flwk_parser_fail(parser, flwk_parser_span(parser, parser->paren),
                         "this '(' is never closed");
    } else if (cause) {
        flwk_parser_fail(parser, flwk_parser_span(parser, token), "%s", cause);
    } else if (token->role != FLWK_ROLE_STATEMENT && before && (ran_out || token->starts_line)) {
        flwk_span gap = {parser->tokens->source, before->end, before->end};
        flwk_parser_fail(parser, gap, "expected %s after %s", wanted, quote(parser, before));
    } else if (token->kind == FLWK_TOKEN_END) {
        flwk_parser_fail(parser, flwk_parser_span(parser, token), "expected %s", wanted);
    } else {
        flwk_parser_fail(parser, flwk_parser_span(parser, token), "expected %s, but found %s",
                         wanted, quote(parser, token));
    }
}

/* Moves to the next item of a list, or to `closer`. */
static void skip_item(flwk_parser *parser, bool commas, const flwk_token *closer) {
    parser->lost = false;
    while (parser->next < closer && !(commas && flwk_parser_accept(parser, FLWK_TOKEN_COMMA))) {
        flwk_parser_skip(parser);
    }
}

void flwk_parser_parenthesized(flwk_parser *parser, bool commas,
                               void (*read_item)(flwk_parser *, void *), void *user) {
    const flwk_token *outer = parser->paren;
    const flwk_token *opener = parser->next++;
    const flwk_token *closer = opener->to_closer ? opener + opener->to_closer : NULL;
    parser->paren = opener;
    while (!parser->lost && !(commas && flwk_parser_accept(parser, FLWK_TOKEN_CLOSE_PAREN))) {
        read_item(parser, user);
        if (flwk_parser_accept(parser, FLWK_TOKEN_CLOSE_PAREN)) {
            break;
        }
        if (commas && flwk_parser_accept(parser, FLWK_TOKEN_COMMA)) {
            continue;
        }
        flwk_parser_expected(parser, commas ? "',' or ')'" : "')'");
        if (!closer) {
            parser->lost_in_paren = true;
            break;
        }
        skip_item(parser, commas, closer);
        if (parser->next == closer) {
            parser->next++;
            break;
        }
    }
    parser->paren = outer;
}
