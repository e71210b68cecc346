/* Compiles a file to an effect, from first to last. */
#include "base/hash.h"
#include "effect/assets.h"
#include "effect/blocks.h"
#include "effect/expressions.h"
#include "effect/modules.h"
#include "effect/pack.h"
#include "effect/totals.h"

#include <string.h>

static const char *path_of(const flwk_effect_desc *desc) {
    return desc->path ? desc->path : "effect.flwk";
}

void flwk_reject_main(flwk_compiler *c, const flwk_effect_desc *desc, const char *reason) {
    flwk_source *source = FLWK_NEW(c->arena, flwk_source);
    source->path = path_of(desc);
    flwk_reject(c, NULL, (flwk_span){.source = source}, NULL, "%s", reason);
}

/* Gives the main text, in the effect's memory, or else the reason why not. */
static flwk_asset read_main(flwk_compiler *c, const flwk_effect_desc *desc) {
    flwk_source file = {path_of(desc), desc->text, desc->text_size};
    if (desc->text) {
        file.size = file.size ? file.size : strlen(desc->text);
    } else {
        flwk_asset whole = {.arena = &c->scratch, .may_be_pack = true};
        flwk_ask_loader(c, file.path, &whole);
        if (!whole.bytes) {
            return whole;
        }
        file = (flwk_source){file.path, whole.bytes, whole.size};
    }
    flwk_asset text = {.arena = c->arena};
    const char *extension = strrchr(file.path, '.');
    if (flwk_is_pack(file.text, file.size) || (extension && !strcmp(extension, ".flwkpack"))) {
        const char *fault = desc->text && desc->text_size == 0 && desc->text[0]
                                ? "a pack in memory needs its text_size"
                                : flwk_open_pack(c, file);
        if (!fault) {
            return flwk_request(c, c->pack->main_path, FLWK_ASSET_TEXT);
        }
        flwk_asset_fail(&text, fault);
    } else if (flwk_asset_text(&text, file.size)) {
        memcpy(text.bytes, file.text, file.size);
        if (c->packing) {
            flwk_note_packed_file(c, file.path, &text);
        }
    } else if (text.out_of_memory) {
        flwk_arena_fail(c->arena);
    }
    flwk_arena_free(&c->scratch);
    return text;
}

static bool load_main(flwk_compiler *c, const flwk_effect_desc *desc) {
    flwk_asset text = read_main(c, desc);
    if (!text.bytes) {
        flwk_reject_main(c, desc, text.failure);
        return false;
    }
    const char *path =
        c->pack ? c->pack->main_path : flwk_arena_format(c->arena, "%s", path_of(desc));
    c->main =
        flwk_add_module(c, (flwk_source){path, text.bytes, text.size}, flwk_hash_string(0, ""));
    return true;
}

static void compile_blocks(flwk_compiler *c) {
    for (size_t i = 0; i < c->drafts.count; i++) {
        if (flwk_is_emitter(c->drafts.items[i])) {
            flwk_link_parent(c, c->drafts.items[i]);
        }
    }
    for (size_t i = 0; i < c->drafts.count; i++) {
        flwk_draft *draft = c->drafts.items[i];
        if (draft->block) {
            flwk_enter_play(c, draft->play);
            flwk_compile_block(c, draft);
        } else if (draft->played) {
            flwk_check_play(c, draft->played);
        }
    }
    /* Only now is it known what children need of their parents' records. */
    for (size_t i = 0; i < c->drafts.count; i++) {
        if (c->drafts.items[i]->block) {
            flwk_make_stages(c, c->drafts.items[i]);
        }
    }
}

void flwk_make_tunable(flwk_effect *effect) {
    effect->identity = flwk_hash_string(effect->identity, "tunable");
    for (size_t i = 0; i < effect->blocks.count; i++) {
        effect->blocks.items[i]->shader.tunable = true;
    }
}

void flwk_compile_effect(flwk_compiler *c, const void *user) {
    const flwk_effect_desc *desc = user;
    if (!load_main(c, desc)) {
        return;
    }
    /* A pack was within the limits when it was made. */
    c->unrehearsed = c->rehearses || c->pack ? NULL : desc;
    flwk_play *top = FLWK_NEW(c->arena, flwk_play);
    *top = (flwk_play){.module = c->main, .timeline = FLWK_NEW(c->arena, flwk_timeline)};
    *top->timeline = (flwk_timeline){.name = "", .end = FLWK_NEVER, .copies = 1};
    flwk_begin_file(c, top);

    compile_blocks(c);
    flwk_make_mingles(c);
    flwk_finish_timelines(c);
    flwk_total_crowds(c);
    flwk_compile_viewing(c);
    for (size_t i = c->plays.count; i-- > 0;) {
        flwk_check_unused(c, c->plays.items[i]);
    }
    if (c->diagnostics.errors.count > 0 && c->pack && strcmp(c->pack->release, FLWK_VERSION) != 0) {
        flwk_reject_main(
            c, desc,
            flwk_arena_format(c->arena, "flarewick %.40s made the pack, and this is " FLWK_VERSION,
                              c->pack->release));
    }
    flwk_report_warnings(c, desc->warn, desc->report_user);
}

flwk_result flwk_run_compiler_on(flwk_compiler *c, const flwk_effect_desc *desc,
                                 flwk_compiler_job *job, const void *user) {
    if (!desc->path && !desc->text) {
        return FLWK_ERROR_ARGUMENT;
    }
    c->arena->allocator = desc->allocator;
    c->loader = desc->loader;
    c->previous = desc->previous;
    return flwk_run_compiler(c, job, user, desc->report, desc->report_user);
}

flwk_effect_desc flwk_effect_defaults(void) {
    return (flwk_effect_desc){0};
}

flwk_result flwk_effect_load(const flwk_effect_desc *desc, flwk_effect **effect) {
    *effect = NULL;
    flwk_arena arena = {0};
    flwk_compiler c = {.arena = &arena};
    flwk_result result = flwk_run_compiler_on(&c, desc, flwk_compile_effect, desc);
    if (result != FLWK_OK) {
        flwk_arena_free(&arena);
        return result;
    }
    if (desc->tunable) {
        flwk_make_tunable(c.effect);
    }
    c.effect->arena = arena;
    *effect = c.effect;
    return FLWK_OK;
}

void flwk_effect_destroy(flwk_effect *effect) {
    if (effect) {
        flwk_arena arena = effect->arena;
        flwk_arena_free(&arena);
    }
}
