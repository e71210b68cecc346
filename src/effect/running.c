/* Runs a job of the compiler's, so that it ends with its errors reported. */
#include "effect/modules.h"
#include "effect/pack.h"

typedef struct run {
    flwk_compiler *c;
    flwk_compiler_job *job;
    const void *user;
    flwk_report_fn *report;
    void *report_user;
} run;

static void run_job(void *user) {
    run *r = user;
    r->c->effect = FLWK_NEW(r->c->arena, flwk_effect);
    flwk_load_standard(r->c);
    r->job(r->c, r->user);
}

static void run_report(void *user) {
    run *r = user;
    flwk_diagnostics_report(&r->c->diagnostics, r->report, r->report_user);
}

flwk_result flwk_run_compiler(flwk_compiler *c, flwk_compiler_job *job, const void *user,
                              flwk_report_fn *report, void *report_user) {
    c->scratch.allocator = c->arena->allocator;
    c->diagnostics.arena = c->graph.arena = c->arena;
    c->setup.phase = FLWK_PHASE_SETUP;
    c->template.phase = FLWK_PHASE_TEMPLATE;
    run r = {c, job, user, report, report_user};
    bool had_memory = flwk_arena_run(c->arena, run_job, &r) || c->halted;
    flwk_arena_free(&c->scratch);
    flwk_close_pack(c);
    c->unrehearsed = NULL;
    if (had_memory && c->diagnostics.errors.count == 0) {
        return FLWK_OK;
    }
    return had_memory && flwk_arena_run(c->arena, run_report, &r) ? FLWK_ERROR_SOURCE
                                                                  : FLWK_ERROR_MEMORY;
}
