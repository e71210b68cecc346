/* The rings that hold birth records. */
#include "world/world.h"

void flwk_ring_free(flwk_world *world, flwk_stream *stream, const flwk_block *block) {
    if (stream->capacity > 0) {
        flwk_store_give_back(
            &world->births,
            (flwk_extent){stream->address, stream->capacity * flwk_record_texels(block)});
        flwk_free(&world->desc.allocator, stream->deaths);
        stream->capacity = 0;
    }
}

bool flwk_ring_reserve(flwk_world *world, flwk_stream *stream, const flwk_block *block,
                       size_t count) {
    if (count <= stream->capacity) {
        return true;
    }
    if (world->is_sharing) {
        return false;
    }
    flwk_stream grown = *stream;
    for (grown.capacity = 4; grown.capacity < count;) {
        grown.capacity *= 2;
    }
    size_t texels = flwk_record_texels(block);
    grown.deaths = flwk_allocate(&world->desc.allocator,
                                 grown.capacity * (sizeof(flwk_ticks) + sizeof(flwk_life)));
    if (!grown.deaths || !flwk_store_take(&world->births, &world->desc.allocator,
                                          grown.capacity * texels, &grown.address)) {
        flwk_free(&world->desc.allocator, grown.deaths);
        return flwk_out_of_memory(world);
    }
    grown.lives = (flwk_life *)(grown.deaths + grown.capacity);
    flwk_texel *store = world->births.texels.items;
    for (uint64_t birth = stream->oldest, run; birth < stream->next; birth += run) {
        run = flwk_unbroken(stream, birth, SIZE_MAX);
        flwk_extent moved = {flwk_record_of(&grown, block, birth), (size_t)run * texels};
        memcpy(store + moved.first, store + flwk_record_of(stream, block, birth),
               moved.count * sizeof *store);
        memcpy(grown.lives + flwk_slot_of(&grown, birth),
               stream->lives + flwk_slot_of(stream, birth), (size_t)run * sizeof(flwk_life));
        memcpy(grown.deaths + flwk_slot_of(&grown, birth),
               stream->deaths + flwk_slot_of(stream, birth), (size_t)run * sizeof(flwk_ticks));
        flwk_store_mark(&world->births, moved);
    }
    flwk_ring_free(world, stream, block);
    *stream = grown;
    return true;
}
