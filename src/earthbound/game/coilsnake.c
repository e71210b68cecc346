/* Reads the tables and pictures of a CoilSnake project. */
#include "earthbound/game/tables.h"
#include "earthbound/game/yaml_table.h"
#include "media/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define COLUMN(record, field, name) \
    .key = (name), .offset = offsetof(record, field), .size = sizeof((record *)0)->field

#define TABLE(file, record, count, columns) \
    { (file), (columns), FLWK_COUNT(columns), (count), sizeof(record) }

static const char *const cycle_types[] = {"none", "1", "1 + 2", "1 (reverse)", NULL};

static const flwk_yaml_column layer_columns[] = {
    {COLUMN(layer_record, depth, "Colour depth")},
    {COLUMN(layer_record, cycle_type, "Palette Cycle"), .names = cycle_types},
    {COLUMN(layer_record, ranges[0][0], "Palette Cycle 1 Begin")},
    {COLUMN(layer_record, ranges[0][1], "Palette Cycle 1 End")},
    {COLUMN(layer_record, ranges[1][0], "Palette Cycle 2 Begin")},
    {COLUMN(layer_record, ranges[1][1], "Palette Cycle 2 End")},
    {COLUMN(layer_record, cycle_period, "Palette-changing speed")},
    {COLUMN(layer_record, scrolls[0], "Scrolling Movement 1")},
    {COLUMN(layer_record, scrolls[1], "Scrolling Movement 2")},
    {COLUMN(layer_record, scrolls[2], "Scrolling Movement 3")},
    {COLUMN(layer_record, scrolls[3], "Scrolling Movement 4")},
    {COLUMN(layer_record, distortions[0], "Distortion 1")},
    {COLUMN(layer_record, distortions[1], "Distortion 2")},
    {COLUMN(layer_record, distortions[2], "Distortion 3")},
    {COLUMN(layer_record, distortions[3], "Distortion 4")},
};

static const flwk_yaml_column scroll_columns[] = {
    {COLUMN(scroll_record, duration, "Duration")},
    {COLUMN(scroll_record, speed[0], "Horizontal Movement")},
    {COLUMN(scroll_record, speed[1], "Vertical Movement")},
    {COLUMN(scroll_record, acceleration[0], "Horizontal Acceleration")},
    {COLUMN(scroll_record, acceleration[1], "Vertical Acceleration")},
};

static const char *const distortion_types[] = {"unknown type 0",         "horizontal, smooth",
                                               "horizontal, interlaced", "vertical, smooth",
                                               "unknown type 4",         NULL};

static const flwk_yaml_column distortion_columns[] = {
    {COLUMN(distortion_record, duration, "Unknown A")},
    {COLUMN(distortion_record, type, "Type"), .names = distortion_types},
    {COLUMN(distortion_record, frequency, "Ripple Frequency")},
    {COLUMN(distortion_record, amplitude, "Ripple Amplitude")},
    {COLUMN(distortion_record, phase, "Unknown B")},
    {COLUMN(distortion_record, slope, "Unknown C")},
    {COLUMN(distortion_record, frequency_change, "Ripple Frequency Acceleration")},
    {COLUMN(distortion_record, amplitude_change, "Ripple Amplitude Acceleration")},
    {COLUMN(distortion_record, speed, "Speed")},
    {COLUMN(distortion_record, slope_change, "Unknown D")},
};

typedef struct group_record {
    word layers[2];
    uint8_t letterbox;
} group_record;

static const flwk_yaml_column group_columns[] = {
    {COLUMN(group_record, layers[0], "Background 1")},
    {COLUMN(group_record, layers[1], "Background 2")},
    {COLUMN(group_record, letterbox, "Letterbox Size")},
};

static const flwk_yaml_table layer_table =
    TABLE("bg_data_table.yml", layer_record, FLWK_GAME_LAYERS, layer_columns);
static const flwk_yaml_table scroll_table =
    TABLE("bg_scrolling_table.yml", scroll_record, SCROLL_COUNT, scroll_columns);
static const flwk_yaml_table distortion_table =
    TABLE("bg_distortion_table.yml", distortion_record, DISTORTION_COUNT, distortion_columns);
static const flwk_yaml_table group_table =
    TABLE("enemy_groups.yml", group_record, FLWK_GAME_GROUPS, group_columns);

static bool read_table(flwk_game *game, const flwk_yaml_table *table, void *rows,
                       flwk_failure *failure) {
    const char *path = flwk_game_add_input(game, table->name, failure);
    return path && flwk_read_yaml_table(path, table, rows, failure);
}

bool flwk_coilsnake_open(flwk_game *game, flwk_failure *failure) {
    const char *first = flwk_game_add_input(game, layer_table.name, failure);
    if (!first || access(first, F_OK) != 0) {
        return flwk_fail(failure, "this is not a CoilSnake project: it has no %s",
                         layer_table.name);
    }
    return read_table(game, &layer_table, game->layers, failure) &&
           read_table(game, &scroll_table, game->scrolls, failure) &&
           read_table(game, &distortion_table, game->distortions, failure);
}

bool flwk_coilsnake_read_groups(flwk_game *game, flwk_failure *failure) {
    group_record rows[FLWK_GAME_GROUPS];
    if (!read_table(game, &group_table, rows, failure)) {
        return false;
    }
    for (int i = 0; i < FLWK_GAME_GROUPS; i++) {
        game->groups[i] = (flwk_game_battle){
            {word_value(rows[i].layers[0]), word_value(rows[i].layers[1])}, rows[i].letterbox};
    }
    return true;
}

static bool take_art(const flwk_picture *picture, flwk_game_layer *layer, flwk_failure *failure) {
    enum { SIZE = FLWK_BACKDROP_PICTURE_SIZE };
    if (!picture->indices) {
        return flwk_fail(failure, "it has no palette: save it as an indexed PNG");
    }
    if (picture->width != SIZE || picture->height != SIZE) {
        return flwk_fail(failure, "it is %ux%u, not 256x256", picture->width, picture->height);
    }
    for (int i = 0; i < SIZE * SIZE; i++) {
        if (picture->indices[i] >> layer->depth) {
            return flwk_fail(failure, "pixel %d,%d has colour %d, but a depth of %d ends at %d",
                             i % SIZE, i / SIZE, picture->indices[i], layer->depth,
                             (1 << layer->depth) - 1);
        }
        layer->picture[i] = picture->indices[i];
    }
    for (int i = 0; i < FLWK_BACKDROP_COLORS && i < picture->color_count; i++) {
        const uint8_t *rgb = picture->palette[i];
        layer->drawn.palette[i] = (uint16_t)(rgb[0] >> 3 | rgb[1] >> 3 << 5 | rgb[2] >> 3 << 10);
    }
    return true;
}

bool flwk_coilsnake_read_art(flwk_game *game, flwk_game_layer *layer, flwk_failure *failure) {
    char name[32];
    snprintf(name, sizeof name, "BattleBGs/%03d.png", layer->number);
    const char *path = flwk_game_add_input(game, name, failure);
    flwk_failure reason = {{0}};
    flwk_picture picture = {0};
    bool ok =
        path && flwk_read_picture(path, &picture, &reason) && take_art(&picture, layer, &reason);
    free(picture.pixels);
    return ok || flwk_fail(failure, "%s: %s", name, reason.message);
}
