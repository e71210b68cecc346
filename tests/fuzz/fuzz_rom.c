/* An input is a file's size, then the parts of a ROM that lead to its first battle, then its art.
 * The rest of the ROM is zeros. */
#include "games.h"

#include "earthbound/game/unpack.h"

#include <fcntl.h>

enum { COPIER_HEADER = 512, ART = 0xA0000, POINTERS = 0xAD7A1, POINTERS_APART = 0x19C };

static const struct {
    size_t at, size;
} parts[] = {{0, 8},
             {0x7FC0, 21},
             {0xFFB0, 42},
             {TILES_CODE, 8},
             {ARRANGEMENTS_CODE, 8},
             {PALETTES_CODE, 8},
             {POINTERS, 8},
             {POINTERS + POINTERS_APART, 8},
             {POINTERS + 2 * POINTERS_APART, 8},
             {LAYER_TABLE, 2 * 17},
             {SCROLL_TABLE, 4 * 10},
             {DISTORTION_TABLE, 4 * 17},
             {0xBD89A, 4},
             {0x10C60D, 8}};

void add_seeds(void) {
    static const uint32_t sizes[] = {ROM_SIZE, ROM_SIZE + COPIER_HEADER, 1 << 18};
    generate_rom(false);
    put_group(0, 0, 1, 1);
    for (int i = 0; i < 16; i++) {
        layer_bytes(i / 8)[9 + i % 8] = (uint8_t)(1 + i % 3);
    }
    for (size_t i = 0; i < FLWK_COUNT(sizes); i++) {
        char *seed;
        size_t size;
        FILE *out = open_memstream(&seed, &size);
        fwrite(&sizes[i], sizeof *sizes, 1, out);
        for (size_t k = 0; k < FLWK_COUNT(parts); k++) {
            fwrite(rom + parts[k].at, 1, parts[k].size, out);
        }
        fwrite(rom + ART, 1, arts[2].tiles_at - ART, out);
        fclose(out);
        add_seed(seed, size);
        free(seed);
    }
    add_seed(rom + arts[0].tiles_at, arts[0].arrangement_at - arts[0].tiles_at);
}

static void put_at(int file, size_t at, const uint8_t *bytes, size_t size) {
    require(pwrite(file, bytes, size, (off_t)at) == (ssize_t)size);
}

void try_input(const uint8_t *bytes, size_t size) {
    /* Alone, where a read past its end is seen. */
    static flwk_unpacked unpacked;
    flwk_unpack(bytes, size, &unpacked);

    uint32_t file_size;
    if (size < sizeof file_size) {
        return;
    }
    memcpy(&file_size, bytes, sizeof file_size);
    file_size %= 1 << 22;
    size_t start = file_size % 1024 == COPIER_HEADER ? COPIER_HEADER : 0, used = sizeof file_size;
    const char *path = save_scratch("game.sfc", "", 0);
    int file = open(path, O_WRONLY);
    for (size_t i = 0; i < FLWK_COUNT(parts) && used + parts[i].size <= size; i++) {
        put_at(file, start + parts[i].at, bytes + used, parts[i].size);
        used += parts[i].size;
    }
    put_at(file, start + ART, bytes + used, size - used);
    /* The art again, for pointers near the end. */
    put_at(file, file_size > size ? file_size - (size - used) : 0, bytes + used, size - used);
    require(ftruncate(file, file_size) == 0 && close(file) == 0);
    try_game(path, true);
}
