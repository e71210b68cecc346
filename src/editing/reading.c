/* What a text pane shows: the class of each token, and what is at a position. */
#include "editing/edits.h"
#include "editing/meanings.h"

typedef struct reader {
    flwk_query *q;
    void (*hear)(struct reader *r, flwk_span name, const flwk_meaning *meaning);
    const char **classes; /* of the tokens */
    uint32_t byte;
    bool found;
} reader;

static void hear(reader *r, flwk_name name, flwk_meaning meaning) {
    if (name.text && meaning.kind) {
        r->hear(r, name.span, &meaning);
    }
}

static void read_statement(reader *r, const flwk_site *site) {
    const flwk_statement *statement = site->statement;
    const flwk_starter *starter = flwk_find_starter(statement->keyword.text);
    hear(r, statement->keyword,
         (flwk_meaning){.kind = "keyword",
                        .name = statement->keyword.text,
                        .doc = starter ? starter->doc : NULL});
    hear(r, statement->name, flwk_meaning_of(r->q, site));
    for (size_t i = 0; i < statement->parameters.count; i++) {
        const flwk_parameter *parameter = &statement->parameters.items[i];
        hear(r, parameter->name,
             (flwk_meaning){
                 .kind = "argument", .name = parameter->name.text, .type = parameter->type.text});
        hear(r, parameter->type, (flwk_meaning){.kind = "type", .name = parameter->type.text});
    }
    /* The `in` of a range, and the `as` of an import. */
    if (statement->low || (statement->kind == FLWK_STATEMENT_IMPORT && statement->name.text)) {
        const flwk_token *word = flwk_token_from(r->q, statement->value->span.end);
        flwk_span span = {statement->span.source, word->start, word->end};
        r->hear(r, span, &(flwk_meaning){.kind = "keyword", .name = flwk_span_text(r->q, span)});
    }
}

static void read_expr(reader *r, const flwk_site *site) {
    const flwk_expr *expr = site->expr;
    if (expr->kind == FLWK_EXPR_NAME || expr->kind == FLWK_EXPR_MEMBER) {
        flwk_meaning meaning = flwk_meaning_of(r->q, site);
        meaning.type = flwk_type_of(site) ? flwk_type_of(site) : meaning.type;
        hear(r, expr->name, meaning);
    }
    for (size_t i = 0; i < expr->arguments.count; i++) {
        const flwk_argument *argument = &expr->arguments.items[i];
        if (argument->easing.text) {
            flwk_meaning meaning = flwk_easing_meaning(r->q, argument);
            meaning.kind = "easing";
            meaning.name = argument->easing.text;
            hear(r, argument->easing, meaning);
        }
    }
}

static void read_names(reader *r, uint32_t start, uint32_t end) {
    for (size_t i = 1; i < r->q->document->sites.count; i++) {
        const flwk_site *site = flwk_site_at(r->q, i);
        flwk_span span = flwk_site_span(site);
        if (span.start <= end && span.end >= start) {
            (site->expr ? read_expr : read_statement)(r, site);
        }
    }
}

static void classify(reader *r, flwk_span name, const flwk_meaning *meaning) {
    r->classes[flwk_token_from(r->q, name.start) - r->q->document->tokens.list.items] =
        meaning->kind;
}

static const char *class_of(const flwk_token *token) {
    switch (token->kind) {
    case FLWK_TOKEN_BAD: return "invalid";
    case FLWK_TOKEN_NAME: return "name";
    case FLWK_TOKEN_NUMBER: return "number";
    case FLWK_TOKEN_COLOR: return "color";
    case FLWK_TOKEN_STRING: return "string";
    default: return token->kind >= FLWK_TOKEN_EQUALS ? "operator" : "punctuation";
    }
}

static void put_token(flwk_query *q, flwk_span wanted, uint32_t start, uint32_t end,
                      const char *kind) {
    if (start < wanted.end && end > wanted.start) {
        flwk_put_object(q->json, NULL);
        flwk_put_range(q, start, end);
        flwk_put_text(q->json, "kind", kind);
        flwk_end_object(q->json);
    }
}

void flwk_ask_tokens(flwk_query *q) {
    const flwk_tokens *tokens = &q->document->tokens;
    flwk_span wanted = {.start = q->count ? flwk_word_byte(q, 0) : 0,
                        .end = q->count > 1 ? flwk_word_byte(q, 1) : UINT32_MAX};
    reader r = {q, classify, FLWK_NEW_ARRAY(q->arena, const char *, tokens->list.count), 0, false};
    read_names(&r, wanted.start, wanted.end);
    flwk_put_list(q->json, "tokens");
    for (size_t i = 0, comment = 0; i < tokens->list.count; i++) {
        const flwk_token *token = &tokens->list.items[i];
        for (; comment < token->comments_before; comment++) {
            const flwk_span *span = &tokens->comments.items[comment];
            put_token(q, wanted, span->start, span->end, "comment");
        }
        if (token->kind != FLWK_TOKEN_END) {
            put_token(q, wanted, token->start, token->end,
                      token->kind == FLWK_TOKEN_NAME && r.classes[i] ? r.classes[i]
                                                                     : class_of(token));
        }
    }
    flwk_end_list(q->json);
}

static void describe(reader *r, flwk_span name, const flwk_meaning *meaning) {
    if (!r->found && name.start <= r->byte && r->byte <= name.end) {
        r->found = true;
        flwk_put_object(r->q->json, "hover");
        flwk_put_range(r->q, name.start, name.end);
        flwk_put_meaning(r->q, meaning);
        flwk_end_object(r->q->json);
    }
}

void flwk_ask_hover(flwk_query *q) {
    reader r = {.q = q, .hear = describe, .byte = flwk_word_byte(q, 0)};
    read_names(&r, r.byte, r.byte);
}

void flwk_ask_at(flwk_query *q) {
    uint32_t byte = flwk_word_byte(q, 0);
    flwk_put_list(q->json, "ids");
    for (size_t i = 1; i < q->document->sites.count; i++) {
        flwk_span span = flwk_site_span(flwk_site_at(q, i));
        flwk_put_text(q->json, NULL,
                      span.start <= byte && byte <= span.end ? flwk_site_at(q, i)->id : NULL);
    }
    flwk_end_list(q->json);
}
