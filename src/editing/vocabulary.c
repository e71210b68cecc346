/* Describes the language's names, from the engine's tables and from std/. */
#include "editing/meanings.h"

#include "base/hash.h"
#include "effect/assets.h"

static const char *text_of(const flwk_query *q, const flwk_expr *expr) {
    return expr ? flwk_span_text(q, expr->span) : NULL;
}

static void add_parameters(flwk_query *q, flwk_meaning *meaning, const flwk_statement *statement) {
    meaning->callable = true;
    for (size_t i = 0; i < statement->parameters.count; i++) {
        const flwk_parameter *parameter = &statement->parameters.items[i];
        FLWK_PUSH(q->arena, meaning->inputs,
                  (flwk_call_input){.name = parameter->name.text,
                                    .type = parameter->type.text,
                                    .initial = text_of(q, parameter->initial),
                                    .optional = parameter->initial != NULL});
    }
}

flwk_meaning flwk_declared_meaning(flwk_query *q, flwk_declaration *declaration) {
    if (!declaration || !declaration->statement) {
        return (flwk_meaning){0};
    }
    const flwk_statement *statement = declaration->statement;
    flwk_meaning meaning = {
        .kind = declaration->kind == FLWK_DECLARES_FUNCTION ? "function" : statement->keyword.text,
        .name = statement->name.text,
        .doc = statement->comment,
        .file = declaration->module == q->c->main ? NULL : statement->span.source->path,
        .declaration = declaration};
    const flwk_site *value = statement->value ? flwk_site_of(q, statement->value) : NULL;
    meaning.type = value ? flwk_type_of(value) : NULL;
    if (flwk_namespace_of(declaration->kind) == FLWK_CALLABLES) {
        add_parameters(q, &meaning, statement);
    }
    return meaning;
}

flwk_meaning flwk_value_meaning(const flwk_builtin_value *value) {
    return (flwk_meaning){.kind = "builtin",
                          .name = value->name,
                          .type = flwk_type_name(value->type),
                          .doc = value->meaning};
}

flwk_meaning flwk_property_meaning(const flwk_property *property) {
    return (flwk_meaning){.kind = "property",
                          .name = property->name,
                          .type = property->takes,
                          .doc = property->meaning};
}

/* Inputs have spaces between them, and are written name[:type][?], with ? for an optional one. */
static flwk_meaning callable(flwk_query *q, const char *kind, const char *name, const char *inputs,
                             const char *doc) {
    flwk_meaning meaning = {.kind = kind, .name = name, .doc = doc, .callable = true};
    flwk_words words = flwk_split_words(q->arena, inputs);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *colon = strchr(word, ':');
        FLWK_PUSH(q->arena, meaning.inputs,
                  (flwk_call_input){.name = flwk_arena_string(q->arena, word, strcspn(word, ":?")),
                                    .type = colon ? flwk_arena_string(q->arena, colon + 1,
                                                                      strcspn(colon + 1, "?"))
                                                  : NULL,
                                    .optional = strchr(word, '?') != NULL});
    }
    return meaning;
}

/* The engine's usage names these too loosely for sockets. */
static const char *inputs_of_builtin(const char *name) {
    static const char *const rows[][2] = {
        {"vec2", "x y"},
        {"vec3", "x y z"},
        {"vec4", "x y z w"},
        {"dot", "x y"},
        {"random", "low high"},
        {"sample", "texture:texture uv:vec2"},
        {"sample_nearest", "texture:texture uv:vec2"},
        {"texel", "texture:texture xy:vec2"},
        {"texture_size", "texture:texture"},
        {"surface", "point:vec3 columns:float rows:float color?"}};
    for (size_t i = 0; i < FLWK_COUNT(rows); i++) {
        if (flwk_same(rows[i][0], name)) {
            return rows[i][1];
        }
    }
    return "x";
}

void flwk_list_builtin_functions(flwk_query *q, flwk_meanings *list) {
    static const char *const docs[FLWK_PRIMITIVE_COUNT] = {
        [FLWK_OP_MIN] = "The smaller of two values.",
        [FLWK_OP_MAX] = "The larger of two values.",
        [FLWK_OP_CLAMP] = "Keeps a value from `low` to `high`.",
        [FLWK_OP_ABS] = "The value without its sign.",
        [FLWK_OP_SIGN] = "-1, 0 or 1.",
        [FLWK_OP_FLOOR] = "Rounds down.",
        [FLWK_OP_CEIL] = "Rounds up.",
        [FLWK_OP_FRACT] = "What rounding down takes away.",
        [FLWK_OP_MOD] = "The remainder of x / y, with the sign of y.",
        [FLWK_OP_MIX] = "From x at an amount of 0, to y at 1.",
        [FLWK_OP_STEP] = "0 below the edge, and 1 from there on.",
        [FLWK_OP_SMOOTHSTEP] = "Eases from 0 at one edge to 1 at the other.",
        [FLWK_OP_SQRT] = "The square root.",
        [FLWK_OP_POW] = "x to the power of y.",
        [FLWK_OP_EXP] = "e to the power of x.",
        [FLWK_OP_LOG] = "The natural logarithm.",
        [FLWK_OP_SIN] = "The sine of an angle in radians.",
        [FLWK_OP_COS] = "The cosine of an angle in radians.",
        [FLWK_OP_SLOPE_X] = "How much a value changes to the next pixel across.",
        [FLWK_OP_SLOPE_Y] = "How much a value changes to the next pixel up."};
    size_t count;
    const flwk_builtin_function *functions = flwk_builtin_functions(&count);
    const char *doc = "";
    for (size_t i = 0; i < count && functions[i].usage; i++) {
        /* In the reference, a row may lean on the one above it. */
        const char *own = functions[i].meaning;
        doc = flwk_same(own, "Likewise.")                     ? doc
              : !strncmp(own, "Likewise", strlen("Likewise")) ? FLWK_FORMAT(q, "%s %s", doc, own)
                                                              : own;
        FLWK_PUSH(
            q->arena, *list,
            callable(q, "function", functions[i].name, inputs_of_builtin(functions[i].name), doc));
    }
    for (flwk_op op = FLWK_OP_MIN; op < FLWK_OP_CONSTANT; op++) {
        const flwk_primitive *row = &flwk_primitives[op];
        if (row->name[0] != '_') {
            FLWK_PUSH(q->arena, *list, callable(q, "function", row->name, row->operands, docs[op]));
        }
    }
}

void flwk_list_operators(flwk_query *q, flwk_meanings *list) {
    static const char *const titles[] = {
        [FLWK_OP_NEGATE] = "Negate",     [FLWK_OP_ADD] = "Add",
        [FLWK_OP_SUBTRACT] = "Subtract", [FLWK_OP_MULTIPLY] = "Multiply",
        [FLWK_OP_DIVIDE] = "Divide",     [FLWK_OP_LESS] = "Less than",
        [FLWK_OP_AT_MOST] = "At most",   [FLWK_OP_GREATER] = "Greater than",
        [FLWK_OP_AT_LEAST] = "At least", [FLWK_OP_EQUAL] = "Equal",
        [FLWK_OP_AND] = "And",           [FLWK_OP_OR] = "Or",
        [FLWK_OP_XOR] = "Exclusive or",  [FLWK_OP_NOT] = "Not",
        [FLWK_OP_SELECT] = "Choose"};
    for (flwk_op op = 0; op < FLWK_OP_MIN; op++) {
        const flwk_primitive *row = &flwk_primitives[op];
        flwk_meaning meaning = callable(q, "operator", op == FLWK_OP_NEGATE ? "-x" : row->name,
                                        row->operands, titles[op]);
        for (size_t i = 0; i < meaning.inputs.count; i++) {
            bool is_test = row->signature == FLWK_LOGIC || (row->signature == FLWK_CHOICE && !i);
            meaning.inputs.items[i].type = is_test ? "bool" : NULL;
        }
        FLWK_PUSH(q->arena, *list, meaning);
    }
    FLWK_PUSH(q->arena, *list, callable(q, "operator", "!=", "x y", "Not equal"));
    FLWK_PUSH(q->arena, *list, callable(q, "operator", "%", "x y", "Remainder"));
}

void flwk_list_standard(flwk_query *q, flwk_meanings *list) {
    size_t count;
    const flwk_source *sources = flwk_standard_sources(&count);
    for (size_t i = 0; i < count; i++) {
        const flwk_tree *tree =
            flwk_parse(q->arena, &sources[i], &(flwk_diagnostics){.arena = q->arena});
        for (size_t j = 0; j < tree->statements.count; j++) {
            const flwk_statement *statement = &tree->statements.items[j];
            bool is_function = statement->kind == FLWK_STATEMENT_FUNCTION;
            flwk_meaning meaning = {.kind = is_function ? "function" : "let",
                                    .name = statement->name.text,
                                    .doc = statement->comment,
                                    .file = sources[i].path};
            if (is_function) {
                add_parameters(q, &meaning, statement);
            }
            if (meaning.name[0] != '_') {
                FLWK_PUSH(q->arena, *list, meaning);
            }
        }
    }
}

static void list_through_imports(flwk_query *q, flwk_module *module, flwk_meanings *list,
                                 flwk_map *seen) {
    if (flwk_map_get(seen, flwk_hash_pointer(module))) {
        return;
    }
    flwk_map_put(q->arena, seen, flwk_hash_pointer(module), module);
    for (size_t i = 0; i < module->declarations.count; i++) {
        flwk_meaning meaning = flwk_declared_meaning(q, module->declarations.items[i]);
        if (meaning.name) {
            FLWK_PUSH(q->arena, *list, meaning);
        }
    }
    for (size_t i = 0; i < module->imports.count; i++) {
        list_through_imports(q, module->imports.items[i], list, seen);
    }
}

void flwk_list_declared(flwk_query *q, flwk_module *module, flwk_meanings *list) {
    list_through_imports(q, module, list, &(flwk_map){0});
}

flwk_meaning flwk_pick_meaning(const flwk_meanings *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (flwk_same(list->items[i].name, name)) {
            return list->items[i];
        }
    }
    return (flwk_meaning){0};
}

bool flwk_is_easing(const flwk_meaning *meaning) {
    const flwk_call_input *input = meaning->inputs.items;
    return flwk_same(meaning->file, "std/easing.flwk") ||
           (meaning->declaration && flwk_same(meaning->kind, "function") &&
            meaning->inputs.count == 1 && (!input->type || flwk_same(input->type, "float")));
}

bool flwk_makes_mesh(const flwk_meaning *meaning) {
    return flwk_same(meaning->file, "std/meshes.flwk") || flwk_same(meaning->name, "surface");
}

bool flwk_takes_words(const flwk_property *property) {
    const char *takes = property->takes;
    return strchr(takes, ' ') && !strstr(takes, "float") && !strstr(takes, "vec");
}

static void list_shapes(flwk_query *q, flwk_meanings *list) {
    static const char *const rows[][3] = {
        {"billboard", "", "A quad that faces the camera."},
        {"stretched", "k:float turn:bool?",
         "A billboard, lengthened along its motion by k times its speed."},
        {"upright", "axis:vec3?", "A quad that turns about an axis to face the camera."},
        {"flat", "normal:vec3?", "A quad that lies across a normal."},
        {"trail", "seconds:float width:float? segments:float? across:vec3?",
         "A band along each particle's recent path."},
        {"ribbon", "across:vec3?", "One band through all the particles, in order of birth."},
        {"strip", "point:vec3 width:float? segments:float? across:vec3?",
         "A band for each particle, through a point that reads `uv.x`."}};
    for (size_t i = 0; i < FLWK_COUNT(rows); i++) {
        FLWK_PUSH(q->arena, *list, callable(q, "shape", rows[i][0], rows[i][1], rows[i][2]));
    }
}

static void list_steps(flwk_query *q, const flwk_step_syntax *syntax, flwk_meanings *list) {
    flwk_words kinds = flwk_split_words(q->arena, syntax->kinds);
    for (size_t i = 0; i < kinds.count; i++) {
        flwk_meaning step = callable(q, "step", kinds.items[i], "", NULL);
        for (size_t j = 0; j < FLWK_MAX_STEP_FIELDS && syntax->fields[j].name; j++) {
            const struct flwk_step_field *field = &syntax->fields[j];
            FLWK_PUSH(q->arena, step.inputs,
                      (flwk_call_input){field->name,
                                        flwk_type_name(field->type),
                                        NULL,
                                        j >= syntax->required,
                                        {field->low, field->high}});
        }
        FLWK_PUSH(q->arena, *list, step);
    }
    FLWK_PUSH(q->arena, *list,
              callable(q, "steps", syntax->list, "",
                       FLWK_FORMAT(q, "Joins up to %d steps.", syntax->most)));
}

void flwk_list_choices(flwk_query *q, const flwk_property *property, flwk_meanings *list) {
    flwk_words words =
        flwk_split_words(q->arena, flwk_takes_words(property) ? property->takes : "");
    for (size_t i = 0; i < words.count; i++) {
        FLWK_PUSH(q->arena, *list,
                  (flwk_meaning){.kind = "word", .name = words.items[i], .doc = property->meaning});
    }
    if (property == &flwk_properties[FLWK_PROPERTY_DRAW]) {
        list_shapes(q, list);
    }
    for (size_t i = 0; i < FLWK_COUNT(flwk_step_syntaxes); i++) {
        if (property == &flwk_properties[flwk_step_syntaxes[i]->property]) {
            list_steps(q, flwk_step_syntaxes[i], list);
        }
    }
}

static void put_inputs(flwk_query *q, const flwk_meaning *meaning) {
    flwk_text *json = q->json;
    flwk_put_list(json, "inputs");
    for (size_t i = 0; i < meaning->inputs.count; i++) {
        const flwk_call_input *input = &meaning->inputs.items[i];
        flwk_put_object(json, NULL);
        flwk_put_text(json, "name", input->name);
        flwk_put_text(json, "type", input->type);
        flwk_put_text(json, "default", input->initial);
        flwk_put_flag(json, "optional", input->optional);
        if (input->range.low < input->range.high) {
            flwk_put_numbers(json, "range", (double[]){input->range.low, input->range.high}, 2);
        }
        flwk_end_object(json);
    }
    flwk_end_list(json);
}

/* A block that starts from another holds a copy of its statement, so its place finds it. */
static const char *id_of(const flwk_query *q, const flwk_declaration *declaration) {
    const flwk_statement *statement = declaration->statement;
    const flwk_site *site = flwk_site_of(q, statement),
                    *base = !site && statement->base ? flwk_site_of(q, statement->base) : NULL;
    return site ? site->id : base ? base->top->id : NULL;
}

void flwk_put_meaning(flwk_query *q, const flwk_meaning *meaning) {
    flwk_put_text(q->json, "kind", meaning->kind);
    flwk_put_text(q->json, "name", meaning->name);
    flwk_put_text(q->json, "type", meaning->type);
    flwk_put_text(q->json, "doc", meaning->doc);
    flwk_put_text(q->json, "file", meaning->file);
    flwk_put_text(q->json, "id", meaning->declaration ? id_of(q, meaning->declaration) : NULL);
    if (meaning->callable) {
        put_inputs(q, meaning);
    }
}

void flwk_put_meanings(flwk_query *q, const char *key, const flwk_meanings *list) {
    flwk_put_list(q->json, key);
    for (size_t i = 0; i < list->count; i++) {
        flwk_put_object(q->json, NULL);
        flwk_put_meaning(q, &list->items[i]);
        flwk_end_object(q->json);
    }
    flwk_end_list(q->json);
}
