/* The lossless formats and the videos, read back by other decoders. */
#include "media/support.h"

#include "media/cadence.h"
#include "media/frame.h"

#include <jansson.h>
#include <sys/stat.h>
#include <webp/demux.h>

static void assert_probed(const char *path, const char *entries, const char *expected) {
    char *values = probe(path, entries);
    assert_string_equal(values, expected);
    free(values);
}

TEST(a_name_tells_what_its_format_holds) {
    const struct {
        const char *path;
        flwk_movie_format holds;
    } cases[] = {
        {"a.PNG", {true, true, false, true}},      {"%d/100%s.png", {true, true, false, true}},
        {"a_%04d.png", {true, true, true, false}}, {"a.Gif", {false, true, true, false}},
        {"a.mp4", {false, false, true, false}},    {"a.webp", {true, true, true, true}},
        {"-", {true, true, true, false}},
    };
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        flwk_movie_format holds;
        assert_true(flwk_movie_format_of(cases[i].path, &holds, &(flwk_failure){0}));
        assert_memory_equal(&holds, &cases[i].holds, sizeof holds);
    }
}

TEST(what_a_format_cannot_hold_is_refused) {
    const struct {
        flwk_movie_desc desc;
        bool sheet;
        const char *words;
    } cases[] = {
        {describe("a.bmp", 8, 8, 1, 30), false, ".webm"},
        {describe("", 8, 8, 1, 30), false, "format"},
        {describe("a.png", 8, 8, 2, 30), false, "one frame"},
        {describe("%d.gif", 8, 8, 2, 30), false, "number"},
        {describe("%d_%d.png", 8, 8, 2, 30), false, "more than one"},
        {describe("a.gif", 0, 8, 2, 30), false, "0x8"},
        {describe("a.webp", 16384, 1, 1, 30), false, "16383"},
        {describe("a.gif", 8, 8, 0, 30), false, "0 frames"},
        {describe("a.gif", 8, 8, 2, NAN), false, "a second"},
        {describe("a.gif", 8, 8, 2, 30), true, "sheet"},
        {describe("a.png", 1024, 1024, 1000, 30), true, "16384"},
        {describe("\xff.png", 8, 8, 2, 30), true, "UTF-8"},
    };
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        flwk_movie_desc desc = cases[i].desc;
        desc.sheet.enabled = cases[i].sheet;
        flwk_failure failure = {0};
        assert_null(flwk_movie_open(&desc, &failure));
        assert_mentions(&failure, cases[i].words);
    }
    assert_int_equal(count_entries("."), 0);
}

TEST(any_timeline_sums_true_with_no_frame_too_short) {
    unsigned seed = 7;
    for (int trial = 0; trial < 3000; trial++) {
        bool gif = trial % 2;
        flwk_cadence cadence = {(1 + rand_r(&seed) % 2000) / (trial % 3 ? 10.0 : 2.0),
                                1 + rand_r(&seed) % 200, gif ? 100 : 1000, gif ? 2 : 11};
        double ticks_per_frame = cadence.ticks_per_second / cadence.fps;
        int total = 0, previous = -1;
        for (int shown = 0; shown < flwk_cadence_count(cadence); shown++) {
            int source = flwk_cadence_source(cadence, shown);
            assert_in_range(source, previous + 1, cadence.frame_count - 1);
            assert_near(total, source * ticks_per_frame, cadence.min_ticks / 2.0);
            assert_true(flwk_cadence_ticks(cadence, shown) >= cadence.min_ticks);
            total += flwk_cadence_ticks(cadence, shown);
            previous = source;
        }
        assert_near(total, fmax(cadence.frame_count * ticks_per_frame, cadence.min_ticks), 0.501);
    }
}

TEST(numbered_pngs_are_exact_and_count_from_zero) {
    flwk_movie_desc desc = describe("%s%n_%03d.png", 33, 17, 12, 30);
    write_movie(&desc, paint_noise);
    assert_int_equal(count_entries("."), 12);
    size_t size = flwk_frame_bytes(33, 17);
    uint8_t *frames = malloc(size * 12);
    for (int i = 0; i < 12; i++) {
        char path[32];
        snprintf(path, sizeof path, "%%s%%n_%03d.png", i);
        flwk_picture picture = decode_with_libpng(path);
        assert_true(picture.width == 33 && picture.height == 17 && picture.bits == 8);
        memcpy(frames + size * (size_t)i, picture.pixels, size);
        free(picture.pixels);
    }
    assert_frames(frames, &desc, paint_noise, 0);
}

TEST(an_apng_is_exact_and_keeps_time) {
    const double rates[] = {30, 23.976};
    for (size_t i = 0; i < FLWK_COUNT(rates); i++) {
        flwk_movie_desc desc = describe("a.apng", 33, 17, 24, rates[i]);
        write_movie(&desc, paint_noise);
        assert_frames(decode_with_ffmpeg(&desc), &desc, paint_noise, 0);
        char *durations = probe(desc.path, "packet=duration_time");
        double total = 0;
        for (char *rest = durations; rest;) {
            total += strtod(strsep(&rest, ","), NULL);
        }
        assert_near(total, 24 / rates[i], 0.0005);
        free(durations);
    }
}

/* Gives the frames, and sets `desc->frame_count` to their number. */
static uint8_t *decode_animated_webp(flwk_movie_desc *desc, int *milliseconds) {
    WebPData data;
    uint8_t *bytes = get_file(desc->path, &data.size);
    data.bytes = bytes;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    WebPAnimInfo info;
    assert_true(WebPAnimDecoderGetInfo(decoder, &info));
    assert_int_equal(info.loop_count, desc->play_once ? 1 : 0);
    assert_int_equal(info.canvas_width, desc->width);
    assert_int_equal(info.canvas_height, desc->height);
    desc->frame_count = (int)info.frame_count;
    size_t size = flwk_frame_bytes(desc->width, desc->height);
    uint8_t *frames = malloc(size * info.frame_count), *canvas;
    for (size_t i = 0; i < info.frame_count; i++) {
        assert_true(WebPAnimDecoderGetNext(decoder, &canvas, milliseconds));
        memcpy(frames + size * i, canvas, size);
    }
    WebPAnimDecoderDelete(decoder);
    free(bytes);
    return frames;
}

TEST(an_animated_webp_is_exact_and_keeps_time) {
    int milliseconds = 0;
    flwk_movie_desc desc = describe("a.webp", 33, 17, 60, 60);
    write_movie(&desc, paint_noise);
    assert_frames(decode_animated_webp(&desc, &milliseconds), &desc, paint_noise, 0);
    assert_int_equal(desc.frame_count, 60);
    assert_int_equal(milliseconds, 1000);

    desc.fps = 120;
    desc.play_once = true;
    write_movie(&desc, paint_noise);
    free(decode_animated_webp(&desc, &milliseconds));
    assert_int_equal(desc.frame_count, 500 / 11);
    assert_int_equal(milliseconds, 500);
}

/* A smooth, moving glow, which a lossy format can hold closely. */
static void paint_glow(int x, int y, int frame, uint8_t rgba[4]) {
    memcpy(rgba, (uint8_t[]){60 + x * 2, 40 + y + frame * 9, 200 - x - y, 255}, 4);
}

static void paint_fading_glow(int x, int y, int frame, uint8_t rgba[4]) {
    paint_glow(x, y, frame, rgba);
    rgba[3] = (uint8_t)(10 + x * 3 + frame);
}

static void paint_added_glow(int x, int y, int frame, uint8_t rgba[4]) {
    paint_glow(x, y, frame, rgba);
    rgba[3] = 0;
}

TEST(a_lossy_webp_stays_close_with_any_alpha) {
    paint_fn *const paints[] = {paint_glow, paint_fading_glow, paint_added_glow};
    for (size_t i = 0; i < FLWK_COUNT(paints); i++) {
        int milliseconds = 0;
        flwk_movie_desc desc = describe("a.webp", 63, 47, 5, 10);
        desc.quality = 90;
        desc.premultiplied = paints[i] == paint_added_glow;
        write_movie(&desc, paints[i]);
        assert_frames(decode_animated_webp(&desc, &milliseconds), &desc, paints[i], 10);
        assert_int_equal(milliseconds, 500);
    }
}

static size_t size_at(flwk_movie_desc desc, int quality) {
    size_t size = 0;
    desc.quality = quality;
    write_movie(&desc, paint_noise);
    free(get_file(desc.path, &size));
    return size;
}

TEST(a_lower_quality_gives_a_smaller_file) {
    const flwk_movie_desc descs[] = {
        describe("a.webp", 64, 64, 1, 30), describe("a.webp", 64, 64, 3, 30),
        describe("a.mp4", 64, 64, 3, 30), describe("a.webm", 64, 64, 3, 30)};
    for (size_t i = 0; i < FLWK_COUNT(descs); i++) {
        size_t middle = size_at(descs[i], 50);
        assert_true(size_at(descs[i], 1) < middle && middle < size_at(descs[i], 0));
    }
    flwk_failure failure = {{0}};
    flwk_movie_desc desc = describe("a.gif", 8, 8, 1, 30);
    desc.quality = 50;
    assert_false(try_movie(&desc, paint_noise, &failure));
    assert_mentions(&failure, "takes no quality");
    desc.path = "a.webp";
    desc.sheet.enabled = true;
    assert_false(flwk_movie_quality_fits(&desc, &failure));
}

/* ---- Sheets ---- */

static int clamp(int value, int count) {
    return value < 0 ? 0 : value < count ? value : count - 1;
}

static void check_cell(const flwk_movie_desc *desc, flwk_picture sheet, json_t *cell, int index) {
    int left = 0, top = 0, width = 0, height = 0, padding = desc->sheet.padding;
    double pivot = 0;
    assert_false(json_unpack(cell, "{s{sisisisi} s{sf}}", "frame", "x", &left, "y", &top, "w",
                             &width, "h", &height, "pivot", "x", &pivot));
    assert_true(width == desc->width && height == desc->height && pivot == 0.5);
    for (int y = -padding; y < height + padding; y++) {
        for (int x = -padding; x < width + padding; x++) {
            uint8_t expected[4];
            paint_noise(clamp(x, width), clamp(y, height), index, expected);
            size_t at = ((size_t)(top + y) * sheet.width + (size_t)(left + x)) * 4;
            assert_memory_equal((uint8_t *)sheet.pixels + at, expected, 4);
        }
    }
}

static void check_sheet(const flwk_movie_desc *desc, int width, int height) {
    write_movie(desc, paint_noise);
    flwk_picture sheet;
    assert_true(flwk_read_picture(desc->path, &sheet, &(flwk_failure){0}));
    assert_int_equal(sheet.width, width);
    assert_int_equal(sheet.height, height);

    json_t *root = json_load_file("\"é\".v2.json", 0, NULL), *frames = NULL, *order = NULL;
    const char *image = NULL;
    int stated_width = 0, premultiplied = 0;
    assert_false(json_unpack(root, "{so s{so} s{ss s{si} sb}}", "frames", &frames, "animations",
                             "\"é\".v2", &order, "meta", "image", &image, "size", "w",
                             &stated_width, "premultipliedAlpha", &premultiplied));
    assert_string_equal(image, desc->path + strlen("./"));
    assert_int_equal(stated_width, width);
    assert_int_equal(premultiplied, desc->premultiplied);
    assert_int_equal(json_array_size(order), desc->frame_count);
    json_int_t milliseconds = 0;
    for (int i = 0; i < desc->frame_count; i++) {
        json_t *cell = json_object_get(frames, json_string_value(json_array_get(order, (size_t)i)));
        check_cell(desc, sheet, cell, i);
        milliseconds += json_integer_value(json_object_get(cell, "duration"));
    }
    assert_int_equal(milliseconds, lround(desc->frame_count * 1000 / desc->fps));
    json_decref(root);
    free(sheet.pixels);
}

TEST(a_sheet_holds_each_frame_where_its_json_says_with_its_edges_repeated) {
    flwk_movie_desc desc = describe("./\"é\".v2.png", 20, 20, 14, 30);
    desc.sheet.enabled = true;
    check_sheet(&desc, 4 * 24, 4 * 24);

    desc = describe("./\"é\".v2.webp", 21, 10, 14, 24);
    desc.sheet = (flwk_sheet_desc){.enabled = true, .columns = 5};
    desc.premultiplied = true;
    check_sheet(&desc, 5 * 21, 3 * 10);
}

/* ---- Video ---- */

/* Saturated colours, which the wrong matrix would move by 20 levels or more. */
static void paint_solid(int x, int y, int frame, uint8_t rgba[4]) {
    (void)x, (void)y;
    memset(rgba, 20, 3);
    rgba[frame % 3] = 230;
    rgba[3] = 255;
}

static void paint_fading(int x, int y, int frame, uint8_t rgba[4]) {
    paint_solid(x, y, frame, rgba);
    rgba[3] = (uint8_t)(x * 4);
}

#define STREAM_ENTRIES "stream=codec_name,pix_fmt,color_space,color_primaries,r_frame_rate"

TEST(an_mp4_is_tagged_bt709_with_even_sides_and_its_index_first) {
    flwk_movie_desc desc = describe("-a:b.mp4", 63, 47, 6, 30);
    write_movie(&desc, paint_solid);
    assert_probed(desc.path, STREAM_ENTRIES, "h264,yuv420p,bt709,bt709,30/1");
    assert_probed(desc.path, "format=duration", "0.200000");
    desc.width = 64;
    desc.height = 48;
    assert_frames(decode_with_ffmpeg(&desc), &desc, paint_solid, 4);
    size_t size;
    uint8_t *bytes = get_file(desc.path, &size);
    const char *index = memmem(bytes, size, "moov", 4), *data = memmem(bytes, size, "mdat", 4);
    assert_true(index && index < data);
    free(bytes);
}

TEST(a_webm_keeps_alpha_and_odd_sides) {
    assert_int_equal(mkdir("-x:y", 0700), 0);
    flwk_movie_desc desc = describe("-x:y/a.webm", 63, 47, 6, 24);
    write_movie(&desc, paint_fading);
    assert_probed(desc.path, STREAM_ENTRIES, "vp9,yuv420p,bt709,bt709,24/1");
    assert_frames(decode_with_ffmpeg(&desc), &desc, paint_fading, 8);
}

TEST(a_missing_or_failing_ffmpeg_is_explained) {
    char search_path[8192];
    snprintf(search_path, sizeof search_path, "%s", getenv("PATH"));
    flwk_movie_desc desc = describe("a.mp4", 256, 256, 5, 30);
    flwk_failure missing = {0}, failing = {0};
    setenv("PATH", *state, 1);
    flwk_movie *movie = flwk_movie_open(&desc, &missing);
    const char script[] = "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n";
    put_file("ffmpeg", script, strlen(script));
    chmod("ffmpeg", 0700);
    bool written = try_movie(&desc, paint_solid, &failing);
    setenv("PATH", search_path, 1);

    assert_null(movie);
    assert_mentions(&missing, "install the package ffmpeg");
    assert_false(written);
    assert_mentions(&failing, "Unknown encoder");
    assert_int_equal(count_entries("."), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_name_tells_what_its_format_holds),
        IN_FOLDER(what_a_format_cannot_hold_is_refused),
        IN_FOLDER(any_timeline_sums_true_with_no_frame_too_short),
        IN_FOLDER(numbered_pngs_are_exact_and_count_from_zero),
        IN_FOLDER(an_apng_is_exact_and_keeps_time),
        IN_FOLDER(an_animated_webp_is_exact_and_keeps_time),
        IN_FOLDER(a_lossy_webp_stays_close_with_any_alpha),
        IN_FOLDER(a_lower_quality_gives_a_smaller_file),
        IN_FOLDER(a_sheet_holds_each_frame_where_its_json_says_with_its_edges_repeated),
        IN_FOLDER(an_mp4_is_tagged_bt709_with_even_sides_and_its_index_first),
        IN_FOLDER(a_webm_keeps_alpha_and_odd_sides),
        IN_FOLDER(a_missing_or_failing_ffmpeg_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
