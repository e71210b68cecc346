/* Builds ROM images and CoilSnake projects, from generated art. */
#ifndef FLWK_TESTS_EARTHBOUND_CARTRIDGE_H
#define FLWK_TESTS_EARTHBOUND_CARTRIDGE_H

#include "cli/program.h"
#include "earthbound/game/game.h"

enum {
    ROM_SIZE = 3 << 20,
    HACK_SIZE = 6 << 20,
    LAYER_TABLE = 0xADCA1,
    SCROLL_TABLE = 0xAF258,
    DISTORTION_TABLE = 0xAF708,
    TILES_CODE = 0x2D1BA,
    ARRANGEMENTS_CODE = 0x2D2C1,
    PALETTES_CODE = 0x2D3BB,
    ART_COUNT = 4,
};

/* Layer N shows arts[N % ART_COUNT]. Even ones have 2 bits a pixel, and odd ones 4. */
typedef struct art {
    uint8_t picture[256 * 256];
    uint16_t palette[16];
    size_t tiles_at, arrangement_at, tiles_pointer_at;
} art;

extern art arts[ART_COUNT];
extern uint8_t rom[HACK_SIZE];

void put_word(size_t at, unsigned value);
void put_group(int group, int first, int second, int letterbox);

/* Empties `rom`, but for the header and the code that finds the three pointer tables. */
void start_rom(uint32_t tiles, uint32_t arrangements, uint32_t palettes);

/* Fills `rom` and `arts`. A hack has longer pointer tables, and all its art past 4 MiB. */
void generate_rom(bool as_hack);

uint8_t *layer_bytes(int layer);

void save_rom(const char *path, size_t size, bool with_copier_header);

/* Saves a generated ROM as CoilSnake would. */
void save_project(const char *folder);

/* Compresses with whichever operation goes furthest, and sets a bit in `used` for each. */
size_t pack(const uint8_t *plain, size_t size, uint8_t *packed, unsigned *used);

/* Fails the test unless it can be read. It lasts until the next call. */
const flwk_game_scene *read_scene(const char *path, int first, int second);

#endif
