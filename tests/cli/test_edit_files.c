#include "editing.h"

#include "effects.h"
#include <glob.h>

#include "support/saving.h"

#include <flarewick/effect.h>

TEST(the_page_is_served_from_the_program) {
    edit("a.flwk");
    answer page = expect_status(get("%s", ""), 200);
    expect_within(page.head, "Content-Type: text/html");
    expect_same(page.body, read_bytes(FLWK_ROOT "/tests/cli/page/index.html"));
    page = expect_status(get("assets/empty.wasm"), 200);
    expect_within(page.head, "Content-Type: application/wasm");
    expect_same(page.body, (bytes){"\0asm\1\0\0\0", 8});
    expect_status(get("assets/missing.js"), 404);
    assert_string_equal(string_at(json_of(get("api/workspace")), "effect"), "a.flwk");
}

TEST(what_cannot_be_edited_is_explained) {
    launch paged = {.program = WITH_PAGE};
    expect_failure(run_with((launch){.program = WITHOUT_PAGE}, "edit", "a.flwk"), 1, "make editor");
    expect_failure(run_with(paged, "edit", "a.png"), 2, "takes a .flwk file");
    expect_failure(run_with(paged, "edit", "none/a.flwk"), 1, "cannot open its folder");
    make_folder("b.flwk");
    expect_failure(run_with(paged, "edit", "b.flwk"), 1, "a folder, not a file");
}

TEST(a_port_can_be_chosen_and_each_run_has_its_own_token) {
    edit("a.flwk");
    char port[16], address[sizeof editor.address];
    snprintf(port, sizeof port, "%d", editor.port);
    memcpy(address, editor.address, sizeof address);
    expect_status(get("api/workspace"), 200);
    expect_failure(
        run_with((launch){.program = WITH_PAGE}, "edit", "a.flwk", "--no-browser", "--port", port),
        1, "already in use");
    expect_success(stop_editor());
    start_editor((launch){0}, WORDS("edit", "a.flwk", "--no-browser", "--port", port));
    assert_int_equal(editor.port, strtol(port, NULL, 10));
    assert_int_equal(strlen(editor.prefix), 2 + 32);
    assert_string_not_equal(editor.address, address);
    expect_status(get("api/workspace"), 200);
}

TEST(the_browser_is_given_a_ticket_that_serves_once) {
    write_text("xdg-open", "#!/bin/sh\nprintf %s \"$1\" > opened\n");
    assert_int_equal(chmod("xdg-open", 0700), 0);
    start_editor((launch){.variable = "PATH", .value = "."}, WORDS("edit", "a.flwk"));
    struct stat opened = {0};
    for (int tries = 0; tries < 6000 && (stat("opened", &opened) != 0 || !opened.st_size);
         tries++) {
        usleep(5000);
    }
    const char *given = read_bytes("opened").text;
    size_t origin = (size_t)(editor.prefix - editor.address);
    assert_memory_equal(given, editor.address, origin);
    assert_null(strstr(given, editor.prefix));
    char head[256];
    snprintf(head, sizeof head, "GET %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n", given + origin,
             editor.port);
    expect_within(expect_status(exchange(head, text_of("")), 303).head, editor.prefix);
    assert_null(strstr(expect_status(exchange(head, text_of("")), 403).head, editor.prefix));
    expect_success(stop_editor());

    start_editor((launch){.variable = "PATH", .value = "none"}, WORDS("edit", "a.flwk"));
    expect_status(get("api/workspace"), 200);
    expect_within(stop_editor().err.text, "open the address above");
}

TEST(a_draft_is_private_and_outlasts_the_program) {
    edit("a.flwk");
    assert_string_equal(expect_status(get("api/draft?path=a.flwk"), 200).body.text, "null");
    expect_status(ask("PUT", text_of("1"), "api/draft?path=a.flwk"), 200);
    expect_status(ask("PUT", text_of("2"), "api/draft?path=../a.flwk"), 200);
    expect_success(stop_editor());

    edit("a.flwk");
    assert_string_equal(expect_status(get("api/draft?path=a.flwk"), 200).body.text, "1");
    assert_string_equal(expect_status(get("api/draft?path=../a.flwk"), 200).body.text, "2");
    expect_status(ask("DELETE", text_of(""), "api/draft?path=../a.flwk"), 200);
    expect_status(ask("DELETE", text_of(""), "api/draft?path=../a.flwk"), 200);
    glob_t drafts;
    assert_int_equal(glob(".a.flwk.*.draft", 0, NULL, &drafts), 0);
    assert_int_equal(drafts.gl_pathc, 1);
    struct stat status;
    assert_int_equal(stat(drafts.gl_pathv[0], &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    assert_int_equal(rename(drafts.gl_pathv[0], "other"), 0);
    make_link(drafts.gl_pathv[0], "other");
    expect_status(get("api/draft?path=a.flwk"), 403);
    expect_status(ask("PUT", text_of("3"), "api/draft?path=a.flwk"), 403);
    assert_string_equal(read_bytes("other").text, "1");
    globfree(&drafts);
}

TEST(a_new_file_is_created_by_the_first_save) {
    edit("a.flwk");
    answer missing = expect_status(get("api/text?path=a.flwk"), 404);
    assert_int_equal(count_files(), 0);
    answer saved = expect_status(save("a.flwk", missing.version, ""), 200);
    assert_int_equal(expect_status(get("api/text?path=a.flwk"), 200).body.size, 0);
    expect_status(save("a.flwk", saved.version, SKY), 200);
    assert_string_equal(read_bytes("a.flwk").text, SKY);
    assert_int_equal(count_files(), 1);
}

TEST(a_save_keeps_the_bytes_the_mode_and_a_link) {
    static const char text[] = "\xef\xbb\xbf// \xc3\xa9\r\nloop = true\r\n";
    make_folder("kept");
    write_text("kept/real.flwk", SKY);
    assert_int_equal(chmod("kept/real.flwk", 0640), 0);
    make_link("a.flwk", "kept/real.flwk");
    edit("a.flwk");
    answer saved = expect_status(save("a.flwk", get("api/text?path=a.flwk").version, text), 200);
    answer again = get("api/text?path=a.flwk");
    assert_string_equal(again.body.text, text);
    assert_string_equal(again.version, saved.version);
    assert_string_equal(read_bytes("kept/real.flwk").text, text);
    struct stat status;
    assert_true(lstat("a.flwk", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("a.flwk", &status) == 0 && (status.st_mode & 0777) == 0640);
}

TEST(a_clash_gives_the_other_text_and_overwrites_nothing) {
    write_text("a.flwk", "// one\n");
    edit("a.flwk");
    answer first = get("api/text?path=a.flwk");
    write_text("a.flwk", "// two\n");
    answer clash = expect_status(save("a.flwk", first.version, "// mine\n"), 409);
    assert_string_equal(clash.body.text, "// two\n");
    expect_status(save("a.flwk", "", "// mine\n"), 409);
    assert_string_equal(read_bytes("a.flwk").text, "// two\n");
    write_text("a.flwk", "// two\n");
    answer saved = expect_status(save("a.flwk", clash.version, "// mine\n"), 200);
    assert_int_equal(unlink("a.flwk"), 0);
    assert_string_equal(expect_status(save("a.flwk", saved.version, SKY), 409).version, "none");
}

TEST(a_failed_save_leaves_the_file_as_it_was) {
    write_text("a.flwk", SKY);
    start_editor((launch){.file_size_limit = 200}, WORDS("edit", "a.flwk", "--no-browser"));
    expect_refusal(save("a.flwk", get("api/text?path=a.flwk").version, EMBERS EMBERS), 422,
                   "cannot write");
    assert_string_equal(read_bytes("a.flwk").text, SKY);
    assert_int_equal(count_files(), 1);
}

TEST(versions_tell_of_outside_edits) {
    write_text("a.flwk", "// one\n");
    write_text("card.obj", CARD);
    edit("a.flwk");
    bytes paths = text_of("[\"a.flwk\", \"card.obj\", \"new.hex\"]");
    json_t *before = json_of(ask("POST", paths, "api/versions"));
    assert_string_equal(string_at(before, "0"), get("api/text?path=a.flwk").version);
    assert_string_equal(string_at(before, "1"), get("api/mesh?path=card.obj").version);
    assert_string_equal(string_at(before, "2"), get("api/picture?path=new.hex").version);
    write_text("a.flwk", "// two\n");
    write_text("card.obj", CARD "\n");
    write_text("new.hex", "ff0000\n");
    json_t *after = json_of(ask("POST", paths, "api/versions"));
    for (size_t i = 0; i < 3; i++) {
        assert_false(json_equal(json_array_get(before, i), json_array_get(after, i)));
    }
    expect_status(ask("POST", text_of("{"), "api/versions"), 400);
}

TEST(the_listing_has_effects_and_assets_alone) {
    static const char *const listed[][2] = {{"a.flwk", "effect"},
                                            {"art/b.PNG", "picture"},
                                            {"art/c.gpl", "palette"},
                                            {"d.glb", "mesh"}};
    make_folder("fx");
    write_text("out.png", "");
    assert_int_equal(chdir("fx"), 0);
    make_folder("art");
    make_folder(".git");
    write_text(".git/e.flwk", "");
    write_text("notes.txt", "");
    make_link("art/circle", "..");
    make_link("out.png", "../out.png");
    for (size_t i = 0; i < FLWK_COUNT(listed); i++) {
        write_text(listed[i][0], "");
    }
    edit("a.flwk");
    answer listing = get("api/files");
    assert_int_equal(json_array_size(json_at(json_of(listing), "files")), FLWK_COUNT(listed));
    for (size_t i = 0; i < FLWK_COUNT(listed); i++) {
        char entry[64];
        snprintf(entry, sizeof entry, "{\"path\":\"%s\",\"kind\":\"%s\"}", listed[i][0],
                 listed[i][1]);
        expect_within(listing.body.text, entry);
    }
}

TEST(an_indexed_picture_comes_with_its_palette_and_indices) {
    flwk_png png = {FLWK_PNG_INDEXED, 2, 1, 8, "\2\0", "\1\2\3\xff\4\5\6\xff\1\2\3\xff", 3};
    assert_true(write_png_file("\xc3\xa9 1.png", &png, &(flwk_failure){{0}}));
    edit("a.flwk");
    bytes raw = expect_status(get("api/picture?path=%%C3%%A9+1.png"), 200).body;
    assert_int_equal(raw.size, 16 + 8 + 12 + 2);
    assert_memory_equal(raw.text, ((uint32_t[]){2, 1, 8, 3}), 16);
    assert_memory_equal(raw.text + 16, "\1\2\3\xff\1\2\3\xff", 8);
    assert_memory_equal(raw.text + 24, png.palette, 12);
    assert_memory_equal(raw.text + 36, png.samples, 2);
}

TEST(an_upload_never_overwrites_and_its_mesh_comes_as_vertices) {
    edit("a.flwk");
    expect_status(save("meshes/card.obj", "none", CARD), 200);
    expect_status(save("meshes/card.obj", "none", "other"), 409);
    bytes raw = expect_status(get("api/mesh?path=meshes/card.obj"), 200).body;
    struct {
        uint32_t counts[2];
        flwk_vertex vertices[3];
        uint32_t indices[3];
    } mesh;
    assert_int_equal(raw.size, sizeof mesh);
    memcpy(&mesh, raw.text, sizeof mesh);
    assert_memory_equal(mesh.counts, ((uint32_t[]){3, 1}), 8);
    assert_near(mesh.vertices[mesh.indices[1]].point[0], 1, 0);
    assert_near(mesh.vertices[mesh.indices[2]].point[1], 1, 0);
    assert_near(mesh.vertices[0].normal[2], 1, 1e-6);
}

TEST(texels_are_saved_exactly_even_under_zero_alpha) {
    edit("a.flwk");
    answer saved = {.version = "none"};
    for (int bits = 8; bits <= 16; bits += 8) {
        char texels[7 * 5 * 8];
        bytes sent = {texels, 7 * 5 * (size_t)bits / 2};
        for (size_t i = 0; i < sent.size; i++) {
            bool is_alpha = i / (size_t)(bits / 8) % 4 == 3;
            texels[i] = (char)(is_alpha && i < sent.size / 2 ? 0 : i * 37 + 11);
        }
        saved = expect_status(ask("PUT", sent,
                                  "api/texels?path=time.png&version=%s&width=7&height=5&bits=%d",
                                  saved.version, bits),
                              200);
        bytes raw = expect_status(get("api/picture?path=time.png"), 200).body;
        assert_memory_equal(raw.text, ((uint32_t[]){7, 5, (uint32_t)bits, 0}), 16);
        expect_same((bytes){raw.text + 16, raw.size - 16}, sent);
    }
    expect_status(
        ask("PUT", text_of("abcd"), "api/texels?path=b.png&version=none&width=2&height=1&bits=8"),
        400);
    expect_status(
        ask("PUT", text_of("abcd"), "api/texels?path=b.flwk&version=none&width=1&height=1&bits=8"),
        400);
    assert_int_equal(count_files(), 1);
}

TEST(every_example_is_listed_and_starts_an_effect) {
    edit("a.flwk");
    const char *printed = succeed("new").text;
    json_t *examples = json_of(get("api/examples"));
    for (size_t i = 0; *printed; i++, printed = strchr(printed, '\n') + 1) {
        const char *name = string_at(json_array_get(examples, i), "name");
        const char *about = string_at(json_array_get(examples, i), "about");
        assert_memory_equal(printed, name, strlen(name));
        assert_true(*about &&
                    !strncmp(strchr(printed, '\n') - strlen(about), about, strlen(about)));
        char path[100];
        snprintf(path, sizeof path, "%zu/mine.flwk", i);
        expect_status(ask("POST", text_of(""), "api/examples?name=%s&path=%s", name, path), 200);
        succeed("check", path);
    }
}

TEST(an_example_overwrites_nothing) {
    write_text("smoke.flwk", SKY);
    edit("a.flwk");
    expect_refusal(ask("POST", text_of(""), "api/examples?name=explosion&path=a.flwk"), 422,
                   "smoke.flwk already exists");
    expect_refusal(ask("POST", text_of(""), "api/examples?name=explosion&path=b/smoke.flwk"), 422,
                   "choose another name");
    expect_refusal(ask("POST", text_of(""), "api/examples?name=--help&path=a.flwk"), 422,
                   "unknown example");
    assert_string_equal(read_bytes("smoke.flwk").text, SKY);
    assert_int_equal(count_files(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING(the_page_is_served_from_the_program),
        EDITING(what_cannot_be_edited_is_explained),
        EDITING(a_port_can_be_chosen_and_each_run_has_its_own_token),
        EDITING(the_browser_is_given_a_ticket_that_serves_once),
        EDITING(a_draft_is_private_and_outlasts_the_program),
        EDITING(a_new_file_is_created_by_the_first_save),
        EDITING(a_save_keeps_the_bytes_the_mode_and_a_link),
        EDITING(a_clash_gives_the_other_text_and_overwrites_nothing),
        EDITING(a_failed_save_leaves_the_file_as_it_was),
        EDITING(versions_tell_of_outside_edits),
        EDITING(the_listing_has_effects_and_assets_alone),
        EDITING(an_indexed_picture_comes_with_its_palette_and_indices),
        EDITING(an_upload_never_overwrites_and_its_mesh_comes_as_vertices),
        EDITING(texels_are_saved_exactly_even_under_zero_alpha),
        EDITING(every_example_is_listed_and_starts_an_effect),
        EDITING(an_example_overwrites_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
