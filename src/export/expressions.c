/* Prints nodes as their author wrote them. A variable is added only where a long expression would
 * be repeated, where a slope would be taken within a branch, and along a curve. */
#include "base/hash.h"
#include "export/page.h"
#include "shader/grammar.h"

#include <string.h>

enum { LONGEST_REPEATED = 32, LONGEST_OPERAND = 240 };

typedef struct usage {
    int count;
    const char *variable;
} usage;

static usage *usage_of(flwk_passage *p, const flwk_node *node) {
    usage *found = flwk_map_get(&p->nodes, flwk_hash_pointer(node));
    if (!found) {
        found = FLWK_NEW(p->page->x->arena, usage);
        flwk_map_put(p->page->x->arena, &p->nodes, flwk_hash_pointer(node), found);
    }
    return found;
}

flwk_passage flwk_begin_passage(flwk_page *page, bool of_vertex) {
    return (flwk_passage){
        .page = page, .of_vertex = of_vertex, .statements = {.arena = page->x->arena}};
}

const char *flwk_take_parameter(flwk_passage *p, const flwk_symbol *symbol) {
    return usage_of(p, symbol->node)->variable =
               flwk_legal_name(p->page->x, &p->names, symbol->name);
}

/* ---- Leaves ---- */

static flwk_phrase print_constant(flwk_exporter *x, const flwk_node *node) {
    const flwk_symbol *literal = flwk_symbol_of(x, node);
    if (literal && literal->is_color) {
        const flwk_node *rounded = flwk_round_color(x, literal->value, FLWK_COLOR_SRGB);
        return flwk_atom(
            FLWK_JOIN(x->arena, print_constant(x, rounded).text, " /* ", literal->name, " */"));
    }
    node = literal ? literal->value : node;
    return flwk_constant_phrase(x->arena, node, flwk_spell_type(x, node->type), !flwk_is_hlsl(x));
}

const char *flwk_express_constant(flwk_exporter *x, const flwk_node *node) {
    return print_constant(x, node).text;
}

const char *flwk_express_input(flwk_passage *p, const flwk_symbol *symbol) {
    const flwk_engine *engine = p->page->x->engine;
    bool is_input = symbol->kind == FLWK_SYMBOL_INPUT;
    if (!p->of_vertex && symbol->varying) {
        bool is_direction = is_input && symbol->input >= FLWK_ENGINE_NORMAL &&
                            symbol->input <= FLWK_ENGINE_BITANGENT;
        return flwk_arena_format(p->page->x->arena, is_direction ? "normalize(%s%s)" : "%s%s",
                                 engine->varying_in, symbol->varying);
    }
    if (!is_input) {
        return symbol->spelling;
    }
    return !p->of_vertex && engine->pixel[symbol->input] ? engine->pixel[symbol->input]
                                                         : engine->vertex[symbol->input];
}

/* ---- Operations ---- */

static flwk_phrase print(flwk_passage *p, flwk_node *node, bool is_operand);

static const char *operand(flwk_passage *p, flwk_node *node, flwk_binding at_least) {
    return flwk_enclosed(p->page->x->arena, print(p, node, true), at_least);
}

static flwk_phrase widened(flwk_passage *p, flwk_node *node, flwk_type type) {
    flwk_exporter *x = p->page->x;
    if (node->type == type) {
        return print(p, node, true);
    }
    if (flwk_is_constant(node)) {
        return print(p, flwk_broadcast(x->graph, node, type), true);
    }
    const char *name = flwk_spell_type(x, type);
    return flwk_is_hlsl(x) ? (flwk_phrase){flwk_arena_format(x->arena, "(%s)%s", name,
                                                             operand(p, node, FLWK_BINDS_ATOM)),
                                           FLWK_BINDS_PREFIX}
                           : flwk_atom(flwk_arena_format(x->arena, "%s(%s)", name,
                                                         operand(p, node, FLWK_BINDS_CHOICE)));
}

/* `widens` has a bit for each operand that must have the result's type. */
static flwk_phrase print_call(flwk_passage *p, const char *name, const char *pattern,
                              flwk_type type, flwk_nodes operands, unsigned widens) {
    flwk_exporter *x = p->page->x;
    const char **texts = FLWK_NEW_ARRAY(x->arena, const char *, operands.count + 1);
    pattern = pattern ? pattern : flwk_arena_format(x->arena, "%s($*)", name);
    for (size_t i = 0; i < operands.count; i++) {
        texts[i] = i < 3 && widens >> i & 1 ? widened(p, operands.items[i], type).text
                                            : operand(p, operands.items[i], FLWK_BINDS_CHOICE);
    }
    flwk_text text = {.arena = x->arena};
    for (const char *at = pattern; *at; at++) {
        if (*at != '$') {
            flwk_text_add_bytes(&text, at, 1);
        } else if (*++at == 'S') {
            flwk_text_add(&text,
                          flwk_sampler_state(x, flwk_symbol_of(x, operands.items[0])->texture));
        } else if (*at != '*') {
            flwk_text_add(&text, texts[*at - '0']);
        } else {
            for (size_t i = 0; i < operands.count; i++) {
                flwk_text_format(&text, "%s%s", i ? ", " : "", texts[i]);
            }
        }
    }
    return flwk_atom(flwk_text_string(&text));
}

static flwk_phrase print_symbol_call(flwk_passage *p, const flwk_symbol *call) {
    flwk_exporter *x = p->page->x;
    flwk_type type = call->node->type;
    const char *name = call->native, *pattern = NULL;
    if (!name) {
        name = flwk_define_routine(p->page, call->routine, p->of_vertex);
    } else if (!strcmp(name, "scene")) {
        pattern = x->engine->scene_reads[type == FLWK_FLOAT];
    } else {
        pattern = flwk_spell(p->page,
                             p->of_vertex && !strcmp(name, "sample") ? "sample_level" : name, type);
    }
    return print_call(p, name, pattern, type, call->operands, 0);
}

static flwk_phrase print_choice(flwk_passage *p, const flwk_node *node) {
    const flwk_symbol *test_symbol = flwk_symbol_of(p->page->x, node->operands[0]);
    int diverges = !test_symbol || test_symbol->kind != FLWK_SYMBOL_UNIFORM;
    const char *test = operand(p, node->operands[0], FLWK_BINDS_LOGIC);
    p->branches += diverges;
    flwk_phrase yes = widened(p, node->operands[1], node->type),
                no = widened(p, node->operands[2], node->type);
    p->branches -= diverges;
    /* Godot 3 groups a chain of them the wrong way round. */
    flwk_arena *arena = p->page->x->arena;
    return (flwk_phrase){FLWK_JOIN(arena, test, " ? ", flwk_enclosed(arena, yes, FLWK_BINDS_LOGIC),
                                   " : ", flwk_enclosed(arena, no, FLWK_BINDS_LOGIC)),
                         FLWK_BINDS_CHOICE};
}

static flwk_phrase print_infix(flwk_passage *p, const flwk_node *node, const char *sign) {
    flwk_binding binds = flwk_infix_binding(node->op);
    /* `!=` on bools binds tighter than the `^^` that it stands for. */
    flwk_binding left = node->op == FLWK_OP_XOR ? FLWK_BINDS_SUM
                        : binds == FLWK_BINDS_LOGIC && node->operands[0]->op != node->op
                            ? FLWK_BINDS_COMPARISON
                            : binds;
    const char *first = operand(p, node->operands[0], left);
    const char *second =
        operand(p, node->operands[1], node->op == FLWK_OP_XOR ? FLWK_BINDS_SUM : binds + 1);
    return (flwk_phrase){flwk_arena_format(p->page->x->arena, "%s %s %s", first, sign, second),
                         binds};
}

static flwk_phrase print_operator(flwk_passage *p, const flwk_node *node) {
    const char *sign = flwk_primitives[node->op].glsl;
    if (node->op == FLWK_OP_SELECT) {
        return print_choice(p, node);
    }
    if (node->op == FLWK_OP_NOT && node->operands[0]->op == FLWK_OP_EQUAL) {
        return print_infix(p, node->operands[0], "!=");
    }
    if (node->op == FLWK_OP_ALONG_RAY) {
        return print(p, node->operands[0], true);
    }
    if (node->operand_count == 1) {
        return (flwk_phrase){flwk_arena_format(p->page->x->arena, "%s%s", sign,
                                               operand(p, node->operands[0], FLWK_BINDS_ATOM)),
                             FLWK_BINDS_PREFIX};
    }
    const char *own = flwk_spell(p->page, sign, node->type);
    return print_infix(p, node, own ? own : sign);
}

static flwk_phrase print_primitive(flwk_passage *p, const flwk_node *node, flwk_nodes operands) {
    const char *name = flwk_primitives[node->op].glsl;
    if (flwk_has_sign(node->op)) {
        return print_operator(p, node);
    }
    if (node->op == FLWK_OP_CLAMP && operands.items[0]->type == node->type &&
        flwk_equals(operands.items[1], 0) && flwk_equals(operands.items[2], 1)) {
        name = "saturate";
    }
    /* HLSL widens operands by itself, but needs to be told which overload is meant. */
    unsigned widens = !flwk_is_hlsl(p->page->x) ? flwk_operands_to_widen(node)
                      : node->op == FLWK_OP_MOD ? ~0u
                                                : 0;
    return print_call(p, name, flwk_spell(p->page, name, node->type), node->type, operands, widens);
}

static flwk_phrase print_afresh(flwk_passage *p, flwk_node *node) {
    flwk_exporter *x = p->page->x;
    const flwk_symbol *symbol = flwk_symbol_of(x, node);
    flwk_nodes operands = flwk_parts_of(x, node);
    if (p->of_vertex && flwk_needs_pixel(x, node) &&
        (!symbol || (symbol->native && !strcmp(symbol->native, "fwidth")))) {
        return print_afresh(p, flwk_constant(x->graph, node->type, (double[4]){0}));
    }
    if (flwk_is_constant(node) || (symbol && symbol->kind == FLWK_SYMBOL_LITERAL)) {
        return print_constant(x, node);
    }
    if (symbol) {
        return symbol->kind == FLWK_SYMBOL_CALL ? print_symbol_call(p, symbol)
                                                : flwk_atom(flwk_express_input(p, symbol));
    }
    switch (node->op) {
    case FLWK_OP_SWIZZLE:
        return flwk_swizzle_phrase(x->arena, node, operand(p, node->operands[0], FLWK_BINDS_ATOM),
                                   flwk_recall(x, node, 'r'));
    case FLWK_OP_DOT: return print_call(p, "dot", NULL, node->type, operands, 0);
    case FLWK_OP_CONSTRUCT:
        return operands.count == 1
                   ? widened(p, operands.items[0], node->type)
                   : print_call(p, flwk_spell_type(x, node->type), NULL, node->type, operands, 0);
    default: return print_primitive(p, node, operands);
    }
}

/* ---- Variables ---- */

static const char *declare(flwk_passage *p, flwk_type type, const char *wanted, const char *comment,
                           const char *value) {
    flwk_exporter *x = p->page->x;
    if (comment && flwk_map_add(x->arena, &p->comments, flwk_hash_pointer(comment))) {
        flwk_text_add(&p->statements, p->statements.length ? "\n" : "");
        flwk_add_comment(x, &p->statements, "    ", comment);
    }
    const char *name = flwk_legal_name(x, &p->names, wanted);
    flwk_add_statement(&p->statements, "%s %s = %s;", flwk_spell_type(x, type), name, value);
    return name;
}

/* The segment of a curve or a gradient that this one goes on from; or NULL. */
static flwk_node *earlier_segment(flwk_passage *p, const flwk_node *node) {
    flwk_node *segments[2] = {(flwk_node *)node};
    for (int i = 0; i < 2; i++) {
        const flwk_symbol *call = flwk_symbol_of(p->page->x, segments[i]);
        bool is_segment = call ? call->routine && !strcmp(call->name, "_hermite")
                               : segments[i]->op == FLWK_OP_MIX;
        if (!is_segment) {
            return NULL;
        }
        segments[1] = i ? segments[1] : flwk_parts_of(p->page->x, node).items[0];
    }
    const usage *use = usage_of(p, segments[1]);
    return use->count == 1 && !use->variable && segments[1]->type == node->type ? segments[1]
                                                                                : NULL;
}

static bool is_long_curve(flwk_passage *p, const flwk_node *node) {
    const flwk_node *earlier = earlier_segment(p, node);
    return earlier && earlier_segment(p, earlier);
}

/* A statement for each segment, all on one variable. */
static const char *print_curve(flwk_passage *p, flwk_node *node, const char *wanted,
                               const char *comment) {
    flwk_node *earlier = earlier_segment(p, node);
    if (!earlier) {
        return declare(p, node->type, wanted, comment, print_afresh(p, node).text);
    }
    const char *name = usage_of(p, earlier)->variable = print_curve(p, earlier, wanted, comment);
    flwk_add_statement(&p->statements, "%s = %s;", name, print_afresh(p, node).text);
    return name;
}

static const char *describe(flwk_exporter *x, const flwk_node *node) {
    const flwk_symbol *call = flwk_symbol_of(x, node);
    const flwk_symbol *texture =
        call && call->native ? flwk_symbol_of(x, call->operands.items[0]) : NULL;
    if (texture && texture->texture) {
        return flwk_arena_format(x->arena, "%s_%s", texture->name,
                                 node->type == FLWK_VEC2 ? "size" : "texel");
    }
    return call                      ? flwk_arena_format(x->arena, "%s_value", call->name)
           : node->type == FLWK_BOOL ? "test"
                                     : "term";
}

static bool needs_variable(flwk_passage *p, const flwk_node *node, const char *text,
                           bool is_operand) {
    const flwk_symbol *symbol = flwk_symbol_of(p->page->x, node);
    if (symbol && symbol->kind == FLWK_SYMBOL_INPUT) {
        return symbol->shared && !symbol->texture && symbol->input != FLWK_ENGINE_CLOCK;
    }
    if (flwk_is_constant(node) || (symbol && symbol->kind != FLWK_SYMBOL_CALL)) {
        return symbol && symbol->kind == FLWK_SYMBOL_STREAM;
    }
    size_t length = strlen(text);
    return (usage_of(p, node)->count > 1 && length > LONGEST_REPEATED) ||
           (is_operand && length > LONGEST_OPERAND) ||
           (p->branches && !p->of_vertex && flwk_needs_pixel(p->page->x, node));
}

static flwk_phrase print(flwk_passage *p, flwk_node *node, bool is_operand) {
    flwk_exporter *x = p->page->x;
    usage *use = usage_of(p, node);
    const flwk_symbol *symbol = flwk_symbol_of(x, node);
    if (use->variable) {
        return flwk_atom(use->variable);
    }
    int branches = p->branches;
    if (symbol && symbol->kind == FLWK_SYMBOL_LET) {
        flwk_node *value = symbol->value;
        usage *inner = usage_of(p, value);
        bool is_operation = flwk_parts_of(x, value).count > 0 && value->op != FLWK_OP_ARGUMENT;
        const flwk_symbol *call = flwk_symbol_of(x, value);
        is_operation |= call && call->kind == FLWK_SYMBOL_CALL;
        p->branches = 0;
        if (inner->variable || !is_operation) {
            use->variable =
                declare(p, node->type, symbol->name, symbol->comment, print(p, value, false).text);
        } else {
            use->variable = inner->variable =
                is_long_curve(p, value) ? print_curve(p, value, symbol->name, symbol->comment)
                                        : declare(p, node->type, symbol->name, symbol->comment,
                                                  print_afresh(p, value).text);
        }
    } else if (is_long_curve(p, node)) {
        use->variable = print_curve(p, node, "curve", NULL);
    } else {
        flwk_phrase printed = print_afresh(p, node);
        if (!needs_variable(p, node, printed.text, is_operand)) {
            return printed;
        }
        bool is_input = symbol && symbol->kind != FLWK_SYMBOL_CALL;
        use->variable =
            declare(p, node->type, is_input ? symbol->name : describe(x, node), NULL, printed.text);
    }
    p->branches = branches;
    return flwk_atom(use->variable);
}

const char *flwk_express(flwk_passage *p, flwk_node *node) {
    return print(p, node, false).text;
}

/* Counts the uses under a node, and collects what will have a name. */
static void count(flwk_passage *p, flwk_node *node, flwk_symbols lists[2]) {
    flwk_exporter *x = p->page->x;
    usage *use = usage_of(p, node);
    if (use->count++ > 0 || use->variable) {
        return;
    }
    flwk_nodes parts = flwk_parts_of(x, node);
    for (size_t i = 0; i < parts.count; i++) {
        count(p, parts.items[i], lists);
    }
    flwk_symbol *symbol = flwk_symbol_of(x, node);
    if (!symbol) {
        return;
    }
    bool is_derived = symbol->kind == FLWK_SYMBOL_LET && symbol->shared &&
                      (!symbol->span.source || symbol->span.source == &x->prelude->source);
    if (is_derived || symbol->kind == FLWK_SYMBOL_INPUT || symbol->kind == FLWK_SYMBOL_STREAM) {
        FLWK_PUSH(x->arena, lists[0], symbol);
    } else if (symbol->kind == FLWK_SYMBOL_LET && symbol->span.source) {
        FLWK_PUSH(x->arena, lists[1], symbol);
    }
}

/* What comes from the engine stands first, and then the lets, in their author's order. */
void flwk_plan_passage(flwk_passage *p, flwk_nodes roots) {
    flwk_symbols lists[2] = {0};
    for (size_t i = 0; i < roots.count; i++) {
        if (roots.items[i]) {
            count(p, roots.items[i], lists);
        }
    }
    flwk_sort_symbols(&lists[1]);
    for (size_t i = 0; i < 2; i++) {
        for (size_t j = 0; j < lists[i].count; j++) {
            flwk_express(p, lists[i].items[j]->node);
        }
    }
}
