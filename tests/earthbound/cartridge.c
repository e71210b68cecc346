#include "cartridge.h"

#include "support/dice.h"
#include "support/saving.h"

#include <sys/stat.h>

enum { TILE_COUNT = 24, BASE = 0xC00000, GROUP_LAYERS = 0xBD89A, GROUP_RECORDS = 0x10C60D };

art arts[ART_COUNT];
uint8_t rom[HACK_SIZE];

void put_word(size_t at, unsigned value) {
    rom[at] = (uint8_t)value;
    rom[at + 1] = (uint8_t)(value >> 8);
}

static void put_text(size_t at, const char *text) {
    while (*text) {
        rom[at++] = (uint8_t)*text++;
    }
}

static void put_pointer(size_t low_at, size_t high_at, size_t offset) {
    size_t address = offset < 0x400000 ? offset + BASE : offset;
    put_word(low_at, address & 0xFFFF);
    put_word(high_at, (unsigned)(address >> 16));
}

void put_group(int group, int first, int second, int letterbox) {
    put_word(GROUP_LAYERS + 4 * group, first);
    put_word(GROUP_LAYERS + 4 * group + 2, second);
    rom[GROUP_RECORDS + 8 * group + 7] = (uint8_t)letterbox;
}

uint8_t *layer_bytes(int layer) {
    return rom + LAYER_TABLE + 17 * layer;
}

void start_rom(uint32_t tiles, uint32_t arrangements, uint32_t palettes) {
    memset(rom, 0, sizeof rom);
    put_text(0xFFB0, "01MB  ");
    put_text(0xFFC0, "EARTH BOUND          \x31\x02\x0C\x03\x01\x33");
    put_pointer(TILES_CODE + 1, TILES_CODE + 6, tiles);
    put_pointer(ARRANGEMENTS_CODE + 1, ARRANGEMENTS_CODE + 6, arrangements);
    put_pointer(PALETTES_CODE + 1, PALETTES_CODE + 6, palettes);
}

/* Gives where the art ends. */
static size_t generate_art(dice *d, art *made, int depth, size_t at) {
    uint8_t pixels[TILE_COUNT][8][8];
    uint8_t planes[TILE_COUNT * 32] = {0};
    for (int i = 0; i < TILE_COUNT * 64; i++) {
        int tile = i / 64, y = i / 8 % 8, x = i % 8;
        int index = (tile % 2 ? roll(d, 16) : (x + 2 * y) * tile / 16) % (1 << depth);
        pixels[tile][y][x] = (uint8_t)index;
        for (int plane = 0; plane < depth; plane++) {
            planes[tile * 8 * depth + (plane >= 2 ? 16 : 0) + 2 * y + (plane & 1)] |=
                (index >> plane & 1) << (7 - x);
        }
    }
    uint8_t cells[32 * 32][2];
    for (int cell = 0; cell < 32 * 32; cell++) {
        int tile = (cell * 7 + cell / 256) % TILE_COUNT, flips = cell / 3 % 4;
        cells[cell][0] = (uint8_t)tile;
        cells[cell][1] = (uint8_t)(flips << 6 | (cell & 1) << 5); /* with a priority to ignore */
        for (int y = 0; y < 8; y++) {
            for (int x = 0; x < 8; x++) {
                made->picture[(cell / 32 * 8 + y) * 256 + cell % 32 * 8 + x] =
                    pixels[tile][flips & 2 ? 7 - y : y][flips & 1 ? 7 - x : x];
            }
        }
    }
    for (int i = 0; i < 16; i++, at += 2) {
        made->palette[i] = (uint16_t)roll(d, 1 << 15);
        put_word(at, made->palette[i]);
    }
    unsigned used = 0;
    made->tiles_at = at;
    made->arrangement_at = at + pack(planes, (size_t)TILE_COUNT * 8 * depth, rom + at, &used);
    return made->arrangement_at +
           pack((uint8_t *)cells, sizeof cells, rom + made->arrangement_at, &used);
}

static void generate_steps(dice *d, size_t table, int count, int size) {
    for (int i = size; i < count * size; i++) {
        rom[table + i] = (uint8_t)roll(d, 256);
    }
    for (int i = 1; i < count; i++) {
        put_word(table + i * size, roll(d, 9));
    }
}

static void generate_layer(dice *d, int layer, int first_art) {
    uint8_t *record = layer_bytes(layer);
    record[0] = record[1] = (uint8_t)(first_art + layer % ART_COUNT);
    record[2] = layer % 2 ? 4 : 2;
    record[3] = (uint8_t)roll(d, 4);
    for (int i = 4; i <= 8; i++) {
        record[i] = (uint8_t)roll(d, i % 2 ? 16 : 6);
    }
    for (int i = 9; i <= 16; i++) {
        record[i] = (uint8_t)(roll(d, 4) ? roll(d, i <= 12 ? 120 : 135) : 0);
    }
}

void generate_rom(bool as_hack) {
    uint32_t tables[][3] = {{0xAD7A1, 0xAD93D, 0xADAD9}, {0x412345, 0x30FFFE, 0x5FF000}};
    const uint32_t *table = tables[as_hack];
    start_rom(table[0], table[1], table[2]);
    dice d = {7};
    int first_art = as_hack ? 252 : 0;
    size_t at = as_hack ? 0x420000 : 0xA0000;
    for (int i = 0; i < ART_COUNT; i++) {
        size_t palette = at, entry = (size_t)4 * (first_art + i);
        at = generate_art(&d, &arts[i], i % 2 ? 4 : 2, at);
        arts[i].tiles_pointer_at = table[0] + entry;
        const size_t items[] = {arts[i].tiles_at, arts[i].arrangement_at, palette};
        for (int k = 0; k < 3; k++) {
            put_pointer(table[k] + entry, table[k] + entry + 2, items[k]);
        }
    }
    generate_steps(&d, SCROLL_TABLE, 120, 10);
    generate_steps(&d, DISTORTION_TABLE, 135, 17);
    for (int i = 1; i < 135; i++) {
        rom[DISTORTION_TABLE + 17 * i + 2] = (uint8_t)roll(&d, 6);
    }
    for (int layer = 0; layer < FLWK_GAME_LAYERS; layer++) {
        generate_layer(&d, layer, first_art);
    }
    for (int group = 0; group < FLWK_GAME_GROUPS; group++) {
        put_group(group, group % 327, group % 3 ? 326 - group % 300 : 0, group % 4);
    }
}

void save_rom(const char *path, size_t size, bool with_copier_header) {
    static const uint8_t header[512];
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite(header, 1, with_copier_header ? sizeof header : 0, file);
    assert_int_equal(fwrite(rom, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

const flwk_game_scene *read_scene(const char *path, int first, int second) {
    static flwk_game_scene scene;
    flwk_failure failure = {{0}};
    flwk_game *game = flwk_game_open(path, &failure);
    if (!game ||
        !flwk_game_read_scene(game, (flwk_game_battle){{first, second}, 0}, &scene, &failure)) {
        fail_msg("%s", failure.message);
    }
    flwk_game_close(game);
    return &scene;
}

/* ---- CoilSnake ---- */

static FILE *create(const char *folder, const char *name) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    return file;
}

/* Odd rows are signed, as new projects have them, and even ones unsigned, as old ones do. */
static int word_in(const uint8_t *at, int row) {
    int value = at[0] | at[1] << 8;
    return row % 2 && value >= 0x8000 ? value - 0x10000 : value;
}

static void save_layer_table(FILE *file) {
    static const char *const cycles[] = {"none", "'1'", "1 + 2", "1 (Reverse)"};
    for (int row = 0; row < FLWK_GAME_LAYERS; row++) {
        const uint8_t *r = layer_bytes(row);
        fprintf(file,
                "%d:\n  Colour depth: %d\n  Palette Cycle: %s\n  Palette Cycle 1 Begin: %d\n"
                "  Palette Cycle 1 End: %d\n  Palette Cycle 2 Begin: %d\n"
                "  Palette Cycle 2 End: %d\n  Palette-changing speed: 0x%x\n",
                row, r[2], cycles[r[3]], r[4], r[5], r[6], r[7], r[8]);
        for (int slot = 0; slot < 4; slot++) {
            fprintf(file, "  Distortion %d: %d\n  Scrolling Movement %d: %d\n", slot + 1,
                    r[13 + slot], slot + 1, r[9 + slot]);
        }
    }
    fclose(file);
}

static void save_scroll_table(FILE *file) {
    for (int row = 119; row >= 0; row--) {
        const uint8_t *r = rom + SCROLL_TABLE + 10 * row;
        fprintf(file,
                "%d: {Duration: %d, Horizontal Acceleration: %d, Horizontal Movement: %d,\n"
                "  Vertical Acceleration: %d, Vertical Movement: %d}\n",
                row, word_in(r, 0), word_in(r + 6, row), word_in(r + 2, row), word_in(r + 8, row),
                word_in(r + 4, row));
    }
    fclose(file);
}

static void save_distortion_table(FILE *file) {
    static const char *const types[] = {"unknown type 0",         "Horizontal, Smooth",
                                        "horizontal, interlaced", "vertical, smooth",
                                        "unknown type 4",         "5"};
    for (int row = 0; row < 135; row++) {
        const uint8_t *r = rom + DISTORTION_TABLE + 17 * row;
        fprintf(file,
                "%d:\n  Ripple Amplitude: %d\n  Ripple Amplitude Acceleration: %d\n"
                "  Ripple Frequency: %d\n  Ripple Frequency Acceleration: %d\n  Speed: %d\n"
                "  Type: %s\n  Unknown A: %d\n  Unknown B: %d\n  Unknown C: %d\n  Unknown D: %d\n",
                row, word_in(r + 5, 0), word_in(r + 12, row), word_in(r + 3, 0),
                word_in(r + 10, row), row % 2 ? (int8_t)r[14] : r[14], types[r[2]], word_in(r, 0),
                r[7], word_in(r + 8, row), word_in(r + 15, row));
    }
    fclose(file);
}

static void save_group_table(FILE *file) {
    for (int row = 0; row < FLWK_GAME_GROUPS; row++) {
        const uint8_t *r = rom + GROUP_LAYERS + 4 * row;
        fprintf(file,
                "%d:\n  Background 1: %d\n  Background 2: %d\n  Enemies:\n"
                "  - {Amount: 1, Enemy: 2}\n  Letterbox Size: %d\n",
                row, word_in(r, 0), word_in(r + 2, 0), rom[GROUP_RECORDS + 8 * row + 7]);
    }
    fclose(file);
}

static void save_art(const char *path, const art *saved) {
    uint8_t palette[16][4];
    for (int i = 0; i < 16 * 4; i++) {
        palette[i / 4][i % 4] = i % 4 == 3 ? 255 : (saved->palette[i / 4] >> i % 4 * 5 & 31) * 8;
    }
    flwk_png png = {FLWK_PNG_INDEXED, 256, 256, 8, saved->picture, palette, 16};
    assert_true(write_png_file(path, &png, &(flwk_failure){{0}}));
}

void save_project(const char *folder) {
    char path[256], original[256];
    snprintf(path, sizeof path, "%s/BattleBGs", folder);
    assert_int_equal(mkdir(folder, 0700) | mkdir(path, 0700), 0);
    fclose(create(folder, "Project.snake"));
    save_layer_table(create(folder, "bg_data_table.yml"));
    save_scroll_table(create(folder, "bg_scrolling_table.yml"));
    save_distortion_table(create(folder, "bg_distortion_table.yml"));
    save_group_table(create(folder, "enemy_groups.yml"));
    for (int layer = 0; layer < FLWK_GAME_LAYERS; layer++) {
        snprintf(path, sizeof path, "%s/BattleBGs/%03d.png", folder, layer);
        snprintf(original, sizeof original, "%s/BattleBGs/%03d.png", folder, layer % ART_COUNT);
        if (layer < ART_COUNT) {
            save_art(path, &arts[layer]);
        } else {
            assert_int_equal(link(original, path), 0);
        }
    }
}
