/* Evaluates a block on its own, as the checker does unused code: `uv`, `time` and their kin are
 * placeholders, which a thumbnail then fills in. */
#include "editing/meanings.h"

#include "effect/assets.h"

static flwk_context *new_context(flwk_query *q) {
    if (!q->c->plays.count) {
        flwk_refuse(q, "the effect is past a limit, and cannot be worked out");
    }
    flwk_context context = {
        .phase = FLWK_PHASE_CHECK, .clock_rate = FLWK_RATE_FRAME, .play = q->c->plays.items[0]};
    return flwk_copy_context(q->c, &context);
}

static flwk_scope *plain_scope(flwk_query *q, flwk_declaration *declaration) {
    flwk_scope *scope = flwk_new_scope(q->c, declaration, new_context(q));
    if (declaration->statement) {
        flwk_apply_overrides(q->c, scope);
    }
    return scope;
}

/* The scope of the material or function that an expression calls, or NULL. */
static flwk_scope *enter(flwk_query *q, flwk_cursor at, const flwk_expr *call) {
    flwk_declaration *callee = flwk_find_callable(q->c, &at, flwk_callee_of(call));
    flwk_scope *scope = callee ? flwk_enter_call(q->c, &at, callee, call) : NULL;
    if (scope) {
        flwk_apply_overrides(q->c, scope);
    }
    return scope;
}

static flwk_scope *enter_material(flwk_query *q, flwk_scope *block) {
    const flwk_statement *material = block->declaration->properties[FLWK_PROPERTY_MATERIAL];
    return material
               ? enter(q, flwk_enter_property(q->c, block, FLWK_PROPERTY_MATERIAL), material->value)
               : NULL;
}

/* As its first user in this file calls it. */
static flwk_scope *called_scope(flwk_query *q, const flwk_site *top) {
    for (size_t i = 1; i < q->document->sites.count; i++) {
        const flwk_site *site = flwk_site_at(q, i);
        if (site->expr && site->top->declaration && !site->top->statement->parameters.count &&
            site->expr->kind == FLWK_EXPR_CALL &&
            flwk_same(site->expr->operands[0]->name.text, top->statement->name.text) &&
            flwk_meaning_of(q, site).declaration == top->declaration) {
            flwk_scope *scope = enter(
                q, (flwk_cursor){.scope = plain_scope(q, site->top->declaration)}, site->expr);
            return scope && scope->declaration == top->declaration ? scope : NULL;
        }
    }
    return NULL;
}

flwk_node *flwk_preview_standard(flwk_query *q, const char *text) {
    flwk_compiler *c = q->c;
    flwk_source *source =
        flwk_arena_copy(c->arena, &(flwk_source){"", text, strlen(text)}, sizeof *source);
    flwk_cursor at = {.scope = flwk_file_scope(c, c->standard, new_context(q))};
    return flwk_evaluate_node(c, &at, flwk_parse_expression(c->arena, source, 0, &c->diagnostics));
}

flwk_scope *flwk_preview_scope(flwk_query *q, const flwk_site *top) {
    flwk_declaration *declaration = top->declaration;
    if (!declaration || declaration->kind < FLWK_DECLARES_IMAGE) {
        return flwk_file_scope(q->c, q->c->main, new_context(q));
    }
    const flwk_statement *statement = declaration->statement;
    flwk_scope *scope = statement->parameters.count ? called_scope(q, top) : NULL;
    if (scope) {
        return scope;
    }
    scope = plain_scope(q, declaration);
    flwk_value *arguments = FLWK_NEW_ARRAY(q->c->arena, flwk_value, statement->parameters.count);
    uint32_t given = 0;
    for (size_t i = 0; i < statement->parameters.count; i++) {
        const flwk_parameter *parameter = &statement->parameters.items[i];
        const char *type = parameter->type.text ? parameter->type.text : "float";
        given |= (uint32_t)!parameter->initial << i;
        arguments[i] =
            flwk_node_value(flwk_same(type, "vec2")    ? flwk_preview_standard(q, "uv")
                            : flwk_same(type, "vec3")  ? flwk_preview_standard(q, "vec3(1)")
                            : flwk_same(type, "vec4")  ? flwk_preview_standard(q, "vec4(1)")
                            : flwk_same(type, "bool")  ? flwk_preview_standard(q, "true")
                            : flwk_same(type, "float") ? flwk_preview_standard(q, "0.5")
                                                       : NULL);
    }
    scope->arguments = arguments;
    flwk_fill_defaults(q->c, scope, arguments, given);
    return scope;
}

void flwk_preview(flwk_query *q, const flwk_site *top) {
    flwk_compiler *c = q->c;
    if (top->previewed) {
        return;
    }
    flwk_scope *scope = flwk_preview_scope(q, top);
    q->document->previewing = top;
    for (size_t i = top->index; i < top->end; i++) {
        const flwk_site *site = flwk_site_at(q, i);
        const flwk_statement *statement = site->statement;
        if (site->expr || !statement->value) {
            continue;
        }
        flwk_cursor at = {.scope = scope, .site = i};
        if (statement->kind == FLWK_STATEMENT_LET && site->declaration) {
            flwk_read_let(c, scope, site->declaration, statement->name.span);
        } else {
            flwk_evaluate(c, &at, statement->value);
        }
    }
    q->document->previewing = NULL;
    flwk_site_at(q, top->index)->previewed = true;
}

static flwk_node *look_of(flwk_query *q, flwk_scope *scope) {
    flwk_graph *graph = &q->c->graph;
    flwk_node *color = flwk_as_rgba(graph, flwk_property_node(q->c, scope, FLWK_PROPERTY_COLOR)),
              *one = flwk_number(graph, 1),
              *parts[] = {one, one, one, flwk_property_node(q->c, scope, FLWK_PROPERTY_ALPHA)};
    return flwk_times(graph, color, flwk_construct(graph, FLWK_VEC4, parts, 4));
}

flwk_node *flwk_preview_look(flwk_query *q, const flwk_site *top) {
    if (top->declaration->kind == FLWK_DECLARES_FUNCTION) {
        flwk_value result = flwk_evaluate_return(q->c, flwk_preview_scope(q, top));
        return result.kind == FLWK_VALUE_NODE ? result.node : NULL;
    }
    if (!(flwk_owner_of(top) & FLWK_IN_LOOKS)) {
        return NULL;
    }
    flwk_scope *scope = flwk_preview_scope(q, top), *material = enter_material(q, scope);
    flwk_node *own = look_of(q, scope);
    return material ? flwk_times(&q->c->graph, own, look_of(q, material)) : own;
}
