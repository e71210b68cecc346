/* Edits of a graph. A node with one use is written in place, and any other gets a let. */
#include "editing/edits.h"
#include "editing/nodes.h"

#include "base/hash.h"

/* A longer value reads better under a name. */
enum { LONGEST_WOVEN_LINE = 88 };

typedef struct wiring {
    flwk_query *q;
    flwk_node_view view;
    flwk_view_node *node;
} wiring;

static flwk_view_node *node_at(wiring *w, size_t word) {
    flwk_view_node *node =
        flwk_map_get(&w->view.by_site, flwk_hash_pointer(flwk_word_site(w->q, word)));
    if (!node) {
        flwk_refuse(w->q, "'%s' is no node of this graph", flwk_word(w->q, word));
    }
    return node;
}

static wiring begin(flwk_query *q) {
    wiring w = {q, flwk_view_of(q, flwk_word_site(q, 0)->top), NULL};
    w.node = node_at(&w, 0);
    return w;
}

static const flwk_socket *socket_at(const wiring *w, size_t word) {
    for (size_t i = 0; i < w->node->sockets.count; i++) {
        if (flwk_same(w->node->sockets.items[i].input.name, flwk_word(w->q, word))) {
            return &w->node->sockets.items[i];
        }
    }
    flwk_refuse(w->q, "this node has no socket '%s'", flwk_word(w->q, word));
}

static const char *stem_for(const char *label) {
    static const char *const stems[][2] = {{"+", "sum"},    {"-", "difference"}, {"*", "product"},
                                           {"/", "ratio"},  {"-x", "negative"},  {"%", "remainder"},
                                           {"?:", "choice"}};
    for (size_t i = 0; i < FLWK_COUNT(stems); i++) {
        if (flwk_same(stems[i][0], label)) {
            return stems[i][1];
        }
    }
    const char *dot = strrchr(label, '.');
    return dot ? dot + 1 : strchr("<>=!&|^+", label[0]) ? "test" : label;
}

/* Whether a let still has the name that the editor gave it. */
static bool is_unnamed(const flwk_view_node *node) {
    const char *stem = stem_for(node->label), *name = node->let->statement->name.text;
    size_t size = strlen(stem);
    return !strncmp(name, stem, size) && name[size] == '_' &&
           !name[size + 1 + strspn(name + size + 1, "0123456789")] &&
           !node->let->statement->comment;
}

static bool is_woven(const flwk_view_node *node) {
    return node && !node->let && !flwk_same(node->kind, "input");
}

static const char *let_text(wiring *w, const flwk_view_node *node, const char **name) {
    flwk_query *q = w->q;
    *name = *name ? *name : flwk_fresh_name(q, w->view.block, stem_for(node->label), true);
    return FLWK_FORMAT(q, "let %s = %s", *name,
                       flwk_bare_text(q, flwk_take_text(q, node->site->expr->span)));
}

/* Copies a node to a let of its own, above its statement. The caller then covers its old place. */
static const char *lift(wiring *w, const flwk_view_node *node, const char *name) {
    const char *text = let_text(w, node, &name);
    flwk_insert_before(w->q, flwk_site_of(w->q, node->site->statement), text);
    return name;
}

static void fill_socket(wiring *w, const flwk_view_node *node, const flwk_socket *socket,
                        const char *text) {
    if (socket->value) {
        flwk_replace_expr(w->q, socket->value, text);
    } else if (socket->by_name) {
        flwk_set_argument(w->q, node->site, socket->input.name, text);
    } else if (node->site->expr) {
        flwk_replace_expr(w->q, node->site, text);
    } else {
        flwk_set_property(w->q, node->site, socket->input.name, text);
    }
}

static const char *first_texture(flwk_query *q) {
    flwk_meanings names = {0};
    flwk_list_declared(q, q->c->main, &names);
    for (size_t i = 0; i < names.count; i++) {
        flwk_declaration_kind kind = names.items[i].declaration->kind;
        if (kind >= FLWK_DECLARES_IMAGE && kind <= FLWK_DECLARES_BACKDROP) {
            return names.items[i].name;
        }
    }
    flwk_refuse(q, "this reads a texture: add an image or a map first");
}

static bool is_among(const char *word, const char *words) {
    size_t size = word ? strlen(word) : 0;
    for (const char *at = words; size && (at = strstr(at, word)); at += size) {
        if ((at == words || at[-1] == ' ') && (!at[size] || at[size] == ' ')) {
            return true;
        }
    }
    return false;
}

const char *flwk_stand_in(flwk_query *q, const char *name, const char *type, bool moving) {
    if (flwk_same(type, "texture")) {
        return first_texture(q);
    }
    return flwk_same(type, "bool")   ? "true"
           : flwk_same(type, "mesh") ? "sphere()"
           : flwk_same(type, "vec2") ? (!moving                   ? "vec2(1)"
                                        : flwk_same(name, "p")    ? "uv * 4"
                                        : is_among(name, "uv at") ? "uv"
                                                                  : "vec2(1)")
           : flwk_same(type, "vec3")
               ? (moving && flwk_same(name, "p")              ? "point * 4"
                  : is_among(name, "color base top back x y") ? "#ffffff"
                                                              : "vec3(0, 1, 0)")
           : flwk_same(type, "vec4")                                     ? "#ffffffff"
           : is_among(name, "low edge0 from a from_low to_low")          ? "0"
           : is_among(name, "y high edge1 to b from_high to_high count") ? "1"
                                                                         : "0.5";
}

/* `may_omit` lets an optional argument go back to its default. */
static void empty_socket(wiring *w, const flwk_view_node *node, const flwk_socket *socket,
                         bool may_omit) {
    flwk_query *q = w->q;
    const char *type = flwk_type_of(socket->value);
    if (socket->input.optional && !node->site->expr) {
        flwk_remove_statement(q, socket->value->parent);
    } else if (socket->input.optional && may_omit) {
        flwk_unset_argument(q, node->site, socket->input.name);
    } else if (flwk_same(type, "texture")) {
        flwk_refuse(q, "'%s' needs a texture: wire another in its place", node->label);
    } else {
        flwk_replace_expr(
            q, socket->value,
            flwk_stand_in(q, socket->input.name, type ? type : socket->input.type, false));
    }
}

static bool feeds(const flwk_view_node *source, flwk_view_node *node) {
    bool found = source == node;
    if (!node->visited) {
        node->visited = true;
        for (size_t i = 0; !found && i < node->sockets.count; i++) {
            found = node->sockets.items[i].source && feeds(source, node->sockets.items[i].source);
        }
    }
    return found;
}

static bool is_read(flwk_query *q, const flwk_site *let) {
    for (size_t i = 1; i < q->document->sites.count; i++) {
        const flwk_site *site = flwk_site_at(q, i);
        if (site->expr && flwk_same(site->expr->name.text, let->statement->name.text) &&
            flwk_meaning_of(q, site).declaration == let->declaration) {
            return true;
        }
    }
    return false;
}

/* Takes a let that nothing reads from its place: into the socket, or to above its reader. */
static const char *bring_loose_let(wiring *w, const flwk_view_node *source,
                                   const flwk_socket *socket) {
    flwk_query *q = w->q;
    const flwk_statement *let = source->let->statement, *reader = socket->value
                                                                      ? socket->value->statement
                                                                      : w->node->site->statement;
    size_t size = let->value->span.end - let->value->span.start +
                  (reader == w->view.block->statement ? 0 : reader->span.end - reader->span.start);
    if (is_unnamed(source) && (size <= LONGEST_WOVEN_LINE || flwk_same(source->kind, "input"))) {
        flwk_remove_statement(q, source->let);
        return flwk_span_text(q, let->value->span);
    }
    if (reader != w->view.block->statement && reader < let && !let->comment) {
        flwk_remove_statement(q, source->let);
        flwk_insert_before(q, flwk_site_of(q, reader), flwk_span_text(q, let->span));
    }
    return let->name.text;
}

void flwk_edit_connect(flwk_query *q) {
    wiring w = begin(q);
    const flwk_socket *socket = socket_at(&w, 1);
    flwk_view_node *source = node_at(&w, 2);
    if (!source->site->expr || feeds(w.node, source)) {
        flwk_refuse(q, "this wire would make a loop");
    }
    if (socket->source == source) {
        return;
    }
    const char *text = source->let ? source->let->statement->name.text : source->label;
    if (is_woven(source)) {
        text = lift(&w, source, NULL);
        flwk_replace_expr(q, source->site, text);
    }
    if (is_woven(socket->source) && !flwk_same(flwk_word(q, 3), "discard")) {
        lift(&w, socket->source, NULL);
    }
    /* A new property follows the block's last statement, which may be this let. */
    const flwk_statements *body = &w.view.block->statement->body;
    bool is_loose = source->let && !is_read(q, source->let);
    if (is_loose && is_unnamed(source) && !socket->value && !w.node->site->expr &&
        source->let->statement == &body->items[body->count - 1]) {
        flwk_change_bytes(q, source->let->statement->span.start,
                          source->let->statement->name.span.end, socket->input.name);
        return;
    }
    fill_socket(&w, w.node, socket, is_loose ? bring_loose_let(&w, source, socket) : text);
}

void flwk_edit_disconnect(flwk_query *q) {
    wiring w = begin(q);
    const flwk_socket *socket = socket_at(&w, 1);
    if (is_woven(socket->source) && !w.node->site->expr && socket->input.optional) {
        const char *name = flwk_fresh_name(q, w.view.block, stem_for(socket->source->label), true);
        flwk_change_span(q, socket->value->statement->name.span, FLWK_FORMAT(q, "let %s", name));
    } else if (socket->value) {
        if (is_woven(socket->source)) {
            lift(&w, socket->source, NULL);
        }
        empty_socket(&w, w.node, socket, true);
    }
}

void flwk_edit_set_socket(flwk_query *q) {
    wiring w = begin(q);
    const flwk_socket *socket = socket_at(&w, 1);
    if (is_woven(socket->source)) {
        lift(&w, socket->source, NULL);
    }
    fill_socket(&w, w.node, socket, flwk_word(q, 2));
}

void flwk_edit_delete_node(flwk_query *q) {
    wiring w = begin(q);
    const flwk_view_node *node = w.node;
    if (!node->site->expr) {
        flwk_refuse(q, "the output cannot be deleted");
    }
    /* What fed it stays, in the place of its statement if that goes. */
    const flwk_site *statement = node->site->parent;
    bool goes =
        node->let || (is_woven(node) && statement->statement->kind == FLWK_STATEMENT_PROPERTY &&
                      !statement->expr && flwk_owner_of(statement->parent) != FLWK_IN_TEXTURE);
    const char *kept = NULL,
               *line_break = flwk_line_break_like(q, statement->statement->span.start);
    for (size_t i = 0; i < node->sockets.count; i++) {
        const flwk_view_node *source = node->sockets.items[i].source;
        if (is_woven(source) && goes) {
            const char *name = NULL, *text = let_text(&w, source, &name);
            flwk_span span = statement->statement->span;
            if (kept) {
                flwk_change_bytes(q, span.end, span.end,
                                  FLWK_FORMAT(q, "%s%s", line_break ? line_break : "; ", text));
            } else {
                kept = text;
                flwk_change_bytes(q, span.start, span.start, text);
            }
        } else if (is_woven(source)) {
            lift(&w, source, NULL);
        }
    }
    if (kept) {
        flwk_change_span(q, statement->statement->span, "");
    } else if (goes) {
        flwk_remove_statement(q, statement);
    }
    for (size_t i = 0; (node->let || !goes) && i < w.view.nodes.count; i++) {
        const flwk_view_node *reader = w.view.nodes.items[i];
        for (size_t j = 0; j < reader->sockets.count; j++) {
            if (reader->sockets.items[j].source == node) {
                empty_socket(&w, reader, &reader->sockets.items[j], node->uses == 1);
            }
        }
    }
}

void flwk_edit_name_node(flwk_query *q) {
    wiring w = begin(q);
    const char *name = flwk_word(q, 1);
    if (w.node->let || !w.node->site->expr) {
        flwk_edit_rename(q);
        return;
    }
    flwk_check_name(q, name);
    if (!is_woven(w.node)) {
        flwk_refuse(q, "an input has the name of what it reads");
    }
    if (!flwk_same(flwk_fresh_name(q, w.view.block, name, false), name)) {
        flwk_refuse(q, "'%s' already means something else there", name);
    }
    flwk_replace_expr(q, w.node->site, lift(&w, w.node, name));
}

static const char *call_text(flwk_query *q, const flwk_meaning *callee, const char *what) {
    static const char *const starts[][2] = {{"curve", "curve(uv.x, 0: 0, 1: 1)"},
                                            {"gradient", "gradient(uv.x, #000000, #ffffff)"},
                                            {"mix", "mix(0, 1, 0.5)"},
                                            {"vec2", "vec2(0, 0)"},
                                            {"vec3", "vec3(0, 0, 0)"},
                                            {"vec4", "vec4(0, 0, 0, 1)"}};
    for (size_t i = 0; i < FLWK_COUNT(starts); i++) {
        if (flwk_same(starts[i][0], what) && !callee->declaration) {
            return starts[i][1];
        }
    }
    const char *arguments = "";
    for (size_t i = 0, given = 0; i < callee->inputs.count; i++) {
        const flwk_call_input *input = &callee->inputs.items[i];
        if (!input->optional) {
            arguments = FLWK_FORMAT(q, "%s%s%s%s%s", arguments, given ? ", " : "",
                                    given < i ? input->name : "", given < i ? ": " : "",
                                    flwk_stand_in(q, input->name,
                                                  (flwk_same(input->name, "texel") ||
                                                   flwk_same(what, "blend_normals")) &&
                                                          !input->type
                                                      ? "vec4"
                                                      : input->type,
                                                  true));
            given++;
        }
    }
    return FLWK_FORMAT(q, "%s(%s)", what, arguments);
}

static const char *operation_text(flwk_query *q, const flwk_meaning *sign) {
    const char *name = sign->name, *operand = sign->inputs.items[0].type ? "true" : "1";
    return sign->inputs.count == 1
               ? FLWK_FORMAT(q, "%c%s", name[0], name[0] == '-' ? "time" : operand)
           : sign->inputs.count == 2 ? FLWK_FORMAT(q, "%s %s %s", operand, name, operand)
                                     : "true ? 1 : 0";
}

void flwk_edit_add_node(flwk_query *q) {
    const flwk_site *block = flwk_view_of(q, flwk_word_site(q, 0)).block;
    const char *what = flwk_word(q, 1), *text, *label = what;
    flwk_meanings operators = {0};
    flwk_list_operators(q, &operators);
    flwk_meaning sign = flwk_pick_meaning(&operators, what);
    size_t size = strlen(what);
    if (sign.kind) {
        text = operation_text(q, &sign);
    } else if (what[0] == '.' && size > 1 && !strchr("0123456789", what[1])) {
        text = FLWK_FORMAT(q, "vec4(1)%s", what);
    } else if (size > 2 && flwk_same(what + size - 2, "()")) {
        label = flwk_arena_string(q->arena, what, size - 2);
        const flwk_expr *name = flwk_parse_value(q, label);
        flwk_meaning callee = flwk_easing_meaning(
            q, &(flwk_argument){.easing = name->name.text ? name->name : (flwk_name){.text = ""},
                                .easing_owner =
                                    name->kind == FLWK_EXPR_MEMBER && name->operands[0]->name.text
                                        ? name->operands[0]
                                        : NULL});
        text = call_text(q, &callee, label);
    } else {
        text = flwk_bare_text(q, what);
        const flwk_expr *expr = flwk_parse_value(q, text);
        label = flwk_is_literal(expr) || !flwk_callee_of(expr)->name.text ||
                        expr->kind == FLWK_EXPR_STRING
                    ? "value"
                    : flwk_callee_of(expr)->name.text;
    }
    const char *name = flwk_fresh_name(q, block, stem_for(label), true),
               *line = FLWK_FORMAT(q, "let %s = %s", name, text);
    q->made = FLWK_FORMAT(q, "%s/let:%s/value", block->id, name);
    for (size_t i = 0; i < block->statement->body.count; i++) {
        const flwk_site *site = flwk_site_of(q, &block->statement->body.items[i]);
        if (site->statement->kind == FLWK_STATEMENT_RETURN ||
            (site->statement->kind == FLWK_STATEMENT_PROPERTY &&
             is_among(site->statement->name.text, "color alpha"))) {
            flwk_insert_before(q, site, line);
            return;
        }
    }
    flwk_insert_last(q, block, line);
}
