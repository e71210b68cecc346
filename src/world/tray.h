/* A VM batch of one emitter's particles, which may span instances; and the way between their
 * records and the VM's registers. */
#ifndef FLWK_WORLD_TRAY_H
#define FLWK_WORLD_TRAY_H

#include "world/world.h"

/* Births of one stream, side by side in a tray. */
typedef struct flwk_litter {
    const flwk_run *run;
    flwk_stream *stream;
    uint64_t first;
    int count;
    int32_t row; /* where a program reads one */
} flwk_litter;

typedef struct flwk_tray {
    flwk_worker *worker;
    const flwk_block *block;
    int count, litter_count;
    int32_t loaded_row;                         /* whose values fill every lane; or -1 */
    uint32_t offsets[FLWK_BATCH + FLWK_WIDEST]; /* of the records, in floats */
    flwk_litter litters[FLWK_BATCH];
} flwk_tray;

static inline void flwk_empty_tray(flwk_tray *tray) {
    tray->count = tray->litter_count = 0;
}

static inline void flwk_open_tray(flwk_tray *tray, flwk_worker *worker, const flwk_block *block) {
    tray->worker = worker;
    tray->block = block;
    tray->loaded_row = -1;
    flwk_empty_tray(tray);
}

/* Adds one litter, which does not wrap around its ring, from `first` and before `end`. Gives its
 * size. The tray must not be full. */
int flwk_add_to_tray(flwk_tray *tray, const flwk_run *run, uint64_t first, uint64_t end,
                     int32_t row);

/* May write a little past the last lane, so lanes and registers are to be filled in order. */
static inline void flwk_fill_lanes(float *lanes, float value, int count) {
    for (int lane = 0; lane < count; lane += FLWK_WIDEST) {
        for (int i = 0; i < FLWK_WIDEST; i += 4) {
            *(flwk_four *)(lanes + lane + i) = (flwk_four){value, value, value, value};
        }
    }
}

/* Loads a program's inputs from `first_register` on, from the first texels of each record. */
void flwk_load_records(flwk_tray *tray, const flwk_program *program, int first_register,
                       int texels);

/* Writes a program's first outputs to each record, in whole texels. */
void flwk_store_records(flwk_tray *tray, const flwk_program *program, void *registers, int floats);

/* Runs a program that takes a row, then a record. */
void flwk_run_on_tray(flwk_tray *tray, const flwk_program *program);

/* Runs one on a litter from `first`, by itself. Gives its size. */
int flwk_run_on_ring(flwk_tray *tray, const flwk_program *program, const flwk_run *run,
                     uint64_t first, int32_t row);

#endif
