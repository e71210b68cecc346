#include "sample.h"

#include "syntax/format.h"

#include <stdlib.h>

static void *resize_or_fail(void *memory, size_t size, void *user) {
    (void)user;
    if (size == 0) {
        free(memory);
        return NULL;
    }
    void *resized = realloc(memory, size);
    assert_non_null(resized);
    return resized;
}

flwk_arena *sample_arena(void) {
    static flwk_arena arena = {.allocator = {.resize = resize_or_fail}};
    return &arena;
}

int free_samples(void **state) {
    (void)state;
    flwk_arena_free(sample_arena());
    return 0;
}

const char *text_of(flwk_span span) {
    assert_true(span.start <= span.end && span.end <= span.source->size);
    return flwk_arena_string(sample_arena(), span.source->text + span.start, span.end - span.start);
}

const char *repeated(const char *before, const char *piece, int count, const char *after) {
    flwk_text text = {.arena = sample_arena()};
    flwk_text_add(&text, before);
    for (int i = 0; i < count; i++) {
        flwk_text_add(&text, piece);
    }
    flwk_text_add(&text, after);
    return flwk_text_string(&text);
}

static void add_name(flwk_text *text, const char *before, flwk_name name) {
    if (name.text) {
        flwk_text_format(text, "%s%s", before, name.text);
    }
}

static void add_expr(flwk_text *text, const char *before, const flwk_expr *expr) {
    if (!expr) {
        return;
    }
    assert_in_range(expr->height, 1, FLWK_MAX_NESTING);
    assert_true(expr->span.start <= expr->span.end && expr->span.end <= expr->span.source->size);
    flwk_text_add(text, before);
    switch (expr->kind) {
    case FLWK_EXPR_ERROR: flwk_text_add(text, "ERROR"); return;
    case FLWK_EXPR_NUMBER: flwk_text_format(text, "%g", expr->number); return;
    case FLWK_EXPR_STRING: flwk_text_format(text, "'%s'", expr->name.text); return;
    case FLWK_EXPR_NAME: flwk_text_add(text, expr->name.text); return;
    case FLWK_EXPR_COLOR:
        flwk_text_add(text, "#");
        for (int i = 0; i < expr->color_size; i++) {
            flwk_text_format(text, "%02x", expr->color[i]);
        }
        return;
    case FLWK_EXPR_CALL: flwk_text_add(text, "(call"); break;
    case FLWK_EXPR_CHOICE: flwk_text_add(text, "(?"); break;
    default: add_name(text, expr->kind == FLWK_EXPR_MEMBER ? "(." : "(", expr->name); break;
    }
    for (size_t i = 0; i < FLWK_COUNT(expr->operands); i++) {
        add_expr(text, " ", expr->operands[i]);
    }
    for (size_t i = 0; i < expr->arguments.count; i++) {
        flwk_argument argument = expr->arguments.items[i];
        add_expr(text, " ", argument.label);
        add_expr(text, argument.label ? ":" : " ", argument.value);
        add_name(text, "~", argument.easing);
    }
    flwk_text_add(text, ")");
}

static void add_statements(flwk_text *text, const flwk_statements *statements) {
    static const char *const kinds[] = {"set", "let", "param", "return", "import", "fn", "block"};
    for (size_t i = 0; i < statements->count; i++) {
        const flwk_statement *statement = &statements->items[i];
        flwk_text_format(text, "[%s%s", statement->broken ? "broken " : "", kinds[statement->kind]);
        if (statement->kind == FLWK_STATEMENT_BLOCK) {
            add_name(text, ":", statement->keyword);
        }
        add_name(text, " ", statement->name);
        for (size_t k = 0; k < statement->parameters.count; k++) {
            add_name(text, " $", statement->parameters.items[k].name);
            add_name(text, ":", statement->parameters.items[k].type);
            add_expr(text, "=", statement->parameters.items[k].initial);
        }
        add_expr(text, " from ", statement->base);
        add_expr(text, " ", statement->value);
        add_expr(text, " in ", statement->low);
        add_expr(text, " to ", statement->high);
        flwk_text_add(text, statement->has_body ? " {" : "");
        add_statements(text, &statement->body);
        flwk_text_add(text, statement->has_body ? "}]" : "]");
    }
}

static void add_error(const flwk_diagnostic *error, void *user) {
    sample *result = user;
    result->error_count++;
    result->errors = flwk_arena_format(sample_arena(), "%s%s", result->errors, error->text);
    result->places = flwk_arena_format(sample_arena(), "%s%s%d:%d", result->places,
                                       *result->places ? " " : "", error->line, error->column);
}

void report_into(sample *result, flwk_diagnostics *diagnostics) {
    result->errors = result->places = "";
    flwk_diagnostics_report(diagnostics, add_error, result);
}

sample *read_bytes(const char *text, size_t size) {
    flwk_arena *arena = sample_arena();
    sample *result = FLWK_NEW(arena, sample);
    result->source = (flwk_source){"a.flwk", text, size};
    flwk_diagnostics diagnostics = {.arena = arena};
    result->tree = flwk_parse(arena, &result->source, &diagnostics);
    result->formatted = flwk_format(arena, &result->source, &diagnostics);
    report_into(result, &diagnostics);
    flwk_text shape = {.arena = arena};
    add_statements(&shape, &result->tree->statements);
    result->shape = flwk_text_string(&shape);
    return result;
}

sample *read_text(const char *text) {
    return read_bytes(text, strlen(text));
}
