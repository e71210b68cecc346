/* Reads the tables and pictures of a ROM. Offsets leave out any copier header. */
#include "earthbound/game/tables.h"
#include "earthbound/game/unpack.h"
#include "media/input.h"

#include <stdlib.h>
#include <string.h>

enum {
    RETAIL_SIZE = 3 << 20,
    MAX_FILE_SIZE = 64 << 20,
    COPIER_HEADER = 512,
    FIRST_ADDRESS = 0xC00000, /* where the console sees offset 0 */

    GAME_CODE = 0xFFB0,
    TITLE = 0xFFC0,
    LOW_TITLE = 0x7FC0, /* where the other kind of cartridge keeps it */
    TITLE_LENGTH = 21,
    REGION = 0xFFD9,
    REGION_USA = 1,

    LAYER_TABLE = 0xADCA1,
    SCROLL_TABLE = 0xAF258,
    DISTORTION_TABLE = 0xAF708,
    GROUP_LAYERS = 0xBD89A,
    GROUP_RECORDS = 0x10C60D,

    /* Hacks move the pointer tables, so each is found through code that loads its address. */
    TILES_CODE = 0x2D1BA,
    ARRANGEMENTS_CODE = 0x2D2C1,
    PALETTES_CODE = 0x2D3BB,

    TILE_SIZE = 8,
    CELLS_ACROSS = FLWK_BACKDROP_PICTURE_SIZE / TILE_SIZE,
    CELL_TILE = 0x3FF,
    CELL_FLIP_X = 0x4000,
    CELL_FLIP_Y = 0x8000,
};

/* ---- Knowing the file ---- */

static bool holds(const flwk_game *game, size_t at, const char *text) {
    return at + strlen(text) <= game->rom_size && memcmp(game->rom + at, text, strlen(text)) == 0;
}

/* A hack may change the title, but has no reason to change the maker's and game's codes. */
static bool is_earthbound(const flwk_game *game, size_t start) {
    return holds(game, start + TITLE, "EARTH BOUND") ||
           (start + REGION < game->rom_size && holds(game, start + GAME_CODE, "01MB  ") &&
            game->rom[start + REGION] == REGION_USA);
}

/* The length of the title at `at` without its padding; 0 if those bytes are not one. */
static int title_length(const flwk_game *game, size_t at) {
    int length = 0;
    for (int i = 0; i < TITLE_LENGTH; i++) {
        if (at + i >= game->rom_size || game->rom[at + i] < ' ' || game->rom[at + i] > '~') {
            return 0;
        }
        length = game->rom[at + i] == ' ' ? length : i + 1;
    }
    return length;
}

static bool name_wrong_file(const flwk_game *game, flwk_failure *failure) {
    if (holds(game, 0, "PK\3\4") || holds(game, 0, "7z\xBC") || holds(game, 0, "\x1F\x8B")) {
        return flwk_fail(failure, "this is an archive: unpack the ROM from it first");
    }
    if (holds(game, 0, "PATCH") || holds(game, 0, "BPS1")) {
        return flwk_fail(failure, "this is a patch: apply it to a ROM first");
    }
    if (game->rom_size < TITLE + TITLE_LENGTH) {
        return flwk_fail(failure,
                         "this is truncated or not a ROM: it has %zu bytes, and EarthBound has %d",
                         game->rom_size, RETAIL_SIZE);
    }
    size_t start = game->rom_size % 1024 == COPIER_HEADER ? COPIER_HEADER : 0;
    size_t title = start + (title_length(game, start + TITLE) ? TITLE : LOW_TITLE);
    int length = title_length(game, title);
    if (length > 0 && game->rom_size >= 1 << 18 && (game->rom_size - start) % (1 << 15) == 0) {
        return flwk_fail(failure, "this is a ROM of '%.*s', not of EarthBound (USA)", length,
                         (const char *)game->rom + title);
    }
    return flwk_fail(failure, "this is not an EarthBound (USA) ROM: it lacks the game's header");
}

bool flwk_rom_open(flwk_game *game, const char *path, flwk_failure *failure) {
    game->rom = (uint8_t *)flwk_read_file(path, MAX_FILE_SIZE, &game->rom_size, failure);
    if (!game->rom || !flwk_game_add_input(game, path, failure)) {
        return false;
    }
    /* Going by the header, not the file's size, knows a truncated ROM for what it is. */
    if (is_earthbound(game, COPIER_HEADER)) {
        game->rom_size -= COPIER_HEADER;
        memmove(game->rom, game->rom + COPIER_HEADER, game->rom_size);
    } else if (!is_earthbound(game, 0)) {
        return name_wrong_file(game, failure);
    }
    if (game->rom_size < RETAIL_SIZE) {
        return flwk_fail(failure, "the ROM is truncated: it has %zu bytes of at least %d",
                         game->rom_size, RETAIL_SIZE);
    }
    memcpy(game->layers, game->rom + LAYER_TABLE, sizeof game->layers);
    memcpy(game->scrolls, game->rom + SCROLL_TABLE, sizeof game->scrolls);
    memcpy(game->distortions, game->rom + DISTORTION_TABLE, sizeof game->distortions);
    for (int i = 0; i < FLWK_GAME_GROUPS; i++) {
        const uint8_t *layers = game->rom + GROUP_LAYERS + 4 * i;
        game->groups[i] = (flwk_game_battle){{word_value(layers), word_value(layers + 2)},
                                             game->rom[GROUP_RECORDS + 8 * i + 7]};
    }
    return true;
}

/* ---- Pictures ---- */

/* Where `size` bytes at an address start in the ROM, or 0 if they are not all there. */
static size_t locate(const flwk_game *game, const word low, const word high, size_t size) {
    uint32_t address = word_value(low) | (uint32_t)word_value(high) << 16;
    size_t offset = address >= FIRST_ADDRESS ? address - FIRST_ADDRESS : address;
    return offset <= game->rom_size - size ? offset : 0;
}

/* The offset of an item in a table of pointers, or 0. Tables may have grown to any length. */
static size_t find_item(const flwk_game *game, size_t code, size_t index, size_t size,
                        const char *what, flwk_failure *failure) {
    size_t table = locate(game, game->rom + code + 1, game->rom + code + 6, 4 * (index + 1));
    const uint8_t *pointer = game->rom + table + 4 * index;
    size_t item = table ? locate(game, pointer, pointer + 2, size) : 0;
    if (!item) {
        flwk_fail(failure,
                  "the pointer to %s %s is empty or leads outside the ROM, which is "
                  "corrupt or truncated",
                  table ? "its" : "the table that holds its", what);
    }
    return item;
}

static bool unpack_item(const flwk_game *game, size_t code, size_t index, const char *what,
                        flwk_unpacked *out, flwk_failure *failure) {
    size_t at = find_item(game, code, index, 1, what, failure);
    if (!at) {
        return false;
    }
    const char *problem = flwk_unpack(game->rom + at, game->rom_size - at, out);
    if (problem) {
        flwk_fail(failure, "its %s at 0x%zX is corrupt: it %s", what, at, problem);
    }
    return !problem;
}

/* Bit planes come in pairs, a row of one then a row of the other. */
static void draw_cell(const uint8_t *tile, int depth, unsigned cell, uint8_t *corner) {
    for (int y = 0; y < TILE_SIZE; y++) {
        const uint8_t *row = tile + 2 * (cell & CELL_FLIP_Y ? 7 - y : y);
        for (int x = 0; x < TILE_SIZE; x++) {
            int bit = cell & CELL_FLIP_X ? x : 7 - x;
            int index = 0;
            for (int plane = 0; plane < depth; plane++) {
                index |= (row[plane / 2 * 16 + plane % 2] >> bit & 1) << plane;
            }
            corner[y * FLWK_BACKDROP_PICTURE_SIZE + x] = (uint8_t)index;
        }
    }
}

static bool arrange(const flwk_unpacked *tiles, const flwk_unpacked *cells, flwk_game_layer *layer,
                    flwk_failure *failure) {
    size_t needed = sizeof(word) * CELLS_ACROSS * CELLS_ACROSS;
    if (cells->size < needed) {
        return flwk_fail(failure, "its arrangement is corrupt: it has %zu bytes of %zu",
                         cells->size, needed);
    }
    size_t tile_bytes = (size_t)TILE_SIZE * layer->depth;
    for (int i = 0; i < CELLS_ACROSS * CELLS_ACROSS; i++) {
        unsigned cell = word_value(cells->bytes + 2 * i);
        size_t tile = cell & CELL_TILE;
        if (tile >= tiles->size / tile_bytes) {
            return flwk_fail(failure, "it is corrupt: it shows tile %zu, but has only %zu", tile,
                             tiles->size / tile_bytes);
        }
        int corner = i / CELLS_ACROSS * FLWK_BACKDROP_PICTURE_SIZE + i % CELLS_ACROSS;
        draw_cell(tiles->bytes + tile * tile_bytes, layer->depth, cell,
                  layer->picture + corner * TILE_SIZE);
    }
    return true;
}

bool flwk_rom_read_art(const flwk_game *game, flwk_game_layer *layer, flwk_failure *failure) {
    const layer_record *record = &game->layers[layer->number];
    size_t palette = find_item(game, PALETTES_CODE, record->palette, sizeof layer->drawn.palette,
                               "palette", failure);
    if (!palette) {
        return false;
    }
    for (size_t i = 0; i < FLWK_BACKDROP_COLORS; i++) {
        layer->drawn.palette[i] = word_value(game->rom + palette + 2 * i) & 0x7FFF;
    }
    flwk_unpacked tiles, cells;
    return unpack_item(game, TILES_CODE, record->picture, "tile set", &tiles, failure) &&
           unpack_item(game, ARRANGEMENTS_CODE, record->picture, "arrangement", &cells, failure) &&
           arrange(&tiles, &cells, layer, failure);
}
