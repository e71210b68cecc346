/* Instances share batches and jobs, yet each does among many just what it would do alone. */
#include "generator/generator.h"
#include "support/playing.h"
#include "world/draw_list.h"

enum { INSTANCES = 40, FRAMES = 6 };

static sources written;

static void *run_at_once(flwk_job_fn *run, void *job, void *user) {
    (void)user;
    run(job);
    return NULL;
}

static void wait_for_nothing(void *ticket, void *user) {
    (void)ticket;
    (void)user;
}

/* Of what its shaders read. */
static uint64_t hash_of_item(const flwk_draw_list *list, const flwk_block *block, flwk_item item) {
    const flwk_shader_graph *graph = &block->shader;
    graph = graph->members ? graph->members[item.row >> FLWK_MEMBER_SHIFT] : graph;
    const flwk_texel *row = list->rows.items + item.row % (1 << FLWK_MEMBER_SHIFT);
    size_t row_bytes = (size_t)flwk_nodes_size(&graph->frame_values) * sizeof(float),
           record_bytes = (size_t)flwk_nodes_size(&graph->birth_values) * sizeof(float);
    uint64_t hash = flwk_hash_bytes(flwk_hash_pointer(graph), row, row_bytes);
    return record_bytes
               ? flwk_hash_bytes(hash, list->births->texels.items + item.record, record_bytes)
               : hash;
}

/* A sum over items, each with the one before it where they share a row, so that the order of
 * particles counts and that of instances does not. Light may be added in any order. */
static uint64_t sum_of_list(flwk_world *world) {
    const flwk_camera camera =
        flwk_camera_3d(world, (flwk_point){3, 2, 9}, (flwk_point){0}, 60, 64, 64);
    flwk_draw_list *list;
    assert_ok(flwk_world_draw_list(world, &camera, &list));
    uint64_t sum = 0, last = 0;
    int32_t last_row = -1;
    for (size_t i = 0; i < list->draws.count; i++) {
        const flwk_draw *draw = &list->draws.items[i];
        int texels = flwk_texels_for(draw->block->record_floats);
        bool in_order =
            draw->block->pass == FLWK_PASS_BLENDED && draw->block->shader.blend != FLWK_BLEND_ADD;
        for (int32_t j = 0; j < draw->count; j++) {
            flwk_item item = draw->row == FLWK_LISTED
                                 ? list->items.items[draw->first + j]
                                 : (flwk_item){draw->first + j * texels, draw->row};
            uint64_t hash = item.row < 0 ? 0 : hash_of_item(list, draw->block, item);
            sum += hash ? flwk_hash_add(hash, in_order && item.row == last_row ? last : 0) : 0;
            last = hash;
            last_row = in_order ? item.row : -1;
        }
    }
    return sum;
}

static void steer(player p, dice d) {
    if (roll(&d, 3) == 0) {
        move_to(p, (float)roll_between(&d, -2, 2), 0, (float)roll_between(&d, -2, 2));
    }
    if (roll(&d, 4) == 0) {
        seek(p, roll_between(&d, 0, 1.5));
    }
}

/* Gives whether anything was drawn. */
static bool plays_alike(flwk_effect *effect, long seed, dice *d) {
    const flwk_jobs jobs = {run_at_once, wait_for_nothing, NULL, 3};
    flwk_world *world = world_with(
        (flwk_world_desc){.never_culls = true, .jobs = seed % 2 ? jobs : (flwk_jobs){0}});
    player together[INSTANCES], alone[INSTANCES];
    for (uint64_t i = 0; i < INSTANCES; i++) {
        together[i] = join(world, effect, i);
        alone[i] = join(world_with((flwk_world_desc){.never_culls = true}), effect, i);
    }
    bool has_drawn = false;
    for (int frame = 0; frame < FRAMES; frame++) {
        const double seconds = roll_between(d, 0, frame % 3 ? 0.04 : 0.4);
        uint64_t sum = 0;
        for (int i = 0; i < INSTANCES; i++) {
            const dice own = dice_of(roll(d, 1 << 30));
            steer(together[i], own);
            steer(alone[i], own);
            assert_ok(flwk_world_advance(alone[i].world, seconds));
            sum += sum_of_list(alone[i].world);
        }
        assert_ok(flwk_world_advance(world, seconds));
        if (sum_of_list(world) != sum) {
            fail_msg("seed %ld draws otherwise among many, in frame %d", seed, frame);
        }
        has_drawn |= sum != 0;
    }
    for (int i = 0; i < INSTANCES; i++) {
        assert_int_equal(state_of(together[i]), state_of(alone[i]));
        flwk_world_destroy(alone[i].world);
    }
    flwk_world_destroy(world);
    return has_drawn;
}

TEST(an_instance_plays_among_many_as_it_does_alone) {
    seeds range = seeds_to_try(12);
    long drawn = 0;
    for (long seed = range.first; seed < range.end; seed++) {
        dice d = dice_of(seed);
        (seed % 4 < 2 ? write_motion : write_anything)(&written, &d);
        flwk_effect *effect = load_with(loader_of(&written), written.texts[0]);
        drawn += plays_alike(effect, seed, &d);
        flwk_effect_destroy(effect);
    }
    assert_true(2 * drawn >= range.end - range.first - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_plays_among_many_as_it_does_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
