/* Materials that read the depth and colour behind them, in bakes and in a host's framebuffers. */
#include "screen.h"

#include <EGL/egl.h>
#include <GL/glcorearb.h>

#define EGL(type, name) ((PFNEGL##type##PROC)flwk_context_finder(context)("egl" #name))

#define WALL "object wall { blend = opaque; scale = 40; position = vec3(0, 0, -1); color = 0 }\n"
#define HALVES "layer halves { color = uv.x < 0.5 ? vec3(0.25, 0, 0) : vec3(0, 0.5, 0) }\n"

TEST(depth_is_in_metres_under_any_camera_and_scale) {
    static const char *const cameras[] = {FLAT, "",
                                          "camera { position = vec3(0, 0, 10); fov = 5deg }\n"};
    for (size_t i = 0; i < FLWK_COUNT(cameras); i++) {
        player p =
            start(text_of("%s" WALL "object a { scale = 9; color = vec3(scene_depth(), depth, "
                          "scene_depth() - depth) }",
                          cameras[i]));
        flwk_camera camera;
        assert_ok(flwk_instance_camera(p.world, p.instance, SIDE, SIDE, &camera));
        scale_and_move(p, (float[]){2, -1, 3}, (float[]){0, 0, 2});
        flwk_draw_list *list;
        assert_ok(flwk_world_draw_list(p.world, &camera, &list));
        flwk_canvas *canvas = canvas_in(FLWK_COLOR_LINEAR);
        flwk_canvas_clear(canvas, NULL);
        assert_ok(flwk_canvas_draw(canvas, list));
        assert_true(flwk_canvas_read_floats(canvas, (float *)&screen));
        expect_color(pixel_at(1, 2), 11, 8, 3);
        stop(p);
    }
}

static double smooth(double t) {
    t = fmin(fmax(t, 0), 1);
    return t * t * (3 - 2 * t);
}

TEST(edges_follow_the_distance_to_a_slope) {
    /* The floor's z is -y. */
    show_text(FLAT
              "object floor { blend = opaque; scale = vec2(4, 20); rotation = vec3(-45deg, 0, "
              "0); color = 0 }\n"
              "object a { scale = 8; color = vec3(soft_edge(2), intersection(1), screen_uv().y) }",
              0);
    for (int row = 0; row < SIDE / 2; row++) {
        double y = (SIDE / 2.0 - row - 0.5) / PIXELS_A_METRE;
        expect_color(screen.at[row][SIDE / 2], smooth(y / 2), 1 - smooth(y), (row + 0.5) / SIDE);
        expect_color(screen.at[row][0], 1, 0);
    }
}

TEST(haze_sees_blended_things_and_spares_nearer_ones) {
    show_text(
        FLAT HALVES
        "object glow { order = 1; position = vec3(0, 2, 0); blend = add; color = vec3(0, 0, 3) }\n"
        "object near { blend = opaque; position = vec3(0, -2, 1) }\n"
        "object first { order = -1; position = vec3(3, 3, 0); color = scene_color() }\n"
        "object a { order = 2; scale = 6; color = bend_scene(vec2(1, 0.5)) }",
        0);
    expect_color(pixel_at(-0.5, 0), 0, 0.5, 0, 1);
    expect_color(pixel_at(-1.5, 0), 0.25, 0, 0, 1);
    expect_color(pixel_at(-0.75, 1.5), 0, 0.5, 3, 1);
    expect_color(pixel_at(-0.75, -2.5), 0.25, 0, 0, 1);
}

TEST(haze_leaves_a_transparent_picture_transparent) {
    show_text(FLAT
              "object solid { scale = 2; color = vec3(0, 0, 1) }\n"
              "object light { position = vec3(0, 3, 0); blend = add; color = vec3(0.5, 0, 0) }\n"
              "object a { order = 1; scale = 8; color = bend_scene(vec2(1, 0)) }",
              0);
    expect_color(pixel_at(3, -3), 0, 0, 0, 0);
    expect_color(pixel_at(-1, 3), 0.5, 0, 0, 0);
    expect_color(pixel_at(0, 3), 0, 0, 0, 0);
    expect_color(pixel_at(0.5, 0), 0, 0, 1, 1); /* not black, though it looks at nothing */
}

TEST(haze_ripples_within_its_strength_and_repeats) {
    static const char text[] =
        FLAT "layer places { color = vec3(uv, 0) }\n"
             "object a { scale = 6; color = haze(0.5, size: 0.7, period: 3) }";
    show_text(FLAT "layer places { color = vec3(uv, 0) }", 0);
    const shot still = screen;
    show_text(text, 0);
    assert_true(difference_from(&still) > 0.02 && difference_from(&still) < 0.5 / 8 + 1e-3);
    const shot first = screen;
    show_text(text, 3 - 1e-4);
    assert_near(difference_from(&first), 0, 2e-3);
    show_text(text, 1);
    assert_true(difference_from(&first) > 0.02);
}

/* ---- In a game ---- */

/* Its top half shows the scene from a metre to the right, and its bottom half is soft. */
static const char guest[] = FLAT
    "object hot { position = vec3(0, 2, 0); scale = vec2(8, 4); color = bend_scene(vec2(1, 0)) }\n"
    "object soft { position = vec3(0, -2, 0); scale = vec2(8, 4); alpha = soft_edge(2) }";

static flwk_gl *game_renderer(flwk_gl_scene scene) {
    flwk_gl_desc desc = flwk_gl_defaults();
    desc.find_function = flwk_context_finder(context);
    flwk_gl *renderer;
    assert_ok(flwk_gl_create(&desc, &renderer));
    flwk_gl_set_scene(renderer, &scene);
    return renderer;
}

/* The game's own picture is black on the left and grey on the right, a metre behind the effect. */
static void draw_game(flwk_gl_scene scene, int corner) {
    GL(VIEWPORT, Viewport)(corner, corner, SIDE, SIDE);
    GL(DEPTHMASK, DepthMask)(GL_TRUE);
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_DEPTH, 0, (float[]){0.5f + 11 / 2000.0f});
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_COLOR, 0, (float[]){0, 0, 0, 1});
    GL(ENABLE, Enable)(GL_SCISSOR_TEST);
    GL(SCISSOR, Scissor)(corner + SIDE / 2, corner, SIDE / 2, SIDE);
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_COLOR, 0, (float[]){0.4f, 0.4f, 0.4f, 0});
    GL(SCISSOR, Scissor)(corner, corner, SIDE, SIDE);
    player p = start(guest);
    flwk_gl *renderer = game_renderer(scene);
    assert_ok(flwk_gl_draw(renderer, list_of(p, SIDE, SIDE)));
    flwk_gl_destroy(renderer);
    stop(p);
    GL(DISABLE, Disable)(GL_SCISSOR_TEST);
    assert_int_equal(GL(GETERROR, GetError)(), GL_NO_ERROR);
}

static int red_at(int x, int y) {
    uint8_t pixel[4];
    GL(READPIXELS, ReadPixels)(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[0];
}

static void expect_game(int corner, int hazy, int soft) {
    assert_near(red_at(corner + SIDE / 2 - 4, corner + SIDE - 8), hazy, 1);
    assert_near(red_at(corner + SIDE / 2 + 4, corner + SIDE - 8), 102, 1);
    assert_near(red_at(corner + 8, corner + 8), soft, 2);
}

/* A pixel buffer is a default framebuffer that needs no display. */
static EGLSurface open_window(EGLint samples) {
    EGLDisplay display = EGL(GETCURRENTDISPLAY, GetCurrentDisplay)();
    const EGLint wanted[][2] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT},
                                {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT},
                                {EGL_ALPHA_SIZE, 8},
                                {EGL_DEPTH_SIZE, 24},
                                {EGL_STENCIL_SIZE, 8},
                                {EGL_SAMPLES, samples},
                                {EGL_NONE}};
    EGLConfig config;
    EGLint count = 0;
    EGL(CHOOSECONFIG, ChooseConfig)(display, (const EGLint *)wanted, &config, 1, &count);
    assert_int_equal(count, 1);
    const EGLint size[] = {EGL_WIDTH, 2 * SIDE, EGL_HEIGHT, 2 * SIDE, EGL_NONE};
    EGLSurface window = EGL(CREATEPBUFFERSURFACE, CreatePbufferSurface)(display, config, size);
    assert_true(EGL(MAKECURRENT, MakeCurrent)(display, window, window,
                                              EGL(GETCURRENTCONTEXT, GetCurrentContext)()));
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_FRAMEBUFFER, 0);
    /* A context that began with no surface may draw into no buffer, and read none. */
    GLint buffer = GL_NONE;
    GL(GETINTEGERV, GetIntegerv)(GL_READ_BUFFER, &buffer);
    if (buffer == GL_NONE) {
        GL(DRAWBUFFERS, DrawBuffers)(1, (GLenum[]){on_desktop() ? GL_BACK_LEFT : GL_BACK});
        GL(READBUFFER, ReadBuffer)(GL_BACK);
    }
    return window;
}

static void close_window(EGLSurface window) {
    assert_true(flwk_context_make_current(context));
    EGL(DESTROYSURFACE, DestroySurface)(EGL(GETCURRENTDISPLAY, GetCurrentDisplay)(), window);
}

static GLuint texture_of(GLint storage, GLenum format, GLenum type, const void *texel) {
    GLuint name;
    GL(GENTEXTURES, GenTextures)(1, &name);
    GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, name);
    GL(TEXIMAGE2D, TexImage2D)(GL_TEXTURE_2D, 0, storage, 1, 1, 0, format, type, texel);
    return name;
}

TEST(a_game_shares_its_scene_either_way_or_not_at_all) {
    EGLSurface window = open_window(0);
    draw_game((flwk_gl_scene){0}, 0);
    expect_game(0, 0, 255);
    draw_game((flwk_gl_scene){.copy = true}, 20);
    expect_game(20, 102, 128);

    GLuint textures[] = {texture_of(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[]){102, 0, 0, 0}),
                         texture_of(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT,
                                    (float[]){0.5f + 10.5f / 2000})};
    draw_game((flwk_gl_scene){.color = textures[0], .depth = textures[1]}, 0);
    expect_game(0, 102, (int)lround(255 * smooth(0.25)));
    GL(DELETETEXTURES, DeleteTextures)(2, textures);
    close_window(window);
}

TEST(a_multisampled_window_is_copied_too) {
    EGLSurface window = open_window(4);
    draw_game((flwk_gl_scene){.copy = true}, 0);
    expect_game(0, 102, 128);
    close_window(window);
}

TEST(a_canvas_presents_its_finished_picture_in_a_window) {
    EGLSurface window = open_window(0);
    flwk_failure failure;
    flwk_canvas_desc desc = {flwk_context_finder(context), 5, 5, FLWK_COLOR_LINEAR,
                             FLWK_ANTIALIAS_EDGES};
    flwk_canvas *canvas = flwk_canvas_open(&desc, &failure);
    assert_true(flwk_canvas_resize(canvas, SIDE, SIDE, &failure));
    player p = start("layer a { color = uv.y < 0.5 ? 0.25 : 0 }\npost { exposure = 2 }");
    bake_on(canvas, p, SIDE, (float *)&screen);
    assert_ok(flwk_canvas_present(canvas, 2 * SIDE, 2 * SIDE));
    assert_near(red_at(2 * SIDE - 1, SIDE), 188, 1);
    assert_int_equal(red_at(2 * SIDE - 1, SIDE - 1), 0);
    stop(p);
    flwk_canvas_destroy(canvas);
    close_window(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_is_in_metres_under_any_camera_and_scale),
        cmocka_unit_test(edges_follow_the_distance_to_a_slope),
        cmocka_unit_test(haze_sees_blended_things_and_spares_nearer_ones),
        cmocka_unit_test(haze_leaves_a_transparent_picture_transparent),
        cmocka_unit_test(haze_ripples_within_its_strength_and_repeats),
        cmocka_unit_test(a_game_shares_its_scene_either_way_or_not_at_all),
        cmocka_unit_test(a_multisampled_window_is_copied_too),
        cmocka_unit_test(a_canvas_presents_its_finished_picture_in_a_window),
    };
    return run_in_both_dialects(tests);
}
