/* Symbols, and walks that go through them. */
#include "base/hash.h"
#include "export/exporter.h"

#include <string.h>

void *flwk_recall(const flwk_exporter *x, const void *subject, uint64_t detail) {
    return flwk_map_get(&x->known, flwk_hash_add(flwk_hash_pointer(subject), detail));
}

void flwk_remember(flwk_exporter *x, const void *subject, uint64_t detail, const void *value) {
    flwk_map_put(x->arena, &x->known, flwk_hash_add(flwk_hash_pointer(subject), detail), value);
}

flwk_symbol *flwk_new_symbol(flwk_exporter *x, flwk_symbol_kind kind, flwk_type type,
                             const char *name, const flwk_node *like) {
    flwk_symbol *symbol = FLWK_NEW(x->arena, flwk_symbol);
    *symbol =
        (flwk_symbol){.kind = kind, .node = flwk_argument_node(x->graph, type, name), .name = name};
    if (like) {
        memcpy(symbol->node->range, like->range, sizeof like->range);
        symbol->node->depth = like->depth + 1;
    }
    flwk_map_put(x->arena, &x->by_node, flwk_hash_pointer(symbol->node), symbol);
    FLWK_PUSH(x->arena, x->symbols, symbol);
    return symbol;
}

flwk_symbol *flwk_symbol_of(const flwk_exporter *x, const flwk_node *node) {
    return flwk_map_get(&x->by_node, flwk_hash_pointer(node));
}

flwk_symbol *flwk_name_value(flwk_exporter *x, flwk_symbol_kind kind, flwk_node *value,
                             const char *name) {
    flwk_symbol *symbol = flwk_new_symbol(x, kind, value->type, name, value);
    symbol->value = value;
    return symbol;
}

flwk_symbol *flwk_call_symbol(flwk_exporter *x, flwk_type type, const flwk_routine *routine,
                              const char *native, flwk_nodes operands) {
    uint64_t key = native ? flwk_hash_string(0, native) : 0;
    int depth = 0;
    for (size_t i = 0; i < operands.count; i++) {
        key = flwk_hash_add(key, (uint64_t)operands.items[i]->id);
        depth = operands.items[i]->depth > depth ? operands.items[i]->depth : depth;
    }
    flwk_symbol *call = flwk_recall(x, routine, key);
    if (!call) {
        call = flwk_new_symbol(x, FLWK_SYMBOL_CALL, type,
                               native ? native : routine->declaration->statement->name.text,
                               routine ? routine->result : NULL);
        call->node->depth = depth + 1;
        call->routine = native ? NULL : routine;
        call->native = native;
        call->operands = (flwk_nodes){
            flwk_arena_copy(x->arena, operands.items, operands.count * sizeof(flwk_node *)),
            operands.count, 0};
        flwk_remember(x, routine, key, call);
    }
    return call;
}

flwk_nodes flwk_parts_of(const flwk_exporter *x, const flwk_node *node) {
    flwk_symbol *symbol = flwk_symbol_of(x, node);
    if (!symbol) {
        return (flwk_nodes){node->operands, (size_t)node->operand_count, 0};
    }
    return symbol->kind == FLWK_SYMBOL_LET ? (flwk_nodes){&symbol->value, 1, 0} : symbol->operands;
}

bool flwk_needs_pixel(const flwk_exporter *x, const flwk_node *node) {
    const flwk_symbol *call = flwk_symbol_of(x, node);
    if (call && call->native) {
        return !strcmp(call->native, "sample") || !strcmp(call->native, "fwidth");
    }
    return node->op == FLWK_OP_SLOPE_X || node->op == FLWK_OP_SLOPE_Y ||
           (call && call->routine && call->routine->needs_pixel);
}

typedef struct walk {
    flwk_exporter *x;
    flwk_reach reach;
    flwk_map seen;
    flwk_nodes found;
} walk;

static void visit(walk *w, flwk_node *node) {
    if (!flwk_map_add(w->x->arena, &w->seen, flwk_hash_pointer(node))) {
        return;
    }
    const flwk_symbol *symbol = flwk_symbol_of(w->x, node);
    flwk_nodes parts = flwk_parts_of(w->x, node);
    bool stops = symbol && symbol->shared && w->reach == FLWK_UP_TO_SHARED;
    for (size_t i = 0; !stops && i < parts.count; i++) {
        visit(w, parts.items[i]);
    }
    if (symbol && symbol->routine && w->reach == FLWK_INTO_ROUTINES) {
        visit(w, symbol->routine->result);
    }
    FLWK_PUSH(w->x->arena, w->found, node);
}

flwk_nodes flwk_reach_from(flwk_exporter *x, flwk_nodes roots, flwk_reach reach) {
    walk w = {.x = x, .reach = reach};
    for (size_t i = 0; i < roots.count; i++) {
        if (roots.items[i]) {
            visit(&w, roots.items[i]);
        }
    }
    x->compiler.steps += w.found.count / 8;
    return w.found;
}

typedef struct unveiling {
    flwk_substitution substitution;
    flwk_exporter *x;
    bool insists;
} unveiling;

static flwk_node *unveil(flwk_substitution *s, flwk_node *node) {
    const unveiling *u = (const unveiling *)s;
    flwk_symbol *symbol = flwk_symbol_of(u->x, node);
    if (!symbol) {
        return NULL;
    }
    symbol->wanted_constant |= u->insists;
    bool is_fixed = symbol->kind <= FLWK_SYMBOL_LITERAL || symbol->kind == FLWK_SYMBOL_CONSTANT;
    flwk_node *value = is_fixed ? flwk_substitute(s, symbol->value) : node;
    return flwk_is_constant(value) ? value : node;
}

flwk_node *flwk_known_constant(flwk_exporter *x, flwk_node *node, bool insists) {
    unveiling *u = flwk_recall(x, &x->graph, insists);
    if (!u) {
        u = FLWK_NEW(x->arena, unveiling);
        *u = (unveiling){{.graph = x->graph, .replace = unveil}, x, insists};
        flwk_remember(x, &x->graph, insists, u);
    }
    node = flwk_substitute(&u->substitution, node);
    return flwk_is_constant(node) ? node : NULL;
}
