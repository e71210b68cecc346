/* Against frames and states recorded from the game's own routines. */
#include "cartridge.h"

#include "earthbound/motion.h"

#include <nettle/sha2.h>

#define SHARED FLWK_ROOT "/../shared/earthbound/"

enum { MAX_CELLS = 25 };

typedef struct row {
    char line[512];
    const char *cells[MAX_CELLS];
    int numbers[MAX_CELLS];
} row;

static bool next_row(FILE *file, row *next) {
    char *rest = fgets(next->line, sizeof next->line, file);
    if (!rest) {
        fclose(file);
        return false;
    }
    for (int i = 0; i < MAX_CELLS; i++) {
        next->cells[i] = rest ? strsep(&rest, "\t\r\n") : "";
        next->numbers[i] = (int)strtol(next->cells[i], NULL, 10);
    }
    return true;
}

static FILE *open_table(const char *path) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_true(next_row(file, &(row){0}));
    return file;
}

static void save_excerpt_as_rom(void) {
    if (access(SHARED, R_OK) != 0) {
        print_message("skipped: there is no ../shared/earthbound\n");
        skip();
    }
    start_rom(0xAD7A1, 0xAD93D, 0xADAD9);
    bytes excerpt = read_bytes(SHARED "backgrounds.dat");
    memcpy(rom + 0xA0000, excerpt.text, excerpt.size);
    row group;
    for (FILE *file = open_table(SHARED "groups.tsv"); next_row(file, &group);) {
        put_group(group.numbers[0], group.numbers[1], group.numbers[2], group.numbers[3]);
    }
    save_rom("game.sfc", ROM_SIZE, false);
}

/* The row starts with its two layers and its frame. */
static void expect_hash(const void *rgba, const row *about, const char *expected) {
    static uint8_t rgb[FLWK_BACKDROP_BYTES / 4][3];
    for (size_t i = 0; i < FLWK_COUNT(rgb); i++) {
        memcpy(rgb[i], (const uint8_t *)rgba + 4 * i, 3);
    }
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, sizeof rgb, (const uint8_t *)rgb);
    sha256_digest(&hash, sizeof digest, digest);
    uint64_t start = 0;
    for (int i = 0; i < 8; i++) {
        start = start << 8 | digest[i];
    }
    if (start != strtoull(expected, NULL, 16)) {
        fail_msg("layers %s,%s differ on frame %s", about->cells[0], about->cells[1],
                 about->cells[2]);
    }
}

static const flwk_game_scene *expect_frame(flwk_game *game, const row *about, const char *hash) {
    static flwk_game_scene scene;
    static uint8_t rgba[FLWK_BACKDROP_BYTES];
    flwk_game_battle battle = {{about->numbers[0], about->numbers[1]}, 0};
    assert_true(flwk_game_read_scene(game, battle, &scene, &(flwk_failure){{0}}));
    flwk_backdrop_draw(&scene.backdrop, (uint64_t)about->numbers[2], rgba);
    expect_hash(rgba, about, hash);
    return &scene;
}

TEST(every_golden_frame_matches) {
    save_excerpt_as_rom();
    flwk_game *game = flwk_game_open("game.sfc", &(flwk_failure){{0}});
    assert_non_null(game);
    int count = 0;
    row frame;
    for (FILE *file = open_table(SHARED "golden.tsv"); next_row(file, &frame); count++) {
        expect_frame(game, &frame, frame.cells[3]);
    }
    flwk_game_close(game);
    assert_int_equal(count, 2862);
}

static void expect_state(const flwk_backdrop_layer *layer, const row *state) {
    enum { FRAME = 2, X = 6, Y, TYPE = 12, FREQUENCY, AMPLITUDE, PHASE, SLOPE, ROWS, ORDER = 23 };
    const int *traced = state->numbers;
    flwk_scroll_position position = flwk_scroll_at(layer, traced[FRAME]);
    assert_int_equal(position.x, traced[X]);
    assert_int_equal(position.y, traced[Y]);
    flwk_backdrop_distortion wave = flwk_distortion_at(layer, traced[FRAME]);
    assert_int_equal(wave.kind, traced[TYPE]);
    assert_int_equal(wave.frequency, traced[FREQUENCY]);
    assert_int_equal(wave.amplitude, traced[AMPLITUDE]);
    assert_int_equal(wave.phase, traced[PHASE]);
    assert_int_equal((uint16_t)wave.slope, (uint16_t)traced[SLOPE]);

    flwk_layer_pose pose;
    flwk_layer_pose_at(layer, traced[FRAME], &pose);
    static const int rows[] = {0, 1, 2, 3, 100, 223};
    for (size_t i = 0; wave.kind != FLWK_DISTORTION_STILL && i < FLWK_COUNT(rows); i++) {
        int r = rows[i];
        int offset = wave.kind == FLWK_DISTORTION_VERTICAL ? pose.line[r] - r - 1 : pose.column[r];
        assert_int_equal(offset & 255, traced[ROWS + i]);
    }
    for (size_t i = 0; state->cells[ORDER][i]; i++) {
        assert_int_equal("0123456789abcdef"[pose.order[i]], state -> cells[ORDER][i]);
    }
}

TEST(every_traced_state_matches) {
    save_excerpt_as_rom();
    flwk_game *game = flwk_game_open("game.sfc", &(flwk_failure){{0}});
    assert_non_null(game);
    int count = 0;
    row traced;
    for (FILE *file = open_table(SHARED "trace.tsv"); next_row(file, &traced); count++) {
        const flwk_game_scene *scene = expect_frame(game, &traced, traced.cells[24]);
        expect_state(&scene->layers[traced.numbers[3] != traced.numbers[0]].drawn, &traced);
    }
    flwk_game_close(game);
    assert_true(count > 200);
}

TEST(extracted_effects_give_the_golden_frames) {
    save_excerpt_as_rom();
    /* Each cycle and distortion, sequences, both depths, and both ways of pairing. */
    static const char *const chosen = " 0,0 1,0 17,0 21,0 68,0 225,0 226,0 227,0 219,218 224,223 "
                                      "228,229 231,232 ";
    row frames[6];
    int count = 0, scenes = 0;
    for (FILE *file = open_table(SHARED "golden.tsv"); next_row(file, &frames[count % 6]);) {
        char layers[32], word[40], times[256] = "";
        snprintf(layers, sizeof layers, "%d,%d", frames[0].numbers[0], frames[0].numbers[1]);
        snprintf(word, sizeof word, " %s ", layers);
        if (++count % 6 != 0 || !strstr(chosen, word)) {
            continue;
        }
        for (int i = 0; i < 6; i++) {
            sprintf(times + strlen(times), "%s%.17g", i ? "," : "", frames[i].numbers[2] / 60.0);
        }
        succeed("earthbound", "extract", "game.sfc", "--layers", layers, "-o", "out", "--force");
        bytes drawn = succeed("render", "out/backdrop.flwk", "--size", "256x224", "--times", times,
                              "-o", "-");
        assert_int_equal(drawn.size, 6 * FLWK_BACKDROP_BYTES);
        for (int i = 0; i < 6; i++) {
            expect_hash(drawn.text + i * FLWK_BACKDROP_BYTES, &frames[i], frames[i].cells[3]);
        }
        scenes++;
    }
    assert_int_equal(scenes, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(every_golden_frame_matches),
        IN_A_FOLDER(every_traced_state_matches),
        IN_A_FOLDER(extracted_effects_give_the_golden_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
