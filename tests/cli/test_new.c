#include "program.h"
#include "support/examples.h"

#include <sys/stat.h>

static bytes list;

static bytes frames_of(const char *path) {
    return succeed("render", path, "-o", "-", "--size", "64x64", "--times", "0.2,0.6,1.5,3,6");
}

/* A copy's paths to other examples lose their "../", which would reseed a random `let` at the top
 * of such a file. */
static void copy_example(const char *path) {
    const char *file = strrchr(path, '/') + 1, *first = read_bytes(path).text + strlen("// ");
    char name[256], comment[512], copy[512];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "."), file);
    snprintf(comment, sizeof comment, "  %.*s\n", (int)strcspn(first, "\n"), first);
    expect_within(list.text, comment);

    assert_true(mkdir(name, 0777) == 0 && chdir(name) == 0);
    snprintf(copy, sizeof copy, "my copy/%s.flwk\n", name);
    assert_string_equal(succeed("new", name, "my copy").text, copy);
    assert_int_equal(count_files(), 1);
    copy[strlen(copy) - 1] = '\0';
    bytes frames = frames_of(copy);
    if (!same(frames, frames_of(path))) {
        fail_msg("the copy of %s differs", name);
    }
    size_t lit = 0;
    for (size_t i = 0; i < frames.size; i++) {
        lit += frames.text[i] != 0;
    }
    if (lit < 16) {
        fail_msg("the copy of %s draws nothing", name);
    }
    assert_int_equal(chdir(".."), 0);
}

TEST(every_example_is_listed_and_its_copy_draws_the_same) {
    list = succeed("new");
    for_each_example(copy_example);
}

TEST(the_folder_is_named_after_the_example_and_pictures_are_whole) {
    assert_string_equal(succeed("new", "frost_veins").text, "frost_veins/frost_veins.flwk\n");
    expect_same(read_bytes("frost_veins/veins.png"),
                read_bytes(FLWK_ROOT "/examples/frost_veins/veins.png"));
    succeed("new", "fire", "a/b/");
    succeed("check", "a/b/fire.flwk");
}

TEST(nothing_is_overwritten_and_a_refusal_leaves_nothing) {
    write_text("veins.png", "mine");
    expect_failure(run("new", "frost_veins", "."), 1, "veins.png already exists");
    assert_string_equal(read_bytes("veins.png").text, "mine");
    expect_failure(run("new", "fire", "veins.png"), 1, "veins.png");
    expect_failure(run_with((launch){.file_size_limit = 200}, "new", "fire", "a/b"), 1,
                   "fire.flwk");
    expect_failure(run("new", "explosoin"), 2, "did you mean 'explosion'?");
    expect_failure(run("new", "fire", ""), 2, "one folder");
    expect_failure(run("new", "fire", "a", "b"), 2, "one folder");
    assert_int_equal(count_files(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(every_example_is_listed_and_its_copy_draws_the_same),
        IN_A_FOLDER(the_folder_is_named_after_the_example_and_pictures_are_whole),
        IN_A_FOLDER(nothing_is_overwritten_and_a_refusal_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
