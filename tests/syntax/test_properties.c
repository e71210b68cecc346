#include "sample.h"

#include "syntax/format.h"

#include <stdlib.h>

/* Expands templates, in which each capital stands for a random choice:
 * E an expression, A an argument, P a line of a body, S a top-level statement, T a statement's end.
 * A space is any gap on one line, and `_` any gap at all. */
typedef struct writer {
    flwk_text text;
    uint64_t seed;
    bool is_plain; /* no comments and few line ends, for the same program */
    uint64_t layout_seed;
} writer;

static uint32_t random_below(uint64_t *seed, size_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 33) % limit);
}

#define PICK(seed, list) ((list)[random_below((seed), FLWK_COUNT(list))])

static void expand(writer *out, const char *pattern, int depth) {
    static const char *const gaps[] = {" ", " ",  "\t ",        " /* a */ ", " ",
                                       " ", "\n", "\r\n\n\n  ", " // b \n",  "\n\t/* c\n\t d */"};
    static const char *const ends[] = {"\n", ";", " ; ;\n", "\n;", " // e\n\n", " /* f\n */ "};
    static const char *const leaves[] = {"a",     "été",  "1",     "2.",     ".5",
                                         "1e-3f", "#f80", "90deg", "\"//\"", "f()"};
    static const char *const nodes[] = {"E_+_E",  "E_-_E",   "E_*_E",         "E_/_E", "E_<=_E",
                                        "E_&&_E", "-_E",     "!_E",           "(_E_)", "E_?_E_:_E",
                                        "E_._x",  "f (_A_)", "b.f(_A_,_A_,_)"};
    static const char *const arguments[] = {"E", "E_:_E", "E_:_E_smooth"};
    static const char *const lines[] = {"size_=_E", "let v_=_E"};
    static const char *const statements[] = {
        "P",          "param p = E in_E_.._E", "import \"a\" as b",
        "camera_{_}", "layer l_{_PTPT}",       "emitter e_:_b.c_{_P_}",
        "mesh m_=_E", "image i = \"a\"_{ P }", "fn f(_a_:_float_=_E_,_b_)_{_let c = ETreturn_E_}"};
    for (; *pattern; pattern++) {
        const char *choice = NULL;
        switch (*pattern) {
        case 'E':
            choice = (int)random_below(&out->seed, 8) < depth ? PICK(&out->seed, leaves)
                                                              : PICK(&out->seed, nodes);
            break;
        case 'A': choice = PICK(&out->seed, arguments); break;
        case 'P': choice = PICK(&out->seed, lines); break;
        case 'S': choice = PICK(&out->seed, statements); break;
        case 'T':
            flwk_text_add(&out->text, out->is_plain ? ";" : PICK(&out->layout_seed, ends));
            break;
        case ' ':
        case '_': {
            size_t choices = *pattern == '_' ? FLWK_COUNT(gaps) : 4;
            flwk_text_add(&out->text,
                          gaps[out->is_plain ? 0 : random_below(&out->layout_seed, choices)]);
            break;
        }
        default: flwk_text_add_bytes(&out->text, pattern, 1); break;
        }
        if (choice) {
            expand(out, choice, depth + 1);
        }
    }
}

static flwk_text random_program(uint64_t seed, bool is_plain) {
    writer out = {{.arena = sample_arena()}, seed, is_plain, ~seed};
    expand(&out, "_STSTSTS_", 0);
    return out.text;
}

/* Formatting may move the lines of a comment sideways, so its white space does not count. */
static const char *comments_of(const flwk_tree *tree) {
    flwk_text text = {.arena = sample_arena()};
    for (size_t i = 0; i < tree->comments.count; i++) {
        for (const char *byte = text_of(tree->comments.items[i]); *byte; byte++) {
            flwk_text_add_bytes(&text, byte, strchr(" \t\r\n", *byte) ? 0 : 1);
        }
        flwk_text_add(&text, "\n");
    }
    return flwk_text_string(&text);
}

static void assert_format_is_faithful(const sample *original) {
    const sample *again = read_text(original->formatted);
    assert_string_equal(again->errors, "");
    assert_string_equal(again->shape, original->shape);
    assert_string_equal(comments_of(again->tree), comments_of(original->tree));
    assert_string_equal(again->formatted, original->formatted);
}

TEST(layout_and_formatting_never_change_the_tree) {
    for (uint64_t seed = 1; seed <= 2000; seed++) {
        const sample *original = read_text(random_program(seed, false).bytes);
        assert_string_equal(original->errors, "");
        assert_string_equal(original->shape, read_text(random_program(seed, true).bytes)->shape);
        assert_format_is_faithful(original);
        free_samples(NULL);
    }
}

TEST(damaged_text_gives_errors_or_formats_faithfully) {
    static const char marks[] = "(){}[];:,.=\"#/*\n\r \0\xFF\xC3";
    for (uint64_t seed = 1; seed <= 5000; seed++) {
        flwk_text text = random_program(seed, false);
        uint64_t dice = seed;
        for (uint32_t hits = 1 + random_below(&dice, 3); hits > 0; hits--) {
            uint32_t byte = seed % 2 ? (uint8_t)PICK(&dice, marks) : random_below(&dice, 256);
            text.bytes[random_below(&dice, text.length)] = (char)byte;
        }
        size_t size = seed % 5 ? text.length : 1 + random_below(&dice, text.length);
        /* A block of the exact size lets a sanitizer see any read past the end. */
        char *exact = malloc(size);
        assert_non_null(exact);
        const sample *result = read_bytes(memcpy(exact, text.bytes, size), size);
        assert_int_equal(result->formatted == NULL, result->error_count > 0);
        if (result->formatted) {
            assert_null(strstr(result->shape, "[broken"));
            assert_format_is_faithful(result);
        }
        free(exact);
        free_samples(NULL);
    }
}

typedef struct scarce_job {
    flwk_arena arena;
    flwk_source source;
    int allowed, live;
    const char *formatted;
} scarce_job;

static void *resize_scarce(void *memory, size_t size, void *user) {
    scarce_job *job = user;
    if (size == 0) {
        job->live -= memory != NULL;
        free(memory);
        return NULL;
    }
    if (job->allowed-- <= 0) {
        return NULL;
    }
    job->live += memory == NULL;
    return realloc(memory, size);
}

static void format_job(void *user) {
    scarce_job *job = user;
    flwk_diagnostics diagnostics = {.arena = &job->arena};
    job->formatted = flwk_format(&job->arena, &job->source, &diagnostics);
}

TEST(any_allocation_may_fail_without_a_leak) {
    const char *text = repeated("", "layer a { size = f(1, 2) } // note\n", 300, "");
    int allowed = 0;
    for (bool finished = false; !finished; allowed++) {
        scarce_job job = {.source = {"a.flwk", text, strlen(text)}, .allowed = allowed};
        job.arena.allocator = (flwk_allocator){resize_scarce, &job};
        finished = flwk_arena_run(&job.arena, format_job, &job);
        if (finished) {
            assert_string_equal(job.formatted, text);
        }
        flwk_arena_free(&job.arena);
        assert_int_equal(job.live, 0);
    }
    assert_true(allowed > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(layout_and_formatting_never_change_the_tree),
        SAMPLE_TEST(damaged_text_gives_errors_or_formats_faithfully),
        SAMPLE_TEST(any_allocation_may_fail_without_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
