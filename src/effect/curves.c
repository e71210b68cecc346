/* Curves and gradients: each segment mixes the value so far toward its own key's. */
#include "effect/expressions.h"
#include "effect/modules.h"

#include <string.h>

typedef struct key {
    flwk_node *place, *value;
    flwk_name easing;
    const flwk_expr *easing_owner;
    bool smooth;
} key;

/* A function of the user's own hides the word. */
static bool means_smooth(flwk_compiler *c, const flwk_cursor *at, flwk_name easing) {
    if (!easing.text || strcmp(easing.text, "smooth") != 0) {
        return false;
    }
    const flwk_declaration *own =
        flwk_find(c, at->scope->declaration->module, FLWK_CALLABLES, easing);
    return !own || own->kind != FLWK_DECLARES_FUNCTION;
}

/* Brings the values to one type. A colour with no alpha is opaque beside one that has it. */
static bool unify(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call, key *keys,
                  size_t count) {
    flwk_graph *graph = &c->graph;
    flwk_type type = FLWK_FLOAT;
    for (size_t i = 0; i < count; i++) {
        type = keys[i].value->type > type ? keys[i].value->type : type;
    }
    for (size_t i = 0; i < count; i++) {
        flwk_node *value = flwk_broadcast(graph, keys[i].value, type);
        if (value->type == FLWK_VEC3 && type == FLWK_VEC4) {
            value = flwk_construct(graph, type, (flwk_node *[]){value, flwk_number(graph, 1)}, 2);
        }
        if (value->type != type) {
            flwk_reject(c, at, call->arguments.items[i + 1].value->span, NULL,
                        "this curve is of %ss, but this is a %s", flwk_type_name(type),
                        flwk_type_name(value->type));
            return false;
        }
        keys[i].value = value;
    }
    return true;
}

/* From 0 at the key before `to`, to 1 at `to`. */
static flwk_node *along(flwk_compiler *c, flwk_scope *scope, const key *to, flwk_node *x) {
    const key *from = to - 1;
    if (from->place == to->place) {
        return flwk_binary(&c->graph, FLWK_OP_STEP, to->place, x);
    }
    bool apart = flwk_is_constant(from->place) && flwk_is_constant(to->place);
    return FLWK_STD(c, scope, apart ? "_between" : "_rise", from->place, to->place, x);
}

static flwk_node *chord(flwk_compiler *c, flwk_scope *scope, const key *to) {
    return FLWK_STD(c, scope, "_slope", to[-1].place, to[-1].value, to->place, to->value);
}

/* The slope at a smooth key: that of the next segment, or between the two if both can bend. */
static flwk_node *slope_at(flwk_compiler *c, flwk_scope *scope, const key *k, const key *last) {
    if (k == last) {
        return chord(c, scope, k);
    }
    return k[1].smooth
               ? FLWK_STD(c, scope, "_shared_slope", chord(c, scope, k), chord(c, scope, k + 1))
               : chord(c, scope, k + 1);
}

static bool keeps_end(flwk_compiler *c, flwk_cursor at, flwk_declaration *easing, double end) {
    flwk_node *t = flwk_number(&c->graph, end);
    c->muted++;
    const flwk_node *eased = flwk_invoke(c, &at, easing, easing->statement->name.span, &t, 1).node;
    c->muted--;
    return eased && flwk_is_constant(eased) && fabs(flwk_value_of(eased, 0) - end) < 1e-12;
}

/* The amount of a segment's mix, which must be 0 before the segment and 1 after it. */
static flwk_node *ease(flwk_compiler *c, flwk_cursor *at, const key *from, const key *k,
                       flwk_node *x, flwk_node *t) {
    flwk_name easing = k->easing;
    const flwk_expr callee = {.kind = k->easing_owner ? FLWK_EXPR_MEMBER : FLWK_EXPR_NAME,
                              .span = easing.span,
                              .name = easing,
                              .operands = {k->easing_owner}};
    flwk_declaration *function = flwk_find_callable(c, at, &callee);
    if (!function && k->easing_owner) {
        flwk_reject_callee(c, at, &callee, "easing");
        return NULL;
    }
    if (!function && !flwk_is_builtin_function(easing.text)) {
        flwk_near_miss miss = {.typed = easing.text};
        flwk_near_miss_offer(&miss, "smooth");
        flwk_offer_names(c, at->scope->declaration->module, FLWK_CALLABLES, &miss);
        flwk_offer_standard_names(c, FLWK_CALLABLES, &miss);
        flwk_reject(c, at, easing.span, miss.best, "unknown easing '%s'", easing.text);
        return NULL;
    }
    bool takes_one = function && function->kind == FLWK_DECLARES_FUNCTION &&
                     function->statement->parameters.count == 1;
    const char *type = takes_one ? function->statement->parameters.items[0].type.text : NULL;
    if (takes_one && (!type || !strcmp(type, "float"))) {
        flwk_value eased = flwk_invoke(c, at, function, easing.span, &t, 1);
        if (!eased.kind || (eased.kind == FLWK_VALUE_NODE && eased.node->type == FLWK_FLOAT)) {
            bool strays =
                eased.node && !(keeps_end(c, *at, function, 0) && keeps_end(c, *at, function, 1));
            return strays ? FLWK_STD(c, at->scope, "_only_between", from->place, k->place, x,
                                     eased.node)
                          : eased.node;
        }
    }
    flwk_reject(c, at, easing.span, NULL,
                "'%s' is no easing: use 'hold', 'smooth', 'ease_in', 'ease_out', or a function "
                "from one float to one float",
                easing.text);
    return NULL;
}

static flwk_value interpolate(flwk_compiler *c, flwk_cursor *at, flwk_node *x, const key *keys,
                              size_t count) {
    flwk_graph *graph = &c->graph;
    flwk_scope *scope = at->scope;
    const key *last = keys + count - 1;
    flwk_node *result = keys[0].value;
    bool fits = !keys[0].easing.text || keys[0].smooth || ease(c, at, keys, keys, x, x);
    for (const key *k = keys + 1; k <= last; k++) {
        flwk_node *t = along(c, scope, k, x);
        if (k->smooth) {
            flwk_node *width = flwk_minus(graph, k->place, k[-1].place);
            flwk_node *leaving =
                k - 1 > keys && k[-1].smooth ? slope_at(c, scope, k - 1, last) : chord(c, scope, k);
            result =
                FLWK_STD(c, scope, "_hermite", result, k->value, flwk_times(graph, leaving, width),
                         flwk_times(graph, slope_at(c, scope, k, last), width), t);
            continue;
        }
        t = k->easing.text ? ease(c, at, k - 1, k, x, t) : t;
        fits &= t != NULL;
        result = t ? flwk_apply(graph, FLWK_OP_MIX, result, k->value, t) : result;
    }
    return flwk_node_value(fits ? result : NULL);
}

static flwk_node *read_float(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr,
                             const char *name) {
    flwk_value value = flwk_evaluate(c, at, expr);
    return flwk_fit_argument(c, at, expr->span, name, "float", &value) ? value.node : NULL;
}

static bool read_key(flwk_compiler *c, flwk_cursor *at, const flwk_argument *argument, key *k,
                     const key *previous) {
    if (!argument->label) {
        flwk_reject(c, at, argument->value->span, NULL,
                    "this value needs a key, as in curve(progress, 0: 1, 1: 0)");
        return false;
    }
    k->place = read_float(c, at, argument->label, "key");
    if (k->place && previous && previous->place &&
        k->place->range[0].high < previous->place->range[0].low) {
        flwk_reject(c, at, argument->label->span, NULL, "a curve's keys must not go down");
        return false;
    }
    return k->place != NULL;
}

static flwk_value call_with_keys(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call,
                                 bool keyed) {
    const flwk_argument *arguments = call->arguments.items;
    if (call->arguments.count < 2 || arguments[0].label || arguments[0].easing.text) {
        flwk_reject(c, at, flwk_callee_of(call)->span, NULL, "write this as %s",
                    keyed ? "curve(x, key: value, ...)" : "gradient(x, value, ...)");
        return FLWK_NO_VALUE;
    }
    size_t count = call->arguments.count - 1;
    key *keys = FLWK_NEW_ARRAY(c->arena, key, count);
    flwk_node *x = read_float(c, at, arguments[0].value, "x");
    bool fits = x != NULL;
    for (size_t i = 0; i < count; i++) {
        if (keyed || arguments[i + 1].label) {
            fits &= read_key(c, at, &arguments[i + 1], &keys[i], i ? &keys[i - 1] : NULL);
        } else {
            keys[i].place = flwk_number(&c->graph, i ? (double)i / (double)(count - 1) : 0);
        }
        keys[i].value = flwk_evaluate_node(c, at, arguments[i + 1].value);
        keys[i].easing = arguments[i + 1].easing;
        keys[i].easing_owner = arguments[i + 1].easing_owner;
        keys[i].smooth = !keys[i].easing_owner && means_smooth(c, at, keys[i].easing);
        fits &= keys[i].value != NULL;
    }
    return fits && unify(c, at, call, keys, count) ? interpolate(c, at, x, keys, count)
                                                   : FLWK_NO_VALUE;
}

flwk_value flwk_call_curve(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    return call_with_keys(c, at, call, true);
}

flwk_value flwk_call_gradient(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call) {
    return call_with_keys(c, at, call, false);
}
