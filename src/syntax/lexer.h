/* Cuts a source into tokens and comments. */
#ifndef FLWK_SYNTAX_LEXER_H
#define FLWK_SYNTAX_LEXER_H

#include "base/diagnostics.h"

/* In one text, and in all the texts of one effect. Each can cost the compiler 600 bytes. */
enum { FLWK_MAX_TOKENS = 500000 };

typedef enum flwk_token_kind {
    FLWK_TOKEN_END,
    FLWK_TOKEN_BAD, /* the lexer has reported it */
    FLWK_TOKEN_NAME,
    FLWK_TOKEN_NUMBER,
    FLWK_TOKEN_COLOR,
    FLWK_TOKEN_STRING,
    FLWK_TOKEN_OPEN_PAREN,
    FLWK_TOKEN_CLOSE_PAREN,
    FLWK_TOKEN_OPEN_BRACKET, /* only for its error */
    FLWK_TOKEN_CLOSE_BRACKET,
    FLWK_TOKEN_OPEN_BRACE,
    FLWK_TOKEN_CLOSE_BRACE,
    FLWK_TOKEN_COMMA,
    FLWK_TOKEN_SEMICOLON,
    FLWK_TOKEN_COLON,
    FLWK_TOKEN_QUESTION,
    FLWK_TOKEN_DOT,
    FLWK_TOKEN_RANGE,
    FLWK_TOKEN_EQUALS,
    FLWK_TOKEN_UPDATE, /* += and the like, only for their error */
    FLWK_TOKEN_NOT,
    /* Binary operators, from the loosest to the tightest. */
    FLWK_TOKEN_OR,
    FLWK_TOKEN_XOR,
    FLWK_TOKEN_AND,
    FLWK_TOKEN_EQUALITY,
    FLWK_TOKEN_COMPARISON,
    FLWK_TOKEN_SUM,
    FLWK_TOKEN_PRODUCT
} flwk_token_kind;

/* What the parser found a token to be, where layout depends on it. */
typedef enum flwk_token_role {
    FLWK_ROLE_PLAIN,
    FLWK_ROLE_STATEMENT, /* the first token of one */
    FLWK_ROLE_PREFIX,    /* a unary operator */
    FLWK_ROLE_SUFFIX     /* the ( of a call or of parameters; the : after a label or a parameter */
} flwk_token_role;

typedef struct flwk_token {
    uint32_t start, end;
    uint32_t comments_before; /* in the whole source */
    uint32_t to_closer;       /* for ( [ {: how many tokens on its partner is, or 0 for none */
    uint8_t kind;             /* a flwk_token_kind */
    uint8_t role;             /* a flwk_token_role */
    bool starts_line;
} flwk_token;

/* The last token is a FLWK_TOKEN_END. Two more follow it uncounted, so looking ahead is safe. */
typedef struct flwk_tokens {
    const flwk_source *source;
    FLWK_ARRAY(flwk_token) list;
    FLWK_ARRAY(flwk_span) comments;
    bool cut_short; /* an error hid the rest of the text */
} flwk_tokens;

flwk_tokens flwk_lex(flwk_arena *arena, const flwk_source *source, uint32_t start,
                     flwk_diagnostics *diagnostics);

/* brackets.c: sets each token's `to_closer`. */
void flwk_match_brackets(flwk_arena *arena, flwk_tokens *tokens);

/* literals.c: the value of a number token's text, in radians if it ends in deg. Infinite on
 * overflow. */
double flwk_number_value(flwk_arena *arena, const char *text, size_t size);

/* literals.c: fills `color` from a colour token's text, and gives the number of channels. */
int flwk_color_value(const char *text, size_t size, uint8_t color[4]);

static inline bool flwk_token_ends_value(const flwk_token *token) {
    return (token->kind >= FLWK_TOKEN_NAME && token->kind <= FLWK_TOKEN_STRING) ||
           token->kind == FLWK_TOKEN_CLOSE_PAREN || token->kind == FLWK_TOKEN_CLOSE_BRACKET;
}

static inline bool flwk_token_is_opener(const flwk_token *token) {
    return token->kind == FLWK_TOKEN_OPEN_PAREN || token->kind == FLWK_TOKEN_OPEN_BRACKET;
}

#endif
