/* Runs part of a graph over batches of values, with vector instructions. */
#ifndef FLWK_VM_VM_H
#define FLWK_VM_VM_H

#include "graph/graph.h"

/* A register holds one component for this many items. */
enum { FLWK_BATCH = 128 };

typedef enum flwk_precision { FLWK_FLOATS, FLWK_DOUBLES } flwk_precision;

typedef struct flwk_program {
    flwk_precision precision;
    int input_count;  /* the inputs' components are in the first registers, in order */
    int output_count; /* the outputs' components, in order, are in the registers named by: */
    const int *outputs;
    const bool *is_read; /* for each input; one that is not need not be filled */
    int register_count;
    int instruction_count;
    const struct flwk_instruction *instructions;
    const void *constants;
} flwk_program;

/* Compiles what lies between `inputs` and `outputs`; every path from an output must end at an input
 * or a constant. The program lives in the graph's arena. Running leaves the inputs as they were.
 * Where swizzles give one component several times, only the first is read. */
flwk_program flwk_program_compile(flwk_graph *graph, flwk_precision precision,
                                  const flwk_nodes *inputs, const flwk_nodes *outputs);

/* The memory that a program's registers need. Use flwk_registers to find them within it. */
size_t flwk_program_bytes(const flwk_program *program);
void *flwk_registers(void *memory);

static inline float *flwk_floats(void *registers, int index) {
    return (float *)registers + (size_t)index * FLWK_BATCH;
}

static inline double *flwk_doubles(void *registers, int index) {
    return (double *)registers + (size_t)index * FLWK_BATCH;
}

/* Works out the first `count` items, at most FLWK_BATCH, with the best instructions at hand. */
void flwk_program_run(const flwk_program *program, void *registers, int count);

/* For a program in doubles that reads no texture: one range in each register. */
void flwk_program_run_on_ranges(const flwk_program *program, flwk_range *registers);

/* One texel. */
typedef float flwk_four __attribute__((vector_size(16), aligned(4), may_alias));

/* The most floats in a vector. */
enum { FLWK_WIDEST = 16 };

/* At most a batch of records, each so many floats into a store. The last offset is repeated up to a
 * multiple of FLWK_WIDEST. */
typedef struct flwk_records {
    float *store;
    const uint32_t *offsets;
    size_t count;
} flwk_records;

/* Fills four registers in a row from one texel of each record. */
typedef void flwk_load_fn(const flwk_records *records, size_t texel, float *registers);

/* Writes one texel of each from any four registers. NaN becomes 0. */
typedef void flwk_store_fn(const flwk_records *records, size_t texel, const float *const from[4]);

flwk_load_fn flwk_load_texel;
flwk_store_fn flwk_store_texel;

/* Writes a program's four outputs for each item, side by side. */
void flwk_store_fours(float *fours, const flwk_program *program, void *registers, size_t count);

typedef struct flwk_instruction_set {
    const char *name;
    void (*run)(const flwk_program *program, void *registers, int count);
    flwk_load_fn *load;
    flwk_store_fn *store;
} flwk_instruction_set;

/* The builds of the float kernels that this processor can run, best first. All give the
 * same bits. */
int flwk_instruction_sets(const flwk_instruction_set **sets);

#endif
