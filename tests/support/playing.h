/* One instance in a world of its own, through calls that must succeed. */
#ifndef FLWK_TESTS_PLAYING_H
#define FLWK_TESTS_PLAYING_H

#include "base/hash.h"
#include "base/memory.h"
#include "support/dice.h"
#include "support/test.h"

#include <flarewick/flarewick.h>

#include <stdlib.h>
#include <string.h>

#define assert_ok(call) assert_int_equal(call, FLWK_OK)

typedef struct player {
    flwk_effect *effect;
    flwk_world *world;
    flwk_instance instance;
} player;

static inline void print_diagnostic(const flwk_diagnostic *diagnostic, void *user) {
    (void)user;
    print_error("%s\n", diagnostic->text);
}

static inline flwk_effect *load_with(flwk_loader loader, const char *text) {
    flwk_effect_desc desc = flwk_effect_defaults();
    desc.path = "test.flwk";
    desc.text = text;
    desc.loader = loader;
    desc.report = print_diagnostic;
    flwk_effect *effect;
    assert_ok(flwk_effect_load(&desc, &effect));
    return effect;
}

static inline flwk_effect *load(const char *text) {
    return load_with((flwk_loader){0}, text);
}

/* Valid until the next call. */
FLWK_PRINTF(1, 2) static inline const char *text_of(const char *format, ...) {
    static char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return text;
}

static inline flwk_world *world_with(flwk_world_desc desc) {
    flwk_world *world;
    assert_ok(flwk_world_create(&desc, &world));
    return world;
}

static inline flwk_world *new_world(flwk_allocator allocator) {
    return world_with((flwk_world_desc){.allocator = allocator});
}

static inline player join(flwk_world *world, flwk_effect *effect, uint64_t seed) {
    player p = {effect, world, {0}};
    flwk_spawn_desc desc = flwk_spawn_defaults(effect);
    desc.seed = seed;
    assert_ok(flwk_world_spawn(world, &desc, &p.instance));
    return p;
}

static inline player start_effect(flwk_effect *effect, uint64_t seed) {
    return join(new_world((flwk_allocator){0}), effect, seed);
}

static inline player start(const char *text) {
    return start_effect(load(text), 0);
}

static inline void stop(player p) {
    flwk_world_destroy(p.world);
    flwk_effect_destroy(p.effect);
}

static inline void seek(player p, double time) {
    /* From far ahead, so that it cannot just play on. */
    assert_ok(flwk_instance_seek(p.world, p.instance, FLWK_MAX_SECONDS));
    assert_ok(flwk_instance_seek(p.world, p.instance, time));
}

static inline void play(player p, int frames, double rate) {
    for (int i = 0; i < frames; i++) {
        assert_ok(flwk_world_advance(p.world, 1 / rate));
    }
}

static inline void set(player p, const char *name, double value) {
    assert_ok(flwk_instance_set_param(p.world, p.instance, flwk_effect_find_param(p.effect, name),
                                      &value));
}

static inline void scale_and_move(player p, const float scale[3], const float place[3]) {
    float matrix[16] = {[15] = 1};
    for (int i = 0; i < 3; i++) {
        matrix[5 * i] = scale[i];
        matrix[12 + i] = place[i];
    }
    assert_ok(flwk_instance_set_transform(p.world, p.instance, matrix));
}

static inline void move_to(player p, float x, float y, float z) {
    scale_and_move(p, (float[]){1, 1, 1}, (float[]){x, y, z});
}

static inline flwk_instance_status status_of(player p) {
    flwk_instance_status status;
    assert_ok(flwk_instance_get_status(p.world, p.instance, &status));
    return status;
}

static inline flwk_draw_list *list_of(player p, int width, int height) {
    flwk_camera camera;
    flwk_draw_list *list;
    assert_ok(flwk_instance_camera(p.world, p.instance, width, height, &camera));
    assert_ok(flwk_world_draw_list(p.world, &camera, &list));
    return list;
}

typedef struct crowd {
    size_t count;
    const flwk_particle *at; /* valid until the next call */
} crowd;

static inline crowd crowd_of(player p, int block) {
    static flwk_particle particles[20000];
    crowd live = {0, particles};
    assert_ok(flwk_instance_particles(p.world, p.instance, block, particles, FLWK_COUNT(particles),
                                      &live.count));
    assert_true(live.count <= FLWK_COUNT(particles));
    return live;
}

#define expect_place(particle, x, y, z, tolerance) \
    do {                                           \
        const float *place_ = (particle).position; \
        assert_near(place_[0], x, tolerance);      \
        assert_near(place_[1], y, tolerance);      \
        assert_near(place_[2], z, tolerance);      \
    } while (0)

/* Of every bit of every live particle. */
static inline uint64_t state_of(player p) {
    uint64_t hash = 0;
    for (int block = 0; block < flwk_effect_describe(p.effect).block_count; block++) {
        crowd live = crowd_of(p, block);
        hash =
            flwk_hash_bytes(flwk_hash_add(hash, live.count), live.at, live.count * sizeof *live.at);
    }
    return hash;
}

/* Plays on at several frame rates, and each time finds the state that a seek gives. */
static inline void expect_seeks_as_it_plays(player p, int seconds) {
    static const int rates[] = {60, 144, 24, 7, 1};
    player sought = start_effect(p.effect, 0);
    uint64_t empty = 0;
    for (int block = 0; block < flwk_effect_describe(p.effect).block_count; block++) {
        empty = flwk_hash_bytes(flwk_hash_add(empty, 0), "", 0);
    }
    bool saw_particles = false;
    for (size_t i = 0; i < FLWK_COUNT(rates); i++) {
        seek(p, 0);
        for (int frame = 1; frame <= seconds * rates[i]; frame++) {
            play(p, 1, rates[i]);
            if (frame % (rates[i] / 7 + 1) == 0) {
                seek(sought, (double)frame / rates[i]);
                uint64_t state = state_of(p);
                saw_particles |= state != empty;
                if (state != state_of(sought)) {
                    fail_msg("frame %d at %d Hz differs from a seek", frame, rates[i]);
                }
            }
        }
    }
    assert_true(saw_particles);
    flwk_world_destroy(sought.world);
}

static inline flwk_bounds bounds_of(player p) {
    flwk_bounds bounds;
    assert_ok(flwk_instance_bounds(p.world, p.instance, &bounds));
    return bounds;
}

static inline double length_of(player p) {
    double seconds;
    assert_ok(flwk_instance_length(p.world, p.instance, &seconds));
    return seconds;
}

/* An allocator that keeps count, and refuses request number `failing` (from 1). */
typedef struct ledger {
    size_t requests, held, failing;
    size_t bytes; /* held */
    bool refused;
} ledger;

static inline void *resize_on_ledger(void *memory, size_t size, void *user) {
    typedef union header {
        size_t size;
        max_align_t alignment;
    } header;
    ledger *counts = user;
    if (size > 0 && ++counts->requests == counts->failing) {
        counts->refused = true;
        return NULL;
    }
    header *block = memory ? (header *)memory - 1 : NULL;
    counts->bytes += size - (block ? block->size : 0);
    counts->held += (size_t)(size > 0) - (block != NULL);
    if (size == 0) {
        free(block);
        return NULL;
    }
    header *resized = realloc(block, sizeof *block + size);
    if (!resized) {
        abort();
    }
    resized->size = size;
    return resized + 1;
}

static inline flwk_allocator on_ledger(ledger *counts) {
    return (flwk_allocator){resize_on_ledger, counts};
}

#endif
