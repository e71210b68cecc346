/* Matches a call's arguments to parameters, by position or by name, and checks their types. */
#include "base/hash.h"
#include "base/text.h"
#include "effect/expressions.h"
#include "effect/modules.h"

#include <string.h>

static const char *name_of(const flwk_expr *call) {
    return flwk_callee_of(call)->name.text;
}

static bool reject_easing(flwk_compiler *c, flwk_cursor *at, const flwk_argument *argument) {
    if (argument->easing.text) {
        flwk_name word = argument->easing_owner ? argument->easing_owner->name : argument->easing;
        flwk_reject(
            c, at, word.span, NULL,
            "a comma or an operator is missing before '%s'; only a curve's keys take an easing",
            word.text);
    }
    return !argument->easing.text;
}

bool flwk_reject_labels(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    bool plain = true;
    for (size_t i = 0; i < call->arguments.count; i++) {
        const flwk_argument *argument = &call->arguments.items[i];
        if (argument->label) {
            flwk_reject(c, at, argument->label->span, NULL, "'%s' takes its arguments by position",
                        name_of(call));
        }
        plain = reject_easing(c, at, argument) && plain && !argument->label;
    }
    return plain;
}

/* Gives names->count where there is no such parameter. */
static size_t find_label(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call,
                         const flwk_words *names, const flwk_expr *label) {
    if (label->kind != FLWK_EXPR_NAME) {
        flwk_reject(c, at, label->span, NULL,
                    "an argument's name must stand before ':'; only a curve has keys");
        return names->count;
    }
    for (size_t i = 0; i < names->count; i++) {
        if (flwk_is_word(names->items[i], label->name.text)) {
            return i;
        }
    }
    flwk_near_miss miss = {.typed = label->name.text};
    for (size_t i = 0; i < names->count; i++) {
        flwk_near_miss_offer(&miss, names->items[i]);
    }
    const char *known = "";
    for (size_t i = 0; !miss.best && !c->muted && i < names->count; i++) {
        known = flwk_arena_format(c->arena, "%s%s%.40s", known, i ? ", " : "; it takes ",
                                  names->items[i]);
    }
    flwk_reject(c, at, label->span, miss.best, "'%s' has no argument '%s'%s", name_of(call),
                label->name.text, known);
    return names->count;
}

bool flwk_bind(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call, const flwk_words *names,
               size_t required, const flwk_expr **bound) {
    bool fits = true, named = false;
    for (size_t i = 0; i < call->arguments.count; i++) {
        const flwk_argument *argument = &call->arguments.items[i];
        size_t place = argument->label ? find_label(c, at, call, names, argument->label) : i;
        named |= argument->label != NULL;
        if (!argument->label && named) {
            flwk_reject(c, at, argument->value->span, NULL,
                        "an argument with no name cannot follow a named one");
        } else if (!argument->label && place >= names->count) {
            flwk_reject(c, at, argument->value->span, NULL, "'%s' takes at most %zu argument%s",
                        name_of(call), names->count, names->count == 1 ? "" : "s");
            return false;
        } else if (place < names->count && bound[place]) {
            flwk_reject(c, at, argument->value->span, NULL, "'%s' is given twice",
                        names->items[place]);
        } else if (place < names->count && reject_easing(c, at, argument)) {
            bound[place] = argument->value;
            continue;
        }
        flwk_evaluate(c, at, argument->value); /* for the errors in it */
        fits = false;
    }
    for (size_t i = 0; fits && i < required; i++) {
        if (!bound[i]) {
            flwk_reject(c, at, flwk_callee_of(call)->span, NULL, "'%s' needs its argument '%s'",
                        name_of(call), names->items[i]);
            return false;
        }
    }
    return fits;
}

bool flwk_fit_argument(flwk_compiler *c, flwk_cursor *at, flwk_span span, const char *name,
                       const char *type, flwk_value *value) {
    if (!value->kind || !type || flwk_is_word(type, flwk_describe_value(*value))) {
        return value->kind != FLWK_VALUE_ERROR;
    }
    for (flwk_type vector = FLWK_VEC2; vector <= FLWK_VEC4; vector++) {
        if (value->kind == FLWK_VALUE_NODE && value->node->type == FLWK_FLOAT &&
            !strcmp(type, flwk_type_name(vector))) {
            value->node = flwk_broadcast(&c->graph, value->node, vector);
            return true;
        }
    }
    if (flwk_is_type_name(type)) {
        flwk_reject(c, at, span, NULL, "'%s' takes a %s, but this is a %s", name, type,
                    flwk_describe_value(*value));
    }
    *value = FLWK_NO_VALUE;
    return false;
}

bool flwk_fill_defaults(flwk_compiler *c, flwk_scope *callee, flwk_value *values, uint32_t given) {
    const flwk_statement *statement = callee->declaration->statement;
    bool fits = true;
    for (size_t i = 0; i < statement->parameters.count; i++) {
        const flwk_parameter *parameter = &statement->parameters.items[i];
        if (given >> i & 1) {
            continue;
        }
        callee->argument_count = i;
        flwk_scope of_base = *callee;
        while (of_base.declaration->base) {
            of_base.declaration = of_base.declaration->base;
        }
        flwk_cursor inside = {.scope = callee->declaration->base
                                           ? flwk_arena_copy(c->arena, &of_base, sizeof of_base)
                                           : callee,
                              .site = callee->site + 2 + i};
        values[i] = flwk_evaluate(c, &inside, parameter->initial);
        fits &= flwk_fit_argument(c, &inside, parameter->initial->span, parameter->name.text,
                                  parameter->type.text, &values[i]);
    }
    callee->argument_count = statement->parameters.count;
    return fits;
}

bool flwk_bind_values(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call,
                      const flwk_declaration *callee, flwk_value *values, uint32_t *given) {
    const flwk_statement *statement = callee->statement;
    const char *texts[FLWK_MAX_PARAMETERS];
    const flwk_expr *bound[FLWK_MAX_PARAMETERS];
    flwk_words names = {texts, statement->parameters.count, 0};
    for (size_t i = 0; i < names.count; i++) {
        texts[i] = statement->parameters.items[i].name.text;
        bound[i] = NULL;
    }
    bool bindable = !statement->broken && flwk_bind(c, at, call, &names, 0, bound), fits = bindable;
    for (size_t i = 0; i < names.count; i++) {
        const flwk_parameter *parameter = &statement->parameters.items[i];
        if (bound[i]) {
            *given |= 1u << i;
            values[i] = flwk_evaluate(c, at, bound[i]);
            fits &= flwk_fit_argument(c, at, bound[i]->span, texts[i], parameter->type.text,
                                      &values[i]);
        } else if (bindable && !parameter->initial) {
            flwk_reject(c, at, flwk_callee_of(call)->span, NULL, "'%s' needs its argument '%s'",
                        name_of(call), texts[i]);
            fits = false;
        }
    }
    return fits;
}

static flwk_words words_of(flwk_compiler *c, const char *text) {
    uint64_t key = flwk_hash_string(0, text);
    flwk_words *words = flwk_map_get(&c->word_lists, key);
    if (!words) {
        words = FLWK_NEW(c->arena, flwk_words);
        *words = flwk_split_words(c->arena, text);
        flwk_map_put(c->arena, &c->word_lists, key, words);
    }
    return *words;
}

bool flwk_bind_builtin(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call, const char *names,
                       const char *types, size_t required, flwk_value *values) {
    flwk_words words = words_of(c, names), wanted = words_of(c, types);
    const flwk_expr *bound[4] = {0};
    bool fits = flwk_bind(c, at, call, &words, required, bound);
    for (size_t i = 0; i < words.count; i++) {
        if (bound[i] && i >= wanted.count) {
            values[i] = flwk_node_value(flwk_evaluate_node(c, at, bound[i]));
            fits &= values[i].kind != FLWK_VALUE_ERROR;
        } else if (bound[i]) {
            values[i] = flwk_evaluate(c, at, bound[i]);
            fits &= flwk_fit_argument(c, at, bound[i]->span, words.items[i], wanted.items[i],
                                      &values[i]);
        }
    }
    return fits;
}
