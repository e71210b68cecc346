/* Every figure in the tables of docs/limits.md is the program's own. */
#include "base/crc32.h"
#include "cli/program.h"
#include "effect/repeated.h"
#include "world/steps.h"

#include <flarewick/flarewick.h>

#include <endian.h>
#include <libdeflate.h>

static flwk_arena arena;

#define FORMAT(...) flwk_arena_format(&arena, __VA_ARGS__)

typedef struct limit {
    const char *name;

    /* a.flwk is `first`, then `line` N + `extra` times, then `last`. Each `N` in those two, in
     * `other` (b.flwk) and in `command` is the amount to try. */
    const char *first, *line, *last, *other, *command;
    int extra;
    void (*prepare)(double amount); /* writes other files */
    const char *sparse;             /* a file of so many bytes */

    bool is_slow;        /* at the limit, so only the refusal is tried */
    double beyond;       /* where the amount is not what is counted: one that is refused */
    const char *written; /* the figure, where the message has it in another form */
    double constant;     /* in place of all the above */
} limit;

static void chain_files(double count, const char *link) {
    for (int i = 1; i <= count; i++) {
        write_text(FORMAT("%d", i), i < count ? FORMAT("%s \"%d\"", link, i + 1) : "\n");
    }
}

static void chain_imports(double amount) {
    chain_files(amount - 1, "import");
}

static void chain_plays(double amount) {
    chain_files(amount, "play p =");
}

static void write_emitters(double amount) {
    (void)amount;
    flwk_text text = {.arena = &arena};
    add_repeated(&text, "emitter e# {}\n", 20);
    write_text("b.flwk", text.bytes);
}

static void write_colors(double amount) {
    flwk_text text = {.arena = &arena};
    add_repeated(&text, "ff8000\n", (int)amount);
    write_text("a.hex", text.bytes);
}

static void put_chunk(FILE *file, const char *typed_data, size_t size) {
    fwrite(&(uint32_t){htobe32((uint32_t)size - 4)}, 4, 1, file);
    fwrite(typed_data, 1, size, file);
    fwrite(&(uint32_t){htobe32(flwk_crc32(typed_data, size))}, 4, 1, file);
}

static void write_wordy_png(double amount) {
    enum { EACH = 1 << 20, HEAD = 7 };
    static char text[EACH], chunk[4096] = "zTXtk";
    memset(text, 'a', sizeof text);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(6);
    size_t size = libdeflate_zlib_compress(deflater, text, EACH, chunk + HEAD, sizeof chunk - HEAD);
    libdeflate_free_compressor(deflater);
    FILE *file = fopen("a.png", "wb");
    fputs("\x89PNG\r\n\x1A\n", file);
    put_chunk(file, "IHDR\0\0\0\1\0\0\0\1\1\0\0\0\0", 17);
    for (int i = 0; i <= (int)amount / EACH; i++) {
        put_chunk(file, chunk, HEAD + size);
    }
    fclose(file);
}

#define PICTURE "image i = \"a.png\""
#define PALETTE "image i = \"a.hex\""
#define PLAYS "play p = \"b.flwk\" { count = "
#define RENDER "render a.flwk -o a.gif "

static const limit limits[] = {
    {"size of a text file", .first = "", " "},
    {"tokens in an effect", .first = "import \"b.flwk\"", ";", .extra = -3, .other = ";"},
    {"text files in an effect", .first = "import \"1\"", .prepare = chain_imports},
    {"depth of an expression", .first = "let a = 1", " + 1", .extra = -1},
    {"depth of lets and calls", .first = "layer l { color = aN }\nlet a0 = 1\n", "let a# = a@\n",
     .beyond = 600},
    {"arguments of a function", .first = "fn f(", "a#, ", ") { return 1 }"},
    {"errors shown", .first = "", "let a# = nope\n", .is_slow = true},
    {"expressions", .first = "fn f0() { return 1 }\n", "fn f#() { return f@() * f@() + time }\n",
     "layer l { color = fN() }", .beyond = 40},
    {"distinct operations", .first = "fn f0(x) { return sin(sin(sin(sin(sin(x))))) }\n",
     "fn f#(x) { return f@(x) + f@(x * 2 + #) }\n", "layer l { color = fN(uv.x) }", .beyond = 20},
    {"chain of operations", .first = "let a0 = uv.x\n", "let a# = sin(a@)\n", .is_slow = true},

    {"blocks", .first = "", "layer a# {}\n"},
    {"params", .first = "", "param p# = 1\n"},
    {"levels of plays", .first = "play p = \"1\"", .prepare = chain_plays},
    {"levels of sub-emitters", .first = "emitter e0 {}\n", "emitter e# { parent = e@ }\n"},
    {"levels of inheritance", .first = "layer a0 {}\n", "layer a# : a@\n"},
    {"copies of a block", .first = "object o { count = N }"},
    {"copies in an instance",
     .first = "object o { count = mod(N, 1000) }\n" PLAYS "floor(N / 1000) }",
     .other = "object o { count = 1000 }"},
    {"files playing at once", .first = PLAYS "N - 1 }", .other = "\n"},
    {"emitters playing at once", .first = PLAYS "ceil(N / 20) }", .prepare = write_emitters},

    {"particles in an emitter", .first = "emitter e { burst = N }"},
    {"particles in an instance",
     .first = "emitter e { burst = mod(N, 1e6) }\n" PLAYS "floor(N / 1e6) }",
     .other = "emitter e { burst = 1e6 }"},
    {"births a second", .first = "emitter e { rate = N; life = 0.01 }", .written = "%g"},
    {"life", .first = "emitter e { life = N }"},
    {"stepped life", .first = "emitter e { life = N; force = position }"},
    {"length of a trail", .first = "emitter e { draw = trail(N) }"},
    {"segments of a band", .first = "emitter e { draw = trail(1, segments: N) }"},
    {"time", .constant = FLWK_MAX_SECONDS},
    {"jump in animated time", .first = "duration = N; time_scale = 2 + sin(time)"},
    {"steps in one jump", .constant = FLWK_MAX_STEPS_AHEAD},
    {"markers in one advance", .constant = FLWK_MAX_EVENTS},

    {"side of a texture", .first = "map m { size = vec2(N, 1); color = 1 }"},
    {"textures in a block", .first = "layer l { color = sN }\nlet s0 = 0\n",
     "map m# { size = 1; color = # }\nlet s# = s@ + sample(m#, uv)\n"},
    {"segments of a mesh", .first = "mesh m = quad(columns: N)"},
    {"vertices of a mesh file", .constant = FLWK_MAX_MESH_VERTICES},
    {"textures and meshes in an effect", .first = "", "map m# { size = 1024; color = # }\n",
     .beyond = 129},
    {"work of painting and building",
     .first = "map m { size = N; color = cells(uv) * cells(uv * 2) * cells(uv * 3) }",
     .beyond = 8192, .written = "%.0e"},

    {"size of a pack", .constant = FLWK_MAX_PACK_BYTES},
    {"size of a picture file", .first = PICTURE, .sparse = "a.png"},
    {"text in a PNG", .first = PICTURE, .prepare = write_wordy_png, .is_slow = true},
    {"size of a palette file", .first = PALETTE, .sparse = "a.hex"},
    {"colours in a palette", .first = PALETTE, .prepare = write_colors},
    {"size of a mesh file", .first = "mesh m = \"a.obj\"", .sparse = "a.obj"},
    {"size of a ROM", .sparse = "a.sfc", .command = "earthbound list a.sfc"},
    {"size of a CoilSnake table", .sparse = "bg_data_table.yml", .command = "earthbound list ."},

    {"side of a frame", .first = "layer l {}", .command = RENDER "--size Nx1", .is_slow = true},
    {"pixels in a frame", .first = "layer l {}", .command = RENDER "--size Nx8192", .beyond = 8193},
    {"frames in a bake", .first = "layer l {}", .command = RENDER "--fps 1 --to N",
     .is_slow = true},
    {"side of a sheet", .first = "layer l {}", .is_slow = true,
     .command = "render a.flwk -o a.png --sheet --size 1x1 --padding 0 --columns N --fps 1 --to N"},
};

static const char *filled(const char *pattern, double amount) {
    flwk_text text = {.arena = &arena};
    for (const char *at = pattern; at && *at; at++) {
        flwk_text_add(&text, *at == 'N' ? FORMAT("%.0f", amount) : (char[]){*at, 0});
    }
    return flwk_text_string(&text);
}

static outcome try_amount(const limit *l, double amount) {
    flwk_text text = {.arena = &arena};
    flwk_text_add(&text, filled(l->first, amount));
    add_repeated(&text, l->line, l->line ? (int)amount + l->extra : 0);
    flwk_text_add(&text, filled(l->last, amount));
    write_text("a.flwk", flwk_text_string(&text));
    write_text("b.flwk", filled(l->other, amount));
    if (l->prepare) {
        l->prepare(amount);
    }
    if (l->sparse) {
        write_text(l->sparse, "");
        assert_int_equal(truncate(l->sparse, (off_t)amount), 0);
    }
    const char *words[24] = {0};
    char *rest = FORMAT("%s", filled(l->command ? l->command : "check a.flwk", amount));
    for (size_t i = 0; rest; i++) {
        words[i] = strsep(&rest, " ");
    }
    return wait_for(start((launch){0}, words));
}

static char *without(char mark, const char *text) {
    char *copy = FORMAT("%s", text), *end = copy;
    for (; *text; text++) {
        *end = *text;
        end += *text != mark;
    }
    *end = '\0';
    return copy;
}

/* With no line number or quoted source, where a figure might stand by chance. */
static const char *last_message(const char *printed) {
    for (const char *next; (next = strstr(printed, "error: "));) {
        printed = next + strlen("error: ");
    }
    return FORMAT("%.*s", (int)strcspn(printed, "\n"), printed);
}

/* `figure` is as the page has it, less its commas. */
static bool holds(const limit *l, const char *figure) {
    char *unit;
    double amount = strtod(figure, &unit);
    amount *= !strcmp(unit, " MiB") ? 1 << 20 : !strcmp(unit, " GiB") ? 1 << 30 : 1;
    if (l->constant) {
        return amount == l->constant;
    }
    outcome past = try_amount(l, l->beyond ? l->beyond : amount + 1);
    const char *said = without('+', without(',', last_message(past.err.text)));
    const char *number = without('+', FORMAT(l->written ? l->written : "%.0f", amount));
    if (past.status <= 0 || !(strstr(said, figure) || strstr(said, number))) {
        print_error("past it: %.300s\n", said);
        return false;
    }
    outcome within = l->is_slow || l->beyond || l->sparse ? (outcome){0} : try_amount(l, amount);
    if (within.status != 0) {
        print_error("at it: %.300s\n", within.err.text);
    }
    return within.status == 0;
}

TEST(each_limit_is_where_the_page_says_and_its_refusal_names_it) {
    const char *page = read_bytes(FLWK_ROOT "/docs/limits.md").text;
    int wrong = 0;
    for (const limit *l = limits; l < limits + FLWK_COUNT(limits); l++) {
        const char *start = FORMAT("\n| %s | ", l->name);
        assert_contains(page, start);
        const char *cell = strstr(page, start) + strlen(start);
        if (!holds(l, without(',', FORMAT("%.*s", (int)strcspn(cell, "|") - 1, cell)))) {
            print_error("'%s' does not hold\n", l->name);
            wrong++;
        }
        flwk_arena_free(&arena);
    }
    assert_int_equal(wrong, 0);

    size_t rows = 0;
    for (const char *at = page; (at = strstr(at + 1, "\n| "));) {
        rows += strncmp(at, "\n| what |", 9) != 0 && strncmp(at, "\n| --- |", 8) != 0;
    }
    assert_int_equal(rows, FLWK_COUNT(limits));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(each_limit_is_where_the_page_says_and_its_refusal_names_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
