/* The ROM reader, on images built from generated art. */
#include "cartridge.h"

#include "earthbound/game/unpack.h"
#include "support/dice.h"

static flwk_unpacked unpacked;

TEST(each_operation_unpacks_as_described) {
    static const uint8_t packed[] = {
        0x02, 0x01, 0x02, 0xC0,       /* three bytes */
        0x21, 0x09,                   /* 9 twice */
        0x41, 0x0A, 0x0B,             /* a pair twice */
        0x62, 0xFE,                   /* counting, and wrapping */
        0x83, 0x00, 0x0A,             /* a copy that overlaps itself */
        0xA2, 0x00, 0x00,             /* mirrored */
        0xC2, 0x00, 0x02,             /* backward */
        0xFC, 0x01, 0x00, 0x01, 0xFF, /* the long form's own copy */
    };
    static const uint8_t plain[] = {1,    2, 0xC0, 9, 9,    10,   11, 10,   11, 0xFE, 0xFF, 0,
                                    0xFF, 0, 0xFF, 0, 0x80, 0x40, 3,  0xC0, 2,  1,    2,    0xC0};
    assert_null(flwk_unpack(packed, sizeof packed, &unpacked));
    assert_int_equal(unpacked.size, sizeof plain);
    assert_memory_equal(unpacked.bytes, plain, sizeof plain);
    for (size_t size = 0; size < sizeof packed; size++) {
        expect_within(flwk_unpack(packed, size, &unpacked), "past the end");
    }
}

TEST(unpacking_undoes_packing) {
    unsigned used = 0;
    for (int seed = 0; seed < 12; seed++) {
        static const uint8_t few[] = {0x01, 0x80, 0x02};
        dice d = {(uint64_t)seed};
        uint8_t plain[1500], packed[2 * sizeof plain];
        for (size_t at = 0; at < sizeof plain;) {
            int style = roll(&d, 5), value = roll(&d, 256);
            for (int i = roll(&d, seed < 3 ? 1400 : 80); i >= 0 && at < sizeof plain; i--) {
                const int styles[] = {value, value + i % 2, value - i, few[roll(&d, 3)],
                                      roll(&d, 256)};
                plain[at++] = (uint8_t)styles[style];
            }
        }
        assert_null(flwk_unpack(packed, pack(plain, sizeof plain, packed, &used), &unpacked));
        assert_int_equal(unpacked.size, sizeof plain);
        assert_memory_equal(unpacked.bytes, plain, sizeof plain);
    }
    assert_int_equal(used, 0xFF);
}

TEST(streams_stay_within_their_output) {
    expect_within(flwk_unpack((uint8_t[]){0, 7, 0x80, 0, 1, 0xFF}, 6, &unpacked), "outside");
    expect_within(flwk_unpack((uint8_t[]){0, 7, 0xC1, 0, 0, 0xFF}, 6, &unpacked), "outside");
    uint8_t flood[65][3];
    for (int i = 0; i < 65; i++) {
        memcpy(flood[i], (uint8_t[]){0xE7, 0xFF, 1}, 3);
    }
    expect_within(flwk_unpack((uint8_t *)flood, sizeof flood, &unpacked), "64 KiB");
    flood[64][0] = 0xFF;
    assert_null(flwk_unpack((uint8_t *)flood, sizeof flood, &unpacked));
    assert_int_equal(unpacked.size, 65536);
}

TEST(art_is_read_from_any_kind_of_image) {
    for (int kind = 0; kind < 4; kind++) {
        bool hack = kind >= 2;
        generate_rom(hack);
        rom[0xFFC0] = hack ? 'H' : 'E'; /* a title of its own */
        save_rom("game.sfc", hack ? HACK_SIZE : ROM_SIZE, kind % 2);
        for (int layer = 323; layer <= 326; layer++) {
            const flwk_backdrop_layer *read = &read_scene("game.sfc", layer, 0)->backdrop.main;
            const art *made = &arts[layer % ART_COUNT];
            assert_memory_equal(read->picture, made->picture, sizeof made->picture);
            assert_memory_equal(read->palette, made->palette, sizeof made->palette);
        }
    }
}

TEST(records_are_read_field_by_field) {
    generate_rom(false);
    memcpy(layer_bytes(1) + 3, (uint8_t[]){2, 1, 7, 8, 11, 6, 119, 0, 0, 0, 134, 0, 0, 0}, 14);
    memcpy(layer_bytes(2) + 3, (uint8_t[]){3, 2, 3, 0, 1}, 5);
    memcpy(layer_bytes(3) + 3, (uint8_t[]){2, 5, 4, 3, 16}, 5);
    for (int i = 0; i < 17; i++) {
        rom[SCROLL_TABLE + 10 * 119 + i % 10] = (uint8_t)(0xF0 + i % 10);
        rom[DISTORTION_TABLE + 17 * 134 + i] = (uint8_t)(i + 1);
    }
    save_rom("game.sfc", ROM_SIZE, false);
    json_t *list = parse_json(succeed("earthbound", "list", "game.sfc", "--json"));
    json_t *expected = json_loads(
        "{\"layer\": 1, \"colors\": 16, \"cycle_every\": 6, \"groups\": [1, 328],"
        " \"cycle\": [{\"kind\": \"rotate\", \"first\": 8, \"last\": 11},"
        "           {\"kind\": \"rotate\", \"first\": 1, \"last\": 7}],"
        " \"scroll\": [{\"kind\": \"move\", \"frames\": 61936, \"speed\": [-3086, -2572],"
        "             \"acceleration\": [-2058, -1544]}],"
        " \"distortion\": [{\"kind\": \"vertical\", \"frames\": 513, \"frequency\": 1284,"
        "   \"amplitude\": 1798, \"phase\": 8, \"slope\": 2569, \"frequency_change\": 3083,"
        "   \"amplitude_change\": 3597, \"speed\": 15, \"slope_change\": 4368}]}",
        0, NULL);
    assert_true(json_equal(json_at(list, "layers.1"), expected));
    json_decref(expected);
    assert_string_equal(json_string_value(json_at(list, "layers.2.cycle.0.kind")), "bounce");
    assert_int_equal(json_array_size(json_at(list, "layers.2.cycle")), 1);
    assert_int_equal(json_array_size(json_at(list, "layers.3.cycle")), 0);
    assert_int_equal(number_at(list, "groups.483.letterbox"), 3);
    assert_int_equal(number_at(list, "groups.482.layers.1"), 144);
}

TEST(slots_play_in_the_games_order) {
    /* Entry N lasts N frames, and 9 for ever. */
    static const struct {
        uint8_t slots[4];
        const char *frames;
    } cases[] = {
        {{1, 2, 3, 4}, "2341"}, {{1, 2, 0, 4}, "21"},  {{1, 0, 3, 4}, "1"},    {{0, 2, 3, 0}, "20"},
        {{0, 0, 3, 4}, ""},     {{0, 2, 3, 4}, "230"}, {{1, 2, 9, 255}, "20"},
    };
    generate_rom(false);
    for (int entry = 1; entry <= 9; entry++) {
        put_word(SCROLL_TABLE + 10 * entry, entry % 9);
        put_word(DISTORTION_TABLE + 17 * entry, entry % 9);
    }
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        memcpy(layer_bytes((int)i) + 9, cases[i].slots, 4);
        memcpy(layer_bytes((int)i) + 13, cases[i].slots, 4);
    }
    save_rom("game.sfc", ROM_SIZE, false);
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        const flwk_backdrop_layer *layer = &read_scene("game.sfc", (int)i, 0)->backdrop.main;
        assert_int_equal(layer->scroll_count, strlen(cases[i].frames));
        assert_int_equal(layer->distortion_count, strlen(cases[i].frames));
        for (int step = 0; step < layer->scroll_count; step++) {
            assert_int_equal(layer->scrolls[step].frames, cases[i].frames[step] - '0');
            assert_int_equal(layer->distortions[step].frames, cases[i].frames[step] - '0');
        }
    }
}

TEST(pairs_take_turns_and_swap_by_depth) {
    generate_rom(false);
    layer_bytes(4)[13] = 1;
    layer_bytes(6)[13] = 0;
    save_rom("game.sfc", ROM_SIZE, false);
    const flwk_game_scene *scene = read_scene("game.sfc", 2, 4);
    assert_int_equal(scene->main->number, 2);
    assert_int_equal(scene->backdrop.main.distort_on, FLWK_DISTORT_ON_EVEN);
    assert_int_equal(scene->backdrop.second.distort_on, FLWK_DISTORT_ON_ODD);
    scene = read_scene("game.sfc", 1, 4);
    assert_int_equal(scene->main->number, 4);
    assert_int_equal(scene->backdrop.main.distort_on, FLWK_DISTORT_ON_ODD);
    scene = read_scene("game.sfc", 4, 6);
    assert_int_equal(scene->backdrop.main.distort_on | scene->backdrop.second.distort_on,
                     FLWK_DISTORT_ON_ALL);
    assert_null(read_scene("game.sfc", 1, 0)->backdrop.second.picture);
}

static void expect_refusal(size_t size, bool with_copier_header, const char *message) {
    save_rom("game.sfc", size, with_copier_header);
    expect_failure(run("earthbound", "render", "game.sfc", "--group", "1", "-o", "a.png"), 1,
                   message);
    assert_int_equal(count_files(), 1);
}

TEST(wrong_and_truncated_files_are_named) {
    expect_failure(run("earthbound", "list", "game.sfc"), 1, "game.sfc: no such file");
    generate_rom(true);
    expect_refusal(0, false, "truncated or not a ROM: it has 0 bytes");
    expect_refusal(ROM_SIZE - 1, false, "truncated: it has 3145727 bytes");
    expect_refusal(700001, true, "truncated: it has 700001 bytes");
    expect_refusal(4 << 20, false, "outside the ROM, which is corrupt or truncated");
    memcpy(rom + 0xFFC0, "MOTHER-2   ", sizeof "MOTHER-2   " - 1);
    rom[0xFFD9] = 0;
    expect_refusal(ROM_SIZE, true, "a ROM of 'MOTHER-2', not of EarthBound (USA)");
    rom[0xFFC0] = 0x1B;
    expect_refusal(ROM_SIZE, false, "lacks the game's header");
    memcpy(rom, "PK\3\4", sizeof "PK\3\4");
    expect_refusal(1000, false, "an archive");
    memcpy(rom, "PATCH", sizeof "PATCH");
    expect_refusal(1000, false, "a patch");
}

static void expect_corrupt(size_t at, const char *damage, size_t size, const char *message) {
    uint8_t sound[8];
    memcpy(sound, rom + at, size);
    memcpy(rom + at, damage, size);
    expect_refusal(ROM_SIZE, false, message);
    memcpy(rom + at, sound, size);
}

TEST(corruption_is_named) {
    generate_rom(false);
    size_t record = LAYER_TABLE + 17;
    expect_corrupt(record + 2, "\3", 1, "layer 1: its colour depth is 3");
    expect_corrupt(record + 10, "\x78", 1, "it names scroll 120, but the last is 119");
    expect_corrupt(record + 14, "\x87", 1, "it names distortion 135");
    expect_corrupt(record + 1, "\x50", 1, "the pointer to its palette is empty");
    expect_corrupt(arts[1].tiles_pointer_at, "\0\0\xF0", 3, "the pointer to its tile set");
    expect_corrupt(arts[1].tiles_pointer_at, "\xF0\xFF\xEF", 3, "runs past the end of the ROM");
    expect_corrupt(ARRANGEMENTS_CODE + 7, "\1", 1, "the table that holds its arrangement");
    expect_corrupt(arts[1].tiles_at, "\x80\1\1", 3, "copies from outside");
    expect_corrupt(arts[1].tiles_at, "\x3F\0\xFF", 3, "it shows tile 7, but has only 1");
    expect_corrupt(arts[1].arrangement_at, "\x3F\0\xFF", 3, "it has 32 bytes of 2048");
    expect_corrupt(0xBD89A + 4, "\x47\1", 2, "layer 327: the layers are 0 to 326");
    expect_corrupt(0x10C60D + 8 + 7, "\4", 1, "the letterbox style is 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_operation_unpacks_as_described),
        cmocka_unit_test(unpacking_undoes_packing),
        cmocka_unit_test(streams_stay_within_their_output),
        IN_A_FOLDER(art_is_read_from_any_kind_of_image),
        IN_A_FOLDER(records_are_read_field_by_field),
        IN_A_FOLDER(slots_play_in_the_games_order),
        IN_A_FOLDER(pairs_take_turns_and_swap_by_depth),
        IN_A_FOLDER(wrong_and_truncated_files_are_named),
        IN_A_FOLDER(corruption_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
