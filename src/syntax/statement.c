#include "syntax/parser.h"

#define TYPE_WORDS "float int bool vec2 vec3 vec4 var const uniform void"

typedef enum scope { IN_FILE, IN_BLOCK, IN_FUNCTION } scope;

static void read_statements(flwk_parser *parser, flwk_tree *tree, flwk_statement *owner,
                            bool is_closed);

/* The next token, if it is of this kind and on the same line as the last. */
static bool at_on_line(const flwk_parser *parser, flwk_token_kind kind) {
    return parser->next->kind == kind && !parser->next->starts_line;
}

static bool at_statement_end(const flwk_parser *parser) {
    const flwk_token *token = parser->next;
    return token->starts_line || token->kind == FLWK_TOKEN_END ||
           token->kind == FLWK_TOKEN_SEMICOLON || token->kind == FLWK_TOKEN_CLOSE_BRACE;
}

static bool accept_word(flwk_parser *parser, const char *word) {
    return flwk_parser_is(parser, parser->next, word) &&
           parser->next[1].kind != FLWK_TOKEN_EQUALS && flwk_parser_accept(parser, FLWK_TOKEN_NAME);
}

static flwk_name expect_name(flwk_parser *parser, const char *wanted) {
    if (parser->lost || parser->next->kind != FLWK_TOKEN_NAME ||
        flwk_parser_at_new_statement(parser)) {
        flwk_parser_expected(parser, wanted);
        return (flwk_name){0};
    }
    return flwk_parser_name(parser, parser->next++);
}

/* Whether a `{` belongs to the statement that starts at the next token. */
static bool has_brace_ahead(const flwk_parser *parser) {
    flwk_parser ahead = *parser;
    do {
        flwk_parser_skip(&ahead);
    } while (ahead.next->kind != FLWK_TOKEN_OPEN_BRACE && !at_statement_end(&ahead));
    return ahead.next->kind == FLWK_TOKEN_OPEN_BRACE;
}

/* Tells from its first few tokens. The next token is a name. */
static flwk_statement_kind classify(const flwk_parser *parser, scope where) {
    static const struct {
        const char *word;
        flwk_statement_kind kind;
    } keywords[] = {{"let", FLWK_STATEMENT_LET},
                    {"param", FLWK_STATEMENT_PARAM},
                    {"return", FLWK_STATEMENT_RETURN},
                    {"import", FLWK_STATEMENT_IMPORT},
                    {"fn", FLWK_STATEMENT_FUNCTION}};
    const flwk_token *token = parser->next;
    for (size_t i = 0; i < FLWK_COUNT(keywords); i++) {
        if (flwk_parser_is(parser, token, keywords[i].word)) {
            return keywords[i].kind;
        }
    }
    if (token[1].kind == FLWK_TOKEN_EQUALS) {
        return FLWK_STATEMENT_PROPERTY;
    }
    if (token[1].kind == FLWK_TOKEN_NAME && !token[1].starts_line) {
        if (flwk_parser_is(parser, token, TYPE_WORDS)) {
            return token[2].kind == FLWK_TOKEN_OPEN_PAREN ? FLWK_STATEMENT_FUNCTION
                                                          : FLWK_STATEMENT_LET;
        }
        if (where == IN_FILE || token[2].kind == FLWK_TOKEN_EQUALS) {
            return FLWK_STATEMENT_BLOCK;
        }
    }
    return has_brace_ahead(parser) ? FLWK_STATEMENT_BLOCK : FLWK_STATEMENT_PROPERTY;
}

static bool belongs_at_top(flwk_statement_kind kind) {
    return kind != FLWK_STATEMENT_PROPERTY && kind != FLWK_STATEMENT_LET &&
           kind != FLWK_STATEMENT_RETURN;
}

static bool takes_body(flwk_statement_kind kind) {
    return kind == FLWK_STATEMENT_BLOCK || kind == FLWK_STATEMENT_FUNCTION;
}

/* Moves past the rest of a broken statement, or up to its body if that is wanted. */
static void skip_statement(flwk_parser *parser, bool stop_at_body) {
    bool in_paren = parser->lost_in_paren;
    for (;; flwk_parser_skip(parser)) {
        const flwk_token *token = parser->next;
        if (token->kind == FLWK_TOKEN_END || token->kind == FLWK_TOKEN_CLOSE_BRACE ||
            token->kind == FLWK_TOKEN_SEMICOLON || flwk_parser_at_new_statement(parser) ||
            (token->kind == FLWK_TOKEN_OPEN_BRACE && stop_at_body)) {
            break;
        }
        bool after_end =
            flwk_token_ends_value(token - 1) || token[-1].kind == FLWK_TOKEN_CLOSE_BRACE;
        bool may_go_on = in_paren || !(after_end || token[1].kind == FLWK_TOKEN_COLON);
        if (token->starts_line && token->kind == FLWK_TOKEN_NAME && !may_go_on) {
            break;
        }
        in_paren |= flwk_token_is_opener(token) && !token->to_closer;
    }
    parser->lost = false;
    parser->lost_in_paren = false;
}

static void read_equals_value(flwk_parser *parser, flwk_statement *statement) {
    if (!flwk_parser_accept(parser, FLWK_TOKEN_EQUALS)) {
        flwk_parser_expected(parser, "'='");
    }
    statement->value = flwk_parser_expression(parser);
}

static void read_property(flwk_parser *parser, flwk_statement *statement, scope where) {
    flwk_name name = flwk_parser_name(parser, parser->next++);
    const flwk_token *next = parser->next;
    statement->name = name;
    /* These errors stand on the name, where they hide any that the checker has for it. */
    if (next->kind == FLWK_TOKEN_COLON) {
        flwk_parser_fail(parser, name.span, "a property is set with '=', not ':'");
    } else if (next->kind == FLWK_TOKEN_DOT) {
        flwk_parser_fail(parser, name.span, "a property is set as a whole, not in parts with '.'");
    } else if (next->kind == FLWK_TOKEN_UPDATE || next->kind == FLWK_TOKEN_BAD) {
        flwk_parser_expected(parser, "'='");
        statement->name.text = NULL;
    } else if (where == IN_FUNCTION) {
        flwk_parser_fail(parser, name.span,
                         "a function holds only 'let name = value' and 'return value'");
        statement->kind = FLWK_STATEMENT_LET;
    } else if (next->kind != FLWK_TOKEN_EQUALS) {
        flwk_parser_fail(parser, name.span, "expected '=' and a value after '%s'", name.text);
    }
    read_equals_value(parser, statement);
}

/* A let or a param. */
static void read_variable(flwk_parser *parser, flwk_statement *statement) {
    const flwk_token *keyword = parser->next - 1;
    while (flwk_parser_is(parser, parser->next, TYPE_WORDS) &&
           parser->next[1].kind == FLWK_TOKEN_NAME && !parser->next[1].starts_line) {
        parser->next++;
    }
    bool has_type = parser->next > keyword + 1 || flwk_parser_is(parser, keyword, TYPE_WORDS);
    statement->name = expect_name(parser, "a name");
    if (statement->name.text && (has_type || parser->next->kind == FLWK_TOKEN_COLON)) {
        flwk_parser_fail(parser, flwk_parser_span_from(parser, keyword),
                         "the type comes from the value; write '%s %s = ...'",
                         flwk_parser_is(parser, keyword, "param uniform") ? "param" : "let",
                         statement->name.text);
    }
    read_equals_value(parser, statement);
    if (statement->kind == FLWK_STATEMENT_PARAM && accept_word(parser, "in")) {
        statement->low = flwk_parser_expression(parser);
        if (!flwk_parser_accept(parser, FLWK_TOKEN_RANGE)) {
            flwk_parser_expected(parser, "the '..' of a range");
        }
        statement->high = flwk_parser_expression(parser);
    }
}

static void read_import(flwk_parser *parser, flwk_statement *statement) {
    if (parser->next->kind != FLWK_TOKEN_STRING) {
        flwk_parser_expected(parser, "a path in quotes");
    }
    statement->value = flwk_parser_expression(parser);
    if (statement->value->kind != FLWK_EXPR_STRING) {
        flwk_parser_fail(parser, statement->value->span, "an import takes one path in quotes");
    }
    if (accept_word(parser, "as")) {
        statement->name = expect_name(parser, "a name");
    }
}

static void read_parameter(flwk_parser *parser, void *statement) {
    flwk_parameter parameter = {.name = expect_name(parser, "a parameter's name")};
    if (!parameter.name.text) {
        return;
    }
    flwk_token *colon = flwk_parser_accept(parser, FLWK_TOKEN_COLON);
    if (colon) {
        colon->role = FLWK_ROLE_SUFFIX;
        parameter.type = expect_name(parser, "a type");
    } else if (at_on_line(parser, FLWK_TOKEN_NAME) &&
               flwk_parser_is(parser, parser->next - 1, TYPE_WORDS " texture mesh")) {
        parameter.type = parameter.name;
        parameter.name = flwk_parser_name(parser, parser->next++);
        flwk_parser_fail(parser, parameter.type.span, "the type follows the name: '%s: %s'",
                         parameter.name.text, parameter.type.text);
    }
    if (flwk_parser_accept(parser, FLWK_TOKEN_EQUALS)) {
        parameter.initial = flwk_parser_expression(parser);
    }
    FLWK_PUSH(parser->arena, ((flwk_statement *)statement)->parameters, parameter);
}

static void read_parameters(flwk_parser *parser, flwk_statement *statement) {
    if (!parser->lost && parser->next->kind == FLWK_TOKEN_OPEN_PAREN) {
        statement->has_parameters = true;
        parser->next->role = FLWK_ROLE_SUFFIX;
        flwk_parser_parenthesized(parser, true, read_parameter, statement);
    }
}

static void read_function_heading(flwk_parser *parser, flwk_statement *statement) {
    bool starts_with_type = !flwk_parser_is(parser, parser->next - 1, "fn");
    statement->name = expect_name(parser, "the function's name");
    if (starts_with_type) {
        flwk_parser_fail(parser, statement->keyword.span,
                         "a function is written 'fn name(a: float) { return ... }'");
    }
    read_parameters(parser, statement);
    if (!statement->has_parameters) {
        flwk_parser_expected(parser, "'('");
    }
    if (flwk_parser_is(parser, parser->next, ": -")) {
        flwk_parser_fail(parser, flwk_parser_span(parser, parser->next),
                         "a function's type comes from its 'return', and is not written");
    }
}

static void read_block_heading(flwk_parser *parser, flwk_statement *statement) {
    if (at_on_line(parser, FLWK_TOKEN_NAME)) {
        statement->name = flwk_parser_name(parser, parser->next++);
    }
    if (at_on_line(parser, FLWK_TOKEN_NAME) || at_on_line(parser, FLWK_TOKEN_SUM)) {
        flwk_parser_fail(parser, flwk_parser_span(parser, parser->next),
                         "expected '{' or '='; a name is one word, such as 'big_sparks'");
    }
    read_parameters(parser, statement);
    if (flwk_parser_accept(parser, FLWK_TOKEN_COLON)) {
        statement->base = flwk_parser_expression(parser);
    }
    if (flwk_parser_accept(parser, FLWK_TOKEN_EQUALS)) {
        statement->value = flwk_parser_expression(parser);
    }
}

/* All of a statement but its body. */
static void read_heading(flwk_parser *parser, flwk_statement *statement, scope where) {
    if (statement->kind != FLWK_STATEMENT_PROPERTY) {
        statement->keyword = flwk_parser_name(parser, parser->next++);
    }
    parser->body_may_follow = takes_body(statement->kind);
    switch (statement->kind) {
    case FLWK_STATEMENT_PROPERTY: read_property(parser, statement, where); break;
    case FLWK_STATEMENT_LET:
    case FLWK_STATEMENT_PARAM: read_variable(parser, statement); break;
    case FLWK_STATEMENT_RETURN: statement->value = flwk_parser_expression(parser); break;
    case FLWK_STATEMENT_IMPORT: read_import(parser, statement); break;
    case FLWK_STATEMENT_FUNCTION: read_function_heading(parser, statement); break;
    case FLWK_STATEMENT_BLOCK: read_block_heading(parser, statement); break;
    }
    bool at_body = parser->body_may_follow && parser->next->kind == FLWK_TOKEN_OPEN_BRACE;
    if (parser->body_may_follow && !at_body && !statement->value && !statement->base) {
        flwk_parser_expected(parser, statement->has_parameters ? "'{'" : "'{' or '='");
    } else if (!at_body && !at_statement_end(parser)) {
        flwk_parser_expected(parser, "an operator or the end of the statement");
    }
    parser->body_may_follow = false;
}

/* Whether the next brace closes a body, so that a `{` must be missing before it. */
static bool closing_brace_is_next(const flwk_parser *parser) {
    const flwk_token *token = parser->next;
    while (token->kind != FLWK_TOKEN_END && token->kind != FLWK_TOKEN_OPEN_BRACE &&
           token->kind != FLWK_TOKEN_CLOSE_BRACE) {
        token++;
    }
    return token->kind == FLWK_TOKEN_CLOSE_BRACE;
}

static void read_body(flwk_parser *parser, flwk_tree *tree, flwk_statement *statement) {
    const flwk_token *brace = flwk_parser_accept(parser, FLWK_TOKEN_OPEN_BRACE);
    if (!brace && !(statement->broken && closing_brace_is_next(parser))) {
        return;
    }
    bool is_closed = !brace || brace->to_closer;
    if (!is_closed && !parser->tokens->cut_short) {
        flwk_diagnose(parser->diagnostics, flwk_parser_span(parser, brace), NULL,
                      "this '{' is never closed");
    }
    statement->has_body = true;
    read_statements(parser, tree, statement, is_closed);
    if (!flwk_parser_accept(parser, FLWK_TOKEN_CLOSE_BRACE) && parser->tokens->cut_short) {
        statement->broken = true;
    }
}

/* Nothing half read reaches the checker, where it could raise a second error. */
static void mark_broken(flwk_parser *parser, flwk_statement *statement) {
    statement->broken = true;
    statement->low = statement->high = statement->base = NULL;
    if (statement->value) {
        statement->value = flwk_parser_error_at(parser, statement->value->span);
    }
    for (size_t i = 0; i < statement->parameters.count; i++) {
        flwk_parameter *parameter = &statement->parameters.items[i];
        if (parameter->initial) {
            parameter->initial = flwk_parser_error_at(parser, parameter->initial->span);
        }
    }
}

/* Fails and gives true if the next token can start no statement. */
static bool refuse_start(flwk_parser *parser) {
    const flwk_token *token = parser->next;
    flwk_span span = flwk_parser_span(parser, token);
    bool is_property = token[1].kind == FLWK_TOKEN_EQUALS;
    if (token->kind == FLWK_TOKEN_CLOSE_BRACE) {
        flwk_parser_fail(parser, span, "this '}' closes nothing");
    } else if (token->kind != FLWK_TOKEN_NAME ||
               (!is_property && flwk_parser_is(parser, token, "in as"))) {
        flwk_parser_expected(parser, "a property or a declaration");
    } else if (!is_property && flwk_parser_is(parser, token, "if else switch")) {
        flwk_parser_fail(parser, span, FLWK_NO_IF_MESSAGE);
    } else if (!is_property && flwk_parser_is(parser, token, "for while do")) {
        flwk_parser_fail(parser, span,
                         "there are no loops; for copies, set 'count' and read 'index'");
    }
    return parser->lost;
}

/* Skips what refuse_start refused, and any `else` that belongs to it. */
static void skip_refused(flwk_parser *parser) {
    do {
        flwk_parser_skip(parser);
        skip_statement(parser, false);
        while (flwk_parser_accept(parser, FLWK_TOKEN_SEMICOLON)) {
        }
    } while (flwk_parser_is(parser, parser->next, "else"));
}

static scope scope_of(const flwk_statement *owner) {
    if (!owner) {
        return IN_FILE;
    }
    return owner->kind == FLWK_STATEMENT_FUNCTION ? IN_FUNCTION : IN_BLOCK;
}

/* Gives false if the statement had to be dropped. A declaration that strays into a body is kept,
 * broken, at the top level. */
static bool read_statement(flwk_parser *parser, flwk_tree *tree, flwk_statement *owner) {
    scope where = scope_of(owner);
    flwk_token *first = parser->next;
    first->role = FLWK_ROLE_STATEMENT;
    parser->broken = false;
    if (refuse_start(parser)) {
        skip_refused(parser);
        return false;
    }
    flwk_statement statement = {.kind = classify(parser, where)};
    bool at_top = !owner || belongs_at_top(statement.kind);
    bool stray_return = statement.kind == FLWK_STATEMENT_RETURN && where != IN_FUNCTION;
    if (stray_return || (owner && at_top)) {
        flwk_diagnose(parser->diagnostics, flwk_parser_span(parser, first), NULL,
                      "'%s' cannot stand here: it belongs %s", flwk_parser_name(parser, first).text,
                      stray_return ? "in a function" : "at the top of the file, outside any { }");
        parser->broken = true;
    }
    read_heading(parser, &statement, where);
    bool reads_body = !owner && takes_body(statement.kind);
    if (parser->broken) {
        skip_statement(parser, reads_body);
        mark_broken(parser, &statement);
    }
    if (reads_body) {
        read_body(parser, tree, &statement);
    }
    statement.span = flwk_parser_span_from(parser, first);
    statement.comment = flwk_statement_comment(parser->arena, parser->tokens, first, parser->next);
    bool needs_name = statement.kind != FLWK_STATEMENT_RETURN &&
                      statement.kind != FLWK_STATEMENT_IMPORT &&
                      statement.kind != FLWK_STATEMENT_BLOCK;
    if (stray_return || (needs_name && !statement.name.text)) {
        return false;
    }
    flwk_statements *list = at_top ? &tree->statements : &owner->body;
    FLWK_PUSH(parser->arena, *list, statement);
    return true;
}

/* A body that is never closed ends where the next top-level declaration starts. */
static bool at_body_end(const flwk_parser *parser, bool is_closed) {
    return parser->next->kind == FLWK_TOKEN_CLOSE_BRACE ||
           (!is_closed && parser->next->kind == FLWK_TOKEN_NAME &&
            belongs_at_top(classify(parser, IN_BLOCK)));
}

/* Reads the body of `owner`, or the whole file if that is NULL. */
static void read_statements(flwk_parser *parser, flwk_tree *tree, flwk_statement *owner,
                            bool is_closed) {
    while (parser->next->kind != FLWK_TOKEN_END && !(owner && at_body_end(parser, is_closed)) &&
           !parser->diagnostics->overflowed) {
        if (flwk_parser_accept(parser, FLWK_TOKEN_SEMICOLON)) {
            continue;
        }
        /* What was dropped from a function may have held its return. */
        if (!read_statement(parser, tree, owner) && scope_of(owner) == IN_FUNCTION) {
            owner->broken = true;
        }
    }
}

const flwk_tree *flwk_parse_tokens(flwk_arena *arena, const flwk_tokens *tokens,
                                   flwk_diagnostics *diagnostics) {
    flwk_parser parser = {
        .arena = arena, .diagnostics = diagnostics, .tokens = tokens, .next = tokens->list.items};
    flwk_tree *tree = FLWK_NEW(arena, flwk_tree);
    tree->comments.items = tokens->comments.items;
    tree->comments.count = tree->comments.capacity = tokens->comments.count;
    read_statements(&parser, tree, NULL, true);
    return tree;
}

const flwk_tree *flwk_parse(flwk_arena *arena, const flwk_source *source,
                            flwk_diagnostics *diagnostics) {
    flwk_tokens tokens = flwk_lex(arena, source, 0, diagnostics);
    return flwk_parse_tokens(arena, &tokens, diagnostics);
}
