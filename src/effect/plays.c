/* Brings played files into the effect: their blocks become its own, on timelines of their own. */
#include "base/hash.h"
#include "effect/blocks.h"
#include "effect/expressions.h"
#include "effect/modules.h"

enum { MAX_PLAY_DEPTH = 16 };

flwk_play *flwk_play_of(flwk_compiler *c, const flwk_context *context) {
    return context->play ? context->play : c->plays.items[0];
}

void flwk_enter_play(flwk_compiler *c, const flwk_play *play) {
    c->effect->color_space = play->color_space;
}

static uint64_t draft_key(const flwk_play *play, const flwk_declaration *declaration) {
    return flwk_hash_add(flwk_hash_pointer(play), (uintptr_t)declaration);
}

flwk_draft *flwk_find_draft(flwk_compiler *c, const flwk_play *play,
                            const flwk_declaration *declaration) {
    return flwk_map_get(&c->drafts_by_declaration, draft_key(play, declaration));
}

const char *flwk_name_within(flwk_compiler *c, const flwk_play *play, const char *name) {
    return play->parent ? flwk_arena_format(c->arena, "%s.%s", play->timeline->name, name) : name;
}

static flwk_draft *new_draft(flwk_compiler *c, flwk_play *play, flwk_declaration *declaration) {
    if (c->drafts.count >= FLWK_MAX_BLOCKS) {
        flwk_halt(
            c, NULL, declaration->statement->name.span,
            "the effect has more than the limit of 1,000 layers, objects, emitters and plays");
    }
    flwk_link(c, declaration);
    flwk_draft *draft = FLWK_NEW(c->arena, flwk_draft);
    *draft = (flwk_draft){.declaration = declaration, .play = play};
    draft->start = flwk_property_number(c, declaration, FLWK_PROPERTY_START, 0, FLWK_MAX_SECONDS);
    draft->duration =
        flwk_property_number(c, declaration, FLWK_PROPERTY_DURATION, 1e-6, FLWK_MAX_SECONDS);
    draft->end = flwk_earlier(flwk_to_ticks(draft->start) + flwk_to_ticks(draft->duration),
                              play->timeline->duration);
    if (!isfinite(draft->duration)) {
        draft->duration = fmax(flwk_to_seconds(play->timeline->duration) - draft->start, 1e-6);
    }
    draft->copies =
        (int)round(flwk_property_number(c, declaration, FLWK_PROPERTY_COUNT, 0, FLWK_MAX_COPIES));
    draft->index_bound = fmax(draft->copies - 1, 0);
    draft->order = flwk_property_number(c, declaration, FLWK_PROPERTY_ORDER, -1e6, 1e6) +
                   (play->draft ? play->draft->order : 0);
    FLWK_PUSH(c->arena, c->drafts, draft);
    flwk_map_put(c->arena, &c->drafts_by_declaration, draft_key(play, declaration), draft);
    return draft;
}

static flwk_module *load_played(flwk_compiler *c, const flwk_draft *draft) {
    const flwk_declaration *author = draft->declaration;
    while (author->base && !author->statement->value) {
        author = author->base;
    }
    const flwk_expr *path = author->statement->value;
    if (path && path->kind != FLWK_EXPR_STRING && path->kind != FLWK_EXPR_ERROR) {
        flwk_reject(c, NULL, path->span, NULL, "a play takes the path of an effect, in quotes");
    }
    flwk_module *module = path ? flwk_load_module(c, author->module, path, "play") : NULL;
    int depth = 0;
    for (const flwk_play *outer = draft->play; module && outer; outer = outer->parent, depth++) {
        if (outer->module == module) {
            flwk_reject(c, NULL, path->span, NULL, "'%s' plays itself", module->source.path);
            return NULL;
        }
    }
    if (depth > MAX_PLAY_DEPTH) {
        flwk_halt(c, NULL, path->span, "files play one another past the limit of 16 levels");
    }
    return module;
}

static void find_played_params(flwk_compiler *c, flwk_declaration *declaration,
                               flwk_module *module) {
    for (size_t id = 0; id < FLWK_PROPERTY_TOTAL; id++) {
        const flwk_statement *set = declaration->properties[id];
        const flwk_declaration *namesake =
            set ? flwk_find(c, module, FLWK_VALUES, set->name) : NULL;
        if (namesake && namesake->kind == FLWK_DECLARES_PARAM) {
            flwk_reject(c, NULL, set->name.span, NULL,
                        "'%s' is both a property of a play and a param of '%s': rename the param",
                        set->name.text, module->source.path);
        }
    }
    for (flwk_declaration *author = declaration; author; author = author->base) {
        for (size_t i = 0; i < author->settings.count; i++) {
            flwk_setting *setting = &author->settings.items[i];
            setting->param = flwk_find_setting_param(c, author, module, setting->statement->name);
        }
    }
}

static void begin_play(flwk_compiler *c, flwk_draft *draft) {
    flwk_module *module = load_played(c, draft);
    if (!module) {
        return;
    }
    const flwk_statement *statement = draft->declaration->statement;
    find_played_params(c, draft->declaration, module);
    flwk_timeline *timeline = FLWK_NEW(c->arena, flwk_timeline), *parent = draft->play->timeline;
    *timeline = (flwk_timeline){.name = flwk_name_within(c, draft->play, statement->name.text),
                                .site = flwk_hash_string(0, statement->name.text),
                                .depth = parent->depth + 1,
                                .start = flwk_to_ticks(draft->start),
                                .end = draft->end,
                                .copies = draft->copies};
    if (timeline->start < timeline->end && timeline->copies > 0) {
        FLWK_PUSH(c->arena, parent->plays, timeline);
    }
    draft->played = FLWK_NEW(c->arena, flwk_play);
    *draft->played =
        (flwk_play){.module = module, .timeline = timeline, .parent = draft->play, .draft = draft};
    flwk_begin_file(c, draft->played);
    flwk_enter_play(c, draft->play);
}

void flwk_begin_file(flwk_compiler *c, flwk_play *play) {
    play->timeline->index = (int)c->plays.count;
    FLWK_PUSH(c->arena, c->plays, play);
    FLWK_PUSH(c->arena, c->effect->timelines, play->timeline);
    play->color_space =
        (flwk_color_space)flwk_property_word(c, &play->module->file, FLWK_PROPERTY_COLOR_SPACE);
    flwk_enter_play(c, play);
    flwk_begin_timeline(c, play);
    for (size_t i = 0; i < play->module->declarations.count; i++) {
        flwk_declaration *declaration = play->module->declarations.items[i];
        flwk_declaration_kind kind = declaration->kind;
        if (kind == FLWK_DECLARES_PARAM && !play->parent) {
            flwk_declare_param(c, declaration);
        } else if (kind >= FLWK_DECLARES_LAYER && kind <= FLWK_DECLARES_EMITTER) {
            flwk_begin_block(c, new_draft(c, play, declaration));
        } else if (kind == FLWK_DECLARES_PLAY) {
            begin_play(c, new_draft(c, play, declaration));
        } else if (kind == FLWK_DECLARES_MARKER) {
            flwk_add_marker(c, play, declaration);
        }
    }
}

/* ---- What a play hands to its file ---- */

flwk_scope *flwk_play_scope(flwk_compiler *c, flwk_play *play, flwk_rate clock_rate) {
    flwk_scope **scope = &play->scopes[clock_rate == FLWK_RATE_BIRTH_CLOCK];
    if (!*scope) {
        *scope = flwk_draft_scope(c, play->draft, FLWK_PHASE_FILE, clock_rate);
    }
    return *scope;
}

/* Worked out once in each scope, or each level of plays would multiply the reads of the next. */
static flwk_node *read_setting(flwk_compiler *c, flwk_scope *scope, flwk_setting *setting) {
    uint64_t key =
        flwk_hash_add(flwk_hash_pointer(scope), (uintptr_t)setting) + c->effect->color_space;
    flwk_node *value = flwk_map_get(&c->lets, key);
    if (!value && (value = flwk_evaluate_setting(c, scope, setting))) {
        flwk_map_put(c->arena, &c->lets, key, value);
    }
    return value;
}

bool flwk_read_played_param(flwk_compiler *c, const flwk_context *context,
                            const flwk_declaration *param, flwk_node **value) {
    flwk_play *play = flwk_play_of(c, context);
    for (const flwk_declaration *author = play->draft->declaration; author; author = author->base) {
        flwk_setting *setting = flwk_setting_for(author, param);
        if (setting) {
            flwk_scope *scope = flwk_play_scope(c, play, context->clock_rate);
            *value = read_setting(c, flwk_scope_as(c, scope, author), setting);
            return true;
        }
    }
    return false;
}

void flwk_check_play(flwk_compiler *c, flwk_play *play) {
    flwk_scope *scope = flwk_play_scope(c, play, FLWK_RATE_FRAME);
    flwk_declaration *declaration = play->draft->declaration;
    flwk_enter_play(c, play);
    for (size_t i = 0; i < declaration->settings.count; i++) {
        if (declaration->settings.items[i].param) {
            flwk_evaluate_setting(c, scope, &declaration->settings.items[i]);
        }
    }
    flwk_space_of(c, play, FLWK_RATE_FRAME);
    flwk_property_node(c, scope, FLWK_PROPERTY_VISIBLE);
}
