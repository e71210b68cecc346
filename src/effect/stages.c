/* Splits a block's finished graph by rate: what the frame and the births hand to the shaders, and
 * the programs that compute it. */
#include "effect/blocks.h"

static void append(flwk_compiler *c, flwk_nodes *to, const flwk_nodes *nodes) {
    for (size_t i = 0; i < nodes->count; i++) {
        FLWK_PUSH(c->arena, *to, nodes->items[i]);
    }
}

flwk_program flwk_make_program(flwk_compiler *c, flwk_precision precision, const flwk_nodes *inputs,
                               const flwk_nodes *outputs) {
    flwk_program program = flwk_program_compile(&c->graph, precision, inputs, outputs);
    program.register_count += 3; /* records are loaded four components at a time */
    size_t bytes = flwk_program_bytes(&program);
    c->effect->register_bytes =
        bytes > c->effect->register_bytes ? bytes : c->effect->register_bytes;
    return program;
}

flwk_clock_stage flwk_make_clock_stage(flwk_compiler *c, const flwk_nodes *outputs) {
    flwk_clock_stage stage = {0};
    flwk_nodes nodes = flwk_find_all(&c->graph, outputs);
    for (size_t i = 0; i < nodes.count; i++) {
        if (nodes.items[i]->op == FLWK_OP_INPUT) {
            FLWK_PUSH(c->arena, stage.inputs, nodes.items[i]);
        }
    }
    stage.program = flwk_make_program(c, FLWK_DOUBLES, &stage.inputs, outputs);
    return stage;
}

bool flwk_stage_reads(const flwk_clock_stage *stage, flwk_input_id first, flwk_input_id last) {
    bool found = false;
    for (size_t i = 0; i < stage->inputs.count; i++) {
        found |= stage->inputs.items[i]->input >= first && stage->inputs.items[i]->input <= last;
    }
    return found;
}

bool flwk_reads_other_clocks(const flwk_clock_stage *stage, const flwk_timeline *timeline) {
    bool found = flwk_stage_reads(stage, FLWK_INPUT_REAL_TIME, FLWK_INPUT_PLAY_TIME);
    for (size_t i = 0; i < stage->inputs.count; i++) {
        const flwk_node *node = stage->inputs.items[i];
        found |= node->input == FLWK_INPUT_TIME && node->number != timeline->depth;
    }
    return found;
}

void flwk_note_use_of_transform(flwk_compiler *c, const flwk_clock_stage *stage) {
    c->effect->follows_transform |= flwk_stage_reads(stage, FLWK_INPUT_LOCAL_X, FLWK_INPUT_WORLD_Z);
}

/* The values of a frame, or of a birth, ordered so that few straddle two texels. */
static flwk_nodes pack(flwk_compiler *c, const flwk_nodes *values, bool of_frame) {
    flwk_nodes by_size[5] = {0}, packed = {0};
    size_t taken[5] = {0}, left = 0;
    for (size_t i = 0; i < values->count; i++) {
        flwk_node *node = values->items[i];
        if ((node->rate == FLWK_RATE_FRAME) == of_frame) {
            flwk_nodes *group = &by_size[flwk_type_size(node->type)];
            FLWK_PUSH(c->arena, *group, node);
            left++;
        }
    }
    for (int used = 0; left > 0; left--) {
        int size = 4 - used % 4;
        while (taken[size] == by_size[size].count) {
            size = size > 1 ? size - 1 : 4;
        }
        FLWK_PUSH(c->arena, packed, by_size[size].items[taken[size]++]);
        used += size;
    }
    return packed;
}

static void gather_textures(flwk_compiler *c, const flwk_draft *draft, const flwk_nodes *roots) {
    bool *seen = FLWK_NEW_ARRAY(c->arena, bool, c->effect->textures.count);
    int count = 0;
    flwk_nodes nodes = flwk_find_textured(&c->graph, roots);
    for (size_t i = 0; i < nodes.count; i++) {
        const flwk_node *node = nodes.items[i];
        if (node->texture && node->rate >= FLWK_RATE_PARTICLE && !seen[node->texture->index]) {
            seen[node->texture->index] = true;
            count++;
            draft->block->scene_reads |= node->texture->scene ? 1u << node->texture->scene : 0;
            if (node->texture->backdrop) {
                FLWK_PUSH(c->arena, draft->block->backdrops, node->texture);
            }
        }
    }
    draft->block->texture_count = count;
    if (count > FLWK_MAX_SHADER_TEXTURES) {
        flwk_reject(c, NULL, draft->declaration->statement->name.span, NULL,
                    "'%s' reads %d textures, past the limit of %d for one block",
                    draft->block->shader.name, count, FLWK_MAX_SHADER_TEXTURES);
    }
}

/* ---- Records ---- */

/* The count of the nodes, where it is not among them. */
static size_t place_in(const flwk_nodes *nodes, const flwk_node *node) {
    size_t i = 0;
    while (i < nodes->count && nodes->items[i] != node) {
        i++;
    }
    return i;
}

static bool holds(const flwk_nodes *nodes, const flwk_node *node) {
    return place_in(nodes, node) < nodes->count;
}

static int offset_in(const flwk_nodes *record, const flwk_node *node) {
    return flwk_nodes_size(&(flwk_nodes){record->items, place_in(record, node), 0});
}

/* What a step gives, beyond what it leaves alone. */
static flwk_nodes step_results(flwk_compiler *c, const flwk_draft *draft) {
    flwk_nodes results = {0};
    for (size_t i = 0; draft->is_stepped && i < draft->states.count; i++) {
        FLWK_PUSH(c->arena, results, draft->states.items[i].next);
    }
    if (draft->fatal) {
        FLWK_PUSH(c->arena, results, draft->fatal);
    }
    return results;
}

/* States come first, then what else a step reads, so that stepping touches few texels. */
static flwk_nodes lay_out_record(flwk_compiler *c, const flwk_draft *draft,
                                 const flwk_nodes *handover, int *step_floats) {
    flwk_nodes record = {0}, rest = {0}, results = step_results(c, draft);
    for (size_t i = 0; i < draft->states.count; i++) {
        FLWK_PUSH(c->arena, record, draft->states.items[i].stored);
    }
    flwk_nodes of_step = flwk_find_handover(&c->graph, &results, FLWK_RATE_BIRTH);
    for (size_t i = 0; i < of_step.count; i++) {
        if (of_step.items[i]->rate != FLWK_RATE_FRAME && !holds(&record, of_step.items[i])) {
            FLWK_PUSH(c->arena, record, of_step.items[i]);
        }
    }
    *step_floats = flwk_nodes_size(&record);
    for (size_t i = 0; i < handover->count; i++) {
        if (!holds(&record, handover->items[i])) {
            FLWK_PUSH(c->arena, rest, handover->items[i]);
        }
    }
    rest = pack(c, &rest, false);
    append(c, &record, &rest);
    return record;
}

/* The record at birth, or after a step. */
static flwk_nodes with_states(flwk_compiler *c, const flwk_draft *draft, bool at_birth) {
    flwk_nodes record = {0};
    append(c, &record, &draft->block->shader.birth_values);
    for (size_t i = 0; i < draft->states.count; i++) {
        record.items[i] = at_birth ? draft->states.items[i].initial : draft->states.items[i].next;
    }
    return record;
}

static void make_birth_programs(flwk_compiler *c, flwk_draft *draft) {
    flwk_graph *graph = &c->graph;
    flwk_emitter *emitter = &draft->block->emitter;
    flwk_nodes born = with_states(c, draft, true), given = {0};
    FLWK_PUSH(c->arena, born, draft->births[FLWK_PROPERTY_LIFE]);
    flwk_nodes of_clock = flwk_find_handover(graph, &born, FLWK_RATE_BIRTH_CLOCK);
    for (flwk_input_id input = FLWK_INPUT_KEY_LOW; input <= FLWK_INPUT_TICKS_LOW; input++) {
        FLWK_PUSH(c->arena, given, flwk_input_node(graph, input, FLWK_RATE_BIRTH, FLWK_24_BITS));
    }
    append(c, &given, &of_clock);
    for (size_t i = 0; i < draft->inherited.count; i++) {
        const flwk_state *value = &draft->inherited.items[i];
        int offset = offset_in(&draft->parent->block->shader.birth_values, value->initial);
        FLWK_PUSH(c->arena, given, value->stored);
        for (int j = 0; j < flwk_type_size(value->stored->type); j++) {
            FLWK_PUSH(c->arena, emitter->descent.inherited, offset + j);
        }
    }
    emitter->birth_clock = flwk_make_clock_stage(c, &of_clock);
    emitter->birth = flwk_make_program(c, FLWK_FLOATS, &given, &born);
    flwk_note_use_of_transform(c, &emitter->emission);
    flwk_note_use_of_transform(c, &emitter->birth_clock);
}

static void make_stepping(flwk_compiler *c, flwk_draft *draft, int step_floats) {
    const flwk_nodes *record = &draft->block->shader.birth_values;
    flwk_nodes results = step_results(c, draft), given = {0},
               outputs = with_states(c, draft, false);
    flwk_nodes handover = flwk_find_handover(&c->graph, &results, FLWK_RATE_BIRTH),
               of_clock = pack(c, &handover, true);
    append(c, &given, &of_clock);
    append(c, &given, record);
    if (draft->fatal) {
        FLWK_PUSH(c->arena, outputs, draft->fatal);
    }
    int changed =
        4 * flwk_texels_for(flwk_nodes_size(&(flwk_nodes){record->items, draft->states.count, 0}));
    flwk_stepping *stepping = FLWK_NEW(c->arena, flwk_stepping);
    *stepping = (flwk_stepping){.clock = flwk_make_clock_stage(c, &of_clock),
                                .program = flwk_make_program(c, FLWK_FLOATS, &given, &outputs),
                                .read_texels = flwk_texels_for(step_floats),
                                .written_floats = changed < draft->block->record_floats
                                                      ? changed
                                                      : draft->block->record_floats,
                                .hit_at = offset_in(record, draft->since_hit),
                                .kills = draft->fatal != NULL};
    draft->block->emitter.stepping = stepping;
    flwk_note_use_of_transform(c, &stepping->clock);
}

static void make_frame_programs(flwk_compiler *c, flwk_draft *draft) {
    const flwk_shader_graph *shader = &draft->block->shader;
    flwk_emitter *emitter = &draft->block->emitter;
    flwk_nodes stored = {0};
    append(c, &stored, &shader->frame_values);
    append(c, &stored, &shader->birth_values);
    emitter->state = flwk_make_program(c, FLWK_FLOATS, &stored,
                                       &FLWK_NODES(draft->clock_age, draft->shown_position));
    if (emitter->depth_sorted) {
        emitter->depth = flwk_make_program(c, FLWK_FLOATS, &stored, &FLWK_NODES(draft->depth));
    }
    if (shader->joins_items) {
        emitter->path = flwk_make_program(c, FLWK_FLOATS, &stored, &FLWK_NODES(draft->position));
    }
}

void flwk_make_stages(flwk_compiler *c, flwk_draft *draft) {
    if (draft->staged) {
        return;
    }
    draft->staged = true;
    if (draft->parent) {
        flwk_make_stages(c, draft->parent);
    }
    if (c->graph.too_large) {
        flwk_halt_as_too_large(c, NULL, draft->declaration->statement->name.span);
    }
    flwk_block *block = draft->block;
    flwk_shader_graph *shader = &block->shader;
    flwk_nodes roots = {0}, row = {0};
    append(c, &roots,
           &FLWK_NODES(shader->clip_position, shader->color, shader->alpha, shader->hidden));
    gather_textures(c, draft, &roots);
    if (block->kind == FLWK_BLOCK_EMITTER) {
        draft->shown_position = block->emitter.in_world
                                    ? draft->position
                                    : flwk_to_main_space(c, draft->play, draft->position, 1);
        append(c, &roots, &draft->bequests);
        append(c, &roots,
               &FLWK_NODES(draft->clock_age, draft->shown_position,
                           block->emitter.depth_sorted ? draft->depth
                           : shader->joins_items       ? draft->position
                                                       : draft->clock_age));
    }
    flwk_nodes handover = flwk_find_handover(&c->graph, &roots, FLWK_RATE_BIRTH);
    shader->frame_values = pack(c, &handover, true);
    int step_floats = 0;
    shader->birth_values = lay_out_record(c, draft, &handover, &step_floats);
    shader->vertex_count = block->mesh->vertex_count;
    shader->repeats = block->mesh->repeats;
    block->row_floats = flwk_nodes_size(&shader->frame_values);
    block->record_floats = flwk_nodes_size(&shader->birth_values);

    for (size_t i = 0; i < shader->frame_values.count; i++) {
        if (!flwk_is_of_view(shader->frame_values.items[i])) {
            FLWK_PUSH(c->arena, row, shader->frame_values.items[i]);
        }
    }
    FLWK_PUSH(c->arena, row, draft->whole_depth);
    block->frame = flwk_make_clock_stage(c, &row);
    if (block->kind == FLWK_BLOCK_EMITTER) {
        make_birth_programs(c, draft);
        make_frame_programs(c, draft);
    }
    if (draft->is_stepped) {
        make_stepping(c, draft, step_floats);
    }
    flwk_compile_bounds(c, draft);
}
