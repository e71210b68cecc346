/* Any random effect draws without NaN, and a seek gives the picture that playing does. */
#include "generator/generator.h"
#include "screen.h"

static sources written;

static bool is_finite(const shot *picture) {
    const float *channels = (const float *)picture;
    bool finite = true;
    for (size_t i = 0; i < sizeof *picture / sizeof *channels; i++) {
        finite &= isfinite(channels[i]) != 0;
    }
    return finite;
}

static void bake(player p) {
    bake_on(canvas_in(flwk_effect_describe(p.effect).color_space), p, SIDE, (float *)&screen);
}

/* Gives whether anything was seen. The twin that seeks also culls nothing. */
static bool draws_alike(flwk_effect *effect, long seed, dice *d) {
    player played = start_effect(effect, 7);
    player sought = join(world_with((flwk_world_desc){.never_culls = true}), effect, 7);
    bool seen = false;
    for (int look = 0; look < 3; look++) {
        play(played, 1 + roll(d, 9), look % 2 ? 24 : 30);
        bake(played);
        if (!is_finite(&screen)) {
            fail_msg("seed %ld draws NaN or infinity at %g s", seed, status_of(played).time);
        }
        seen |= covered().area > 0;
        static shot expected;
        expected = screen;
        seek(sought, status_of(played).time);
        bake(sought);
        if (difference_from(&expected) > 0 || state_of(sought) != state_of(played)) {
            fail_msg("seed %ld differs from a seek to %g s, by %g", seed, status_of(played).time,
                     difference_from(&expected));
        }
    }
    flwk_world_destroy(played.world);
    flwk_world_destroy(sought.world);
    return seen;
}

TEST(random_effects_draw_as_they_seek) {
    seeds range = seeds_to_try(8);
    long seen = 0;
    for (long seed = range.first; seed < range.end; seed++) {
        dice d = dice_of(seed);
        write_anything(&written, &d);
        flwk_effect *effect = load_with(loader_of(&written), written.texts[0]);
        seen += draws_alike(effect, seed, &d);
        flwk_gl_release(flwk_canvas_renderer(canvas_in(flwk_effect_describe(effect).color_space)),
                        effect);
        flwk_effect_destroy(effect);
    }
    assert_true(2 * seen >= range.end - range.first - 1);
}

TEST(emitters_of_two_colour_spaces_can_be_sorted_together) {
    static const char emitter[] =
        "emitter e { rate = 500; origin = in_sphere(); color = noise(uv) }";
    snprintf(written.texts[0], MOST_TEXT, "%s\nplay p = \"1.flwk\"", emitter);
    snprintf(written.texts[1], MOST_TEXT, "%s\ncolor_space = srgb", emitter);
    player p = start_effect(load_with(loader_of(&written), written.texts[0]), 0);
    seek(p, 1);
    show(p);
    assert_true(covered().area > 0);
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_effects_draw_as_they_seek),
        cmocka_unit_test(emitters_of_two_colour_spaces_can_be_sorted_together),
    };
    return run_in_both_dialects(tests);
}
