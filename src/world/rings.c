/* The rings that hold birth records, and the way between a record and the VM's registers. */
#include "world/world.h"

typedef float four __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t four_masks __attribute__((vector_size(16)));

void flwk_ring_free(flwk_world *world, flwk_stream *stream, const flwk_block *block) {
    if (stream->capacity > 0) {
        flwk_store_give_back(
            &world->births,
            (flwk_extent){stream->address, stream->capacity * flwk_record_texels(block)});
        flwk_free(&world->allocator, stream->lives);
        stream->capacity = 0;
    }
}

bool flwk_ring_reserve(flwk_world *world, flwk_stream *stream, const flwk_block *block,
                       size_t count) {
    if (count <= stream->capacity) {
        return true;
    }
    flwk_stream grown = *stream;
    for (grown.capacity = 4; grown.capacity < count;) {
        grown.capacity *= 2;
    }
    size_t texels = flwk_record_texels(block);
    grown.lives = flwk_allocate(&world->allocator, grown.capacity * sizeof(flwk_life));
    if (!grown.lives || !flwk_store_take(&world->births, &world->allocator, grown.capacity * texels,
                                         &grown.address)) {
        flwk_free(&world->allocator, grown.lives);
        return flwk_out_of_memory(world);
    }
    flwk_texel *store = world->births.texels.items;
    for (uint64_t birth = stream->oldest, run; birth < stream->next; birth += run) {
        run = flwk_unbroken(stream, birth, SIZE_MAX);
        flwk_extent moved = {flwk_record_of(&grown, block, birth), (size_t)run * texels};
        memcpy(store + moved.first, store + flwk_record_of(stream, block, birth),
               moved.count * sizeof *store);
        memcpy(grown.lives + flwk_slot_of(&grown, birth),
               stream->lives + flwk_slot_of(stream, birth), (size_t)run * sizeof(flwk_life));
        flwk_store_mark(&world->births, moved);
    }
    flwk_ring_free(world, stream, block);
    *stream = grown;
    return true;
}

static inline void transpose(four v[4]) {
    four low01 = {v[0][0], v[1][0], v[0][1], v[1][1]},
         high01 = {v[0][2], v[1][2], v[0][3], v[1][3]};
    four low23 = {v[2][0], v[3][0], v[2][1], v[3][1]},
         high23 = {v[2][2], v[3][2], v[2][3], v[3][3]};
    v[0] = (four){low01[0], low01[1], low23[0], low23[1]};
    v[1] = (four){low01[2], low01[3], low23[2], low23[3]};
    v[2] = (four){high01[0], high01[1], high23[0], high23[1]};
    v[3] = (four){high01[2], high01[3], high23[2], high23[3]};
}

static inline four without_nan(const float *values) {
    four v = *(const four *)values;
    return (four)((four_masks)v & (v >= -INFINITY));
}

void flwk_write_records(const flwk_block *block, void *registers, flwk_texel *const *records,
                        int count) {
    for (int first = 0; first < block->record_floats; first += 4) {
        const float *from[4];
        for (int i = 0; i < 4; i++) {
            from[i] = flwk_floats(
                registers,
                block->emitter.birth.outputs[first + i < block->record_floats ? first + i : first]);
        }
        for (int lane = 0; lane < count; lane += 4) {
            four v[4] = {without_nan(from[0] + lane), without_nan(from[1] + lane),
                         without_nan(from[2] + lane), without_nan(from[3] + lane)};
            transpose(v);
            for (int i = 0; i < 4 && lane + i < count; i++) {
                *(four *)&records[lane + i][first / 4] = v[i];
            }
        }
    }
}

void flwk_load_row(flwk_world *world, const flwk_block *block, int32_t row, size_t count) {
    for (int i = 0; i < block->row_floats; i++) {
        float *to = flwk_floats(world->registers, i),
              value = world->list.rows.items[row + i / 4].values[i % 4];
        for (size_t lane = 0; lane < count && lane < FLWK_BATCH; lane += 4) {
            *(four *)(to + lane) = (four){value, value, value, value};
        }
    }
}

int flwk_run_on_records(flwk_world *world, const flwk_stream *stream, const flwk_block *block,
                        const flwk_program *program, uint64_t first) {
    size_t count = flwk_unbroken(stream, first, FLWK_BATCH), texels = flwk_record_texels(block);
    const four *records =
        (const four *)(world->births.texels.items + flwk_record_of(stream, block, first));
    for (size_t texel = 0; texel < texels; texel++) {
        float *to = flwk_floats(world->registers, block->row_floats + 4 * (int)texel);
        for (size_t lane = 0; lane < count; lane += 4) {
            four v[4];
            for (size_t i = 0; i < 4; i++) {
                v[i] = records[(lane + i < count ? lane + i : lane) * texels + texel];
            }
            transpose(v);
            for (size_t i = 0; i < 4; i++) {
                *(four *)(to + i * FLWK_BATCH + lane) = v[i];
            }
        }
    }
    flwk_program_run(program, world->registers, (int)count);
    return (int)count;
}
