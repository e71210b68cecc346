/* The battle backgrounds of EarthBound (USA), from a ROM or from a CoilSnake project. A message is
 * a reason to show after the path. */
#ifndef FLWK_EARTHBOUND_GAME_GAME_H
#define FLWK_EARTHBOUND_GAME_GAME_H

#include "base/failure.h"

#include <flarewick/backdrop.h>

enum { FLWK_GAME_LAYERS = 327, FLWK_GAME_GROUPS = 484, FLWK_GAME_LETTERBOXES = 4 };

typedef struct flwk_game flwk_game;

/* `path` is a ROM, a project's folder or its Project.snake. NULL on failure. */
flwk_game *flwk_game_open(const char *path, flwk_failure *failure);
void flwk_game_close(flwk_game *game);

/* `drawn.picture` points at `picture`, so a layer must not be copied. */
typedef struct flwk_game_layer {
    int number;
    int depth;         /* bits a pixel: 2 or 4 */
    bool shares_turns; /* as a second layer, it and the first distort on alternate frames */
    flwk_backdrop_layer drawn;
    uint8_t picture[FLWK_BACKDROP_PICTURE_SIZE * FLWK_BACKDROP_PICTURE_SIZE];
} flwk_game_layer;

/* A corrupt layer fails by itself, and leaves the others readable. */
bool flwk_game_read_layer(flwk_game *game, int number, flwk_game_layer *layer,
                          flwk_failure *failure);

/* What a battle shows. */
typedef struct flwk_game_battle {
    int layers[2]; /* a second of 0 is none */
    int letterbox; /* the style; 0 is none */
} flwk_game_battle;

/* What each enemy group's battle shows: FLWK_GAME_GROUPS of them, which last as long as `game`. */
const flwk_game_battle *flwk_game_groups(flwk_game *game, flwk_failure *failure);

/* Points into itself, so a scene must not be copied. */
typedef struct flwk_game_scene {
    flwk_backdrop backdrop;
    const flwk_game_layer *main, *second; /* where those of `backdrop` came from; second or NULL */
    flwk_game_layer layers[2];
} flwk_game_scene;

bool flwk_game_read_scene(flwk_game *game, flwk_game_battle battle, flwk_game_scene *scene,
                          flwk_failure *failure);

/* The path of each file that has been read so far. */
char **flwk_game_inputs(const flwk_game *game, int *count);

#endif
