/* Opens a document: compiles its text, and gives each statement and expression an id. */
#include "editing/document.h"

#include "base/hash.h"
#include "base/unicode.h"

/* Every id within a statement repeats its name, so a longer one is hashed. */
enum { LONGEST_NAME_IN_AN_ID = 64 };

static flwk_site *add_site(flwk_document *d, const flwk_site *parent, const char *step,
                           const void *syntax) {
    flwk_site *site = FLWK_NEW(&d->arena, flwk_site);
    const char *id =
        parent && parent->parent ? flwk_arena_format(&d->arena, "%s/%s", parent->id, step) : step;
    *site = (flwk_site){.id = id, .parent = parent, .index = d->sites.count};
    site->top = parent && parent->parent ? parent->top : site;
    /* Namesakes are numbered, and the first one remembers how many there are. */
    uint64_t tally = flwk_hash_string(1, id);
    if (flwk_map_get(&d->by_id, flwk_hash_string(0, id))) {
        int *repeats = flwk_map_get(&d->by_id, tally);
        repeats = repeats ? repeats : FLWK_NEW(&d->arena, int);
        flwk_map_put(&d->arena, &d->by_id, tally, repeats);
        site->id = flwk_arena_format(&d->arena, "%s#%d", id, ++*repeats + 1);
    }
    flwk_map_put(&d->arena, &d->by_id, flwk_hash_string(0, site->id), site);
    flwk_map_put(&d->arena, &d->by_syntax, flwk_hash_pointer(syntax), site);
    FLWK_PUSH(&d->arena, d->sites, site);
    return site;
}

static void add_expr(flwk_document *d, const flwk_site *parent, const flwk_expr *expr,
                     const char *step, size_t number) {
    if (!expr) {
        return;
    }
    flwk_site *site = add_site(
        d, parent, number == SIZE_MAX ? step : flwk_arena_format(&d->arena, "%s%zu", step, number),
        expr);
    site->statement = parent->statement;
    site->declaration = parent->declaration;
    site->expr = expr;
    for (size_t i = 0; i < FLWK_COUNT(expr->operands); i++) {
        add_expr(d, site, expr->operands[i], expr->kind == FLWK_EXPR_CALL ? "callee" : "", i);
    }
    for (size_t i = 0; i < expr->arguments.count; i++) {
        add_expr(d, site, expr->arguments.items[i].label, "key", i);
        add_expr(d, site, expr->arguments.items[i].value, "", i);
        add_expr(d, site, expr->arguments.items[i].easing_owner, "easing", i);
    }
    site->end = d->sites.count;
}

static const char *step_to(flwk_document *d, const flwk_statement *statement) {
    const char *word = statement->kind == FLWK_STATEMENT_PROPERTY ? NULL : statement->keyword.text,
               *name = statement->name.text;
    const char *step = word && name ? flwk_arena_format(&d->arena, "%s:%s", word, name)
                       : word       ? word
                       : name       ? name
                                    : "statement";
    return strlen(step) <= LONGEST_NAME_IN_AN_ID
               ? step
               : flwk_arena_format(&d->arena, "%llx",
                                   (unsigned long long)flwk_hash_string(0, step));
}

static void add_statements(flwk_document *d, const flwk_site *parent, const flwk_statements *list) {
    for (size_t i = 0; i < list->count; i++) {
        const flwk_statement *statement = &list->items[i];
        flwk_site *site = add_site(d, parent, step_to(d, statement), statement);
        site->statement = statement;
        site->declaration = flwk_map_get(&d->by_id, flwk_hash_add(2, statement->span.start));
        if (parent->parent && parent->declaration && statement->kind == FLWK_STATEMENT_LET) {
            site->declaration =
                flwk_find_own(&d->compiler, parent->declaration, FLWK_VALUES, statement->name.text);
        }
        for (size_t j = 0; j < statement->parameters.count; j++) {
            add_expr(d, site, statement->parameters.items[j].initial, "default", j);
        }
        add_expr(d, site, statement->base, "base", SIZE_MAX);
        add_expr(d, site, statement->value, "value", SIZE_MAX);
        add_expr(d, site, statement->low, "low", SIZE_MAX);
        add_expr(d, site, statement->high, "high", SIZE_MAX);
        add_statements(d, site, &statement->body);
        site->end = d->sites.count;
    }
}

static void index_sites(flwk_document *d) {
    flwk_module *module = d->compiler.main;
    for (size_t i = 0; i < module->declarations.count; i++) {
        const flwk_declaration *declaration = module->declarations.items[i];
        flwk_map_put(&d->arena, &d->by_id, flwk_hash_add(2, declaration->statement->span.start),
                     declaration);
    }
    flwk_statement *file = FLWK_NEW(&d->arena, flwk_statement);
    *file = (flwk_statement){.kind = FLWK_STATEMENT_BLOCK,
                             .span = {&module->source, 0, (uint32_t)module->source.size},
                             .has_body = true,
                             .body = module->tree->statements};
    flwk_site *site = add_site(d, NULL, "", file);
    site->statement = file;
    site->declaration = &module->file;
    add_statements(d, site, &file->body);
    site->end = d->sites.count;
}

static void observe(flwk_compiler *c, const flwk_expr *expr, flwk_value value) {
    flwk_document *d = (flwk_document *)c;
    if (!value.kind || !c->main || expr->span.source != &c->main->source) {
        return;
    }
    if (!d->sites.count) {
        index_sites(d);
    }
    flwk_site *site = flwk_map_get(&d->by_syntax, flwk_hash_pointer(expr));
    if (site && d->tree && site->top == d->previewing) {
        site->shown = value;
    } else if (site && !d->tree && !c->muted) {
        site->varies |= site->value.kind && site->value.node != value.node;
        site->value = site->value.kind ? site->value : value;
    }
}

/* CodeMirror counts UTF-16 units, and any line end as one. */
static void count_positions(flwk_document *d) {
    const flwk_source *source = &d->source;
    d->positions = FLWK_NEW_ARRAY(&d->arena, uint32_t, source->size + 1);
    uint32_t position = 0;
    for (size_t at = 0; at < source->size;) {
        flwk_character character = flwk_character_at(source->text + at, source->size - at);
        size_t size = character.code == '\r' && source->text[at + 1] == '\n' ? 2 : character.size;
        while (size-- > 0) {
            d->positions[at++] = position;
        }
        position += character.size == 4 ? 2 : 1;
    }
    d->positions[source->size] = position;
}

typedef struct opening {
    flwk_document *document;
    const flwk_document *previous;
} opening;

static void finish_opening(void *user) {
    flwk_document *d = ((opening *)user)->document;
    const flwk_document *previous = ((opening *)user)->previous;
    const flwk_module *module = d->compiler.main;
    for (size_t i = 0; previous && i < previous->memories.count; i++) {
        FLWK_PUSH(&d->arena, d->memories, previous->memories.items[i]);
    }
    d->last_key = previous ? previous->last_key : 0;
    if (!module) {
        return;
    }
    d->source = module->source;
    d->source.text = flwk_arena_string(&d->arena, module->source.text, module->source.size);
    count_positions(d);
    d->tokens = flwk_lex(&d->arena, &d->source, 0, &(flwk_diagnostics){.arena = &d->arena});
    if (!d->sites.count) {
        index_sites(d);
    }
    d->tree = module->tree;
}

flwk_document *flwk_document_open(const flwk_effect_desc *desc, const flwk_document *previous) {
    flwk_document *d = flwk_allocate(&desc->allocator, sizeof *d);
    if (!d) {
        return NULL;
    }
    d->arena.allocator = d->reply.allocator = desc->allocator;
    d->compiler = (flwk_compiler){.arena = &d->arena,
                                  .loader = desc->loader,
                                  .previous = previous ? previous->compiler.effect : NULL,
                                  .observe = observe};
    flwk_result result = flwk_run_compiler(&d->compiler, flwk_compile_effect, desc, NULL, NULL);
    d->compiler.previous = NULL;
    if (result == FLWK_ERROR_MEMORY ||
        !flwk_arena_run(&d->arena, finish_opening, &(opening){d, previous})) {
        flwk_document_close(d);
        return NULL;
    }
    if (result == FLWK_OK) {
        /* Its blocks point at it, so it stays, and requests add to a copy. */
        d->effect = d->compiler.effect;
        d->working_copy = *d->effect;
        d->compiler.effect = &d->working_copy;
        d->effect->arena = (flwk_arena){.allocator = desc->allocator};
        flwk_make_tunable(d->effect);
    }
    return d;
}

flwk_effect *flwk_document_effect(flwk_document *document) {
    return document->effect;
}

void flwk_document_close(flwk_document *document) {
    if (document) {
        flwk_allocator allocator = document->arena.allocator;
        flwk_arena_free(&document->compiler.scratch);
        flwk_arena_free(&document->arena);
        flwk_arena_free(&document->reply);
        flwk_free(&allocator, document);
    }
}

flwk_site *flwk_site_of(const flwk_query *q, const void *syntax) {
    return flwk_map_get(&q->document->by_syntax, flwk_hash_pointer(syntax));
}

const char *flwk_span_text(const flwk_query *q, flwk_span span) {
    return flwk_arena_string(q->arena, span.source->text + span.start, span.end - span.start);
}

void flwk_put_range(flwk_query *q, uint32_t start, uint32_t end) {
    flwk_put_number(q->json, "from", q->document->positions[start]);
    flwk_put_number(q->json, "to", q->document->positions[end]);
}

void flwk_put_span(flwk_query *q, const char *key, flwk_span span) {
    flwk_put_object(q->json, key);
    flwk_put_range(q, span.start, span.end);
    flwk_end_object(q->json);
}

const flwk_token *flwk_token_from(const flwk_query *q, uint32_t byte) {
    const flwk_token *tokens = q->document->tokens.list.items;
    size_t low = 0, high = q->document->tokens.list.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tokens[middle].start < byte) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return tokens + low;
}
