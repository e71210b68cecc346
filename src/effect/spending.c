/* Keeps what an effect's textures and meshes cost within the limits. Before it spends much, the
 * compiler rehearses: it compiles the effect apart, with each asset counted in full but made tiny.
 * So a sum that only the last of them tips over is refused before the first is made. */
#include "effect/assets.h"

#define MAX_ASSET_BYTES 0x1p30
#define MAX_ASSET_WORK 2e10
#define SHARE_WORTH_REHEARSING 0.1

static void halt_if_spent(flwk_compiler *c, flwk_span span, double bytes, double work) {
    if (bytes > MAX_ASSET_BYTES) {
        flwk_halt(c, NULL, span, "the effect's textures and meshes pass the limit of 1 GiB");
    }
    if (work > MAX_ASSET_WORK) {
        flwk_halt(c, NULL, span,
                  "painting textures and building meshes passes the limit of 2e10 operations: use "
                  "a smaller size");
    }
}

/* Whatever else goes wrong in it only makes it count too little. */
static void rehearse(flwk_compiler *c, flwk_span span) {
    flwk_effect_desc desc = *c->unrehearsed;
    desc.report = desc.warn = NULL;
    desc.previous = NULL;
    c->unrehearsed = NULL;
    flwk_arena arena = {0};
    flwk_compiler rehearsal = {.arena = &arena, .rehearses = true};
    flwk_result result = flwk_run_compiler_on(&rehearsal, &desc, flwk_compile_effect, &desc);
    flwk_arena_free(&arena);
    if (result == FLWK_ERROR_MEMORY) {
        flwk_arena_fail(c->arena);
    }
    halt_if_spent(c, span, rehearsal.asset_bytes, rehearsal.asset_work);
}

void flwk_spend(flwk_compiler *c, flwk_span span, double bytes, double work) {
    c->asset_bytes += bytes;
    c->asset_work += work;
    halt_if_spent(c, span, c->asset_bytes, c->asset_work);
    if (c->unrehearsed && (c->asset_bytes > SHARE_WORTH_REHEARSING * MAX_ASSET_BYTES ||
                           c->asset_work > SHARE_WORTH_REHEARSING * MAX_ASSET_WORK)) {
        rehearse(c, span);
    }
}
