#include "screen.h"

#include "support/canvases.h"
#include <GL/glcorearb.h>

flwk_context *context;
shot screen;

static flwk_canvas *canvases[2];

static int open_screen(flwk_dialect dialect) {
    flwk_failure failure = {0};
    context = flwk_context_create(dialect, &failure);
    bool opened = context != NULL;
    for (flwk_color_space space = FLWK_COLOR_LINEAR; opened && space <= FLWK_COLOR_SRGB; space++) {
        canvases[space] = plain_canvas(context, SIDE, SIDE, space, &failure);
        opened = canvases[space] != NULL;
    }
    if (!opened) {
        print_error("%s\n", failure.message);
    }
    return opened ? 0 : -1;
}

int open_gl(void **state) {
    (void)state;
    return open_screen(FLWK_GLSL_330);
}

int open_gl_es(void **state) {
    (void)state;
    return open_screen(FLWK_GLSL_ES_300);
}

int close_screen(void **state) {
    (void)state;
    for (size_t i = 0; i < FLWK_COUNT(canvases); i++) {
        flwk_canvas_destroy(canvases[i]);
        canvases[i] = NULL;
    }
    flwk_context_destroy(context);
    return 0;
}

bool on_desktop(void) {
    return !strstr((const char *)GL(GETSTRING, GetString)(GL_VERSION), "OpenGL ES");
}

flwk_canvas *canvas_in(flwk_color_space space) {
    return canvases[space];
}

void show_through(player p, flwk_gl *renderer, flwk_color_space space) {
    flwk_canvas_clear(canvases[space], NULL);
    if (flwk_gl_draw(renderer, list_of(p, SIDE, SIDE)) != FLWK_OK) {
        fail_msg("%s", flwk_gl_error(renderer));
    }
    assert_true(flwk_canvas_read_floats(canvases[space], (float *)&screen));
}

void show(player p) {
    flwk_color_space space = flwk_effect_describe(p.effect).color_space;
    show_through(p, flwk_canvas_renderer(canvases[space]), space);
}

void show_text(const char *text, double time) {
    player p = start(text);
    seek(p, time);
    show(p);
    stop(p);
}

void bake_on(flwk_canvas *canvas, player p, int side, float *pixels) {
    flwk_post post;
    assert_ok(flwk_instance_post(p.world, p.instance, &post));
    flwk_canvas_clear(canvas, NULL);
    flwk_canvas_set_post(canvas, &post);
    if (flwk_canvas_draw(canvas, list_of(p, side, side)) != FLWK_OK ||
        !flwk_canvas_read_floats(canvas, pixels)) {
        fail_msg("%s", flwk_gl_error(flwk_canvas_renderer(canvas)));
    }
}

typedef struct picture {
    uint32_t width, height;
    int bits;
    const void *pixels;
} picture;

static void bring_picture(const char *path, flwk_asset *asset, void *user) {
    (void)path;
    const picture *p = user;
    memcpy(flwk_asset_pixels(asset, p->width, p->height, p->bits), p->pixels,
           (size_t)p->width * p->height * (size_t)p->bits / 2);
}

flwk_effect *load_with_picture(const char *text, uint32_t width, uint32_t height, int bits,
                               const void *pixels) {
    picture only = {width, height, bits, pixels};
    return load_with((flwk_loader){.picture = bring_picture, .user = &only}, text);
}

const float *pixel_at(double x, double y) {
    return screen
        .at[(int)(SIDE / 2.0 - y * PIXELS_A_METRE)][(int)(SIDE / 2.0 + x * PIXELS_A_METRE)];
}

cover covered(void) {
    const double step = 1.0 / PIXELS_A_METRE;
    cover c = {INFINITY, INFINITY, -INFINITY, -INFINITY, 0};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const float *pixel = screen.at[row][column];
            double x = (column - SIDE / 2.0) * step, y = (SIDE / 2.0 - row) * step;
            if (pixel[0] != 0 || pixel[1] != 0 || pixel[2] != 0 || pixel[3] != 0) {
                c = (cover){fmin(c.left, x), fmin(c.bottom, y - step), fmax(c.right, x + step),
                            fmax(c.top, y), c.area + step * step};
            }
        }
    }
    return c;
}

double difference_from(const shot *other) {
    const float *a = (const float *)&screen, *b = (const float *)other;
    double most = 0;
    for (size_t i = 0; i < sizeof screen / sizeof *a; i++) {
        double gap = fabsf(a[i] - b[i]);
        most = isnan(gap) ? INFINITY : fmax(most, gap);
    }
    return most;
}
