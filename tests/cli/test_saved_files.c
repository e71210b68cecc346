/* Effects as people and their editors save them. */
#include "program.h"

#include "base/memory.h"

#include <sys/stat.h>

#define LIBRARY "param size = 0.75\nlet hue = random()\nimage warm = \"../art/warm.hex\"\n"
#define EFFECT                                                                         \
    "// Étincelles\nimport \"lib/parts.flwk\"\nmesh card = \"art/card.obj\"\n"        \
    "/* two\n   lines */\nemitter sparks {\n  rate = 12.5\n  origin = on_mesh(card)\n" \
    "  velocity = on_sphere(1) *\n    2.5\n  color = sample(warm, uv).rgb * hue * size\n}\n"

static const char *const files[][2] = {
    {"a.flwk", EFFECT},
    {"lib/parts.flwk", LIBRARY},
    {"art/warm.hex", "000000\nff8000\nffff00\n"},
    {"art/card.obj", "v -1.5 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
};

/* Each of `old` becomes `new`: in the files' texts, and perhaps in their names. */
typedef struct habit {
    const char *old, *new;
    bool in_names;
    const char *first_bytes;
} habit;

static void change(const char *text, habit how, char *out) {
    for (const char *at; how.old && (at = strstr(text, how.old)); text = at + strlen(how.old)) {
        out = stpcpy(mempcpy(out, text, (size_t)(at - text)), how.new);
    }
    memcpy(out, text, strlen(text) + 1);
}

static void save_files(habit how) {
    for (size_t i = 0; i < FLWK_COUNT(files); i++) {
        char name[100], text[1000];
        change(files[i][0], how.in_names ? how : (habit){0}, name);
        change(files[i][1], how, stpcpy(text, how.first_bytes ? how.first_bytes : ""));
        char *slash = strchr(name, '/');
        if (slash) {
            *slash = '\0';
            mkdir(name, 0777);
            *slash = '/';
        }
        write_text(name, text);
    }
}

static bytes frames_of(const char *path) {
    return succeed("render", path, "-o", "-", "--size", "24x24", "--times", "0.3,0.9");
}

TEST(they_give_the_same_frames) {
    static const habit habits[] = {
        {.first_bytes = "\xef\xbb\xbf"},         {"\n", "\r\n", .first_bytes = "\xef\xbb\xbf"},
        {"\n", "\r", .in_names = false},         {"\n", " \t\n\n", .in_names = false},
        {" ", "\t", .in_names = false},          {"lib/", "lib\\", .in_names = false},
        {"/art/", "\\art\\", .in_names = false}, {"art/", "mes créations 炎/", .in_names = true},
        {"warm", "dégradé", .in_names = true},   {".hex", ".HEX", .in_names = true},
        {".obj", ".Obj", .in_names = true},
    };
    save_files((habit){0});
    bytes expected = frames_of("a.flwk");
    assert_false(same(expected, succeed("render", "lib/parts.flwk", "-o", "-", "--size", "24x24",
                                        "--times", "0.3,0.9")));
    assert_int_equal(rename("a.flwk", "Été 1.FLWK"), 0);
    succeed("pack", "Été 1.FLWK", "-o", "A.FLWKPACK");
    expect_same(frames_of("Été 1.FLWK"), expected);
    expect_same(frames_of("A.FLWKPACK"), expected);
    for (size_t i = 0; i < FLWK_COUNT(habits); i++) {
        remove_folder("art");
        save_files(habits[i]);
        if (!same(frames_of("a.flwk"), expected)) {
            fail_msg("habit %zu changes the frames", i);
        }
    }
}

TEST(what_cannot_be_read_names_its_cause) {
    static const struct {
        habit how;
        const char *message;
    } cases[] = {
        {{"\"lib/parts.flwk\"", "“lib/parts.flwk”", .in_names = false}, "curly quotes"},
        {{"12.5", "12,5", .in_names = false}, "write decimals with a point"},
        {{"sparks", "\xe9tincelles", .in_names = false}, "save the file as UTF-8"},
    };
    for (size_t i = 0; i < FLWK_COUNT(cases); i++) {
        save_files(cases[i].how);
        expect_failure(run("check", "a.flwk"), 1, cases[i].message);
    }
    for (size_t i = 0; i < FLWK_COUNT(files); i++) {
        save_files((habit){0});
        launch iconv = {.program = "iconv"};
        write_bytes(files[i][0],
                    expect_success(run_with(iconv, "-f", "UTF-8", "-t", "UTF-16", files[i][0])));
        outcome result = run("check", "a.flwk");
        expect_failure(result, 1, "UTF-8");
        expect_within(result.err.text, files[i][0]);
    }
}

TEST(a_file_is_one_module_by_any_path) {
    assert_true(mkdir("fire", 0777) == 0 && mkdir("smoke", 0777) == 0 && chdir("fire") == 0);
    write_text("common.flwk", "import \"../fire/fire.flwk\"\nparam wind = 1");
    write_text("../smoke/smoke.flwk", "import \"../fire/common.flwk\"\nlet drift = wind * 2");
    write_text("fire.flwk", "import \"common.flwk\"\nimport \"../smoke/smoke.flwk\"\n"
                            "import \"../smoke/../fire/./common.flwk\"\nparam lift = 5\n"
                            "emitter e { burst = 1; origin = vec3(wind, drift, lift) }");
    succeed("pack", "fire.flwk", "-o", "a.flwkpack");
    for (const char *const *path = WORDS("fire.flwk", "../fire/fire.flwk", "a.flwkpack"); *path;
         path++) {
        json_t *seen = parse_json(succeed("inspect", *path, "--json", "--set", "wind=3"));
        assert_near(number_at(seen, "emitters.0.particles.0.position.0"), 3, 0);
        assert_near(number_at(seen, "emitters.0.particles.0.position.1"), 6, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(they_give_the_same_frames),
        IN_A_FOLDER(what_cannot_be_read_names_its_cause),
        IN_A_FOLDER(a_file_is_one_module_by_any_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
