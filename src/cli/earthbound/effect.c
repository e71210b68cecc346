/* Writes a battle background in the language. */
#include "cli/earthbound/earthbound.h"

#include <string.h>

static bool is_zero(const json_t *value) {
    return json_is_array(value)
               ? is_zero(json_array_get(value, 0)) && is_zero(json_array_get(value, 1))
               : json_integer_value(value) == 0;
}

static int whole(const json_t *value) {
    return (int)json_integer_value(value);
}

/* Arguments with labels are left out where they are 0. */
static void print_step(FILE *out, json_t *step, bool labelled) {
    fprintf(out, "%s(", json_string_value(json_object_get(step, "kind")));
    const char *separator = "";
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(step, name, value) {
        if (json_is_string(value) || (labelled && is_zero(value))) {
            continue;
        }
        fprintf(out, "%s%s%s", separator, labelled ? name : "", labelled ? ": " : "");
        if (json_is_array(value)) {
            fprintf(out, "vec2(%d, %d)", whole(json_array_get(value, 0)),
                    whole(json_array_get(value, 1)));
        } else {
            fprintf(out, "%d", whole(value));
        }
        separator = ", ";
    }
    fputc(')', out);
}

/* Cycles are short, so they have no labels and share a line. */
static void print_steps(FILE *out, const char *property, const json_t *steps) {
    bool cycles = strcmp(property, "cycle") == 0;
    size_t count = json_array_size(steps);
    fprintf(out, "  %s = %s", property, count == 1 ? "" : cycles ? "together(" : "sequence(\n    ");
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 ? "" : cycles ? ", " : ",\n    ", out);
        print_step(out, json_array_get(steps, i), !cycles);
    }
    fputs(count == 1 ? "\n" : cycles ? ")\n" : "\n  )\n", out);
}

/* Leaves the block open. */
static bool print_layer(FILE *out, const flwk_game_layer *layer, const char *suffix) {
    fprintf(out, "\nbackdrop layer_%d%s {\n  picture = picture_%d\n", layer->number, suffix,
            layer->number);
    json_t *animation = flwk_describe_animation(&layer->drawn);
    const char *property = NULL;
    json_t *value = NULL;
    json_object_foreach(animation, property, value) {
        if (json_array_size(value) > 0) {
            print_steps(out, property, value);
        } else if (json_is_integer(value) && layer->drawn.cycle_count > 0) {
            fprintf(out, "  %s = %d\n", property, whole(value));
        }
    }
    if (layer->drawn.distort_on != FLWK_DISTORT_ON_ALL && layer->drawn.distortion_count > 0) {
        fprintf(out, "  distort_on = %s\n",
                layer->drawn.distort_on == FLWK_DISTORT_ON_EVEN ? "even" : "odd");
    }
    bool described = animation != NULL;
    json_decref(animation);
    return described;
}

static void print_picture(FILE *out, int number) {
    fprintf(out, "image picture_%d = \"" FLWK_LAYER_FILE "\"\n", number, number);
}

bool flwk_print_backdrop_effect(FILE *out, const flwk_game_scene *scene) {
    const flwk_game_layer *first = scene->main, *second = scene->second;
    bool twins = second && second->number == first->number;
    const char *suffix = twins ? "_again" : "";
    fputs("// A battle background of EarthBound. At 256x224, time N / 60 is the game's frame N.\n"
          "color_space = srgb\n\n",
          out);
    print_picture(out, first->number);
    if (second && !twins) {
        print_picture(out, second->number);
    }
    bool ok = print_layer(out, first, "");
    if (second) {
        fprintf(out, "  second = layer_%d%s\n", second->number, suffix);
    }
    if (scene->backdrop.letterbox > 0) {
        fprintf(out, "  letterbox = %d\n", scene->backdrop.letterbox);
    }
    fputs("}\n", out);
    if (second) {
        ok = print_layer(out, second, suffix) && ok;
        fputs("}\n", out);
    }
    fprintf(out, "\nlayer screen { color = sample(layer_%d, uv).rgb }\n", first->number);
    return ok;
}
