/* Where a viewport puts each block's handle, and the edit that moves a block by it. */
#include "editing/easel.h"
#include "editing/edits.h"

#include "effect/blocks.h"

static bool is_sum(const flwk_expr *expr) {
    return expr->kind == FLWK_EXPR_BINARY && flwk_same(expr->name.text, "+");
}

static bool mentions_origin(const flwk_expr *expr) {
    if (!expr) {
        return false;
    }
    bool found = expr->kind == FLWK_EXPR_NAME && flwk_same(expr->name.text, "origin");
    for (size_t i = 0; i < FLWK_COUNT(expr->operands); i++) {
        found |= mentions_origin(expr->operands[i]);
    }
    for (size_t i = 0; i < expr->arguments.count; i++) {
        found |= mentions_origin(expr->arguments.items[i].value);
    }
    return found;
}

/* An emitter that aims by its `origin` would be bent, and not just moved, by a change to that. */
static flwk_property_id moving_property(const flwk_draft *draft) {
    if (!flwk_is_emitter(draft)) {
        return FLWK_PROPERTY_POSITION;
    }
    for (const flwk_declaration *block = draft->declaration; block; block = block->base) {
        const flwk_statements *body = &block->statement->body;
        for (size_t i = 0; i < body->count; i++) {
            if (mentions_origin(body->items[i].value)) {
                return FLWK_PROPERTY_OFFSET;
            }
        }
    }
    return FLWK_PROPERTY_ORIGIN;
}

/* NULL for all but objects, plays, and emitters that have no parent. */
static const flwk_draft *movable_draft(flwk_query *q, const flwk_site *block) {
    const flwk_draft *draft = block->statement->broken ? NULL : flwk_draft_of(q, block);
    return draft && !draft->parent && !flwk_same(block->statement->keyword.text, "layer") ? draft
                                                                                          : NULL;
}

/* Adds the terms of an emitter's property that are the same for every particle. */
static void add_constant_terms(flwk_query *q, flwk_cursor *at, const flwk_expr *expr,
                               double place[3]) {
    if (is_sum(expr)) {
        add_constant_terms(q, at, expr->operands[0], place);
        add_constant_terms(q, at, expr->operands[1], place);
        return;
    }
    const flwk_node *node = flwk_evaluate_node(q->c, at, expr);
    for (int i = 0; node && flwk_is_constant(node) && node->type == FLWK_VEC3 && i < 3; i++) {
        place[i] += flwk_value_of(node, i);
    }
}

static void find_emitter(flwk_query *q, const flwk_site *block, double place[3]) {
    const flwk_property_id ids[] = {FLWK_PROPERTY_ORIGIN, FLWK_PROPERTY_OFFSET};
    for (size_t i = 0; i < FLWK_COUNT(ids); i++) {
        const flwk_statement *written = block->declaration->properties[ids[i]];
        if (written) {
            flwk_cursor at = flwk_enter_property(q->c, flwk_preview_scope(q, block), ids[i]);
            add_constant_terms(q, &at, written->value, place);
        }
    }
}

/* The scope and the picture come from the document's memory, so each is made only once. */
static const flwk_sketch *picture_of_place(flwk_query *q, flwk_site *block,
                                           const flwk_draft *draft) {
    if (!block->place) {
        double centre[4] = {0};
        flwk_node *node = NULL;
        if (flwk_is_emitter(draft)) {
            find_emitter(q, block, centre);
        } else {
            node = flwk_property_node(q->c, flwk_preview_scope(q, block), FLWK_PROPERTY_POSITION);
        }
        bool fits = node && node->type == FLWK_VEC3;
        block->place = flwk_make_picture(
            q, fits ? node : flwk_constant(&q->c->graph, FLWK_VEC3, centre), false);
    }
    return block->place;
}

void flwk_ask_places(flwk_query *q) {
    double time = flwk_word_number(q, 0);
    const flwk_statements *all = &q->document->tree->statements;
    flwk_put_list(q->json, "places");
    for (size_t i = 0; i < all->count; i++) {
        flwk_site *block = flwk_site_of(q, &all->items[i]);
        const flwk_draft *draft = movable_draft(q, block);
        if (!draft) {
            continue;
        }
        double span = flwk_to_seconds(draft->end) - draft->start,
               own_time = fmax(fmin(time - draft->start, span), 0), position[3];
        const flwk_sketch *picture = picture_of_place(q, block, draft);
        void *registers = flwk_prepare_picture(q, picture, (float)own_time,
                                               span > 0 ? (float)(own_time / span) : 0, 1);
        flwk_program_run(&picture->program, registers, 1);
        for (int j = 0; j < 3; j++) {
            position[j] = *flwk_floats(registers, picture->program.outputs[j]);
        }
        flwk_put_object(q->json, NULL);
        flwk_put_text(q->json, "id", block->id);
        flwk_put_numbers(q->json, "position", position, 3);
        flwk_put_flag(q->json, "facing", flwk_is_emitter(draft) && draft->facing);
        flwk_end_object(q->json);
    }
    flwk_end_list(q->json);
}

/* The vec3(...) among a sum's terms, or NULL. */
static const flwk_expr *vector_in(const flwk_expr *expr) {
    if (is_sum(expr)) {
        const flwk_expr *last = vector_in(expr->operands[1]);
        return last ? last : vector_in(expr->operands[0]);
    }
    bool is_spelled_out = expr->arguments.count == 3 || flwk_vector_size(expr);
    return flwk_calls(expr, "vec3") && is_spelled_out ? expr : NULL;
}

static const char *nudged_text(flwk_query *q, const char *text, const double by[3]) {
    const flwk_expr *whole = flwk_parse_value(q, text), *vector = vector_in(whole);
    if (!vector) {
        bool is_loose = whole->kind == FLWK_EXPR_CHOICE;
        return nudged_text(
            q, FLWK_FORMAT(q, "%s%s%s + vec3(0)", is_loose ? "(" : "", text, is_loose ? ")" : ""),
            by);
    }
    const flwk_argument *parts = vector->arguments.items;
    if (vector->arguments.count == 1) {
        flwk_span span = parts[0].value->span;
        const char *number = flwk_span_text(q, span);
        return nudged_text(
            q,
            FLWK_FORMAT(q, "%.*s, %s, %s%s", (int)span.end, text, number, number, text + span.end),
            by);
    }
    /* From the end, so that the earlier spans stay true. */
    for (int i = 2; i >= 0; i--) {
        flwk_span span = parts[i].value->span;
        if (by[i] != 0) {
            text =
                FLWK_FORMAT(q, "%.*s%s%s", (int)span.start, text,
                            flwk_shifted_text(q, flwk_span_text(q, span), by[i]), text + span.end);
        }
    }
    return text;
}

void flwk_edit_nudge(flwk_query *q) {
    const flwk_site *block = flwk_word_statement(q, 0);
    const flwk_draft *draft = movable_draft(q, block);
    if (!draft) {
        flwk_refuse(q, "'%s' has no place of its own", block->id);
    }
    const double by[] = {flwk_word_number(q, 1), flwk_word_number(q, 2), flwk_word_number(q, 3)};
    flwk_property_id id = moving_property(draft);
    const flwk_statement *written = block->declaration->properties[id];
    if (by[0] != 0 || by[1] != 0 || by[2] != 0) {
        const char *text = written ? flwk_span_text(q, written->value->span) : "vec3(0)";
        flwk_set_property(q, block, flwk_properties[id].name, nudged_text(q, text, by));
    }
}
