/* Every example is a function of time, down to its pixels. */
#include "screen.h"
#include "support/examples.h"

#include <flarewick/files.h>

static void compare_with_seeks(flwk_effect *effect, const char *path) {
    enum { RATE = 50, LOOKS = 5 };
    static shot played;
    player p = start_effect(effect, 3), sought = start_effect(effect, 3);
    int frames = (int)(fmin(length_of(p), 20) * RATE / LOOKS) + 1;
    for (int look = 1; look <= LOOKS; look++) {
        int done = look * frames - frames / 2;
        play(p, look == 1 ? done : frames, RATE);
        show(p);
        played = screen;
        seek(sought, (double)(LOOKS + 1 - look) * frames / RATE);
        list_of(sought, SIDE, SIDE);
        seek(sought, (double)done / RATE);
        show(sought);
        if (difference_from(&played) != 0 || state_of(p) != state_of(sought)) {
            fail_msg("%s at %g s differs from a seek", path, (double)done / RATE);
        }
    }
    flwk_world_destroy(sought.world);
    stop(p);
}

static void check_example(const char *path) {
    flwk_effect *effect = flwk_load_file(path);
    assert_non_null(effect);
    compare_with_seeks(effect, path);
}

TEST(seeking_gives_the_bytes_that_playing_does) {
    for_each_example(check_example);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_gives_the_bytes_that_playing_does),
    };
    return cmocka_run_group_tests(tests, open_gl, close_screen);
}
