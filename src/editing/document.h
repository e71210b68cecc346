/* A document's state, and how a request reads it. */
#ifndef FLWK_EDITING_DOCUMENT_H
#define FLWK_EDITING_DOCUMENT_H

#include "editing/editing.h"
#include "editing/json.h"
#include "effect/expressions.h"
#include "effect/modules.h"
#include "syntax/lexer.h"

#include <string.h>

/* A statement or an expression of the text, or the file itself. */
typedef struct flwk_site {
    const char *id;
    const flwk_statement *statement; /* an expression's is the one that it stands in */
    const flwk_expr *expr;           /* NULL for a statement */
    const struct flwk_site *parent;
    const struct flwk_site *top;   /* the statement at the top of the file that holds it */
    flwk_declaration *declaration; /* what its statement declares, if anything */
    size_t index, end;             /* among the sites; all within it come before `end` */

    flwk_value value; /* as the checker first found it */
    bool varies;      /* it has found other values since */
    flwk_value shown; /* as thumbnails see it */
    bool previewed;
    struct flwk_sketch *picture, *place;
} flwk_site;

/* What tells a graph's node from the others, in the next version of the text. */
enum { FLWK_NODE_TRAITS = 4 };

typedef struct flwk_node_memory {
    uint64_t graph, traits[FLWK_NODE_TRAITS];
    int key;
} flwk_node_memory;

typedef FLWK_ARRAY(flwk_node_memory) flwk_node_memories;

struct flwk_document {
    flwk_compiler compiler; /* first, so that its observer can find the rest */
    flwk_arena arena, reply;
    flwk_effect *effect; /* NULL where the text has errors */
    flwk_effect working_copy;
    flwk_source source;
    const flwk_tree *tree; /* NULL where the text could not be read at all */
    flwk_tokens tokens;
    uint32_t *positions;           /* for each byte, and the end */
    FLWK_ARRAY(flwk_site *) sites; /* the file, then in the order of the text */
    flwk_map by_id, by_syntax;
    flwk_node_memories memories;
    int last_key;
    const flwk_site *previewing; /* the top statement whose values are being noted */
    struct flwk_easel *easel;
};

/* Bytes [start, end) become `text`. */
typedef struct flwk_change {
    uint32_t start, end;
    const char *text;
} flwk_change;

typedef struct flwk_query {
    flwk_document *document;
    flwk_compiler *c;
    flwk_arena *arena; /* lasts as long as the answer */
    const char *text;
    const char *const *words; /* the arguments */
    size_t count;
    flwk_text *json;
    flwk_answer answer;
    FLWK_ARRAY(flwk_change) changes;
    const char *made; /* the id of what an edit makes */
} flwk_query;

typedef void flwk_verb(flwk_query *q);

/* requests.c: an argument that is left out is "". One that does not fit is refused. */
_Noreturn void flwk_refuse(flwk_query *q, const char *format, ...) FLWK_PRINTF(2, 3);
const char *flwk_word(const flwk_query *q, size_t index);
double flwk_word_number(flwk_query *q, size_t index);
size_t flwk_word_index(flwk_query *q, size_t index, size_t limit);
flwk_site *flwk_word_site(flwk_query *q, size_t index);
flwk_site *flwk_word_expr(flwk_query *q, size_t index);
flwk_site *flwk_word_statement(flwk_query *q, size_t index);
uint32_t flwk_word_byte(flwk_query *q, size_t index);

/* document.c: the site of a statement or an expression; NULL for one of another file. */
flwk_site *flwk_site_of(const flwk_query *q, const void *syntax);
const char *flwk_span_text(const flwk_query *q, flwk_span span);
void flwk_put_range(flwk_query *q, uint32_t start, uint32_t end);
void flwk_put_span(flwk_query *q, const char *key, flwk_span span);

/* document.c: the first token that starts at a byte or after it. */
const flwk_token *flwk_token_from(const flwk_query *q, uint32_t byte);

static inline flwk_site *flwk_site_at(const flwk_query *q, size_t index) {
    return q->document->sites.items[index];
}

static inline flwk_span flwk_site_span(const flwk_site *site) {
    return site->expr ? site->expr->span : site->statement->span;
}

static inline bool flwk_same(const char *a, const char *b) {
    return a && b && !strcmp(a, b);
}

static inline bool flwk_calls(const flwk_expr *expr, const char *name) {
    return expr->kind == FLWK_EXPR_CALL && expr->operands[0]->kind == FLWK_EXPR_NAME &&
           flwk_same(expr->operands[0]->name.text, name);
}

static inline bool flwk_has_keys(const flwk_expr *expr) {
    return (flwk_calls(expr, "curve") || flwk_calls(expr, "gradient")) && expr->arguments.count > 1;
}

#define FLWK_FORMAT(q, ...) flwk_arena_format((q)->arena, __VA_ARGS__)

/* Requests that only read, by file. */
flwk_verb flwk_ask_schema;                                        /* schema.c */
flwk_verb flwk_ask_errors, flwk_ask_outline, flwk_ask_expression; /* outline.c */
flwk_verb flwk_ask_tokens, flwk_ask_hover, flwk_ask_at;           /* reading.c */
flwk_verb flwk_ask_completions;                                   /* completion.c */
flwk_verb flwk_ask_graph;                                         /* nodes.c */
flwk_verb flwk_ask_thumbnails, flwk_ask_plot;                     /* thumbnails.c */

#endif
