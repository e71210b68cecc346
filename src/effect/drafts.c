/* A block as it is being compiled: its scopes, and its properties' values. */
#include "effect/blocks.h"
#include "effect/expressions.h"

void flwk_begin_block(flwk_compiler *c, flwk_draft *draft) {
    const flwk_declaration *declaration = draft->declaration;
    flwk_block *block = draft->block = FLWK_NEW(c->arena, flwk_block);
    *block = (flwk_block){.effect = c->effect,
                          .timeline = draft->play->timeline,
                          .index = (int)c->effect->blocks.count,
                          .kind = (flwk_block_kind)(declaration->kind - FLWK_DECLARES_LAYER),
                          .start = flwk_to_ticks(draft->start),
                          .end = draft->end,
                          .copies = draft->copies,
                          .order = (float)draft->order,
                          .shader.name =
                              flwk_name_within(c, draft->play, declaration->statement->name.text)};
    if (flwk_is_emitter(draft)) {
        block->emitter.stream = draft->play->timeline->stream_count++;
    }
    FLWK_PUSH(c->arena, c->effect->blocks, block);
}

flwk_scope *flwk_draft_scope(flwk_compiler *c, flwk_draft *draft, flwk_phase phase,
                             flwk_rate clock_rate) {
    flwk_context context = {.phase = phase,
                            .clock_rate = clock_rate,
                            .play = draft->play,
                            .draft = draft,
                            .of_descendant = draft->parent != NULL,
                            .in_world = draft->block && draft->block->emitter.in_world};
    flwk_scope *scope = flwk_new_scope(c, draft->declaration, flwk_copy_context(c, &context));
    flwk_apply_overrides(c, scope);
    return scope;
}

flwk_scope *flwk_block_scope(flwk_compiler *c, flwk_draft *draft, flwk_phase phase) {
    if (!draft->scopes[phase]) {
        draft->scopes[phase] = flwk_draft_scope(
            c, draft, phase, phase == FLWK_PHASE_BIRTH ? FLWK_RATE_BIRTH_CLOCK : FLWK_RATE_FRAME);
    }
    return draft->scopes[phase];
}

flwk_node *flwk_block_value(flwk_compiler *c, flwk_draft *draft, flwk_property_id id) {
    return flwk_property_node(c, flwk_block_scope(c, draft, flwk_properties[id].phase), id);
}

flwk_span flwk_span_of(const flwk_draft *draft, flwk_property_id id) {
    const flwk_statement *statement = draft->declaration->properties[id];
    return statement ? statement->value->span : draft->declaration->statement->name.span;
}
