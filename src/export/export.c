/* Exports a shader, from first to last. */
#include "export/page.h"

typedef struct job {
    const flwk_effect_desc *effect;
    const flwk_export_desc *desc;
    flwk_subjects *subjects;
} job;

static const struct {
    const char *name;
    const flwk_engine *in_space, *on_canvas;
} targets[FLWK_EXPORT_TARGET_COUNT] = {
    {"glsl", &flwk_glsl, &flwk_glsl},
    {"shadertoy", &flwk_shadertoy, &flwk_shadertoy},
    {"godot3", &flwk_godot3_spatial, &flwk_godot3_canvas},
    {"godot4", &flwk_godot4_spatial, &flwk_godot4_canvas},
    {"unity", &flwk_unity, &flwk_unity},
    {"unity-urp", &flwk_unity_urp, &flwk_unity_urp},
};

const char *flwk_export_target_name(flwk_export_target target) {
    return (unsigned)target < FLWK_EXPORT_TARGET_COUNT ? targets[target].name : NULL;
}

flwk_export_desc flwk_export_defaults(void) {
    return (flwk_export_desc){0};
}

static void check_textures(flwk_exporter *x) {
    flwk_symbols textures = flwk_used_symbols(x, FLWK_SYMBOL_TEXTURE);
    int limit = x->engine->texture_limit;
    if (textures.count > (size_t)limit) {
        flwk_reject(&x->compiler, NULL, textures.items[limit]->span, NULL,
                    "this reads a texture too many: %s takes %d", x->engine->name, limit);
    }
}

static void export_shader(flwk_compiler *c, const void *user) {
    const job *j = user;
    flwk_exporter *x = flwk_exporter_of(c);
    flwk_compile_effect(c, j->effect);
    if (c->diagnostics.errors.count > 0 || !flwk_find_subject(c, j->desc->name, &x->subject)) {
        return;
    }
    x->is_layer = x->subject.draft && x->subject.draft->block->kind == FLWK_BLOCK_LAYER;
    x->engine = x->is_layer || j->desc->for_2d ? targets[j->desc->target].on_canvas
                                               : targets[j->desc->target].in_space;
    x->file_stem = j->desc->file_stem ? j->desc->file_stem : j->desc->name;
    flwk_evaluate_subject(x);
    flwk_find_used(x);
    check_textures(x);
    if (c->diagnostics.errors.count > 0) {
        return;
    }
    x->engine->wire(x);
    flwk_name_globals(x);
    /* Functions are named as they are met, and no variable may hide one. So the first text only
     * serves to meet them all. */
    x->engine->write(x);
    x->engine->write(x);
    flwk_symbols textures = flwk_used_symbols(x, FLWK_SYMBOL_TEXTURE);
    for (size_t i = 0; i < textures.count; i++) {
        flwk_add_picture(x, textures.items[i]);
    }
    x->result.pictures = x->pictures.items;
    x->result.picture_count = (int)x->pictures.count;
}

flwk_result flwk_export_shader(const flwk_effect_desc *effect, const flwk_export_desc *desc,
                               flwk_export_fn *receive, void *user) {
    if (!desc->name || !flwk_export_target_name(desc->target)) {
        return FLWK_ERROR_ARGUMENT;
    }
    flwk_arena arena = {0};
    flwk_exporter x = {.compiler = {.arena = &arena}, .arena = &arena};
    x.graph = &x.compiler.graph;
    flwk_result result =
        flwk_run_compiler_on(&x.compiler, effect, export_shader, &(job){effect, desc, NULL});
    if (result == FLWK_OK) {
        receive(&x.result, user);
    }
    flwk_arena_free(&arena);
    return result;
}

static void list_names(flwk_compiler *c, const void *user) {
    const job *j = user;
    flwk_compile_effect(c, j->effect);
    if (c->diagnostics.errors.count == 0) {
        *j->subjects = flwk_list_subjects(c);
    }
}

flwk_result flwk_export_names(const flwk_effect_desc *effect, flwk_export_name_fn *receive,
                              void *user) {
    flwk_arena arena = {0};
    flwk_compiler c = {.arena = &arena};
    flwk_subjects subjects = {0};
    flwk_result result =
        flwk_run_compiler_on(&c, effect, list_names, &(job){effect, NULL, &subjects});
    for (size_t i = 0; result == FLWK_OK && i < subjects.count; i++) {
        receive(subjects.items[i].name, subjects.items[i].declaration->statement->keyword.text,
                user);
    }
    flwk_arena_free(&arena);
    return result;
}
