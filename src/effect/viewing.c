/* Compiles how a file is seen in previews and bakes. */
#include "effect/blocks.h"
#include "effect/expressions.h"
#include "effect/modules.h"

/* The camera's properties, in the order of their table. */
enum { EYE, TARGET, UP, FOV, HEIGHT };

static void check_camera_constant(flwk_compiler *c, const flwk_statement *statement,
                                  const flwk_node *node, double high, const char *message) {
    if (statement && (node->range[0].high <= 0 || node->range[0].low >= high)) {
        flwk_reject(c, NULL, statement->value->span, NULL, "%s", message);
    }
}

static flwk_scope *clock_scope(flwk_compiler *c, flwk_declaration *declaration, flwk_phase phase) {
    flwk_context context = {.phase = phase, .clock_rate = FLWK_RATE_FRAME};
    return flwk_new_scope(c, declaration, flwk_copy_context(c, &context));
}

/* What strays from its range now and then is clamped as it plays. What is never in it is a slip. */
static void check_post_range(flwk_compiler *c, const flwk_declaration *post, flwk_property_id id,
                             const flwk_node *node) {
    bool is_share =
        id == FLWK_PROPERTY_BLOOM_RADIUS || id == FLWK_PROPERTY_FLASH || id == FLWK_PROPERTY_SHAKE;
    double high = is_share ? 1 : FLWK_MAX_POST_GAIN;
    if (post->properties[id] && (node->range[0].high < 0 || node->range[0].low > high)) {
        flwk_reject(c, NULL, post->properties[id]->value->span, NULL, "'%s' must be from 0 to %g",
                    flwk_properties[id].name, high);
    }
}

static void compile_post(flwk_compiler *c, flwk_declaration *post) {
    flwk_scope *scope = clock_scope(c, post, FLWK_PHASE_FILE);
    flwk_nodes outputs = {0};
    for (flwk_property_id id = FLWK_PROPERTY_BLOOM; id <= FLWK_PROPERTY_SHAKE; id++) {
        flwk_node *node = flwk_property_node(c, scope, id);
        check_post_range(c, post, id, node);
        FLWK_PUSH(c->arena, outputs, node);
    }
    FLWK_PUSH(c->arena, outputs, flwk_real_time(c, scope->context));
    flwk_viewing *viewing = &c->effect->viewing;
    viewing->has_post = true;
    viewing->post = flwk_make_clock_stage(c, &outputs);
    viewing->shake_rate = flwk_property_number(c, post, FLWK_PROPERTY_SHAKE_RATE, 0.001, 1000);
    viewing->tone = (flwk_tone)flwk_property_word(c, post, FLWK_PROPERTY_TONE);
}

static void compile_camera(flwk_compiler *c) {
    flwk_declaration *camera = flwk_find_own(c, &c->main->file, FLWK_BLOCKS, "camera block");
    camera = camera ? camera : &c->standard->file; /* which sets nothing */
    flwk_scope *scope = clock_scope(c, camera, FLWK_PHASE_CAMERA);
    flwk_nodes outputs = {0};
    for (flwk_property_id id = FLWK_PROPERTY_EYE; id <= FLWK_PROPERTY_HEIGHT; id++) {
        bool perspective = id == FLWK_PROPERTY_HEIGHT && !camera->properties[id];
        FLWK_PUSH(c->arena, outputs,
                  perspective ? flwk_number(&c->graph, 0) : flwk_property_node(c, scope, id));
    }
    const flwk_statement *fov = camera->properties[FLWK_PROPERTY_FOV],
                         *height = camera->properties[FLWK_PROPERTY_HEIGHT];
    if (fov && height) {
        flwk_reject(c, NULL, height->name.span, NULL, "a camera takes 'fov' or 'height', not both");
    }
    check_camera_constant(
        c, fov, outputs.items[FOV], FLWK_PI,
        "'fov' must be between 0 and 180deg; a number with no 'deg' is in radians");
    check_camera_constant(c, height, outputs.items[HEIGHT], INFINITY, "'height' must be above 0");
    const flwk_statement *target = camera->properties[FLWK_PROPERTY_TARGET];
    const flwk_statement *aim = target ? target : camera->properties[FLWK_PROPERTY_EYE];
    if (aim && !c->rejections && outputs.items[EYE] == outputs.items[TARGET]) {
        flwk_reject(c, NULL, aim->value->span, NULL,
                    "the camera stands on its 'target', so it looks in no direction");
    }
    c->effect->viewing.camera = flwk_make_clock_stage(c, &outputs);
}

void flwk_compile_viewing(flwk_compiler *c) {
    compile_camera(c);
    flwk_declaration *post = flwk_find_own(c, &c->main->file, FLWK_BLOCKS, "post block");
    if (post) {
        compile_post(c, post);
    }
}
