/* Expressions of a given type. Calls are drawn from std/ itself, so new functions take part. */
#include "generator/pen.h"

#include "effect/modules.h"

#include <stdio.h>
#include <string.h>

enum {
    CANVAS = 1,
    CLOCK = 2,
    COPY = 4,
    PARTICLE = 8,
    CAMERA = 16,
    VERTEX = 32,
    PIXEL = 64,
    ARGUMENTS = 128,
    SURFACE = CLOCK | COPY | CAMERA | VERTEX
};

/* `trial` leads up to an expression of that place, where `fastest` changes most often. */
static const struct {
    unsigned reads;
    const char *trial, *fastest;
} places[] = {
    [IN_FUNCTION] = {ARGUMENTS, "object o { order = (", "0.37"},
    [ON_CANVAS] = {CANVAS, "mesh m = surface(uv.xyx, 1, 1, color: (", "uv.x"},
    [IN_FILE] = {CLOCK, "post { flash = (", "time"},
    [IN_CAMERA] = {CLOCK, "camera { fov = (", "time"},
    [IN_EMISSION] = {CLOCK, "emitter e { rate = (", "time"},
    [AT_BIRTH] = {CLOCK | COPY, "emitter e { origin = vec3(", "index"},
    [IN_STEP] = {CLOCK | COPY | PARTICLE, "emitter e { force = vec3(", "age"},
    [ON_PARTICLE] = {CLOCK | COPY | PARTICLE, "emitter e { offset = vec3(", "age"},
    [ON_OBJECT] = {CLOCK | COPY | CAMERA, "object o { position = vec3(", "time"},
    [AT_VERTEX] = {SURFACE, "object o { displace = vec3(", "uv.x"},
    [AT_PIXEL] = {SURFACE | PIXEL, "object o { color = (", "uv.x"},
    [AT_PARTICLE_VERTEX] = {SURFACE | PARTICLE, "emitter e { displace = vec3(", "uv.x"},
    [AT_PARTICLE_PIXEL] = {SURFACE | PIXEL | PARTICLE, "emitter e { color = (", "uv.x"},
};

static const struct {
    const char *name;
    int size;
    unsigned needs;
} leaves[] = {
    {"a", 1, ARGUMENTS},
    {"b", 3, ARGUMENTS},
    {"uv", 2, CANVAS},
    {"time", 1, CLOCK},
    {"real_time", 1, CLOCK},
    {"power", 1, CLOCK},
    {"tint", 3, CLOCK},
    {"float(lit)", 1, CLOCK},
    {"sway", 2, CLOCK},
    {"index", 1, COPY},
    {"random()", 1, COPY},
    {"random(vec3(-1), vec3(2))", 3, COPY},
    {"age", 1, PARTICLE},
    {"progress", 1, PARTICLE},
    {"life", 1, PARTICLE},
    {"speed", 1, PARTICLE},
    {"origin", 3, PARTICLE},
    {"velocity", 3, PARTICLE},
    {"position", 3, PARTICLE},
    {"direction", 3, PARTICLE},
    {"camera_position", 3, CAMERA},
    {"camera_right", 3, CAMERA},
    {"camera_up", 3, CAMERA},
    {"camera_back", 3, CAMERA},
    {"uv", 2, VERTEX},
    {"uv", 2, PIXEL},
    {"point", 3, VERTEX},
    {"normal", 3, VERTEX},
    {"tangent", 3, VERTEX},
    {"bitangent", 3, VERTEX},
    {"view", 3, VERTEX},
    {"vertex_color", 4, VERTEX},
    {"depth", 1, PIXEL},
    {"pixel", 2, PIXEL},
    {"resolution", 2, PIXEL},
};

static const char *const type_names[] = {"bool", "float", "vec2", "vec3", "vec4"};

/* Turns what was just written, of `had` numbers, into `size` of them. */
static void put_swizzle(pen *p, int had, int size) {
    const char *letters = roll(p->dice, 2) ? "xyzw" : "rgba";
    put(p, ".");
    for (int i = 0; i < size; i++) {
        put(p, "%c", letters[roll(p->dice, had)]);
    }
}

static void put_leaf(pen *p, int size) {
    size_t leaf;
    do {
        leaf = (size_t)roll(p->dice, FLWK_COUNT(leaves));
    } while (!(leaves[leaf].needs & places[p->place].reads));
    if (leaves[leaf].size == 1 && size > 1) {
        put(p, "%s(%s)", type_names[size], leaves[leaf].name);
    } else {
        put(p, "%s", leaves[leaf].name);
        if (leaves[leaf].size != size) {
            put_swizzle(p, leaves[leaf].size, size);
        }
    }
}

/* ---- Calls of std/ ---- */

static flwk_arena arena; /* holds the trees for good */
static FLWK_ARRAY(const flwk_statement *) functions;

static void find_functions(void) {
    size_t count;
    const flwk_source *files = flwk_standard_sources(&count);
    for (size_t i = 0; i < count; i++) {
        const flwk_tree *tree = flwk_parse(&arena, &files[i], &(flwk_diagnostics){.arena = &arena});
        for (size_t j = 0; j < tree->statements.count; j++) {
            const flwk_statement *function = &tree->statements.items[j];
            if (function->kind == FLWK_STATEMENT_FUNCTION && function->name.text[0] != '_') {
                FLWK_PUSH(&arena, functions, function);
            }
        }
    }
}

typedef struct call {
    const flwk_statement *function;
    uint32_t given;   /* a bit for each optional argument */
    int untyped_size; /* of each argument that takes any type */
} call;

static int size_of_type(const char *type) {
    int size = 0;
    while (strcmp(type_names[size], type) != 0) {
        size++;
    }
    return size;
}

/* At a `depth` below 0, every argument is the place's fastest value. */
static void put_call(pen *p, call c, int depth) {
    put(p, "%s(", c.function->name.text);
    for (size_t i = 0, written = 0; i < c.function->parameters.count; i++) {
        const flwk_parameter *parameter = &c.function->parameters.items[i];
        if (parameter->initial && !(c.given >> i & 1)) {
            continue;
        }
        put(p, "%s", written > 0 ? ", " : "");
        if (written++ < i) {
            put(p, "%s: ", parameter->name.text);
        }
        const char *type = parameter->type.text ? parameter->type.text : type_names[c.untyped_size];
        if (strcmp(type, "texture") == 0 || strcmp(type, "mesh") == 0) {
            put(p, "%s", type[0] == 't' ? "art" : "orb");
        } else if (depth < 0) {
            put(p, "%s(%s)", type, places[p->place].fastest);
        } else {
            put_expression(p, size_of_type(type), depth);
        }
    }
    put(p, ")");
}

/* Functions of std/ declare no result, nor what they read, so the compiler is asked. Textures and
 * meshes are themselves made by expressions, which thus may name neither. */
static bool fits(const pen *p, call c, const char *member) {
    char text[1024];
    pen trial = {p->dice, text, text + sizeof text, true, p->place};
    const char *block = places[p->place].trial;
    put(&trial, "%sfloat(", block);
    put_call(&trial, c, -1);
    put(&trial, "%s)%s\n", member, strchr(block, '{') ? ")}" : "))");
    if (places[p->place].reads & CLOCK) {
        put(&trial, "image art { size = 2; color = 1; grid = vec2(2) }\nmesh orb = quad\n");
    }
    flwk_effect *effect;
    bool compiles = flwk_effect_load(&(flwk_effect_desc){.text = text}, &effect) == FLWK_OK;
    flwk_effect_destroy(effect);
    return compiles;
}

static void put_standard_call(pen *p, int size, int depth) {
    if (functions.count == 0) {
        find_functions();
    }
    call c;
    do {
        c.function = functions.items[roll(p->dice, (int)functions.count)];
        c.given = roll_bits(p->dice);
        c.given &= roll_bits(p->dice);
        c.untyped_size = 1 + roll(p->dice, 4);
    } while (!fits(p, c, ""));
    int had = !fits(p, c, ".y") ? 1 : !fits(p, c, ".z") ? 2 : !fits(p, c, ".w") ? 3 : 4;
    put(p, "%s(", had == 1 ? type_names[size] : "");
    put_call(p, c, depth);
    put(p, ")");
    if (had > 1) {
        put_swizzle(p, had, size);
    }
}

/* ---- Any expression ---- */

/* `$N` has the size that is wanted. */
static void put_alike(pen *p, const char *choices, int size, int depth) {
    char sized[1024];
    snprintf(sized, sizeof sized, "%s", choices);
    for (char *mark = sized; (mark = strstr(mark, "$N"));) {
        mark[1] = (char)('0' + size);
    }
    put_choice(p, sized, depth);
}

static void put_bool(pen *p, int depth) {
    if (depth > 0 && roll(p->dice, 6) == 0) { /* which no choice can hold */
        put_choice(p, "($b ", depth - 1);
        put(p, "||");
        put_choice(p, " $b)", depth - 1);
    } else if (depth > 0) {
        put_choice(p, "($b && $b)|($b ^^ $b)|!$b|($1 <= $1)|($2 == $2)|($3 != $3)|bool($1)",
                   depth - 1);
    } else {
        put_choice(p, "($1 < 0.$d)|($1 > $1)|($1 >= 1)", 0);
    }
}

void put_expression(pen *p, int size, int depth) {
    static const char *const makers[] = {NULL, "dot($3, $3)|float($b)|($1 + $d$ddeg)",
                                         "vec2($1, $1)",
                                         "vec3($2, $1)|vec3($1, 0.$d, $1)|($3 * #$d$d$d)",
                                         "vec4($3, $1)|vec4($2, $2)|($4 * #ff$d$d80$d$d)"};
    int kind = roll(p->dice, 12);
    unsigned reads = places[p->place].reads;
    if (size == 0) {
        put_bool(p, depth);
    } else if (depth == 0) {
        put_leaf(p, size);
    } else if (kind < 4) {
        put_standard_call(p, size, depth - 1);
    } else if (kind == 4) {
        put_choice(p, makers[size], depth - 1);
    } else if (kind == 5 && reads & CLOCK) {
        put_choice(p,
                   "sample(art, $2)|sample(data, $2)|sample(cut, $2)|sample_nearest(art, $2)|"
                   "texel(data, $2)|vec4(texture_size(cut), $2)|vec4(warp($1, $3), warp(b: $3).x)",
                   depth - 1);
        put_swizzle(p, 4, size);
    } else if (kind == 6 && reads & PIXEL) {
        put_alike(p, "dFdx($N)|dFdy($N)", size, depth - 1);
    } else if (kind < 9) {
        put_alike(p,
                  "($N+$N)|($N -\n$1)|($N * $N)|($1 / $N)|($N % $N)|(-$N)|($b ? $N : $N)|"
                  "($N * $d.$d)|($N + .$d)|($N / $de-$d)|($N * $de$d)|($d - $N)",
                  size, depth - 1);
    } else {
        put_alike(p,
                  "min($N, $N)|max($N, $1)|clamp($N, -1, $d)|abs($N)|sign($N)|floor($N)|ceil($N)|"
                  "fract($N)|mod($N, $d)|mix($N, $N, $1)|step($1, $N)|smoothstep($1, $1, $N)|"
                  "sqrt($N)|pow($N, $N)|pow($N, $d)|exp($N)|log($N)|sin($N)|cos($N)|"
                  "curve($1, 0: $N, 0.$d: $N smooth, 1: $N ease_out_back)|"
                  "curve($1, 0.$d: $N, 1: $N hold, 1: 0)|gradient($1, $N, 0.$d, $N,)",
                  size, depth - 1);
    }
}
