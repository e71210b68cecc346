/* Describes expressions, and tells which of them a widget can show. */
#include "editing/meanings.h"

bool flwk_read_number(const flwk_expr *expr, double *number) {
    bool negative = expr->kind == FLWK_EXPR_UNARY && expr->name.text[0] == '-';
    const flwk_expr *digits = negative ? expr->operands[0] : expr;
    *number = negative ? -digits->number : digits->number;
    return digits->kind == FLWK_EXPR_NUMBER;
}

bool flwk_in_degrees(const flwk_expr *expr) {
    const char *end = expr->span.source->text + expr->span.end;
    return flwk_read_number(expr, &(double){0}) && end[-1] == 'g';
}

int flwk_vector_size(const flwk_expr *expr) {
    size_t size = flwk_calls(expr, "vec2")   ? 2
                  : flwk_calls(expr, "vec3") ? 3
                  : flwk_calls(expr, "vec4") ? 4
                                             : 0;
    for (size_t i = 0; i < expr->arguments.count; i++) {
        size = flwk_read_number(expr->arguments.items[i].value, &(double){0}) ? size : 0;
    }
    return expr->arguments.count == 1 || expr->arguments.count == size ? (int)size : 0;
}

static bool is_bool(const flwk_expr *expr) {
    return expr->kind == FLWK_EXPR_NAME &&
           (flwk_same(expr->name.text, "true") || flwk_same(expr->name.text, "false"));
}

bool flwk_is_literal(const flwk_expr *expr) {
    return flwk_read_number(expr, &(double){0}) || expr->kind == FLWK_EXPR_COLOR ||
           flwk_vector_size(expr) || is_bool(expr);
}

const char *flwk_type_of(const flwk_site *site) {
    flwk_value value = site->value.kind ? site->value : site->shown;
    return value.kind ? flwk_describe_value(value) : NULL;
}

static const flwk_node *constant_node(const flwk_site *site) {
    bool known = site->value.kind == FLWK_VALUE_NODE && !site->varies;
    return known && flwk_is_constant(site->value.node) ? site->value.node : NULL;
}

/* NaN where it is no constant float. */
static double constant_of(const flwk_site *site) {
    const flwk_node *node = constant_node(site);
    double number;
    if (flwk_read_number(site->expr, &number)) {
        return number;
    }
    return node && node->type == FLWK_FLOAT ? flwk_value_of(node, 0) : NAN;
}

double flwk_key_place(flwk_query *q, const flwk_expr *call, size_t argument) {
    const flwk_expr *label = call->arguments.items[argument].label;
    return label          ? constant_of(flwk_site_of(q, label))
           : argument > 1 ? (double)(argument - 1) / (double)(call->arguments.count - 2)
                          : 0;
}

static const char *easing_text(flwk_query *q, const flwk_argument *argument) {
    return argument->easing_owner
               ? FLWK_FORMAT(q, "%s.%s", argument->easing_owner->name.text, argument->easing.text)
               : argument->easing.text;
}

static const char *form_of(const flwk_expr *expr, const flwk_meaning *meaning) {
    const flwk_declaration *declaration = meaning->declaration;
    if (flwk_is_literal(expr)) {
        return expr->kind == FLWK_EXPR_COLOR ? "color"
               : is_bool(expr)               ? "bool"
               : flwk_vector_size(expr)      ? "vector"
                                             : "number";
    }
    if (declaration && declaration->kind >= FLWK_DECLARES_IMAGE &&
        declaration->kind <= FLWK_DECLARES_MESH) {
        return "asset";
    }
    if (flwk_same(meaning->kind, "material") || flwk_same(meaning->kind, "word")) {
        return meaning->kind;
    }
    if (!declaration && flwk_has_keys(expr)) {
        return meaning->name;
    }
    if (!declaration && flwk_calls(expr, "random") && expr->arguments.count == 2) {
        return "random";
    }
    static const char *const forms[] = {
        [FLWK_EXPR_ERROR] = "error",     [FLWK_EXPR_STRING] = "path",
        [FLWK_EXPR_NAME] = "name",       [FLWK_EXPR_MEMBER] = "member",
        [FLWK_EXPR_CALL] = "call",       [FLWK_EXPR_UNARY] = "operator",
        [FLWK_EXPR_BINARY] = "operator", [FLWK_EXPR_CHOICE] = "operator"};
    return meaning->callable ? "call" : forms[expr->kind];
}

/* As they are written, so a colour's are bytes and an angle's may be degrees. */
static void put_written_numbers(flwk_query *q, const flwk_expr *expr) {
    int size = flwk_vector_size(expr), count = expr->kind == FLWK_EXPR_COLOR ? expr->color_size
                                               : size                        ? size
                                                                             : 1;
    double numbers[4];
    bool degrees = false;
    for (int i = 0; i < count; i++) {
        const flwk_expr *part =
            size ? expr->arguments.items[expr->arguments.count > 1 ? i : 0].value : expr;
        if (!flwk_read_number(part, &numbers[i])) {
            numbers[i] = is_bool(expr) ? expr->name.text[0] == 't' : expr->color[i];
        }
        degrees |= flwk_in_degrees(part);
    }
    for (int i = 0; degrees && i < count; i++) {
        numbers[i] *= 180 / FLWK_PI;
    }
    flwk_put_numbers(q->json, "numbers", numbers, count);
    flwk_put_flag(q->json, "degrees", degrees);
}

static void put_arguments(flwk_query *q, const flwk_expr *call, const flwk_meaning *meaning) {
    flwk_put_list(q->json, "arguments");
    for (size_t i = 0; i < call->arguments.count; i++) {
        const flwk_argument *argument = &call->arguments.items[i];
        flwk_put_object(q->json, NULL);
        if (flwk_has_keys(call) && i > 0) {
            flwk_put_number(q->json, "at", flwk_key_place(q, call, i));
            flwk_put_expr(q, "key", argument->label, true);
            flwk_put_text(q->json, "easing", easing_text(q, argument));
        } else {
            flwk_put_text(q->json, "name",
                          argument->label             ? argument->label->name.text
                          : i < meaning->inputs.count ? meaning->inputs.items[i].name
                                                      : NULL);
        }
        flwk_put_expr(q, "value", argument->value, true);
        flwk_end_object(q->json);
    }
    flwk_end_list(q->json);
}

static void put_parts(flwk_query *q, const flwk_expr *expr, const flwk_meaning *meaning) {
    if (expr->kind == FLWK_EXPR_CALL) {
        put_arguments(q, expr, meaning);
    } else if (expr->operands[0]) {
        flwk_put_list(q->json, "operands");
        for (size_t i = 0; i < FLWK_COUNT(expr->operands); i++) {
            flwk_put_expr(q, NULL, expr->operands[i], true);
        }
        flwk_end_list(q->json);
    }
}

void flwk_put_expr(flwk_query *q, const char *key, const flwk_expr *expr, bool deep) {
    if (!expr) {
        return;
    }
    flwk_text *json = q->json;
    const flwk_site *site = flwk_site_of(q, expr);
    flwk_meaning meaning = flwk_is_literal(expr) ? (flwk_meaning){0} : flwk_meaning_of(q, site);
    flwk_put_object(json, key);
    flwk_put_text(json, "id", site->id);
    flwk_put_range(q, expr->span.start, expr->span.end);
    flwk_put_text(json, "form", form_of(expr, &meaning));
    flwk_put_text(json, "name",
                  expr->kind == FLWK_EXPR_CHOICE ? "?:" : flwk_callee_of(expr)->name.text);
    flwk_put_text(json, "type", flwk_type_of(site));
    const flwk_node *constant = constant_node(site);
    if (constant) {
        flwk_put_list(json, "constant");
        for (int i = 0; i < flwk_type_size(constant->type); i++) {
            flwk_put_number(json, NULL, flwk_value_of(constant, i));
        }
        flwk_end_list(json);
    }
    if (meaning.kind) {
        flwk_put_object(json, "refers");
        flwk_put_meaning(q, &meaning);
        flwk_end_object(json);
    }
    if (flwk_is_literal(expr)) {
        put_written_numbers(q, expr);
    } else if (deep) {
        put_parts(q, expr, &meaning);
    }
    flwk_end_object(json);
}
