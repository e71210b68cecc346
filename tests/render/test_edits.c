/* Whatever a reload takes over from the last version, it draws as a first load does. */
#include "generator/generator.h"
#include "spies.h"

static sources written;

static flwk_effect *try_to_load(const flwk_effect *previous) {
    flwk_effect_desc desc = {"0.flwk", written.texts[0], .loader = loader_of(&written),
                             .tunable = true, .previous = previous};
    flwk_effect *effect;
    return flwk_effect_load(&desc, &effect) == FLWK_OK ? effect : NULL;
}

static void draw(flwk_effect *effect, flwk_gl *renderer) {
    player p = start_effect(effect, 7);
    flwk_instance_seek(p.world, p.instance, 0.4);
    show_through(p, renderer, FLWK_COLOR_LINEAR);
    flwk_world_destroy(p.world);
}

/* Replaces `shown` with what is now written, unless that has errors. Gives whether it has none. */
static bool reload(flwk_gl *renderer, flwk_effect **shown) {
    flwk_effect *next = try_to_load(*shown);
    if (!next) {
        return false;
    }
    assert_ok(flwk_gl_prepare(renderer, next));
    if (*shown) {
        flwk_gl_release(renderer, *shown);
        flwk_effect_destroy(*shown);
    }
    draw(*shown = next, renderer);
    static shot reloaded;
    reloaded = screen;

    flwk_gl *fresh = plain_renderer();
    flwk_effect *first = try_to_load(NULL);
    draw(first, fresh);
    flwk_gl_destroy(fresh);
    flwk_effect_destroy(first);
    if (difference_from(&reloaded) > 0) {
        print_sources(&written);
        fail_msg("a reload differs by %g", difference_from(&reloaded));
    }
    return true;
}

/* In software, some images are uploaded in a form of their own. */
TEST(a_texture_may_change_its_kind_and_options) {
    static const char *const textures[] = {"image t {",
                                           "map t {",
                                           "image t {",
                                           "image t { wrap = repeat;",
                                           "image t { mipmaps = true;",
                                           "image t { filter = nearest;",
                                           "map t { filter = nearest;",
                                           "map t { grid = vec2(2, 2);"};
    flwk_gl *renderer = plain_renderer();
    flwk_effect *shown = NULL;
    for (size_t i = 0; i < FLWK_COUNT(textures); i++) {
        snprintf(written.texts[0], MOST_TEXT,
                 "%s size = 16; color = uv.x }\nlayer l { color = sample(t, uv * 1.5) }",
                 textures[i]);
        assert_true(reload(renderer, &shown));
    }
    flwk_gl_destroy(renderer);
    flwk_effect_destroy(shown);
}

TEST(an_image_and_a_map_may_be_painted_alike) {
    show_text("image a { size = 16; color = uv.x }\nmap b { size = 16; color = uv.x }\n"
              "layer l { color = vec3(sample(a, uv).r, sample(b, uv).r, 0) }",
              0);
    const double u = 20.5 / SIDE;
    expect_color(screen.at[9][20], u, u, 0, 1);
}

TEST(random_edits_draw_as_first_loads) {
    enum { EDITS = 6 };
    seeds range = seeds_to_try(3);
    long reloads = 0;
    for (long seed = range.first; seed < range.end; seed++) {
        dice d = dice_of(seed);
        write_anything(&written, &d);
        flwk_gl *renderer = plain_renderer();
        flwk_effect *shown = NULL;
        assert_true(reload(renderer, &shown));
        for (int i = 0; i < EDITS; i++) {
            char *text = written.texts[0],
                 *at = strpbrk(text + roll(&d, (int)strlen(text)), "0123456789+*");
            if (at) {
                const char old = *at;
                *at = (char)(old == '+' ? '*' : old == '*' ? '+' : '0' + roll(&d, 10));
                bool is_sound = reload(renderer, &shown);
                *at = (char)(is_sound ? *at : old);
                reloads += is_sound;
            }
        }
        flwk_gl_destroy(renderer);
        flwk_effect_destroy(shown);
    }
    assert_true(4 * reloads >= EDITS * (range.end - range.first));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_may_change_its_kind_and_options),
        cmocka_unit_test(an_image_and_a_map_may_be_painted_alike),
        cmocka_unit_test(random_edits_draw_as_first_loads),
    };
    return cmocka_run_group_tests(tests, open_gl, close_screen);
}
