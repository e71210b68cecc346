/* The standard library. An effect uses little of it, so each declaration is parsed only when it is
 * first looked up. Its files are formatted: a declaration starts its line with `fn` or `let`, and
 * its comment stands just above it. */
#include "effect/modules.h"

#include <string.h>

typedef struct flwk_standard_entry {
    const char *name;
    flwk_namespace space;
    flwk_source source;
} entry;

static void index_source(flwk_compiler *c, const flwk_source *source) {
    const char *end = source->text + source->size, *comment = NULL;
    entry *last = NULL;
    for (const char *line = source->text, *next; line < end; line = next) {
        next = (const char *)memchr(line, '\n', (size_t)(end - line)) + 1;
        bool is_function = line[0] == 'f';
        if (is_function || line[0] == 'l') {
            const char *name = line + (is_function ? strlen("fn ") : strlen("let ")),
                       *start = comment ? comment : line;
            if (last) {
                last->source.size = (size_t)(start - last->source.text);
            }
            last = FLWK_NEW(c->arena, entry);
            *last = (entry){flwk_arena_string(c->arena, name, strcspn(name, "( ")),
                            is_function ? FLWK_CALLABLES : FLWK_VALUES,
                            {source->path, start, (size_t)(end - start)}};
            FLWK_PUSH(c->arena, c->standard_entries, last);
            flwk_map_put(c->arena, &c->unparsed,
                         flwk_name_key(&c->standard->file, last->space, last->name), last);
        }
        comment = line[0] != '/' ? NULL : comment ? comment : line;
    }
}

void flwk_load_standard(flwk_compiler *c) {
    size_t count;
    const flwk_source *sources = flwk_standard_sources(&count);
    c->standard = flwk_new_module(c, sources[0]);
    c->standard->standard = true;
    for (size_t i = 0; i < count; i++) {
        index_source(c, &sources[i]);
    }
}

bool flwk_parse_standard(flwk_compiler *c, uint64_t key) {
    const entry *e = flwk_map_get(&c->unparsed, key);
    if (e) {
        /* The parser gives up where the list of errors is full, but the compiler needs this. */
        flwk_diagnostics spare = {.arena = c->arena};
        flwk_declare_all(
            c, c->standard,
            flwk_parse(c->arena, &e->source, c->diagnostics.overflowed ? &spare : &c->diagnostics));
    }
    return e != NULL;
}

void flwk_offer_standard_names(flwk_compiler *c, flwk_namespace space, flwk_near_miss *miss) {
    for (size_t i = 0; i < c->standard_entries.count && flwk_may_suggest(c); i++) {
        const entry *e = c->standard_entries.items[i];
        if (e->space == space && e->name[0] != '_') {
            flwk_near_miss_offer(miss, e->name);
        }
    }
}
