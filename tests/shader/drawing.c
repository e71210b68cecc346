#include "drawing.h"

#include "support/canvases.h"
#include "support/playing.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

flwk_arena strings;

static flwk_context *contexts[DIALECTS];
static flwk_canvas *canvases[DIALECTS];

int open_contexts(void **state) {
    (void)state;
    for (flwk_dialect dialect = FLWK_GLSL_330; dialect <= FLWK_GLSL_ES_300; dialect++) {
        flwk_failure failure = {0};
        contexts[dialect] = flwk_context_create(dialect, &failure);
        canvases[dialect] = contexts[dialect] ? plain_canvas(contexts[dialect], SIDE, SIDE,
                                                             FLWK_COLOR_LINEAR, &failure)
                                              : NULL;
        if (!canvases[dialect]) {
            print_message("%s\n", failure.message);
            return 1;
        }
    }
    return 0;
}

int close_contexts(void **state) {
    (void)state;
    for (int i = DIALECTS - 1; i >= 0 && contexts[i]; i--) {
        flwk_context_make_current(contexts[i]);
        flwk_canvas_destroy(canvases[i]);
        flwk_context_destroy(contexts[i]);
    }
    flwk_arena_free(&strings);
    return 0;
}

flwk_effect *load_text(const char *text) {
    return load(text);
}

void draw(flwk_effect *effect, flwk_dialect dialect, double time, picture *result) {
    player p = start_effect(effect, 0);
    seek(p, time);
    flwk_draw_list *list = list_of(p, SIDE, SIDE);
    flwk_canvas *canvas = canvases[dialect];
    assert_true(flwk_context_make_current(contexts[dialect]));
    flwk_canvas_clear(canvas, NULL);
    if (flwk_canvas_draw(canvas, list) != FLWK_OK) {
        fail_msg("%s", flwk_gl_error(flwk_canvas_renderer(canvas)));
    }
    assert_true(flwk_canvas_read_floats(canvas, &result->pixels[0][0][0]));
    flwk_gl_release(flwk_canvas_renderer(canvas), effect);
    flwk_world_destroy(p.world);
}

static void keep_both(const char *vertex, const char *fragment, void *user) {
    *(const char **)user = flwk_arena_format(&strings, "%s%s", vertex, fragment);
}

const char *shaders_of(const flwk_effect *effect, int block, flwk_dialect dialect) {
    const char *text = "";
    assert_int_equal(flwk_effect_shaders(effect, block, dialect, FLWK_COLOR_SRGB, keep_both, &text),
                     FLWK_OK);
    return text;
}

static void run_validator(const char *vertex, const char *fragment, void *user) {
    (void)user;
    char paths[2][32] = {"/tmp/flarewick-XXXXXX.vert", "/tmp/flarewick-XXXXXX.frag"};
    for (int i = 0; i < 2; i++) {
        int file = mkstemps(paths[i], (int)strlen(".vert"));
        assert_true(file >= 0 && dprintf(file, "%s", i ? fragment : vertex) > 0 &&
                    close(file) == 0);
    }
    char *arguments[] = {"glslangValidator", "--quiet", "-l", paths[0], paths[1], NULL};
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) == 0) {
        waitpid(child, &status, 0);
    }
    unlink(paths[0]);
    unlink(paths[1]);
    if (status != 0) {
        printf("%s%s", vertex, fragment);
        fail_msg("glslangValidator (of the package glslang-tools) refused these, or is missing");
    }
}

void validate(const flwk_effect *effect) {
    for (int i = 0; i < DIALECTS * flwk_effect_describe(effect).block_count; i++) {
        assert_int_equal(flwk_effect_shaders(effect, i / DIALECTS, (flwk_dialect)(i % DIALECTS),
                                             FLWK_COLOR_SRGB, run_validator, NULL),
                         FLWK_OK);
    }
}
