/* Turns the game's records into backdrops, whichever source they came from. */
#include "earthbound/game/tables.h"
#include "media/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const flwk_allocator heap;

const char *flwk_game_add_input(flwk_game *game, const char *name, flwk_failure *failure) {
    char *path = NULL;
    if (!FLWK_RESERVE(&heap, game->inputs, game->inputs.count + 1) ||
        asprintf(&path, "%s%s", game->folder ? game->folder : "", name) < 0) {
        flwk_fail_memory(failure);
        return NULL;
    }
    for (size_t i = 0; i < game->inputs.count; i++) {
        if (strcmp(game->inputs.items[i], path) == 0) {
            free(path);
            return game->inputs.items[i];
        }
    }
    return game->inputs.items[game->inputs.count++] = path;
}

char **flwk_game_inputs(const flwk_game *game, int *count) {
    *count = (int)game->inputs.count;
    return game->inputs.items;
}

static bool open_source(flwk_game *game, const char *path, flwk_failure *failure) {
    struct stat status;
    const char *name = flwk_file_name(path);
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        game->folder = asprintf(&game->folder, "%s/", path) < 0 ? NULL : game->folder;
    } else if (strcmp(name, "Project.snake") == 0) {
        game->folder = strndup(path, (size_t)(name - path));
    } else {
        return flwk_rom_open(game, path, failure);
    }
    return game->folder ? flwk_coilsnake_open(game, failure) : flwk_fail_memory(failure);
}

flwk_game *flwk_game_open(const char *path, flwk_failure *failure) {
    flwk_game *game = calloc(1, sizeof *game);
    if (game ? open_source(game, path, failure) : flwk_fail_memory(failure)) {
        return game;
    }
    flwk_game_close(game);
    return NULL;
}

void flwk_game_close(flwk_game *game) {
    if (!game) {
        return;
    }
    for (size_t i = 0; i < game->inputs.count; i++) {
        free(game->inputs.items[i]);
    }
    flwk_free(&heap, game->inputs.items);
    free(game->rom);
    free(game->folder);
    free(game);
}

const flwk_game_battle *flwk_game_groups(flwk_game *game, flwk_failure *failure) {
    return game->rom || flwk_coilsnake_read_groups(game, failure) ? game->groups : NULL;
}

/* ---- Layers ---- */

static void add_cycle(flwk_backdrop_layer *layer, flwk_cycle_kind kind, const uint8_t range[2]) {
    if (range[0] <= range[1] && range[1] < FLWK_BACKDROP_COLORS) {
        layer->cycles[layer->cycle_count++] = (flwk_backdrop_cycle){kind, range[0], range[1]};
    }
}

static void read_cycles(const layer_record *record, flwk_backdrop_layer *layer) {
    enum { ROTATE_ONE = 1, ROTATE_TWO, BOUNCE };
    if (record->cycle_type == ROTATE_TWO) {
        add_cycle(layer, FLWK_CYCLE_ROTATE, record->ranges[1]);
    }
    if (record->cycle_type >= ROTATE_ONE && record->cycle_type <= BOUNCE) {
        add_cycle(layer, record->cycle_type == BOUNCE ? FLWK_CYCLE_BOUNCE : FLWK_CYCLE_ROTATE,
                  record->ranges[0]);
    }
    layer->cycle_every = layer->cycle_count > 0 ? record->cycle_period : 0;
}

typedef struct play_order {
    uint8_t entries[SLOT_COUNT];
    int count;
    int endless; /* the step that never ends whatever its duration, or -1 */
} play_order;

/* The game starts at the second slot, and goes back to the first from the last or from an empty
 * one. If the first is empty too, it loads nothing, and the step before carries on. */
static play_order order_slots(const uint8_t slots[SLOT_COUNT]) {
    play_order order = {.endless = -1};
    for (int slot = 1; slot < SLOT_COUNT && slots[slot] != 0; slot++) {
        order.entries[order.count++] = slots[slot];
    }
    if (slots[0] != 0) {
        order.entries[order.count++] = slots[0];
    } else {
        order.endless = order.count - 1;
    }
    return order;
}

static bool check_entry(int entry, const char *table, int count, flwk_failure *failure) {
    return entry < count ||
           flwk_fail(failure, "it names %s %d, but the last is %d", table, entry, count - 1);
}

static int16_t signed_value(const word bytes) {
    return (int16_t)word_value(bytes);
}

static bool read_scrolls(const flwk_game *game, play_order order, flwk_backdrop_layer *layer,
                         flwk_failure *failure) {
    for (int i = 0; i < order.count && (i == 0 || layer->scrolls[i - 1].frames != 0); i++) {
        if (!check_entry(order.entries[i], "scroll", SCROLL_COUNT, failure)) {
            return false;
        }
        const scroll_record *step = &game->scrolls[order.entries[i]];
        layer->scrolls[layer->scroll_count++] = (flwk_backdrop_scroll){
            .frames = i == order.endless ? 0 : word_value(step->duration),
            .speed = {signed_value(step->speed[0]), signed_value(step->speed[1])},
            .acceleration = {signed_value(step->acceleration[0]),
                             signed_value(step->acceleration[1])},
        };
    }
    return true;
}

static bool read_distortions(const flwk_game *game, play_order order, flwk_backdrop_layer *layer,
                             flwk_failure *failure) {
    for (int i = 0; i < order.count && (i == 0 || layer->distortions[i - 1].frames != 0); i++) {
        if (!check_entry(order.entries[i], "distortion", DISTORTION_COUNT, failure)) {
            return false;
        }
        const distortion_record *step = &game->distortions[order.entries[i]];
        layer->distortions[layer->distortion_count++] = (flwk_backdrop_distortion){
            /* The kinds are numbered as the game's types, and it runs any higher type as 4. */
            .kind = step->type < FLWK_DISTORTION_SHEAR ? step->type : FLWK_DISTORTION_SHEAR,
            .frames = i == order.endless ? 0 : word_value(step->duration),
            .amplitude = word_value(step->amplitude),
            .frequency = word_value(step->frequency),
            .slope = signed_value(step->slope),
            .phase = step->phase,
            .speed = (int8_t)step->speed,
            .amplitude_change = signed_value(step->amplitude_change),
            .frequency_change = signed_value(step->frequency_change),
            .slope_change = signed_value(step->slope_change),
        };
    }
    return true;
}

static bool read_layer(flwk_game *game, int number, flwk_game_layer *layer, flwk_failure *failure) {
    if (number < 0 || number >= FLWK_GAME_LAYERS) {
        return flwk_fail(failure, "the layers are 0 to %d", FLWK_GAME_LAYERS - 1);
    }
    const layer_record *record = &game->layers[number];
    if (record->depth != 2 && record->depth != 4) {
        return flwk_fail(failure, "its colour depth is %d, not 2 or 4", record->depth);
    }
    layer->number = number;
    layer->depth = record->depth;
    layer->shares_turns = record->distortions[0] != 0;
    layer->drawn = (flwk_backdrop_layer){.picture = layer->picture};
    read_cycles(record, &layer->drawn);
    return read_scrolls(game, order_slots(record->scrolls), &layer->drawn, failure) &&
           read_distortions(game, order_slots(record->distortions), &layer->drawn, failure) &&
           (game->rom ? flwk_rom_read_art(game, layer, failure)
                      : flwk_coilsnake_read_art(game, layer, failure));
}

bool flwk_game_read_layer(flwk_game *game, int number, flwk_game_layer *layer,
                          flwk_failure *failure) {
    flwk_failure reason = {{0}};
    return read_layer(game, number, layer, &reason) ||
           flwk_fail(failure, "cannot read layer %d: %s", number, reason.message);
}

bool flwk_game_read_scene(flwk_game *game, flwk_game_battle battle, flwk_game_scene *scene,
                          flwk_failure *failure) {
    static const int letterbox_rows[FLWK_GAME_LETTERBOXES] = {0, 48, 58, 68};
    if ((unsigned)battle.letterbox >= FLWK_GAME_LETTERBOXES) {
        return flwk_fail(failure, "the letterbox style is %d, not 0 to 3", battle.letterbox);
    }
    flwk_game_layer *one = &scene->layers[0], *two = &scene->layers[1];
    bool paired = battle.layers[1] != 0;
    if (!flwk_game_read_layer(game, battle.layers[0], one, failure) ||
        (paired && !flwk_game_read_layer(game, battle.layers[1], two, failure))) {
        return false;
    }
    if (paired && two->shares_turns) {
        one->drawn.distort_on = FLWK_DISTORT_ON_EVEN;
        two->drawn.distort_on = FLWK_DISTORT_ON_ODD;
    }
    /* With 16 colours the game puts the layers on the console's screens the other way round. */
    bool swapped = paired && one->depth == 4;
    scene->main = swapped ? two : one;
    scene->second = swapped ? one : paired ? two : NULL;
    scene->backdrop = (flwk_backdrop){
        .main = scene->main->drawn,
        .second = paired ? scene->second->drawn : (flwk_backdrop_layer){0},
        .letterbox = letterbox_rows[battle.letterbox],
    };
    return true;
}
