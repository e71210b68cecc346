/* The editor plays the effect that its document holds. */
#include "asking.h"
#include "support/examples.h"
#include "support/playing.h"

#include <flarewick/files.h>

static void compare_with_its_file(const char *path) {
    flwk_effect_desc desc = flwk_file_defaults(path);
    flwk_document *document = flwk_document_open(&desc, NULL);
    assert_non_null(document);
    player edited = start_effect(flwk_document_effect(document), 7),
           loaded = start_effect(flwk_load_file(path), 7);
    for (int step = 0; step < 5; step++) {
        play(edited, 1, 2.5);
        play(loaded, 1, 2.5);
        assert_int_equal(state_of(edited), state_of(loaded));
    }
    stop(loaded);
    stop(edited);
    flwk_document_close(document);
}

TEST(every_example_has_the_particles_of_its_file) {
    for_each_example(compare_with_its_file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_has_the_particles_of_its_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
