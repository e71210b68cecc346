#include "syntax/parser.h"

#include <float.h>

flwk_expr *flwk_parser_error_at(flwk_parser *parser, flwk_span span) {
    flwk_expr *expr = FLWK_NEW(parser->arena, flwk_expr);
    *expr = (flwk_expr){.kind = FLWK_EXPR_ERROR, .span = span, .height = 1};
    return expr;
}

static flwk_expr *error_here(flwk_parser *parser) {
    return flwk_parser_error_at(parser, flwk_parser_span(parser, parser->next));
}

/* Recovery would meet the limit again at every level, so a broken statement stays quiet. */
static flwk_expr *fail_too_deep(flwk_parser *parser, flwk_span span) {
    parser->lost |= parser->broken;
    flwk_parser_fail(parser, span,
                     "this expression is over %d levels deep; name parts of it with 'let'",
                     FLWK_MAX_NESTING);
    return flwk_parser_error_at(parser, span);
}

static flwk_expr *begin(flwk_parser *parser, flwk_expr_kind kind, const flwk_token *name) {
    flwk_expr *expr = FLWK_NEW(parser->arena, flwk_expr);
    expr->kind = kind;
    if (name) {
        expr->name = flwk_parser_name(parser, name);
    }
    return expr;
}

static int taller(int height, const flwk_expr *child) {
    return child && child->height > height ? child->height : height;
}

/* Completes a node whose tokens run from `first` to the last one taken. */
static flwk_expr *finish(flwk_parser *parser, flwk_expr *expr, const flwk_token *first) {
    int below = 0;
    for (size_t i = 0; i < FLWK_COUNT(expr->operands); i++) {
        below = taller(below, expr->operands[i]);
    }
    for (size_t i = 0; i < expr->arguments.count; i++) {
        below =
            taller(taller(below, expr->arguments.items[i].label), expr->arguments.items[i].value);
    }
    expr->height = below + 1;
    expr->span = flwk_parser_span_from(parser, first);
    return expr->height > FLWK_MAX_NESTING ? fail_too_deep(parser, expr->span) : expr;
}

static flwk_expr *read_literal(flwk_parser *parser) {
    const flwk_token *token = parser->next++;
    const char *text = parser->tokens->source->text + token->start;
    size_t size = token->end - token->start;
    flwk_span span = flwk_parser_span(parser, token);
    flwk_expr *expr = begin(parser, FLWK_EXPR_NUMBER, NULL);
    if (token->kind == FLWK_TOKEN_NUMBER) {
        expr->number = flwk_number_value(parser->arena, text, size);
        if (expr->number > FLT_MAX) {
            flwk_parser_fail(parser, span, "this number is too large; the limit is about 3.4e38");
        }
    } else if (token->kind == FLWK_TOKEN_COLOR) {
        expr->kind = FLWK_EXPR_COLOR;
        expr->color_size = flwk_color_value(text, size, expr->color);
    } else {
        expr->kind = FLWK_EXPR_STRING;
        expr->name = (flwk_name){flwk_arena_string(parser->arena, text + 1, size - 2), span};
    }
    return finish(parser, expr, token);
}

static void read_grouped(flwk_parser *parser, void *result) {
    *(flwk_expr **)result = flwk_parser_expression(parser);
}

/* Parentheses make no node, but the span takes them in, so that it can be replaced as a whole. */
static flwk_expr *read_group(flwk_parser *parser) {
    const flwk_token *first = parser->next;
    flwk_expr *expr = NULL;
    flwk_parser_parenthesized(parser, false, read_grouped, (void *)&expr);
    expr->span = flwk_parser_span_from(parser, first);
    return expr;
}

static flwk_expr *read_primary(flwk_parser *parser) {
    const flwk_token *token = parser->next;
    switch (token->kind) {
    case FLWK_TOKEN_NUMBER:
    case FLWK_TOKEN_COLOR:
    case FLWK_TOKEN_STRING: return read_literal(parser);
    case FLWK_TOKEN_OPEN_PAREN: return read_group(parser);
    default: break;
    }
    if (token->kind != FLWK_TOKEN_NAME || flwk_parser_at_new_statement(parser)) {
        flwk_parser_expected(parser, "a value");
    } else if (flwk_parser_is(parser, token, "if")) {
        flwk_parser_fail(parser, flwk_parser_span(parser, token), FLWK_NO_IF_MESSAGE);
    } else {
        return finish(parser, begin(parser, FLWK_EXPR_NAME, parser->next++), token);
    }
    return error_here(parser);
}

static void read_argument(flwk_parser *parser, void *call) {
    flwk_argument argument = {.value = flwk_parser_expression(parser)};
    flwk_token *colon = flwk_parser_accept(parser, FLWK_TOKEN_COLON);
    if (colon) {
        colon->role = FLWK_ROLE_SUFFIX;
        argument.label = argument.value;
        argument.value = flwk_parser_expression(parser);
    }
    /* A word with more after it is no easing: a comma or an operator is missing before it. */
    const flwk_token *first = parser->next, *word = first;
    if (first->kind == FLWK_TOKEN_NAME && first[1].kind == FLWK_TOKEN_DOT &&
        first[2].kind == FLWK_TOKEN_NAME) {
        word = first + 2;
    }
    bool ends_argument = word[1].kind == FLWK_TOKEN_COMMA || word[1].starts_line ||
                         word[1].kind == FLWK_TOKEN_CLOSE_PAREN || word[1].kind == FLWK_TOKEN_END ||
                         word[1].kind == FLWK_TOKEN_CLOSE_BRACE;
    if (ends_argument && !flwk_parser_is(parser, word, "deg") &&
        flwk_parser_accept(parser, FLWK_TOKEN_NAME)) {
        if (word != first) {
            argument.easing_owner = finish(parser, begin(parser, FLWK_EXPR_NAME, first), first);
            parser->next += word - first;
        }
        argument.easing = flwk_parser_name(parser, word);
    }
    FLWK_PUSH(parser->arena, ((flwk_expr *)call)->arguments, argument);
}

static flwk_expr *read_call(flwk_parser *parser, const flwk_expr *callee) {
    flwk_expr *call = begin(parser, FLWK_EXPR_CALL, NULL);
    call->operands[0] = callee;
    if (callee->kind == FLWK_EXPR_NAME || callee->kind == FLWK_EXPR_MEMBER) {
        parser->next->role = FLWK_ROLE_SUFFIX;
        flwk_parser_parenthesized(parser, true, read_argument, call);
    } else {
        parser->lost |= callee->kind == FLWK_EXPR_ERROR;
        flwk_parser_expected(parser, "an operator such as '*', or a comma");
    }
    return call;
}

static flwk_expr *read_member(flwk_parser *parser, const flwk_expr *owner) {
    if (parser->next->kind != FLWK_TOKEN_NAME || flwk_parser_at_new_statement(parser)) {
        flwk_parser_expected(parser, "a name");
        return error_here(parser);
    }
    flwk_expr *member = begin(parser, FLWK_EXPR_MEMBER, parser->next++);
    member->operands[0] = owner;
    return member;
}

static flwk_expr *read_postfix(flwk_parser *parser) {
    const flwk_token *first = parser->next;
    flwk_expr *expr = read_primary(parser);
    while (!parser->lost) {
        if (flwk_parser_accept(parser, FLWK_TOKEN_DOT)) {
            expr = finish(parser, read_member(parser, expr), first);
        } else if (parser->next->kind == FLWK_TOKEN_OPEN_PAREN &&
                   (parser->paren || !parser->next->starts_line)) {
            expr = finish(parser, read_call(parser, expr), first);
        } else {
            break;
        }
    }
    return expr;
}

static flwk_expr *read_unary(flwk_parser *parser) {
    flwk_token *first = parser->next;
    if (parser->lost) {
        return error_here(parser);
    }
    if (parser->depth > FLWK_MAX_NESTING) {
        return fail_too_deep(parser, flwk_parser_span(parser, first));
    }
    if (first->kind != FLWK_TOKEN_SUM && first->kind != FLWK_TOKEN_NOT) {
        return read_postfix(parser);
    }
    first->role = FLWK_ROLE_PREFIX;
    flwk_expr *expr = begin(parser, FLWK_EXPR_UNARY, parser->next++);
    parser->depth++;
    expr->operands[0] = read_unary(parser);
    parser->depth--;
    return finish(parser, expr, first);
}

/* Takes operators of kind `loosest` and tighter. No statement starts with an operator, so a line
 * that does goes on from the one above. */
static flwk_expr *read_binary(flwk_parser *parser, int loosest) {
    const flwk_token *first = parser->next;
    flwk_expr *left = read_unary(parser);
    while (!parser->lost && parser->next->kind >= loosest) {
        const flwk_token *sign = parser->next++;
        flwk_expr *expr = begin(parser, FLWK_EXPR_BINARY, sign);
        expr->operands[0] = left;
        parser->depth++;
        expr->operands[1] = read_binary(parser, sign->kind + 1);
        parser->depth--;
        left = finish(parser, expr, first);
    }
    return left;
}

flwk_expr *flwk_parser_expression(flwk_parser *parser) {
    const flwk_token *first = parser->next;
    parser->depth++;
    flwk_expr *expr = read_binary(parser, FLWK_TOKEN_OR);
    if (flwk_parser_accept(parser, FLWK_TOKEN_QUESTION)) {
        flwk_expr *choice = begin(parser, FLWK_EXPR_CHOICE, NULL);
        choice->operands[0] = expr;
        choice->operands[1] = flwk_parser_expression(parser);
        if (!flwk_parser_accept(parser, FLWK_TOKEN_COLON)) {
            flwk_parser_expected(parser, "the ':' of '? :'");
        }
        choice->operands[2] = flwk_parser_expression(parser);
        expr = finish(parser, choice, first);
    }
    parser->depth--;
    return expr;
}

const flwk_expr *flwk_parse_expression(flwk_arena *arena, const flwk_source *source, uint32_t start,
                                       flwk_diagnostics *diagnostics) {
    flwk_tokens tokens = flwk_lex(arena, source, start, diagnostics);
    flwk_parser parser = {
        .arena = arena, .diagnostics = diagnostics, .tokens = &tokens, .next = tokens.list.items};
    const flwk_expr *expr = flwk_parser_expression(&parser);
    if (parser.next->kind != FLWK_TOKEN_END) {
        flwk_parser_expected(&parser, "the end of the value");
    }
    return parser.broken ? flwk_parser_error_at(&parser, expr->span) : expr;
}
