/* What the parsers of expressions and statements share: a place in the tokens, and errors.
 *
 * After an error the parser is `lost`: it takes no token and reports nothing, so its callers return
 * with no checks of their own. It finds itself again at the next argument or statement. */
#ifndef FLWK_SYNTAX_PARSER_H
#define FLWK_SYNTAX_PARSER_H

#include "syntax/lexer.h"
#include "syntax/tree.h"

#define FLWK_NO_IF_MESSAGE "there is no 'if' or 'else'; choose a value with condition ? a : b"

typedef struct flwk_parser {
    flwk_arena *arena;
    flwk_diagnostics *diagnostics;
    const flwk_tokens *tokens;
    flwk_token *next;
    const flwk_token *paren; /* the innermost open one, or NULL */
    int depth;               /* of the expression being read */
    bool lost;               /* see above */
    bool lost_in_paren;      /* and in one that is never closed */
    bool broken;             /* the statement being read has an error */
    bool body_may_follow;    /* the expression being read is in a block's heading */
} flwk_parser;

/* Parses tokens as a file, and gives them their roles. */
const flwk_tree *flwk_parse_tokens(flwk_arena *arena, const flwk_tokens *tokens,
                                   flwk_diagnostics *diagnostics);

/* An expression, or a FLWK_EXPR_ERROR. */
flwk_expr *flwk_parser_expression(flwk_parser *parser);
flwk_expr *flwk_parser_error_at(flwk_parser *parser, flwk_span span);

/* The `comment` of the statement that runs from `first` up to `after`. */
const char *flwk_statement_comment(flwk_arena *arena, const flwk_tokens *tokens,
                                   const flwk_token *first, const flwk_token *after);

/* ---- Tokens ---- */

flwk_span flwk_parser_span(const flwk_parser *parser, const flwk_token *token);
flwk_span flwk_parser_span_from(const flwk_parser *parser, const flwk_token *first);
flwk_name flwk_parser_name(const flwk_parser *parser, const flwk_token *token);

/* Whether the token is one of `words`, which have single spaces between them. */
bool flwk_parser_is(const flwk_parser *parser, const flwk_token *token, const char *words);

/* Takes the next token if it is of this kind. Otherwise gives NULL. */
flwk_token *flwk_parser_accept(flwk_parser *parser, flwk_token_kind kind);

/* Whether the next token starts a line that reads as a new statement, so that the one before it
 * was left unfinished. */
bool flwk_parser_at_new_statement(const flwk_parser *parser);

/* Reads `(item, item, ...)`, and recovers from an error at the next comma. Without `commas` there
 * is exactly one item. */
void flwk_parser_parenthesized(flwk_parser *parser, bool commas,
                               void (*read_item)(flwk_parser *, void *), void *user);

/* ---- Errors ---- */

void flwk_parser_fail(flwk_parser *parser, flwk_span span, const char *format, ...)
    FLWK_PRINTF(3, 4);

/* Fails because the next token is not `wanted`, naming the likely cause where there is one. */
void flwk_parser_expected(flwk_parser *parser, const char *wanted);

/* Moves past the next token, and past its partner if it has one. */
void flwk_parser_skip(flwk_parser *parser);

#endif
