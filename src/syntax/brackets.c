/* Pairs each opening bracket with its closer. Knowing beforehand which are never closed lets the
 * parser blame them, and carry on at the next statement. */
#include "syntax/lexer.h"

/* True for `name =` or `word name =` after a line that ended in a value. */
static bool surely_starts_statement(const flwk_token *token) {
    if (!token->starts_line || token->kind != FLWK_TOKEN_NAME) {
        return false;
    }
    const flwk_token *next = token[1].kind == FLWK_TOKEN_NAME ? token + 2 : token + 1;
    return next->kind == FLWK_TOKEN_EQUALS && flwk_token_ends_value(token - 1);
}

/* No parenthesis reaches across a brace or into another statement. */
void flwk_match_brackets(flwk_arena *arena, flwk_tokens *tokens) {
    FLWK_ARRAY(uint32_t) parens = {0};
    FLWK_ARRAY(uint32_t) braces = {0};
    for (uint32_t i = (uint32_t)tokens->list.count; i-- > 0;) {
        flwk_token *token = &tokens->list.items[i];
        if (token->kind == FLWK_TOKEN_CLOSE_PAREN || token->kind == FLWK_TOKEN_CLOSE_BRACKET) {
            FLWK_PUSH(arena, parens, i);
        } else if (flwk_token_is_opener(token)) {
            token->to_closer = parens.count ? parens.items[--parens.count] - i : 0;
        } else if (token->kind == FLWK_TOKEN_CLOSE_BRACE) {
            FLWK_PUSH(arena, braces, i);
            parens.count = 0;
        } else if (token->kind == FLWK_TOKEN_OPEN_BRACE) {
            token->to_closer = braces.count ? braces.items[--braces.count] - i : 0;
            parens.count = 0;
        } else if (i > 0 && surely_starts_statement(token)) {
            parens.count = 0;
        }
    }
}
