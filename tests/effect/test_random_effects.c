/* What must hold of any effect, whatever a host does with it. */
#include "generator/generator.h"
#include "support/playing.h"
#include "world/draw_list.h"

static sources written;
static long seed;
static bool is_wild; /* the effect may hold NaN and infinities */

#define expect(truth)                                   \
    do {                                                \
        if (!(truth)) {                                 \
            print_sources(&written);                    \
            fail_msg("seed %ld: not %s", seed, #truth); \
        }                                               \
    } while (0)

static void for_each_effect(int count, void (*check)(flwk_effect *effect, dice *d)) {
    seeds range = seeds_to_try(count);
    for (seed = range.first; seed < range.end; seed++) {
        dice d = dice_of(seed);
        (is_wild ? write_anything : write_motion)(&written, &d);
        flwk_effect *effect = load_with(loader_of(&written), written.texts[0]);
        check(effect, &d);
        flwk_effect_destroy(effect);
    }
}

/* Whole ticks, so that a sum of them is a time to seek to. Many land on births and markers. */
static double any_step(dice *d) {
    static const int frames_of_8400[] = {140, 140, 350, 700, 2100, 1200, 1, 0, 1117, 9001};
    return frames_of_8400[roll(d, FLWK_COUNT(frames_of_8400))] / 8400.0;
}

static flwk_result look(player p, bool away) {
    flwk_camera camera = flwk_camera_2d(away ? 1e5f : -99, 99, away ? 2e5f : 99, -99, 64, 64);
    flwk_draw_list *list;
    flwk_result result = flwk_world_draw_list(p.world, &camera, &list);
    for (size_t i = 0; i < 4 * list->rows.count; i++) {
        expect(is_wild || !isnan(list->rows.items[i / 4].values[i % 4]));
    }
    return result;
}

/* A host's transform: a move along X, and a scale that may be negative or 0. */
static float carried(float value, size_t axis, double amount) {
    return value * (float)(1 - amount) + (axis == 0 ? (float)amount : 0);
}

static void expect_particles_within_bounds(player p, double moved) {
    if (isfinite(p.effect->radius)) {
        return; /* a random file's `bounds` is an empty promise */
    }
    flwk_bounds box = bounds_of(p);
    for (int block = 0; block < flwk_effect_describe(p.effect).block_count; block++) {
        const flwk_block *compiled = p.effect->blocks.items[block];
        crowd live = crowd_of(p, block);
        for (size_t i = 0; i < 3 * live.count; i++) {
            float at = live.at[i / 3].position[i % 3];
            at = compiled->emitter.in_world ? at : carried(at, i % 3, moved);
            double slack = 1e-3 + 1e-5 * fabsf(at);
            expect((is_wild && !(fabsf(at) < 1e18)) || /* where boxes end */
                   (at >= box.low[i % 3] - slack && at <= box.high[i % 3] + slack));
        }
    }
}

typedef struct history {
    uint64_t markers; /* a sum, so that their order does not count */
    int endings;
    double end;
} history;

static void advance(player p, double seconds, history *h) {
    assert_ok(flwk_world_advance(p.world, seconds));
    size_t count;
    const flwk_event *events = flwk_world_events(p.world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].instance.slot != p.instance.slot) {
            continue;
        }
        if (events[i].kind == FLWK_EVENT_FINISHED) {
            h->endings++;
            h->end = events[i].time;
        } else {
            expect(h->endings == 0);
            h->markers +=
                flwk_hash_string((uint64_t)llround(events[i].time * 1e4 + 0.123), events[i].play);
        }
    }
}

static bool are_alike(const history *a, const history *b) {
    return a->markers == b->markers && a->endings == b->endings && fabs(a->end - b->end) < 1e-6;
}

static void play_and_seek(flwk_effect *effect, dice *d) {
    player p = start_effect(effect, 7), sought = start_effect(effect, 7);
    history played = {0}, leapt = {0};
    for (int frame = 0; frame < 30; frame++) {
        advance(p, any_step(d), &played);
        expect(status_of(p).finished == played.endings);
        if (roll(d, 3) == 0) {
            if (roll(d, 2)) {
                seek(sought, status_of(p).time);
            } else { /* this may only play on */
                assert_ok(flwk_instance_seek(sought.world, sought.instance, status_of(p).time));
            }
            expect(state_of(p) == state_of(sought));
            expect(status_of(p).finished == status_of(sought).finished);
            expect_particles_within_bounds(p, 0);
            assert_ok(look(p, false));
        }
    }
    seek(sought, 0);
    advance(sought, status_of(p).time, &leapt);
    expect(are_alike(&played, &leapt));
    expect(state_of(p) == state_of(sought));
    expect(!played.endings || written.loops || length_of(sought) >= played.end - 1e-6);
    flwk_world_destroy(p.world);
    flwk_world_destroy(sought.world);
}

TEST(a_seek_or_one_long_step_gives_what_any_frames_give) {
    for_each_effect(40, play_and_seek);
}

static void compare_cycles(flwk_effect *effect, dice *d) {
    player p = {effect, new_world((flwk_allocator){0}), {0}};
    flwk_spawn_desc desc = flwk_spawn_defaults(effect);
    desc.prewarm = true;
    assert_ok(flwk_world_spawn(p.world, &desc, &p.instance));
    for (int i = 0; written.loops && i < 3; i++) {
        double time = any_step(d), period = length_of(p);
        seek(p, time);
        uint64_t first = state_of(p);
        seek(p, time + period * (i == 2 ? 300000 : i + 1));
        expect(state_of(p) == first);
    }
    flwk_world_destroy(p.world);
}

TEST(every_cycle_of_a_loop_is_alike) {
    for_each_effect(40, compare_cycles);
}

enum { MOVE, TELEPORT, SET_POWER, SET_MANY, EMIT, SEEK, STOP, PAUSE, SET_SPEED, RELOAD };

typedef struct host_call {
    int kind; /* past RELOAD, it does nothing */
    double amount;
} host_call;

static host_call any_call(dice *d) {
    int kind = roll(d, 26);
    return (host_call){kind, roll(d, 7) / 2.0};
}

static flwk_result steer(player p, host_call call) {
    float scale = carried(1, 1, call.amount),
          matrix[16] = {
              [0] = scale, [5] = scale, [10] = scale, [12] = carried(0, 0, call.amount), [15] = 1};
    int emitter = p.effect->blocks.items[0]->kind != FLWK_BLOCK_EMITTER;
    switch (call.kind) {
    case MOVE: return flwk_instance_set_transform(p.world, p.instance, matrix);
    case TELEPORT: return flwk_instance_teleport(p.world, p.instance, matrix);
    case SET_POWER:
    case SET_MANY:
        return flwk_instance_set_param(p.world, p.instance, call.kind - SET_POWER, &call.amount);
    case EMIT: return flwk_instance_emit(p.world, p.instance, emitter, 3);
    case SEEK: return flwk_instance_seek(p.world, p.instance, call.amount / 4);
    case STOP:
        return flwk_instance_stop(p.world, p.instance,
                                  call.amount < 3 ? FLWK_STOP_SOFTLY : FLWK_STOP_AT_ONCE);
    case PAUSE: return flwk_instance_pause(p.world, p.instance, call.amount == 0);
    case SET_SPEED: return flwk_instance_set_speed(p.world, p.instance, call.amount + 0.5);
    case RELOAD: return flwk_world_reload(p.world, p.effect, p.effect);
    default: return FLWK_OK;
    }
}

static void cull_one_of_two(flwk_effect *effect, dice *d) {
    player twins[] = {join(world_with((flwk_world_desc){.never_culls = true}), effect, 7),
                      start_effect(effect, 7)};
    join(twins[1].world, effect, 8); /* to share its batches */
    history heard[2] = {0};
    double moved = 0;
    for (int frame = 0; frame < 40; frame++) {
        host_call call = any_call(d);
        double step = any_step(d);
        bool away = roll(d, 5) > 0;
        moved = call.kind <= TELEPORT ? call.amount : moved;
        for (int i = 0; i < 2; i++) {
            assert_ok(steer(twins[i], call));
            if (call.kind == EMIT || call.kind == SEEK ||
                (call.kind == RELOAD && !status_of(twins[i]).finished)) {
                heard[i].endings = 0;
            }
            advance(twins[i], step, &heard[i]);
            assert_ok(look(twins[i], away));
        }
        expect(are_alike(&heard[0], &heard[1]) && heard[0].endings <= 1);
        if (roll(d, 4) == 0) {
            expect(state_of(twins[0]) == state_of(twins[1]));
            expect_particles_within_bounds(twins[1], moved);
        }
    }
    /* A seek leaves no more of the past than a reload does. */
    assert_ok(flwk_world_reload(twins[1].world, effect, effect));
    seek(twins[0], 0.6);
    seek(twins[1], 0.6);
    expect(state_of(twins[0]) == state_of(twins[1]));
    flwk_world_destroy(twins[0].world);
    flwk_world_destroy(twins[1].world);
}

TEST(culling_changes_no_particle_and_no_event) {
    for_each_effect(40, cull_one_of_two);
}

TEST(seeks_cycles_and_culling_hold_with_any_expression) {
    is_wild = true;
    for_each_effect(6, play_and_seek);
    for_each_effect(6, compare_cycles);
    for_each_effect(6, cull_one_of_two);
    is_wild = false;
}

/* Gives how many calls failed. */
static int play_a_crowd(flwk_effect *effect, dice d, ledger *counts) {
    flwk_world_desc desc = {.allocator = on_ledger(counts),
                            .particle_budget = roll(&d, 2) ? 0 : 40};
    player p = {effect, NULL, {0}};
    if (flwk_world_create(&desc, &p.world) != FLWK_OK) {
        return 1;
    }
    int failures = 0;
    for (int frame = 0; frame < 8; frame++) {
        flwk_spawn_desc spawn = flwk_spawn_defaults(effect);
        spawn.removes_itself = frame % 2;
        failures += flwk_world_spawn(p.world, &spawn, &p.instance) != FLWK_OK;
        failures += steer(p, any_call(&d)) != FLWK_OK;
        failures += flwk_world_advance(p.world, any_step(&d)) != FLWK_OK;
        failures += look(p, roll(&d, 3) == 0) != FLWK_OK;
    }
    flwk_world_destroy(p.world);
    return failures;
}

static void fail_allocations(flwk_effect *effect, dice *d) {
    ledger all = {0}, loading = {0};
    expect(play_a_crowd(effect, *d, &all) == 0 && all.held == 0);
    for (size_t failing = 1 + (size_t)seed % 7; failing <= all.requests;
         failing += 1 + all.requests / 16) {
        ledger counts = {.failing = failing};
        expect(play_a_crowd(effect, *d, &counts) > 0 && counts.held == 0);
    }
    flwk_effect_desc desc = {
        .path = "test.flwk", .text = written.texts[0], .loader = loader_of(&written)};
    desc.allocator = on_ledger(&loading);
    loading.failing = 1 + (size_t)seed % 24;
    flwk_effect *second;
    flwk_result result = flwk_effect_load(&desc, &second);
    flwk_effect_destroy(second);
    expect(result == (loading.requests < loading.failing ? FLWK_OK : FLWK_ERROR_MEMORY));
    expect(loading.held == 0);
}

TEST(any_allocation_may_fail) {
    for_each_effect(8, fail_allocations);
}

static void run_steadily(flwk_effect *effect, dice *d) {
    (void)d;
    ledger counts = {0};
    player p = join(new_world(on_ledger(&counts)), effect, 7);
    double step = length_of(p) / 8;
    size_t settled = 0;
    for (int frame = 0; written.loops && frame < 400; frame++) {
        assert_ok(flwk_world_advance(p.world, step));
        assert_ok(look(p, false));
        settled = frame < 360 ? counts.requests : settled;
    }
    expect(!written.loops || counts.requests == settled);
    flwk_world_destroy(p.world);
}

TEST(a_steady_loop_allocates_nothing) {
    for_each_effect(12, run_steadily);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seek_or_one_long_step_gives_what_any_frames_give),
        cmocka_unit_test(every_cycle_of_a_loop_is_alike),
        cmocka_unit_test(culling_changes_no_particle_and_no_event),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_steady_loop_allocates_nothing),
        cmocka_unit_test(seeks_cycles_and_culling_hold_with_any_expression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
