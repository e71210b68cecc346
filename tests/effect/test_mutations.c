/* Valid effects, each with one slip of the pen. */
#include "generator/generator.h"
#include "probe.h"

#include <ctype.h>

typedef struct token {
    const char *text;
    int length;
} token;

static bool in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static token any_token(const char *text, dice *d, bool is_name) {
    for (;;) {
        const char *first = text + roll(d, (int)strlen(text)), *end = first + 1;
        while (in_word(*first) && first > text && in_word(first[-1])) {
            first--;
        }
        while (in_word(*first) && in_word(*end)) {
            end++;
        }
        if (is_name ? isalpha((unsigned char)*first) : *first != ' ') {
            return (token){first, (int)(end - first)};
        }
    }
}

static void replace(char *text, token old, const char *with) {
    const char *whole =
        text_of("%.*s%s%s", (int)(old.text - text), text, with, old.text + old.length);
    memcpy(text, whole, strlen(whole) + 1);
}

static void slip(char *text, dice *d) {
    static const char *const words[] = {"0",
                                        "1e30",
                                        "true",
                                        "parent",
                                        "e0",
                                        "e1",
                                        "p1",
                                        "o",
                                        "uv",
                                        "position",
                                        "life",
                                        "index",
                                        "depth",
                                        "trail",
                                        "sphere",
                                        "\"1.flwk\"",
                                        "play",
                                        "layer",
                                        "parent.position",
                                        "o.position",
                                        "view",
                                        "heir",
                                        "time"};
    token victim = any_token(text, d, roll(d, 2)), other = any_token(text, d, roll(d, 2));
    char with[64] = "";
    int kind = roll(d, 4);
    if (kind == 0) {
        snprintf(with, sizeof with, "%.*s", other.length, other.text);
    } else if (kind == 1) {
        snprintf(with, sizeof with, "%s", words[roll(d, FLWK_COUNT(words))]);
    } else if (kind == 2) {
        victim.length = (int)strcspn(victim.text, "\n");
    }
    replace(text, victim, with);
}

TEST(a_slip_gives_errors_or_an_effect_that_plays) {
    static sources s;
    seeds range = seeds_to_try(300);
    for (long seed = range.first; seed < range.end; seed++) {
        dice d = dice_of(seed);
        write_motion(&s, &d);
        slip(s.texts[roll(&d, 4) == 0], &d);
        if (!*errors_with(loader_of(&s), s.texts[0])) {
            player p = start_effect(load_with(loader_of(&s), s.texts[0]), 0);
            flwk_result result = flwk_world_advance(p.world, 0.7);
            assert_true(result == FLWK_OK || result == FLWK_ERROR_LIMIT);
            list_of(p, 64, 64);
            stop(p);
        }
    }
}

TEST(a_misspelt_name_gives_one_error) {
    static sources s;
    seeds range = seeds_to_try(300);
    int noisy = 0;
    for (long seed = range.first; seed < range.end; seed++) {
        dice d = dice_of(seed);
        write_motion(&s, &d);
        token name = any_token(s.texts[0], &d, true);
        /* Each use of a name that is not declared is an error of its own. */
        if (!strncmp(name.text, "param", 5) || (name.text[-1] == ' ' && in_word(name.text[-2])) ||
            !strncmp(name.text, "let", 3) || !strncmp(name.text, "emitter", 7)) {
            continue;
        }
        replace(s.texts[0], (token){name.text + name.length, 0}, "q");
        const char *errors = errors_with(loader_of(&s), s.texts[0]);
        if (!*errors || strchr(errors, '\n')) {
            print_error("seed %ld, at '%.20s':\n%s\n", seed, name.text, errors);
            noisy++;
        }
    }
    assert_int_equal(noisy, 0);
}

TEST(a_mistake_is_not_blamed_on_what_follows_from_it) {
    expect_errors({"emitter e { collide = position.y }", "1:23 'collide' takes a vec4"},
                  {"emitter e { origin = vec3(tme); inherit = 1 }", "1:27 unknown name 'tme'"},
                  {"emitter e : f { let a = a * 2; size = a }", "1:13 there is no other emitter"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_gives_errors_or_an_effect_that_plays),
        cmocka_unit_test(a_misspelt_name_gives_one_error),
        cmocka_unit_test(a_mistake_is_not_blamed_on_what_follows_from_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
