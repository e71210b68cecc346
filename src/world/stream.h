/* The particles of one emitter, in their ring. */
#ifndef FLWK_WORLD_STREAM_H
#define FLWK_WORLD_STREAM_H

#include "world/schedule.h"

typedef struct flwk_life {
    flwk_ticks birth;
    uint64_t index;
} flwk_life;

/* A child's `index` holds its number among its parent's children, then bits that stand for that
 * parent, then the cycle of the loop in which its family began. */
enum { FLWK_CHILD_NUMBER = 0xffffff, FLWK_PARENT_SHIFT = 24, FLWK_CYCLE_SHIFT = 48 };

/* So does an emitted particle's, with this bit, and the emit's number in its parent's place. */
#define FLWK_EMITTED ((uint64_t)1 << 63)

/* As its effect knows it. */
static inline uint64_t flwk_index_of(const flwk_block *block, uint64_t index) {
    if (index & FLWK_EMITTED && !block->emitter.descent.parent) {
        return (uint64_t)fmod((double)(index & FLWK_CHILD_NUMBER), block->emitter.index_count);
    }
    return block->emitter.descent.parent ? index & FLWK_CHILD_NUMBER : index;
}

typedef struct flwk_child {
    flwk_ticks time;
    uint64_t index;
    uint32_t parent; /* its record */
} flwk_child;

/* One emitter of one run. Births `oldest` to `next` - 1 are in a ring, at their number modulo
 * its capacity. The oldest is alive; others may have died. */
typedef struct flwk_stream {
    uint64_t oldest, next;
    size_t capacity;    /* 0 or a power of two */
    size_t address;     /* of its records in the store */
    flwk_ticks *deaths; /* apart from the rest of each life, as every frame reads them */
    flwk_life *lives;
    flwk_ticks last_death; /* that is certain, with the trail that it leaves */
    bool refused;          /* it passed a limit, and stays empty until a seek or other params */
    int taken;             /* births so far in one advance */
    flwk_schedule schedule;
    double kept;         /* the share of its recent births that the budget let through */
    flwk_ticks reached;  /* in a family, by its births */
    flwk_ticks step_end; /* of the step that the births before `stepped` have taken */
    uint64_t stepped;
    double radius; /* of its largest particle, as of the actor's `boundings` */
    uint64_t radius_as_of;
} flwk_stream;

static inline size_t flwk_held(const flwk_stream *stream) {
    return (size_t)(stream->next - stream->oldest);
}

static inline bool flwk_may_die_early(const flwk_block *block) {
    return block->emitter.stepping && block->emitter.stepping->kills;
}

static inline size_t flwk_record_texels(const flwk_block *block) {
    return (size_t)flwk_texels_for(block->record_floats);
}

static inline size_t flwk_slot_of(const flwk_stream *stream, uint64_t birth) {
    return (size_t)birth & (stream->capacity - 1);
}

static inline size_t flwk_record_of(const flwk_stream *stream, const flwk_block *block,
                                    uint64_t birth) {
    return stream->address + flwk_slot_of(stream, birth) * flwk_record_texels(block);
}

/* How many births from `first` lie side by side in the ring, up to `most`. */
static inline size_t flwk_unbroken(const flwk_stream *stream, uint64_t first, size_t most) {
    size_t to_wrap = stream->capacity - flwk_slot_of(stream, first),
           to_end = (size_t)(stream->next - first);
    most = to_wrap < most ? to_wrap : most;
    return to_end < most ? to_end : most;
}

/* Drops the oldest particles, as far as nothing of them is left to draw. */
static inline void flwk_drop_dead(flwk_stream *stream, const flwk_block *block, flwk_ticks now) {
    uint64_t oldest = stream->oldest;
    flwk_ticks linger = block->emitter.linger;
    while (oldest < stream->next && stream->deaths[flwk_slot_of(stream, oldest)] <= now - linger) {
        oldest++;
    }
    for (uint64_t birth = stream->oldest; flwk_may_die_early(block) && birth < oldest; birth++) {
        stream->last_death =
            flwk_later(stream->last_death, stream->deaths[flwk_slot_of(stream, birth)] + linger);
    }
    stream->oldest = oldest;
}

/* rings.c */
bool flwk_ring_reserve(flwk_world *world, flwk_stream *stream, const flwk_block *block,
                       size_t count);
void flwk_ring_free(flwk_world *world, flwk_stream *stream, const flwk_block *block);

#endif
