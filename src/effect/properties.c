/* Reads a declaration's properties, as the table describes them. */
#include "base/hash.h"
#include "base/text.h"
#include "effect/expressions.h"

#include <string.h>

const flwk_property flwk_properties[FLWK_PROPERTY_TOTAL] = {
#define ROW(id, name, owners, phase, takes, initial, meaning) \
    {name, owners, FLWK_PHASE_##phase, takes, initial, meaning},
    FLWK_PROPERTIES(ROW)
#undef ROW
};

const char *flwk_phase_when(flwk_phase phase) {
    switch (phase) {
    case FLWK_PHASE_CAMERA: return "to place the camera";
    case FLWK_PHASE_FILE: return "for a whole file";
    case FLWK_PHASE_EMISSION: return "for the whole emitter";
    case FLWK_PHASE_BIRTH: return "at birth";
    case FLWK_PHASE_FORCE:
    case FLWK_PHASE_COLLISION: return "in steps of 1/60 s";
    case FLWK_PHASE_OFFSET:
    case FLWK_PHASE_FRAME: return "once a frame";
    case FLWK_PHASE_VERTEX: return "for each vertex";
    case FLWK_PHASE_PIXEL: return "for each pixel";
    default: return "when the effect loads";
    }
}

flwk_words flwk_split_words(flwk_arena *arena, const char *text) {
    flwk_words words = {0};
    while (*text) {
        size_t length = strcspn(text, " ");
        FLWK_PUSH(arena, words, flwk_arena_string(arena, text, length));
        text += length + (text[length] == ' ');
    }
    return words;
}

/* "a, b or c" */
static const char *list_choices(flwk_arena *arena, const flwk_words *words) {
    flwk_text text = {.arena = arena};
    for (size_t i = 0; i < words->count; i++) {
        flwk_text_format(&text, "%s%s",
                         i == 0                 ? ""
                         : i + 1 < words->count ? ", "
                                                : " or ",
                         words->items[i]);
    }
    return flwk_text_string(&text);
}

static const flwk_expr *initial_expression(flwk_compiler *c, flwk_property_id id) {
    if (!c->initials[id]) {
        const char *text = flwk_properties[id].initial ? flwk_properties[id].initial : "1";
        flwk_source *source = FLWK_NEW(c->arena, flwk_source);
        *source = (flwk_source){"default", text, strlen(text)};
        c->initials[id] = flwk_parse_expression(c->arena, source, 0, &c->diagnostics);
    }
    return c->initials[id];
}

flwk_cursor flwk_enter_property(flwk_compiler *c, flwk_scope *scope, flwk_property_id id) {
    c->property = flwk_properties[id].name;
    scope = flwk_scope_as(c, scope, flwk_author_of(scope->declaration, id));
    return (flwk_cursor){.scope = scope, .site = flwk_hash_string(scope->site, c->property)};
}

static bool is_finite(const flwk_node *node) {
    for (int i = 0; flwk_is_constant(node) && i < flwk_type_size(node->type); i++) {
        if (!isfinite((float)flwk_value_of(node, i))) {
            return false;
        }
    }
    return true;
}

flwk_node *flwk_finite(flwk_compiler *c, flwk_cursor *at, flwk_node *node, flwk_span span) {
    if (node && !is_finite(node)) {
        flwk_reject(c, at, span, NULL, "'%s' is not a finite number: look for a division by zero",
                    c->property);
        return NULL;
    }
    return node;
}

static flwk_node *read_written(flwk_compiler *c, flwk_scope *scope, flwk_property_id id) {
    const flwk_statement *statement = scope->declaration->properties[id];
    const flwk_property *property = &flwk_properties[id];
    flwk_cursor at = flwk_enter_property(c, scope, id);
    flwk_node *node = flwk_evaluate_node(c, &at, statement->value);
    if (node && !strstr(property->takes, flwk_type_name(node->type))) {
        flwk_words types = flwk_split_words(c->arena, property->takes);
        flwk_reject(c, &at, statement->value->span, NULL, "'%s' takes a %s, but this is a %s",
                    property->name, list_choices(c->arena, &types), flwk_type_name(node->type));
        return NULL;
    }
    return flwk_name_after(flwk_finite(c, &at, node, statement->value->span), statement);
}

flwk_node *flwk_property_node(flwk_compiler *c, flwk_scope *scope, flwk_property_id id) {
    const char *outer = c->property;
    flwk_node *node = scope->declaration->properties[id] ? read_written(c, scope, id) : NULL;
    if (!node) {
        flwk_scope standard = flwk_standard_scope(c, scope);
        standard.context = &c->setup;
        flwk_cursor at = {.scope = &standard};
        node = flwk_evaluate_node(c, &at, initial_expression(c, id));
    }
    c->property = outer;
    return node;
}

const flwk_node *flwk_property_constant(flwk_compiler *c, flwk_declaration *declaration,
                                        flwk_property_id id) {
    return flwk_property_node(c, flwk_new_scope(c, declaration, &c->setup), id);
}

double flwk_property_number(flwk_compiler *c, flwk_declaration *declaration, flwk_property_id id,
                            double low, double high) {
    size_t errors = c->rejections;
    const flwk_statement *statement = declaration->properties[id];
    if (!statement && !flwk_properties[id].initial) {
        return INFINITY;
    }
    double value = flwk_value_of(flwk_property_constant(c, declaration, id), 0);
    if (statement && errors == c->rejections && !(value >= low && value <= high)) {
        flwk_reject(c, NULL, statement->value->span, NULL, "'%s' must be from %g to %g, but is %g",
                    flwk_properties[id].name, low, high, value);
    }
    return fmin(fmax(value, low), high);
}

int flwk_read_word(flwk_compiler *c, const flwk_expr *expr, const char *property,
                   const char *choices) {
    flwk_words words = flwk_split_words(c->arena, choices);
    flwk_near_miss miss = {.typed = expr->kind == FLWK_EXPR_NAME ? expr->name.text : ""};
    for (size_t i = 0; i < words.count; i++) {
        if (!strcmp(miss.typed, words.items[i])) {
            return (int)i;
        }
        flwk_near_miss_offer(&miss, words.items[i]);
    }
    if (expr->kind != FLWK_EXPR_ERROR) {
        flwk_reject(c, NULL, expr->span, miss.best, "'%s' takes one of the words %s", property,
                    list_choices(c->arena, &words));
    }
    return -1;
}

int flwk_property_word(flwk_compiler *c, const flwk_declaration *declaration, flwk_property_id id) {
    const flwk_statement *statement = declaration->properties[id];
    int word = statement ? flwk_read_word(c, statement->value, flwk_properties[id].name,
                                          flwk_properties[id].takes)
                         : 0;
    return word < 0 ? 0 : word;
}
