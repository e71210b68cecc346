/* Compiles a `backdrop` block to the description that src/earthbound draws. */
#include "effect/assets.h"
#include "effect/expressions.h"

#include <string.h>

typedef struct step {
    int kind;
    int values[FLWK_MAX_STEP_FIELDS][2];
} step;

/* The game's fields wrap, so each takes both its signed and its unsigned spelling. */
#define BITS_8 -128, 255
#define BITS_16 -32768, 65535

static const flwk_step_syntax cycle_syntax = {FLWK_PROPERTY_CYCLE,
                                              "together",
                                              FLWK_BACKDROP_MAX_CYCLES,
                                              "rotate bounce",
                                              2,
                                              {{"first", FLWK_FLOAT, 0, FLWK_BACKDROP_COLORS - 1},
                                               {"last", FLWK_FLOAT, 0, FLWK_BACKDROP_COLORS - 1}}};

static const flwk_step_syntax scroll_syntax = {FLWK_PROPERTY_SCROLL,
                                               "sequence",
                                               FLWK_BACKDROP_MAX_STEPS,
                                               "move",
                                               0,
                                               {{"speed", FLWK_VEC2, BITS_16},
                                                {"acceleration", FLWK_VEC2, BITS_16},
                                                {"frames", FLWK_FLOAT, 0, 65535}}};

static const flwk_step_syntax distortion_syntax = {FLWK_PROPERTY_DISTORTION,
                                                   "sequence",
                                                   FLWK_BACKDROP_MAX_STEPS,
                                                   "still horizontal interlaced vertical shear",
                                                   0,
                                                   {{"amplitude", FLWK_FLOAT, BITS_16},
                                                    {"frequency", FLWK_FLOAT, BITS_16},
                                                    {"speed", FLWK_FLOAT, BITS_8},
                                                    {"phase", FLWK_FLOAT, BITS_8},
                                                    {"slope", FLWK_FLOAT, BITS_16},
                                                    {"amplitude_change", FLWK_FLOAT, BITS_16},
                                                    {"frequency_change", FLWK_FLOAT, BITS_16},
                                                    {"slope_change", FLWK_FLOAT, BITS_16},
                                                    {"frames", FLWK_FLOAT, 0, 65535}}};

const flwk_step_syntax *const flwk_step_syntaxes[3] = {&cycle_syntax, &scroll_syntax,
                                                       &distortion_syntax};

static void read_field(flwk_compiler *c, flwk_cursor *at, const struct flwk_step_field *field,
                       const flwk_expr *expr, int values[2]) {
    flwk_value value = flwk_evaluate(c, at, expr);
    if (!flwk_fit_argument(c, at, expr->span, field->name, flwk_type_name(field->type), &value)) {
        return;
    }
    for (int i = 0; i < (int)field->type; i++) {
        double number = flwk_value_of(value.node, i);
        if (number >= field->low && number <= field->high && number == floor(number)) {
            values[i] = (int)number;
        } else {
            flwk_reject(c, at, expr->span, NULL,
                        "'%s' takes whole numbers from %g to %g, but this is %g", field->name,
                        field->low, field->high, number);
        }
    }
}

static step read_step(flwk_compiler *c, flwk_cursor *at, const flwk_step_syntax *syntax,
                      const flwk_expr *call) {
    step read = {.kind = flwk_read_word(c, flwk_callee_of(call), c->property, syntax->kinds)};
    if (read.kind < 0) {
        return (step){0};
    }
    const char *texts[FLWK_MAX_STEP_FIELDS];
    flwk_words names = {texts, 0, 0};
    for (; names.count < FLWK_MAX_STEP_FIELDS && syntax->fields[names.count].name; names.count++) {
        texts[names.count] = syntax->fields[names.count].name;
    }
    const flwk_expr *bound[FLWK_MAX_STEP_FIELDS] = {0};
    flwk_bind(c, at, call, &names, syntax->required, bound);
    for (size_t i = 0; i < names.count; i++) {
        if (bound[i]) {
            read_field(c, at, &syntax->fields[i], bound[i], read.values[i]);
        }
    }
    return read;
}

/* Gives how many there are. */
static int read_steps(flwk_compiler *c, flwk_scope *scope, const flwk_step_syntax *syntax,
                      step *steps) {
    const flwk_statement *statement = scope->declaration->properties[syntax->property];
    if (!statement) {
        return 0;
    }
    flwk_cursor at = flwk_enter_property(c, scope, syntax->property);
    const flwk_expr *value = statement->value, *callee = flwk_callee_of(value);
    if (value->kind != FLWK_EXPR_CALL || strcmp(callee->name.text, syntax->list) != 0) {
        steps[0] = read_step(c, &at, syntax, value);
        return 1;
    }
    if (value->arguments.count > (size_t)syntax->most) {
        flwk_reject(c, &at, callee->span, NULL, "'%s' takes at most %d arguments", syntax->list,
                    syntax->most);
        return 0;
    }
    flwk_reject_labels(c, &at, value);
    for (size_t i = 0; i < value->arguments.count; i++) {
        steps[i] = read_step(c, &at, syntax, value->arguments.items[i].value);
    }
    return (int)value->arguments.count;
}

static void read_animation(flwk_compiler *c, flwk_scope *scope, flwk_backdrop_layer *layer) {
    step steps[FLWK_BACKDROP_MAX_STEPS];
    layer->cycle_count = read_steps(c, scope, &cycle_syntax, steps);
    for (int i = 0; i < layer->cycle_count; i++) {
        layer->cycles[i] =
            (flwk_backdrop_cycle){(flwk_cycle_kind)steps[i].kind, (uint8_t)steps[i].values[0][0],
                                  (uint8_t)steps[i].values[1][0]};
    }
    layer->scroll_count = read_steps(c, scope, &scroll_syntax, steps);
    for (int i = 0; i < layer->scroll_count; i++) {
        int(*v)[2] = steps[i].values;
        layer->scrolls[i] =
            (flwk_backdrop_scroll){.speed = {(int16_t)v[0][0], (int16_t)v[0][1]},
                                   .acceleration = {(int16_t)v[1][0], (int16_t)v[1][1]},
                                   .frames = (uint16_t)v[2][0]};
    }
    layer->distortion_count = read_steps(c, scope, &distortion_syntax, steps);
    for (int i = 0; i < layer->distortion_count; i++) {
        int(*v)[2] = steps[i].values;
        layer->distortions[i] =
            (flwk_backdrop_distortion){.kind = (flwk_distortion_kind)steps[i].kind,
                                       .amplitude = (uint16_t)v[0][0],
                                       .frequency = (uint16_t)v[1][0],
                                       .speed = (int8_t)v[2][0],
                                       .phase = (uint8_t)v[3][0],
                                       .slope = (int16_t)v[4][0],
                                       .amplitude_change = (int16_t)v[5][0],
                                       .frequency_change = (int16_t)v[6][0],
                                       .slope_change = (int16_t)v[7][0],
                                       .frames = (uint16_t)v[8][0]};
    }
    layer->cycle_every = (uint16_t)round(
        flwk_property_number(c, scope->declaration, FLWK_PROPERTY_CYCLE_EVERY, 0, 65535));
    layer->distort_on =
        (flwk_distort_on)flwk_property_word(c, scope->declaration, FLWK_PROPERTY_DISTORT_ON);
}

/* NULL where the property is missing or wrong. Only `second` takes a backdrop. */
static const flwk_texture *read_texture(flwk_compiler *c, flwk_scope *scope, flwk_property_id id) {
    const flwk_statement *statement = scope->declaration->properties[id];
    if (!statement) {
        return NULL;
    }
    flwk_cursor at = flwk_enter_property(c, scope, id);
    flwk_value value = flwk_evaluate(c, &at, statement->value);
    bool wants_backdrop = id == FLWK_PROPERTY_SECOND;
    if (value.kind == FLWK_VALUE_TEXTURE && (value.texture->backdrop != NULL) == wants_backdrop) {
        return value.texture;
    }
    if (value.kind) {
        flwk_reject(c, &at, statement->value->span, NULL, "'%s' takes the name of %s",
                    flwk_properties[id].name,
                    wants_backdrop ? "another backdrop" : "an image or a map");
    }
    return NULL;
}

static void read_layers(flwk_compiler *c, flwk_declaration *declaration, flwk_backdrop *backdrop) {
    const flwk_statement *const *written = declaration->properties;
    flwk_scope *scope = flwk_new_scope(c, declaration, &c->setup);
    const flwk_texture *picture = read_texture(c, scope, FLWK_PROPERTY_PICTURE),
                       *palette = read_texture(c, scope, FLWK_PROPERTY_PALETTE);
    if (!written[FLWK_PROPERTY_PICTURE] && !declaration->statement->broken) {
        flwk_reject(c, NULL, declaration->statement->name.span, NULL,
                    "a backdrop needs a 'picture'");
    } else if (written[FLWK_PROPERTY_PICTURE] && picture &&
               (palette || !written[FLWK_PROPERTY_PALETTE])) {
        flwk_index_picture(c, written[FLWK_PROPERTY_PICTURE]->value->span, picture, palette,
                           &backdrop->main);
    }
    read_animation(c, scope, &backdrop->main);
    const flwk_texture *second = read_texture(c, scope, FLWK_PROPERTY_SECOND);
    if (second && second->backdrop->description.second.picture) {
        flwk_reject(
            c, NULL, written[FLWK_PROPERTY_SECOND]->value->span, NULL,
            "a backdrop holds two layers, but '%s' has a 'second' too: mix them in a material",
            second->name);
    } else if (second) {
        backdrop->second = second->backdrop->description.main;
    }
}

flwk_value flwk_make_backdrop(flwk_compiler *c, flwk_declaration *declaration) {
    flwk_timed_backdrop *timed = FLWK_NEW(c->arena, flwk_timed_backdrop);
    flwk_backdrop *backdrop = &timed->description;
    size_t rejections = c->rejections;
    read_layers(c, declaration, backdrop);
    backdrop->letterbox = (int)round(flwk_property_number(c, declaration, FLWK_PROPERTY_LETTERBOX,
                                                          0, FLWK_BACKDROP_MAX_LETTERBOX));
    timed->start = flwk_to_ticks(
        flwk_property_number(c, declaration, FLWK_PROPERTY_BACKDROP_START, 0, FLWK_MAX_SECONDS));

    flwk_texture *texture = FLWK_NEW(c->arena, flwk_texture);
    *texture =
        (flwk_texture){.name = declaration->statement->name.text,

                       .width = FLWK_BACKDROP_WIDTH,
                       .height = FLWK_BACKDROP_HEIGHT,
                       .filter = flwk_property_word(c, declaration, FLWK_PROPERTY_BACKDROP_FILTER)
                                     ? FLWK_FILTER_LINEAR
                                     : FLWK_FILTER_NEAREST,
                       .wrap = (flwk_wrap)flwk_property_word(c, declaration, FLWK_PROPERTY_WRAP),
                       .backdrop = timed};
    if (c->rejections > rejections || !backdrop->main.picture) {
        return FLWK_NO_VALUE;
    }
    const char *problem = flwk_backdrop_problem(backdrop);
    if (problem) {
        flwk_reject(c, NULL, declaration->statement->name.span, NULL, "'%s' cannot be drawn: %s",
                    texture->name, problem);
        return FLWK_NO_VALUE;
    }
    flwk_spend(c, declaration->statement->name.span, FLWK_BACKDROP_BYTES, 0);
    return flwk_add_texture(c, texture);
}
