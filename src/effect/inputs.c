/* The names that are in scope without being declared, and where each may be read. */
#include "base/text.h"
#include "effect/blocks.h"
#include "effect/expressions.h"

#include <string.h>

#define FROM(phase) ((1u << FLWK_PHASE_CHECK) - (1u << FLWK_PHASE_##phase))
#define ON_CANVAS (1u << FLWK_PHASE_CANVAS)
#define ALWAYS (~0u)

#define OF_TIME "changes over time"
#define OF_BIRTH "belongs to one particle"
#define OF_LIFE "changes over a particle's life"
#define OF_SURFACE "changes across a surface"
#define OF_CAMERA "depends on the camera"

/* X(id, name, type, phases, owners, nature, meaning) */
/* clang-format off */
#define BUILTINS(X) \
    X(TRUE, "true", FLWK_BOOL, ALWAYS, 0, NULL, "Yes.") \
    X(FALSE, "false", FLWK_BOOL, ALWAYS, 0, NULL, "No.") \
    X(TIME, "time", FLWK_FLOAT, FROM(CAMERA), 0, OF_TIME, "Seconds since the block's `start`; in a top-level `let`, since the file's. At birth it is the birth time.") \
    X(REAL_TIME, "real_time", FLWK_FLOAT, FROM(CAMERA), 0, OF_TIME, "Seconds since the file began, which no `time_scale` slows.") \
    X(PROGRESS, "progress", FLWK_FLOAT, FROM(CAMERA), 0, OF_TIME, "From 0 to 1 over a particle's life, or elsewhere over the `duration`.") \
    X(INDEX, "index", FLWK_FLOAT, FROM(BIRTH), FLWK_IN_BLOCKS, "belongs to one particle or copy", "The number of the particle or copy, from 0.") \
    X(LIFE, "life", FLWK_FLOAT, FROM(BIRTH), FLWK_IN_EMITTER, OF_BIRTH, "The particle's `life`.") \
    X(ORIGIN, "origin", FLWK_VEC3, FROM(BIRTH), FLWK_IN_EMITTER, OF_BIRTH, "Its `origin`.") \
    X(VELOCITY, "velocity", FLWK_VEC3, FROM(BIRTH), FLWK_IN_EMITTER, OF_BIRTH, "Its `velocity` at birth.") \
    X(AGE, "age", FLWK_FLOAT, FROM(FORCE), FLWK_IN_EMITTER, OF_LIFE, "Seconds since its birth.") \
    X(POSITION, "position", FLWK_VEC3, FROM(FORCE), FLWK_IN_EMITTER, OF_LIFE, "Its centre, before `facing` turns it.") \
    X(DIRECTION, "direction", FLWK_VEC3, FROM(FORCE), FLWK_IN_EMITTER, OF_LIFE, "Which way it is moving, at unit length; zero at rest.") \
    X(SPEED, "speed", FLWK_FLOAT, FROM(FORCE), FLWK_IN_EMITTER, OF_LIFE, "How fast it is moving.") \
    X(UV, "uv", FLWK_VEC2, FROM(VERTEX) | ON_CANVAS, 0, OF_SURFACE, "From (0, 0) at the top left to (1, 1), taken at pixel centres.") \
    X(POINT, "point", FLWK_VEC3, FROM(VERTEX), 0, OF_SURFACE, "The vertex or pixel, in the effect's space. A layer lies through the origin, facing the camera.") \
    X(NORMAL, "normal", FLWK_VEC3, FROM(VERTEX), 0, OF_SURFACE, "Out of the surface's front.") \
    X(TANGENT, "tangent", FLWK_VEC3, FROM(VERTEX), 0, OF_SURFACE, "Along rising `uv.x`.") \
    X(BITANGENT, "bitangent", FLWK_VEC3, FROM(VERTEX), 0, OF_SURFACE, "At right angles to both, toward the top of the picture.") \
    X(VIEW, "view", FLWK_VEC3, FROM(VERTEX), 0, OF_SURFACE, "Toward the camera, at unit length.") \
    X(VERTEX_COLOR, "vertex_color", FLWK_VEC4, FROM(VERTEX), 0, OF_SURFACE, "The mesh's, as stored.") \
    X(DEPTH, "depth", FLWK_FLOAT, FROM(VERTEX), 0, OF_SURFACE, "Metres in front of the camera.") \
    X(PIXEL, "pixel", FLWK_VEC2, FROM(PIXEL) | ON_CANVAS, 0, "changes from pixel to pixel", "Whole numbers from the top left of the view, or of a painted texture.") \
    X(RESOLUTION, "resolution", FLWK_VEC2, FROM(OFFSET) | ON_CANVAS, 0, OF_CAMERA, "The size of the view, or of a painted texture, in pixels.") \
    X(CAMERA_POSITION, "camera_position", FLWK_VEC3, FROM(OFFSET), 0, OF_CAMERA, "Where the camera is, in the effect's space.") \
    X(CAMERA_RIGHT, "camera_right", FLWK_VEC3, FROM(OFFSET), 0, OF_CAMERA, "The screen's right, in the effect's space.") \
    X(CAMERA_UP, "camera_up", FLWK_VEC3, FROM(OFFSET), 0, OF_CAMERA, "The screen's up.") \
    X(CAMERA_BACK, "camera_back", FLWK_VEC3, FROM(OFFSET), 0, OF_CAMERA, "Out of the screen.")
/* clang-format on */

typedef enum builtin_id {
#define ID(id, ...) BUILTIN_##id,
    BUILTINS(ID)
#undef ID
} builtin_id;

static const flwk_builtin_value builtins[] = {
#define ROW(id, ...) {__VA_ARGS__},
    BUILTINS(ROW)
#undef ROW
};

const flwk_builtin_value *flwk_builtin_values(size_t *count) {
    *count = FLWK_COUNT(builtins);
    return builtins;
}

const flwk_builtin_value *flwk_find_builtin_value(const char *name) {
    for (size_t i = 0; i < FLWK_COUNT(builtins); i++) {
        if (flwk_is_word(builtins[i].name, name)) {
            return &builtins[i];
        }
    }
    return NULL;
}

static bool may_read(flwk_compiler *c, flwk_cursor *at, flwk_span span, unsigned phases,
                     const char *name, const char *nature) {
    flwk_phase phase = at->scope->context->phase;
    if (phase == FLWK_PHASE_CHECK || phases >> phase & 1) {
        return true;
    }
    flwk_reject(c, at, span, NULL, "'%s' %s, but '%s' is worked out %s", name, nature, c->property,
                flwk_phase_when(phase));
    return false;
}

bool flwk_may_change(flwk_compiler *c, flwk_cursor *at, flwk_span span, const char *name,
                     const char *nature) {
    return may_read(c, at, span, FROM(CAMERA), name, nature);
}

bool flwk_may_read_backdrop(flwk_compiler *c, flwk_cursor *at, flwk_span span, const char *name) {
    return may_read(c, at, span, FROM(VERTEX), name,
                    "is a backdrop, which only a material can read");
}

static flwk_node *progress(flwk_compiler *c, flwk_cursor *at, flwk_span span) {
    flwk_graph *graph = &c->graph;
    const flwk_context *context = at->scope->context;
    flwk_draft *draft = context->draft;
    if (flwk_is_emitter(draft)) {
        if (!may_read(c, at, span, FROM(FORCE), "progress", OF_LIFE ", unlike 'time'")) {
            return NULL;
        }
        return flwk_particle_progress(c, draft);
    }
    double duration =
        draft ? draft->duration : flwk_to_seconds(flwk_play_of(c, context)->timeline->duration);
    if (!isfinite(duration)) {
        flwk_reject(
            c, at, span, NULL,
            "'progress' runs over the duration, but there is none: set 'duration', or use 'time'");
        return NULL;
    }
    flwk_node *part = flwk_over(graph, flwk_block_time(c, context), flwk_number(graph, duration));
    return flwk_apply(graph, FLWK_OP_CLAMP, part, flwk_number(graph, 0), flwk_number(graph, 1));
}

static flwk_node *canvas_value(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_node *node) {
    if (!node) {
        flwk_reject(c, at, span, NULL, "a mesh has no pixels: build it from 'uv'");
    }
    return node;
}

static flwk_node *particle_value(flwk_compiler *c, flwk_scope *scope, builtin_id id,
                                 flwk_span span) {
    flwk_draft *draft = scope->context->draft;
    switch (id) {
    case BUILTIN_LIFE: return flwk_birth_value(c, draft, FLWK_PROPERTY_LIFE, span);
    case BUILTIN_ORIGIN: return flwk_birth_value(c, draft, FLWK_PROPERTY_ORIGIN, span);
    case BUILTIN_VELOCITY: return flwk_birth_value(c, draft, FLWK_PROPERTY_VELOCITY, span);
    case BUILTIN_AGE: return draft->age;
    case BUILTIN_POSITION: return draft->position;
    case BUILTIN_DIRECTION: return FLWK_STD(c, scope, "normalize", draft->motion);
    default: return FLWK_STD(c, scope, "length", draft->motion);
    }
}

static flwk_node *builtin_node(flwk_compiler *c, flwk_cursor *at, builtin_id id, flwk_span span) {
    flwk_scope *scope = at->scope;
    const flwk_context *context = scope->context;
    const flwk_surface *surface = &context->surface;
    if (context->draft && builtins[id].owners == FLWK_IN_EMITTER) {
        return particle_value(c, scope, id, span);
    }
    switch (id) {
    case BUILTIN_TRUE:
    case BUILTIN_FALSE: return flwk_truth(&c->graph, id == BUILTIN_TRUE);
    case BUILTIN_TIME: return flwk_block_time(c, context);
    case BUILTIN_REAL_TIME: return flwk_real_time(c, context);
    case BUILTIN_PROGRESS: return progress(c, at, span);
    case BUILTIN_INDEX: return flwk_block_index(c, context);
    case BUILTIN_UV: return surface->uv;
    case BUILTIN_POINT: return surface->point;
    case BUILTIN_NORMAL: return surface->normal;
    case BUILTIN_TANGENT: return surface->tangent;
    case BUILTIN_BITANGENT: return surface->bitangent;
    case BUILTIN_VIEW: return FLWK_STD(c, scope, "_toward_camera", surface->point);
    case BUILTIN_VERTEX_COLOR: return surface->vertex_color;
    case BUILTIN_DEPTH: return FLWK_STD(c, scope, "_depth_of", surface->point);
    case BUILTIN_PIXEL: return canvas_value(c, at, span, surface->pixel);
    case BUILTIN_RESOLUTION:
        return context->phase == FLWK_PHASE_CANVAS
                   ? canvas_value(c, at, span, surface->resolution)
                   : flwk_space_input(c, context, FLWK_INPUT_RESOLUTION);
    default:
        return flwk_space_input(c, context,
                                FLWK_INPUT_CAMERA_POSITION + (id - BUILTIN_CAMERA_POSITION));
    }
}

flwk_node *flwk_read_builtin(flwk_compiler *c, flwk_cursor *at, const flwk_builtin_value *builtin,
                             flwk_span span) {
    const flwk_context *context = at->scope->context;
    if (context->phase == FLWK_PHASE_CHECK) {
        return flwk_argument_node(&c->graph, builtin->type, builtin->name);
    }
    /* A play has its index, and another block sees the first copy, wherever they may change at all.
     */
    bool is_fixed = (context->borrowed || (context->draft && context->draft->played)) &&
                    builtin == &builtins[BUILTIN_INDEX];
    if (!may_read(c, at, span, is_fixed ? ALWAYS : builtin->phases, builtin->name,
                  builtin->nature)) {
        return NULL;
    }
    if (builtin->owners && !(builtin->owners == FLWK_IN_EMITTER ? flwk_is_emitter(context->draft)
                                                                : context->draft != NULL)) {
        if (context->draft && builtin == &builtins[BUILTIN_POSITION] &&
            context->draft->declaration->kind == FLWK_DECLARES_OBJECT) {
            flwk_reject(c, at, span, NULL,
                        "only an emitter has 'position': write '%s.position', or 'point' for a "
                        "place on the surface",
                        context->draft->declaration->statement->name.text);
            return NULL;
        }
        const char *why =
            context->draft
                ? "only an emitter has it"
                : "a 'let' at the top of the file is shared by every block: use a function";
        flwk_reject(c, at, span, NULL, "'%s' %s, and %s", builtin->name, builtin->nature, why);
        return NULL;
    }
    flwk_node *node = builtin_node(c, at, (builtin_id)(builtin - builtins), span);
    return node && node->op != FLWK_OP_INTERPOLATE ? flwk_label(node, builtin->name) : node;
}

/* std/ may read any input of a frame, as an underscore and its name. */
flwk_node *flwk_read_private_input(flwk_compiler *c, flwk_cursor *at, flwk_name name) {
    const char *function = at->scope->declaration->statement->name.text;
    for (flwk_input_id input = FLWK_INPUT_LOCAL_X; input <= FLWK_INPUT_RESOLUTION; input++) {
        if (name.text[0] == '_' && flwk_is_word(flwk_input_name(input), name.text + 1)) {
            bool allowed =
                flwk_is_of_camera(input)
                    ? may_read(c, at, name.span, FROM(OFFSET), function, OF_CAMERA)
                    : flwk_may_change(c, at, name.span, function, "depends on where the effect is");
            return allowed ? flwk_space_input(c, at->scope->context, input) : NULL;
        }
    }
    flwk_reject(c, NULL, name.span, NULL, "unknown name '%s'", name.text);
    return NULL;
}
