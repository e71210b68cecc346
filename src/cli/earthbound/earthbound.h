/* What the `earthbound` verbs share. */
#ifndef FLWK_CLI_EARTHBOUND_EARTHBOUND_H
#define FLWK_CLI_EARTHBOUND_EARTHBOUND_H

#include "cli/options.h"
#include "cli/recording.h"
#include "earthbound/game/game.h"

#include <jansson.h>
#include <stdio.h>

int flwk_verb_earthbound_extract(int argc, char **argv);
int flwk_verb_earthbound_list(int argc, char **argv);
int flwk_verb_earthbound_render(int argc, char **argv);

#define FLWK_ROM_FILE_KIND "a ROM or a CoilSnake project"

/* Which backdrop the command line asks for. Start from FLWK_NO_BATTLE. */
typedef struct flwk_battle_request {
    int layers[2], group, letterbox;
} flwk_battle_request;

/* clang-format off */
#define FLWK_NO_BATTLE {{FLWK_NOT_GIVEN, 0}, FLWK_NOT_GIVEN, FLWK_NOT_GIVEN}

#define FLWK_BATTLE_OPTIONS(request)                                                             \
    {"--layers", "A[,B]", "one layer or two, from 0 to 326", (request).layers,                   \
     .read = flwk_value_layers},                                                                 \
    {"--group", "N", "an enemy group's layers and letterbox, from 0 to 483", &(request).group,   \
     flwk_value_count, .high = FLWK_GAME_GROUPS - 1},                                            \
    {"--letterbox", "STYLE", "black bars: 0 for none, or 1 to 3, the widest",                    \
     &(request).letterbox, flwk_value_count, .high = FLWK_GAME_LETTERBOXES - 1}
/* clang-format on */

flwk_value_reader flwk_value_layers; /* int[2] */

/* How many of --layers and --group were given. */
int flwk_battle_choices(const flwk_battle_request *request);

/* These two give NULL after printing why. The caller gives the scene to `free`. */
flwk_game *flwk_open_game(const char *path);
flwk_game_scene *flwk_read_battle(flwk_game *game, const char *path,
                                  const flwk_battle_request *request);

flwk_strings flwk_files_of_game(const flwk_game *game);

/* A layer's "cycle", "cycle_every", "scroll" and "distortion", in the words of the `backdrop`
 * block. All but the number are lists of steps, each a "kind" and its arguments. NULL for want of
 * memory. */
json_t *flwk_describe_animation(const flwk_backdrop_layer *layer);

#define FLWK_LAYER_FILE "layer_%d.png"

/* Prints an effect that shows the scene, with each picture in a FLWK_LAYER_FILE beside it. False
 * for want of memory. */
bool flwk_print_backdrop_effect(FILE *out, const flwk_game_scene *scene);

/* Every layer in a grid, each with its number. */
typedef struct flwk_contact_sheet {
    int columns;
    bool readable[FLWK_GAME_LAYERS];
    flwk_game_layer layers[FLWK_GAME_LAYERS];
} flwk_contact_sheet;

flwk_size flwk_contact_sheet_size(int columns);
void flwk_draw_contact_sheet(const flwk_contact_sheet *sheet, uint64_t frame, uint8_t *rgba);

#endif
