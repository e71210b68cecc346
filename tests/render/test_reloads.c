/* A reload makes and uploads only what has changed, and draws what a first load would. */
#include "effect/effect.h"
#include "shader/signatures.h"
#include "spies.h"
#include "support/dice.h"

#include "media/input.h"

#include <flarewick/files.h>

static const char reloaded[] =
    FLAT "image sheet = \"a.png\"\n"
         "image cut = sheet { rect = vec4(%d, 0, 2, 2); filter = %s; mipmaps = false }\n"
         "map ramp { size = 4; color = uv.x * %g }\n"
         "layer sky { color = sample(cut, uv) * sample(ramp, uv).r * %g }\n"
         "object ball { mesh = sphere(%g, 6); blend = opaque; color = normal }\n";

typedef struct version {
    int left;
    const char *filter;
    double paint, tint, radius;
    uint8_t red; /* of the picture */
} version;

static void load_sheet(const char *path, flwk_asset *asset, void *user) {
    (void)path;
    const version *v = user;
    uint8_t *pixels = flwk_asset_pixels(asset, 4, 2, 8);
    for (size_t i = 0; i < 8; i++) {
        memcpy(pixels + 4 * i, (uint8_t[]){v->red, (uint8_t)(30 * i), 90, (uint8_t)(255 - 20 * i)},
               4);
    }
}

static player start_version(version v, const flwk_effect *previous) {
    flwk_effect_desc desc = {.text = text_of(reloaded, v.left, v.filter, v.paint, v.tint, v.radius),
                             .loader = {.picture = load_sheet, .user = &v},
                             .report = print_diagnostic,
                             .tunable = true,
                             .previous = previous};
    flwk_effect *effect;
    assert_ok(flwk_effect_load(&desc, &effect));
    return start_effect(effect, 0);
}

static int buffer_loads;

static void spy_on_buffer(GLenum target, GLsizeiptr size, const void *bytes, GLenum usage) {
    buffer_loads += target == GL_ARRAY_BUFFER;
    GL(BUFFERDATA, BufferData)(target, size, bytes, usage);
}

static flwk_gl_function *find_more_spies(const char *name) {
    return strcmp(name, "glBufferData") ? find_spy(name) : (flwk_gl_function *)spy_on_buffer;
}

static const version first = {0, "linear", 0.5, 1, 2, 200};

TEST(only_what_changed_is_uploaded) {
    static const struct {
        version next;
        int textures, meshes;
    } edits[] = {{{0, "linear", 0.5, 0.7, 2, 200}, 0, 0}, {{1, "linear", 0.5, 1, 2, 200}, 1, 0},
                 {{0, "nearest", 0.5, 1, 2, 200}, 1, 0},  {{0, "linear", 0.9, 1, 2, 200}, 1, 0},
                 {{0, "linear", 0.5, 1, 3, 200}, 0, 1},   {{0, "linear", 0.5, 1, 2, 20}, 1, 0}};
    flwk_gl_desc desc = watched(false, (flwk_allocator){0});
    desc.find_function = find_more_spies;
    for (size_t i = 0; i < FLWK_COUNT(edits); i++) {
        flwk_gl *renderer = new_renderer(desc);
        player old = start_version(first, NULL);
        assert_ok(flwk_gl_prepare(renderer, old.effect));
        calls.texture_loads = buffer_loads = 0;
        player next = start_version(edits[i].next, old.effect);
        assert_ok(flwk_gl_prepare(renderer, next.effect));
        assert_int_equal(calls.texture_loads, edits[i].textures);
        assert_int_equal(buffer_loads, edits[i].meshes);
        flwk_gl_release(renderer, old.effect);
        stop(old);
        show_through(next, renderer, FLWK_COLOR_LINEAR);
        shot after_reload = screen;

        /* With its last user gone, nothing is kept. */
        flwk_gl_release(renderer, next.effect);
        stop(next);
        calls.texture_loads = buffer_loads = 0;
        player fresh = start_version(edits[i].next, NULL);
        show_through(fresh, renderer, FLWK_COLOR_LINEAR);
        assert_int_equal(calls.texture_loads, 2);
        assert_int_equal(buffer_loads, 2);
        assert_near(difference_from(&after_reload), 0, 0);
        stop(fresh);
        flwk_gl_destroy(renderer);
    }
}

/* The previous version is spoiled, which shows whether it was copied from. */
TEST(unchanged_pictures_and_meshes_are_not_made_again) {
    player old = start_version(first, NULL);
    const flwk_texture *cut = old.effect->textures.items[1];
    const flwk_mesh *ball = old.effect->blocks.items[1]->mesh;
    assert_string_equal(cut->name, "cut");
    *(uint16_t *)cut->texels = 12345;
    ball->vertices[0].point[0] = 12345;
    player next = start_version(first, old.effect);
    assert_int_equal(*(uint16_t *)next.effect->textures.items[1]->texels, 12345);
    assert_near(next.effect->blocks.items[1]->mesh->vertices[0].point[0], 12345, 0);
    stop(old);
    stop(next);
}

typedef struct printed {
    uint64_t signature;
    flwk_shaders shaders;
} printed;

typedef struct printing {
    flwk_arena arena;
    flwk_effect *effect;
    printed blocks[64];
} printing;

static void print_all(void *user) {
    printing *p = user;
    flwk_signer signer = {.arena = &p->arena};
    assert_true(p->effect->blocks.count <= FLWK_COUNT(p->blocks));
    for (size_t i = 0; i < p->effect->blocks.count; i++) {
        flwk_shader_graph graph = p->effect->blocks.items[i]->shader;
        graph.sampling = FLWK_SAMPLING_EDGES;
        p->blocks[i] =
            (printed){flwk_sign(&signer, &graph),
                      flwk_print_shaders(&p->arena, &graph, FLWK_GLSL_330, FLWK_COLOR_SRGB)};
    }
}

static bool print_text(const char *path, const char *text, const flwk_effect *previous,
                       printing *p) {
    flwk_effect_desc desc = {path, text, .loader = flwk_file_loader(), .tunable = true,
                             .previous = previous};
    *p = (printing){0};
    return flwk_effect_load(&desc, &p->effect) == FLWK_OK &&
           flwk_arena_run(&p->arena, print_all, p);
}

static void free_printing(printing *p) {
    flwk_arena_free(&p->arena);
    flwk_effect_destroy(p->effect);
}

static size_t count_of(const char *text, const char *letters) {
    size_t count = 0;
    while ((text = strpbrk(text, letters))) {
        count++;
        text++;
    }
    return count;
}

/* Names may differ, and with them which values get a line of their own. */
static void expect_alike(const flwk_shaders *a, const flwk_shaders *b) {
    assert_int_equal(a->tuned.count, b->tuned.count);
    assert_memory_equal(a->tuned.items, b->tuned.items, a->tuned.count * sizeof(float));
    assert_int_equal(count_of(a->vertex, "+*<>?"), count_of(b->vertex, "+*<>?"));
    assert_int_equal(count_of(a->fragment, "+*<>?"), count_of(b->fragment, "+*<>?"));
    assert_int_equal(a->samplers.count, b->samplers.count);
    for (size_t i = 0; i < a->samplers.count; i++) {
        assert_int_equal(flwk_hash_texture(a->samplers.items[i].texture),
                         flwk_hash_texture(b->samplers.items[i].texture));
    }
}

TEST(blocks_with_one_signature_have_the_same_shaders) {
    static const char path[] = FLWK_ROOT "/examples/explosion/explosion.flwk";
    size_t size;
    char *text = flwk_read_file(path, 1 << 20, &size, &(flwk_failure){{0}});
    printing before, after;
    assert_true(text && print_text(path, text, NULL, &before));
    dice d = {7};
    int kept = 0, changed = 0;
    for (int i = 0; i < 80; i++) {
        char *at = strpbrk(text + roll(&d, (int)size), "0123456789+*");
        if (!at) {
            continue;
        }
        char old = *at;
        *at = (char)(old == '+' ? '*' : old == '*' ? '+' : '0' + roll(&d, 10));
        bool is_sound = print_text(path, text, before.effect, &after);
        for (size_t j = 0; is_sound && j < after.effect->blocks.count; j++) {
            bool same = after.blocks[j].signature == before.blocks[j].signature;
            kept += same;
            changed += !same;
            if (same) {
                expect_alike(&after.blocks[j].shaders, &before.blocks[j].shaders);
            }
        }
        free_printing(&after);
        *at = old;
    }
    assert_true(changed > 20 && kept > 3 * changed);
    free_printing(&before);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_changed_is_uploaded),
        cmocka_unit_test(unchanged_pictures_and_meshes_are_not_made_again),
    };
    const struct CMUnitTest without_gl[] = {
        cmocka_unit_test(blocks_with_one_signature_have_the_same_shaders)};
    return run_in_both_dialects(tests) + cmocka_run_group_tests(without_gl, NULL, NULL);
}
