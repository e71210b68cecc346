#include "editing/nodes.h"

#include "base/hash.h"
#include "editing/edits.h"

static flwk_view_node *add_node(flwk_query *q, flwk_node_view *view, const flwk_site *site) {
    flwk_view_node *node = flwk_map_get(&view->by_site, flwk_hash_pointer(site));
    if (!node) {
        node = FLWK_NEW(q->arena, flwk_view_node);
        node->site = site;
        if (site->expr && !site->parent->expr && site->statement->kind == FLWK_STATEMENT_LET) {
            node->let = site->parent;
        }
        flwk_map_put(q->arena, &view->by_site, flwk_hash_pointer(site), node);
        FLWK_PUSH(q->arena, view->nodes, node);
    }
    return node;
}

/* The value of the block's own let that a name reads, or NULL. */
static const flwk_site *let_read_by(flwk_query *q, const flwk_site *site) {
    const flwk_declaration *let =
        site->expr->kind == FLWK_EXPR_NAME ? flwk_meaning_of(q, site).declaration : NULL;
    return let && let->owner == site->top->declaration ? flwk_site_of(q, let->statement->value)
                                                       : NULL;
}

static bool is_input(flwk_query *q, const flwk_site *site) {
    return site->expr->kind == FLWK_EXPR_NAME ||
           (site->expr->kind == FLWK_EXPR_MEMBER &&
            !flwk_same(flwk_meaning_of(q, site).kind, "swizzle"));
}

static flwk_view_node *source_of(flwk_query *q, flwk_node_view *view, const flwk_site *site) {
    const flwk_site *let = let_read_by(q, site);
    if (let || flwk_is_literal(site->expr) || !is_input(q, site)) {
        return flwk_is_literal(site->expr) ? NULL : add_node(q, view, let ? let : site);
    }
    /* Every use of `uv` is wired to one node. */
    uint64_t name = flwk_hash_string(0, flwk_bare_text(q, flwk_span_text(q, site->expr->span)));
    if (!flwk_map_get(&view->inputs, name)) {
        flwk_map_put(q->arena, &view->inputs, name, add_node(q, view, site));
    }
    return flwk_map_get(&view->inputs, name);
}

static void add_socket(flwk_query *q, flwk_node_view *view, flwk_view_node *node,
                       flwk_call_input input, const flwk_expr *expr, bool by_name) {
    flwk_socket socket = {input, expr ? flwk_site_of(q, expr) : NULL, NULL, by_name};
    socket.source = socket.value ? source_of(q, view, socket.value) : NULL;
    if (socket.source) {
        socket.source->uses++;
    }
    FLWK_PUSH(q->arena, node->sockets, socket);
}

static bool is_output(const flwk_site *block, const flwk_property *property) {
    return property->owners & flwk_owner_of(block) &&
           (flwk_same(property->name, "color") ||
            (property->phase >= FLWK_PHASE_VERTEX && !flwk_same(property->takes, "material")));
}

static void fill_output(flwk_query *q, flwk_node_view *view, flwk_view_node *node) {
    node->kind = "output";
    node->label = view->block->statement->name.text;
    for (size_t id = 0; id < FLWK_PROPERTY_TOTAL; id++) {
        const flwk_property *property = &flwk_properties[id];
        if (is_output(view->block, property)) {
            const flwk_site *set = flwk_find_property(q, view->block, property->name);
            const flwk_statement *inherited = set ? NULL : view->block->declaration->properties[id];
            const char *initial =
                inherited ? flwk_span_text(q, inherited->value->span) : property->initial;
            add_socket(q, view, node,
                       (flwk_call_input){.name = property->name,
                                         .type = property->takes,
                                         .initial = initial,
                                         .optional = initial != NULL},
                       set ? set->statement->value : NULL, false);
        }
    }
    if (view->block->declaration->result) {
        add_socket(q, view, node, (flwk_call_input){.name = "return"},
                   view->block->declaration->result->value, false);
    }
}

static void fill_call(flwk_query *q, flwk_node_view *view, flwk_view_node *node) {
    const flwk_expr *call = node->site->expr;
    flwk_meaning callee = flwk_meaning_of(q, node->site);
    size_t count = call->arguments.count;
    bool keyed = flwk_has_keys(call);
    node->kind = keyed ? "curve" : "call";
    node->label = flwk_span_text(q, call->operands[0]->span);
    bool by_position = keyed || !callee.kind || flwk_is_type_name(node->label) ||
                       (flwk_calls(call, "random") && !count);
    for (size_t i = 0; i < (by_position ? count : callee.inputs.count); i++) {
        flwk_call_input input =
            !by_position ? callee.inputs.items[i]
            : !keyed && count == callee.inputs.count
                ? callee.inputs.items[i]
                : (flwk_call_input){.name = keyed && !i ? "x" : FLWK_FORMAT(q, "%zu", i + !keyed),
                                    .type = keyed && !i ? "float" : NULL};
        size_t index = by_position ? i : flwk_argument_for(call, i, input.name);
        add_socket(q, view, node, input, index < count ? call->arguments.items[index].value : NULL,
                   !by_position);
    }
    /* A key's place may read a let too. */
    for (size_t i = 1; keyed && i < count; i++) {
        const flwk_expr *place = call->arguments.items[i].label;
        if (place && !flwk_is_literal(place)) {
            add_socket(q, view, node,
                       (flwk_call_input){.name = FLWK_FORMAT(q, "key %zu", i), .type = "float"},
                       place, false);
        }
    }
}

static void fill_node(flwk_query *q, flwk_node_view *view, flwk_view_node *node) {
    const flwk_expr *expr = node->site->expr;
    if (flwk_is_literal(expr) || let_read_by(q, node->site) || expr->kind == FLWK_EXPR_ERROR ||
        expr->kind == FLWK_EXPR_STRING) {
        node->kind = node->label = "value";
        if (node->let) {
            add_socket(q, view, node, (flwk_call_input){.name = "value"},
                       flwk_is_literal(expr) || expr->kind == FLWK_EXPR_NAME ? expr : NULL, false);
        }
    } else if (is_input(q, node->site)) {
        node->kind = "input";
        node->label = flwk_bare_text(q, flwk_span_text(q, expr->span));
    } else if (expr->kind == FLWK_EXPR_CALL) {
        fill_call(q, view, node);
    } else if (expr->kind == FLWK_EXPR_MEMBER) {
        node->kind = "swizzle";
        node->label = FLWK_FORMAT(q, ".%s", expr->name.text);
        add_socket(q, view, node, (flwk_call_input){.name = "x"}, expr->operands[0], false);
    } else {
        node->kind = "operator";
        node->label = expr->kind == FLWK_EXPR_CHOICE ? "?:"
                      : expr->kind == FLWK_EXPR_UNARY && expr->name.text[0] != '!'
                          ? FLWK_FORMAT(q, "%sx", expr->name.text)
                          : expr->name.text;
        flwk_meanings operators = {0};
        flwk_list_operators(q, &operators);
        flwk_meaning known = flwk_pick_meaning(&operators, node->label);
        for (size_t i = 0; i < FLWK_COUNT(expr->operands) && expr->operands[i]; i++) {
            add_socket(q, view, node,
                       known.kind ? known.inputs.items[i] : (flwk_call_input){.name = "x"},
                       expr->operands[i], false);
        }
    }
}

/* Lets that nothing reads are loose nodes. Those that only feed motion and the like are left out.
 */
static void add_loose_lets(flwk_query *q, flwk_node_view *view) {
    const flwk_site *block = view->block;
    flwk_map read = {0};
    for (size_t i = block->index; i < block->end; i++) {
        const flwk_site *site = flwk_site_at(q, i), *let = site->expr ? let_read_by(q, site) : NULL;
        if (let) {
            flwk_map_put(q->arena, &read, flwk_hash_pointer(let), let);
        }
    }
    for (size_t i = 0; i < block->statement->body.count; i++) {
        const flwk_statement *statement = &block->statement->body.items[i];
        const flwk_site *value =
            statement->kind == FLWK_STATEMENT_LET ? flwk_site_of(q, statement->value) : NULL;
        if (value && !flwk_map_get(&read, flwk_hash_pointer(value))) {
            add_node(q, view, value);
        }
    }
}

/* It bounds how deep a walk along the wires can go. */
enum { MAX_VIEW_NODES = 2000 };

flwk_node_view flwk_view_of(flwk_query *q, const flwk_site *block) {
    unsigned drawable = FLWK_IN_LOOKS | FLWK_IN_TEXTURE;
    if (block != block->top || !block->declaration ||
        !(flwk_owner_of(block) & drawable || block->declaration->kind == FLWK_DECLARES_FUNCTION)) {
        flwk_refuse(q, "only a material, a block that draws, a texture or a function has a graph");
    }
    flwk_preview(q, block);
    flwk_node_view view = {.block = block};
    fill_output(q, &view, add_node(q, &view, block));
    add_loose_lets(q, &view);
    for (size_t i = 1; i < view.nodes.count; i++) {
        fill_node(q, &view, view.nodes.items[i]);
        if (view.nodes.count > MAX_VIEW_NODES) {
            flwk_refuse(q, "this graph has more than the limit of 2,000 nodes");
        }
    }
    return view;
}

/* ---- Keys ---- */

static uint64_t content_of(flwk_query *q, flwk_view_node *node) {
    if (!node->visited) {
        node->visited = true;
        node->content = flwk_hash_string(0, node->label);
        for (size_t i = 0; i < node->sockets.count; i++) {
            const flwk_socket *socket = &node->sockets.items[i];
            node->content = flwk_hash_add(
                node->content,
                socket->source  ? content_of(q, socket->source)
                : socket->value ? flwk_hash_string(0, flwk_span_text(q, socket->value->expr->span))
                                : 0);
        }
    }
    return node->content;
}

/* From the surest sign that two nodes are one, to the weakest. */
static flwk_node_memory memory_of(flwk_query *q, flwk_view_node *node, uint64_t graph) {
    uint64_t content = content_of(q, node),
             label = flwk_hash_string(0, node->site->expr ? node->label : "");
    return (flwk_node_memory){graph,
                              {flwk_hash_string(content, node->site->id), content,
                               flwk_hash_string(label, node->site->id), label},
                              0};
}

/* Counts the times that it has been asked for a hash, so that equals pair off in order. */
static uint64_t numbered(flwk_query *q, flwk_map *tallies, uint64_t hash) {
    uint64_t *tally = flwk_map_get(tallies, hash);
    tally = tally ? tally : FLWK_NEW(q->arena, uint64_t);
    flwk_map_put(q->arena, tallies, hash, tally);
    return flwk_hash_add(hash, (*tally)++);
}

static void match(flwk_query *q, flwk_node_memories *old, flwk_node_memories *now, int trait) {
    flwk_map waiting = {0}, old_tallies = {0}, tallies = {0};
    for (size_t i = 0; i < old->count; i++) {
        if (old->items[i].key) {
            flwk_map_put(q->arena, &waiting, numbered(q, &old_tallies, old->items[i].traits[trait]),
                         &old->items[i]);
        }
    }
    for (size_t i = 0; i < now->count; i++) {
        flwk_node_memory *same =
            now->items[i].key
                ? NULL
                : flwk_map_get(&waiting, numbered(q, &tallies, now->items[i].traits[trait]));
        if (same) {
            now->items[i].key = same->key;
            same->key = 0;
        }
    }
}

static void give_keys(flwk_query *q, const flwk_node_view *view) {
    flwk_document *d = q->document;
    uint64_t graph = flwk_hash_string(0, view->block->id);
    flwk_node_memories old = {0}, now = {0};
    for (size_t i = 0; i < view->nodes.count; i++) {
        flwk_node_memory memory = memory_of(q, view->nodes.items[i], graph);
        FLWK_PUSH(q->arena, now, memory);
    }
    size_t kept = 0;
    for (size_t i = 0; i < d->memories.count; i++) {
        if (d->memories.items[i].graph == graph) {
            FLWK_PUSH(q->arena, old, d->memories.items[i]);
        } else {
            d->memories.items[kept++] = d->memories.items[i];
        }
    }
    d->memories.count = kept;
    for (int trait = 0; trait < FLWK_NODE_TRAITS; trait++) {
        match(q, &old, &now, trait);
    }
    for (size_t i = 0; i < now.count; i++) {
        view->nodes.items[i]->key = now.items[i].key =
            now.items[i].key ? now.items[i].key : ++d->last_key;
        FLWK_PUSH(&d->arena, d->memories, now.items[i]);
    }
}

static void put_socket(flwk_query *q, const flwk_socket *socket) {
    flwk_text *json = q->json;
    flwk_put_object(json, NULL);
    flwk_put_text(json, "name", socket->input.name);
    flwk_put_words(json, "takes", socket->input.type ? socket->input.type : "float vec2 vec3 vec4");
    flwk_put_text(json, "type", socket->value ? flwk_type_of(socket->value) : NULL);
    flwk_put_text(json, "default", socket->input.initial);
    if (socket->source) {
        flwk_put_text(json, "source", socket->source->site->id);
    } else if (socket->value) {
        flwk_put_expr(q, "value", socket->value->expr, false);
    }
    flwk_end_object(json);
}

static void put_arguments(flwk_query *q, const flwk_statement *block) {
    flwk_put_list(q->json, "arguments");
    for (size_t i = 0; i < block->parameters.count; i++) {
        const flwk_parameter *own = &block->parameters.items[i];
        flwk_put_object(q->json, NULL);
        flwk_put_meaning(
            q, &(flwk_meaning){.kind = "argument", .name = own->name.text, .type = own->type.text});
        if (own->initial && flwk_site_of(q, own->initial)) {
            flwk_put_expr(q, "value", own->initial, false);
        }
        flwk_end_object(q->json);
    }
    flwk_end_list(q->json);
}

void flwk_ask_graph(flwk_query *q) {
    flwk_node_view view = flwk_view_of(q, flwk_word_site(q, 0));
    flwk_text *json = q->json;
    give_keys(q, &view);
    flwk_put_list(json, "nodes");
    for (size_t i = 0; i < view.nodes.count; i++) {
        const flwk_view_node *node = view.nodes.items[i];
        flwk_put_object(json, NULL);
        flwk_put_text(json, "id", node->site->id);
        flwk_put_number(json, "key", node->key);
        flwk_put_text(json, "kind", node->kind);
        flwk_put_text(json, "label", node->label);
        flwk_put_text(json, "name", node->let ? node->let->statement->name.text : NULL);
        flwk_put_text(json, "comment", node->let ? node->let->statement->comment : NULL);
        flwk_put_text(json, "type", flwk_type_of(node->site));
        flwk_put_expr(q, "expression", node->site->expr, flwk_same(node->kind, "curve"));
        flwk_put_list(json, "sockets");
        for (size_t j = 0; j < node->sockets.count; j++) {
            put_socket(q, &node->sockets.items[j]);
        }
        flwk_end_list(json);
        flwk_end_object(json);
    }
    flwk_end_list(json);
    put_arguments(q, view.block->declaration->statement);
}
