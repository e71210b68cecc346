/* The host's threads change no byte, and never meet its allocator or its logger. */
#include "support/playing.h"
#include "world/draw_list.h"

#include <pthread.h>

typedef struct host {
    int started, running;
    size_t requests, messages;
} host;

typedef struct thread {
    pthread_t id;
    flwk_job_fn *run;
    void *job;
} thread;

static void *run_thread(void *user) {
    thread *t = user;
    t->run(t->job);
    return NULL;
}

static void *start_thread(flwk_job_fn *run, void *job, void *user) {
    host *h = user;
    thread *t = malloc(sizeof *t);
    assert_non_null(t);
    *t = (thread){.run = run, .job = job};
    h->started++;
    h->running++;
    assert_int_equal(pthread_create(&t->id, NULL, run_thread, t), 0);
    return t;
}

static void wait_for_thread(void *ticket, void *user) {
    pthread_join(((thread *)ticket)->id, NULL);
    ((host *)user)->running--;
    free(ticket);
}

/* So the first of the other workers does all the work. */
static void *run_at_once(flwk_job_fn *run, void *job, void *user) {
    host *h = user;
    h->started++;
    h->running++;
    run(job);
    h->running--;
    return NULL;
}

static void wait_for_nothing(void *ticket, void *user) {
    (void)ticket;
    (void)user;
}

static void *resize_outside_jobs(void *memory, size_t size, void *user) {
    host *h = user;
    assert_int_equal(h->running, 0);
    if (size == 0) {
        free(memory);
        return NULL;
    }
    h->requests++;
    return realloc(memory, size);
}

static void log_outside_jobs(flwk_log_level level, const char *message, void *user) {
    host *h = user;
    assert_int_equal(h->running, 0);
    h->messages += level == FLWK_LOG_ERROR && *message;
}

static flwk_world *world_for(host *h, int workers, size_t budget) {
    flwk_world_desc desc = {.allocator = {resize_outside_jobs, h},
                            .logger = {log_outside_jobs, h},
                            .particle_budget = budget};
    if (workers > 1) {
        desc.jobs = workers == 3 ? (flwk_jobs){run_at_once, wait_for_nothing, h, workers}
                                 : (flwk_jobs){start_thread, wait_for_thread, h, workers};
    }
    return world_with(desc);
}

/* Of all that shaders would read, in their order. Where the records lie is left out. */
static uint64_t hash_of_list(const flwk_draw_list *list) {
    uint64_t hash = flwk_hash_bytes(0, list->rows.items, list->rows.count * sizeof(flwk_texel));
    for (size_t i = 0; i < list->draws.count; i++) {
        const flwk_draw *draw = &list->draws.items[i];
        int texels = flwk_texels_for(draw->block->record_floats);
        for (int32_t j = 0; j < draw->count; j++) {
            flwk_item item = draw->row == FLWK_LISTED
                                 ? list->items.items[draw->first + j]
                                 : (flwk_item){draw->first + j * texels, draw->row};
            hash = flwk_hash_add(hash, (uint64_t)item.row);
            if (item.row >= 0 && texels > 0) {
                hash = flwk_hash_bytes(hash, list->births->texels.items + item.record,
                                       (size_t)draw->block->record_floats * sizeof(float));
            }
        }
    }
    return hash;
}

typedef struct trial {
    const char *text;
    int instances, frames;
    size_t budget;
    double most; /* that the param `amount` is turned up to */
} trial;

enum { MOST_INSTANCES = 300 };

/* Plays in uneven steps, while the host steers, emits and seeks. */
static uint64_t hash_with(const trial *t, flwk_effect *effect, int workers) {
    host h = {0};
    flwk_world *world = world_for(&h, workers, t->budget);
    player players[MOST_INSTANCES];
    for (int i = 0; i < t->instances; i++) {
        players[i] = join(world, effect, (uint64_t)i);
    }
    const flwk_camera camera =
        flwk_camera_3d(world, (flwk_point){3, 2, 9}, (flwk_point){0}, 60, 64, 64);
    dice d = {1};
    uint64_t hash = 0;
    size_t items = 0;
    for (int frame = 0; frame < t->frames; frame++) {
        for (int i = 0; i < 1 + t->instances / 8; i++) {
            player p = players[roll(&d, t->instances)];
            set(p, "amount", roll_between(&d, 1, t->most));
            move_to(p, (float)roll_between(&d, -1, 1), 0, (float)roll_between(&d, -1, 1));
            flwk_instance_emit(world, p.instance, 0, roll(&d, 3));
            if (roll(&d, 16) == 0) {
                assert_ok(flwk_instance_seek(world, p.instance, roll_between(&d, 0.3, 1)));
            }
        }
        hash = flwk_hash_add(hash, flwk_world_advance(world, roll_between(&d, 0, 0.08)));
        size_t events;
        const flwk_event *event = flwk_world_events(world, &events);
        for (; events > 0; events--, event++) {
            hash = flwk_hash_bytes(hash, &event->time, sizeof event->time);
        }
        flwk_draw_list *list;
        assert_ok(flwk_world_draw_list(world, &camera, &list));
        hash = flwk_hash_add(hash, hash_of_list(list));
        items += flwk_draw_list_stats(list).items;
    }
    assert_true(items > 10000 && (h.started > t->frames) == (workers > 1));
    flwk_world_destroy(world);
    return flwk_hash_add(hash, h.messages);
}

static void expect_the_same_with_jobs(trial t) {
    flwk_effect *effect = load(text_of("param amount = 1\n%s", t.text));
    uint64_t alone = hash_with(&t, effect, 1);
    assert_int_equal(hash_with(&t, effect, 3), alone);
    assert_int_equal(hash_with(&t, effect, 5), alone);
    flwk_effect_destroy(effect);
}

#define HUGE_EMITTER                                                                            \
    "emitter e { burst = 34000; rate = 20000; life = random(0.1, 1); velocity = on_sphere(3 * " \
    "amount)\n"                                                                                 \
    "  force = curl_noise(); collide = plane(vec3(0, -0.5, 0)); max_bounces = 0 }"

TEST(one_huge_emitter) {
    expect_the_same_with_jobs((trial){HUGE_EMITTER, 1, 10, 0, 2});
}

TEST(huge_emitters_side_by_side) {
    expect_the_same_with_jobs(
        (trial){HUGE_EMITTER "\nemitter flat { burst = 34000; sort = depth }\n"
                             "emitter small { rate = 99 * amount; force = vec3(1) }\n"
                             "emitter plain { rate = 99 * amount; force = vec3(1); life = 99 }",
                6, 4, 0, 2});
}

#define MANY_KINDS                                                                               \
    "duration = 0.8; time_scale = 1 + 0.3 * sin(time * 4) * amount / 9\nmarker half = 0.4\n"     \
    "emitter a { rate = 30 * amount; life = random(0.1, 0.4); velocity = on_sphere(4)\n"         \
    "  space = world; force = curl_noise(); collide = ball(vec3(0), 0.5); max_bounces = 1 }\n"   \
    "emitter b { parent = a; on = death; burst = 2 * amount; life = 0.2; force = vec3(1) }\n"    \
    "emitter c { parent = a; rate = 20; life = 0.2; draw = ribbon() }\n"                         \
    "emitter d { rate = 60 * amount * (1 + sin(time * 9)); life = 0.3; origin = in_sphere() }\n" \
    "object o { alpha = 0.5; position = vec3(0, 0, sin(real_time)) }"

TEST(many_instances_whose_rings_grow) {
    expect_the_same_with_jobs((trial){MANY_KINDS, 80, 30, 0, 8});
}

TEST(many_instances_over_budget) {
    expect_the_same_with_jobs((trial){MANY_KINDS, 80, 24, 1500, 8});
}

TEST(many_instances_past_a_limit) {
    expect_the_same_with_jobs(
        (trial){"emitter e { rate = amount > 1.9 ? 1e9 : 90; force = vec3(1) }\n"
                "emitter f { rate = amount < 1.1 ? 1e9 : 90 }",
                200, 12, 0, 2});
}

TEST(a_steady_frame_with_jobs_allocates_nothing) {
    host h = {0};
    flwk_effect *effect = load("emitter a { rate = 100; life = 0.3; force = curl_noise() }\n"
                               "emitter b { parent = a; on = death; burst = 2; life = 0.2 }");
    flwk_world *world = world_for(&h, 4, 0);
    player p = {0};
    for (int i = 0; i < MOST_INSTANCES; i++) {
        p = join(world, effect, (uint64_t)i);
    }
    for (int frame = 0; frame < 70; frame++) {
        h = frame == 50 ? (host){0} : h;
        play(p, 1, 60);
        list_of(p, 64, 64);
    }
    assert_true(h.started > 20 && h.requests == 0);
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_huge_emitter),
        cmocka_unit_test(huge_emitters_side_by_side),
        cmocka_unit_test(many_instances_whose_rings_grow),
        cmocka_unit_test(many_instances_over_budget),
        cmocka_unit_test(many_instances_past_a_limit),
        cmocka_unit_test(a_steady_frame_with_jobs_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
