#include "world/tray.h"

typedef uint32_t four_words __attribute__((vector_size(16), aligned(4), may_alias));

/* Has a litter's records arrive while the tray fills; or, where they fill it, those of the next. */
static void fetch_ahead(const flwk_tray *tray, const flwk_stream *stream, uint64_t first,
                        size_t count) {
    enum { LINE_TEXELS = 4 };
    first += count == FLWK_BATCH ? count : 0;
    const flwk_texel *texels =
        tray->worker->world->births.texels.items + flwk_record_of(stream, tray->block, first);
    const size_t length = flwk_unbroken(stream, first, count) * flwk_record_texels(tray->block);
#pragma GCC unroll 4
    for (size_t i = 0; i < length; i += LINE_TEXELS) {
        __builtin_prefetch(texels + i);
    }
    __builtin_prefetch(stream->deaths + flwk_slot_of(stream, first));
}

int flwk_add_to_tray(flwk_tray *tray, const flwk_run *run, uint64_t first, uint64_t end,
                     int32_t row) {
    flwk_stream *stream = flwk_stream_of(run, tray->block);
    uint64_t room = (uint64_t)(FLWK_BATCH - tray->count);
    int count =
        (int)flwk_unbroken(stream, first, (size_t)(end - first < room ? end - first : room));
    const uint32_t stride = 4 * (uint32_t)flwk_record_texels(tray->block);
    four_words offsets = 4 * (uint32_t)flwk_record_of(stream, tray->block, first) +
                         (four_words){0, stride, 2 * stride, 3 * stride};
    for (uint32_t *to = tray->offsets + tray->count, *last = to + count; to < last;
         to += FLWK_WIDEST) {
        for (int i = 0; i < FLWK_WIDEST; i += 4, offsets += 4 * stride) {
            *(four_words *)(to + i) = offsets;
        }
    }
    fetch_ahead(tray, stream, first, (size_t)count);
    tray->litters[tray->litter_count++] = (flwk_litter){run, stream, first, count, row};
    tray->count += count;
    return count;
}

/* Whether the registers still hold the row of all its particles. If not, it is about to be loaded.
 */
static bool keeps_row(flwk_tray *tray) {
    int32_t row = tray->litter_count == 1 ? tray->litters->row : -1;
    if (row >= 0 && row == tray->loaded_row) {
        return true;
    }
    tray->loaded_row = tray->count == FLWK_BATCH ? row : -1;
    return false;
}

static flwk_records records_of(flwk_tray *tray) {
    uint32_t *spare = tray->offsets + tray->count, last = spare[-1];
    for (int i = 0; i < FLWK_WIDEST; i++) {
        spare[i] = last;
    }
    return (flwk_records){tray->worker->world->births.texels.items->values, tray->offsets,
                          (size_t)tray->count};
}

void flwk_load_records(flwk_tray *tray, const flwk_program *program, int first_register,
                       int texels) {
    const flwk_records records = records_of(tray);
    for (int texel = 0, first = first_register; texel < texels; texel++, first += 4) {
        bool is_read = false;
        for (int i = first; i < first + 4 && i < program->input_count; i++) {
            is_read |= program->is_read[i];
        }
        if (is_read) {
            flwk_load_texel(&records, (size_t)texel, flwk_floats(tray->worker->registers, first));
        }
    }
}

void flwk_store_records(flwk_tray *tray, const flwk_program *program, void *registers, int floats) {
    const flwk_records records = records_of(tray);
    for (int first = 0; first < floats; first += 4) {
        const float *from[4];
        for (int i = 0; i < 4; i++) {
            from[i] =
                flwk_floats(registers, program->outputs[first + i < floats ? first + i : first]);
        }
        flwk_store_texel(&records, (size_t)first / 4, from);
    }
}

static void load_rows(const flwk_tray *tray, const flwk_program *program) {
    const flwk_texel *rows = tray->worker->world->list.rows.items;
    for (int i = 0; i < tray->block->row_floats; i++) {
        float *lanes = flwk_floats(tray->worker->registers, i);
        for (int j = 0; program->is_read[i] && j < tray->litter_count; j++) {
            const flwk_litter *litter = &tray->litters[j];
            flwk_fill_lanes(lanes, flwk_float_of(rows + litter->row, i), litter->count);
            lanes += litter->count;
        }
    }
}

void flwk_run_on_tray(flwk_tray *tray, const flwk_program *program) {
    if (!keeps_row(tray)) {
        load_rows(tray, program);
    }
    flwk_load_records(tray, program, tray->block->row_floats, (int)flwk_record_texels(tray->block));
    flwk_program_run(program, tray->worker->registers, tray->count);
}

int flwk_run_on_ring(flwk_tray *tray, const flwk_program *program, const flwk_run *run,
                     uint64_t first, int32_t row) {
    flwk_empty_tray(tray);
    flwk_add_to_tray(tray, run, first, UINT64_MAX, row);
    flwk_run_on_tray(tray, program);
    return tray->count;
}
