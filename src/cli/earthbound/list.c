#include "cli/earthbound/earthbound.h"
#include "cli/json.h"
#include "cli/messages.h"

#include <stdio.h>
#include <stdlib.h>

enum { CYCLE_WIDTH = 34, SCROLL_WIDTH = 19, DISTORTION_WIDTH = 16, GROUPS_SHOWN = 3 };

/* The enemy groups whose battles show the layer. */
static json_t *groups_of(const flwk_game_battle *groups, int layer) {
    json_t *list = json_array();
    for (int i = 0; groups && i < FLWK_GAME_GROUPS; i++) {
        if (groups[i].layers[0] == layer || (layer != 0 && groups[i].layers[1] == layer)) {
            json_array_append_new(list, json_integer(i));
        }
    }
    return list;
}

static json_t *describe_layer(const flwk_game_layer *layer, const flwk_game_battle *groups) {
    json_t *row = json_pack("{si si}", "layer", layer->number, "colors", 1 << layer->depth);
    if (json_object_update_new(row, flwk_describe_animation(&layer->drawn)) != 0 ||
        json_object_set_new(row, "groups", groups_of(groups, layer->number)) != 0) {
        json_decref(row);
        return NULL;
    }
    return row;
}

static int whole(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

/* Ends a cell of which `used` characters are printed. */
static void end_cell(int used, int width) {
    used += used == 0 ? printf("-") : 0;
    printf("%*s  ", used < width ? width - used : 0, "");
}

static void print_cycles(const json_t *row) {
    int used = 0;
    const json_t *cycles = json_object_get(row, "cycle");
    for (size_t i = 0; i < json_array_size(cycles); i++) {
        const json_t *cycle = json_array_get(cycles, i);
        used += printf("%s %d-%d ", json_string_value(json_object_get(cycle, "kind")),
                       whole(cycle, "first"), whole(cycle, "last"));
    }
    end_cell(used + (used ? printf("every %d", whole(row, "cycle_every")) : 0), CYCLE_WIDTH);
}

/* A sequence is shown by its first step, and how many more there are. */
static void print_steps(const json_t *steps, int width) {
    int used = 0;
    const json_t *first = json_array_get(steps, 0);
    const json_t *speed = json_object_get(first, "speed");
    if (json_is_array(speed)) {
        used = printf("%+.2f,%+.2f", json_number_value(json_array_get(speed, 0)) / 256,
                      json_number_value(json_array_get(speed, 1)) / 256);
    } else if (first) {
        used = printf("%s", json_string_value(json_object_get(first, "kind")));
    }
    if (json_array_size(steps) > 1) {
        used += printf(" (1/%zu)", json_array_size(steps));
    }
    end_cell(used, width);
}

static void print_row(const json_t *row) {
    printf("%5d  ", whole(row, "layer"));
    if (json_object_get(row, "error")) {
        puts("unreadable");
        return;
    }
    printf("%6d  ", whole(row, "colors"));
    print_cycles(row);
    print_steps(json_object_get(row, "scroll"), SCROLL_WIDTH);
    print_steps(json_object_get(row, "distortion"), DISTORTION_WIDTH);
    const json_t *groups = json_object_get(row, "groups");
    size_t count = json_array_size(groups);
    for (size_t i = 0; i < count && i < GROUPS_SHOWN; i++) {
        printf("%s%d", i ? "," : "", (int)json_integer_value(json_array_get(groups, i)));
    }
    puts(count == 0 ? "-" : count > GROUPS_SHOWN ? ",..." : "");
}

static bool print_table(json_t *rows) {
    printf("layer  colors  %-*s  %-*s  %-*s  enemy groups\n", CYCLE_WIDTH, "cycle", SCROLL_WIDTH,
           "scroll, px a frame", DISTORTION_WIDTH, "distortion");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        print_row(json_array_get(rows, i));
    }
    json_decref(rows);
    return true;
}

static json_t *describe_groups(const flwk_game_battle *groups) {
    json_t *list = json_array();
    for (int i = 0; groups && i < FLWK_GAME_GROUPS; i++) {
        const int *layers = groups[i].layers;
        json_t *shown = json_pack(layers[1] ? "[ii]" : "[i]", layers[0], layers[1]);
        json_array_append_new(list, json_pack("{si so si}", "group", i, "layers", shown,
                                              "letterbox", groups[i].letterbox));
    }
    return list;
}

/* Lists what it can, and gives whether that was everything. */
static bool list_game(flwk_game *game, const char *path, bool as_json) {
    flwk_failure failure = {{0}};
    const flwk_game_battle *groups = flwk_game_groups(game, &failure);
    bool sound = groups || flwk_complain("%s: %s", path, failure.message);
    json_t *rows = json_array();
    flwk_game_layer layer;
    for (int i = 0; i < FLWK_GAME_LAYERS; i++) {
        failure.message[0] = '\0';
        json_t *row = NULL;
        if (flwk_game_read_layer(game, i, &layer, &failure)) {
            row = describe_layer(&layer, groups);
        } else {
            sound = flwk_complain("%s: %s", path, failure.message);
            row = json_pack("{si so}", "layer", i, "error", flwk_json_text(failure.message));
        }
        if (json_array_append_new(rows, row) != 0) {
            json_decref(rows);
            return flwk_succeeded(path, FLWK_ERROR_MEMORY, NULL);
        }
    }
    if (!as_json) {
        return print_table(rows) && sound;
    }
    return flwk_json_print(
               json_pack("{so so}", "layers", rows, "groups", describe_groups(groups))) &&
           putchar('\n') && sound;
}

int flwk_verb_earthbound_list(int argc, char **argv) {
    bool as_json = false;
    const flwk_option options[] = {
        {"--json", NULL, "every number of every step, and the enemy groups", .place = &as_json},
    };
    const flwk_command command = {
        .name = "earthbound list",
        .usage = "ROM [OPTIONS]",
        .about = "Shows every layer of EarthBound's battle backgrounds, and its animation.\n"
                 "ROM may also be a CoilSnake project's folder.",
        .examples = "  flarewick earthbound list earthbound.sfc\n"
                    "  flarewick earthbound list my-hack/ --json\n",
        .file_kind = FLWK_ROM_FILE_KIND,
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    const char *path = flwk_parse_command(&command, argc, argv).items[0];
    flwk_game *game = flwk_open_game(path);
    bool ok = game && list_game(game, path, as_json);
    flwk_game_close(game);
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}
