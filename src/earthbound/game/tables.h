/* The game's tables in the ROM's own layout, which a project's files are turned back into. */
#ifndef FLWK_EARTHBOUND_GAME_TABLES_H
#define FLWK_EARTHBOUND_GAME_TABLES_H

#include "earthbound/game/game.h"

enum { SCROLL_COUNT = 120, DISTORTION_COUNT = 135, SLOT_COUNT = 4 };

/* Little-endian. */
typedef uint8_t word[2];

static inline uint16_t word_value(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

typedef struct layer_record {
    uint8_t picture, palette, depth;
    uint8_t cycle_type, ranges[2][2], cycle_period;
    uint8_t scrolls[SLOT_COUNT], distortions[SLOT_COUNT];
} layer_record;

typedef struct scroll_record {
    word duration, speed[2], acceleration[2];
} scroll_record;

typedef struct distortion_record {
    word duration;
    uint8_t type;
    word frequency, amplitude;
    uint8_t phase;
    word slope, frequency_change, amplitude_change;
    uint8_t speed;
    word slope_change;
} distortion_record;

_Static_assert(sizeof(layer_record) == 17 && sizeof(scroll_record) == 10 &&
                   sizeof(distortion_record) == 17,
               "records have no padding");

struct flwk_game {
    uint8_t *rom; /* with no copier header; NULL for a project */
    size_t rom_size;
    char *folder; /* a project's; NULL for a ROM */
    FLWK_ARRAY(char *) inputs;

    layer_record layers[FLWK_GAME_LAYERS];
    scroll_record scrolls[SCROLL_COUNT];
    distortion_record distortions[DISTORTION_COUNT];
    flwk_game_battle groups[FLWK_GAME_GROUPS];
};

/* Notes a file as read, and gives its path, or NULL. `name` is within the folder, if there
 * is one. */
const char *flwk_game_add_input(flwk_game *game, const char *name, flwk_failure *failure);

/* Each source fills the tables, and a layer's picture and palette given its number and depth. */
bool flwk_rom_open(flwk_game *game, const char *path, flwk_failure *failure);
bool flwk_rom_read_art(const flwk_game *game, flwk_game_layer *layer, flwk_failure *failure);

bool flwk_coilsnake_open(flwk_game *game, flwk_failure *failure);
bool flwk_coilsnake_read_groups(flwk_game *game, flwk_failure *failure);
bool flwk_coilsnake_read_art(flwk_game *game, flwk_game_layer *layer, flwk_failure *failure);

#endif
