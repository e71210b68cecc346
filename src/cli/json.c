#include "cli/json.h"

#include "base/arena.h"
#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>

static bool ran_out;

static void *allocate(size_t size) {
    void *memory = malloc(size);
    ran_out |= !memory;
    return memory;
}

void flwk_json_start(void) {
    json_set_alloc_funcs(allocate, free);
}

bool flwk_json_had_memory(void) {
    bool had = !ran_out;
    ran_out = false;
    return had;
}

typedef struct parsing {
    flwk_arena arena;
    const char *text;
    size_t size, flags;
    json_t *value;
} parsing;

static parsing present;

static void *take(size_t size) {
    return flwk_arena_take(&present.arena, size);
}

static void keep(void *memory) {
    (void)memory;
}

static void parse(void *user) {
    (void)user;
    present.value = json_loadb(present.text, present.size, present.flags, NULL);
}

/* jansson 2.14's parser overruns a buffer that it failed to grow, so it must never be refused. It
 * works in an arena, which jumps out of it instead. */
json_t *flwk_json_parse(const char *text, size_t size, size_t flags) {
    present = (parsing){.text = text, .size = size, .flags = flags};
    json_set_alloc_funcs(take, keep);
    ran_out |= !flwk_arena_run(&present.arena, parse, NULL);
    flwk_json_start();
    json_t *value = json_deep_copy(present.value);
    flwk_arena_free(&present.arena);
    if (ran_out) {
        json_decref(value);
        return NULL;
    }
    return value;
}

json_t *flwk_json_text(const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    char *ascii = value || !text ? NULL : strdup(text);
    if (ascii) {
        for (char *at = ascii; *at; at++) {
            *at = (unsigned char)*at < 0x80 ? *at : '?';
        }
        value = json_string(ascii);
        free(ascii);
    }
    return value;
}

bool flwk_json_print(json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    json_decref(value);
    bool whole = flwk_json_had_memory() && text;
    if (whole) {
        fputs(text, stdout);
    }
    free(text);
    return whole || flwk_complain("%s", flwk_result_message(FLWK_ERROR_MEMORY));
}
