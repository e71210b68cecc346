/* A bake of any example can be split between machines. */
#include "program.h"
#include "support/examples.h"

static bytes frames_of(const char *path, const char *from, const char *to) {
    return succeed("render", path, "--from", from, "--to", to, "--fps", "2.5", "--size", "64x64",
                   "-o", "-");
}

static void bake_in_parts(const char *path) {
    bytes whole = frames_of(path, "0.1", "3.3"), early = frames_of(path, "0.1", "0.5"),
          late = frames_of(path, "0.5", "3.3");
    assert_int_equal(early.size + late.size, whole.size);
    if (!same(early, (bytes){whole.text, early.size}) ||
        !same(late, (bytes){whole.text + early.size, late.size})) {
        fail_msg("%s differs when it is baked in parts", path);
    }
}

TEST(ranges_baked_apart_equal_the_whole) {
    for_each_example(bake_in_parts);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_A_FOLDER(ranges_baked_apart_equal_the_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
