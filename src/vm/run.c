/* Chooses the kernels for this processor. */
#include "vm/instruction.h"

enum { REGISTER_ALIGNMENT = 64 };

size_t flwk_program_bytes(const flwk_program *program) {
    size_t lane = program->precision == FLWK_DOUBLES ? sizeof(double) : sizeof(float);
    return (size_t)program->register_count * FLWK_BATCH * lane + REGISTER_ALIGNMENT;
}

void *flwk_registers(void *memory) {
    return (char *)memory + (-(uintptr_t)memory & (REGISTER_ALIGNMENT - 1));
}

int flwk_instruction_sets(const flwk_instruction_set **sets) {
#ifdef FLWK_X86_KERNELS
    static const flwk_instruction_set all[] = {
        {"AVX-512", flwk_run_floats_avx512, flwk_load_floats_avx512, flwk_store_floats_avx512},
        {"AVX2", flwk_run_floats_avx2, flwk_load_floats_avx2, flwk_store_floats_avx2},
        {"SSE2", flwk_run_floats, flwk_load_floats, flwk_store_floats}};
    bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
    int best = avx512 ? 0 : __builtin_cpu_supports("avx2") ? 1 : 2;
#else
    static const flwk_instruction_set all[] = {
        {"128-bit", flwk_run_floats, flwk_load_floats, flwk_store_floats}};
    int best = 0;
#endif
    *sets = all + best;
    return (int)FLWK_COUNT(all) - best;
}

static const flwk_instruction_set *best_set(void) {
    const flwk_instruction_set *sets;
    flwk_instruction_sets(&sets);
    return sets;
}

void flwk_program_run(const flwk_program *program, void *registers, int count) {
    (program->precision == FLWK_DOUBLES ? flwk_run_doubles : best_set()->run)(program, registers,
                                                                              count);
}

void flwk_load_texel(const flwk_records *records, size_t texel, float *registers) {
    best_set()->load(records, texel, registers);
}

void flwk_store_texel(const flwk_records *records, size_t texel, const float *const from[4]) {
    best_set()->store(records, texel, from);
}

void flwk_store_fours(float *fours, const flwk_program *program, void *registers, size_t count) {
    uint32_t offsets[FLWK_BATCH];
    const float *from[4];
    for (int32_t i = 0, last = (int32_t)count - 1; i < FLWK_BATCH; i++) {
        offsets[i] = 4 * (uint32_t)(i < last ? i : last);
    }
    for (int i = 0; i < 4; i++) {
        from[i] = flwk_floats(registers, program->outputs[i]);
    }
    flwk_store_texel(&(flwk_records){fours, offsets, count}, 0, from);
}
