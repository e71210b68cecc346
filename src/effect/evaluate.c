/* Evaluates expressions to nodes: literals, operators and members. */
#include "base/srgb.h"
#include "base/text.h"
#include "effect/blocks.h"
#include "effect/expressions.h"
#include "effect/modules.h"
#include "effect/stand_ins.h"

#include <string.h>

const char *flwk_describe_value(flwk_value value) {
    return value.kind == FLWK_VALUE_NODE      ? flwk_type_name(value.node->type)
           : value.kind == FLWK_VALUE_TEXTURE ? "texture"
                                              : "mesh";
}

static flwk_node *color_literal(flwk_compiler *c, const flwk_expr *expr) {
    double values[4] = {[3] = expr->color[3] / 255.0};
    for (int i = 0; i < 3; i++) {
        values[i] = flwk_decode_color(expr->color[i] / 255.0, c->effect->color_space);
    }
    return flwk_constant(&c->graph, (flwk_type)expr->color_size, values);
}

flwk_node *flwk_checked_apply(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_op op,
                              flwk_node **operands) {
    flwk_type types[3] = {FLWK_FLOAT, FLWK_FLOAT, FLWK_FLOAT}, result;
    int arity = flwk_op_arity(op);
    for (int i = 0; i < arity; i++) {
        if (!operands[i]) {
            return NULL;
        }
        types[i] = operands[i]->type;
    }
    if (flwk_op_type(op, types, &result)) {
        return flwk_apply(&c->graph, op, operands[0], arity > 1 ? operands[1] : NULL,
                          arity > 2 ? operands[2] : NULL);
    }
    static const char *const needs[] = {
        [FLWK_NUMBERS] = "floats, or vectors of one size",
        [FLWK_COMPARISON] = "two floats",
        [FLWK_LOGIC] = "bools",
        [FLWK_CHOICE] = "a bool, then two values of one type",
    };
    const char *given = flwk_type_name(types[0]);
    for (int i = 1; i < arity; i++) {
        given = flwk_arena_format(c->arena, "%s%s%s", given, i + 1 < arity ? ", a " : " and a ",
                                  flwk_type_name(types[i]));
    }
    const flwk_scope *scope = at->scope;
    const char *name = scope->declaration->module->standard && scope->declaration->statement
                           ? scope->declaration->statement->name.text
                           : flwk_primitives[op].name;
    flwk_reject(c, at, span, NULL, "'%s' needs %s, but has a %s", name + (name[0] == '_'),
                needs[flwk_primitives[op].signature], given);
    return NULL;
}

static flwk_op operator_named(const char *name, int arity) {
    for (flwk_op op = 0; op < (flwk_op)FLWK_PRIMITIVE_COUNT; op++) {
        if (flwk_is_word(flwk_primitives[op].name, name) && flwk_op_arity(op) == arity) {
            return op;
        }
    }
    return FLWK_OP_MOD; /* spelled % */
}

static flwk_node *equality(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_node *a,
                           flwk_node *b) {
    flwk_graph *graph = &c->graph;
    if (a->type != b->type) {
        flwk_reject(c, at, span, NULL, "a %s cannot be compared with a %s", flwk_type_name(a->type),
                    flwk_type_name(b->type));
        return NULL;
    }
    if (a->type == FLWK_BOOL) {
        return flwk_unary(graph, FLWK_OP_NOT, flwk_binary(graph, FLWK_OP_XOR, a, b));
    }
    flwk_node *all = NULL;
    for (int i = 0; i < (int)a->type; i++) {
        flwk_node *same = flwk_binary(graph, FLWK_OP_EQUAL, flwk_component(graph, a, i),
                                      flwk_component(graph, b, i));
        all = all ? flwk_binary(graph, FLWK_OP_AND, all, same) : same;
    }
    return all;
}

static flwk_node *evaluate_operator(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr) {
    const char *name = expr->name.text;
    flwk_node *operands[3] = {flwk_evaluate_node(c, at, expr->operands[0])};
    if (expr->kind == FLWK_EXPR_UNARY) {
        if (name[0] == '+' && operands[0] && operands[0]->type == FLWK_BOOL) {
            flwk_reject(c, at, expr->name.span, NULL, "'+' needs a number, but has a bool");
            return NULL;
        }
        return name[0] == '+'
                   ? operands[0]
                   : flwk_checked_apply(c, at, expr->name.span, operator_named(name, 1), operands);
    }
    operands[1] = flwk_evaluate_node(c, at, expr->operands[1]);
    if (!operands[0] || !operands[1]) {
        return NULL;
    }
    if (flwk_is_word(name, "==") || flwk_is_word(name, "!=")) {
        flwk_node *equal = equality(c, at, expr->name.span, operands[0], operands[1]);
        return equal && name[0] == '!' ? flwk_unary(&c->graph, FLWK_OP_NOT, equal) : equal;
    }
    /* In a function or a branch, the author may have a reason. So may one who sets a param. */
    const flwk_context *context = at->scope->context;
    bool deliberate = at->guarded || at->scope->arguments || context->overrides ||
                      (context->play && context->play->parent);
    if ((name[0] == '/' || name[0] == '%') && flwk_equals(operands[1], 0) && !deliberate) {
        flwk_reject(c, at, expr->operands[1]->span, NULL, "division by zero");
        return NULL;
    }
    return flwk_checked_apply(c, at, expr->name.span, operator_named(name, 2), operands);
}

static flwk_value evaluate_choice(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr) {
    flwk_node *test = flwk_evaluate_node(c, at, expr->operands[0]);
    at->guarded++;
    flwk_value yes = flwk_evaluate(c, at, expr->operands[1]),
               no = flwk_evaluate(c, at, expr->operands[2]);
    at->guarded--;
    if (!test || !yes.kind || !no.kind) {
        return FLWK_NO_VALUE;
    }
    if (yes.kind == FLWK_VALUE_NODE && no.kind == FLWK_VALUE_NODE) {
        return flwk_node_value(flwk_checked_apply(c, at, expr->span, FLWK_OP_SELECT,
                                                  (flwk_node *[]){test, yes.node, no.node}));
    }
    test = flwk_stands_in(c, at->scope) ? c->stand_ins->choice(c, at, test) : test;
    if (!test) {
        return FLWK_NO_VALUE;
    }
    if (yes.kind == no.kind && test->type == FLWK_BOOL && flwk_is_constant(test)) {
        return flwk_equals(test, 1) ? yes : no;
    }
    if (yes.kind == no.kind && test->type == FLWK_BOOL &&
        at->scope->context->phase == FLWK_PHASE_CHECK) {
        return yes; /* the test may well be a constant, once there is a caller */
    }
    flwk_reject(c, at, expr->span, NULL,
                "only a constant bool can choose between two textures or two meshes");
    return FLWK_NO_VALUE;
}

static flwk_node *swizzle(flwk_compiler *c, flwk_cursor *at, flwk_node *vector, flwk_name letters) {
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    size_t count = strlen(letters.text);
    for (size_t i = 0; i < FLWK_COUNT(sets); i++) {
        if (count > 4 || strspn(letters.text, sets[i]) != count) {
            continue;
        }
        uint8_t picks[4] = {0};
        for (size_t j = 0; j < count; j++) {
            picks[j] = (uint8_t)(strchr(sets[i], letters.text[j]) - sets[i]);
            if (picks[j] >= (int)vector->type) {
                flwk_reject(c, at, letters.span, NULL, "a %s has no component '%c'",
                            flwk_type_name(vector->type), letters.text[j]);
                return NULL;
            }
        }
        return flwk_swizzle(&c->graph, vector, picks, (int)count);
    }
    flwk_reject(c, at, letters.span, NULL,
                "'%s' is no swizzle: use up to four letters of xyzw, or of rgba", letters.text);
    return NULL;
}

static flwk_value evaluate_member(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr) {
    const flwk_expr *owner = expr->operands[0];
    const flwk_declaration *alias = flwk_alias_of(c, at->scope, owner);
    if (alias && alias->aliased) {
        c->outside_reads++;
        flwk_module *module = alias->aliased;
        flwk_declaration *declaration = flwk_find(c, module, FLWK_VALUES, expr->name);
        if (declaration) {
            return flwk_read_declaration(c, at, declaration, expr->name);
        }
        flwk_declaration *block = flwk_find(c, module, FLWK_BLOCKS, expr->name);
        if (block) {
            return flwk_node_value(flwk_read_object(c, at, block, expr->name));
        }
        flwk_near_miss miss = {.typed = expr->name.text};
        flwk_offer_names(c, module, FLWK_VALUES, &miss);
        flwk_reject(c, at, expr->name.span, miss.best, "'%s' has no value '%s'",
                    module->source.path, expr->name.text);
        return FLWK_NO_VALUE;
    }
    if (owner->kind == FLWK_EXPR_NAME) {
        if (flwk_names_parent(c, at->scope, owner->name)) {
            c->outside_reads++;
            return flwk_node_value(flwk_read_parent(c, at, owner->span, expr->name));
        }
        /* No swizzle is as long as an object's properties, so `rock.scale` works even where a mesh
         * is called `rock` too. */
        flwk_declaration *block =
            flwk_find_own(c, &at->scope->declaration->module->file, FLWK_BLOCKS, owner->name.text);
        if (block && (strlen(expr->name.text) > 4 || !flwk_is_value(c, at->scope, owner->name))) {
            c->outside_reads++;
            return flwk_node_value(flwk_read_object(c, at, block, expr->name));
        }
    }
    flwk_node *vector = flwk_evaluate_node(c, at, owner);
    return flwk_node_value(vector ? swizzle(c, at, vector, expr->name) : NULL);
}

static flwk_value evaluate_kind(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr) {
    switch (expr->kind) {
    case FLWK_EXPR_NUMBER: return flwk_node_value(flwk_number(&c->graph, expr->number));
    case FLWK_EXPR_COLOR: return flwk_node_value(color_literal(c, expr));
    case FLWK_EXPR_NAME: return flwk_evaluate_name(c, at, expr->name);
    case FLWK_EXPR_MEMBER: return evaluate_member(c, at, expr);
    case FLWK_EXPR_CALL: return flwk_evaluate_call(c, at, expr);
    case FLWK_EXPR_UNARY:
    case FLWK_EXPR_BINARY: return flwk_node_value(evaluate_operator(c, at, expr));
    case FLWK_EXPR_CHOICE: return evaluate_choice(c, at, expr);
    case FLWK_EXPR_STRING:
        flwk_reject(c, at, expr->span, NULL,
                    "a path is no value: declare it with 'image name = \"...\"', and use the name");
        break;
    case FLWK_EXPR_ERROR: c->rejections++; break;
    }
    return FLWK_NO_VALUE;
}

static size_t length_of(flwk_name name) {
    return name.span.end - name.span.start;
}

/* Of the names that an expression looks up itself. */
static size_t name_bytes(const flwk_expr *expr) {
    size_t bytes = length_of(flwk_callee_of(expr)->name);
    for (size_t i = 0; i < expr->arguments.count; i++) {
        const flwk_argument *argument = &expr->arguments.items[i];
        bytes += length_of(argument->easing) +
                 (argument->easing_owner ? length_of(argument->easing_owner->name) : 0) +
                 (argument->label ? length_of(argument->label->name) : 0);
    }
    return bytes;
}

flwk_value flwk_evaluate(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr) {
    if (++c->depth > FLWK_MAX_EVALUATION_DEPTH) {
        flwk_halt(c, at, expr->span, "lets and calls nest past the limit of 600 levels");
    }
    flwk_value value = evaluate_kind(c, at, expr);
    if (value.kind == FLWK_VALUE_NODE && flwk_stands_in(c, at->scope)) {
        value.node = c->stand_ins->expression(c, at, expr, value.node);
    }
    c->depth--;
    if (c->observe) {
        c->observe(c, expr, value);
    }
    c->steps += 1 + name_bytes(expr) / FLWK_BYTES_IN_A_STEP;
    if (c->steps > FLWK_MAX_STEPS || c->graph.too_large) {
        flwk_halt_as_too_large(c, at, expr->span);
    }
    return value;
}

flwk_node *flwk_evaluate_node(flwk_compiler *c, flwk_cursor *at, const flwk_expr *expr) {
    flwk_value value = flwk_evaluate(c, at, expr);
    if (value.kind > FLWK_VALUE_NODE) {
        flwk_reject(c, at, expr->span, NULL, "a number is needed here, but this is a %s",
                    value.kind == FLWK_VALUE_TEXTURE ? "texture: read it with sample(name, uv)"
                                                     : "mesh");
    }
    return value.kind == FLWK_VALUE_NODE ? value.node : NULL;
}
