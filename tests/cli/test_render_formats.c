/* Each kind of output holds the frames that a raw bake gives. ffmpeg reads them back. */
#include "effects.h"
#include "program.h"

enum { FRAME = 32 * 32 * 4 };

#define BAKE(out, ...) succeed("render", "a.flwk", "--size", "32x32", "-o", out, __VA_ARGS__)
#define FOUR_FRAMES "--fps", "2"

static bytes decode(const char *path, const char *decoder) {
    return expect_success(run_with((launch){.program = "ffmpeg"}, "-nostdin", "-v", "error", "-c:v",
                                   decoder, "-i", path, "-vsync", "0", "-f", "rawvideo", "-pix_fmt",
                                   "rgba", "-"));
}

static double mean_difference(bytes a, bytes b, size_t first, size_t step) {
    assert_int_equal(a.size, b.size);
    double sum = 0;
    for (size_t i = first; i < a.size; i += step) {
        sum += abs((uint8_t)a.text[i] - (uint8_t)b.text[i]);
    }
    return sum * (double)step / (double)a.size;
}

static int count_marks(bytes file, const char *mark) {
    int count = 0;
    for (size_t i = 0; i + strlen(mark) <= file.size; i++) {
        count += memcmp(file.text + i, mark, strlen(mark)) == 0;
    }
    return count;
}

TEST(lossless_formats_are_exact) {
    write_text("a.flwk", EMBERS);
    bytes raw = BAKE("-", FOUR_FRAMES);
    BAKE("f_%04d.png", FOUR_FRAMES);
    assert_int_equal(count_files(), 1 + 4);
    expect_same(picture_bytes(read_picture("f_0003.png")), (bytes){raw.text + 3 * FRAME, FRAME});
    BAKE("a.apng", FOUR_FRAMES);
    expect_same(decode("a.apng", "apng"), raw);
    BAKE("one.webp", "--time", "0");
    expect_same(picture_bytes(read_picture("one.webp")), (bytes){raw.text, FRAME});
    BAKE("a.webp", FOUR_FRAMES);
    assert_int_equal(count_marks(read_bytes("a.webp"), "ANMF"), 4);
}

TEST(gif_and_mp4_are_on_black_and_webm_keeps_alpha) {
    write_text("a.flwk", EMBERS);
    bytes on_black = BAKE("-", FOUR_FRAMES, "--background", "#000000");
    BAKE("a.gif", FOUR_FRAMES);
    assert_near(mean_difference(decode("a.gif", "gif"), on_black, 0, 1), 0, 1);
    BAKE("a.mp4", FOUR_FRAMES);
    assert_near(mean_difference(decode("a.mp4", "h264"), on_black, 0, 1), 0, 4);
    BAKE("a.webm", FOUR_FRAMES);
    assert_near(mean_difference(decode("a.webm", "libvpx-vp9"), BAKE("-", FOUR_FRAMES), 3, 4), 0,
                2);
    BAKE("clear.gif", FOUR_FRAMES, "--background", "none");
    assert_int_equal(decode("clear.gif", "gif").text[FRAME - 1], 0);
}

TEST(a_gif_loops_unless_told) {
    write_text("a.flwk", EMBERS);
    BAKE("loop.gif", FOUR_FRAMES);
    BAKE("once.gif", FOUR_FRAMES, "--once");
    assert_int_equal(count_marks(read_bytes("loop.gif"), "NETSCAPE2.0"), 1);
    assert_int_equal(count_marks(read_bytes("once.gif"), "NETSCAPE2.0"), 0);
}

static void expect_gif_delays(const char *fps, long shortest, long longest) {
    BAKE("a.gif", "--to", "1", "--fps", fps);
    bytes delays =
        expect_success(run_with((launch){.program = "ffprobe"}, "-v", "error", "-min_delay", "0",
                                "-show_entries", "packet=duration", "-of", "csv=p=0", "a.gif"));
    long total = 0;
    for (char *line = (char *)delays.text; *line; line++) {
        long delay = strtol(line, &line, 10);
        assert_in_range(delay, shortest, longest);
        total += delay;
    }
    assert_int_equal(total, 100);
}

TEST(gif_delays_add_up) {
    write_text("a.flwk", CLOCK);
    expect_gif_delays("30", 3, 4);
    expect_gif_delays("60", 2, 4);
}

TEST(a_sheet_has_its_cells_where_its_json_says) {
    write_text("a.flwk", EMBERS);
    bytes raw = BAKE("-", "--times", "1,0,0.5,1.5", "--premultiplied");
    BAKE("s.png", "--times", "1,0,0.5,1.5", "--premultiplied", "--sheet", "--columns", "3",
         "--padding", "1");
    flwk_picture sheet = read_picture("s.png");
    assert_int_equal(sheet.width, 3 * 34);
    assert_int_equal(sheet.height, 2 * 34);
    json_t *atlas = parse_json(read_bytes("s.json"));
    assert_ptr_equal(json_at(atlas, "meta.premultipliedAlpha"), json_true());
    assert_int_equal(json_object_size(json_at(atlas, "frames")), 4);
    int x = (int)number_at(atlas, "frames.s_0003.frame.x");
    int y = (int)number_at(atlas, "frames.s_0003.frame.y");
    for (int row = 0; row < 32; row++) {
        assert_memory_equal(pixel_at(sheet, x, y + row), raw.text + 3 * FRAME + row * 32 * 4,
                            32 * 4);
    }
}

TEST(a_headless_bake_gives_the_same_bytes_twice) {
    static const char *const outputs[][2] = {{"a.png", "--sheet"}, {"a.gif"}, {"a.apng"},
                                             {"a.webp"},           {"a.mp4"}, {"a.webm"}};
    write_text("a.flwk", EMBERS);
    for (size_t i = 0; i < FLWK_COUNT(outputs); i++) {
        BAKE(outputs[i][0], FOUR_FRAMES, outputs[i][1]);
        bytes first = read_bytes(outputs[i][0]);
        BAKE(outputs[i][0], FOUR_FRAMES, outputs[i][1]);
        expect_same(read_bytes(outputs[i][0]), first);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(lossless_formats_are_exact),
        IN_A_FOLDER(gif_and_mp4_are_on_black_and_webm_keeps_alpha),
        IN_A_FOLDER(a_gif_loops_unless_told),
        IN_A_FOLDER(gif_delays_add_up),
        IN_A_FOLDER(a_sheet_has_its_cells_where_its_json_says),
        IN_A_FOLDER(a_headless_bake_gives_the_same_bytes_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
