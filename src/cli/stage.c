#include "cli/stage.h"

#include "cli/messages.h"
#include "effect/effect.h"

#include <stdlib.h>

static const flwk_allocator heap = {0};

static bool load_effect(flwk_stage *stage, const flwk_variation *variation) {
    flwk_effect_desc desc = flwk_inputs_desc(&stage->inputs);
    desc.tunable = variation->previewed;
    desc.previous = variation->previous;
    return flwk_compiled(stage->path, flwk_effect_load(&desc, &stage->effect));
}

static bool spawn_instances(flwk_stage *stage, const flwk_variation *variation, int count) {
    flwk_world_desc world_desc = flwk_world_defaults();
    stage->instances = calloc((size_t)count, sizeof *stage->instances);
    flwk_result result =
        stage->instances ? flwk_world_create(&world_desc, &stage->world) : FLWK_ERROR_MEMORY;
    if (!flwk_succeeded(stage->path, result, NULL)) {
        return false;
    }
    flwk_spawn_desc desc = flwk_spawn_defaults(stage->effect);
    desc.prewarm = variation->prewarm;
    for (int i = 0; i < count && result == FLWK_OK; i++) {
        desc.seed = variation->seed + (uint64_t)i;
        result = flwk_world_spawn(stage->world, &desc, &stage->instances[i]);
    }
    stage->instance_count = count;
    return flwk_stage_world_ok(stage, result);
}

static bool apply_setting(flwk_stage *stage, const char *setting) {
    int param = 0;
    double value[4] = {0};
    flwk_result result = flwk_effect_read_setting(stage->effect, setting, flwk_print_diagnostic,
                                                  NULL, &param, value);
    if (!flwk_compiled(setting, result)) {
        return false;
    }
    for (int i = 0; i < stage->instance_count && result == FLWK_OK; i++) {
        result = flwk_instance_set_param(stage->world, stage->instances[i], param, value);
    }
    return flwk_stage_world_ok(stage, result);
}

bool flwk_stage_open(flwk_stage *stage, const char *path, const flwk_variation *variation,
                     int instance_count) {
    *stage = (flwk_stage){.path = path, .inputs.effect = path};
    if (!load_effect(stage, variation) || !spawn_instances(stage, variation, instance_count)) {
        return false;
    }
    bool all_applied = true;
    for (int i = 0; i < variation->settings.count; i++) {
        all_applied = apply_setting(stage, variation->settings.items[i]) && all_applied;
    }
    stage->settings_fit = all_applied;
    return all_applied || variation->previewed;
}

void flwk_stage_close(flwk_stage *stage) {
    flwk_canvas_destroy(stage->canvas);
    flwk_context_destroy(stage->context);
    flwk_world_destroy(stage->world);
    flwk_effect_destroy(stage->effect);
    free(stage->instances);
    flwk_inputs_free(&stage->inputs);
    flwk_free(&heap, stage->markers.items);
}

bool flwk_stage_add_canvas(flwk_stage *stage, flwk_size size) {
    flwk_failure failure = {0};
    stage->size = size;
    stage->context = flwk_context_create(FLWK_GLSL_330, &failure);
    if (stage->context) {
        flwk_canvas_desc desc = {flwk_context_finder(stage->context), size.width, size.height,
                                 flwk_effect_describe(stage->effect).color_space,
                                 stage->antialiasing};
        stage->canvas = flwk_canvas_open(&desc, &failure);
    }
    if (!stage->canvas) {
        return flwk_complain("%s", failure.message);
    }
    return flwk_stage_gl_ok(stage,
                            flwk_gl_prepare(flwk_canvas_renderer(stage->canvas), stage->effect));
}

bool flwk_stage_world_ok(const flwk_stage *stage, flwk_result result) {
    return flwk_succeeded(stage->path, result, flwk_world_error(stage->world));
}

bool flwk_stage_gl_ok(const flwk_stage *stage, flwk_result result) {
    return flwk_succeeded(stage->path, result, flwk_gl_error(flwk_canvas_renderer(stage->canvas)));
}

bool flwk_stage_seek(flwk_stage *stage, double time) {
    flwk_result result = FLWK_OK;
    for (int i = 0; i < stage->instance_count && result == FLWK_OK; i++) {
        result = flwk_instance_seek(stage->world, stage->instances[i], time);
    }
    return flwk_stage_world_ok(stage, result);
}

bool flwk_stage_check_finished(flwk_stage *stage, bool *finished) {
    flwk_result result = FLWK_OK;
    flwk_instance_status status = {.finished = true};
    for (int i = 0; i < stage->instance_count && status.finished && result == FLWK_OK; i++) {
        result = flwk_instance_get_status(stage->world, stage->instances[i], &status);
    }
    *finished = status.finished;
    return flwk_stage_world_ok(stage, result);
}

bool flwk_stage_count_live(flwk_stage *stage, int block, size_t *live) {
    flwk_result result = FLWK_OK;
    *live = 0;
    for (int i = 0; i < stage->instance_count && result == FLWK_OK; i++) {
        size_t own = 0;
        result = flwk_instance_particles(stage->world, stage->instances[i], block, NULL, 0, &own);
        *live += own;
    }
    return flwk_stage_world_ok(stage, result);
}

bool flwk_stage_has_markers(const flwk_stage *stage) {
    return stage->effect->timelines.items[0]->has_markers;
}

/* Time scales and plays move markers, so they are found by playing. */
static bool find_markers(flwk_stage *stage) {
    double end = isfinite(stage->length) ? stage->length : FLWK_MARKER_HORIZON;
    if (!flwk_stage_seek(stage, 0) ||
        !flwk_stage_world_ok(stage, flwk_world_advance(stage->world, end))) {
        return false;
    }
    size_t count = 0;
    const flwk_event *events = flwk_world_events(stage->world, &count);
    if (!FLWK_RESERVE(&heap, stage->markers, count)) {
        return flwk_succeeded(stage->path, FLWK_ERROR_MEMORY, NULL);
    }
    bool loops = flwk_effect_describe(stage->effect).loops;
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == FLWK_EVENT_MARKER && (!loops || events[i].time < end)) {
            stage->markers.items[stage->markers.count++] = events[i];
        }
    }
    return true;
}

bool flwk_stage_survey(flwk_stage *stage) {
    flwk_result result = flwk_instance_length(stage->world, stage->instances[0], &stage->length);
    return flwk_stage_world_ok(stage, result) &&
           (!flwk_stage_has_markers(stage) || find_markers(stage));
}

bool flwk_stage_set_post(flwk_stage *stage, flwk_canvas *canvas) {
    flwk_post post = flwk_post_defaults();
    flwk_result result = flwk_instance_post(stage->world, stage->instances[0], &post);
    flwk_canvas_set_post(canvas, &post);
    return flwk_stage_world_ok(stage, result);
}

bool flwk_stage_draw_list(flwk_stage *stage, flwk_draw_list **list) {
    flwk_camera camera;
    flwk_result result = flwk_instance_camera(stage->world, stage->instances[0], stage->size.width,
                                              stage->size.height, &camera);
    if (result == FLWK_OK) {
        result = flwk_world_draw_list(stage->world, &camera, list);
    }
    return flwk_stage_world_ok(stage, result);
}
