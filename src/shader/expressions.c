/* Prints nodes as GLSL expressions. A node gets a variable where its author named it, where it is
 * used twice, or where the line would grow long. */
#include "base/hash.h"
#include "graph/masks.h"
#include "shader/printer.h"

#include <string.h>

enum { LONG_OPERAND = 56 };

typedef struct node_state {
    int uses;
    bool given;
    const char *variable;
} node_state;

static flwk_arena *arena_of(const flwk_body *body) {
    return body->unit->printer->arena;
}

static node_state *state_of(flwk_body *body, const flwk_node *node) {
    node_state *state = flwk_map_get(&body->nodes, flwk_hash_pointer(node));
    if (!state) {
        state = FLWK_NEW(arena_of(body), node_state);
        flwk_map_put(arena_of(body), &body->nodes, flwk_hash_pointer(node), state);
    }
    return state;
}

flwk_body flwk_begin_body(flwk_unit *unit) {
    return (flwk_body){.unit = unit,
                       .tunable = unit->printer->tunable,
                       .statements = {.arena = unit->printer->arena}};
}

void flwk_give(flwk_body *body, const flwk_node *node, const char *name) {
    *state_of(body, node) = (node_state){.given = true, .variable = name};
}

/* ---- Functions and textures ---- */

/* Whether std/ only restates a function that GLSL has. */
static bool is_native(const flwk_function *function) {
    static const char *const names[] = {"cross",  "distance", "exp2", "fwidth",
                                        "length", "reflect",  "tan",  "trunc"};
    const flwk_nodes *arguments = &function->arguments;
    return function->standard && flwk_is_among(function->name, names, FLWK_COUNT(names)) &&
           arguments->items[0]->type == arguments->items[arguments->count - 1]->type;
}

static const char *name_global(flwk_printer *printer, const void *subject, const char *wanted) {
    const char *name = flwk_claim_global(printer, wanted);
    flwk_map_put(printer->arena, &printer->globals, flwk_hash_pointer(subject), name);
    return name;
}

static const char *global_name(const flwk_printer *printer, const void *subject) {
    return flwk_map_get(&printer->globals, flwk_hash_pointer(subject));
}

static flwk_body begin_function(flwk_unit *unit, const flwk_function *function) {
    flwk_body body = flwk_begin_body(unit);
    body.tunable &= !function->standard;
    flwk_count_uses(&body, function->result);
    return body;
}

static void name_function(flwk_unit *unit, const flwk_function *function) {
    flwk_printer *printer = unit->printer;
    if (global_name(printer, function) || is_native(function)) {
        return;
    }
    /* The same function on other types is an overload, and keeps its name. */
    const char *name = global_name(printer, function->name);
    if (!name) {
        bool guards_builtin = function->standard && flwk_is_reserved(function->name, NULL);
        name =
            name_global(printer, function->name,
                        FLWK_JOIN(printer->arena, guards_builtin ? "safe_" : "", function->name));
    }
    flwk_map_put(printer->arena, &printer->globals, flwk_hash_pointer(function), name);
    begin_function(unit, function);
}

void flwk_count_uses(flwk_body *body, const flwk_node *node) {
    node_state *state = state_of(body, node);
    if (state->uses++ > 0 || state->given) {
        return;
    }
    flwk_printer *printer = body->unit->printer;
    if (node->function) {
        name_function(body->unit, node->function);
    }
    if (node->texture && !global_name(printer, node->texture)) {
        const char *name = name_global(printer, node->texture, node->texture->name);
        FLWK_PUSH(printer->arena, printer->shaders.samplers, (flwk_sampler){node->texture, name});
    }
    for (int i = 0; i < node->operand_count; i++) {
        flwk_count_uses(body, node->operands[i]);
    }
}

static const char *define_function(flwk_unit *unit, const flwk_function *function) {
    if (is_native(function)) {
        return function->name;
    }
    flwk_printer *printer = unit->printer;
    const char *name = global_name(printer, function);
    if (!flwk_first_need(unit, function)) {
        return name;
    }
    flwk_body body = begin_function(unit, function);
    flwk_text list = {.arena = printer->arena};
    for (size_t i = 0; i < function->arguments.count; i++) {
        const flwk_node *argument = function->arguments.items[i];
        const char *local =
            flwk_claim_name(printer->arena, &body.taken, &printer->taken, argument->name);
        flwk_give(&body, argument, local);
        FLWK_TEXT_ADD(&list, i ? ", " : "", flwk_type_name(argument->type), " ", local);
    }
    const char *result = flwk_print(&body, function->result);
    if (function->comment && flwk_first_need(unit, function->comment)) {
        flwk_print_comment(&unit->functions, "", function->comment);
    }
    FLWK_TEXT_ADD(&unit->functions, flwk_type_name(function->result->type), " ", name, "(",
                  flwk_text_string(&list), ") {\n", flwk_text_string(&body.statements),
                  "    return ", result, ";\n}\n\n");
    return name;
}

static const char *read_mask(flwk_body *body, const flwk_node *node, const char *name,
                             const char *place, flwk_mask mask) {
    flwk_arena *arena = arena_of(body);
    flwk_need_helper(body->unit, FLWK_HELPER_SAMPLE_MASK);
    const char *size =
        flwk_arena_format(arena, "vec2(%d.0, %d.0)", node->texture->width, node->texture->height);
    if (node->op == FLWK_OP_TEXEL) {
        place = FLWK_JOIN(arena, "(floor(", place, ") + 0.5) / ", size);
    }
    return FLWK_JOIN(arena, "vec3(0.0, 1.0, sample_mask(", name, ", ", place, ", ", size, ")).",
                     mask.picks);
}

static const char *read_texture(flwk_body *body, const flwk_node *node) {
    flwk_unit *unit = body->unit;
    const char *name = global_name(unit->printer, node->texture);
    bool integer = flwk_is_integer_texture(node->texture, unit->printer->dialect);
    if (flwk_first_need(unit, node->texture)) {
        FLWK_TEXT_ADD(&unit->declarations, "uniform ", integer ? "highp usampler2D" : "sampler2D",
                      " ", name, ";\n");
    }
    const char *place = flwk_print(body, node->operands[0]);
    flwk_mask mask = unit->printer->patches_masks ? flwk_as_mask(node->texture) : FLWK_NO_MASK;
    if (mask.channel >= 0) {
        return read_mask(body, node, name, place, mask);
    }
    if (node->op == FLWK_OP_TEXEL) {
        flwk_need_helper(unit, integer ? FLWK_HELPER_INTEGER_TEXEL : FLWK_HELPER_TEXEL);
        return FLWK_JOIN(arena_of(body), "texel", integer ? "_16" : "", "(", name, ", ", place,
                         ")");
    }
    bool has_level = node->operands[0]->type == FLWK_VEC3;
    if (integer) {
        flwk_need_helper(unit, FLWK_HELPER_INTEGER_SAMPLE);
        return FLWK_JOIN(arena_of(body), "sample_16(", name, ", ", place, ", ",
                         has_level ? "" : "0.0, ",
                         node->texture->filter == FLWK_FILTER_LINEAR ? "true" : "false", ")");
    }
    if (has_level) {
        flwk_need_helper(unit, FLWK_HELPER_SAMPLE_LEVEL);
    }
    return FLWK_JOIN(arena_of(body), has_level ? "sample_level" : "texture", "(", name, ", ", place,
                     ")");
}

/* ---- Expressions ---- */

static flwk_phrase print_constant(const flwk_body *body, const flwk_node *node) {
    const char *tuned = body->tunable && node->type != FLWK_BOOL
                            ? flwk_print_tuned(body->unit->printer, node)
                            : NULL;
    return tuned ? flwk_atom(tuned)
                 : flwk_constant_phrase(arena_of(body), node, flwk_type_name(node->type), true);
}

static flwk_phrase print_node(flwk_body *body, const flwk_node *node, size_t longest);

static const char *operand_text(flwk_body *body, const flwk_node *node, flwk_binding at_least) {
    return flwk_enclosed(arena_of(body), print_node(body, node, LONG_OPERAND), at_least);
}

/* An operand that GLSL wants in the type of the result. */
static const char *widened_text(flwk_body *body, const flwk_node *node, int operand) {
    const char *text = operand_text(body, node->operands[operand], FLWK_BINDS_CHOICE);
    if (node->operands[operand]->type == node->type) {
        return text;
    }
    return FLWK_JOIN(arena_of(body), flwk_type_name(node->type), "(", text, ")");
}

/* `widened` has a bit for each operand to widen. */
static flwk_phrase print_call(flwk_body *body, const char *name, const flwk_node *node,
                              unsigned widened) {
    flwk_text text = {.arena = arena_of(body)};
    FLWK_TEXT_ADD(&text, name, "(");
    for (int i = 0; i < node->operand_count; i++) {
        bool widens = i < 3 && widened >> i & 1;
        flwk_text_add(&text, i ? ", " : "");
        flwk_text_add(&text, widens ? widened_text(body, node, i)
                                    : operand_text(body, node->operands[i], FLWK_BINDS_CHOICE));
    }
    flwk_text_add(&text, ")");
    return flwk_atom(flwk_text_string(&text));
}

static flwk_phrase print_operator(flwk_body *body, const flwk_node *node) {
    const flwk_primitive *primitive = &flwk_primitives[node->op];
    flwk_arena *arena = arena_of(body);
    if (node->operand_count == 1) {
        return (flwk_phrase){FLWK_JOIN(arena, primitive->glsl,
                                       operand_text(body, node->operands[0], FLWK_BINDS_ATOM)),
                             FLWK_BINDS_PREFIX};
    }
    if (node->op == FLWK_OP_SELECT) {
        const char *test = operand_text(body, node->operands[0], FLWK_BINDS_LOGIC),
                   *yes = widened_text(body, node, 1);
        return (flwk_phrase){FLWK_JOIN(arena, test, " ? ", yes, " : ", widened_text(body, node, 2)),
                             FLWK_BINDS_CHOICE};
    }
    flwk_binding binds = flwk_infix_binding(node->op);
    const char *left = operand_text(body, node->operands[0],
                                    binds == FLWK_BINDS_LOGIC ? FLWK_BINDS_COMPARISON : binds);
    const char *right = operand_text(body, node->operands[1], binds + 1);
    return (flwk_phrase){FLWK_JOIN(arena, left, " ", primitive->glsl, " ", right), binds};
}

static flwk_phrase print_primitive(flwk_body *body, const flwk_node *node) {
    if (flwk_has_sign(node->op)) {
        return print_operator(body, node);
    }
    if (node->op == FLWK_OP_HASH || node->op == FLWK_OP_WAVE) {
        flwk_need_helper(body->unit,
                         node->op == FLWK_OP_HASH ? FLWK_HELPER_HASH : FLWK_HELPER_WAVE);
    }
    return print_call(body, flwk_primitives[node->op].glsl, node, flwk_operands_to_widen(node));
}

static flwk_phrase print_afresh(flwk_body *body, const flwk_node *node) {
    switch (node->op) {
    case FLWK_OP_CONSTANT: return print_constant(body, node);
    case FLWK_OP_INPUT: return flwk_atom(flwk_describe_node(arena_of(body), node));
    case FLWK_OP_INTERPOLATE: return print_node(body, node->operands[0], SIZE_MAX);
    case FLWK_OP_CONSTRUCT: return print_call(body, flwk_type_name(node->type), node, 0);
    case FLWK_OP_DOT: return print_call(body, "dot", node, 0);
    case FLWK_OP_CALL:
        return print_call(body, define_function(body->unit, node->function), node, 0);
    case FLWK_OP_SAMPLE:
    case FLWK_OP_TEXEL: return flwk_atom(read_texture(body, node));
    case FLWK_OP_SWIZZLE:
        return flwk_swizzle_phrase(arena_of(body), node,
                                   operand_text(body, node->operands[0], FLWK_BINDS_ATOM),
                                   node->operands[0]->texture);
    default: return print_primitive(body, node);
    }
}

const char *flwk_describe_node(flwk_arena *arena, const flwk_node *node) {
    if (node->name) {
        return node->name;
    }
    bool same_thing = node->op == FLWK_OP_CLAMP || node->op == FLWK_OP_SWIZZLE ||
                      node->op == FLWK_OP_CONSTRUCT || node->op == FLWK_OP_INTERPOLATE;
    if (same_thing && node->operands[0]->name) {
        return node->operands[0]->name;
    }
    if (node->function) {
        return FLWK_JOIN(arena, node->function->name, "_result");
    }
    switch (node->op) {
    case FLWK_OP_ADD: return "sum";
    case FLWK_OP_SUBTRACT: return "difference";
    case FLWK_OP_MULTIPLY: return "scaled";
    case FLWK_OP_DIVIDE: return "ratio";
    case FLWK_OP_MIX: return "blend";
    case FLWK_OP_CLAMP: return "clamped";
    case FLWK_OP_SIN: return "sine";
    case FLWK_OP_COS: return "cosine";
    case FLWK_OP_HASH: return "random";
    case FLWK_OP_SELECT: return "choice";
    case FLWK_OP_SAMPLE:
    case FLWK_OP_TEXEL: return FLWK_JOIN(arena, node->texture->name, "_texel");
    default: return node->type == FLWK_BOOL ? "test" : "value";
    }
}

const char *flwk_declare(flwk_body *body, flwk_text *text, const char *type, const char *wanted,
                         const char *value) {
    const char *name =
        flwk_claim_name(arena_of(body), &body->taken, &body->unit->printer->taken, wanted);
    FLWK_TEXT_ADD(text, "    ", type, " ", name, " = ", value, ";\n");
    return name;
}

static flwk_phrase print_node(flwk_body *body, const flwk_node *node, size_t longest) {
    node_state *state = state_of(body, node);
    if (state->given && !state->variable && body->supply) {
        state->variable = body->supply(body, node);
    }
    if (state->variable) {
        return flwk_atom(state->variable);
    }
    flwk_phrase printed = print_afresh(body, node);
    bool picks_from_name = node->op == FLWK_OP_SWIZZLE && !strchr(printed.text, '(');
    bool short_as_a_name =
        node->operand_count == 0 || node->op == FLWK_OP_INTERPOLATE || picks_from_name;
    /* In a branch of ?: a pixel has no neighbours to take a slope with. */
    bool has_slope = node->op == FLWK_OP_SLOPE_X || node->op == FLWK_OP_SLOPE_Y ||
                     (node->op == FLWK_OP_SAMPLE && node->texture->mipmaps) ||
                     (node->function && node->function->takes_slopes);
    bool stands_alone =
        node->name || state->uses > 1 || has_slope || strlen(printed.text) > longest;
    if (short_as_a_name || !stands_alone) {
        return printed;
    }
    if (node->comment && flwk_first_need(body->unit, node->comment)) {
        flwk_print_comment(&body->statements, "    ", node->comment);
    }
    state->variable = flwk_declare(body, &body->statements, flwk_type_name(node->type),
                                   flwk_describe_node(arena_of(body), node), printed.text);
    return flwk_atom(state->variable);
}

const char *flwk_print(flwk_body *body, const flwk_node *node) {
    return print_node(body, node, SIZE_MAX).text;
}
