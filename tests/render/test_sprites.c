/* Sprites are drawn in shapes that fit them. A tunable effect's stay whole quads, to compare with.
 */
#include "screen.h"

#include <GL/glcorearb.h>

enum { WIDE = 256, SEEDS = 24 };

typedef struct picture {
    float at[WIDE][WIDE][4];
    GLuint fragments;
    bool has_points;
} picture;

static picture fitted, whole, *drawing;

typedef struct setting {
    double time;
    int samples;
    int viewport[4];
    bool is_tunable;
} setting;

static void spy_on_arrays(GLenum mode, GLint first, GLsizei count) {
    drawing->has_points |= mode == GL_POINTS;
    GL(DRAWARRAYS, DrawArrays)(mode, first, count);
}

static flwk_gl_function *find_spy(const char *name) {
    return strcmp(name, "glDrawArrays") ? flwk_context_finder(context)(name)
                                        : (flwk_gl_function *)spy_on_arrays;
}

static bool draws_points(void) {
    const char *driver = flwk_context_renderer(context);
    return on_desktop() && (strstr(driver, "llvmpipe") || strstr(driver, "NVIDIA"));
}

/* They last as long as the context. */
static GLuint new_target(int samples) {
    GLuint target, color;
    GL(GENFRAMEBUFFERS, GenFramebuffers)(1, &target);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_FRAMEBUFFER, target);
    GL(GENRENDERBUFFERS, GenRenderbuffers)(1, &color);
    GL(BINDRENDERBUFFER, BindRenderbuffer)(GL_RENDERBUFFER, color);
    GL(RENDERBUFFERSTORAGEMULTISAMPLE, RenderbufferStorageMultisample)
    (GL_RENDERBUFFER, samples, GL_RGBA16F, WIDE, WIDE);
    GL(FRAMEBUFFERRENDERBUFFER, FramebufferRenderbuffer)
    (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_COLOR, 0, (float[4]){0});
    return target;
}

static void draw_counted(flwk_gl *renderer, flwk_draw_list *list) {
    GLuint query = 0;
    if (on_desktop()) {
        GL(GENQUERIES, GenQueries)(1, &query);
        GL(BEGINQUERY, BeginQuery)(GL_SAMPLES_PASSED, query);
    }
    if (flwk_gl_draw(renderer, list) != FLWK_OK) {
        fail_msg("%s", flwk_gl_error(renderer));
    }
    if (query) {
        GL(ENDQUERY, EndQuery)(GL_SAMPLES_PASSED);
        GL(GETQUERYOBJECTUIV, GetQueryObjectuiv)(query, GL_QUERY_RESULT, &drawing->fragments);
        assert_false(GL(ISENABLED, IsEnabled)(GL_PROGRAM_POINT_SIZE));
    }
}

static void draw(const char *text, setting s, picture *into) {
    flwk_effect_desc desc = flwk_effect_defaults();
    desc.path = "test.flwk";
    desc.text = text;
    desc.report = print_diagnostic;
    desc.tunable = s.is_tunable;
    flwk_effect *effect;
    assert_ok(flwk_effect_load(&desc, &effect));
    player p = start_effect(effect, 1);
    seek(p, s.time);

    flwk_gl *renderer;
    assert_ok(flwk_gl_create(
        &(flwk_gl_desc){find_spy, FLWK_COLOR_LINEAR, true,
                        .antialiasing = s.samples ? FLWK_ANTIALIAS_EDGES : FLWK_ANTIALIAS_OFF},
        &renderer));
    GLuint plain = new_target(0), target = new_target(s.samples);
    const int *box = s.viewport[2] ? s.viewport : (const int[]){0, 0, WIDE, WIDE};
    GL(VIEWPORT, Viewport)(box[0], box[1], box[2], box[3]);
    drawing = into;
    drawing->has_points = false;
    drawing->fragments = 0;
    draw_counted(renderer, list_of(p, WIDE, WIDE));

    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_READ_FRAMEBUFFER, target);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_DRAW_FRAMEBUFFER, plain);
    GL(BLITFRAMEBUFFER, BlitFramebuffer)
    (0, 0, WIDE, WIDE, 0, 0, WIDE, WIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_FRAMEBUFFER, plain);
    GL(READPIXELS, ReadPixels)(0, 0, WIDE, WIDE, GL_RGBA, GL_FLOAT, into->at);
    assert_int_equal(GL(GETERROR, GetError)(), GL_NO_ERROR);
    flwk_gl_destroy(renderer);
    stop(p);
}

/* Gives how many pixels differ by more than 2 of 255. */
static int draw_both_ways(const char *text, setting s) {
    draw(text, s, &fitted);
    s.is_tunable = true;
    draw(text, s, &whole);
    int changed = 0, lit = 0;
    for (int i = 0; i < WIDE * WIDE; i++) {
        const float *a = fitted.at[i / WIDE][i % WIDE], *b = whole.at[i / WIDE][i % WIDE];
        bool is_same = true;
        for (int j = 0; j < 4; j++) {
            is_same &= fabsf(a[j] - b[j]) <= 2.0f / 255;
        }
        changed += !is_same;
        lit += b[0] + b[3] > 0.05f;
    }
    if (lit < 100) {
        fail_msg("next to nothing shows of\n%s", text);
    }
    return changed;
}

/* Metres are pixels. */
#define VIEW "camera { height = 256 }\n"
#define DISC "image disc { size = 64; color = vec4(1, 1, 1, max(1 - 2 * length(uv - 0.5), 0)) }\n"
#define PUFFS                                                                            \
    "emitter puffs { rate = 8; life = 1; origin = in_box(vec3(90, 90, 0)); size = 150\n" \
    "rotation = random(0, 360deg)\n"

/* `share` is of the quads' area: what an exact octagon would cover, and a margin. */
static const struct {
    const char *text;
    double share;
} shapes[] = {
    /* Around a disc it covers 0.83. */
    {VIEW DISC PUFFS "color = sample(disc, uv) }", 0.88},
    {VIEW PUFFS "alpha = smoothstep(0.25, 0.2, length(uv - vec2(0.3, 0.6))); blend = add }", 0.25},
    /* Eroding to nothing, a disc has a third of its area on average. */
    {VIEW DISC PUFFS "alpha = saturate(4 * (sample(disc, uv).a - progress)) }", 0.42},
    {VIEW DISC PUFFS "alpha = saturate(4 * (sample(disc, uv).a - age)); blend = add }", 0.42},
    {VIEW PUFFS "alpha = ramp(0, 0.1, 0.3 - abs(uv.x - 0.5)) * sin(uv.y * pi)\n"
                "draw = stretched(0.5)\n"
                "velocity = vec3(40, 30, 0) }",
     0.65},
    /* Each frame has a dot of a quarter of its side, in another place. */
    {VIEW "image sheet { size = 256; grid = vec2(4, 2)\n"
          "let frame = dot(floor(uv * vec2(4, 2)), vec2(1, 4))\n"
          "let p = fract(uv * vec2(4, 2)) - 0.5 - polar(frame * 0.3, 0.15)\n"
          "color = vec4(1, 1, 1, saturate(1 - 8 * length(p))) }\n" PUFFS
          "color = flipbook(sheet, uv, progress) }",
     0.6},
    /* Its normal, tangent and colour are those of the mesh. */
    {VIEW DISC "object card { scale = 200; rotation = vec3(20deg, 30deg, 10deg); faces = front\n"
               "color = vec4(abs(normal + tangent + bitangent) / 3, sample(disc, uv * 2).a) * "
               "vertex_color * smoothstep(0.5, 0.45, max(uv.x, uv.y)) }",
     0.25},
};

static void large_sprites_draw_only_what_can_show(void **state) {
    (void)state;
    for (size_t i = 0; i < FLWK_COUNT(shapes); i++) {
        for (int samples = 0; samples <= 4; samples += 4) {
            int changed =
                draw_both_ways(shapes[i].text, (setting){.time = 1.3, .samples = samples});
            if (changed > 0 || fitted.fragments > shapes[i].share * whole.fragments) {
                fail_msg("%d pixels changed, in %.3f of the fragments, with %d samples, of\n%s",
                         changed, (double)fitted.fragments / whole.fragments, samples,
                         shapes[i].text);
            }
        }
    }
}

/* GL rounds each vertex to 1/256 of a pixel, which moves a sharp edge by as much. */
static void sharp_edges_and_mipmaps_keep_their_fringes_at_every_size(void **state) {
    (void)state;
    static const char *const looks[] = {
        "alpha = edge(0.3 - 0.2 * progress, length(uv - 0.5))",
        "alpha = 0.8 - length(uv - 0.5); blend = opaque",
        "color = sample(dot, uv)",
        "color = sample(dot, (uv - 0.5) * vec2(1, 6) + 0.5)",
        "color = sample(dot, rotate(uv - 0.5, age) + 0.5); draw = flat(vec3(0, 1, 0.2))",
    };
    for (size_t i = 0; i < FLWK_COUNT(looks); i++) {
        int changed = draw_both_ways(
            text_of("camera { position = vec3(0, 0, 250) }\n"
                    "image dot { size = 256; color = vec4(1, 1, 1, step(length(uv - 0.5), 0.2)) }\n"
                    "emitter e { rate = 14; life = 1; origin = in_box(vec3(150, 150, 60))\n"
                    "size = 3 * pow(50, fract(index * 0.37)); rotation = index\n%s }",
                    looks[i]),
            (setting){.time = 1.3, .samples = 4});
        /* A sample on a cut-out's edge may go either way. */
        assert_in_range(changed, 0, i == 1 ? 8 : 0);
    }
}

static void add_formula(dice *d, char **at, int depth) {
    /* Each `$` is another formula, and each `#` a number. */
    static const char *const leaves[] = {"uv.x", "uv.y", "length(uv - #)", "progress",
                                         "age",  "#",    "random(#, 1)"};
    static const char *const forms[] = {"($ - $)",
                                        "($ + $)",
                                        "($ * $)",
                                        "($ / ($ + 2))",
                                        "min($, $)",
                                        "max($, $)",
                                        "abs($ - #)",
                                        "mix($, $, $)",
                                        "smoothstep(#, $, $)",
                                        "step($, $)",
                                        "($ < $ ? $ : $)",
                                        "sin($ * 5)",
                                        "cos($ * 7)",
                                        "fract($ * 2)",
                                        "mod($, #)",
                                        "floor($ * 3) / 3",
                                        "sqrt(abs($))",
                                        "edge($, #)",
                                        "atan($ - #, $ - #)",
                                        "sample(disc, vec2($, $)).a",
                                        "sample(tiles, vec2($, $) * 2).r"};
    const char *form =
        depth == 0 ? leaves[roll(d, FLWK_COUNT(leaves))] : forms[roll(d, FLWK_COUNT(forms))];
    for (; *form; form++) {
        if (*form == '$') {
            add_formula(d, at, roll(d, depth));
        } else {
            *at += *form == '#' ? snprintf(*at, 8, "0.%d3", 1 + roll(d, 8))
                                : snprintf(*at, 2, "%c", *form);
        }
    }
}

/* What a wrong outline leaves out is an area. A jump in a formula only moves a few pixels. */
static void random_formulas_show_as_much_as_on_whole_quads(void **state) {
    (void)state;
    int fits = 0;
    for (uint64_t seed = 0; on_desktop() && seed < SEEDS; seed++) {
        char formula[3000], *at = formula;
        add_formula(&(dice){seed * 7919}, &at, 3);
        int changed = draw_both_ways(
            text_of(VIEW DISC
                    "map tiles { size = 32; wrap = repeat; color = noise(uv * 2, period: 2) }\n"
                    "layer sky { color = 0.25 }\n" PUFFS
                    "alpha = 3 * (%s - 0.3 - length(uv - 0.5)) }",
                    formula),
            (setting){.time = 1.3});
        if (changed > 12) {
            fail_msg("%d pixels changed with %s", changed, formula);
        }
        fits += fitted.fragments < whole.fragments;
    }
    assert_true(!on_desktop() || fits > SEEDS / 3);
}

#define CROWD                                                                                \
    "emitter crowd { rate = 1500; life = 1; origin = in_box(vec3(300, 300, 40))\n"           \
    "color = vec4(uv, progress, 0.8) * sample(disc, uv) * smoothstep(0.5, 0.4, length(uv - " \
    "0.5))\n"

static void crowds_of_small_sprites_are_points(void **state) {
    (void)state;
    static const struct {
        const char *text;
        setting s;
        bool has_points;
    } crowds[] = {
        {VIEW DISC CROWD "size = mix(12, 2, progress); rotation = index }", {.time = 1.3}, true},
        {VIEW DISC CROWD "size = vec2(-9, 4); rotation = index; sort = depth }",
         {.time = 1.3},
         true},
        {"camera { position = vec3(90, 50, 700) }\n" DISC CROWD "size = 9 }", {.time = 1.3}, true},
        /* Nothing spills past a viewport, which need not be the camera's size. */
        {VIEW DISC CROWD "size = 12; rotation = index }",
         {.time = 1.3, .viewport = {30, 50, 200, 100}},
         true},
        {VIEW DISC CROWD "size = 12 }", {.time = 1.3, .viewport = {-400, -400, 1024, 1024}}, false},
        {VIEW DISC CROWD "size = 12 }", {.time = 1.3, .samples = 4}, false},
        {VIEW DISC CROWD "size = index == 1000 ? 300 : 4 }", {.time = 1.3}, false},
        {"camera { position = vec3(0, 0, 15) }\n" DISC CROWD "size = 2 }", {.time = 1.3}, false},
        {VIEW DISC CROWD "size = 9; rotation = vec3(index, 1, 2) }", {.time = 1.3}, false},
        {VIEW DISC CROWD "size = 9; alpha = saturate(point.x) }", {.time = 1.3}, false},
    };
    for (size_t i = 0; i < FLWK_COUNT(crowds); i++) {
        int changed = draw_both_ways(crowds[i].text, crowds[i].s);
        if (changed > 0 || fitted.has_points != (crowds[i].has_points && draws_points())) {
            fail_msg("%d pixels changed in crowd %zu, drawn %s points", changed, i,
                     fitted.has_points ? "with" : "without");
        }
    }
}

/* Every edge passes through pixels' centres. */
static void a_point_on_the_pixel_grid_covers_as_many_pixels_as_its_quad(void **state) {
    (void)state;
    draw(VIEW "emitter e { burst = 1600; size = 3; blend = add; color = 1\n"
              "origin = vec3(mod(index, 40) * 5 - 100, floor(index / 40) * 5 - 100, 0) }",
         (setting){.time = 0.5}, &fitted);
    assert_int_equal(fitted.has_points, draws_points());
    double light = 0;
    for (int i = 0; i < WIDE * WIDE; i++) {
        light += fitted.at[i / WIDE][i % WIDE][0];
    }
    assert_near(light, 1600 * 3 * 3, 0);
}

/* In software a mask is filtered by the shader. */
static void a_mask_is_filtered_bilinearly_up_to_its_border(void **state) {
    (void)state;
    draw(VIEW
         "image ramp { size = 4; color = vec4(1, 0, 1, uv.x * uv.y) }\n"
         "layer l { color = vec3(sample(ramp, uv).a, texel(ramp, uv * 4).a, sample(ramp, uv).b) }",
         (setting){0}, &fitted);
    for (int i = 0; i < WIDE * WIDE; i++) {
        int row = i / WIDE, column = i % WIDE;
        double u = (column + 0.5) / WIDE, v = 1 - (row + 0.5) / WIDE;
        const float *pixel = fitted.at[row][column];
        assert_near(pixel[0], fmin(fmax(u, 0.125), 0.875) * fmin(fmax(v, 0.125), 0.875), 2e-3);
        assert_near(pixel[1], (floor(u * 4) + 0.5) * (floor(v * 4) + 0.5) / 16, 1e-3);
        assert_near(pixel[2], 1, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_sprites_draw_only_what_can_show),
        cmocka_unit_test(sharp_edges_and_mipmaps_keep_their_fringes_at_every_size),
        cmocka_unit_test(random_formulas_show_as_much_as_on_whole_quads),
        cmocka_unit_test(crowds_of_small_sprites_are_points),
        cmocka_unit_test(a_point_on_the_pixel_grid_covers_as_many_pixels_as_its_quad),
        cmocka_unit_test(a_mask_is_filtered_bilinearly_up_to_its_border),
    };
    return run_in_both_dialects(tests);
}
