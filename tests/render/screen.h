/* A small screen to draw effects on, and ways to judge what it shows. */
#ifndef FLWK_TESTS_SCREEN_H
#define FLWK_TESTS_SCREEN_H

#include "bake/canvas.h"
#include "support/playing.h"

enum { SIDE = 64, PIXELS_A_METRE = 8 };

/* A camera that makes metres into pixels, with the origin in the middle. */
#define FLAT "camera { height = 8 }\n"

typedef struct shot {
    float at[SIDE][SIDE][4]; /* premultiplied, top row first */
} shot;

extern flwk_context *context;

/* What was last drawn. */
extern shot screen;

int close_screen(void **state);
int open_gl(void **state);
int open_gl_es(void **state);

#define run_in_both_dialects(tests)                                            \
    (cmocka_run_group_tests_name("OpenGL 3.3", tests, open_gl, close_screen) + \
     cmocka_run_group_tests_name("OpenGL ES 3.0", tests, open_gl_es, close_screen))

bool on_desktop(void);
flwk_canvas *canvas_in(flwk_color_space space);

/* Each draws on a clear canvas and reads it into `screen`. */
void show(player p);
void show_through(player p, flwk_gl *renderer, flwk_color_space space);
void show_text(const char *text, double time);

/* As a bake does: with post, on a canvas of the caller's. Gives floats, top row first. */
void bake_on(flwk_canvas *canvas, player p, int side, float *pixels);

#define GL(type, name) ((PFNGL##type##PROC)flwk_context_finder(context)("gl" #name))

/* An effect whose every picture is this one. */
flwk_effect *load_with_picture(const char *text, uint32_t width, uint32_t height, int bits,
                               const void *pixels);

/* The pixel that holds a point, under FLAT. */
const float *pixel_at(double x, double y);

/* Half floats hold three digits. */
#define expect_color(pixel, ...)                                                      \
    do {                                                                              \
        const double wanted_[] = {__VA_ARGS__};                                       \
        for (size_t i_ = 0; i_ < FLWK_COUNT(wanted_); i_++) {                         \
            assert_near((pixel)[i_], wanted_[i_], 2e-3 * fmax(fabs(wanted_[i_]), 1)); \
        }                                                                             \
    } while (0)

/* What has any colour or alpha, in metres under FLAT. */
typedef struct cover {
    double left, bottom, right, top, area;
} cover;

cover covered(void);

/* That what is drawn fills just this rectangle. */
#define expect_rectangle(x0, y0, x1, y1)                           \
    do {                                                           \
        cover seen_ = covered();                                   \
        assert_near(seen_.left, x0, 0);                            \
        assert_near(seen_.bottom, y0, 0);                          \
        assert_near(seen_.right, x1, 0);                           \
        assert_near(seen_.top, y1, 0);                             \
        assert_near(seen_.area, ((x1) - (x0)) * ((y1) - (y0)), 0); \
    } while (0)

/* The most by which a channel of `screen` differs from another shot's. */
double difference_from(const shot *other);

#endif
