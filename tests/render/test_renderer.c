/* How the renderer behaves in its host's context. */
#include "spies.h"

TEST(a_deleted_program_is_not_restored) {
    player p = start(scene);
    for (int restores = 0; restores < 2; restores++) {
        flwk_gl *renderer = new_renderer(watched(restores, (flwk_allocator){0}));
        show_through(p, renderer, FLWK_COLOR_LINEAR);
        flwk_gl_destroy(renderer);
    }
    assert_int_equal(GL(GETERROR, GetError)(), GL_NO_ERROR);
    stop(p);
}

/* Plays a scene that was prepared, and leaves in `calls` what that took. */
static void play_prepared(int frames) {
    player p = start(scene);
    flwk_gl *renderer = plain_renderer();
    flwk_gl_set_scene(renderer, &(flwk_gl_scene){.copy = true}); /* which nothing reads */
    assert_ok(flwk_gl_prepare(renderer, p.effect));
    assert_true(calls.compiles == 8 && calls.links == 4 && calls.texture_loads == 2);
    calls = (struct calls){0};
    flwk_canvas_clear(canvas_in(FLWK_COLOR_LINEAR), NULL);
    for (int frame = 0; frame < frames; frame++, play(p, 1, 60)) {
        assert_ok(flwk_gl_draw(renderer, list_of(p, SIDE, SIDE)));
    }
    flwk_gl_destroy(renderer);
    stop(p);
}

TEST(pitfall_gl_queries) {
    play_prepared(3);
    assert_int_equal(calls.queries, 0);
}

TEST(pitfall_first_use) {
    play_prepared(600);
    assert_int_equal(calls.compiles + calls.links + calls.texture_loads, 0);
}

TEST(post_and_scene_copies_are_prepared_too) {
    player p = start(
        "duration = 10\npost { bloom = step(3, time); exposure = 1 + step(6, time); tone = clip }\n"
        "object hot { start = 5; color = haze(); alpha = soft_edge() }");
    flwk_gl_picture picture = {.width = 8, .height = 8};
    GL(GENTEXTURES, GenTextures)(1, &picture.texture);
    flwk_gl *renderer = plain_renderer();
    flwk_gl_set_scene(renderer, &(flwk_gl_scene){.copy = true});
    flwk_canvas_clear(canvas_in(FLWK_COLOR_LINEAR), NULL);
    assert_ok(flwk_gl_prepare(renderer, p.effect));
    assert_ok(flwk_gl_prepare_post(renderer, &picture));
    calls = (struct calls){0};
    for (int frame = 0; frame < 600; frame++, play(p, 1, 60)) {
        flwk_post post;
        assert_ok(flwk_instance_post(p.world, p.instance, &post));
        assert_ok(flwk_gl_draw(renderer, list_of(p, SIDE, SIDE)));
        assert_ok(flwk_gl_post(renderer, &post, &picture, FLWK_COLOR_LINEAR));
    }
    assert_int_equal(calls.compiles + calls.links + calls.texture_loads, 0);
    flwk_gl_destroy(renderer);
    stop(p);
}

TEST(pitfall_context_loss) {
    player p = start(text_of("%s\nobject hot { order = 9; scale = 3; color = haze(0.5) }", scene));
    seek(p, 2);
    show(p);
    const shot unbroken = screen;
    ledger memory = {0};
    flwk_gl *renderer = new_renderer(watched(true, on_ledger(&memory)));
    flwk_gl_set_scene(renderer, &(flwk_gl_scene){.copy = true, .transparent = true});
    seek(p, 1);
    show_through(p, renderer, FLWK_COLOR_LINEAR);

    bool desktop = on_desktop();
    close_screen(NULL);
    assert_int_equal(desktop ? open_gl(NULL) : open_gl_es(NULL), 0);
    /* The new context's names are the old one's again, and must not be deleted. */
    GLuint hosts[32];
    GL(GENTEXTURES, GenTextures)(FLWK_COUNT(hosts), hosts);
    for (size_t i = 0; i < FLWK_COUNT(hosts); i++) {
        GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, hosts[i]);
    }
    flwk_gl_forget(renderer);
    play(p, 60, 60);
    show_through(p, renderer, FLWK_COLOR_LINEAR);
    assert_near(difference_from(&unbroken), 0, 0);
    for (size_t i = 0; i < FLWK_COUNT(hosts); i++) {
        assert_true(GL(ISTEXTURE, IsTexture)(hosts[i]));
    }
    flwk_gl_forget(renderer);
    flwk_gl_destroy(renderer);
    assert_int_equal(memory.held, 0);
    stop(p);
}

TEST(pitfall_instance_data) {
    static const double dissolves[] = {0.2, 0.8};
    player a = start(FLAT "param dissolve = 0.5\nparam x = 0\n"
                          "emitter e { burst = 1; size = 2.5; offset = vec3(x, 0, 0); alpha = "
                          "step(dissolve, uv.y) }");
    flwk_gl *renderer = plain_renderer();
    const player both[] = {a, join(a.world, a.effect, 0)};
    for (int i = 0; i < 2; i++) {
        set(both[i], "dissolve", dissolves[i]);
        set(both[i], "x", 4 * i - 2);
    }
    assert_int_equal(flwk_draw_list_stats(list_of(a, SIDE, SIDE)).draws, 1);
    show_through(a, renderer, FLWK_COLOR_LINEAR);
    assert_int_equal(calls.links, 1);
    assert_near(covered().area, 2.5 * 2.5, 0);
    for (int i = 0; i < 2; i++) {
        double edge = 1.25 - 2.5 * dissolves[i];
        expect_color(pixel_at(4 * i - 2, edge + 0.06), 0);
        expect_color(pixel_at(4 * i - 2, edge - 0.06), 1);
    }
    const shot together = screen;
    for (int i = 0; i < 2; i++) {
        player solo = start_effect(a.effect, 0);
        set(solo, "dissolve", dissolves[i]);
        set(solo, "x", 4 * i - 2);
        show_through(solo, renderer, FLWK_COLOR_LINEAR);
        for (int row = 0, left = i * SIDE / 2; row < SIDE; row++) {
            assert_memory_equal(screen.at[row][left], together.at[row][left],
                                sizeof *screen.at / 2);
        }
        flwk_world_destroy(solo.world);
    }
    assert_int_equal(calls.links, 1);
    flwk_gl_destroy(renderer);
    stop(a);
}

TEST(a_steady_frame_uploads_its_newborns_and_allocates_nothing) {
    ledger memory = {0};
    player p = join(new_world(on_ledger(&memory)),
                    load("emitter e { rate = 3000; life = 4; velocity = on_sphere(); size = 0.01; "
                         "blend = add }"),
                    0);
    flwk_gl *renderer = new_renderer(watched(true, on_ledger(&memory)));
    seek(p, 5.4);
    show_through(p, renderer, FLWK_COLOR_LINEAR);
    size_t requests = memory.requests;
    for (int frame = 0; frame < 8; frame++) {
        play(p, 1, 60);
        calls.texels = 0;
        flwk_draw_stats stats = flwk_draw_list_stats(list_of(p, SIDE, SIDE));
        show_through(p, renderer, FLWK_COLOR_LINEAR);
        assert_int_equal(stats.items, 12000);
        assert_int_equal(calls.texels * 16, stats.upload_bytes);
        assert_in_range(calls.texels, 50, 600);
    }
    assert_int_equal(memory.requests, requests);
    flwk_gl_destroy(renderer);
    stop(p);
}

TEST(renderers_and_worlds_pair_up_freely) {
    flwk_effect *effect = load(scene);
    const player players[] = {start_effect(effect, 0), start_effect(effect, 1)};
    flwk_gl *renderers[] = {plain_renderer(), plain_renderer()};
    dice d = {7};
    for (int turn = 0; turn < 40; turn++) {
        uint32_t seed = roll(&d, 2);
        flwk_gl *renderer = renderers[roll(&d, 2)];
        play(players[seed], 1, 4);
        if (turn % 15 == 14) {
            flwk_gl_release(renderer, effect);
        }
        show_through(players[seed], renderer, FLWK_COLOR_LINEAR);
        const shot paired = screen;
        player alone = start_effect(effect, seed);
        seek(alone, status_of(players[seed]).time);
        show(alone);
        assert_near(difference_from(&paired), 0, 0);
        flwk_world_destroy(alone.world);
    }
    for (int i = 0; i < 2; i++) {
        flwk_gl_destroy(renderers[i]);
        flwk_world_destroy(players[i].world);
    }
    flwk_effect_destroy(effect);
}

TEST(every_allocation_may_fail) {
    player p = start(scene);
    flwk_canvas_clear(canvas_in(FLWK_COLOR_LINEAR), NULL);
    ledger memory = {0};
    bool failed;
    do {
        memory = (ledger){.failing = memory.failing + 1};
        flwk_gl_desc desc = watched(false, on_ledger(&memory));
        flwk_gl *renderer;
        flwk_result result = flwk_gl_create(&desc, &renderer);
        result = result ? result : flwk_gl_draw(renderer, list_of(p, SIDE, SIDE));
        failed = memory.requests >= memory.failing;
        assert_int_equal(result, failed ? FLWK_ERROR_MEMORY : FLWK_OK);
        if (renderer && failed) {
            assert_string_equal(flwk_gl_error(renderer), "out of memory");
            show_through(p, renderer, FLWK_COLOR_LINEAR);
            expect_color(pixel_at(3.9, 3.9), 0.25);
        }
        flwk_gl_destroy(renderer);
        assert_int_equal(memory.held, 0);
    } while (failed);
    stop(p);
}

static flwk_gl_function *find_nothing(const char *name) {
    (void)name;
    return NULL;
}

static char logged[1024];

static void keep_message(flwk_log_level level, const char *message, void *user) {
    (void)level, (void)user;
    snprintf(logged, sizeof logged, "%s", message);
}

TEST(bad_input_is_refused_and_logged) {
    flwk_gl_desc desc = watched(true, (flwk_allocator){0});
    desc.logger.write = keep_message;
    flwk_gl *renderer = new_renderer(desc);
    assert_int_equal(flwk_gl_prepare(renderer, NULL), FLWK_ERROR_ARGUMENT);
    assert_contains(logged, "no effect");
    assert_int_equal(flwk_gl_draw(renderer, NULL), FLWK_ERROR_ARGUMENT);
    assert_int_equal(flwk_gl_draw_overdraw(renderer, NULL), FLWK_ERROR_ARGUMENT);
    assert_string_equal(logged, flwk_gl_error(renderer));
    flwk_gl_release(renderer, NULL);
    flwk_gl_set_scene(renderer, NULL);

    flwk_post post = flwk_post_defaults();
    assert_int_equal(flwk_gl_prepare_post(renderer, &(flwk_gl_picture){1, 8, 8, 1 << 30}),
                     FLWK_ERROR_ARGUMENT);
    post.bloom_radius = NAN;
    assert_int_equal(flwk_gl_post(renderer, &post, &(flwk_gl_picture){1, 8, 8, 0}, FLWK_COLOR_SRGB),
                     FLWK_ERROR_ARGUMENT);

    player p = start("object hot { color = haze(); alpha = soft_edge() }");
    flwk_camera camera =
        flwk_camera_3d(p.world, (flwk_point){NAN, 0, 0}, (flwk_point){0}, 40, 8, 8);
    assert_int_equal(flwk_gl_draw_world(renderer, p.world, &camera), FLWK_ERROR_ARGUMENT);
    assert_string_equal(flwk_gl_error(renderer), flwk_world_error(p.world));

    /* As in a minimised window. */
    flwk_canvas_clear(canvas_in(FLWK_COLOR_LINEAR), NULL);
    GL(VIEWPORT, Viewport)(0, 0, 0, 0);
    flwk_gl_set_scene(renderer, &(flwk_gl_scene){.copy = true});
    assert_ok(flwk_gl_draw(renderer, list_of(p, SIDE, SIDE)));
    assert_int_equal(GL(GETERROR, GetError)(), GL_NO_ERROR);
    flwk_gl_destroy(renderer);
    stop(p);
}

TEST(a_renderer_needs_its_functions) {
    flwk_gl_desc desc = flwk_gl_defaults();
    desc.logger.write = keep_message;
    flwk_gl *renderer;
    assert_int_equal(flwk_gl_create(&desc, &renderer), FLWK_ERROR_ARGUMENT);
    desc.find_function = find_nothing;
    assert_int_equal(flwk_gl_create(&desc, &renderer), FLWK_ERROR_GL);
    assert_null(renderer);
    assert_contains(logged, "glActiveTexture is missing");
}

/* The view starts at x = 11.1, so it holds only a corner, and not the origin or the middle. */
TEST(pitfall_bounds) {
    flwk_effect *effect =
        load("camera { height = 2; position = vec3(12.1, 0, 9); target = vec3(12.1, 0, 0) }\n"
             "object o { position = vec3(10, 0, 0); scale = 2; rotation = time * 45deg }");
    static shot culled;
    for (int never_culls = 0; never_culls < 2; never_culls++) {
        player p = join(world_with((flwk_world_desc){.never_culls = never_culls}), effect, 0);
        play(p, 60, 60);
        assert_near(bounds_of(p).high[0], 11.414, 1e-3);
        show(p);
        expect_color(screen.at[SIDE / 2][8], 1);
        expect_color(screen.at[SIDE / 2][11], 0);
        culled = never_culls ? culled : screen;
        assert_near(difference_from(&culled), 0, 0);
        flwk_world_destroy(p.world);
    }
    flwk_effect_destroy(effect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deleted_program_is_not_restored),
        cmocka_unit_test(pitfall_gl_queries),
        cmocka_unit_test(pitfall_first_use),
        cmocka_unit_test(post_and_scene_copies_are_prepared_too),
        cmocka_unit_test(pitfall_context_loss),
        cmocka_unit_test(bad_input_is_refused_and_logged),
        cmocka_unit_test(pitfall_instance_data),
        cmocka_unit_test(a_steady_frame_uploads_its_newborns_and_allocates_nothing),
        cmocka_unit_test(renderers_and_worlds_pair_up_freely),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_renderer_needs_its_functions),
        cmocka_unit_test(pitfall_bounds),
    };
    return run_in_both_dialects(tests);
}
