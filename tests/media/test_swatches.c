#include "media/support.h"

static const char two_colors[] = "\xff\x80\x00\xff\x01\x02\x03\xff";

static void assert_strip(const char *path, int count, const void *first_two) {
    flwk_picture strip = read_picture(path);
    assert_int_equal(strip.width, count);
    assert_int_equal(strip.height, 1);
    assert_memory_equal(strip.pixels, first_two, 8);
    assert_int_equal(strip.color_count, count);
    assert_memory_equal(strip.palette, strip.pixels, (size_t)count * 4);
    assert_int_equal(strip.indices[count - 1], count - 1);
    free(strip.pixels);
}

TEST(text_palettes_read_however_they_were_saved) {
    static const char *const files[][2] = {
        {"a.gpl", "GIMP Palette\nName: 7 days\nColumns: 2\n#\n255 128   0\tA 1\n  1   2   3\n"},
        {"a.GPL", "\xef\xbb\xbfGIMP Palette\r\n\r\n255\t128\t0\r\n# 9 9 9\r\n1 2 3 caf\xe9"},
        {"a.hex", "ff8000\n010203"},
        {"a.hex", "; ours\r#FF8000 \r\r010203ff\r"},
        {"a.pal", "JASC-PAL\r\n0100\r\n2\r\n255 128 0 \r\n1 2 3 255\r\n\r\n"},
    };
    for (size_t i = 0; i < FLWK_COUNT(files); i++) {
        put_text(files[i][0], files[i][1]);
        assert_strip(files[i][0], 2, two_colors);
    }
    put_text("a.gpl", "GIMP Palette\nChannels: RGBA\n1 2 3 0 Clear\n1 2 3 7 8\n");
    assert_strip("a.gpl", 2, "\1\2\3\0\1\2\3\7");
}

TEST(malformed_text_is_refused_at_its_line) {
    static const char *const files[][3] = {
        {"a.gpl", "1 2 3\n", "line 1: expected 'GIMP Palette'"},
        {"a.gpl", "GIMP Palette\r\n\r\n1 2\r\n3 4 5\r\n", "line 3: expected red, green and blue"},
        {"a.gpl", "GIMP Palette\n1 2 256\n", "line 2:"},
        {"a.gpl", "GIMP Palette\n1 2 0.5\n", "line 2:"},
        {"a.gpl", "GIMP Palette\n-1 2 3\n", "line 2:"},
        {"a.gpl", "GIMP Palette\n#\n", "no colours"},
        {"a.hex", "ff8000\nff800\n", "line 2: expected one colour"},
        {"a.hex", "ff8000 010203\n", "line 1:"},
        {"a.hex", "", "empty"},
        {"a.pal", "JASC-PAL\n0100\n3\n1 2 3\n", "line 3 promises 3 colours, but there are 1"},
        {"a.pal", "JASC-PAL\n0100\n1\n1 2 3 4 5\n", "line 4:"},
        {"a.pal", "JASC-PAL\n0100\n1 2 3\n", "line 3: expected the number"},
        {"a.act", "abc", "768 or 772 bytes, not 3"},
    };
    for (size_t i = 0; i < FLWK_COUNT(files); i++) {
        put_text(files[i][0], files[i][1]);
        assert_refused(files[i][0], files[i][2]);
    }
    put_file("a.hex",
             "\xff\xfe"
             "f\0f\0",
             6);
    assert_refused("a.hex", "not UTF-8");
}

TEST(binary_palettes_read) {
    uint8_t act[772] = {255, 128, 0, 1, 2, 3, [769] = 2};
    put_file("a.act", act, 772);
    assert_strip("a.act", 2, two_colors);
    put_file("a.act", act, 768);
    assert_strip("a.act", 256, two_colors);

    static const char riff[] =
        "RIFF\x22\0\0\0PAL note\1\0\0\0x\0data\x0c\0\0\0\0\3\2\0\xff\x80\0\0\1\2\3\4";
    put_file("a.pal", riff, sizeof riff - 1);
    assert_strip("a.pal", 2, two_colors);
    for (size_t size = 12; size < sizeof riff - 1; size++) {
        put_file("a.pal", riff, size);
        assert_refused("a.pal", "cut short");
    }
}

TEST(a_long_palette_reads_up_to_the_widest_picture) {
    FILE *file = fopen("a.hex", "w");
    for (int i = 0; i < 8192; i++) {
        fprintf(file, "%06x\n", i);
    }
    fflush(file);
    flwk_picture strip = read_picture("a.hex");
    assert_memory_equal((uint8_t *)strip.pixels + 8191 * 4, "\0\x1f\xff\xff", 4);
    assert_null(strip.indices);
    free(strip.pixels);
    fputs("000000\n", file);
    fclose(file);
    assert_refused("a.hex", "limit of 8192");
}

TEST(every_shared_palette_reads) {
    skip_without_shared_files();
    static const char db32[] = "\0\0\0\xff\x22\x20\x34\xff";
    assert_strip(SHARED_FILES "/palettes/db32.gpl", 32, db32);
    assert_strip(SHARED_FILES "/palettes/db32.act", 32, db32);
    assert_strip(SHARED_FILES "/palettes/db32.pal", 256, db32);
    assert_strip(SHARED_FILES "/palettes/db16-comments.gpl", 16,
                 "\x14\x0c\x1c\xff\x44\x24\x34\xff");
    assert_strip(SHARED_FILES "/palettes/arnev-20-16.pal", 16, "\0\0\0\xff\x9d\x9d\x9d\xff");
    assert_strip(SHARED_FILES "/palettes/invaders-birthright.hex", 32,
                 "\xff\xf2\xb9\xff\xff\xda\x80\xff");

    static const char *const twins[][2] = {
        {SHARED_FILES "/palettes/db32.gpl", SHARED_FILES "/palettes/db32.act"},
        {SHARED_FILES "/palettes/db32.gpl", SHARED_FILES "/palettes/db32.pal"},
        {SHARED_FILES "/palettes/16pal_v20.act", SHARED_FILES "/palettes/arnev-20-16.pal"}};
    for (size_t i = 0; i < FLWK_COUNT(twins); i++) {
        flwk_picture a = read_picture(twins[i][0]), b = read_picture(twins[i][1]);
        assert_memory_equal(a.pixels, b.pixels, (size_t)a.width * 4);
        free(a.pixels);
        free(b.pixels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(text_palettes_read_however_they_were_saved),
        IN_FOLDER(malformed_text_is_refused_at_its_line),
        IN_FOLDER(binary_palettes_read),
        IN_FOLDER(a_long_palette_reads_up_to_the_widest_picture),
        IN_FOLDER(every_shared_palette_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
