#include "cli/earthbound/earthbound.h"

#include "cli/group.h"
#include "cli/messages.h"
#include "cli/verbs.h"

#include <stdlib.h>

bool flwk_value_layers(const flwk_option *option, const char *text, flwk_failure *expected) {
    uint64_t first = 0;
    uint64_t second = 0;
    const char *end = flwk_scan_whole(text, 0, FLWK_GAME_LAYERS - 1, &first);
    if (end && *end == ',') {
        end = flwk_scan_whole(end + 1 + (end[1] == ' '), 0, FLWK_GAME_LAYERS - 1, &second);
    }
    int *layers = option->place;
    layers[0] = (int)first;
    layers[1] = (int)second;
    return (end && !*end) || flwk_fail(expected, "one or two layers from 0 to %d, as in 219,218",
                                       FLWK_GAME_LAYERS - 1);
}

int flwk_battle_choices(const flwk_battle_request *request) {
    return (request->layers[0] != FLWK_NOT_GIVEN) + (request->group != FLWK_NOT_GIVEN);
}

flwk_game *flwk_open_game(const char *path) {
    flwk_failure failure = {{0}};
    flwk_game *game = flwk_game_open(path, &failure);
    if (!game) {
        flwk_complain("%s: %s", path, failure.message);
    }
    return game;
}

static bool read_scene(flwk_game *game, const flwk_battle_request *request, flwk_game_scene *scene,
                       flwk_failure *failure) {
    flwk_game_battle battle = {{request->layers[0], request->layers[1]}, 0};
    if (request->group != FLWK_NOT_GIVEN) {
        const flwk_game_battle *groups = flwk_game_groups(game, failure);
        if (!groups) {
            return false;
        }
        battle = groups[request->group];
    }
    if (request->letterbox != FLWK_NOT_GIVEN) {
        battle.letterbox = request->letterbox;
    }
    return flwk_game_read_scene(game, battle, scene, failure);
}

flwk_game_scene *flwk_read_battle(flwk_game *game, const char *path,
                                  const flwk_battle_request *request) {
    flwk_failure failure = {{0}};
    flwk_game_scene *scene = malloc(sizeof *scene);
    if (scene ? read_scene(game, request, scene, &failure) : flwk_fail_memory(&failure)) {
        return scene;
    }
    flwk_complain("%s: %s", path, failure.message);
    free(scene);
    return NULL;
}

flwk_strings flwk_files_of_game(const flwk_game *game) {
    flwk_strings files = {0};
    files.items = flwk_game_inputs(game, &files.count);
    return files;
}

int flwk_verb_earthbound(int argc, char **argv) {
    static const flwk_verb verbs[] = {
        {"list", flwk_verb_earthbound_list, "show every layer and its animation"},
        {"render", flwk_verb_earthbound_render, "draw a backdrop, or a contact sheet of them all"},
        {"extract", flwk_verb_earthbound_extract, "turn a backdrop into an effect to edit"},
    };
    static const flwk_verb_group group = {
        .name = "earthbound",
        .about = "The battle backgrounds of EarthBound (USA), frame for frame, from your own ROM\n"
                 "or from a CoilSnake project's folder.",
        .examples = "  flarewick earthbound render earthbound.sfc --all -o layers.png\n"
                    "  flarewick earthbound render earthbound.sfc --layers 219,218 -o pair.mp4\n",
        .verbs = verbs,
        .verb_count = FLWK_COUNT(verbs),
    };
    return flwk_run_group(&group, argc, argv);
}
