/* An input's first byte chooses a file of a project. The rest is a picture, or else the start of a
 * table, whose other rows are aliases of one that is sound. */
#include "games.h"

static struct {
    const char *name;
    int rows;
    char *sound; /* the fields of row 1 */
} files[] = {{"project/bg_data_table.yml", FLWK_GAME_LAYERS, NULL},
             {"project/bg_scrolling_table.yml", 120, NULL},
             {"project/bg_distortion_table.yml", 135, NULL},
             {"project/enemy_groups.yml", FLWK_GAME_GROUPS, NULL},
             {"project/BattleBGs/000.png", 0, NULL}};

enum { GROUPS = 3, PICTURE = 4 };

static void save_table(size_t file, const void *start, size_t size) {
    FILE *out = fopen(save_scratch(files[file].name, start, size), "a");
    require(out);
    fprintf(out, "\n1: &sound%s\n", files[file].sound);
    for (int row = size > 0 ? 2 : 0; row < files[file].rows; row++) {
        fprintf(out, "%d: *sound\n", row);
    }
    fclose(out);
}

/* What follows "1:", up to the next line that is not indented. */
static char *first_row(const char *table) {
    const char *start = strstr(table, "\n1:") + strlen("\n1:"), *end = start;
    while (end[0] != '\n' || end[1] == ' ') {
        end++;
    }
    return strndup(start, (size_t)(end - start));
}

static void add_picture_seed(void) {
    size_t size;
    char *picture = read_whole(scratch_path("project/BattleBGs/004.png"), &size);
    memmove(picture + 1, picture, size);
    picture[0] = PICTURE;
    add_seed(picture, size + 1);
    free(picture);
}

void add_seeds(void) {
    generate_rom(false);
    char *folder = strdup(scratch_path("project"));
    save_project(folder);
    free(folder);
    for (size_t file = 0, size; file < PICTURE; file++) {
        char *table = read_whole(scratch_path(files[file].name), &size), *seed;
        files[file].sound = first_row(table);
        save_table(file, "", 0);
        int length = asprintf(&seed, "%c0:%s", (int)('2' + file), files[file].sound);
        add_seed(seed, (size_t)length);
        free(seed);
        free(table);
    }
    add_picture_seed();
}

void try_input(const uint8_t *bytes, size_t size) {
    if (size < 2) {
        return;
    }
    size_t file = bytes[0] % FLWK_COUNT(files), old_size;
    char *old = read_whole(scratch_path(files[file].name), &old_size);
    if (file == PICTURE) {
        save_scratch(files[file].name, bytes + 1, size - 1);
    } else {
        save_table(file, bytes + 1, size - 1);
    }
    try_game(scratch_path("project"), file == GROUPS);
    save_scratch(files[file].name, old, old_size);
    free(old);
}
