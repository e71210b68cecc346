#include "program.h"

/* Covers the view, red and with uv (0, 0) at its top left. */
static void write_card(void) {
    write_text("card.OBJ", "v -1 1 0 1 0 0\nv -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 1 1 0 1 0 0\n"
                           "vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3 4/4\n");
    write_text("a.flwk",
               "color_space = srgb\nmesh card = \"card.OBJ\"\ncamera { height = 2 }\n"
               "object one { mesh = card; faces = front; color = vec3(vertex_color.r, uv) }\n");
}

TEST(a_mesh_file_is_checked_and_drawn) {
    write_card();
    succeed("check", "a.flwk");
    succeed("render", "a.flwk", "-o", "a.png", "--size", "2x2");
    flwk_picture drawn = read_picture("a.png");
    expect_pixel(pixel_at(drawn, 0, 0), 255, 64, 64, 255, 1);
    expect_pixel(pixel_at(drawn, 1, 0), 255, 191, 64, 255, 1);
}

TEST(tangents_follow_a_mirrored_picture) {
    write_text("a.flwk", "color_space = srgb\nmesh card = \"card.obj\"\ncamera { height = 2 }\n"
                         "object one { mesh = card; color = vec3(tangent.x, bitangent.y, 0) }\n");
    for (int flips = 0; flips < 4; flips++) {
        int left = flips & 1, low = flips >> 1;
        char text[200];
        snprintf(text, sizeof text,
                 "v -1 1 0\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nvt %d %d\nvt %d %d\nvt %d %d\nvt %d "
                 "%d\nf 1/1 2/2 3/3 4/4\n",
                 left, !low, left, low, !left, low, !left, !low);
        write_text("card.obj", text);
        bytes drawn = succeed("render", "a.flwk", "-o", "-", "--time", "0", "--size", "2x2");
        expect_pixel(drawn.text, left ? 0 : 255, low ? 0 : 255, 0, 255, 0);
    }
}

TEST(a_render_spares_the_meshes_that_it_reads) {
    write_card();
    bytes before = read_bytes("card.OBJ");
    assert_int_equal(symlink("card.OBJ", "a.png"), 0);
    expect_failure(run("render", "a.flwk", "-o", "a.png"), 1, "will not overwrite");
    expect_same(read_bytes("card.OBJ"), before);
}

TEST(a_bad_mesh_is_an_error_at_its_line) {
    write_card();
    write_text("card.OBJ", "v 0 0 0\nv 1 0 0\nl 1 2\n");
    expect_failure(run("check", "a.flwk"), 1,
                   "a.flwk:2:13: error: cannot read 'card.OBJ': it has no triangles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(a_mesh_file_is_checked_and_drawn),
        IN_A_FOLDER(tangents_follow_a_mirrored_picture),
        IN_A_FOLDER(a_render_spares_the_meshes_that_it_reads),
        IN_A_FOLDER(a_bad_mesh_is_an_error_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
