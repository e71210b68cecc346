/* Sub-emitters: emitters whose particles come from a `parent`'s, and may read its values. */
#include "effect/blocks.h"
#include "effect/expressions.h"
#include "effect/modules.h"

#include <string.h>

enum { MAX_GENERATIONS = 16 };

static flwk_draft *find_parent(flwk_compiler *c, flwk_draft *draft, const flwk_expr *written) {
    flwk_module *module = draft->play->module;
    if (written->kind != FLWK_EXPR_NAME) {
        if (written->kind != FLWK_EXPR_ERROR) {
            flwk_reject(c, NULL, written->span, NULL,
                        "'parent' takes the name of an emitter in this file");
        }
        return NULL;
    }
    const flwk_declaration *found =
        flwk_find_own(c, &module->file, FLWK_BLOCKS, written->name.text);
    if (!found || found->kind != FLWK_DECLARES_EMITTER) {
        flwk_near_miss miss = {.typed = written->name.text};
        if (!found) {
            flwk_offer_names(c, module, FLWK_BLOCKS, &miss);
        }
        flwk_reject(c, NULL, written->span, miss.best,
                    "'%s' has no emitter '%s' to be the parent of '%s'", module->source.path,
                    miss.typed, draft->declaration->statement->name.text);
        return NULL;
    }
    return flwk_find_draft(c, draft->play, found);
}

/* What came from a base with no such limit is dropped, since an heir has no way to unset it. */
static void forbid(flwk_compiler *c, const flwk_draft *draft, flwk_property_id id,
                   const char *why) {
    const flwk_statement *written = draft->declaration->properties[id];
    if (flwk_author_of(draft->declaration, id) != draft->declaration) {
        draft->declaration->properties[id] = NULL;
    } else if (written) {
        flwk_reject(c, NULL, written->name.span, NULL, "'%s' cannot be set here: %s",
                    written->name.text, why);
    }
}

static void check_trigger(flwk_compiler *c, const flwk_draft *draft, flwk_trigger trigger) {
    const flwk_statement *const *written = draft->declaration->properties;
    forbid(c, draft, FLWK_PROPERTY_SPACE, "a sub-emitter shares its parent's space");
    forbid(c, draft, FLWK_PROPERTY_FACING, "a sub-emitter shares its parent's space");
    forbid(c, draft, FLWK_PROPERTY_PER_METRE, "a sub-emitter emits by time, so use 'rate'");
    if (trigger == FLWK_ON_BIRTH) {
        return;
    }
    static const flwk_property_id timed[] = {FLWK_PROPERTY_START, FLWK_PROPERTY_DURATION,
                                             FLWK_PROPERTY_RATE, FLWK_PROPERTY_BURST_EVERY};
    for (size_t i = 0; i < FLWK_COUNT(timed); i++) {
        forbid(c, draft, timed[i],
               "a death or a collision gives one 'burst', whose particles can be parents in turn");
    }
    flwk_span span = written[FLWK_PROPERTY_ON]->value->span;
    if (!written[FLWK_PROPERTY_BURST] && !written[FLWK_PROPERTY_RATE]) {
        flwk_reject(c, NULL, span, NULL, "this needs a 'burst': how many particles come of each %s",
                    trigger == FLWK_ON_DEATH ? "death" : "collision");
    } else if (trigger == FLWK_ON_COLLISION &&
               !draft->parent->declaration->properties[FLWK_PROPERTY_COLLIDE]) {
        flwk_reject(c, NULL, span, NULL, "'%s' never collides: give it a 'collide'",
                    draft->parent->declaration->statement->name.text);
    }
}

void flwk_link_parent(flwk_compiler *c, flwk_draft *draft) {
    const flwk_statement *written = draft->declaration->properties[FLWK_PROPERTY_PARENT];
    if (!written) {
        forbid(c, draft, FLWK_PROPERTY_ON, "it needs a 'parent'");
        return;
    }
    flwk_draft *parent = find_parent(c, draft, written->value);
    for (const flwk_draft *elder = parent; elder; elder = elder->parent) {
        if (elder == draft) {
            flwk_reject(c, NULL, written->value->span, NULL, "'%s' descends from itself",
                        draft->declaration->statement->name.text);
            return;
        }
    }
    draft->parent = parent;
}

void flwk_begin_descent(flwk_compiler *c, flwk_draft *draft) {
    int generations = 1;
    for (const flwk_draft *elder = draft->parent; elder->parent; elder = elder->parent) {
        if (++generations > MAX_GENERATIONS) {
            flwk_halt(c, NULL, flwk_span_of(draft, FLWK_PROPERTY_PARENT),
                      "sub-emitters nest past the limit of 16 levels");
        }
    }
    flwk_compile_block(c, draft->parent);
    flwk_block *block = draft->block, *parent = draft->parent->block;
    flwk_trigger trigger =
        (flwk_trigger)flwk_property_word(c, draft->declaration, FLWK_PROPERTY_ON);
    check_trigger(c, draft, trigger);
    bool delayed = draft->declaration->properties[FLWK_PROPERTY_START] != NULL;
    flwk_ticks window = draft->declaration->properties[FLWK_PROPERTY_DURATION]
                            ? flwk_to_ticks(draft->duration)
                            : FLWK_NEVER;
    block->emitter.descent = (flwk_descent){.parent = parent,
                                            .trigger = trigger,
                                            .delay = delayed ? block->start : 0,
                                            .window = window};
    FLWK_PUSH(c->arena, parent->emitter.children, block);
    /* It follows its parent whenever that lives, and its `time` is the file's. */
    block->start = block->end = 0;
    draft->start = 0;
    draft->duration = fmax(flwk_to_seconds(flwk_earlier(window, parent->emitter.life_bound)), 1e-6);
}

/* ---- The parent's values, at a child's birth ---- */

typedef struct heritage {
    flwk_substitution substitution;
    flwk_compiler *c;
    flwk_draft *child;
} heritage;

/* What the parent stored is read from its record, and its frame becomes the child's birth. */
static flwk_node *at_birth_of_child(flwk_substitution *s, flwk_node *node) {
    const heritage *h = (const heritage *)s;
    flwk_compiler *c = h->c;
    bool of_birth = node->rate == FLWK_RATE_BIRTH || node->rate == FLWK_RATE_BIRTH_CLOCK;
    if (node->op == FLWK_OP_INPUT ? node->rate > FLWK_RATE_FRAME
                                  : of_birth && node->op != FLWK_OP_CONSTRUCT) {
        flwk_node *stored =
            flwk_stored_input(s->graph, node->type, FLWK_RATE_BIRTH, node->name, node->range);
        FLWK_PUSH(c->arena, h->child->parent->bequests, node);
        FLWK_PUSH(c->arena, h->child->inherited, (flwk_state){.stored = stored, .initial = node});
        return stored;
    }
    if (node->op != FLWK_OP_INPUT) {
        return NULL;
    }
    if (flwk_is_of_camera(node->input)) {
        flwk_reject(
            c, NULL, flwk_span_of(h->child, FLWK_PROPERTY_PARENT), NULL,
            "births cannot read the camera, but what '%s' takes from its parent depends on it",
            h->child->declaration->statement->name.text);
        return flwk_broadcast(s->graph, flwk_number(s->graph, 1), node->type);
    }
    bool is_ticks = node->input == FLWK_INPUT_TICKS_HIGH || node->input == FLWK_INPUT_TICKS_LOW;
    return flwk_input_like(s->graph, node, is_ticks ? FLWK_RATE_BIRTH : FLWK_RATE_BIRTH_CLOCK,
                           false);
}

flwk_node *flwk_inherit(flwk_compiler *c, flwk_draft *child, flwk_node *of_parent) {
    if (!child->heritage) {
        heritage h = {{.graph = &c->graph, .replace = at_birth_of_child}, c, child};
        child->heritage = flwk_arena_copy(c->arena, &h, sizeof h);
    }
    if (!of_parent) {
        return NULL;
    }
    flwk_node *value = flwk_substitute(child->heritage, of_parent);
    FLWK_PUSH(c->arena, child->heirlooms, (flwk_state){.stored = value, .initial = of_parent});
    return value;
}

static flwk_node *parent_value(flwk_compiler *c, flwk_cursor *at, flwk_draft *parent,
                               flwk_name name) {
    static const flwk_property_id properties[] = {FLWK_PROPERTY_SIZE, FLWK_PROPERTY_ROTATION,
                                                  FLWK_PROPERTY_COLOR, FLWK_PROPERTY_ALPHA};
    static const char *const others[] = {"position", "velocity", "direction", "speed", "age",
                                         "progress", "life",     "index",     "origin"};
    flwk_scope *scope = flwk_block_scope(c, parent, FLWK_PHASE_FRAME);
    flwk_declaration *let = flwk_find_let(c, scope, name.text, NULL);
    if (let) {
        flwk_value value = flwk_read_let(c, flwk_scope_as(c, scope, let->owner), let, name.span);
        return flwk_fit_argument(c, at, name.span, name.text,
                                 value.kind > FLWK_VALUE_NODE ? "float" : NULL, &value)
                   ? value.node
                   : NULL;
    }
    flwk_near_miss miss = {.typed = name.text};
    for (size_t i = 0; i < FLWK_COUNT(properties); i++) {
        if (!strcmp(name.text, flwk_properties[properties[i]].name)) {
            return flwk_property_node(c, scope, properties[i]);
        }
        flwk_near_miss_offer(&miss, flwk_properties[properties[i]].name);
    }
    for (size_t i = 0; i < FLWK_COUNT(others); i++) {
        if (!strcmp(name.text, others[i])) {
            return !strcmp(name.text, "velocity")
                       ? parent->motion
                       : flwk_read_builtin(c, &(flwk_cursor){.scope = scope},
                                           flwk_find_builtin_value(name.text), name.span);
        }
        flwk_near_miss_offer(&miss, others[i]);
    }
    flwk_reject(c, at, name.span, miss.best,
                "the parent has no value '%s': name one there with 'let'", name.text);
    return NULL;
}

bool flwk_names_parent(flwk_compiler *c, flwk_scope *scope, flwk_name name) {
    const flwk_draft *draft = scope->context->draft;
    const flwk_declaration *block = draft ? draft->declaration : scope->declaration;
    const flwk_statement *written =
        block->properties ? block->properties[FLWK_PROPERTY_PARENT] : NULL;
    bool by_word =
        !strcmp(name.text, "parent") &&
        (written || !flwk_find_own(c, &scope->declaration->module->file, FLWK_BLOCKS, name.text));
    bool by_name = written && written->value->kind == FLWK_EXPR_NAME &&
                   !strcmp(name.text, written->value->name.text);
    return (by_word || by_name) && !flwk_is_value(c, scope, name);
}

flwk_node *flwk_read_parent(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_name name) {
    const flwk_context *context = at->scope->context;
    flwk_draft *draft = context->draft;
    if (context->phase == FLWK_PHASE_CHECK) {
        return NULL;
    }
    if (!flwk_is_emitter(draft) || !draft->declaration->properties[FLWK_PROPERTY_PARENT]) {
        flwk_reject(c, at, span, NULL, "only an emitter that sets 'parent' has one to read");
        return NULL;
    }
    if (context->phase < FLWK_PHASE_BIRTH) {
        flwk_reject(c, at, span, NULL,
                    "a parent belongs to one particle, but '%s' is worked out %s", c->property,
                    flwk_phase_when(context->phase));
        return NULL;
    }
    return draft->parent ? flwk_inherit(c, draft, parent_value(c, at, draft->parent, name)) : NULL;
}
