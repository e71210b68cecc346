/* Any text is formatted to a fixed point or refused, and compiled, played and exported or refused.
 */
#include "effects.h"

#include "syntax/format.h"

#include <flarewick/export.h>

#include <stdio.h>

void add_seeds(void) {
    for_each_small_effect(add_seed);
    for_each_example(add_seed);
}

typedef struct formatting {
    flwk_arena arena;
    flwk_source source;
} formatting;

static void format_twice(void *user) {
    formatting *job = user;
    flwk_diagnostics diagnostics = {.arena = &job->arena};
    const char *once = flwk_format(&job->arena, &job->source, &diagnostics);
    require((once == NULL) == (diagnostics.errors.count > 0));
    if (once) {
        flwk_source formatted = {job->source.path, once, strlen(once)};
        const char *twice = flwk_format(&job->arena, &formatted, &diagnostics);
        require(twice && strcmp(once, twice) == 0);
    }
}

enum { LONGEST_NAME = 64 };

static void keep_last_name(const char *name, const char *kind, void *kept) {
    (void)kind;
    snprintf(kept, LONGEST_NAME, "%s", name);
}

static void check_export(const flwk_export *exported, void *user) {
    (void)user;
    require(strlen(exported->shader) > 0);
}

static void export_one(const flwk_effect_desc *effect) {
    char name[LONGEST_NAME] = "";
    flwk_export_names(effect, keep_last_name, name);
    flwk_export_desc desc = {.name = name, .target = effect->text_size % FLWK_EXPORT_TARGET_COUNT};
    if (name[0]) {
        require(flwk_export_shader(effect, &desc, check_export, NULL) != FLWK_ERROR_ARGUMENT);
    }
}

void try_input(const uint8_t *bytes, size_t size) {
    bundle files = {(const char *)bytes, size};
    flwk_effect_desc desc = describe_bundle(&files);
    formatting job = {.source = {desc.path, desc.text, desc.text_size}};
    require(flwk_arena_run(&job.arena, format_twice, &job));
    flwk_arena_free(&job.arena);
    /* An export compiles it twice more. */
    if (try_effect(desc) && size % 5 == 0) {
        export_one(&desc);
    }
}
