/* Any bytes, under each name that a palette may have. */
#include "driver.h"

void add_seeds(void) {
    ADD_SEED("GIMP Palette\nName: Embers\nColumns: 2\n# Warm\n255 128   0\tOrange\n 9 9 9 Soot\n");
    ADD_SEED("\xEF\xBB\xBFGIMP Palette\r\nChannels: RGBA\r\n1 2 3 4 Faint\r\n");
    ADD_SEED("; Embers\nff8000\n#10203040\n");
    ADD_SEED("JASC-PAL\r\n0100\r\n2\r\n255 128 0\r\n1 2 3 4\r\n");
    ADD_SEED("RIFF\x22\0\0\0PAL note\1\0\0\0x\0data\x0C\0\0\0\0\3\2\0\xFF\x80\0\0\1\2\3\0");
    static const uint8_t table[772] = {255, 128, [769] = 2};
    add_seed(table, 768);
    add_seed(table, sizeof table);
}

void try_input(const uint8_t *bytes, size_t size) {
    static const char *const names[] = {"a.gpl", "a.hex", "a.pal", "a.act"};
    for (size_t i = 0; i < FLWK_COUNT(names); i++) {
        try_picture(save_scratch(names[i], bytes, size));
    }
}
