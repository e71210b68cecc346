/* The contact sheet of all layers. */
#include "cli/earthbound/earthbound.h"

#include <string.h>

enum {
    GAP = 8,
    DOT = 5, /* pixels to each dot of a digit */
    DIGIT_WIDTH = 3,
    DIGIT_HEIGHT = 5,
    LABEL_HEIGHT = DIGIT_HEIGHT * DOT + GAP,
    CELL_WIDTH = FLWK_BACKDROP_WIDTH + GAP,
    CELL_HEIGHT = LABEL_HEIGHT + FLWK_BACKDROP_HEIGHT + 2 * GAP,
};

static const char digits[DIGIT_HEIGHT][10 * (DIGIT_WIDTH + 1)] = {
    /* clang-format off */
    "###  #  ### ### # # ### ### ### ### ###",
    "# # ##    #   # # # #   #     # # # # #",
    "# #  #  ###  ## ### ### ###   # ### ###",
    "# #  #  #     #   #   # # #  #  # #   #",
    "### ### ### ###   # ### ###  #  ### ###",
    /* clang-format on */
};

static const uint8_t paper[4] = {32, 32, 36, 255};
static const uint8_t ink[4] = {240, 240, 240, 255};
static const uint8_t alarm_ink[4] = {255, 72, 72, 255};

flwk_size flwk_contact_sheet_size(int columns) {
    int rows = (FLWK_GAME_LAYERS + columns - 1) / columns;
    return (flwk_size){GAP + columns * CELL_WIDTH, GAP + rows * CELL_HEIGHT};
}

static void write_number(int number, const uint8_t color[4], uint8_t *corner, size_t stride) {
    char text[16];
    int length = snprintf(text, sizeof text, "%d", number);
    for (int y = 0; y < DIGIT_HEIGHT * DOT; y++) {
        for (int x = 0; x < length * (DIGIT_WIDTH + 1) * DOT; x++) {
            int digit = text[x / DOT / (DIGIT_WIDTH + 1)] - '0';
            if (digits[y / DOT][digit * (DIGIT_WIDTH + 1) + x / DOT % (DIGIT_WIDTH + 1)] == '#') {
                memcpy(corner + y * stride + 4 * x, color, 4);
            }
        }
    }
}

void flwk_draw_contact_sheet(const flwk_contact_sheet *sheet, uint64_t frame, uint8_t *rgba) {
    flwk_size size = flwk_contact_sheet_size(sheet->columns);
    size_t stride = (size_t)size.width * 4;
    for (size_t at = 0; at < stride * size.height; at += 4) {
        memcpy(rgba + at, paper, 4);
    }
    uint8_t drawn[FLWK_BACKDROP_HEIGHT][FLWK_BACKDROP_WIDTH * 4];
    for (int i = 0; i < FLWK_GAME_LAYERS; i++) {
        uint8_t *corner = rgba + (GAP + i / sheet->columns * CELL_HEIGHT) * stride +
                          (GAP + i % sheet->columns * CELL_WIDTH) * 4;
        write_number(i, sheet->readable[i] ? ink : alarm_ink, corner, stride);
        if (!sheet->readable[i]) {
            continue;
        }
        flwk_backdrop_draw(&(flwk_backdrop){.main = sheet->layers[i].drawn}, frame,
                           (uint8_t *)drawn);
        for (int y = 0; y < FLWK_BACKDROP_HEIGHT; y++) {
            memcpy(corner + (LABEL_HEIGHT + y) * stride, drawn[y], sizeof drawn[y]);
        }
    }
}
